-- Characters who walk about by themselves. The cat starts at [100, 300], one second from the bowl and two from the flap.
local content = require "spec.support.content"
local stage = require "spec.support.stage"

local act, at, tick = stage.act, stage.at, stage.tick

local CELL = [[
entries: { default: [100, 344], yard: [400, 300] }
points: { bowl: [250, 300] }
actors: { cat: { x: 100, y: 300, approach: [100, 344] } }
hotspots: { flap: { rect: [390, 250, 20, 20], approach: [400, 300] } }
]]
local YARD = "entries: { default: [1, 1], cell: [2, 2], step: [3, 3] }\nhotspots: { flap: { approach: [2, 2] } }"

local function route(id, steps, fields) return ("{ id: %s, %s route: { who: cat, from: cell, steps: [%s] } }"):format(id, fields or "", steps) end

local function start(routes, parts)
  parts = parts or {}
  parts.game = "scripts: [" .. routes .. "]\n" .. (parts.game or "")
  parts.cell = ("exits: { flap: { to: yard, %s } }\n%s"):format(parts.flap or "", parts.cell or "")
  parts.yard = "exits: { flap: { to: cell } }\n" .. (parts.yard or "")
  parts["layout/cell.yaml"], parts["layout/yard.yaml"] = CELL, parts["layout/yard.yaml"] or YARD
  return stage.start(parts)
end

-- The cat's x after each of these spans of time.
local function track(game, ...)
  local places = {}
  for index, milliseconds in ipairs { ... } do
    tick(game, milliseconds)
    places[index] = at(game, "cat")[1]
  end
  return places
end

local BOWL = "{ id: eat, walk: bowl }"
local OUT = "{ id: out, exit: flap }"

describe("a route", function()
  it("walks at 150 units a second, with no ticket, while the player is free", function()
    local game, _, _, events = start(route("r", BOWL))
    local walk = stage.first("walk", events)
    assert.same({ "cat", { 250, 300 }, false }, { walk.args.who, walk.args.to, walk.ticket or game:view().busy })
    assert.same({ 175, 250, 250 }, track(game, 500, 500, 500))
  end)

  it("waits with a pose that lasts as long as the wait", function()
    local game = start(route("r", "{ id: nap, wait: 500, face: left, pose: curl }, " .. BOWL))
    local before = stage.seen(start "", "actors", "cat").pose
    tick(game, 450)
    assert.same({ "curl", "left" }, { stage.seen(game, "actors", "cat").pose, stage.seen(game, "actors", "cat").facing })
    assert.same({ 100, 175, 250 }, track(game, 50, 500, 500))
    assert.equal(before, stage.seen(game, "actors", "cat").pose)
  end)

  it("arrives at the exit's entry, else the one named after the room left, else the default", function()
    for _, case in ipairs { { "entry: step", YARD, 3 }, { "", YARD, 2 }, { "", "entries: { default: [1, 1] }", 1 } } do
      local game = start(route("r", OUT), { flap = case[1], ["layout/yard.yaml"] = case[2], open = "{ goto: yard }" })
      tick(game, 1950)
      assert.same({ cat = "cell" }, game:state().where)
      tick(game, 100)
      act(game, "open")
      assert.same({ { cat = "yard" }, { case[3], case[3] } }, { game:state().where, at(game, "cat") })
    end
  end)

  it("waits at an exit until it opens", function()
    local game = start(route("r", OUT), { flap = "if: free", open = "{ set: free }" })
    assert.same({ { 400 }, { cat = "cell" } }, { track(game, 9000), game:state().where })
    act(game, "open")
    tick(game, 50)
    assert.same({ cat = "yard" }, game:state().where)
  end)

  it("goes round and round, the same however time is cut up", function()
    local steps = "{ id: a, walk: [100, 300], do: [{ inc: laps }] }, " .. OUT .. ", { id: back, exit: flap }"
    local function after(span)
      local game = start(route("r", steps, "loop: true,"))
      for _ = 1, 11000 / span do
        tick(game, span)
      end
      return { game:state(), at(game, "cat") }
    end
    local whole = after(11000)
    assert.same({ laps = 3 }, whole[1].flags) -- a lap is four seconds and a few beats
    assert.same({ whole, whole }, { after(50), after(5.5) })
  end)

  it("begins once its character is in its first room", function()
    local game = start(route("r", BOWL), {
      game = "characters: { ann: {}, cat: { room: yard } }",
      open = "{ moveActor: [cat, cell] }",
    })
    tick(game, 5000)
    act(game, "open")
    assert.same({ 100, 175 }, track(game, 50, 500)) -- it sets off on the next beat
  end)

  it("needs startScript when it is manual", function()
    local game = start(route("r", BOWL, "manual: true,"), { open = "{ startScript: r }" })
    assert.same({ 100 }, track(game, 5000))
    act(game, "open")
    assert.same({ 175 }, track(game, 500))
  end)

  it("takes one beat for a walk where there is no layout", function()
    local game = stage.start { game = "scripts: [" .. route("r", OUT) .. "]", cell = "exits: { flap: { to: yard } }" }
    tick(game, 49)
    assert.same({ cat = "cell" }, game:state().where)
    tick(game, 1)
    assert.same({ cat = "yard" }, game:state().where)
  end)
end)

describe("a route is held where it is", function()
  for _, case in ipairs {
    { "while its while fails", "{ set: stop }", "{ unset: stop }" },
    { "while it is suspended", "{ suspendScript: r }", "{ resumeScript: r }" },
  } do
    it(case[1], function()
      local game = start(route("r", BOWL .. ", { id: on, walk: [550, 300] }", "while: '!stop',"), { open = case[2], close = case[3] })
      tick(game, 1500)
      act(game, "open")
      assert.same({ 325 }, track(game, 5000))
      act(game, "close")
      assert.same({ 400 }, track(game, 500))
    end)
  end

  for name, command in pairs {
    cutscene = "{ cutscene: [{ wait: 9000 }] }",
    menu = "{ talk: cat }",
    minigame = "{ minigame: pipes }",
    map = "{ map: true }",
  } do
    it("during a " .. name, function()
      local game = start(route("r", BOWL), {
        game = "map: { places: { out: { room: yard } } }\nstart: { room: cell, unlocked: [out] }",
        cell = "talk: { cat: [{ topic: Hi, do: [Mew] }] }",
        open = command,
      })
      tick(game, 500)
      act(game, "open")
      assert.same({ 175 }, track(game, 2000))
    end)
  end

  it("during an action on its character, and not during another", function()
    for target, x in pairs { cat = 100, door = 175 } do
      local game = start(route("r", BOWL), { cell = "on: [{ verb: push, a: [cat, door], do: [{ wait: 900 }] }]" })
      act(game, "push", target)
      assert.same({ x }, track(game, 500))
    end
  end)

  for name, command in pairs {
    ["an action on its character"] = "{ wait: 525 }",
    ["a cutscene"] = "{ cutscene: [{ wait: 525 }] }",
  } do
    it("for all of " .. name .. " that ends in the middle of a tick", function()
      for _, span in ipairs { 5, 625 } do
        local game = start(route("r", BOWL), { cell = "on: [{ verb: push, a: cat, do: [" .. command .. "] }]" })
        act(game, "push", "cat")
        for _ = 1, 625 / span do
          tick(game, span)
        end
        assert.equal(115, at(game, "cat")[1], span .. " ms at a time")
      end
    end)
  end
end)

describe("a step's list", function()
  it("runs on arrival and makes the game busy, and the route waits for it", function()
    local game = start(route("r", "{ id: eat, walk: bowl, do: [Munch, { wait: 1000 }] }, " .. OUT))
    assert.same({ {}, { "Munch" }, true }, { tick(game, 950), tick(game, 50), game:view().busy })
    assert.same({ 250 }, track(game, 950))
    assert.near(325, track(game, 550)[1], 7.5)
  end)

  it("waits until the game is idle", function()
    local game = start(route("r", "{ id: eat, walk: bowl, do: [Munch] }, " .. OUT), { open = "{ wait: 3000 }, Done" })
    act(game, "open")
    assert.same({ {}, { 250, 300 } }, { tick(game, 2900), at(game, "cat") })
    assert.same({ "Done", "Munch" }, (tick(game, 200)))
  end)

  it("runs in the character's room", function()
    local game = start(route("r", "{ id: out, exit: flap, do: [{ emit: e }] }"), {
      cell = "events: [{ on: e, do: [{ set: cell }] }]",
      yard = "events: [{ on: e, do: [{ set: yard }] }]",
    })
    tick(game, 3000)
    assert.same({ yard = true }, game:state().flags)
  end)

  it("is dropped when the route is stopped before it could run", function()
    local game = start(route("r", "{ id: eat, walk: bowl, do: [Munch] }"), { open = "{ wait: 2000 }, { stopScript: r }" })
    act(game, "open")
    assert.same({}, (tick(game, 5000)))
  end)
end)

describe("several routes of one character", function()
  local BOTH = route("r", OUT) .. ", " .. route("m", "{ id: home, walk: [25, 300] }", "manual: true,")

  it("take turns: starting or resuming one suspends the others", function()
    local game = start(BOTH, { open = "{ startScript: m }", close = "{ resumeScript: r }" })
    tick(game, 500)
    act(game, "open")
    assert.same({ 100, 25, 25 }, track(game, 500, 500, 3000))
    act(game, "close")
    assert.same({ 175 }, track(game, 1000))
  end)

  it("stay suspended, with a warning, when started from the wrong room", function()
    local game = start(BOTH, { open = "{ startScript: m }", close = "{ moveActor: [cat, cell] }" })
    tick(game, 3000)
    assert.fault("route-resume-misplaced", { id = "m" }, stage.first("warning", stage.events(game, "open")))
    act(game, "close")
    assert.same({ 100 }, track(game, 1000))
  end)

  it("are stepped by a host with no clock", function()
    local game = start(BOTH)
    assert(game:step "r")
    content.run(game)
    assert.same({ cat = "yard" }, game:state().where)
  end)
end)
