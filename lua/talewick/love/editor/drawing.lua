-- How the editor looks. Every line has a dark rim and every label a dark shadow, so they show over any art.
local grips = require "talewick.love.editor.grips"
local polygons = require "talewick.love.ui.polygons"

local drawing = { WIDTH = 640, HEIGHT = 400, SCROLL_BAR_HEIGHT = 10 }

local PANEL_HEIGHT, LINE_HEIGHT, MARGIN = 100, 14, 8
-- The host draws the labels, so their size is a guess, by which they are kept apart and on the screen.
local LETTER_WIDTH, LABEL_HEIGHT = 5.8, 12
local DARK, WHITE, MUTED, PANEL = { 0, 0, 0, 0.8 }, { 1, 1, 1, 1 }, { 0.72, 0.75, 0.8, 1 }, { 0.08, 0.09, 0.12, 1 }

---In the order of the keys that hide them. A mark is a regular polygon, so that colour is not the only difference.
---@type { id: tw.editor.Layer, name: string, color: number[], sides: integer }[]
drawing.LAYERS = {
  { id = "hotspot", name = "hotspots", color = { 1, 0.87, 0.25, 1 }, sides = 0 },
  { id = "approach", name = "approach", color = { 1, 0.6, 0.25, 1 }, sides = 16 },
  { id = "thing", name = "props, actors", color = { 0.4, 0.88, 1, 1 }, sides = 4 },
  { id = "entry", name = "entries", color = { 1, 0.6, 0.95, 1 }, sides = 3 },
  { id = "point", name = "points", color = { 0.75, 0.72, 1, 1 }, sides = 5 },
  { id = "walk", name = "walk", color = { 0.4, 1, 0.5, 1 }, sides = 0 },
  { id = "hole", name = "holes", color = { 1, 0.42, 0.42, 1 }, sides = 0 },
  { id = "link", name = "links", color = { 0.7, 1, 0.85, 1 }, sides = 6 },
}
local STYLES = {}
for _, layer in ipairs(drawing.LAYERS) do
  STYLES[layer.id] = layer
end

local HELP = {
  "Drag to move or resize. Click again for what lies beneath. Tab selects, and arrows nudge.",
  "Right-click an edge to add a corner, or a corner to delete it. 1 to 8 hide and show.",
  "N place a thing    A approach point    W walk area    H hole    Z undo    Y redo    F2 close",
}

---@alias tw.editor.Label fun(text: string, x: number, y: number, color: number[])

---@class tw.editor.Scene
---@field shapes tw.editor.Shape[]
---@field selected tw.editor.Grip?
---@field hovered tw.editor.Shape?
---@field dragged tw.editor.Point[]? the points of the selected shape, in place of its own
---@field hidden table<string, boolean> by layer
---@field camera number
---@field width number the room's
---@field status string[] two lines

---@param corners tw.editor.Point[] closed into a loop
---@param color number[]
---@param width number
local function stroke(corners, color, width)
  for _, pass in ipairs { { DARK, width + 1.5 }, { color, width } } do
    love.graphics.setColor(pass[1])
    love.graphics.setLineWidth(pass[2])
    for index, from in ipairs(corners) do
      local to = corners[index % #corners + 1]
      love.graphics.line(from[1], from[2], to[1], to[2])
    end
  end
end

---@param point tw.editor.Point
---@param sides integer 0 for an upright square
---@param color number[]
---@param radius number
local function mark(point, sides, color, radius)
  for _, pass in ipairs { { DARK, radius + (sides == 3 and 2.4 or 1.3) }, { color, radius } } do
    local size = pass[2]
    love.graphics.setColor(pass[1])
    if sides > 0 then love.graphics.circle("fill", point[1], point[2], sides < 5 and size + 1 or size, sides) end
    if sides == 0 then love.graphics.rectangle("fill", point[1] - size, point[2] - size, size * 2, size * 2) end
  end
end

---@param scene tw.editor.Scene
---@param shape tw.editor.Shape
---@return tw.editor.Point[] corners
---@return boolean is_selected
local function corners_of(scene, shape)
  local is_selected = scene.selected ~= nil and scene.selected.shape == shape
  return grips.outline(shape, is_selected and scene.dragged or nil), is_selected
end

---@param scene tw.editor.Scene
---@param shape tw.editor.Shape
local function draw_lines(scene, shape)
  local corners, is_selected = corners_of(scene, shape)
  local color = STYLES[shape.layer].color
  if shape.kind ~= "point" then stroke(corners, color, (is_selected or shape == scene.hovered) and 2 or 1) end
  if shape.tether and not scene.hidden[shape.tether.layer] then
    local left, _, right, bottom = polygons.bounds((corners_of(scene, shape.tether)))
    stroke({ corners[1], { (left + right) / 2, bottom } }, color, 0.6)
  end
end

---@param scene tw.editor.Scene
---@param shape tw.editor.Shape
local function draw_marks(scene, shape)
  local corners, is_selected = corners_of(scene, shape)
  local style = STYLES[shape.layer]
  local radius = (shape.kind == "point" and 3.2 or 1.7) + ((is_selected or shape == scene.hovered) and 1 or 0)
  for index, corner in ipairs(corners) do
    local is_held = is_selected and (scene.selected.corner or index) == index
    mark(corner, style.sides, is_held and WHITE or style.color, radius)
  end
end

---@param taken number[][] the boxes of the labels so far, added to
---@param x number
---@param y number
---@param width number
---@return number y the nearest at which it covers no other
local function free_row(taken, x, y, width)
  local function is_free(row)
    for _, box in ipairs(taken) do
      if x < box[1] + box[3] and box[1] < x + width and math.abs(row - box[2]) < LABEL_HEIGHT then return false end
    end
    return row >= 0 and row <= drawing.HEIGHT - LABEL_HEIGHT
  end
  for _, rows in ipairs { 0, 1, -1, 2, -2 } do
    if is_free(y + rows * LABEL_HEIGHT) then
      y = y + rows * LABEL_HEIGHT
      break
    end
  end
  taken[#taken + 1] = { x, y, width }
  return y
end

---An approach point is named by its line to its thing, and a hole by its colour.
---@param scene tw.editor.Scene
---@param shape tw.editor.Shape
---@param label tw.editor.Label
---@param taken number[][]
local function draw_label(scene, shape, label, taken)
  local corners = corners_of(scene, shape)
  local left, _, right = polygons.bounds(corners)
  local is_off_screen = right < scene.camera or left > scene.camera + drawing.WIDTH
  if is_off_screen or shape.layer == "hole" or shape.layer == "approach" and shape.tether then return end
  local width = #shape.label * LETTER_WIDTH
  local x, y = corners[1][1] - scene.camera + 7, corners[1][2] + (shape.kind == "point" and -LABEL_HEIGHT / 2 or 3)
  if shape.kind == "point" and x + width > drawing.WIDTH then x = x - width - 14 end
  x = math.max(2, math.min(x, drawing.WIDTH - width - 2))
  y = free_row(taken, x, math.max(0, math.min(y, drawing.HEIGHT - LABEL_HEIGHT)), width)
  for _, shift in ipairs { { -0.7, -0.7 }, { 0.7, -0.7 }, { -0.7, 0.7 }, { 0.7, 0.7 } } do
    label(shape.label, x + shift[1], y + shift[2], DARK)
  end
  label(shape.label, x, y, STYLES[shape.layer].color)
end

---@param scene tw.editor.Scene
---@param label tw.editor.Label
local function draw_panel(scene, label)
  local top, x = drawing.HEIGHT + drawing.SCROLL_BAR_HEIGHT, MARGIN
  love.graphics.setColor(PANEL)
  love.graphics.rectangle("fill", 0, drawing.HEIGHT, drawing.WIDTH, PANEL_HEIGHT)
  if scene.width > drawing.WIDTH then
    local scale = drawing.WIDTH / scene.width
    love.graphics.setColor(MUTED)
    love.graphics.rectangle("fill", scene.camera * scale, drawing.HEIGHT + 2, drawing.WIDTH * scale, 6, 3)
  end
  for index, layer in ipairs(drawing.LAYERS) do
    local text, color = index .. " " .. layer.name, scene.hidden[layer.id] and { 0.4, 0.4, 0.4, 1 } or layer.color
    mark({ x + 4, top + 7 }, layer.sides, color, 3)
    label(text, x + 12, top, color)
    x = x + #text * LETTER_WIDTH + 22
  end
  for row, text in ipairs { scene.status[1], scene.status[2], HELP[1], HELP[2], HELP[3] } do
    label(text, MARGIN, top + 2 + row * LINE_HEIGHT, row <= 2 and WHITE or MUTED)
  end
end

---@param scene tw.editor.Scene
---@param label tw.editor.Label
function drawing.draw(scene, label)
  love.graphics.push "all"
  love.graphics.setColor(0, 0, 0, 0.2)
  love.graphics.rectangle("fill", 0, 0, drawing.WIDTH, drawing.HEIGHT)
  love.graphics.push()
  love.graphics.translate(-scene.camera, 0)
  for _, draw in ipairs { draw_lines, draw_marks } do
    for _, shape in ipairs(scene.shapes) do
      draw(scene, shape)
    end
  end
  love.graphics.pop()
  local taken = {}
  for _, shape in ipairs(scene.shapes) do
    draw_label(scene, shape, label, taken)
  end
  draw_panel(scene, label)
  love.graphics.pop()
end

return drawing
