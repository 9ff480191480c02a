-- Splits results into their fields, and keeps a tally of each.
local tally = require "talewick.cli.odds.tally"

---@class tw.cli.Survey
---@field tallies table<string, tw.cli.Tally|false> by path, such as "merchant.mood"; false for a field left out
---@field values integer how many were seen, counted or not
---@field ranks table<string, integer>
---@field only string?
local Survey = {}
Survey.__index = Survey

---@param fields string[] those of the generator, in their order
---@param only string? the one field wanted
---@return tw.cli.Survey
function Survey.new(fields, only)
  local ranks = {}
  for rank, field in ipairs(fields) do
    ranks[field] = rank
  end
  return setmetatable({ tallies = {}, values = 0, ranks = ranks, only = only }, Survey)
end

---@param path string
---@param key string
---@return string
local function below(path, key) return path == "" and key or path .. "." .. key end

---@param path string
---@param value any
function Survey:count(path, value)
  if self.tallies[path] == nil then
    local wanted = not self.only or (path .. "."):sub(1, #self.only + 1) == self.only .. "."
    self.tallies[path] = wanted and tally.new()
  end
  local counts, text = self.tallies[path], tostring(value)
  if counts then counts:add(text) end
  self.values = self.values + 1 + #text // 256
end

---A map's coordinates and edges say nothing about odds, so only what it holds is counted.
---@param map table
---@param path string
function Survey:add_map(map, path)
  if map.nodes then self:count(below(path, "nodes"), #map.nodes) end
  local inside = below(path, map.nodes and "node" or "cell")
  for _, place in ipairs(map.nodes or map.cells) do
    self:add(place.value, inside)
  end
end

---The items of a sequence share one tally.
---@param result any
---@param path string?
function Survey:add(result, path)
  path = path or ""
  if type(result) ~= "table" then return self:count(path, result) end
  local places = result.layout and (result.nodes or result.cells)
  if type(places) == "table" and type(places[1]) == "table" and (places[1].id or places[1].x or places[1].col) then
    return self:add_map(result, path)
  end
  for key, value in pairs(result) do
    self:add(value, type(key) == "string" and below(path, key) or path)
  end
end

---Lua's tables forget the order of nested fields, so those go by name.
---@return string[]
function Survey:paths()
  local paths, ranks = {}, {}
  for path in pairs(self.tallies) do
    paths[#paths + 1], ranks[path] = path, self.ranks[path] or self.ranks[path:match "^[^.]*"] or 0
  end
  table.sort(paths, function(left, right)
    if ranks[left] ~= ranks[right] then return ranks[left] < ranks[right] end
    return left < right
  end)
  return paths
end

---@return string[]
function Survey:charted_paths()
  local charted = {}
  for _, path in ipairs(self:paths()) do
    if self.tallies[path] then charted[#charted + 1] = path end
  end
  return charted
end

return Survey
