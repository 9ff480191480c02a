-- Menus of topics, hints and guides.
local content = require "spec.support.content"
local stage = require "spec.support.stage"

local act, answer, said, start, texts = stage.act, content.answer, stage.said, stage.start, content.texts_of

local GLOBAL = "globalTalk: { hug: Come here, bye: Leave, byeLine: See you }"
local TOPICS = [[
talk:
  cat:
    - { id: secret, topic: Secret, if: friends, do: [{ say: [cat, Fish] }] }
    - { topic: Hello, do: [{ if: { seen: cell.cat.1 }, then: [Again], else: [First] }, { set: friends }] }
]]

local function menu_of(parts)
  local game = start(parts)
  return game, (select(2, act(game, "talk", "cat")))
end

describe("a menu", function()
  it("offers the topics that hold, then the hug, then goodbye", function()
    local _, menu = menu_of { game = GLOBAL, cell = TOPICS }
    assert.same({ "cat", { "Hello", "Come here", "Leave" } }, { menu.talk, texts(menu) })
  end)

  it("is rebuilt after each topic, which is marked only once it has run", function()
    local game, menu = menu_of { game = GLOBAL, cell = TOPICS }
    local lines
    lines, menu = answer(game, menu, 1)
    assert.same({ { "Hello", "First" }, { "Secret", "Hello", "Come here", "Leave" } }, { lines, texts(menu) })
    assert.same({ false, true, false, false }, stage.each("seen", menu.options))
    lines, menu = answer(game, menu, 2)
    assert.same({ { "Hello", "Again" }, false }, { lines, game:holds { seen = "topic.secret" } })
    assert.same({ { "Secret", "Fish" }, true }, { answer(game, menu, 1), game:holds { seen = "topic.secret" } })
  end)

  it("has the character answer a hug, and stays open", function()
    local game, menu = menu_of { game = GLOBAL .. "\ncharacters: { ann: {}, cat: { hug: Purr } }", cell = TOPICS }
    local lines, again, events = answer(game, menu, 2)
    assert.same({ { "Come here", "Purr" }, { "ann", "cat" } }, { lines, stage.each("speaker", stage.only("line", events)) })
    assert.same(texts(menu), texts(again))
  end)

  it("has a heart for a character with no hug of its own", function()
    local game, menu = menu_of { game = GLOBAL, cell = TOPICS }
    local heart = answer(game, menu, 2)[2]
    assert.is_truthy(heart:find "♥" or heart:find "❤")
  end)

  it("ends with the goodbye line, or in silence", function()
    local game, menu = menu_of { game = GLOBAL, cell = TOPICS }
    assert.same({ { "See you" }, false }, { answer(game, menu, 3), game:view().busy })
    game, menu = menu_of { cell = TOPICS }
    assert.same({ 2, {}, false }, { #menu.options, answer(game, menu, 2), game:view().busy })
  end)

  it("opens with goodbye alone when no topic holds", function()
    local _, menu = menu_of { game = "globalTalk: { bye: Leave }", cell = "talk: { cat: [{ topic: A, if: x, do: [B] }] }" }
    assert.same({ "Leave" }, texts(menu))
  end)

  it("comes back after a goto, with the topics of the room where it began", function()
    local game, menu = menu_of {
      game = GLOBAL,
      cell = "talk: { cat: [{ topic: Out, do: [{ goto: yard }] }] }",
      yard = "talk: { cat: [{ topic: Other, do: [No] }] }",
    }
    menu = select(2, answer(game, menu, 1))
    assert.same({ "yard", "Out", true }, { game:view().room, texts(menu)[1], game:holds { seen = "cell.cat.0" } })
  end)

  it("does not come back once the game has ended", function()
    local game, menu = menu_of { cell = "talk: { cat: [{ topic: Quit, do: [{ end: true }] }] }" }
    assert.same({ "Quit", "end" }, stage.outline(select(3, answer(game, menu, 1))))
  end)

  it("autosaves after each topic", function()
    local game, menu = menu_of { cell = TOPICS }
    assert.equal(1, #stage.only("autosave", select(3, answer(game, menu, 1))))
  end)

  it("keeps the answer to what was shown, and stays open after a bad one", function()
    local game, menu = menu_of { cell = TOPICS }
    for _, number in ipairs { 0, 3, -1 } do
      assert.is_nil((game:answer(menu.ticket, number)))
    end
    assert.same({ "Hello", "First" }, (answer(game, menu, 1)))
  end)

  it("is opened by the talk command, even inside another, and the list goes on", function()
    local game = start {
      cell = [[
        actors: { cat: { char: cat }, bob: { char: bob } }
        talk: { cat: [{ topic: Ask Bob, do: [{ talk: bob }, Back] }], bob: [{ topic: Hi, do: [Ho] }] }
      ]],
      open = "{ talk: cat }, After",
    }
    local _, menu = act(game, "open")
    local log, lines = {}
    for _, number in ipairs { 1, 1, 2, 2 } do
      lines, menu = answer(game, menu, number)
      log[#log + 1] = table.concat(lines, " ") .. " > " .. (menu and menu.talk or "")
    end
    assert.same({ "Ask Bob > bob", "Hi Ho > bob", "Back > cat", "After > " }, log)
  end)
end)

describe("the hint command", function()
  local HINTS = "hints: [{ until: a, lines: [A1, A2] }, { until: b, lines: [B1, { id: b2, text: B2 }] }]"

  it("cycles through the lines of each hint apart", function()
    local open = "{ hint: true }, { set: a }, { hint: true }, { hint: true }, { hint: true }, { unset: a }, { hint: true }"
    assert.same({ "A1", "B1", "B2", "B1", "A2" }, said(start { cell = HINTS, open = open }, "open"))
  end)

  it("takes the hints of the room where the list began, in the player's voice", function()
    local game = start { cell = HINTS, yard = "hints: [{ until: a, lines: [Yard] }]", open = "{ goto: yard }, { hint: true }" }
    local line = stage.first("line", stage.events(game, "open"))
    assert.same({ "A1", "ann" }, { line.text, line.speaker })
  end)

  it("says a talk fallback when none is left", function()
    local game = start { game = "hintVoice: bob\nrules: { fallbacks: { talk: [No idea] } }", open = "{ hint: true }" }
    local line = stage.first("line", stage.events(game, "open"))
    assert.same({ "No idea", "bob" }, { line.text, line.speaker })
  end)

  it("is not given by a hint item that lies in the room", function()
    assert.same({ "..." }, said(start { game = "hintItem: key", cell = HINTS .. "\nhotspots: { key: {} }" }, "talk", "key"))
  end)
end)

describe("a guide", function()
  local GUIDE = "{ guide: { verb: push, target: door, say: Push it } }, Well done"

  local function guided(parts)
    parts.open = parts.open or GUIDE
    local game = start(parts)
    return game, stage.events(game, "open")
  end

  it("says its line, and lets the player act", function()
    local game, events = guided {}
    assert.same({ "Push it" }, stage.each("text", stage.only("line", events)))
    assert.same({ kind = "begin", name = "guide", verb = "push", target = "door" }, stage.first("begin", events))
    assert.same({ false, { verb = "push", target = "door" } }, { game:view().busy, game:view().guide })
  end)

  it("repeats its line for any other action or a walk, which do not happen", function()
    local game = guided { pull = "{ set: pulled }" }
    assert.same({ { "Push it" }, { "Push it" }, {} }, { said(game, "pull"), said(game, "push", "cat"), game:state().flags })
    assert(game:walk(10, 300))
    assert.same({ { "Push it" }, { 320, 360 } }, { content.run(game), stage.at(game, "hero") })
  end)

  it("lets the action finish before its own list goes on", function()
    local game = guided { push = "Pushing, { wait: 100 }, Pushed" }
    assert.same({ { "Pushing" }, true }, { said(game, "push"), game:view().busy })
    assert.same({ "Pushed", "Well done" }, (stage.tick(game, 100)))
    assert.is_nil(game:view().guide)
  end)

  it("takes its target as either of two things", function()
    for _, target in ipairs { "rope", "door" } do
      local game = guided { open = "{ guide: { verb: use, target: " .. target .. ", say: Do } }, Well done" }
      assert.same({ "...", "Well done" }, said(game, "use", "rope", "door"))
    end
  end)

  it("can begin inside the action of another", function()
    local game = guided { push = "{ guide: { verb: pull, target: door, say: Now pull } }, Both", pull = "Pulled" }
    assert.same({ { "Now pull" }, { "Now pull" } }, { said(game, "push"), said(game, "push") })
    assert.same({ "Pulled", "Both", "Well done" }, said(game, "pull"))
  end)

  it("holds scripts back", function()
    local game = guided { game = "scripts: [{ id: s, do: [{ waitUntil: go }, Script] }]", open = "{ set: go }, " .. GUIDE }
    assert.same({}, (stage.tick(game, 1000)))
    act(game, "push")
    assert.same({ "Script" }, (stage.tick(game, 250)))
  end)

  it("cannot be left by travelling or switching", function()
    local game = guided {
      game = "players: { ids: [ann, bob] }\nmap: { places: { out: { room: yard } } }\nstart: { room: cell, unlocked: [out] }",
    }
    game:travel "out"
    content.run(game)
    game:switch "bob"
    content.run(game)
    assert.same({ "cell", "ann", "push" }, { game:view().room, game:view().player, game:view().guide.verb })
  end)

  it("in the intro holds back the room's onEnter", function()
    local game, lines = start { game = "start: { room: cell, intro: [" .. GUIDE .. "] }", cell = "onEnter: [Here]" }
    assert.same({ { "Push it" }, { "...", "Well done", "Here" } }, { lines, said(game, "push") })
  end)
end)
