require "talewick"
local testing = require "talewick.testing"

local function in_the_cove(lang)
  local test = testing.start { game = "../../lighthouse", checkpoint = "wound", lang = lang }
  test:play { { ["goto"] = "jetty" } }
  assert.equal("cove", test:act("go", "steps").state.room)
  return test
end

describe("the cove", function()
  it("has driftwood for a club", function()
    local test = in_the_cove()
    test:act("take", "wrack")
    assert.same({ driftwood = 2 }, test:act("take", "wrack").state.counts)
    assert.same({ "Two pieces are an armful." }, test:act("take", "wrack").lines)
    assert.same({ "matches", "club" }, test:verb("craft", { "club" }).state.inventory)
  end)

  it("has kelp for a rod, in French too", function()
    local test = in_the_cove "fr"
    test:act("take", "wrack")
    test:act("take", "pool")
    assert.same({ "Et voilà : canne à pêche." }, test:verb("craft", { "rod" }).lines)
  end)
end)
