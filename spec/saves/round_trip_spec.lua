-- Over seeded random play: a save or an undo at any moment changes nothing that follows.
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

local function play(seed, between_moves)
  local files, open, transcript = project(), {}, {}
  local game = assert(content.open(files, PLUGIN, { seed = seed }))
  math.randomseed(seed)
  for index = 1, 120 do
    transcript[index] = move(game, open, math.random)
    local withdrawn = transcript[index]:match '"closes":(%d+)'
    for at = #open, 1, -1 do
      if open[at].ticket == tonumber(withdrawn) then table.remove(open, at) end
    end
    game = between_moves(game, files)
  end
  return transcript, game:save()
end

describe("saving and loading after every call", function()
  for seed = 1, 4 do
    it("gives the events and the last save of playing straight through, with seed " .. seed, function()
      local straight = { play(seed, function(game)
        return game
      end) }
      local reloaded = {
        play(seed, function(game, files)
          local _ <close> = game
          local save = game:save()
          local loaded = assert(content.open(files, PLUGIN, { save = save }))
          assert.equal(save, loaded:save())
          return loaded
        end),
      }
      assert.same(straight, reloaded)
    end)
  end
end)

describe("undo", function()
  -- Tickets are never used twice, so those alone differ.
  local function state_of(game)
    local save = json.decode(game:save())
    save.tickets, save.outbox = nil, nil
    for _, fiber in ipairs(save.fibers) do
      fiber.ticket = nil
    end
    return save
  end

  for seed = 1, 4 do
    it("steps back through every decision to the state before it, with seed " .. seed, function()
      local game, open, earlier = assert(content.open(project(), PLUGIN, { seed = seed })), {}, {}
      math.randomseed(seed)
      while #earlier < 25 do
        local before = state_of(game)
        local did, is_decision = move(game, open, math.random)
        if is_decision then earlier[#earlier + 1] = before end
        open = require("pl.tablex").filter(open, function(event)
          return not did:find('"closes":' .. event.ticket .. "}")
        end)
      end
      for index = #earlier, 1, -1 do
        assert(game:undo())
        assert.same(earlier[index], state_of(game))
      end
      assert.fails("Refused", "nothing to undo", game:undo())
    end)
  end

  it("withdraws the open ticket, and sends the earlier choice again under a new one", function()
    local game = assert(assert(require("talewick").new()):play "examples/harbour")
    local _, first = content.run(game)
    local _, second = content.answer(game, first, 1)
    assert(game:undo())
    local _, again, events = content.run(game)
    assert.same(
      { { kind = "withdrawn", closes = second.ticket }, first.options, true },
      { events[1], again.options, again.resumed }
    )
    assert.is_true(again.ticket > second.ticket)
    assert.same({ {}, { gold = 12 } }, { game:state().inventory, game:state().variables })
  end)
end)
