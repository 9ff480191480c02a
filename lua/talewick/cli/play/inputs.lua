-- What can be typed at the prompt, or written in a script.
local actions = require "talewick.cli.play.actions"
local answers = require "talewick.cli.play.answers"
local common = require "talewick.cli.common"
local files = require "talewick.cli.files"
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
hurry SCRIPT               give one script the time until it next moves
start NODE [on CHANNEL]    start a conversation, as a host would
restart idle               begin a new game in which no story starts
2 on CHANNEL, outcome NAME on CHANNEL   answer what a channel has open
hold N...                  leave open the Nth line, presentation or wait of the next input
release [N], hurry         answer the Nth oldest that is held; end the held wait
verb NAME [WORD]...        a plugin's verb, if its name is one of the words above
/INPUT                     one of the inputs above, even if a verb has its name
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
function bare.quit(session) session.has_quit = true end
bare.retry, bare.cancel = answers.retry, answers.cancel

function bare.state(session)
  local state, json = session.game:state "json"
  session:show(need(state, json), json --[[@as string]])
end

function bare.undo(session)
  need(session.game:undo())
  session.is_over, session.owes_turn, session.holds.has_wait = false, false, false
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
local followed = { outcome = answers.outcome }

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

---@param words string
---@param input string
---@return integer[]
local function numbers_in(words, input)
  local numbers = {}
  for word in words:gmatch "%S+" do
    local number = common.whole_number(1)(word)
    numbers[#numbers + 1] = number or refuse(input .. " takes a whole number from 1, or several")
  end
  return numbers
end

function followed.chance(session, numbers) need(session.game:chance(numbers_in(numbers, "chance"))) end

-- The opening runs before any input, so this is the only way to force chance in it.
function followed.restart(session, words)
  local after_idle = (words:lower() .. " "):match "^idle%s(.*)$"
  local outcomes = numbers_in(after_idle or words, after_idle and "restart idle" or "restart")
  session:open { idle = after_idle ~= nil }
  need(session.game:chance(outcomes))
end

function bare.restart(session) session:open() end

-- The name of a story's entry may itself hold " on ".
function followed.start(session, words)
  local entry, channel = words:match "^(.*%S)%s+on%s+(.+)$"
  if not entry or session.game:nodes(words) then
    entry, channel = words, nil
  end
  need(session.game:start(entry, { channel = channel }))
  session.is_over, session.is_hosting = session.is_over and channel ~= nil, true
end

function followed.hold(session, numbers) session.holds:want(numbers_in(numbers, "hold")) end

function followed.release(session, word)
  local number, held = common.whole_number(1)(word), session.holds.events
  if not number then return refuse "release takes one whole number from 1" end
  if not held[1] then refuse "no line or presentation is held" end
  if not held[number] then refuse(string.format("release takes a number from 1 to %d now", #held)) end
  session:answer(held[number])
end

function bare.release(session) followed.release(session, "1") end

function bare.hurry(session)
  if not session.holds.has_wait then refuse "no wait is held" end
  need(session.game:hurry())
  session.holds.has_wait = false
end

function followed.hurry(session, script) need(session.game:hurry(script)) end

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
local MOVES = set_of {
  "hint", "wait", "travel", "switch", "walk", "step", "signal", "outcome", "retry", "cancel", "verb", "start", "hurry",
}

---These only say how the next input is to go, so `hold` passes over them.
local PREPARING = set_of { "hold", "chance", "minigame" }

---A game may have a verb of one of these names, and then it is the verb when a thing in the room follows.
local YIELDING =
  set_of { "travel", "switch", "walk", "step", "signal", "minigame", "language", "restart", "verb", "lua" }

---A game's or a plugin's verb of one of these names is the verb whatever follows.
local ALWAYS_YIELDING = set_of { "hold", "release", "hurry", "start" }

---@param session tw.cli.Session
---@param line string
---@return boolean
local function is_action(session, line)
  local view = need(session.game:view())
  local verb, rest = sentence.find_verb(view, line)
  local is_player = line:lower():find "^switch" and spelling.find(view.players or {}, rest)
  return verb ~= nil and not is_player and sentence.find_thing(view, rest, session.interactive) ~= nil
end

---@param session tw.cli.Session
---@param word string
---@param line string
---@return boolean
local function yields_to_verb(session, word, line)
  if not ALWAYS_YIELDING[word] then return YIELDING[word] ~= nil and is_action(session, line) end
  return verbs.find(session.game, line) ~= nil or sentence.find_verb(need(session.game:view()), line) ~= nil
end

local SHORT = { i = "inventory", l = "look", ["?"] = "help", exit = "quit" }

---A slash before one of the prompt's own words keeps it from being taken for a verb.
---@param session tw.cli.Session
---@param line string
---@return string word the first, in lower case and in full
---@return string rest
---@return fun(session: tw.cli.Session, rest: string)? own nothing unless it is one of the prompt's own inputs
local function read_line(session, line)
  local word, rest = line:match "^(%S+)%s*(.*)$"
  local short = session.interactive and rest == "" and SHORT[word:lower()]
  word = short and not verbs.find(session.game, line) and short or word:lower()
  local group, slashed = rest == "" and bare or followed, word:match "^/(.+)$"
  if slashed and group[slashed] then return slashed, rest, group[slashed] end
  return word, rest, group[word] and not yields_to_verb(session, word, line) and group[word] or nil
end

---Raises the refusal if the input is not taken.
---@param session tw.cli.Session
---@param line string with no space at its ends
function inputs.run(session, line)
  local continues = line == "" and session.paused ~= nil
  session.holds:begin_input(continues)
  if continues then session:answer(session.paused) end
  if line == "" or line:find "^#" then return end
  local word, rest, own = read_line(session, line)
  local pick = answers.read_pick(session, word, rest)
  local answers_pause = pick and not pick.channel and session.paused and session.paused.outcomes
  if session.paused and not own and not pick then actions.refuse_slip(session, line, inputs.WORDS) end
  if (not own or MOVES[word]) and not answers_pause then session:run_on() end
  session.holds:begin_input(not (own and PREPARING[word]))
  if pick then return answers.pick(session, pick) end
  if own then return own(session, rest) end
  actions.run(session, line, inputs.WORDS)
end

return inputs
