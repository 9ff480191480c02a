local content = require "spec.love.content"
local harness = require "spec.love.harness"

local WATCHING = [[
  local told = {}
  local function on_event(event)
    told[#told + 1] = event.cause or event.error and event.file .. ":" .. event.line or nil
  end
  local session = assert(talewick.play("game", { watch = true, on_event = on_event }))
  local story = love.filesystem.read "game/story.yarn"
  pass(session, 2)
]]

describe("reloading in LÖVE", function()
  it("shows an edit of the same size, made in the same second, once", function()
    local code = WATCHING
      .. [[
      edit("game/story.yarn", (story:gsub("One", "Uno")))
      pass(session, 3)
      return { told, #session.lines, session.lines[1].shown }]]
    assert.same({ { "reload" }, 1, "Uno." }, harness.run(code, content.story()))
  end)

  it("goes on through a broken edit, warns once, and takes the mended file", function()
    local code = WATCHING
      .. [[
      edit("game/story.yarn", (story:gsub("Ada: Two", "<<if>>\nAda: Two")))
      pass(session, 3)
      session:advance()
      session:update(0)
      local meanwhile = session.lines[1].text
      edit("game/story.yarn", (story:gsub("Two", "Mended")))
      pass(session, 1)
      return { told, meanwhile, session.lines[1].text }]]
    assert.same({ { "game/story.yarn:4", "reload" }, "Two.", "Mended." }, harness.run(code, content.story()))
  end)

  it("sees a mod come and go in the save folder, and takes no notice of a save", function()
    local code = WATCHING
      .. [[
      local function last_plugin() return table.remove(session.engine:plugins "game").name end
      assert(session:save(1))
      pass(session, 1)
      local after_save = #told
      love.filesystem.write("mods/late.lua", "")
      pass(session, 1)
      local with_mod = last_plugin()
      love.filesystem.remove "mods/late.lua"
      pass(session, 1)
      return { after_save, with_mod, last_plugin() ~= "late", told[1], told[2] }]]
    assert.same({ 0, "late", true, "reload", "reload" }, harness.run(code, content.story()))
  end)

  it("sees an edit that keeps the size and the time of an old file, when it watches and when it is asked", function()
    local code = [[
      local session = assert(talewick.play("game", { watch = true }))
      local story = love.filesystem.read "game/story.yarn"
      local function edit_unseen(word)
        edit("game/story.yarn", (story:gsub("One", word)))
        os.execute(("touch -d 2020-01-01 '%s/game/story.yarn'"):format(love.filesystem.getSource()))
      end
      pass(session, 2)
      edit_unseen "Uno"
      pass(session, 2)
      local watched = session.lines[1].text
      edit_unseen "Ein"
      assert(session:reload())
      session:update(0)
      return { watched, session.lines[1].text }]]
    local folder = harness.game(code, content.story())
    harness.shell('touch -d 2020-01-01 "$1/game/story.yarn"', folder)
    assert.same({ "Uno.", "Ein." }, harness.start(folder, { cpath = harness.INSTALLED }))
  end)

  it("waits to be asked when it is not watching", function()
    local code = [[
      local session = assert(talewick.play "game")
      pass(session, 1)
      edit("game/story.yarn", (love.filesystem.read("game/story.yarn"):gsub("One", "Uno")))
      pass(session, 3)
      local before = session.lines[1].text
      assert(session:reload())
      session:update(0)
      return { before, session.lines[1].text }]]
    assert.same({ "One.", "Uno." }, harness.run(code, content.story()))
  end)
end)
