local memory = require "spec.support.memory"

local STRICT = { strict = true }

local function plugin(code)
  return 'local tw = require "talewick"\n' .. code
end

local function filter(name, result, extra)
  return plugin(('tw.filter("%s", { run = function() return "%s" end, %s })'):format(name, result, extra or ""))
end

local function draw_with(files)
  files["t.yaml"] = "generators: {g: {templates: \"{{ 'x'|f }}\"}}"
  local engine, err = memory.engine(files, STRICT)
  if not engine then return nil, err end
  assert(engine:load "t.yaml")
  return engine:draw("g").results[1]
end

describe("loading plugins", function()
  it("takes files and folders, and passes over anything else", function()
    assert.equal(
      "one",
      draw_with { ["mods/a.LUA"] = "\u{FEFF}" .. filter("f", "one"), ["mods/README.md"] = "?", ["mods/art/x.lua"] = "?" }
    )
    assert.equal(
      "two",
      draw_with {
        ["mods/b/plugin.json"] = { name = "bee", version = "1.0", api = 1 },
        ["mods/b/init.lua"] = filter("f", "two"),
      }
    )
  end)

  it("refuses a second definition of a name, unless it overrides", function()
    assert.fails(
      "PluginError",
      'mods/b.lua:2:1: error: tw.filter in plugin "b": "f" is already defined at mods/a.lua:2',
      draw_with { ["mods/a.lua"] = filter("f", "one"), ["mods/b.lua"] = filter("f", "two") }
    )
    assert.equal(
      "two",
      draw_with { ["mods/a.lua"] = filter("f", "one"), ["mods/b.lua"] = filter("f", "two", "override = true") }
    )
    assert.fails("PluginError", '"upper" is built in', draw_with { ["mods/a.lua"] = filter("upper", "one") })
  end)

  it("lets any plugin replace a shipped definition", function()
    local harbour = require("spec.support.scratch").read "examples/harbour/stories/harbour.json"
    local content = require "spec.support.content"
    local game, _, choice =
      content.start({ ["stories/harbour.json"] = harbour }, 'tw.action("give_item", function() return "Declined" end)')
    content.answer(game, choice, 1)
    assert.same({ {}, { gold = 12 } }, { game:state().inventory, game:state().variables })
  end)

  for words, code in pairs {
    ['mods/a.lua:3:1: error: plugin "a" did not load: unexpected symbol'] = plugin "\n)",
    ['mods/a.lua:2:1: error: plugin "a" did not load: oops'] = plugin 'error "oops"',
    ["attempt to load a binary chunk"] = "\27Lua",
    ['mods/a.lua:2:1: error: plugin "a" did not load: it went over its budget'] = plugin "while true do end",
    ['can require only "talewick"'] = 'require "io"',
    ["there is no seed while a plugin loads"] = "math.random()",
    ['unknown key "wirtes"; did you mean "writes"?'] = plugin 'tw.command("c", { wirtes = {}, run = type })',
    ['unknown type "interger"; did you mean "integer"?'] = plugin 'tw.command("c", { args = { n = "interger" }, run = type })',
    ['"run" must be a function'] = plugin 'tw.action("c", {})',
    ['"my filter" is not a name'] = plugin 'tw.filter("my filter", type)',
    ['mods/a.lua:2:1: error: plugin "a" did not load: tw.filter takes a name first'] = plugin "tw.filter(type)",
  } do
    it("reports " .. words, function()
      assert.fails("PluginError", words, memory.engine({ ["mods/a.lua"] = code }, STRICT))
      local engine, err = memory.engine { ["mods/a.lua"] = code }
      assert.fails("PluginError", words, nil, engine and err)
    end)
  end

  it("reports every broken plugin, with its whole path however long", function()
    local long = "mods/" .. ("x"):rep(80) .. ".lua"
    local _, err = memory.engine { ["mods/a.lua"] = "?", [long] = "\nerror 'late'" }
    assert.same({ "mods/a.lua", long, 2 }, { err.problems[1].file, err.problems[2].file, err.problems[2].line })
  end)

  it("refuses a manifest for a later API, a path that is not there, and an unknown shipped name", function()
    assert.fails("Unsupported", "a later Talewick", memory.engine({ ["mods/b/plugin.json"] = { name = "b", api = 2 } }, STRICT))
    assert.fails(
      "InvalidDefinition",
      "nowhere.lua: error: cannot read",
      require("talewick").new { plugins = { "nowhere.lua" } }
    )
    assert.fails("UnknownName", 'did you mean "give_item"?', memory.engine({}, { without = { "give_itme" } }))
  end)
end)
