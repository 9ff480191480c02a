-- A game that runs on LÖVE's frames.
local Board = require "talewick.love.board"
local failure = require "talewick.love.failure"
local slots = require "talewick.love.slots"
local system = require "talewick.love.system"

-- A stall, as when the window is dragged, must not use up a whole scene.
local LONGEST_FRAME_SECONDS = 0.25
local SECONDS_BETWEEN_LOOKS = 0.5
local TEXT_SPEED = 45

---@class tw.love.Session
---@field engine tw.Engine
---@field game tw.Game
---@field path string
---@field lines tw.love.Event[] the open lines, oldest first
---@field questions tw.love.Event[] the open choices, actions, errors and held presentations
---@field effects tw.love.Event[] the presentations that are running
---@field ended tw.love.Event? the `end` event of the game or the main conversation, until another begins
---@field text_speed number
---@field auto_advance boolean?
---@field available fun(self: self, title: string): tw.StoryNode[]?, tw.Error?
---@field count fun(self: self, item: string): integer?, tw.Error?
---@field draw fun(self: self, generator: string, options: tw.GameDrawOptions?): any, tw.Error?
---@field gain fun(self: self, item: string, count: integer?): true?, tw.Error?
---@field get fun(self: self, flag: string): boolean|number|string|nil, tw.Error?
---@field has fun(self: self, item: string): boolean?, tw.Error?
---@field history fun(self: self): tw.HistoryEntry[]?, tw.Error?
---@field is_running fun(self: self, channel: string?): boolean?, tw.Error?
---@field lose fun(self: self, item: string, count: integer?): true?, tw.Error?
---@field nodes fun(self: self, title: string?): tw.StoryNode[]?, tw.Error?
---@field set fun(self: self, flag: string, value: boolean|number|string|nil): true?, tw.Error?
---@field set_variable fun(self: self, name: string, value: boolean|number|string): true?, tw.Error?
---@field unwatch fun(self: self, name: string): true?, tw.Error?
---@field variable fun(self: self, name: string): boolean|number|string|nil, tw.Error?
---@field watch fun(self: self, name: string): true?, tw.Error?
---@field private board tw.love.Board
---@field private reader tw.love.Reader
---@field private options tw.love.Options
---@field private saves string
---@field private is_taking_events boolean? so `on_event` is running
---@field private unwatched number seconds since the files were compared
local Session = {}
Session.__index = Session

---@param engine tw.Engine
---@param reader tw.love.Reader
---@param path string
---@param options tw.love.Options
---@return tw.love.Session?, tw.Error?
local function open(engine, reader, path, options)
  local game, err = engine:play(path, {
    seed = options.seed,
    lang = options.lang,
    checkpoint = options.checkpoint,
    idle = options.idle,
    save = options.save,
    history = options.history,
    commands = options.hold,
    reduced_motion = options.reduced_motion,
    trace = options.trace,
  })
  if not game then return nil, err end
  local board = Board.new(options.hold or {})
  local session = setmetatable({
    engine = engine,
    game = game,
    path = path,
    lines = board.lines,
    questions = board.questions,
    effects = board.effects,
    text_speed = options.text_speed or TEXT_SPEED,
    auto_advance = options.auto_advance,
    board = board,
    reader = reader,
    options = options,
    saves = options.saves or "saves",
    unwatched = 0,
  }, Session)
  return session
end

---@private
---@param event table
function Session:tell(event)
  if self.options.on_event then self.options.on_event(event, self) end
end

---What fails with no caller to return to reaches the host as a warning.
---@private
---@param succeeded any
---@param err tw.Error?
---@return any succeeded
function Session:warn_unless(succeeded, err)
  if succeeded or not err then return succeeded end
  local warning = { kind = "warning", message = err.message, file = err.file, line = err.line, error = err }
  warning.reason, warning.args, warning.fix = err.reason, err.args, err.fix
  self:tell(warning)
end

---@private
---@param event tw.love.Event
function Session:take(event)
  self.board:add(event)
  if event.kind == "line" and self.text_speed == math.huge then self.board:reveal(event) end
  if event.kind == "end" and not event.channel then self.ended = event end
  if event.ticket and not event.channel then self.ended = nil end
  if event.kind == "log" then print((event.file or "talewick") .. ":" .. (event.line or 1) .. ": " .. event.text) end
  if event.kind == "autosave" and self.options.autosave then self:warn_unless(self:save(self.options.autosave)) end
  self:tell(event)
end

---@private
function Session:take_events()
  self.is_taking_events = true
  local event, err = self.game:next()
  while event do
    self:take(event --[[@as tw.love.Event]])
    event, err = self.game:next()
  end
  self.is_taking_events = false
  self:warn_unless(nil, err --[[@as tw.Error?]])
end

---This is done once a frame, so a script that loops over presentations with no length cannot hold the frame up.
---@private
function Session:answer_finished()
  for _, event in ipairs(self.board:take_finished(self.auto_advance)) do
    -- An earlier answer may have withdrawn this ticket, and then the refusal is of no concern.
    if event.ticket then self.game:answer(event.ticket) end
  end
end

---Reloads if a file has changed. `update` does this under `watch`, and a host that has paused can do it too.
---@param seconds number
function Session:watch_files(seconds)
  self.unwatched = self.unwatched + seconds
  if self.unwatched < SECONDS_BETWEEN_LOOKS then return end
  self.unwatched = 0
  if self.reader:has_changed() then self:warn_unless(self:reload()) end
end

---The engine sends again whatever is still open.
---@private
---@param cause "load"|"reload"|"undo"
---@return true
function Session:begin_again(cause)
  self.board:remove(function() return true end)
  self.ended = nil
  self:tell { kind = "restored", cause = cause }
  return true
end

---Lets time pass, and takes the game's events. Call it from love.update.
---@param seconds number
function Session:update(seconds)
  local is_time = type(seconds) == "number" and seconds >= 0
  if not is_time then error("update takes a number of seconds, 0 or more, not " .. tostring(seconds), 2) end
  if self.options.watch then self:watch_files(seconds) end
  local milliseconds = math.min(seconds, LONGEST_FRAME_SECONDS) * 1000
  self:take_events()
  self:warn_unless(self.game:tick(milliseconds))
  self.board:tick(milliseconds, self.text_speed)
  self:take_events()
  self:answer_finished()
  self:take_events()
  local cause = system.late_fault and system.late_fault()
  if cause then
    self:warn_unless(failure("WriteFailed", "write-failed", nil, "the browser did not keep a save", cause))
  end
end

---After a start or a stop, so that what is on show is right at once.
---@private
---@param is_done true?
---@param err tw.Error?
---@return true?, tw.Error?
function Session:catch_up(is_done, err)
  if is_done and not self.is_taking_events then self:take_events() end
  return is_done, err
end

---@param entry string
---@param options tw.StartOptions?
---@return true?, tw.Error?
function Session:start(entry, options)
  local is_started, err = self.game:start(entry, options)
  if is_started and not (options and options.channel) then self.ended = nil end
  return self:catch_up(is_started, err)
end

---@param channel string?
---@return true?, tw.Error?
function Session:stop(channel) return self:catch_up(self.game:stop(channel)) end

---@param events tw.love.Event[]
---@param channel string?
---@return tw.love.Event?
local function oldest_on(events, channel)
  for _, event in ipairs(events) do
    if event.channel == channel and not event.background then return event end
  end
  return nil
end

---@param channel string? the main conversation, if it is left out
---@return tw.love.Event? line the oldest that is open there
function Session:line(channel) return oldest_on(self.lines, channel) end

---@param channel string?
---@return tw.love.Event? question the oldest that is open there
function Session:question(channel) return oldest_on(self.questions, channel) end

---Answers an open event. A refused answer leaves it open.
---@param event tw.Event
---@param answer integer|string|nil
---@param results table? of an action; or for a choice, `{ insist = true }` to take an option that is unavailable
---@return true?, tw.Error?
function Session:answer(event, answer, results)
  if type(event) ~= "table" or not event.ticket then error("answer takes an event that has a ticket", 2) end
  local option = event.kind == "choice" and event.options[answer]
  if option and not option.enabled and not (results and results.insist) then
    return failure("Refused", "option-unavailable", nil, ("option %d is not available"):format(answer))
  end
  local is_taken, err = self.game:answer(event.ticket, answer, not option and results or nil)
  if is_taken then self.board:close(event.ticket) end
  return is_taken, err
end

---What a click does: shows the rest of the oldest line, or dismisses it if it is all there.
---@param channel string? the main conversation, if it is left out
---@return boolean has_line whether there was one
function Session:advance(channel)
  local line = self:line(channel)
  if line and line.hidden == "" then
    self:answer(line)
  elseif line then
    self.board:reveal(line)
  end
  return line ~= nil
end

---@param slot string|integer|nil without one, it gives the save as a string
---@return true|string|nil, tw.Error?
function Session:save(slot)
  local text, err = self.game:save()
  if not text or slot == nil then return text, err end
  return slots.write(self.saves, slot, text)
end

---If it fails, the game goes on as it was.
---@param slot string|integer a slot, or a save itself, which unlike a slot's name holds a brace
---@return true?, tw.Error?
function Session:load(slot)
  local is_text = type(slot) == "string" and slot:find "{" ~= nil
  local text, err = slot --[[@as string?]], nil
  if not is_text then
    text, err = slots.read(self.saves, slot)
  end
  if not text then return nil, err end
  local name = not is_text and slots.path(self.saves, slot) or nil
  local is_done, refusal = self.game:load(text --[[@as string]], { save_name = name })
  if not is_done then return nil, refusal end
  return self:begin_again "load"
end

---@return tw.love.Slot[]
function Session:slots() return slots.list(self.saves) end

---@param slot string|integer
---@return true?, tw.Error?
function Session:delete(slot) return slots.delete(self.saves, slot) end

---Reads what has changed of the content and the mods. If it fails, the game goes on as it was.
---@return true?, tw.Error?
function Session:reload()
  local is_done, err = self.game:reload()
  if not is_done then return nil, err end
  return self:begin_again "reload"
end

---@return true?, tw.Error?
function Session:undo()
  local is_done, err = self.game:undo()
  if not is_done then return nil, err end
  return self:begin_again "undo"
end

-- These are the game's own, so that a host needs only the session.
local OF_GAME =
  "available count draw gain get has history is_running lose nodes set set_variable unwatch variable watch"
for name in OF_GAME:gmatch "%S+" do
  Session[name] = function(self, ...) return self.game[name](self.game, ...) end
end

return { open = open }
