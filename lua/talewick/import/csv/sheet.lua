-- Reads one spreadsheet as the entries of a list.
local columns = require "talewick.import.csv.columns"
local numbers = require "talewick.import.csv.numbers"
local ranges = require "talewick.import.csv.ranges"
local rolls = require "talewick.import.csv.rolls"
local rows = require "talewick.import.csv.rows"
local weights = require "talewick.import.csv.weights"
local words = require "talewick.import.words"

---The column of the text, or of a field.
---@class tw.import.Content
---@field name string
---@field cells tw.import.Cell[] one for each entry

---@param row tw.import.Row
---@param index integer
---@return tw.import.Cell
local function cell_of(row, index) return row[index] or { text = "", at = row[#row].at } end

---Reads "a, b" as values of the column's tag, and "region: hills, coast; size: big" as tags of their own.
---@param tags tw.import.Pairs
---@param name string
---@param text string
local function add_tags(tags, name, text)
  local by_name = {}
  for _, tag in ipairs(tags) do
    by_name[tag[1]] = tag[2]
  end
  for item in text:gmatch "[^,;|\n]+" do
    local key, value = item:match "^([^:=]+)[:=](.*)$"
    name, value = key and words.trim(key) or name, words.trim(value or item)
    if value ~= "" and not by_name[name] then
      by_name[name] = {}
      tags[#tags + 1] = { name, by_name[name] }
    end
    if value ~= "" then table.insert(by_name[name], value) end
  end
end

---A whole number is written as one, unless that would change how it prints.
---@param text string
---@return string|integer
local function field_value(text)
  local number = math.tointeger(tonumber(text))
  return number and tostring(number) == text and number or text
end

---@param source tw.import.Source
---@param layout tw.import.Layout
---@param row tw.import.Row
---@return tw.import.Entry
local function read_entry(source, layout, row)
  local extra, text = row[#layout.columns + 1], cell_of(row, layout.text)
  if extra then
    local fix = "quote a cell that holds the delimiter, or add a heading"
    source:refuse(extra.at, "cells-too-many", "this row has more cells than the header", fix)
  end
  if text.text == "" then
    source:refuse(text.at, "text-missing", "this row has no text", "fill it in, or remove the row")
  end
  local entry = { text = text.text, tags = {}, fields = {}, at = row[1].at }
  for index, column in ipairs(layout.columns) do
    local value = cell_of(row, index).text
    if column.role == "tags" then add_tags(entry.tags, column.name, value) end
    if column.role == "field" then table.insert(entry.fields, { column.name, field_value(value) }) end
    if column.role == "credit" and value ~= "" then table.insert(entry.fields, { column.name, value }) end
  end
  return entry
end

---Tables pasted together repeat their header.
---@param row tw.import.Row
---@param header tw.import.Row?
---@return boolean
local function repeats(row, header)
  if not header or #row ~= #header or #row == 1 then return false end
  for index, cell in ipairs(row) do
    if cell.text ~= header[index].text then return false end
  end
  return true
end

---The rows beneath the header that are entries.
---@param source tw.import.Source
---@param layout tw.import.Layout
---@return tw.import.Row[]
local function entry_rows(source, layout)
  local found = {}
  for position = layout.first, #layout.rows do
    local row = layout.rows[position]
    if (layout.weight or layout.range) and position == #layout.rows and row[1].text:lower():find "^totals?$" then
      source:warn(row[1].at, "row-sum", "this row is taken as a sum, and left out")
    elseif not repeats(row, layout.rows[layout.header]) then
      found[#found + 1] = row
    end
  end
  return found
end

---@param found tw.import.Row[]
---@param index integer
---@return tw.import.Cell[]
local function column_of(found, index)
  local cells = {}
  for position, row in ipairs(found) do
    cells[position] = cell_of(row, index)
  end
  return cells
end

---The cells that give the rolls, with those of two columns such as Min and Max joined.
---@param layout tw.import.Layout
---@param found tw.import.Row[]
---@return tw.import.Cell[]
local function roll_cells(layout, found)
  local cells, has_dice = column_of(found, layout.range), layout.columns[layout.range].dice
  for position, high in ipairs(layout.range_end and column_of(found, layout.range_end) or {}) do
    local low = cells[position]
    local text = ranges.join(low.text, high.text)
    -- An empty bound at either end of the table is an open one.
    if has_dice and position == 1 and low.text == "" and text:find "%d$" then text = "up to " .. text end
    if has_dice and position == #found and high.text == "" and text:find "^%-?[1-9]%d*$" then text = text .. "+" end
    cells[position] = { text = text, at = low.at }
  end
  return cells
end

---Gives the entries their weights, and leaves out those that can never come up.
---@param source tw.import.Source
---@param layout tw.import.Layout
---@param found tw.import.Row[]
---@param entries tw.import.Entry[] one for each row
---@param delimiter string
---@return tw.import.Row[]
---@return tw.import.Entry[]
local function weighted(source, layout, found, entries, delimiter)
  if #found == 0 or not (layout.range or layout.weight) then return found, entries end
  local cells = layout.range and roll_cells(layout, found) or column_of(found, layout.weight)
  if layout.range then
    rolls.apply(source, entries, cells, layout.columns[layout.range])
  else
    weights.apply(source, entries, cells, delimiter)
  end
  local kept_rows, kept = {}, {}
  for index, entry in ipairs(entries) do
    if entry.weight == 0 then
      source:warn(cells[index].at, "row-impossible", "this row can never come up, and is left out")
    else
      kept_rows[#kept + 1], kept[#kept + 1] = found[index], entry
    end
  end
  return kept_rows, kept
end

---@param source tw.import.Source
---@param given_delimiter string?
---@return tw.import.Entry[]
---@return tw.import.Content[] contents the text, and then the fields
return function(source, given_delimiter)
  local all, delimiter = rows.read(source, given_delimiter)
  local layout, entries = columns.arrange(source, all), {}
  local found = entry_rows(source, layout)
  for index, column in ipairs(layout.columns) do
    if column.role == "field" then numbers.normalise(source, column_of(found, index), delimiter) end
  end
  for index, row in ipairs(found) do
    entries[index] = read_entry(source, layout, row)
  end
  found, entries = weighted(source, layout, found, entries, delimiter)
  if #entries == 0 then source:refuse(1, "rows-impossible", "no row can ever come up", "give one a weight above 0") end
  local contents = { { name = "text", cells = column_of(found, layout.text) } }
  for index, column in ipairs(layout.columns) do
    if column.role == "field" then table.insert(contents, { name = column.name, cells = column_of(found, index) }) end
  end
  return entries, contents
end
