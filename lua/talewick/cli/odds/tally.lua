-- Counts the values of one field, in bounded memory.

local MOST_DISTINCT, MOST_BYTES = 10000, 2000000

-- Past this, the ends of a range could overflow.
local LARGEST_NUMBER = 1000000000000000000

---@class tw.cli.Tally
---@field total integer
---@field texts table<string, integer> exact counts of the values that were met while there was room
---@field distinct integer
---@field bytes integer
---@field overflowed boolean whether any value is missing from `texts`
---@field numbers table<number, integer>? counts by value, or by range; nil once a value is no number
---@field ranges integer the keys of `numbers`
---@field width number? of those ranges, whose keys are then their indexes
---@field whole boolean
---@field sum number
---@field least number
---@field greatest number
local Tally = {}
Tally.__index = Tally

---@return tw.cli.Tally
function Tally.new()
  local tally = { total = 0, texts = {}, distinct = 0, bytes = 0, overflowed = false, numbers = {}, ranges = 0 }
  tally.whole, tally.sum, tally.least, tally.greatest = true, 0.0, math.huge, -math.huge
  return setmetatable(tally, Tally)
end

---Which range a number falls in. Ranges include their upper end, as 1 to 5 and 6 to 10 do; the nudge absorbs rounding.
---@param number number
---@param width number
---@return number
function Tally.range_of(number, width)
  if math.type(number) == "integer" and math.type(width) == "integer" then return (number - 1) // width end
  return math.ceil(number / width - 1e-9) - 1
end

---The counts by ranges of `width`, which is a multiple of the tally's own.
---@param width number
---@return table<number, integer> counts
---@return integer ranges
function Tally:regrouped(width)
  local counts, ranges = {}, 0
  for key, count in pairs(self.numbers) do
    local index = Tally.range_of(self.width and (key + 1) * self.width or key, width)
    counts[index], ranges = (counts[index] or 0) + count, ranges + (counts[index] and 0 or 1)
  end
  return counts, ranges
end

---@param number number
function Tally:add_number(number)
  self.sum, self.whole = self.sum + number, self.whole and math.type(number) == "integer"
  self.least, self.greatest = math.min(self.least, number), math.max(self.greatest, number)
  local numbers, key = assert(self.numbers), self.width and Tally.range_of(number, self.width) or number
  if not numbers[key] then self.ranges = self.ranges + 1 end
  numbers[key] = (numbers[key] or 0) + 1
  local width = self.width or self.whole and 1 or 1e-6
  while self.ranges > MOST_DISTINCT do
    width = width * 10
    self.numbers, self.ranges = self:regrouped(width)
    self.width = width
  end
end

---Only plain decimals count as numbers: "007" and "0x1F" are labels.
---@param text string
---@return number?
local function number_in(text)
  local number = (text:find "^%-?%d+$" or text:find "^%-?%d+%.%d+$") and not text:find "^%-?0%d" and tonumber(text)
  return number and number >= -LARGEST_NUMBER and number <= LARGEST_NUMBER and number or nil
end

---@param text string
function Tally:add(text)
  self.total = self.total + 1
  if self.texts[text] then
    self.texts[text] = self.texts[text] + 1
  elseif self.distinct < MOST_DISTINCT and self.bytes < MOST_BYTES then
    self.texts[text], self.distinct, self.bytes = 1, self.distinct + 1, self.bytes + #text
  else
    self.overflowed = true
  end
  local number = self.numbers and number_in(text)
  if number then
    self:add_number(number)
  else
    self.numbers = nil
  end
end

return Tally
