-- What can be dragged in a layout, and where each shape's numbers are kept in it.
local data = require "talewick.love.editor.data"

local shapes = {}

---@alias tw.editor.Point number[] x and y
---@alias tw.editor.Layer "hotspot"|"approach"|"thing"|"entry"|"point"|"walk"|"hole"|"link"

---@class tw.editor.Shape
---@field id string its path, as text
---@field label string
---@field layer tw.editor.Layer
---@field kind "point"|"rect"|"polygon"
---@field points tw.editor.Point[] the point; a rect's top left and bottom right; a polygon's corners
---@field path tw.editor.Path
---@field axes tw.editor.Path[]? the paths of `x` and `y`, for a point that is not written as a list
---@field thing tw.editor.Path? the hotspot, prop or actor that it belongs to
---@field tether tw.editor.Shape? the shape that a line joins it to

---@param value any
---@param count integer
---@return boolean
local function is_numbers(value, count)
  for index = 1, count do
    if type(value) ~= "table" or type(value[index]) ~= "number" then return false end
  end
  return #value == count
end

---@param kind "point"|"rect"|"polygon"
---@param value any
---@return tw.editor.Point[]? points nothing if the value has another form
local function points_of(kind, value)
  if kind == "point" then return is_numbers(value, 2) and { value } or nil end
  if kind == "rect" then
    return is_numbers(value, 4) and { { value[1], value[2] }, { value[1] + value[3], value[2] + value[4] } } or nil
  end
  if type(value) ~= "table" or not value[1] then return nil end
  for _, point in ipairs(value) do
    if not is_numbers(point, 2) then return nil end
  end
  return value
end

---@class tw.editor.Finder
---@field layout table
---@field found tw.editor.Shape[]
local Finder = {}
Finder.__index = Finder

---@param kind "point"|"rect"|"polygon"
---@param layer tw.editor.Layer
---@param label string
---@param path tw.editor.Path
---@param value any in place of what the path leads to
---@return tw.editor.Shape? shape nothing if the layout has none there
function Finder:add(kind, layer, label, path, value)
  local points = points_of(kind, value or data.get(self.layout, path))
  if not points then return nil end
  local id = table.concat(path, ".")
  local shape = { id = id, label = label, layer = layer, kind = kind, points = points, path = path }
  self.found[#self.found + 1] = shape
  return shape
end

---@param path tw.editor.Path
---@return any[] keys
function Finder:keys(path) return data.keys(data.get(self.layout, path)) end

---@param path tw.editor.Path of `walk`, or of a zone
---@param label string
function Finder:add_zone(path, label)
  self:add("polygon", "walk", label, data.join(path, "area"))
  for _, index in ipairs(self:keys(data.join(path, "holes"))) do
    self:add("polygon", "hole", "hole", data.join(path, "holes", index))
  end
end

---@param thing tw.editor.Path
---@param state string?
function Finder:add_thing(thing, state)
  local function path_of(field)
    local override = state and data.join(thing, "states", state, field)
    return override and data.get(self.layout, override) ~= nil and override or data.join(thing, field)
  end
  local id, first = tostring(thing[2]), #self.found + 1
  local x, y = path_of "x", path_of "y"
  local label = math.max(#x, #y) > 3 and ("%s (%s)"):format(id, state) or id
  local position = self:add("point", "thing", label, thing, { data.get(self.layout, x), data.get(self.layout, y) })
  if position then position.axes = { x, y } end
  self:add("rect", "hotspot", id, path_of "rect")
  self:add("polygon", "hotspot", id, path_of "poly")
  local body = self.found[first]
  local approach = self:add("point", "approach", id, path_of "approach")
  if approach then approach.tether = body end
  for index = first, #self.found do
    self.found[index].thing = thing
  end
end

---@param layout table
---@param states table<string, string> the state of each prop that is on show
---@return tw.editor.Shape[] shapes in the order in which they are drawn
function shapes.of_layout(layout, states)
  local finder = setmetatable({ layout = layout, found = {} }, Finder)
  finder:add_zone({ "walk" }, "walk")
  for _, id in ipairs(finder:keys { "walkZones" }) do
    finder:add_zone({ "walkZones", id }, tostring(id))
  end
  for _, group in ipairs { "hotspots", "props", "actors" } do
    for _, id in ipairs(finder:keys { group }) do
      finder:add_thing({ group, id }, group == "props" and states[id] or nil)
    end
  end
  for _, id in ipairs(finder:keys { "walkLinks" }) do
    local from = finder:add("point", "link", tostring(id), { "walkLinks", id, "from", "at" })
    local to = finder:add("point", "link", tostring(id), { "walkLinks", id, "to", "at" })
    if to then to.tether = from end
  end
  for _, id in ipairs(finder:keys { "entries" }) do
    finder:add("point", "entry", tostring(id), { "entries", id })
  end
  for _, id in ipairs(finder:keys { "points" }) do
    finder:add("point", "point", tostring(id), { "points", id })
  end
  return finder.found
end

---A sum such as 0.1 + 0.2 must not be written with seventeen digits, nor zero with a sign.
---@param number number
---@param old number what is written now, which stays if it differs only by such an error
---@return number
local function tidy(number, old)
  if math.abs(number - old) < 1e-9 then return old end
  return tonumber(("%.6f"):format(number)) + 0
end

---@param shape tw.editor.Shape
---@param points tw.editor.Point[]
---@param layout table
---@return tw.editor.Change[] changes that give the shape these points
function shapes.changes(shape, points, layout)
  local function tidied(path, value)
    local old = data.get(layout, path)
    if type(value) == "number" then return tidy(value, old or math.huge) end
    local list = {}
    for index, item in ipairs(value) do
      list[index] = tidied(data.join(path, index), item)
    end
    return list
  end
  local function change(path, value) return { path = path, value = tidied(path, value) } end
  local x, y = points[1][1], points[1][2]
  if shape.axes then return { change(shape.axes[1], x), change(shape.axes[2], y) } end
  if shape.kind == "point" then return { change(shape.path, points[1]) } end
  if shape.kind == "rect" then return { change(shape.path, { x, y, points[2][1] - x, points[2][2] - y }) } end
  return { #points == #shape.points and change(shape.path, points) or { path = shape.path, value = points } }
end

return shapes
