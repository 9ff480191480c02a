-- Adventures with no plugins. All but the chain have about a million states, and differ in how much their parts depend
-- on one another, which is what a proof's cost follows.
local generated_games = {}

---@param hotspots table
---@param on table[]
---@param goal any
---@param flags table?
---@return table
local function one_room(hotspots, on, goal, flags)
  hotspots.door = { name = "door" }
  on[#on + 1] = { verb = "open", a = "door", ["if"] = goal, ["do"] = { { ["end"] = true } } }
  return {
    hero = "ann",
    characters = { ann = { name = "Ann" } },
    start = { room = "hall", flags = flags },
    rooms = { { id = "hall", hotspots = hotspots, on = on } },
  }
end

---Six rooms in a ring, and eleven errands that can be done in any order: fetch a part, and fit it in another room.
---@return table
function generated_games.errands()
  local rooms, items, goal = {}, {}, {}
  for index = 1, 6 do
    rooms[index] = { id = "room" .. index, hotspots = {}, on = {}, exits = { on = { to = "room" .. index % 6 + 1 } } }
  end
  for index = 1, 11 do
    local part, from, to = "part" .. index, rooms[index % 6 + 1], rooms[index * 5 % 6 + 1]
    items[part], goal[index] = { name = part }, "fitted" .. index
    from.hotspots["crate" .. index], to.hotspots["socket" .. index] = { name = "crate" }, { name = "socket" }
    local take = { { set = "taken" .. index }, { gain = part } }
    table.insert(from.on, { verb = "open", a = "crate" .. index, ["if"] = "!taken" .. index, ["do"] = take })
    table.insert(
      to.on,
      { verb = "use", a = part, b = "socket" .. index, ["do"] = { { lose = part }, { set = goal[index] } } }
    )
  end
  local game = one_room(rooms[1].hotspots, rooms[1].on, { all = goal })
  game.rooms, game.items, game.start.room = rooms, items, "room1"
  return game
end

---Twenty lamps. Each lever flips its own lamp and two earlier ones, so every pattern can be reached.
---@return table
function generated_games.levers()
  local hotspots, on, goal = {}, {}, {}
  for index = 1, 20 do
    local flips = {}
    for _, lamp in ipairs { index, index * 7 % 11 + 1, index * 5 % 17 + 1 } do
      local flag = "lamp" .. lamp
      local flip = { ["if"] = flag, ["then"] = { { unset = flag } }, ["else"] = { { set = flag } } }
      if #flips == 0 or lamp < index then flips[#flips + 1] = flip end
    end
    hotspots["lever" .. index], goal[index] = { name = "lever" }, "lamp" .. index
    on[index] = { verb = "pull", a = "lever" .. index, ["do"] = flips }
  end
  return one_room(hotspots, on, { all = goal })
end

---Two dials of a thousand notches each, which wrap round.
---@return table
function generated_games.dials()
  local hotspots, on, goal = {}, {}, {}
  for index, dial in ipairs { "left", "right" } do
    local turn =
      { ["if"] = { flag = dial, lt = 999 }, ["then"] = { { inc = dial } }, ["else"] = { { set = { dial, 0 } } } }
    hotspots[dial], goal[index] = { name = "dial" }, { flag = dial, eq = 750 }
    on[index] = { verb = "push", a = dial, ["do"] = { turn } }
  end
  return one_room(hotspots, on, { all = goal }, { left = 0, right = 0 })
end

---@param one string
---@param other string
---@param count integer
---@return table a command that swaps the two flags, whose values are from 1 to `count`
local function swap(one, other, count)
  local function by_value(flag, commands_for)
    local command
    for value = 1, count do
      command = { ["if"] = { flag = flag, eq = value }, ["then"] = commands_for(value), ["else"] = { command } }
    end
    return command
  end
  return by_value(one, function(first)
    return { by_value(other, function(second) return { { set = { one, second } }, { set = { other, first } } } end) }
  end)
end

---Ten books on a shelf, two pairs of them alike, in any order: no part of the state is free of the rest.
---@return table
function generated_games.shelf()
  local books = { 1, 1, 2, 2, 3, 4, 5, 6, 7, 8 }
  local hotspots, on, goal, flags = {}, {}, {}, {}
  for index, book in ipairs(books) do
    flags["place" .. index], goal[index] = book, { flag = "place" .. index, eq = books[#books + 1 - index] }
    if index > 1 then
      hotspots["gap" .. index] = { name = "gap" }
      on[index - 1] =
        { verb = "push", a = "gap" .. index, ["do"] = { swap("place" .. index - 1, "place" .. index, 8) } }
    end
  end
  return one_room(hotspots, on, { all = goal }, flags)
end

---Rooms in a row, with exits both ways. In each lies the key to the next, and the last key opens the final door.
---@param count integer
---@return table
function generated_games.chain(count)
  local rooms, items = {}, {}
  for index = 1, count do
    local key = "key" .. index
    local take = { verb = "take", a = "hook", ["if"] = { ["not"] = { has = key } }, ["do"] = { { gain = key } } }
    local exits = {
      on = index < count and { to = "room" .. index + 1, ["if"] = { has = key }, locked = "It is locked." } or nil,
      back = index > 1 and { to = "room" .. index - 1 } or nil,
    }
    items[key] = { name = key }
    rooms[index] = { id = "room" .. index, hotspots = { hook = { name = "hook" } }, on = { take }, exits = exits }
  end
  local game = one_room(rooms[count].hotspots, rooms[count].on, { has = "key" .. count })
  game.rooms, game.items, game.start.room = rooms, items, "room1"
  return game
end

return generated_games
