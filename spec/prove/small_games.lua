-- Seeded games and stories that are small enough for naive.lua.
local json = require "dkjson"

local small_games = {}

local ROOMS, ITEMS = { "east", "west" }, { "key", "rope" }

local PLUGIN = [[
local tw = require "talewick"
tw.command("flip", function(game) game.storage.is_up = not game.storage.is_up or nil end)
tw.condition("is_up", function(game) return game.storage.is_up == true end)
tw.command("toss", { writes = { flags = { "b" } }, run = function(game) game:set("b", game:roll "1d2" == 1) end })
tw.command("swap", { writes = { inventory = true }, run = function(game)
  if game:has "key" then game:lose "key" elseif game:get "a" then game:gain "key" end
end })
tw.command("brittle", function(game) assert(not (game:get "n" and game:get "a" and game:has "key"), "snap") end)
]]

local function one_of(list) return list[math.random(#list)] end

-- Each game uses only a few kinds of things, so that they meet one another often and the states stay few.
local function some_of(kinds, count)
  local picked = {}
  for index = 1, count do
    picked[index] = table.remove(kinds, math.random(#kinds))
  end
  return picked
end

local function flag() return one_of { "a", "b" } end

local function toggles()
  return { test = function() return one_of { "", "!" } .. flag() end, change = function() return { [one_of { "set", "set", "unset" }] = flag() } end }
end

local function kind(test, change) return { test = test, change = change } end

local function kinds_of_state(game)
  return {
    kind(function() return { has = one_of(ITEMS) } end, function() return { [one_of { "gain", "gain", "lose", "used" }] = one_of(ITEMS) } end),
    kind(
      function() return one_of { { flag = "n", [one_of { "gte", "lt" }] = math.random(2) }, { flag = "n", eq = 1 } } end,
      function() return one_of { { inc = "n" }, { inc = "n" }, { set = { "n", 0 } } } end
    ),
    kind(function() return { prop = { "east.lamp", "on" } } end, function() return { prop = { "east.lamp", one_of { "on", "off" } } } end),
    kind(function() return { [one_of { "room", "visited" }] = "west" } end, function() return { ["goto"] = one_of(ROOMS) } end),
    kind(function() return { unlocked = "west" } end, function() return { unlock = "west" } end),
    kind(function() return { actorIn = { "cat", "west" } } end, function() return { moveActor = { "cat", one_of(ROOMS) } } end),
    kind(function() return { seen = "topic.hello" } end, function() return { [one_of { "show", "hide" }] = "door" } end),
    kind(function() return { custom = "is_up" } end, function() return { custom = one_of { "flip", "flip", "swap", "brittle" } } end),
    kind(function() return "b" end, function() return { ["if"] = "!never", ["then"] = { "roll", { custom = "toss" } } } end),
    kind(function() return { flag = "minigame.cups", eq = "won" } end, function() return { minigame = "cups" } end),
    kind(function() return game.players and { player = "tom" } or "a" end, function()
      game.players = { ids = { "ann", "tom" }, start = { tom = { room = "west" } } }
      return one_of { { transfer = { "rope", "tom" } }, { switchPlayer = "tom" } }
    end),
  }
end

local function writer(game)
  local kinds, write = some_of(kinds_of_state(game), 2), {}
  kinds[3] = toggles()
  function write.condition()
    local function test() return one_of(kinds).test() end
    return one_of { test(), test(), { ["not"] = test() }, { all = { test(), test() } }, { any = { test(), test() } } }
  end
  local nests = {
    function(inner) return { ["if"] = write.condition(), ["then"] = inner(), ["else"] = inner() } end,
    function(inner) return { nth = { inner(), inner() } } end,
    function(inner) return { id = "cycle" .. math.random(1e9), cycle = { inner(), inner() } } end,
    function(inner) return { once = inner() } end,
    function(inner) return { ["if"] = "!never", ["then"] = { "roll", { random = { inner(), inner(), { "nothing" } } } } } end,
    function(inner) return { cutscene = { { wait = 100 }, inner()[1] } } end,
    function(inner) return { choice = { { text = "one", once = true, ["do"] = inner() }, { text = "two", ["do"] = inner() } } } end,
  }
  function write.list(depth)
    local commands = {}
    for index = 1, math.random(2) do
      local is_nested = depth > 0 and math.random(4) == 1
      commands[index] = is_nested and one_of(nests)(function() return write.list(depth - 1) end) or one_of(kinds).change()
    end
    return commands
  end
  return write
end

local function room(write, id, other)
  return {
    id = id,
    hotspots = { door = { name = "door" } },
    props = id == "east" and { lamp = { name = "lamp", states = { off = "l0", on = "l1" }, initial = "off" } } or nil,
    actors = { cat = { char = "cat" } },
    exits = { gate = { to = other, verbs = { "use" }, ["if"] = math.random(3) == 1 and write.condition() or nil } },
    talk = id == "east" and { cat = { { id = "hello", topic = "Hello", ["if"] = write.condition(), ["do"] = write.list(0) } } } or nil,
  }
end

local ACTIONS = {
  { "use", "door" },
  { "use", "door" },
  { "use", "cat" },
  { "use", "rope", "door" },
  { "use", "key", "rope" },
  { "give", "rope", "cat" },
  { "talk", "door" },
}

local function rules(write)
  local on = {}
  for index = 1, 5 do
    local verb, a, b = table.unpack(index == 1 and { "talk", "door" } or one_of(ACTIONS))
    local condition = (index == 1 or math.random(2) == 1) and write.condition() or nil
    on[index] =
      { id = "rule" .. index, verb = verb, a = a, b = b, ["if"] = condition, ["do"] = index == 1 and { { ["end"] = true } } or write.list(1) }
  end
  return on
end

-- Returns the files of a project, and its definition.
function small_games.adventure(seed)
  math.randomseed(seed)
  local game = {
    hero = "ann",
    verbs = { { id = "use", label = "Use" }, { id = "give", label = "Give" }, { id = "talk", label = "Talk" } },
    characters = { ann = { name = "Ann" }, tom = { name = "Tom" }, cat = { name = "Cat", room = "east" } },
    items = { key = { name = "key" }, rope = { name = "rope" } },
    start = { room = "east", inventory = { "rope" } },
    map = { places = { west = { room = "west" } } },
  }
  local write = writer(game)
  game.rules, game.rooms = { on = rules(write) }, { room(write, "east", "west"), room(write, "west", "east") }
  if math.random(4) == 1 then game.invariants = { { all = { write.condition(), write.condition(), write.condition() } } } end
  if math.random(4) == 1 then game.scripts = { { id = "clock", loop = true, ["do"] = { { wait = 500 }, write.list(0)[1] } } } end
  local order = { "off", "on", "key", "rope", "ann", "tom", "cat" }
  return { ["game.json"] = json.encode(game, { keyorder = order }), ["plugins/mod.lua"] = PLUGIN }, game
end

local NODES = { "Start", "Hall", "Cellar" }

local function yarn_condition()
  return one_of { "$a", "not $a", "$n >= 2", "$n == 1", 'visited("Cellar")', 'visited_count("Hall") < 2', 'has("key")', "$a and $n < 1" }
end

local STATEMENTS = {
  "<<set $a to not $a>>",
  "<<set $a to true>>",
  "<<set $n += 1>>",
  "<<set $n to 0>>",
  "<<give_item key>>",
  "<<take_item key>>",
  "roll\n<<set $a to dice(2) == 1>>",
  "<<once>>\n<<set $n += 1>>\n<<endonce>>",
  "<<if $a>>\n<<detour Aside>>\n<<endif>>",
  "<<detour Toss>>",
}

local function yarn_node(title, statements)
  local lines = { "title: " .. title .. (title == "Start" and "\ntracking: never" or ""), "---", "In " .. title .. "." }
  for number = 1, 3 do
    local guard = number > 1 and one_of { "", " <<if " .. yarn_condition() .. ">>", " <<once>>" } or ""
    local is_last = title == "Cellar" and number == 3
    lines[#lines + 1] = ("-> Way %d of %s%s"):format(number, title, is_last and " <<if " .. yarn_condition() .. ">>" or guard)
    lines[#lines + 1] = one_of(statements):gsub("[^\n]+", "    %0")
    lines[#lines + 1] = is_last and "    <<stop>>" or "    <<jump " .. one_of(NODES) .. ">>"
  end
  return table.concat(lines, "\n") .. "\n===\n"
end

local SIDE_NODES = [[
title: Aside
tracking: never
---
<<declare $a = false>>
<<declare $n = 0>>
-> Yes
    <<set $a to false>>
-> No
===
title: Toss
tracking: never
---
roll
=> Heads.
    <<set $a to true>>
=> Tails.
    <<set $a to false>>
===
]]

function small_games.story(seed)
  math.randomseed(seed)
  local statements, nodes = some_of({ table.unpack(STATEMENTS) }, 3), {}
  for index, title in ipairs(NODES) do
    nodes[index] = yarn_node(title, statements)
  end
  return { ["stories/story.yarn"] = table.concat(nodes) .. SIDE_NODES }, {}
end

return small_games
