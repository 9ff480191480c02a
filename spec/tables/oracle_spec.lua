local memory = require "spec.support.memory"
local tablex = require "pl.tablex"
local tw = require "talewick"
local refused = require("spec.tables.faults").refused

local ANSWERS = {
  en = { "Exceptional yes", "Yes", "No", "Exceptional no" },
  fr = { "Oui, et plus encore", "Oui", "Non", "Non, bien au contraire" },
}
local BASES = { certain = 90, likely = 70, even = 50, unlikely = 30, impossible = 10 }

local function expected_answer(base, chaos, roll)
  local chance = math.max(1, math.min(99, base + 5 * (chaos - 5)))
  if roll <= chance then return roll <= chance // 5 and 1 or 2 end
  return roll > 100 - (100 - chance) // 5 and 4 or 3
end

for language, answers in pairs(ANSWERS) do
  describe("the oracle in " .. language, function()
    local engine = assert(tw.new())
    assert(engine:load(tw.tables.file("oracle", language)))

    local function check_every_roll(odds, base, chaos)
      local rolled, count = {}, 0
      local drawn =
        assert(engine:draw("table.oracle", { seed = 1, count = 1500, state = { odds = odds, chaos = chaos } }))
      for _, result in ipairs(drawn.results) do
        local roll = math.tointeger(result.roll)
        if not rolled[roll] then
          rolled[roll], count = true, count + 1
          local has_event = roll % 11 == 0 and roll // 11 <= chaos
          assert.same(
            { roll, answers[expected_answer(base, chaos, roll)], has_event },
            { roll, result.answer, result.event ~= "" }
          )
        end
      end
      assert.equal(100, count)
    end

    for odds, base in pairs(BASES) do
      it("follows the rule for each chaos factor and each roll when the odds are " .. odds, function()
        for chaos = 1, 9 do
          check_every_roll(odds, base, chaos)
        end
      end)
    end

    it("reads another letter case as the odds, and refuses other odds and chaos", function()
      check_every_roll("Likely", 70, 5)
      local function draw(state)
        return engine:draw("table.oracle", { state = state })
      end
      refused(
        "InvalidDefinition",
        { "state-not-allowed", expected = 'one of "certain", "likely", "even", "unlikely", "impossible"', found = "probable", state = "odds" },
        draw { odds = "probable" }
      )
      for _, chaos in ipairs { 0, 12, "x", 5.5, "" } do
        refused("InvalidDefinition", { "state-not-allowed", expected = "a whole number from 1 to 9", state = "chaos" }, draw { chaos = chaos })
      end
    end)

    it("gives each action only the kinds of theme that it takes", function()
      local lists, suited = assert(engine:read(tw.tables.file("oracle", language))).lists, {}
      for _, action in ipairs(lists["table.oracle.action"]) do
        for _, theme in ipairs(lists["table.oracle.theme"]) do
          suited[action.text .. " " .. theme.text] = tablex.find(action.takes, theme.kind)
        end
      end
      for _, text in ipairs(assert(engine:draw("table.oracle.inspiration", { seed = 1, count = 1000 })).results) do
        assert.is_truthy(suited[text:gsub("^É", "é"):gsub("^%u", string.lower)], text)
      end
    end)

    it("starts at even odds and chaos 5", function()
      assert.same({ chaos = "5", odds = "even" }, engine:draw("table.oracle").state)
    end)
  end)
end

describe("tw.tables", function()
  it("gives paths that work under a reader which has no files", function()
    local engine = assert(memory.engine {})
    assert(engine:load(tw.tables.directory "fr"))
    assert.is_string(engine:draw("table.oracle.yes-no").results[1])
  end)

  it("refuses another language or name", function()
    refused("InvalidDefinition", { "tables-not-shipped", kind = "language", name = "de" }, tw.tables.directory "de")
    refused("InvalidDefinition", { "tables-not-shipped", kind = "language", name = "de" }, tw.tables.file("oracle", "de"))
    refused("InvalidDefinition", { "tables-not-shipped", kind = "name", name = "dragon" }, tw.tables.file "dragon")
  end)
end)
