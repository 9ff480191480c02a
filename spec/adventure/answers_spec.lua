-- What answers an action when no rule does, and what a host is told it may offer.
local stage = require "spec.support.stage"

local act, said, start = stage.act, stage.said, stage.start

local CAST = [[
characters:
  ann: { name: Ann }
  bob: { name: Bob, kind: [person], refuse: Bob refuses }
  cat: { name: Cat, kind: [beast, furry], refuse: "No {item} for {target}, {hero}" }
items: { rope: { name: long rope, kind: [tool] }, key: { name: iron key }, coin: { name: old coin } }
start: { room: cell, inventory: [rope, key] }
]]

local function with_kinds(kinds, more) return start { game = CAST .. (more or "") .. "\nrules: { kinds: [" .. kinds .. "] }" } end

describe("a kind rule", function()
  it("for the target comes before one for a kind, wherever it is written", function()
    local game = with_kinds "{ verb: push, kind: beast, say: Kind }, { verb: push, target: cat, say: Target }"
    assert.same({ "Target" }, said(game, "push", "cat"))
  end)

  it("is the first written, whatever the order of the thing's kinds", function()
    local game = with_kinds "{ verb: [push, pull], kind: furry, say: Furry }, { verb: [pull, open], kind: beast, say: Beast }"
    assert.same({ { "Furry" }, { "Beast" }, { "..." } }, { said(game, "pull", "cat"), said(game, "open", "cat"), said(game, "take", "cat") })
  end)

  it("with both a target and a kind answers for that target alone", function()
    local game = with_kinds "{ verb: push, target: door, kind: beast, say: Door }"
    assert.same({ { "Door" }, { "..." } }, { said(game, "push"), said(game, "push", "cat") })
  end)

  it("with an item needs that item as the first of two things", function()
    local game = with_kinds "{ verb: use, kind: beast, item: [rope, coin], say: Leash }, { verb: use, kind: tool, item: rope, say: No }"
    assert.same({ "Leash" }, said(game, "use", "rope", "cat"))
    for _, terms in ipairs { { "key", "cat" }, { "cat" }, { "rope" }, { "key", "rope" } } do
      assert.same({ "..." }, said(game, "use", table.unpack(terms)))
    end
  end)

  it("without an item takes one thing or two, and looks at the last", function()
    local game = with_kinds "{ verb: use, kind: tool, say: '{item}/{target}/{name}' }"
    assert.same({ "long rope//long rope" }, said(game, "use", "rope"))
    assert.same({ "iron key/long rope/long rope" }, said(game, "use", "key", "rope"))
    assert.same({ "..." }, said(game, "use", "rope", "key"))
  end)

  it("takes the kinds of a thing in the room before those of the item of that id", function()
    local rules = "rules: { kinds: [{ verb: push, kind: tool, say: Tool }, { verb: push, kind: decor, say: Decor }] }"
    assert.same({ "Decor" }, said(start { game = CAST .. rules, cell = "hotspots: { rope: { kind: [decor] } }" }, "push", "rope"))
  end)

  it("blocks a hand-over", function()
    local game = with_kinds("{ verb: give, kind: person, say: Mine }", "players: { ids: [ann, bob] }")
    assert.same({ { "Mine" }, { "rope", "key" } }, { said(game, "give", "rope", "bob"), game:state().inventory })
  end)
end)

describe("giving", function()
  it("is refused by the character, in its own voice", function()
    local game = start { game = CAST, cell = "actors: { puss: { char: cat } }" }
    local line = stage.first("line", stage.events(game, "give", "key", "puss"))
    assert.same({ "No iron key for Cat, Ann", "Cat", { "rope", "key" } }, { line.text, line.name, game:state().inventory })
  end)

  it("falls back on the lines of give for a thing, or a character with no refusal", function()
    local game = start { game = "rules: { fallbacks: { give: ['{objet} to {cible}'], use2: [Wrong] } }" }
    assert.same({ { "long rope to oak door" }, { "long rope to Cat" } }, { said(game, "give", "rope", "door"), said(game, "give", "rope", "cat") })
  end)

  it("hands the item to another player, and still names it", function()
    local game = start { game = CAST .. "players: { ids: [ann, bob], give: 'The {item}, {target}' }" }
    local line = stage.first("line", stage.events(game, "give", "rope", "bob"))
    assert.same({ "The long rope, Bob", "ann", { "key" } }, { line.text, line.speaker, game:state().inventory })
    assert(game:switch "bob")
    stage.drain(game)
    assert.same({ "rope" }, game:state().inventory)
  end)

  it("hands nothing over when the bag is shared", function()
    local game = start { game = CAST .. "players: { ids: [ann, bob], sharedInventory: true }", cell = "actors: { bob: { char: bob } }" }
    assert.same({ { "Bob refuses" }, { "rope", "key" } }, { said(game, "give", "rope", "bob"), game:state().inventory })
  end)

  it("needs a target, not another item of the bag", function()
    assert.refused("gift-to-item", {}, start { game = CAST }:act("give", "rope", "key"))
  end)
end)

describe("the answer to an action", function()
  it("names its source", function()
    local game = start({
      game = CAST .. [[
hintItem: key
players: { ids: [ann, bob] }
rules:
  on: [{ verb: look, a: cat, do: [Rule] }]
  kinds: [{ verb: [look, talk, push], kind: beast, say: Kind }, { verb: [look, talk], target: door, say: Kind }]
]],
      cell = "look: { cat: Hidden, door: Seen }\ntalk: { cat: [{ topic: Hi, do: [Mew] }] }\nhints: [{ until: x, lines: [Hint] }]",
    }, { trace = true })
    for _, case in ipairs {
      { "rule", "look", "cat" },
      { "look", "look", "door" },
      { "hint", "talk", "key" },
      { "kind", "talk", "door" },
      { "refuse", "give", "rope", "cat" },
      { "rule", "give", "rope", "bob" },
      { "fallback", "pull", "cat" },
      { "talk", "talk", "cat" },
    } do
      assert.equal(case[1], stage.first("ran", stage.events(game, table.unpack(case, 2))).source)
    end
  end)

  it("does not swap two things unless both are held", function()
    local game = start { cell = "on: [{ verb: use, a: door, b: rope, do: [Swapped] }]" }
    assert.same({ "..." }, said(game, "use", "rope", "door"))
  end)

  it("falls from use2 to look, not to use", function()
    assert.same({ "Look" }, said(start { game = "rules: { fallbacks: { use: [Use], look: [Look] } }" }, "use", "rope", "door"))
  end)

  it("is not the look of an item that is not held", function()
    local game = start { game = "items: { rope: {}, key: { look: In hand } }", cell = "props: { key: { name: key, img: k } }" }
    assert.same({ "..." }, said(game, "look", "key"))
  end)

  it("counts an item's look lines once for all rooms", function()
    local game = start { game = "items: { rope: { look: [One, Two, Three] } }", open = "{ goto: yard }" }
    act(game, "look", "rope")
    act(game, "open")
    assert.same({ "Two" }, said(game, "look", "rope"))
  end)

  it("leaves placeholders alone in a rule and in a look", function()
    local game = start { open = "'{item} {name} {hero}'", cell = "look: { door: '{name}' }" }
    assert.same({ { "{item} {name} Ann" }, { "{name}" } }, { said(game, "open"), said(game, "look") })
  end)

  it("fills placeholders before it reads switches", function()
    local game = start { game = "rules: { fallbacks: { push: ['{mood?calm=Nice {name}|*=Bad {name}}'] } }" }
    assert.same({ "Bad oak door" }, said(game, "push"))
  end)
end)

describe("a host", function()
  local function offered(game)
    local list = {}
    for index, action in ipairs(game:actions()) do
      list[index] = table.concat({ action.verb, action.a, action.b }, " ")
    end
    table.sort(list)
    return table.concat(list, ", ")
  end

  local SMALL = "verbs: [{ id: look }, { id: use }, { id: give }]\nstart: { room: cell, inventory: [rope, key], intro: [%s] }"

  it("is given every valid action", function()
    assert.equal(
      "give door, give key, give key door, give rope, give rope door, look door, look key, look rope, "
        .. "use door, use key, use key door, use key rope, use rope, use rope door, use rope key",
      offered(start { game = SMALL:format "{ hide: cat }" })
    )
  end)

  it("is offered only a look at a locked item", function()
    local actions = offered(start { game = SMALL:format "{ hide: cat }, { used: key }" })
    assert.equal("give door, give rope, give rope door, look door, look key, look rope, use door, use rope, use rope door", actions)
  end)

  it("is offered an action once when a held item is also a target", function()
    local game = start { game = "verbs: [{ id: look }, { id: use }]", cell = "hotspots: { rope: {} }\nactors: {}" }
    assert.equal("look rope, use rope", offered(game))
  end)

  it("is offered nothing while the game is busy or over", function()
    local game = start { open = "Wait, { end: true }" }
    local line = stage.begin(game, "open")[1]
    assert.equal("", offered(game))
    assert(game:answer(line.ticket))
    stage.drain(game)
    assert.equal("", offered(game))
  end)

  it("is told the verb for a tap", function()
    local game = start {
      game = "players: { ids: [ann, bob] }\nstart: { room: cell, inventory: [rope, key], intro: [{ used: key }] }",
      cell = [[
        hotspots: { door: {}, bell: { defaultVerb: pull } }
        exits: { out: { to: yard }, up: { to: yard, verbs: [push, use] }, down: { to: yard, defaultVerb: look } }
      ]],
    }
    local verbs = { door = "look", bell = "pull", out = "use", up = "push", down = "look", cat = "talk", bob = "talk", rope = "use", key = "look" }
    for id, verb in pairs(verbs) do
      assert.equal(verb, game:default_verb(id), id)
    end
    for id, verb in pairs { cat = "give", bob = "give", bell = "use", out = "use" } do
      assert.equal(verb, game:default_verb(id, "rope"), id)
    end
  end)

  it("is given the sentence so far", function()
    local game = start { game = "verbs: [{ id: use, label: Try, join: upon }, { id: look, label: Eye }]" }
    assert.same({ "Try", "Try long rope upon" }, { game:sentence "use", game:sentence("use", "rope") })
    assert.same({ "Try long rope upon oak door", "Try oak door" }, { game:sentence("use", "rope", "door"), game:sentence("use", "door") })
    assert.equal("Eye long rope", game:sentence("look", "rope"))
    assert.equal("Give long rope to Cat", start({}):sentence("give", "rope", "cat"))
  end)

  it("can test any condition without changing the game", function()
    local game = start {}
    local before = game:save()
    assert.is_true(game:holds { all = { "!lit", { has = "rope" }, { ["not"] = { room = "yard" } }, { player = "ann" } } })
    assert.same({ true, false, false }, { game:holds { all = {} }, game:holds { any = {} }, game:holds "never.named" })
    assert.equal(before, game:save())
  end)
end)
