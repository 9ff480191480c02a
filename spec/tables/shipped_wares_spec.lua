local tw = require "talewick"

local NBSP = "\u{A0}"
local WORDS = {
  en = {
    no_gems = "no gems",
    no_art = "no works of art",
    separator = "; ",
    priced = "^(.+) %((%d+) silver%)$",
    coin = "(%d+) %a+ piece(s?)",
  },
  fr = {
    no_gems = "aucune gemme",
    no_art = "aucune œuvre d'art",
    separator = NBSP .. "; ",
    priced = "^(.+) %((%d+) pièces? d'argent%)$",
    coin = "(%d+) pièce(s?)",
  },
}

-- Gives a function that draws from a table loaded alone, and the table's lists.
local function open(name, language)
  local engine = assert(tw.new())
  local path = tw.tables.file(name, language)
  assert(engine:load(path))
  local function draw(generator, count)
    local results = assert(engine:draw(generator, { seed = 1, count = count })).results
    assert.equal(count, #results)
    return results
  end
  return draw, assert(engine:read(path)).lists
end

local function assert_fields(names, result)
  local found = {}
  for name in pairs(result) do
    found[#found + 1] = name
  end
  table.sort(found)
  assert.equal(names, table.concat(found, " "))
end

local function by_text(entries)
  local index = {}
  for _, entry in ipairs(entries) do
    assert.is_nil(index[entry.text], entry.text)
    index[entry.text] = entry
  end
  return index
end

local function split(text, separator)
  local parts = {}
  for part in (text .. separator):gmatch("(.-)" .. separator) do
    parts[#parts + 1] = part
  end
  return parts
end

local function starts_with(text, start)
  return text:sub(1, #start) == start
end

for language, words in pairs(WORDS) do
  describe("the magic item in " .. language, function()
    local draw, lists = open("magic-item", language)

    it("has a name that gives a power with its own effect, an appearance and a quirk", function()
      local powers = {}
      for _, power in ipairs(lists["table.magic-item.power"]) do
        powers[power.effect] = power.text
      end
      for _, item in ipairs(draw("table.magic-item", 200)) do
        assert_fields("appearance charges name quirk", item)
        local title, effect = item.name:match "^(.-): (.+)%.$"
        assert.contains(powers[effect], title)
        assert.matches("^.+, .+%.$", item.appearance)
        assert.matches("^.+%.$", item.quirk)
      end
    end)

    it("has from 2 to 7 charges", function()
      local seen = {}
      for _, item in ipairs(draw("table.magic-item", 200)) do
        seen[item.charges] = true
      end
      assert_fields("2 3 4 5 6 7", seen)
    end)
  end)

  describe("the loot in " .. language, function()
    local draw, lists = open("loot", language)
    local hoards = draw("table.loot", 1500)

    it("has coins, gems, art and an unidentified item", function()
      for _, hoard in ipairs(hoards) do
        assert_fields("art coins gems unidentified", hoard)
        assert_fields("clue looks_like really_is", hoard.unidentified)
      end
    end)

    it("counts coins in the singular or the plural, and never none", function()
      local singles = 0
      for _, hoard in ipairs(hoards) do
        assert.matches(words.coin, hoard.coins)
        for count, ending in hoard.coins:gmatch(words.coin) do
          assert.matches("^[1-9]", count)
          assert.equal(count == "1" and "" or "s", ending)
          if count == "1" then singles = singles + 1 end
        end
        assert.not_matches("-", hoard.coins, 1, true)
      end
      assert.is_true(singles > 0)
    end)

    it("has from 0 to 3 gems, each with its value", function()
      local seen = {}
      for _, hoard in ipairs(hoards) do
        local gems = hoard.gems == words.no_gems and {} or split(hoard.gems, ", ")
        for _, gem in ipairs(gems) do
          assert.matches(words.priced, gem)
        end
        seen[tostring(#gems)] = true
      end
      assert_fields("0 1 2 3", seen)
    end)

    it("has a work of art 1 time in 3", function()
      local pieces = 0
      for _, hoard in ipairs(hoards) do
        if hoard.art ~= words.no_art then
          assert.matches(words.priced, hoard.art)
          pieces = pieces + 1
        end
      end
      -- Three standard deviations.
      assert.near(500, pieces, 55)
    end)

    it("takes an unidentified item's look, identity and clue from one entry", function()
      local entries, seen = by_text(lists["table.loot.unidentified"]), {}
      local items = draw("table.loot.unidentified", 400)
      for _, hoard in ipairs(hoards) do
        items[#items + 1] = hoard.unidentified
      end
      for _, item in ipairs(items) do
        local entry = entries[item.looks_like]
        assert.same({ looks_like = entry.text, really_is = entry.really_is, clue = entry.clue }, item)
        seen[entry.text] = entry
      end
      assert.same(entries, seen)
      assert.is_true(#lists["table.loot.unidentified"] >= 20)
    end)
  end)

  describe("the shop in " .. language, function()
    local draw, lists = open("shop", language)
    local kinds, wares = by_text(lists["table.shop.kind"]), by_text(lists["table.shop.ware"])

    local function price_at(markup, name)
      return tostring((math.tointeger(wares[name].price) * markup + 50) // 100)
    end

    local function assert_stock(kind, stock)
      assert.equal(5, #stock)
      local seen = {}
      for _, item in ipairs(stock) do
        assert_fields("name price", item)
        assert.is_nil(seen[item.name])
        seen[item.name] = true
        assert.equal(kinds[kind].tags.kind, wares[item.name].tags.kind)
        assert.is_string(item.price)
        assert.matches("^[1-9]%d*$", item.price)
      end
      local one_markup = false
      for _, markup in ipairs(lists["table.shop.markup"]) do
        local fits = true
        for _, item in ipairs(stock) do
          fits = fits and item.price == price_at(math.tointeger(markup.text), item.name)
        end
        one_markup = one_markup or fits
      end
      assert.is_true(one_markup)
    end

    it("has 8 kinds or more, with 12 wares or more each", function()
      local counts = {}
      for _, ware in pairs(wares) do
        counts[ware.tags.kind] = (counts[ware.tags.kind] or 0) + 1
      end
      assert.is_true(#lists["table.shop.kind"] >= 8)
      for text, kind in pairs(kinds) do
        assert.is_true(counts[kind.tags.kind] >= 12, text)
      end
    end)

    it("names 5 distinct wares of its kind, at one markup", function()
      for _, shop in ipairs(draw("table.shop", 300)) do
        assert_fields("kind merchant sign stock", shop)
        local stock = {}
        for index, text in ipairs(split(shop.stock, words.separator)) do
          local name, price = text:match(words.priced)
          stock[index] = { name = name, price = price }
        end
        assert_stock(shop.kind, stock)
      end
    end)

    it("lists 5 distinct wares of its kind, in whole silver, when priced", function()
      for _, shop in ipairs(draw("table.shop.priced", 1000)) do
        assert_fields("kind merchant sign stock", shop)
        assert_stock(shop.kind, shop.stock)
      end
    end)

    it("draws a ware on its own at the listed price", function()
      for _, item in ipairs(draw("table.shop.priced.item", 200)) do
        assert.same({ name = item.name, price = price_at(100, item.name) }, item)
      end
    end)

    it("starts a merchant's trait with their name", function()
      local merchants = draw("table.shop.merchant", 200)
      merchants[#merchants + 1] = draw("table.shop", 1)[1].merchant
      merchants[#merchants + 1] = draw("table.shop.priced", 1)[1].merchant
      for _, merchant in ipairs(merchants) do
        assert_fields("mood name trait", merchant)
        assert.is_true(starts_with(merchant.trait, merchant.name .. " "), merchant.trait)
      end
    end)

    it("puts an article and an emblem that suits its kind on the sign", function()
      local emblems = by_text(lists["table.shop.emblem"])
      for _, generator in ipairs { "table.shop", "table.shop.priced" } do
        for _, shop in ipairs(draw(generator, 300)) do
          local emblem = shop.sign:match "^The %S+ (.+)$"
          if language == "fr" then
            emblem = shop.sign:match "^Au (%S+) " or shop.sign:match "^À la (%S+) " or shop.sign:match "^À l'(%S+) "
          end
          local kind = assert(emblems[emblem], shop.sign).tags.kind
          assert.is_true(kind == "any" or kind == kinds[shop.kind].tags.kind, shop.sign)
        end
      end
    end)

    if language == "fr" then
      it("elides, contracts and agrees on the sign", function()
        local signs = {}
        for _, shop in ipairs(draw("table.shop", 10000)) do
          signs[shop.sign] = true
        end
        for _, sign in ipairs { "À l'Enclume joyeuse", "Au Héron gris", "À la Lune bleue", "À l'Huître fière" } do
          assert.is_true(signs[sign], sign)
        end
      end)

      it("makes the trait and the mood agree with the merchant", function()
        local names, seen = by_text(lists["table.shop.merchant.name"]), {}
        for _, merchant in ipairs(draw("table.shop.merchant", 400)) do
          local gender = names[merchant.name].tags.gender
          for _, word in ipairs { merchant.trait:match " est (bavarde?) " or "", merchant.mood:match "^furieu%a+" } do
            if word ~= "" then seen[gender .. ":" .. word] = true end
          end
        end
        assert_fields("f:bavarde f:furieuse m:bavard m:furieux", seen)
      end)
    end
  end)
end
