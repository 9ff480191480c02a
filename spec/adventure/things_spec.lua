-- Props, actors, hotspots and exits: what is there, what it is called, and what conditions say of it.
local stage = require "spec.support.stage"

local act, said, seen, start, targets = stage.act, stage.said, stage.seen, stage.start, stage.targets

local LAMP = "props: { lamp: { name: lamp, states: { unlit: a.png, lit: b.png } } }"

describe("a prop", function()
  it("begins in its initial state, else the first one written", function()
    local game = start { cell = "props: { a: { states: { z: z.png, b: b.png } }, b: { states: { z: z.png, b: b.png }, initial: b } }" }
    assert.same({ { "z", "b" }, { "z.png", "b.png" } }, { stage.each("state", game:view().props), stage.each("img", game:view().props) })
  end)

  it("changes state, and tells the host its new image", function()
    local game = start { cell = LAMP, open = "{ prop: [lamp, lit] }" }
    assert.same({ { id = "lamp", room = "cell", state = "lit", img = "b.png" } }, stage.args("prop", stage.events(game, "open")))
    assert.same({ true, false }, { game:holds { prop = { "lamp", "lit" } }, game:holds { prop = { "cell.lamp", "unlit" } } })
  end)

  it("is reached from another room, apart from one of the same id", function()
    local game = start { cell = LAMP, yard = LAMP, open = "{ prop: [yard.lamp, lit] }" }
    act(game, "open")
    assert.same({ ["cell.lamp"] = "unlit", ["yard.lamp"] = "lit" }, game:state().props)
  end)

  it("is looked for in the room where the list began, even after a goto", function()
    local open = "{ goto: yard }, { prop: [lamp, lit] }, { hide: lamp }, { if: { prop: [lamp, lit] }, then: [Lit] }"
    local game = start { cell = LAMP, yard = LAMP, open = open }
    assert.same({ "Lit" }, said(game, "open"))
    assert.same({ ["cell.lamp"] = "lit", ["yard.lamp"] = "unlit" }, game:state().props)
    assert.same({ "gate", "lamp" }, targets(game))
  end)

  it("is scenery when it has no name", function()
    local game = start { cell = "props: { moss: { img: moss.png } }" }
    assert.equal("moss.png", seen(game, "props", "moss").img)
    assert.refused("thing-absent", { name = "moss" }, game:act("look", "moss"))
  end)
end)

describe("targets", function()
  it("are hotspots, exits, named props, interactive actors and guests, each in the order written", function()
    local game = start {
      game = "players: { ids: [ann, bob] }",
      cell = [[
        actors: { puss: { char: cat }, shadow: { char: cat, interactive: false } }
        props: { vase: { name: vase, img: v }, moss: { img: m }, bed: { name: bed, img: b } }
        exits: { out: { name: out, to: yard } }
        hotspots: { wall: { name: wall }, door: { name: door } }
      ]],
    }
    assert.same({ "wall", "door", "out", "vase", "bed", "puss", "bob" }, targets(game))
    assert.same({ "yard", true, "cat" }, { game:view().targets[3].exit, game:view().targets[4].prop, game:view().targets[6].character })
  end)

  it("follow their condition until shown or hidden, and then the last of those", function()
    local game = start {
      cell = "hotspots: { door: {}, crack: { visible: lit } }",
      open = "{ set: lit }",
      close = "{ unset: lit }",
      push = "{ hide: crack }",
      pull = "{ show: crack }",
    }
    for _, step in ipairs { { "open", true }, { "close", false }, { "pull", true }, { "open", true }, { "push", false } } do
      act(game, step[1])
      assert.equal(step[2], seen(game, "targets", "crack") ~= nil, step[1])
    end
  end)

  it("stay hidden when the room is entered again", function()
    local game = start { cell = LAMP, open = "{ hide: lamp }, { hide: cat }, { goto: yard }, { goto: cell }" }
    act(game, "open")
    assert.same({ { "door" }, {} }, { targets(game), game:view().props })
  end)

  it("make the list wait for a fade, and only for a fade", function()
    local game = start { open = "{ hide: cat }, { show: cat, fade: 300 }, After" }
    local events = stage.begin(game, "open")
    assert.is_nil(stage.first("hide", events).ticket)
    assert.same({ id = "cat", room = "cell", fade = 300, ms = 300 }, stage.first("show", events).args)
    assert.same({ "hide", "show" }, stage.outline(events))
  end)

  it("are named as a held item, else an actor, a prop, a hotspot", function()
    local game = start {
      game = "rules: { fallbacks: { look: ['{name}'] } }",
      cell = [[
        hotspots: { rope: { name: hanging rope }, key: { name: painted key } }
        props: { coin: { name: glint, img: c } }
        actors: { puss: { char: cat }, tom: { char: bob, name: Stranger } }
      ]],
    }
    for id, name in pairs { rope = "long rope", key = "painted key", coin = "glint", puss = "Cat", tom = "Stranger" } do
      assert.same({ name }, said(game, "look", id))
    end
  end)
end)

describe("a character with a room", function()
  it("is seen in that room alone, and moves", function()
    local game = start { open = "{ moveActor: [cat, yard] }", push = "{ goto: yard }" }
    assert.same({ true, false }, { game:holds { actorIn = { "cat", "cell" } }, game:holds { actorIn = { "cat", "yard" } } })
    local moved = stage.first("moveActor", stage.events(game, "open")).args
    assert.same({ "cat", "yard", "cell" }, { moved.character, moved.room, moved.left })
    assert.same({ { "door" }, { cat = "yard" } }, { targets(game), game:state().where })
    act(game, "push")
    assert.same({ "gate", "cat" }, targets(game))
  end)

  it("cannot be shown where it is not", function()
    local game = start { open = "{ moveActor: [cat, yard] }, { show: cat }" }
    act(game, "open")
    assert.same({ "door" }, targets(game))
  end)

  it("loses its hide and its position on arrival, unless given a place", function()
    local game = start {
      ["layout/cell.yaml"] = "{ entries: { default: [320, 360], flap: [30, 300] }, actors: { cat: { x: 100, y: 350 } } }",
      open = "{ place: [cat, [500, 380]] }, { hide: cat }, { moveActor: [cat, yard] }, { moveActor: [cat, cell] }",
      push = "{ moveActor: [cat, cell], at: flap }",
      pull = "{ moveActor: [cat, cell], at: [7, 8] }",
    }
    for _, step in ipairs { { "open", { 100, 350 } }, { "push", { 30, 300 } }, { "pull", { 7, 8 } } } do
      act(game, step[1])
      assert.same({ { "door", "cat" }, step[2] }, { targets(game), stage.at(game, "cat") })
    end
  end)
end)

describe("an exit", function()
  local OUT = "exits: { out: { name: way out, to: yard%s } }"

  local function verbs_that_leave(fields, game_fields)
    local parts, leaving = { cell = OUT:format(fields), game = game_fields }, {}
    for _, verb in ipairs(start(parts):view().verbs) do
      local game = start(parts)
      act(game, verb.id, "out")
      if game:view().room == "yard" then leaving[#leaving + 1] = verb.id end
    end
    return leaving
  end

  it("answers the verbs of going that the game has", function() assert.same({ "open", "use", "push", "pull" }, verbs_that_leave "") end)

  it("answers its own verbs alone", function() assert.same({ "look" }, verbs_that_leave ", verbs: [look]") end)

  it("answers all but look, talk, give and take in a game with no verb of going", function()
    local verbs = "verbs: [{ id: look }, { id: kick }, { id: take }, { id: talk }, { id: give }, { id: lick }]"
    assert.same({ "kick", "lick" }, verbs_that_leave("", verbs))
  end)

  it("plays its sound, arrives at its entry and runs onEnter", function()
    local game = start {
      cell = OUT:format ", sfx: creak, entry: top",
      yard = "onEnter: [Air]",
      ["layout/yard.yaml"] = "entries: { default: [1, 2], top: [50, 60] }",
    }
    assert.same({ "sfx", "room", "Air" }, stage.outline(stage.events(game, "use", "out")))
    assert.same({ 50, 60 }, stage.at(game, "hero"))
  end)

  it("says its locked line until its condition holds", function()
    local game = start { cell = OUT:format ", if: free, locked: Shut", open = "{ set: free }" }
    assert.same({ { "Shut" }, "cell" }, { said(game, "use", "out"), game:view().room })
    assert.same({ "..." }, said(game, "look", "out"))
    act(game, "open")
    assert.same({ {}, "yard" }, { said(game, "use", "out"), game:view().room })
  end)

  it("has the kind exit and its own, which answer when it is shut with no line", function()
    local kinds = "rules: { kinds: [{ verb: use, kind: exit, say: An exit }, { verb: push, kind: heavy, say: Heavy }] }"
    local game = start { cell = OUT:format ", if: free, kind: [heavy]", game = kinds }
    assert.same({ { "An exit" }, { "Heavy" } }, { said(game, "use", "out"), said(game, "push", "out") })
  end)

  it("comes after the room's rules and before the game's, under an id of its own", function()
    local game = start({
      cell = OUT:format ", if: free, locked: Shut" .. "\non: [{ verb: push, a: out, do: [Mine, { set: free }] }]",
      game = "rules: { on: [{ verb: use, a: out, do: [Everywhere] }] }",
    }, { trace = true })
    assert.equal("exit.cell.out.locked", stage.first("ran", stage.events(game, "use", "out")).id)
    assert.same({ "Mine" }, said(game, "push", "out"))
    assert.same({ "Mine" }, said(game, "push", "out"))
    assert.equal("exit.cell.out.go", stage.first("ran", stage.events(game, "use", "out")).id)
  end)

  it("is not expanded a second time in a definition that already has its hotspot and rule", function()
    local game = start {
      cell = [[
        exits: { out: { name: way out, to: yard } }
        hotspots: { out: { name: way out, kind: [exit] } }
        on: [{ id: exit.cell.out.go, exit: out, verb: [use], a: out, do: [Leaving, { goto: yard }] }]
      ]],
    }
    assert.same({ { "out", "cat" }, { "..." } }, { targets(game), said(game, "push", "out") })
    assert.same({ { "Leaving" }, "yard" }, { said(game, "use", "out"), game:view().room })
  end)

  it("can be hidden like a hotspot", function()
    local game = start { cell = OUT:format ", visible: lit", open = "{ show: out }" }
    assert.refused("thing-absent", { name = "out" }, game:act("use", "out"))
    act(game, "open")
    assert.same({ "door", "out", "cat" }, targets(game))
  end)
end)

describe("a condition", function()
  it("knows the room the player is in now, and those ever entered", function()
    local game = start { open = "{ goto: yard }, { if: { room: yard }, then: [Out] }, { goto: cell }" }
    assert.is_false(game:holds { visited = "yard" })
    assert.same({ "Out" }, said(game, "open"))
    assert.same({ true, false }, { game:holds { visited = "yard" }, game:holds { room = "yard" } })
  end)

  it("knows the unlocked places", function()
    local game = start { game = "map: { places: { out: { name: Out, room: yard } } }", open = "{ unlock: out }, { unlock: out }" }
    assert.is_false(game:holds { unlocked = "out" })
    act(game, "open")
    assert.same({ true, { "out" } }, { game:holds { unlocked = "out" }, game:state().unlocked })
  end)

  it("knows the once listeners and options that ran, with or without ids", function()
    local game = start {
      game = "events: [{ on: e, do: [a] }, { on: e, once: true, do: [b] }]",
      cell = "events: [{ on: e, once: true, do: [c] }, { id: named, on: e, once: true, do: [d] }]",
      open = "{ emit: e }, { choice: [{ text: Why, once: true, do: [e] }] }",
    }
    assert(game:answer(select(2, act(game, "open")).ticket, 1))
    stage.drain(game)
    for _, key in ipairs { "event.game.1", "event.cell.0", "event.named", "choice.cell.Why" } do
      assert.is_true(game:holds { seen = key }, key)
    end
    assert.is_false(game:holds { seen = "event.game.0" })
  end)
end)
