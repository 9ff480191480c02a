-- The table file that every importer writes.
local support = require "spec.import.support"

describe("an imported table", function()
  for _, length in ipairs { 1024, 1025 } do
    local name = ("a"):rep(length)

    it(
      "may have a name of " .. length .. " letters",
      function() assert.same({ "x" }, support.results(support.import("perchance", name .. "\n  x\n"), name)) end
    )

    it("may have a field and a tag of " .. length .. " letters", function()
      local run = support.import("csv", ("text,tags,%s\nx,%s: b,y\n"):format(name, name))
      assert.same({ "x" }, support.results(run, "things"))
    end)
  end

  it(
    "is refused at the row that would not load",
    function() support.assert_refused("csv", "text,source\nx,a\ny," .. ("a"):rep(1025), "3:1", '"source" must be 1 to 1024 characters') end
  )
end)
