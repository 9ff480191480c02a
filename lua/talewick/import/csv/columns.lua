-- Finds a spreadsheet's header, and what each column is for.
local headings = require "talewick.import.csv.headings"
local ranges = require "talewick.import.csv.ranges"
local roll_columns = require "talewick.import.csv.roll_columns"
local side_by_side = require "talewick.import.csv.side_by_side"

local columns = {}

---@class tw.import.Column
---@field role "text"|"weight"|"range"|"tags"|"credit"|"field"|"unused"
---@field name string
---@field at integer
---@field heading tw.import.Heading
---@field rank integer?
---@field dice string? for the rolls, the formula that gives them

---@class tw.import.Layout
---@field rows tw.import.Row[]
---@field header integer? its row
---@field first integer the first row of entries
---@field columns tw.import.Column[]
---@field text integer the column of the text
---@field weight integer?
---@field range integer? the column of the rolls, or of their lower bounds
---@field range_end integer? the column of their upper bounds

local ROWS_SEARCHED = 10

---@param cell tw.import.Cell?
---@return boolean
function columns.is_numeric(cell)
  if not cell or not cell.text:find "%d" then return false end
  return cell.text:find "^%d[%d.,]* ?%%?$" ~= nil or ranges.read(cell.text) ~= nil or ranges.is_date(cell.text)
end

---@param cell tw.import.Cell
---@return boolean
function columns.heads_rolls(cell) return headings.read(cell.text).role == "range" end

---@param rows tw.import.Row[]
---@param first integer
---@param index integer
---@return integer numeric how many cells from row `first` on are numbers or ranges
---@return integer filled
local function census(rows, first, index)
  local numeric, filled = 0, 0
  for position = first, #rows do
    local cell = rows[position][index]
    if cell and cell.text ~= "" then filled = filled + 1 end
    if columns.is_numeric(cell) then numeric = numeric + 1 end
  end
  return numeric, filled
end

---In "dagger,d4" the die is a value, and in "Yes,No" no rows are numbered: such headings need numbers beneath them.
---@param rows tw.import.Row[]
---@param position integer
---@param index integer
---@return boolean
local function is_known_heading(rows, position, index)
  local heading = headings.read(rows[position][index].text)
  local role = heading.role
  if role == "range" and index == 1 and not heading.dice then return true end
  if role and role ~= "range" and role ~= "numbers" and role ~= "low" and role ~= "high" then return true end
  if not role and not (heading.dice and #rows[position] > 1) then return false end
  for below = position + 1, math.min(#rows, position + ROWS_SEARCHED) do
    if columns.is_numeric(rows[below][index]) then return true end
  end
  return role == "range" and index == 1 and #rows[position] > 1 and not heading.dice:find "^%d"
end

---@param rows tw.import.Row[]
---@param position integer
---@return integer known how many cells are known headings, or -1 if one is a number
---@return integer filled
local function count_headings(rows, position)
  local known, filled, has_number = 0, 0, false
  for index, cell in ipairs(rows[position]) do
    if is_known_heading(rows, position, index) then known = known + 1 end
    if cell.text ~= "" then filled = filled + 1 end
    has_number = has_number or columns.is_numeric(cell)
  end
  return has_number and -1 or known, filled
end

---The row that holds headings we know, if one does.
---@param rows tw.import.Row[]
---@return integer?
function columns.named_header(rows)
  local lone, is_past_titles = nil, false
  for position = 1, math.min(#rows, ROWS_SEARCHED) do
    local known, filled = count_headings(rows, position)
    if known > 1 or (known == 1 and filled > 1 and not is_past_titles) then return position end
    if known == 1 and filled == 1 and position <= 3 and not is_past_titles then lone = lone or position end
    is_past_titles = is_past_titles or filled > 1
  end
  return lone
end

---@param source tw.import.Source
---@param rows tw.import.Row[]
---@return integer? header
---@return integer first the first row of entries
local function find_header(source, rows)
  local named = columns.named_header(rows)
  if named then return named, named + 1 end
  for position = 1, math.min(#rows, ROWS_SEARCHED) do
    local known, filled = count_headings(rows, position)
    if filled > 1 and known < 0 then return nil, ranges.read(rows[position][1].text) and position or 1 end
    if filled > 1 and position < #rows then
      local message = "this row is taken as the header; if it is an entry, put a header above it"
      source:warn(rows[position][1].at, "header-guessed", message)
      return position, position + 1
    end
  end
  source:warn(rows[1][1].at, "header-absent", 'this row is taken as an entry; if it is a header, change it to "text"')
  return nil, 1
end

---@param source tw.import.Source
---@param layout tw.import.Layout
---@param index integer
local function place_unknown(source, layout, index)
  local column, numeric, filled = layout.columns[index], census(layout.rows, layout.first, index)
  local may_be_odds = numeric * 2 >= filled and not layout.weight and not layout.range and #layout.columns > 1
  if filled == 0 then
    column.role = "unused"
  elseif numeric * 2 >= filled and #layout.columns > 1 and roll_columns.place(source, layout, index) then
    return
  elseif may_be_odds and not layout.header then
    column.role, layout.weight = "weight", index
    source:warn(column.at, "weight-guessed", "there is no header, so column {column:%d} is taken as the weight", index)
  elseif not layout.text and (numeric < filled or index == #layout.columns) then
    column.role, layout.text = "text", index
    if numeric == filled then
      source:warn(column.at, "text-guessed", "no column holds words, so column {column:%d} is the text", index)
    end
  elseif column.name == "" then
    column.name = "column_" .. index
    local message = "column {column:%d} has no heading, and becomes the field {field:%s}"
    source:warn(column.at, "heading-missing", message, index, column.name)
  end
end

---@param source tw.import.Source
---@param layout tw.import.Layout
---@param index integer
local function place_known(source, layout, index)
  local cell = layout.header and layout.rows[layout.header][index]
    or { text = "", at = layout.rows[layout.first][1].at }
  local heading = headings.read(cell.text)
  local role, name = heading.role, heading.name
  local column = { role = "field", name = name, at = cell.at, heading = heading }
  local numeric, filled = 0, 0
  if role == "range" or role == "text" then
    numeric, filled = census(layout.rows, layout.first, index)
  end
  -- A later "Range" may be a weapon's, so its cells decide.
  local may_be_rolls = index == 1 or (numeric > 0 and name ~= "range")
  layout.columns[index] = column
  if role == "tags" or role == "credit" then
    column.role, column.name = role, role == "credit" and name:match "^%a+":gsub("s$", ""):gsub("nse$", "nce") or name
  elseif role == "text" then
    column.rank = heading.rank or headings.LAST_RANK
    -- A "Result" or a "Value" may be the number rolled, or a price.
    local is_text = numeric < filled or name:find "^text"
    if is_text and (not layout.text or column.rank < layout.columns[layout.text].rank) then layout.text = index end
  elseif role == "weight" and layout.weight then
    source:refuse(cell.at, "weight-duplicate", "two columns give the weight", "rename one")
  elseif role == "weight" or (role == "range" and not layout.range and may_be_rolls) then
    column.role, layout[role] = role, index
  end
end

---@param source tw.import.Source
---@param layout tw.import.Layout
local function check_names(source, layout)
  local taken = { text = true, weight = true, tags = true }
  for _, column in ipairs(layout.columns) do
    local is_named = column.role == "field" or column.role == "credit"
    if is_named and taken[column.name] then
      source:refuse(column.at, "name-duplicate", "two columns are named {name:%q}", "rename one", column.name)
    end
    if is_named then taken[column.name] = true end
  end
  if not layout.text then
    source:refuse(layout.columns[1].at, "text-missing", "no column holds the entries", 'head one "text"')
  end
end

---@param source tw.import.Source
---@param rows tw.import.Row[]
---@return tw.import.Layout
function columns.arrange(source, rows)
  local layout, width = { rows = rows, columns = {} }, 0
  layout.header, layout.first = find_header(source, rows)
  if layout.header then layout.rows = side_by_side.stacked(rows, layout.header) end
  rows = layout.rows
  if layout.first > #rows then
    source:refuse(rows[#rows][1].at, "file-empty", "there are no rows beneath this header", "add one")
  end
  for position = 1, (layout.header or layout.first) - 1 do
    source:warn(rows[position][1].at, "row-title", "this row is taken as a title, and left out")
  end
  for position = layout.header or layout.first, layout.header or #rows do
    width = math.max(width, #rows[position])
  end
  -- Beside a heading that is only dice, the column of results may have none.
  if layout.header and width == 1 and columns.heads_rolls(rows[layout.header][1]) then width = 2 end
  for index = 1, width do
    place_known(source, layout, index)
  end
  if layout.text then layout.columns[layout.text].role = "text" end
  roll_columns.place_bounds(source, layout)
  for index, column in ipairs(layout.columns) do
    if column.role == "field" then place_unknown(source, layout, index) end
  end
  if layout.range then roll_columns.settle(source, layout) end
  check_names(source, layout)
  return layout
end

return columns
