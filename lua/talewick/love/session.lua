-- A game that runs on LÖVE's frames.
local Board = require "talewick.love.board"
local slots = require "talewick.love.slots"

-- A stall, as when the window is dragged, must not use up a whole scene.
local LONGEST_FRAME_SECONDS = 0.25
local SECONDS_BETWEEN_LOOKS = 0.5
local TEXT_SPEED = 45
-- For each motion, the argument that says who moves.
local MOVERS = { walk = "who", launch = "target", spring = "target", path = "target", follow = "target" }

---@class tw.love.Session
---@field engine tw.Engine
---@field game tw.Game
---@field lines tw.love.Event[] the open lines, oldest first
---@field questions tw.love.Event[] the open choices, actions, errors and held presentations
---@field effects tw.love.Event[] the presentations that are running
---@field ended tw.love.Event? the `end` event
---@field text_speed number
---@field auto_advance boolean?
---@field private board tw.love.Board
---@field private reader tw.love.Reader
---@field private options tw.love.Options
---@field private saves string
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
    reduced_motion = options.reduced_motion,
    trace = options.trace,
  })
  if not game then return nil, err end
  local board = Board.new(options.hold or {})
  local session = setmetatable({
    engine = engine,
    game = game,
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
function Session:take_events()
  while true do
    local event, err = self.game:next()
    ---@cast err tw.Error?
    if not event then return self:warn_unless(nil, err) end
    ---@cast event tw.love.Event
    self.board:add(event)
    if event.kind == "line" and self.text_speed == math.huge then self.board:reveal(event) end
    if event.kind == "end" then self.ended = event end
    if event.kind == "autosave" and self.options.autosave then self:warn_unless(self:save(self.options.autosave)) end
    self:tell(event)
  end
end

---A motion is sent again with its whole length, though the engine has kept how far it had got.
---@private
function Session:cut_resumed_motions_short()
  for _, event in ipairs(self.effects) do
    local mover = event.resumed and type(event.args) == "table" and event.args[MOVERS[event.name]]
    local position = type(mover) == "string" and self.game:position(mover)
    if position and not position.moving then event.elapsed = math.huge end
  end
end

---This is done once a frame, so a script that loops over presentations with no length cannot hold the frame up.
---@private
function Session:answer_finished()
  self:cut_resumed_motions_short()
  for _, event in ipairs(self.board:take_finished(self.auto_advance)) do
    -- An earlier answer may have withdrawn this ticket, and then the refusal is of no concern.
    if event.ticket then self.game:answer(event.ticket) end
  end
end

---@private
---@param seconds number
function Session:watch(seconds)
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
  if self.options.watch then self:watch(seconds) end
  local milliseconds = math.min(seconds, LONGEST_FRAME_SECONDS) * 1000
  self:take_events()
  if not self.ended then self:warn_unless(self.game:tick(milliseconds)) end
  self.board:tick(milliseconds, self.text_speed)
  self:take_events()
  self:answer_finished()
  self:take_events()
end

---Answers an open event. A refused answer leaves it open.
---@param event tw.Event
---@param answer integer|string|nil
---@param results table?
---@return true?, tw.Error?
function Session:answer(event, answer, results)
  if type(event) ~= "table" or not event.ticket then error("answer takes an event that has a ticket", 2) end
  local is_taken, err = self.game:answer(event.ticket, answer, results)
  if is_taken then self.board:close(event.ticket) end
  return is_taken, err
end

---What a click does: shows the rest of the oldest foreground line, or dismisses it if it is all there.
---@return boolean has_line whether there was one
function Session:advance()
  for _, line in ipairs(self.lines) do
    if not line.background then
      if line.hidden == "" then
        self:answer(line)
      else
        self.board:reveal(line)
      end
      return true
    end
  end
  return false
end

---@param slot string|integer
---@return true?, tw.Error?
function Session:save(slot)
  local text, err = self.game:save()
  if not text then return nil, err end
  return slots.write(self.saves, slot, text)
end

---If it fails, the game goes on as it was.
---@param slot string|integer
---@return true?, tw.Error?
function Session:load(slot)
  local text, err = slots.read(self.saves, slot)
  if not text then return nil, err end
  local is_done, refusal = self.game:load(text, { save_name = slots.path(self.saves, slot) })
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

return { open = open }
