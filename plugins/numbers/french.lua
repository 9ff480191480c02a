-- Numbers in the French of France, with the traditional hyphens.
local french = {}

local SMALL = {
  [0] = "zéro", "un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix",
  "onze", "douze", "treize", "quatorze", "quinze", "seize", "dix-sept", "dix-huit", "dix-neuf",
}
local TENS =
  { [20] = "vingt", [30] = "trente", [40] = "quarante", [50] = "cinquante", [60] = "soixante", [80] = "quatre-vingt" }
local SCALES = { { 1000000000, "milliard" }, { 1000000, "million" }, { 1000, "mille" }, { 100, "cent" } }

---@param number integer from 20 to 99
---@return string
local function tens_in_words(number)
  -- From sixty on, French counts in twenties.
  local base = number < 60 and number // 10 * 10 or number // 20 * 20
  local rest = number - base
  if rest == 0 then return TENS[base] .. (base == 80 and "s" or "") end
  return TENS[base] .. (rest % 10 == 1 and base < 80 and " et " or "-") .. SMALL[rest]
end

---@param count integer
---@param scale string
---@param is_last boolean nothing follows
---@return string
local function multiple(count, scale, is_last)
  local words = french.in_words(count)
  if scale == "million" or scale == "milliard" then return words .. " " .. scale .. (count > 1 and "s" or "") end
  if count == 1 then return scale end
  if scale == "cent" then return words .. (is_last and " cents" or " cent") end
  -- Mille is no noun, so cents and quatre-vingts lose their s before it.
  return words:gsub("ts$", "t") .. " mille"
end

---@param number integer
---@param is_feminine boolean?
---@return string
function french.in_words(number, is_feminine)
  if is_feminine then return (french.in_words(number):gsub("un$", "une")) end
  if number < 0 then return "moins " .. french.in_words(-number) end
  if number < 20 then return SMALL[number] end
  for _, scale in ipairs(SCALES) do
    local count, rest = number // scale[1], number % scale[1]
    if count > 0 and rest == 0 then return multiple(count, scale[2], true) end
    if count > 0 then return multiple(count, scale[2], false) .. " " .. french.in_words(rest) end
  end
  return tens_in_words(number)
end

---@param number integer
---@param is_feminine boolean
---@return string
function french.ordinal(number, is_feminine) return number .. (number ~= 1 and "e" or is_feminine and "re" or "er") end

return french
