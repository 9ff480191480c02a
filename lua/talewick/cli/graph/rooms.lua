-- Draws a game: its rooms, and every way into one.
local describe = require "talewick.cli.graph.conditions"
local each = require("talewick.cli.graph.collections").each
local moves = require "talewick.cli.graph.moves"

---@class tw.graph.Plan
---@field drawing tw.graph.Drawing
---@field game table
---@field rooms table<string, string> the drawn node of each room
---@field entries table<string, string> that of each story entry

---@alias tw.graph.Exit { from: string, to: string, label: string[], is_conditional: boolean }

---@param room table
---@param id string
---@param exit table
---@return tw.graph.Exit
local function read_exit(room, id, exit)
  local label = { exit.name or id }
  if exit["if"] then table.insert(label, "[if " .. describe(exit["if"]) .. "]") end
  if exit.visible ~= nil then table.insert(label, "[visible if " .. describe(exit.visible) .. "]") end
  return { from = room.id, to = exit.to, label = label, is_conditional = #label > 1 }
end

---@param game table
---@return tw.graph.Exit[] exits
---@return table<string, table<string, tw.graph.Exit[]>> between the same, by where from and where to
local function read_exits(game)
  local exits, between = {}, {}
  for _, room in ipairs(game.rooms) do
    local ways = {}
    for id, exit in each(room.exits) do
      exits[#exits + 1], ways[exit.to] = read_exit(room, id, exit), ways[exit.to] or {}
      table.insert(ways[exit.to], exits[#exits])
    end
    between[room.id] = ways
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

---@param plan tw.graph.Plan
---@param from string
---@param found tw.graph.Move[]
local function draw_moves(plan, from, found)
  for _, move in ipairs(found) do
    local room, entry = plan.rooms[move.room], plan.entries[move.story]
    -- A `goto` within a room only places the player.
    if room and room ~= from then plan.drawing:edge(from, room, "scripted", { move.cause }) end
    if entry then plan.drawing:edge(from, entry, "story", { move.cause }) end
  end
end

---@param plan tw.graph.Plan
local function draw_map(plan)
  local places, is_unlocked = plan.game.map and plan.game.map.places, {}
  if not places or not next(places) then return end
  for _, place in each(plan.game.start.unlocked) do
    is_unlocked[place] = true
  end
  local map = plan.drawing:node("map", { "Map" })
  for id, place in each(places) do
    plan.drawing:edge(map, plan.rooms[place.room], is_unlocked[id] and "place" or "locked_place", { place.name or id })
  end
end

---@param plan tw.graph.Plan
---@param start string
local function draw_start(plan, start)
  local game = plan.game
  plan.drawing:edge(start, plan.rooms[game.start.room], "plain")
  for id, player in each(game.players and game.players.start) do
    local room = player.room ~= game.start.room and plan.rooms[player.room]
    local character = game.characters and game.characters[id] or {}
    if room then plan.drawing:edge(start, room, "plain", { character.name or id }) end
  end
  draw_moves(plan, start, moves.of_intro(game))
end

---@param drawing tw.graph.Drawing
---@param game table
---@param entries table<string, string> the drawn node of each story entry, by name
return function(drawing, game, entries)
  local plan = { drawing = drawing, game = game, rooms = {}, entries = entries }
  local start = drawing:node("start", { "start" })
  for id, room in each(game.rooms) do
    plan.rooms[id] = drawing:node("room", { room.name or id })
  end
  draw_start(plan, start)
  draw_exits(plan)
  for id, room in each(game.rooms) do
    draw_moves(plan, plan.rooms[id], moves.of_room(room))
  end
  local anywhere = moves.of_game(game)
  if anywhere[1] then draw_moves(plan, drawing:node("anywhere", { "any room" }), anywhere) end
  draw_map(plan)
end
