-- Who provides each name, and who needs it. The content's own uses have places. Those of plugins and hosts are only
-- possibilities, which keep a lint quiet but are never reported.
local Names = require "talewick.check.names"

---@alias tw.check.Use "sets"|"reads"|"gains"|"needs"|"unlocks"|"enters"|"emits"|"hears"|"tells"|"starts"|"moves"

---@class tw.check.Site
---@field name string
---@field place tw.Placed
---@field command tw.game.Step?
---@field value any what a flag is set to; nothing if that is not known
---@field is_count boolean? the flag is set to some number
---@field is_incidental boolean? it would be no fault if nothing matched this use

---@class tw.check.Call
---@field kinds string[] of the definitions that may answer it, the likeliest first
---@field name string? nothing if it is computed
---@field words string[] what its arguments spell out
---@field is_computed boolean? they hold more than that

---@class tw.check.Usage
---@field sites table<tw.check.Use, table<string, tw.check.Site[]>> by name
---@field possible table<tw.check.Use, tw.check.Names>
---@field calls tw.check.Call[]
---@field plugins_emit tw.check.Names the events that the code of any plugin may emit
local Usage = {}
Usage.__index = Usage

-- Flags, items, places, rooms, events, stories' entries, scripts and characters.
Usage.ALL = { "sets", "reads", "gains", "needs", "unlocks", "enters", "emits", "hears", "tells", "starts", "moves" }

---The engine's own events, by who hears them: plugins alone, or content too.
Usage.ENGINE_EVENTS, Usage.ENGINE_TOPICS = {}, { game = true, item = true, room = true, story = true, plugin = true }
for name in ("game:start item:gain item:lose room:enter room:leave story:start story:end"):gmatch "%S+" do
  Usage.ENGINE_EVENTS[name] = "content"
end
for name in ("action choice objective game:load plugin:init"):gmatch "%S+" do
  Usage.ENGINE_EVENTS[name] = "plugins"
end

---@return tw.check.Usage
function Usage.new()
  local usage = setmetatable({ sites = {}, possible = {}, calls = {}, plugins_emit = Names.new() }, Usage)
  for _, use in ipairs(Usage.ALL) do
    usage.sites[use], usage.possible[use] = {}, Names.new()
  end
  return usage
end

---@param use tw.check.Use
---@param site tw.check.Site
function Usage:note(use, site)
  local sites = self.sites[use]
  sites[site.name] = sites[site.name] or {}
  table.insert(sites[site.name], site)
end

---Any of these names may be used in any of these ways.
---@param uses tw.check.Use[]
---@param names string[]
function Usage:allow(uses, names)
  for _, use in ipairs(uses) do
    for _, name in ipairs(names) do
      self.possible[use]:add(name)
    end
  end
end

---For a text that cannot be understood: whatever it spells may be used in any way.
---@param text string
function Usage:allow_words(text)
  for _, pattern in ipairs { "[%w_.:\128-\255-]+", "[%w_\128-\255]+", '"([^"\n]*)"', "'([^'\n]*)'" } do
    for word in text:gmatch(pattern) do
      self:allow(Usage.ALL, { word })
    end
  end
end

---@param use tw.check.Use
---@param name string
---@return boolean
function Usage:has(use, name) return self.sites[use][name] ~= nil or self.possible[use]:has(name) end

---The first site of each name that is used in one way, and in no way that answers it.
---@param use tw.check.Use
---@param answer tw.check.Use
---@return tw.check.Site[] sites by name
function Usage:unanswered(use, answer)
  local found = {}
  for name, sites in pairs(self.sites[use]) do
    for _, site in ipairs(self:has(answer, name) and {} or sites) do
      if not site.is_incidental then
        found[#found + 1] = site
        break
      end
    end
  end
  table.sort(found, function(left, right) return left.name < right.name end)
  return found
end

return Usage
