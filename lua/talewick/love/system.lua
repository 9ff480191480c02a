-- What love.filesystem cannot do, from the C library of Linux. Paths here are the operating system's.
local ffi = require "ffi"

-- The names are our own, so that they cannot clash with a game's declarations. Both structures are laid out alike on
-- every processor.
ffi.cdef [[
  typedef struct { uint8_t before[19]; char name[256]; } talewick_dirent;
  typedef struct { uint8_t before[28]; uint16_t mode; uint8_t after[226]; } __attribute__((aligned(8))) talewick_statx;
  void *talewick_opendir(const char *path) asm("opendir");
  talewick_dirent *talewick_readdir(void *folder) asm("readdir64");
  int talewick_closedir(void *folder) asm("closedir");
  int talewick_stat(int from, const char *path, int flags, unsigned wanted, talewick_statx *about) asm("statx");
  int talewick_chmod(const char *path, unsigned mode) asm("chmod");
]]

local AT_FDCWD, STATX_MODE, MODE_RANGE = -100, 2, 4096

local system = {}

---@param path string
---@return string[]? names nothing unless it is a folder, or a link to one
function system.list(path)
  local folder, names = ffi.C.talewick_opendir(path), {}
  if folder == nil then return nil end
  local entry = ffi.C.talewick_readdir(folder)
  while entry ~= nil do
    local name = ffi.string(entry.name)
    if name ~= "." and name ~= ".." then names[#names + 1] = name end
    entry = ffi.C.talewick_readdir(folder)
  end
  ffi.C.talewick_closedir(folder)
  return names
end

---@param path string
---@return integer? mode its permissions; nothing if there is no such file
function system.mode(path)
  local about = ffi.new "talewick_statx" --[[@as any]]
  return ffi.C.talewick_stat(AT_FDCWD, path, 0, STATX_MODE, about) == 0 and about.mode % MODE_RANGE or nil
end

---@param path string
---@param mode integer
---@return boolean is_set
function system.set_mode(path, mode) return ffi.C.talewick_chmod(path, mode) == 0 end

---@param path string
---@return boolean is_read_only whether it exists, and its owner may not write to it
function system.is_read_only(path)
  local mode, owner_writes = system.mode(path), tonumber("200", 8)
  return mode ~= nil and math.floor(mode / owner_writes) % 2 == 0
end

return system
