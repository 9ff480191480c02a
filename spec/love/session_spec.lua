local content = require "spec.love.content"
local harness = require "spec.love.harness"

describe("a session in LÖVE", function()
  it("runs nothing before its first update, and then waits on a line for the player", function()
    local code = [[
      local session = assert(talewick.play "game")
      local before = #session.lines
      pass(session, 60)
      return { before, #session.lines, session.lines[1].shown }]]
    assert.same({ 0, 1, "One." }, harness.run(code, content.story()))
  end)

  it("plays lines and a choice to the end, and keeps a question open when its answer is refused", function()
    local code = [[
      local said = {}
      local session = assert(talewick.play("game", { auto_advance = true, on_event = function(event) said[#said + 1] = event.text end }))
      pass(session, 20)
      local choice = session.questions[1]
      local refused, still_open = refusal(session:answer(choice, 3)), #session.questions
      assert(session:answer(choice, 2))
      local again = refusal(session:answer(choice, 1))
      pass(session, 20)
      return { said, refused:match "^%a+", still_open, again:match "^%a+", #session.questions, session.ended.kind, session:advance() }]]
    assert.same({ { "One.", "Two.", "Went right." }, "Refused", 1, "StaleTicket", 0, "end", false }, harness.run(code, content.story()))
  end)

  it("takes its time from update, and counts a stall as a quarter of a second", function()
    local code = [[
      local session = assert(talewick.play "game")
      session:update(3600)
      local after_stall = session.game:view().wait
      pass(session, 0.625)
      local early = #session.lines
      pass(session, 0.125)
      return { after_stall, early, session.lines[1].text }]]
    assert.same({ 750, 0, "Late." }, harness.run(code, content.adventure "[{ wait: 1000 }, Late.]"))
  end)

  it("answers a walk when its time is over", function()
    local code = [[
      local session = assert(talewick.play "game")
      pass(session, 1)
      local half_way = { session.effects[1].name, session.effects[1].elapsed, session.game:position("hero").x, #session.lines }
      pass(session, 1)
      return { half_way, #session.effects, session.lines[1].text }]]
    assert.same({ { "walk", 1000, 150, 0 }, 0, "There." }, harness.run(code, content.adventure "[{ walk: [300, 300] }, There.]"))
  end)

  it("gives a walk only the rest of its time after a load", function()
    local code = [[
      local session = assert(talewick.play "game")
      pass(session, 1.5)
      assert(session:save "walking" and session:load "walking")
      pass(session, 0.375)
      local early = #session.lines
      pass(session, 0.125)
      return { early, #session.lines }]]
    assert.same({ 0, 1 }, harness.run(code, content.adventure "[{ walk: [300, 300] }, There.]"))
  end)

  it("answers a presentation with no length at once, unless the host holds it", function()
    local code = [[
      local free, held = assert(talewick.play "game"), assert(talewick.play("game", { hold = { "phone" } }))
      pass(free, 1)
      pass(held, 60)
      local ringing = { held.questions[1].name, #held.lines }
      assert(held:answer(held.questions[1]))
      pass(held, 1)
      return { free.lines[1].text, ringing, held.lines[1].text }]]
    assert.same({ "Hello?", { "phone", 0 }, "Hello?" }, harness.run(code, content.adventure "[{ phone: ada, do: [Hello?] }]"))
  end)

  it("takes off what a skip withdraws", function()
    local code = [[
      local session = assert(talewick.play "game")
      pass(session, 0.5)
      local before = { #session.lines, #session.effects }
      assert(session.game:skip())
      session:update(0)
      return { before, #session.lines, session.lines[1].text, #session.effects }]]
    local files = content.adventure "[{ cutscene: [{ parallel: [[Slow.], [{ walk: [600, 300] }]] }] }, After.]"
    assert.same({ { 1, 1 }, 1, "After.", 0 }, harness.run(code, files))
  end)

  it("lets a background line run out by itself, and leaves it alone on a click", function()
    local code = [[
      local session = assert(talewick.play "game")
      pass(session, 0.5)
      local during = { session.lines[1].background, session:advance() }
      pass(session, 20)
      return { during, #session.lines }]]
    assert.same({ { true, false }, 0 }, harness.run(code, content.adventure("[]", "scripts: [{ id: mutter, do: [Hm.] }]")))
  end)

  it("shows one line, in the new language, after a switch", function()
    local files = content.adventure "[Hello.]"
    files["game/locales/fr.json"] = '{ "start/intro[0]": "Bonjour." }'
    local code = [[
      local session = assert(talewick.play "game")
      pass(session, 1)
      assert(session.game:set_language "fr")
      pass(session, 1)
      return { #session.lines, session.lines[1].shown }]]
    assert.same({ 1, "Bonjour." }, harness.run(code, files))
  end)

  it("goes back to the question on undo", function()
    local code = [[
      local session = assert(talewick.play("game", { auto_advance = true }))
      pass(session, 20)
      assert(session:answer(session.questions[1], 1))
      session:update(0)
      assert(session:undo())
      session:update(0)
      return { #session.lines, session.questions[1].options[2].text }]]
    assert.same({ 0, "Right" }, harness.run(code, content.story()))
  end)

  it("runs the host's own handlers, and makes a question of one that fails", function()
    local code = [[
      local engine, tries = assert(talewick.new()), 0
      assert(engine:command("greet", { pure = true, run = function(game)
        tries = tries + 1
        assert(tries > 1, "not yet")
        game:say "From the host."
      end }))
      local session = assert(talewick.play("game", { engine = engine }))
      pass(session, 1)
      local fault = session.questions[1]
      assert(session:answer(fault, "retry"))
      pass(session, 1)
      return { fault.kind, fault.message:match "not yet", session.lines[1].text }]]
    assert.same({ "error", "not yet", "From the host." }, harness.run(code, content.adventure "[{ custom: greet }]"))
  end)

  it("names the file and the line of bad content, and a path that is not there", function()
    local files = content.story "title: Start\n---\n<<if>>\n===\n"
    local got = harness.run('return { refusal(talewick.play "./game/"), refusal(talewick.play "nowhere") }', files)
    assert.contains("story.yarn:3:", got[1])
    assert.contains("nowhere", got[2])
    assert.contains("it is in neither the game nor its save folder", got[2])
  end)

  it("raises on a wrong argument or option", function()
    local code = [[
      local session = assert(talewick.play "game")
      return {
        raised(talewick.play),
        raised(talewick.play, "game", "fast"),
        raised(talewick.play, "game", { wacth = true }),
        raised(talewick.play, "game", { watch = "yes" }),
        raised(talewick.play, "game", { text_speed = 0 }),
        raised(talewick.play, "game", { hold = { phone = true } }),
        raised(talewick.play, "game", { autosave = "../up" }),
        raised(talewick.play, "game", { engine = require("talewick").new() }),
        raised(talewick.new, { reader = {} }),
        raised(talewick.new, { plugin = {} }),
        raised(session.update, session),
        raised(session.update, session, -1),
        raised(session.answer, session, 1),
        raised(session.save, session, true),
      }]]
    assert.same({
      "the path must be a string, not a nil",
      "options must be a table, not a string",
      'unknown option "wacth"',
      'option "watch" must be a boolean',
      'option "text_speed" must be above 0',
      'option "hold" must be a list of names',
      'option "autosave": "../up" cannot name a slot: use 1 to 64 of A-Z, a-z, 0-9, "-" and "_"',
      'option "engine" must come from the `new` of talewick.love',
      'option "reader" is not for talewick.love, which reads through love.filesystem',
      'unknown option "plugin"',
      "update takes a number of seconds, 0 or more, not nil",
      "update takes a number of seconds, 0 or more, not -1",
      "answer takes an event that has a ticket",
      "a slot is a string or a whole number, not a boolean",
    }, harness.run(code, content.story()))
  end)
end)

describe("a session that drives conversations", function()
  local TOWN = content.story [[
title: Door
---
-> Unlock <<if false>>
    Inside.
-> Leave
===
title: Wall
---
-> Climb <<if false>>
Too high.
===
title: Slow
---
Ab[pause=500/]cd
===
]]

  local function run(code) return harness.run('local session = assert(talewick.play("game", { idle = true, text_speed = 16 })) ' .. code, TOWN) end

  it("refuses an unavailable option unless the host insists", function()
    local code = [[
      assert(session:start "Door")
      local menu = session:question()
      local refused = select(2, session:answer(menu, 1)).reason
      assert(session:answer(menu, 1, { insist = true }))
      pass(session, 1)
      return { refused, session:line().text }]]
    assert.same({ "option-unavailable", "Inside." }, run(code))
  end)

  it("passes a menu that has no available option", function()
    assert.same({ "Too high.", 0 }, run 'session:start "Wall" session:update(0) return { session:line().text, #session.questions }')
  end)

  it("rests at a pause, unless the player asks for the rest", function()
    local code = [[
      local shown = {}
      session:start "Slow"
      for step = 1, 6 do
        pass(session, 0.125)
        shown[step] = session:line().shown
      end
      session:start "Slow"
      pass(session, 0.25)
      session:advance()
      return { shown, session:line().shown }]]
    assert.same({ { "Ab", "Ab", "Ab", "Ab", "Ab", "Abcd" }, "Abcd" }, run(code))
  end)

  it("clears `ended` at the next start, and does not set it for a channel", function()
    local code = [[
      local ended = {}
      session:start("Slow", { channel = "guard" })
      pass(session, 10)
      ended[1] = { session.ended ~= nil, session:is_running "guard" }
      session:start "Door"
      session:answer(session:question(), 2)
      pass(session, 1)
      ended[2] = session.ended ~= nil
      session:start "Door"
      ended[3] = session.ended ~= nil
      return ended]]
    assert.same({ { false, false }, true, false }, run(code))
  end)

  it("takes a stopped conversation off the screen at once, and leaves the others", function()
    local code = [[
      session:start "Door"
      session:start("Slow", { channel = "guard" })
      session:stop()
      return { #session.questions, session:line "guard".text, session:advance() }]]
    assert.same({ 0, "Abcd", false }, run(code))
  end)

  it("gives its save as a string and takes it back, with no file", function()
    local code = [[
      session:start "Door"
      local saved = session:save()
      session:stop()
      assert(session:load(saved))
      local other = assert(talewick.play("game", { save = saved }))
      pass(session, 1) pass(other, 1)
      local cut_short = refusal(session:load(saved:sub(1, 40))):match "^%a+"
      return { session:question().options[2].text, other:question().options[2].text, cut_short, love.filesystem.getDirectoryItems "saves" }]]
    assert.same({ "Leave", "Leave", "InvalidSave", {} }, run(code))
  end)
end)
