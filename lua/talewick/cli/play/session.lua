-- One game at the command line: runs it as far as it can go, and keeps the events that wait for the player.
local common = require "talewick.cli.common"
local display = require "talewick.cli.play.display"

---@class tw.cli.Session
---@field engine tw.Engine
---@field options table
---@field interactive boolean
---@field game tw.Game
---@field waiting tw.Event[] oldest first
---@field is_over boolean
---@field has_quit boolean
local Session = {}
Session.__index = Session

---@param engine tw.Engine
---@param options table
---@param interactive boolean
---@return tw.cli.Session
function Session.new(engine, options, interactive)
  return setmetatable({ engine = engine, options = options, interactive = interactive, has_quit = false }, Session)
end

---Starts the game, or goes on from a save. If that fails, the game that was running stays.
---@param save_name string?
---@param save string?
function Session:open(save_name, save)
  local options = self.options
  local settings = { seed = options.seed, lang = options.lang, save = save, save_name = save_name }
  local game = common.need(self.engine:play(options.path, settings))
  if self.game then self.game:close() end
  self.game, self.waiting, self.is_over = game, {}, false
end

---@param kind string
---@return tw.Event?
function Session:oldest(kind)
  for _, event in ipairs(self.waiting) do
    if event.kind == kind then return event end
  end
  return nil
end

---@param ticket integer
function Session:forget(ticket)
  for index, event in ipairs(self.waiting) do
    if event.ticket == ticket then return table.remove(self.waiting, index) end
  end
end

---@param event tw.Event
---@param answer integer|string|nil
---@param results table?
function Session:answer(event, answer, results)
  common.need(self.game:answer(event.ticket, answer, results))
  self:forget(event.ticket)
end

---@param event tw.Event
---@param json string
function Session:show(event, json)
  if self.options.format == "jsonl" then
    print(json)
  else
    display.event(event, self.game)
  end
end

---What is for the player alone stays out of the stream of events.
---@param text string
function Session:tell(text)
  local stream = self.options.format == "jsonl" and io.stderr or io.stdout
  stream:write(common.printable(text), "\n")
end

---@param event tw.Event
function Session:receive(event)
  if event.kind == "error" then common.report(event) end
  if event.kind == "warning" then common.warn(event.message) end
  if event.kind == "withdrawn" then self:forget(event.closes) end
  if event.kind == "end" then self.is_over = true end
  if event.kind == "line" or (event.kind == "present" and event.ticket) then
    common.need(self.game:answer(event.ticket))
  elseif event.ticket then
    self.waiting[#self.waiting + 1] = event
  end
end

---Lines, presentations and waits complete by themselves.
function Session:advance()
  while true do
    local event, json = self.game:next "json"
    if event then
      self:show(event, json --[[@as string]])
      self:receive(event)
    elseif json then
      error(json, 0)
    else
      local wait = common.need(self.game:view()).wait
      if not wait then return end
      common.need(self.game:tick(wait))
    end
  end
end

function Session:prompt()
  io.stdout:flush()
  io.stderr:write(self:oldest "error" and "(retry or cancel) > " or "> ")
end

---@param refusal tw.Error
function Session:explain(refusal)
  if refusal.file then
    common.report(refusal)
  else
    self:tell(refusal.message:gsub("^%l", string.upper) .. (refusal.message:find "%?$" and "" or "."))
  end
end

return Session
