-- What can be typed at the prompt, or written in a script.
local common = require "talewick.cli.common"
local display = require "talewick.cli.play.display"
local files = require "talewick.cli.files"
local sentence = require "talewick.cli.play.sentence"

local need = common.need

local inputs = {}

local HELP = [[
2                        take the second option of a choice
VERB A                   act on a thing, by its id or its name
use A with B, give A to B
look, inventory, hint    the room, the bag, a hint
outcome NAME [RESULT=VALUE]...   answer a game action that no plugin handles
retry, cancel            after an error
save FILE, load FILE, undo
wait MS, chance N        let time pass; force the next random branch or die
state, help, quit]]

---@param message string
local function refuse(message) error(common.problem("Refused", message), 0) end

---@param session tw.cli.Session
---@param kind string
---@return tw.Event
local function open_event(session, kind)
  local event = session:oldest(kind)
  if not event and session:oldest "error" then refuse "an error is open: retry or cancel first" end
  if not event then refuse(session.is_over and "the game is over" or string.format("no %s is open", kind)) end
  return event --[[@as tw.Event]]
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

---Inputs that stand alone.
---@type table<string, fun(session: tw.cli.Session)>
local bare = {}

function bare.look(session)
  local view = need(session.game:view())
  session:tell(view.room and display.room(view) or display.bag(view))
end

function bare.inventory(session) session:tell(display.bag(need(session.game:view()))) end
function bare.hint(session) need(session.game:hint()) end
function bare.retry(session) session:answer(open_event(session, "error"), "retry") end
function bare.cancel(session) session:answer(open_event(session, "error"), "cancel") end
function bare.quit(session) session.has_quit = true end

function bare.state(session)
  local state, json = session.game:state "json"
  session:show(need(state, json), json --[[@as string]])
end

function bare.undo(session)
  need(session.game:undo())
  session.is_over = false
end

function bare.help(session)
  local verbs = {}
  for index, verb in ipairs(need(session.game:view()).verbs) do
    verbs[index] = verb.id
  end
  session:tell(#verbs > 0 and HELP .. "\nVerbs: " .. table.concat(verbs, ", ") or HELP)
end

---Inputs that take the rest of the line.
---@type table<string, fun(session: tw.cli.Session, rest: string)>
local followed = {}

function followed.save(session, path)
  files.write_text(path, need(session.game:save()))
  if session.interactive then session:tell("Saved to " .. path .. ".") end
end

function followed.load(session, path) session:open(path, files.read(path)) end

function followed.wait(session, time)
  local milliseconds = time:find "^[%d.]+$" and tonumber(time)
  if not milliseconds then return refuse "wait takes a number of milliseconds" end
  need(session.game:tick(milliseconds))
end

function followed.chance(session, number)
  local outcome = common.whole_number(1)(number)
  if not outcome then return refuse "chance takes a whole number from 1" end
  need(session.game:chance(outcome))
end

-- An outcome's name may hold spaces, so it runs up to the first result.
function followed.outcome(session, rest)
  local name, results = rest:match "^(.-)%s+([^%s=]+=.*)$"
  session:answer(open_event(session, "action"), name or rest, parse_results(results or ""))
end

---@param session tw.cli.Session
---@param line string
local function act(session, line)
  local view = need(session.game:view())
  local waiting = session.waiting[1]
  if waiting then
    local wanted = { choice = "the number of an option", action = "outcome NAME", error = "retry or cancel" }
    refuse(string.format("%q cannot be done now: the game awaits %s (or help)", line, wanted[waiting.kind]))
  end
  if session.is_over then refuse "the game is over" end
  local verb, first, second = sentence.parse(view, line)
  if first == "" then refuse(string.format("%q is not a whole input; help lists them", line)) end
  need(session.game:act(verb, first, second))
end

---Raises the refusal if the input is not taken.
---@param session tw.cli.Session
---@param line string with no space at its ends
function inputs.run(session, line)
  if line == "" or line:find "^#" then return end
  if line:find "\0" then refuse "an input cannot hold a NUL byte; is this UTF-16?" end
  local word, rest = line:match "^(%S+)%s*(.*)$"
  word = word:lower()
  if line:find "^%d+$" then
    session:answer(open_event(session, "choice"), math.tointeger(tonumber(line)) or 0)
  elseif bare[word] and rest == "" then
    bare[word](session)
  elseif followed[word] and rest ~= "" then
    followed[word](session, rest)
  else
    act(session, line)
  end
end

return inputs
