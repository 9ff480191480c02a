-- Each line of the fixture is a random program, a save that 1a46147 made at its 30th question, and the ids of what that
-- version showed from there on. Saves hold hashes of how statements are written, which no compiler may change.
local json = require "dkjson"
local memory = require "spec.support.memory"
local varied_yarn = require "spec.support.varied_yarn"

local SAVED_AT, LAST = 30, 45

-- Answers the questions from `first` to `last`. Returns the id of each, and the warnings.
local function play(game, first, last)
  local ids, warnings = {}, {}
  while #ids <= last - first do
    local event = assert(game:next())
    warnings[#warnings + 1] = event.kind == "warning" and event or nil
    if event.ticket then
      ids[#ids + 1] = event.kind == "choice" and event.options[1].id or event.id or event.args.text
      local answer = event.kind == "choice" and (first + #ids - 1) % #event.options + 1 or nil
      if #ids <= last - first then assert(game:answer(event.ticket, answer)) end
    end
  end
  return ids, warnings
end

describe("a Yarn save of the released version", function()
  local number = 0
  for line in io.lines "spec/fixtures/varied-format-1.jsonl" do
    local case = json.decode(line)
    number = number + 1
    it("goes on as it did there: program " .. number, function()
      local engine <close> = assert(memory.engine { ["a.yarn"] = case.yarn })
      local game <close> = assert(engine:play("a.yarn", { save = case.save }))
      assert.same({ case.ids, {} }, { play(game, SAVED_AT, LAST) })
    end)

    it("has the same places and marks as one made now: program " .. number, function()
      local engine <close> = assert(memory.engine { ["a.yarn"] = case.yarn })
      local game <close> = assert(engine:play("a.yarn", { seed = 1 }))
      play(game, 1, SAVED_AT)
      local loaded <close> = assert(engine:play("a.yarn", { save = case.save }))
      local old, new = json.decode(assert(loaded:save())), json.decode(assert(game:save()))
      assert.same({ old.fibers[1].frames, old.seen, old.counters }, { new.fibers[1].frames, new.seen, new.counters })
    end)
  end
end)

describe("a random Yarn program", function()
  it("gives each of its lines an id of its own, which a comment above does not change", function()
    local loaded = 0
    for seed = 1, 40 do
      math.randomseed(seed)
      local text, ids = varied_yarn(), { {}, {} }
      local engine <close> = assert(memory.engine { ["1.yarn"] = text, ["2.yarn"] = "// a note\n" .. text })
      for version, found in ipairs(ids) do
        for index, listed in ipairs((engine:strings(version .. ".yarn") or { texts = {} }).texts) do
          assert.is_nil(found[listed.id])
          found[listed.id] = index
        end
      end
      assert.same(ids[1], ids[2])
      loaded = loaded + (next(ids[1]) and 1 or 0)
    end
    assert.is_true(loaded > 20)
  end)
end)
