-- Dealing from a table as from a deck: unique draws that are resumed or cut into slices.
local json = require "dkjson"
local memory = require "spec.support.memory"
local scratch = require "spec.support.scratch"
local tablex = require "pl.tablex"
local refused = require("spec.tables.faults").refused

local TABLES = [[
lists:
  rare: [{ text: common, weight: 2000 }, { text: rare, source: a book }]
generators:
  card: { templates: "{{ between(1, 52) }}" }
  pair: { fields: { z: "{{ between(1, 3) }}", a: { generate: coin, count: 2 }, m: "e{{ '\u0301' }}" } }
  coin: { templates: [heads, tails] }
  grid: { map: { layout: graph, nodes: 1d2, cell: { generate: coin } } }
  die: { state: { sides: "{{ between(6, 6) }}" }, templates: "{{ between(1, state.sides) }}" }
  walk:
    state: { at: { start: "0", next: "{{ (state.at + between(1, 3)) % 12 }}" } }
    templates: "{{ state.at }}{{ generate('coin') }}"
  rare: { templates: "{{ pick('rare') }}" }
]]

local engine = assert(memory.tables(TABLES))

-- Deals hands of these sizes, each resuming the one before. Gives all the results, and the last draw.
local function deal(name, options, sizes)
  local all, drawn = {}, nil
  for _, size in ipairs(sizes) do
    options.count, options.unique = size, true
    drawn = assert(engine:draw(name, options))
    table.move(drawn.results, 1, size, #all + 1, all)
    options = { resume = drawn }
  end
  return all, drawn
end

local function sorted(list)
  table.sort(list)
  return list
end

describe("a chain of unique draws", function()
  it("deals what one draw would, however it is cut and wherever it starts", function()
    math.randomseed(14)
    for name, total in pairs { card = 52, pair = 6, grid = 6, die = 6, walk = 10 } do
      for seed = 1, 20 do
        local state = seed % 2 == 0 and ({ die = { sides = 9 }, walk = { at = 5 } })[name] or nil
        local start, sizes = math.random(0, 1) * math.random(total - 1), {}
        local left = total - start
        while left > 0 do
          sizes[#sizes + 1] = math.random(left)
          left = left - sizes[#sizes]
        end
        local whole = deal(name, { seed = seed, state = state }, { total })
        assert.same({ table.unpack(whole, start + 1) }, (deal(name, { seed = seed, state = state, start = start }, sizes)))
      end
    end
  end)

  it("finds the last card, even a rare one, and refuses to deal more than remain", function()
    local _, drawn = deal("card", { seed = 1 }, { 50, 1 })
    local fault = { "results-exhausted", count = 2, dealt = 51, generator = "card", left = 1 }
    refused("ExhaustedList", fault, engine:draw("card", { resume = drawn, unique = true, count = 2 }))
    refused(
      "ExhaustedList",
      { "results-exhausted", count = 1099511627776, dealt = 51, generator = "card", left = 1 },
      engine:draw("card", { resume = drawn, unique = true, count = 1 << 40 })
    )
    for seed = 1, 10 do
      assert.same({ "common", "rare" }, sorted(deal("rare", { seed = seed }, { 1, 1 })))
      assert.same({ "common", "rare" }, sorted(deal("rare", { seed = seed }, { 2 })))
    end
  end)

  it("remembers what was dealt when the state changes, and across a draw that is not unique", function()
    for seed = 1, 20 do
      local all, drawn = deal("die", { seed = seed, state = { sides = 4 } }, { 2, 1 })
      drawn = assert(engine:draw("die", { resume = drawn, state = { sides = 1 } }))
      local expected = tablex.makeset { "1", table.unpack(all) }
      local left = 9 - tablex.size(expected)
      for _, face in ipairs((deal("die", { resume = drawn, state = { sides = 9 } }, { left }))) do
        assert.is_nil(expected[face])
      end
    end
  end)

  it("goes by the earlier results when the table has been edited", function()
    local edited = assert(memory.tables((TABLES:gsub("52", "60"))))
    local all, drawn = deal("card", { seed = 1 }, { 30 })
    table.move(assert(edited:draw("card", { resume = drawn, unique = true, count = 30 })).results, 1, 30, 31, all)
    assert.equal(60, tablex.size(tablex.makeset(all)))
  end)

  it("goes on from engine:write, which keeps no results, or says why it cannot", function()
    local function written(name, state)
      return assert(engine:write(name, { seed = 1, count = 3, unique = true, state = state }, io.tmpfile()))
    end
    for _, name in ipairs { "die", "walk" } do
      local whole = deal(name, { seed = 1 }, { 6 })
      assert.same({ table.unpack(whole, 4) }, (deal(name, { resume = written(name) }, { 3 })))
    end
    local options = { resume = written("walk", { at = 5 }), unique = true }
    refused("InvalidDefinition", { "resume-lacks-results" }, engine:draw("walk", options))
  end)

  it("does not credit what only an earlier draw used", function()
    local other = assert(memory.tables [[
lists: { l: [{ text: a, source: a }, { text: b, source: b }] }
generators: { g: { templates: "{{ pick('l') }}" } }]])
    for seed = 1, 10 do
      local first = assert(other:draw("g", { seed = seed, unique = true }))
      for _, options in ipairs { { seed = seed, start = 1, unique = true }, { resume = first, unique = true } } do
        local drawn = assert(other:draw("g", options))
        assert.same({ { source = drawn.results[1] } }, drawn.attributions)
      end
    end
  end)

  it("goes on from results that are too large to hand back", function()
    local _, drawn = deal("card", { seed = 1 }, { 51 })
    local last = deal("card", { resume = drawn }, { 1 })
    local long = ("x"):rep(2 << 20)
    drawn.results = tablex.new(51, long)
    assert.same(last, (deal("card", { resume = drawn }, { 1 })))
  end)

  it("refuses a start that is too far to work out", function()
    refused("LimitExceeded", { "start-too-late", most = 10000000 }, engine:draw("card", { unique = true, start = 1 << 40 }))
  end)
end)

describe("talewick draw --unique", function()
  local function draw(folder, ...)
    return scratch.talewick({ "draw", "--from=t.yaml", "--unique", ... }, { cwd = folder })
  end

  it("deals a whole deck through one file, and leaves the file alone when the deck runs out", function()
    local folder = scratch.folder { ["t.yaml"] = TABLES }
    local hands = {}
    for hand = 1, 4 do
      draw(folder, "card", hand == 1 and "--seed=1" or "--resume=a.json", "--count=13", "--format=json", "--output=a.json")
      hands[hand] = table.concat(json.decode(scratch.read(folder .. "/a.json")).results, "\n") .. "\n"
    end
    assert.equal(draw(folder, "card", "--seed=1", "--count=52").out, table.concat(hands))
    local before = scratch.read(folder .. "/a.json")
    local ran = draw(folder, "card", "--resume=a.json", "--format=json", "--output=a.json")
    assert.contains("0 left after the 52 already dealt", ran.err)
    assert.same({ 1, before }, { ran.status, scratch.read(folder .. "/a.json") })
  end)

  it("leaves out the whole chain of a file that has no record of it", function()
    -- The second file of a chain, as the first release wrote it. The first file dealt 2 and 3.
    local folder = scratch.folder {
      ["t.yaml"] = TABLES,
      ["a.json"] = '{"generator":"die","results":["1","4"],"requested":2,"short":false,"state":{"sides":"6"},"seed":"6","next_start":4}',
    }
    assert.same({ "5", "6" }, sorted(json.decode(draw(folder, "die", "--resume=a.json", "--count=2", "--format=json").out).results))
    assert.contains("2 left after the 4", draw(folder, "die", "--resume=a.json", "--count=3").err)
  end)

  it("gives the place of a damaged record", function()
    local damaged = '{"generator":"card","seed":"1","next_start":2,\n"dealt":"xyz"}'
    local folder = scratch.folder { ["t.yaml"] = TABLES, ["a.json"] = damaged }
    assert.contains('a.json:2:1: error: "dealt"', draw(folder, "card", "--resume=a.json").err)
  end)

  it("makes slices that join up to the whole, also past its end", function()
    local folder = scratch.folder { ["t.yaml"] = TABLES }
    for _, format in ipairs { "--format=text", "--format=jsonl", "--format=csv" } do
      local slices = {}
      for start = 0, 8, 4 do
        table.insert(slices, draw(folder, "grid", "--seed=1", format, "--total=10", "--count=4", "--start=" .. start).out)
      end
      assert.equal(draw(folder, "grid", "--seed=1", format, "--count=10").out, table.concat(slices))
    end
  end)
end)

describe("a draw that is unique by a field", function()
  local people = assert(memory.tables [[
generators:
  person: { fields: { name: "{{ between(1, 9) }}", age: "{{ between(1, 999) }}", none: { template: "", type: number } } }
  shop: { fields: { sign: "{{ between(1, 999) }}", owner: { generate: person } } }
  word: { templates: [a, b] }
]])

  local function names(results)
    return table.concat(sorted(tablex.imap(function(result) return (result.owner or result).name end, results)))
  end

  it("gives each value once, also of a field inside another", function()
    assert.equal("123456789", names(people:draw("person", { count = 9, unique_by = "name" }).results))
    local drawn = people:draw("shop", { count = 12, unique_by = "owner.name" })
    assert.same({ "123456789", true }, { names(drawn.results), drawn.short })
    assert.same({ "a", "b" }, sorted(people:draw("word", { count = 2, unique_by = "text" }).results))
  end)

  it("holds across slices, resumed draws and an iterator", function()
    local whole, all, drawn = people:draw("person", { seed = 1, count = 9, unique_by = "name" }).results, {}, nil
    for start = 0, 6, 3 do
      local options = drawn and { resume = json.decode(json.encode(drawn)), unique = true } or { seed = 1, unique_by = "name" }
      options.count = 3
      drawn = assert(people:draw("person", options))
      assert.same(drawn.results, people:draw("person", { seed = 1, start = start, count = 3, unique_by = "name" }).results)
      tablex.insertvalues(all, drawn.results)
    end
    assert.same(whole, all)
    assert.same(whole, require("pl.seq").copy(people:each("person", { seed = 1, count = 9, unique_by = "name" })))
    assert.equal("results-exhausted", select(2, people:draw("person", { resume = drawn, unique_by = "name" })).reason)
    assert.equal("resume-unique-by", select(2, people:draw("person", { resume = drawn, unique_by = "age" })).reason)
    assert.equal("123456789", names(people:draw("person", { resume = drawn, count = 9, unique = true, reshuffle = true }).results))
  end)

  it("names a field that the results lack", function()
    local _, err = people:draw("person", { unique_by = "nmae" })
    assert.same({ "field-unknown", "name", 2 }, { err.reason, err.args.meant, err.line })
  end)
end)
