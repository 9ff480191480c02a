-- What the heading of a spreadsheet's column says that it holds.
local words = require "talewick.import.words"

local headings = {}

---@class tw.import.Heading
---@field role "text"|"weight"|"range"|"tags"|"credit"|"numbers"|"low"|"high"|nil
---@field name string as a field or a tag
---@field rank integer? of several columns that could be the text, the one with the lowest rank is
---@field dice string? the formula that it names
---@field names_roll boolean? for a bound: whether it also names dice or a roll, as "Min roll" does

local KNOWN = {
  text = "text texte result resultat entry entree outcome name nom item objet encounter rencontre event evenement "
    .. "effect effet description value valeur",
  weight = "weight poids ponderation probability probabilite chance odds frequency frequence",
  range = "roll die dice range de jet lancer tirage plage intervalle die_roll dice_roll jet_de_de roll_range "
    .. "dice_range lancer_de_de",
  tags = "tag etiquette mot_cle mots_cle",
  credit = "source licence license attribution",
}
local ROLES, RANKS, rank = {}, {}, 0
for role, list in pairs(KNOWN) do
  for heading in list:gmatch "%S+" do
    rank = rank + 1
    ROLES[heading], ROLES[heading .. "s"], RANKS[heading], RANKS[heading .. "s"] = role, role, rank, rank
  end
end
headings.LAST_RANK = rank + 1

local LOW = words.set "min minimum mini from low lower lowest start de debut"
local HIGH = words.set "max maximum maxi to high upper highest end a fin"
local ROLL_WORDS =
  words.set "roll rolls die dice range result total score value bound on a of the de des du jet lancer tirage valeur"
local ROW_NUMBERS = words.set "# n° nº № no no. nr nr. num num."
-- Words that change what dice give. They stay in the formula, which is then refused, since no dice have such words.
local RULE_WORDS = words.set(
  "keep drop take highest lowest higher lower best worst exploding explode explodes reroll twice plus minus times "
    .. "adv dis garder meilleur meilleurs pire explosif explosifs moins fois"
)
local FUNCTIONS = words.set "min max floor ceil round abs"
local ADVANTAGES = { advantage = "adv", avantage = "adv", disadvantage = "dis", desavantage = "dis" }
local SIGNS = { ["×"] = "*", ["–"] = "-", ["−"] = "-", ["\u{A0}"] = " ", ["\u{202F}"] = " " }

---@param text string
---@return string
local function key_of(text) return words.slug(text, "_"):lower() end

---@param word string
---@return boolean
local function has_die(word)
  for _, pattern in ipairs { "%d*[dD][%d%%]", "%d*[dD][(%[][%d-]", "dF%f[%A]", "%d+[dD][fF]%f[%A]" } do
    if word:find("%f[%w]" .. pattern) then return true end
  end
  return false
end

---Splits a heading into words, and spells its dice as formulas do.
---@param text string
---@return string[]
local function split(text)
  local spelt = text:gsub(utf8.charpattern, SIGNS):gsub("%f[%w](%d*)[wW](%d+)%f[%W]", "%1d%2")
  spelt = spelt:gsub("%f[%a][dD]00%f[%D]", "d100"):gsub("([%d)]) ?[xX] ?(%d)", "%1*%2")
  spelt = spelt:gsub("%f[%w]([dD]) (%d)", "%1%2"):gsub("%f[%w](%d*)[dD]é ?(%d+)", "%1d%2")
  spelt = spelt:gsub("%f[%w](%a%a+)%(", function(word) return not FUNCTIONS[word] and word .. " (" end)
  local found = {}
  for word in spelt:gsub("_", " "):gsub("(%l%l)(%u%l)", "%1 %2"):gsub("%(([^%d()%%]*)%)", " %1 "):gmatch "%S+" do
    local advantage = ADVANTAGES[key_of(word)]
    if advantage and (found[#found] == "with" or found[#found] == "avec") then found[#found] = nil end
    found[#found + 1] = advantage or word:gsub("[:.,?]$", "")
  end
  return found
end

---Finds the formula in a text such as "Roll (2d6)" or "d20 Weather".
---@param text string
---@return string? formula which may not be valid
---@return string[] others the words around it
function headings.find_dice(text)
  local all, first, last = split(text), nil, nil
  for index, word in ipairs(all) do
    if has_die(word) then first, last = first or index, index end
  end
  if not first then return nil, all end
  local function is_arithmetic(index)
    -- In "Weather - d6" and "d6 - Weather", the dash is only punctuation.
    if all[index] == "-" then return (all[index - 1] or ""):find "%d" and (all[index + 1] or ""):find "%d" end
    return (all[index] or ""):find "^[+*/^-]" or (all[index] or ""):find "[+*/^-]$"
  end
  while all[first - 1] and (is_arithmetic(first - 1) or is_arithmetic(first)) do
    first = first - 1
  end
  while all[last + 1] and (is_arithmetic(last + 1) or is_arithmetic(last)) do
    last = last + 1
  end
  local formula, others = {}, {}
  for index, word in ipairs(all) do
    table.insert((index >= first and index <= last or RULE_WORDS[key_of(word)]) and formula or others, word)
  end
  local joined = table.concat(formula, " ")
  return (joined:find "^%b()$" or joined:find "^%b[]$") and joined:sub(2, -2) or joined, others
end

---@param others string[]
---@return string[] keys of those that say more than "this is a roll"
local function telling(others)
  local keys = {}
  for _, word in ipairs(others) do
    local key = key_of(word)
    keys[#keys + 1] = not ROLL_WORDS[key] and key ~= "" and key or nil
  end
  return keys
end

---@param text string
---@return tw.import.Heading
function headings.read(text)
  local name = key_of(text)
  local tag_word, tag = text:match "^([^:.]+)[:.](.+)$"
  if tag and ROLES[key_of(tag_word)] == "tags" then return { role = "tags", name = key_of(tag) } end
  if ROW_NUMBERS[words.lower(text)] then return { role = "numbers", name = name } end
  local word = key_of(text:match "^[^(]*")
  -- "Weight (kg)" is a fact about the entry, and not its odds.
  if ROLES[word] == "weight" and word ~= name then return { name = name } end
  local dice, others = headings.find_dice(text)
  local keys, role = telling(others), ROLES[word]
  local bound = #others == 1 and key_of(others[1]) or #keys == 1 and keys[1]
  -- "Dé" is a die, and "De" is "from".
  if text:find "^[dD]é" and #others == 1 then bound = false end
  if LOW[bound] or HIGH[bound] then
    local names_roll = dice ~= nil or name:find "roll" ~= nil or name:find "%f[%a]jet%f[%A]" ~= nil
    return { role = LOW[bound] and "low" or "high", name = name, dice = dice, names_roll = names_roll }
  end
  if dice and #keys == 0 and role ~= "text" then role = "range" end
  return { role = role, name = role == "tags" and "tag" or name, rank = RANKS[name], dice = dice }
end

return headings
