-- The dialogue box alone, for a host that draws its own game.
local Presenter = require "talewick.love.ui.presenter"
local Screen = require "talewick.love.ui.screen"
local backlog = require "talewick.love.dialogue.backlog"
local conversation = require "talewick.love.dialogue.conversation"

---@class tw.love.DialogueOptions
---@field theme table?
---@field ui table<string, string>? words that replace the stock ones
---@field channel string? the conversation to show, if it is not the main one

---@class tw.love.Dialogue: tw.love.Presenter
---@field private channel string?
---@field private history tw.HistoryEntry[]? while the backlog is open
---@field private shown tw.love.Event?
local Dialogue = setmetatable({}, { __index = Presenter })
Dialogue.__index = Dialogue

---@param session tw.love.Session
---@param options tw.love.DialogueOptions
---@return tw.love.Dialogue
function Dialogue.new(session, options)
  local box = setmetatable(Presenter.fields(options), Dialogue)
  box.session, box.channel = session, options.channel
  box:refresh()
  return box
end

---@param problem { message: string, file: string?, line: integer? }
function Dialogue.warn(_, problem) io.stderr:write(Presenter.describe(problem), "\n") end

---@return tw.love.Event? event the line or the choice that it shows
function Dialogue:event()
  local question = self.session:question(self.channel)
  return self.session:line(self.channel) or question and question.kind == "choice" and question or nil
end

---@return boolean is_open whether it shows anything, and so takes the input
function Dialogue:is_open() return self.history ~= nil or self:event() ~= nil end

function Dialogue:toggle_backlog()
  self.history, self.screen.scrolled = not self.history and self.session:history() or nil, {}
end

---@private
function Dialogue:draw_parts()
  local event = self:event()
  if event and event ~= self.shown and assert(self.session.game:view()).language ~= self.language then
    self:refresh()
  end
  self.shown = event
  if event then conversation[event.kind](self, event) end
  if self.history then backlog(self, self.history, function() self:toggle_backlog() end) end
end

function Dialogue:draw()
  local scale = Screen.scale_for(640, 400)
  self.clock = love.timer.getTime()
  self.screen:frame(
    love.graphics.getWidth() / scale,
    love.graphics.getHeight() / scale,
    function() self:draw_parts() end
  )
end

---@param x number
---@param y number
function Dialogue:mousemoved(x, y) self.input:move(x, y) end

---@param x number
---@param y number
---@param button integer
---@return boolean is_taken
function Dialogue:mousepressed(x, y, button) return self:is_open() and self.input:press(x, y, button) end

---@param _ number
---@param up number
---@return boolean is_taken
function Dialogue:wheelmoved(_, up) return self:is_open() and self.input:wheel(up) end

---@param key string
---@return boolean is_taken
function Dialogue:keypressed(key)
  if not self:is_open() then return false end
  if key ~= "h" and not (key == "escape" and self.history) then return self.input:key(key) end
  self:toggle_backlog()
  return true
end

return Dialogue
