-- A line on a plate, with its speaker's name and portrait.
local RichText = require "talewick.love.ui.rich_text"
local colors = require "talewick.love.ui.colors"
local paint = require "talewick.love.ui.paint"

---@class tw.love.Speech
---@field width number
---@field height number
---@field private presenter tw.love.Presenter
---@field private line tw.love.Event|tw.HistoryEntry
---@field private text tw.love.RichText
---@field private name tw.love.RichText?
---@field private portrait string?
---@field private indent number
local Speech = {}
Speech.__index = Speech

local MARGIN, PORTRAIT = 10, 52

---@type table<table, table>
local names = setmetatable({}, { __mode = "k" })

---@param presenter tw.love.Presenter
---@param line tw.love.Event|tw.HistoryEntry
---@param room { width: number, height: number, size: number, has_portrait: boolean? } the most that it may take
---@return tw.love.Speech
function Speech.lay_out(presenter, line, room)
  local screen, size = presenter.screen, (room.size + (line.shout and 3 or 0)) * presenter.text_size
  local portrait = room.has_portrait and presenter:portrait_of(line.speaker) or nil
  local indent = MARGIN + (portrait and PORTRAIT + 8 or 0)
  local inner = room.width - indent - MARGIN - 6
  names[line] = names[line] or line.name and { text = line.name, markup = line.name_markup }
  local name = names[line] and RichText.of(screen, names[line], (room.size - 2) * presenter.text_size, inner)
  local heading = name and name.height + 1 or 0
  local text = RichText.of(screen, line, size, inner, room.height - heading - 14)
  return setmetatable({
    presenter = presenter,
    line = line,
    text = text,
    name = name,
    portrait = portrait,
    indent = indent,
    width = indent + math.max(text.width, name and name.width or 0, 24) + MARGIN + 6,
    height = math.max(heading + text.height, portrait and PORTRAIT or 0) + 14,
  }, Speech)
end

---Writes it over a plate that the caller has drawn.
---@param box tw.love.Box
---@param ink tw.love.Color
function Speech:draw(box, ink)
  local presenter, line, x, y = self.presenter, self.line, box[1] + self.indent, box[2] + 7
  if self.portrait then presenter.pictures:fit(self.portrait, { box[1] + MARGIN, y, PORTRAIT, PORTRAIT }) end
  if self.name then
    self.name:draw(
      x,
      y,
      colors.between(presenter:color_of(line.speaker), ink, colors.is_light(ink) and 0.15 or 0.55),
      0
    )
    y = y + self.name.height + 1
  end
  self.text:draw(x, y, ink, presenter.clock, line.shown and #line.shown)
  if line.hidden == "" and not line.background and not line.channel then
    local color = colors.between(presenter.screen.colors.accent, ink, 0.3)
    paint.arrow(color, box[1] + box[3] - 10, box[2] + box[4] - 8 + math.sin(presenter.clock * 6), 1)
  end
end

return Speech
