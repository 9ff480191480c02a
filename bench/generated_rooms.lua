-- A ring of furnished rooms. Each has ten things, a character, eight rules, four topics, hints and a script.
local WORDS = {}
for word in ("the old lamp rope key door is not very heavy wet broken someone left here later"):gmatch "%S+" do
  WORDS[#WORDS + 1] = word
end

---@param most integer? words
---@return string
local function text(most)
  local words = {}
  for index = 1, math.random(2, most or 14) do
    words[index] = WORDS[math.random(#WORDS)]
  end
  return table.concat(words, " ") .. "."
end

---@param room table
---@param item string
---@param person string
local function add_rules(room, item, person)
  for number = 1, 8 do
    local flag = room.id .. ".done" .. number
    local test = { all = { room.id .. ".done" .. math.random(8), { has = item } } }
    local branch = { ["if"] = test, ["then"] = { text(), { prop = { "prop1", "open" } } }, ["else"] = { text() } }
    local commands =
      { text(), { say = { person, text() } }, branch, { set = flag }, number == 1 and { gain = item } or nil }
    room.on[number] = { id = flag, verb = "use", a = "spot" .. number % 6 + 1, ["if"] = "!" .. flag, ["do"] = commands }
  end
  for number = 1, 4 do
    local commands = { { say = { person, text() } }, text(), { say = { person, text() } } }
    room.talk[person][number] = { id = room.id .. ".topic" .. number, topic = text(8), ["do"] = commands }
  end
end

---@param number integer
---@param count integer
---@return table
local function room_of(number, count)
  local id, person = "room" .. number, "person" .. number
  local room = { id = id, name = text(3), hotspots = {}, props = {}, look = {}, on = {}, talk = { [person] = {} } }
  room.actors = { [person] = { char = person } }
  room.exits = { on = { to = "room" .. number % count + 1 }, back = { to = "room" .. (number - 2) % count + 1 } }
  room.hints = { { ["until"] = id .. ".done1", lines = { text(), text() } } }
  room.scripts = { { id = id .. ".idle", loop = true, ["do"] = { { wait = 3000 }, { anim = { person, "yawn" } } } } }
  for index = 1, 10 do
    local thing = index <= 6 and "spot" .. index or "prop" .. index - 6
    room[index <= 6 and "hotspots" or "props"][thing] =
      { name = text(3), states = index > 6 and { shut = "a", open = "b" } or nil }
    room.look[thing] = { text(), text() }
  end
  add_rules(room, "item" .. number, person)
  return room
end

---@param count integer
---@return table game
return function(count)
  math.randomseed(count)
  local game =
    { hero = "ann", start = { room = "room1" }, characters = { ann = { name = "Ann" } }, items = {}, rooms = {} }
  for number = 1, count do
    game.items["item" .. number] = { name = text(3), look = text() }
    game.characters["person" .. number] = { name = text(3) }
    game.rooms[number] = room_of(number, count)
  end
  return game
end
