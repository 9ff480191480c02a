-- Linux and macOS, as talewick.love.system describes a system. The library for macOS serves both processors.
local jit = require "jit"

local PROCESSORS = { x64 = "x86_64", arm64 = "aarch64" }
local MODULE = "lua/5.1/talewick.so"

return {
  name = jit.os == "OSX" and "macos" or jit.os:lower() .. "-" .. (PROCESSORS[jit.arch] or jit.arch),
  module = MODULE,
  load = function(folder) return package.loadlib(folder .. "/" .. MODULE, "luaopen_talewick") end,
  rename = os.rename,
  keep = function() end,
  can_name = function() return true end,
}
