local content = require "spec.support.content"
local tw = require "talewick"

local act, start = content.act, content.start

local function rule(verb, a, b, line, condition)
  return { verb = verb, a = a, b = b, ["if"] = condition, ["do"] = { line } }
end

describe("examples/well", function()
  local function open()
    local game = assert(assert(tw.new()):play("examples/well", { seed = 1 }))
    content.run(game)
    return game
  end

  it("sets the flag, says the line and greys the rope when it is used with the hook", function()
    local game = open()
    assert.same({ { id = "rope", name = "rope", locked = false } }, game:view().bag)
    assert.same({ "That knot will hold. Down it goes." }, (act(game, "use", "rope", "hook")))
    assert.same({ { id = "rope", name = "rope", locked = true } }, game:view().bag)
    assert.same({
      kind = "state",
      room = "well",
      inventory = { "rope" },
      used = { "rope" },
      flags = { tied = true },
      variables = {},
      done = false,
    }, game:state())
    assert.refused("item-spent", { shown = "rope" }, game:act("use", "rope", "hook"))
    assert.same({ "Ten yards of hemp." }, (act(game, "look", "rope")))
  end)

  it("is won by its Lua command within seven pulls", function()
    local game = open()
    act(game, "use", "rope", "hook")
    for _ = 1, 7 do
      if not game:state().done then act(game, "pull", "line") end
    end
    assert.same({ { "rope", "coin" }, true }, { game:state().inventory, game:state().done })
    assert.refused("game-over", {}, game:act("look", "hook"))
  end)
end)

describe("an action", function()
  it("is answered by the first rule that matches, the room's before the game's", function()
    local on = { rule("open", "door", nil, "locked", "!free"), rule({ "open", "push" }, "door", nil, "room") }
    local game =
      start(content.game({ on = on }, { rules = { on = { rule({ "push", "pull" }, "door", nil, "game") } } }))
    assert.same(
      { { "locked" }, { "room" }, { "game" } },
      { (act(game, "open", "door")), (act(game, "push", "door")), (act(game, "pull", "door")) }
    )
  end)

  it("matches a rule with two terms only by two, and held items either way round", function()
    local room = { on = { rule("use", "rope", "key", "tied") } }
    local game = start(content.game(room, { start = { room = "cell", inventory = { "rope", "key" } } }))
    assert.same({ "tied" }, (act(game, "use", "key", "rope")))
    assert.same({ "..." }, (act(game, "use", "rope")))
  end)

  it("cycles through look lines, the room's before the item's", function()
    local items = { rope = { look = "mine" }, key = { look = { "one", { id = "k2", text = "two" } } } }
    local game = start(
      content.game(
        { look = { rope = "here" } },
        { items = items, start = { room = "cell", inventory = { "rope", "key" } } }
      )
    )
    local lines = {}
    for index, thing in ipairs { "key", "key", "key", "rope" } do
      lines[index] = act(game, "look", thing)[1]
    end
    assert.same({ "one", "two", "one", "here" }, lines)
  end)

  it("falls back on the verb's lines, then on those of look, filling in the names", function()
    local fallbacks = { use2 = { "{item} on {cible}, {name}, {hero} {what}" }, look = { "Not the {nom}{target}." } }
    local game = start(content.game(nil, { rules = { fallbacks = fallbacks } }))
    assert.same({ "long rope on oak door, oak door, Ann {what}" }, (act(game, "use", "rope", "door")))
    assert.same({ "Not the oak door." }, (act(game, "push", "door")))
  end)

  it("never gives one fallback twice running", function()
    local game, seen, previous =
      start(content.game(nil, { rules = { fallbacks = { push = { "a", "b", "c" } } } })), {}, nil
    for _ = 1, 40 do
      local line = act(game, "push", "door")[1]
      assert.not_equal(previous, line)
      seen[line], previous = true, line
    end
    assert.same({ a = true, b = true, c = true }, seen)
  end)

  it("gives the first hint that is still needed, in the hint's voice", function()
    local room = {
      hints = { { ["until"] = "open", lines = { "Try it.", "Open it." } } },
      on = { rule("open", "door", nil, { set = "open" }) },
    }
    local game = start(
      content.game(room, { hintItem = "rope", hintVoice = "bob", rules = { fallbacks = { talk = { "No idea." } } } })
    )
    assert.same({ "Try it." }, (act(game, "talk", "rope")))
    assert(game:hint())
    assert.same({ "Open it." }, (content.run(game)))
    act(game, "open", "door")
    local _, _, events = act(game, "talk", "rope")
    assert.same({ "No idea.", "bob" }, { events[1].text, events[1].speaker })
  end)

  it("is refused with the reason, and changes nothing", function()
    local game = start(content.game { hotspots = { door = {}, hatch = { visible = "lit" } } })
    local before = game:save()
    assert.refused("name-unknown", { kind = "verb", name = "opne", meant = "open" }, game:act("opne", "door"))
    assert.refused("thing-absent", { name = "dor", meant = "door" }, game:act("open", "dor"))
    assert.refused("thing-absent", { name = "hatch" }, game:act("open", "hatch"))
    assert.refused("item-not-at-hand", { name = "key" }, game:act("use", "key", "door"))
    assert.refused("item-not-held", { shown = "door" }, game:act("use", "door", "rope"))
    assert.refused("verb-takes-one", {}, game:act("push", "rope", "door"))
    assert.refused("things-same", {}, game:act("use", "rope", "rope"))
    assert.equal(before, game:save())
    assert.same({ { id = "door", name = "door" } }, game:view().targets)
  end)

  it("is refused while another runs", function()
    local game = start(content.door { "Wait." })
    assert(game:act("open", "door"))
    assert.is_true(game:view().busy)
    assert.refused("game-busy", {}, game:act("open", "door"))
  end)

  it("can use a used item again where a rule that names it holds, or once it is gained anew", function()
    local game = start(content.game {
      on = {
        rule("push", "door", nil, { used = "rope" }),
        rule("pull", "door", nil, { set = "second" }),
        rule("close", "door", nil, { gain = "rope" }),
        rule("use", "rope", "door", { unset = "second" }, "second"),
      },
    })
    local locks = {}
    for index, action in ipairs { { "push", "door" }, { "pull", "door" }, { "use", "rope", "door" }, { "close", "door" } } do
      act(game, table.unpack(action))
      locks[index] = game:view().bag[1].locked
    end
    assert.same({ true, false, true, false }, locks)
  end)
end)

describe("a definition", function()
  it("has all its faults reported, each at its place", function()
    local _, err = content.open {
      ["game.yaml"] = [[
items: { rope: {} }
start: { room: cel }
rooms:
  - id: cell
    hotspots: { door: {} }
    on:
      - { verb: open, a: dor, do: [] }
      - verb: open
        a: door
        do:
          - gian: rope
          - gain: rop
          - custom: glitter
          - walk: dor
          - { gain: rope, if: x }
]],
    }
    assert.same({
      'p/game.yaml:11:13: error: unknown command "gian"; did you mean "gain"? [UnknownName]',
      'p/game.yaml:15:27: error: "gain" takes no "if"; put it inside {"if": ..., "then": [...]} [InvalidDefinition]',
      'p/game.yaml:7:26: error: "dor" is neither an item nor anything in this room; did you mean "door"? [UnknownName]',
      'p/game.yaml:12:19: error: unknown item "rop"; did you mean "rope"? [UnknownName]',
      'p/game.yaml:13:21: error: unknown custom command "glitter"; define it in a plugin, or declare it in commands.json, '
        .. 'and open the folder that holds those [UnknownName]',
      'p/game.yaml:14:19: error: "dor" is neither a character nor anything in this room; did you mean "door"? [UnknownName]',
      'p/game.yaml:2:16: error: unknown room "cel"; did you mean "cell"? [UnknownName]',
    }, require("pl.stringx").splitlines(tostring(err)))
  end)

  it("needs stable ids in schema 3, and unique ones in any", function()
    assert.refused("id-missing", {}, content.open(content.door({ { once = { "x" } } }, { schemaVersion = 3 })))
    assert.refused("name-duplicate", { name = "open-door" }, content.open(content.door { { once = { "x" }, id = "open-door" } }))
  end)

  it("may hold fields that are the host's", function()
    assert.equal("art/cell", start(content.game { scripts = {}, decor = "art/cell", mood = {} }):view().decor)
  end)
end)
