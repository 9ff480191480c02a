-- Seeded adventures of two rooms that are small enough for naive.lua.
local json = require "talewick.json"
local small_commands = require "spec.prove.small_commands"
local small_plugins = require "spec.prove.small_plugins"
local small_project = require "spec.prove.small_project"
local small_scripts = require "spec.prove.small_scripts"

local one_in, one_of = small_project.one_in, small_project.one_of

local WAIT = small_commands.FOREGROUND_WAIT

local function room(id, other)
  return {
    id = id,
    hotspots = { door = { name = "door" } },
    props = id == "east" and { lamp = { states = { off = "l0", on = "l1" }, initial = "off" } } or nil,
    actors = { cat = { char = "cat" } },
    exits = { gate = { to = other, verbs = { "use" } } },
  }
end

local function bare_game()
  return {
    hero = "ann",
    verbs = { { id = "use", label = "Use" } },
    characters = { ann = { name = "Ann" }, tom = { name = "Tom" }, cat = { name = "Cat", room = "east" } },
    items = { key = { name = "key" }, rope = { name = "rope" }, coin = { name = "coin", stack = 3 } },
    start = { room = "east", inventory = { "rope" } },
    map = { places = { west = { room = "west" } } },
    rooms = { room("east", "west"), room("west", "east") },
    rules = { on = {} },
  }
end

local function add_rule(write, action, condition, commands)
  local id = write:id "rule"
  table.insert(write.game.rules.on, { id = id, verb = "use", a = action[1], b = action[2], ["if"] = condition, ["do"] = commands })
  table.insert(write.project.parts, "rule " .. id)
end

local ACTIONS = { { "door" }, { "door" }, { "cat" }, { "cat" }, { "rope" }, { "rope", "cat" }, { "key", "rope" } }

local function add_rules(write, count)
  add_rule(write, { "rope", "door" }, write:condition(), { { ["end"] = true } })
  for _ = 1, count do
    add_rule(write, one_of(ACTIONS), one_in(2) and write:condition() or nil, write:list(WAIT))
  end
  for _, each in ipairs(write.game.rooms) do
    each.exits.gate["if"] = one_in(3) and write:condition() or nil
  end
  write.game.rooms[1].talk = { cat = { { id = "hello", topic = "Hello", ["do"] = { { set = "a" } } } } }
  if write.game.players then table.insert(write.game.verbs, { id = "give", label = "Give" }) end
end

-- Rules that only matter if the player can act while the script has raised `g`, or the script can move during an action.
local RACES = {
  ["action during a flash"] = function(write)
    add_rule(write, { "cat" }, "g", one_in(4) and { { set = "a" }, { custom = "brittle" } } or write:changes())
  end,
  ["flash during an action's line"] = function(write)
    add_rule(write, { "door" }, "!g", { "Wait.", { ["if"] = "g", ["then"] = write:changes() } })
  end,
  ["flash during an action's wait"] = function(write)
    add_rule(write, { "door" }, nil, { { set = "g" }, { wait = WAIT }, { ["if"] = "!g", ["then"] = write:changes() } })
  end,
}

local STORY = [[
title: Chat
---
Psst.
-> Way 1 <<if flag("a")>> #line:take
    <<give_item key>>
-> Way 2 #line:leave
    <<take_item key>>
    Gone.
===
]]

local function add_entry(write, channel)
  local project = write.project
  project.files["stories/chat.yarn"] = STORY
  project.entries, project.names_entries = { { node = "Chat", channel = channel } }, true
  table.insert(project.parts, "node Chat")
end

local EXTRAS = {
  invariant = function(write) write.game.invariants = { { all = { write:condition(), write:condition() } } } end,
  signal = function(write)
    write.game.reality = { signals = { { id = "knock", once = one_in(2) } } }
    write.game.events = { { id = "knocked", on = "knock", ["if"] = write:condition(), ["do"] = write:changes() } }
    table.insert(write.project.parts, "listener knocked")
  end,
  entry = add_entry,
  ["entry on a channel"] = function(write) add_entry(write, "side") end,
}

local function yarn_test()
  return one_of { 'flag("a")', 'not flag("a")', 'flag("g")', 'not flag("g")', 'has("rope")', 'not has("key")', 'count("coin") < 2' }
end

local function generate(seed, has_script)
  local project, game = small_project.new(seed), bare_game()
  local write = small_commands.writer(project, game, has_script and math.random(0, 1) or 2)
  if has_script then
    small_scripts.add(write)
    project:make(RACES, write)
  end
  local add_extra = project:pick_in_turn(EXTRAS, has_script and 5 or 3)
  if add_extra then add_extra(write) end
  add_rules(write, has_script and 2 or 4)
  if one_in(4) then project:make(small_project.CLAIMS, project, yarn_test) end
  project.files["plugins/commands.lua"] = small_commands.PLUGIN
  project.files["plugins/hooks.lua"] = project:pick_in_turn(small_plugins.for_adventures, has_script and 4 or 2)
  table.insert(project.parts, "room west")
  project.files["game.json"] = json.encode(game)
  return project
end

local COMMANDS = small_project.names_in(small_commands.KINDS, small_commands.NESTS)

return {
  adventures = {
    generate = function(seed) return generate(seed, false) end,
    features = { COMMANDS, small_project.names_in(EXTRAS, small_project.CLAIMS, small_plugins.for_adventures) },
    inputs = { "act", "travel", "switch", "signal", "verb", "option", "outcome", "skip", "hurry", "start", "start on a channel" },
  },
  scripts = {
    generate = function(seed) return generate(seed, true) end,
    features = { small_scripts.FEATURES, small_project.names_in(RACES) },
    inputs = { "tick", "tick while busy", "background line", "background present", "act at an open line", "act at an open present" },
  },
}
