-- Lints on how rooms join. Conditions are not looked at: whether a door can be opened is for a search to say.
local graphs = require "talewick.check.graphs"
local tree = require "talewick.check.tree"

-- The map, the game's own lists and plugins lead on from every room.
local ANYWHERE = {}
local ENDINGS = { ["end"] = true, ending = true, reveal = true }

---@param project tw.check.Project
---@param game tw.check.Node
---@param outline tw.check.Outline
---@return any[] vertices
---@return tw.check.Edges ways by a room's id
local function ways_in(project, game, outline)
  local vertices = { ANYWHERE } ---@type any[]
  local ways, usage = {}, project.usage
  local function link(from, to) return from and outline.rooms[to] and graphs.link(ways, from, to) end
  for id, room in pairs(outline.rooms) do
    vertices[#vertices + 1] = id
    graphs.link(ways, id, ANYWHERE)
    if usage.possible.enters:has(id) then link(ANYWHERE, id) end
    for _, exit in ipairs(tree.fields(room, "exits")) do
      link(id, tree.text(exit, "to"))
    end
    for _, site in ipairs(usage.sites.enters[id] or {}) do
      local unit = site.command.unit
      -- The intro runs once, so it is no way back.
      link(unit.kind == "intro" and tree.text(game, "start", "room") or tree.text(unit.room, "id") or ANYWHERE, id)
    end
  end
  for _, place in ipairs(tree.fields(game, "map", "places")) do
    if usage:has("unlocks", place.key) then link(ANYWHERE, tree.text(place, "room")) end
  end
  return vertices, ways
end

---@param findings tw.check.Findings
---@param game tw.check.Node
---@param outline tw.check.Outline
---@param ways tw.check.Edges
local function check_reach(findings, game, outline, ways)
  local starts = { tree.text(game, "start", "room") }
  -- A wrong start has its own error.
  if not outline.rooms[starts[1]] then return end
  for _, player in ipairs(tree.fields(game, "players", "start")) do
    starts[#starts + 1] = tree.text(player, "room")
  end
  local reached = graphs.reach(starts, ways)
  for id, room in pairs(outline.rooms) do
    if not reached[id] then findings:add("room-unreachable", room, { id = id }) end
  end
end

---@param outline tw.check.Outline
---@return table<tw.check.Node, true> rooms that can end the game as they are entered
local function last_rooms(outline)
  local rooms = {}
  for _, command in ipairs(outline.commands) do
    if ENDINGS[command.key] and command.unit.kind == "entrance" then rooms[command.unit.room] = true end
  end
  return rooms
end

---@param findings tw.check.Findings
---@param outline tw.check.Outline
---@param components table<any, integer>
local function check_exits(findings, outline, components)
  local last = last_rooms(outline)
  for id, room in pairs(outline.rooms) do
    for _, exit in ipairs(tree.fields(room, "exits")) do
      local to = tree.text(exit, "to")
      local leads_away = outline.rooms[to] and components[to] ~= components[id] and not last[outline.rooms[to]]
      if leads_away and not tree.value(exit, "oneWay") then
        findings:add("exit-one-way", tree.at_key(exit), { id = exit.key, room = id, to = to })
      end
      if tree.get(exit, "if") and not tree.get(exit, "locked") then
        findings:add("exit-locked-silent", tree.at_key(exit), { id = exit.key })
      end
    end
  end
end

---@param findings tw.check.Findings
---@param map tw.check.Node?
local function check_regions(findings, map)
  local regions, named = (tree.get(map, "regions") or {}).by_key, { tree.get(map, "start") }
  if not regions then return end
  for _, place in ipairs(tree.fields(map, "places")) do
    named[#named + 1] = tree.get(place, "region")
  end
  for _, node in ipairs(named) do
    local id = tree.text(node)
    if id and not regions[id] then
      findings:add("region-unknown", node, { id = id, advice = findings:advice(id, regions) })
    end
  end
end

---@param project tw.check.Project
---@param game tw.check.Node
---@param outline tw.check.Outline
return function(project, game, outline)
  local vertices, ways = ways_in(project, game, outline)
  check_reach(project.findings, game, outline, ways)
  check_exits(project.findings, outline, graphs.components(vertices, ways))
  check_regions(project.findings, tree.get(game, "map"))
end
