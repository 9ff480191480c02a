-- Lua's standard library as plugins get it: nothing that reaches outside, and nothing whose result differs from run to
-- run. The functions that it builds on already charge for their work; see bindings/plugin/library_costs.c.

---@class tw.sandbox.Natives
---@field define fun(kind: string, name: string, declaration: table, run: function?)
---@field load_file fun(code: lightuserdata, environment: table, path: string?): function
---@field load_shipped fun(module: string): function
---@field compile fun(source: string, environment: table): function?, string?
---@field make_print fun(plugin: string): function
---@field describe fun(...: any): string as `print` shows them
---@field has_plugin fun(code: lightuserdata, name: any): boolean
---@field find_dependency fun(code: lightuserdata, name: string): "loaded"|"waiting"|"absent"|nil
---@field text fun(code: lightuserdata, id: any, values: any, language: any): string
---@field content_part fun(name: any, language: any?): table? for the patch that is running
---@field upvalue fun(subject: function, index: integer): string?, any, boolean
---@field fingerprint fun(subjects: (table|function)[]): integer of their own fields and upvalues
---@field has_metafield fun(value: any, name: string): boolean
---@field note_metatable fun(metatable: table)
---@field is_less fun(left: any, right: any): boolean
---@field random fun(low: integer, high: integer): integer
---@field sorted_keys fun(subject: table): any[]
---@field is_storage fun(value: any): boolean whether it is a view of storage; see bindings/plugin/storage.h
---@field get_in_storage fun(view: table, key: any): any
---@field set_in_storage fun(view: table, key: any, value: any): table
---@field length_in_storage fun(view: table): integer
---@field next fun(subject: table, key: any): any, any in a fixed order, for views and plain tables alike
---@field own_fields fun(value: any): any what was set aside, if it is an alias; else the value itself
---@field dress_alias fun(alias: table) after its own fields were given a metatable

---@type tw.sandbox.Natives
local natives = ...
local is_storage, own_fields = natives.is_storage, natives.own_fields

---@param source table
---@param names string separated by spaces
---@return table
local function choose(source, names)
  local chosen = {}
  for name in names:gmatch "%S+" do
    chosen[name] = source[name]
  end
  return chosen
end

local library = choose(_G, "assert error ipairs pcall rawequal select tonumber type _VERSION")
library.string = choose(string, "byte char find gmatch gsub len lower match pack packsize reverse sub unpack upper")
library.table = choose(table, "pack unpack")
library.utf8 = choose(utf8, "char charpattern codepoint codes len offset")
library.math = choose(
  math,
  [[abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger modf
  pi rad sin sqrt tan tointeger type ult]]
)

---A view of storage is an empty table, so even the raw functions must look through it.
---@param for_tables function
---@param for_storage function
---@return function
local function seeing_storage(for_tables, for_storage)
  return function(subject, ...) return (is_storage(subject) and for_storage or for_tables)(subject, ...) end
end

library.rawget = seeing_storage(rawget, natives.get_in_storage)
library.rawset = seeing_storage(rawset, natives.set_in_storage)
library.rawlen = seeing_storage(rawlen, natives.length_in_storage)
library.next = natives.next

---@param value any
---@return any
function library.getmetatable(value) return getmetatable(own_fields(value)) end

---The metatable that shows is not enough to go by: __metatable can put any table in its place.
---@param value any
---@param name string
---@return boolean
local function has_metamethod(value, name)
  if not natives.has_metafield(value, name) then return false end
  local metatable = library.getmetatable(value)
  return type(metatable) == "table" and rawget(metatable, name) ~= nil
end

local HAS_ADDRESS = { table = true, ["function"] = true, userdata = true }

---Lua would print the address.
---@param value any
---@return string
function library.tostring(value)
  local kind = type(value)
  if HAS_ADDRESS[kind] and not has_metamethod(value, "__tostring") then return kind end
  return tostring(value)
end

---A finalizer runs outside the budget, and a weak table shows when the collector ran.
---@param value table
---@param metatable table?
---@return table
function library.setmetatable(value, metatable)
  if type(metatable) == "table" and (rawget(metatable, "__gc") ~= nil or rawget(metatable, "__mode") ~= nil) then
    error("a plugin's metatables cannot have __gc or __mode", 2)
  end
  if type(metatable) == "table" then natives.note_metatable(metatable) end
  local own = own_fields(value)
  setmetatable(own, metatable)
  if not rawequal(own, value) then natives.dress_alias(value) end
  return value
end

---Lua runs a message handler with the budget's hook off, so this one runs after the call has ended.
---@param action function
---@param handler function
---@return boolean, any ...
function library.xpcall(action, handler, ...)
  local results = table.pack(pcall(action, ...))
  if results[1] then return table.unpack(results, 1, results.n) end
  return false, handler(results[2])
end

---A merge sort. Lua's own is unstable, and takes its pivots from the clock.
---@param list any[]
---@param before (fun(left: any, right: any): boolean)?
function library.table.sort(list, before)
  before = before or natives.is_less
  local count, width = #list, 1
  local from, to = table.move(list, 1, count, 1, {}), {}
  while width < count do
    for low = 1, count, 2 * width do
      local middle, high = math.min(low + width, count + 1), math.min(low + 2 * width, count + 1)
      local left, right = low, middle
      for place = low, high - 1 do
        if left < middle and (right >= high or not before(from[right], from[left])) then
          to[place], left = from[left], left + 1
        else
          to[place], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, width * 2
  end
  table.move(from, 1, count, 1, list)
end

---@param subject any
---@return function, any, any
function library.pairs(subject)
  if has_metamethod(subject, "__pairs") then return pairs(subject) end
  if is_storage(subject) then return natives.next, subject, nil end
  if type(subject) ~= "table" then error("pairs needs a table, not " .. type(subject), 2) end
  local keys, index = natives.sorted_keys(subject), 0
  return function()
    while true do
      index = index + 1
      local key = keys[index]
      if key == nil then return nil end
      local value = rawget(subject, key)
      -- The table may have been assigned to storage since the loop began.
      if value == nil then value = library.rawget(subject, key) end
      if value ~= nil then return key, value end
    end
  end
end

local move = table.move
library.table.move = move

---These two read the length once: a __len could answer small when it is charged, and huge when it is used.
---@param list any[]
---@param ... any a value, or a position and a value
function library.table.insert(list, ...)
  local count, given = #list, select("#", ...)
  local place, value = ...
  if given == 1 then
    place, value = count + 1, place
  elseif given ~= 2 or not math.tointeger(place) or place < 1 or place > count + 1 then
    error("table.insert takes a list, perhaps a position within it, and a value", 2)
  end
  if place <= count then move(list, place, count, place + 1) end
  list[place] = value
end

---@param list any[]
---@param place integer?
---@return any
function library.table.remove(list, place)
  local count = #list
  place = place or count
  if place ~= count and (not math.tointeger(place) or place < 1 or place > count + 1) then
    error("table.remove's position is out of bounds", 2)
  end
  local value = list[place]
  if place < count then move(list, place + 1, count, place) end
  list[math.max(place, count)] = nil
  return value
end

---@param list any[]
---@param separator string?
---@param first integer?
---@param last integer?
---@return string
function library.table.concat(list, separator, first, last)
  return table.concat(list, separator, first or 1, last or #list)
end

local repeat_text, format = string.rep, string.format

---@param text string
---@param count integer
---@param separator string?
---@return string
function library.string.rep(text, count, separator)
  if text == "" and (separator or "") == "" then return "" end
  return repeat_text(text, count, separator)
end

---@param pattern string
---@param ... any
---@return string
function library.string.format(pattern, ...)
  for conversion in tostring(pattern):gmatch "%%[-+ #%d.]*(.)" do
    if conversion == "p" then error("%p would print an address, which differs from run to run", 2) end
  end
  local values = table.pack(...)
  for index = 1, values.n do
    local kind = type(values[index])
    if HAS_ADDRESS[kind] then values[index] = library.tostring(values[index]) end
  end
  return format(pattern, table.unpack(values, 1, values.n))
end

---@param low integer?
---@param high integer?
---@return number
function library.math.random(low, high)
  if low == nil then return natives.random(0, (1 << 53) - 1) / (1 << 53) end
  if high == nil then return natives.random(1, low) end
  return natives.random(low, high)
end

-- All strings share one metatable, so its methods are the guarded ones and no plugin can reach it.
local string_metatable = getmetatable ""
string_metatable.__index = library.string
string_metatable.__metatable = "string"

return library
