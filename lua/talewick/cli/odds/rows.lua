-- Chooses the rows that stand for a tally.
local rows = {}

-- When there are too many rows, each end may fold this share of the sample into one.
local TAIL = 0.002

---@class tw.cli.Row
---@field label string
---@field count integer
---@field is_rest boolean? it stands for many results, so it has no bar

---@param number number
---@return string
local function spelt(number) return string.format(math.type(number) == "integer" and "%d" or "%.14g", number) end

---@param counts table<number, integer>
---@return number[]
local function sorted_keys(counts)
  local keys = {}
  for key in pairs(counts) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---Walks in from one end of `keys` while what it passes is negligible.
---@param counts table<number, integer>
---@param keys number[]
---@param step integer 1 from the low end, -1 from the high
---@param total integer
---@return integer index of the first key kept
---@return integer passed
local function trim(counts, keys, step, total)
  local index, passed = step > 0 and 1 or #keys, 0
  while passed + counts[keys[index]] <= total * TAIL do
    index, passed = index + step, passed + counts[keys[index]]
  end
  return index, passed
end

---@param tally tw.cli.Tally
---@param key number
---@param width number?
---@return string low
---@return string high
local function bounds(tally, key, width)
  if not width then return spelt(key), spelt(key) end
  local low, high = key * width + (tally.whole and 1 or 0), (key + 1) * width
  return spelt(math.max(low, tally.least)), spelt(math.min(high, tally.greatest))
end

---@param tally tw.cli.Tally
---@param width number? nil for a row to each value
---@param most integer
---@return tw.cli.Row[]? rows nil if they are too many
local function rows_of_width(tally, width, most)
  local counts = assert(width and tally:regrouped(width) or tally.numbers)
  local keys, made = sorted_keys(counts), {}
  local first, under, last, over = 1, 0, #keys, 0
  if width or #keys > most then
    first, under = trim(counts, keys, 1, tally.total)
    last, over = trim(counts, keys, -1, tally.total)
  end
  if last - first + 1 + math.min(under, 1) + math.min(over, 1) > most then return nil end
  if under > 0 then
    made[1] = { label = select(2, bounds(tally, keys[first - 1], width)) .. " or less", count = under }
  end
  for index = first, last do
    local low, high = bounds(tally, keys[index], width)
    made[#made + 1] = { label = low == high and low or low .. " to " .. high, count = counts[keys[index]] }
  end
  if over > 0 then made[#made + 1] = { label = bounds(tally, keys[last + 1], width) .. " or more", count = over } end
  return made
end

---A row to each value if they fit, else to each of the narrowest round ranges that do.
---@param tally tw.cli.Tally
---@param most integer
---@return tw.cli.Row[]
function rows.numeric(tally, most)
  local made, unit = rows_of_width(tally, tally.width, most), tally.width or tally.whole and 1 or 1e-6
  while not made do
    made = rows_of_width(tally, unit * 2, most)
      or rows_of_width(tally, unit * 5, most)
      or rows_of_width(tally, unit * 10, most)
    unit = unit * 10
  end
  return made
end

---The commonest texts, and how much of the sample they leave.
---@param tally tw.cli.Tally
---@param most integer
---@return tw.cli.Row[] rows
---@return integer rest
function rows.commonest(tally, most)
  local all = {}
  for text, count in pairs(tally.texts) do
    all[#all + 1] = { label = text, count = count }
  end
  table.sort(all, function(left, right)
    if left.count ~= right.count then return left.count > right.count end
    return left.label < right.label
  end)
  local made, rest = {}, tally.total
  for index = 1, math.min(#all, (#all > most or tally.overflowed) and most - 1 or most) do
    made[index], rest = all[index], rest - all[index].count
  end
  return made, rest
end

return rows
