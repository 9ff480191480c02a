-- In how many ways a table's dice can give each total.
local ranges = require "talewick.import.csv.ranges"
local tw = require "talewick"

local dice = {}

---@class tw.import.Dice
---@field least integer
---@field most integer ranges.MOST for dice that explode
---@field ways fun(low: integer, high: integer): integer to roll a total from `low` to `high`

---Dice whose totals are all equally likely.
---@param least integer
---@param most integer
---@return tw.import.Dice
function dice.even(least, most)
  local function ways(low, high) return math.max(0, math.min(high, most) - math.max(low, least) + 1) end
  return { least = least, most = most, ways = ways }
end

---@param formula string
---@return integer? sides if the formula is one plain die
function dice.sides_of(formula)
  local sides = formula:lower():gsub("%%", "100"):match "^1?d([1-9]%d*)$"
  return sides and #sides < 10 and math.tointeger(tonumber(sides)) or nil
end

---The formula for dice that are read as digits: for 66, "d6*10+d6".
---@param sides integer
---@return string? formula nothing unless there are 2 to 5 digits, each of them from 2 to 9
function dice.as_digits(sides)
  local digits, terms = tostring(sides), {}
  if not digits:find "^[2-9][2-9]+$" or #digits > 5 then return nil end
  for index = 1, #digits do
    terms[index] = "d" .. digits:sub(index, index) .. (index < #digits and "*1" .. ("0"):rep(#digits - index) or "")
  end
  return table.concat(terms, "+")
end

---@param formula string
---@param ceiling integer the highest total that must be told from those above it
---@return tw.import.Dice? dice
---@return string? message why there are none
function dice.of_formula(formula, ceiling)
  local odds, err = tw.dice_odds(formula, ceiling)
  if not odds then return nil, err and err.message end
  local totals, running = odds.totals, { [0] = 0 }
  for index, ways in ipairs(odds.ways) do
    running[index] = running[index - 1] + ways
  end
  local function ways_up_to(total)
    local low, high = 0, #totals
    while low < high do
      local middle = (low + high + 1) // 2
      if totals[middle] <= total then
        low = middle
      else
        high = middle - 1
      end
    end
    return running[low]
  end
  local function ways(low, high) return ways_up_to(high) - ways_up_to(low - 1) end
  return { least = totals[1], most = odds.is_open and ranges.MOST or totals[#totals], ways = ways }
end

return dice
