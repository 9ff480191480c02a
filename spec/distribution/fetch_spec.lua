local lfs = require "lfs"
local scratch = require "spec.support.scratch"
local support = require "spec.distribution.support"

describe("fetching a library's sources #distribution", function()
  local root, archive, checksum

  before_each(function()
    root = scratch.folder { ["made/thing-1/a.c"] = "int a;", ["bin/apt-get"] = "#!/bin/sh\n" }
    archive = root .. "/thing.tar.gz"
    support.run { "cp", "-R", "scripts", root }
    support.run { "chmod", "+x", root .. "/bin/apt-get" }
    support.run { "tar", "-C", root .. "/made", "-czf", archive, "thing-1" }
    checksum = support.run({ "sha256sum", archive }):match "%x+"
  end)

  -- This machine's mirror is kept out of it by an apt-get that knows none.
  local function fetch(expected)
    local list = scratch.write(root .. "/list", ("thing\t1\t%s\tt/thing.tar.gz\tfile://%s\n"):format(expected, archive))
    return scratch.execute({ root .. "/scripts/fetch", list }, { env = ("PATH=%s/bin:$PATH"):format(root) })
  end

  it("unpacks an archive that has its checksum, and then needs no network", function()
    assert.same({ status = 0, out = "", err = "dev: fetching thing 1\n" }, fetch(checksum))
    os.remove(archive)
    support.remove(root .. "/build/sources")
    assert.same({ status = 0, out = "", err = "" }, fetch(checksum))
    assert.equal("int a;", scratch.read(root .. "/build/sources/thing/a.c"))
  end)

  it("refuses any other", function()
    local ran = fetch(("0"):rep(64))
    assert.equal(1, ran.status)
    assert.contains("its SHA-256 is not 000", ran.err)
    assert.is_nil((lfs.attributes(root .. "/build/sources/thing")))
    assert.equal("", support.run { "ls", root .. "/build/archives" })
  end)
end)
