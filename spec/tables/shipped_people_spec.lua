-- The shipped tables of names, people, settlements and weather.
local memory = require "spec.support.memory"
local scratch = require "spec.support.scratch"
local tablex = require "pl.tablex"
local tw = require "talewick"

local TABLES = { "name", "npc", "settlement", "weather" }
local MAIN_IDEAS = {
  ["table.name"] = {},
  ["table.name.given"] = {},
  ["table.name.family"] = {},
  ["table.name.place"] = {},
  ["table.name.tavern"] = {},
  ["table.npc"] = { "name", "occupation", "look", "manner", "wants", "secret" },
  ["table.settlement"] = { "name", "setting", "known_for", "ruler", "trouble" },
  ["table.weather"] = { "description" },
}
local AGES = { young = { 18, 29 }, adult = { 30, 54 }, old = { 55, 80 } }
local POPULATIONS = { hamlet = { 20, 99 }, village = { 100, 995 }, town = { 1000, 7950 }, city = { 8000, 50000 } }
local WORDS = {
  en = {
    female = { "female", "She " },
    male = { "male", "He " },
    kinds = { hamlet = "hamlet", village = "village", town = "town", city = "city" },
    skies = { clear = "clear", rain = "rain", storm = "storm", snow = "snow", blizzard = "blizzard" },
    slips = { "%f[%a]a [aeio][^n]" },
  },
  fr = {
    female = { "femme", "Elle " },
    male = { "homme", "Il " },
    kinds = { hamlet = "hameau", village = "village", town = "bourg", city = "cité" },
    skies = { clear = "ciel dégagé", rain = "pluie", storm = "tempête", snow = "neige", blizzard = "tempête de neige" },
    slips = { " de les? ", " à les? ", "^À les? ", " de [aeiou]", " que [aeiou]", " l[ea] [aeiou]" },
  },
}

-- Generators that call the shipped ones, as a user's would.
local CALLERS = [[
generators:
  dwarf: { templates: "{{ generate('table.name', with: {gender: 'female', people: 'dwarf'}) }}" }
  elder: { fields: { it: { generate: table.npc, with: { gender: female, stage: old } } } }
  city: { fields: { it: { generate: table.settlement, with: { size: city } } } }
  frost: { fields: { it: { generate: table.weather, with: { climate: cold, season: winter } } } }
]]

local function assert_within(range, value)
  assert.is_true(math.type(value) == "integer" and value >= range[1] and value <= range[2], tostring(value))
end

-- The mean number of different values in each run of 100 results.
local function variety(results, field)
  local seen, different = {}, 0
  for index, result in ipairs(results) do
    local key = (index - 1) // 100 .. " " .. (field and result[field] or result)
    different, seen[key] = different + (seen[key] and 0 or 1), true
  end
  return different * 100 / #results
end

for language, words in pairs(WORDS) do
  describe("in " .. language, function()
    local engine, lists

    setup(function()
      engine, lists = assert(memory.engine { ["callers.yaml"] = CALLERS }), {}
      for _, name in ipairs(TABLES) do
        assert(engine:load(tw.tables.file(name, language)))
        tablex.update(lists, assert(engine:read(tw.tables.file(name, language))).lists)
      end
      assert(engine:load "callers.yaml")
    end)

    teardown(function() engine:close() end)

    local function draw(generator, count, state)
      return assert(engine:draw(generator, { seed = 1, count = count, state = state })).results
    end

    local function has_part(text, list)
      return tablex.find_if(lists[list], function(part) return text:find(part, 1, true) end) ~= nil
    end

    for generator, fields in pairs(MAIN_IDEAS) do
      it(generator .. " gives 90 different values in 100 draws, with no marker or missed elision", function()
        local results = draw(generator, 1000)
        for _, field in ipairs(fields[1] and fields or { false }) do
          assert.is_true(variety(results, field) >= 90, field or generator)
          for _, result in ipairs(results) do
            local text = field and result[field] or result
            for _, slip in ipairs { "[%[%]]", "(%l)%1%1", table.unpack(words.slips) } do
              if text:find(slip) then error(text .. " has " .. slip) end
            end
          end
        end
      end)
    end

    it("a name is made of its people's parts, by state or by `with`", function()
      for _, names in ipairs { draw("table.name", 50, { gender = "female", people = "dwarf" }), draw("dwarf", 50) } do
        for _, name in ipairs(names) do
          local given, family = name:match "^(%S+) (%S+)$"
          local tails = tablex.makeset(lists["table.name.dwarf.given.female"])
          local function completes(head) return given:sub(1, #head) == head and tails[given:sub(#head + 1)] end
          assert.truthy(tablex.find_if(lists["table.name.dwarf.given.head"], completes), name)
          assert.is_true(has_part(family, "table.name.dwarf.family.tail"), name)
        end
      end
    end)

    it("a person's name, pronouns and age suit the gender and the stage of life", function()
      for _, gender in ipairs { "female", "male" } do
        for stage, ages in pairs(AGES) do
          for _, npc in ipairs(draw("table.npc", 40, { gender = gender, stage = stage })) do
            assert.equal(words[gender][1], npc.gender)
            assert.truthy(tablex.find(lists["table.npc.given." .. gender], npc.name:match "^%S+"), npc.name)
            assert_within(ages, npc.age)
            for _, field in ipairs { "look", "manner", "wants", "secret" } do
              assert.matches("^" .. words[gender][2], npc[field])
            end
          end
        end
      end
    end)

    it("a settlement's population and kind suit its size", function()
      for size, range in pairs(POPULATIONS) do
        for _, place in ipairs(draw("table.settlement", 100, { size = size })) do
          assert.equal(words.kinds[size], place.kind)
          assert_within(range, place.population)
        end
      end
    end)

    it("a settlement's produce comes from the land that it stands in", function()
      local function land_of(text, list)
        return lists[list][tablex.find_if(lists[list], function(entry) return text:find(entry.text, 1, true) end)].tags.land
      end
      for _, place in ipairs(draw("table.settlement", 100)) do
        assert.equal(land_of(place.setting, "table.settlement.site.by-land"), land_of(place.known_for, "table.settlement.produce.by-land"))
      end
    end)

    it("each day follows from the last, and snow falls only in a frost, in every climate and season", function()
      local skies = words.skies
      for _, climate in ipairs { "temperate", "cold", "arid", "tropical" } do
        for _, season in ipairs { "spring", "summer", "autumn", "winter" } do
          local days = draw("table.weather", 300, { climate = climate, season = season })
          for index = 2, #days do
            local day, before = days[index], days[index - 1]
            local is_rain, is_snow = day.sky == skies.rain or day.sky == skies.storm, day.sky == skies.snow or day.sky == skies.blizzard
            assert_within({ -8, 8 }, day.temperature - before.temperature)
            assert.is_false(is_rain and day.temperature <= 0 or is_snow and day.temperature > 0)
            assert.is_false(before.sky == skies.clear and (is_rain or is_snow))
          end
        end
      end
    end)

    it("the weather goes on from a saved state, into a new season", function()
      local state = assert(engine:draw("table.weather", { seed = 1, count = 5, state = { climate = "cold", season = "summer" } })).state
      state.season = "winter"
      assert_within({ -20, -2 }, draw("table.weather", 1, state)[1].temperature)
    end)

    it("a caller chooses the person, the size and the weather by `with`", function()
      for _, result in ipairs(draw("elder", 20)) do
        assert.equal(words.female[1], result.it.gender)
        assert_within(AGES.old, result.it.age)
      end
      for _, result in ipairs(draw("city", 20)) do
        assert_within(POPULATIONS.city, result.it.population)
      end
      for _, result in ipairs(draw("frost", 20)) do
        assert_within({ -20, -2 }, result.it.temperature)
      end
    end)
  end)
end

-- A list that a shipped generator picks from by tag cannot be replaced by one without tags. So those lists have names,
-- ending in `.by-` and a word, that a game is unlikely to have taken already.
describe("a game whose own tables have the names of these", function()
  it("draws its own, and passes the check", function()
    local engine <close> = assert(tw.new())
    local lists, generators = { "lists:" }, { "generators:" }
    for _, name in ipairs(TABLES) do
      local file = assert(engine:read(tw.tables.file(name)))
      for list in pairs(file.lists) do
        lists[#lists + 1] = ("  %s: [mine]"):format(list:gsub("%.by%-%a+$", ""))
      end
      for generator in pairs(file.generators) do
        generators[#generators + 1] = generator ~= "table.name" and ("  %s: { templates: my own }"):format(generator) or nil
      end
    end
    local folder = scratch.folder {
      ["story.yarn"] = 'title: Start\n---\n{draw("table.npc")} #line:npc\n===\n',
      ["tables/own.yaml"] = table.concat(lists, "\n") .. "\n" .. table.concat(generators, "\n"),
    }
    assert.equal(0, scratch.talewick({ "check", folder }).status)
    assert.matches("my own", scratch.talewick({ "play", folder }).out, 1, true)
  end)
end)
