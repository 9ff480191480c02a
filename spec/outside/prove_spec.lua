local support = require "spec.prove.support"

describe("an adventure written by others #outside", function()
  it("is proved, chapter by chapter, and its witness plays to the end", function()
    local path = assert(os.getenv "TALEWICK_OUTSIDE", "TALEWICK_OUTSIDE is not set") .. "/adventure/demo"
    local report = support.prove(path)
    assert.same({ "solved", true, 5 }, { report.status, report.exhaustive, #report.chapters })
    assert.is_true(support.replay(path, report.witness.script).done)
  end)
end)
