-- Finds the engine's libraries for a LÖVE game: the one that is running, or those of `./dev package love`.
-- What it gives is laid out as in a game's folder `talewick`.
local common = require "talewick.cli.common"
local disk = require "talewick.disk"
local files = require "talewick.cli.files"
local system = require "talewick.cli.system"
local templates = require "talewick.cli.love.templates"
local tw = require "talewick"

local libraries = {}

local LINUX = { "libtalewick.so", "lua/5.1/talewick.so" }

---The files that the folder of each system must have, under the name that talewick.love.system gives it.
local PARTS = {
  ["linux-x86_64"] = LINUX,
  ["linux-aarch64"] = LINUX,
  ["windows-x86_64"] = { "libtalewick.dll", "lua/5.1/talewick.dll" },
  macos = { "libtalewick.dylib", "lua/5.1/talewick.so" },
  web = { "talewick.wasm", "love_page.js", "love_device.js" },
}

local HOW_TO_GET = [[
the libraries for %s are needed, but %s.
Run `./dev package love` in a checkout of Talewick %s, on Linux. Then name the folder that it prints with --libraries,
or move it to %s.]]
local OTHER_WAY = " To try the game on this system alone, give `--only here`."

---@return string folder of the running engine's library
local function own_folder()
  local real = select(2, disk.examine(system.engine_file() or ""))
  if not real then error(common.problem("Unsupported", "this build of Talewick has no library for LÖVE"), 0) end
  return (real:match "^(.*)/")
end

---@return string prefix of the installation that is running; for a checkout, its folder build/
local function own_prefix() return (own_folder():match "^(.*)/") end

---@return string? build the folder build/ of the checkout that is running, if one is
function libraries.checkout_build()
  local build, target = own_folder():match "^(.*)/(.*)$"
  return disk.examine(build .. "/make/" .. target) and build or nil
end

---@param folder string
---@return tw.cli.Files
local function read_folder(folder)
  local found = {}
  for _, name in ipairs(disk.list(folder) or {}) do
    local path = folder .. "/" .. name
    local kind = not name:find "^%." and disk.examine(path)
    if kind == "folder" then templates.place(found, name .. "/", read_folder(path)) end
    if kind == "file" then found[name] = files.read(path) end
  end
  return found
end

---@param file string the running engine's library
---@return string system
local function own_system(file)
  if file:find "%.dll$" then return "windows-x86_64" end
  if file:find "%.dylib$" then return "macos" end
  local library <close> = assert(io.open(file, "rb"))
  local MACHINE_AT, AARCH64 = 19, 183
  return ("<I2"):unpack(library:read(64), MACHINE_AT) == AARCH64 and "linux-aarch64" or "linux-x86_64"
end

---@return tw.cli.Files library of this machine, with its licences
function libraries.running()
  local folder, is_checkout = own_folder(), libraries.checkout_build()
  local name = own_system(system.engine_file() --[[@as string]])
  local library, module = table.unpack(PARTS[name])
  local modules = is_checkout and folder or own_prefix() .. "/lib"
  local licences = is_checkout and folder .. "/licences" or own_prefix() .. "/share/talewick/licences"
  return templates.place({
    [("lib/%s/%s"):format(name, library)] = files.read(folder .. "/" .. library),
    [("lib/%s/%s"):format(name, module)] = files.read(modules .. "/" .. module),
    -- A library must not travel without its licences, so their absence is an error.
    ["licences/index.tsv"] = files.read(licences .. "/index.tsv"),
  }, "licences/", read_folder(licences))
end

---@param folder string
---@param systems string[]
---@return string? lack why it will not do
local function lack_of(folder, systems)
  if disk.examine(folder) ~= "folder" then return "is not there" end
  local absent = {}
  for _, name in ipairs(systems) do
    for _, part in ipairs(PARTS[name]) do
      local status = disk.status(("%s/lib/%s/%s"):format(folder, name, part))
      if not status or status.size == 0 then
        absent[#absent + 1] = ("lib/%s/%s"):format(name, part)
        break
      end
    end
  end
  if absent[1] then return "lacks " .. table.concat(absent, ", ") end
  local index = folder .. "/licences/index.tsv"
  if not disk.examine(index) then return "lacks licences/index.tsv" end
  local version = files.read(index):match "talewick\t[^\t]*\t([^\r\n]*)"
  return version ~= tw.VERSION and "is of Talewick " .. (version or "of another version") or nil
end

---@param folder string a copy of the layer
---@return string? path of a file in it that is not as this Talewick has it
function libraries.first_difference(folder)
  local first
  for path, bytes in pairs(templates.layer()) do
    local copy = disk.examine(folder .. "/" .. path) == "file" and files.read(folder .. "/" .. path) or ""
    local is_same = copy == bytes or copy:gsub("\r\n", "\n") == bytes
    if not is_same and (not first or path < first) then first = path end
  end
  return first
end

---@param systems string[] names of folders in its lib
---@param named string? what --libraries names, which is then the only place to look
---@param carried string? the game's own folder `talewick`
---@return string folder that `./dev package love` made
function libraries.find_package(systems, named, carried)
  local build = libraries.checkout_build()
  local usual = build and build .. "/love/talewick" or own_prefix() .. "/share/talewick/libraries"
  local lacks = {}
  for _, folder in ipairs(named and { named } or { usual, carried }) do
    local lack = lack_of(folder, systems)
    if not lack then return folder end
    lacks[#lacks + 1] = folder .. " " .. lack
  end
  local message = HOW_TO_GET:format(table.concat(systems, ", "), table.concat(lacks, "; "), tw.VERSION, usual)
  error(common.problem("Unsupported", message .. (systems[1] == "web" and "" or OTHER_WAY)), 0)
end

---@param package_folder string
---@param name string of a system
---@return tw.cli.Files files of that system's folder
function libraries.of_system(package_folder, name) return read_folder(package_folder .. "/lib/" .. name) end

---@param package_folder string
---@param systems string[]
---@return tw.cli.Files libraries with their licences
function libraries.packaged(package_folder, systems)
  local found = templates.place({}, "licences/", read_folder(package_folder .. "/licences"))
  for _, name in ipairs(systems) do
    templates.place(found, "lib/" .. name .. "/", libraries.of_system(package_folder, name))
  end
  return found
end

return libraries
