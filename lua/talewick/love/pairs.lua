-- `pairs` for the layer. Debian 12's LuaJIT now and then passes over keys once it has compiled a loop of the global
-- one, so this takes each step in a function that is never compiled.

---@param map table
---@param key any
---@return any key
---@return any value
local function step(map, key)
  local following, value = next(map, key)
  return following, value
end

local compiler = rawget(_G, "jit")
if compiler then compiler.off(step) end

---@generic K, V
---@param map table<K, V>
---@return fun(map: table<K, V>, key: K?): K, V
---@return table<K, V>
return function(map) return step, map end
