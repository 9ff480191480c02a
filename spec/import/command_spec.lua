local scratch = require "spec.support.scratch"
local support = require "spec.import.support"

describe("talewick import", function()
  it("writes to stdout, and says what to draw", function()
    local run = scratch.talewick(
      { "import", "csv", "My loot.csv" },
      { cwd = scratch.folder { ["My loot.csv"] = "text\na" } }
    )
    assert.equal("Draw with: talewick draw My-loot --from FILE\n", run.err)
    assert.equal("# " .. run.err, run.out:match "^.-\n")
  end)

  it("takes a prefix, a start, a language and credits", function()
    local options = { "--prefix=inn", "--start=a", "--lang=fr", "--source=A book", "--licence=CC0" }
    local run = support.import("tracery", '{"a": "#b.s#", "b": "cheval"}', table.unpack(options))
    local drawn = support.draw(run, "inn.a", 1)
    assert.same({ { "chevaux" }, { { source = "A book", licence = "CC0" } } }, { drawn.results, drawn.attributions })
  end)

  it("takes a name and a delimiter for a spreadsheet", function()
    local run = support.import("csv", "text|weight\na,b|2", "--name=x.y", "--delimiter=|")
    assert.same({ "a,b" }, support.results(run, "x.y"))
  end)

  it("refuses options that make no sense", function()
    for _, option in ipairs { "--prefix=a b", "--start=a", "--delimiter=ab", "--source= ", "--output=things.txt" } do
      assert.equal(2, support.import("csv", "text\na", option).status, option)
    end
  end)
end)
