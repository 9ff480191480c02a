-- Writes plain data as JSON, with keys in order. It runs on Lua 5.4 and on LuaJIT; `engine:read` does the reading.
local json = {}

local OBJECT = {}

---An empty table is written as a list, unless it has been through this.
---@generic T: table
---@param fields T
---@return T
function json.object(fields) return setmetatable(fields, OBJECT) end

---@param value table
---@return boolean
function json.is_list(value)
  local count = 0
  for _ in pairs(value) do
    count = count + 1
    if value[count] == nil then return false end
  end
  return getmetatable(value) ~= OBJECT
end

---@param text string
---@return string
local function quoted(text)
  local escaped = text:gsub('["\\]', "\\%0"):gsub("%c", function(byte) return ("\\u%04x"):format(byte:byte()) end)
  return '"' .. escaped .. '"'
end

---@param number number
---@return string
local function numeral(number)
  if number - number ~= 0 then error("JSON has no way to write " .. tostring(number), 0) end
  local short = tostring(number)
  return tonumber(short) == number and short or ("%.17g"):format(number)
end

---@param value any
---@return string
function json.encode(value)
  if type(value) == "string" then return quoted(value) end
  if type(value) == "number" then return numeral(value) end
  if type(value) == "boolean" then return tostring(value) end
  if type(value) ~= "table" then error("JSON has no way to write a " .. type(value), 0) end
  local parts, is_list = {}, json.is_list(value)
  for key, item in pairs(value) do
    parts[is_list and key or #parts + 1] = (is_list and "" or quoted(tostring(key)) .. ":") .. json.encode(item)
  end
  if is_list then return "[" .. table.concat(parts, ",") .. "]" end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

return json
