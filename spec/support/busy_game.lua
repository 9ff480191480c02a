-- A game that keeps everything in play at once: parallel lists, waits, chance, a story, a table and a plugin that fails.
local content = require "spec.support.content"
local json = require "dkjson"
local scratch = require "spec.support.scratch"

local PLUGIN = [[
tw.command("busy", { writes = { inventory = true, flags = { "luck" } }, run = function(game)
  local log = game.storage.log or {}
  game.storage.log = log
  table.insert(game.storage.log, 1, { roll = game:roll "2d6" })
  if #game.storage.log > 3 then table.remove(game.storage.log) end
  game.storage[math.random(5)] = math.random() < 0.5 and "x" or nil
  game:set("luck", game.storage.log[1].roll)
  if game:has "key" then game:lose "rope" else game:gain "rope" end
  game:say("log " .. #game.storage.log) game:emit "bell" game:present("ping", {}, { wait = false }) game:present "glow"
  if math.random(4) == 1 then error "unlucky" end
end })]]

local function project()
  local game = content.game({
    look = { door = { "Oak.", "Still oak." } },
    onEnter = { { once = { "First time." } } },
    on = {
      {
        verb = "open",
        a = "door",
        ["do"] = {
          {
            parallel = {
              { "a", { wait = 30 }, { custom = "busy" } },
              { { sfx = "s" }, "b {draw:n}", { story = "Arrive" } },
            },
          },
          "both",
        },
      },
      {
        verb = "push",
        a = "door",
        ["do"] = {
          { random = { { "r1", { gain = "key" } }, { { lose = "key" } }, { { used = "rope" } } } },
          { custom = "busy" },
        },
      },
      {
        verb = "pull",
        a = "door",
        ["do"] = {
          {
            choice = {
              { text = "x {draw:n}", once = true, ["do"] = { { inc = "n" } } },
              { text = "y", ["do"] = { { ["goto"] = "cell" }, "back" } },
            },
          },
        },
      },
      {
        verb = "close",
        a = "door",
        ["do"] = { { draw = "n", into = "drawn" }, { wait = 25 }, "{drawn?1=one|*=more}" },
      },
    },
  }, {
    events = { { on = "bell", ["do"] = { { cycle = { { "ding" }, { "dong" } } } } } },
    rules = { fallbacks = { look = { "No {name}.", "Hm.", "Eh." } } },
  })
  return {
    ["game.json"] = json.encode(game),
    ["stories/harbour.json"] = scratch.read "examples/harbour/stories/harbour.json",
    ["tables/n.yaml"] = "generators: {n: {state: {k: {start: '0', next: '{{ state.k + 1 }}'}}, templates: '{{ between(1, 3) + state.k }}'}}",
  }
end

local VERBS = { "open", "push", "pull", "close", "look", "take" }

-- Makes one call, chosen by `pick`. Returns what it did, and whether undo can take it back.
local function move(game, open, pick)
  local event, text = game:next "json"
  while event and event.resumed do
    event, text = game:next "json"
  end
  if event then
    open[#open + 1] = event.ticket and event or nil
    for at = #open, 1, -1 do
      if open[at].ticket == event.closes then table.remove(open, at) end
    end
    return text
  end
  if #open > 0 and pick(4) > 1 then
    event = table.remove(open, pick(#open))
    local given = event.kind == "choice" and pick(#event.options) or event.kind == "error" and "cancel" or nil
    return assert(game:answer(event.ticket, given)) and "answer", event.kind == "choice"
  end
  if game:view().busy then return assert(game:tick(pick(20))) and "tick" end
  return assert(game:act(VERBS[pick(#VERBS)], "door")) and "act", true
end

return { PLUGIN = PLUGIN, move = move, project = project }
