-- A set of names, some of which are known only by how they begin.

---@class tw.check.Names
---@field whole table<string, true>
---@field starts table<integer, table<string, true>> by length
local Names = {}
Names.__index = Names

---@return tw.check.Names
function Names.new() return setmetatable({ whole = {}, starts = {} }, Names) end

---@param name string
function Names:add(name) self.whole[name] = true end

---@param start string "" stands for every name
function Names:add_start(start)
  self.starts[#start] = self.starts[#start] or {}
  self.starts[#start][start] = true
end

---@param name string
---@return boolean
function Names:has(name)
  for length, starts in pairs(self.starts) do
    if starts[name:sub(1, length)] then return true end
  end
  return self.whole[name] == true
end

return Names
