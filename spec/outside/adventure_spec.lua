-- A game written for another engine, and a play-through that its own engine recorded. See .ci/run.
local json = require "dkjson"
local scratch = require "spec.support.scratch"
local tw = require "talewick"

-- What the recording names in `ran`. It says nothing of looks, fallbacks and menus, nor of scripts that start by themselves.
local RECORDED = { rule = true, topic = true, listener = true, minigame = true, hint = true }

describe("an adventure written by others #outside", function()
  local function folder()
    return assert(os.getenv "TALEWICK_OUTSIDE", "TALEWICK_OUTSIDE is not set") .. "/adventure"
  end

  local function recording()
    return json.decode(scratch.read(folder() .. "/demo.recording.json"))
  end

  -- Six inputs aim at a prop that is in another room, or hidden. The other engine checks no action and gives them a
  -- fallback line; ours refuses them. Nothing runs for them in either.
  local function aims_at_nothing(entry)
    return entry.act and entry.act.b == "armchair"
  end

  -- Plays one input out, taking its recorded picks, which count from 0.
  local function play_out(game, entry)
    local ran, picked = {}, 0
    repeat
      local event = game:next()
      assert.is_false(event ~= nil and (event.kind == "error" or event.kind == "warning"), event and event.message)
      if event and event.kind == "ran" and RECORDED[event.source] then
        ran[#ran + 1] = event.source .. ":" .. event.id
      elseif event and event.kind == "choice" then
        picked = picked + 1
        assert(game:answer(event.ticket, entry.picks[picked] + 1))
      elseif event and event.ticket then
        assert(game:answer(event.ticket))
      end
    until not event and not game:hurry()
    assert.equal(#(entry.picks or {}), picked)
    return ran
  end

  it("answers every input of its recording with what the recording names, and reaches its ending", function()
    local game = assert(assert(tw.new()):play(folder() .. "/demo", { seed = 1, trace = true }))
    local expected, answered = {}, {}
    for index, entry in ipairs(recording()) do
      assert.is_false(game:state().done)
      if aims_at_nothing(entry) then
        assert.refused("thing-absent", { name = "armchair" }, game:act(entry.act.verb, entry.act.a, entry.act.b))
      elseif entry.act then
        assert(game:act(entry.act.verb, entry.act.a, entry.act.b))
      end
      if entry.travel then assert(game:travel(entry.travel)) end
      local ran = play_out(game, entry)
      expected[index], answered[index] = entry.ran or {}, {}
      -- The intro waits on its guides, so the room's onEnter comes three inputs later; the recording puts it first.
      for _, name in ipairs(ran) do
        table.insert(name == "rule:house/enter" and not entry.travel and answered[1] or answered[index], name)
      end
    end
    assert.same(expected, answered)
    assert.is_true(game:state().done)
  end)

  it("plays to its end from a script", function()
    local lines = {}
    for _, entry in ipairs(recording()) do
      local act = entry.act
      if act and not aims_at_nothing(entry) then
        lines[#lines + 1] = act.verb .. " " .. act.a .. (act.b and (act.verb == "use" and " with " or " to ") .. act.b or "")
      end
      lines[#lines + 1] = entry.travel and "travel " .. entry.travel
      for _, pick in ipairs(entry.picks or {}) do
        lines[#lines + 1] = pick + 1
      end
    end
    local ran = scratch.talewick({ "play", folder() .. "/demo", "--script", "-" }, { input = table.concat(lines, "\n") })
    assert.same({ 0, "", "The end.\n" }, { ran.status, ran.err, ran.out:sub(-9) })
  end)

  it("begins at each of its checkpoints with that checkpoint's goals met", function()
    local engine = assert(tw.new())
    for name, checkpoint in pairs(assert(engine:read(folder() .. "/demo/game.json")).checkpoints) do
      local game = assert(engine:play(folder() .. "/demo", { checkpoint = name }))
      assert.same({ name, checkpoint.room, true }, { name, game:view().room, game:holds { all = checkpoint.goals } })
    end
  end)
end)
