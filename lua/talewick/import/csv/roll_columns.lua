-- Finds the columns that hold rolls or row numbers where no heading settles it, and the dice that the rolls are for.
local headings = require "talewick.import.csv.headings"
local ranges = require "talewick.import.csv.ranges"

local roll_columns = {}

---@param layout tw.import.Layout
---@param index integer
---@return string[] texts of the column's cells beneath the header
local function texts_of(layout, index)
  local texts, heading = {}, layout.header and layout.rows[layout.header][1].text
  for position = layout.first, #layout.rows do
    local row = layout.rows[position]
    local is_header = heading ~= "" and row[1].text == heading
    if not is_header then texts[#texts + 1] = row[index] and row[index].text or "" end
  end
  return texts
end

---Whether the cells are whole numbers that rise, mostly by 1.
---@param texts string[]
---@return boolean are_row_numbers
---@return boolean? count_from_one with none skipped
local function are_row_numbers(texts)
  local previous, skips = nil, 0
  for _, text in ipairs(texts) do
    local number = tonumber(text:match "^#?(%d+)[.)]?$" or "")
    if not number or (previous and number <= previous) then return false end
    previous, skips = number, skips + (previous and number > previous + 1 and 1 or 0)
  end
  return skips * 2 < #texts or previous <= 2 * #texts, skips == 0 and previous == #texts
end

---Whether some cells are ranges, or all are faces in order with some in lists. A list such as "1,5" may be a weight.
---@param texts string[]
---@return boolean
local function are_rolls(texts)
  local has_list = false
  for _, text in ipairs(texts) do
    local spans = not text:find "^%d+$" and ranges.read(text)
    if ranges.is_date(text) or (spans and spans[1].low ~= spans[1].high) then return true end
    if spans and #spans > 1 then has_list = true end
  end
  return has_list and ranges.are_rising(texts)
end

---@param layout tw.import.Layout
---@return string? formula that a title or the heading of the text names
local function dice_named_elsewhere(layout)
  for position = (layout.header or layout.first) - 1, 1, -1 do
    for _, cell in ipairs(layout.rows[position]) do
      local formula = headings.find_dice(cell.text)
      if formula then return formula end
    end
  end
  return layout.text and layout.columns[layout.text].heading.dice
end

---@param layout tw.import.Layout
---@param index integer
---@return boolean
local function is_before_text(layout, index)
  if layout.text then return index < layout.text end
  for earlier = 1, index - 1 do
    if (layout.rows[layout.first][earlier] or { text = "" }).text:find "%a%a" then return false end
  end
  return true
end

---After the text, numbers are more often a fact about each row, as a weapon's range or a monster's "HP (2d6)" is.
---@param layout tw.import.Layout
---@param index integer
---@param texts string[]
---@return boolean
local function holds_rolls(layout, index, texts)
  local heading = layout.columns[index].heading
  if is_before_text(layout, index) then
    local has_dice = (heading.dice or dice_named_elsewhere(layout)) ~= nil
    return are_rolls(texts) or has_dice and (index == 1 or ranges.are_rising(texts))
  end
  if heading.role == "range" then return are_rolls(texts) or (are_row_numbers(texts)) end
  return heading.dice ~= nil and are_rolls(texts) and ranges.are_rising(texts)
end

---Takes a column of numbers as the rolls or as the numbers of the rows, if it is either.
---@param source tw.import.Source
---@param layout tw.import.Layout
---@param index integer
---@return boolean is_placed
function roll_columns.place(source, layout, index)
  local column, texts, is_early = layout.columns[index], texts_of(layout, index), is_before_text(layout, index)
  if not layout.range and not layout.weight and holds_rolls(layout, index, texts) then
    column.role, layout.range = "range", index
    return true
  end
  local are_numbers, count_from_one = are_row_numbers(texts)
  local is_headed = column.heading.role == "numbers"
  if is_headed and is_early then are_numbers = are_numbers or ranges.are_rising(texts) and not are_rolls(texts) end
  if not are_numbers or (column.name ~= "" and not is_headed) or not (is_early or #texts > 2) then return false end
  if not count_from_one and not (is_headed and is_early) then
    local message = "these rising numbers are taken as row numbers; if they are weights or rolls, add a heading"
    source:warn(column.at, "numbers-guessed", message)
  end
  column.role = "unused"
  return true
end

---@param layout tw.import.Layout
---@param low integer
---@param high integer
---@return string[] texts each row's range
local function joined_texts(layout, low, high)
  local texts, highs = texts_of(layout, low), texts_of(layout, high)
  for position, text in ipairs(texts) do
    texts[position] = ranges.join(text, highs[position])
  end
  return texts
end

---Whether two columns with no headings of their own are bounds: each range begins just after the one before.
---@param layout tw.import.Layout
---@param low integer
---@return boolean
local function are_unheaded_bounds(layout, low)
  local lows, highs = texts_of(layout, low), texts_of(layout, low + 1)
  for position = 2, #lows do
    local reached = tonumber(highs[position - 1]) or tonumber(lows[position - 1])
    local next_roll = tonumber(lows[position])
    if not reached or not next_roll or (next_roll ~= reached + 1 and not layout.range) then return false end
  end
  local are_numbers = table.concat(highs):find "^[%d+-]+$" ~= nil
  return #lows > 1 and are_numbers and ranges.are_rising(joined_texts(layout, low, low + 1))
end

---Whether a pair such as Min and Max gives the rolls. After the text, it may be a fact about each row.
---@param source tw.import.Source
---@param layout tw.import.Layout
---@param low integer
---@param high integer
---@return boolean
local function are_headed_bounds(source, layout, low, high)
  local column, texts = layout.columns[low], joined_texts(layout, low, high)
  local is_sure = column.heading.names_roll or (is_before_text(layout, low) and not layout.weight)
  if is_sure then return ranges.read(texts[1] or "") ~= nil end
  if layout.weight or #texts < 2 or not ranges.are_rising(texts) then return false end
  local message = "this column and its upper bound are taken as rolls; if they are not, rename them"
  source:warn(column.at, "bounds-guessed", message)
  return true
end

---The column that may hold the upper bounds for this one: the next, unless only another is headed so.
---@param layout tw.import.Layout
---@param low integer
---@return integer
local function partner_of(layout, low)
  local highs = {}
  for index, column in ipairs(layout.columns) do
    if column.heading.role == "high" then highs[#highs + 1] = index end
  end
  return #highs == 1 and layout.columns[low].heading.role == "low" and highs[1] or low + 1
end

---Takes two columns as the lower and the upper bounds of the rolls, if there are such.
---@param source tw.import.Source
---@param layout tw.import.Layout
function roll_columns.place_bounds(source, layout)
  local rolled = layout.columns[layout.range]
  -- A column that is headed with dice may be empty, and only name the dice for the bounds beside it.
  local is_free = not rolled or not table.concat(texts_of(layout, layout.range)):find "[^ ]"
  for low, first in ipairs(layout.columns) do
    local high = partner_of(layout, low)
    local second = layout.columns[high]
    if not second then return end
    local is_low = first.heading.role == "low" or (first == rolled and first.name == "de")
    local are_bounds
    if is_low and second.heading.role == "high" then
      are_bounds = (is_free or first == rolled) and are_headed_bounds(source, layout, low, high)
    elseif second.name == "" and second.role == "field" and (first == rolled or low == 1 and not layout.header) then
      are_bounds = are_unheaded_bounds(layout, low)
    end
    if are_bounds then
      if rolled then rolled.role = "unused" end
      first.role, second.role, layout.range, layout.range_end = "range", "unused", low, high
      first.dice = first.heading.dice or second.heading.dice or (rolled and rolled.heading.dice)
      return
    end
  end
end

---Finds the dice of the rolls, and deals with any other column that would give the odds.
---@param source tw.import.Source
---@param layout tw.import.Layout
function roll_columns.settle(source, layout)
  local rolled = layout.columns[layout.range]
  rolled.dice = rolled.dice or rolled.heading.dice or dice_named_elsewhere(layout)
  for index, column in ipairs(layout.columns) do
    local is_more_dice = column.role == "field" and column.heading.role == "range" and column.heading.dice
    if is_more_dice and ranges.read(texts_of(layout, index)[1] or "") then
      local fix = "give each table a sheet of its own, or join the dice in one column, as in d66"
      source:refuse(column.at, "rolls-duplicate", "a second column of rolls is not supported", fix)
    end
  end
  if layout.weight then
    local message = "the rolls give the odds, so this column becomes the field listed_weight"
    source:warn(layout.columns[layout.weight].at, "column-renamed", message)
    layout.columns[layout.weight].role, layout.columns[layout.weight].name = "field", "listed_weight"
  end
end

return roll_columns
