-- The inputs that answer what is open: a choice, an action, a question or an error, on a channel or not.
local common = require "talewick.cli.common"
local question = require "talewick.cli.play.question"

local answers = {}

---@param message string
local function refuse(message) error(common.problem("Refused", message), 0) end

---@param session tw.cli.Session
---@param kind string
---@param channel string?
---@return tw.Event
local function open_event(session, kind, channel)
  local event = session:oldest(kind, channel)
  if event then return event end
  if session:oldest("error", channel) then refuse "an error is open: retry or cancel first" end
  if channel then refuse(string.format("no %s is open on %q", kind, channel)) end
  for _, other in ipairs(session.waiting) do
    if other.kind == kind then
      refuse(string.format('only a channel\'s %s is open: add "on %s"', kind, other.channel))
    end
  end
  error(common.problem("Refused", session.is_over and "the game is over" or string.format("no %s is open", kind)), 0)
end

---@param session tw.cli.Session
---@return tw.Event?
local function open_map(session)
  local action = not session:oldest "error" and session:oldest "action"
  return action and session.is_map(action) and action or nil
end

---@param session tw.cli.Session
---@return tw.Event
local function open_error(session) return session:failure() or open_event(session, "error") end

---@param session tw.cli.Session
function answers.retry(session) session:answer(open_error(session), "retry") end

---@param session tw.cli.Session
function answers.cancel(session) session:answer(open_map(session) or open_error(session), "cancel") end

---Takes "on CHANNEL" off the end. An outcome or a value may end in such words too, so the channel must be one on
---which something is open.
---@param session tw.cli.Session
---@param text string
---@return string rest
---@return string? channel
local function without_channel(session, text)
  for _, event in ipairs(session.waiting) do
    local ending = event.channel and " on " .. event.channel
    if ending and (" " .. text):sub(-#ending) == ending then
      return (text:sub(1, math.max(#text - #ending, 0)):gsub("%s+$", "")), event.channel
    end
  end
  return text, nil
end

---Reads NAME=VALUE pairs. Quotes keep spaces, and keep "5" or "true" a string.
---@param text string
---@return table
local function parse_results(text)
  local results, words = {}, { ["true"] = true, ["false"] = false }
  while text ~= "" do
    local name, value, rest = text:match '^([^%s=]+)="([^"]*)"%s*(.*)$'
    if not name then
      name, value, rest = text:match "^([^%s=]+)=(%S*)%s*(.*)$"
      if not name then refuse(string.format("expected RESULT=VALUE, not %q", text)) end
      if words[value] ~= nil then
        value = words[value]
      else
        value = value:find "^-?[%d.]+$" and tonumber(value) or value
      end
    end
    results[name], text = value, rest
  end
  return results
end

---An outcome's name may hold spaces, so it runs up to the first result.
---@param session tw.cli.Session
---@param typed string
function answers.outcome(session, typed)
  local rest, channel = without_channel(session, typed)
  local name, results = rest:match "^(.-)%s+([^%s=]+=.*)$"
  session:answer(open_event(session, "action", channel), name or rest, parse_results(results or ""))
end

---@param session tw.cli.Session
---@param channel string?
---@return tw.Event? action that a number answers
local function numbered_action(session, channel)
  if session:oldest("choice", channel) or session:oldest("error", channel) then return nil end
  return session:oldest("action", channel)
end

---@param menu tw.Event
---@param outcome string
---@param rest string RESULT=VALUE pairs, or just the value of the result that the question names
---@return table?
local function results_after_number(menu, outcome, rest)
  if rest == "" then return nil end
  local name = question.answer_for(menu, outcome).result
  if not name or rest:find '^[^%s="]+=' then return parse_results(rest) end
  return parse_results(name .. "=" .. (rest:find '^[^"]*%s[^"]*$' and '"' .. rest .. '"' or rest))
end

---@param session tw.cli.Session
---@param choice tw.Event
---@param number integer
local function choose(session, choice, number)
  local option = choice.options[number]
  if option and not option.enabled then refuse(string.format("option %d is not available", number)) end
  -- Yarn lets a host take no option, but a player must take one.
  if number == 0 then refuse(string.format("a choice is open: it takes a number from 1 to %d", #choice.options)) end
  session:answer(choice, number)
end

---@class tw.cli.Pick
---@field number integer
---@field results string as typed
---@field channel string?

---@param session tw.cli.Session
---@param word string the first of a line
---@param typed string the rest of it
---@return tw.cli.Pick? pick nothing unless the line answers a menu by number
function answers.read_pick(session, word, typed)
  if not word:find "^%d+$" then return nil end
  local number, rest, channel = math.tointeger(tonumber(word)) or 0, without_channel(session, typed)
  local takes_results = numbered_action(session, channel) and (channel or not session.paused and not open_map(session))
  if rest == "" or takes_results then return { number = number, results = rest, channel = channel } end
  -- Nothing is open on this channel, and answering says so.
  channel = typed:match "^on%s+(.+)$"
  return channel and { number = number, results = "", channel = channel }
end

---@param session tw.cli.Session
---@param pick tw.cli.Pick
function answers.pick(session, pick)
  local number, menu = pick.number, not pick.channel and session.paused or numbered_action(session, pick.channel)
  if not menu then return choose(session, open_event(session, "choice", pick.channel), number) end
  if not menu.outcomes[number] then
    -- The number may be that of a row above the menu, such as a ware's.
    local name = question.answer_for(menu, menu.outcomes[1]).result
    local advice = name and string.format("; for %s %d, type 1 %d", name, number, number) or ""
    refuse(string.format("this menu takes a number from 1 to %d%s", #menu.outcomes, advice))
  end
  session:answer(menu, menu.outcomes[number], results_after_number(menu, menu.outcomes[number], pick.results))
end

return answers
