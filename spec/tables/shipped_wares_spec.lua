local scratch = require "spec.support.scratch"
local stringx = require "pl.stringx"
local tablex = require "pl.tablex"
local tw = require "talewick"

local NBSP = "\u{A0}"
local WORDS = {
  en = {
    no_gems = "no gems",
    pronouns = { f = "She", m = "He" },
    separator = "; ",
    priced = "^(.+) %((%d+) silver%)$",
    coin = "(%d+) %a+ piece(s?)",
  },
  fr = {
    no_gems = "aucune gemme",
    pronouns = { f = "Elle", m = "Il" },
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

local function text_of(entry) return type(entry) == "table" and entry.text or entry end

-- The entry with the longest text that begins `text`, whose first letter may have been made a capital.
local function entry_starting(entries, text)
  local lowered = text:gsub("^%u", string.lower):gsub("^É", "é"):gsub("^Œ", "œ")
  local found
  for _, entry in ipairs(entries) do
    local start = text_of(entry)
    if starts_with(lowered, start) and #start > #text_of(found or "") then found = entry end
  end
  return assert(found, text)
end

-- Each 100 of the texts has 90 different ones on average, and no entry of `clauses` is in more than 4 of 100.
local function assert_varied(texts, clauses)
  local different = 0
  for first = 1, #texts, 100 do
    different = different + tablex.size(tablex.makeset(tablex.sub(texts, first, first + 99)))
  end
  assert.is_true(different >= 0.9 * #texts, ("%d of %d, such as %s"):format(different, #texts, texts[1]))
  local all = table.concat(texts, "\n")
  for _, list in ipairs(clauses) do
    for _, entry in ipairs(list) do
      local clause = entry.effect or text_of(entry)
      assert.is_true(stringx.count(all, clause:sub(2)) <= 0.04 * #texts, clause)
    end
  end
end

local function column(results, field)
  return tablex.imap(function(result) return result[field] end, results)
end

-- As one text, 300 draws from a table whose lists a mod has changed.
local function draw_changed(name, language, lists)
  local engine = assert(tw.new())
  assert(engine:load(tw.tables.file(name, language), scratch.folder { ["mod.yaml"] = "lists:\n" .. lists }))
  return require("talewick.json").encode(assert(engine:draw("table." .. name, { seed = 1, count = 300 })).results)
end

for language, words in pairs(WORDS) do
  describe("entries in " .. language .. " that have none of the optional fields", function()
    it("make a whole name, look, quirk or item", function()
      local shops = draw_changed("shop", language, [[
  table.shop.merchant.name: { override: true, entries: [{ text: Grok, tags: { gender: m } }] }]])
      assert.equal(300, select(2, shops:gsub('"name":"Grok"', "")))
      local items = draw_changed("magic-item", language, [[
  table.magic-item.form: { extend: true, entries: [{ text: orb, weight: 50 }] }
  table.magic-item.look: { override: true, entries: [woven] }
  table.magic-item.quirk: { override: true, entries: [It bites] }]])
      assert.contains('"name":"Orb ', items)
      assert.equal(300, select(2, items:gsub('"appearance":"Woven, ', "")))
      assert.equal(300, select(2, items:gsub('"quirk":"It bites%."', "")))
      local hoards = draw_changed("loot", language, [[
  table.loot.gem: { override: true, entries: [{ text: flint, value: 1d2 }] }
  table.loot.unidentified: { override: true, entries: [{ text: a rock, really_is: a troll, clue: It snores. }] }]])
      assert.contains("flint", hoards)
      for _, field in ipairs { '"looks_like":"a rock"', '"really_is":"a troll"', '"clue":"It snores%."' } do
        assert.equal(300, select(2, hoards:gsub(field, "")))
      end
    end)
  end)

  describe("the magic item in " .. language, function()
    local draw, lists = open("magic-item", language)
    local looks = tablex.insertvalues(tablex.copy(lists["table.magic-item.look"]), lists["table.magic-item.make"])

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

    it("seldom repeats a name, an appearance or a quirk", function()
      local items = draw("table.magic-item", 1000)
      assert_varied(column(items, "name"), { lists["table.magic-item.power"] })
      assert_varied(column(items, "appearance"), { looks, lists["table.magic-item.mark"] })
      assert_varied(column(items, "quirk"), { lists["table.magic-item.reaction"], lists["table.magic-item.trigger"] })
    end)

    it("is made of a material that suits its form", function()
      for _, item in ipairs(draw("table.magic-item", 300)) do
        local form = entry_starting(lists["table.magic-item.form"], item.name)
        local look = entry_starting(looks, item.appearance)
        assert.is_not_nil(tablex.find(form.materials, look.material or look.tags.material), item.name .. " " .. item.appearance)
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

    it("gives no gem a condition that it never has", function()
      local opaque, faceted = table.unpack(language == "en" and { "turquoise", "rose-cut" } or { "jaspe", "facetté" })
      local gems = table.concat(column(hoards, "gems"), "\n")
      assert.contains(opaque, gems)
      assert.contains(faceted, gems)
      assert.not_matches(language == "en" and faceted .. " " .. opaque or opaque .. " " .. faceted, gems, 1, true)
    end)

    it("has a work of art, which is worth 10 silver or more 1 time in 3", function()
      local precious = 0
      for _, hoard in ipairs(hoards) do
        local _, value = hoard.art:match(words.priced)
        if tonumber(value) >= 10 then precious = precious + 1 end
      end
      -- Three standard deviations.
      assert.near(500, precious, 55)
    end)

    it("seldom repeats a work of art or an unidentified item", function()
      local works = tablex.imap(function(hoard) return (hoard.art:match(words.priced)) end, hoards)
      assert_varied(works, { lists["table.loot.art"], lists["table.loot.art.humble"], lists["table.loot.art.subject"] })
      local items, name = column(hoards, "unidentified"), "table.loot.unidentified"
      assert_varied(column(items, "looks_like"), { lists[name .. ".guise"], lists[name .. ".setting"] })
      assert_varied(column(items, "really_is"), { lists[name .. ".secret"], lists[name .. ".history"] })
    end)

    it("takes an unidentified item's identity and clue from its own entry, or from one secret of its sort", function()
      local entries, seen = by_text(lists["table.loot.unidentified"]), {}
      local items = draw("table.loot.unidentified", 400)
      for _, hoard in ipairs(hoards) do
        items[#items + 1] = hoard.unidentified
      end
      local guises, secrets = by_text(lists["table.loot.unidentified.guise"]), by_text(lists["table.loot.unidentified.secret"])
      for _, item in ipairs(items) do
        local entry = entries[item.looks_like]
        if not entry then
          local guise = guises[item.looks_like:match "^(.-), "]
          local secret = secrets[split(item.really_is, words.separator)[1]]
          assert.equal(secret.clue, item.clue)
          assert.is_true(secret.tags.sort == "any" or secret.tags.sort == guise.tags.sort, item.really_is)
        else
          assert.same({ looks_like = entry.text, really_is = entry.really_is, clue = entry.clue }, item)
          seen[entry.text] = entry
        end
      end
      assert.same(entries, seen)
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

    local emblems = by_text(lists["table.shop.emblem"])
    local names, given = by_text(lists["table.shop.merchant.name"]), by_text(lists["table.shop.merchant.given"])
    local function gender_of(merchant) return (names[merchant.name] or given[merchant.name:match "^%S+"]).tags.gender end

    it("seldom repeats a sign, a merchant or a trait", function()
      local shops, name = draw("table.shop", 1000), "table.shop.merchant"
      local merchants = column(shops, "merchant")
      assert_varied(column(shops, "sign"), { lists["table.shop.owner"] })
      assert_varied(column(merchants, "name"), {})
      assert_varied(column(merchants, "trait"), { lists[name .. ".habit"], lists[name .. ".story"] })
    end)

    it("starts a merchant's trait with their pronoun, and leaves their name out of it", function()
      local merchants = draw("table.shop.merchant", 200)
      merchants[#merchants + 1] = draw("table.shop", 1)[1].merchant
      merchants[#merchants + 1] = draw("table.shop.priced", 1)[1].merchant
      for _, merchant in ipairs(merchants) do
        assert_fields("mood name trait", merchant)
        assert.matches("^%S+ %S+$", merchant.name)
        assert.is_true(starts_with(merchant.trait, words.pronouns[gender_of(merchant)] .. " "), merchant.trait)
        assert.not_matches(merchant.name, merchant.trait, 1, true)
      end
    end)

    it("puts an article and an emblem that suits its kind on the sign", function()
      for _, generator in ipairs { "table.shop", "table.shop.priced" } do
        for _, shop in ipairs(draw(generator, 300)) do
          local emblem = shop.sign:match "^The .+ (%S+)$"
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
        for _, emblem in ipairs { "Enclume", "Héron", "Lune", "Huître" } do
          local entry = ("{ text: %s, gender: %s, tags: { kind: any } }"):format(emblem, emblems[emblem].gender)
          signs[#signs + 1] = draw_changed("shop", "fr", "  table.shop.emblem: { override: true, entries: [" .. entry .. "] }")
        end
        for _, sign in ipairs { "À l'Enclume joyeuse", "Au Héron gris", "À la Lune bleue", "À l'Huître fière", "À la Lune du Diable" } do
          assert.contains('"' .. sign .. '"', table.concat(signs))
        end
      end)

      it("makes the trait and the mood agree with the merchant", function()
        local seen = {}
        for _, merchant in ipairs(draw("table.shop.merchant", 1000)) do
          local gender = gender_of(merchant)
          for _, word in ipairs { merchant.trait:match " est (bavarde?) " or "", merchant.mood:match "^furieu%a+" } do
            if word ~= "" then seen[gender .. ":" .. word] = true end
          end
        end
        assert_fields("f:bavarde f:furieuse m:bavard m:furieux", seen)
      end)
    end
  end)
end
