-- Tables that take or change a shipped name, so that the shipped generators which are left may not fit them.
local mods = require "spec.support.mods"
local scratch = require "spec.support.scratch"
local stage = require "spec.support.stage"
local support = require "spec.check.support"

local KINDS = "lists:\n  table.shop.kind: [bakery]\n"
local OWN_SHOP = KINDS .. "generators:\n  table.shop:\n    templates: \"{{ pick('table.shop.kind') }}\"\n"

local function found(files, ...) return support.summary((support.check(files, ...))) end
local function drawing(generator, files) return support.list(('"{draw:%s}"'):format(generator), "", files) end

describe("check, on tables that take a shipped name", function()
  it("finds nothing in a file or a folder whose own generators work", function()
    assert.same({}, found({ ["t.yaml"] = OWN_SHOP }, "t.yaml"))
    assert.same({}, found { ["en/t.yaml"] = OWN_SHOP, ["fr/t.yaml"] = OWN_SHOP })
  end)

  it("finds nothing in a game that draws only what fits", function()
    assert.same({}, found(drawing("table.shop", { ["tables/t.yaml"] = OWN_SHOP })))
    assert.same({}, found(drawing("table.shop.merchant", { ["tables/t.yaml"] = OWN_SHOP })))
  end)

  it("points at the list, and names the draw, if a game draws what does not fit", function()
    for _, lists in ipairs { KINDS, "lists:\n  table.shop.kind: { override: true, entries: [bakery] }" } do
      local diagnostics = support.check(drawing("table.shop.priced", { ["tables/t.yaml"] = lists }))
      assert.same({ "tables/t.yaml:2 InvalidCatalog" }, support.summary(diagnostics))
      assert.fault("tag-unknown", { list = "table.shop.kind", tag = "kind", generator = "table.shop.priced", use_line = 3 }, diagnostics[1])
    end
  end)

  it("does so for a generator of one's own that calls it, however indirectly", function()
    for _, call in ipairs { "fields: { a: { generate: table.shop } }", "templates: \"{{ generate('table.shop').sign }}\"" } do
      local diagnostics = support.check { ["t.yaml"] = "lists:\n  table.shop.merchant.name: [Ann]\ngenerators:\n  town:\n    " .. call }
      assert.same({ "t.yaml:2 InvalidCatalog" }, support.summary(diagnostics))
      assert.fault("tag-unknown", { tag = "gender", generator = "table.shop.merchant", use_line = 5 }, diagnostics[1])
    end
  end)
end)

describe("a game whose mod takes a shipped name", function()
  local function game_drawing(generator) return { cell = ('on: [{ verb: pull, a: door, do: ["{draw:%s}"] }]'):format(generator) } end
  local PATCH = 'tw.patch(function(content) content.tables.en.lists["table.shop.kind"].entries = { "bakery" } end)'

  it("plays, if it draws only what fits", function()
    local game = mods.start(game_drawing "table.shop", { ["m/tables/t.yaml"] = OWN_SHOP }, { seed = 1 }, { strict = true })
    assert.same({ "bakery" }, stage.said(game, "pull"))
  end)

  it("blames the mod, if not", function()
    for file, text in pairs { ["m/tables/t.yaml"] = KINDS, ["m.lua"] = PATCH } do
      local _, err = mods.open(game_drawing "table.shop", { [file] = text }, nil, { strict = true })
      assert.fault("tag-unknown", { list = "table.shop.kind" }, err)
      assert.equal(file, err.file:sub(-#file))
    end
  end)
end)

describe("a draw that fails in a shipped template", function()
  local function failure(generator, tables)
    local folder = scratch.folder { ["m/plugin.json"] = '{ "name": "m", "version": "1.0.0", "api": 1 }', ["m/tables/t.yaml"] = tables }
    return scratch.talewick({ "draw", generator, "--count", "50", "--seed", "1", "--plugins", "m" }, { cwd = folder }).err
  end

  it("points at the list of the user's that caused it", function()
    local err = failure("table.loot", [[
lists:
  table.loot.gem.condition: { extend: true, entries: [wet] }
  table.loot.gem: { extend: true, entries: [{ text: flint, weight: 99 }] }]])
    assert.matches('^m/tables/t%.yaml:3:3: .*list "table%.loot%.gem" does not fit the shipped generator "table%.loot"', err)
    assert.matches("^m/tables/t%.yaml:2:3: ", failure("table.shop", "lists:\n  table.shop.kind: { override: true, entries: [bakery] }"))
  end)
end)
