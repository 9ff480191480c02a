-- Objectives, places, checkpoints and signals from outside.
local content = require "spec.support.content"
local stage = require "spec.support.stage"

local act, each, only, start = stage.act, stage.each, stage.only, stage.start

local function completed(events) return each("id", only("objective", events)) end

describe("an objective", function()
  it("is announced once, as soon as it holds, and stays done", function()
    local game = start { game = "objectives: { o: { title: Get out, done: out } }", open = "A, { set: out }, B, { unset: out }" }
    local events = stage.events(game, "open")
    assert.same({ { "A", "objective", "B" }, { kind = "objective", id = "o", title = "Get out" } }, { stage.outline(events), events[2] })
    assert.same({ {}, true }, { completed(stage.events(game, "open")), game:view().objectives[1].done })
  end)

  it("is announced after its parts, and otherwise in the order written", function()
    local game = start {
      game = [[
        objectives:
          whole: { title: W, done: x }
          other: { title: O, done: x, optional: true }
          part: { title: P, done: x, parent: whole }
          bit: { title: B, done: x, parent: part }
          aside: { title: A, done: x, parent: other }
      ]],
      open = "{ set: x }",
    }
    assert.same({ "bit", "part", "aside", "whole", "other" }, completed(stage.events(game, "open")))
    local objectives = game:view().objectives
    assert.same({ { false, false, "whole", "part", "other" }, true }, { each("parent", objectives), objectives[2].optional })
  end)

  it("that holds from the start is done with no announcement", function()
    local game, _, _, events = start { game = "objectives: { a: { title: A, done: { has: rope } }, b: { title: B, done: { visited: cell } } }" }
    assert.same({ {}, { true, true } }, { completed(events), each("done", game:view().objectives) })
  end)

  for condition, command in pairs {
    ["{ has: key }"] = "{ gain: key }, { lose: key }",
    ["{ not: { has: rope } }"] = "{ transfer: [rope, bob] }",
    ["{ flag: n, eq: 1 }"] = "{ inc: n }, { inc: n }",
    ["{ room: yard }"] = "{ goto: yard }, { goto: cell }",
    ["{ player: bob }"] = "{ switchPlayer: bob }, { switchPlayer: ann }",
    ["{ actorIn: [cat, yard] }"] = "{ moveActor: [cat, yard] }",
    ["{ prop: [cell.lamp, lit] }"] = "{ prop: [lamp, lit] }, { end: true }",
    ["{ seen: event.l }"] = "{ emit: e }",
    ["x"] = "{ cutscene: [{ set: x }] }",
  } do
    it("notices " .. condition, function()
      local game = start {
        game = "players: { ids: [ann, bob] }\nobjectives: { o: { title: T, done: " .. condition .. " } }",
        cell = "props: { lamp: { states: { unlit: a, lit: b } } }\nevents: [{ id: l, on: e, once: true, do: [A] }]",
        open = command,
      }
      assert.same({ "o" }, completed(stage.events(game, "open")))
    end)
  end
end)

describe("a place", function()
  local function mapped()
    return start {
      game = [[
        start: { room: cell, unlocked: [home] }
        map:
          regions: { town: { name: Town } }
          places: { home: { name: Home, room: cell, region: town }, out: { name: Out, room: yard, region: town, news: "!heard" } }
      ]],
      cell = "onEnter: [Home]",
      yard = "onEnter: [Air, { set: heard }]",
      open = "{ unlock: out }",
      push = "Busy",
    }
  end

  it("cannot be travelled to while locked, unknown or busy", function()
    local game = mapped()
    assert.refused("place-locked", { name = "out" }, game:travel "out")
    assert.refused("name-unknown", { kind = "place", name = "hom", meant = "home" }, game:travel "hom")
    stage.begin(game, "push")
    assert.refused("game-busy", {}, game:travel "home")
  end)

  it("is entered in full, even from its own room", function()
    local game = mapped()
    assert(game:travel "home")
    local lines, _, events = content.run(game)
    assert.same({ { "Home" }, { "room", "line", "autosave" } }, { lines, each("kind", events) })
  end)

  it("shows its news, and whether the player is there", function()
    local game = mapped()
    act(game, "open")
    assert.same({ id = "out", name = "Out", room = "yard", region = "town", news = true, here = false }, game:view().places[2])
    assert(game:travel "out")
    content.run(game)
    assert.same({ { false, false }, { false, true } }, { each("news", game:view().places), each("here", game:view().places) })
  end)
end)

describe("a checkpoint", function()
  local function from(checkpoint, name)
    return stage.open({
      game = [[
players: { ids: [ann, bob], start: { bob: { room: yard, inventory: [coin] } } }
start: { room: cell, inventory: [rope], flags: { early: true }, unlocked: [home], intro: [Intro] }
map: { places: { home: { room: cell }, out: { room: yard } } }
objectives: { o: { title: T, done: late } }
checkpoints: { later: ]] .. checkpoint .. " }",
      cell = "props: { lamp: { states: { unlit: a, lit: b } } }\ntalk: { cat: [{ id: hi, topic: Hi, do: [Mew] }] }",
      yard = "onEnter: [Air]\nscripts: [{ id: s, do: [Script] }]",
    }, { checkpoint = name or "later" })
  end

  it("replaces the room, the bag and the flags, and starts scripts but no intro and no onEnter", function()
    local game = assert(from "{ room: yard, flags: { late: 2 } }")
    local lines, _, events = content.run(game)
    local state = game:state()
    assert.same({ { "Script" }, {}, { late = 2 }, { "home" } }, { lines, state.inventory, state.flags, state.unlocked })
    assert.same({ {}, true }, { completed(events), game:view().objectives[1].done })
    assert.same({ true, false }, { game:holds { visited = "yard" }, game:holds { visited = "cell" } })
  end)

  it("sets places, props, characters and marks", function()
    local game = assert(from [[{ room: cell, inventory: [key, rope], used: [key], unlocked: [out], props: { cell.lamp: lit },
      where: { cat: yard }, seen: { topic.hi: 1 } }]])
    content.run(game)
    local state = game:state()
    assert.same({ { "key", "rope" }, { "key" }, { "out" } }, { state.inventory, state.used, state.unlocked })
    assert.same({ { ["cell.lamp"] = "lit" }, { cat = "yard" }, true }, { state.props, state.where, game:holds { seen = "topic.hi" } })
  end)

  it("gives its room and bag to the active player, and others their own", function()
    local game = assert(from "{ room: cell, active: bob, inventory: [key], players: { ann: { room: yard, inventory: [coin], used: [coin] } } }")
    content.run(game)
    assert.same({ "bob", "cell", { "key" } }, { game:view().player, game:view().room, game:state().inventory })
    assert(game:switch "ann")
    content.run(game)
    assert.same({ "yard", { "coin" }, { "coin" } }, { game:view().room, game:state().inventory, game:state().used })
  end)

  it("leaves a player whom it does not name at their start", function()
    local game = assert(from "{ room: cell }")
    content.run(game)
    assert(game:switch "bob")
    content.run(game)
    assert.same({ "yard", { "coin" } }, { game:view().room, game:state().inventory })
  end)

  it("must exist", function() assert.refused("name-unknown", { name = "latr", meant = "later" }, from("{ room: cell }", "latr")) end)
end)

describe("a signal", function()
  local function listening()
    return start {
      game = "reality: { signals: [{ id: mail }, { id: bell, once: false }] }\nevents: [{ on: mail, do: [Mail] }, { on: bell, do: [Bell] }]",
      cell = "events: [{ on: mail, do: [Here] }]",
      open = "Busy",
    }
  end

  local function signal(game, id)
    game:signal(id)
    return (content.run(game))
  end

  it("arrives as an event, once, and is marked", function()
    local game = listening()
    assert.same({ { "Here", "Mail" }, {}, true }, { signal(game, "mail"), signal(game, "mail"), game:holds { seen = "reality.mail" } })
  end)

  it("arrives every time when it is not once", function()
    local game = listening()
    assert.same({ { "Bell" }, { "Bell" } }, { signal(game, "bell"), signal(game, "bell") })
  end)

  it("is refused while the game is busy, without being spent", function()
    local game = listening()
    local line = stage.begin(game, "open")[1]
    assert.refused("game-busy", {}, game:signal "mail")
    content.answer(game, line)
    assert.same({ "Here", "Mail" }, signal(game, "mail"))
  end)

  it("must be declared", function() assert.refused("name-unknown", { kind = "signal", name = "mial", meant = "mail" }, listening():signal "mial") end)
end)
