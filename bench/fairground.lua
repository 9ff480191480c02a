-- An adventure of one room, where 100 background scripts keep 20 props and 20 characters going.
local json = require "talewick.json"

---@param number integer
---@return table[] scripts one of each sort, at a pace of their own
local function scripts_of(number)
  local lamp, visitor, count = "lamp" .. number, "visitor" .. number, "count" .. number
  local pause, x = { wait = 300 + 37 * number }, 30 * number
  local function looping(name, commands) return { id = name .. number, loop = true, ["do"] = commands } end
  local steps =
    { { id = "out", walk = { x, 390 } }, { id = "rest", wait = pause.wait }, { id = "back", walk = { x, 310 } } }
  return {
    looping("blink", { { prop = { lamp, "lit" } }, pause, { prop = { lamp, "dark" } }, pause }),
    looping("tally", { pause, { inc = count }, { random = { { { sfx = "bell" } }, { { sfx = "horn" } } } } }),
    looping(
      "cheer",
      { { waitUntil = { flag = count, gte = 5 } }, { set = { count, 0 } }, { say = { visitor, "Five!" } } }
    ),
    looping(
      "sway",
      { pause, { parallel = { { { spring = { target = lamp, ms = 900 } } }, { pause, { sfx = "creak" } } } } }
    ),
    { id = "stroll" .. number, loop = true, route = { who = visitor, from = "fair", steps = steps } },
  }
end

---@param groups integer? each of five scripts, a prop and a character; 20 by default
---@return table<string, string> files by their paths in the project
return function(groups)
  local room, layout = { id = "fair", name = "The fair", props = {}, actors = {} }, { props = {}, actors = {} }
  local game = {
    id = "fairground",
    title = "Fairground",
    lang = "en",
    hero = "ada",
    characters = { ada = { name = "Ada" } },
    verbs = { { id = "look", label = "Look at" }, { id = "talk", label = "Talk to" } },
    start = { room = "fair" },
    rooms = { room },
    scripts = {},
  }
  layout.entries = { default = { 20, 350 } }
  for number = 1, groups or 20 do
    local lamp, visitor = "lamp" .. number, "visitor" .. number
    room.props[lamp] = { name = "lamp", states = { dark = "lamp_dark", lit = "lamp_lit" } }
    layout.props[lamp] = { x = 30 * number, y = 200, w = 20, h = 40 }
    game.characters[visitor] = { name = "Visitor " .. number, room = "fair" }
    room.actors[visitor] = { char = visitor }
    layout.actors[visitor] = { x = 30 * number, y = 310 }
    local scripts = scripts_of(number)
    table.move(scripts, 1, #scripts, #game.scripts + 1, game.scripts)
  end
  return { ["game.json"] = json.encode(game), ["layout/fair.json"] = json.encode(layout) }
end
