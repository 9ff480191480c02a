-- Reads "use rope with hook" as an action. Verbs and things go by id or by shown name.
local spelling = require "talewick.spelling"

local folded = spelling.folded

local sentence = {}

local USUAL_JOINS = { use = { "with", "on" }, give = { "to" } }
local ARTICLES = { "the ", "an? ", "les? ", "la ", "l'", "une? ", "du ", "des " }

---@param view tw.View
---@return { id: string, name: string }[]
function sentence.things(view)
  local things = table.move(view.bag, 1, #view.bag, 1, {})
  return table.move(view.targets, 1, #view.targets, #things + 1, things)
end

---@param words string
---@return string
function sentence.without_article(words)
  words = folded(words)
  for _, article in ipairs(ARTICLES) do
    words = words:gsub("^" .. article, "")
  end
  return words
end

---The things whose name has these words in it, with any article left off.
---@param view tw.View
---@param words string
---@return { id: string, name: string }[]
function sentence.loose_matches(view, words)
  words = sentence.without_article(words)
  local matches = {}
  for _, thing in ipairs(sentence.things(view)) do
    if folded(thing.id) == words or folded(thing.name) == words then return { thing } end
    local name = " " .. folded(thing.name):gsub("'", " ") .. " "
    if name:find(" " .. words:gsub("'", " ") .. " ", 1, true) then matches[#matches + 1] = thing end
  end
  return matches
end

---@param view tw.View
---@param words string
---@param loosely boolean whether a part of a name will do, if only one thing has it
---@return string? id
function sentence.find_thing(view, words, loosely)
  local id = spelling.find(sentence.things(view), words)
  local matches = not id and loosely and sentence.loose_matches(view, words) or {}
  return id or #matches == 1 and matches[1].id or nil
end

---The verb with the longest spelling that begins the line: "look at" wins over "look".
---@param view tw.View
---@param line string
---@return tw.Verb? verb
---@return string rest
function sentence.find_verb(view, line)
  local found, words = nil, 0
  for _, verb in ipairs(view.verbs) do
    for _, spelt in ipairs { verb.id, verb.label } do
      local start = folded(spelt .. " ")
      local count = select(2, start:gsub(" ", ""))
      if count > words and folded(line .. " "):sub(1, #start) == start then
        found, words = verb, count
      end
    end
  end
  return found, (line .. " "):gsub("[^ ]+ +", "", words):match "^(.-) *$"
end

---@param verb tw.Verb
---@return string[]
function sentence.joins(verb)
  local joins = { verb.join }
  return table.move(USUAL_JOINS[verb.id] or {}, 1, #(USUAL_JOINS[verb.id] or {}), #joins + 1, joins)
end

---A name may itself hold the joining word, so the split that names the most things wins.
---@param verb tw.Verb
---@param rest string
---@param find fun(words: string): string?
---@return string first
---@return string? second
local function split_terms(verb, rest, find)
  local best, best_score = { rest }, -1
  for _, join in ipairs(sentence.joins(verb)) do
    for at = 1, #rest do
      if folded(rest:sub(at, at + #join + 1)) == " " .. folded(join) .. " " then
        local first, second = rest:sub(1, at - 1), rest:sub(at + #join + 2)
        local score = (find(first) and 1 or 0) + (find(second) and 1 or 0)
        if score > best_score then
          best, best_score = { first, second }, score
        end
      end
    end
  end
  return find(best[1]) or best[1], best[2] and (find(best[2]) or best[2])
end

---Words that name nothing come back as typed, so that what is wrong with them can be said.
---@param view tw.View
---@param line string
---@param loosely boolean
---@return string verb
---@return string first empty if there is none
---@return string? second
function sentence.parse(view, line, loosely)
  line = line:gsub("%s+", " ")
  local function find(words) return sentence.find_thing(view, words, loosely) end
  local verb, rest = sentence.find_verb(view, line)
  if not verb then return line:match "^(%S*) ?(.*)$" end
  local whole = rest ~= "" and find(rest)
  if whole then return verb.id, whole end
  return verb.id, split_terms(verb, rest, function(words) return words ~= "" and find(words) or nil end)
end

return sentence
