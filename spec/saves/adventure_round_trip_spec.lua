-- Over seeded random games and random play: saving, undoing and skipping change nothing that they should not.
local content = require "spec.support.content"
local json = require "dkjson"
local memory = require "spec.support.memory"
local random_game = require "spec.support.random_game"
local random_player = require "spec.support.random_player"

-- TALEWICK_SEEDS=500 searches further.
local SEEDS = tonumber(os.getenv "TALEWICK_SEEDS") or 5

local function label(seed) return seed > 1 and seed .. " #slow" or seed end

local function opener(seed, calm)
  local files = {}
  for name, file in pairs(random_game.project(seed, calm)) do
    files["p/" .. name] = type(file) == "table" and json.encode(file) or file
  end
  local engine = assert(memory.engine(files))
  return function(options)
    return assert(engine:play("p", options or { seed = seed }))
  end
end

local function at_the_door(action)
  return action.a == "door" and not action.b
end

local function without_tickets(game)
  local save = json.decode(game:save())
  save.tickets, save.outbox = nil, nil
  for _, fiber in ipairs(save.fibers) do
    fiber.ticket = nil
  end
  return save
end

local function assert_round_trip(open, seed, favour, moves)
  local function play(between_moves)
    local game, waiting, transcript = open { seed = seed }, {}, {}
    math.randomseed(seed)
    for index = 1, moves do
      transcript[index] = { random_player.move(game, waiting, favour), game:view() }
      game = between_moves(game)
    end
    return { transcript, game:save() }
  end
  local straight = play(function(game) return game end)
  assert.same(straight, play(function(game)
    local _ <close> = game
    return open { save = game:save() }
  end))
end

describe("in examples/lighthouse", function()
  local engine = assert(require("talewick").new())
  local checkpoints = require("pl.tablex").keys(assert(engine:read "examples/lighthouse/game.yaml").checkpoints)
  table.sort(checkpoints)
  for seed = 1, SEEDS // 2 + 1 do
    it("saving and loading after every call gives the events of playing straight through, with seed " .. label(seed), function()
      local function open(options)
        if not options.save then options.checkpoint, options.lang = checkpoints[seed % 3], seed % 2 == 0 and "fr" or "en" end
        return assert(engine:play("examples/lighthouse", options))
      end
      assert_round_trip(open, seed, function(action) return action.verb == "use" or action.verb == "talk" end, 120)
    end)
  end
end)

describe("in a random game", function()
  for seed = 1, SEEDS do
    it("saving and loading after every call gives the events, views and last save of playing straight through, with seed " .. label(seed), function()
      assert_round_trip(opener(seed), seed, at_the_door, 150)
    end)

    it("undo steps back through every input to the state before it, with seed " .. label(seed), function()
      local game, waiting, earlier = opener(seed)(), {}, {}
      math.randomseed(seed)
      while #earlier < 12 do
        repeat
        until not random_player.hear(game, waiting)
        local before = without_tickets(game)
        local did, is_input = random_player.respond(game, waiting, at_the_door)
        if is_input then earlier[#earlier + 1] = before end
        -- An hour of scripts is more than undo keeps.
        if did == "outwait a condition" then earlier = {} end
      end
      for index = #earlier, 1, -1 do
        assert(game:undo())
        assert.same(earlier[index], without_tickets(game))
      end
    end)

    it("a cutscene skipped at any event ends in the state of one that was watched, with seed " .. label(seed), function()
      local open = opener(seed, true)
      local function watch(skip_at)
        local game, count = open(), 0
        content.run(game)
        for _, verb in ipairs { "open", "push", "pull", "close" } do
          assert(game:act(verb, "door"))
          repeat
            local event = game:next()
            count = count + 1
            if event and event.ticket then assert(game:answer(event.ticket, event.options and #event.options or event.outcomes and "won")) end
            if count >= skip_at and game:view().skippable then assert(game:skip()) end
          until not event and not game:hurry() and not game:view().busy
        end
        -- What was skipped never reached the host, so it is not in the backlog, nor among the host's calls, now or at an
        -- earlier point.
        local state = without_tickets(game)
        state.called, state.history, state.linesSeen = nil, nil, nil
        if state.back then state.back.patches = state.back.patches:gsub("'called':%b{},?", "") end
        return state, count
      end
      local watched, events = watch(math.huge)
      for skip_at = 1, events, math.max(1, events // 8) do
        assert.same(watched, (watch(skip_at)))
      end
    end)
  end
end)
