-- love.js, as talewick.love.system describes a system. The page has the engine, so nothing is unpacked.
local device = require "talewick.love.web.device"

local NO_SCRIPT = 'the page has no <script src="talewick/love_page.js"></script> before that of love.js'

-- Lua 5.1's `assert` takes only a string, so `assert(talewick.play "game")` would hide the error that LuaJIT shows.
local plain_assert = assert
rawset(_G, "assert", function(...)
  local value, message = ...
  if value then return ... end
  if type(message) == "table" then error(message) end
  error(select(2, pcall(plain_assert, ...)), 2)
end)

---@return function?, string?
local function load()
  if not device.exists() then return nil, NO_SCRIPT end
  local native = require "talewick.love.web.native"
  return function() return native.chunk "talewick.host"(native) end
end

local is_storing = false

local function keep()
  device.request(nil, "store")
  is_storing = true
end

---@return string?
local function late_fault()
  if not is_storing then return nil end
  local progress = device.request(nil, "stored")
  is_storing = progress.isBusy
  return progress.fault
end

return {
  name = "web",
  load = load,
  rename = os.rename,
  keep = keep,
  late_fault = late_fault,
  can_name = function() return true end,
}
