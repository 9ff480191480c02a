-- Values as bytes, to and from bindings/web/love_wire.js. Each begins with a letter, perhaps a number, and a colon:
-- "z:" is nil, "t:" and "f:" are booleans, "n1.5:" is a number, and "s2:hi" is a string of two bytes. A list such as
-- "l2:" is followed by its items, and a map such as "m2:" by its keys and values in turn.
local DEEPEST_VALUE, MOST_PIECES = 64, 4 * 1024 * 1024

local wire = {}

---A list that may have holes, as the arguments of a call may.
local Packed = {}

---@param ... any
---@return table
function wire.pack(...) return setmetatable({ n = select("#", ...), ... }, Packed) end

---@param value table
---@return integer count
---@return boolean is_list
local function shape_of(value)
  if getmetatable(value) == Packed then return value.n, true end
  local count, highest = 0, 0
  for key in next, value do
    local is_whole = type(key) == "number" and key % 1 == 0
    if type(key) ~= "string" and not is_whole then error("a table's keys must be strings or integers", 0) end
    count, highest = count + 1, math.max(highest, is_whole and key >= 1 and key or math.huge)
  end
  return count, highest == count
end

---@param pieces string[]
---@param value any
---@param depth integer
local function add(pieces, value, depth)
  local kind, last = type(value), #pieces
  if kind == "string" then
    pieces[last + 1], pieces[last + 2] = "s" .. #value .. ":", value
  elseif kind == "number" then
    pieces[last + 1] = ("n%.17g:"):format(value)
  elseif kind == "boolean" or kind == "nil" then
    pieces[last + 1] = value and "t:" or value == false and "f:" or "z:"
  elseif kind ~= "table" then
    error("a " .. kind .. " is not plain data: use nil, booleans, numbers, strings and tables", 0)
  elseif depth > DEEPEST_VALUE or last > MOST_PIECES then
    error("a table is too large, nests too deep, or holds itself", 0)
  else
    local count, is_list = shape_of(value)
    pieces[last + 1] = (is_list and "l" or "m") .. count .. ":"
    for index = 1, is_list and count or 0 do
      add(pieces, rawget(value, index), depth + 1)
    end
    for key, field in next, is_list and Packed or value do
      add(pieces, key, depth + 1)
      add(pieces, field, depth + 1)
    end
  end
end

---@param value any
---@return string
function wire.encode(value)
  local pieces = {}
  add(pieces, value, 0)
  return table.concat(pieces)
end

local CONSTANTS = { t = true, f = false }

---@param bytes string
---@param start integer?
---@return any value
---@return integer after
function wire.decode(bytes, start)
  local letter, digits, after = bytes:match("^(.)([^:]*):()", start)
  if digits == "" then return CONSTANTS[letter], after end
  local number = tonumber(digits)
  if letter == "n" then return number, after end
  if letter == "s" then return bytes:sub(after, after + number - 1), after + number end
  local collection = {}
  for index = 1, number do
    local key = index
    if letter == "m" then
      key, after = wire.decode(bytes, after)
    end
    collection[key], after = wire.decode(bytes, after)
  end
  return collection, after
end

return wire
