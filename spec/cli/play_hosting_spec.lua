-- The inputs of `talewick play` that do what only a host could: holding events open, and starting conversations.
local scratch = require "spec.support.scratch"
local stage = require "spec.support.stage"

-- Inputs are separated by semicolons. Gives the output without the room's summary, on one line, and then the whole run.
local function play(files, script, ...)
  local ran = scratch.talewick({ "play", scratch.folder(files), "--script", "-", ... }, { input = script:gsub("; ", "\n") })
  local said = ran.out:gsub("== .- ==\n", ""):gsub("You %a+:.-\n", ""):gsub("Here:.-\n", ""):gsub("Ann: ", "")
  return said:gsub("%s+", " "):match "^ ?(.-) ?$", ran
end

local function refusal(files, script)
  local _, ran = play(files, script)
  assert.equal(1, ran.status)
  return ran.err
end

describe("hold", function()
  local files = stage.files {
    game = [[
      start: { room: cell, intro: [Intro, Outro] }
      scripts:
        - { id: s, do: [{ wait: 100 }, { if: '!x', then: [Psst, { set: late }] }] }
        - { id: t, do: [{ wait: 100 }, Tick, Tock] }
    ]],
    open = "One, { wait: 100 }, Two, { wait: 100 }, Three",
    push = "{ if: late, then: [Late], else: [Early] }",
    pull = "{ cutscene: [Long, Longer] }, After",
  }
  local function after_intro(script) return (play(files, script):gsub("^Intro Outro ?", "")) end

  it("lets the player act while a script's line is open", function()
    assert.equal("Psst Late", after_intro "hurry s; push door")
    assert.equal("Psst Early Late", after_intro "hold 1; hurry s; push door; release; push door")
  end)

  it("counts lines and waits together, past chance, minigame and comments", function()
    assert.equal("One Two", after_intro "hold 3; chance 1; minigame won; # note; open door")
    assert.equal("One", after_intro "hold 2; open door; # still held")
    assert.equal("One Two Three", after_intro "hold 2; open door; hurry")
    assert.equal("One Two", after_intro "hold 2; open door; hold 2; hurry")
  end)

  it("counts for one input only, and warns of a number that it never reached", function()
    local said, ran = play(files, "hold 2; push door; open door")
    assert.equal("Intro Outro Early One Two Three", said)
    assert.contains("hold 2 held nothing", ran.err)
  end)

  it("hurries waits again once none is pending", function()
    assert.equal("One Two", after_intro("hurry s; hurry t; hold 2; open door; wait 100"):match "One.*")
    assert.contains("Three One Two Three", after_intro "hurry s; hurry t; hold 4; open door; wait 100; open door")
  end)

  it("holds a part of the opening before restart", function()
    assert.equal("Intro", after_intro "hold 1; restart")
    assert.equal("Intro Outro", after_intro "hold 1; restart; release")
  end)

  it("releases by age", function()
    assert.equal("Psst Tick", after_intro "hold 1; hurry s; hold 1; hurry t; release")
    assert.equal("Psst Tick Tock Early", after_intro "hold 1; hurry s; hold 1; hurry t; release 2; push door")
  end)

  it("keeps an event that is sent again, and forgets one that is withdrawn", function()
    assert.equal("One One", after_intro "hold 1; open door; reload")
    assert.contains("stdin:4:1: error: no line or presentation is held", refusal(files, "hold 1; pull door; skip; release"))
  end)

  it("refuses what it cannot do", function()
    assert.contains("stdin:1:1: error: hold takes a whole number from 1", refusal(files, "hold 0"))
    assert.contains("no wait is held", refusal(files, "hurry"))
    assert.contains("release takes a number from 1 to 1", refusal(files, "hold 1; open door; release 2"))
  end)
end)

describe("start", function()
  local YARN = [[
title: Start
---
Hello
===
title: Smith
---
-> Buy
    Bought
-> Leave
    Left
===
title: Bark
---
-> Wave
    Waved
-> Nod
    Nodded
===
title: Ask
---
<<ask>>
Got {outcome()} {result("n") + 1}
===
]]
  local ASK = [[require("talewick").action("ask", { outcomes = { "Go on home", "No" }, results = { n = "integer" },
    run = function(game) return game:ask("where", {}, { "Go on home", "No" }) end,
    resume = function(_, _, reply) return reply.outcome, reply.results end })]]
  local story = { ["story.yarn"] = YARN }

  it("starts a node after the end, and in an idle game", function()
    assert.equal("Hello The end. 1. Buy 2. Leave Left The end.", (play(story, "start Smith; 2")))
    assert.equal("Hello The end. Hello The end.", (play(story, "restart idle; start Start")))
    assert.equal("1. Buy 2. Leave", (play(story, "restart idle", "--entry", "Smith")))
    assert.contains('did you mean "Smith"?', refusal(story, "start Smit"))
  end)

  it("answers a channel only with on", function()
    local said = play(story, "start Bark on barks; start Smith; 1; 2 on barks")
    assert.equal("Hello The end. [on barks] 1. Wave 2. Nod 1. Buy 2. Leave Bought The end. Nodded", said)
    assert.contains('add "on barks"', refusal(story, "start Bark on barks; 1"))
    assert.contains('no choice is open on "bark"', refusal(story, "start Bark on barks; 1 on bark"))
  end)

  it("answers a channel's action, and keeps an outcome that holds the word on", function()
    local files = { ["story.yarn"] = YARN, ["plugins/ask.lua"] = ASK }
    local said = play(files, "start Ask on side; start Ask; outcome Go on home n=1; outcome No n=4 on side")
    assert.contains("Got Go on home 2 The end. Got No 5", said)
  end)

  it("lets the player act while a channel's choice is open, and after the channel's end", function()
    local files = stage.files { open = "Opened", ["stories/story.yarn"] = YARN }
    assert.contains("2. Nod Opened Waved Opened", (play(files, "start Bark on barks; open door; 1 on barks; open door")))
  end)
end)

describe("a verb with the name of an input", function()
  it("is the game's, unless a slash comes first", function()
    local files = stage.files {
      game = "verbs: [{ id: hold, label: Hold }]",
      cell = "on: [{ verb: hold, a: door, do: [Held, Still] }]",
    }
    assert.equal("Held Still Held", (play(files, "hold door; /hold 1; hold door")))
  end)

  it("is a plugin's, unless a slash comes first", function()
    local files = {
      ["story.yarn"] = "title: Start\n---\n-> Stay\n===\ntitle: Other\n---\nElsewhere\n===\n",
      ["plugins/engine.lua"] = [[require("talewick").verb("start", { args = { what = "string" },
        run = function(game, args) game:say("Vroom " .. args.what) end })]],
    }
    assert.equal("1. Stay Vroom Other Elsewhere The end.", (play(files, "start Other; /start Other")))
  end)
end)
