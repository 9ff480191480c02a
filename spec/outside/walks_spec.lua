-- The walk areas of games written for another engine, held to the slow account in spec/support/ground.lua.
local ground = require "spec.support.ground"
local json = require "dkjson"
local lfs = require "lfs"
local scratch = require "spec.support.scratch"
local stage = require "spec.support.stage"

local function stands_of(layout)
  local stands = {}
  for _, group in ipairs { "entries", "points", "hotspots", "props", "actors" } do
    for _, each in pairs(layout[group] or {}) do
      stands[#stands + 1] = each[1] and each or each.approach
    end
  end
  return stands
end

local function is_on(zones, point)
  for _, zone in pairs(zones) do
    if ground.holds({ zone }, point) then return true end
  end
  return false
end

-- No room of these games has more than two zones, so a shortest way crosses one link at most.
local function shortest(zones, links, from, to)
  local function within(zone, a, b)
    return ground.holds({ zone }, a) and ground.holds({ zone }, b) and ground.shortest({ zone }, a, b) or math.huge
  end
  local least = math.huge
  for _, zone in pairs(zones) do
    least = math.min(least, within(zone, from, to))
  end
  for _, link in pairs(links) do
    for near, far in pairs { [link.from] = link.to, [link.to] = link.from } do
      least = math.min(least, within(zones[near.zone], from, near.at) + ground.distance(near.at, far.at) + within(zones[far.zone], far.at, to))
    end
  end
  return least
end

-- A stand that is off the ground has one leg to or from it. The rest of the walk is held to the account.
local function check(layout, walk, from, to)
  local zones, points, is_link = layout.walkZones or { layout.walk }, walk.points, {}
  assert.same({ from, to }, { points[1], points[#points] })
  local first, last = is_on(zones, from) and 1 or 2, #points - (is_on(zones, to) and 0 or 1)
  if first >= last then return end
  for _, link in ipairs(walk.links or {}) do
    is_link[link.leg] = true
  end
  for leg = first, last - 1 do
    local is_clear = is_link[leg]
    for _, zone in pairs(zones) do
      is_clear = is_clear or ground.is_clear({ zone }, points[leg], points[leg + 1])
    end
    assert(is_clear, json.encode(points))
  end
  local length = ground.length { table.unpack(points, first, last) }
  assert.near(shortest(zones, layout.walkLinks or {}, points[first], points[last]), length, 1e-6, json.encode(points))
end

describe("the layouts of others #outside", function()
  for _, name in ipairs { "demo", "night-market" } do
    it("give the shortest walk between any two entries and approach points, in " .. name, function()
      local folder, walked = assert(os.getenv "TALEWICK_OUTSIDE", "TALEWICK_OUTSIDE is not set") .. "/adventure/" .. name .. "/layout/", 0
      for file in lfs.dir(folder) do
        local layout = file:find "%.json$" and json.decode(scratch.read(folder .. file))
        local stands = layout and stands_of(layout) or {}
        for _, from in ipairs(stands) do
          local commands = {}
          for index, to in ipairs(stands) do
            commands[index] = ("{ place: [hero, %s] }, { walk: %s }"):format(json.encode(from), json.encode(to))
          end
          local own = json.encode { walk = layout.walk, walkZones = layout.walkZones, walkLinks = layout.walkLinks }
          local walks = stage.args("walk", stage.events(stage.start { ["layout/cell.json"] = own, open = table.concat(commands, ", ") }, "open"))
          for index, to in ipairs(stands) do
            check(layout, walks[index], from, to)
            walked = walked + 1
          end
        end
      end
      assert.is_true(walked > 100)
    end)
  end
end)
