local causes = require "spec.plugins.causes"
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
    local err = causes.fail(
      { "name-duplicate", { name = "f", first_file = "mods/a.lua", first_line = 2 } },
      draw_with { ["mods/a.lua"] = filter("f", "one"), ["mods/b.lua"] = filter("f", "two") }
    )
    assert.same({ "b", "mods/b.lua", 2 }, { err.plugin, err.file, err.line })
    assert.equal(
      "two",
      draw_with { ["mods/a.lua"] = filter("f", "one"), ["mods/b.lua"] = filter("f", "two", "override = true") }
    )
    causes.fail({ "name-built-in", { name = "upper" } }, draw_with { ["mods/a.lua"] = filter("upper", "one") })
  end)

  it("lets any plugin replace a shipped definition", function()
    local harbour = require("spec.support.scratch").read "examples/harbour/stories/harbour.json"
    local content = require "spec.support.content"
    local game, _, choice =
      content.start({ ["stories/harbour.json"] = harbour }, 'tw.action("give_item", function() return "Declined" end)')
    content.answer(game, choice, 1)
    assert.same({ {}, { gold = 12 } }, { game:state().inventory, game:state().variables })
  end)

  for _, case in ipairs {
    { "unexpected symbol", plugin "\n)", line = 3 },
    { "oops", plugin 'error "oops"' },
    { "attempt to load a binary chunk", "\27Lua", line = 1 },
    { "it went over its budget", plugin "while true do end" },
    { 'can require only "talewick"', 'require "io"', line = 1 },
    { "there is no seed while a plugin loads", "math.random()", line = 1 },
    { { "key-unknown", { key = "wirtes", meant = "writes" } }, plugin 'tw.command("c", { wirtes = {}, run = type })' },
    { { "word-unknown", { word = "interger", meant = "integer" } }, plugin 'tw.command("c", { args = { n = "interger" }, run = type })' },
    { { "handler-missing", { key = "run" } }, plugin 'tw.action("c", {})' },
    { { "name-invalid", { name = "my filter" } }, plugin 'tw.filter("my filter", type)' },
    { "tw.filter takes a name first", plugin "tw.filter(type)" },
  } do
    it("reports " .. causes.name(case[1]), function()
      causes.fail(case[1], memory.engine({ ["mods/a.lua"] = case[2] }, STRICT))
      local engine, err = memory.engine { ["mods/a.lua"] = case[2] }
      causes.fail(case[1], nil, engine and err)
      assert.same({ "a", "mods/a.lua", case.line or 2 }, { err.plugin, err.file, err.line })
    end)
  end

  it("reports every broken plugin, with its whole path however long", function()
    local long = "mods/" .. ("x"):rep(80) .. ".lua"
    local _, err = memory.engine { ["mods/a.lua"] = "?", [long] = "\nerror 'late'" }
    assert.same({ "mods/a.lua", long, 2 }, { err.problems[1].file, err.problems[2].file, err.problems[2].line })
  end)

  it("refuses a manifest for a later API, a path that is not there, and an unknown shipped name", function()
    assert.refused("plugin-api-unsupported", { api = 1 }, memory.engine({ ["mods/b/plugin.json"] = { name = "b", api = 2 } }, STRICT))
    local engine, err = require("talewick").new { plugins = { "nowhere.lua" } }
    assert.same({ nil, "file-unreadable", "nowhere.lua" }, { engine, err.reason, err.file })
    assert.refused("name-unknown", { meant = "give_item" }, memory.engine({}, { without = { "give_itme" } }))
  end)
end)
