-- Windows, as talewick.love.system describes a system. Lua's own functions read a path in the system's code page, in
-- which a save folder with an accent is not found, so these use the wide ones.
local ffi = require "ffi"
local jit = require "jit"

-- The names are our own, so that they cannot clash with a game's declarations.
ffi.cdef [[
  int talewick_widen(unsigned page, unsigned flags, const char *text, int length, uint16_t *wide, int room)
    asm("MultiByteToWideChar");
  int talewick_move(const uint16_t *from, const uint16_t *to, unsigned flags) asm("MoveFileExW");
  void *talewick_load(const uint16_t *path) asm("LoadLibraryW");
  unsigned talewick_last_error(void) asm("GetLastError");
]]

local UTF8, REPLACE_EXISTING, WRITE_THROUGH = 65001, 1, 8
local MODULE = "lua/5.1/talewick.dll"
local DEVICES = { con = true, prn = true, aux = true, nul = true }

---@type any
local windows = ffi.C
local last_error = windows.talewick_last_error

---@param path string
---@return any letters
local function wide(path)
  local letters = ffi.new("uint16_t[?]", #path + 1)
  windows.talewick_widen(UTF8, 0, (path:gsub("/", "\\")), -1, letters, #path + 1)
  return letters
end

---@return nil, string
local function failure() return nil, "Windows gave error " .. last_error() end

---Once a library is loaded, Windows finds it by its name alone, both for the module and for Lua.
---@param folder string
---@return function?, string?
local function load(folder)
  for _, file in ipairs { "libtalewick.dll", MODULE } do
    if windows.talewick_load(wide(folder .. "/" .. file)) == nil then return failure() end
  end
  return package.loadlib("talewick.dll", "luaopen_talewick")
end

---@param from string
---@param to string
---@return boolean?, string?
local function rename(from, to)
  if windows.talewick_move(wide(from), wide(to), REPLACE_EXISTING + WRITE_THROUGH) ~= 0 then return true end
  return failure()
end

---@param name string
---@return boolean
local function can_name(name)
  local lower = name:lower()
  return not (DEVICES[lower] or lower:find "^com%d$" or lower:find "^lpt%d$")
end

return {
  name = "windows-" .. (jit.arch == "x64" and "x86_64" or jit.arch),
  module = MODULE,
  load = load,
  rename = rename,
  keep = function() end,
  can_name = can_name,
}
