-- Over seeded random play: a save or an undo at any moment changes nothing that follows.
local busy_game = require "spec.support.busy_game"
local content = require "spec.support.content"
local json = require "dkjson"

local PLUGIN, project = busy_game.PLUGIN, busy_game.project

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
    it("gives the events and the last save of playing straight through, with seed " .. seed .. (seed > 1 and " #slow" or ""), function()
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
      assert.refused("undo-unavailable", {}, game:undo())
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
