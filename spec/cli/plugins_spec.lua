local json = require "dkjson"
local scratch = require "spec.support.scratch"

describe("talewick plugins", function()
  local folder = scratch.folder {
    ["game/a.yarn"] = "title: Start\n---\nHello.\n===\n",
    ["game/plugins/fish/plugin.json"] = '{ "name": "fish", "version": "1.2.0", "depends": { "quests": "^1.0" } }',
    ["game/plugins/fish/init.lua"] = 'local tw = require "talewick"\ntw.filter("roman", string.upper)\ntw.on("bell", function() end)',
    ["game/plugins/fish/content.yaml"] = "items: { rod: { name: rod } }",
    ["game/plugins/fish/tables/fish.yaml"] = "lists: { fish: [eel] }",
    ["mods/bad.lua"] = '\nerror "snapped"',
  }
  local function plugins(...) return scratch.talewick({ "plugins", ... }, { cwd = folder }) end

  it("lists the shipped plugins, less those left out", function()
    local ran = plugins("--without", "sparkle")
    assert.same({ 0, "" }, { ran.status, ran.err })
    assert.contains("take_item 1.0.0 (shipped)\n  action     take_item\n", ran.out)
    assert.not_contains("sparkle", ran.out)
  end)

  it("lists a project's, or one plugin, with what it needs, defines, replaces and brings", function()
    for _, path in ipairs { "game", "game/plugins/fish" } do
      local ran = plugins(path)
      assert.contains("  filter     roman (replaced by fish)\n", ran.out)
      assert.equal(
        [[
fish 1.2.0 (game/plugins/fish)
  depends    quests
  filter     roman (overrides numbers)
  on         bell
  content    content.yaml
  tables     tables/fish.yaml
]],
        ran.out:match "fish 1.*"
      )
    end
  end)

  it("writes JSON", function()
    local ran = plugins("game", "--format", "json")
    local fish = table.remove((json.decode(ran.out)))
    assert.same({ "fish", "1.2.0", "loaded", { "quests" } }, { fish.name, fish.version, fish.status, fish.depends })
    assert.contains('{"declaration":{},"file":"game/plugins/fish/init.lua","kind":"on","line":3,"name":"bell"}', ran.out)
  end)

  it("fails if any is broken, and still lists the others", function()
    local ran = plugins("--plugins", "mods")
    assert.equal(1, ran.status)
    assert.matches("give_item.*\nbad %(mods/bad.lua%): failed\n  fault .*snapped\n$", ran.out)
    assert.matches("^mods/bad.lua:2:1: error: [^\n]*snapped %[PluginError%]\n$", ran.err)
    ran = plugins("--plugins", "mods", "--format=json")
    assert.same({ 1, 2 }, { ran.status, table.remove((json.decode(ran.out))).problems[1].line })
  end)

  it("reports a path that is not there", function()
    local ran = plugins "nowhere"
    assert.same({ 1, "" }, { ran.status, ran.out })
    assert.contains("nowhere", ran.err)
  end)
end)
