-- Plain shapes.
local colors = require "talewick.love.ui.colors"

---@alias tw.love.Box number[] x, y, width and height

local GLOW_PIXELS = 64

local paint = {}
local glow ---@type love.Image?

---@param color tw.love.Color
---@param box tw.love.Box
---@param radius number? of its corners
function paint.box(color, box, radius)
  love.graphics.setColor(color)
  love.graphics.rectangle("fill", box[1], box[2], box[3], box[4], radius, radius, radius and 8)
end

---@param color tw.love.Color
---@param box tw.love.Box
---@param width number
---@param radius number?
function paint.outline(color, box, width, radius)
  love.graphics.setColor(color)
  love.graphics.setLineWidth(width)
  love.graphics.rectangle("line", box[1], box[2], box[3], box[4], radius, radius, radius and 8)
end

---@param box tw.love.Box
---@param by number below 0 to grow
---@return tw.love.Box
function paint.inset(box, by) return { box[1] + by, box[2] + by, box[3] - 2 * by, box[4] - 2 * by } end

---@param box tw.love.Box
---@param x number
---@param y number
---@return boolean
function paint.holds(box, x, y) return x >= box[1] and x < box[1] + box[3] and y >= box[2] and y < box[2] + box[4] end

---Moves a box off those that are placed already, up if there is room or else down, and adds it to them.
---@param box tw.love.Box
---@param placed tw.love.Box[]
---@param gap number
function paint.place_apart(box, placed, gap)
  for _, other in ipairs(placed) do
    local is_apart = box[1] > other[1] + other[3] or other[1] > box[1] + box[3]
    is_apart = is_apart or box[2] > other[2] + other[4] or other[2] > box[2] + box[4]
    local above = other[2] - box[4] - gap
    if not is_apart then box[2] = above >= gap and above or other[2] + other[4] + gap end
  end
  placed[#placed + 1] = box
end

---@param box tw.love.Box
---@param fill tw.love.Color
---@param edge tw.love.Color
function paint.plate(box, fill, edge)
  paint.box(fill, box, 5)
  paint.outline(edge, paint.inset(box, 0.5), 1, 4.5)
end

---@param color tw.love.Color
---@param ... number the corners of a convex shape
function paint.shape(color, ...)
  love.graphics.setColor(color)
  love.graphics.polygon("fill", ...)
end

---@param color tw.love.Color
---@param x number
---@param y number
---@param radius number
function paint.disc(color, x, y, radius)
  love.graphics.setColor(color)
  love.graphics.circle("fill", x, y, radius, 24)
end

---@param color tw.love.Color
---@param x number
---@param y number
---@param down number 1 to point down, -1 to point up
function paint.arrow(color, x, y, down)
  paint.shape(color, x - 4, y - 2.5 * down, x + 4, y - 2.5 * down, x, y + 2.5 * down)
end

---@param color tw.love.Color
---@param x number
---@param y number
---@param radius number
function paint.star(color, x, y, radius)
  local waist = radius / 4
  paint.shape(color, x - radius, y, x, y - waist, x + radius, y, x, y + waist)
  paint.shape(color, x, y - radius, x + waist, y, x, y + radius, x - waist, y)
end

---@param color tw.love.Color
---@param x number
---@param y number
function paint.tick(color, x, y)
  love.graphics.setColor(color)
  love.graphics.setLineWidth(1.8)
  love.graphics.line(x - 4, y, x - 1, y + 3, x + 4, y - 4)
end

---@return love.Image
local function new_glow()
  local pixels, middle = love.image.newImageData(GLOW_PIXELS, GLOW_PIXELS), (GLOW_PIXELS - 1) / 2
  pixels:mapPixel(function(x, y)
    local distance = math.sqrt((x - middle) ^ 2 + (y - middle) ^ 2) / middle
    return 1, 1, 1, math.max(0, 1 - distance) ^ 2
  end)
  local image = love.graphics.newImage(pixels)
  image:setFilter "linear"
  return image
end

---A soft disc, brightest in its middle.
---@param color tw.love.Color
---@param x number
---@param y number
---@param radius number
---@param strength number
function paint.glow(color, x, y, radius, strength)
  glow = glow or new_glow()
  love.graphics.setColor(colors.faded(color, strength))
  love.graphics.draw(glow, x - radius, y - radius, 0, 2 * radius / GLOW_PIXELS)
end

---Cuts a box into equal cells, row by row.
---@param box tw.love.Box
---@param columns integer
---@param rows integer
---@param cell integer from 1
---@return tw.love.Box
function paint.cell(box, columns, rows, cell)
  local gap = 3
  local width, height = (box[3] + gap) / columns, (box[4] + gap) / rows
  local column, row = (cell - 1) % columns, math.floor((cell - 1) / columns)
  return { box[1] + column * width, box[2] + row * height, width - gap, height - gap }
end

return paint
