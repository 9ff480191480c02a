local mods = require "spec.support.mods"
local scratch = require "spec.support.scratch"
local stage = require "spec.support.stage"
local support = require "spec.prove.support"
local tw = require "talewick"

local PICK = "{ random: [[One.], [Two.], [Three.]] }"

describe("engine:prove", function()
  it("gives the report, and leaves the engine able to play", function()
    local engine <close> = assert(tw.new())
    local proof = assert(engine:prove "examples/well")
    assert.same({ "solved", true }, { proof.status, proof.witness.state.done })
    assert.equal("truncated", engine:prove("examples/well", { max_states = 2 }).status)
    assert.is_false(engine:play("examples/well"):state().done)
  end)

  it("tells of its progress, and stops if that raises an error", function()
    local engine <close> = assert(tw.new())
    local counts = {}
    local function progress(states)
      counts[#counts + 1] = states
      if #counts == 3 then error "enough" end
    end
    local proof, err = engine:prove("examples/lighthouse", { progress = progress })
    assert.same({ nil, "Refused", 3 }, { proof, err.code, #counts })
    assert.is_true(counts[3] > 0)
  end)
end)

describe("talewick prove", function()
  it("shows its progress on a terminal only, and clears it #slow", function()
    local command = ("'%s/talewick' prove examples/lighthouse"):format(scratch.BUILD)
    local shown = scratch.execute { "script", "--quiet", "--return", "--command", command, "/dev/null" }
    assert.matches("\rproving: [%d,]+ states\27%[K.*\r\27%[Kchapter 1", shown.out)
    assert.equal("", scratch.talewick({ "prove", "examples/ferry" }).err)
  end)
end)

describe("forced chance", function()
  it("takes several outcomes, and keeps those that are left in a save", function()
    local parts = { open = PICK .. ", " .. PICK, push = PICK }
    local game = stage.start(parts)
    assert(game:chance { 2, 3, 1 })
    local loaded = stage.start(parts, { save = game:save() })
    assert.same({ "Two.", "Three." }, stage.said(loaded, "open"))
    assert.same({ "One." }, stage.said(loaded, "push"))
  end)

  it("refuses an outcome below 1, and keeps what was forced", function()
    local game = mods.start { open = PICK }
    assert(game:chance(3))
    assert.equal("Refused", select(2, game:chance { 1, 0 }).code)
    assert.same({ "Three." }, stage.said(game, "open"))
  end)

  it("reaches the opening through `restart`, and minigames in turn", function()
    local path = support.project {
      game = "start: { room: cell, intro: [{ random: [[{ set: a }], [{ set: b }]] }] }",
      open = "{ minigame: cups }, { minigame: darts }, { minigame: cards }",
    }
    local state = support.replay(path, "restart 2\nminigame won none failed\nopen door\n")
    assert.same({ b = true, ["minigame.cups"] = "won", ["minigame.cards"] = "failed" }, state.flags)
  end)
end)
