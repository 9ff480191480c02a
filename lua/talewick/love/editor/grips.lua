-- Where the pointer can take hold of a shape, and what dragging from there does to it.
local data = require "talewick.love.editor.data"
local polygons = require "talewick.love.ui.polygons"

local grips = {}

local CORNER_REACH, EDGE_REACH = 6, 4

---@class tw.editor.Grip
---@field shape tw.editor.Shape
---@field corner integer? which corner of its outline is held
---@field edge integer? or which edge, from that corner to the next. With neither, the whole shape is held.
---@field rank number? the lowest is the likeliest to be meant

---@param shape tw.editor.Shape
---@param points tw.editor.Point[]? in place of its own
---@return tw.editor.Point[] corners a rect's run clockwise from its top left
function grips.outline(shape, points)
  points = points or shape.points
  if shape.kind ~= "rect" then return points end
  return { points[1], { points[2][1], points[1][2] }, points[2], { points[1][1], points[2][2] } }
end

---@param from tw.editor.Point
---@param to tw.editor.Point
---@param x number
---@param y number
---@return number distance from the segment
local function distance(from, to, x, y)
  local dx, dy = to[1] - from[1], to[2] - from[2]
  local along = ((x - from[1]) * dx + (y - from[2]) * dy) / math.max(dx * dx + dy * dy, 1e-9)
  along = math.max(0, math.min(1, along))
  return math.sqrt((from[1] + along * dx - x) ^ 2 + (from[2] + along * dy - y) ^ 2)
end

---A walk area covers much of its room, so a click inside it does not take hold of it.
---@param shape tw.editor.Shape
---@param x number
---@param y number
---@param found tw.editor.Grip[][] the corners, edges and bodies in reach, added to
local function gather(shape, x, y, found)
  local corners = grips.outline(shape)
  for index, corner in ipairs(corners) do
    local to_corner, to_edge = distance(corner, corner, x, y), distance(corner, corners[index % #corners + 1], x, y)
    if to_corner <= CORNER_REACH then table.insert(found[1], { shape = shape, corner = index, rank = to_corner }) end
    if to_edge <= EDGE_REACH then table.insert(found[2], { shape = shape, edge = index, rank = to_edge }) end
  end
  if shape.layer ~= "walk" and polygons.contains(corners, x, y) then
    local left, top, right, bottom = polygons.bounds(corners)
    table.insert(found[3], { shape = shape, rank = (right - left) * (bottom - top) })
  end
end

---Corners come before edges, and edges before bodies. Only the first of those kinds that is in reach is given.
---@param shapes tw.editor.Shape[]
---@param x number
---@param y number
---@return tw.editor.Grip[] grips the nearest or smallest first, and one for each shape
function grips.at(shapes, x, y)
  local found, best, is_taken = { {}, {}, {} }, {}, {}
  for _, shape in ipairs(shapes) do
    gather(shape, x, y, found)
  end
  local reached = found[1][1] and found[1] or found[2][1] and found[2] or found[3]
  table.sort(reached, function(left, right)
    if left.rank ~= right.rank then return left.rank < right.rank end
    return left.shape.id < right.shape.id
  end)
  for _, grip in ipairs(reached) do
    if not is_taken[grip.shape] then best[#best + 1] = grip end
    is_taken[grip.shape] = true
  end
  return best
end

-- For a rect's corners and edges: which of its two points takes the move in x, and which the move in y.
local RECT_CORNERS = { { 1, 1 }, { 2, 1 }, { 2, 2 }, { 1, 2 } }
local RECT_EDGES = { { false, 1 }, { 2, false }, { false, 2 }, { 1, false } }

---A side stops one unit short of the side that faces it.
---@param points tw.editor.Point[] changed
---@param sides (integer|false)[]
---@param move number[]
local function resize(points, sides, move)
  for axis = 1, 2 do
    local side = sides[axis]
    if side == 1 then points[1][axis] = math.min(points[1][axis] + move[axis], points[2][axis] - 1) end
    if side == 2 then points[2][axis] = math.max(points[2][axis] + move[axis], points[1][axis] + 1) end
  end
end

---@param grip tw.editor.Grip
---@param points tw.editor.Point[] the shape's, when the drag began
---@param dx number
---@param dy number
---@return tw.editor.Point[] moved
function grips.dragged(grip, points, dx, dy)
  local moved = data.copy(points)
  local sides = grip.shape.kind == "rect" and (RECT_CORNERS[grip.corner] or RECT_EDGES[grip.edge])
  if sides then
    resize(moved, sides, { dx, dy })
    return moved
  end
  for index, point in ipairs(moved) do
    if index == (grip.corner or index) then point[1], point[2] = point[1] + dx, point[2] + dy end
  end
  return moved
end

return grips
