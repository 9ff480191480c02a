-- Things that happen at once: scripts beside the player, scenes beside one another, and long ticks.
local content = require "spec.support.content"
local stage = require "spec.support.stage"

local act, at, begin, said, start, tick = stage.act, stage.at, stage.begin, stage.said, stage.start, stage.tick

local DOOR = "{ entries: { default: [320, 360] }, hotspots: { door: { approach: [20, 360] } }, actors: { cat: { x: 100, y: 300 } } }"

local function script(commands) return "scripts: [{ id: s, do: [" .. commands .. "] }]\n" end

describe("one long tick does what many short ones do", function()
  local function same_however_cut(name, parts, expected)
    it(name, function()
      for _, span in ipairs { 10, 3000 } do
        local game, lines = start(parts), {}
        if parts.open then act(game, "open") end
        for _ = 1, 3000 / span do
          lines[#lines + 1] = table.concat((tick(game, span)))
        end
        assert.equal(expected, table.concat(lines), span .. " ms at a time")
      end
    end)
  end

  same_however_cut("for a script that an action held back", {
    game = "scripts: [{ id: a, do: [{ wait: 100 }, { wait: 1500 }, A] }, { id: b, do: [{ wait: 2000 }, B] }]",
    open = "{ wait: 1000 }",
  }, "BA")

  same_however_cut("for a room's script when the player leaves", {
    cell = "scripts: [{ id: r, do: [{ once: [{ wait: 2000 }, A] }] }]",
    open = "{ wait: 1000 }, { goto: yard }",
  }, "")

  same_however_cut("for a room's script when the player comes back", {
    cell = "scripts: [{ id: r, do: [{ wait: 1500 }, A] }]",
    game = script "{ wait: 2000 }, B",
    open = "{ goto: yard }, { wait: 1000 }, { goto: cell }",
  }, "BA")

  same_however_cut("for a route that a script holds for a while", {
    game = [[
      scripts:
        - { id: r, while: "!stop", route: { who: cat, from: cell, steps: [{ id: nap, wait: 1000, do: [A] }] } }
        - { id: s, do: [{ wait: 200 }, { set: stop }, { wait: 1000 }, { unset: stop }, { wait: 300 }, B] }
    ]],
  }, "BA")

  same_however_cut("for a script that another starts", {
    game = "scripts: [{ id: a, manual: true, do: [{ wait: 1000 }, A] }, { id: b, do: [{ wait: 900 }, { startScript: a }, { wait: 600 }, B] }]",
  }, "BA")

  it("when the host ticks twice before it asks for events", function()
    local game = start { game = script "{ wait: 300 }, B", open = "{ wait: 100 }, A" }
    act(game, "open")
    assert(game:tick(200))
    assert(game:tick(200))
    assert.same({ "A", "B" }, (content.run(game)))
  end)
end)

describe("an action that the player is walking to", function()
  local function overtaken(commands, parts, ...)
    parts.game, parts["layout/cell.yaml"] = script("{ once: [{ wait: 100 }, " .. commands .. "] }") .. (parts.game or ""), DOOR
    local game = start(parts)
    local walk = stage.first("walk", begin(game, ...))
    tick(game, 100)
    game:answer(walk.ticket)
    content.run(game)
    return game
  end

  it("does not use an item that a script took meanwhile", function()
    local game = overtaken("{ lose: rope }", { cell = "on: [{ verb: use, a: rope, b: door, do: [{ set: tied }] }]" }, "use", "rope", "door")
    assert.same({ {}, false }, { game:state().flags, game:view().busy })
  end)

  it("is cancelled when a script takes the player to another room", function()
    local game = overtaken("{ goto: yard, at: [5, 5] }", { open = "{ set: opened }" }, "open")
    assert.same({ {}, { 5, 5 }, false }, { game:state().flags, at(game, "hero"), game:view().busy })
  end)

  it("is cancelled when a script walks the player elsewhere", function()
    local game = overtaken("{ walk: [600, 360] }", { open = "{ set: opened }" }, "open")
    assert.same({ {}, { 600, 360 } }, { game:state().flags, at(game, "hero") })
  end)
end)

describe("a character on the move", function()
  local function walking(parts)
    parts.game, parts["layout/cell.yaml"] = script "{ walk: [400, 300], who: cat }" .. (parts.game or ""), DOOR
    local game = assert(stage.open(parts))
    local walk = stage.first("walk", stage.drain(game))
    tick(game, 1000)
    return game, walk
  end

  it("stays where it is placed, when its old walk is answered", function()
    local game, walk = walking { open = "{ place: [cat, [9, 9]] }" }
    act(game, "open")
    game:answer(walk.ticket)
    content.run(game)
    assert.same({ 9, 9 }, at(game, "cat"))
  end)

  it("is approached where it has got to", function()
    assert.same({ 294, 300 }, stage.first("walk", begin(walking {}, "look", "cat")).args.to)
  end)

  it("starts a new walk from where it has got to", function()
    local game = walking { open = "{ walk: [250, 0], who: cat }" }
    assert.same({ 250, 300 }, stage.only("walk", stage.events(game, "open"))[2].args.from)
  end)

  it("does not hand its walk to the next player controlled", function()
    local game = start { game = "players: { ids: [ann, bob] }" }
    assert(game:walk(20, 360))
    local walk = stage.drain(game)[1]
    tick(game, 1000)
    assert(game:switch "bob")
    stage.drain(game)
    game:answer(walk.ticket)
    content.run(game)
    assert.same({ 320, 360 }, at(game, "bob"))
  end)
end)

describe("a skip", function()
  it("does not wait for ever on a condition that a list beside it will meet", function()
    local game = start { open = "{ cutscene: [{ parallel: [[{ waitUntil: go }, { gain: coin }], [{ wait: 900 }, { gain: key }, { set: go }]] }] }" }
    act(game, "open")
    assert(game:skip())
    content.run(game)
    assert.same({ { "rope", "key", "coin" }, false }, { game:state().inventory, game:view().busy })
  end)

  it("gives no time to scripts, and leaves their lines open", function()
    local game = assert(stage.open { game = script "Mew, { wait: 500 }, A", open = "{ cutscene: [{ wait: 9000 }] }" })
    local line = stage.first("line", stage.drain(game))
    act(game, "open")
    assert(game:skip())
    assert.same({ "finish" }, stage.outline(stage.drain(game)))
    assert.same({ {}, {}, { "A" } }, { content.answer(game, line), tick(game, 499), (tick(game, 1)) })
  end)

  it("leaves a looping animation running, with its sounds", function()
    local game = start {
      cell = "props: { lamp: { img: l, anims: { glow: { frames: [a, b], loop: true, at: { 1: [{ sfx: buzz }] } } } } }",
      open = "{ cutscene: [{ wait: 1 }, { play: [lamp, glow] }] }",
    }
    act(game, "open")
    assert(game:skip())
    content.run(game)
    assert.same({ { "sfx" }, "b" }, { stage.outline(select(3, tick(game, 125))), stage.seen(game, "props", "lamp").img })
  end)

  it("ends a guide that is waiting in the cutscene", function()
    local game = start { open = "{ cutscene: [{ guide: { verb: push, target: door, say: Push } }, { set: a }] }, After" }
    act(game, "open")
    assert(game:skip())
    assert.same({ { "After" }, { a = true } }, { content.run(game), game:state().flags, game:view().guide })
  end)

  it("works on a script's cutscene, and the script goes on at its own pace", function()
    local game = start { game = script "{ cutscene: [{ wait: 9000 }, In] }, { wait: 100 }, A" }
    assert(game:skip())
    assert.same({ {}, {}, { "A" } }, { content.run(game), tick(game, 99), (tick(game, 1)) })
  end)
end)

describe("lists side by side", function()
  it("each keep their own question", function()
    local choice = "[{ choice: [{ text: Take, do: [{ gain: %s }] }] }]"
    local game = start { open = "{ parallel: [" .. choice:format "key" .. ", " .. choice:format "coin" .. "] }" }
    local choices = begin(game, "open")
    content.answer(game, choices[2], 1)
    content.answer(game, choices[1], 1)
    assert.same({ { "rope", "coin", "key" }, false }, { game:state().inventory, game:view().busy })
  end)

  it("can each wait on a guide", function()
    local guide = "[{ guide: { verb: %s, target: door, say: Do } }, { inc: n }]"
    local game = start { open = "{ parallel: [" .. guide:format "push" .. ", " .. guide:format "pull" .. "] }" }
    act(game, "open")
    for _ = 1, 2 do
      act(game, game:view().guide.verb)
    end
    assert.same({ { n = 2 }, false }, { game:state().flags, game:view().busy })
  end)

  it("finish both plays of one prop's animation", function()
    local game = start {
      cell = "props: { lamp: { img: l, anims: { swing: { frames: [a, b], at: { 1: [{ inc: n }] } } } } }",
      open = "{ parallel: [[{ play: [lamp, swing] }], [{ wait: 50 }, { play: [lamp, swing] }]] }, After",
    }
    act(game, "open")
    assert.same({ { "After" }, { n = 2 } }, { tick(game, 300), game:state().flags })
  end)

  it("go on when a branch is empty", function() assert.same({ "A", "B" }, said(start { open = "{ parallel: [[], [A]] }, B" }, "open")) end)
end)

describe("an intro that leaves the room", function()
  it("runs the new room's onEnter twice, and never the first room's", function()
    local _, lines = start {
      game = "start: { room: cell, intro: [{ goto: yard }, Intro] }",
      cell = "onEnter: [Cell]\nscripts: [{ id: c, do: [CellScript] }]",
      yard = "onEnter: [Yard]\nscripts: [{ id: y, do: [YardScript] }]",
    }
    assert.same({ "Yard", "Intro", "Yard", "YardScript" }, lines)
  end)

  it("can stop a script, or pass its first wait, before it starts", function()
    local _, lines = start {
      game = [[
        start: { room: cell, intro: [{ stopScript: a }, { emit: e }] }
        scripts: [{ id: a, do: [A] }, { id: b, do: [{ waitEvent: e }, B] }]
      ]],
    }
    assert.same({ "B" }, lines)
  end)
end)
