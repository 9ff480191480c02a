local scratch = require "spec.support.scratch"
local support = require "spec.prove.support"

local each, project, prove, replay = support.each, support.project, support.prove, support.replay

local WINNABLE = { take = "{ gain: key }", open = "{ if: { has: key }, then: [{ end: true }] }" }

local function winnable(parts)
  for key, value in pairs(WINNABLE) do
    parts[key] = parts[key] or value
  end
  return parts
end

describe("talewick prove", function()
  it("says solved, and writes a witness that plays to the end", function()
    local path = project(winnable {})
    local ran = scratch.talewick { "prove", path, "--witness", path .. "/win.txt" }
    assert.equal(0, ran.status)
    assert.contains("solved: it can be finished, and nothing a player does makes that impossible (3 states)", ran.out)
    assert.equal("take door\nopen door\n", scratch.read(path .. "/win.txt"))
    assert.is_true(replay(path, "take door\nopen door\n").done)
  end)

  it("says unsolved, with a script to the farthest state, and writes no witness", function()
    local path = project { take = "{ gain: coin }", open = "{ if: { has: key }, then: [{ end: true }] }" }
    local report = prove(path, "--witness", path .. "/win.txt")
    assert.same({ "unsolved", 1, "take door\n" }, { report.status, report.exit, report.farthest.script })
    assert.is_nil(io.open(path .. "/win.txt"))
  end)

  it("names the action that loses the game, its place, and the way to it", function()
    local path = project(winnable {
      take = '{ if: "!taken", then: [{ gain: key }, { set: taken }] }',
      push = "{ lose: key }",
    })
    local report = prove(path)
    assert.same({ "softlocks", 1, 1 }, { report.status, report.exit, report.lost_states })
    assert.same({ "push door" }, each("action", report.softlocks))
    assert.same({ "take door\npush door\n", "cell" }, { report.softlocks[1].script, report.softlocks[1].room })
    local text = scratch.talewick({ "prove", path }).out
    assert.matches('game.yaml:9:%d+: error: after "push door" in cell the game can never be finished %[softlock%]', text)
    assert.contains("    take door\n    push door\n", text)
  end)

  it("names an option that loses the game by its words", function()
    local report = prove(project(winnable {
      push = "{ choice: [{ text: Leave it., do: [] }, { text: Nail it shut., do: [{ hide: door }] }] }",
    }))
    assert.same({ "Nail it shut." }, each("action", report.softlocks))
    assert.equal("push door\n# Nail it shut.\n2\n", report.softlocks[1].script)
  end)

  it("finds an invariant that can be true, and ranks it above a softlock", function()
    local path = project(winnable {
      game = "invariants: [{ has: coin }, { all: [wet, { has: key }] }]",
      push = "{ set: wet }",
      pull = "{ hide: door }",
    })
    local report = prove(path)
    assert.same({ "broken", 1, { 2 } }, { report.status, report.exit, each("invariant", report.broken) })
    local state = replay(path, report.broken[1].script)
    assert.same({ { wet = true }, { "rope", "key" } }, { state.flags, state.inventory })
    assert.equal(1, #report.softlocks)
  end)

  it("finds a plugin's error in the one state that causes it, and ranks it first", function()
    local plugin = 'tw.command("strain", function(game) if game:has "key" and game:get "wet" then error "it snaps" end end)'
    local path = project(winnable { game = "invariants: [wet]", push = "{ set: wet }", pull = "{ custom: strain }" }, plugin)
    local report = prove(path)
    assert.same({ "error", 1, false }, { report.status, report.exit, report.exhaustive })
    local fault = report.errors[1]
    assert.same({ 1, "PluginError", "mod", 2 }, { #report.errors, fault.code, fault.plugin, fault.line })
    assert.fault("handler-failed", { name = "strain" }, fault)
    local _, ran = replay(path, fault.script)
    assert.equal(1, ran.status)
    assert.contains("it snaps", ran.out)
  end)

  it("does not take a warning about the content for an error", function()
    local report = prove(project(winnable { push = "{ sfx: bell, captoin: Ring }" }))
    assert.same({ "solved", {} }, { report.status, report.errors })
  end)

  it("reports a story that never pauses as an error", function()
    local report = prove(support.yarn "title: Start\n---\n-> Stay\n    <<jump Round>>\n-> Go\n===\ntitle: Round\n---\nAgain.\n<<jump Round>>\n===\n")
    assert.same({ "error", { "Endless" } }, { report.status, each("code", report.errors) })
  end)

  it("stops at --max-states, with status 3, and calls nothing lost or unreachable for certain", function()
    local path = project {
      push = "{ if: { flag: n, lt: 50 }, then: [{ inc: n }] }",
      open = "{ if: { flag: n, gte: 50 }, then: [{ end: true }] }",
    }
    local report = prove(path, "--max-states", "10")
    assert.same({ "truncated", 3, false, {} }, { report.status, report.exit, report.exhaustive, report.softlocks })
    assert.same({ "there are more than 10 states" }, each("reason", report.limits))
    assert.is_true(report.states <= 10)
    for _, diagnostic in ipairs(report.diagnostics) do
      assert.equal("info", diagnostic.severity)
    end
    assert.equal("solved", prove(path, "--max-states", "52").status)
  end)

  it("counts a number that only grows no further than its conditions look", function()
    local report = prove(project { push = "{ inc: n }", open = "{ if: { flag: n, gte: 3 }, then: [{ end: true }] }" })
    assert.same({ "solved", true }, { report.status, report.exhaustive })
    assert.equal("push door\npush door\npush door\nopen door\n", report.witness.script)
  end)

  it("writes large counts with commas", function()
    local rules = {}
    for index = 1, 10 do
      rules[index] = ("{ verb: push, a: t%d, if: '!f%d', do: [{ set: f%d }] }"):format(index, index, index)
    end
    local hotspots = table.concat(rules, ", "):gsub("{ verb: push, a: (%w+),.-%] }", "%1: { name: %1 }")
    local cell = ("hotspots: { door: { name: door }, %s }\non: [%s, { verb: open, a: door, do: [{ end: true }] }]"):format(
      hotspots,
      table.concat(rules, ", ")
    )
    assert.contains("(2,048 states)", scratch.talewick({ "prove", project { cell = cell } }).out)
  end)

  it("gives the diagnostics of content that does not load", function()
    local ran = scratch.talewick { "prove", project { open = "{ gain: kye }" } }
    assert.equal(1, ran.status)
    assert.matches('game.yaml:9:%d+: error: .*did you mean "key"', ran.err)
  end)
end)

describe("content that a proof never reaches", function()
  local parts = {
    cell = [[
      talk: { cat: [{ id: purr, topic: Purr?, if: never, do: [Prr.] }] }
      events: [{ id: echo, on: ring, do: [Ding.] }]
      on:
        - { id: win, verb: open, a: door, do: [{ end: true }] }
        - { id: shadowed, verb: open, a: door, do: [Too late.] }
        - { id: idle, verb: push, a: door, do: [{ gain: rope }] }
        - { id: ask, verb: pull, a: door, do: [{ choice: [{ id: stay, text: Stay, do: [] }, { id: fly, text: Fly, if: wings, do: [] }] }] }
    ]],
  }

  local function codes(report)
    local found = {}
    for index, diagnostic in ipairs(report.diagnostics) do
      found[index] = ("%s %s %s"):format(diagnostic.severity, diagnostic.code, diagnostic.id)
      assert.is_number(diagnostic.line)
    end
    table.sort(found)
    return found
  end

  it("is listed, and does not fail the proof", function()
    local report = prove(project(parts))
    assert.same({ "solved", 0 }, { report.status, report.exit })
    assert.same({
      "info rule-no-effect idle",
      "warning listener-never-run echo",
      "warning option-never-taken fly",
      "warning option-never-taken purr",
      "warning room-never-reached yard",
      "warning rule-never-run shadowed",
    }, codes(report))
  end)

  it("heeds lint.ignore", function()
    local game = 'lint: { ignore: [option-never-taken, "room-never-reached:yard", "rule-never-run:other", rule-no-effect] }'
    assert.same({ "warning listener-never-run echo", "warning rule-never-run shadowed" }, codes(prove(project { cell = parts.cell, game = game })))
  end)

  it("includes a signal's stand-in action that no rule answers", function()
    local function report(verb)
      local game = ("reality: { signals: [{ id: knock, fallback: { verb: %s, a: door } }] }"):format(verb)
      return each("kind", prove(project(winnable { game = game })).unreached)
    end
    assert.same({ "room", "fallback" }, report "push")
    assert.same({ "room" }, report "take")
  end)
end)

describe("the chapters of a proof", function()
  local function chapters(checkpoint, parts)
    parts = winnable(parts or {})
    parts.game = "checkpoints: { armed: " .. checkpoint .. " }"
    return prove(project(parts))
  end

  it("are proved one by one", function()
    local report = chapters "{ room: cell, inventory: [rope, key], goals: [{ has: key }] }"
    assert.same({ "solved", { "solved", "solved" } }, { report.status, each("status", report.chapters) })
    assert.same({ "armed" }, each("checkpoint", report.chapters))
    assert.is_nil(report.chapters[1].checkpoint_mismatch)
  end)

  it("show which one can be lost, from any state that met the goals before it", function()
    local report =
      chapters("{ room: cell, inventory: [rope, key], goals: [{ has: key }] }", { pull = "{ if: { has: key }, then: [{ hide: door }] }" })
    assert.same({ "softlocks", { "solved", "softlocks" } }, { report.status, each("status", report.chapters) })
  end)

  it("warn of a checkpoint that play never comes to", function()
    local report = chapters "{ room: cell, inventory: [key], goals: [{ has: key }] }"
    assert.same({ "solved", true }, { report.status, report.chapters[1].checkpoint_mismatch })
    assert.equal("checkpoint_mismatch", report.diagnostics[1].code)
  end)

  it("fail the proof if goals are never met, even though the game can end", function()
    local report = chapters "{ room: cell, goals: [{ has: coin }] }"
    assert.same({ "unsolved", 1, "chapter-unsolved" }, { report.status, report.exit, report.diagnostics[1].code })
  end)
end)
