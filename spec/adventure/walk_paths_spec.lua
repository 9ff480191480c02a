-- Paths over random ground, held to the slow account in spec/support/ground.lua.
local content = require "spec.support.content"
local ground = require "spec.support.ground"
local json = require "dkjson"
local stage = require "spec.support.stage"

-- The variable asks for a longer run.
local ROOMS = tonumber(os.getenv "TALEWICK_WALK_ROOMS") or 60

-- On a coarse grid, outlines often share corners and run along each other.
local function random_polygon(grid, size)
  local function snapped(number) return grid and math.floor(number / grid + 0.5) * grid or number end
  local x, y = 320 + (math.random() - 0.5) * (640 - size), 200 + (math.random() - 0.5) * (520 - size)
  local count, winding, points = math.random(3, 8), math.random(2) * 2 - 3, {}
  local is_box, is_tangled = math.random(3) == 1, math.random(8) == 1
  for index = 1, is_box and 4 or count do
    local turn = winding * 2 * math.pi * (is_box and (index + 0.5) / 4 or is_tangled and math.random() or index / count)
    local reach = size * (is_box and 0.6 or 0.2 + 0.5 * math.random())
    points[index] = { snapped(x + reach * math.cos(turn)), snapped(y + reach * math.sin(turn)) }
  end
  return points
end

local function random_zones(grid)
  local zones, count = {}, math.random(3)
  for index = 1, count do
    zones[index] = { area = random_polygon(grid, count == 1 and 480 or 300), holes = {} }
    for hole = 1, math.random(0, 5 // count) do
      zones[index].holes[hole] = random_polygon(grid, math.random(80, 220))
    end
  end
  return zones
end

local function random_point(grid)
  return grid and { math.random(0, 640 // grid) * grid, math.random(0, 400 // grid) * grid } or { math.random() * 640, math.random() * 400 }
end

local function point_on(zones, grid)
  for _ = 1, 200 do
    local point = random_point(grid)
    if ground.holds(zones, point) then return point end
  end
end

local function start(zones, from, parts)
  local by_id = {}
  for index, zone in ipairs(zones) do
    by_id["z" .. index] = zone
  end
  parts = parts or {}
  local layout = { walkZones = by_id, entries = { default = from }, actors = { cat = { x = from[1], y = from[2] } } }
  parts["layout/cell.json"] = json.encode(layout, { keyorder = { "z1", "z2", "z3" } })
  return (stage.start(parts))
end

-- Runs `test` on rooms whose numbers are as JSON keeps them.
local function for_each_room(test)
  for seed = 1, ROOMS do
    math.randomseed(seed)
    local grid = ({ 40, 40, 1, false })[seed % 4 + 1]
    local zones = json.decode(json.encode(random_zones(grid)))
    local from = point_on(zones, grid)
    if from then test(zones, from, grid, "seed " .. seed) end
  end
end

describe("over random ground", function()
  it("a walk stays on it and is as short as can be, or else ends as near as can be", function()
    local turning, unreachable = 0, 0
    for_each_room(function(zones, from, grid, seed)
      local game = start(zones, from)
      for round = 1, 6 do
        local goal = round % 3 ~= 0 and point_on(zones, grid) or random_point(grid)
        assert(game:walk(goal[1], goal[2]))
        local walk = stage.first("walk", select(3, content.run(game))).args
        for leg = 2, #walk.points do
          assert(ground.is_clear(zones, walk.points[leg - 1], walk.points[leg]), seed)
        end
        assert.near(assert(ground.shortest(zones, walk.from, walk.to), seed), ground.length(walk.points), 1e-4, seed)
        assert.near(ground.length(walk.points) / 0.15, walk.ms, 0.5001, seed)
        local missed_by = ground.distance(walk.to, goal)
        for try = 1, missed_by > 0 and 12 or 0 do
          local reach = try == 1 and 0 or 0.98 * missed_by
          local nearer = { goal[1] + reach * math.cos(try * 0.57), goal[2] + reach * math.sin(try * 0.57) }
          assert.is_nil(ground.holds(zones, nearer) and ground.shortest(zones, walk.from, nearer) or nil, seed)
        end
        turning, unreachable = turning + (#walk.points > 2 and 1 or 0), unreachable + (missed_by > 0 and 1 or 0)
      end
    end)
    assert.is_true(turning > ROOMS / 2 and unreachable > ROOMS / 2)
  end)

  it("a route arrives from anywhere at anywhere, and when its event says if it keeps to the ground", function()
    for_each_room(function(zones, _, grid, seed)
      local function either() return json.decode(json.encode(math.random(2) == 1 and point_on(zones, grid) or random_point(grid))) end
      local from, goal = either(), either()
      local route = "scripts: [{ id: r, manual: true, route: { who: cat, from: cell, steps: [{ id: go, walk: %s, do: [{ set: there }] }] } }]"
      local game = start(zones, from, { game = route:format(json.encode(goal)), open = "{ startScript: r }" })
      local events = stage.events(game, "open")
      local walk = stage.only("walk", events)[1] or stage.first("walk", select(3, stage.tick(game, 50)))
      local is_grounded = ground.holds(zones, from) and ground.holds(zones, goal) and ground.shortest(zones, from, goal)
      stage.tick(game, is_grounded and walk.args.ms + 100 or 30000)
      assert.same({ goal, true }, { stage.at(game, "cat"), (game:get "there") }, seed)
    end)
  end)
end)
