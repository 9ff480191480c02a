-- Draws a game: its rooms, and every way into one.
local model = require "talewick.check.game.model"

---@class tw.graph.Plan
---@field drawing tw.graph.Drawing
---@field game tw.game.Game
---@field rooms table<string, string> the drawn node of each room
---@field entries table<string, string> that of each story entry

---@alias tw.graph.Exit { from: string, to: string, label: string[], is_conditional: boolean }

local COMPARISONS = { equals = " = ", at_least = " ≥ ", below = " < " }

---Puts a condition into words.
---@param step tw.game.Step
---@param is_operand boolean?
---@return string
local function describe(step, is_operand)
  if step.condition then return describe(step.parts[1]) end
  if step.test == "not" then return "not " .. describe(step.parts[1], true) end
  if step.test == "all" or step.test == "any" then
    local parts = {}
    for index, part in ipairs(step.parts) do
      parts[index] = describe(part, true)
    end
    local words = table.concat(parts, step.test == "all" and " and " or " or ")
    return is_operand and parts[2] and "(" .. words .. ")" or words
  end
  local names = table.concat(model.names(step), " ")
  for field, sign in pairs(COMPARISONS) do
    if step[field] ~= nil then return names .. sign .. tostring(step[field]) end
  end
  return step.test == "flag" and names or step.test .. " " .. names
end

---@param owner tw.game.Definition?
---@param kind string
---@return tw.game.Definition[] members in the order of their names
local function sorted(owner, kind)
  local members = table.move(model.members(owner, kind), 1, #model.members(owner, kind), 1, {})
  table.sort(members, function(left, right) return left.name < right.name end)
  return members
end

---@param exit tw.game.Definition
---@return tw.graph.Exit
local function read_exit(exit)
  local label, open, visible = { exit.label or exit.name }, exit.conditions.exit, exit.conditions.shown
  if open then table.insert(label, "[if " .. describe(open) .. "]") end
  if visible then table.insert(label, "[visible if " .. describe(visible) .. "]") end
  return { from = exit.owner.name, to = model.name(exit, "room", "leads"), label = label, is_conditional = #label > 1 }
end

---@param game tw.game.Game
---@return tw.graph.Exit[] exits
---@return table<string, table<string, tw.graph.Exit[]>> between the same, by where from and where to
local function read_exits(game)
  local exits, between = {}, {}
  for _, room in ipairs(game.members.room) do
    local ways = {}
    for _, definition in ipairs(sorted(room, "exit")) do
      local exit = read_exit(definition)
      exits[#exits + 1], ways[exit.to] = exit, ways[exit.to] or {}
      table.insert(ways[exit.to], exit)
    end
    between[room.name] = ways
  end
  return exits, between
end

---@param exits tw.graph.Exit[]?
---@return tw.graph.Exit?
local function only_open_way(exits) return exits and #exits == 1 and not exits[1].is_conditional and exits[1] or nil end

---A pair shares one edge only where that hides nothing: one exit each way, and both always open.
---@param plan tw.graph.Plan
local function draw_exits(plan)
  local exits, between = read_exits(plan.game)
  local is_merged = {}
  for _, exit in ipairs(exits) do
    local from, to = plan.rooms[exit.from], plan.rooms[exit.to]
    local may_merge = from ~= to and only_open_way(between[exit.from][exit.to])
    local back = may_merge and only_open_way(between[exit.to][exit.from])
    if not back then
      plan.drawing:edge(from, to, exit.is_conditional and "conditional" or "plain", exit.label)
    elseif not is_merged[exit] then
      is_merged[back] = true
      local name, name_back = exit.label[1], back.label[1]
      plan.drawing:edge(from, to, "both_ways", name == name_back and { name } or { name .. " /", name_back })
    end
  end
end

---@param unit tw.game.Definition
---@return string cause what runs it, in words
local function cause_of(unit)
  local function either(kind, role) return table.concat(model.names(unit, kind, role), "/") end
  if unit.kind == "rule" then
    local seconds = either(nil, "second")
    return either "verb" .. " " .. either(nil, "first") .. (seconds ~= "" and " + " .. seconds or "")
  end
  if unit.kind == "listener" then return "on " .. either "event" end
  if unit.kind == "script" then return "script " .. unit.name end
  if unit.kind == "topic" then return unit.actor .. ": " .. unit.label end
  if unit.kind == "animation" then return "play " .. unit.owner.name .. " " .. unit.name end
  return unit.kind == "arrival" and "on entering" or "intro"
end

---@param owner tw.game.Definition a room, the start or the game
---@return tw.game.Use[] moves each use by a command that leads to a room or into a story
local function moves_of(owner)
  local units, moves = {}, {}
  local function add(more) table.move(more, 1, #more, #units + 1, units) end
  for _, kind in ipairs { "intro", "rule", "listener", "script", "arrival", "topic" } do
    add(model.members(owner, kind))
  end
  for _, prop in ipairs(sorted(owner, "prop")) do
    add(sorted(prop, "animation"))
  end
  for _, unit in ipairs(units) do
    for _, command in ipairs(unit.commands) do
      moves[#moves + 1] = model.uses(command, "room", "enters")[1] or model.uses(command, "entry", "tells")[1]
    end
  end
  return moves
end

---@param plan tw.graph.Plan
---@param from string
---@param moves tw.game.Use[]
local function draw_moves(plan, from, moves)
  for _, move in ipairs(moves) do
    local is_story = move.kind == "entry"
    local to = (is_story and plan.entries or plan.rooms)[move.name]
    -- Entering the same room only places the player.
    if to and to ~= from then
      plan.drawing:edge(from, to, is_story and "story" or "scripted", { cause_of(move.unit) })
    end
  end
end

---@param plan tw.graph.Plan
---@param start tw.game.Definition
local function draw_map(plan, start)
  if not plan.game.members.place then return end
  local map, is_unlocked = plan.drawing:node("map", { "Map" }), {}
  for _, place in ipairs(model.names(start, "place", "unlocks")) do
    is_unlocked[place] = true
  end
  for _, place in ipairs(sorted(plan.game, "place")) do
    local room, style = plan.rooms[model.name(place, "room")], is_unlocked[place.name] and "place" or "locked_place"
    plan.drawing:edge(map, room, style, { place.label or place.name })
  end
end

---@param plan tw.graph.Plan
---@param node string
---@param start tw.game.Definition
local function draw_start(plan, node, start)
  local first_room = model.name(start, "room", "begins")
  plan.drawing:edge(node, plan.rooms[first_room], "plain")
  for _, player in ipairs(sorted(start, "player_start")) do
    local room, character = model.name(player, "room", "begins"), model.member(plan.game, "character", player.name)
    if room and room ~= first_room then
      plan.drawing:edge(node, plan.rooms[room], "plain", { character and character.label or player.name })
    end
  end
  draw_moves(plan, node, moves_of(start))
end

---@param drawing tw.graph.Drawing
---@param index tw.Inspection of a project that has a game, and loads
---@param entries table<string, string> the drawn node of each story entry, by name
return function(drawing, index, entries)
  local game = assert(model.of(index))
  local plan, start = { drawing = drawing, game = game, rooms = {}, entries = entries }, game.members.start[1]
  local start_node = drawing:node("start", { "start" })
  for _, room in ipairs(game.members.room) do
    plan.rooms[room.name] = drawing:node("room", { room.label or room.name })
  end
  draw_start(plan, start_node, start)
  draw_exits(plan)
  for _, room in ipairs(game.members.room) do
    draw_moves(plan, plan.rooms[room.name], moves_of(room))
  end
  local anywhere = moves_of(game)
  if anywhere[1] then draw_moves(plan, drawing:node("anywhere", { "any room" }), anywhere) end
  draw_map(plan, start)
end
