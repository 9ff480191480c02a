-- What the compiler of graph stories notes in the index.
local json = require "dkjson"
local memory = require "spec.support.memory"
local scratch = require "spec.support.scratch"

local STORY = [[
start: { entryRef: in }
lint: { ignore: ["entry-unused:Aside"] }
execution:
  entries: { in: { nodeRef: ask, name: Begin }, aside: { nodeRef: back, name: Aside } }
  variables: { v: { name: gold, valueType: { kind: integer } } }
  nodes:
    ask:
      kind: choice
      options:
        - id: buy
          text: { textRef: t }
          once: true
          condition: { kind: function, name: has, arguments: [{ kind: literal, value: &key { type: reference, entityType: item, value: i } }] }
          continuation: { kind: node, nodeRef: pay }
      fallback: { kind: end }
    pay:
      kind: set
      assignments: [{ variableRef: v, value: { kind: operation, operator: "-", operands: [{ kind: variable, variableRef: v }] } }]
      continuation: { kind: node, nodeRef: visit }
    visit: { kind: call, target: { entryRef: aside }, continuation: { kind: node, nodeRef: ring } }
    back: { kind: return }
    ring: { kind: command, commandRef: c, outcomes: { o: { continuation: { kind: end } } } }
content:
  items: { i: { key: brass_key } }
  commandDefinitions: { c: { key: ring, inputs: [{ id: with, defaultValue: *key }], outcomes: [{ id: o, name: Rung }] } }
  texts: { t: { messages: { en: { segments: [{ kind: text, text: Buy. }] } } } }
]]

local function index_of(text)
  local engine <close> = assert(memory.engine { ["tale.yaml"] = text })
  return assert(engine:index "tale.yaml")
end

local function find(entries, kind, name)
  for _, entry in ipairs(entries) do
    if entry.kind == kind and entry.name == name then return entry end
  end
  error(("there is no %s %s"):format(kind, name))
end

local function span_of(entry) return ("%d:%d-%d:%d"):format(entry.line, entry.column, entry.end_line, entry.end_column) end

describe("the index of a graph story", function()
  local index = index_of(STORY)

  local function step(name) return index.steps[find(index.definitions, "node", name).step] end

  it("has the story, its start, its entries and the lints that it ignores", function()
    assert.same({}, index.problems)
    local story = find(index.definitions, "story", "tale")
    assert.same({ true, "Begin", 2 }, { story.has_start, index.definitions[story.start].name, #story.entries })
    assert.equal("ask", index.steps[index.definitions[story.start].step].name)
    assert.equal(story, index.definitions[find(index.definitions, "ignore", "entry-unused:Aside").within])
  end)

  it("spans the id in each definition and each use", function()
    assert.equal("16:5-16:8", span_of(find(index.definitions, "node", "pay")))
    assert.equal("14:48-14:51", span_of(find(index.uses, "node", "pay")))
    assert.equal("5:16-5:17", span_of(find(index.definitions, "variable", "v")))
    assert.equal("18:36-18:37", span_of(find(index.uses, "variable", "v")))
    assert.equal("20:46-20:51", span_of(find(index.uses, "entry", "Aside")))
  end)

  it("links the steps, and puts them into words", function()
    local ask = step "ask"
    assert.same({ "pay", true, true }, { index.steps[ask.onward[1]].name, index.steps[ask.onward[2]].ends, ask.waits })
    assert.same({ { field = "continuation", text = "Buy.", condition = "has(i)", once = true }, { field = "fallback" } }, ask.branches)
    assert.same({ { "gold = - gold" }, true }, { step("pay").assignments, step("pay").changes })
    assert.equal(step "back", index.steps[step("visit").callee])
    assert.is_true(step("back").returns)
  end)

  it("gives each call the keys that its arguments spell out", function()
    assert.same({ "brass_key" }, find(index.uses, "function", "has").words)
    local ring = find(index.uses, "action", "ring")
    assert.same({ "calls", { "brass_key" }, "Rung", true }, { ring.role, ring.words, ring.outcomes[1].name, ring.outcomes[1].is_handled })
  end)

  for fault, change in pairs {
    ["an unknown kind of node"] = { "kind: call", "kind: cal" },
    ["a node with no continuation"] = { "\n      continuation: { kind: node, nodeRef: visit }", "" },
    ["an option with no continuation"] = { "\n          continuation: { kind: node, nodeRef: pay }", "" },
    ["a continuation to nowhere"] = { "nodeRef: pay", "nodeRef: py" },
    ["an unknown variable"] = { "variableRef: v, value", "variableRef: w, value" },
    ["a variable with no type"] = { ", valueType: { kind: integer }", "" },
    ["an outcome with no id"] = { "id: o, ", "" },
    ["texts that are no collection"] = { "texts: .*", "texts: 5" },
  } do
    it("leads to one error and no other finding, with " .. fault, function()
      local text = STORY:gsub(change[1], change[2])
      assert.equal("set", index_of(text).steps[2].kind)
      local ran = scratch.talewick({ "check", "tale.yaml", "--format", "json" }, { cwd = scratch.folder { ["tale.yaml"] = text } })
      local findings = json.decode(ran.out).diagnostics
      assert.same({ 1, "error" }, { #findings, findings[1].severity }, findings[#findings].message)
    end)
  end
end)
