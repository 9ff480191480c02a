-- Talks to bindings/web/love_device.js, through a device that it adds to love.js's files.
--
-- A message is its length, a line end, and a list in the form of wire.lua. A request is served as its last byte is
-- written, so its reply can be read at once. While it is served, the engine may call back. The other end then runs a
-- coroutine, whose address comes with every message, and that reads what is wanted and writes a "return".
-- It runs on Lua 5.1.
---@diagnostic disable: deprecated
local wire = require "talewick.love.web.wire"

local PATH = "/dev/talewick"

local device = {}

---Runs a callback. It is set for the length of a request.
---@type fun(slot: string|integer, ...: any): any, any
local dispatch

-- A callback runs inside a write, so it needs streams of its own. Nothing else holds a coroutine that is running.
---@type { input: file*, output: file*, spare: thread?, running: thread? }[]
local levels, depth = {}, 1

---@param value function|thread
---@return integer?
local function address_of(value) return tonumber(tostring(value):match "0x(%x+)$", 16) end

local PCALL = address_of(pcall)
local serve_callback

---@return table level
local function current_level()
  levels[depth] = levels[depth] or { input = assert(io.open(PATH, "rb")), output = assert(io.open(PATH, "wb")) }
  return levels[depth]
end

---@param level table that whose request the next callback will interrupt
---@param ... any
---@return string
local function message_for(level, ...)
  level.spare = level.spare or coroutine.create(serve_callback)
  local bytes = wire.encode(wire.pack(PCALL, address_of(level.spare), ...))
  return #bytes .. "\n" .. bytes
end

---@param message string
local function send(message)
  local output = current_level().output
  assert(output:write(message))
  assert(output:flush())
end

---@return table
local function receive()
  local input = current_level().input
  return (wire.decode(input:read(tonumber(input:read "*l"))))
end

---@param outer table the level that the callback interrupts
---@return string
local function run_callback(outer)
  local slot, count, values = unpack(receive(), 1, 3)
  return message_for(outer, "return", true, wire.pack(dispatch(slot, unpack(values, 1, count))))
end

function serve_callback()
  local outer = levels[depth]
  outer.running, outer.spare = outer.spare, nil
  depth = depth + 1
  local has_run, message = pcall(run_callback, outer)
  local fault = type(message) == "string" and message or "it raised an error that is not a string"
  pcall(send, has_run and message or message_for(outer, "return", false, fault))
  depth = depth - 1
end

---@return boolean is_there whether the page has loaded Talewick's script
function device.exists() return (pcall(current_level)) end

---@param callbacks (fun(slot: string|integer, ...: any): any, any)?
---@param ... any the request's name, and its values
---@return any
function device.request(callbacks, ...)
  local message, outer = message_for(current_level(), ...), dispatch
  dispatch = callbacks or outer
  send(message)
  dispatch = outer
  local reply = receive()
  if not reply[1] then error(reply[2], 0) end
  return reply[2]
end

return device
