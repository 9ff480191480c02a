-- Results that refer to one another, and their rows in CSV.
local memory = require "spec.support.memory"

local TABLES = [[
lists:
  few: [Ann, Bo, Cy]
generators:
  person:
    fields:
      name: "P{{ between(1, 900) }}"
      age: { template: "{{ between(1, 80) }}", type: number }
  town:
    state: { size: "60" }
    cast:
      generate: person
      count: "{{ state.size }}"
      relations:
        spouse: { mutual: true, if: "{{ member.age >= 18 }}", where: "{{ other.age < member.age + 10 }}" }
        mentor: { if: "{{ member.age < 70 }}", where: "{{ other.age > member.age and other.name != member.spouse }}" }
      fields:
        gap: { template: "{{ mentor ? mentor.age - member.age }}", type: number }
        place: "{{ index }}/{{ cast|length }}"
  trio: { cast: { generate: few, count: 3, relations: { friend: {} } } }
  four: { cast: { generate: few, count: 4 } }
  aged: { cast: { generate: person, count: 80, unique_by: age } }
  clash: { cast: { generate: person, count: 2, relations: { age: {} } } }
  numbered: { templates: "N{{ n }}" }
  crowd: { cast: { generate: numbered, with: { n: "{{ index }}" }, count: 60000, relations: { friend: { mutual: true } } } }
  nested: { fields: { all: { generate: crowd } } }
  results: { cast: { generate: few, count: 1, fields: { result: won } } }
  web: { map: { layout: graph, nodes: 3, extra_edges: 1, cell: "n{{ index }}" } }
  rich: { map: { layout: graph, nodes: 1d4, cell: { generate: few.some } } }
  few.some: { fields: { some: { generate: coin, count: 2 } } }
  coin: { templates: [{ template: heads, weight: 30 }, tails] }
]]

local engine = assert(memory.tables(TABLES))

local function csv(name, options)
  local parts = {}
  options.format = "csv"
  assert(engine:write(name, options, { write = function(_, bytes) return table.insert(parts, bytes) or true end }))
  return table.concat(parts)
end

describe("a cast", function()
  it("has different names, and relations that keep their rules and leave out nobody who has a match", function()
    for seed = 1, 20 do
      local town, by_name = engine:draw("town", { seed = seed }).results[1], {}
      assert.equal(60, #town)
      for _, member in ipairs(town) do
        assert.is_nil(by_name[member.name])
        by_name[member.name] = member
      end
      for index, member in ipairs(town) do
        local spouse, mentor = by_name[member.spouse], by_name[member.mentor]
        assert.same({ member.spouse ~= "", member.mentor ~= "" }, { spouse ~= nil, mentor ~= nil })
        assert.is_true(not spouse or spouse ~= member and spouse.spouse == member.name and member.age >= 18 and spouse.age < member.age + 10)
        assert.is_true(not mentor or member.age < 70 and mentor.age > member.age and mentor ~= spouse)
        assert.same({ mentor and mentor.age - member.age, (index - 1) .. "/60" }, { member.gap, member.place })
        for _, other in ipairs(town) do
          local are_free = other ~= member and not spouse and other.spouse == "" and math.min(member.age, other.age) >= 18
          assert(not (are_free and math.abs(member.age - other.age) < 10), "two who suit were left single")
          assert(mentor or member.age >= 70 or other.age <= member.age or other == spouse, "a mentor was missed")
        end
      end
    end
  end)

  it("names each of the others as often as the next", function()
    local times = 0
    for trio in engine:each("trio", { seed = 1, count = 2000 }) do
      assert(trio[3].friend == trio[1].name or trio[3].friend == trio[2].name)
      times = times + (trio[3].friend == trio[1].name and 1 or 0)
    end
    assert.near(1000, times, 80)
  end)

  it("finds the last of its names, and fails when there are too few", function()
    assert.equal(80, #engine:draw("aged", { seed = 1 }).results[1])
    local _, err = engine:draw "four"
    assert.same({ "cast-exhausted", 3, 20 }, { err.reason, err.args.found, err.line })
  end)

  it("gives each member the limits of one result, unless it is inside another", function()
    local strict <close> = assert(memory.tables(TABLES, nil, { limits = { picks = 1000 } }))
    assert.equal(60000, #strict:draw("crowd").results[1])
    assert.equal("LimitExceeded", select(2, strict:draw "nested").code)
  end)

  it("refuses a field that its members have, and a count that is no whole number", function()
    assert.equal("name-duplicate", select(2, engine:draw "clash").reason)
    for size, reason in pairs { ["-1"] = "type-wrong", ["1.5"] = "type-wrong", many = "field-type-wrong", ["1e9"] = "limit-exceeded" } do
      assert.equal(reason, select(2, engine:draw("town", { state = { size = size } })).reason)
    end
    assert.equal("name-reserved", select(2, memory.tables(TABLES .. "  bad: { cast: { generate: few, count: 1, relations: { other: {} } } }")).reason)
  end)
end)

describe("CSV", function()
  it("has a row for each member of a cast", function()
    local expected = { "name,friend" }
    for _, member in ipairs(engine:draw("trio", { seed = 1 }).results[1]) do
      table.insert(expected, member.name .. "," .. member.friend)
    end
    assert.equal(table.concat(expected, "\n") .. "\n", csv("trio", { seed = 1 }))
    assert.matches("^_result,name,result\n0,%a+,won\n1,%a+,won\n$", csv("results", { count = 2 }))
    assert.equal("", csv("town", { state = { size = 0 } }))
  end)

  it("has a row for each node and each edge of a graph", function()
    local expected = "kind,id,from,to,value\nnode,0,,,n0\nnode,1,,,n1\nnode,2,,,n2\nedge,,0,1,\nedge,,0,2,\nedge,,1,2,\n"
    assert.equal(expected, csv("web", {}))
  end)

  it("gives those rows the same bytes in slices and on threads", function()
    for _, name in ipairs { "trio", "rich" } do
      local whole = csv(name, { seed = 2, count = 60000, jobs = 1 })
      assert.is_true(whole == csv(name, { seed = 2, count = 60000, jobs = 3 }))
      assert.is_true(whole == csv(name, { seed = 2, total = 60000 }) .. csv(name, { seed = 2, start = 1, count = 59999, total = 60000 }))
      assert.matches("\n59999,[^\n]*\n$", whole:sub(-100))
    end
  end)
end)
