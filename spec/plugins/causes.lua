-- Why a plugin failed. A cause is a fault of the engine's, as { reason, args }, or else words that the plugin or Lua said.
local assert = require "luassert"

local causes = {}

function causes.name(cause)
  if type(cause) == "string" then return cause end
  local values = {}
  for _, value in pairs(cause[2] or {}) do
    values[#values + 1] = tostring(value)
  end
  table.sort(values)
  return cause[1] .. " " .. table.concat(values, " ")
end

function causes.expect(cause, fault)
  local is_of_code = fault.reason == "handler-failed" or fault.reason == "plugin-failed"
  if type(cause) == "string" then
    assert.is_true(is_of_code, fault.message)
    return assert.contains(cause, fault.args.cause)
  end
  local passed_on = is_of_code and { reason = fault.args.cause_reason, args = fault.args.cause_args, message = fault.message }
  assert.fault(cause[1], cause[2] or {}, passed_on or fault)
end

-- A call gave nil and a PluginError with this cause.
function causes.fail(cause, result, err)
  assert.same({ nil, "PluginError" }, { result, err and err.code })
  causes.expect(cause, err)
  return err
end

return causes
