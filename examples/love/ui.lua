-- A screen of 640 by 500, scaled to the window. Whatever draws a thing also says what a click on it does, so a click
-- always goes to what the player saw. Of two regions, the later is on top.
local paint = require "art.paint"
local utf8 = require "utf8"

---@class Region
---@field id string
---@field box number[] x, y, width and height
---@field click fun(x: number, y: number)?
---@field right_click function?
---@field target string? the thing of the game that it stands for

local ui = { WIDTH = 640, HEIGHT = 500, ROOM_HEIGHT = 400 }
ui.SCREEN = { 0, 0, ui.WIDTH, ui.HEIGHT }
ui.NIGHT, ui.SLATE, ui.EDGE = "#121a2b", "#223050", "#3a4d78"
ui.CREAM, ui.GOLD, ui.MUTED = "#f6eedb", "#f5c451", "#8c9bbd"

local regions, hovered = {}, nil
local pointer_x, pointer_y = -1, -1
local fonts, font_scale = {}, nil

---@return number scale
---@return number left
---@return number top
function ui.fit()
  local width, height = love.graphics.getDimensions()
  local scale = math.min(width / ui.WIDTH, height / ui.HEIGHT)
  return scale, math.floor((width - ui.WIDTH * scale) / 2), math.floor((height - ui.HEIGHT * scale) / 2)
end

---@param x number
---@param y number
---@return Region?
function ui.region_at(x, y)
  for index = #regions, 1, -1 do
    local left, top, width, height = unpack(regions[index].box)
    if x >= left and x < left + width and y >= top and y < top + height then return regions[index] end
  end
end

function ui.begin_frame()
  local scale, left, top = ui.fit()
  if scale ~= font_scale then
    fonts, font_scale = {}, scale
  end
  hovered, regions = ui.region_at(pointer_x, pointer_y), {}
  love.graphics.push "all"
  love.graphics.translate(left, top)
  love.graphics.scale(scale)
  love.graphics.intersectScissor(left, top, ui.WIDTH * scale, ui.HEIGHT * scale)
  love.graphics.setLineStyle "rough"
end

function ui.end_frame() love.graphics.pop() end

---@param x number in the window
---@param y number
function ui.move(x, y)
  local scale, left, top = ui.fit()
  pointer_x, pointer_y = (x - left) / scale, (y - top) / scale
end

---@return number x
---@return number y
function ui.pointer() return pointer_x, pointer_y end

---@param x number in the window
---@param y number
---@param button integer
function ui.press(x, y, button)
  ui.move(x, y)
  local region = ui.region_at(pointer_x, pointer_y) or {}
  local handler = button == 1 and region.click or button == 2 and region.right_click
  if not handler then return end
  -- What was drawn is now out of date, so a second click in the same frame has nothing to hit.
  regions = {}
  handler(pointer_x, pointer_y)
end

---@param region Region
---@return boolean is_hovered
function ui.region(region)
  regions[#regions + 1] = region
  return hovered ~= nil and hovered.id == region.id
end

---@return string? target the thing of the game under the pointer
function ui.hovered_target() return hovered and hovered.target end

---Glyphs are made at the window's own size, to stay sharp.
---@param size number
---@return love.Font
function ui.font(size)
  fonts[size] = fonts[size] or love.graphics.newFont(math.max(1, math.floor(size * font_scale + 0.5)), "light")
  return fonts[size]
end

---A file's name may be any bytes, and LÖVE raises on drawing what is not UTF-8.
---@param text string
---@return string
function ui.printable(text) return utf8.len(text) and text or (text:gsub("[\128-\255]", "?")) end

---@param text string
---@param size number
---@param limit number
---@return number width
---@return number height
function ui.measure(text, size, limit)
  local width, rows = ui.font(size):getWrap(text, limit * font_scale)
  return width / font_scale, math.max(#rows, 1) * ui.font(size):getHeight() / font_scale
end

---@alias Style { size: number?, color: string?, align: string?, hidden: string? }

---Writes in the middle of a box's height. `hidden` takes up room unseen, so that words keep their row as they appear.
---@param text string
---@param box number[]
---@param style Style
function ui.text(text, box, style)
  local size, hidden = style.size or 11, style.hidden or ""
  local _, height = ui.measure(text .. hidden, size, box[3])
  local colored = { paint.rgba(style.color or ui.CREAM), text, { 0, 0, 0, 0 }, hidden }
  love.graphics.setColor(1, 1, 1)
  local x, y = math.floor(box[1] * font_scale), math.floor((box[2] + (box[4] - height) / 2) * font_scale + 0.5)
  love.graphics.push()
  love.graphics.scale(1 / font_scale)
  love.graphics.printf(colored, ui.font(size), x, y, box[3] * font_scale, style.align or "center")
  love.graphics.pop()
end

---@param box number[]
---@param fill string
---@param edge string
function ui.plate(box, fill, edge)
  local x, y, width, height = unpack(box)
  paint.box(edge, x, y, width, height, 5)
  paint.box(fill, x + 1, y + 1, width - 2, height - 2, 4)
end

---@param id string
---@param label string
---@param box number[]
---@param click function? nothing for a button that is greyed
---@param style { is_chosen: boolean?, size: number? }?
function ui.button(id, label, box, click, style)
  style = style or {}
  local is_lit = ui.region { id = id, box = box, click = click } and click
  local fill = style.is_chosen and ui.GOLD or is_lit and ui.EDGE or click and ui.SLATE or ui.NIGHT
  ui.plate(box, fill, (is_lit or style.is_chosen) and ui.GOLD or click and ui.EDGE or ui.SLATE)
  ui.text(label, box, { size = style.size, color = style.is_chosen and ui.NIGHT or click and ui.CREAM or "#56648a" })
end

---Dims the screen, takes its clicks, and opens a card in the middle of the room.
---@param title string
---@param width number
---@param height number
---@return number left
---@return number top
function ui.card(title, width, height)
  local left, top = (ui.WIDTH - width) / 2, math.max(4, (ui.ROOM_HEIGHT + 30 - height) / 2)
  ui.region { id = "veil", box = ui.SCREEN }
  paint.box("#070b14a8", unpack(ui.SCREEN))
  paint.box("#00000050", left + 3, top + 5, width, height, 7)
  ui.plate({ left, top, width, height }, ui.NIGHT, ui.EDGE)
  ui.text(title, { left + 10, top + 8, width - 20, 32 }, { size = 17, color = ui.GOLD })
  return left, top
end

---A ring that breathes, round what the player is asked to click.
---@param box number[]
---@param clock number
function ui.beckon(box, clock)
  local margin = 1.5 + math.sin(clock * 5)
  paint.color(ui.GOLD)
  love.graphics.setLineWidth(1.5)
  love.graphics.rectangle("line", box[1] - margin, box[2] - margin, box[3] + 2 * margin, box[4] + 2 * margin, 6)
end

return ui
