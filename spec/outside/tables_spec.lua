-- Table files written for another engine. TALEWICK_OUTSIDE names the folder that holds them; see .ci/run.
local scratch = require "spec.support.scratch"
local tw = require "talewick"

describe("tables written by others #outside", function()
  local function folder()
    return assert(os.getenv "TALEWICK_OUTSIDE", "TALEWICK_OUTSIDE is not set") .. "/tables"
  end

  local function draws(name, count)
    local engine = assert(tw.new())
    assert(engine:load(folder()))
    return assert(engine:draw(name, { seed = 1, count = count }))
  end

  it("give loot whose look and identity come from one entry", function()
    local identities, count = {}, 0
    for _, loot in ipairs(draws("table.loot", 300).results) do
      local item = loot.unidentified
      count = count + (identities[item.looks_like] and 0 or 1)
      identities[item.looks_like] = identities[item.looks_like] or item.really_is
      assert.equal(identities[item.looks_like], item.really_is)
    end
    assert.equal(8, count)
  end)

  it("give a village of twelve cells, and weather that remembers", function()
    assert.equal(12, #draws("village", 1).results[1].cells)
    assert.same({ cell = "10" }, draws("weather", 1).state)
    assert.is_true(#require("pl.tablex").keys(require("pl.tablex").makeset(draws("weather", 300).results)) > 8)
  end)

  for file, generator in pairs { ["shop.yaml"] = "table.shop", ["encounter.fr.yaml"] = "table.encounter", ["oracle.yaml"] = "table.oracle" } do
    it("draw, and pass the check, though " .. file .. " takes the names of a shipped table", function()
      local path = os.getenv "TALEWICK_OUTSIDE" .. "/more-tables/" .. file
      local engine = assert(tw.new())
      assert(engine:load(path))
      assert.equal(50, #assert(engine:draw(generator, { seed = 1, count = 50 })).results)
      assert.equal(path .. ": no problems\n", scratch.talewick({ "check", path }).out)
    end)
  end

  it("take a filter from a one-line plugin", function()
    local own = scratch.folder {
      ["loud.lua"] = 'require("talewick").filter("loud", function(text) return text:upper() .. "!" end)',
      ["cry.yaml"] = "generator: cry\ntemplates: \"{{ generate('weather')|loud }}\"",
    }
    local ran = scratch.talewick { "draw", "cry", "--from", folder(), "--from", own, "--plugins", own .. "/loud.lua" }
    assert.equal(draws("weather", 1).results[1]:upper() .. "!\n", ran.out)
  end)
end)
