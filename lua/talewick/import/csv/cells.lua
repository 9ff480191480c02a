-- Finds the dice and the [references] in a cell's text, and tells them from what only looks like them.
local dice = require "talewick.import.csv.dice"
local lpeg = require "lpeg"
local tw = require "talewick"
local words = require "talewick.import.words"

local P, R, S, C, Cc, Cg, Cp, Cs, Ct = lpeg.P, lpeg.R, lpeg.S, lpeg.C, lpeg.Cc, lpeg.Cg, lpeg.Cp, lpeg.Cs, lpeg.Ct

local cells = {}

local LONGEST_FORMULA = 256

---One of `formula`, `reference` and `literal`, or else `doubtful`: a die such as "d20" that is left as text.
---@class tw.import.Mark
---@field first integer its first byte in the text
---@field after integer the byte after its last
---@field formula string?
---@field reference string?
---@field literal string? what a backslash has made plain text
---@field doubtful string?

-- A die with no count is a thing, and not a roll, beside these words: "a d6", "d20 of fate".
local WORDS_BEFORE_THING = words.set "a an the this that your his her their my one un une le ce son votre room"
local WORDS_AFTER_THING = words.set "of in on with from for and or that which is die dice system table made en et ou"
local USUAL_DICE = words.set "d2 d3 d4 d5 d6 d8 d10 d12 d20 d30 d66 d100 d1000 d%"
local UNITS = words.set "gp sp cp pp ep gc po pa pc hp pv xp ft m km kg lb lbs h min damage dmg"

local digit, space = R "09", P " " + "\u{A0}" + "\u{202F}"
local letter = R("az", "AZ") + "_" + -P "×" * R "\195\225" * R "\128\191" ^ 1
local word = (letter + digit) ^ 1
local unit = lpeg.Cmt(letter ^ 1, function(_, _, found) return UNITS[found:lower()] end)
local number = Cs(digit * digit ^ -2 * (S ",." / "" * digit * digit * digit * -digit + space / "" * "000") ^ 1)
  + C(digit ^ 1)
local comparison = (P ">=" + "<=" + S "<>=") * digit ^ 1
-- In "Lose 1d6!" the mark ends a sentence, but in "3d6! gold" the dice explode.
local explosion = P "!" * P "!" ^ -1 * (P "p" * -letter + #(S "+-*<>kdc)" + " " * R "az"))
local modifier = (P "kh" + "kl" + "dh" + "dl") * (digit ^ 1 + -letter)
  + (P "min" + "max" + "ro" + S "kdrf") * digit ^ 1
  + (P "ro" + S "rc") ^ -1 * comparison
  + explosion
local die = Cs(digit ^ 0 * S "dD" * (digit ^ 1 * (P "," / "" * "000") ^ 0 + "%" + "F") * modifier ^ 0)
local times = (S "xX*" + "×") * Cc "*"
local plus_or_minus = C "+" + (P "-" + "–" + "−") * Cc "-"
local amount = number * -(S ".," * digit)
local operand = (die + amount) * (#times + #unit + -letter)
-- In "1d4 +1 arrows" the bonus belongs to the arrows, but not in "1d8 +1 damage".
local step = plus_or_minus * operand
  + space * plus_or_minus * (space * operand + operand * (#(space * unit) + -(space * letter)))
  + space ^ -1 * times * space ^ -1 * operand
  + C "/" * amount * -letter

---In "1d4+1 x 10", all that comes before the sign is multiplied.
local function add_step(formula, sign, value)
  local is_sum = formula:find "^%d*[dD].*[+-]%d+$"
  return (sign == "*" and is_sum and "(" .. formula .. ")" or formula) .. sign .. value
end

---@param pieces string[] an operand, and then signs and operands in turn
---@return string
local function folded(pieces)
  -- A formula this long is refused later, so its brackets do not matter.
  if #pieces > LONGEST_FORMULA then return table.concat(pieces) end
  local formula = pieces[1]
  for index = 2, #pieces, 2 do
    formula = add_step(formula, pieces[index], pieces[index + 1])
  end
  return formula
end

-- In "Level 3 - 2d6 orcs" the dash is only punctuation.
local lead = number * (plus_or_minus + space * C "+" * space + space ^ -1 * times * space ^ -1)
local sum = Ct(lead ^ -1 * #die * operand * step ^ 0) / folded
local formula = Ct(("(" * sum * ")" / "(%1)") * #(space ^ -1 * times) * step ^ 1) / folded + sum
local only_formula = formula * -1
local inside = C((1 - S "[]\n") ^ 1)
local link = "[" * (1 - S "[]\n") ^ 1 * "](" * (1 - S "() \n") ^ 1 * ")"
local address = P "http" * P "s" ^ -1 * "://" * (1 - S " \n") ^ 0
local bracketed = "[[" * inside * "]]" + "[" * inside * "]"
local mark = Ct(
  Cg(Cp(), "first")
    * ("\\" * Cg(C(bracketed + formula) / 1, "literal") + Cg(bracketed, "reference") + Cg(formula, "formula"))
    * Cg(Cp(), "after")
)
local marks = Ct((link + address + mark + P "#" ^ -1 * word * ("." * #digit * word) ^ 0 + 1) ^ 0)

---Whether the whole of a text is a formula that has dice. Labels and comments, which a formula may have, do not count.
---@param text string
---@return boolean
function cells.is_formula(text)
  if not text:find "[dD][%d%%F(%[]" or text:find "#" or text:find "/[/%d ]*[/dD]" or text:find "%[%a" then
    return false
  end
  local has_word = text:gsub(" adv", ""):gsub(" dis", ""):find "[%w%%] +%a"
  -- These mean something else in a sheet than in a formula.
  local is_idiom = text:find "[dD]66" or text:find "[dD]88" or text:find "%d[+-]%d+ ?%*"
  return not has_word and not is_idiom and tw.is_dice(text) ~= nil
end

---Whether a die with no count is rolled: "d6 rats" is, but not "a d6".
---@param text string
---@param found tw.import.Mark
---@return boolean
local function counts_something(text, found)
  local before = text:sub(math.max(1, found.first - 12), found.first - 1):match "(%a+) $" or ""
  local after = text:match("^ ?([%a\128-\255]+)", found.after)
  return after ~= nil and not WORDS_BEFORE_THING[before:lower()] and not WORDS_AFTER_THING[after:lower()]
end

---@param written string
---@return string formula in which a d66, a d666 or a d88 is read as digits
local function with_digit_dice(written)
  return (
    written:gsub("%f[%w]1?[dD](%d+)%f[%W]", function(sides)
      local is_digits = sides == "66" or sides == "666" or sides == "88"
      return is_digits and "(" .. dice.as_digits(tonumber(sides) --[[@as integer]]) .. ")"
    end)
  )
end

---@param text string
---@param found tw.import.Mark
---@param is_field boolean
---@return tw.import.Mark? mark nothing if it is plain text
local function judged(text, found, is_field)
  if found.reference then
    local inner = words.trim(found.reference)
    local whole = cells.is_formula(inner) and inner or only_formula:match(inner)
    found.formula, found.reference = whole, not whole and inner or nil
  elseif found.formula and found.formula:find "^[dD][%d%%F]+$" then
    if not USUAL_DICE[found.formula:lower()] then return nil end
    local is_whole_field = is_field and #found.formula == #text
    if not is_whole_field and not counts_something(text, found) then
      found.doubtful, found.formula = found.formula, nil
    end
  end
  found.formula = found.formula and with_digit_dice(found.formula)
  return found
end

---@param text string
---@param is_field boolean a die alone, such as "d20", is rolled in a field, but as a row's text it is a name
---@return tw.import.Mark[]
function cells.find_marks(text, is_field)
  if not text:find "[dD][%d%%F]" and not text:find "%[" then return {} end
  if not text:find "^[dD][%d%%F]+$" and cells.is_formula(text) then
    return { { first = 1, after = #text + 1, formula = text } }
  end
  local kept = {}
  for _, found in ipairs(marks:match(text)) do
    kept[#kept + 1] = judged(text, found, is_field)
  end
  return kept
end

return cells
