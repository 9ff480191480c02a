-- One mistake gives one finding, with a fix that helps.
local support = require "spec.check.support"

local function found(files, ...)
  local fixes = {}
  for index, diagnostic in ipairs((support.check(files, ...))) do
    fixes[index] = diagnostic.reason .. ": " .. diagnostic.fix
  end
  return fixes
end

local START = "title: Start\n---\n%s\n===\n"

describe("check", function()
  it("takes list for lists, and blames nothing else", function()
    assert.same({ 'type-wrong: write "lists"' }, found({ ["t/a.yaml"] = "list: { gem: [jet] }\ngenerators: { g: { templates: A } }" }, "t"))
  end)

  it("says what an argument must be, or which was meant", function()
    local plugin = support.plugin 'tw.command("haul", { args = { depth = "integer" }, run = function() end })'
    assert.same({ 'arguments-invalid: make "depth" an integer' }, found { ["plugins/m.lua"] = plugin, ["a.yarn"] = START:format "<<haul deep>>" })
    local game = support.list("{ custom: haul, args: { detph: 1 } }", nil, { ["plugins/m.lua"] = plugin })
    assert.same({ 'arguments-invalid: write "depth"' }, found(game))
  end)

  it("gives a stray text file among the translations a code and a fix of its own", function()
    local diagnostics = support.check { ["stories/a.yarn"] = START:format "Hi.", ["locales/fr.txt"] = "Salut." }
    assert.same({ 1, "file-ignored", "save it as fr.csv" }, { #diagnostics, diagnostics[1].code, diagnostics[1].fix })
  end)

  it("does not miss every text of a translation that cannot be read", function()
    local files = { ["locales/fr.json"] = "{ oops", ["stories/s.yaml"] = [[
start: { entryRef: e }
execution: { entries: { e: { nodeRef: n } }, nodes: { n: { kind: dialogue, text: { textRef: a }, continuation: { kind: end } } } }
content:
  texts:
    a: { messages: { en: &words { segments: [{ kind: text, text: Hi. }] }, fr: *words } }
    b: { messages: { en: *words } }
]] }
    assert.same({ "locales/fr.json:1 InvalidDefinition" }, support.summary((support.check(files))))
  end)

  it("sees a mod that has only content", function()
    local diagnostics = support.check(support.list("{ gain: rod }", nil, { ["plugins/m/content.yaml"] = "items: { rod: { look: Bent. } }" }))
    assert.same({ "item-red-herring" }, { diagnostics[1].code, diagnostics[2] })
  end)
end)

describe("the index of a long template", function()
  it("spans each of its names", function()
    local template = ("{{ 'é'|upper|trim }} and\n  "):rep(300)
    local engine <close> = assert(require("spec.support.memory").engine { ["t.yaml"] = "generator: g\ntemplates: >-\n  " .. template })
    local spans = {}
    for _, use in ipairs(assert(engine:index(nil, "t.yaml")).uses) do
      if use.name == "upper" then spans[#spans + 1] = ("%d:%d-%d"):format(use.line - #spans, use.column, use.end_column) end
    end
    assert.equal(("3:10-15"):rep(300), table.concat(spans))
  end)
end)
