-- Saves by name: the slot NAME is the file FOLDER/NAME.json of the save folder.
local failure = require "talewick.love.failure"
local files = require "talewick.love.files"
local library = require "talewick.love.library"
local system = require "talewick.love.system"

local LONGEST_NAME = 64

local slots = {}

---@class tw.love.Slot
---@field name string
---@field time integer? when it was written, as `os.time` counts

---@param name string
---@return boolean
local function is_name(name) return #name <= LONGEST_NAME and name:find "^[A-Za-z0-9_-]+$" ~= nil end

---A player may have typed the name, so a bad one is refused rather than raised.
---@param folder string
---@param slot string|integer
---@return string?, tw.Error?
function slots.path(folder, slot)
  if type(slot) ~= "string" and type(slot) ~= "number" then
    error("a slot is a string or a whole number, not a " .. type(slot), 0)
  end
  if not system.can_name(tostring(slot)) then
    local message = ("%q cannot name a slot: Windows keeps it for a device"):format(slot)
    return failure("Refused", "slot-name-invalid", nil, message)
  end
  if is_name(tostring(slot)) then return folder .. "/" .. slot .. ".json" end
  local message = '%q cannot name a slot: use 1 to %d of A-Z, a-z, 0-9, "-" and "_"'
  return failure("Refused", "slot-name-invalid", nil, message:format(tostring(slot), LONGEST_NAME))
end

---It sees the game's own files too, which a slot of the same path would hide.
---@param path string
---@return tw.Error? objection why a save may not take this path
local function objection_to(path)
  if not love.filesystem.getInfo(path) then return nil end
  local real, bytes = files.real_path(path), files.read(path)
  local function refusal(reason, message) return (select(2, failure("Refused", reason, real, message))) end
  -- What a crash has left of a save must not block its slot.
  local is_save, is_cut_short = assert(library()).is_save(bytes or "")
  if not bytes or not (is_save or is_cut_short) then
    return refusal("file-not-save", "this file is not a save, and is left as it is; choose another slot")
  end
  if not files.is_read_only(path) then return nil end
  return refusal("file-read-only", "this file is read-only, and is left as it is")
end

---@param folder string
---@param slot string|integer
---@param text string
---@return true?, tw.Error?
function slots.write(folder, slot, text)
  local path, err = slots.path(folder, slot)
  if not path then return nil, err end
  return files.replace(path, text, objection_to)
end

---@param folder string
---@param slot string|integer
---@return string? text
---@return tw.Error? err
function slots.read(folder, slot)
  local path, err = slots.path(folder, slot)
  if not path then return nil, err end
  if not love.filesystem.getInfo(path) then
    return failure("InvalidSave", "slot-empty", path, "nothing is saved in this slot")
  end
  local text, reason = files.read(path)
  if not text then return failure("InvalidSave", "file-unreadable", path, "cannot read this file", reason) end
  return text
end

---@param folder string
---@param slot string|integer
---@return true?, tw.Error?
function slots.delete(folder, slot)
  local path, err = slots.path(folder, slot)
  if not path then return nil, err end
  local is_gone = love.filesystem.remove(path) or not love.filesystem.getInfo(path)
  if not is_gone then
    return failure("WriteFailed", "remove-failed", files.real_path(path), "cannot remove this file")
  end
  system.keep()
  return true
end

---@param folder string
---@return tw.love.Slot[] slots by name
function slots.list(folder)
  local found = {}
  for _, file in ipairs(files.list(folder) or {}) do
    local name, info = file:match "^(.*)%.json$", love.filesystem.getInfo(folder .. "/" .. file)
    if name and is_name(name) and info and info.type ~= "directory" then
      found[#found + 1] = { name = name, time = info.modtime }
    end
  end
  return found
end

return slots
