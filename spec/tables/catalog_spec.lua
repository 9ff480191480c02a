local memory = require "spec.support.memory"
local refused = require("spec.tables.faults").refused

local function first(engine, name)
  return assert(engine:draw(name, { seed = 1 })).results[1]
end

describe("a catalog", function()
  it("reads the three shapes of file, as YAML and as JSON, from a folder and those below it", function()
    local engine = assert(memory.engine {
      ["t/one.YML"] = "list: animal\nentries: [owl]",
      ["t/deep/two.json"] = [[{"generator": "sighting", "templates": "an {{ pick('animal') }} and {{ generate('7') }}"}]],
      ["t/three.yaml"] = "generators: {7: {templates: seven}}",
      ["t/notes.txt"] = "not a table",
      ["t/._one.yaml"] = "\0 what macOS leaves behind",
    })
    assert(engine:load "t")
    assert.equal("an owl and seven", first(engine, "sighting"))
  end)

  it("keeps lists and generators in separate namespaces", function()
    local engine = assert(memory.tables "lists: {x: [a]}\ngenerators: {x: {templates: \"{{ pick('x') }}!\"}}")
    assert.equal("a!", first(engine, "x"))
  end)

  it("prints entries as they were typed, and never as templates", function()
    for _, typed in ipairs { "2031-05-04", "1.50", "true", "007", "0x1F", "no", "12:30", "1e3", "a {{ b }}" } do
      assert.equal(typed, memory.render("{{ pick('l') }}", "l:\n    - " .. typed))
    end
  end)

  it("keeps the type of a field", function()
    local template = "{% set e = pick('l') %}{{ e.a + 1 }} {{ e.b is same as(true) }} {{ e.n }} {{ e.c }} {{ e.d }}"
    assert.equal("32 1 n 1.5 007", memory.render(template, "l: [{text: x, a: 0x1F, b: TRUE, n: n, c: 1.50, d: 007}]"))
  end)

  it("refuses a name that two files define, naming both", function()
    local engine = assert(memory.engine { ["a.yaml"] = "lists: {x: [a]}", ["b.yaml"] = "\nlists: {x: [b]}" })
    local fault = { "name-duplicate", "b.yaml:2:9", first_file = "a.yaml", first_line = 1, kind = "list", name = "x" }
    refused("InvalidDefinition", fault, engine:load("a.yaml", "b.yaml"))
    assert(engine:load "a.yaml")
    refused("InvalidDefinition", fault, engine:load "b.yaml")
  end)

  it("is left as it was by a load that fails, and lets a later load name an earlier one", function()
    local engine = assert(memory.engine {
      ["a.yaml"] = "lists: {x: [a]}",
      ["bad.yaml"] = "generators: {g: {templates: ok}, h: {templates: \"{{ pick('y') }}\"}}",
      ["good.yaml"] = "generators: {g: {templates: \"{{ pick('x') }}\"}}",
    })
    assert(engine:load "a.yaml")
    refused("InvalidCatalog", { "name-unknown", kind = "list", name = "y" }, engine:load "bad.yaml")
    assert.same({}, engine:list())
    assert(engine:load "good.yaml")
    assert.equal("a", first(engine, "g"))
  end)

  it("reports every problem at once, each at its place", function()
    local _, err = memory.tables [[
lists:
  a:
    - { text: x, weight: 0 }
    - { text: y, weight: "2" }
generators:
  g:
    locale: tlh
    fields:
      one: "{{ pick('b')|shout }}"
      two: { generate: nobody }
  h:
    templates: x
    filters: [upper(1)]
  m:
    map: { layout: graph, nodes: many, cell: x }
]]
    local places = {}
    for index, problem in ipairs(err.problems) do
      places[index] = ("%d:%d %s"):format(problem.line, problem.column, problem.code:sub(8))
    end
    assert.same({
      "3:26 Definition",
      "4:26 Definition",
      "7:13 Catalog",
      "9:21 Catalog",
      "9:26 Catalog",
      "10:24 Catalog",
      "13:15 Catalog",
      "15:34 Catalog",
    }, places)
  end)

  for yaml, fault in pairs {
    ["- a"] = { "type-wrong" },
    ["lsts: {}"] = { "key-unknown", key = "lsts", meant = "lists" },
    ["lists: {a..b: [x]}"] = { "name-invalid", name = "a..b" },
    ["lists: {a: []}"] = { "list-too-short" },
    ["lists: {a: [~]}"] = { "value-missing", what = "an entry" },
    ["lists: {a: [[x]]}"] = { "type-wrong", found = "a list", what = "an entry" },
    ["lists:\n  a:\n    - Note: run"] = { "entry-without-text" },
    ["lists: {a: [{text: red, ripe apple}]}"] = { "value-missing", key = "ripe apple" },
    ["lists: {a: [{text: x, weight: 2.0}]}"] = { "type-wrong", expected = "an integer", found = "a number", key = "weight" },
    ["lists: {a: [{text: x, weight: 9223372036854775807}, y]}"] = { "weights-too-large" },
    ["lists: {a: [{text: x, f: {g: 1}}]}"] = { "type-wrong", found = "a map", what = "a field" },
    ["lists: {a: {entries: [x], markov: false}}"] = { "type-wrong" },
    ["lists: {a: {entries: [x], markov: {order: 7}}}"] = { "number-too-large", found = 7, key = "order", most = 6 },
    ["lists: {a: {entries: [x], markov: {min_length: 20}}}"] = { "range-reversed", high = 16, low = 20 },
    ["lists: {a: {entries: [x], license: MIT}}"] = { "key-unknown", key = "license", meant = "licence" },
    ["lists: {a: {entries: [x], source: ' '}}"] = { "credit-invalid", key = "source", most = 1024 },
    ["generators: {g: {}}"] = { "fields-wrong" },
    ["generators: {g: {templates: a, fields: {b: c}}}"] = { "fields-wrong" },
    ["generators: {g: {fields: {b: c}, filters: [upper]}}"] = { "key-misplaced", key = "filters" },
    ["generators: {g: {templates: a, state: {n: {start: 0}}}}"] = { "type-wrong", expected = "a string", found = "an integer", key = "start" },
    ["generators: {g: {templates: a, state: {a-b: x}}}"] = { "name-invalid", name = "a-b" },
    ["generators: {g: {templates: a, state: {n: x}, vars: {state: y}}}"] = { "name-reserved", name = "state" },
    ["generators: {g: {map: {layout: hexagon, cell: x}}}"] = { "word-unknown", kind = "layout", word = "hexagon" },
    ["generators: {g: {map: {layout: hex, width: 1, cell: x}}}"] = { "key-missing", key = "height" },
  } do
    it("refuses " .. yaml, function()
      refused("InvalidDefinition", fault, memory.tables(yaml))
    end)
  end

  it("refuses a generator that would take a language with no grammar from the engine", function()
    local fault = { "name-unknown", "t.yaml:1:14", kind = "locale", name = "fe" }
    refused("InvalidCatalog", fault, memory.tables("generators: {g: {templates: x}}", nil, { lang = "fe" }))
    assert.truthy(memory.tables("generators: {g: {templates: x, locale: fr}}", nil, { lang = "fe" }))
  end)

  it("describes its generators", function()
    local engine = assert(
      memory.tables "generators:\n  b: {fields: {y: a, x: b}, state: {n: {start: '1', next: '2'}}}\n  a: {templates: x}"
    )
    assert.same({
      { name = "a", kind = "text", state = {}, fields = {}, file = "t.yaml", line = 3 },
      {
        name = "b",
        kind = "fields",
        state = { { name = "n", start = "1", next = "2" } },
        fields = { "y", "x" },
        file = "t.yaml",
        line = 2,
      },
    }, engine:list())
  end)
end)
