-- What the Tab key offers: whole inputs that begin with what was typed, a word or a name at a time.
local inputs = require "talewick.cli.play.inputs"
local sentence = require "talewick.cli.play.sentence"
local spelling = require "talewick.spelling"
local verbs = require "talewick.cli.play.verbs"

local folded = spelling.folded

local completion = {}

---@param things { name: string }[]?
---@return string[]
local function names_of(things)
  local names = {}
  for index, thing in ipairs(things or {}) do
    names[index] = thing.name
  end
  return names
end

---@param game tw.Game
---@return string[]
local function titles_of(game)
  local titles = {}
  for index, node in ipairs(game:nodes() or {}) do
    titles[index] = node.title
  end
  return titles
end

---@param session tw.cli.Session
---@param view tw.View
---@param word string
---@return string[]?
local function arguments_of(session, view, word)
  local action = session:oldest "action"
  if word == "travel" then return names_of(view.places) end
  if word == "switch" then return names_of(view.players) end
  if word == "outcome" then return action and action.outcomes end
  if word == "start" then return titles_of(session.game) end
  if word == "minigame" then return inputs.MINIGAME_RESULTS end
  if word == "language" then return (session.game:content() or {}).languages end
  return nil
end

---@param game tw.Game
---@param view tw.View
---@return string[]
local function first_words(game, view)
  local words = {}
  for _, verb in ipairs(game:verbs() or {}) do
    words[#words + 1] = verb.available and verb.name .. (verb.args[1] and " " or "") or nil
  end
  for _, verb in ipairs(view.verbs) do
    words[#words + 1] = folded(verb.label) .. " "
  end
  for _, word in ipairs(inputs.WORDS) do
    words[#words + 1] = word .. (inputs.takes_more(word) and " " or "")
  end
  return words
end

---@param view tw.View
---@param verb tw.Verb
---@param rest string what follows the verb
---@return string partial the name being typed
---@return string[] candidates
local function terms_after(view, verb, rest)
  local names, joins = names_of(sentence.things(view)), sentence.joins(verb)
  for _, join in ipairs(joins) do
    local _, last = rest:lower():find(" " .. join:lower() .. " ", 1, true)
    if last then return rest:sub(last + 1), names end
  end
  for _, item in ipairs(joins[1] and view.bag or {}) do
    if folded(rest):sub(1, #folded(item.name) + 1) == folded(item.name) .. " " then
      names[#names + 1] = item.name .. " " .. joins[1] .. " "
    end
  end
  return rest, names
end

---@param typed string
---@param candidates string[]
---@return string[]
local function beginning_with(typed, candidates)
  local matches, seen = {}, {}
  for _, candidate in ipairs(candidates) do
    local key = folded(candidate)
    if key:sub(1, #folded(typed)) == folded(typed) and not seen[key] then
      matches[#matches + 1], seen[key] = candidate, true
    end
  end
  return matches
end

---@param session tw.cli.Session
---@param typed string
---@return string partial the end of `typed` that is being completed
---@return string[] matches
local function matches_for(session, typed)
  local view = session.game:view() --[[@as tw.View]]
  local word, rest = typed:match "^(%S+) +(.*)$"
  local arguments = word and arguments_of(session, view, word:lower())
  if arguments and beginning_with(rest, arguments)[1] then return rest, beginning_with(rest, arguments) end
  local added = word and verbs.find(session.game, typed)
  if added then
    local partial, candidates = verbs.completions(added, rest)
    return partial, beginning_with(partial, candidates)
  end
  local verb, after = sentence.find_verb(view, typed)
  if verb and word and (after ~= "" or typed:find " $") then
    local partial, candidates = terms_after(view, verb, after == "" and "" or after .. typed:match " *$")
    local matches = beginning_with(partial, candidates)
    if matches[1] then return partial, matches end
  end
  local matches, ids = beginning_with(typed, first_words(session.game, view)), {}
  for index, each in ipairs(view.verbs) do
    ids[index] = each.id .. " "
  end
  return typed, matches[1] and matches or beginning_with(typed, ids)
end

---@param words string[]
---@return string
local function shared_start(words)
  local start = words[1]
  for _, word in ipairs(words) do
    while folded(word):sub(1, #folded(start)) ~= folded(start) do
      start = start:sub(1, utf8.offset(start, -1) - 1)
    end
  end
  return start
end

---@param session tw.cli.Session
---@param typed string the line before the cursor
---@return string? completed
---@return string? listing when there are several, and nothing more can be added
function completion.complete(session, typed)
  local partial, matches = matches_for(session, typed)
  if not matches[1] then return nil end
  local start = shared_start(matches)
  local completed = typed:sub(1, #typed - #partial) .. session.style:paint(nil, start)
  if #matches == 1 or #start > #partial then return completed end
  return typed, session.style:paint(nil, (table.concat(matches, ", "):gsub(" ,", ",")))
end

return completion
