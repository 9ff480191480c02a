-- Splits the cells of a sheet into the text, the dice and the references that generators.lua prints.
local cells = require "talewick.import.csv.cells"
local tw = require "talewick"

local parts = {}

local ESCAPE = "put a backslash before it to keep it as text"

---@class tw.import.Splitting
---@field workbook tw.import.Workbook
---@field sheet tw.import.Sheet
---@field source tw.import.Source
---@field name_of fun(sheet: tw.import.Sheet): string
---@field known table<string, tw.import.Sheet|boolean> so that each thing is looked up and reported only once

---@param work tw.import.Splitting
---@param reference string
---@param at integer
---@return tw.import.Sheet|false
local function look_up(work, reference, at)
  local source, found = work.source, work.workbook:find(reference, work.sheet)
  if #found > 1 then
    local message = "[{name:%s}] could be {first:%s} or {second:%s}"
    source:refuse(at, "reference-ambiguous", message, "rename one", reference, found[1].path, found[2].path)
  end
  if found[1] and not found[1].source then
    source:warn(at, "sheet-added", "[{name:%s}] is {path:%s}, which is imported too", reference, found[1].path)
    work.workbook:include(found[1])
  end
  if found[1] then return found[1] end
  local nearest = work.workbook:nearest(reference)
  if nearest then
    local message = "no sheet is named {name:%q}, but one is named {nearest:%q}"
    source:refuse(at, "reference-unknown", message, "correct it, or " .. ESCAPE, reference, nearest)
  end
  if reference:find "[%a\128-\255].*[%a\128-\255]" then
    source:warn(at, "reference-unknown", "no sheet is named {name:%q}, so these brackets are kept as text", reference)
  end
  return false
end

---@param work tw.import.Splitting
---@param mark tw.import.Mark
---@param at integer
---@return string? part nothing if the mark is not rolled
---@return tw.import.Sheet? sheet that it refers to
local function part_of(work, mark, at)
  local known = work.known
  if mark.reference then
    local key = "[" .. mark.reference
    if known[key] == nil then known[key] = look_up(work, mark.reference, at) end
    local sheet = known[key] --[[@as tw.import.Sheet|false]]
    if sheet then return "[" .. work.name_of(sheet) .. "]", sheet end
  elseif mark.formula and not known[mark.formula] then
    local _, err = tw.is_dice(mark.formula)
    if err then work.source:refuse(at, "dice-unusable", "{cause:%s}", "change it, or " .. ESCAPE, err.message) end
    known[mark.formula] = true
  elseif mark.doubtful and not known["?" .. mark.doubtful] then
    local message = "{found:%q} is taken as a name, and not rolled; to roll it, write 1{die:%s}"
    work.source:warn(at, "dice-as-text", message, mark.doubtful, mark.doubtful)
    known["?" .. mark.doubtful] = true
  end
  return mark.formula
end

---@param work tw.import.Splitting
---@param cell tw.import.Cell
---@param is_field boolean
---@return string[]? parts nothing if the cell prints as it is
---@return tw.import.Sheet[]? sheets that it refers to
local function split(work, cell, is_field)
  local marks = cells.find_marks(cell.text, is_field)
  if #marks == 0 then return nil end
  local found, sheets, done = { "" }, {}, 1
  for _, mark in ipairs(marks) do
    local part, sheet = part_of(work, mark, cell.at)
    if part or mark.literal then
      found[#found], done = found[#found] .. cell.text:sub(done, mark.first - 1) .. (mark.literal or ""), mark.after
    end
    if part then table.move({ part, "" }, 1, 2, #found + 1, found) end
    sheets[#sheets + 1] = sheet
  end
  found[#found] = found[#found] .. cell.text:sub(done)
  return done > 1 and found or nil, sheets
end

---Whether `roll` can take every filled cell as it is.
---@param column tw.import.Content
---@param split_cells table<integer, string[]>
---@return boolean
local function is_all_dice(column, split_cells)
  for index, cell in ipairs(column.cells) do
    local is_number = cell.text:find "^%-?[1-9]%d*$" and #cell.text < 10 or cell.text == "0"
    local is_formula = split_cells[index] and split_cells[index][2] == cell.text and not cell.text:find "^%["
    if not (is_number or is_formula or cell.text == "") then return false end
  end
  return true
end

---Adds the parts of a column's cells to the entries, as a field.
---@param work tw.import.Splitting
---@param entries tw.import.Entry[]
---@param column tw.import.Content
---@param parts_name string
---@return tw.import.Printing
---@return table<integer, tw.import.Sheet[]> references for each entry that has any, the sheets that it refers to
function parts.add(work, entries, column, parts_name)
  local printing, split_cells, references = { name = column.name }, {}, {}
  for index, cell in ipairs(column.cells) do
    split_cells[index], references[index] = split(work, cell, column.name ~= "text")
    printing.has_lines = printing.has_lines or cell.text:find "\n" ~= nil
  end
  if not next(split_cells) then return printing, references end
  printing.is_dice = column.name ~= "text" and is_all_dice(column, split_cells)
  if printing.is_dice then return printing, references end
  printing.parts_name = parts_name
  for index, found in pairs(split_cells) do
    table.insert(entries[index].fields, { parts_name, found })
  end
  return printing, references
end

return parts
