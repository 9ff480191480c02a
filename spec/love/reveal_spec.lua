local content = require "spec.love.content"
local harness = require "spec.love.harness"

local CHARACTERS = {
  "é",
  "x\u{323}\u{301}", -- two marks, with no composed form
  "\u{1F44D}\u{1F3FD}", -- a skin tone
  "\u{1F469}\u{200D}\u{1F469}\u{200D}\u{1F467}", -- a family
  "\u{1F1EB}\u{1F1F7}", -- two flags, side by side
  "\u{1F1EC}\u{1F1E7}",
  "1\u{FE0F}\u{20E3}", -- a keycap
  "\u{915}\u{93F}", -- a consonant and its vowel sign
  "語",
}
local TEXT = table.concat(CHARACTERS)
local STORY = content.story("title: Start\n---\n" .. TEXT .. "\nNext.\n===\n")

describe("revealing text in LÖVE", function()
  it("splits text into whole characters, before any engine is open", function()
    local code = ("return { talewick.characters %q, talewick.characters '', talewick.characters %q }"):format(
      TEXT,
      "e\u{301}\u{1112}\u{1161}\u{11AB}"
    )
    assert.same({ CHARACTERS, {}, { "e\u{301}", "\u{1112}\u{1161}\u{11AB}" } }, harness.run(code))
  end)

  it("shows one more character at each step, and never a part of one", function()
    local code = [[
      local session, steps = assert(talewick.play("game", { text_speed = 5 })), {}
      for frame = 1, 18 do
        session:update(0.1)
        steps[frame] = { session.lines[1].shown, session.lines[1].hidden }
      end
      return steps]]
    local expected = {}
    for frame = 1, 18 do
      expected[frame] = { table.concat(CHARACTERS, "", 1, frame // 2), table.concat(CHARACTERS, "", frame // 2 + 1) }
    end
    assert.same(expected, harness.run(code, STORY))
  end)

  it("completes a line on the first click, and dismisses it on the second", function()
    local code = [[
      local session = assert(talewick.play "game")
      session:update(0)
      session:advance()
      session:update(0)
      local first = session.lines[1].shown
      session:advance()
      session:update(0)
      return { first, session.lines[1].hidden }]]
    assert.same({ TEXT, "Next." }, harness.run(code, STORY))
  end)

  it("shows it all at once at an endless speed, and never dismisses a line that is still appearing", function()
    local code = [[
      local instant = assert(talewick.play("game", { text_speed = math.huge }))
      local slow = assert(talewick.play("game", { text_speed = 0.125, auto_advance = true }))
      instant:update(0)
      pass(slow, 64)
      return { instant.lines[1].shown, slow.lines[1].hidden }]]
    assert.same({ TEXT, "語" }, harness.run(code, STORY))
  end)

  it("raises on what is not text", function()
    local got = harness.run [[return { raised(talewick.characters, "ab\255"), raised(talewick.characters, 7) }]]
    assert.same({ "the text is not UTF-8, at byte 3", "the text must be a string, not a number" }, got)
  end)
end)
