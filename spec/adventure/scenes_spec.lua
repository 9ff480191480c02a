-- Cutscenes, calls, minigames, the map, endings and music.
local content = require "spec.support.content"
local stage = require "spec.support.stage"

local act, answer, begin, first, outline, start = stage.act, content.answer, stage.begin, stage.first, stage.outline, stage.start

local function skip(game)
  assert(game:skip())
  return content.run(game)
end

-- Opens the door, and skips at the first thing that waits.
local function skipped(parts)
  local game = start(parts)
  begin(game, "open")
  return game, skip(game)
end

describe("a cutscene", function()
  it("is enclosed by begin and finish, and only it can be skipped", function()
    local game = start { open = "Before, { cutscene: [Inside] }, After" }
    local line = begin(game, "open")[1]
    assert.is_false(game:view().skippable)
    assert.refused("nothing-to-skip", {}, game:skip())
    local events = select(3, answer(game, line))
    assert.same({ "begin", "Inside", "finish", "After" }, outline(events))
    assert.same({ kind = "finish", name = "cutscene" }, first("finish", events))
  end)

  it("withdraws its open line when skipped, and the list goes on at its own pace", function()
    local game = start { open = "{ cutscene: [One, Two, { set: a }] }, After" }
    local line = first("line", begin(game, "open"))
    assert.is_true(game:view().skippable)
    local events = select(3, skip(game))
    assert.same({ "withdrawn", "finish", "After" }, outline(events))
    assert.same({ line.ticket, true, { a = true } }, { events[1].closes, events[2].skipped, game:state().flags })
  end)

  it("drops what is only shown, and still sends music and toasts", function()
    local _, _, _, events = skipped {
      open = [[{ cutscene: [{ wait: 9000 }, { sfx: a }, { shake: 5 }, { toast: Hi }, { walk: [1, 2] }, { music: tune },
        { anim: [cat, hiss] }, { spring: { target: hero } }, { guide: { verb: push, target: door, say: Push } }, Line] }]],
    }
    assert.same({ "toast", "music", "finish" }, outline(events))
  end)

  it("ends in the same state, skipped or not", function()
    local parts = {
      cell = "props: { lamp: { img: l, anims: { swing: { frames: [a, b], at: { 1: [{ inc: n }] } } } } }",
      yard = "onEnter: [Air, { wait: 100 }, { gain: coin }]",
      game = "events: [{ on: e, do: [Heard, { wait: 100 }, { gain: key }] }]",
      open = [=[{ cutscene: [{ wait: 10 }, { emit: e }, { play: [lamp, swing] }, { anim: [cat, hiss], at: { 9: [{ inc: n, by: 10 }] } },
        { hide: lamp, fade: 50 }, { parallel: [[{ wait: 300 }, { set: [last, slow] }], [{ wait: 200 }, { set: [last, quick] }]] },
        { goto: yard, at: [5, 6] }] }]=],
    }
    local game, lines = skipped(parts)
    local watched = start(parts)
    act(watched, "open")
    for _ = 1, 40 do
      stage.tick(watched, 100)
    end
    assert.same({ {}, { n = 11, last = "slow" }, { "rope", "key", "coin" } }, { lines, game:state().flags, game:state().inventory })
    assert.same(watched:state(), game:state())
    assert.same(watched:view(), game:view())
  end)

  it("leaves characters at the end of the walks and flights that were skipped", function()
    local game = skipped { open = "{ cutscene: [{ walk: [20, 360] }, { launch: { target: cat, from: [0, 0], to: [70, 80] } }] }" }
    assert.same({ { 20, 360 }, { 70, 80 } }, { stage.at(game, "hero"), stage.at(game, "cat") })
  end)

  it("still asks its choices, and stays skipped after them", function()
    local game, _, choice = skipped { open = "{ cutscene: [One, { choice: [{ text: Yes, do: [Two, { set: a }] }] }, Three] }, After" }
    assert.same({ { "After" }, { a = true } }, { answer(game, choice, 1), game:state().flags })
  end)

  it("keeps a question open that was open when it was skipped", function()
    local game = start { open = "{ cutscene: [{ choice: [{ text: Yes, do: [{ set: a }] }] }, Two] }, After" }
    local _, choice = act(game, "open")
    assert.same({}, stage.only("withdrawn", select(3, skip(game))))
    assert.same({ { "After" }, { a = true } }, { answer(game, choice, 1), game:state().flags })
  end)

  it("inside another is skipped alone", function()
    local _, lines = skipped { open = "{ cutscene: [{ cutscene: [One, Two] }, Outer] }, { cutscene: [Next] }" }
    assert.same({ "Outer", "Next" }, lines)
  end)

  it("is skipped with those that it holds", function()
    local _, lines, _, events = skipped { open = "{ cutscene: [One, { cutscene: [Inner] }, Two] }, After" }
    assert.same({ { "After" }, #stage.only("begin", events) + 1 }, { lines, #stage.only("finish", events) })
  end)

  it("withdraws the lines of all its parallel lists", function()
    local _, _, _, events = skipped { open = "{ cutscene: [{ parallel: [[A, B], [C, { parallel: [[D], [E]] }]] }] }, After" }
    assert.same({ "withdrawn", "withdrawn", "finish", "After" }, outline(events))
  end)

  it("counts the time already waited when it orders its parallel lists", function()
    local game = start {
      open = "{ cutscene: [{ parallel: [[{ wait: 1000 }, { gain: key }], [{ wait: 600 }, { wait: 600 }, { gain: coin }]] }] }",
    }
    act(game, "open")
    stage.tick(game, 700)
    skip(game)
    assert.same({ "rope", "key", "coin" }, game:state().inventory)
  end)

  it("does not hurry a list that runs beside it", function()
    local game, lines = skipped { open = "{ parallel: [[{ cutscene: [{ wait: 5000 }, In] }], [{ wait: 500 }, Beside]] }" }
    assert.same({ {}, {}, { "Beside" } }, { lines, stage.tick(game, 499), (stage.tick(game, 1)) })
  end)

  it("is finished for the host when the game ends inside it", function()
    local events = stage.events(start { open = "{ cutscene: [{ end: true }, Never] }" }, "open")
    assert.same({ "begin", "finish", "end" }, outline(events))
  end)
end)

describe("a call", function()
  it("rings, waits to be picked up, and hangs up", function()
    local game = start { open = "{ phone: [bob, cat], do: [{ say: [bob, Hello] }] }, After" }
    local events = begin(game, "open")
    local ring = first("phone", events)
    assert.same({ { who = { "bob", "cat" }, names = { "Bob", "Cat" } }, {} }, { ring.args, stage.only("line", events) })
    events = select(3, answer(game, ring))
    assert.same({ "begin", "Hello", "finish", "After" }, outline(events))
    assert.same({ kind = "begin", name = "phone", who = { "bob", "cat" } }, events[1])
  end)

  it("still rings in a skipped cutscene", function()
    local game, lines, _, events = skipped { open = "{ cutscene: [One, { phone: bob, do: [Two, { set: a }] }] }" }
    assert.same({ {}, { a = true } }, { lines, game:state().flags })
    assert.is_number(first("phone", events).ticket)
  end)
end)

describe("a minigame", function()
  local PARTS = { open = "{ minigame: pipes, params: { cols: 4 }, then: [Then] }, After" }

  it("keeps its result, if any, in a flag, and always goes on", function()
    for _, result in ipairs { "won", "passed", "skipped", "failed", "disabled", false } do
      local game = start(PARTS)
      local _, asked = act(game, "open")
      assert.same({ "minigame", { id = "pipes", params = { cols = 4 } } }, { asked.key, asked.args })
      assert.same({ "Then", "After" }, (answer(game, asked, result or nil)))
      assert.same({ ["minigame.pipes"] = result or nil }, game:state().flags)
    end
  end)

  it("refuses a result that it does not have", function()
    local game = start(PARTS)
    assert.refused("answer-not-outcome", { answer = '"wno"' }, game:answer(select(2, act(game, "open")).ticket, "wno"))
  end)
end)

describe("the map", function()
  local function opened()
    local game = start {
      game = "map: { places: { home: { name: Home, room: cell }, out: { name: Out, room: yard }, far: { name: Far, room: yard } } }",
      yard = "onEnter: [Air]",
      open = "{ unlock: out }, { map: true }, After",
    }
    return game, (select(2, act(game, "open")))
  end

  it("offers the unlocked places alone, and enters the one chosen", function()
    local game, map = opened()
    assert.same({ "map", { "out" } }, { map.key, stage.each("id", map.args.places) })
    assert.refused("place-locked", { name = "far" }, game:answer(map.ticket, "far"))
    assert.same({ { "Air", "After" }, "yard" }, { answer(game, map, "out"), game:view().room })
  end)

  it("can be cancelled", function()
    local game, map = opened()
    assert.same({ { "After" }, "cell" }, { answer(game, map, "cancel"), game:view().room })
  end)

  it("is answered by travelling", function()
    local game = opened()
    assert(game:travel "out")
    assert.same({ "Air", "After" }, (content.run(game)))
  end)
end)

describe("the end", function()
  for _, key in ipairs { "ending", "reveal" } do
    it("by " .. key .. " opens the sealed card, runs its list, and stops everything", function()
      local game = start {
        game = "ending: { file: card.bin, guess: { flag: pick } }",
        open = "{ set: [pick, red] }, { " .. key .. ": true, after: [Last] }, Never",
      }
      local card = first("ending", begin(game, "open"))
      assert.same({ "red", false }, { card.args.guessed, game:state().done })
      local events = select(3, answer(game, card))
      assert.same({ { "Last", "end" }, true, true }, { outline(events), first("end", events).ending, game:state().done })
    end)
  end

  it("stops every enclosing list and the listeners still to come", function()
    local game = start { game = "events: [{ on: e, do: [{ end: true }] }, { on: e, do: [No] }]", open = "{ once: [{ emit: e }, No] }, No" }
    assert.same({ "end" }, outline(stage.events(game, "open")))
  end)

  it("can be played on from its save only with keepPlaying", function()
    for _, keep in ipairs { true, false } do
      local parts = { open = ("{ end: true, credits: true, title: Fin, keepPlaying: %s }, Never"):format(keep), push = "More" }
      local game = start(parts)
      local ended = first("end", stage.events(game, "open"))
      assert.same({ true, "Fin", keep }, { ended.credits, ended.title, ended.keepPlaying or false })
      assert.refused("game-over", {}, game:act("push", "door"))
      local loaded, lines = start(parts, { save = game:save() })
      assert.same({ {}, not keep, keep }, { lines, loaded:state().done, loaded:act("push", "door") or false })
    end
  end)
end)

describe("music", function()
  for _, case in ipairs {
    { "comes back after a pop", "{ push: a }, { push: b }, { pop: true }", "a" },
    { "comes back to the room's", "{ push: a }, { pop: true }", "theme" },
    { "is replaced on top of the stack", "{ push: a }, b, { pop: true }", "theme" },
    { "is left as it is by short pieces", "{ once: a }, { stinger: b }", "theme" },
    { "stops", "{ stop: true }", nil },
    { "comes back to silence", "{ stop: true }, { push: a }, { pop: true }", nil },
  } do
    it(case[1], function()
      local game = start { cell = "music: theme", open = case[2]:gsub("[^,]+", "{ music: %0 }") }
      act(game, "open")
      assert.equal(case[3], game:view().music)
    end)
  end

  it("tells the host what a pop brings back", function()
    local events = stage.events(start { cell = "music: theme", open = "{ music: { push: a } }, { music: { pop: true } }" }, "open")
    assert.same({ { action = "push", id = "a" }, { action = "pop", id = "theme" } }, stage.args("music", events))
  end)

  it("plays on into a room that has none", function()
    local game = start { cell = "music: theme", open = "{ goto: yard }" }
    assert.same({ {}, "theme" }, { stage.args("music", stage.events(game, "open")), game:view().music })
  end)
end)
