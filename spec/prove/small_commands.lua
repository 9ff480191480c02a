-- The conditions and lists of commands of seeded adventures.
local small_project = require "spec.prove.small_project"

local one_of = small_project.one_of

local small_commands = {}

local ROOMS, ITEMS = { "east", "west" }, { "key", "rope" }

-- No number of a script's waits that a search could add up comes near one of the foreground's.
small_commands.BACKGROUND_WAIT, small_commands.FOREGROUND_WAIT = 500, 1000000000

small_commands.PLUGIN = [[
local tw = require "talewick"
tw.command("flip", function(game) game.storage.is_up = not game.storage.is_up or nil end)
tw.condition("is_up", function(game) return game.storage.is_up == true end)
tw.command("toss", { writes = { flags = { "b" } }, run = function(game) game:set("b", game:roll "1d2" == 1) end })
tw.command("swap", { writes = { inventory = true }, run = function(game)
  if game:has "key" then game:lose "key" elseif game:get "a" then game:gain "key" end
end })
tw.command("brittle", function(game) assert(not game:get "a", "snap") end)
]]

-- Several commands as one, which in a script is a single step.
function small_commands.block(commands) return { ["if"] = "!never", ["then"] = commands } end

-- A kind of state has a `test` that gives a condition on it, and a `change` that gives a command. Both take the game.
local FLAG = {
  test = function() return one_of { "a", "a", "!a" } end,
  change = function() return { [one_of { "set", "set", "unset" }] = "a" } end,
}

small_commands.KINDS = {
  items = {
    test = function() return { has = one_of(ITEMS) } end,
    change = function() return { [one_of { "gain", "gain", "lose", "used" }] = one_of(ITEMS) } end,
  },
  stacks = {
    test = function() return { has = "coin", count = math.random(3) } end,
    change = function() return { [one_of { "gain", "gain", "lose" }] = "coin", count = math.random(2) } end,
  },
  counts = {
    test = function() return one_of { { flag = "n", [one_of { "gte", "lt" }] = math.random(2) }, { flag = "n", eq = 1 } } end,
    change = function() return one_of { { inc = "n" }, { inc = "n" }, { set = { "n", 0 } } } end,
  },
  props = {
    test = function() return { prop = { "east.lamp", "on" } } end,
    change = function() return { prop = { "east.lamp", one_of { "on", "off" } } } end,
  },
  rooms = {
    test = function() return { [one_of { "room", "visited" }] = "west" } end,
    change = function() return { ["goto"] = one_of(ROOMS) } end,
  },
  places = { test = function() return { unlocked = "west" } end, change = function() return { unlock = "west" } end },
  actors = {
    test = function() return { actorIn = { "cat", "west" } } end,
    change = function() return { moveActor = { "cat", one_of(ROOMS) } } end,
  },
  topics = {
    test = function(game)
      game.verbs[2] = { id = "talk", label = "Talk" }
      return { seen = "topic.hello" }
    end,
    change = function() return { [one_of { "show", "hide" }] = "door" } end,
  },
  storage = { test = function() return { custom = "is_up" } end, change = function() return { custom = one_of { "flip", "flip", "swap" } } end },
  failures = { test = FLAG.test, change = function() return { custom = one_of { "swap", "brittle" } } end },
  dice = { test = function() return one_of { "b", "!b" } end, change = function() return { custom = "toss" } end },
  minigames = { test = function() return { flag = "minigame.cups", eq = "won" } end, change = function() return { minigame = "cups" } end },
  players = {
    test = function(game) return game.players and { player = "tom" } or "a" end,
    change = function(game)
      game.players = { ids = { "ann", "tom" }, start = { tom = { room = "west" } } }
      return one_of { { transfer = { "rope", "tom" } }, { switchPlayer = "tom" } }
    end,
  },
}

-- Each takes the writer, and how long a wait lasts in this list.
small_commands.NESTS = {
  ["if"] = function(write) return { ["if"] = write:condition(), ["then"] = write:changes(), ["else"] = write:changes() } end,
  nth = function(write) return { nth = { write:changes(), write:changes() } } end,
  cycle = function(write) return { id = write:id "cycle", cycle = { write:changes(), write:changes() } } end,
  once = function(write) return { once = write:changes() } end,
  random = function(write) return { id = write:id "random", random = { write:changes(), write:changes(), { "Nothing." } } } end,
  cutscene = function(write, wait) return { cutscene = { write:change(), { wait = wait }, write:change() } } end,
  choice = function(write)
    local first = { id = write:id "option", text = "Way 1", once = true, ["do"] = write:changes() }
    return { choice = { first, { id = write:id "option", text = "Way 2", ["do"] = write:changes() } } }
  end,
  ["changes around a line"] = function(write) return small_commands.block { write:change(), "Well.", write:change() } end,
  ["changes around a wait"] = function(write, wait) return small_commands.block { write:change(), { wait = wait }, write:change() } end,
  ["tests around a line"] = function(write)
    return { ["if"] = write:condition(), ["then"] = { "Well.", { ["if"] = write:condition(), ["then"] = write:changes() } } }
  end,
  parallel = function(write, wait) return { parallel = { { { wait = wait }, write:change() }, { "Meanwhile.", write:change() } } } end,
}

local Writer = {}
Writer.__index = Writer

-- A writer uses the flag `a` and `count` other kinds of state. More may be added to its `kinds`.
function small_commands.writer(project, game, count)
  local kinds = small_project.some_of(small_commands.KINDS, count)
  kinds.flags = FLAG
  return setmetatable({ project = project, game = game, kinds = kinds, ids = 0 }, Writer)
end

function Writer:id(prefix)
  self.ids = self.ids + 1
  return prefix .. self.ids
end

function Writer:test() return self.project:pick(self.kinds).test(self.game) end

function Writer:change() return self.project:pick(self.kinds).change(self.game) end

function Writer:changes() return { self:change(), small_project.one_in(3) and self:change() or nil } end

function Writer:condition()
  local form = one_of { "plain", "plain", "not", "all", "any" }
  if form == "plain" then return self:test() end
  return { [form] = form == "not" and self:test() or { self:test(), self:test() } }
end

-- One or two commands, which may hold others.
function Writer:list(wait)
  local commands = {}
  for index = 1, math.random(2) do
    commands[index] = small_project.one_in(3) and self.project:make(small_commands.NESTS, self, wait) or self:change()
  end
  return commands
end

return small_commands
