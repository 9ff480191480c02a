local memory = require "spec.support.memory"
local random_tables = require "spec.support.random_tables"
local scratch = require "spec.support.scratch"
local tw = require "talewick"
local refused = require("spec.tables.faults").refused

local function all(iterator)
  local results = {}
  for result in iterator do
    results[#results + 1] = result
  end
  return results
end

describe("engine:each", function()
  local TABLES = [[
generators:
  die: { templates: "{{ between(1, 40) }}" }
  tally: { state: { n: { start: "0", next: "{{ state.n + between(1, 3) }}" } }, templates: "{{ state.n }}" }
  risky: { templates: "{{ 1 // between(0, 300) }}" }
]]

  it("gives what one draw gives, with a start, a state, a memory or no repeats", function()
    local engine <close> = assert(memory.tables(TABLES))
    for generator, options in pairs { die = { count = 6000, start = 3 }, tally = { count = 500, start = 9, state = { n = 100 } } } do
      options.seed = "s"
      assert.same(engine:draw(generator, options).results, all(engine:each(generator, options)))
    end
    local unique = { seed = 1, count = 30, unique = true }
    assert.same(engine:draw("die", unique).results, all(engine:each("die", unique)))
  end)

  it("has no end without a count, and lets the engine be used meanwhile", function()
    local engine <close> = assert(memory.tables(TABLES))
    local next_roll = engine:each("die", { seed = 2 })
    for start = 0, 99 do
      assert.equal(engine:draw("die", { seed = 2, start = start }).results[1], next_roll())
    end
  end)

  it("gives every result before one that fails, and then raises its error", function()
    local engine <close> = assert(memory.tables(TABLES))
    local given = 0
    local _, err = pcall(function()
      for _ in engine:each("risky", { seed = 1 }) do
        given = given + 1
      end
    end)
    assert.same({ "GenerationFailed", true }, { err.code, given > 20 })
    assert.is_table(engine:draw("risky", { seed = 1, count = given }))
    assert.is_nil(engine:draw("risky", { seed = 1, start = given }))
    assert.equal("UnknownGenerator", select(2, pcall(engine.each, engine, "dye")).code)
  end)
end)

describe("a long draw, which remembers what its templates gave,", function()
  local function assert_as_single_draws(engine, generator)
    local results = assert(engine:draw(generator, { seed = 5, count = 150 })).results
    for index, result in ipairs(results) do
      assert.same(engine:draw(generator, { seed = 5, start = index - 1 }).results[1], result, generator)
    end
  end

  it("gives the results of single draws, for every shipped generator without state", function()
    for _, language in ipairs(tw.tables.LOCALES) do
      local engine <close> = assert(tw.new { lang = language })
      assert(engine:load(tw.tables.directory(language)))
      for _, generator in ipairs(engine:list()) do
        if not generator.state[1] then assert_as_single_draws(engine, generator.name) end
      end
    end
  end)

  it("gives them for odd spacing, empty texts, and tags chosen in several ways", function()
    local engine <close> = assert(memory.tables [[
lists:
  odd: ["", " lead", "trail ", "two  gaps", plain]
  word: [{ text: a b, tags: { x: [p, q], y: r } }, { text: 0012, tags: { x: q, y: s } }, { text: c, weight: 3, tags: { x: pq, y: [r, s] } }]
  tag: [p, q, pq]
generators:
  spaces: { templates: "{{ pick('odd') }} {{ pick('word')|slice(1) }} {{ pick('word')|slice(0, 2) }} {{ pick('odd')|upper }} ." }
  tags:
    vars: { one: "{{ pick('tag') }}", two: "{{ pick('tag') }}" }
    templates: "{{ pick('word', 2, where: {x: [one, two]})|join }} {{ pick('word', where: {x: one, y: ['r', 's']}) }}"
]])
    assert_as_single_draws(engine, "spaces")
    assert_as_single_draws(engine, "tags")
  end)

  it("gives them for random loops, sums and captures", function()
    for seed = 1, 40 do
      local engine <close> = assert(memory.tables(random_tables(seed)))
      assert_as_single_draws(engine, "g")
    end
  end)

  it("counts the steps of a turn that it has seen before", function()
    -- One result in 200 takes an eleventh step, long after the turns of the last loop are known.
    local yaml = "generators: { g: { templates: '{% for n in [1, 1, between(1, 200) > 1 ? 1 : [1]] %}{% set p = n %}"
      .. "{% for m in n %}{% endfor %}{% endfor %}{% for n in [1, 1] %}{% set p = n %}{% endfor %}' } }"
    local engine <close> = assert(memory.tables(yaml, nil, { limits = { steps = 10 } }))
    refused("LimitExceeded", { "limit-exceeded", limit = "steps", most = 10 }, engine:draw("g", { seed = 1, count = 2000 }))
  end)
end)

describe("a long weighted list", function()
  it("gives for each draw the entry that a short search would", function()
    local entries, templates = {}, {}
    for index = 1, 700 do
      local weight = index % 50 == 0 and 900 or index % 3 + 1
      entries[index], templates[index] = ("{ text: e%d, weight: %d }"):format(index, weight), ("{ template: e%d, weight: %d }"):format(index, weight)
    end
    local yaml = "lists: { l: [%s] }\ngenerators: { picked: { templates: \"{{ pick('l') }}\" }, chosen: { templates: [%s] } }"
    local engine <close> = assert(memory.tables(yaml:format(table.concat(entries, ", "), table.concat(templates, ", "))))
    assert.same(engine:draw("chosen", { seed = 1, count = 20000 }).results, engine:draw("picked", { seed = 1, count = 20000 }).results)
  end)
end)

describe("examples/batch", function()
  it("makes a town's gazetteer and its 500 residents, with the command line's bytes", function()
    local folder = scratch.folder()
    assert.same({ status = 0, out = "", err = "" }, scratch.talewick { "run", "examples/batch/town.lua", "fen", folder })
    local gazetteer, sheet = scratch.read(folder .. "/gazetteer.md"), scratch.read(folder .. "/residents.csv")
    local function draw(...) return scratch.talewick({ "draw", "--builtin", "--from=examples/batch/tables", "--seed=fen", ... }).out end
    assert.same({ gazetteer, sheet }, { draw "town.gazetteer", draw("town.residents", "--format=csv") })

    local rows, by_name, related = require("pl.stringx").splitlines(sheet), {}, 0
    assert.equal("name,family,gender,age,trade,street,can_read,parent,spouse,rival,quarrel", table.remove(rows, 1))
    for index, row in ipairs(rows) do
      rows[index] = require("pl.stringx").split(row, ",")
      by_name[rows[index][1]] = rows[index]
    end
    assert.same({ 500, 500 }, { #rows, require("pl.tablex").size(by_name) })
    for _, row in ipairs(rows) do
      local parent, spouse, rival = row[8], row[9], row[10]
      assert(parent == "" or by_name[parent][4] - row[4] >= 18)
      assert(spouse == "" or by_name[spouse][9] == row[1])
      assert(rival == "" or by_name[rival])
      related = related + (parent .. spouse .. rival == "" and 0 or 1)
    end
    assert.is_true(related > 400)
    local name, rival = gazetteer:match "^# [^\n]+\n\n.-\n## Quarrels\n\n%- (.-) of .- has not forgiven (.-) over"
    assert.equal(rival, by_name[name][10])
  end)

  it("makes one region of a seed, and a larger one that begins alike", function()
    local function region(...) return scratch.talewick({ "run", "examples/batch/region.lua", ... }).out end
    local small, large = region("fen", "2"), region("fen", "6")
    assert.matches("^# The %a+ %a+\n\n## %a+\n\nA [%a ]+, known for .-For sale: .-People say:\n\n%- %u", small)
    assert.same({ small, 6 }, { large:sub(1, #small), select(2, large:gsub("\n## ", "")) })
    assert.are_not.equal(small, region("moor", "2"))
  end)
end)
