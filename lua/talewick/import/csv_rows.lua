-- Splits a spreadsheet's text into rows of cells, finding its delimiter if need be.
local columns = require "talewick.import.csv_columns"
local lpeg = require "lpeg"
local words = require "talewick.import.words"

local P, S, C, Cg, Cp, Cs, Ct = lpeg.P, lpeg.S, lpeg.C, lpeg.Cg, lpeg.Cp, lpeg.Cs, lpeg.Ct

local rows = {}

---@alias tw.import.Cell { text: string, at: integer, is_padded: string? }
---@alias tw.import.Row tw.import.Cell[] with no empty cell at its end

local DELIMITERS, NO_DELIMITER, ROWS_SAMPLED = { "\t", ";", "," }, "\n", 200

local declaration = P '"' ^ -1 * S "sS" * S "eE" * S "pP" * "=" * C(1 - P "\n") * S '",;\t ' ^ 0 * "\n" * Cp()

---A quoted cell is kept exactly, and any other is trimmed.
---@param delimiter string
local function cell_pattern(delimiter)
  local padding, ending = (S " \t" - delimiter) ^ 0, P(delimiter) + "\n" + -1
  local quoted = padding * '"' * Cs(((1 - P '"') ^ 1 + P '""' / '"') ^ 0) * '"' * padding * #ending
  local bare = -(padding * '"') * ((1 - ending) ^ 0 / words.trim)
  return Ct(Cg(Cp(), "at") * Cg(P " ", "is_padded") ^ -1 * Cg(quoted + bare, "text"))
end

---@param text string
---@param at integer
---@param delimiter string
---@param most number
---@return tw.import.Row[] found without the empty ones
---@return integer? fault the place of a cell whose quotes are wrong
local function split(text, at, delimiter, most)
  local pattern, found, row = cell_pattern(delimiter) * Cp(), {}, {}
  while #found < most and (at <= #text or #row > 0) do
    local cell, after = pattern:match(text, at)
    if not cell then return found, at end
    row[#row + 1], at = cell, after + 1
    if after > #text or text:sub(after, after) == "\n" then
      while #row > 0 and words.trim(row[#row].text) == "" do
        row[#row] = nil
      end
      found[#found + 1], row = #row > 0 and row or nil, {}
    end
  end
  return found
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
  if header and #sample[header] > 1 then return 1 + divided / #sample end
  -- Commas in a single column of sentences are followed by a space.
  return not header and divided > prose and divided / #sample or 0
end

---@param text string
---@return string
local function find_delimiter(text)
  local best, best_fitness = nil, 0
  for _, delimiter in ipairs(DELIMITERS) do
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
  local declared, at = declaration:match(source.text)
  delimiter = delimiter or declared or find_delimiter(source.text)
  local found, fault = split(source.text, at or 1, delimiter, math.huge)
  if fault then
    source:refuse(fault, 'this cell\'s quote is not closed at its end; inside quotes, write a quote as ""')
  end
  -- A table copied from Markdown may still have its fences.
  if #found > 1 and found[1][1].text:find "^```" and found[#found][1].text == "```" then
    table.remove(found)
    table.remove(found, 1)
  end
  if #found == 0 then source:refuse(1, "there are no rows to import") end
  return found, delimiter
end

return rows
