local tw = require "talewick"
local refused = require("spec.tables.faults").refused

local TERRAINS = { "forest", "road", "hills", "swamp", "ruins", "underground" }
local WORDS = {
  en = {
    place = "the village",
    truths = { ["True"] = 2, ["Partly true"] = 3, ["False"] = 2 },
    second_hook = "only the dog came back",
    reversed = ", reversed$",
    colon = ":",
    natives = { "dryad", "pilgrim", "griffin", "crocodile", "gargoyle", "salamander" },
    agreements = { "^1 bear ", "^2 bears ", "^%d wolves " },
  },
  fr = {
    place = "le village",
    truths = { ["Vrai"] = 2, ["En partie vrai"] = 3, ["Faux"] = 2 },
    second_hook = "seul le chien est revenu",
    reversed = ", renversée?$",
    colon = "\u{A0}:",
    natives = { "dryade", "pèlerin", "griffon", "crocodile", "gargouille", "salamandre" },
    agreements = { "^1 ourse .* Elle semble curieuse,", "^2 ourses .* Elles semblent furieuses,", "^%d loups .* Ils " },
  },
}

local function draw(language, generator, count, state)
  local engine <close> = assert(tw.new())
  assert(engine:load(tw.tables.file(generator:match "^table%.(%a+)", language)))
  return engine:draw(generator, { seed = 1, count = count, state = state })
end

local function results(...)
  return assert(draw(...)).results
end

local function share(texts, pattern)
  local found = 0
  for _, text in ipairs(texts) do
    if text:find(pattern) then found = found + 1 end
  end
  return found / #texts
end

local function column(rows, field)
  local texts = {}
  for index, row in ipairs(rows) do
    texts[index] = row[field]
  end
  return texts
end

for language, words in pairs(WORDS) do
  describe("the encounters in " .. language, function()
    it("are on the road by default", function()
      assert.same({ terrain = "road" }, assert(draw(language, "table.encounter", 1)).state)
    end)

    for index, terrain in ipairs(TERRAINS) do
      it("open with a head count, and keep to the creatures of the terrain " .. terrain, function()
        local texts = results(language, "table.encounter", 500, { terrain = terrain })
        assert.equal(1, share(texts, "^[1-9]%d* %S.*%.$"))
        for other, native in ipairs(words.natives) do
          assert.same({ native, other == index }, { native, share(texts, native) > 0 })
        end
      end)
    end

    it("agree with the head count", function()
      local texts = results(language, "table.encounter", 2000, { terrain = "forest" })
      for _, pattern in ipairs(words.agreements) do
        assert.is_true(share(texts, pattern) > 0, pattern)
      end
    end)

    it("refuse an unknown terrain", function()
      for _, terrain in ipairs { "moon", "any" } do
        local expected = 'one of "road", "forest", "hills", "swamp", "ruins", "underground"'
        local fault = { "state-not-allowed", expected = expected, found = terrain }
        refused("InvalidDefinition", fault, draw(language, "table.encounter", 1, { terrain = terrain }))
      end
    end)
  end)

  describe("the hooks in " .. language, function()
    it("are sentences, from the second template one time in four", function()
      local texts = results(language, "table.hook", 3000)
      assert.equal(1, share(texts, "^%u.*%.$"))
      assert.near(1 / 4, share(texts, words.second_hook), 0.025)
    end)
  end)

  describe("the rumours in " .. language, function()
    it("are a rumour and its truth, about the village by default", function()
      local drawn = assert(draw(language, "table.rumour", 300))
      assert.same({ place = words.place }, drawn.state)
      assert.equal(1, share(column(drawn.results, "rumour"), " village"))
      for _, result in ipairs(drawn.results) do
        assert.same({ rumour = tostring(result.rumour), truth = tostring(result.truth) }, result)
      end
    end)

    it("name the place they are given, and leave no blank unfilled", function()
      local texts = column(results(language, "table.rumour", 300, { place = "Port Vale" }), "rumour")
      assert.equal(1, share(texts, " Port Vale"))
      assert.equal(0, share(texts, "%u%u"))
    end)

    it("have three truths, weighted 2:3:2", function()
      local truths, total = column(results(language, "table.rumour", 3000), "truth"), 0
      for truth, weight in pairs(words.truths) do
        local found = share(truths, "^" .. truth .. "$")
        assert.near(weight / 7, found, 0.03)
        total = total + found
      end
      assert.near(1, total, 1e-9)
    end)
  end)

  describe("the fortunes in " .. language, function()
    local function cards_of(text)
      local cards, reversals = {}, 0
      for shown in text:gmatch(", ([^.:]-)" .. words.colon .. " [^.]+%.") do
        local card, reversed = shown:gsub(words.reversed, "")
        cards[#cards + 1], reversals = card, reversals + reversed
      end
      return cards, reversals
    end

    it("lay three different cards of 22, each reversed one time in six", function()
      local deck, size, reversed = {}, 0, 0
      for _, text in ipairs(results(language, "table.fortune", 2000)) do
        local cards, reversals = cards_of(text)
        assert.equal(3, #cards, text)
        assert.is_true(cards[1] ~= cards[2] and cards[2] ~= cards[3] and cards[1] ~= cards[3], text)
        reversed = reversed + reversals
        for _, card in ipairs(cards) do
          if not deck[card] then size = size + 1 end
          deck[card] = true
        end
      end
      assert.equal(22, size)
      assert.near(1 / 6, reversed / 6000, 0.015)
    end)

    it("give a card of the day and a prophecy as one sentence each", function()
      assert.equal(1, share(results(language, "table.fortune.day", 200), "^%u[^.]+" .. words.colon .. " [^.]+%.$"))
      assert.equal(1, share(results(language, "table.fortune.prophecy", 200), "^%u[^.]+, [^.]+%.$"))
    end)
  end)
end

describe("the French tales", function()
  local function assert_elided(texts)
    for _, text in ipairs(texts) do
      assert.is_nil(text:match " de les? " or text:match " à les? " or text:match " [:;!?]", text)
      for _, word in ipairs { "le", "la", "de", "que", "se", "ne" } do
        local before = " " .. word .. " "
        assert.is_nil(text:match(before .. "[aeiouAEIOU]") or text:match(before .. "é"), text)
      end
    end
  end

  it("elide and contract in hooks and fortunes", function()
    for _, generator in ipairs { "table.hook", "table.fortune", "table.fortune.prophecy" } do
      assert_elided(results("fr", generator, 1000))
    end
  end)

  it("elide on every terrain", function()
    for _, terrain in ipairs(TERRAINS) do
      assert_elided(results("fr", "table.encounter", 300, { terrain = terrain }))
    end
  end)

  it("elide and contract around any place", function()
    for _, place in ipairs { "le village", "les Marches", "l'abbaye", "Orval" } do
      assert_elided(column(results("fr", "table.rumour", 300, { place = place }), "rumour"))
    end
  end)
end)
