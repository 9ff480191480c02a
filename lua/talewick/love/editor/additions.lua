-- What can be added to a layout. An addition is chosen with a key, and then placed with a click.
local data = require "talewick.love.editor.data"
local polygons = require "talewick.love.ui.polygons"

local additions = {}

---@class tw.editor.Addition
---@field label string
---@field place fun(x: number, y: number): tw.editor.Change[]?, string? gives the changes, or why there are none

local HOTSPOT_SIZE = 40
local GROUPS = { { "hotspots", "hotspot" }, { "exits", "exit" }, { "props", "prop" }, { "actors", "actor" } }

---@param left number
---@param top number
---@param right number
---@param bottom number
---@return tw.editor.Point[]
local function box(left, top, right, bottom)
  return { { left, top }, { right, top }, { right, bottom }, { left, bottom } }
end

---@param thing tw.editor.Path
---@param label string
---@return tw.editor.Addition
local function place_of(thing, label)
  local function place(x, y)
    if thing[1] ~= "hotspots" then
      return { { path = data.join(thing, "x"), value = x }, { path = data.join(thing, "y"), value = y } }
    end
    local rect = { x - HOTSPOT_SIZE / 2, y - HOTSPOT_SIZE / 2, HOTSPOT_SIZE, HOTSPOT_SIZE }
    return { { path = data.join(thing, "rect"), value = rect } }
  end
  return { label = label, place = place }
end

---@param room table its definition
---@param layout table
---@return tw.editor.Addition[] additions one for each thing that the layout gives no place
function additions.unplaced(room, layout)
  local found = {}
  for _, group in ipairs(GROUPS) do
    for _, id in ipairs(data.keys(room[group[1]])) do
      local thing = { group[1] == "exits" and "hotspots" or group[1], id }
      local placing = data.get(layout, thing) or {}
      local is_placed = placing.x
      if thing[1] == "hotspots" then is_placed = placing.rect or placing.poly end
      if not is_placed then found[#found + 1] = place_of(thing, group[2] .. " " .. id) end
    end
  end
  return found
end

---@param selected tw.editor.Shape?
---@param shapes tw.editor.Shape[]
---@return tw.editor.Addition?, string?
function additions.approach(selected, shapes)
  local thing = selected and selected.thing
  if not thing then return nil, "Select a hotspot, a prop or an actor first." end
  for _, shape in ipairs(shapes) do
    if shape.thing == thing and shape.layer == "approach" then return nil, thing[2] .. " has an approach point." end
  end
  local function place(x, y) return { { path = data.join(thing, "approach"), value = { x, y } } } end
  return { label = "the approach point of " .. thing[2], place = place }
end

---@param layout table
---@param width number the room's
---@param height number
---@return tw.editor.Addition?, string?
function additions.walk_area(layout, width, height)
  if data.get(layout, { "walk", "area" }) or data.keys(layout.walkZones)[1] then
    return nil, "This room has a walk area. Right-click its edge to add a corner."
  end
  local floor = layout.floor or height - 5
  local function place(_, y)
    return { { path = { "walk", "area" }, value = box(10, math.min(y, floor - 20), width - 10, floor) } }
  end
  return { label = "the far edge of the walk area", place = place }
end

---@param layout table
---@param shapes tw.editor.Shape[]
---@return tw.editor.Addition
function additions.hole(layout, shapes)
  local function place(x, y)
    for _, shape in ipairs(shapes) do
      if shape.layer == "walk" and polygons.contains(shape.points, x, y) then
        local path = data.copy(shape.path)
        path[#path] = "holes"
        local holes = data.copy(data.get(layout, path) or {})
        if type(holes) ~= "table" or #holes ~= #data.keys(holes) then return nil, "The area's holes are not a list." end
        holes[#holes + 1] = box(x - 15, y - 6, x + 15, y + 6)
        return { { path = path, value = holes } }
      end
    end
    return nil, "A hole must be inside a walk area."
  end
  return { label = "a hole", place = place }
end

return additions
