-- Writes the generators that draw from a sheet's list.
--
-- A list's entry is never run as a template. So a cell with dice or references has a second field, with its parts:
-- text at the odd places, and at the even ones a formula or a "[generator]". One short template prints any such cell.
local templates = require "talewick.import.templates"

local generators = {}

local ROLL_PARTS = "{%% for part in row[%s] ?? [row[%s]] %%}"
  .. "{{ loop.index is odd ? part : (part starts with '[' ? generate(part[1:-1]) : roll(part)) }}{%% endfor %%}"

---How one column is printed.
---@class tw.import.Printing
---@field name string of the field, or "text"
---@field parts_name string? of the field that holds a cell's parts, if any cell has them
---@field is_dice boolean? whether every cell is a formula, a whole number or empty
---@field has_lines boolean?

---@param column tw.import.Printing
---@return string template that prints the column's cell of the entry `row`
local function cell_template(column)
  local key = templates.string(column.name)
  if column.parts_name then return ROLL_PARTS:format(templates.string(column.parts_name), key) end
  local value = ("row[%s]"):format(key)
  return templates.print(column.is_dice and ("%s is empty ? '' : roll(%s)"):format(value, value) or value)
end

---The generator that gives a row's text.
---@param name string
---@param text tw.import.Printing
---@param at integer
---@return tw.import.Table
function generators.of_text(name, text, at)
  local pick = ("pick('%s')"):format(name)
  local template = text.parts_name and ("{%% set row = %s %%}"):format(pick) .. cell_template(text)
  return { name = name, at = at, lines = text.has_lines, entries = { { text = template or templates.print(pick) } } }
end

---The generator that gives a whole row as fields. They share the picked entry through a stack.
---@param name string
---@param columns tw.import.Printing[] the text, and then the fields
---@param at integer
---@return tw.import.Table
function generators.of_row(name, columns, at)
  local made = { name = name .. ".row", at = at, entries = {}, fields = {} }
  for index, column in ipairs(columns) do
    local push = index == 1 and templates.print(("push('%s', pick('%s'))"):format(name, name)) or ""
    local pop = index == #columns and templates.print(("pop('%s')"):format(name)) or ""
    local row = ("{%% set row = stack('%s')|last %%}"):format(name)
    made.fields[index] = { column.name, push .. row .. cell_template(column) .. pop }
    made.lines = made.lines or column.has_lines
  end
  return made
end

return generators
