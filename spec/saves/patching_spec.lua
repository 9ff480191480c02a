-- Random content with hidden identities is played, saved, edited and loaded, and the outcome is held against the truth.
-- TALEWICK_TRIALS sets how many trials each kind of content gets, and has the counts printed.
local content = require "spec.support.content"
local dialects = require "spec.saves.patching.dialects"
local stage = require "spec.support.stage"
local trial = require "spec.saves.patching.trial"

local ASKED = tonumber(os.getenv "TALEWICK_TRIALS")
local TRIALS = ASKED or 300

local function report(name, counts)
  local parts = {}
  for what, count in pairs(counts) do
    parts[#parts + 1] = what .. " " .. count
  end
  table.sort(parts)
  if ASKED then print(("\n%s, %d trials: %s"):format(name, TRIALS, table.concat(parts, ", "))) end
end

describe("after one to three random edits", function()
  for _, dialect in ipairs(dialects) do
    it("to " .. dialect.name .. ", no save is refused, no match is wrong, and 99% of what still exists is found", function()
      local total, faults = setmetatable({}, { __index = function() return 0 end }), {}
      for seed = 1, TRIALS do
        local case = trial(dialect, seed)
        for what, count in pairs(case.counts) do
          total[what] = total[what] + count
        end
        if case.counts.wrong or case.counts.refused then faults[#faults + 1] = ("seed %d: %s"):format(seed, table.concat(case.notes, "; ")) end
      end
      report(dialect.name, total)
      assert.same({}, faults)
      local found = total["places found"] + total["marks found"]
      assert.is_true(found > 2 * TRIALS and total.fresh > TRIALS and total["places gone"] > 0)
      assert.is_true(found >= 0.99 * (found + total["places missed"] + total["marks missed"]))
    end)
  end

  -- A step is { flag = name }, { wait = milliseconds } or { sound = name }. Waits and sounds often have twins.
  local function new_step(script)
    script.count = script.count + 1
    local roll, id = math.random(5), script.has_ids and "s" .. script.count or nil
    return roll <= 2 and { id = id, flag = "f" .. script.count }
      or roll <= 4 and { id = id, wait = math.random(3) * 1000 }
      or { id = id, sound = "ding" }
  end

  local function open(script, save)
    local commands, ids = {}, {}
    for index, step in ipairs(script) do
      commands[index], ids[index] = { inc = step.flag, wait = step.wait, sfx = step.sound }, step.id
    end
    local scripts = { { id = "s", ["do"] = commands, stepIds = script.has_ids and ids or nil } }
    return content.start(content.game(nil, { scripts = scripts }), nil, { seed = 1, save = save })
  end

  -- Gives whether it has moved a step, after which one that has run may have to run again.
  local function edit(script)
    local roll, index = math.random(4), math.random(#script)
    if roll == 1 then table.insert(script, index, new_step(script)) end
    if roll == 2 and #script > 1 then table.remove(script, index) end
    if roll == 3 and script[index].wait then script[index] = { id = script[index].id, wait = script[index].wait + 500 } end
    if roll == 4 then table.insert(script, math.random(#script), table.remove(script, index)) end
    return roll == 4
  end

  it("to a script, none of its effects is skipped, and none is doubled unless steps have changed places", function()
    local total = { effects = 0, doubled = 0 }
    for seed = 1, TRIALS do
      math.randomseed(seed)
      local script, was_there, has_moved = { count = 0, has_ids = seed % 2 == 0 }, {}, false
      for index = 1, math.random(4, 10) do
        script[index] = new_step(script)
        was_there[script[index]] = true
      end
      local first <close> = open(script)
      stage.tick(first, math.random(60) * 100)
      for _ = 1, math.random(3) do
        has_moved = edit(script) or has_moved
      end
      local game <close> = open(script, first:save())
      stage.tick(game, 50000)
      for _, step in ipairs(script) do
        local count = step.flag and was_there[step] and (game:state().flags[step.flag] or 0)
        assert(not count or count == 1 or (count == 2 and has_moved), ("seed %d: %s ran %s times"):format(seed, step.flag, count))
        total.effects, total.doubled = total.effects + (count and 1 or 0), total.doubled + (count == 2 and 1 or 0)
      end
    end
    report("scripts", total)
    assert.is_true(total.effects > TRIALS)
  end)
end)
