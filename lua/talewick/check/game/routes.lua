-- Lints on scripts and routes.
local logic = require "talewick.check.game.logic"
local model = require "talewick.check.game.model"

---@class tw.check.Route
---@field id string
---@field script tw.game.Definition
---@field who string
---@field from string
---@field rooms table<string, true> that it passes through
---@field arrivals table<string, true> those that it enters by an exit

---@class tw.check.Routes
---@field by_id table<string, tw.check.Route>
---@field by_character table<string, tw.check.Route[]>
---@field stranded table<tw.check.Route, true> those whose character is never in their first room

---@param findings tw.check.Findings
---@param script tw.game.Definition
local function check_loop(findings, script)
  local waits = not script.has_sound_steps
  for _, command in ipairs(script.commands) do
    waits = waits or command.owner == script and command.depth == 1 and command.effect == "waits"
  end
  if not waits then findings:add("script-never-waits", script.whole, { id = script.id }) end
end

---Follows a route from room to room, and reports the exits that it cannot pass.
---@param findings tw.check.Findings
---@param game tw.game.Game
---@param script tw.game.Definition
---@param lack_in fun(condition: tw.game.Step?): tw.check.Lack?
---@return tw.check.Route? route nothing for one that the compiler refuses
local function follow(findings, game, script, lack_in)
  local who, room = model.name(script, "character", "follows"), model.name(script, "room", "begins")
  if not who or not room or not model.member(game, "room", room) then return nil end
  local route = { id = script.name, script = script, who = who, from = room, rooms = { [room] = true }, arrivals = {} }
  for _, use in ipairs(model.uses(script, "exit", "passes")) do
    local exit = model.member(model.member(game, "room", room), "exit", use.name)
    local found = lack_in(exit and exit.conditions.exit)
    if found then
      local values = { id = script.name, exit = use.name, lack = found.lack, remedy = found.remedy }
      findings:add("route-blocked-forever", use, values)
    end
    room = model.name(exit, "room", "leads") or room
    route.rooms[room], route.arrivals[room] = true, exit and true or route.arrivals[room]
  end
  return route
end

---@param usage tw.check.Usage
---@param game tw.game.Game
---@param route tw.check.Route
---@param namesakes tw.check.Route[] all those of its character
---@return boolean
local function can_be_at_start(usage, game, route, namesakes)
  local home = model.name(model.member(game, "character", route.who), "room", "begins")
  if not home or home == route.from or usage.possible.moves:has(route.who) then return true end
  for _, site in ipairs(usage.sites.moves[route.who] or {}) do
    if model.name(site.command, "room") == route.from then return true end
  end
  for _, other in ipairs(namesakes) do
    if other ~= route and other.arrivals[route.from] then return true end
  end
  return false
end

---@param findings tw.check.Findings
---@param routes tw.check.Routes
---@param order tw.game.Use that starts or resumes a script
---@param moves table<string, tw.game.Step> the latest command before it that sends each character to a room
local function check_start(findings, routes, order, moves)
  local route = routes.by_id[order.name]
  if not route then return end
  local move, why = moves[route.who], routes.stranded[route] and "is never in its first room"
  local room = move and move.list == order.by.list and model.name(move, "room")
  if room and (order.role == "starts" and room ~= route.from or not route.rooms[room]) then
    why = string.format('has just been moved to "%s"', room)
  end
  if not why then return end
  findings:add("route-resume-misplaced", order, { id = route.id, who = route.who, why = why, room = route.from })
end

---A move is taken as meant if the same list gives the route an order, if the route has a condition to hold it, or if
---it brings the character to where the route begins.
---@param usage tw.check.Usage
---@param route tw.check.Route
---@param move tw.game.Use
---@param ordered table<string, true> the scripts that its unit gives orders to
---@return boolean
local function disturbs(usage, route, move, ordered)
  local is_idle = route.script.is_manual and not usage:has("starts", route.id)
  local is_brought = move.role == "moves" and model.name(move.by, "room") == route.from
  local is_held = ordered[route.id] or route.script.conditions.script or move.unit.kind == "intro"
  return not (is_idle or is_brought or is_held or model.name(move.unit, "character", "follows") == route.who)
end

---@param project tw.check.Project
---@param routes tw.check.Routes
---@param unit tw.game.Definition
local function check_unit(project, routes, unit)
  local uses, ordered, moves = {}, {}, {}
  for _, command in ipairs(unit.commands) do
    table.move(command.uses, 1, #command.uses, #uses + 1, uses)
    local route = routes.by_id[model.name(command, "script")]
    -- Starting one of a character's routes suspends the others.
    for _, namesake in ipairs(route and routes.by_character[route.who] or {}) do
      ordered[namesake.id] = true
    end
  end
  for _, use in ipairs(uses) do
    local who = (use.role == "moves" or use.role == "walks") and (use.character or use.name)
    if who and use.role == "moves" then moves[who] = use.by end
    if use.role == "starts" or use.role == "resumes" then check_start(project.findings, routes, use, moves) end
    for _, route in ipairs(routes.by_character[who] or {}) do
      if disturbs(project.usage, route, use, ordered) then
        project.findings:add("route-script-conflict", use.by, { id = route.id, who = who })
      end
    end
  end
end

---@param project tw.check.Project
---@param game tw.game.Game
---@return tw.check.Routes
local function survey(project, game)
  local routes, lack_in = { by_id = {}, by_character = {}, stranded = {} }, logic.lack_finder(project.usage, game)
  for _, script in ipairs(model.members(game, "script")) do
    local route = follow(project.findings, game, script, lack_in)
    if route then
      routes.by_id[route.id], routes.by_character[route.who] = route, routes.by_character[route.who] or {}
      table.insert(routes.by_character[route.who], route)
    end
  end
  for id, route in pairs(routes.by_id) do
    routes.stranded[route] = not can_be_at_start(project.usage, game, route, routes.by_character[route.who]) or nil
    if route.script.is_manual and not project.usage:has("starts", id) then
      project.findings:add("route-never-starts", route.script.whole, { id = id })
    end
  end
  return routes
end

---@param project tw.check.Project
---@param game tw.game.Game
return function(project, game)
  local routes = survey(project, game)
  for _, unit in ipairs(game.units) do
    if unit.loops then check_loop(project.findings, unit) end
    check_unit(project, routes, unit)
  end
  for _, step in ipairs(game.steps) do
    if step.blocks_list then project.findings:add("wait-misplaced", step) end
  end
end
