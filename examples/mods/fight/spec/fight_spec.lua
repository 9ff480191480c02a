require "talewick"
local testing = require "talewick.testing"

local function fight()
  local test = testing.start { game = "../../lighthouse", checkpoint = "wound" }
  assert.equal("Hit points. You: 3. The crab: 3.", test:act("push", "crab").question.args.text)
  return test
end

local function strike(test, die)
  assert(test.game:chance(die))
  return test:answer "strike"
end

describe("the fight", function()
  it("is won by three hits, across a save", function()
    local test = fight()
    assert.same({ "A hit, for one point!" }, strike(test, 6).lines)
    strike(test, 1)
    assert.equal("Hit points. You: 2. The crab: 2.", test:save_and_load().question.args.text)
    strike(test, 6)
    assert.is_true(strike(test, 6).state.flags.crab_beaten)
  end)

  it("is lost by three misses", function()
    local test = fight()
    strike(test, 1)
    strike(test, 1)
    assert.equal("Lost", strike(test, 1).state.flags.crab_fight)
  end)

  it("can be fled", function() assert.same({ "I'll let it have this round." }, fight():answer("flee").lines) end)
end)
