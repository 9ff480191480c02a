-- Flights, springs, curves and following, each against its formula.
local content = require "spec.support.content"
local stage = require "spec.support.stage"

local at, tick = stage.at, stage.tick

local LAYOUT = [[
entries: { default: [320, 360] }
props: { vase: { x: 100, y: 200 } }
actors: { cat: { x: 500, y: 350 } }
hotspots: { shelf: { rect: [380, 560, 40, 80] }, mat: { approach: [30, 40] } }
]]

-- Returns the game, and the events up to the first that wait.
local function moving(commands, options)
  local game = stage.start({
    cell = "props: { vase: { name: vase, img: v } }\nhotspots: { door: {}, shelf: {}, mat: {} }",
    ["layout/cell.yaml"] = LAYOUT,
    open = commands,
    push = "{ goto: cell }",
  }, options)
  return game, table.unpack(stage.begin(game, "open"))
end

-- `formula(t)` gives x, y and the angle, for t from 0 to 1.
local function follows(game, id, duration, formula)
  for _, t in ipairs { 0, 0.004, 0.1, 0.25, 0.49, 0.5, 0.73, 0.995, 1 } do
    local position, x, y, angle = game:position(id, t * duration), formula(t)
    assert.near(x, position.x, 1e-5, "x at " .. t)
    assert.near(y, position.y, 1e-5, "y at " .. t)
    assert.near(angle or 0, position.angle, 1e-4, "angle at " .. t)
  end
end

describe("launch", function()
  it("flies a third as high as it goes far, in 900 ms", function()
    local game, event = moving "{ launch: { target: vase, to: shelf } }"
    local expected = { target = "vase", room = "cell", from = { 100, 200 }, to = { 400, 600 }, height = 500 / 3, rotate = 0, ms = 900 }
    assert.same(expected, event.args)
    follows(game, "vase", 900, function(t) return 100 + 300 * t, 200 + 400 * t - 4 * 500 / 3 * t * (1 - t) end)
  end)

  it("takes its start, height, turn and time as given", function()
    for _, height in ipairs { 60, 0, -20 } do
      local game = moving(("{ launch: { target: vase, from: cat, to: [0, 50], height: %d, rotate: -720, ms: 400 } }"):format(height))
      follows(game, "vase", 400, function(t) return 500 - 500 * t, 350 - 300 * t - 4 * height * t * (1 - t), -720 * t end)
    end
  end)

  it("aims at the player, or at the approach of a thing with no shape", function()
    assert.same({ 320, 360 }, select(2, moving "{ launch: { target: vase, to: hero } }").args.to)
    assert.same({ 30, 40 }, select(2, moving "{ launch: { target: vase, to: mat } }").args.to)
  end)

  it("moves with ticks, in the view too, and goes no further than its end", function()
    local game = moving "{ launch: { target: vase, to: [300, 200], height: 50, ms: 1000 } }"
    tick(game, 500)
    local vase = stage.seen(game, "props", "vase")
    assert.same({ { 200, 150 }, { 200, 150, true } }, { at(game, "vase"), { vase.x, vase.y, vase.moving } })
    tick(game, 5000)
    assert.same({ { 300, 200 }, { 100, 200 } }, { at(game, "vase"), at(game, "vase", 0) })
  end)

  it("leaves a character there for good, and a prop until the room is entered", function()
    local game, event = moving "{ launch: { target: vase, to: [1, 2] } }, { launch: { target: cat, to: vase } }"
    content.answer(game, event)
    assert.same({ { 1, 2 }, { 1, 2 } }, { at(game, "vase"), at(game, "cat") })
    stage.act(game, "push")
    assert.same({ { 100, 200 }, { 1, 2 } }, { at(game, "vase"), at(game, "cat") })
  end)

  it("throws a prop again from where it landed", function()
    local game, event = moving "{ launch: { target: vase, to: [1, 2] } }, { launch: { target: vase, to: [3, 4] } }"
    assert.same({ 1, 2 }, stage.first("launch", select(3, content.answer(game, event))).args.from)
  end)
end)

describe("spring", function()
  local function offset(t, duration, amplitude, frequency, damping)
    local s, w = t * duration / 1000, 2 * math.pi * frequency
    return t == 1 and 0 or amplitude * math.exp(-damping * w * s) * math.cos(w * s * math.sqrt(1 - damping ^ 2))
  end

  it("turns by a damped cosine", function()
    follows(moving "{ spring: { target: vase } }", "vase", 1200, function(t) return 100, 200, offset(t, 1200, 10, 3, 0.25) end)
  end)

  it("moves along x or y, undamped or damped as far as it can be", function()
    local game = moving "{ spring: { target: cat, axis: x, amplitude: -7, frequency: 1.3, damping: 0, ms: 500 } }"
    follows(game, "cat", 500, function(t) return 500 + offset(t, 500, -7, 1.3, 0), 350 end)
    game = moving "{ spring: { target: hero, axis: y, damping: 1 } }"
    follows(game, "hero", 1200, function(t) return 320, 360 + offset(t, 1200, 10, 3, 0.999) end)
  end)

  it("leaves the thing in its place when answered early", function()
    local game, event = moving "{ spring: { target: cat, axis: x } }"
    tick(game, 30)
    content.answer(game, event)
    assert.same({ x = 500, y = 350, angle = 0, moving = false, facing = "right", scale = 1, room = "cell" }, game:position "cat")
  end)
end)

describe("path", function()
  local function curve(points, e)
    local n = #points - 1
    local f = math.min(n - 1e-9, e * n)
    local i, u = math.floor(f), f % 1
    local function along(axis)
      local function point(index) return points[math.max(0, math.min(n, index)) + 1][axis] end
      local a, b, c, d = point(i - 1), point(i), point(i + 1), point(i + 2)
      return (2 * b + (c - a) * u + (2 * a - 5 * b + 4 * c - d) * u ^ 2 + (3 * b - a - 3 * c + d) * u ^ 3) / 2
    end
    return along(1), along(2)
  end

  local function ease(t) return t < 0.5 and 2 * t ^ 2 or 1 - 2 * (1 - t) ^ 2 end

  it("eases along a curve through its points", function()
    for _, points in ipairs { { { 0, 0 }, { 100, 50 } }, { { 80, 120 }, { 300, 60 }, { 560, 140 }, { 200, 300 }, { 90, 90 } } } do
      local game = moving(("{ path: { target: vase, points: %s } }"):format(require("dkjson").encode(points)))
      follows(game, "vase", 1500, function(t) return curve(points, ease(t)) end)
    end
  end)

  it("turns with the curve when asked to", function()
    local points = { { 500, 120 }, { 300, 60 }, { 60, 240 } }
    local game = moving "{ path: { target: vase, points: [[500, 120], [300, 60], [60, 240]], orient: true, ms: 800 } }"
    follows(game, "vase", 800, function(t)
      local x, y = curve(points, ease(t))
      local x0, y0 = curve(points, math.max(0, ease(t) - 0.01))
      local x1, y1 = curve(points, math.min(1, ease(t) + 0.01))
      return x, y, math.deg(math.atan(y1 - y0, x1 - x0))
    end)
  end)

  it("leaves a character exactly on its last point", function()
    local game, event = moving "{ path: { target: cat, points: [[0, 0], [50, 9], [70, 80]] } }"
    content.answer(game, event)
    assert.same({ 70, 80 }, at(game, "cat"))
  end)
end)

describe("follow", function()
  it("keeps 40 above a leader who walks", function()
    local game = moving "{ parallel: [[{ follow: { target: vase, leader: hero, ms: 2000 } }], [{ walk: [20, 360] }]] }"
    assert.same({ 320, 320 }, at(game, "vase"))
    tick(game, 1000)
    assert.same({ 170, 320 }, at(game, "vase"))
  end)

  it("keeps its offset, and leaves no trace", function()
    local game, event = moving "{ follow: { target: cat, leader: vase, offset: [10, -70], ms: 300 } }"
    assert.same({ 110, 130 }, at(game, "cat"))
    content.answer(game, event)
    assert.same({ 500, 350 }, at(game, "cat"))
  end)

  it("gives a position to two things that follow each other", function()
    local game = moving [=[{ parallel: [[{ follow: { target: cat, leader: vase, ms: 300 } }],
      [{ follow: { target: vase, leader: cat, ms: 300 } }]] }]=]
    local x = at(game, "cat")[1]
    assert.is_true(x == 100 or x == 500)
  end)
end)

describe("reduced motion", function()
  it("sends each motion and pan with no time and no ticket, and reaches the same end", function()
    local events = {
      moving(
        [=[{ launch: { target: vase, to: [1, 2] } }, { spring: { target: vase } }, { path: { target: cat, points: [[0, 0], [3, 4]] } },
          { follow: { target: cat, leader: hero, ms: 500 } }, { camera: { pan: 9 } }]=],
        { reduced_motion = true }
      ),
    }
    local game = table.remove(events, 1)
    assert.same({ "launch", "spring", "path", "follow", "camera" }, stage.outline(events))
    for index = 1, 5 do
      assert.same({ 0 }, { events[index].args.ms, events[index].ticket })
    end
    assert.same({ { 1, 2 }, { 3, 4 }, false }, { at(game, "vase"), at(game, "cat"), game:view().busy })
  end)

  it("leaves walks as they are", function()
    assert.equal(2000, select(2, moving("{ walk: [20, 360] }", { reduced_motion = true })).args.ms)
  end)
end)
