local memory = require "spec.support.memory"

local GEMS = "lists:\n  gem:\n    - { text: ruby, tags: { cut: round } }\n    - jade\n  ore: [tin]\n"

local function index_of(files)
  local engine <close> = assert(memory.engine(files))
  local index = assert(engine:index(nil, "t"))
  index.texts = files
  return index
end

local function with_template(template)
  return index_of { ["t/t.yaml"] = GEMS .. "generators:\n  g:\n    templates: >-\n      " .. template }
end

-- The project's own entries of one kind.
local function all(entries, kind)
  local found = {}
  for _, entry in ipairs(entries) do
    if entry.kind == kind and entry.file:find "^t/" then found[#found + 1] = entry end
  end
  return found
end

local function fields(entries, key)
  local values = {}
  for place, entry in ipairs(entries) do
    values[place] = entry[key] or false
  end
  return values
end

-- What is written in a span that is on one line.
local function spanned(text, span)
  local line = (text .. "\n"):match(("[^\n]*\n"):rep(span.line - 1) .. "([^\n]*)")
  assert.equal(span.line, span.end_line)
  return line:sub(utf8.offset(line, span.column), utf8.offset(line, span.end_column) - 1)
end

describe("the index of tables", function()
  local TEMPLATE = "été {{ pick('gem', where: {cut: 'round'})|upper }} 🦉 {{ generate('h') }}"
  for form, text in pairs {
    folded = "generators:\n  g:\n    templates: >-\n      " .. TEMPLATE:gsub("🦉", "\n      ") .. "\n    vars: { a: b }",
    quoted = 'generators: { g: { templates: "\\u00e9\\n' .. TEMPLATE .. '", vars: { a: "{{ 1 }}" } } }',
    ["out of order"] = 'generators:\n  g:\n    templates: "' .. TEMPLATE .. '"\n    vars: { a: "{{ 1|abs }}" }',
    aliased = 'generators:\n  a: { templates: &t "' .. TEMPLATE .. '" }\n  g: { templates: *t }',
  } do
    it("gives each use the span of its name, in a template that is " .. form, function()
      local index = index_of { ["t/a.yaml"] = GEMS, ["t/b.yaml"] = text, ["t/c.yaml"] = "generator: h\ntemplates: x" }
      local seen = {}
      for _, use in ipairs(index.uses) do
        assert.equal(use.name, spanned(index.texts[use.file], use))
        assert.equal("generator", index.definitions[use.within].kind)
        seen[use.kind .. " " .. use.name] = true
      end
      seen["filter abs"] = nil
      local expected = { "function pick", "list gem", "tag cut", "filter upper", "function generate", "generator h" }
      for _, use in ipairs(expected) do
        assert.is_true(seen[use], use)
        seen[use] = nil
      end
      assert.same({ {}, {} }, { seen, index.problems })
    end)
  end

  it("notes the generator of a field, and a generator's filters", function()
    local text = "generators:\n  a: { templates: x, filters: [upper] }\n  b: { fields: { one: { generate: a } } }"
    local uses = index_of({ ["t/t.yaml"] = text }).uses
    assert.same({ { "filter", "generator" }, { "upper", "a" } }, { fields(uses, "kind"), fields(uses, "name") })
    assert.same({ "upper", "a" }, { spanned(text, uses[1]), spanned(text, uses[2]) })
  end)

  it("has as much of a pick as is written out", function()
    local index = with_template "{{ pick(a ? 'gem' : 'g' ~ b ~ 'm', 2, {cut: ['ruond', 3], 7: c}, 'jade') }}{{ pick('ore', where: w) }}"
    local named, computed, open = table.unpack(all(index.uses, "list"))
    assert.same({ "gem", { cut = { "ruond", "3" }, ["7"] = false } }, { named.name, named.where })
    assert.same({ { "jade" }, { ruond = "round" } }, { named.excluded, named.meant })
    assert.same({ nil, "g", "m" }, { computed.name, computed.prefix, computed.suffix })
    assert.same({ false, true, nil }, { open.where, open.single, named.single })
    assert.equal("pick", index.uses[named.call].name)
  end)

  it("has the entries of a list only if a pick chooses among them", function()
    assert.same({}, all(with_template("{{ pick('gem') }}").definitions, "list_entry"))
    local index = with_template "{{ pick('gem', not: 'jade') }}{{ pick('ore') }}"
    local entries = all(index.definitions, "list_entry")
    assert.same({ { "ruby", "jade" }, { { cut = { "round" } }, false } }, { fields(entries, "name"), fields(entries, "tags") })
    assert.same({ "gem", "cut" }, { index.definitions[entries[1].within].name, all(index.definitions, "tag")[1].name })
  end)

  it("has nothing twice, however many languages there are", function()
    local files = { ["t/t.yaml"] = GEMS .. "generators: { g: { templates: \"{{ pick('ore') }}\" } }" }
    local alone = index_of(files)
    files["t/de/t.yaml"] = "lists: { x: [a] }"
    files["t/fr/t.yaml"] = "generators: { g: { templates: \"{{ pick('ore', not: 'a') }}\" } }"
    local index = index_of(files)
    assert.same({ #alone.definitions + 3, 4 }, { #index.definitions, #index.uses })
    assert.same({ "tin" }, fields(all(index.definitions, "list_entry"), "name"))
  end)

  it("goes on past errors, and says which definitions they may have cut short", function()
    local index = index_of {
      ["t/a.yaml"] = [[
lists: { bad: [{ text: a, weight: 0 }], good: [a] }
generators:
  unknown: { templates: "{{ pick('nothing')|nor }}" }
  unparsed: { templates: ["{{ 1 +", "{{ pick('good') }}"] }
  misshapen: { templates: "{{ pick('bad') }}", colour: red }
]],
      ["t/b.yaml"] = "generator: unknown\ntemplates: \"{{ pick('again') }}\"",
      ["t/c.yaml"] = "lists: [",
    }
    local generators = all(index.definitions, "generator")
    assert.same({ "unknown", "unparsed", "misshapen", "unknown", false }, fields(generators, "name"))
    assert.same({ true, false, false, true, false }, fields(generators, "complete"))
    assert.same({ false, true }, fields(all(index.definitions, "list"), "complete"))
    assert.same({ "nothing", "good", "bad", "again" }, fields(all(index.uses, "list"), "name"))
  end)
end)

describe("an error in a template", function()
  for template, blamed in pairs {
    ["{{ 1|upér }}"] = "upér",
    ["{{ pick('gme') }}"] = "'gme'",
    ["{{ pick('gem', wher: 1) }}"] = "wher",
    ["{{ pick('gem', where: {cot: 1}) }}"] = "cot",
    ["{% include 'x' %}"] = "include",
    ["a {{ 1"] = "{{",
    ["{{ 1 + }}"] = "}}",
    ['{{ 1 "two" }}'] = '"two"',
  } do
    it("spans " .. blamed .. " in " .. template, function()
      local index = with_template(template)
      local problem = index.problems[1]
      assert.equal(blamed, spanned(index.texts["t/t.yaml"], problem))
      assert.same({ 1, "g:template:0", "string" }, { #index.problems, problem.args.template, type(problem.fix) })
    end)
  end
end)
