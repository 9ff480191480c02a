-- What the command line does for a modder: finding mods, listing, checking, translating and debugging them.
local mods = require "spec.support.mods"
local scratch = require "spec.support.scratch"
local stage = require "spec.support.stage"

local GAME = { open = "{ gain: key }, { custom: go }" }
local GO = mods.code 'tw.command("go", function(game) game.storage.n = 1 game:say "Gone." end)'

-- The game is in p/, and `files` go in mods/.
local function folder_with(files, parts)
  local all = mods.files(parts or GAME)
  for name, text in pairs(files) do
    all["mods/" .. name] = text
  end
  return scratch.folder(all)
end

local function run(folder, words, input)
  local arguments = {}
  for word in words:gmatch "%S+" do
    arguments[#arguments + 1] = word
  end
  return scratch.talewick(arguments, { cwd = folder, input = input })
end

local function play(folder, input, more) return run(folder, "play p --plugins mods --script - " .. (more or ""), input) end

local function zip(folder, archive, ...)
  assert.equal(0, scratch.execute({ "python3", "-m", "zipfile", "-c", archive, ... }, { cwd = folder }).status)
end

teardown(scratch.clean)

describe("a mods folder", function()
  it("loads a zip, with or without a folder inside it", function()
    for _, members in ipairs { { "m" }, { "m/init.lua", "m/api.lua" } } do
      local folder = folder_with { ["README"] = "" }
      zip(scratch.folder { ["m/init.lua"] = 'require "api"', ["m/api.lua"] = GO }, folder .. "/mods/m-1.0.zip", table.unpack(members))
      local ran = play(folder, "open door")
      assert.same({ 0, "" }, { ran.status, ran.err })
      assert.contains("Gone.", ran.out)
    end
  end)

  it("loads content with no manifest, and a folder that was unpacked into one of its name", function()
    local folder = folder_with { ["a/content.yaml"] = "items: { rope: { override: true, name: cable } }", ["m-1.0/m/init.lua"] = GO }
    local ran = play(folder, "open door")
    assert.same({ "", "cable", "Gone." }, { ran.err, ran.out:match "cable", ran.out:match "Gone." })
  end)

  it("tells of all else that is in it, but for notes", function()
    local folder = folder_with { ["m.lua"] = GO, ["a.rar"] = "x", ["b.zip"] = "PK", ["pack/z/init.lua"] = "", ["d.lua.txt"] = "", ["README.md"] = "" }
    for _, words in ipairs { "play p --script -", "check p", "draw table.loot" } do
      local err = run(folder, words .. " --plugins mods", "").err
      for _, name in ipairs { "a.rar", "b.zip", "pack", "d.lua.txt" } do
        assert.contains("mods/" .. name, err)
      end
      assert.is_nil(err:find "README")
    end
    assert.contains("a.rar (mods/a.rar): ignored", run(folder, "plugins mods").out)
  end)

  it("may hold a mod that depends on one of the game's own plugins", function()
    local folder = folder_with({ ["m/plugin.json"] = '{ "name": "m", "depends": ["own"] }', ["m/init.lua"] = "" }, { ["plugins/own.lua"] = GO })
    local ran = run(folder, "play p --plugins mods/m --script -", "")
    assert.same({ 0, "" }, { ran.status, ran.err })
  end)
end)

describe("talewick plugins and check", function()
  it("say who won", function()
    local function named(name) return "items: { rope: { override: true, name: " .. name .. " } }" end
    local folder = folder_with({ ["a/content.yaml"] = named "A", ["b/content.yaml"] = named "B" }, {})
    local listed = run(folder, "plugins p --plugins mods").out
    assert.contains("changes    items.rope.name (b wins)", listed)
    assert.contains("changes    items.rope.name (wins over a)", listed)
    local found = run(folder, "check p --plugins mods").err
    assert.matches('mods/b/content.yaml:1:%d+: warning: plugins "a" and "b" both change items.rope.name.-"b" wins', found)
  end)

  it("warn of a listener that nothing emits to", function()
    local code = 'for _, event in ipairs { "item:gained", "bell", "gong", "horn", "quest:started", "choice" } do tw.on(event, print) end\n'
    code = code .. 'tw.command("go", function(game) game:emit "gong" end)'
    local folder = folder_with({ ["m.lua"] = mods.code(code) }, { open = "{ emit: bell }" })
    local function unheard(words)
      local found = {}
      for id in run(folder, words).err:gmatch 'nothing emits the event "(.-)"' do
        found[#found + 1] = id
      end
      return found
    end
    assert.same({ { "horn", "item:gained" }, { "item:gained" } }, { unheard "check p --plugins mods", unheard "check mods" })
  end)
end)

describe("a mod's texts", function()
  local FILES = {
    ["m/init.lua"] = mods.code 'tw.command("go", function(game) game:say(game:text "hi" .. game:text "byee") end)',
    ["m/content.yaml"] = "items: { gem: { name: gem } }",
    ["m/locales/en.json"] = '{ "hi": "Hi, {name}.", "bye": "Bye." }',
    ["m/locales/fr.json"] = '{ "hi": "Salut, {nom}." }',
  }

  it("are checked", function()
    local err = run(folder_with(FILES), "check p --plugins mods").err
    assert.contains('no file in locales/ has the text "byee"; did you mean "bye"?', err)
    assert.contains('shows the value "nom"', err)
    assert.contains('bye has no "fr" translation', err)
    assert.contains('item:gem/name has no "fr" translation', err)
  end)

  it("are exported for the mod, and play once they are filled in", function()
    local folder = folder_with(FILES, { open = "{ gain: gem }" })
    assert.contains("fr: 3 texts, 2 missing", run(folder, "strings check mods/m --in p").out)
    assert.equal(0, run(folder, "strings export mods/m --in p --lang de --output mods/m/locales/de.csv").status)
    local path = folder .. "/mods/m/locales/de.csv"
    scratch.write(path, (scratch.read(path):gsub("item:gem/name,,", "item:gem/name,Juwel,")))
    assert.contains("Juwel", play(folder, "open door\ninventory", "--lang de").out)
  end)

  it("are exported with the game's when the mod is given", function()
    local out = run(folder_with(FILES), "strings export p --plugins mods --lang fr").out
    assert.contains('plugin:m/hi,"Salut, {nom}."', out)
    assert.contains("item:gem/name,,gem", out)
  end)
end)

describe("print", function()
  it("takes anything, anywhere, and is not rolled back", function()
    local game, _, _, events = mods.start({ open = "{ if: { custom: ok }, then: [{ custom: go }] }" }, [[
      print "loading"
      tw.condition("ok", function() print(nil, 1.5, print ~= nil) return true end)
      tw.command("go", function(game) local loop = { a = { 1 } } loop.me = loop
        game.storage.x = 2 print(loop, game.storage, "\xff") error "no" end)]])
    assert.same({ kind = "log", text = "loading", plugin = "mod", file = "p/plugins/mod.lua", line = 2 }, stage.first("log", events))
    local logs = stage.each("text", stage.only("log", stage.events(game, "open")))
    assert.equal("nil\t1.5\ttrue", logs[1])
    assert.matches("a = { 1 }.*x = 2", logs[2])
  end)

  it("changes neither a draw nor a save", function()
    local function outcome(statement)
      local code = ('tw.command("go", function(game) %s game:say(game:roll "1d999" .. "") end)'):format(statement)
      local game = mods.start({ open = "{ custom: go }" }, code)
      return { stage.said(game, "open"), game:save() }
    end
    assert.same(outcome "", outcome "print(setmetatable({}, { __tostring = function() return game:roll '1d6' end }), game, game.storage)")
  end)

  it("goes to stderr from a filter", function()
    local folder = folder_with { ["m.lua"] = mods.code 'tw.filter("spy", function(text) print("saw", text) return text end)' }
    scratch.write(folder .. "/t.yaml", "generators: { g: { templates: \"{{ 'a'|spy }}\" } }")
    local ran = run(folder, "draw g --from t.yaml --plugins mods --seed 1")
    assert.same({ "a\n", "mods/m.lua:2: saw\ta\n" }, { ran.out, ran.err })
  end)
end)

describe("the prompt", function()
  it("shows storage, evaluates Lua and traces hooks and handlers", function()
    local folder = folder_with { ["m.lua"] = GO .. ' secret = 5 tw.before("item:gain", function() end)', ["z.lua"] = "" }
    local ran = play(folder, "open door\nstate\nlua @m game.storage.n + secret\nlua game:gain 'coin'\ninventory\nlua io.open 'x'", "--trace")
    assert.contains("(before:item:gain in m)\n(command:go in m)\n", ran.out)
    assert.contains("storage: m=(n=1)\n6\n", ran.out)
    assert.contains("old coin", ran.out)
    assert.contains("global 'io'", ran.err)
  end)

  it("takes --set", function()
    local folder = folder_with {
      ["m/plugin.json"] = '{ "name": "m", "settings": { "size": { "type": "integer", "default": 1 } } }',
      ["m/init.lua"] = GO,
    }
    assert.matches("\n5\n$", play(folder, "lua tw.settings.size + 1", "--set m.size=4").out)
    assert.contains("setting    size = 4 (default 1)", run(folder, "plugins mods --set m.size=4").out)
    assert.contains('the setting "size" of "m" must be', play(folder, "", "--set m.size=big").err)
    assert.equal(2, play(folder, "", "--set size=4").status)
  end)
end)
