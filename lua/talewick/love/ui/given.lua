-- The engine hands fields that are for the host over as they were written, so they may have any shape. These read
-- one, and `talewick check` tells the author of a wrong one.
local pairs = require "talewick.love.pairs"

local given = {}

local NOTHING = {}

---@param value any
---@param ... any keys to follow from it
---@return table found or an empty table, which must not be changed
function given.table(value, ...)
  for index = 1, select("#", ...) do
    local key = select(index, ...)
    value = type(value) == "table" and key ~= nil and value[key] or nil
  end
  return type(value) == "table" and value or NOTHING
end

---@generic T
---@param value any
---@param default T
---@return number|T
function given.number(value, default) return type(value) == "number" and value or default end

---@param value any
---@return string?
function given.text(value) return (type(value) == "string" or type(value) == "number") and tostring(value) or nil end

---@param value any
---@param count integer
---@return number[]? numbers if it is a list that begins with so many
function given.numbers(value, count)
  for index = 1, count do
    if type(given.table(value)[index]) ~= "number" then return nil end
  end
  return value
end

---@param frames any a picture's name, or a list of them
---@param seconds number since the first frame
---@param fps any
---@return string? name
function given.frame(frames, seconds, fps)
  if type(frames) ~= "table" then return given.text(frames) end
  return given.text(frames[math.floor(seconds * given.number(fps, 8)) % math.max(#frames, 1) + 1])
end

---@param ... any tables
---@return table merged in which a later table's field wins
function given.merged(...)
  local merged = {}
  for index = 1, select("#", ...) do
    for key, value in pairs(given.table((select(index, ...)))) do
      merged[key] = value
    end
  end
  return merged
end

---@generic T: { id: any }
---@param list T[]
---@param id any
---@return T?
function given.with_id(list, id)
  for _, element in ipairs(list) do
    if element.id == id then return element end
  end
  return nil
end

return given
