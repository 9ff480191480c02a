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

describe("an installation, once its clone is removed, #distribution", function()
  local prefix

  lazy_setup(function()
    local clone, folder = support.clone(), scratch.folder()
    prefix = folder .. "/déplacé ici"
    assert.equal("", support.run { clone .. "/dev", "install", folder .. "/installed" })
    assert(os.rename(folder .. "/installed", prefix))
    support.remove(clone)
  end)

  it("draws", function() support.assert_draws(prefix) end)

  it("plays", function() support.assert_plays(prefix) end)

  it("loads nothing of the system's but glibc", function()
    assert.same({}, (libraries_loaded(prefix, {}, { prefix .. "/bin/talewick", "draw", "table.loot" })))
  end)

  for version, interpreter in pairs(support.INTERPRETERS) do
    it("serves " .. interpreter, function() support.assert_lua_plays(version, { module_path(prefix, version) }) end)

    it("adds no library of the system's to " .. interpreter, function()
      local variables = { module_path(prefix, version) }
      local own = libraries_loaded(prefix, variables, { interpreter, "-e", "" })
      assert.same({ own, 2 }, { libraries_loaded(prefix, variables, { interpreter, "-e", 'require("talewick").new()' }) })
    end)
  end

  it("serves a C host", function()
    local game = prefix .. "/share/talewick/examples/lighthouse"
    local ran = support.isolated({}, { support.build_c_host(prefix), game, "7" }, scratch.read(game .. "/walkthrough.txt"))
    assert.same(support.lighthouse_events "7", ran)
  end)

  it("completes in each shell", function()
    for shell, path in pairs(COMPLETIONS) do
      assert.same({ "--script" }, shells.offers(shell, prefix .. path, "talewick play --sc"))
    end
  end)
end)
