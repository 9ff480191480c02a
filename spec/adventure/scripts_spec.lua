-- Scripts that run in the background, and the events that they wait for.
local content = require "spec.support.content"
local stage = require "spec.support.stage"

local act, begin, said, start, tick = stage.act, stage.begin, stage.said, stage.start, stage.tick

-- A game with the one script "s".
local function scripted(fields, parts)
  parts = parts or {}
  parts.game = ("scripts: [{ id: s, %s }]\n%s"):format(fields, parts.game or "")
  return start(parts)
end

-- The lines said during each of these spans of time.
local function heard(game, ...)
  local spans = {}
  for index, milliseconds in ipairs { ... } do
    spans[index] = table.concat(tick(game, milliseconds), " ")
  end
  return spans
end

describe("a script", function()
  it("starts after the intro and onEnter, the room's before the game's", function()
    local _, lines, _, events = scripted("do: [Game]", {
      game = "start: { room: cell, intro: [Intro] }",
      cell = "onEnter: [Enter]\nscripts: [{ id: r, do: [Room] }]",
    })
    assert.same({ "Intro", "Enter", "Room", "Game" }, lines)
    assert.same({ false, false, true, true }, stage.each("background", stage.only("line", events)))
  end)

  it("runs once, unless it loops, and then rests 250 ms between turns", function()
    assert.same({ "", "A", "" }, heard(scripted "do: [{ wait: 100 }, A]", 99, 1, 5000))
    assert.same({ "A", "", "A" }, heard(scripted "loop: true, do: [{ wait: 100 }, A]", 100, 349, 1))
  end)

  it("lets the player act during a step, but begins none during an action", function()
    local game = scripted("do: [{ wait: 100 }, A]", { open = "{ wait: 300 }, Done" })
    assert.is_false(game:view().busy)
    act(game, "open")
    assert.same({ "", "Done", "", "A" }, heard(game, 299, 1, 49, 1))
  end)

  it("finishes a nested list during an action, as it is one step", function()
    local game = scripted("do: [{ once: [{ wait: 100 }, A] }, B]", { open = "{ wait: 300 }" })
    act(game, "open")
    assert.same({ "A", "B" }, heard(game, 100, 250))
  end)

  it("goes back to its first step when its while fails", function()
    local game = scripted("while: '!stop', do: [A, { wait: 100 }, B]", { open = "{ set: stop }", close = "{ unset: stop }" })
    act(game, "open")
    assert.same({ "" }, heard(game, 100))
    act(game, "close")
    assert.same({ "", "A", "B" }, heard(game, 249, 1, 100))
  end)

  it("can cut itself short, even at its last step", function()
    local game, lines = scripted("while: '!stop', do: [A, { set: stop }]", { close = "{ unset: stop }" })
    act(game, "close")
    assert.same({ { "A" }, { "A" } }, { lines, heard(game, 250) })
  end)

  it("is stopped for good, and started again from the top", function()
    local parts = { close = "{ stopScript: s }", pull = "{ resumeScript: s }", open = "{ startScript: s }" }
    local game = scripted("do: [{ wait: 100 }, A, { wait: 100 }, B]", parts)
    tick(game, 150)
    act(game, "close")
    act(game, "pull")
    assert.same({ "" }, heard(game, 1000))
    for _ = 1, 2 do
      act(game, "open")
      assert.same({ "A B" }, heard(game, 1000))
    end
  end)

  it("is suspended where it is", function()
    local game = scripted("do: [A, { wait: 100 }, B]", { close = "{ suspendScript: s }", open = "{ resumeScript: s }" })
    act(game, "close")
    assert.same({ "" }, heard(game, 1000))
    act(game, "open")
    assert.same({ "B" }, heard(game, 250))
  end)

  it("has a bare wait cut short by a restart", function()
    local game = scripted("do: [{ inc: n }, { wait: 9000 }, B]", { open = "{ startScript: s }" })
    act(game, "open")
    tick(game, 250)
    assert.same({ n = 2 }, game:state().flags)
  end)

  it("can restart itself, or stop itself", function()
    local game = scripted "do: [{ wait: 100 }, { inc: n }, { if: { flag: n, lt: 3 }, then: [{ startScript: s }] }, End]"
    assert.same({ { "End" }, { n = 3 } }, { heard(game, 5000), game:state().flags })
    assert.same({ "A" }, (select(2, scripted "do: [{ once: [{ stopScript: s }, A] }, B]")))
  end)

  it("waits to be started when it is manual", function()
    local game, lines = scripted("manual: true, do: [{ wait: 10 }, A]", { open = "{ startScript: s }" })
    assert.same({ {}, { "" } }, { lines, heard(game, 1000) })
    act(game, "open")
    assert.same({ "A" }, heard(game, 260))
  end)

  it("of a room stands still while the player is away", function()
    local game = start {
      cell = "scripts: [{ id: r, do: [{ wait: 1000 }, A] }]",
      yard = "on: [{ verb: open, a: gate, do: [{ goto: cell }] }]",
      open = "{ goto: yard }",
    }
    tick(game, 400)
    act(game, "open")
    assert.same({ "" }, heard(game, 5000))
    act(game, "open", "gate")
    assert.same({ "", "A" }, heard(game, 599, 1))
  end)

  it("takes each step in the room where the player is by then", function()
    local parts = { cell = "events: [{ on: e, do: [Cell] }]", yard = "events: [{ on: e, do: [Yard] }]" }
    assert.same({ "Cell", "Yard" }, heard(scripted("do: [{ wait: 1 }, { emit: e }, { wait: 1 }, { goto: yard }, { emit: e }]", parts), 1, 500))
  end)

  it("makes the game busy inside a cutscene", function()
    local game = scripted "do: [{ cutscene: [{ wait: 100 }] }, { wait: 100 }]"
    assert.same({ true, true }, { game:view().busy, game:view().skippable })
    tick(game, 100)
    assert.is_false(game:view().busy)
  end)

  it("autosaves after a change of state, and not after a line", function()
    local game = scripted "do: [{ wait: 10 }, A, { wait: 10 }, { set: a }]"
    assert.same({ 0, 1 }, { #stage.only("autosave", select(3, tick(game, 10))), #stage.only("autosave", select(3, tick(game, 10))) })
  end)

  it("stops when the game ends", function()
    local game = scripted("do: [{ wait: 100 }, A]", { open = "{ end: true }" })
    act(game, "open")
    game:tick(1000)
    assert.same({}, stage.drain(game))
  end)

  it("reports a failure while play goes on, and is stopped by cancel", function()
    local game = assert(content.open(
      stage.files { game = "scripts: [{ id: s, loop: true, do: [{ wait: 10 }, { custom: boom }, After] }]", open = "Open" },
      'tw.command("boom", { pure = true, run = function() error "bang" end })'
    ))
    content.run(game)
    assert.fault("handler-failed", { cause = "bang" }, (select(2, tick(game, 10))))
    assert.same({ "Open" }, said(game, "open"))
    assert(game:retry())
    assert.fault("handler-failed", { cause = "bang" }, (select(2, content.run(game))))
    assert(game:cancel())
    assert.same({}, stage.outline(select(3, tick(game, 5000))))
  end)
end)

describe("waiting", function()
  it("for a condition holds a script, which looks every 250 ms", function()
    local game = scripted("do: [{ waitUntil: go }, A]", { open = "{ set: go }" })
    tick(game, 600)
    assert.same({ {}, { "", "A" } }, { said(game, "open"), heard(game, 149, 1) })
  end)

  it("for a condition holds any other list until the change", function()
    local game = start { open = "{ parallel: [[{ waitUntil: go }, A], [{ wait: 100 }, { set: go }]] }" }
    act(game, "open")
    assert.same({ "", "A" }, heard(game, 99, 1))
  end)

  it("for an event ends with that event, and the script goes on later", function()
    local parts = { game = "events: [{ on: e, do: [Listener] }]", open = "{ emit: e }, After", push = "{ emit: other }" }
    local game = scripted("do: [{ waitEvent: e }, A]", parts)
    act(game, "push")
    assert.same({ { "" }, { "Listener", "After" }, { "A" } }, { heard(game, 500), said(game, "open"), heard(game, 250) })
  end)

  it("misses an event that came before", function()
    local game = scripted("do: [{ wait: 100 }, { waitEvent: e }, A]", { open = "{ emit: e }" })
    act(game, "open")
    assert.same({ "" }, heard(game, 5000))
  end)

  it("passes one step for each event, even in one list, and even while suspended", function()
    local parts = { open = "{ suspendScript: s }, { emit: e }, { emit: e }, { resumeScript: s }" }
    local game = scripted("do: [{ waitEvent: e }, { waitEvent: e }, A, { waitEvent: e }, B]", parts)
    act(game, "open")
    assert.same({ "A" }, heard(game, 5000))
  end)

  it("hears an event in a room that was never entered", function()
    local game = start { yard = "scripts: [{ id: r, do: [{ waitEvent: e }, A] }]", open = "{ emit: e }", push = "{ goto: yard }" }
    act(game, "open")
    assert.same({ "" }, heard(game, 500))
    assert.same({ "A" }, said(game, "push"))
  end)

  it("for an event does nothing in any other list", function()
    assert.same({ "A" }, said(start { open = "{ waitEvent: e }, A" }, "open"))
  end)
end)

describe("listeners", function()
  it("run depth first, the room's before the game's, and a once one is marked before it runs", function()
    local game = start {
      game = "events: [{ on: a, do: [GameA] }, { on: b, once: true, do: [GameB, { emit: b }] }]",
      cell = "events: [{ on: a, do: [Before, { emit: b }, After] }]",
      open = "{ emit: a }",
    }
    assert.same({ "Before", "GameB", "After", "GameA" }, said(game, "open"))
  end)

  it("are not spent while their condition fails", function()
    local game = start { game = "events: [{ on: e, once: true, if: go, do: [A] }]", open = "{ emit: e }, { set: go }, B, { emit: e }" }
    assert.same({ "B", "A" }, said(game, "open"))
  end)
end)

describe("time", function()
  it("gives the same order however it is cut up", function()
    local scripts = [[
      scripts:
        - { id: a, loop: true, do: [{ wait: 150 }, A] }
        - { id: b, loop: true, do: [{ wait: 700 }, B, { emit: e }] }
        - { id: c, do: [{ waitEvent: e }, C] }
    ]]
    for _, span in ipairs { 2000, 1000, 125, 12.5, 1 } do
      local game, lines = start { game = scripts }, {}
      for _ = 1, 2000 / span do
        lines[#lines + 1] = table.concat((tick(game, span)))
      end
      assert.equal("AABCAABA", table.concat(lines), span) -- A at 150 + 400n, B at 700 + 950n, C at 750
    end
  end)

  it("is told to the host as what is left of each wait", function()
    local game = scripted("do: [{ wait: 900 }, A]", { open = "{ wait: 400 }" })
    act(game, "open")
    tick(game, 100)
    assert.same({ 300, 800 }, { game:view().wait, game:view().background_wait })
  end)

  it("is not given to scripts by hurry", function()
    local game = scripted("do: [{ wait: 100 }, A]", { open = "{ wait: 5000 }, Done" })
    begin(game, "open")
    assert(game:hurry())
    assert.same({ { "Done" }, { "", "A" } }, { content.run(game), heard(game, 99, 1) })
  end)

  it("is given to one script by hurry, a wait at a time", function()
    local game = start { game = "scripts: [{ id: s, do: [{ wait: 100 }, A, { wait: 70 }, B] }, { id: t, do: [{ wait: 50 }, T] }]" }
    assert(game:hurry "s")
    assert.same({ { "A" }, { "", "T", "", "B" } }, { content.run(game), heard(game, 49, 1, 19, 1) })
  end)

  it("is given by hurry to all the branches of a script, up to the first that is due", function()
    local game = scripted "do: [{ parallel: [[{ wait: 300 }, Slow], [{ wait: 100 }, Quick]] }]"
    assert(game:hurry "s")
    assert.same({ { "Quick" }, 200 }, { content.run(game), game:view().background_wait })
  end)

  it("is given by hurry while the game is busy, only as far as a tick would move the script", function()
    local game = scripted("do: [{ if: '!n', then: [{ wait: 100 }, { inc: n }] }, { inc: n }]", { open = "{ wait: 400 }" })
    begin(game, "open")
    assert(game:hurry "s")
    stage.drain(game)
    assert.same({ 1, 400 }, { game:get "n", game:view().wait })
    local before, _, err = game:save(), game:hurry "s"
    assert.same({ "script-cannot-hurry", "the game is busy", before }, { err.reason, err.args.obstacle, game:save() })
  end)

  it("is given by hurry for the beat at the end of a loop, and undo takes that back", function()
    local game = scripted "loop: true, do: [{ inc: n }]"
    assert(game:hurry "s")
    content.run(game)
    assert.equal(2, game:get "n")
    assert(game:undo())
    assert.equal(1, game:get "n")
  end)

  it("is refused by hurry to a script that a tick would not move", function()
    local function obstacle(game) return select(2, game:hurry "s").args.obstacle end
    assert.equal("it is waiting for a condition or an event", obstacle(scripted "do: [{ waitUntil: lit }, A]"))
    local away = start { cell = "scripts: [{ id: s, do: [{ wait: 100 }, A] }]", open = "{ goto: yard }" }
    act(away, "open")
    assert.equal("it is held", obstacle(away))
    local speaking = scripted "do: [{ wait: 100 }, A]"
    assert(speaking:hurry "s")
    stage.drain(speaking)
    assert.equal("it is waiting for an answer", obstacle(speaking))
    assert.equal("name-unknown", select(2, speaking:hurry "t").reason)
  end)

  it("is not needed by step, which ends one wait", function()
    local game, log = scripted "do: [{ wait: 100 }, { inc: n }, { wait: 100 }, { inc: n }]", {}
    for index = 1, 2 do
      assert(game:step "s")
      content.run(game)
      log[index] = game:state().flags.n or 0
    end
    assert.same({ 1, 2 }, log)
    assert.refused("script-cannot-step", { name = "s", obstacle = "it has finished" }, game:step "s")
    assert.refused("name-unknown", { kind = "script", name = "z" }, game:step "z")
  end)
end)
