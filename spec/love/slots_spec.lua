local content = require "spec.love.content"
local harness = require "spec.love.harness"
local scratch = require "spec.support.scratch"

local AT_SECOND_LINE = [[
  local session = assert(talewick.play("game", { text_speed = math.huge }))
  session:update(0)
  session:advance()
  session:update(0)
]]

describe("slots in LÖVE", function()
  it("carries a game to another run, and to the command line", function()
    local home = harness.home()
    harness.run(AT_SECOND_LINE .. "assert(session:save(1))", content.story(), home)
    local code = [[
      local causes = {}
      local session = assert(talewick.play("game", { on_event = function(event) causes[#causes + 1] = event.cause end }))
      session:update(0)
      assert(session:load "1")
      session:update(0)
      return { #session.lines, session.lines[1].text, causes }]]
    assert.same({ 1, "Two.", { "load" } }, harness.run(code, content.story(), home))
    local game = scratch.folder(content.story()) .. "/game"
    local ran = scratch.talewick({ "play", game, "--script=-" }, { input = "load " .. home.saves .. "/saves/1.json" })
    assert.equal(0, ran.status)
    assert.equal(2, select(2, ran.out:gsub("Two%.", "")))
  end)

  it("loads a finished game as finished, and an earlier save as not", function()
    local code = [[
      local session = assert(talewick.play("game", { auto_advance = true }))
      assert(session:save "start")
      pass(session, 20)
      assert(session:save "end" and session:load "start")
      session:update(0)
      local is_over = session.ended ~= nil
      assert(session:load "end")
      session:update(0)
      return { is_over, session.ended ~= nil }]]
    assert.same({ false, true }, harness.run(code, content.story "title: Start\n---\nBye.\n===\n"))
  end)

  it("lists, replaces and deletes them, and leaves no other file", function()
    local home = harness.home { ["mine/notes.txt"] = "", ["mine/a.json.1.part"] = "" }
    local code = [[
      local session, names = assert(talewick.play("game", { saves = "mine" })), {}
      assert(session:save "b" and session:save "a" and session:save "a" and session:save "gone")
      assert(session:delete "gone" and session:delete "never")
      for index, slot in ipairs(session:slots()) do names[index] = slot.name .. " " .. type(slot.time) end
      return names]]
    assert.same({ "a number", "b number" }, harness.run(code, content.story(), home))
    assert.equal("a.json\na.json.1.part\nb.json\nnotes.txt\n", harness.shell('LC_ALL=C ls "$1/mine"', home.saves))
  end)

  it("saves by itself after an action", function()
    local code = [[
      local session = assert(talewick.play("game", { autosave = "auto" }))
      pass(session, 1)
      assert(session.game:act("look", "rug"))
      pass(session, 1)
      local other = assert(talewick.play "game")
      assert(other:load "auto")
      return other.game:state().inventory]]
    assert.same({ "coin" }, harness.run(code, content.adventure "[]"))
  end)

  it("refuses an empty slot, a damaged one and a bad name, and the game goes on", function()
    local home = harness.home { ["saves/cut.json"] = '{"format":"talewick-save","ver' }
    local code = AT_SECOND_LINE
      .. [[
      local refusals = { refusal(session:load "none"), refusal(session:load "cut") }
      for _, name in ipairs { "../conf", "", ("a"):rep(65), 1.5 } do refusals[#refusals + 1] = refusal(session:save(name)) end
      local line = session.lines[1].text
      session:advance()
      session:update(0)
      return { refusals, line, session.questions[1].kind, session:save(("a"):rep(64)) }]]
    local refusals, line, question, longest = table.unpack(harness.run(code, content.story(), home))
    assert.contains("InvalidSave: saves/none.json: error: nothing is saved in this slot", refusals[1])
    assert.contains("saves/cut.json:1:", refusals[2])
    for index = 3, 6 do
      assert.contains("cannot name a slot", refusals[index])
    end
    assert.same({ "Two.", "choice", true }, { line, question, longest })
  end)

  it("keeps the old save when the disk fills half way through the new one", function()
    local home = harness.home { ["saves/1.json"] = "old" }
    local code = AT_SECOND_LINE
      .. [[
      local write = love.filesystem.write
      function love.filesystem.write(path, bytes)
        write(path, bytes:sub(1, 9))
        return nil, "no space left"
      end
      return refusal(session:save(1))]]
    assert.contains("saves/1.json: error: cannot write this file: no space left [WriteFailed]", harness.run(code, content.story(), home))
    assert.equal("1.json\nold", harness.shell('cd "$1/saves" && ls && cat 1.json', home.saves))
  end)

  it("replaces only a save, whole or damaged, and keeps its mode", function()
    local before = { notes = '{"volume": 3}', locked = '{"format":"talewick-save"}', cut = '{"format":"tal', zeros = "\0\0\0" }
    local home = harness.home()
    for name, text in pairs(before) do
      scratch.write(home.saves .. "/saves/" .. name .. ".json", text)
    end
    harness.shell('cd "$1/saves" && chmod 444 locked.json && chmod 664 cut.json', home.saves)
    local code = AT_SECOND_LINE
      .. [[
      assert(session:save "cut" and session:save "zeros" and session:load "cut" and session:load "zeros")
      return { refusal(session:save "notes"), refusal(session:save "locked") }]]
    local refusals = harness.run(code, content.story(), home)
    assert.contains("notes.json: error: this file is not a save", refusals[1])
    assert.contains("locked.json: error: this file is read-only", refusals[2])
    local left = harness.shell('cd "$1/saves" && stat -c %a cut.json && ls && cat notes.json locked.json', home.saves)
    assert.equal("664\ncut.json\nlocked.json\nnotes.json\nzeros.json\n" .. before.notes .. before.locked, left)
  end)

  it("does not hide a file of the game behind a slot of the same path", function()
    local files = content.story()
    files["data/settings.json"] = "{}"
    local code = 'return refusal(assert(talewick.play("game", { saves = "data" })):save "settings")'
    assert.contains("this file is not a save", harness.run(code, files))
  end)

  it("warns of an autosave that cannot be written", function()
    local code = [[
      local warning
      local function on_event(event) warning = event.kind == "warning" and event or warning end
      pass(assert(talewick.play("game", { autosave = "auto", on_event = on_event })), 1)
      return warning.error.code]]
    assert.equal("WriteFailed", harness.run(code, content.adventure "[]", harness.home { saves = "a file in the way" }))
  end)
end)
