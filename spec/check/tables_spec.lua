local support = require "spec.check.support"

local finds, spares = support.finds, support.spares

local GEMS = [[
  gem:
    - { text: ruby, tags: { cut: round } }
    - { text: jade, tags: { cut: [square, oval] } }
]]

local function tables(lists, template)
  local form = "lists:\n%s\ngenerators:\n  find:\n    state: { cut: round }\n    templates: >-\n      A find.\n      %s\n"
  return { ["t.yaml"] = form:format(lists, template) }
end

describe("check, on tables", function()
  finds("InvalidCatalog", { "name-unknown", kind = "list", name = "gme" },
    tables(GEMS, "{{ pick(‸'«gme¦gem»') }}"))
  finds("InvalidCatalog", { "tag-unknown", tag = "size" },
    tables(GEMS, "{{ pick('gem', where: {‸«size¦cut»: 'round'}) }}"), "t.yaml")
  for fault, declaration in pairs {
    [{ "state-not-allowed", found = "rond", meant = "round", state = "cut" }] = "start: ‸«rond¦round», values: [round, oval]",
    [{ "state-not-allowed", found = "0", state = "cut" }] = "start: ‸'«0¦1»', min: 1, max: 9",
    [{ "number-too-small", found = 2, key = "max", least = 3 }] = "start: '3', min: 3, max: ‸«2¦4»",
  } do
    finds("InvalidDefinition", fault, { ["t.yaml"] = ("generator: g\ntemplates: A.\nstate: { cut: { %s } }"):format(declaration) })
  end
  finds("list-unused", { id = "ore" }, tables(GEMS .. "  ‸ore: [tin]", "{{ pick('gem') }} «¦{{ pick(list: 'ore') }}»"))
  finds("list-unused", { id = "ore.hill" }, tables("  ‸ore.hill: [tin]\n  gem.hill: [jade]", "{{ pick(«'gem.' ~ state.cut¦state.cut ~ '.hill'») }}"))
  finds("list-unused", { id = "c" }, tables("  a: [x]\n  b: [y]\n  ‸c: [z]", "{{ pick(state.cut ? 'a' : «'b'¦state.cut») }}"))
  spares("list-unused", "in a library of lists", { ["t.yaml"] = "lists:\n" .. GEMS })
  finds(
    "entry-never-drawn",
    { text = "opal" },
    tables(GEMS .. "    - ‸«opal¦{ text: opal, tags: { cut: pear } }»", "{{ pick('gem', where: {cut: state.cut}) }}")
  )
  finds(
    "entry-never-drawn",
    { id = "gem" },
    tables(GEMS .. "    - ‸{ text: opal, tags: { cut: pear } }", "{{ pick('gem', 2, {cut: ['round', 'oval'«¦, 'pear'»]}) }}")
  )
  finds("entry-never-drawn", { text = "tin" }, tables("  ore: [iron, ‸tin]", "{{ pick('ore', not: «'tin'¦state.cut») }}"))
  spares("entry-never-drawn", "when `where` is worked out", tables(GEMS .. "    - opal", "{% set w = {} %}{{ pick('gem', where: w) }}"))
  finds(
    "tag-never-drawn",
    { meant = "oval", tag = "cut", value = "ovla" },
    tables(GEMS, "{{ pick('gem') }} {{ ‸pick('gem', where: {cut: ['round', '«ovla¦oval»']}) }}")
  )
  finds("pick-empty", { meant = "round" }, tables(GEMS, "{{ ‸pick('gem', where: {cut: '«ruond¦round»'}) }}"))
  finds(
    "pick-empty",
    { id = "gem" },
    tables(GEMS .. "    - { text: opal, tags: { size: big«¦, cut: round» } }", "{{ ‸pick('gem', where: {cut: 'round', size: 'big'}) }}")
  )
  finds("tag-unused", { tag = "cut" }, tables("  gem: [{ text: ruby, tags: { ‸cut: round } }]", "{{ pick('gem')«¦.tags.cut|first» }}"))

  local PICKS = "generators: { find: { locale: en, templates: \"{{ pick('gem') }}\" } }\n"
  finds("list-unused", { id = "gem" }, {
    ["en/t.yaml"] = "lists: { gem: [ruby] }\n" .. PICKS,
    ["fr/t.yaml"] = "lists: { ‸gem: [rubis] }\n«¦" .. PICKS .. "»",
  })
  finds("UnknownGenerator", { "name-unknown", kind = "generator", name = "find" }, support.list("{ draw: ‸find, into: a }", "", {
    ["tables/en/t.yaml"] = "lists: { gem: [ruby] }\n" .. PICKS,
    ["tables/fr/t.yaml"] = "lists: { gem: [rubis] }\n«¦" .. PICKS .. "»",
  }))

  it("counts a list that replaces a shipped one as used", function()
    local name = require("talewick").tables.source("rumour"):match "lists:%s+([%w._-]+):"
    local files = support.game("", { ["tables/t.yaml"] = ("lists:\n  %s: [a]\n  table.mine: [b]\n  gem: [c]\n%s"):format(name, PICKS) })
    assert.same({ "tables/t.yaml:3 list-unused" }, support.summary(support.check(files)))
  end)
end)
