local memory = require "spec.support.memory"
local tw = require "talewick"
local refused = require("spec.tables.faults").refused

local TERRAINS = { "forest", "road", "hills", "swamp", "ruins", "underground" }
local WORDS = {
  en = {
    place = "the village",
    truths = { ["True"] = 2, ["Partly true"] = 3, ["False"] = 2 },
    reason = ", because ",
    reversed = ", reversed$",
    colon = ":",
    natives = { "dryad", "pilgrim", "griffin", "crocodile", "gargoyle", "salamander" },
    agreements = { "[Aa] bear .*%. It %a+s ", "[Tt]wo bears .*%. They ", "[Ff]ive wolves are ", "[Aa]n imp is .*%. The imp " },
  },
  fr = {
    place = "le village",
    truths = { ["Vrai"] = 2, ["En partie vrai"] = 3, ["Faux"] = 2 },
    reason = ", parce qu",
    reversed = ", renversée?$",
    colon = "\u{A0}:",
    natives = { "dryade", "pèlerin", "griffon", "crocodile", "gargouille", "salamandre" },
    agreements = { "[Uu]ne ourse .*%. Elle .*euse,", "[Dd]eux ourses .*%. Elles .*euses,", "[Cc]inq loups .*%. Ils ", "ourses .*occupées à" },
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

-- Draws from a shipped table after a mod's table file has changed it.
local function modded_results(language, generator, mod, count, state)
  local engine <close> = assert(memory.engine { ["mod.yaml"] = mod })
  assert(engine:load(tw.tables.file(generator:match "^table%.(%a+)", language), "mod.yaml"))
  return assert(engine:draw(generator, { seed = 1, count = count, state = state })).results
end

local function lists_of(name, language)
  local engine <close> = assert(tw.new())
  return assert(engine:read(tw.tables.file(name, language))).lists
end

-- A mod that leaves each of the named lists with the one entry given, so that only the other lists vary.
local function pinning(entries)
  local lines = { "lists:" }
  for name, entry in pairs(entries) do
    lines[#lines + 1] = ("  table.%s: { override: true, entries: [%s] }"):format(name, entry)
  end
  return table.concat(lines, "\n")
end

-- The mean number of different values in each run of 100 texts. A pattern's capture chooses a part of the text.
local function variety(texts, pattern)
  local different, seen = 0, nil
  for index, text in ipairs(texts) do
    if index % 100 == 1 then seen = {} end
    local value = assert(text:match(pattern or ".+"), text)
    if not seen[value] then different = different + 1 end
    seen[value] = true
  end
  return different / #texts * 100
end

local function assert_varied(texts, pattern)
  local found = variety(texts, pattern)
  assert.is_true(found >= 90, ("%s: %.1f different values in 100"):format(pattern or texts[1], found))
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
      it("are two sentences with no digit or blank, and keep to the creatures of the terrain " .. terrain, function()
        local texts = results(language, "table.encounter", 500, { terrain = terrain })
        assert.equal(1, share(texts, "^[%u\195][^.%d]+%. %u[^.%d]+%.$"))
        assert.equal(0, share(texts, "%u%u"))
        for other, native in ipairs(words.natives) do
          assert.same({ native, other == index }, { native, share(texts, native) > 0 })
        end
      end)
    end

    it("agree with the head count", function()
      local texts = results(language, "table.encounter", 3000, { terrain = "forest" })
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
    it("are sentences with no blank, and tell of a failure one time in four", function()
      local texts = results(language, "table.hook", 3000)
      assert.equal(1, share(texts, "^%u.*%.$"))
      assert.equal(0, share(texts, "%u%u"))
      assert.near(1 / 4, share(texts, "%..+%..+%.$"), 0.025)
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

for language, words in pairs(WORDS) do
  describe("100 tales in " .. language, function()
    it("seldom repeat a hook's name, patron, task or twist", function()
      local texts = modded_results(language, "table.hook", pinning { ["hook.request"] = "ASKS", ["hook.place"] = "Here" }, 2000)
      for _, pattern in ipairs { "^[^,]+", ", (.-), ASKS", "ASKS (.-)" .. words.reason, ": (.+)" } do
        assert_varied(texts, pattern)
      end
    end)

    it("seldom repeat who is met doing what, on any terrain", function()
      local mod = pinning { ["encounter.frame"] = "WHO DOING" }
      for _, terrain in ipairs(TERRAINS) do
        local texts = modded_results(language, "table.encounter", mod, 2000, { terrain = terrain })
        for index, text in ipairs(texts) do
          -- The head count is no part of the idea, and nor are the plural endings that come with it.
          texts[index] = text:match("^%S+ ([^.]+)"):gsub("%S+", function(word) return word:sub(1, 3) end)
        end
        assert_varied(texts)
      end
    end)

    it("seldom repeat a rumour, an inspiration, an event or a prophecy", function()
      assert_varied(column(modded_results(language, "table.rumour", pinning { ["rumour.source"] = "Says" }, 2000), "rumour"))
      assert_varied(results(language, "table.oracle.inspiration", 2000))
      assert_varied(results(language, "table.fortune.prophecy", 2000))
      local events = {}
      for _, result in ipairs(results(language, "table.oracle", 8000, { chaos = 9 })) do
        if result.event ~= "" and #events < 500 then events[#events + 1] = result.event end
      end
      assert_varied(events)
    end)

    it("have no creature, activity, distance or attitude much more than 4 times", function()
      local lists = lists_of("encounter", language)
      for _, terrain in ipairs(TERRAINS) do
        local function count(list, kind)
          local found = 0
          for _, entry in ipairs(lists["table.encounter." .. list]) do
            local terrains = entry.tags.terrain or "any"
            terrains = type(terrains) == "table" and table.concat(terrains, " ") or terrains
            if (terrains == "any" or terrains:find(terrain)) and (not kind or entry.tags.kind == kind) then found = found + 1 end
          end
          return found
        end
        assert.is_true(count "creature" >= 24 and count "distance" >= 24, terrain)
        for _, kind in ipairs { "folk", "beast", "uncanny" } do
          local kind_share = count("creature", kind) / count "creature"
          assert.is_true(kind_share / math.min(count("activity", kind), count("attitude", kind)) <= 0.04, terrain .. " " .. kind)
        end
      end
    end)
  end)

  describe("a mod's plain entries in " .. language, function()
    it("make a whole hook", function()
      local mod = pinning { ["hook.patron"] = "mon roi", ["hook.task"] = "visit", ["hook.place"] = "Rome", ["hook.twist"] = "rien de les voir" }
      assert.equal(1, share(modded_results(language, "table.hook", mod, 50), "^Mon roi .* visit Rome, .*: rien de les voir%.$"))
    end)

    it("make a rumour, and meet any action or theme of the oracle", function()
      local rumours = modded_results(language, "table.rumour", pinning { ["rumour.claim"] = "PLACE burns" }, 20, { place = "Rome" })
      assert.equal(1, share(column(rumours, "rumour"), " Rome burns%.$"))
      for list, pattern in pairs { action = "^Zap ", theme = " zap$" } do
        local mod = ("lists: { table.oracle.%s: { extend: true, entries: [zap] } }"):format(list)
        assert.is_true(share(modded_results(language, "table.oracle.inspiration", mod, 500), pattern) > 0.01, list)
      end
    end)

    it("may be a crowd, which still opens with no digit", function()
      local mod = pinning { ["encounter.creature"] = '{ text: rat, gender: m, count: "40", tags: { kind: beast, terrain: road } }' }
      assert.equal(1, share(modded_results(language, "table.encounter", mod, 100), "^%D+ 40 rats[ ,]"))
    end)
  end)

  describe("the swaps in " .. language, function()
    it("each name words that their entry has exactly once", function()
      for _, name in ipairs { "hook.patron", "hook.task", "hook.twist", "rumour.claim" } do
        for _, entry in ipairs(lists_of(name:match "%a+", language)["table." .. name]) do
          if entry.swap then assert.equal(1, select(2, entry.text:gsub(entry.swap[1]:gsub("%p", "%%%0"), "")), entry.text) end
        end
      end
    end)
  end)
end

describe("the French tales", function()
  it("build encounters in several ways", function()
    local texts = results("fr", "table.encounter", 1000)
    for _, frame in ipairs { " en train d", " occupée?s? à ", " surprend ", " voit " } do
      assert.near(0.2, share(texts, frame), 0.15, frame)
    end
  end)

  it("do not make the destination of a stolen thing the place of its theft", function()
    assert.equal(0, share(results("fr", "table.hook", 2000), "volée?s? dans"))
  end)

  it("have no pronoun in a hook or a rumour that `elide` would take for an article", function()
    for _, name in ipairs { "hook", "rumour" } do
      for line in tw.tables.source(name, "fr"):gmatch "\n +[^\n]+" do
        assert.is_nil(line:match " de les? " or line:match " à les? ", line)
      end
    end
  end)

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
