-- What the validator promises whatever the format: every fault once, at its place, and no echo of one.
local content = require "spec.support.content"
local memory = require "spec.support.memory"
local stage = require "spec.support.stage"

local function index_of(files)
  local project = {}
  for name, file in pairs(files) do
    project["p/" .. name] = file
  end
  local engine <close> = assert(memory.engine(project))
  return assert(engine:index "p")
end

local function problems(parts) return index_of(stage.files(parts)).problems end

local function only_problem(parts)
  local found = problems(parts)
  assert.equal(1, #found, found[2] and found[2].message)
  return found[1]
end

local function reasons_of(diagnostics)
  local reasons = stage.each("reason", diagnostics)
  table.sort(reasons)
  return reasons
end

local function warnings(parts)
  local index = index_of(stage.files(parts))
  assert.same({}, index.problems)
  return index.strings.warnings
end

describe("a fault of shape", function()
  for _, case in ipairs {
    { "type-wrong", { key = "name", expected = "a string", found = "an integer" }, { yard = "name: 7" } },
    { "key-missing", { key = "to" }, { yard = "exits: { out: {} }" } },
    { "key-missing", { key = "topic", found = "tpoic", meant = "topic" }, { yard = "talk: { cat: [{ tpoic: A, do: [] }] }" } },
    { "key-unknown", { key = "pam", meant = "pan" }, { open = "{ camera: { pam: 3 } }" } },
    { "word-unknown", { kind = "axis", word = "rto", meant = "rot" }, { open = "{ spring: { target: door, axis: rto } }" } },
    { "number-too-small", { key = "saveVersion", least = 0, found = -1 }, { game = "saveVersion: -1" } },
    { "number-too-large", { key = "schemaVersion", most = 3, found = 4 }, { game = "schemaVersion: 4" } },
    { "number-not-finite", { key = "by" }, { open = "{ inc: a, by: .inf }" } },
    { "tuple-wrong", { key = "say", parts = "who, text" }, { open = "{ say: [ann] }" } },
    { "true-needed", { key = "end" }, { open = "{ end: false }" } },
    { "list-too-short", { key = "nth" }, { open = "{ nth: [] }" } },
    { "fields-wrong", {}, { open = "{ camera: { pan: 3, to: door } }" } },
    { "name-unknown", { kind = "command", name = "gian", meant = "gain" }, { open = "{ gian: rope }" } },
  } do
    local reason, args, parts = table.unpack(case)
    it(("is said once, with a fix: %s in %s"):format(reason, select(2, next(parts))), function()
      local found = only_problem(parts)
      assert.fault(reason, args, found)
      assert.matches("%a", found.fix)
    end)
  end

  it("spans the value that is wrong, or the key that is unknown", function()
    local function blamed(parts)
      local found, lines = only_problem(parts), {}
      for line in stage.files(parts)["game.yaml"]:gmatch "([^\n]*)\n" do
        lines[#lines + 1] = line
      end
      return lines[found.line]:sub(found.column, found.end_column - 1)
    end
    assert.equal("[1, 2]", blamed { yard = "name: [1, 2]" })
    assert.equal("zoom", blamed { open = "{ camera: { pan: 3, zoom: 2 } }" })
  end)

  it("hides no other, in its own map or inside it", function()
    local found = problems { yard = "on: [{ verb: 1, if: { has: [] }, do: [{ wait: -1 }, { say: [ann] }] }]" }
    assert.same({ "key-missing", "time-out-of-range", "tuple-wrong", "type-wrong", "type-wrong" }, reasons_of(found))
  end)

  it("is said once though aliases repeat it", function()
    assert.fault("time-out-of-range", {}, only_problem { open = "&slow { wait: -1 }, *slow", close = "*slow" })
  end)

  it("in one use of an alias leaves the other uses sound", function()
    local index = index_of(stage.files { open = "&both { set: lit, name: 7 }", yard = "hotspots: { gate: *both }" })
    assert.same({ "type-wrong" }, reasons_of(index.problems))
  end)

  it("that aliases repeat without end stops the load at the limit on errors", function()
    local lists = { "a0: &a0 [7, 7, 7, 7, 7, 7, 7, 7, 7, 7]" }
    for depth = 1, 3 do
      lists[depth + 1] = ("a%d: &a%d [%s]"):format(depth, depth, ("{ cutscene: *a%d }, "):format(depth - 1):rep(10))
    end
    local found = problems { game = table.concat(lists, "\n"), open = "{ cutscene: *a3 }" }
    assert.fault("errors-too-many", {}, found[#found])
  end)

  it("leaves the name of what has it known", function()
    assert.fault("type-wrong", {}, only_problem { game = "items: { rope: {}, key: 7 }", open = "{ gain: key }" })
    assert.fault("key-missing", {}, only_problem { game = "map: { places: { home: {} } }", open = "{ unlock: home }" })
    assert.fault("key-missing", {}, only_problem { cell = "exits: { out: {} }\nlook: { out: Dark. }" })
    assert.fault("list-too-short", {}, only_problem { game = "scripts: [{ id: s, do: [] }]", open = "{ startScript: s }" })
  end)

  it("leaves the other commands of its list in the index", function()
    local set = {}
    for _, use in ipairs(index_of(stage.files { open = "{ wait: no }, { if: 7, then: [{ set: a }] }, { set: b }" }).uses) do
      if use.kind == "flag" then set[use.name] = use.role end
    end
    assert.same({ a = "sets", b = "sets" }, set)
  end)
end)

describe("an unknown key of an open map", function()
  it("is warned of if it is nearly a field that the map lacks", function()
    local found = warnings { yard = "hints: [{ until: a, lines: A., di: x }]" }
    assert.equal(1, #found)
    assert.fault("field-ignored", { id = "di", meant = "id" }, found[1])
  end)

  it("is otherwise the host's", function() assert.same({}, warnings { yard = "weather: rain\nstage: {}" }) end)

  it("is warned of once though aliases repeat it", function()
    assert.same({ "field-ignored" }, reasons_of(warnings { open = "&more { inc: a, yb: 2 }, *more" }))
  end)
end)

describe("loading, unlike a schema,", function()
  it("takes null for absent, an empty list for an empty map, and 2.0 for an integer", function()
    assert(stage.open { game = "saveVersion: 2.0\nobjectives: []\nhintItem: null", open = "{ inc: a, by: null }" })
  end)

  it("leaves alone what only a tool or a host reads", function()
    assert(stage.open { game = "invariants: [7]\naudio: loud\nactorGap: far", yard = "exits: { out: { to: cell, oneWay: 1 } }" })
  end)

  it("leaves alone an unfinished text, action or list of effects until it is used", function()
    local function story(text)
      local line = { kind = "dialogue", text = { textRef = text }, continuation = content.to() }
      local done = { messages = { en = { segments = { { kind = "text", text = "Hi." } } } } }
      return {
        start = { entryRef = "main" },
        execution = { entries = { main = { nodeRef = "a" } }, nodes = { a = line }, commands = { pay = { inputs = 7 } } },
        content = { texts = { done = done, draft = { messages = 7 } } },
      }
    end
    assert(content.open(story "done"))
    assert.refused("type-wrong", { key = "messages" }, content.open(story "draft"))
    local effects = '{ "ring": { "effects": [{ "wait": "long" }] } }'
    assert(stage.open { ["commands.json"] = effects })
    assert.refused("type-wrong", { key = "wait" }, stage.open { ["commands.json"] = effects, open = "{ custom: ring }" })
  end)
end)
