-- The engine's reader, over love.filesystem. It remembers its answers, so it can tell when one would now differ.
-- Contents are compared, because LÖVE gives a file's time only to the second.
local files = require "talewick.love.files"
local pairs = require "talewick.love.pairs"

---@class tw.love.Reader
---@field private texts table<string, string|false>
---@field private listings table<string, string|false>
local Reader = {}
Reader.__index = Reader

---@return tw.love.Reader
function Reader.new() return setmetatable({ texts = {}, listings = {} }, Reader) end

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

---@return tw.Reader
function Reader:for_engine()
  return {
    read = function(path)
      local bytes, reason = files.read(plain(path))
      self.texts[plain(path)] = bytes or false
      return bytes, reason
    end,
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
  local in_texts = refresh(self.texts, function(path) return files.read(path) or false end)
  local in_listings = refresh(self.listings, function(path) return joined(files.list(path)) end)
  return in_texts or in_listings
end

return Reader
