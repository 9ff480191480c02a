-- Filters for whole numbers. Each file of locales/ names the module that spells numbers in its language.
local tw = require "talewick"

---@class numbers.Language
---@field ordinal fun(number: integer, is_feminine: boolean): string
---@field in_words fun(number: integer, is_feminine: boolean): string

local LARGEST = 999999999999

---@param text string
---@param least integer
---@param most integer
---@return integer
local function whole_number(text, least, most)
  local number = math.tointeger(tonumber(text))
  if number and number >= least and number <= most then return number end
  error(string.format('it takes a whole number from %d to %d, not "%s"', least, most, text))
end

---@param entry tw.plugin.Entry
---@return numbers.Language
local function language_of(entry) return (require(tw.text("speller", nil, entry.locale))) end

for name, least in pairs { ordinal = 0, in_words = -LARGEST } do
  tw.filter(name, {
    entry = true,
    ---@param entry tw.plugin.Entry
    ---@param gender string?
    run = function(entry, gender)
      if gender and gender ~= "m" and gender ~= "f" and gender ~= "n" then error "a gender is 'm', 'f' or 'n'" end
      return language_of(entry)[name](whole_number(entry.text, least, LARGEST), (gender or entry.gender) == "f")
    end,
  })
end

local NUMERALS = { "M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I" }
local VALUES = { 1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1 }

tw.filter("roman", function(text)
  local rest, written = whole_number(text, 1, 3999), ""
  for index, value in ipairs(VALUES) do
    written, rest = written .. NUMERALS[index]:rep(rest // value), rest % value
  end
  return written
end)

local WORTH = { gold = 100, silver = 10, copper = 1 }

tw.filter("coins", {
  entry = true,
  ---@param entry tw.plugin.Entry
  ---@param unit string? the metal that the amount is counted in
  run = function(entry, unit)
    unit = unit or "copper"
    if not WORTH[unit] then error "a metal is 'gold', 'silver' or 'copper'" end
    local rest, parts = whole_number(entry.text, 0, LARGEST) * WORTH[unit], {}
    local function coins(count, metal) return tw.text(metal, { count = count }, entry.locale) end
    for _, metal in ipairs { "gold", "silver", "copper" } do
      if rest >= WORTH[metal] then parts[#parts + 1] = coins(rest // WORTH[metal], metal) end
      rest = rest % WORTH[metal]
    end
    local last = table.remove(parts) or coins(0, unit)
    return parts[1] and tw.text("list", { others = table.concat(parts, ", "), last = last }, entry.locale) or last
  end,
})
