local content = require "spec.love.content"
local harness = require "spec.love.harness"
local lfs = require "lfs"
local scratch = require "spec.support.scratch"

local function saying(command, text)
  return ('require("talewick").command(%q, { pure = true, run = function(game) game:say(%q) end })'):format(command, text)
end

local TRANSCRIPT = [[
  local told = {}
  local function on_event(event) told[#told + 1] = event.text or event.kind == "warning" and event.file or nil end
  pass(assert(talewick.play("game", { auto_advance = true, on_event = on_event })), 30)
  return told]]

describe("mods in LÖVE", function()
  it("loads the game's and the save folder's together, and of one file the player's copy", function()
    local files = content.adventure "[{ custom: first }, { custom: second }, { custom: third }]"
    files["mods/first.lua"], files["mods/third.lua"] = saying("first", "Shipped."), saying("third", "Replaced.")
    local home = harness.home {
      ["mods/second/init.lua"] = 'require "rules.speech"',
      ["mods/second/rules/speech.lua"] = saying("second", "Added."),
      ["mods/third.lua"] = saying("third", "Mine."),
    }
    assert.same({ "Shipped.", "Added.", "Mine." }, harness.run(TRANSCRIPT, files, home))
  end)

  it("loads a project, and a mod, that are links to folders", function()
    local home, game = harness.home { ["mods/.keep"] = "" }, harness.game(TRANSCRIPT)
    local kept = scratch.folder(content.adventure "[{ custom: linked }]")
    scratch.write(kept .. "/mod/init.lua", saying("linked", "Found."))
    assert(lfs.link(kept .. "/game", game .. "/game", true) and lfs.link(kept .. "/mod", home.saves .. "/mods/linked", true))
    assert.same({ "Found." }, harness.start(game, { home = home, cpath = harness.INSTALLED }))
  end)

  it("loads a zip that the player has dropped in, with the host's settings", function()
    local home = harness.home { ["mods/.keep"] = "" }
    local source = scratch.folder {
      ["m/plugin.json"] = '{ "name": "m", "settings": { "word": { "type": "string", "default": "Usual." } } }',
      ["m/init.lua"] = 'local tw = require "talewick" tw.command("zipped", function(game) game:say(tw.settings.word) end)',
    }
    assert.equal(0, scratch.execute({ "python3", "-m", "zipfile", "-c", home.saves .. "/mods/m.zip", "m" }, { cwd = source }).status)
    local code = TRANSCRIPT:gsub("auto_advance", 'engine = talewick.new { settings = { m = { word = "Set." } } }, %0')
    assert.same({ "Set." }, harness.run(code, content.adventure "[{ custom: zipped }]", home))
  end)

  it("reports a broken mod, and plays with the others", function()
    local home = harness.home { ["mods/bad.lua"] = "error 'no'", ["mods/good.lua"] = saying("good", "Fine.") }
    assert.same({ "mods/bad.lua", "Fine." }, harness.run(TRANSCRIPT, content.adventure "[{ custom: good }]", home))
  end)

  it("makes the folder for the player, unless the game names its own plugins", function()
    local usual, own = harness.home(), harness.home()
    harness.run("assert(talewick.new())", {}, usual)
    harness.run("assert(talewick.new { plugins = {} })", {}, own)
    assert.equal("directory", lfs.attributes(usual.saves .. "/mods", "mode"))
    assert.is_nil(lfs.attributes(own.saves .. "/mods", "mode"))
  end)

  it("draws from the game's tables, and from the shipped ones", function()
    local code = [[
      local engine = assert(talewick.new())
      assert(engine:load("tables", talewick.library().tables.directory "en"))
      return { engine:draw("greeting").results[1], #engine:draw("table.rumour", { count = 2 }).results }]]
    assert.same({ "Ahoy", 2 }, harness.run(code, { ["tables/own.yaml"] = "generators: { greeting: { templates: Ahoy } }" }))
  end)
end)
