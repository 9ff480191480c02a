-- Finds a spreadsheet's header, and what each column is for.
local odds = require "talewick.import.csv_odds"
local words = require "talewick.import.words"

local columns = {}

---@class tw.import.Column
---@field role "text"|"weight"|"range"|"tags"|"credit"|"field"|"empty"
---@field name string
---@field at integer

local ROWS_SEARCHED = 10
-- Of several columns that could be the text, the one whose heading comes first here is.
local HEADINGS = {
  text = "text texte result resultat entry entree outcome name nom item objet encounter rencontre event evenement "
    .. "effect effet description value valeur",
  weight = "weight poids ponderation probability probabilite chance odds frequency frequence",
  range = "roll die dice range de jet lancer tirage plage intervalle die_roll dice_roll jet_de_de",
  tags = "tag etiquette mot_cle mots_cle",
  credit = "source licence license attribution",
}
local ROLES, RANKS, rank = {}, {}, 0
for role, headings in pairs(HEADINGS) do
  for heading in headings:gmatch "%S+" do
    rank = rank + 1
    ROLES[heading], ROLES[heading .. "s"], RANKS[heading], RANKS[heading .. "s"] = role, role, rank, rank
  end
end

---@param cell tw.import.Cell?
---@return boolean
function columns.is_numeric(cell)
  return cell ~= nil
    and (odds.is_range(cell.text) or odds.is_date(cell.text) or cell.text:find "^%d[%d.,]* ?%%?$" ~= nil)
end

---@param heading string
---@return string? role
---@return string name
local function role_of(heading)
  local name = words.slug(heading, "_"):lower()
  local tag_word, tag = heading:match "^([^:.]+)[:.](.+)$"
  if tag and ROLES[words.slug(tag_word, "_"):lower()] == "tags" then return "tags", words.slug(tag, "_"):lower() end
  local word = words.slug(heading:match "^[^(]*", "_"):lower()
  -- "Weight (kg)" is a fact about the entry, and not its odds.
  if ROLES[word] == "weight" and word ~= name then return nil, name end
  local role = odds.die(heading) and "range" or ROLES[word]
  return role, role == "tags" and "tag" or name
end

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

---@param rows tw.import.Row[]
---@param position integer
---@return integer known how many cells are known headings, or -1 if one is a number
---@return integer filled
local function count_headings(rows, position)
  local known, filled, has_number = 0, 0, false
  for index, cell in ipairs(rows[position]) do
    local role = role_of(cell.text)
    -- In "dagger,d4" the die is a value.
    local is_value = role == "range" and index > 1 and census(rows, position + 1, index) == 0
    if role and not is_value then known = known + 1 end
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
    if filled > 1 and known < 0 then return nil, odds.is_range(rows[position][1].text) and position or 1 end
    if filled > 1 and position < #rows then
      local message = "this row is taken as the header; if it is an entry, put a header above it"
      source:warn(rows[position][1].at, "header-guessed", message)
      return position, position + 1
    end
  end
  source:warn(rows[1][1].at, "header-absent", 'this row is taken as an entry; if it is a header, change it to "text"')
  return nil, 1
end

---Whether numbers under no known heading are rolls: some are ranges, or they count upwards from 1.
---@param rows tw.import.Row[]
---@param first integer
---@param index integer
---@return boolean
local function holds_rolls(rows, first, index)
  local counts_up = true
  for position = first, #rows do
    local text = (rows[position][index] or { text = "" }).text
    if odds.is_date(text) or (odds.is_range(text) and text:find "%D") then return true end
    counts_up = counts_up and tonumber(text) == position - first + 1
  end
  return counts_up
end

---@param source tw.import.Source
---@param layout table
---@param index integer
local function place_unknown(source, layout, index)
  local column, numeric, filled = layout.columns[index], census(layout.rows, layout.first, index)
  local may_be_odds = numeric * 2 >= filled and not layout.weight and not layout.range and #layout.columns > 1
  if filled == 0 then
    column.role = "empty"
  elseif may_be_odds and index < (layout.text or math.huge) and holds_rolls(layout.rows, layout.first, index) then
    column.role, layout.range = "range", index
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
---@param layout table
---@param index integer
local function place_known(source, layout, index)
  local cell = layout.header and layout.rows[layout.header][index]
    or { text = "", at = layout.rows[layout.first][1].at }
  local role, name = role_of(cell.text)
  local column = { role = "field", name = name, at = cell.at, heading = cell.text }
  local numeric, filled = 0, 0
  if role == "range" or role == "text" then
    numeric, filled = census(layout.rows, layout.first, index)
  end
  layout.columns[index] = column
  if role == "tags" or role == "credit" then
    column.role, column.name = role, role == "credit" and name:match "^%a+":gsub("s$", ""):gsub("nse$", "nce") or name
  elseif role == "text" then
    column.rank = RANKS[name] or rank + 1
    -- A "Result" or a "Value" may be the number rolled, or a price.
    local is_text = numeric < filled or name:find "^text"
    if is_text and (not layout.text or column.rank < layout.columns[layout.text].rank) then layout.text = index end
  elseif role == "weight" and layout.weight then
    source:refuse(cell.at, "weight-duplicate", "two columns give the weight", "rename one")
  elseif role == "weight" or (role == "range" and not layout.range and (index == 1 or numeric > 0)) then
    column.role, layout[role] = role, index
  end
end

---@param source tw.import.Source
---@param layout table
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
---@return table layout `rows`, `columns`, the rows `header` and `first`, and the columns `text`, `weight` and `range`
function columns.arrange(source, rows)
  local layout, width = { rows = rows, columns = {} }, 0
  layout.header, layout.first = find_header(source, rows)
  if layout.first > #rows then
    source:refuse(rows[#rows][1].at, "file-empty", "there are no rows beneath this header", "add one")
  end
  for position = 1, (layout.header or layout.first) - 1 do
    source:warn(rows[position][1].at, "row-title", "this row is taken as a title, and left out")
  end
  for position = layout.header or layout.first, layout.header or #rows do
    width = math.max(width, #rows[position])
  end
  for index = 1, width do
    place_known(source, layout, index)
  end
  if layout.text then layout.columns[layout.text].role = "text" end
  for index, column in ipairs(layout.columns) do
    if column.role == "field" then place_unknown(source, layout, index) end
  end
  check_names(source, layout)
  return layout
end

return columns
