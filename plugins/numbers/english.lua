-- Numbers in British English.
local english = {}

local SMALL = {
  [0] = "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
  "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
}
local TENS = { "ten", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety" }
local SCALES = { { 1000000000, "billion" }, { 1000000, "million" }, { 1000, "thousand" }, { 100, "hundred" } }

---@param number integer
---@return string
function english.in_words(number)
  if number < 0 then return "minus " .. english.in_words(-number) end
  if number < 20 then return SMALL[number] end
  for _, scale in ipairs(SCALES) do
    local count, rest = number // scale[1], number % scale[1]
    if count > 0 then
      local head = english.in_words(count) .. " " .. scale[2]
      return rest == 0 and head or head .. (rest < 100 and " and " or " ") .. english.in_words(rest)
    end
  end
  return TENS[number // 10] .. (number % 10 == 0 and "" or "-" .. SMALL[number % 10])
end

---@param number integer
---@return string
function english.ordinal(number)
  local is_teen = number % 100 // 10 == 1
  return number .. (not is_teen and ({ "st", "nd", "rd" })[number % 10] or "th")
end

return english
