-- Verbs that plugins add, for hosts, at the prompt and in proofs.
local content = require "spec.support.content"
local memory = require "spec.support.memory"
local mods = require "spec.support.mods"
local scratch = require "spec.support.scratch"
local stage = require "spec.support.stage"

local CHANT = [[tw.verb("chant", {
  args = { spell = "string", times = "integer?" }, positional = { "spell", "times" }, writes = { flags = { "*" } },
  help = "say a spell", when = { has = "rope" }, completion = { spell = { "open sesame", "hush" } },
  run = function(game, args) game:set(args.spell, true) game:say(args.spell .. " x" .. (args.times or 1)) end })]]
local GAME = { pull = "{ lose: rope }", open = '{ if: "open sesame", then: [{ end: true }] }' }

describe("a verb", function()
  teardown(scratch.clean)

  it("is listed with its arguments, its help and its completions", function()
    local args = {
      { name = "spell", type = "string", optional = false, many = false, completions = { "open sesame", "hush" } },
      { name = "times", type = "integer", optional = true, many = false },
    }
    assert.same({ { name = "chant", plugin = "mod", help = "say a spell", available = true, args = args } }, mods.start(GAME, CHANT):verbs())
  end)

  it("is called by name, by words, or as an action", function()
    local game = mods.start(GAME, CHANT)
    for _, args in ipairs { { spell = "hush", times = 2 }, { "hush", "2" }, { "times=2", "hush" } } do
      assert(game:verb("chant", args))
      assert.same({ "hush x2" }, (content.run(game)))
    end
    assert.same({ "hush x2" }, stage.said(game, "chant", "hush", "2"))
  end)

  it("is refused with the cause", function()
    local game = mods.start(GAME, CHANT)
    for _, args in ipairs { {}, { "hush", "twice" }, { "hush", "2", "more" } } do
      assert.equal("arguments-invalid", select(2, game:verb("chant", args)).reason)
    end
    assert.contains('did you mean "chant"', select(2, game:verb "chnat").message)
    stage.act(game, "pull")
    assert.same({ "verb-unavailable", false }, { select(2, game:verb("chant", { "hush" })).reason, game:verbs()[1].available })
  end)

  it("may have no argument, unlike a verb of the game's", function()
    local game = mods.start({}, 'tw.verb("nap", function(game) game:say "Zzz." end)')
    assert.equal("Refused", select(2, game:act "look").code)
    assert.same({ "Zzz." }, (content.act(game, "nap")))
  end)

  it("is an action to hooks, and a turn to undo", function()
    local game = mods.start(GAME, CHANT .. 'tw.before("action", function(_, data) data.a = data.a:upper() end)')
    assert.same({ "HUSH x1" }, stage.said(game, "chant", "hush"))
    assert(game:undo())
    assert.is_nil(game:get "HUSH")
  end)

  it("can ask, across a save", function()
    local code = [[tw.verb("bet", { args = { sum = "integer" }, run = function(game) return game:ask("side", {}, { "heads" }) end,
      resume = function(game, args, reply) game:say(args.sum .. " on " .. reply.outcome) end })]]
    local game = mods.start({}, code)
    stage.act(game, "bet", "5")
    local loaded, _, question = mods.start({}, code, { save = game:save() })
    assert.same({ "5 on heads" }, (content.answer(loaded, question, "heads")))
  end)

  it("is tried by the prover, with each completion", function()
    local without_times = CHANT:gsub(', times = "integer%?"', ""):gsub(', "times"', "")
    local proof = assert(assert(memory.engine(mods.files({ open = GAME.open }, without_times))):prove "p")
    assert.same({ "solved", true }, { proof.status, proof.exhaustive })
    assert.contains('chant "open sesame"', proof.witness.script)
    assert.equal("softlocks", assert(assert(memory.engine(mods.files(GAME, CHANT))):prove "p").status)
  end)

  it("is typed at the prompt, is in its help, and is replayed by prove", function()
    local project = scratch.folder(mods.files({ open = GAME.open }, CHANT)) .. "/p"
    local ran = scratch.talewick({ "play", project, "--script", "-" }, { input = 'help\nchant "open sesame" 3\nChant Hush\nverb chant a\nchnat\n' })
    assert.matches("\nchant SPELL %[TIMES%] +say a spell\n", ran.out)
    assert.contains("open sesame x3\nAnn: hush x1\nAnn: a x1\n", ran.out)
    assert.contains('did you mean "chant"', ran.err)
    assert.contains("sampled: it can be finished, and nothing a player does", scratch.talewick({ "prove", project }).out)
  end)

  it("is typed at a menu of a story alone, which stays open", function()
    local story = { files = { ["a.yarn"] = "title: Start\n---\n-> Go\n  Gone.\n===" } }
    local project = scratch.folder(mods.files(story, 'tw.verb("stats", function(game) game:say "Well." end)')) .. "/p"
    assert.equal("  1. Go\nWell.\nGone.\nThe end.\n", scratch.talewick({ "play", project, "--script", "-" }, { input = "stats\n1" }).out)
  end)

  it("is completed by Tab", function()
    local script = scratch.write(scratch.folder() .. "/complete.lua", [[
      local game = require("talewick").new():play(arg[1])
      while game:next() do end
      local session = { game = game, style = { paint = function(_, _, text) return text end }, oldest = function() end }
      for _, typed in ipairs { "chant", "chant h" } do print((require("talewick.cli.play.completion").complete(session, typed))) end]])
    assert.equal("chant \nchant hush\n", scratch.talewick({ "run", script, scratch.folder(mods.files(GAME, CHANT)) .. "/p" }).out)
  end)
end)
