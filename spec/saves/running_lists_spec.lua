-- Saves made while a list or a script runs, loaded after that very list was edited or its names were migrated.
local content = require "spec.support.content"
local stage = require "spec.support.stage"
local saves = require "spec.saves.support"

-- `play` leads to the moment of the save. `parts` may hold <old|new>, for the game before and after its edit.
local function reopen(parts, play)
  local before, after = {}, {}
  for name, text in pairs(stage.files(parts)) do
    before[name], after[name] = text:gsub("<([^<|]*)|([^>]*)>", "%1"), text:gsub("<([^<|]*)|([^>]*)>", "%2")
  end
  local game = assert(content.open(before))
  play(game)
  return content.open(after, nil, { save = game:save() })
end

local function after(milliseconds)
  return function(game)
    content.run(game)
    stage.tick(game, milliseconds)
  end
end

local function during(...)
  local words = { ... }
  return function(game)
    content.run(game)
    stage.begin(game, table.unpack(words))
  end
end

describe("a save with a script in mid-step", function()
  it("shows an animation that has lost the frame it was on", function()
    local cell = "props: { lamp: { img: l, anims: { glow: { loop: true, frames: [a, b, c<, d|>] } } } }\nonEnter: [{ play: [lamp, glow] }]"
    local game = assert(reopen({ cell = cell }, after(400)))
    content.run(game)
    stage.tick(game, 130)
    assert.equal("b", stage.seen(game, "props", "lamp").img)
  end)

  it("begins a route's step that has changed its kind", function()
    local route = "scripts: [{ id: r, route: { who: cat, from: cell, steps: [{ id: w, <wait: 2000|walk: [10, 10]> }] } }]"
    local _, _, events = content.run(assert(reopen({ game = route }, after(400))))
    assert.equal(1, #stage.only("walk", events))
  end)

  it("stays on the second of two equal waits when a step is put in front", function()
    local script = "scripts: [{ id: s, do: [<|{ sfx: ding }, >{ wait: 1000 }, { inc: coins }, { wait: 1000 }, { set: over }] }]"
    local game = assert(reopen({ game = script }, after(1500)))
    content.run(game)
    stage.tick(game, 500)
    assert.same({ coins = 1, over = true }, game:state().flags)
  end)

  it("stays on the last of its equal waits when another is put in front", function()
    local script = "scripts: [{ id: s, do: [<|{ wait: 1000 }, >{ wait: 1000 }, { inc: coins }, { wait: 1000 }] }]"
    local game = assert(reopen({ game = script }, after(1500)))
    assert.same({ {}, {} }, { saves.heard(game) })
    stage.tick(game, 500)
    assert.same({ { coins = 1 }, { s = "done" } }, { game:state().flags, game:state().scripts })
  end)

  it("goes on in the player's room when the one where its step began is gone", function()
    local text = [[
      start: { room: %s }
      scripts: [{ id: s, do: [{ wait: 60000 }, Later.] }]
      rooms: [%s{ id: yard }]
    ]]
    local game = content.start { ["game.yaml"] = text:format("cell", "{ id: cell, exits: { out: { name: out, to: yard } } }, ") }
    content.act(game, "use", "out")
    game = content.start({ ["game.yaml"] = text:format("yard", "") }, nil, { save = game:save() })
    assert.same({ "Later." }, (stage.tick(game, 60000)))
  end)
end)

describe("a migration", function()
  local function migration(fields) return ("saveVersion: <1|2>\nmigrations: [<|{ from: 1, %s }>]\n"):format(fields) end

  local function goes_on(parts, play) return (content.run(assert(reopen(parts, play)))) end

  it("keeps the place inside an if on a renamed flag", function()
    local parts = { game = migration "renameFlag: { a: b }", open = "{ if: '!<a|b>', then: [One., Two.] }, Three." }
    assert.same({ "One.", "Two.", "Three." }, goes_on(parts, during "open"))
  end)

  it("keeps the place in a rule with no id, whose item and condition are renamed", function()
    local parts = {
      game = migration "renameItem: { rope: cord }, renameFlag: { a: b }"
        .. "items: { <rope|cord>: { name: r } }\nstart: { room: cell, inventory: [<rope|cord>] }",
      cell = "on: [{ verb: use, a: <rope|cord>, if: <a|b>, do: [No.] }, { verb: use, a: <rope|cord>, if: '!<a|b>', do: [One., Two.] }]",
    }
    assert.same({ "One.", "Two." }, goes_on(parts, during("use", "rope")))
  end)

  it("keeps the place in a renamed room that a goto led to", function()
    local text = migration "renameRoom: { yard: court }" .. [=[
start: { room: cell }
rooms:
  - { id: cell, hotspots: { door: { name: door } }, on: [{ verb: open, a: door, do: [{ goto: <yard|court> }, Two.] }] }
  - { id: <yard|court>, onEnter: [One.] }
]=]
    local function version(which) return { ["game.yaml"] = text:gsub("<([^<|]*)|([^>]*)>", which) } end
    local game = content.start(version "%1")
    stage.begin(game, "open")
    assert.same({ "One.", "Two." }, (select(2, content.start(version "%2", nil, { save = game:save() }))))
  end)

  it("does not take a command of another kind for the one that is gone", function()
    local parts = { game = migration "renameFlag: { a: b }", open = "<One.|{ set: b }>, Two." }
    assert.same({ {}, saves.went_back "rule:cell: open door #0" }, { saves.heard(reopen(parts, during "open")) })
  end)

  it("carries the topics, counts and looks of a renamed actor", function()
    local parts = {
      game = migration "renameActor: { cell.cat: cell.puss }",
      cell = [[
        actors: { <cat|puss>: { char: cat } }
        look: { <cat|puss>: [First., Second.] }
        talk: { <cat|puss>: [{ topic: Hi, do: [{ once: [{ inc: gifts }] }] }] }
      ]],
    }
    local game = assert(reopen(parts, function(game)
      content.run(game)
      stage.act(game, "look", "cat")
      local _, menu = stage.act(game, "talk", "cat")
      content.answer(game, select(2, content.answer(game, menu, 1)), 2)
    end))
    content.run(game)
    assert.same({ "Second." }, stage.said(game, "look", "puss"))
    local _, menu = stage.act(game, "talk", "puss")
    content.answer(game, menu, 1)
    assert.same({ true, 1 }, { menu.options[1].seen, game:state().flags.gifts })
  end)
end)
