-- The options of a choice, in a list that grows upwards from the foot of an area.
local RichText = require "talewick.love.ui.rich_text"
local colors = require "talewick.love.ui.colors"
local list = require "talewick.love.ui.list"
local paint = require "talewick.love.ui.paint"

local INDENT, PICTURE, MARGIN = 24, 34, 6

---@param presenter tw.love.Presenter
---@param option table
---@param width number of its row
---@return tw.love.RichText text
---@return number indent
---@return number height of its row
local function lay_out(presenter, option, width)
  local indent = INDENT + (option.img and PICTURE + 4 or 0)
  local text = RichText.of(presenter.screen, option, 12 * presenter.text_size, width - indent - 6, 110)
  return text, indent, math.max(text.height + 7, option.img and PICTURE + 2 or 0)
end

---@param presenter tw.love.Presenter
---@param question tw.love.Event
---@param number integer
---@param box tw.love.Box
local function draw_option(presenter, question, number, box)
  local screen, theme, option = presenter.screen, presenter.screen.colors, question.options[number]
  local click = option.enabled and presenter:answering(question, number) or nil
  local is_lit = screen.regions:add { id = "option " .. number, box = box, click = click } and click
  local color = not click and colors.faded(theme.muted, 0.5) or option.seen and theme.muted or theme.text
  local text, indent = lay_out(presenter, option, box[3])
  if is_lit then paint.box(theme.button, box, 4) end
  screen:text(tostring(number), { box[1], box[2], INDENT - 2, box[4] }, { size = 9, color = theme.muted })
  if option.img then presenter.pictures:fit(option.img, { box[1] + INDENT, box[2] + 1, PICTURE, PICTURE }) end
  text:draw(box[1] + indent, box[2] + (box[4] - text.height) / 2, is_lit and theme.accent or color, presenter.clock)
end

---@param presenter tw.love.Presenter
---@param question tw.love.Event
---@param area tw.love.Box the most that it may take
---@param shape { least_choices: number?, is_across: boolean? } its least height, and whether it hangs from the top
---@return number top of what it has drawn
return function(presenter, question, area, shape)
  local screen, height = presenter.screen, 2 * MARGIN
  local function height_of(number, width) return (select(3, lay_out(presenter, question.options[number], width))) end
  for number in ipairs(question.options) do
    height = height + height_of(number, area[3] - 2 * MARGIN)
  end
  height = math.min(math.max(height, shape.least_choices or 0), area[4])
  local box = { area[1], area[2] + (shape.is_across and 0 or area[4] - height), area[3], height }
  screen.regions:add { id = "veil", box = box }
  paint.plate(box, screen.colors.panel, screen.colors.edge)
  list(screen, {
    id = "choice " .. question.ticket,
    box = paint.inset(box, MARGIN),
    count = #question.options,
    height = height_of,
    draw = function(number, row) draw_option(presenter, question, number, row) end,
  })
  return box[2]
end
