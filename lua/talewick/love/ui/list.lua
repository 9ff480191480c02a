-- Rows in a box. If they do not all fit, two buttons at its side scroll them, as do the wheel and the page keys.
local paint = require "talewick.love.ui.paint"

---@class tw.love.List
---@field id string
---@field box tw.love.Box
---@field count integer
---@field height number|fun(index: integer, width: number): number of a row
---@field draw fun(index: integer, box: tw.love.Box)
---@field from_end boolean? whether it opens at its last row

local BAR = 26

---@param list tw.love.List
---@param skipped integer rows, at the end where the list opens
---@param width number
---@return { index: integer, height: number }[] rows those that fit, and always one
local function fitting(list, skipped, width)
  local rows, left = {}, list.box[4] + 0.01
  for place = skipped + 1, list.count do
    local index, height = list.from_end and list.count + 1 - place or place, list.height
    if type(height) == "function" then height = height(index, width) end
    left = left - height
    if left < 0 and rows[1] then break end
    table.insert(rows, list.from_end and 1 or #rows + 1, { index = index, height = math.min(height, list.box[4]) })
  end
  return rows
end

---@param screen tw.love.Screen
---@param list tw.love.List
---@param shown integer
local function draw_bar(screen, list, shown)
  local box, skipped = list.box, screen.scrolled[list.id]
  for cell, down in ipairs { -1, 1 } do
    local step = list.from_end and -down or down
    local can_go = step < 0 and skipped > 0 or step > 0 and skipped + shown < list.count
    local function scroll() screen.scrolled[list.id] = math.max(0, skipped + step * math.ceil(shown / 2)) end
    local button = paint.cell({ box[1] + box[3] - BAR + 4, box[2], BAR - 4, box[4] }, 1, 2, cell)
    local ink = screen:button(down > 0 and "scroll down" or "scroll up", "", button, can_go and scroll)
    paint.arrow(ink, button[1] + button[3] / 2, button[2] + button[4] / 2, down)
  end
end

---@param screen tw.love.Screen
---@param list tw.love.List
return function(screen, list)
  local width, y = list.box[3], list.box[2]
  local rows = fitting(list, 0, width)
  if #rows < list.count then
    width, screen.scrolled[list.id] = width - BAR, math.min(screen.scrolled[list.id] or 0, list.count - 1)
    rows = fitting(list, screen.scrolled[list.id], width)
  end
  for _, row in ipairs(rows) do
    list.draw(row.index, { list.box[1], y, width, row.height })
    y = y + row.height
  end
  if #rows < list.count then draw_bar(screen, list, #rows) end
end
