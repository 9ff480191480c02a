local lfs = require "lfs"
local scratch = require "spec.support.scratch"
local shells = require "spec.support.shells"
local support = require "spec.distribution.support"

local GLIBC = { ["libc.so.6"] = true, ["libm.so.6"] = true, ["libdl.so.2"] = true, ["libpthread.so.0"] = true }

local COMPLETIONS = {
  bash = "/share/bash-completion/completions/talewick",
  zsh = "/share/zsh/site-functions/_talewick",
  fish = "/share/fish/vendor_completions.d/talewick.fish",
}

-- The libraries, glibc's apart, that a command loads from outside `prefix`, and how many it loads from inside.
local function libraries_loaded(prefix, variables, command)
  local ran = support.isolated({ "LD_DEBUG=libs", table.unpack(variables) }, command)
  assert.equal(0, ran.status)
  local outside, inside = {}, 0
  for path, name in ran.err:gmatch "calling init: ([^\n]*/([^\n]*))" do
    if path:sub(1, #prefix) == prefix then
      inside = inside + 1
    elseif not GLIBC[name] and not name:find "^ld[%-6]" then
      outside[name] = true
    end
  end
  return outside, inside
end

local function module_path(prefix, version) return ("LUA_CPATH=%s/lib/lua/%s/?.so"):format(prefix, version) end

describe("once its clone is removed, #distribution", function()
  local prefixes = {}

  lazy_setup(function()
    local clone, folder = support.clone(), scratch.folder()
    prefixes.installation, prefixes.archive = folder .. "/installé ici", folder .. "/moved there"
    assert.equal("", support.run { clone .. "/dev", "install", prefixes.installation })
    local archive = support.run({ clone .. "/dev", "package" }):match "^([^\n]*)\n$"
    support.run { "tar", "-C", folder, "-xzf", archive }
    assert(os.rename(folder .. "/" .. archive:match "([^/]*)%.tar%.gz$", prefixes.archive))
    support.remove(clone)
  end)

  for _, kind in ipairs { "installation", "archive" } do
    describe("the " .. kind, function()
      it("draws", function() support.assert_draws(prefixes[kind]) end)

      it("plays", function() support.assert_plays(prefixes[kind]) end)

      for version, interpreter in pairs(support.INTERPRETERS) do
        it("serves " .. interpreter, function() support.assert_lua_plays(version, { module_path(prefixes[kind], version) }) end)
      end

      it("serves a C host", function()
        local game = prefixes[kind] .. "/share/talewick/examples/lighthouse"
        local ran = support.isolated({}, { support.build_c_host(prefixes[kind]), game, "7" }, scratch.read(game .. "/walkthrough.txt"))
        assert.same(support.lighthouse_events "7", ran)
      end)

      it("completes in each shell", function()
        for shell, path in pairs(COMPLETIONS) do
          assert.same({ "--script" }, shells.offers(shell, prefixes[kind] .. path, "talewick play --sc"))
        end
      end)
    end)
  end

  it("the archive's command line loads nothing of the system's but glibc, unlike the installation's", function()
    local function outside(prefix) return (libraries_loaded(prefix, {}, { prefix .. "/bin/talewick", "draw", "table.loot" })) end
    assert.is_true(outside(prefixes.installation)["libtinfo.so.6"])
    assert.same({}, outside(prefixes.archive))
  end)

  for version, interpreter in pairs(support.INTERPRETERS) do
    it("the archive's module adds no library of the system's to " .. interpreter, function()
      local variables = { module_path(prefixes.archive, version) }
      local own = libraries_loaded(prefixes.archive, variables, { interpreter, "-e", "" })
      local outside, inside = libraries_loaded(prefixes.archive, variables, { interpreter, "-e", 'require("talewick").new()' })
      assert.same(own, outside)
      assert.is_true(inside > 2)
    end)
  end

  it("the archive holds the licence of each library in it, and of argparse", function()
    local folder, notices = prefixes.archive .. "/share/talewick/licences/", {}
    for name, file in scratch.read(folder .. "index.tsv"):gmatch "([^\t\n,]+)[^\t\n]*\t([^\t]+)\t[^\t\n]+\n" do
      notices[name] = scratch.read(folder .. file)
      for common in notices[name]:gmatch "/usr/share/common%-licenses/([%w.-]*%w)" do
        assert.message(common).truthy(lfs.attributes(folder .. common))
      end
    end
    notices["libtalewick.so"] = scratch.read(prefixes.archive .. "/share/talewick/LICENSE")
    for name in lfs.dir(prefixes.archive .. "/lib") do
      if name:find "%.so" then assert.message(name).contains("Copyright", notices[name]) end
    end
    assert.contains("Permission is hereby granted", notices.argparse)
  end)
end)
