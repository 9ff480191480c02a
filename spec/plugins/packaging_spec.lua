-- Manifests, load order, modules, broken plugins and reloading.
local causes = require "spec.plugins.causes"
local content = require "spec.support.content"
local memory = require "spec.support.memory"
local mods = require "spec.support.mods"
local scratch = require "spec.support.scratch"
local stage = require "spec.support.stage"

local BELL = { open = "{ emit: bell }" }

local function says(text) return ('tw.on("bell", function(game) game:say "%s" end)'):format(text) end

-- Each manifest's plugin says its name.
local function ring(manifests, others)
  local files = others or {}
  for name, manifest in pairs(manifests) do
    manifest.name = name
    files[name .. "/plugin.json"], files[name .. "/init.lua"] = manifest, files[name .. "/init.lua"] or says(name)
  end
  local game, _, _, events = mods.start(BELL, files)
  return table.concat(stage.said(game, "open"), " "), stage.only("warning", events)
end

describe("plugins with dependencies", function()
  it(
    "load after those that they name, and otherwise by name",
    function()
      assert.same({ "d c a b", {} }, { ring { a = { depends = { c = "*" }, optional = { "z" } }, b = {}, c = { optional = { d = "*" } }, d = {} } })
    end
  )

  for range, versions in pairs {
    ["^1.2"] = { ["1.2.0"] = true, ["1.10"] = true, ["1.1.9"] = false, ["2.0.0"] = false },
    ["1"] = { ["1.9.3-beta"] = true, ["0.9"] = false },
    ["^0.2.1"] = { ["0.2.5"] = true, ["0.3.0"] = false },
    [">= 1.2, <3"] = { ["2.9"] = true, ["3.0.0"] = false, ["1.2"] = true },
    [">1 <=2"] = { ["1.0.0"] = false, ["2"] = true },
    ["=1.2"] = { ["1.2.0"] = true, ["1.2.1"] = false, latest = false },
  } do
    it("take the versions within " .. range, function()
      for version, fits in pairs(versions) do
        for _, depends in ipairs { { b = range }, { "b " .. range } } do
          assert.equal(fits and "b a" or "b", (ring { a = { depends = depends }, b = { version = version } }), version)
        end
      end
    end)
  end

  for cause, case in pairs {
    [{ "dependency-missing", { plugin = "a", needed = "z", range = "1.0" } }] = { { a = { depends = { z = "1.0" } }, b = {} }, "b" },
    [{ "dependency-mismatch", { needed = "b", range = ">=2", version = "1.5" } }] = {
      { a = { optional = { b = ">=2" } }, b = { version = "1.5" } },
      "b",
    },
    [{ "dependency-cycle", { plugin = "b", needed = "a" } }] = { { a = { depends = { "b" } }, b = { depends = { "a" } }, c = {} }, "c" },
    [{ "dependency-invalid" }] = { { a = { depends = { b = "~>1" } }, b = {} }, "b" },
    [{ "dependency-failed", { plugin = "a", needed = "b" } }] = {
      { a = { depends = { "b" } }, b = {}, c = { optional = { "b" } } },
      "c",
      { ["b/init.lua"] = "?" },
    },
  } do
    it("are left out, and the others load: " .. causes.name(cause), function()
      local said, warnings = ring(case[1], case[3])
      assert.equal(case[2], said)
      local found = {}
      for _, warning in ipairs(warnings) do
        found[warning.reason] = warning
      end
      causes.expect(cause, assert(found[cause[1]]))
    end)
  end
end)

describe("require", function()
  it("runs a module of the plugin's own folder once, with the plugin's globals", function()
    local game = mods.start(BELL, {
      ["a/init.lua"] = 'runs = 0 require "lib" require "lib.init" local words = require "lib.words" '
        .. 'require "lib"'
        .. ' tw.on("bell", function(game) game:say(words.hello .. runs) end)',
      ["a/lib/init.lua"] = "runs = runs + 1",
      ["a/lib/words.lua"] = 'return { hello = "hi" }',
      ["a/notes/latin.lua"] = "return '\233'",
    })
    assert.same({ "hi2" }, stage.said(game, "open"))
  end)

  for words, files in pairs {
    ['a/init.lua:2:1: error: plugin "a" did not load: a plugin can require only'] = { ["a/init.lua"] = 'require "../b/init"', ["b/init.lua"] = "" },
    ['a/lib.lua:3:1: error: plugin "a" did not load: unexpected symbol'] = { ["a/init.lua"] = 'require "lib"', ["a/lib.lua"] = "\n)" },
    ['a/lib.lua:2:1: error: tw.filter in plugin "a"'] = { ["a/init.lua"] = 'require "lib"', ["a/lib.lua"] = 'tw.filter("upper", type)' },
    ['"lib" is required while it loads'] = { ["a/init.lua"] = 'require "lib"', ["a/lib.lua"] = 'require "lib"' },
    ["/a: error: this plugin has no init.lua"] = { ["a/stories/.yarn"] = "", ["a/main.lua"] = "" },
    ["has no init.lua, and no content"] = { ["a/plugin.json"] = { name = "a" }, ["a/main.lua"] = "" },
  } do
    it("fails at the place of the fault: " .. words, function()
      local game, err = mods.open(BELL, files, nil, { strict = true })
      assert.same({ nil, "a" }, { game, err.plugin })
      assert.contains(words, tostring(err))
    end)
  end
end)

describe("a broken plugin", function()
  it("leaves nothing that it defined, not even an override, and is told of at the start and after each load", function()
    local files = {
      ["a.lua"] = 'tw.command("c", function(game) game:say "A" end)',
      ["b.lua"] = says "B" .. 'tw.command("c", { override = true, run = function(game) game:say "B" end })\nerror "late"',
      ["c.lua"] = says "C",
    }
    local parts = { open = "{ custom: c }, { emit: bell }" }
    local game, _, _, events = mods.start(parts, files)
    local warning = stage.first("warning", events)
    assert.same({ "b", "PluginError", "p/plugins/b.lua", 3 }, { warning.plugin, warning.code, warning.file, warning.line })
    assert.same({ "A", "C" }, stage.said(game, "open"))
    assert.equal(
      'plugin "b" did not load: late; the game goes on without "b"',
      mods.warnings(select(4, mods.start(parts, files, { save = game:save() })))
    )
  end)

  it("comes first in the error of content that needs it", function()
    local _, err = mods.open({ open = "{ custom: c }" }, 'tw.command("c", type) error "late"')
    assert.same({ "PluginError", "UnknownName" }, stage.each("code", err.problems))
  end)

  it("has each fault of its manifest reported, under its own name", function()
    local files = { ["dir/plugin.json"] = { name = "a", version = 2, depends = { 5 } }, ["dir/init.lua"] = "" }
    local _, err = mods.open(BELL, files, nil, { strict = true })
    assert.same({ { "type-wrong", "type-wrong" }, { "a", "a" } }, { stage.each("reason", err.problems), stage.each("plugin", err.problems) })
  end)

  it("does not keep another of its name out", function()
    local said, warnings = ring({ a = {} }, { ["b/plugin.json"] = { name = "a" }, ["b/init.lua"] = says "twin" })
    assert.equal("a", said)
    assert.fault("plugin-duplicate", { name = "a", first_file = "p/plugins/a" }, warnings[1])
  end)

  it("is listed with the others, and with who defines what", function()
    local engine = assert(memory.engine(mods.files(BELL, {
      ["a/plugin.json"] = { name = "a", version = "2.1", depends = { "sparkle" } },
      ["a/init.lua"] = 'tw.command("sparkle", { args = { ms = "number" }, run = type })',
      ["b.lua"] = "?",
    })))
    local by_name = {}
    for _, plugin in ipairs(engine:plugins "p") do
      by_name[plugin.name] = plugin
    end
    local definition = { kind = "command", name = "sparkle", file = "p/plugins/a/init.lua", line = 2, declaration = { args = { ms = "number" } } }
    assert.same({ "2.1", "loaded", { "sparkle" }, { definition } }, { by_name.a.version, by_name.a.status, by_name.a.depends, by_name.a.definitions })
    assert.same({ "a", "failed", 2 }, { by_name.sparkle.definitions[1].replaced_by, by_name.b.status, by_name.b.problems[1].line })
  end)

  it("is printed by the command line, whose status is 1 only if it was named itself", function()
    local folder = scratch.folder {
      ["mods/bad.lua"] = "?",
      ["mods/good.lua"] = mods.code 'tw.filter("loud", string.upper)',
      ["t.yaml"] = "generator: g\ntemplates: \"{{ 'a'|loud }}\"",
      ["a.yarn"] = "title: Start\n---\nA\n===",
    }
    for _, command in ipairs { { "draw", "g", "--from=t.yaml" }, { "play", "a.yarn", "--script=-" } } do
      for status, plugins in pairs { [0] = { "--plugins=mods" }, { "--plugins=mods/bad.lua", "--plugins=mods/good.lua" } } do
        local ran = scratch.talewick({ command[1], command[2], command[3], table.unpack(plugins) }, { cwd = folder })
        assert.same({ status, "A\n", 1 }, { ran.status, ran.out:sub(1, 2), select(2, ran.err:gsub("mods/bad.lua:1:1: error: ", "")) })
      end
    end
  end)
end)

describe("reloading", function()
  local function counter(text)
    return mods.code(('tw.on("bell", function(game) game.storage.n = (game.storage.n or 0) + 1 game:say("%s" .. game.storage.n) end)'):format(text))
  end

  local function running(files)
    files = mods.files(BELL, files)
    local game = assert(assert(memory.engine(files)):play "p")
    content.run(game)
    return game,
      function(name, text)
        files["p/" .. name] = text
        local reloaded, err = game:reload()
        return reloaded and mods.warnings(select(3, content.run(game))), err
      end
  end

  it("gives one call for each event, however often, and keeps the last good version after a syntax error", function()
    local game, edit = running { ["mod.lua"] = counter "first" }
    for round, text in ipairs { "second", "third", "fourth" } do
      assert.equal("", edit("plugins/mod.lua", counter(text)))
      assert.same({ text .. round }, stage.said(game, "open"))
    end
    for round = 4, 5 do
      assert.matches(
        '^plugin "mod" did not load: .*; the game goes on with the last good version of "mod"$',
        (edit("plugins/mod.lua", counter "x" .. ")"))
      )
      assert.same({ "fourth" .. round }, stage.said(game, "open"))
    end
    assert.equal("", edit("plugins/mod.lua", counter "mended"))
    assert.same({ "mended6" }, stage.said(game, "open"))
  end)

  for name, broken in pairs {
    ["plugin.json"] = "{",
    ["words.lua"] = "return nil .. 1",
    ["content.yaml"] = "rules: { on: [{ id: r, verb: look, a: nothing, do: [] }] }",
  } do
    it("keeps the whole of the last good version when " .. name .. " is broken", function()
      local game, edit = running {
        ["dir/plugin.json"] = { name = "named" },
        ["dir/init.lua"] = 'local text = require "words" tw.on("bell", function(game) game:say(text) end)',
        ["dir/words.lua"] = 'return "Old."',
        ["dir/content.yaml"] = "rules: { on: [{ id: r, verb: look, a: door, do: [Seen.] }] }",
      }
      assert.contains('with the last good version of "named"', edit("plugins/dir/" .. name, broken))
      assert.same({ { "Old." }, { "Seen." } }, { stage.said(game, "open"), stage.said(game, "look") })
    end)
  end

  it("leaves the game as it was when its own content is broken", function()
    local game, edit = running { ["mod.lua"] = counter "n" }
    local reloaded, err = edit("game.yaml", "rooms: [")
    assert.same({ nil, "yaml-invalid", "p/game.yaml" }, { reloaded, err.reason, err.file })
    assert.same({ "n1" }, stage.said(game, "open"))
  end)
end)
