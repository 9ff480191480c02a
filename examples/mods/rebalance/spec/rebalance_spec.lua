require "talewick"
local testing = require "talewick.testing"

local function start(lang) return testing.start { game = "../../lighthouse", lang = lang } end

describe("the rebalance", function()
  it("lets Nell take the sock", function()
    local test = start()
    test:act("talk", "radio")
    test:act("go", "door")
    assert.same({ "radio", "sock" }, test:act("take", "washing").state.inventory)
  end)

  it("doubles the foghorn's pause", function()
    assert.same({ wait = 90000 }, start().game:content().game.scripts[2]["do"][1])
  end)

  it("puts a glass bead among the gems, in each language", function()
    for lang, gem in pairs { en = "glass bead", fr = "verre de mer" } do
      local test, is_found = start(lang), false
      for _ = 1, 100 do
        is_found = is_found or require("talewick.json").encode(assert(test.game:draw "table.loot")):find(gem)
      end
      assert.truthy(is_found)
    end
  end)
end)
