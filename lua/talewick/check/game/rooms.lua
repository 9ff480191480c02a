-- Lints on how rooms join, and on their props and layouts. Conditions are not looked at: whether a door can be opened
-- is for a search to say.
local graphs = require "talewick.check.graphs"
local model = require "talewick.check.game.model"
local system = require "talewick.cli.system"

-- The map, the game's own lists and plugins lead on from every room.
local ANYWHERE = {}
local PLACED_AS = { hotspot = "hotspot", exit = "hotspot", prop = "prop", actor = "actor" }

---@param usage tw.check.Usage
---@param game tw.game.Game
---@param first_room string?
---@return any[] vertices
---@return tw.check.Edges ways by a room's id
local function ways_in(usage, game, first_room)
  local vertices, ways = { ANYWHERE }, {} ---@type any[], tw.check.Edges
  local function link(from, to) return from and model.member(game, "room", to) and graphs.link(ways, from, to) end
  for id, room in pairs(game.named.room) do
    vertices[#vertices + 1] = id
    graphs.link(ways, id, ANYWHERE)
    if usage.possible.enters:has(id) then link(ANYWHERE, id) end
    for _, exit in ipairs(model.members(room, "exit")) do
      link(id, model.name(exit, "room", "leads"))
    end
    for _, site in ipairs(usage.sites.enters[id] or {}) do
      local unit = site.command.unit --[[@as tw.game.Definition]]
      -- The intro runs once, so it is no way back.
      link(unit.kind == "intro" and first_room or unit.in_room and unit.in_room.name or ANYWHERE, id)
    end
  end
  for _, place in ipairs(model.members(game, "place")) do
    if usage:has("unlocks", place.name) then link(ANYWHERE, model.name(place, "room", "leads")) end
  end
  return vertices, ways
end

---@param findings tw.check.Findings
---@param game tw.game.Game
---@param start tw.game.Definition?
---@param ways tw.check.Edges
local function check_reach(findings, game, start, ways)
  local starts = { model.name(start, "room", "begins") }
  -- A wrong start has its own error.
  if not model.member(game, "room", starts[1]) then return end
  for _, player in ipairs(model.members(start, "player_start")) do
    starts[#starts + 1] = model.name(player, "room", "begins")
  end
  local reached = graphs.reach(starts, ways)
  for id, room in pairs(game.named.room) do
    if not reached[id] then findings:add("room-unreachable", room.whole, { id = id }) end
  end
end

---@param room tw.game.Definition
---@return boolean
local function ends_on_arrival(room)
  for _, arrival in ipairs(model.members(room, "arrival")) do
    for _, command in ipairs(arrival.commands) do
      if command.effect == "ends" then return true end
    end
  end
  return false
end

---@param findings tw.check.Findings
---@param game tw.game.Game
---@param components table<any, integer>
local function check_exits(findings, game, components)
  for _, exit in ipairs(game.all.exit or {}) do
    local from, to = exit.owner.name, model.member(game, "room", model.name(exit, "room", "leads"))
    if to and components[to.name] ~= components[from] and not ends_on_arrival(to) and not exit.is_one_way then
      findings:add("exit-one-way", exit, { id = exit.name, room = from, to = to.name })
    end
    if exit.conditions.exit and not exit.has_locked_line then
      findings:add("exit-locked-silent", exit, { id = exit.name })
    end
  end
end

---@param findings tw.check.Findings
---@param game tw.game.Game
local function check_regions(findings, game)
  local regions = game.named.region or {}
  for _, use in ipairs(game.lists_regions and game.all_uses or {}) do
    if use.kind == "region" and not regions[use.name] then
      findings:add("region-unknown", use, { id = use.name, meant = findings:nearest(use.name, regions) })
    end
  end
end

---A game with no art may have props that are only names, and a plugin's may be meant for such a game.
---@param findings tw.check.Findings
---@param game tw.game.Game
local function check_props(findings, game)
  local has_art = false
  for _, prop in ipairs(game.all.prop or {}) do
    has_art = has_art or prop.is_drawn
  end
  for _, prop in ipairs(game.all.prop or {}) do
    if prop.is_drawn == false and (has_art and prop.file == game.file or not prop.is_target) then
      findings:add("prop-blank", prop, { id = prop.name })
    end
  end
end

---@param findings tw.check.Findings
---@param room tw.game.Definition
---@param layout tw.game.Definition
local function check_layout(findings, room, layout)
  if not model.member(layout, "entrance", "default") then
    findings:add("layout-no-default", layout, { id = room.name })
  end
  local is_placed = {}
  for _, use in ipairs(layout.uses) do
    is_placed[use.kind .. " " .. use.name] = true
  end
  for kind, group in pairs(PLACED_AS) do
    for _, thing in ipairs(model.members(room, kind)) do
      -- A plugin has no way to place what it adds.
      if thing.file == room.file and not is_placed[group .. " " .. thing.name] then
        findings:add("layout-incomplete", thing, { id = thing.name, group = group .. "s", file = layout.file })
      end
    end
  end
end

---A game of pure logic has no layouts, and is not asked for any.
---@param project tw.check.Project
---@param game tw.game.Game
local function check_layouts(project, game)
  local is_unread = {}
  for _, file in ipairs(project.files.unread) do
    is_unread[system.compose(file.path:match "[^/]*$"):match "(.*)%.%a+$" or ""] = true
  end
  for id, room in pairs(project.files.layout[1] and game.named.room or {}) do
    local layout = model.member(room, "layout", id)
    if layout and not layout.is_faulty then check_layout(project.findings, room, layout) end
    if not layout and not is_unread[id] then project.findings:add("layout-missing", room.whole, { id = id }) end
  end
end

---@param project tw.check.Project
---@param game tw.game.Game
return function(project, game)
  local start = model.members(game, "start")[1]
  local vertices, ways = ways_in(project.usage, game, model.name(start, "room", "begins"))
  check_reach(project.findings, game, start, ways)
  check_exits(project.findings, game, graphs.components(vertices, ways))
  check_regions(project.findings, game)
  check_props(project.findings, game)
  check_layouts(project, game)
end
