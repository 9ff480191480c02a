-- A slow and simple account of where one may walk, to hold the engine's paths to. It shares no method with the engine:
-- it tries every vertex and crossing as a turn, and tests a line by looking between the places where edges meet it.
local ground = {}

function ground.distance(a, b) return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2) end

local function between(a, b, share) return { a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share } end

local function is_inside(polygon, x, y)
  local inside, a = false, polygon[#polygon]
  for _, b in ipairs(polygon) do
    if (a[2] > y) ~= (b[2] > y) and x < a[1] + (b[1] - a[1]) * (y - a[2]) / (b[2] - a[2]) then inside = not inside end
    a = b
  end
  return inside
end

local function is_in_zones(zones, x, y)
  for _, zone in ipairs(zones) do
    local inside = is_inside(zone.area, x, y)
    for _, hole in ipairs(inside and zone.holes or {}) do
      inside = inside and not is_inside(hole, x, y)
    end
    if inside then return true end
  end
  return false
end

-- Whether there is ground at the point, or a hair away from it. `zones` is a list of { area, holes }.
function ground.holds(zones, point)
  for turn = 0.3, 6.5, 0.9 do
    if is_in_zones(zones, point[1] + 1e-6 * math.cos(turn), point[2] + 1e-6 * math.sin(turn)) then return true end
  end
  return false
end

local function edges_of(zones)
  local edges = {}
  for _, zone in ipairs(zones) do
    for _, polygon in ipairs { zone.area, table.unpack(zone.holes or {}) } do
      for index, point in ipairs(polygon) do
        edges[#edges + 1] = { point, polygon[index % #polygon + 1] }
      end
    end
  end
  return edges
end

-- How far along a to b the edge meets it, from 0 to 1; or nil.
local function meeting(a, b, edge)
  local c, d = edge[1], edge[2]
  local divisor = (b[1] - a[1]) * (d[2] - c[2]) - (b[2] - a[2]) * (d[1] - c[1])
  if math.abs(divisor) < 1e-9 then return nil end
  local share = ((c[1] - a[1]) * (d[2] - c[2]) - (c[2] - a[2]) * (d[1] - c[1])) / divisor
  local other = ((c[1] - a[1]) * (b[2] - a[2]) - (c[2] - a[2]) * (b[1] - a[1])) / divisor
  return share >= 0 and share <= 1 and other >= -1e-9 and other <= 1 + 1e-9 and share or nil
end

function ground.is_clear(zones, a, b, edges)
  local shares = { 0, 1 }
  for _, edge in ipairs(edges or edges_of(zones)) do
    shares[#shares + 1] = meeting(a, b, edge)
  end
  table.sort(shares)
  for index = 2, #shares do
    local is_long = (shares[index] - shares[index - 1]) * ground.distance(a, b) > 1e-5
    if is_long and not ground.holds(zones, between(a, b, (shares[index] + shares[index - 1]) / 2)) then return false end
  end
  return true
end

-- The length of the shortest way, or nil if there is none.
function ground.shortest(zones, from, to)
  local edges, turns = edges_of(zones), { to, from }
  for index, edge in ipairs(edges) do
    turns[#turns + 1] = edge[1]
    for other = 1, index - 1 do
      local share = meeting(edge[1], edge[2], edges[other])
      if share and share > 0 and share < 1 then turns[#turns + 1] = between(edge[1], edge[2], share) end
    end
  end
  local costs, done = { [2] = 0 }, {}
  while true do
    local next
    for index in ipairs(turns) do
      if costs[index] and not done[index] and (not next or costs[index] < costs[next]) then next = index end
    end
    if not next or next == 1 then return costs[1] end
    done[next] = true
    for index, turn in ipairs(turns) do
      local cost = costs[next] + ground.distance(turns[next], turn)
      if cost < (costs[index] or math.huge) and ground.is_clear(zones, turns[next], turn, edges) then costs[index] = cost end
    end
  end
end

function ground.length(points)
  local length = 0
  for index = 2, #points do
    length = length + ground.distance(points[index - 1], points[index])
  end
  return length
end

return ground
