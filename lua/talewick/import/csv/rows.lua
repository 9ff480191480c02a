-- Splits a spreadsheet's text into rows of cells, finding its delimiter if need be.
local columns = require "talewick.import.csv.columns"
local csv = require "talewick.csv"
local words = require "talewick.import.words"

local rows = {}

---@alias tw.import.Cell tw.csv.Cell
---@alias tw.import.Row tw.import.Cell[] with no empty cell at its end

local NO_DELIMITER, ROWS_SAMPLED = "\n", 200

---A quoted cell is kept exactly, and any other is trimmed.
---@param text string
---@param at integer
---@param delimiter string
---@param most number
---@return tw.import.Row[] found without the empty ones
---@return integer? fault the place of a cell whose quotes are wrong
local function split(text, at, delimiter, most)
  local found, all, fault = {}, csv.split(text, at, delimiter, most)
  for _, row in ipairs(all) do
    for _, cell in ipairs(row) do
      cell.text = cell.is_bare and words.trim(cell.text) or cell.text
    end
    while #row > 0 and words.trim(row[#row].text) == "" do
      row[#row] = nil
    end
    found[#found + 1] = #row > 0 and row or nil
  end
  return found, fault
end

---How well a delimiter explains the first rows: 0 for not at all, up to 1 by their shape, and more with a header.
---@param sample tw.import.Row[]
---@return number
local function fitness(sample)
  local divided, prose = 0, 0
  for _, row in ipairs(sample) do
    if #row > 1 then divided = divided + 1 end
    if #row > 1 and row[2].is_padded and not columns.is_numeric(row[1]) and not columns.is_numeric(row[2]) then
      prose = prose + 1
    end
  end
  local header = columns.named_header(sample)
  -- A heading of rolls may stand alone, with none above the results.
  local below = header and sample[header + 1]
  local is_divided = header and (#sample[header] > 1 or below and #below > 1 and columns.heads_rolls(sample[header][1]))
  if is_divided then return 1 + divided / #sample end
  -- Commas in a single column of sentences are followed by a space.
  return not header and divided > prose and divided / #sample or 0
end

---@param text string
---@return string
local function find_delimiter(text)
  local best, best_fitness = nil, 0
  for _, delimiter in ipairs(csv.DELIMITERS) do
    local score = fitness((split(text, 1, delimiter, ROWS_SAMPLED)))
    if score > best_fitness then
      best, best_fitness = delimiter, score
    end
  end
  if best then return best end
  -- A single column may still have empty ones beside it.
  local first_line = text:match "[^\n]+" or ""
  return first_line:sub(-1):match "[\t;,]" or NO_DELIMITER
end

---@param source tw.import.Source
---@param delimiter string?
---@return tw.import.Row[]
---@return string delimiter
function rows.read(source, delimiter)
  local declared, at = csv.declared_delimiter(source.text)
  delimiter = delimiter or declared or find_delimiter(source.text)
  local found, fault = split(source.text, at, delimiter, math.huge)
  if fault then source:refuse(fault, "not-closed", csv.QUOTE_FAULT) end
  -- A table copied from Markdown may still have its fences.
  if #found > 1 and found[1][1].text:find "^```" and found[#found][1].text == "```" then
    table.remove(found)
    table.remove(found, 1)
  end
  if #found == 0 then source:refuse(1, "file-empty", "there are no rows to import", "add one") end
  return found, delimiter
end

return rows
