-- Lints on scripts and routes.
local lacks = require "talewick.check.game.lacks"
local tree = require "talewick.check.tree"

local WAITS = { wait = true, waitUntil = true, waitEvent = true }
local ORDERS = { startScript = true, stopScript = true, suspendScript = true, resumeScript = true }

---@class tw.check.Route
---@field id string
---@field node tw.check.Node
---@field who string
---@field from string
---@field rooms table<string, true> that it passes through
---@field arrivals table<string, true> those that it enters by an exit

---@param findings tw.check.Findings
---@param script tw.check.Unit
local function check_loop(findings, script)
  local waits = not tree.children(script.node, "do")[1]
  for _, command in ipairs(script.commands) do
    waits = waits or command.is_step and WAITS[command.key]
  end
  if not waits then findings:add("script-never-waits", script.node, { id = tree.text(script.node, "id") }) end
end

---Follows a route from room to room, and reports the exits that it cannot pass.
---@param project tw.check.Project
---@param outline tw.check.Outline
---@param node tw.check.Node
---@param lack_in fun(condition: tw.check.Node?): tw.check.Lack?
---@return tw.check.Route? route nothing for one that the loader refuses
local function follow(project, outline, node, lack_in)
  local id, who, room = tree.text(node, "id"), tree.text(node, "route", "who"), tree.text(node, "route", "from")
  if not id or not who or not room or not outline.rooms[room] then return nil end
  local route = { id = id, node = node, who = who, from = room, rooms = { [room] = true }, arrivals = {} }
  for _, step in ipairs(tree.children(node, "route", "steps")) do
    local name = tree.get(step, "exit")
    local exit = name and tree.get(outline.rooms[room], "exits", tree.text(name) or "")
    local found = lack_in(tree.get(exit, "if"))
    if name and found then
      local values = { id = id, exit = name.value, lack = found.lack, remedy = found.remedy }
      project.findings:add("route-blocked-forever", name, values)
    end
    room = tree.text(exit, "to") or room
    route.rooms[room], route.arrivals[room] = true, exit and true or route.arrivals[room]
  end
  return route
end

---@param project tw.check.Project
---@param route tw.check.Route
---@param namesakes tw.check.Route[] all those of its character
---@return boolean
local function can_be_at_start(project, route, namesakes)
  local home = tree.text(project.game, "characters", route.who, "room")
  if not home or home == route.from or project.usage.possible.moves:has(route.who) then return true end
  for _, site in ipairs(project.usage.sites.moves[route.who] or {}) do
    if tree.text(tree.children(site.command.value)[2]) == route.from then return true end
  end
  for _, other in ipairs(namesakes) do
    if other ~= route and other.arrivals[route.from] then return true end
  end
  return false
end

---@param command tw.check.Command
---@param room tw.check.Node?
---@return string? character whom it moves
local function moved_by(command, room)
  local who = command.key == "walk" and tree.text(command.node, "who")
    or (command.key == "moveActor" or command.key == "place") and tree.text(tree.children(command.value)[1])
  return who and (command.key ~= "moveActor" and tree.text(room, "actors", who, "char") or who) or nil
end

---@class tw.check.Routes
---@field by_id table<string, tw.check.Route>
---@field by_character table<string, tw.check.Route[]>
---@field stranded table<tw.check.Route, true> those whose character is never in their first room

---@param findings tw.check.Findings
---@param routes tw.check.Routes
---@param command tw.check.Command that starts or resumes a script
---@param moves table<string, tw.check.Command> the latest `moveActor` of each character before it
local function check_start(findings, routes, command, moves)
  local route = routes.by_id[command.value.value]
  if not route then return end
  local move, why = moves[route.who], routes.stranded[route] and "is never in its first room"
  local room = move and move.node.parent == command.node.parent and tree.text(tree.children(move.value)[2])
  if room and (command.key == "startScript" and room ~= route.from or not route.rooms[room]) then
    why = string.format('has just been moved to "%s"', room)
  end
  if not why then return end
  findings:add(
    "route-resume-misplaced",
    command.value,
    { id = route.id, who = route.who, why = why, room = route.from }
  )
end

---A move is taken as meant if the same list gives the route an order, if the route has a `while` to hold it, or if it
---brings the character to where the route begins.
---@param project tw.check.Project
---@param route tw.check.Route
---@param command tw.check.Command
---@param ordered table<string, true> the scripts that its unit gives orders to
---@return boolean
local function disturbs(project, route, command, ordered)
  local is_idle = tree.value(route.node, "manual") and not project.usage:has("starts", route.id)
  local is_brought = command.key == "moveActor" and tree.text(tree.children(command.value)[2]) == route.from
  local is_held = ordered[route.id] or tree.get(route.node, "while") or command.unit.kind == "intro"
  return not (is_idle or is_brought or is_held or tree.text(command.unit.node, "route", "who") == route.who)
end

---@param project tw.check.Project
---@param routes tw.check.Routes
---@param unit tw.check.Unit
local function check_unit(project, routes, unit)
  local ordered, moves = {}, {}
  for _, command in ipairs(unit.commands) do
    local id = ORDERS[command.key] and tree.text(command.value)
    -- Starting one of a character's routes suspends the others.
    for _, route in ipairs(routes.by_id[id] and routes.by_character[routes.by_id[id].who] or {}) do
      ordered[route.id] = true
    end
  end
  for _, command in ipairs(unit.commands) do
    local who = moved_by(command, unit.room)
    if who and command.key == "moveActor" then moves[who] = command end
    if command.key == "startScript" or command.key == "resumeScript" then
      check_start(project.findings, routes, command, moves)
    end
    for _, route in ipairs(routes.by_character[who] or {}) do
      if disturbs(project, route, command, ordered) then
        project.findings:add("route-script-conflict", command.node, { id = route.id, who = who })
      end
    end
  end
end

---@param project tw.check.Project
---@param outline tw.check.Outline
---@return tw.check.Routes
local function survey(project, outline)
  local routes, lack_in = { by_id = {}, by_character = {}, stranded = {} }, lacks(project)
  for _, unit in ipairs(outline.units) do
    local route = unit.kind == "route" and follow(project, outline, unit.node, lack_in)
    if route then
      routes.by_id[route.id], routes.by_character[route.who] = route, routes.by_character[route.who] or {}
      table.insert(routes.by_character[route.who], route)
    end
  end
  for id, route in pairs(routes.by_id) do
    routes.stranded[route] = not can_be_at_start(project, route, routes.by_character[route.who]) or nil
    if tree.value(route.node, "manual") and not project.usage:has("starts", id) then
      project.findings:add("route-never-starts", route.node, { id = id })
    end
  end
  return routes
end

---@param project tw.check.Project
---@param _ tw.check.Node
---@param outline tw.check.Outline
return function(project, _, outline)
  local routes = survey(project, outline)
  for _, unit in ipairs(outline.units) do
    if unit.kind == "script" and tree.value(unit.node, "loop") then check_loop(project.findings, unit) end
    check_unit(project, routes, unit)
  end
  for _, command in ipairs(outline.commands) do
    if command.key == "waitUntil" and not command.is_step then project.findings:add("wait-misplaced", command.node) end
  end
end
