-- Reads a translation table in CSV. Its header row names the columns, so they may be moved, added or left out.
local csv = require "talewick.csv"
local fault_of = require "talewick.fault"
local guard = require "talewick.strings.guard"
local trimmed = require("talewick.spelling").trimmed

---@class tw.strings.Sheet
---@field delimiter string
---@field headings string[] as written
---@field is_unitys boolean? it has the columns of Yarn Spinner for Unity, to which an apostrophe is text
---@field rows tw.strings.Row[]
---@field titles string[][] the rows above the header, as written
---@field notes table<string, string>[] the cells of rows that have no id

---@class tw.strings.Row
---@field line integer
---@field cells table<string, string> by lower-case heading

---@class tw.strings.Fault: tw.Fault
---@field at integer a byte, from 1

-- Unity puts this before a translation whose source has changed, and gives the row a fresh lock.
local sheet = { STALE = "(NEEDS UPDATE)" }

local ROWS_SEARCHED = 20

---@param at integer
---@param ... any as for talewick.fault
local function refuse(at, ...)
  local fault = fault_of(...) --[[@as tw.strings.Fault]]
  fault.at = at
  error(fault, 0)
end

---A title or a few notes may stand above it.
---@param rows tw.csv.Cell[][]
---@return integer?
local function find_header(rows)
  for index = 1, math.min(#rows, ROWS_SEARCHED) do
    for _, cell in ipairs(rows[index][2] and rows[index] or {}) do
      if trimmed(cell.text):lower() == "id" then return index end
    end
  end
  return nil
end

---@param text string
---@return string
local function find_delimiter(text)
  for _, delimiter in ipairs(csv.DELIMITERS) do
    if find_header((csv.split(text, 1, delimiter, ROWS_SEARCHED))) then return delimiter end
  end
  return ","
end

---Where the header has a space after each delimiter, so have the rows.
---@param rows tw.csv.Cell[][]
local function drop_padding(rows)
  for _, row in ipairs(rows[1][2].is_padded and rows or {}) do
    for _, cell in ipairs(row) do
      cell.text = cell.is_bare and cell.is_padded and cell.text:sub(2) or cell.text
    end
  end
end

---@param header tw.csv.Cell[]
---@return string[] headings
---@return string[] keys
local function read_header(header)
  local headings, keys, seen = {}, {}, {}
  for index, cell in ipairs(header) do
    headings[index] = trimmed(cell.text)
    local key = headings[index]:lower()
    if seen[key] and key ~= "" then
      refuse(cell.at, "column-duplicate", 'there are two columns "{name:%s}"', "rename or remove one", headings[index])
    end
    keys[index], seen[key] = key, index
  end
  if not seen.text and seen.translation then
    keys[seen.translation], headings[seen.translation] = "text", "text"
  elseif not seen.text then
    seen.id = nil
  end
  if not seen.id then
    local message = 'a header row must name the columns, with "id" and "text" among them'
    refuse(header[1].at, "header-missing", message, 'add a first row with "id" and "text" above those columns')
  end
  return headings, keys
end

---@param keys string[]
---@return boolean
local function has_unitys_columns(keys)
  local has = {}
  for _, key in ipairs(keys) do
    has[key] = true
  end
  return (has.lock and has.linenumber or false) and not has.source and not has.status
end

---@param row tw.csv.Cell[]
---@param keys string[]
---@param width integer
---@param is_unitys boolean
---@return table<string, string>
local function read_cells(row, keys, width, is_unitys)
  local cells = {}
  for index, cell in ipairs(row) do
    if index > width or (cell.text:find "%S" and (keys[index] or "") == "") then
      local message = "this cell is under no heading; a text that holds the delimiter must be in quotes"
      refuse(cell.at, "cell-stray", message, "put a text that holds the delimiter in quotes, or name this column")
    end
    cells[keys[index] or ""] = is_unitys and cell.text or guard.remove(cell.text)
  end
  cells.id, cells.lock = trimmed(cells.id or ""), trimmed(cells.lock or "")
  if cells.id == "" and (cells.text or ""):find "%S" then
    refuse(row[1].at, "id-missing", "this row has a text but no id", "give it the id of the text that it translates")
  end
  return cells
end

---Every row may have empty cells past the header's, but one row alone that has them has been split wrongly.
---@param rows tw.csv.Cell[][]
---@return integer
local function usual_width(rows)
  local narrowest = math.maxinteger
  for index = 2, #rows do
    narrowest = math.min(narrowest, #rows[index])
  end
  return math.max(#rows[1], rows[3] and narrowest or 0)
end

---@param rows tw.csv.Cell[][]
---@return string[][]
local function texts_of(rows)
  local texts = {}
  for index, row in ipairs(rows) do
    texts[index] = {}
    for column, cell in ipairs(row) do
      texts[index][column] = cell.text
    end
  end
  return texts
end

---@param text string
---@return tw.strings.Sheet
local function read(text)
  local delimiter, start = csv.declared_delimiter(text)
  delimiter = delimiter or find_delimiter(text)
  local found, fault = csv.split(text, start, delimiter, math.huge)
  if fault then refuse(fault, "not-closed", csv.QUOTE_FAULT, 'close the quote, and write any inside it as ""') end
  if not found[1] then return { delimiter = delimiter, headings = {}, rows = {}, titles = {}, notes = {} } end
  local header = find_header(found) or 1
  local titles, notes = texts_of(table.move(found, 1, header - 1, 1, {})), {}
  found = table.move(found, header, #found, 1, {})
  local headings, keys = read_header(found[1])
  local is_unitys = has_unitys_columns(keys)
  drop_padding(found)
  local rows, lines, line, counted, width = {}, {}, 1, 1, usual_width(found)
  for index = 2, #found do
    local at, cells = found[index][1].at, read_cells(found[index], keys, width, is_unitys)
    line, counted = line + select(2, text:sub(counted, at - 1):gsub("\n", "")), at
    if lines[cells.id] then
      local message = 'the id "{name:%s}" is already on line {first_line:%d}'
      refuse(at, "name-duplicate", message, "remove one of the two rows", cells.id, lines[cells.id])
    end
    if cells.id ~= "" then
      rows[#rows + 1], lines[cells.id] = { line = line, cells = cells }, line
    else
      notes[#notes + 1] = cells
    end
  end
  return {
    delimiter = delimiter,
    headings = headings,
    rows = rows,
    titles = titles,
    notes = notes,
    is_unitys = is_unitys,
  }
end

---@param text string a translation
---@return string words without Unity's marks
---@return boolean is_stale whether it had any
function sheet.without_stale_marks(text)
  local words = text
  while words:sub(1, #sheet.STALE) == sheet.STALE do
    words = words:sub(#sheet.STALE + 1):gsub("^ ", "")
  end
  return words, words ~= text
end

---@param text string with "\n" line ends
---@return tw.strings.Sheet?
---@return tw.strings.Fault?
function sheet.read(text)
  local ran, result = pcall(read, text)
  if ran then return result end
  if type(result) ~= "table" then error(result, 0) end
  return nil, result --[[@as tw.strings.Fault]]
end

return sheet
