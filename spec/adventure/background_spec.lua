-- Scripts and routes where they meet guides, the intro, the ending, undo and a host's frame rate.
local content = require "spec.support.content"
local stage = require "spec.support.stage"

local LAPS = "{ id: laps, loop: true, route: { who: cat, from: cell, steps: [{ id: w, wait: 500, do: [{ inc: laps }] }] } }"

local function flags(game) return game:state().flags end

describe("a route", function()
  it("goes on once the action that a script's guide asked for is over, while that step still runs", function()
    local guide = "{ if: '!x', then: [{ guide: { verb: look, target: cat, say: Look. } }, { wait: 90000 }] }"
    local game = stage.start { game = ("scripts: [{ id: lesson, do: [%s] }, %s]"):format(guide, LAPS) }
    stage.act(game, "look", "cat")
    stage.tick(game, 1100)
    assert.equal(2, flags(game).laps)
  end)

  it("does not walk a guide's target away during the intro", function()
    local game = stage.start {
      game = [[
        start: { room: cell, intro: [{ guide: { verb: look, target: cat, say: Look. } }] }
        scripts: [{ id: leave, route: { who: cat, from: cell, steps: [{ id: out, exit: out }] } }]
      ]],
      cell = "exits: { out: { name: out, to: yard } }",
    }
    stage.tick(game, 5000)
    stage.act(game, "look", "cat")
    stage.tick(game, 5000)
    assert.same({ cat = "yard" }, game:state().where)
  end)

  it("takes its character out of the pose that a suspended route left", function()
    local game = stage.start {
      game = [[
        scripts:
          - { id: idle, route: { who: cat, from: cell, steps: [{ id: w, wait: 2000, pose: lean }] } }
          - { id: bolt, manual: true, route: { who: cat, from: cell, steps: [{ id: a, walk: [5, 5] }] } }
      ]],
      open = "{ startScript: bolt }",
    }
    assert.equal("lean", stage.seen(game, "actors", "cat").pose)
    stage.act(game, "open")
    stage.tick(game, 50000)
    assert.not_equal("lean", stage.seen(game, "actors", "cat").pose)
  end)
end)

describe("a script", function()
  it("keeps the branches of its step through an ending that can be played on", function()
    local parts = {
      game = "scripts: [{ id: s, do: [{ parallel: [[{ wait: 1000 }, { gain: key }], [Hum.]] }, { set: after }] }]",
      open = "{ end: true, keepPlaying: true }",
    }
    local game = assert(stage.open(parts))
    stage.drain(game)
    stage.act(game, "open")
    game = stage.start(parts, { save = game:save() })
    assert.is_nil(flags(game).after)
    stage.tick(game, 1000)
    assert.same({ { "rope", "key" }, true }, { game:state().inventory, flags(game).after })
  end)

  it("hears an event that follows its restart, though its line is still open, across a save", function()
    local parts = {
      game = "scripts: [{ id: s, do: [{ waitEvent: go }, { inc: n }, Done.] }]",
      open = "{ emit: go }",
      push = "{ startScript: s }, { emit: go }",
    }
    local game = stage.start(parts)
    stage.begin(game, "open")
    assert(game:tick(250))
    assert.equal("Done.", stage.first("line", stage.drain(game)).text)
    stage.begin(game, "push")
    game = stage.start(parts, { save = game:save() })
    stage.tick(game, 1000)
    assert.equal(2, flags(game).n)
  end)

  it("pauses when it restarts itself, as a loop does", function()
    local game, lines = stage.start { game = "scripts: [{ id: s, do: [Again., { startScript: s }] }]" }
    assert.same({ "Again." }, lines)
    assert.same({ "Again.", "Again." }, (stage.tick(game, 500)))
  end)

  it("keeps its order with one that is due at the same moment, at any frame rate", function()
    local function heard(frame)
      local game = stage.start {
        game = [[
          scripts:
            - { id: a, loop: true, do: [{ wait: 750 }, A] }
            - { id: b, loop: true, do: [{ wait: 250 }, { wait: 500 }, B] }
        ]],
      }
      local said = ""
      for _ = 1, math.ceil(5000 / frame) do
        said = said .. table.concat((stage.tick(game, frame)))
      end
      return said
    end
    for _, frame in ipairs { 5000, 10, 16.7, 1000 / 60, 1000 / 144 } do
      assert.equal("ABABABABAB", heard(frame), frame)
    end
  end)
end)

describe("undo in a game whose scripts only wait", function()
  it("still reaches every action after minutes of frames, and the state before each", function()
    local scripts = {}
    for index = 1, 100 do
      scripts[index] = ("{ id: s%d, do: [{ waitEvent: e%d }] }"):format(index, index)
    end
    local game = stage.start { game = "scripts: [" .. table.concat(scripts, ", ") .. "]", open = "{ inc: n }, { lose: rope }, { gain: rope }" }
    local saves = {}
    for action = 1, 20 do
      saves[action] = game:save()
      stage.act(game, "open")
      for _ = 1, 300 do
        assert(game:tick(1000 / 60))
        content.run(game)
      end
    end
    for action = 20, 1, -1 do
      assert(game:undo())
      content.run(game)
      assert.equal(saves[action], game:save())
    end
  end)
end)
