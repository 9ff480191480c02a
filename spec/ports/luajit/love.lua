-- Usage: luajit.exe love.lua
-- Runs the game in the current folder under a Windows LuaJIT, with as much of LÖVE as it uses. Its save folder has
-- accents, as a player's may, and like LÖVE this reaches it through Windows's wide functions.
local ffi = require "ffi"

ffi.cdef [[
  int MultiByteToWideChar(unsigned page, unsigned flags, const char *text, int length, uint16_t *wide, int room);
  int GetFileAttributesW(const uint16_t *path);
  int CreateDirectoryW(const uint16_t *path, void *security);
  int DeleteFileW(const uint16_t *path);
  void *_wfopen(const uint16_t *path, const uint16_t *mode);
  size_t fread(void *bytes, size_t size, size_t count, void *file);
  size_t fwrite(const void *bytes, size_t size, size_t count, void *file);
  int fclose(void *file);
  int _setmode(int descriptor, int mode);
]]

local C, SAVES, LARGEST, BINARY = ffi.C, "Zoë 日本", 8 * 1024 * 1024, 0x8000
local buffer = ffi.new("char[?]", LARGEST)

local function wide(path)
  local letters = ffi.new("uint16_t[?]", #path + 1)
  C.MultiByteToWideChar(65001, 0, path, -1, letters, #path + 1)
  return letters
end

local function folder_of(path) return C.GetFileAttributesW(wide(SAVES .. "/" .. path)) ~= -1 and SAVES or "." end

local filesystem = { getRealDirectory = folder_of, getSaveDirectory = function() return SAVES end }

function filesystem.getInfo(path)
  local attributes = C.GetFileAttributesW(wide(folder_of(path) .. "/" .. path))
  return attributes ~= -1 and { type = bit.band(attributes, 16) ~= 0 and "directory" or "file" } or nil
end

-- Until the library is loaded, only the game's own folders have anything to list.
local function list(path)
  if package.preload["talewick.disk"] then return require("talewick.disk").list(path) or {} end
  local names = {}
  for name in io.popen('dir /b "' .. path:gsub("/", "\\") .. '" 2>NUL'):lines() do
    names[#names + 1] = name
  end
  return names
end

function filesystem.getDirectoryItems(path)
  local names = { ["."] = true, [".."] = true }
  for _, folder in ipairs { ".", package.preload["talewick.disk"] and SAVES } do
    for _, name in ipairs(list(folder .. "/" .. path)) do
      names[#names + 1], names[name] = not names[name] and name or nil, true
    end
  end
  return { unpack(names) }
end

function filesystem.createDirectory(path)
  for after in (SAVES .. "/" .. path .. "/"):gmatch "()/" do
    C.CreateDirectoryW(wide((SAVES .. "/" .. path):sub(1, after - 1)), nil)
  end
  return folder_of(path) == SAVES
end

function filesystem.read(path)
  local file = C._wfopen(wide(folder_of(path) .. "/" .. path), wide "rb")
  if file == nil then return nil, "cannot open it" end
  local bytes = ffi.string(buffer, C.fread(buffer, 1, LARGEST, file))
  C.fclose(file)
  return bytes
end

function filesystem.write(path, bytes)
  local file = C._wfopen(wide(SAVES .. "/" .. path), wide "wb")
  return file ~= nil and C.fwrite(bytes, 1, #bytes, file) == #bytes and C.fclose(file) == 0
end

function filesystem.remove(path) return C.DeleteFileW(wide(SAVES .. "/" .. path)) ~= 0 end

love = { filesystem = filesystem, getVersion = function() return 11 end, event = { quit = function() end } }
love.data = { hash = function(_, bytes) return tostring(#bytes) end, encode = function(_, _, bytes) return bytes end }

package.loaded.utf8 = { len = string.len }

C._setmode(1, BINARY)
package.path, package.cpath = "./?.lua", ""
dofile "main.lua"
love.load()
