-- Loaded by busted before the specs.
local assert = require "luassert"
local busted = require "busted"
local say = require "say"
local scratch = require "spec.support.scratch"

-- The lua5.4 program starts in generational mode, in which the specs take longer.
collectgarbage "incremental"

busted.subscribe({ "file", "end" }, function()
  scratch.clean()
  return nil, true
end)

-- assert.fails(code, words, result, err): a call gave nil and an error with this code, whose text holds these words.
assert:register("assertion", "fails", function(_, arguments)
  local code, words, result, err = table.unpack(arguments, 1, 4)
  arguments[1], arguments[2], arguments.n = code .. ": " .. words, tostring(result == nil and err or result), 2
  return result == nil and err ~= nil and err.code == code and tostring(err):find(words, 1, true) ~= nil
end, "assertion.fails.positive")
say:set("assertion.fails.positive", "Expected the failure\n%s\nbut got\n%s")

-- assert.fault(reason, args, diagnostic): it has this reason, and at least these arguments.
assert:register("assertion", "fault", function(_, arguments)
  local reason, args, found = table.unpack(arguments, 1, 3)
  found = type(found) == "table" and found or { message = tostring(found) }
  arguments[1], arguments[2], arguments.n = { reason, args }, { found.reason, found.args, found.message }, 2
  for name, value in pairs(args) do
    if (found.args or {})[name] ~= value then return false end
  end
  return found.reason == reason
end, "assertion.fault.positive")
say:set("assertion.fault.positive", "Expected the fault\n%s\nbut got\n%s")

-- assert.refused(reason, args, result, err): a call gave nil and an error that is that fault.
assert:register("assertion", "refused", function(_, arguments)
  assert.is_nil(arguments[3])
  assert.fault(arguments[1], arguments[2], arguments[4])
  return true
end)

-- assert.contains(words, text)
assert:register(
  "assertion",
  "contains",
  function(_, arguments) return type(arguments[2]) == "string" and arguments[2]:find(arguments[1], 1, true) ~= nil end,
  "assertion.contains.positive",
  "assertion.contains.negative"
)
say:set("assertion.contains.positive", "Expected\n%s\nwithin\n%s")
say:set("assertion.contains.negative", "Did not expect\n%s\nwithin\n%s")

return true
