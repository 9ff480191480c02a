-- Over seeded random play: a save or an undo at any moment changes nothing that follows.
local busy_game = require "spec.support.busy_game"
local content = require "spec.support.content"
local json = require "dkjson"

local PLUGIN, move, project = busy_game.PLUGIN, busy_game.move, busy_game.project

local function play(seed, between_moves)
  local files, open, transcript = project(), {}, {}
  local game = assert(content.open(files, PLUGIN, { seed = seed }))
  math.randomseed(seed)
  for index = 1, 120 do
    transcript[index] = move(game, open, math.random)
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
        local _, is_decision = move(game, open, math.random)
        if is_decision then earlier[#earlier + 1] = before end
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
