-- Reads "use rope with hook" as an action. Verbs and things go by id or by shown name.
local sentence = {}

local USUAL_JOINS = { use = "with", give = "to" }

---Case is ignored for A to Z and for the accented letters of Latin-1.
---@param text string
---@return string
local function folded(text)
  local lowered = text
    :lower()
    :gsub("\195([\128-\158])", function(byte) return "\195" .. string.char(byte:byte() + 32) end)
  return (lowered:gsub("\u{A0}", " "):gsub("%s+", " "))
end

---@param view tw.View
---@param words string
---@return string? id
local function find_thing(view, words)
  for _, key in ipairs { "id", "name" } do
    for _, things in ipairs { view.bag, view.targets } do
      for _, thing in ipairs(things) do
        if folded(thing[key]) == folded(words) then return thing.id end
      end
    end
  end
  return nil
end

---The verb with the longest spelling that begins the line: "look at" wins over "look".
---@param view tw.View
---@param line string
---@return tw.Verb? verb
---@return string rest
local function find_verb(view, line)
  local found, length = nil, 0
  for _, verb in ipairs(view.verbs) do
    for _, spelling in ipairs { verb.id, verb.label } do
      if #spelling > length and folded(line .. " "):sub(1, #spelling + 1) == folded(spelling .. " ") then
        found, length = verb, #spelling
      end
    end
  end
  return found, line:sub(length + 2)
end

---A name may itself hold the joining word, so the split that names the most things wins.
---@param view tw.View
---@param verb tw.Verb
---@param rest string
---@return string first
---@return string? second
local function split_terms(view, verb, rest)
  local best, best_score = { rest }, -1
  for _, join in ipairs { verb.join or USUAL_JOINS[verb.id], USUAL_JOINS[verb.id] } do
    for at = 1, #rest do
      if folded(rest:sub(at, at + #join + 1)) == " " .. folded(join) .. " " then
        local first, second = rest:sub(1, at - 1), rest:sub(at + #join + 2)
        local score = (find_thing(view, first) and 1 or 0) + (find_thing(view, second) and 1 or 0)
        if score > best_score then
          best, best_score = { first, second }, score
        end
      end
    end
  end
  return find_thing(view, best[1]) or best[1], best[2] and (find_thing(view, best[2]) or best[2])
end

---Words that name nothing come back as typed, so that the engine can say what is wrong with them.
---@param view tw.View
---@param line string
---@return string verb
---@return string first empty if there is none
---@return string? second
function sentence.parse(view, line)
  line = line:gsub("%s+", " ")
  local verb, rest = find_verb(view, line)
  if not verb then return line:match "^(%S*) ?(.*)$" end
  local whole = find_thing(view, rest)
  if whole then return verb.id, whole end
  return verb.id, split_terms(view, verb, rest)
end

return sentence
