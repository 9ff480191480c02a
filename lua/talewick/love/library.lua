-- Loads the native library. The system cannot load one from inside a .love, so a game's own copy is first unpacked
-- into the save folder, under a name made from its bytes. Two releases therefore never share a file, and two running
-- games of one release can only write the same bytes.
local failure = require "talewick.love.failure"
local files = require "talewick.love.files"
local system = require "talewick.love.system"

local CARRIED = { "talewick/lib/" .. system.name, "lib" }
local UNPACKED = "talewick-library"
local LAST_USED = "last-used"
local SECONDS_KEPT_UNUSED = 24 * 60 * 60

---@alias tw.love.Part { name: string, bytes: string }

---@param path string
---@param name string its path within the carried folder
---@param parts tw.love.Part[] to add to
---@return true?, tw.Error?
local function gather(path, name, parts)
  local children = files.list(path)
  if not children then
    local bytes, reason = files.read(path)
    if not bytes then return failure("InvalidDefinition", "file-unreadable", path, "cannot read this file", reason) end
    parts[#parts + 1] = { name = name, bytes = bytes }
  end
  for _, child in ipairs(children or {}) do
    local is_gathered, err = gather(path .. "/" .. child, name .. "/" .. child, parts)
    if not is_gathered then return nil, err end
  end
  return true
end

---Not MD5: in LÖVE 11.4, that can differ from one run to the next.
---@param bytes string
---@return string
local function sha256(bytes)
  if love.getVersion() >= 12 then return love.data.hash("string", "sha256", bytes) end
  return love.data.hash("sha256", bytes)
end

---@param parts tw.love.Part[]
---@return string
local function fingerprint(parts)
  local digests = {}
  for index, part in ipairs(parts) do
    digests[index] = part.name .. "\0" .. sha256(part.bytes)
  end
  return love.data.encode("string", "hex", sha256(table.concat(digests))):sub(1, 32)
end

---Another release may be starting at this moment, so only what has long gone unused is removed.
---@param current string
local function remove_unused(current)
  for _, name in ipairs(files.list(UNPACKED) or {}) do
    local folder = UNPACKED .. "/" .. name
    local info = love.filesystem.getInfo(folder .. "/" .. LAST_USED) or love.filesystem.getInfo(folder)
    local age = info and info.modtime and os.time() - info.modtime or 0
    if folder ~= current and age > SECONDS_KEPT_UNUSED then files.remove(folder) end
  end
end

---Every file is compared at every start, which mends a copy that was damaged or left unfinished.
---@param carried string
---@return string? folder in the save folder
---@return tw.Error? err
local function unpack_library(carried)
  local parts = {}
  local is_done, err = gather(carried, "", parts)
  if not is_done then return nil, err end
  local folder = UNPACKED .. "/" .. fingerprint(parts)
  files.make_folder(folder)
  love.filesystem.write(folder .. "/" .. LAST_USED, tostring(os.time()))
  for _, part in ipairs(parts) do
    if files.read(folder .. part.name) ~= part.bytes then
      is_done, err = files.replace(folder .. part.name, part.bytes)
      -- Windows refuses if another game has just written that file and loaded it.
      if not is_done and files.read(folder .. part.name) ~= part.bytes then return nil, err end
    end
  end
  remove_unused(folder)
  return folder
end

---@param carried string?
---@param open function? the module's entry point
---@param reason string? why there is none
---@return talewick?, tw.Error?
local function run_module(carried, open, reason)
  local is_loaded, result = false, reason --[[@as any]]
  if open then
    is_loaded, result = pcall(open, "talewick")
  end
  if not is_loaded then
    return failure("Unsupported", "library-unloadable", carried, "cannot load the native library", result)
  end
  package.loaded.talewick = result
  return result
end

---@param carried string
---@return talewick?, tw.Error?
local function load_installed(carried)
  local is_loaded, result = pcall(require, "talewick")
  if is_loaded then return result end
  -- LuaJIT leaves a marker for a module whose loading failed.
  package.loaded.talewick = nil
  local message = "the game has no %s/%s, and no installed Talewick loads: %s"
  return failure("Unsupported", "library-missing", nil, message:format(carried, system.module, tostring(result)))
end

---Gives what `require "talewick"` gives, from the game's own copy if it carries one.
---@param folder string? where the game carries it, if that is not a usual place
---@return talewick?, tw.Error?
return function(folder)
  if folder and type(folder) ~= "string" then error("the folder must be a string, not a " .. type(folder), 2) end
  local loaded = package.loaded.talewick --[[@as any]]
  if type(loaded) == "table" then return loaded end
  if not system.module then return run_module(nil, system.load "") end
  for _, carried in ipairs(folder and { folder } or CARRIED) do
    if love.filesystem.getInfo(carried .. "/" .. system.module) then
      local unpacked, err = unpack_library(carried)
      if not unpacked then return nil, err end
      return run_module(carried, system.load(files.real_path(unpacked)))
    end
  end
  return load_installed(folder or CARRIED[1])
end
