-- The script or route of a seeded adventure. There is only one that changes state, since with two the real clock would
-- rule out orders of their steps that the prover allows. It raises and lowers the flag `g`, which the rules look at.
local small_commands = require "spec.prove.small_commands"
local small_project = require "spec.prove.small_project"

local block, one_in, one_of = small_commands.block, small_project.one_in, small_project.one_of

local small_scripts = {}

local WAIT = small_commands.BACKGROUND_WAIT
local RAISE, LOWER = { set = "g" }, { unset = "g" }

local PAUSES = {
  ["script's line"] = "Halt!",
  ["script's motion"] = { spring = { target = "cat" } },
  ["script's wait"] = { wait = WAIT },
}

local function pause(write) return write.project:pick_in_turn(PAUSES, 1) end

-- Each gives steps during which `g` is raised for a while.
local FLASHES = {
  ["flash across steps"] = function(write) return { RAISE, pause(write), LOWER } end,
  ["flash within a step"] = function(write) return { block { RAISE, pause(write), LOWER } } end,
  ["flash that ends in the next step"] = function(write) return { pause(write), block { "Now.", RAISE }, LOWER } end,
  ["flash with no pause"] = function() return { { wait = WAIT }, RAISE, LOWER } end,
  ["flash in parallel"] = function() return { { parallel = { { { wait = WAIT }, RAISE }, { "Halt!", LOWER } } } } end,
}

-- Each gives one more step.
local STEPS = {
  ["script's change"] = function(write) return block { { wait = WAIT }, write:change() } end,
  ["script's list"] = function(write) return block { { wait = WAIT }, table.unpack(write:list(WAIT)) } end,
  waitEvent = function(write)
    table.insert(write.orders, { emit = "bell" })
    return { waitEvent = "bell" }
  end,
  waitUntil = function(write) return { waitUntil = write:condition() } end,
}

-- A script begins at once, and an opening must not depend on chance, so the added step pauses before it does anything.
local function steps_of(write)
  local steps = write.project:pick_in_turn(FLASHES, 1)(write)
  if not one_in(4) then table.insert(steps, math.random(#steps + 1), write.project:make(STEPS, write)) end
  return steps
end

local function route_of(write)
  local errand = one_of { { RAISE }, { RAISE, "Miaow.", LOWER }, { RAISE, write:change() } }
  local steps = {
    { id = "nap", wait = WAIT, ["do"] = errand },
    { id = "out", exit = "gate", ["do"] = { LOWER } },
    { id = "back", exit = "gate" },
  }
  return { who = "cat", from = "east", steps = steps }
end

-- Each gives the script its body, and puts it in the game.
local HOMES = {
  ["game's script"] = function(write, script)
    script["do"], write.game.scripts = steps_of(write), { script }
  end,
  ["room's script"] = function(write, script)
    script["do"], one_of(write.game.rooms).scripts = steps_of(write), { script }
  end,
  ["script beside one that only talks"] = function(write, script)
    script["do"], write.game.scripts = steps_of(write), { { id = "chatter", loop = true, ["do"] = { "Nice day." } }, script }
  end,
  route = function(write, script)
    script.route, write.game.scripts = route_of(write), { script }
  end,
}

local function order(write, ...)
  for _, command in ipairs { ... } do
    table.insert(write.orders, { [command] = "watch" })
  end
end

-- Each decides when the script runs.
local CONTROLS = {
  ["endless script"] = function() end,
  ["script that runs once"] = function(_, script) script.loop = nil end,
  ["while"] = function(write, script) script["while"] = write:condition() end,
  ["manual script"] = function(write, script)
    script.manual, script.loop = true, one_in(2)
    order(write, "startScript")
  end,
  ["stopped script"] = function(write) order(write, "stopScript", "startScript") end,
  ["suspended script"] = function(write) order(write, "suspendScript", "resumeScript") end,
}

small_scripts.FEATURES = small_project.names_in(PAUSES, FLASHES, STEPS, HOMES, CONTROLS)

-- Adds the script to the writer's game. Whatever the writer writes afterwards may test `g`, and give orders to the script.
function small_scripts.add(write)
  local script = { id = "watch", loop = true }
  write.orders = {}
  write.project:make(HOMES, write, script)
  write.project:make(CONTROLS, write, script)
  write.kinds["script's flag"] = {
    test = function() return one_of { "g", "g", "!g" } end,
    change = function() return write.orders[1] and not one_in(5) and one_of(write.orders) or one_of { RAISE, LOWER, LOWER, "Hm." } end,
  }
end

return small_scripts
