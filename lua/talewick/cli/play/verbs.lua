-- The verbs that plugins add, as they are typed: "craft club", or 'name "Old Tom" loud=true'.
local common = require "talewick.cli.common"
local sentence = require "talewick.cli.play.sentence"
local spelling = require "talewick.spelling"

local verbs = {}

local ESCAPES = { n = "\n", r = "\r", t = "\t" }

---Double quotes keep spaces, and within them a backslash keeps the next character.
---@param text string
---@return string[]
function verbs.words(text)
  local words, word, is_quoted, is_escaped = {}, nil, false, false
  for character in text:gmatch "." do
    if is_escaped then
      word, is_escaped = word .. (ESCAPES[character] or character), false
    elseif character == '"' then
      word, is_quoted = word or "", not is_quoted
    elseif character == "\\" and is_quoted then
      is_escaped = true
    elseif is_quoted or not character:find "%s" then
      word = (word or "") .. character
    else
      words[#words + 1], word = word, nil
    end
  end
  if is_quoted then error(common.problem("Refused", "a quotation mark is not closed"), 0) end
  words[#words + 1] = word
  return words
end

---@param game tw.Game
---@return string[]
function verbs.names(game)
  local names = {}
  for index, verb in ipairs(game:verbs() or {}) do
    names[index] = verb.name
  end
  return names
end

---@param game tw.Game
---@param line string
---@return tw.PluginVerb? verb that the line begins with
function verbs.find(game, line)
  local word = spelling.folded(line:match "%S*")
  for _, verb in ipairs(game:verbs() or {}) do
    if spelling.folded(verb.name) == word then return verb end
  end
  return nil
end

---An item, or anything else that the verb offers, may be typed by its shown name.
---@param session tw.cli.Session
---@param argument tw.VerbArgument?
---@param words string
---@return string? id
local function id_for(session, argument, words)
  if not argument or argument.type ~= "item" and not argument.completions then return nil end
  local id = sentence.find_thing(common.need(session.game:view()), words, session.interactive)
  local meant = argument.type == "item" and id or nil
  for _, offered in ipairs(argument.completions or {}) do
    if offered == words then return words end
    if offered == id or spelling.folded(tostring(offered)) == spelling.folded(words) then meant = tostring(offered) end
  end
  return meant
end

---@param session tw.cli.Session
---@param verb tw.PluginVerb
---@param rest string
function verbs.run(session, verb, rest)
  local whole = rest ~= "" and id_for(session, verb.args[1], rest)
  local words = whole and { whole } or verbs.words(rest)
  for index, word in ipairs(whole and {} or words) do
    words[index] = id_for(session, verb.args[index], word) or word
  end
  common.need(session.game:verb(verb.name, words))
  session:took_turn()
end

---@param verb tw.PluginVerb
---@param rest string what has been typed after it
---@return string partial the word being typed
---@return string[] candidates
function verbs.completions(verb, rest)
  local last, candidates = verb.args[#verb.args], {}
  local argument = verb.args[select(2, rest:gsub("%S+%s", "")) + 1] or last and last.many and last or {}
  for index, offered in ipairs(argument.completions or {}) do
    candidates[index] = tostring(offered):find "%s" and '"' .. offered .. '"' or tostring(offered)
  end
  return rest:match "%S*$", candidates
end

---@param game tw.Game
---@return string? help a line for each verb, if there are any
function verbs.help(game)
  local lines = {}
  for index, verb in ipairs(game:verbs() or {}) do
    local form = { verb.name }
    for _, argument in ipairs(verb.args) do
      local word = argument.name:upper() .. (argument.many and "..." or "")
      form[#form + 1] = argument.optional and "[" .. word .. "]" or word
    end
    lines[index] = string.format("%-26s %s", table.concat(form, " "), verb.help or ""):gsub(" +$", "")
  end
  return lines[1] and table.concat(lines, "\n")
end

return verbs
