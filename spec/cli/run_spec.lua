local scratch = require "spec.support.scratch"

describe("talewick run", function()
  local function failure(script)
    return scratch.talewick({ "run", "a.lua" }, { cwd = scratch.folder { ["a.lua"] = script, ["t.yaml"] = "\nlists: 3" } }).err
  end

  it("gives the place of a script's error", function() assert.matches("^a%.lua:2:1: error: oops", failure "\nerror 'oops'") end)

  it("gives once the place of an engine's error that a script has made text", function()
    local script = "error(tostring(select(2, require('talewick').new():load 't.yaml')), 0)"
    assert.matches('^t%.yaml:2:8: error: "lists"', failure(script))
  end)
end)
