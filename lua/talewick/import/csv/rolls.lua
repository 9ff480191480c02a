-- Turns a spreadsheet's column of rolls into weights: for each row, the number of ways to roll it.
local dice = require "talewick.import.csv.dice"
local ranges = require "talewick.import.csv.ranges"

local rolls = {}

local LEAST, MOST = ranges.LEAST, ranges.MOST

---@param source tw.import.Source
---@param cell tw.import.Cell
---@return tw.import.Span[]
local function read_spans(source, cell)
  local spans = ranges.read(cell.text)
  if not spans and ranges.is_date(cell.text) then
    local message = "{found:%q} looks like a range that a spreadsheet made a date"
    source:refuse(cell.at, "range-as-date", message, "format the column as text and retype it", cell.text)
  end
  if not spans then
    local fix = "write a number, or a range such as 01-15"
    source:refuse(cell.at, "roll-invalid", "{found:%q} is not a roll", fix, (cell.text:gsub("\n", " ")))
  end
  return spans --[[@as tw.import.Span[] ]]
end

---The numbers that are written in the spans, which leaves out their open ends.
---@param spans tw.import.Span[]
---@return integer lowest
---@return integer highest
local function extent(spans)
  local lowest, highest = MOST, LEAST
  for _, span in ipairs(spans) do
    local low, high = span.low == LEAST and span.high or span.low, span.high == MOST and span.low or span.high
    lowest, highest = math.min(lowest, low), math.max(highest, low, high)
  end
  return lowest, highest
end

---A d10 or a d100 shows its highest face as 0 or 00. A table that begins with 0 counts from there instead.
---@param spans tw.import.Span[]
---@param sides integer? of the die, if it is known
local function read_zeros_as_highest(spans, sides)
  if sides and not tostring(sides):find "^10+$" then return end
  for index, span in ipairs(spans) do
    if span.low < 0 and span.low ~= LEAST then return end
    if span.last and span.high == 0 and (span.low > 0 or index > 1) then
      span.high = sides or math.tointeger(10 ^ #span.last) --[[@as integer]]
      span.low = span.low == 0 and span.high or span.low
    end
  end
end

---Whether the dice can give every number that is written in the spans.
---@param thrown tw.import.Dice
---@param spans tw.import.Span[]
---@return boolean
local function gives_all(thrown, spans)
  for _, span in ipairs(spans) do
    local is_low_given = span.low == LEAST or span.low == 1 or thrown.ways(span.low, span.low) > 0
    if not is_low_given or (span.high ~= MOST and thrown.ways(span.high, span.high) == 0) then return false end
  end
  return true
end

---A d66 is two dice read as digits, unless the rows show that it has 66 sides.
---@param sides integer
---@param spans tw.import.Span[]
---@return tw.import.Dice?
local function digit_dice(sides, spans)
  local formula = dice.as_digits(sides)
  local thrown = formula and dice.of_formula(formula, 0)
  if not thrown then return nil end
  local is_one_kind = tostring(sides):gsub(tostring(sides % 10), "") == ""
  local starts_as_digits = extent(spans) >= thrown.least
  if is_one_kind then return (starts_as_digits or gives_all(thrown, spans)) and thrown or nil end
  return starts_as_digits and gives_all(thrown, spans) and thrown or nil
end

---@param sides integer
---@param spans tw.import.Span[]
---@return tw.import.Dice
local function one_die(sides, spans)
  read_zeros_as_highest(spans, sides)
  local lowest, highest = extent(spans)
  for _, span in ipairs(spans) do
    if span.low == 0 and lowest == 0 and highest < sides then return dice.even(0, sides - 1) end
  end
  return digit_dice(sides, spans) or dice.even(1, sides)
end

---With no dice named, every number in the table is as likely as any other.
---@param source tw.import.Source
---@param spans tw.import.Span[]
---@param at integer
---@return tw.import.Dice
local function unnamed_dice(source, spans, at)
  for _, span in ipairs(spans) do
    if span.low == LEAST or span.high == MOST then
      local fix = "head the column with its dice, as in d20"
      source:refuse(span.at, "range-open", "this range has an open end, and no dice are named", fix)
    end
  end
  read_zeros_as_highest(spans, nil)
  local lowest, highest = extent(spans)
  local digits = (highest == 66 and lowest == 11 or highest == 666 and lowest == 111) and digit_dice(highest, spans)
  if digits and gives_all(digits, spans) then
    source:warn(at, "dice-guessed", "no dice are named, so these rolls are taken as a d{sides:%d}", highest)
    return digits
  end
  if lowest > 1 or lowest < 0 then
    local message = "no dice are named, so each number from {low:%d} to {high:%d} is taken as equally likely; "
      .. "if they are not, head the column with its dice, as in 2d6"
    source:warn(at, "dice-absent", message, lowest, highest)
  end
  return dice.even(lowest, highest)
end

---@param source tw.import.Source
---@param spans tw.import.Span[]
---@param column tw.import.Column
---@return tw.import.Dice
local function dice_of(source, spans, column)
  if not column.dice then return unnamed_dice(source, spans, column.at) end
  local sides = dice.sides_of(column.dice)
  if sides then return one_die(sides, spans) end
  if column.dice:find "[dD]666?%f[%D]" then
    local message = "the odds of {formula:%q} are not known, since a d66 is read as digits only when it stands alone"
    source:refuse(column.at, "dice-unusable", message, "write it as d6*10+d6", column.dice)
  end
  local thrown, message = dice.of_formula(column.dice, select(2, extent(spans)))
  if not thrown then
    source:refuse(column.at, "dice-unusable", "{cause:%s}", "change the dice, or give each row a weight", message)
  end
  return thrown --[[@as tw.import.Dice]]
end

---Where the dice give no negative total, a first row "-6" before a row that begins at 7 means "up to 6".
---@param spans tw.import.Span[]
---@param thrown tw.import.Dice
local function read_leading_dash(spans, thrown)
  local first, second = spans[1], spans[2]
  if thrown.least >= 0 and second and first.low == first.high and first.low < 0 and second.low == 1 - first.low then
    first.low, first.high = LEAST, -first.high
  end
end

---@param low integer
---@param high integer
---@return string
local function shown(low, high)
  if high == MOST then return low .. "+" end
  return low == high and tostring(low) or low .. (low < 0 and " to " or "-") .. high
end

---@param source tw.import.Source
---@param spans tw.import.Span[]
---@param thrown tw.import.Dice
local function report_coverage(source, spans, thrown)
  local function report(at, reason, message, low, high)
    low, high = math.max(low, thrown.least), math.min(high, thrown.most)
    if low <= high and thrown.ways(low, high) > 0 then source:warn(at, reason, message, shown(low, high)) end
  end
  table.sort(spans, function(one, other) return one.low < other.low or (one.low == other.low and one.at < other.at) end)
  local reached = LEAST - 1
  for _, span in ipairs(spans) do
    report(span.at, "rolls-gap", "gap: no row has {rolls:%s}", reached + 1, span.low - 1)
    report(span.at, "rolls-overlap", "overlap: another row also has {rolls:%s}", span.low, math.min(reached, span.high))
    local is_too_high = span.high > thrown.most and span.high ~= MOST
    if (is_too_high or span.low < thrown.least and span.low ~= LEAST) and thrown.ways(span.low, span.high) > 0 then
      source:warn(span.at, "roll-impossible", "the dice cannot give {roll:%d}", is_too_high and span.high or span.low)
    end
    reached = math.max(reached, span.high)
  end
  report(spans[#spans].at, "rolls-gap", "gap: no row has {rolls:%s}", reached + 1, MOST)
end

---Gives each entry the number of ways to roll its cell. That may be 0.
---@param source tw.import.Source
---@param entries tw.import.Entry[]
---@param cells tw.import.Cell[]
---@param column tw.import.Column
function rolls.apply(source, entries, cells, column)
  local spans, rows = {}, {}
  for index, cell in ipairs(cells) do
    for _, span in ipairs(read_spans(source, cell)) do
      span.at, entries[index].weight = cell.at, 0
      spans[#spans + 1], rows[#spans + 1] = span, index
    end
  end
  local thrown = dice_of(source, spans, column)
  read_leading_dash(spans, thrown)
  for index, span in ipairs(spans) do
    local entry, text = entries[rows[index]], cells[rows[index]].text
    if span.low > span.high then
      source:refuse(span.at, "range-reversed", "the range {found:%q} runs backwards", "put the lower first", text)
    end
    entry.weight = entry.weight + thrown.ways(span.low, span.high)
  end
  report_coverage(source, spans, thrown)
end

return rolls
