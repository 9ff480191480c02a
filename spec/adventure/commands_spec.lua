local content = require "spec.support.content"

local act, start, door = content.act, content.start, content.door

local function open_door(game)
  return act(game, "open", "door")
end

local function times(count, game)
  local lines = {}
  for index = 1, count do
    lines[index] = open_door(game)[1] or "-"
  end
  return table.concat(lines)
end

local function kinds(events)
  local list = {}
  for index, event in ipairs(events) do
    list[index] = event.kind
  end
  return list
end

describe("commands", function()
  it("set, unset and count flags", function()
    local game = start(door {
      { set = "a" },
      { set = { "b", "x" } },
      { set = { "c", 0.5 } },
      { inc = "c", by = 2.5 },
      { inc = "b" },
      { set = "d" },
      { unset = "d" },
      { inc = "e", by = -1 },
    })
    open_door(game)
    assert.same({ a = true, b = 1, c = 3, e = -1 }, game:state().flags)
  end)

  it("keep the bag in the order gained, with no item twice", function()
    local game = start(
      door { { gain = "key" }, { gain = "key" }, { used = { "rope", "key" } }, { lose = "rope" }, { gain = "rope" } }
    )
    open_door(game)
    assert.same({ { "key", "rope" }, { "key" } }, { game:state().inventory, game:state().used })
  end)

  it("tell the host all about a line", function()
    local text = ("x"):rep(40)
    local _, _, events =
      open_door(start(door { "Hi.", { say = { "bob", text }, id = "l", shout = true, voice = "v" } }))
    assert.same({
      { kind = "line", ticket = 1, text = "Hi.", speaker = "ann", name = "Ann", ms = 2200 },
      {
        kind = "line",
        ticket = 2,
        text = text,
        speaker = "bob",
        name = "Bob",
        ms = 2800,
        id = "l",
        shout = true,
        voice = "v",
      },
      { kind = "autosave" },
    }, events)
  end)

  it("choose words by a flag, and show a malformed switch as written", function()
    local line = "{mood?calm=Hello|2=Two|*=Hm} {x?a=A|b=B} {mood?calm} {y?a=1|a=2}"
    local lines = open_door(start(door { line, { set = { "mood", 2 } }, line }))
    assert.same({ "Hm A {mood?calm} {y?a=1|a=2}", "Two A {mood?calm} {y?a=1|a=2}" }, lines)
  end)

  it("send effects with no ticket", function()
    local _, _, events =
      open_door(start(door { { sfx = "creak", caption = "[creak]" }, { toast = "Open" }, { shake = 400 } }))
    assert.same({ kind = "present", name = "sfx", args = { id = "creak", caption = "[creak]" } }, events[1])
    assert.same({ { text = "Open" }, { ms = 400 } }, { events[2].args, events[3].args })
  end)

  it("count once, nth and cycle", function()
    assert.equal("a---", times(4, start(door { { once = { "a" } } })))
    assert.equal("abcc", times(4, start(door { { nth = { { "a" }, { "b" }, { "c" } } } })))
    assert.equal("abab", times(4, start(door { { cycle = { { "a" }, { "b" } } } })))
  end)

  it("take random branches evenly, never one twice running", function()
    local taken = times(900, start(door { { random = { { "a" }, { "b" }, { "c" } } } }))
    assert.is_nil(taken:find "(.)%1")
    assert.near(150, select(2, taken:gsub("ab", "")), 35)
    assert.near(150, select(2, taken:gsub("ac", "")), 35)
  end)

  it("let chance be forced, but not to what cannot come up", function()
    local game = start(door { { random = { { "a" }, { "b" }, { "c" } } } })
    for _, forced in ipairs { 3, 1, 2, 1 } do
      assert(game:chance(forced))
      assert.equal(("abc"):sub(forced, forced), times(1, game))
    end
    assert(game:chance(1))
    assert.fault("forced-impossible", { outcome = 1 }, (select(2, open_door(game))))
  end)

  it("offer the options that hold, and a once option only once", function()
    local game = start(door {
      {
        choice = {
          { id = "ask", text = "Ask", once = true, ["do"] = { { set = "asked" } } },
          { text = "Thank", ["if"] = "asked", once = true, img = "card", ["do"] = { "Bye." } },
        },
      },
      "After.",
    })
    local _, choice = open_door(game)
    assert.same({ { text = "Ask", id = "ask", enabled = true } }, choice.options)
    assert.same({ "Ask", "After." }, (content.answer(game, choice, 1)))
    _, choice = open_door(game)
    assert.same({ { text = "Thank", img = "card", enabled = true } }, choice.options)
    assert.same({ "Thank", "Bye.", "After." }, (content.answer(game, choice, 1)))
    assert.same({ "After." }, (open_door(game)))
  end)

  it("enter a room, run its onEnter, and go on in the room where they began", function()
    local definition = door { { ["goto"] = "yard" }, { emit = "bell" }, "Out." }
    definition.rooms[1].events = { { on = "bell", ["do"] = { "cell hears" } } }
    definition.rooms[2] =
      { id = "yard", onEnter = { "Air!", { emit = "bell" } }, events = { { on = "bell", ["do"] = { "yard hears" } } } }
    local lines, _, events = open_door(start(definition))
    assert.same({ kind = "room", room = "yard", name = "yard" }, events[1])
    assert.same({ "Air!", "yard hears", "cell hears", "Out." }, lines)
  end)

  it("begin with the room, the intro and then onEnter", function()
    local _, lines, _, events =
      start(content.game({ onEnter = { "Here." } }, { start = { room = "cell", intro = { "Once." } } }))
    assert.same({ { "Once.", "Here." }, { "room", "line", "line", "autosave" } }, { lines, kinds(events) })
  end)

  it("run every listener whose turn finds its condition true", function()
    local events = {
      { on = "e", once = true, ["do"] = { "1", { set = "x" } } },
      { on = "e", ["if"] = "x", ["do"] = { "2", { unset = "x" } } },
      { on = "e", ["do"] = { "3" } },
    }
    assert.same(
      { "1", "2", "3", "3" },
      (open_door(start(door({ { emit = "e" }, { emit = "e" }, { emit = "unheard" } }, { events = events }))))
    )
  end)

  it("stop an event that emits itself, with an error that can be cancelled", function()
    local game = start(door({ { emit = "e" } }, { events = { { on = "e", ["do"] = { { emit = "e" } } } } }))
    local suspect = "an event emit itself, or a room's onEnter go to that room"
    assert.fault("lists-too-deep", { suspect = suspect }, (select(2, open_door(game))))
    assert(game:cancel())
    assert.is_false(game:view().busy)
  end)

  it("take time only from tick, however it is cut up", function()
    for _, ticks in ipairs { { 1000 }, { 499, 2, 499 }, { 250, 250, 250, 250 } } do
      local game = start(
        door { { wait = 500 }, { parallel = { { { wait = 100 } }, { { wait = 300 } } } }, { wait = 200 }, "Done." }
      )
      local lines = open_door(game)
      for _, milliseconds in ipairs(ticks) do
        assert.same({}, lines)
        assert(game:tick(milliseconds))
        lines = content.run(game)
      end
      assert.same({ "Done." }, lines)
    end
  end)

  it("keep several tickets open in parallel, and go on when every branch has finished", function()
    local game = start(door { { parallel = { { "left" }, { "right" } } }, "both" })
    assert(game:act("open", "door"))
    local left, right = game:next(), game:next()
    assert.same({ "left", "right" }, { left.text, right.text })
    assert(game:answer(right.ticket))
    assert.is_nil(game:next())
    assert.same({ "both" }, (content.answer(game, left)))
  end)

  it("withdraw what is open when the game ends", function()
    local game = start(door { { parallel = { { "talking" }, { { ["end"] = true }, "never" } } } })
    assert(game:act("open", "door"))
    local line = game:next()
    local _, _, events = content.run(game)
    assert.same({ { kind = "withdrawn", closes = line.ticket }, { kind = "autosave" }, { kind = "end" } }, events)
    assert.refused("ticket-closed", { ticket = 1 }, game:answer(line.ticket))
  end)
end)

describe("conditions", function()
  local flags = { yes = true, zero = 0, blank = "", one = 1, word = "0" }
  for _, case in ipairs {
    { "yes", true },
    { "!yes", false },
    { "zero", false },
    { "blank", false },
    { "word", true },
    { "!unset", true },
    { { flag = "one" }, true },
    { { flag = "one", eq = 1.0 }, true },
    { { flag = "one", eq = true }, false },
    { { flag = "unset", eq = false }, false },
    { { flag = "one", gte = 1 }, true },
    { { flag = "word", gte = 0 }, false },
    { { flag = "one", lt = 1 }, false },
    { { flag = "unset", lt = -5 }, true },
    { { flag = "one", gte = 0, lt = 1 }, true },
    { { has = "rope" }, true },
    { { ["not"] = { has = "key" } }, true },
    { { all = {} }, true },
    { { any = {} }, false },
    { { all = { "yes", "zero" } }, false },
    { { any = { "zero", "yes" } }, true },
    { { room = "cell" }, true },
    { { visited = "cell" }, true },
    { { seen = "choice.x" }, false },
  } do
    it(require("dkjson").encode(case[1]) .. " is " .. tostring(case[2]), function()
      local commands = { { ["if"] = case[1], ["then"] = { "true" }, ["else"] = { "false" } } }
      local game = start(door(commands, { start = { room = "cell", inventory = { "rope" }, flags = flags } }))
      assert.same({ tostring(case[2]) }, (open_door(game)))
    end)
  end
end)
