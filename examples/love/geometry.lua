-- Polygons, as layouts give them: lists of { x, y }.
local geometry = {}

---@param polygon number[][]
---@return number[] box
function geometry.bounds(polygon)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, point in ipairs(polygon) do
    left, right = math.min(left, point[1]), math.max(right, point[1])
    top, bottom = math.min(top, point[2]), math.max(bottom, point[2])
  end
  return { left, top, right - left, bottom - top }
end

---@param from number[]
---@param to number[]
---@return number x of the point on that edge nearest to x, y
---@return number y
local function nearest_on_edge(from, to, x, y)
  local across, down = to[1] - from[1], to[2] - from[2]
  local share = ((x - from[1]) * across + (y - from[2]) * down) / math.max(across ^ 2 + down ^ 2, 1e-9)
  share = math.max(0, math.min(1, share))
  return from[1] + across * share, from[2] + down * share
end

---@param polygon number[][]
---@param x number
---@param y number
---@return number x the same point if it is inside, or else the nearest that is
---@return number y
function geometry.nearest(polygon, x, y)
  local is_inside, least, best_x, best_y = false, math.huge, x, y
  for index, from in ipairs(polygon) do
    local to = polygon[index % #polygon + 1]
    local crosses = (from[2] > y) ~= (to[2] > y)
    if crosses and x < from[1] + (y - from[2]) / (to[2] - from[2]) * (to[1] - from[1]) then
      is_inside = not is_inside
    end
    local edge_x, edge_y = nearest_on_edge(from, to, x, y)
    local distance = (edge_x - x) ^ 2 + (edge_y - y) ^ 2
    if distance < least then
      least, best_x, best_y = distance, edge_x, edge_y
    end
  end
  if is_inside then return x, y end
  return best_x, best_y
end

return geometry
