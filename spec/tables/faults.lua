-- The errors of tables, by their data.
local assert = require "luassert"

local faults = {}

-- A call gave nil and an error with this code. `fault` is { reason, argument = value... }, and its second item, if it
-- has one, is the place, as "file:line" or "file:line:column".
function faults.refused(code, fault, result, err)
  local args = {}
  for name, value in pairs(fault) do
    args[name] = type(name) == "string" and value or nil
  end
  assert.refused(fault[1], args, result, err)
  assert.equal(code, err.code)
  if not fault[2] then return end
  local place = ("%s:%s"):format(err.file, err.line)
  assert.equal(fault[2], fault[2]:find ":%d+:" and place .. ":" .. err.column or place)
end

return faults
