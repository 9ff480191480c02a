-- Imports a spreadsheet as a list, and a generator that picks from it.
local columns = require "talewick.import.csv_columns"
local odds = require "talewick.import.csv_odds"
local rows = require "talewick.import.csv_rows"
local templates = require "talewick.import.templates"
local words = require "talewick.import.words"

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
---@param layout table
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

---@param source tw.import.Source
---@param entries tw.import.Entry[]
---@param cells tw.import.Cell[]
---@return tw.import.Entry[]
local function without_impossible(source, entries, cells)
  local kept = {}
  for index, entry in ipairs(entries) do
    if entry.weight == 0 then
      source:warn(cells[index].at, "row-impossible", "this row can never come up, and is left out")
    end
    kept[#kept + 1] = entry.weight ~= 0 and entry or nil
  end
  return kept
end

---@param source tw.import.Source
---@param settings tw.import.Settings
---@return tw.import.Entry[]
local function read_entries(source, settings)
  local found, delimiter = rows.read(source, settings.delimiter)
  local layout, entries, cells = columns.arrange(source, found), {}, {}
  if layout.range and layout.weight then
    local message = "the rolls give the odds, so this column becomes the field listed_weight"
    source:warn(layout.columns[layout.weight].at, "column-renamed", message)
    layout.columns[layout.weight].role, layout.columns[layout.weight].name = "field", "listed_weight"
  end
  for position = layout.first, #found do
    local row = found[position]
    if (layout.weight or layout.range) and position == #found and row[1].text:lower():find "^totals?$" then
      source:warn(row[1].at, "row-sum", "this row is taken as a sum, and left out")
    elseif not repeats(row, found[layout.header]) then
      entries[#entries + 1] = read_entry(source, layout, row)
      cells[#entries] = cell_of(row, layout.range or layout.weight or layout.text)
    end
  end
  if layout.range and #entries > 0 then
    odds.apply_ranges(source, entries, cells, layout.columns[layout.range])
  elseif layout.weight then
    odds.apply_weights(source, entries, cells, delimiter)
  end
  return without_impossible(source, entries, cells)
end

---@param source tw.import.Source
---@param settings tw.import.Settings
---@return tw.import.Document
return function(source, settings)
  local stem = source.path:match "[^/]*$":gsub("(.)%.[^.]*$", "%1")
  local own_name = stem:gsub("[^.]+", function(part) return words.slug(part, "-") end):gsub("%.+", "."):match "[^.].*"
  local name = settings.prefix .. (settings.name or (own_name or "table"):gsub("%.$", ""))
  local entries = read_entries(source, settings)
  if #entries == 0 then source:refuse(1, "rows-impossible", "no row can ever come up", "give one a weight above 0") end
  return {
    start = name,
    lists = { { name = name, at = 1, entries = entries } },
    generators = { { name = name, at = 1, entries = { { text = templates.print(("pick('%s')"):format(name)) } } } },
  }
end
