local harness = require "spec.love.harness"
local scratch = require "spec.support.scratch"

local IDENTITY = "talewick-lighthouse"

local PAST_THE_OPENING = [[
  local app = player.start()
  player.click "new game"
  player.click "skip"
  player.settle()
  player.click "pick up"
  player.settle()
]]

-- Follows the walkthrough as far as the input `last`.
local function walking_through(last)
  return PAST_THE_OPENING
    .. ([[
    for line in love.filesystem.read("game/walkthrough.txt"):gmatch "[^\n]+" do
      if not line:find "^#" then player.input(line) end
      if line == %q then break end
    end
  ]]):format(last)
end

describe("examples/love, packed and started from another folder #slow", function()
  local archive
  setup(function() archive = harness.pack() end)

  local function drive(code, files) return harness.drive(archive, code, harness.home(files, IDENTITY)) end

  it("is played to its end by the mouse", function()
    local code = PAST_THE_OPENING
      .. [[
      for line in love.filesystem.read("game/walkthrough.txt"):gmatch "[^\n]+" do
        -- The mod puts one more topic before Fenn's goodbye.
        if not line:find "^#" then player.input(line == "4" and "5" or line) end
        if player.find "rub" then
          player.rub()
          player.click "go on"
          player.settle()
        end
      end
      player.click "go on"
      player.settle()
      local state, undone = app.session.game:state(), {}
      for _, objective in ipairs(player.view().objectives) do undone[#undone + 1] = not objective.done and objective.id or nil end
      player.click "menu"
      player.click "new game"
      player.click "yes"
      return { state.done, state.room, state.flags["minigame.polish"], state.flags.guess, undone, player.view().room }]]
    assert.same({ true, "jetty", "won", "cap", {}, "kitchen" }, drive(code))
  end)

  it("runs untouched, on its own clock, under a real pointer", function()
    -- New game, and a quick save: a round that may be repeated until the window is there to take it.
    local clicking = [[
      timeout 300 love "$1" & game=$!
      until test -f "$2/saves/quick.json" || ! kill -0 $game; do
        xdotool mousemove 480 297 sleep 0.2 click 1 sleep 0.2 key F5 sleep 0.2
      done
      kill $game && wait]]
    local home = harness.home({}, IDENTITY)
    local words = { "xvfb-run", "-a", "-s", "-screen 0 960x750x24", "bash", "-c", clicking, "bash", archive, home.saves }
    scratch.execute(words, { cwd = scratch.folder(), env = harness.environment(home) .. " SDL_VIDEODRIVER=x11" })
    assert.contains('"beachcomber":"1.0.0"', scratch.read(home.saves .. "/saves/quick.json"))
  end)

  it("reaches the other two endings, from a save of the command line", function()
    local home = harness.home({ ["saves/1.json"] = "" }, IDENTITY)
    local script = scratch.read("examples/lighthouse/walkthrough.txt"):match "^.*pull lever\n" .. "save " .. home.saves .. "/saves/3.json"
    assert.equal(0, scratch.talewick({ "play", "examples/lighthouse", "--script=-" }, { input = script }).status)
    local code = [[
      local app = player.start()
      player.click "saves"
      player.click "load 1"
      local page_after_damaged_slot = app.page
      player.click "load 3"
      player.input "use logbook"
      player.input "1"
      player.click "go on"
      for _, line in ipairs { "go stairs", "use kettle", "1" } do player.input(line) end
      player.click "go on"
      player.settle()
      local state = app.session.game:state()
      return { page_after_damaged_slot, state.flags.on_watch, state.flags.home, state.done, player.can_click "go on" }]]
    assert.same({ "saves", true, true, true, false }, harness.drive(archive, code, home))
  end)

  it("sells from the shop of the mod that it carries, whose sparkle can be seen", function()
    local code = PAST_THE_OPENING
      .. [[
      for _, line in ipairs { "talk radio", "go door", "go path", "talk fenn", "4" } do player.input(line) end
      local can_buy, cheapest = {}, nil
      for _, ware in ipairs(app.session.questions[1].args.stock) do
        can_buy[ware.price] = player.can_click("buy " .. ware.ware)
        cheapest = ware.price == 2 and ware.ware or cheapest
      end
      local function turquoise() return (player.count_pixels(0.56, 0.94, 0.88)) end
      local before = turquoise()
      player.click("buy " .. cheapest)
      player.frames(6)
      local during = turquoise()
      player.frames(10)
      return { can_buy[5], can_buy[40], app.session.game:state().flags["stall.name"], before, during > 200, turquoise() }]]
    assert.same({ true, false, "A pebble with a hole in it", 0, true, 0 }, drive(code))
  end)

  it("plays with a mod from the save folder, and outlives its faults", function()
    local files = {
      ["mods/cat/content.yaml"] = [[
rooms:
  - id: kitchen
    hotspots: { cat: { name: cat } }
    on: [{ id: cat.look, verb: look, a: cat, do: [{ custom: purr }, { custom: scratch }] }]
]],
      ["mods/cat/init.lua"] = [[
local tw = require "talewick"
tw.command("purr", { pure = true, run = function(game) game:ask("stroke", {}, { "gently" }) end, resume = function(game) game:say "Prr." end })
tw.command("scratch", { pure = true, run = function() error "ouch" end })]],
      ["mods/broken.lua"] = "this is not Lua",
    }
    local code = PAST_THE_OPENING
      .. [[
      player.input "talk radio"
      player.input "look cat"
      player.click "outcome gently"
      local said = app.session.lines[1].text
      player.settle()
      local plugin = app.session.questions[1].plugin
      player.click "cancel"
      player.input "take rail"
      return { said, plugin, app.session.game:state().inventory }]]
    assert.same({ "Prr.", "cat", { "radio", "towel" } }, drive(code, files))
  end)

  it("builds a sentence, greys a used item, walks within the floor, and travels by the signpost", function()
    local code = walking_through "give biscuit to goat"
      .. [[
      local function gold_in_key() return player.count_pixels(0.96, 0.77, 0.32, player.box "thing key") end
      local function sentence() return player.texts():match "|(Use [^|]+)|" end
      local bright = gold_in_key()
      player.click "thing key"
      player.move_to(1, 1)
      local begun = sentence()
      player.move_to(player.find "thing bell")
      local whole = sentence()
      player.click("thing bell", 2)
      player.input "use key with shed"
      local grey = gold_in_key()
      player.click_at(330, 20)
      player.settle()
      local y = app.session.game:position("hero").y
      player.input "use signpost"
      player.click "place jetty"
      return { begun, whole, bright > 50, grey, y, player.view().room }]]
    assert.same({ "Use brass key with", "Use brass key with dinner bell", true, 0, 312, "jetty" }, drive(code))
  end)

  it("saves in the middle of a line, and loads that in another run and another language, in a window of another shape", function()
    local home = harness.home({}, IDENTITY)
    local saving = walking_through "talk radio"
      .. [[
      player.begin_action("take", "rail")
      player.go_on_until(function() return app.session.lines[1] end)
      player.click "menu"
      player.click "saves"
      player.click "save 2"
      return app.session.lines[1].text]]
    assert.equal("The washing-up can drip.", harness.drive(archive, saving, home))
    local loading = [[
      love.window.setMode(1100, 520)
      local app = player.start()
      player.click "language fr"
      player.click "saves"
      local can_load = { player.can_click "load auto", player.can_click "load 1" }
      player.click "load 2"
      local lacks_glyphs = not app.screen:font(12):hasGlyphs((love.filesystem.read("game/locales/fr.json"):gsub("%c", "")))
      return { can_load, #app.session.lines, app.session.lines[1].text, player.view().bag[2].id, love.window.getTitle(), lacks_glyphs }]]
    local french = scratch.read("examples/lighthouse/locales/fr.json"):match 'take%-towel%.do%[2%]": "(.-)"'
    assert.same({ { true, false }, 1, french, "towel", "Un phare pour la Capucine", false }, harness.drive(archive, loading, home))
  end)
end)

describe("examples/love-minimal", function()
  it("is packed, and played to its end by keys", function()
    local archive = harness.pack "minimal"
    local code = [[
      local written, print, printf = {}, love.graphics.print, love.graphics.printf
      function love.graphics.print(text, ...) written[text] = true print(text, ...) end
      function love.graphics.printf(text, ...) written[text[2] or text] = true printf(text, ...) end
      love.load()
      local function press(key)
        love.keypressed(key)
        for _ = 1, 12 do player.press "space" end
      end
      for _, key in ipairs { "space", "f5", "3", "f9" } do press(key) end
      written = {}
      for _, key in ipairs { "1", "1" } do press(key) end
      return { written["Your crate is by the far wall. Something inside it is ticking."], written["The end."] }]]
    assert.same({ true, true }, harness.drive(archive, code))
  end)
end)
