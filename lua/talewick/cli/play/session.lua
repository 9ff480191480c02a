-- One game at the command line: runs it as far as it can go, and keeps the events that wait for the player.
local Holds = require "talewick.cli.play.holds"
local Style = require "talewick.cli.play.style"
local common = require "talewick.cli.common"
local display = require "talewick.cli.play.display"
local files = require "talewick.cli.files"

local need = common.need

---@class tw.cli.Session
---@field engine tw.Engine
---@field options table
---@field interactive boolean
---@field style tw.cli.Style for events
---@field aside tw.cli.Style for what is said to the player alone
---@field game tw.Game
---@field waiting tw.Event[] oldest first
---@field holds tw.cli.Holds
---@field paused tw.Event? a cutscene's line or a minigame, on which a terminal stops
---@field runs_on boolean it does not stop on those for now
---@field minigame_results string[] forced for the next ones
---@field chosen_language string? by the player, for a restart
---@field owes_turn boolean
---@field is_over boolean
---@field is_hosting boolean the player starts conversations, so the end of one does not close the prompt
---@field has_quit boolean
local Session = {}
Session.__index = Session

---What an action costs background scripts at a terminal, and the most that one tick gives them, in milliseconds.
local TURN, HOUR = 1000, 3600000

---The engine stops a loop that never asks the host anything. Here lines and waits answer themselves, so this stops one
---that never asks the player.
local MOST_UNASKED = 1000000

---@param engine tw.Engine
---@param options table
---@param interactive boolean
---@return tw.cli.Session
function Session.new(engine, options, interactive)
  local session = { engine = engine, options = options, interactive = interactive, style = Style.new(io.stdout) }
  session.minigame_results, session.holds = {}, Holds.new()
  session.aside = options.format == "jsonl" and Style.new(io.stderr) or session.style
  return setmetatable(session, Session)
end

function Session:forget_all() self.waiting, self.paused, self.is_over, self.owes_turn = {}, nil, false, false end

---@class tw.cli.Opening
---@field save string? to go on from
---@field save_name string?
---@field idle boolean? no story begins, not even the one that `--entry` names

---Starts the game, or goes on from a save. The game that was running stays open meanwhile, so that it is still there
---if this fails, and so that the new one can share what it has compiled.
---@param opening tw.cli.Opening?
function Session:open(opening)
  opening = opening or {}
  local options, save = self.options, opening.save
  local game = need(self.engine:play(options.path, {
    seed = options.seed,
    lang = options.lang or not save and self.chosen_language or nil,
    save = save,
    save_name = opening.save_name,
    checkpoint = not save and options.checkpoint or nil,
    idle = opening.idle or options.entry ~= nil,
    reduced_motion = options.reduced_motion,
    trace = options.trace,
  }))
  if options.saliency then need(game:set_saliency(options.saliency)) end
  if options.entry and not save and not opening.idle then need(game:start(options.entry)) end
  if self.game then self.game:close() end
  self.game, self.is_hosting = game, opening.idle == true
  self:forget_all()
  self.holds:forget_all()
end

---@param save_name string
---@param save string
function Session:load(save_name, save)
  need(self.game:load(save, { save_name = save_name, lang = self.options.lang }))
  self:forget_all()
  self.holds:forget_all()
end

function Session:reload()
  need(self.game:reload())
  self:forget_all()
end

---A story may have actions of these names too; the engine's own are told by their arguments.
---@param event tw.Event
---@return boolean
function Session.is_map(event)
  return event.kind == "action" and event.key == "map" and not event.plugin and type(event.args.places) == "table"
end

---@param event tw.Event
---@return boolean
function Session.is_minigame(event)
  return event.kind == "action" and event.key == "minigame" and event.args.params ~= nil and #event.outcomes == 5
end

---@param kind string
---@param channel string? nothing for an event that is no channel's
---@return tw.Event?
function Session:oldest(kind, channel)
  for _, event in ipairs(self.waiting) do
    if event.kind == kind and event.channel == channel then return event end
  end
  return nil
end

---@return tw.Event? error the oldest that is open, on a channel or not
function Session:failure()
  for _, event in ipairs(self.waiting) do
    if event.kind == "error" then return event end
  end
  return nil
end

---What must be typed before any action, if anything. Neither a channel nor a failed script holds anything up.
---@return string?
function Session:awaited()
  local wanted =
    { choice = "the number of an option", action = "outcome NAME, or its number", error = "retry or cancel" }
  for _, event in ipairs(self.waiting) do
    if Session.is_map(event) then return "travel PLACE or cancel" end
    if not event.background and not event.channel then return wanted[event.kind] end
  end
  return nil
end

---@param ticket integer
function Session:forget(ticket)
  self.holds:forget(ticket)
  if self.paused and self.paused.ticket == ticket then self.paused = nil end
  for index, event in ipairs(self.waiting) do
    if event.ticket == ticket then return table.remove(self.waiting, index) end
  end
end

---@param event tw.Event
---@param answer integer|string|nil
---@param results table?
function Session:answer(event, answer, results)
  need(self.game:answer(event.ticket, answer, results))
  self:forget(event.ticket)
end

---@param event tw.Event
---@param json string
function Session:show(event, json)
  if self.options.format == "jsonl" then
    print(files.fit_for_stdout(json, true))
  else
    display.event(event, self)
  end
end

---What is for the player alone stays out of the stream of events.
---@param text string painted with `aside`
function Session:tell(text) self.aside:write(text) end

---@param event tw.Event
---@return boolean
function Session:pauses_for(event)
  if not self.interactive or self.runs_on or (self.paused and self.paused.ticket ~= event.ticket) then
    return false
  end
  if event.kind == "line" then return not event.background and need(self.game:view()).skippable end
  return Session.is_minigame(event) and not self.minigame_results[1]
end

---@param event tw.Event
---@return boolean
local function offers_nothing(event)
  for _, option in ipairs(event.options or {}) do
    if option.enabled then return false end
  end
  return event.kind == "choice"
end

---@param event tw.Event
function Session.report(_, event)
  -- A warning has its reason for a code, unless it tells of a plugin's error.
  if event.code ~= event.reason then
    common.report(event)
  else
    common.warn(event.message, event)
  end
end

---@param message string
function Session.warn(_, message) common.warn(message) end

---@param event tw.Event
function Session.log(_, event) common.log(event) end

---Answers a line or a presentation, unless it is one that `hold` has named.
---@param event tw.Event
function Session:complete(event)
  if self.holds:wants_next() then
    self.holds:keep(event)
  else
    need(self.game:answer(event.ticket))
  end
  self.holds:count()
end

---Ends the foreground's first wait, unless `hold` has named it or an earlier one.
---@return boolean has_hurried
function Session:hurry()
  local holds = self.holds
  if holds.has_wait then return false end
  holds.has_wait = holds:wants_next() and need(self.game:view()).wait ~= nil
  local has_hurried = not holds.has_wait and self.game:hurry() == true
  if has_hurried or holds.has_wait then holds:count() end
  return has_hurried
end

---@param event tw.Event
function Session:receive(event)
  if event.kind == "error" or event.kind == "warning" then self:report(event) end
  if event.kind == "log" then self:log(event) end
  if event.kind == "withdrawn" then self:forget(event.closes) end
  if event.kind == "end" and not event.channel then self.is_over = true end
  if not event.ticket then return end
  -- A reload or a change of language sends an open event again.
  if self.holds:forget(event.ticket) then return self.holds:keep(event) end
  self:forget(event.ticket)
  if self:pauses_for(event) then
    self.paused = event
  elseif Session.is_minigame(event) then
    local result = table.remove(self.minigame_results, 1)
    self:answer(event, result ~= "none" and result or nil)
  elseif event.kind == "line" or event.kind == "present" or offers_nothing(event) then
    self:complete(event)
  else
    self.waiting[#self.waiting + 1] = event
  end
end

---Lines, presentations, minigames and the foreground's waits complete by themselves.
function Session:play_events()
  self.style.language = self.interactive and need(self.game:view()).language or nil
  local unasked = 0
  while true do
    local event, json = self.game:next "json"
    unasked = unasked + ((not event or event.ticket and not event.background) and 1 or 0)
    if unasked > MOST_UNASKED then
      local message = MOST_UNASKED .. " lines, commands and waits went by with no input; is this an endless loop?"
      error(common.problem("LimitExceeded", message, self.options.path), 0)
    end
    if event then
      self:show(event, json --[[@as string]])
      self:receive(event)
      if self.paused == event then return end
    elseif json then
      error(json, 0)
    elseif self.paused or not self:hurry() then
      if not self.owes_turn or self.paused or self.holds.has_wait or self:awaited() then return end
      self.owes_turn = false
      need(self.game:tick(TURN))
    end
  end
end

---Plays all that follows from an input.
function Session:advance()
  self:play_events()
  local holds = self.holds
  holds.has_wait = holds.has_wait and need(self.game:view()).wait ~= nil
  local warning = holds:end_input()
  if warning then self:warn(warning) end
end

---Plays on past whatever a terminal has stopped on, since the player has typed something else.
function Session:run_on()
  if not self.paused then return end
  self:answer(self.paused)
  self.runs_on = true
  local ran, fault = pcall(self.play_events, self)
  self.runs_on = false
  if not ran then error(fault, 0) end
end

function Session:took_turn() self.owes_turn = self.interactive end

---@param milliseconds number
function Session:pass_time(milliseconds)
  while milliseconds > HOUR and need(self.game:view()).background_wait do
    need(self.game:tick(HOUR))
    self:play_events()
    milliseconds = milliseconds - HOUR
  end
  need(self.game:tick(milliseconds))
end

---@return string
function Session:prompt()
  if self.paused then return self.paused.kind == "line" and "(Enter, or skip) > " or "(a number, or Enter) > " end
  return self:failure() and "(retry or cancel) > " or "> "
end

---@param refusal tw.Error
function Session:explain(refusal)
  if refusal.file then return common.report(refusal) end
  local message = refusal.message:gsub("^%l", string.upper) .. (refusal.message:find "%?$" and "" or ".")
  self:tell(self.aside:paint("refusal", message))
end

return Session
