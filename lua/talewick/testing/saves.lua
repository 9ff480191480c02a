-- A plugin's storage as a save holds it, since a host has no other way to read or write it.
local json = require "talewick.json"

local saves = {}

local PAIRS_KEY = "$pairs"

---@param saved any
---@return any
function saves.from_saved(saved)
  if type(saved) ~= "table" then return saved end
  local plain, listed = {}, saved[PAIRS_KEY]
  for key, value in pairs(listed or saved) do
    if listed then
      key, value = value[1], value[2]
    end
    plain[key] = saves.from_saved(value)
  end
  return plain
end

---A table that is neither a list nor keyed by strings alone is saved as a list of pairs.
---@param plain any
---@return any
function saves.to_saved(plain)
  if type(plain) ~= "table" then return plain end
  local saved, listed, needs_pairs = {}, {}, false
  for key, value in pairs(plain) do
    saved[key] = saves.to_saved(value)
    listed[#listed + 1] = { key, saved[key] }
    needs_pairs = needs_pairs or type(key) ~= "string" or key == PAIRS_KEY
  end
  return needs_pairs and not json.is_list(plain) and { [PAIRS_KEY] = listed } or saved
end

---Edits the text, because reading all of it into Lua would lose the difference between `{}` and `[]`.
---@param save string
---@param key string of a map at the top of the save
---@param map table
---@return string
function saves.with_member(save, key, map)
  local masked = save:gsub("\\.", "__"):gsub('%b""', function(text) return (text:gsub("[{}]", "_")) end)
  masked = "{" .. masked:sub(2):gsub("%b{}", function(inner) return ("#"):rep(#inner) end)
  local first, last = masked:find(',"' .. key .. '":#+')
  first = first or masked:find "}%s*$"
  local member = ',"' .. key .. '":' .. json.encode(json.object(map))
  return save:sub(1, first - 1) .. member .. save:sub((last or first - 1) + 1)
end

return saves
