local harness = require "spec.love.harness"
local in_window = require "spec.love.window"
local scratch = require "spec.support.scratch"

local GAME = [[
id: test
title: Test
hero: me
characters: { me: { name: Me } }
start: { room: hall }
items: { key: { name: key } }
rooms:
  - id: hall
    name: Hall
    hotspots: { mat: { name: mat }, door: { name: door } }
    look: { mat: A mat. }
    on:
      - { verb: take, a: mat, do: [{ gain: key }, { sfx: rustle, caption: It rustles. }, { toast: Got one. }] }
      - { verb: use, a: key, b: door, do: [{ end: true }] }
      - { verb: push, a: door, do: [{ minigame: darts }, { set: played }] }
]]
local LAYOUT = "hotspots: { mat: { rect: [300, 340, 60, 20] }, door: { poly: [[400, 100], [500, 100], [400, 300]] } }"

local function adventure(more)
  local files = more or {}
  files["game/game.yaml"], files["game/layout/hall.yaml"] = GAME, LAYOUT
  return files
end

local function story(body) return { ["game/stories/tale.yarn"] = "title: Start\n" .. body .. "\n===\n" } end

describe("the stock player", function()
  it("plays what `talewick new game` writes", function()
    local folder = scratch.folder()
    assert.equal(0, scratch.talewick({ "new", "game", "first", "--output", folder .. "/game.yaml" }).status)
    local code = [[
      local app = begin()
      player.settle()
      player.click("thing " .. player.view().targets[1].id, 2)
      return { player.view().room, #app.session.lines }]]
    assert.same({ "kitchen", 1 }, in_window(code, { ["game/game.yaml"] = scratch.read(folder .. "/game.yaml") }))
  end)

  it("is played to its end by the keyboard alone", function()
    local code = [[
      local app = player.start {}
      local function choose(...)
        for _, id in ipairs { ... } do
          for _ = 1, 30 do
            if app.screen.regions.focus ~= id then player.press "tab" end
          end
          player.press "return"
        end
        player.frames(20)
      end
      player.press "return"
      player.frames(4)
      choose("verb take", "thing mat")
      local notices = { shows "|It rustles.|", shows "|Got one.|" }
      player.press("escape", "down", "down")
      local steered = app.screen.regions.focus
      player.press "escape"
      choose("thing key", "thing door")
      return { notices, steered, player.find "credits" ~= nil }]]
    assert.same({ { true, true }, "saves", true }, in_window(code, adventure()))
  end)

  it("acts when a finger is lifted, looks at a long press, and keeps to a polygon, in a tall window and a wide one", function()
    local code = [[
      local app, results = begin(), {}
      for _, size in ipairs { { 400, 700 }, { 900, 380 } } do
        love.window.setMode(size[1], size[2])
        player.frames(2)
        player.touch "verb open"
        local verb = app.sentence.verb
        player.touch "verb open"
        player.touch("thing mat", 7)
        player.go_on_until(function() return app.session:line() end)
        local said = app.session:line().text
        player.settle()
        local bag = player.box "verb open"
        results[#results + 1] = { verb, said, app.screen.regions:at(410, 110).id, app.screen.regions:at(490, 290).id, bag[1] > 640 }
      end
      return results]]
    local same = { "open", "A mat.", "thing door", "floor" }
    assert.same({ { same[1], same[2], same[3], same[4], false }, { same[1], same[2], same[3], same[4], true } }, in_window(code, adventure()))
  end)

  it("asks before it replaces a save, and goes on from where the window was closed", function()
    local home = harness.home()
    local first = [[
      local app = begin()
      player.press "escape"
      for _, id in ipairs { "saves", "save 1", "close", "resume" } do player.click(id) end
      player.input "take mat"
      player.press "escape"
      for _, id in ipairs { "saves", "save 1", "no" } do player.click(id) end
      app.session:set("late", true)
      love.quit()
      return app.page]]
    assert.equal("saves", in_window(first, adventure(), home))
    local second = [[
      local app = player.start {}
      player.click "new game"
      local asks = app.page
      for _, id in ipairs { "no", "saves", "load auto" } do player.click(id) end
      local left = { app.session:has "key", app.session:get "late" }
      app:load(1)
      return { asks, left, app.session:has "key" }]]
    assert.same({ "confirm", { true, true }, false }, in_window(second, adventure(), home))
  end)

  it("keeps the settings, its own and a mod's, and offers the mod's verb", function()
    local home = harness.home { ["settings.txt"] = "\239\187\191textSpeed = 99\r\nbell.gone = 1\r\n" }
    local files = adventure {
      ["mods/bell/plugin.json"] = [[{ "name": "bell", "settings": {
        "times": { "type": "integer", "default": 1, "max": 2 }, "word": { "type": "string", "default": "Ding" } } }]],
      ["mods/bell/init.lua"] = [[
        local tw = require "talewick"
        tw.verb("ring", { args = { how = "string" }, completion = { how = { "softly" } }, pure = true,
          run = function(game, args) game:say(tw.settings.word:rep(tw.settings.times) .. " " .. args.how) end })]],
    }
    local RING = [[
      for _, id in ipairs { "more", "verb ring", "value softly" } do player.click(id) end
      return { app.session:line().text, app.session:has "key", app.session.text_speed, app.session.auto_advance, at_most }]]
    local first = [[
      local app = begin()
      player.input "take mat"
      for _, id in ipairs { "menu", "settings", "more textSpeed", "autoAdvance", "close", "mods", "more bell.times" } do player.click(id) end
      local at_most = not player.can_click "more bell.times"
      player.click "bell.word"
      player.press "backspace"
      love.event.push("textinput", "é")
      player.press("x", "return", "escape", "escape")
    ]]
    assert.same({ "DinéDiné softly", true, 90, true, true }, in_window(first .. RING, files, home))
    local second = 'local app, at_most = player.start {}, false player.click "continue" player.settle()'
    assert.same({ "DinéDiné softly", true, 90, true, false }, in_window(second .. RING, files, home))
  end)

  it("waits under `watch` until a game that does not load is mended", function()
    local code = [[
      local mended, sleep = love.filesystem.read "game/game.yaml", love.timer.sleep
      local shown, printf = {}, love.graphics.printf
      edit("game/game.yaml", mended .. "oops: a: b\n")
      function love.graphics.printf(text, ...) shown[#shown + 1] = text printf(text, ...) end
      function love.timer.sleep() edit("game/game.yaml", mended) love.timer.sleep = sleep end
      local app = player.start { watch = true }
      return { shown[1]:match "^game/game.yaml:%d+", app.page }]]
    assert.same({ "game/game.yaml:16", "title" }, in_window(code, adventure()))
  end)

  it("completes a light theme with colours that can be read, and says when there is no quick save", function()
    local code = [[
      local app = begin { theme = { colors = { panel = "#f5ecd7" } } }
      player.press "f9"
      local colors = app.screen.colors
      return { colors.button[2] > 0.7, colors.text[2] < 0.3, colors.bad[2] < 0.4, shows "|There is no quick save yet.|" }]]
    assert.same({ true, true, true, true }, in_window(code, adventure()))
  end)

  it("takes a theme, and a host's part in place of its own", function()
    local code = [[
      local function minigame(app, question, stock)
        if question.args.id ~= "darts" then return stock(app, question) end
        app.screen:button("throw", "Throw", { 10, 100, 80, 20 }, app:answering(question, "won"))
      end
      local app = begin { theme = { colors = { panel = "#00ff00", acent = "#fff" } }, ui = { menu = "Pause" }, parts = { minigame = minigame } }
      local looks = { player.count_pixels(0, 1, 0, { 0, 400, 640, 100 }) > 9000, shows "|Pause|", shows 'no use for "acent' }
      player.input "push door"
      player.click "throw"
      return { looks, app.session:get "minigame.darts", raised(talewick.player, "game", { parts = { bagg = print } }),
        raised(talewick.run, "game", { them = {} }), refusal(talewick.player "nowhere"):match "^%a+" }]]
    local expected = { { true, true, true }, "won", 'the player has no part "bagg"', 'unknown option "them"', "InvalidDefinition" }
    assert.same(expected, in_window(code, adventure()))
  end)

  it("shows a story with its backdrop, portraits, markup and backlog, and scrolls many options", function()
    local body = "backdrop: sea\n---\nMae: A [color=red]rose[/color].\n"
    for number = 1, 30 do
      body = body .. ("-> Option %d\n    Took %d.\n"):format(number, number)
    end
    local code = [[
      paint("game/art/sea.png", 16, 10, BLUE) paint("game/art/portraits/Mae.png", 8, 8, GREEN)
      local app = begin()
      local seen = { bounds(BLUE) ~= false, bounds(GREEN)[3], player.count_pixels(0.878, 0.282, 0.235) > 3, shows "A rose." }
      player.settle()
      local could_reach = player.can_click "option 30"
      for _ = 1, 8 do love.event.push("wheelmoved", 0, -1) player.frame() end
      player.click "option 30"
      player.press "h"
      local backlog = { shows "Option 30", shows "Took 30.", shows "MaeA rose." }
      app:load "auto"
      player.frames(2)
      return { seen, could_reach, backlog, player.can_click "option 1", bounds(BLUE) ~= false }]]
    assert.same({ { true, 52, true, true }, false, { true, true, true }, true, true }, in_window(code, story(body)))
  end)
end)

describe("the dialogue box alone", function()
  it("takes the input only while it shows something, and leaves LÖVE's state alone", function()
    local code = [[
      local session = assert(talewick.play("game", { idle = true, text_speed = math.huge }))
      local box = talewick.dialogue(session)
      local function frame() session:update(0.1) box:draw() end
      frame()
      local idle = { box:is_open(), box:keypressed "space", box:mousepressed(300, 450, 1) }
      session:start "Start"
      love.graphics.setColor(1, 0, 0)
      frame()
      local state = { select(2, love.graphics.getColor()), love.graphics.getScissor() or false }
      local taken = { box:keypressed "w", box:mousepressed(5, 5, 1) }
      frame()
      taken[3] = box:keypressed "2"
      frame()
      return { idle, state[1], state[2], taken, session:line().text }]]
    local files = story "---\nHello.\n-> One\n-> Two\n    Second."
    assert.same({ { false, false, false }, 0, false, { false, true, true }, "Second." }, in_window(code, files))
  end)
end)
