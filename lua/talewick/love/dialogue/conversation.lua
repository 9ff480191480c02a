-- A conversation at the foot of the screen: the open line, or the open choice under the line that led to it.
local Speech = require "talewick.love.dialogue.speech"
local choices = require "talewick.love.dialogue.choices"
local colors = require "talewick.love.ui.colors"
local paint = require "talewick.love.ui.paint"

local MARGIN, WIDEST, LEAST_HEIGHT = 12, 616, 80

local conversation = {}

---@type table<tw.love.Event, tw.HistoryEntry|false>
local lines_before = setmetatable({}, { __mode = "k" })

---@param session tw.love.Session
---@param question tw.love.Event
---@return tw.HistoryEntry|false
local function line_before(session, question)
  if lines_before[question] == nil then
    lines_before[question] = false
    for _, entry in ipairs(session:history() or {}) do
      if entry.channel == question.channel then lines_before[question] = entry.kind == "line" and entry end
    end
  end
  return lines_before[question]
end

---@param screen tw.love.Screen
---@param top number
---@return tw.love.Box
local function area_below(screen, top)
  local width = math.min(WIDEST, screen.width - 2 * MARGIN)
  return { (screen.width - width) / 2, top, width, screen.height - top - MARGIN }
end

---@param presenter tw.love.Presenter
---@param line tw.love.Event|tw.HistoryEntry
---@param bottom number
---@param least number
local function draw_line(presenter, line, bottom, least)
  local area, theme = area_below(presenter.screen, 0), presenter.screen.colors
  local speech =
    Speech.lay_out(presenter, line, { width = area[3], height = bottom - 36, size = 13, has_portrait = true })
  local height = math.max(speech.height, least)
  local box = { area[1], bottom - height, area[3], height }
  paint.plate(box, colors.faded(theme.panel, 0.94), theme.edge)
  speech:draw(box, theme.text)
end

---A click anywhere goes on with it.
---@param presenter tw.love.Presenter
---@param line tw.love.Event
function conversation.line(presenter, line)
  local screen = presenter.screen
  local function advance() presenter.session:advance(line.channel) end
  screen.regions:add { id = "line", box = screen:whole(), click = advance, is_ground = true }
  draw_line(presenter, line, screen.height - MARGIN, LEAST_HEIGHT)
end

---@param presenter tw.love.Presenter
---@param question tw.love.Event
function conversation.choice(presenter, question)
  local top = choices(presenter, question, area_below(presenter.screen, presenter.screen.height * 0.4), {})
  local line = line_before(presenter.session, question)
  if line then draw_line(presenter, line, top - 4, 0) end
end

return conversation
