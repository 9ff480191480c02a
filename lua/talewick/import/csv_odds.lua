-- Reads the weights and the die ranges of a spreadsheet as whole weights.
local lpeg = require "lpeg"
local templates = require "talewick.import.templates"
local words = require "talewick.import.words"

local P, R, S, C = lpeg.P, lpeg.R, lpeg.S, lpeg.C

local odds = {}

local MOST_DECIMALS, HEAVIEST, MOST_TOTALS = 9, 1e9, 1000

local digit, gap = R "09", P " " + "\u{A0}" + "\u{202F}"
local dash = P "-" + "\226\128" * R "\144\149" + "\u{2212}" + ".." + "to" + "à"
local roll = C(digit * digit ^ -8) * gap ^ 0
local bare_range = roll * (dash * gap ^ 0 * roll + C "+") ^ -1
-- Both '1-5 and ="1-5" are ways to keep a spreadsheet from making a date.
local range = ('="' * bare_range * '"' + P "'" ^ -1 * bare_range) * -1
local month = P(false)
for start in ("jan feb fév mar apr avr may mai jun jui jul aug aoû sep oct nov dec déc"):gmatch "%S+" do
  month = month + start * R("az", "\128\255") ^ 0 * P "." ^ -1
end
local day = digit ^ 1
local date = (day * S "-/" * month + month * S "-/" * day + day * S "-/." * day * S "-/." * day) * -1
local thousands = lpeg.Cs((digit + gap / "" * #(digit * digit * digit)) ^ 0)
local decimal_part = C(S ".,") * C(digit ^ 1) + lpeg.Cc("", "")
local exponent = S "eE" * C(S "+-" ^ -1 * digit * digit ^ -1) + lpeg.Cc "0"
local number = thousands * decimal_part * exponent * gap ^ 0 * P "%" ^ -1 * -1

---Whether a text is what a spreadsheet makes of a range such as 1-15.
---@param text string
---@return boolean
function odds.is_date(text) return date:match(text:lower()) ~= nil end

---@param text string
---@return boolean
function odds.is_range(text) return range:match(text) ~= nil end

---The dice that a heading such as "d100", "2d6" or "Roll (d%)" names.
---@param heading string
---@return integer? count
---@return integer? sides
function odds.die(heading)
  local bare =
    words.slug(heading:gsub("%%", "100"), "_"):lower():gsub("^roll_", ""):gsub("^jet_", ""):gsub("_roll$", "")
  local count, sides = bare:match "^(%d?%d?)d(%d%d?%d?%d?)$"
  if not count then return nil end
  return tonumber(count) --[[@as integer?]] or 1, tonumber(sides) --[[@as integer]]
end

---@param source tw.import.Source
---@param cell tw.import.Cell
---@param delimiter string
---@return number weight
---@return integer decimals
local function read_weight(source, cell, delimiter)
  local text = words.trim(cell.text)
  if text == "" then return 1, 0 end
  local whole, mark, fraction, power = number:match(text)
  local weight = whole and tonumber(("%s.%se%s"):format(whole, fraction, power)) or math.huge
  if weight > HEAVIEST then
    local fix = "write a number from 0 to 1000000000, such as 3 or 0.5"
    source:refuse(cell.at, "weight-invalid", "{found:%q} is not a weight", fix, text)
  end
  if #fraction == 3 and not text:find "[eE]" and whole:find "^[1-9]%d?%d?$" and (mark == "," or delimiter == ";") then
    source:refuse(
      cell.at,
      "weight-ambiguous",
      "the weight {found:%q} could be {whole:%s}{fraction:%s} or a fraction",
      "drop the separator, or for a fraction write {found}0",
      text,
      whole,
      fraction
    )
  end
  return weight, math.min(math.max(#fraction - tonumber(power), 0), MOST_DECIMALS) --[[@as integer]]
end

---Gives each entry the weight in its cell, scaled so that all are whole. A weight may be 0.
---@param source tw.import.Source
---@param entries tw.import.Entry[]
---@param cells tw.import.Cell[]
---@param delimiter string
function odds.apply_weights(source, entries, cells, delimiter)
  local weights, most_decimals, has_percent = {}, 0, false
  for index, cell in ipairs(cells) do
    local weight, decimals = read_weight(source, cell, delimiter)
    weights[index], most_decimals = weight, math.max(most_decimals, weight > 0 and decimals or 0)
    has_percent = has_percent or cell.text:find "%%" ~= nil
  end
  for index, weight in ipairs(weights) do
    if has_percent and weight > 0 and not cells[index].text:find "%%" then
      local message = "the other weights are percentages, so this must be one too"
      source:refuse(cells[index].at, "weight-not-percent", message, "add %")
    end
    entries[index].weight = weight > 0 and math.max(1, math.floor(weight * 10 ^ most_decimals + 0.5)) or 0
  end
  if most_decimals > 0 then templates.reduce_weights(entries) end
end

---@param source tw.import.Source
---@param cell tw.import.Cell
---@param highest integer? the most that the dice can give
---@param is_first boolean
---@return { low: integer, high: integer, at: integer }
local function read_range(source, cell, highest, is_first)
  local text = words.trim(cell.text)
  local from, to = range:match(text)
  if not from and odds.is_date(text) then
    local message = "{found:%q} looks like a range that a spreadsheet made a date"
    source:refuse(cell.at, "range-as-date", message, "format the column as text and retype it", text)
  end
  if not from then
    source:refuse(cell.at, "roll-invalid", "{found:%q} is not a roll", "write a number, or a range such as 01-15", text)
  end
  if to == "+" and not highest then
    source:refuse(cell.at, "range-open", "{found:%q} has no end", "head the column with its die, as in d20", text)
  end
  local low, high = tonumber(from), to == "+" and highest or tonumber(to or from)
  -- Dice show their highest face as 0, 00 or 000.
  if high == 0 and (low > 0 or not is_first) then high = math.tointeger(10 ^ #(to or from)) end
  if not to then low = high end
  if low > high then
    source:refuse(cell.at, "range-reversed", "the range {found:%q} runs backwards", "put the lower first", text)
  end
  return { low = low, high = high, at = cell.at }
end

---@param low integer
---@param high integer
---@return string
local function shown(low, high) return low == high and tostring(low) or low .. "-" .. high end

---@param source tw.import.Source
---@param ranges table[]
---@param lowest integer?
---@param highest integer?
local function report_coverage(source, ranges, lowest, highest)
  table.sort(
    ranges,
    function(one, other) return one.low < other.low or (one.low == other.low and one.at < other.at) end
  )
  if highest and ranges[1].low == 0 then
    lowest, highest = 0, highest - 1
  end
  local reached = math.min(lowest or ranges[1].low, ranges[1].low) - 1
  for _, span in ipairs(ranges) do
    if span.low > reached + 1 then
      source:warn(span.at, "rolls-gap", "gap: no row has {rolls:%s}", shown(reached + 1, span.low - 1))
    end
    if span.low <= reached then
      local rolls = shown(span.low, math.min(reached, span.high))
      source:warn(span.at, "rolls-overlap", "overlap: another row also has {rolls:%s}", rolls)
    end
    if highest and span.high > highest then
      source:warn(span.at, "roll-impossible", "the dice cannot give {roll:%d}", span.high)
    end
    reached = math.max(reached, span.high)
  end
  if highest and reached < highest then
    source:warn(ranges[#ranges].at, "rolls-gap", "gap: no row has {rolls:%s}", shown(reached + 1, highest))
  end
end

---@param count integer
---@param sides integer
---@return integer[] for each total, in how many ways the dice can give it or less
local function ways_up_to(count, sides)
  local ways = {}
  for total = 0, count * sides do
    ways[total] = 1
  end
  for _ = 1, count do
    local more = { [0] = 0 }
    for total = 1, count * sides do
      more[total] = more[total - 1] + ways[total - 1] - (ways[total - 1 - sides] or 0)
    end
    ways = more
  end
  return ways
end

---Gives each entry the number of ways to roll its range: with one die, the range's width.
---@param source tw.import.Source
---@param entries tw.import.Entry[]
---@param cells tw.import.Cell[]
---@param column table
function odds.apply_ranges(source, entries, cells, column)
  local count, sides = odds.die(column.heading)
  local highest, ways, ranges = count and count * sides, nil, {}
  if count and sides and count > 1 then
    if highest > MOST_TOTALS or sides ^ count > 2 ^ 53 then
      source:refuse(column.at, "dice-too-many", "these are too many dice", "use fewer")
    end
    ways = ways_up_to(count, sides)
  end
  for index, cell in ipairs(cells) do
    local span = read_range(source, cell, highest, index == 1)
    ranges[index], entries[index].weight = span, span.high - span.low + 1
    if ways then
      entries[index].weight = ways[math.min(span.high, #ways)] - (ways[math.min(span.low - 1, #ways)] or 0)
    end
  end
  report_coverage(source, ranges, count, highest)
end

return odds
