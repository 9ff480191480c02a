-- The engine's reader, over love.filesystem. It remembers its answers, so it can tell when one would now differ.
local files = require "talewick.love.files"

---@class tw.love.Reader
---@field private texts table<string, string|false>
---@field private stamps table<string, string?> that those texts had just before they were read
---@field private listings table<string, string|false>
local Reader = {}
Reader.__index = Reader

---@return tw.love.Reader
function Reader.new() return setmetatable({ texts = {}, stamps = {}, listings = {} }, Reader) end

---love.filesystem refuses "." as a part of a path.
---@param path string
---@return string
local function plain(path)
  local parts = {}
  for part in path:gmatch "[^/]+" do
    if part ~= "." then parts[#parts + 1] = part end
  end
  return table.concat(parts, "/")
end

---@param names string[]?
---@return string|false
local function joined(names) return names and table.concat(names, "/") or false end

---LÖVE gives a file's time only to the second, and FAT keeps it to two.
local SECONDS_TO_SETTLE = 2

---@param path string
---@return string? stamp nothing for a link, or for a file so new that another edit could leave its time as it is
local function stamp_of(path)
  local info = love.filesystem.getInfo(path, "file")
  if not (info and info.size and info.modtime and info.modtime < os.time() - SECONDS_TO_SETTLE) then return nil end
  return string.format("%.0f %.0f %s", info.size, info.modtime, love.filesystem.getRealDirectory(path))
end

---@private
---@param path string
---@return string? bytes
---@return string? reason
function Reader:read(path)
  self.stamps[path] = stamp_of(path)
  local bytes, reason = files.read(path)
  self.texts[path] = bytes or false
  return bytes, reason
end

---@return tw.Reader
function Reader:for_engine()
  return {
    read = function(path) return self:read(plain(path)) end,
    stamp = function(path) return stamp_of(plain(path)) end,
    list = function(path)
      local names = files.list(plain(path))
      self.listings[plain(path)] = joined(names)
      return names
    end,
  }
end

---@param known table<string, string|false> brought up to date
---@param look fun(path: string): string|false
---@return boolean has_changed
local function refresh(known, look)
  local has_changed = false
  for path, before in pairs(known) do
    known[path] = look(path)
    has_changed = has_changed or known[path] ~= before
  end
  return has_changed
end

---Whether anything that the engine read has changed. Each change is told once.
---@return boolean
function Reader:has_changed()
  local in_texts = refresh(self.texts, function(path)
    local is_unchanged = self.stamps[path] and self.stamps[path] == stamp_of(path)
    return is_unchanged and self.texts[path] or self:read(path) or false
  end)
  local in_listings = refresh(self.listings, function(path) return joined(files.list(path)) end)
  return in_texts or in_listings
end

return Reader
