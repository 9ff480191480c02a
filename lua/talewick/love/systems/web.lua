-- love.js, as talewick.love.system describes a system. The page has the engine, so nothing is unpacked.
local device = require "talewick.love.web.device"

local NO_SCRIPT = 'the page has no <script src="talewick/love_page.js"></script> before that of love.js'

---@return function?, string?
local function load()
  if not device.exists() then return nil, NO_SCRIPT end
  local native = require "talewick.love.web.native"
  return function() return native.chunk "talewick.host"(native) end
end

return {
  name = "web",
  load = load,
  rename = os.rename,
  keep = function() return device.request(nil, "store") end,
  can_name = function() return true end,
}
