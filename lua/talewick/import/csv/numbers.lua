-- Rewrites the numbers in a column of fields, such as 12,5 or 1,200.50, so that templates can compute with them.
local lpeg = require "lpeg"

local P, R, S, C, Cs = lpeg.P, lpeg.R, lpeg.S, lpeg.C, lpeg.Cs

local numbers = {}

local digit, space = R "09", P " " + "\u{A0}" + "\u{202F}"
local sign, group = S "+-" ^ -1, digit * digit * digit * -digit
local lead = R "19" * digit ^ -2

---Matches a number in one convention, and gives it as templates write it.
---@param decimal_mark string
---@param group_mark string
local function convention(decimal_mark, group_mark)
  local whole = lead * ((space + group_mark + "'" + "’") / "" * group) ^ 1 + digit ^ 1
  local exponent = S "eE" * sign * digit ^ 1
  local unit = space ^ -1 * (1 - digit - space - S ".,+-") ^ 1 * P "." ^ -1
  return Cs(sign * whole * (P(decimal_mark) / "." * digit ^ 1) ^ -1 * exponent ^ -1) * C(unit ^ -1) * -1
end

local WITH_COMMA, WITH_POINT = convention(",", "."), convention(".", ",")
local LIST = digit ^ 1 * ("," * space ^ -1 * digit ^ 1) ^ 1 * -1

---Which decimal marks the cells show, counting only those that have one reading.
---@param cells tw.import.Cell[]
---@return { comma: boolean?, point: boolean?, list: boolean? }
local function survey(cells)
  local seen = {}
  for _, cell in ipairs(cells) do
    local with_comma, with_point = WITH_COMMA:match(cell.text), WITH_POINT:match(cell.text)
    seen.comma = seen.comma or (with_comma and not with_point)
    seen.point = seen.point or (with_point and not with_comma)
    seen.list = seen.list or (not with_comma and not with_point and LIST:match(cell.text) ~= nil)
  end
  return seen
end

---@param source tw.import.Source
---@param cell tw.import.Cell
---@param taken string
---@param other string
local function warn_of_two_readings(source, cell, taken, other)
  local message = "{found:%q} is ambiguous, since its separator may mark thousands or decimals: it is taken as "
    .. "{taken:%s}, and not {other:%s}; write it with no separator, or with another number of decimals"
  local function plain(number) return ("%.14g"):format(tonumber(number)) end
  source:warn(cell.at, "number-ambiguous", message, cell.text, plain(taken), plain(other))
end

---Changes the text of each cell that is a number with a decimal comma or with separators of thousands.
---@param source tw.import.Source
---@param cells tw.import.Cell[] of one column
---@param delimiter string
function numbers.normalise(source, cells, delimiter)
  local seen = survey(cells)
  -- Beside "1,2,3", the cell "1,2" is a list too.
  if seen.list then return end
  -- Spreadsheets put semicolons between cells where the decimal mark is a comma.
  local prefers_comma = not seen.point and (seen.comma or delimiter == ";")
  for _, cell in ipairs(cells) do
    local with_comma, comma_unit = WITH_COMMA:match(cell.text)
    local with_point, point_unit = WITH_POINT:match(cell.text)
    local number = prefers_comma and with_comma or with_point or with_comma
    local unit = comma_unit or point_unit
    -- "1,000 gp" is left as text to print, unless the column has decimal commas, which no template could compute with.
    if number and (unit == "" or seen.comma) then
      local is_in_doubt = delimiter == ";" or seen.comma or cell.text:find ","
      if with_comma and with_point and with_comma ~= with_point and is_in_doubt then
        warn_of_two_readings(source, cell, number, number == with_comma and with_point or with_comma)
      end
      cell.text = number .. unit
    end
  end
end

return numbers
