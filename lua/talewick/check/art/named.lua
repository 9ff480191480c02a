-- Gathers the names that content gives to pictures, sounds and fonts.
local places = require "talewick.check.art.places"

---@class tw.check.Named
---@field kind tw.love.AssetKind
---@field name string
---@field place tw.Placed

-- The groups of a game's `audio` in which each role's id may be listed with a file.
local GROUPS = { sfx = { "sfx" }, music = { "music" }, voices = { "voices" }, stinger = { "music", "sfx" } }

---@class tw.check.Gathering
---@field all tw.check.Named[]
---@field listed table<string, true> "GROUP ID" for each id whose file `audio` names
local Gathering = {}
Gathering.__index = Gathering

---@param kind tw.love.AssetKind
---@param name string?
---@param place tw.Placed
function Gathering:add(kind, name, place)
  if name and name ~= "" then table.insert(self.all, { kind = kind, name = name, place = place }) end
end

---@param role string
---@param id string?
---@param place tw.Placed
function Gathering:add_sound(role, id, place)
  for _, group in ipairs(GROUPS[role]) do
    if self.listed[group .. " " .. (id or "")] then return end
  end
  self:add("sound", id, place)
end

---An entry with no file stands for the file that is named as its id. One that is a map may be a mod's change.
---@param uses tw.check.ArtUses
function Gathering:add_listed(uses)
  for _, group in ipairs { "sfx", "music", "voices" } do
    for _, entry in ipairs(uses["lists_" .. group] or {}) do
      if entry.key and not entry.tree then
        self.listed[group .. " " .. entry.key] = true
        self:add("sound", entry.name or entry.key, entry)
      end
    end
  end
end

---A game has rooms, so only stories alone take their backdrops and music from headers.
---@param project tw.check.Project
---@param uses tw.check.ArtUses
function Gathering:add_yarn(project, uses)
  for _, header in ipairs(not project.files.game[1] and uses.header or {}) do
    self:add(header.key == "music" and "sound" or "picture", header.name, places.of_header(project, header))
  end
  for _, use in ipairs(project.inspection.uses) do
    local is_sfx = use.kind == "command" and use.name == "sfx" and not use.path and not use.is_computed
    local id = is_sfx and use.words and use.words[2]
    if id then self:add_sound("sfx", id, places.of_word(project, use, '<<%s*sfx%s+"?', id)) end
  end
end

---@param project tw.check.Project
---@param uses tw.check.ArtUses
---@return tw.check.Named[] named in no order, as often as they are written
return function(project, uses)
  local gathering = setmetatable({ all = {}, listed = {} }, Gathering)
  gathering:add_listed(uses)
  gathering:add_yarn(project, uses)
  for _, kind in ipairs { "picture", "font" } do
    for _, use in ipairs(uses[kind] or {}) do
      gathering:add(kind, use.name, use)
    end
  end
  for role in pairs(GROUPS) do
    for _, use in ipairs(uses[role] or {}) do
      local is_tag = role == "voices" and not use.key
      gathering:add_sound(role, use.name, is_tag and places.of_word(project, use, "#voice:", use.name) or use)
    end
  end
  return gathering.all
end
