-- Under love.js, takes the place of bindings/host: the functions on which lua/talewick/host builds the module.
-- It runs on Lua 5.1.
---@diagnostic disable: deprecated
local device = require "talewick.love.web.device"
local wire = require "talewick.love.web.wire"

local REENTRY = "a callback cannot call back into its engine"

---What an engine and its games share.
---@class tw.love.Family
---@field kept table<string|integer, function> the host's functions, by slot
---@field is_busy boolean?

---@type table<userdata, { kind: string, id: integer?, family: tw.love.Family }>
local handles = setmetatable({}, { __mode = "k" })
-- The collector may run between a request and its reply, so what it finds is closed before the next request.
---@type { id: integer?, family: tw.love.Family }[]
local collected = {}

local PROTOTYPES = { engine = newproxy(true), game = newproxy(true) }

local native = { talewick = {}, error = { metatable = {} } }

---@param problems table[]
---@return tw.Error
local function error_of(problems)
  local first = { problems = problems }
  for key, value in pairs(problems[1]) do
    first[key] = value
  end
  for _, problem in ipairs(problems) do
    setmetatable(problem, native.error.metatable)
  end
  return setmetatable(first, native.error.metatable)
end

---@param handle { id: integer? }
local function close(handle)
  if handle.id then device.request(nil, "close", handle.id) end
  handle.id = nil
end

local function close_collected()
  for index = #collected, 1, -1 do
    if not collected[index].family.is_busy then close(table.remove(collected, index)) end
  end
end

---@param self any
---@param kind string
---@param only_reads boolean? so a handler may make the call
---@return table handle
local function handle_of(self, kind, only_reads)
  local handle = handles[self]
  if not handle or handle.kind ~= kind then error("a talewick." .. kind .. " expected; call this with a colon", 0) end
  if handle.family.is_busy and not only_reads then error(REENTRY, 0) end
  return handle
end

---@param method table
---@param handle table
---@param values table
---@param slot integer? of a handler
---@param wants_json boolean?
---@return any, tw.Error?
local function invoke(method, handle, values, slot, wants_json)
  local family = handle.family
  if not handle.id then error("this " .. handle.kind .. " is closed", 0) end
  close_collected()
  local function dispatch(called, ...)
    if family.kept[called] then return family.kept[called](...) end
  end
  local was_busy = family.is_busy
  values.n, family.is_busy = method.parameterCount, true
  local is_served, reply = pcall(device.request, dispatch, "invoke", method.number, handle.id, values, slot, wants_json)
  family.is_busy = was_busy
  if not is_served then error(reply, 0) end
  if not reply.problems then return reply.result end
  local err = error_of(reply.problems)
  if err.reason == "host-argument-invalid" then error(method.name .. ": " .. err.message, 0) end
  return nil, err
end

---@param kind string
---@param family tw.love.Family
---@param id integer?
---@param err tw.Error?
---@return userdata?, tw.Error?
local function wrap(kind, family, id, err)
  if not id then return nil, err end
  local self = newproxy(PROTOTYPES[kind])
  handles[self] = { kind = kind, id = id, family = family }
  return self
end

---@param run function
---@return function handler that gives `run` a `game` before its arguments
local function with_game(run)
  ---@param game table
  ---@param name any
  local function method_named(game, name)
    if type(name) ~= "string" or not device.request(nil, "is_game_method", name) then return nil end
    return function(self, ...)
      if self ~= game then error("write game:" .. name .. "(...), with a colon", 2) end
      if getmetatable(game).is_over then error("this game object belongs to another call; do not keep it", 2) end
      return device.request(nil, "call_game", name, wire.pack(...))
    end
  end
  local function refuse_assignment() error("game's fields cannot be set", 2) end
  return function(...)
    local metatable = { __index = method_named, __newindex = refuse_assignment }
    local has_run, value, results = pcall(run, setmetatable({}, metatable), ...)
    metatable.is_over = true
    if not has_run then error(value, 0) end
    return value, results
  end
end

---Those that take the host's functions, or give more than a value. Each gets its method and the handle first.
local SPECIAL = { talewick = {}, engine = {}, game = {} }

function SPECIAL.talewick.new(method, handle, options, read, list, stamp)
  handle.family.kept = { read = read, list = list, stamp = stamp }
  return wrap("engine", handle.family, invoke(method, handle, wire.pack(options)))
end

function SPECIAL.engine.play(method, handle, ...)
  return wrap("game", handle.family, invoke(method, handle, wire.pack(...)))
end

function SPECIAL.engine.define(method, handle, kind, name, declaration, run, takes_game)
  local kept = handle.family.kept
  local slot = type(run) == "function" and #kept + 1 or nil
  if slot then kept[slot] = takes_game and with_game(run) or function(...) return (run(...)) end end
  return invoke(method, handle, wire.pack(kind, name, declaration), slot)
end

function SPECIAL.engine.prove(method, handle, path, options, progress)
  handle.family.kept.write = progress
  return invoke(method, handle, wire.pack(path, options))
end

function SPECIAL.engine.write(method, handle, generator, options, _, sink)
  return SPECIAL.engine.prove(method, handle, generator, options, sink)
end

function SPECIAL.game.next(method, handle, format)
  if format == nil or format == "table" then return invoke(method, handle, wire.pack()) end
  if format ~= "json" then error(method.name .. ': the format must be "table" or "json"', 0) end
  local both, err = invoke(method, handle, wire.pack(), nil, true)
  if not both then return nil, err end
  return both[1], both[2]
end
SPECIAL.game.state = SPECIAL.game.next

---@param method table
---@param handle table
---@param ... any
---@return any, tw.Error?
local function invoke_plainly(method, handle, ...) return invoke(method, handle, wire.pack(...)) end

---@param method table
---@return function
local function function_for(method)
  local run = SPECIAL[method.owner][method.name] or invoke_plainly
  if method.owner == "talewick" then
    return function(...) return run(method, { id = 0, family = { kept = {} } }, ...) end
  end
  return function(self, ...) return run(method, handle_of(self, method.owner, method.onlyReads), ...) end
end

for kind, prototype in pairs(PROTOTYPES) do
  native[kind] = {
    metatable = getmetatable(prototype),
    close = function(self) close(handle_of(self, kind)) end,
    collect = function(self) collected[#collected + 1] = handles[self] end,
  }
end

local about = device.request(nil, "describe")
for number, method in ipairs(about.methods) do
  method.number = number
  native[method.owner][method.name] = function_for(method)
end
native.VERSION = about.version

---@param module string
---@return function
function native.chunk(module)
  local stem = "talewick:/lua/" .. module:gsub("%.", "/")
  local source = device.request(nil, "shipped_file", stem .. ".lua")
    or device.request(nil, "shipped_file", stem .. "/init.lua")
  return assert(loadstring(source, "=" .. module))
end

return native
