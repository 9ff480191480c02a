-- Seeded Yarn stories with flags, visits, the bag, chance, channels and plugins, which are small enough for naive.lua.
local small_plugins = require "spec.prove.small_plugins"
local small_project = require "spec.prove.small_project"
local small_yarn = require "spec.prove.small_yarn"

local one_in, one_of = small_project.one_in, small_project.one_of

local ON_A = { "$a", "not $a" }

-- A kind of state has the conditions that test it, and the statements that change it.
local KINDS = {
  counts = { tests = { "$n >= 2", "$n == 1", "$a and $n < 1" }, changes = { "<<set $n += 1>>", "<<set $n += 1>>", "<<set $n to 0>>" } },
  visits = { tests = { 'visited("Cellar")', 'visited_count("Cellar") < 2' }, changes = { "Steps echo." } },
  items = { tests = { 'has("key")', 'not has("key")' }, changes = { "<<give_item key>>", "<<take_item key>>" } },
  stacks = {
    tests = { 'count("coin") >= 2', 'count("coin") == 1' },
    changes = { '<<if count("coin") < 2>>\n<<give_item coin 2>>\n<<endif>>', "<<take_item coin 1>>" },
  },
  dice = { tests = ON_A, changes = { "<<set $a to dice(2) == 1>>" } },
  ["once blocks"] = { tests = ON_A, changes = { "<<once>>\n<<set $a to not $a>>\n<<endonce>>" } },
  detours = { tests = ON_A, changes = { "<<if $a>>\n<<detour Aside>>\n<<endif>>" } },
  groups = { tests = ON_A, changes = { "<<detour Toss>>" } },
  ["changes around a line"] = { tests = ON_A, changes = { "<<set $a to true>>\nA spark.\n<<set $a to false>>" } },
  ["host's commands"] = { tests = ON_A, changes = { "<<set $a to not $a>>\n<<wait 1>>\n<<set $a to not $a>>" } },
  failures = { tests = ON_A, changes = { '<<if $a>>\n<<jump {"No" + "where"}>>\n<<endif>>' } },
}

local FLAG = { tests = ON_A, changes = { "<<set $a to not $a>>", "<<set $a to true>>" } }

local NODES = {
  Aside = "-> Way 1 #line:yes\n    <<set $a to false>>\n-> Way 2 #line:no",
  Toss = "=> Heads.\n    <<set $a to true>>\n=> Tails.\n    <<set $a to false>>",
}

local function vocabulary_of(project, kinds)
  return {
    test = function() return one_of(project:pick(kinds).tests) end,
    change = function() return one_of(project:pick(kinds).changes) end,
    greeting = function() return "Here we are." end,
    declarations = "<<declare $a = false>>\n<<declare $n = 0>>\n",
    nodes = NODES,
    tracked = kinds.visits and "Cellar",
    once_in = 3,
  }
end

local function generate(seed)
  local project = small_project.new(seed)
  local plugin = project:pick_in_turn(small_plugins.for_stories, 2)
  local has_channel = one_in(plugin and 8 or 2)
  local kinds = small_project.some_of(KINDS, (has_channel or plugin) and 1 or 2)
  kinds.flags, kinds.items = FLAG, plugin and KINDS.items or kinds.items
  small_yarn.write(project, vocabulary_of(project, kinds), has_channel and small_yarn.CHANNELS or small_yarn.ENTRIES)
  project.files["plugins/hooks.lua"] = plugin
  return project
end

return {
  generate = generate,
  features = {
    small_project.names_in(KINDS, small_project.CLAIMS, small_plugins.for_stories),
    small_project.names_in(small_yarn.ENTRIES, small_yarn.CHANNELS, small_yarn.MENUS),
  },
  inputs = { "verb", "verb at an open line", "verb at an open choice", "channel line", "option on a channel", "foreground present" },
}
