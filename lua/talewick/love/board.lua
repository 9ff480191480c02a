-- What is on show: the open lines, the open questions, and the presentations that are running.
local Reveal = require "talewick.love.reveal"

---@class tw.love.Event: tw.Event
---@field elapsed number milliseconds since it arrived
---@field shown string? of a line's text, what is revealed
---@field hidden string? and the rest
---@field clip_ms number? the length of a line's voice clip, if one is played: the line then lasts just that long

---@class tw.love.Board
---@field lines tw.love.Event[]
---@field questions tw.love.Event[]
---@field effects tw.love.Event[]
---@field private passed tw.love.Event[] menus with no available option, which nobody is asked
---@field private held table<string, boolean>
---@field private reveals table<tw.love.Event, tw.love.Reveal>
local Board = {}
Board.__index = Board

local QUESTIONS = { choice = true, action = true, error = true }

---@param hold string[] the presentations that count as questions
---@return tw.love.Board
function Board.new(hold)
  local board = setmetatable({ lines = {}, questions = {}, effects = {}, passed = {}, held = {}, reveals = {} }, Board)
  for _, name in ipairs(hold) do
    board.held[name] = true
  end
  return board
end

---@param is_gone fun(event: tw.love.Event): boolean
function Board:remove(is_gone)
  for _, list in ipairs { self.lines, self.questions, self.effects, self.passed } do
    for index = #list, 1, -1 do
      if is_gone(list[index]) then self.reveals[table.remove(list, index)] = nil end
    end
  end
end

---@param ticket integer
function Board:close(ticket)
  self:remove(function(event) return event.ticket == ticket end)
end

---A plugin's presentation may have any arguments.
---@param event tw.love.Event
---@return number milliseconds
local function duration(event)
  local milliseconds = event.kind == "line" and event.ms or type(event.args) == "table" and event.args.ms
  return type(milliseconds) == "number" and milliseconds > 0 and milliseconds or 0
end

---@param choice tw.love.Event
---@return boolean
local function has_available_option(choice)
  for _, option in ipairs(choice.options) do
    if option.enabled then return true end
  end
  return false
end

---An event that is sent again, as after a change of language, replaces the one with its ticket.
---@param event tw.love.Event
function Board:add(event)
  event.elapsed = 0
  if event.ticket or event.kind == "withdrawn" then self:close(event.ticket or event.closes) end
  if event.kind == "line" then
    self.lines[#self.lines + 1], self.reveals[event] = event, Reveal.new(event)
  elseif event.kind == "choice" and not has_available_option(event) then
    self.passed[#self.passed + 1] = event
  elseif event.ticket and (QUESTIONS[event.kind] or event.kind == "present" and self.held[event.name]) then
    self.questions[#self.questions + 1] = event
  elseif event.ticket or event.kind == "present" and duration(event) > 0 then
    self.effects[#self.effects + 1] = event
  end
end

---@param line tw.love.Event
function Board:reveal(line) self.reveals[line]:finish() end

---@param milliseconds number
---@param text_speed number characters a second
function Board:tick(milliseconds, text_speed)
  for _, list in ipairs { self.lines, self.questions, self.effects } do
    for _, event in ipairs(list) do
      event.elapsed = event.elapsed + milliseconds
    end
  end
  for _, line in ipairs(self.lines) do
    self.reveals[line]:tick(milliseconds, text_speed)
  end
end

---@private
---@param event tw.love.Event
---@param with_foreground boolean?
---@return boolean
function Board:is_over(event, with_foreground)
  if event.kind ~= "line" then return event.elapsed >= duration(event) end
  if event.clip_ms then return event.elapsed >= event.clip_ms end
  local is_timed = event.hidden == "" and (with_foreground or event.background or event.channel)
  return is_timed and event.elapsed >= duration(event) + self.reveals[event].rests or false
end

---@param with_foreground boolean? whether the lines that the player could dismiss run out too
---@return tw.love.Event[] finished those whose time is over, taken off the board
function Board:take_finished(with_foreground)
  local finished, is_finished = {}, {}
  for _, list in ipairs { self.effects, self.lines, self.passed } do
    for _, event in ipairs(list) do
      if self:is_over(event, with_foreground) then
        finished[#finished + 1], is_finished[event] = event, true
      end
    end
  end
  self:remove(function(event) return is_finished[event] end)
  return finished
end

return Board
