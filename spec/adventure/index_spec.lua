-- What an adventure adds to the index.
local memory = require "spec.support.memory"
local support = require "spec.check.support"

local GAME = [[
items: { rope: { name: Rope } }
start: { room: cell, flags: { dark: true } }
lint: { ignore: [look-missing] }
rooms:
  - id: cell
    hotspots: { door: {} }
    exits: { out: { to: yard, if: { any: ["!dark", { has: rope }] } } }
    on:
      - id: tie
        verb: use
        a: rope
        b: door
        do:
          - { if: { flag: knots, gte: 2 }, then: [{ goto: yard }], else: [{ inc: knots }] }
  - { id: yard, stage: { fog: { visible: foggy } } }
]]

local function index_of(game, files)
  files = files or {}
  files["p/game.yaml"] = game
  local engine <close> = assert(memory.engine(files))
  return assert(engine:index "p")
end

-- The one entry that has all these fields.
local function only(entries, fields)
  local found = {}
  for _, entry in ipairs(entries) do
    local matches = true
    for key, value in pairs(fields) do
      matches = matches and entry[key] == value
    end
    found[#found + 1] = matches and entry or nil
  end
  assert.equal(1, #found)
  return found[1]
end

local function span(entry) return { entry.line, entry.column, entry.end_line, entry.end_column } end

describe("the index of an adventure", function()
  local index = index_of(GAME)

  it("has each definition at its name, within the one that holds it", function()
    local door = only(index.definitions, { kind = "hotspot", name = "door" })
    assert.same({ { 6, 17, 6, 21 }, "cell/hotspots.door" }, { span(door), door.path })
    local cell = index.definitions[door.within]
    assert.same({ "room", "cell", { 5, 9, 5, 13 }, 5 }, { cell.kind, cell.name, span(cell), cell.whole.column })
    assert.equal("game", index.definitions[cell.within].kind)
    assert.equal("game/lint.ignore[0]", only(index.definitions, { kind = "ignore", name = "look-missing" }).path)
  end)

  it("has each use at its name, with its role", function()
    assert.same({ 11, 12, 11, 16 }, span(only(index.uses, { kind = "item", role = "first" })))
    assert.equal("cell/on[0].b", only(index.uses, { kind = "hotspot", role = "second" }).path)
    assert.equal("cell/exits.out.if.any[1].has", only(index.uses, { kind = "item", role = "needs" }).path)
    assert.is_true(only(index.uses, { name = "dark", role = "sets" }).value)
    assert.equal("out", index.definitions[only(index.uses, { name = "yard", role = "leads" }).within].name)
  end)

  it("says which condition guards each command", function()
    local go, count = only(index.steps, { command = "goto" }), only(index.steps, { command = "inc" })
    assert.same({ "branch", go.when, 2 }, { index.steps[go.when].condition, count.unless, go.depth })
    assert.equal(2, only(index.steps, { part_of = go.when }).at_least)
    assert.equal(go, index.steps[only(index.uses, { role = "enters" }).step])
  end)

  it("has the conditions that only a host tests", function()
    local test = index.steps[only(index.uses, { name = "foggy", role = "reads" }).step]
    assert.equal("shown", index.steps[test.part_of].condition)
  end)

  it("keeps what is sound of a rule that lacks a field", function()
    local broken = index_of((GAME:gsub("verb: use", "# no verb")))
    assert.fault("key-missing", { key = "verb" }, only(broken.problems, {}))
    assert.equal("cell/on[0].do[0].then[0].goto", only(broken.uses, { role = "enters" }).path)
  end)

  it("has the words of a command that cannot be read", function()
    local broken = index_of((GAME:gsub("inc: knots", "icn: knots")))
    assert.equal("cell/on[0].do[0].else[0].icn", only(broken.uses, { kind = "unknown", name = "knots" }).path)
  end)

  it("marks the effects of a plugin's command as possible, and reports no fault of unused ones", function()
    local plugin = support.plugin 'tw.command("glow", { effects = { { set = "lit" }, { gain = "lamp" } } })'
    local modded = index_of(GAME, { ["p/plugins/mod.lua"] = plugin })
    assert.same({}, modded.problems)
    assert.is_true(modded.definitions[only(modded.uses, { name = "lit", role = "sets" }).within].is_possible)
  end)

  it("has a thing that an alias repeats in each of its rooms", function()
    local aliased = index_of "start: { room: a }\nrooms: [{ id: a, hotspots: &all { sky: {} } }, { id: b, hotspots: *all }]"
    local rooms = {}
    for _, definition in ipairs(aliased.definitions) do
      if definition.name == "sky" then table.insert(rooms, aliased.definitions[definition.within].name) end
    end
    assert.same({ "a", "b" }, rooms)
  end)
end)

describe("check, on a game with one fault, finds nothing else", function()
  for fault, files in pairs {
    ["a malformed set"] = support.list "{ set: [lit, 1, 2] }, { if: lit, then: [Lit.] }",
    ["a malformed condition"] = support.list "{ set: lit }, { if: { flgg: lit }, then: [Lit.] }",
    ["a rule with no list"] = support.hall "on: [{ verb: use, a: door, if: lit, doo: [{ set: lit }] }]",
    ["a malformed wait"] = support.game "scripts: [{ id: s, loop: true, do: [{ wait: soon }] }]",
    ["malformed characters"] = support.list("{ say: [cook, Hi.] }", "characters: 5"),
    ["a malformed look"] = support.game "items: { rope: { look: [] } }",
    ["topics for no actor"] = support.hall "talk: { cook: [{ id: hi, topic: Hi., do: [] }] }, onEnter: [{ if: { seen: topic.hi }, then: [] }]",
  } do
    it("after " .. fault, function() assert.equal(1, #support.check(files)) end)
  end
end)
