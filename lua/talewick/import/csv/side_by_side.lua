-- Books print a long table in several parts, side by side. This puts such parts one beneath another.
local headings = require "talewick.import.csv.headings"

local side_by_side = {}

---@param header tw.import.Row
---@return integer? width of one part with the empty columns after it, if the header is that part repeated
local function part_width(header)
  for width = 2, #header - 2 do
    if header[width + 1].text == header[1].text then
      for index = width + 1, #header do
        if header[index].text ~= header[index - width].text then return nil end
      end
      return width
    end
  end
  return nil
end

---@param row tw.import.Row
---@param first integer
---@param last integer
---@return tw.import.Row? part nothing if it is empty
local function part_of(row, first, last)
  local part = table.move(row, first, last, 1, {})
  while #part > 0 and part[#part].text == "" do
    part[#part] = nil
  end
  return #part > 0 and part or nil
end

---@param rows tw.import.Row[]
---@param header integer its row
---@return tw.import.Row[]
function side_by_side.stacked(rows, header)
  local role = headings.read(rows[header][1].text).role
  local width = (role == "range" or role == "numbers" or role == "low") and part_width(rows[header])
  if not width then return rows end
  local stacked, count = table.move(rows, 1, header - 1, 1, {}), #rows[header]
  stacked[header] = part_of(rows[header], 1, width)
  for first = 1, count, width do
    for position = header + 1, #rows do
      -- The last part takes any cells beyond the header, so that they are refused and not lost.
      local row = rows[position]
      stacked[#stacked + 1] = part_of(row, first, first + width > count and #row or first + width - 1)
    end
  end
  return stacked
end

return side_by_side
