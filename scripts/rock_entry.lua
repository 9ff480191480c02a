-- What `require "talewick"` finds in a rock: it opens the native module, which lies deeper in the tree.

-- LuaRocks keeps one tree for LuaJIT and for Lua 5.1.
if _VERSION == "Lua 5.1" and not package.loaded.jit then
  error("talewick runs on Lua 5.4 and LuaJIT, not Lua 5.1", 0)
end

local path, tried = package.searchpath("talewick.lua.host.talewick", package.cpath)
if not path then error("talewick's native module is not on package.cpath; see `luarocks path`:\n" .. tried, 0) end
return assert(package.loadlib(path, "luaopen_talewick"))(...)
