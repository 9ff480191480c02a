-- Polygons, as layouts give them: lists of { x, y }.
local polygons = {}

---@param corners number[][]
---@return number left, number top, number right, number bottom
function polygons.bounds(corners)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, corner in ipairs(corners) do
    left, right = math.min(left, corner[1]), math.max(right, corner[1])
    top, bottom = math.min(top, corner[2]), math.max(bottom, corner[2])
  end
  return left, top, right, bottom
end

---@param corners number[][]
---@param x number
---@param y number
---@return boolean
function polygons.contains(corners, x, y)
  local is_inside = false
  for index, from in ipairs(corners) do
    local to = corners[index % #corners + 1]
    local crosses = (from[2] > y) ~= (to[2] > y)
    if crosses and x < from[1] + (y - from[2]) / (to[2] - from[2]) * (to[1] - from[1]) then
      is_inside = not is_inside
    end
  end
  return is_inside
end

return polygons
