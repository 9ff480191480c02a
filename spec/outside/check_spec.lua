local json = require "dkjson"
local scratch = require "spec.support.scratch"
local validate = require "spec.check.validate"

describe("content written by others #outside", function()
  local function folder() return assert(os.getenv "TALEWICK_OUTSIDE", "TALEWICK_OUTSIDE is not set") end

  it("gets no error and no warning from check, for a finished adventure", function()
    local counts = json.decode(scratch.talewick({ "check", folder() .. "/adventure/demo", "--format=json" }).out).counts
    assert.same({ 0, 0 }, { counts.error, counts.warning })
  end)

  it("passes the schemas", function()
    assert.same({}, validate("game", { folder() .. "/adventure/demo/game.json" }))
    assert.same({}, validate("layout", { folder() .. "/adventure/demo/layout/house.json" }))
    assert.same({}, validate("table", { folder() .. "/tables/loot.yaml", folder() .. "/tables/village.yaml" }))
  end)
end)
