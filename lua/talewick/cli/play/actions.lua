-- A line that is none of the command line's own inputs: an action, or a slip that deserves a useful answer.
local common = require "talewick.cli.common"
local sentence = require "talewick.cli.play.sentence"
local spelling = require "talewick.spelling"
local verbs = require "talewick.cli.play.verbs"

local actions = {}

---@param message string
---@param ... any
local function refuse(message, ...) error(common.problem("Refused", message:format(...)), 0) end

---@param game tw.Game
---@param view tw.View
---@param word string
---@param own_words string[]
local function refuse_verb(game, view, word, own_words)
  local words = verbs.names(game)
  for _, verb in ipairs(view.verbs) do
    words[#words + 1] = verb.id
    words[#words + 1] = spelling.folded(verb.label):match "^[^ ]*"
  end
  local nearest = spelling.nearest(word, table.move(own_words, 1, #own_words, #words + 1, words))
  if nearest == word:lower() then refuse("%q is not a whole input as it stands; help lists them", word) end
  refuse("unknown verb %q; %s", word, nearest and string.format("did you mean %q?", nearest) or "help lists them")
end

---A slip in a whole name or id, or else in one word of a name.
---@param things { id: string, name: string }[]
---@param words string
---@return string?
local function nearest_thing(things, words)
  local nearest = spelling.nearest(words, spelling.all_of(things))
  local parts, owners = {}, {}
  for _, thing in ipairs(things) do
    for part in thing.name:gmatch "[^ ']+" do
      parts[#parts + 1], owners[part] = part, owners[part] or thing.name
    end
  end
  return nearest or owners[spelling.nearest(words, parts)]
end

---The engine knows only ids, so what is near a shown name is looked for here.
---@param view tw.View
---@param words string
local function refuse_near_miss(view, words)
  local things, names = sentence.things(view), {}
  if spelling.find(things, words) then return end
  for index, thing in ipairs(sentence.loose_matches(view, words)) do
    names[index] = string.format("%q", thing.name)
  end
  local nearest = #names == 0 and nearest_thing(things, sentence.without_article(words))
  if nearest then names[1] = string.format("%q", nearest) end
  if #names > 0 then refuse("there is no %q here; did you mean %s?", words, table.concat(names, " or ")) end
end

---@param session tw.cli.Session
---@param line string
---@param own_words string[] how the other inputs begin
local function refuse_unless_free(session, line, own_words)
  local wanted = session:awaited()
  if wanted then
    local nearest = spelling.nearest(line, own_words)
    local advice = nearest and nearest ~= line and string.format("; did you mean %q?", nearest) or " (or help)"
    refuse("%q cannot be done now: the game awaits %s%s", line, wanted, advice)
  end
  if session.is_over then refuse "the game is over" end
end

---Refuses a line that could be no action, wherever the game went on to.
---@param session tw.cli.Session
---@param line string
---@param own_words string[]
function actions.refuse_slip(session, line, own_words)
  local view = common.need(session.game:view())
  if verbs.find(session.game, line) then return end
  if sentence.find_verb(view, line) or sentence.find_thing(view, line, true) then return end
  refuse_verb(session.game, view, line:match "%S+", own_words)
end

---@param session tw.cli.Session
---@param line string
---@param own_words string[]
function actions.run(session, line, own_words)
  local game = session.game
  local view = common.need(game:view())
  -- The engine knows when a plugin's verb may run: in a story alone, that is also while a menu is open.
  local added = not sentence.find_verb(view, line) and verbs.find(game, line)
  if added then return verbs.run(session, added, line:match "%S+%s*(.*)") end
  refuse_unless_free(session, line, own_words)
  local verb, first, second = sentence.parse(view, line, session.interactive)
  if not sentence.find_verb(view, line) then
    -- At a terminal, a thing's name alone is like a tap on it.
    local tapped = session.interactive and sentence.find_thing(view, line, true)
    if not tapped then return refuse_verb(game, view, verb, own_words) end
    verb, first, second = common.need(game:default_verb(tapped)), tapped, nil
  end
  if first == "" then refuse("%q is not a whole input: say what, as in \"%s THING\"", line, line) end
  local taken, refusal = game:act(verb, first, second)
  if refusal and refusal.reason == "thing-absent" then
    refuse_near_miss(view, first)
    refuse_near_miss(view, second or first)
  end
  common.need(taken, refusal)
  session:took_turn()
end

return actions
