require "talewick"
local testing = require "talewick.testing"

-- A mod of the test's own fills in a recipe.
local function start(inventory)
  return testing.start {
    items = { twig = { name = "twig", stack = true }, broom = { name = "broom" } },
    files = { ["plugins/brooms/content.yaml"] = "recipes: { broom: { needs: [twig, twig], gives: broom } }" },
    inventory = inventory,
  }
end

describe("craft", function()
  it("turns what a recipe needs into what it gives", function()
    local result = start { twig = 3 }:verb("craft", { "broom" })
    assert.same({ "There: one broom." }, result.lines)
    assert.same({ { "twig", "broom" }, { twig = 1 } }, { result.state.inventory, result.state.counts })
  end)

  it("says what is lacking, and takes nothing", function()
    local result = start { twig = 1 }:verb("craft", { "broom" })
    assert.same({ { "For the broom I need: twig ×2." }, { twig = 1 } }, { result.lines, result.state.counts })
  end)

  it("wastes nothing on a second of what is held once", function()
    assert.same({ twig = 2 }, start { twig = 2, broom = 1 }:verb("craft", { "broom" }).state.counts)
  end)

  it("offers only what can be made now", function()
    assert.same({}, start({ twig = 1 }).game:verbs()[1].args[1].completions)
    assert.same({ "broom" }, start({ twig = 2 }).game:verbs()[1].args[1].completions)
  end)
end)
