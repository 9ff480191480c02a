require "talewick"
local testing = require "talewick.testing"

local function with_oil(settings)
  return testing.start { items = { "crank", "oil" }, inventory = { "oil" }, settings = settings }
end

describe("the weight limit", function()
  it("lets through what fits", function()
    assert.same({ "oil", "crank" }, with_oil():play({ { gain = "crank" } }).state.inventory)
  end)

  it("follows its setting, and keeps what it refuses to be fetched", function()
    local test = with_oil { weight = { capacity = 6 } }
    assert.equal("Declined", test:run("give_item", { Item = "crank" }).outcome)
    assert.same({ crank = 1 }, test:verb("fetch", { "crank" }).storage.weight)
    test:verb("drop", { "oil" })
    test:save_and_load()
    local result = test:verb("fetch", { "crank" })
    assert.same({ { "crank" }, { oil = 1 } }, { result.state.inventory, result.storage.weight })
  end)
end)
