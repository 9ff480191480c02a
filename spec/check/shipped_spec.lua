local lfs = require "lfs"
local scratch = require "spec.support.scratch"

local function assert_clean(path, options)
  assert.same({ status = 0, out = path .. ": no problems\n", err = "" }, scratch.talewick({ "check", path }, options))
end

-- These are programs that host the engine, and not projects.
local HOSTS = { batch = true, c = true, hosts = true, love = true, ["love-minimal"] = true, rpg = true }

describe("check finds nothing in", function()
  for name in lfs.dir "examples" do
    if not name:find "^%." and not HOSTS[name] then it("examples/" .. name, function() assert_clean("examples/" .. name) end) end
  end

  for _, path in ipairs { "tables", "tables/en", "tables/fr", "plugins", "examples/love/mods", "examples/batch/tables" } do
    it(path, function() assert_clean(path) end)
  end

  it("the lighthouse with its mod", function()
    local ran = scratch.talewick { "check", "examples/lighthouse", "--plugins", "examples/love/mods" }
    assert.same({ status = 0, out = "examples/lighthouse: no problems\n", err = "" }, ran)
  end)

  for kind, path in pairs { game = "mine.yaml", story = "mine.yarn", table = "mine.yaml", plugin = "mine" } do
    it("a new " .. kind, function()
      local options = { cwd = scratch.folder() }
      assert.equal(0, scratch.talewick({ "new", kind, "mine" }, options).status)
      assert_clean(path, options)
    end)
  end
end)
