local scratch = require "spec.support.scratch"

local FOR_5_4, FOR_LUAJIT = "this module of talewick is for Lua 5.4", "this module of talewick is for LuaJIT"
local BOTH = "; use Lua 5.4 with lua/5.4/talewick.so, or LuaJIT with lua/5.1/talewick.so"

describe("a module in the wrong Lua names the right one:", function()
  for _, case in ipairs {
    { "luajit", "5.4", FOR_5_4 .. "; LuaJIT needs lua/5.1/talewick.so" },
    { "lua5.1", "5.4", FOR_5_4 .. ", and none is for Lua 5.1" .. BOTH },
    { "lua5.2", "5.4", FOR_5_4 .. ", and none is for Lua 5.2" .. BOTH },
    { "lua5.3", "5.4", FOR_5_4 .. ", and none is for Lua 5.3" .. BOTH },
    { "lua5.4", "5.1", FOR_LUAJIT .. "; Lua 5.4 needs lua/5.4/talewick.so" },
    { "lua5.1", "5.1", FOR_LUAJIT .. ", and none is for Lua 5.1" .. BOTH },
    { "lua5.2", "5.1", FOR_LUAJIT .. ", and none is for Lua 5.2" .. BOTH },
    { "lua5.3", "5.1", FOR_LUAJIT .. ", and none is for Lua 5.3" .. BOTH },
  } do
    it(("%s with lua/%s"):format(case[1], case[2]), function()
      -- A sanitized module does not load into a stock Lua, so this is always the release build.
      local code = "package.path, package.cpath = '', 'build/release/lua/%s/?.so'; print(pcall(require, 'talewick'))"
      local ran = scratch.execute { case[1], "-e", code:format(case[2]) }
      assert.same({ 0, "" }, { ran.status, ran.err })
      assert.matches("^false\t", ran.out)
      assert.contains(case[3], ran.out)
    end)
  end
end)
