-- What holds for all the shipped tables.
local lfs = require "lfs"
local memory = require "spec.support.memory"
local tablex = require "pl.tablex"
local tw = require "talewick"

local FIELDS = {
  ["table.encounter"] = "",
  ["table.magic-item"] = "name appearance quirk charges",
  ["table.loot"] = "coins gems art unidentified",
  ["table.loot.unidentified"] = "looks_like really_is clue",
  ["table.shop"] = "kind sign merchant stock",
  ["table.shop.merchant"] = "name trait mood",
  ["table.shop.priced"] = "kind sign merchant stock",
  ["table.hook"] = "",
  ["table.rumour"] = "rumour truth",
  ["table.oracle"] = "roll answer event",
  ["table.oracle.yes-no"] = "",
  ["table.oracle.inspiration"] = "",
  ["table.fortune"] = "",
  ["table.fortune.day"] = "",
  ["table.fortune.prophecy"] = "",
  ["table.npc"] = "name gender age occupation look manner wants secret",
  ["table.name"] = "",
  ["table.name.given"] = "",
  ["table.name.family"] = "",
  ["table.name.place"] = "",
  ["table.name.tavern"] = "",
  ["table.settlement"] = "name kind population setting known_for ruler trouble",
  ["table.weather"] = "sky temperature wind description",
}

-- The one field of a generator that is a number and not text.
local NUMBERS = { ["table.npc"] = "age", ["table.settlement"] = "population", ["table.weather"] = "temperature" }

local function engine_with(...)
  local engine = assert(tw.new())
  assert(engine:load(...))
  return engine
end

local function sorted_keys(map)
  local keys = tablex.keys(map or {})
  table.sort(keys)
  return keys
end

-- The values of each tag that a list uses, less those of grammar, which differ by language.
local function tags_of(list)
  local tags = {}
  for _, entry in ipairs(list.entries or list) do
    for tag, values in pairs(type(entry) == "table" and entry.tags or {}) do
      for _, value in ipairs(type(values) == "table" and values or { values }) do
        if tag ~= "gender" and tag ~= "number" then tags[tag .. "=" .. tostring(value)] = true end
      end
    end
  end
  return sorted_keys(tags)
end

local function outline(name, language)
  local path = tw.tables.file(name, language)
  local engine = engine_with(path)
  local file, shape = assert(engine:read(path)), { lists = {}, generators = {} }
  for list_name, list in pairs(file.lists) do
    shape.lists[list_name] = tags_of(list)
  end
  for _, generator in ipairs(engine:list()) do
    local written = file.generators[generator.name]
    assert.equal(language, written.locale)
    shape.generators[generator.name] =
      { fields = generator.fields, vars = sorted_keys(written.vars), state = sorted_keys(written.state) }
  end
  return shape
end

local function each_leaf(value, visit, key)
  if type(value) ~= "table" then return visit(value, key) end
  for part_key, part in pairs(value) do
    each_leaf(part, visit, part_key)
  end
end

for _, name in ipairs(tw.tables.NAMES) do
  describe("the " .. name .. " table", function()
    it("loads alone, with the same lists, tags, generators, vars, fields and state in both languages", function()
      assert.same(outline(name, "en"), outline(name, "fr"))
    end)

    it("defines only names that begin with its own", function()
      local shape = outline(name, "en")
      for defined in pairs(tablex.union(shape.lists, shape.generators)) do
        assert.equal("table." .. name .. ".", (defined .. "."):sub(1, #name + 7))
      end
    end)
  end)
end

for _, language in ipairs(tw.tables.LOCALES) do
  describe("the shipped tables in " .. language, function()
    it("are those that tw.tables names", function()
      local found = {}
      for file in lfs.dir("tables/" .. language) do
        found[file:match "^(.+)%.yaml$" or false] = true
      end
      found[false] = nil
      assert.same(tablex.makeset(tw.tables.NAMES), found)
    end)

    it("have every generator, with its fields in order", function()
      local found = {}
      for _, generator in ipairs(engine_with(tw.tables.directory(language)):list()) do
        found[generator.name] = FIELDS[generator.name] and table.concat(generator.fields, " ")
      end
      assert.same(FIELDS, found)
    end)

    it("give text with no template or stray punctuation left in it, or a documented number", function()
      local engine = engine_with(tw.tables.directory(language))
      for _, generator in ipairs(engine:list()) do
        each_leaf(assert(engine:draw(generator.name, { seed = 1, count = 500 })).results, function(leaf, key)
          if key == NUMBERS[generator.name] then return assert.is_number(leaf) end
          assert.is_nil(leaf:match "[{}^]" or leaf:match " [,.;:!?]" or leaf:match "[,.][,.]$", leaf)
        end)
      end
    end)
  end)
end

describe("the two languages", function()
  it("share their states", function()
    local english, french = engine_with(tw.tables.directory "en"), engine_with(tw.tables.directory "fr")
    for name, state in pairs {
      ["table.encounter"] = { terrain = "swamp" },
      ["table.oracle"] = { odds = "unlikely", chaos = "8" },
      ["table.rumour"] = { place = "Marsal" },
      ["table.name"] = { gender = "female", people = "elf" },
      ["table.npc"] = { gender = "male", stage = "old" },
      ["table.settlement"] = { size = "town" },
    } do
      local carried = assert(english:draw(name, { state = state })).state
      assert.same(state, assert(french:draw(name, { state = carried })).state)
    end
  end)

  it("cannot be loaded together, and nor can a table and its copy; the error names both files", function()
    local engine = assert(memory.engine { ["copy.yaml"] = tw.tables.source "shop" })
    local _, err = engine:load(tw.tables.directory "en", tw.tables.directory "fr")
    assert.same({ "InvalidDefinition", tw.tables.file("encounter", "fr") }, { err.code, err.file })
    assert.fault("name-duplicate", { first_file = tw.tables.file("encounter", "en") }, err)
    _, err = engine:load(tw.tables.file "shop", "copy.yaml")
    assert.equal("copy.yaml", err.file)
    assert.fault("name-duplicate", { first_file = tw.tables.file "shop" }, err)
  end)
end)
