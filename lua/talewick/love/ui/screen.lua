-- A screen of a fixed number of units, scaled to the window, with its text, buttons and cards.
local Regions = require "talewick.love.ui.regions"
local colors = require "talewick.love.ui.colors"
local paint = require "talewick.love.ui.paint"
local utf8 = require "utf8"

---@class tw.love.TextStyle
---@field size number? 11 by default; text that is too long for its box is made smaller
---@field color tw.love.Color?
---@field align "left"|"center"|"right"|nil
---@field face tw.love.Face?

---@class tw.love.Screen
---@field width number
---@field height number
---@field scale number pixels to a unit
---@field left number of the screen in the window, in pixels
---@field top number
---@field theme tw.love.Theme
---@field colors table<string, tw.love.Color> the theme's
---@field regions tw.love.Regions
---@field scrolled table<string, integer> how many rows each list has been scrolled by
local Screen = {}
Screen.__index = Screen

local SMALLEST_TEXT = 6
-- In bytes. What is longer is a path, or of a script that has no spaces, and may be broken anywhere.
local LONGEST_WORD = 30

---@return tw.love.Screen screen which needs a theme before it draws
function Screen.new()
  local screen = { width = 640, height = 400, scale = 1, left = 0, top = 0, regions = Regions.new(), scrolled = {} }
  return setmetatable(screen, Screen)
end

---@param theme tw.love.Theme
function Screen:set_theme(theme)
  self.theme, self.colors = theme, theme.colors
end

---@param width number
---@param height number
---@return number scale at which a screen of that size fits the window
function Screen.scale_for(width, height)
  return math.max(math.min(love.graphics.getWidth() / width, love.graphics.getHeight() / height), 0.01)
end

---Draws a frame. LÖVE's state is as it was afterwards.
---@param width number
---@param height number
---@param draw function
function Screen:frame(width, height, draw)
  local scale = Screen.scale_for(width, height)
  if scale ~= self.scale then self.theme:forget_fonts() end
  self.width, self.height, self.scale = width, height, scale
  self.left = math.floor((love.graphics.getWidth() - width * scale) / 2 + 0.01)
  self.top = math.floor((love.graphics.getHeight() - height * scale) / 2 + 0.01)
  self.regions:begin_frame()
  love.graphics.push "all"
  love.graphics.origin()
  love.graphics.translate(self.left, self.top)
  love.graphics.scale(scale)
  self:clip(self:whole())
  draw()
  love.graphics.pop()
end

---@return tw.love.Box
function Screen:whole() return { 0, 0, self.width, self.height } end

---Hides what is drawn outside a box, until the next `love.graphics.pop`.
---@param box tw.love.Box
function Screen:clip(box)
  local x, y = self:to_window(box[1], box[2])
  love.graphics.intersectScissor(x, y, math.ceil(box[3] * self.scale), math.ceil(box[4] * self.scale))
end

---@param x number
---@param y number
---@return number x
---@return number y
function Screen:to_window(x, y) return self.left + x * self.scale, self.top + y * self.scale end

---@param x number
---@param y number
---@return number x
---@return number y
function Screen:from_window(x, y) return (x - self.left) / self.scale, (y - self.top) / self.scale end

---@param size number
---@param face tw.love.Face?
---@return love.Font font for drawing at 1 / scale
function Screen:font(size, face) return self.theme:font(size * self.scale, face) end

---A file's name may be any bytes, and LÖVE raises on drawing what is not UTF-8. The no-break spaces of French are too
---wide in its own font, or absent.
---@param text string
---@return string
function Screen.printable(text)
  if not utf8.len(text) then return (text:gsub("[\128-\255]", "?")) end
  return (text:gsub("\194\160", " "):gsub("\226\128\175", " "))
end

---@param text string
---@param size number
---@param limit number the width at which it wraps
---@param face tw.love.Face?
---@return number width
---@return number height
function Screen:measure(text, size, limit, face)
  local font = self:font(size, face)
  local width, rows = font:getWrap(Screen.printable(text), math.max(limit * self.scale, font:getHeight() * 2))
  return width / self.scale + 1, math.max(#rows, 1) * font:getHeight() / self.scale
end

---@private
---@param text string
---@param box tw.love.Box
---@param style tw.love.TextStyle
---@return number size the largest, up to the style's, at which the text fits with no word broken
function Screen:fitting_size(text, box, style)
  local longest = ""
  for word in text:gmatch "[^ \n]+" do
    if #word > #longest and #word < LONGEST_WORD then longest = word end
  end
  for size = style.size or 11, SMALLEST_TEXT + 1, -1 do
    local _, height = self:measure(text, size, box[3], style.face)
    if height <= box[4] + 1 and self:measure(longest, size, self.width, style.face) <= box[3] + 1 then return size end
  end
  return SMALLEST_TEXT
end

---Writes in the middle of a box's height.
---@param text string
---@param box tw.love.Box
---@param style tw.love.TextStyle?
function Screen:text(text, box, style)
  style = style or {}
  local size = self:fitting_size(text, box, style)
  local _, height = self:measure(text, size, box[3], style.face)
  local font, scale = self:font(size, style.face), self.scale
  local x, y = math.floor(box[1] * scale + 0.5), math.floor((box[2] + (box[4] - height) / 2) * scale + 0.5)
  love.graphics.setColor(style.color or self.colors.text)
  love.graphics.push()
  love.graphics.scale(1 / scale)
  local limit = math.max(box[3] * scale, font:getHeight() * 2)
  love.graphics.printf(Screen.printable(text), font, x, y, limit, style.align or "center")
  love.graphics.pop()
end

---@param id string
---@param label string
---@param box tw.love.Box
---@param click function|false|nil nothing for a button that is greyed
---@param is_chosen boolean?
---@return tw.love.Color ink that shows on it
function Screen:button(id, label, box, click, is_chosen)
  local theme = self.colors
  local is_lit = self.regions:add { id = id, box = box, click = click or nil } and click
  local fill = is_chosen and theme.accent or is_lit and theme.edge or click and theme.button or theme.panel
  local lit_edge = is_chosen and theme.text or theme.accent
  paint.plate(box, fill, is_lit and lit_edge or is_chosen and fill or click and theme.edge or theme.button)
  local ink = is_chosen and theme.panel or click and theme.text or colors.faded(theme.muted, 0.6)
  self:text(label, { box[1] + 2, box[2] + 1, box[3] - 4, box[4] - 2 }, { color = ink })
  return ink
end

---@class tw.love.Button
---@field id string
---@field label string
---@field click function|false|nil
---@field is_chosen boolean?

---A row of buttons in the middle of a card's foot.
---@param card tw.love.Box
---@param buttons tw.love.Button[]
function Screen:footer(card, buttons)
  local width = math.min(card[3], #buttons * 124)
  local row = { card[1] + (card[3] - width) / 2, card[2] + card[4] + 8, width, 26 }
  for index, button in ipairs(buttons) do
    self:button(button.id, button.label, paint.cell(row, #buttons, 1, index), button.click, button.is_chosen)
  end
end

---Dims the screen, takes all its clicks, and opens a card in its middle, with room for a footer.
---@param title string
---@param width number of what it is to hold
---@param height number
---@return tw.love.Box inside which is less tall if the screen is
function Screen:card(title, width, height)
  height = math.min(height, self.height - 104)
  local card = { (self.width - width) / 2 - 14, (self.height - height - 92) / 2, width + 28, height + 92 }
  self.regions:clear()
  self.regions:add { id = "veil", box = self:whole() }
  paint.box(colors.faded(self.colors.background, 0.66), self:whole())
  paint.box(colors.faded(colors.BLACK, 0.3), { card[1] + 3, card[2] + 5, card[3], card[4] }, 7)
  paint.plate(card, self.colors.panel, self.colors.edge)
  local style = { size = 17, color = self.colors.accent, face = "title_font" }
  self:text(title, { card[1] + 10, card[2] + 8, card[3] - 20, 32 }, style)
  return { card[1] + 14, card[2] + 46, width, height }
end

---A ring that breathes, round what the player is asked to click.
---@param box tw.love.Box
---@param clock number
function Screen:beckon(box, clock)
  paint.outline(self.colors.accent, paint.inset(box, -1.5 - math.sin(clock * 5)), 1.5, 6)
end

return Screen
