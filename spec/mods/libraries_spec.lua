-- Mods that build on each other: modules, calls, data, settings and texts.
local causes = require "spec.plugins.causes"
local content = require "spec.support.content"
local mods = require "spec.support.mods"
local stage = require "spec.support.stage"

local GO = { open = "{ custom: go }" }
local STRICT = { strict = true }

local function go(body) return 'tw.command("go", function(game) ' .. body .. " end)" end
local function said(files, options, engine_options) return stage.said(mods.start(GO, files, options, engine_options or STRICT), "open") end

local function bank(user_code)
  return {
    ["bank/plugin.json"] = { name = "bank" },
    ["bank/api.lua"] = "return { rate = 3 }",
    ["bank/init.lua"] = [[tw.action("pay", { args = { sum = "integer" }, outcomes = { "Paid" }, results = { total = "integer" },
      run = function(game, args)
      game.storage.total = (game.storage.total or 0) + args.sum
      return "Paid", { total = game.storage.total } end })]],
    ["a/plugin.json"] = { name = "a", depends = { "bank" } },
    ["a/init.lua"] = user_code,
  }
end

describe("a mod", function()
  it("requires a dependency's module", function()
    assert.same({ "3" }, said(bank('local api = require "bank.api" ' .. go "game:say(tostring(api.rate))")))
  end)

  it("calls its action, with the owner's storage, and gets the results", function()
    local game = mods.start(GO, bank(go 'game:call("pay", { sum = 2 }) local o, r = game:call("pay", { sum = 3 }) game:say(o .. r.total)'))
    assert.same({ { "Paid5" }, { bank = { total = 5 } } }, { stage.said(game, "open"), game:state().storage })
  end)

  it("takes back what it called when it fails", function()
    local game = mods.start(GO, bank(go 'game:call("pay", { sum = 2 }) error "late"'))
    causes.expect("late", select(2, stage.act(game, "open")))
    assert.is_nil(game:state().storage)
  end)

  it("is told of a wrong argument or name", function()
    causes.expect({ "arguments-invalid" }, select(2, stage.act(mods.start(GO, bank(go 'game:call("pay", { sum = "x" })')), "open")))
    causes.expect({ "handler-missing", { meant = "pay" } }, select(2, stage.act(mods.start(GO, bank(go 'game:call "pya"')), "open")))
  end)

  it("loads beside another that is optional to it, each knowing of the other", function()
    assert.same({ "true true false" }, said {
      ["a/plugin.json"] = { name = "a", optional = { "b" } },
      ["a/init.lua"] = 'local has = tw.has_plugin "b" ' .. go 'game:say(("%s %s %s"):format(has, require "b", tw.has_plugin "c"))',
      ["b/plugin.json"] = { name = "b", optional = { "a" } },
      ["b/init.lua"] = 'local tw = require "talewick" return tw.has_plugin "a"',
    })
  end)

  it("is left out if it conflicts with an earlier one, whichever says so", function()
    for _, objector in ipairs { "a", "b" } do
      local files = { ["a/init.lua"] = go 'game:say "A"', ["b/init.lua"] = "" }
      files[objector .. "/plugin.json"] = { name = objector, conflicts = { objector == "a" and "b" or "a" } }
      local game, _, _, events = mods.start(GO, files)
      assert.same({ "plugin-incompatible", { "A" } }, { stage.first("warning", events).reason, stage.said(game, "open") })
    end
  end)

  it("is warned of a key that no manifest has", function()
    local files = { ["a/plugin.json"] = { name = "a", colour = 1 }, ["a/init.lua"] = "" }
    assert.contains('"colour" is ignored', mods.warnings(select(4, mods.start({}, files))))
  end)
end)

describe("a kind of data", function()
  local function files(entries)
    return {
      ["lib.lua"] = 'tw.data("foes", { fields = { hp = "integer", drops = "item?" } }) ' .. go 'game:say(game:data("foes", "rat").hp .. "")',
      ["rats/content.yaml"] = "foes: " .. entries,
    }
  end

  it("is filled by one mod, and changed by another", function()
    local all = files "{ rat: { hp: 2, drops: key } }"
    assert.same({ "2" }, said(all))
    all["tough/content.yaml"] = "foes: { rat: { override: true, hp: 9 } }"
    assert.same({ "9" }, said(all))
  end)

  it("blames the mod whose entry does not fit", function()
    local _, err = mods.open(GO, files "{ rat: { hp: 2, drops: kye } }", nil, STRICT)
    assert.same({ "p/plugins/rats/content.yaml", 1 }, { err.file, err.line })
    assert.contains("kye", err.message)
  end)
end)

describe("a setting", function()
  local FILES = {
    ["a/plugin.json"] = { name = "a", settings = { size = { type = "integer", default = 8, min = 1 } } },
    ["a/init.lua"] = "local early = tw.settings.size " .. go 'game:say(early .. " " .. tw.settings.size)',
  }
  local function sized(size) return { settings = { a = { size = size } } } end

  it("comes from the host, or else the save, or else the manifest", function()
    local save = mods.start(GO, FILES, nil, sized(3)):save()
    assert.same({ { "8 8" }, { "3 3" }, { "5 5" } }, { said(FILES), said(FILES, { save = save }), said(FILES, { save = save }, sized(5)) })
    local game = mods.start(GO, FILES)
    assert(game:load(save))
    content.run(game)
    assert.same({ "3 3" }, stage.said(game, "open"))
  end)

  it("stays in a save while its mod is away", function()
    local away = mods.start({}, {}, { save = mods.start(GO, FILES, nil, sized(3)):save() })
    assert.same({ "3 3" }, said(FILES, { save = away:save() }))
  end)

  it("is refused if it does not fit, or is not declared", function()
    assert.equal("setting-invalid", select(2, mods.open(GO, FILES, nil, sized(0))).reason)
    assert.fault("setting-unknown", { meant = "size" }, select(2, mods.open(GO, FILES, nil, { settings = { a = { szie = 1 } } })))
    assert.contains('settings for "b"', mods.warnings(select(4, mods.start(GO, FILES, nil, { settings = { b = { size = 1 } } }))))
  end)
end)

describe("a text of a mod's Lua", function()
  local FILES = {
    ["a/init.lua"] = go 'for n = 0, 2 do game:say(game:text("cats", { count = n })) end game:say(game:text "bye")',
    ["a/locales/en.json"] = { ["cats.one"] = "a cat", ["cats.other"] = "{count} cats", bye = "Bye." },
    ["a/locales/fr.csv"] = "id,text\ncats.one,{count} chat\ncats.other,{count} chats\n",
  }

  it("follows the language and its plurals, and falls back on the mod's own", function()
    assert.same({ "0 cats", "a cat", "2 cats", "Bye." }, said(FILES))
    assert.same({ "0 chat", "1 chat", "2 chats", "Bye." }, said(FILES, { lang = "fr-CA" }))
  end)

  it("can be translated by a game, a shipped plugin's included", function()
    local parts = { open = "{ custom: show_quests }", ["locales/de.json"] = { ["plugin:quests/empty"] = "Das Tagebuch ist leer." } }
    assert.same({ "Das Tagebuch ist leer." }, stage.said(mods.start(parts, {}, { lang = "de" }), "open"))
  end)

  it("that is not there is an error", function()
    causes.expect({ "text-unknown" }, select(2, stage.act(mods.start(GO, { ["a/init.lua"] = go 'game:text "hi"' }), "open")))
  end)
end)
