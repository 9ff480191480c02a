-- love.filesystem, with reasons for what fails and a way to replace a file in one step.
local failure = require "talewick.love.failure"

local files = {}

---@param path string
---@return string[]? names sorted; nothing unless it is a folder
function files.list(path)
  if not love.filesystem.getInfo(path, "directory") then return nil end
  local names = love.filesystem.getDirectoryItems(path)
  table.sort(names)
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
  if info.type == "symlink" then return nil, "it is a link to a folder, which LÖVE cannot list, or to nothing" end
  return nil, tostring(reason)
end

---@param path string in the save folder
---@return string path as the operating system knows it
function files.real_path(path) return love.filesystem.getSaveDirectory() .. "/" .. path end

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
---@param bytes string
---@return boolean? is_written
---@return string? reason
local function write_and_rename(path, bytes)
  local folder, draft = path:match "^(.+)/", draft_of(path)
  if folder and not files.make_folder(folder) then return nil, "its folder cannot be made" end
  local is_written, reason = love.filesystem.write(draft, bytes)
  if is_written then
    is_written, reason = os.rename(files.real_path(draft), files.real_path(path))
  end
  if not is_written then love.filesystem.remove(draft) end
  return is_written, reason
end

---Writes a file of the save folder, all or nothing. A process that has the old one open keeps the old bytes.
---@param path string
---@param bytes string
---@return true?, tw.Error?
function files.replace(path, bytes)
  local is_written, reason = write_and_rename(path, bytes)
  if is_written then return true end
  return failure("WriteFailed", files.real_path(path), "cannot write this file: " .. tostring(reason))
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
