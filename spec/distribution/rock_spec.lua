local lfs = require "lfs"
local scratch = require "spec.support.scratch"
local support = require "spec.distribution.support"

describe("the rock, once its clone is removed, #distribution", function()
  local tree

  local function luarocks(version, ...) return { "luarocks", "--lua-version", version, "--tree", tree, ... } end

  local function paths(version)
    return { ("LUA_PATH=%s/share/lua/%s/?.lua"):format(tree, version), ("LUA_CPATH=%s/lib/lua/%s/?.so"):format(tree, version) }
  end

  lazy_setup(function()
    local clone = support.clone()
    tree = scratch.folder() .. "/a tree"
    for version in pairs(support.INTERPRETERS) do
      support.run(luarocks(version, "make"), { cwd = clone })
    end
    support.remove(clone)
  end)

  for version, interpreter in pairs(support.INTERPRETERS) do
    it("plays in " .. interpreter, function() support.assert_lua_plays(version, paths(version)) end)
  end

  it("runs a new LÖVE game that has no Talewick of its own", function()
    local game = support.new_love_game { scratch.BUILD .. "/talewick" }
    support.remove(game .. "/talewick")
    support.assert_love_opens(game, paths "5.1")
  end)

  it("tells Lua 5.1 that it is not LuaJIT", function()
    local ran = support.isolated(paths "5.1", { "lua5.1", "-e", 'require "talewick"' })
    assert.contains("this module of talewick is for LuaJIT, and none is for Lua 5.1", ran.err)
  end)

  it("is removed whole", function()
    local library = tree .. "/lib/lua/5.4/libtalewick.so"
    assert.truthy(lfs.attributes(library))
    support.run(luarocks("5.4", "remove", "talewick"))
    assert.equal("", support.run { "find", tree, "-type", "f", "-path", "*/lua/5.4/*" })
  end)
end)
