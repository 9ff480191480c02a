-- Seeded games that nest every kind of command in every kind of list, for rules that must hold whatever the content.
local random_game = {}

local ROOMS = { "east", "west" }

local function one_of(list)
  return list[math.random(#list)]
end

local function point()
  return { math.random(0, 900), math.random(200, 390) }
end

local function flag()
  return one_of { "a", "b", "c" }
end

local function condition()
  return one_of {
    flag(),
    "!" .. flag(),
    { has = "key" },
    { prop = { "lamp", "on" } },
    { actorIn = { "cat", one_of(ROOMS) } },
    { player = "tom" },
    { flag = "n", gte = math.random(4) },
  }
end

local function simple()
  local who = one_of { "hero", "cat", "tom" }
  return one_of {
    "line " .. math.random(99) .. " {hero} {a?true=A|*=none}",
    { say = { who, "said {draw:digit}" } },
    { set = flag() },
    { unset = flag() },
    { set = { "last", math.random(99) } },
    { inc = "n" },
    { [one_of { "gain", "lose", "used" }] = one_of { "key", "rope" } },
    { transfer = { "key", one_of { "ann", "tom" } } },
    { prop = { "lamp", one_of { "on", "off" } } },
    { [one_of { "show", "hide" }] = one_of { "lamp", "cat" }, fade = one_of { 0, 200 } },
    { moveActor = { "cat", one_of(ROOMS) } },
    { unlock = "west" },
    { draw = "digit", into = "drawn" },
    { wait = math.random(400) },
    { wait = math.random(400) },
    { sfx = "ping", caption = "{draw:digit}" },
    { toast = "note" },
    { music = one_of { "m1", { push = "m2" }, { pop = true }, { stop = true }, { once = "m3" } } },
    { walk = one_of { point(), "door" }, who = who },
    { place = { who, point() }, face = "left" },
    { pose = { who, "sit" } },
    { launch = { target = one_of { "lamp", who }, to = point() } },
    { spring = { target = "lamp" } },
    { path = { target = who, points = { point(), point() } } },
    { follow = { target = who, leader = one_of { "hero", "cat" }, ms = 300 } },
    { camera = one_of { "follow", { pan = 100 }, { to = "door" } } },
    { play = { "lamp", one_of { "blink", "glow" } } },
    { stopAnim = "lamp" },
    { custom = "sparkle" },
    { ["goto"] = one_of(ROOMS), at = one_of { "default", point() } },
    { switchPlayer = one_of { "ann", "tom" } },
    { hint = true },
  }
end

local function interactive()
  return one_of {
    { [one_of { "startScript", "stopScript", "suspendScript", "resumeScript" }] = one_of { "s1", "s2", "s3", "rounds" } },
    { emit = "bell" },
    { talk = "cat" },
    { map = true },
    { guide = { verb = "look", target = "door", say = "Look." } },
    { waitUntil = condition() },
  }
end

-- `calm` leaves out what starts scripts, what guides the player and what could emit an event from its own listener.
local function list(depth, calm)
  local commands = {}
  local function inner()
    return list(depth - 1, calm)
  end
  local makers = {
    function() return { ["if"] = condition(), ["then"] = inner(), ["else"] = inner() } end,
    function() return { [one_of { "nth", "cycle", "random" }] = { inner(), inner() } } end,
    function() return { once = inner() } end,
    function() return { parallel = { inner(), inner() } } end,
    function() return { parallel = { inner(), inner(), inner() } } end,
    function() return { cutscene = inner() } end,
    function() return { choice = { { text = "one", once = true, ["do"] = inner() }, { text = "two", ["do"] = inner() } } } end,
    function() return { phone = "cat", ["do"] = inner() } end,
    function() return { minigame = "cups", ["then"] = inner() } end,
    function() return { anim = { "hero", "wave" }, at = { ["1"] = inner(), ["3"] = inner() } } end,
  }
  for index = 1, math.random(3) do
    local roll = math.random(10)
    commands[index] = depth > 0 and roll <= 4 and one_of(makers)() or not calm and roll == 5 and interactive() or simple()
  end
  return commands
end

local function room(id, other, script)
  local anims = {
    blink = { frames = { "b0", "b1", "b2" }, at = { ["1"] = { { inc = "blinks" }, "blink" } } },
    glow = { frames = { "g0", "g1" }, fps = 3, loop = true, at = { ["1"] = { { sfx = "hum" } } } },
  }
  return {
    id = id,
    music = id,
    hotspots = { door = { name = "door" } },
    props = { lamp = { name = "lamp", states = { off = "l0", on = "l1" }, initial = "off", anims = anims } },
    actors = { cat = { char = "cat" } },
    exits = { gate = { to = other } },
    talk = { cat = { { topic = "Hello", ["do"] = list(1, true) } } },
    hints = { { ["until"] = "a", lines = { "h1", "h2" } } },
    onEnter = { { once = { "new room" } } },
    scripts = script and { script },
  }
end

local function script(id)
  local steps = { { wait = math.random(50, 900) }, one_of { { waitEvent = "bell" }, { waitUntil = condition() }, simple() } }
  return { id = id, loop = true, ["while"] = one_of { "!never", condition() }, ["do"] = table.move(list(2), 1, 1, 3, steps) }
end

local function route()
  local steps = {
    { id = "stroll", walk = point() },
    { id = "sit", wait = 300, pose = "sit", face = "left" },
    { id = "out", exit = "gate", ["do"] = list(1, true) },
    { id = "back", exit = "gate" },
  }
  return { id = "rounds", loop = true, route = { who = "cat", from = "east", steps = steps } }
end

local LAYOUT = {
  width = 900,
  hotspots = { door = { rect = { 100, 100, 50, 150 } }, gate = { rect = { 500, 100, 50, 150 } } },
  props = { lamp = { x = 300, y = 280 } },
  actors = { cat = { x = 400, y = 340 } },
}

-- With `calm`, it has no scripts, and opening the door is one cutscene.
function random_game.project(seed, calm)
  math.randomseed(seed)
  local on = {}
  for index, verb in ipairs { "open", "push", "pull", "close" } do
    on[index] = { verb = verb, a = "door", ["do"] = calm and { { cutscene = list(3, true) } } or list(3) }
  end
  local game = {
    hero = "ann",
    players = { ids = { "ann", "tom" } },
    characters = { ann = { name = "Ann" }, tom = { name = "Tom" }, cat = { name = "Cat", room = "east", refuse = "No {item}." } },
    items = { key = { name = "key" }, rope = { name = "rope" } },
    start = { room = "east", inventory = { "rope" }, unlocked = { "east" } },
    rooms = { room("east", "west", not calm and script "s1" or nil), room("west", "east") },
    map = { places = { east = { room = "east" }, west = { room = "west" } } },
    rules = { on = on, fallbacks = { look = { "No {name}.", "Hm.", "Eh." } } },
    events = { { on = "bell", ["do"] = list(1, true) } },
    scripts = not calm and { script "s2", script "s3", route() } or nil,
    objectives = { first = { title = "First", done = "a" }, second = { title = "Second", done = { has = "key" }, parent = "first" } },
  }
  -- As text, with its keys in order, since the order of a definition's keys counts.
  local order = { "lamp", "door", "gate", "off", "on", "blink", "glow", "east", "west", "first", "second", "key", "rope", "ann", "tom", "cat" }
  return {
    ["game.json"] = require("dkjson").encode(game, { keyorder = order }),
    ["layout/east.json"] = LAYOUT,
    ["layout/west.json"] = LAYOUT,
    ["tables/digit.yaml"] = "generators: {digit: {templates: '{{ between(0, 9) }}'}}",
  }
end

return random_game
