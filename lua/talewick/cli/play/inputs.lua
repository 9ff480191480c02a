-- What can be typed at the prompt, or written in a script.
local actions = require "talewick.cli.play.actions"
local common = require "talewick.cli.common"
local files = require "talewick.cli.files"
local question = require "talewick.cli.play.question"
local sentence = require "talewick.cli.play.sentence"
local spelling = require "talewick.spelling"
local summary = require "talewick.cli.play.summary"
local verbs = require "talewick.cli.play.verbs"
local writer = require "talewick.cli.writer"

local need = common.need

local inputs = { MINIGAME_RESULTS = { "won", "passed", "skipped", "failed", "disabled" } }

local HELP = [[
2                          take the second option of a menu
1 RESULT=VALUE             answer a question, and say more
VERB A                     act on a thing, by its id or its name
use A with B, give A to B
look, inventory, hint      the room, the bag, a hint
map, objectives            where you can travel, and what there is to do
travel PLACE, switch PLAYER, walk X Y
skip, wait [MS]            skip a cutscene; let time pass
save FILE, load FILE, undo, reload, restart
language LANG, help, quit

For authors:
outcome NAME [RESULT=VALUE]...   answer a game action, or a question
retry, cancel              after an error
chance N..., minigame RESULT...  force the next random branches, or minigames
step SCRIPT, signal ID     run a script's next step; bring in a signal
verb NAME [WORD]...        a plugin's verb, if its name is one of the words above
lua [@PLUGIN] CODE         evaluate Lua in a plugin's sandbox
state]]

---In milliseconds: a bare `wait`, and the longest one in a game with scripts, which is thirty days.
local A_WHILE, LONGEST_WAIT = 5000, 2592000000

---@param words string[]
---@return table<string, true>
local function set_of(words)
  local set = {}
  for _, word in ipairs(words) do
    set[word] = true
  end
  return set
end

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

---@param session tw.cli.Session
---@return tw.Event?
local function open_map(session)
  local action = not session:oldest "error" and session:oldest "action"
  return action and session.is_map(action) and action or nil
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
  session:tell((view.room and summary.room or summary.bag)(session.aside, view))
end

function bare.inventory(session) session:tell(summary.bag(session.aside, need(session.game:view()))) end
function bare.map(session) session:tell(summary.places(session.aside, need(session.game:view()).places or {})) end

function bare.objectives(session)
  session:tell(summary.objectives(session.aside, need(session.game:view()).objectives or {}))
end

function bare.hint(session) need(session.game:hint()) end
function bare.skip(session) need(session.game:skip()) end
function bare.reload(session) session:reload() end
function bare.retry(session) session:answer(open_event(session, "error"), "retry") end
function bare.cancel(session) session:answer(open_map(session) or open_event(session, "error"), "cancel") end
function bare.quit(session) session.has_quit = true end

function bare.state(session)
  local state, json = session.game:state "json"
  session:show(need(state, json), json --[[@as string]])
end

function bare.undo(session)
  need(session.game:undo())
  session.is_over, session.owes_turn = false, false
  if session.interactive then session:tell(session.aside:paint("faint", "Undone.")) end
end

function bare.help(session)
  local labels, parts = {}, { HELP }
  for index, verb in ipairs(need(session.game:view()).verbs) do
    local label = spelling.folded(verb.label)
    labels[index] = label == verb.id and label or string.format("%s (%s)", verb.id, label)
  end
  parts[#parts + 1] = labels[1] and "Verbs: " .. table.concat(labels, ", ")
  parts[#parts + 1] = verbs.help(session.game)
  session:tell(session.aside:paint(nil, table.concat(parts, "\n\n")))
end

---Inputs that take the rest of the line.
---@type table<string, fun(session: tw.cli.Session, rest: string)>
local followed = {}

function followed.save(session, typed)
  local path = common.path(typed)
  writer.write_text(path, need(session.game:save()), { kind = "a save", only_its_kind = true, updates = path })
  if session.interactive then session:tell(session.aside:paint("faint", "Saved to " .. path .. ".")) end
end

function followed.load(session, path) session:load(common.path(path), files.read(path)) end

function followed.wait(session, time)
  local milliseconds = time:find "^[%d.]+$" and tonumber(time)
  if not milliseconds then return refuse "wait takes a number of milliseconds" end
  if need(session.game:state()).scripts then
    if milliseconds > LONGEST_WAIT then refuse "wait takes at most thirty days in a game with scripts" end
    need(session.game:mark())
  end
  session:pass_time(milliseconds)
end

function bare.wait(session) followed.wait(session, tostring(A_WHILE)) end

---@param numbers string
---@param input string
---@return integer[]
local function outcomes_in(numbers, input)
  local outcomes = {}
  for word in numbers:gmatch "%S+" do
    local outcome = common.whole_number(1)(word)
    outcomes[#outcomes + 1] = outcome or refuse(input .. " takes a whole number from 1, or several")
  end
  return outcomes
end

function followed.chance(session, numbers) need(session.game:chance(outcomes_in(numbers, "chance"))) end

-- The opening runs before any input, so this is the only way to force chance in it.
function followed.restart(session, numbers)
  local outcomes = outcomes_in(numbers, "restart")
  session:open()
  need(session.game:chance(outcomes))
end

function bare.restart(session) session:open() end

-- An outcome's name may hold spaces, so it runs up to the first result.
function followed.outcome(session, rest)
  local name, results = rest:match "^(.-)%s+([^%s=]+=.*)$"
  session:answer(open_event(session, "action"), name or rest, parse_results(results or ""))
end

---@param things { id: string, name: string }[]?
---@param words string
---@return string id the words themselves if nothing is near them, for the engine to refuse
local function named(things, words)
  local id = spelling.find(things or {}, words)
  local nearest = not id and spelling.nearest(words, spelling.all_of(things or {}))
  if nearest then refuse(string.format("there is no %q; did you mean %q?", words, nearest)) end
  return id or words
end

function followed.travel(session, words)
  local place, action = named(need(session.game:view()).places, words), session:oldest "action"
  need(session.game:travel(place))
  if action and session.is_map(action) then session:forget(action.ticket) end
  session:took_turn()
end

function followed.switch(session, words) need(session.game:switch(named(need(session.game:view()).players, words))) end

function followed.walk(session, point)
  local x, y = point:match "^(-?[%d.]+)[ ,]+(-?[%d.]+)$"
  x, y = tonumber(x or ""), tonumber(y or "")
  if not x or not y then return refuse "walk takes a point, such as: walk 320 360" end
  need(session.game:walk(x, y))
end

function followed.minigame(session, words)
  local results = {}
  for result in words:gmatch "%S+" do
    if result ~= "none" and not set_of(inputs.MINIGAME_RESULTS)[result] then
      refuse("minigame takes one of " .. table.concat(inputs.MINIGAME_RESULTS, ", "))
    end
    results[#results + 1] = result
  end
  session.minigame_results = results
  if session.paused and session.is_minigame(session.paused) then session:receive(session.paused) end
end

function followed.verb(session, line)
  need(session.game:verb(line:match "%S+", verbs.words(line:match "%S+%s*(.*)")))
  session:took_turn()
end

function followed.lua(session, typed)
  local plugin, code = typed:match "^@(%S+)%s+(.*)$"
  local text = need(session.game:evaluate(code or typed, plugin))
  if text ~= "" then session:tell(session.aside:paint(nil, text)) end
end

function followed.step(session, script) need(session.game:step(script)) end
function followed.signal(session, id) need(session.game:signal(id)) end

function followed.language(session, language)
  need(session.game:set_language(language))
  session.options.lang = session.options.lang and language
  session.chosen_language = language
end

---@param session tw.cli.Session
---@return tw.Event? action that a number answers
local function numbered_action(session)
  return not session:oldest "choice" and not session:oldest "error" and session:oldest "action" or nil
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
---@param number integer
---@param rest string
local function pick(session, number, rest)
  local menu = session.paused or numbered_action(session)
  if not menu then
    local choice = open_event(session, "choice")
    local option = choice.options[number]
    if option and not option.enabled then refuse(string.format("option %d is not available", number)) end
    -- Yarn lets a host take no option, but a player must take one.
    if number == 0 then refuse(string.format("a choice is open: it takes a number from 1 to %d", #choice.options)) end
    return session:answer(choice, number)
  end
  if not menu.outcomes[number] then
    -- The number may be that of a row above the menu, such as a ware's.
    local name = question.answer_for(menu, menu.outcomes[1]).result
    local advice = name and string.format("; for %s %d, type 1 %d", name, number, number) or ""
    refuse(string.format("this menu takes a number from 1 to %d%s", #menu.outcomes, advice))
  end
  session:answer(menu, menu.outcomes[number], results_after_number(menu, menu.outcomes[number], rest))
end

inputs.WORDS = {}
for _, group in ipairs { bare, followed } do
  for word in pairs(group) do
    if group == bare or not bare[word] then inputs.WORDS[#inputs.WORDS + 1] = word end
  end
end
table.sort(inputs.WORDS)

---@param word string
---@return boolean
function inputs.takes_more(word) return not bare[word] end

---These first play on past a line or a minigame that a terminal has stopped on.
local MOVES =
  set_of { "hint", "wait", "travel", "switch", "walk", "step", "signal", "outcome", "retry", "cancel", "verb" }

---A game may have a verb of one of these names, and then it is the verb when a thing in the room follows.
local YIELDING =
  set_of { "travel", "switch", "walk", "step", "signal", "minigame", "language", "restart", "verb", "lua" }

---@param session tw.cli.Session
---@param line string
---@return boolean
local function is_action(session, line)
  local view = need(session.game:view())
  local verb, rest = sentence.find_verb(view, line)
  local is_player = line:lower():find "^switch" and spelling.find(view.players or {}, rest)
  return verb ~= nil and not is_player and sentence.find_thing(view, rest, session.interactive) ~= nil
end

local SHORT = { i = "inventory", l = "look", ["?"] = "help", exit = "quit" }

---Raises the refusal if the input is not taken.
---@param session tw.cli.Session
---@param line string with no space at its ends
function inputs.run(session, line)
  if line == "" and session.paused then session:answer(session.paused) end
  if line == "" or line:find "^#" then return end
  local word, rest = line:match "^(%S+)%s*(.*)$"
  local short = session.interactive and rest == "" and SHORT[word:lower()]
  word = short and not verbs.find(session.game, line) and short or word:lower()
  local takes_results = not session.paused and numbered_action(session) and not open_map(session)
  local number = word:find "^%d+$" and (rest == "" or takes_results) and (math.tointeger(tonumber(word)) or 0)
  local own = rest == "" and bare[word] or rest ~= "" and followed[word]
  if own and YIELDING[word] and is_action(session, line) then own = false end
  local answers_pause = number and session.paused and session.paused.outcomes
  if session.paused and not own and not number then actions.refuse_slip(session, line, inputs.WORDS) end
  if (not own or MOVES[word]) and not answers_pause then session:run_on() end
  if number then return pick(session, number, rest) end
  if own then return own(session, rest) end
  actions.run(session, line, inputs.WORDS)
end

return inputs
