local memory = require "spec.support.memory"

describe("the filters for prose and counting", function()
  for template, expected in pairs {
    ["{{ '{A} hour, {a} <i>owl</i>, {a} unicorn'|inflect }}"] = "An hour, an <i>owl</i>, a unicorn",
    ["{{ '1 cat{s}, 1.5 cup{s}, 1,001 night{s}, 0 DAY{S}'|inflect }}"] = "1 cat, 1.5 cups, 1,001 nights, 0 DAYS",
    ["{{ 'cat{s} {b} {a}'|inflect }}/{{ 'cat{s} {a}'|inflect(true) }}"] = "cat{s} {b} {a}/cats a",
    ["{{ 'éLAN half-elf'|title_case }}/{{ 'go on! élan and Bo'|sentence_case }}"] = "Élan Half-elf/Go on! Élan and Bo",
    ["{{ 3|times|join }}/{{ 0|times|length }}/{{ weighted_index([0, 0.5, -1]) }}"] = "123/0/1",
  } do
    it("gives " .. expected, function() assert.equal(expected, memory.render(template)) end)
  end

  it("undoes a plural with singular, and leaves a singular alone", function()
    local nouns = "owl,Dire Wolf,child,fox,city,pixie,knife,woman,hero,horse,glass,sheep,axe,cactus,mother-in-law,potion of bees"
    for noun in nouns:gmatch "[^,]+" do
      assert.equal(noun .. "/" .. noun, memory.render(("{{ '%s'|plural|singular }}/{{ '%s'|singular }}"):format(noun, noun)))
    end
  end)

  it("chooses afresh in each turn of a loop, however long the draw", function()
    local engine <close> = assert(memory.tables "{ generator: g, templates: '{% for n in [1, 1] %}{{ weighted_index([1, 1]) }}{% endfor %}' }")
    local seen = require "pl.Set"(engine:draw("g", { seed = 1, count = 50 }).results)
    assert.equal(4, #seen)
  end)

  it("refuses a count that is too large, and weights that leave nothing to choose", function()
    assert.refused("count-invalid", { most = 1000000 }, memory.render "{{ 1000001|times|length }}")
    assert.refused("weight-invalid", {}, memory.render "{{ weighted_index([0, 0]) }}")
    assert.refused("weight-invalid", {}, memory.render "{{ weighted_index(3) }}")
  end)
end)
