-- Splits delimited text into rows of cells.
local lpeg = require "lpeg"

local P, S, C, Cg, Cp, Cs, Ct = lpeg.P, lpeg.S, lpeg.C, lpeg.Cg, lpeg.Cp, lpeg.Cs, lpeg.Ct

local csv = { DELIMITERS = { "\t", ";", "," } }

csv.QUOTE_FAULT = 'this cell\'s quote is not closed at its end; inside quotes, write a quote as ""'

---@alias tw.csv.Cell { text: string, at: integer, is_bare: string?, is_padded: string? }

local declaration = P '"' ^ -1 * S "sS" * S "eE" * S "pP" * "=" * C(1 - P "\n") * S '",;\t ' ^ 0 * "\n" * Cp()

---Reads a first line such as "sep=;".
---@param text string
---@return string? delimiter
---@return integer at where the rows begin
function csv.declared_delimiter(text)
  local delimiter, at = declaration:match(text)
  return delimiter, at or 1
end

---@param delimiter string
local function cell_pattern(delimiter)
  local padding, ending = (S " \t" - delimiter) ^ 0, P(delimiter) + "\n" + -1
  local quoted = padding * '"' * Cg(Cs(((1 - P '"') ^ 1 + P '""' / '"') ^ 0), "text") * '"' * padding * #ending
  local bare = -(padding * '"') * Cg(P "", "is_bare") * Cg((1 - ending) ^ 0, "text")
  return Ct(Cg(Cp(), "at") * Cg(#P " " * lpeg.Cc " ", "is_padded") ^ -1 * (quoted + bare)) * Cp()
end

---@param row tw.csv.Cell[]
---@return boolean
local function is_empty(row)
  for _, cell in ipairs(row) do
    if cell.text:find "%S" then return false end
  end
  return true
end

---@param text string with "\n" line ends
---@param at integer
---@param delimiter string
---@param most number
---@return tw.csv.Cell[][] rows without the empty ones
---@return integer? fault the place of a cell whose quotes are wrong
function csv.split(text, at, delimiter, most)
  local pattern, rows, row = cell_pattern(delimiter), {}, {}
  while #rows < most and (at <= #text or #row > 0) do
    local cell, after = pattern:match(text, at)
    if not cell then return rows, at end
    row[#row + 1], at = cell, after + 1
    if after > #text or text:sub(after, after) == "\n" then
      rows[#rows + 1], row = not is_empty(row) and row or nil, {}
    end
  end
  return rows
end

---@param cells string[]
---@param delimiter string
---@return string line with the CRLF that spreadsheets write
function csv.join(cells, delimiter)
  local written = {}
  for index, text in ipairs(cells) do
    -- Some spreadsheets split at every kind of delimiter, and trim what is not in quotes.
    local is_plain = not (text:find '[",;\t\r\n]' or text:find "^ " or text:find " $" or text:find(delimiter, 1, true))
    written[index] = is_plain and text or '"' .. text:gsub('"', '""') .. '"'
  end
  return table.concat(written, delimiter) .. "\r\n"
end

return csv
