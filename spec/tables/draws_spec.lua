local memory = require "spec.support.memory"
local tw = require "talewick"
local refused = require("spec.tables.faults").refused

local render = memory.render

local function engine_of(yaml, limits)
  return assert(memory.tables(yaml, nil, { limits = limits }))
end

local function results(engine, name, options)
  return assert(engine:draw(name, options or { seed = 1 })).results
end

local function tally(list)
  local counts = {}
  for _, item in ipairs(list) do
    counts[item] = (counts[item] or 0) + 1
  end
  return counts
end

-- Fails when the counts lie further from `weights` than chance would put them once in ten thousand runs or so.
local function assert_distributed(weights, counts)
  local total, weight_sum, cells, chi_square = 0, 0, 0, 0
  for key, count in pairs(counts) do
    assert.is_not_nil(weights[key], key)
    total = total + count
  end
  for _, weight in pairs(weights) do
    weight_sum, cells = weight_sum + weight, cells + 1
  end
  for key, weight in pairs(weights) do
    local expected = total * weight / weight_sum
    chi_square = chi_square + ((counts[key] or 0) - expected) ^ 2 / expected
  end
  assert.is_true(chi_square < cells + 4 * math.sqrt(2 * cells) + 6, "chi-square " .. chi_square)
end

local function sample(template, lists)
  local engine = engine_of(("lists: {%s}\ngenerators: {g: {templates: %q}}"):format(lists, template))
  return tally(results(engine, "g", { seed = "odds", count = 20000 }))
end

local SEAS = [[l: [{text: a, weight: 5, tags: {sea: [north, east], n: 1}}, {text: b, tags: {sea: north, n: 2}},
    {text: c, weight: 3, tags: {sea: south}}, d] ]]

describe("pick", function()
  it("draws by weight", function()
    assert_distributed({ a = 5, b = 1, c = 3, d = 1 }, sample("{{ pick('l') }}", SEAS))
  end)

  it("keeps the weights among entries that have every tag asked for, with any of its values", function()
    assert_distributed({ a = 5, b = 1 }, sample("{{ pick('l', where: {sea: 'north'}) }}", SEAS))
    assert_distributed({ a = 5, c = 3 }, sample("{{ pick('l', where: {sea: ['east', ['south']]}) }}", SEAS))
    assert.same({ b = 20000 }, sample("{{ pick('l', where: {sea: 'north', n: 2}) }}", SEAS))
  end)

  it("keeps the weights of what is left by `not`, however much that leaves out", function()
    assert_distributed({ b = 1, c = 3 }, sample("{{ pick('l', not: ['a', 'd']) }}", SEAS))
    assert_distributed({ b = 1, c = 2 }, sample("{{ pick('l', not: 'a') }}", "l: [{text: a, weight: 40}, b, c, c]"))
  end)

  it("draws several in order, taking out every entry of a text once it is drawn", function()
    local odds = { ab = 3, ac = 3, ba = 2, bc = 1, ca = 2, cb = 1 }
    assert_distributed(odds, sample("{{ pick('l', 2)|join }}", "l: [a, a, b, c]"))
  end)

  it("may come short with a count, but not without", function()
    assert.equal(
      "4 0 0",
      render("{{ pick('l', 9)|length }} {{ pick('l', -1)|length }} {{ pick('l', 1, {n: 3})|length }}", SEAS)
    )
    refused(
      "ExhaustedList",
      { "list-exhausted", list = "l", terms = ' where {"n":["3"]}' },
      render("{{ pick('l', where: {n: 3}) }}", SEAS)
    )
  end)

  it("blames computed names only when drawn", function()
    refused("UnknownList", { "name-unknown", kind = "list", meant = "l", name = "l2" }, render("{{ pick('l' ~ 2) }}", SEAS))
    refused("UnknownTag", { "tag-unknown", list = "l", tag = "m" }, render("{% set k = 'm' %}{{ pick('l', where: {(k): 1}) }}", SEAS))
    refused("UnknownGenerator", { "name-unknown", kind = "generator", meant = "g", name = "g2" }, render("{{ generate('g' ~ 2) }}", SEAS))
  end)

  it("is uniform over consecutive seeds, and independent between two lists of one size", function()
    for _, size in ipairs { 2, 3, 8, 32 } do
      local entries, weights, pair_weights = {}, {}, {}
      for index = 1, size do
        entries[index], weights[tostring(index)], pair_weights[tostring(index - 1)] = index, 1, 1
      end
      local list = "[" .. table.concat(entries, ",") .. "]"
      local engine = engine_of(
        ("lists: {a: %s, b: %s}\ngenerators: {g: {fields: {a: %q, b: %q}}}"):format(
          list,
          list,
          "{{ pick('a') }}",
          "{{ pick('b') }}"
        )
      )
      local firsts, gaps = {}, {}
      for seed = 1, 10000 do
        local result = results(engine, "g", { seed = seed })[1]
        firsts[seed], gaps[seed] = result.a, tostring((result.a - result.b) % size)
      end
      assert_distributed(weights, tally(firsts))
      assert_distributed(pair_weights, tally(gaps))
    end
  end)
end)

describe("a Markov list", function()
  local function list(settings)
    return "l: {markov: " .. settings .. ", entries: [Éloi, Élise, Aloise, Lise, Louise, Éloane]}"
  end

  it("invents distinct capitalised words of the entries' letters, within the lengths, and no entry", function()
    local words = render("{{ pick('l', 8, not: 'LOISE')|join(' ') }}", list "{order: 1, min_length: 4, max_length: 6}")
    local seen, count =
      {
        ["Éloi"] = true,
        ["Élise"] = true,
        Aloise = true,
        Lise = true,
        Louise = true,
        ["Éloane"] = true,
        Loise = true,
      }, 0
    for word in words:gmatch "%S+" do
      assert.is_nil(seen[word])
      assert.matches("^[AL][loisenau]+$", (word:gsub("^É", "A")))
      assert.is_true(utf8.len(word) >= 4 and utf8.len(word) <= 6)
      seen[word], count = true, count + 1
    end
    assert.equal(8, count)
  end)

  it("is exhausted when it can make only its entries, unless those are allowed", function()
    refused("ExhaustedList", { "words-exhausted", list = "l" }, render("{{ pick('l') }}", list "{order: 6}"))
    assert.equal("6", render("{{ pick('l', 9)|length }}", list "{order: 6, allow_entries: true}"))
  end)

  it("counts each step by its entry's weight, trains on what passes `where`, and tags the word with that", function()
    local lists =
      "l: {markov: {allow_entries: true}, entries: [{text: abc, weight: 3, tags: {g: f}}, {text: abd, tags: {g: f}}, xyz]}"
    assert_distributed(
      { abcf = 3, abdf = 1 },
      sample("{% set w = pick('l', where: {g: 'f'}) %}{{ w }}{{ w.tags.g.0 }}", lists)
    )
  end)
end)

describe("a generator", function()
  it("chooses a template by weight", function()
    local engine = engine_of "generators: {g: {templates: [a, {template: b, weight: 3}]}}"
    assert_distributed({ a = 1, b = 3 }, tally(results(engine, "g", { seed = 1, count = 20000 })))
  end)

  it(
    "fills fields in order from vars, earlier fields and other generators, and forgets a template's own variables",
    function()
      local engine = engine_of [[
generators:
  g:
    vars: { n: "{{ 1 + 1 }}", first: var }
    fields:
      first: "{% set n, own = 9, 1 %}{{ first }}{{ n }}"
      owner: { generate: person }
      pets: { generate: pet, count: 3, with: { kind: "cat{{ n }}" } }
      last: "{{ first }} {{ n is same as('2') }} {{ own ?? '-' }} {{ owner.name }} {{ generate('pet', with: {kind: 1}) }}"
  person: { fields: { name: Ann } }
  pet: { templates: "{{ kind }}{{ n ?? '' }}" }
]]
      assert.same(
        { { first = "var9", owner = { name = "Ann" }, pets = { "cat2" }, last = "var9 1 - Ann 1" } },
        results(engine, "g")
      )
    end
  )

  it("runs its filters before the spacing is tidied", function()
    local engine =
      engine_of "generators: {a: {templates: 'x  Y', filters: [lower, upper_first]}, b: {templates: ' x', filters: [upper_first]}}"
    assert.same({ "X y", "x" }, { results(engine, "a")[1], results(engine, "b")[1] })
  end)

  it("reports each credit once, in order of first use", function()
    local engine = engine_of [[
lists:
  a: { source: Atlas, licence: CC0, entries: [x] }
  b: { source: Atlas, licence: CC0, entries: [{ text: y, attribution: Own }] }
  c: { source: Atlas, licence: CC0, entries: [z] }
  unused: { source: Other, entries: [w] }
generators: { g: { source: Mine, templates: "{{ pick('a') }}{{ pick('b') }}{{ pick('c', 1)|join }}" }, bare: { templates: x } }
]]
    assert.same(
      { { source = "Mine" }, { source = "Atlas", licence = "CC0" }, { attribution = "Own" } },
      engine:draw("g", { count = 2 }).attributions
    )
    assert.is_nil(engine:draw("bare").attributions)
  end)
end)

describe("state", function()
  local engine = engine_of [[
generators:
  g:
    state:
      place: inn
      day: { start: "1", next: "{{ state.day + 1 }}" }
      note: { start: "from {{ state.day }}", next: "after {{ previous.day }}{{ previous.extra ?? '' }}" }
    templates: "{{ state.place }} {{ state.day }} {{ state.note }}"
  outer: { templates: "{{ generate('g') }}, {{ generate('g') }}" }
  coin: { state: { n: { start: "0", next: "{{ state.n + 1 }}" } }, templates: [heads, tails] }
  long: { state: { s: { start: x, next: "{{ state.s ~ state.s }}" } }, templates: x }
]]

  it("starts, chains from one result to the next, and comes back", function()
    local drawn = engine:draw("g", { count = 2 })
    assert.same(
      { { "inn 1 from 1", "inn 2 after 1" }, { place = "inn", day = "2", note = "after 1" } },
      { drawn.results, drawn.state }
    )
  end)

  it("takes the caller's values as text, moves them on, and drops those not declared", function()
    local drawn = engine:draw("g", { state = { place = "", day = 7, note = true, extra = "!" } })
    assert.same({ { "8 after 7!" }, { place = "", day = "8", note = "after 7!" } }, { drawn.results, drawn.state })
  end)

  it("starts afresh in a nested call, and is absent without any", function()
    refused("UnknownName", { "state-unknown", generator = "outer", state = "day" }, engine:draw("outer", { state = { day = 5 } }))
    local drawn = engine:draw "outer"
    assert.same({ { "inn 1 from 1, inn 1 from 1" } }, { drawn.results, drawn.state })
  end)

  it("does not move for a duplicate that is left out, and coming short is no error", function()
    local drawn = engine:draw("coin", { count = 5, unique = true, seed = 1 })
    assert.same(
      { 2, true, 5, "1", 50 },
      { #drawn.results, drawn.short, drawn.requested, drawn.state.n, drawn.next_start }
    )
  end)

  it("is limited in size, coming in and going out", function()
    refused(
      "InvalidDefinition",
      { "state-invalid", most = 1024, state = "place" },
      engine:draw("g", { state = { place = ("é"):rep(1025) } })
    )
    refused("InvalidDefinition", { "state-invalid", most = 1024, state = "place" }, engine:draw("g", { state = { place = { 1 } } }))
    assert.truthy(engine:draw("long", { count = 11 }))
    refused("LimitExceeded", { "state-too-long", most = 1024, state = "s" }, engine:draw("long", { count = 12 }))
  end)
end)

describe("maps", function()
  local engine = engine_of [[
generators:
  square: { vars: { x: hidden }, map: { layout: square, width: 2, height: 1, cell: "{{ x + y }}" } }
  hex: { map: { layout: hex, width: 1, height: 3, cell: "{{ q }},{{ r }}" } }
  graph: { map: { layout: graph, nodes: 1d6+2, extra_edges: 2, cell: "{{ index }}/{{ count }}" } }
  lone: { map: { layout: graph, nodes: 1d2-5, extra_edges: 3, cell: x } }
  full: { map: { layout: graph, nodes: 3, extra_edges: 99, cell: { generate: square } } }
]]

  it("lists the cells of a grid row by row, with their coordinates", function()
    assert.same({
      layout = "square",
      width = 2,
      height = 1,
      cells = { { x = 0, y = 0, value = "0" }, { x = 1, y = 0, value = "1" } },
    }, results(engine, "square")[1])
    assert.same({ col = 0, row = 2, q = -1, r = 2, value = "-1,2" }, results(engine, "hex")[1].cells[3])
  end)

  it("joins every node of a graph to an earlier one, with the extra edges that fit, sorted", function()
    for _, graph in ipairs(results(engine, "graph", { seed = 1, count = 100 })) do
      local count, linked, previous = #graph.nodes, {}, -1
      assert.same({ id = 2, value = "2/" .. count }, graph.nodes[3])
      assert.equal(math.min(count + 1, count * (count - 1) // 2), #graph.edges)
      for _, edge in ipairs(graph.edges) do
        assert.is_true(edge[1] < edge[2] and edge[1] * 10 + edge[2] > previous)
        linked[edge[2]], previous = true, edge[1] * 10 + edge[2]
      end
      assert.equal(count - 1, #require("pl.tablex").keys(linked))
    end
    assert.same({ { 0, 1 }, { 0, 2 }, { 1, 2 } }, results(engine, "full")[1].edges)
    assert.same({ layout = "graph", nodes = { { id = 0, value = "x" } }, edges = {} }, results(engine, "lone")[1])
  end)
end)

describe("a limit", function()
  for name, case in pairs {
    depth = { "{templates: \"{% if (n ?? 1) < 5 %}{{ generate('g', with: {n: (n ?? 1) + 1}) }}{% endif %}\"}", 5 },
    picks = { "{templates: \"{{ between(1, 2) }}{{ roll('9d6') }}\"}", 3 },
    steps = { "{templates: '{% for a in [1, 2] %}{% set b = a %}{% endfor %}'}", 4 },
    bytes = { "{templates: \"{{ ['abc', 'de']|join('-') }}\"}", 6 },
    cells = { "{map: {layout: square, width: 3, height: 4, cell: x}}", 12 },
  } do
    it("on " .. name .. " allows just so much", function()
      local yaml = "generators: {g: " .. case[1] .. "}"
      assert.equal(3, #results(engine_of(yaml, { [name] = case[2] }), "g", { count = 3 }))
      refused("LimitExceeded", { "limit-exceeded", limit = name, most = case[2] - 1 }, engine_of(yaml, { [name] = case[2] - 1 }):draw "g")
    end)
  end

  it("stops endless recursion and text that doubles, by default", function()
    refused("LimitExceeded", { "limit-exceeded", limit = "depth", most = 64 }, render "{{ generate('g') }}")
    local doubling = "{% set a = 'x' %}" .. ("{% set a = a ~ a %}"):rep(60)
    refused(
      "LimitExceeded",
      { "limit-exceeded", limit = "megabytes" },
      engine_of('generators: {g: {templates: "' .. doubling .. '"}}', { megabytes = 2 }):draw "g"
    )
  end)

  local LARGE = "{% set list = [1] %}{% set text = 'x' %}"
    .. ("{% set list = [...list, ...list] %}{% set text = text ~ text %}"):rep(13)
    .. "{% set map = {...list} %}"

  for _, search in ipairs { "0 in list", "map.a ?? 0", "map == map", "'y' in text", "text|length", "'ab'|replace(map)" } do
    it("stops a loop that goes over a large value each time: " .. search, function()
      local function draw(loop)
        local template = LARGE .. "{% for item in " .. loop .. " %}{% set found = " .. search .. " %}{% endfor %}done"
        return engine_of('generators: {g: {templates: "' .. template .. '"}}', { megabytes = 12 }):draw "g"
      end
      assert.same({ "done" }, assert(draw "[1]").results)
      refused("LimitExceeded", { "limit-exceeded", limit = "megabytes" }, draw "[...list, ...list]")
    end)
  end

  for name, search in pairs {
    ["a long mask of trim"] = "text|trim(text|upper ~ 'x')",
    ["a long key of replace"] = "text|replace({(text|slice(0, 4096) ~ 'y'): ''})",
  } do
    it("stops the search for " .. name .. " at each byte", function()
      local yaml = 'generators: {g: {templates: "' .. LARGE .. "{{ " .. search .. ' }}"}}'
      refused("LimitExceeded", { "limit-exceeded", limit = "megabytes" }, engine_of(yaml, { megabytes = 2 }):draw "g")
    end)
  end

  it("stops a loop that sifts a long list each time, and takes a where of many values", function()
    local entries = {}
    for index = 1, 5000 do
      entries[index] = ("{ text: e%d, tags: { k: k%d } }"):format(index, index)
    end
    local function draw(template)
      local yaml = 'lists: { l: [%s] }\ngenerators: {g: {templates: "%s"}}'
      return engine_of(yaml:format(table.concat(entries, ", "), LARGE .. template), { megabytes = 12 }):draw "g"
    end
    assert.same({ "e7" }, assert(draw "{{ pick('l', where: {k: [...list, 'k7']}) }}").results)
    local looped = "{% for item in list %}{% set found = pick('l', where: {k: [loop.index, 'k7']}) %}{% endfor %}"
    refused("LimitExceeded", { "limit-exceeded", limit = "megabytes" }, draw(looped))
  end)

  it("is not reached by making a large map, whose repeated keys keep their first place", function()
    local doubled = "{% set list = [1] %}" .. ("{% set list = [...list, ...list] %}"):rep(18)
    local map = "{% set map = {...list, 0: 'first', 40: 'b', 'z': 'y', 'z': 'last'} %}"
    assert.equal("262145 first b last", render(doubled .. map .. "{{ map|length }} {{ map|first }} {{ map[40] }} {{ map|last }}"))
  end)
end)

describe("a seed's sequence", function()
  local engine = assert(tw.new())
  assert(engine:load "spec/fixtures/pinned.yaml")

  it("is the same however it is cut, with or without a memory", function()
    for _, name in ipairs { "plain", "markov", "walk" } do
      local whole = results(engine, name, { seed = "cut", count = 12 })
      for cut = 1, 11 do
        local head = engine:draw(name, { seed = "cut", count = cut })
        local rest = { table.unpack(whole, cut + 1) }
        assert.same({ table.unpack(whole, 1, cut) }, head.results)
        assert.same(rest, results(engine, name, { seed = "cut", start = cut, count = 12 - cut }))
        assert.same(rest, results(engine, name, { resume = head, count = 12 - cut }))
      end
    end
  end)

  it("is fresh when no seed is given, and can be had again from the seed reported", function()
    local drawn = engine:draw("numbers", { count = 3 })
    assert.not_equal(drawn.seed, engine:draw("numbers").seed)
    assert.same(drawn, engine:draw("numbers", { count = 3, seed = drawn.seed }))
    assert.same(engine:draw("numbers", { seed = 7 }), engine:draw("numbers", { seed = "7" }))
  end)

  it("is refused a bad seed, count or start", function()
    refused("InvalidDefinition", { "seed-invalid", most = 256 }, engine:draw("plain", { seed = "" }))
    refused("InvalidDefinition", { "seed-invalid", most = 256 }, engine:draw("plain", { seed = ("x"):rep(257) }))
    refused("InvalidDefinition", { "number-too-small", key = "count", least = 1 }, engine:draw("plain", { count = 0 }))
    refused("InvalidDefinition", { "start-too-late" }, engine:draw("plain", { start = math.maxinteger }))
  end)
end)
