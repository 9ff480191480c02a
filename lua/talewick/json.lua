-- Writes plain data as JSON, with keys in order. It runs on Lua 5.4 and on LuaJIT; `engine:read` does the reading.
local json = {}

-- Debian 12's LuaJIT now and then passes over keys once it has compiled these loops of `pairs`.
local compiler = rawget(_G, "jit")
if compiler then compiler.off(true, true) end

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

---A file's path may be any bytes, but JSON must be UTF-8.
---@param bytes string a byte above ASCII, and those that continue it
---@return string
local function mended(bytes)
  local first = bytes:byte()
  local length = first > 0xF4 and 0 or first >= 0xF0 and 4 or first >= 0xE0 and 3 or first >= 0xC2 and 2 or 0
  return #bytes == length and bytes or "\239\191\189"
end

---@param text string
---@return string
local function quoted(text)
  local function by_number(byte) return ("\\u%04x"):format(byte:byte()) end
  text = text:gsub("[\128-\255][\128-\191]*", mended)
  -- U+0080 to U+009F are controls too, and a terminal obeys them.
  local escaped = text:gsub('["\\]', "\\%0"):gsub("%c", by_number):gsub("\194([\128-\159])", by_number)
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
---@param margin string? "" to lay it out over lines
---@return string
function json.encode(value, margin)
  if type(value) == "string" then return quoted(value) end
  if type(value) == "number" then return numeral(value) end
  if type(value) == "boolean" then return tostring(value) end
  if type(value) ~= "table" then error("JSON has no way to write a " .. type(value), 0) end
  local parts, is_list, inner = {}, json.is_list(value), margin and margin .. "  "
  for key, item in pairs(value) do
    local name = is_list and "" or quoted(tostring(key)) .. (margin and ": " or ":")
    parts[is_list and key or #parts + 1] = name .. json.encode(item, inner)
  end
  if not is_list then table.sort(parts) end
  local inside = table.concat(parts, inner and ",\n" .. inner or ",")
  if inner and parts[1] then inside = "\n" .. inner .. inside .. "\n" .. margin end
  return is_list and "[" .. inside .. "]" or "{" .. inside .. "}"
end

return json
