-- love.filesystem, with reasons for what fails and a way to replace a file in one step.
local failure = require "talewick.love.failure"
local system = require "talewick.love.system"

local files = {}

---Nothing before the library is loaded, and nothing under love.js, whose files have neither links nor modes.
---@return table? disk the module "talewick.disk"
local function native_disk() return package.preload["talewick.disk"] and require "talewick.disk" or nil end

---@param path string a link
---@return string[]?
local function list_through_link(path)
  local disk, names = native_disk(), {}
  local found = disk and disk.list(love.filesystem.getRealDirectory(path) .. "/" .. path)
  for _, name in ipairs(found or {}) do
    if name ~= "." and name ~= ".." then names[#names + 1] = name end
  end
  return found and names
end

---LÖVE reads the files below a link to a folder, but does not list them, so the system does.
---@param path string
---@return string[]? names sorted; nothing unless it is a folder, or a link to one
function files.list(path)
  local kind, names = (love.filesystem.getInfo(path) or {}).type, nil
  if kind == "directory" then names = love.filesystem.getDirectoryItems(path) end
  if kind == "symlink" then names = list_through_link(path) end
  if names then table.sort(names) end
  return names
end

---@param path string
---@return string? bytes
---@return string? reason
function files.read(path)
  local info = love.filesystem.getInfo(path)
  if not info then return nil, "it is in neither the game nor its save folder" end
  if info.type == "directory" then return nil, "it is a folder" end
  local bytes, reason = love.filesystem.read(path)
  if bytes then return bytes end
  if info.type == "symlink" then return nil, "it is a link that leads to no file" end
  return nil, tostring(reason)
end

---@param path string in the save folder
---@return string path as the operating system knows it
function files.real_path(path) return love.filesystem.getSaveDirectory() .. "/" .. path end

---@param path string in the save folder
---@return boolean
function files.is_read_only(path)
  local disk = native_disk()
  local status = disk and disk.status(files.real_path(path))
  return status ~= nil and not status.is_writable
end

---LÖVE fails if another process makes one of the folders at the same moment, so each level is worth another try.
---@param path string in the save folder
---@return boolean is_there
function files.make_folder(path)
  for _ in files.real_path(path):gmatch "/" do
    if love.filesystem.createDirectory(path) then return true end
  end
  return false
end

---An address and two clocks tell this process from another, and leave the game's random numbers alone.
---@param path string
---@return string
local function draft_of(path)
  return string.format("%s.%s-%d-%.0f.part", path, tostring({}):match "%x+$", os.time(), os.clock() * 1e6)
end

---@param path string
---@param reason any
---@return nil, tw.Error
local function write_failure(path, reason)
  return failure("WriteFailed", "write-failed", files.real_path(path), "cannot write this file", tostring(reason))
end

---@param draft string as the operating system knows it
---@param real string likewise
---@return string? reason why the draft has not replaced the file
local function rename_with_mode(draft, real)
  local disk = native_disk()
  if disk and disk.status(real) and not disk.copy_mode(real, draft) then return "its mode cannot be kept" end
  local is_renamed, reason = system.rename(draft, real)
  return not is_renamed and tostring(reason) or nil
end

---@param draft string
---@param path string
---@param objection (fun(path: string): tw.Error?)?
---@return true?, tw.Error?
local function put_in_place(draft, path, objection)
  local refusal = objection and objection(path)
  if refusal then return nil, refusal end
  local reason = rename_with_mode(files.real_path(draft), files.real_path(path))
  if reason then return write_failure(path, reason) end
  system.keep()
  return true
end

---Writes a file of the save folder, all or nothing, and keeps its mode. A process that has the old one open keeps the
---old bytes.
---@param path string
---@param bytes string
---@param objection (fun(path: string): tw.Error?)? asked at the last moment why the old file must stay, if it must
---@return true?, tw.Error?
function files.replace(path, bytes, objection)
  local folder, draft = path:match "^(.+)/", draft_of(path)
  if folder and not files.make_folder(folder) then return write_failure(path, "its folder cannot be made") end
  local is_drafted, reason = love.filesystem.write(draft, bytes)
  local is_done, err
  if is_drafted then
    is_done, err = put_in_place(draft, path, objection)
  else
    is_done, err = write_failure(path, reason)
  end
  if not is_done then love.filesystem.remove(draft) end
  return is_done, err
end

---@param path string
---@return string? real where the file is, past any links, or where it would be
---@return string? reason why it cannot be written there
local function source_path(path)
  local disk, source = native_disk(), love.filesystem.getSource()
  if not disk or disk.examine(source) ~= "folder" then return nil, "the game is packed; run it from its folder" end
  local whole, holder = source .. "/" .. path, love.filesystem.getRealDirectory(path)
  if holder and holder ~= source then return nil, "the game reads it from " .. holder .. ", and not its own folder" end
  local kind, real = disk.examine(whole)
  if not kind and disk.read_link(whole) then return nil, "it is a link that leads to no file" end
  if kind and not disk.status(whole).is_writable then return nil, "it is read-only" end
  if kind then return real end
  local folder = whole:match "^(.+)/"
  local is_there = disk.examine(folder) == "folder" or disk.make_folder(folder)
  if not is_there then return nil, "its folder cannot be made" end
  return whole
end

---@param real string
---@param bytes string
---@return string? reason why it was not written
local function write_real(real, bytes)
  local file, reason = io.open(real, "wb")
  if not file then return "its folder cannot be written to: " .. tostring(reason):gsub("^.*: ", "") end
  local _, write_fault = file:write(bytes)
  local _, close_fault = file:close()
  return write_fault or close_fault
end

---Writes a file of the game's own folder as `replace` does one of the save folder, and through any link.
---@param path string
---@param bytes string? nothing to remove the file
---@param objection fun(): string? asked at the last moment why the old file must stay, if it must
---@return string? reason why it was not written
function files.replace_in_source(path, bytes, objection)
  local real, reason = source_path(path)
  if not real then return reason end
  if not bytes then return objection() or select(2, os.remove(real)) end
  local draft = draft_of(real)
  reason = write_real(draft, bytes) or objection() or rename_with_mode(draft, real)
  if reason then os.remove(draft) end
  return reason
end

---Removes a file or a folder of the save folder. A link is removed, and not followed.
---@param path string
function files.remove(path)
  if love.filesystem.getInfo(path, "directory") then
    for _, name in ipairs(love.filesystem.getDirectoryItems(path)) do
      files.remove(path .. "/" .. name)
    end
  end
  love.filesystem.remove(path)
end

return files
