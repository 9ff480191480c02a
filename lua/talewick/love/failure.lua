-- Errors in the shape of the engine's, which may not be loaded yet.
local Failure = {}

---@param err tw.Error
---@return string
function Failure.__tostring(err)
  return string.format("%s: error: %s [%s]", err.file or "talewick", err.message, err.code)
end

---@param left any
---@param right any
---@return string
function Failure.__concat(left, right) return tostring(left) .. tostring(right) end

---@param code string
---@param reason string
---@param file string?
---@param message string
---@param cause any what the system said, which ends the message
---@return nil
---@return tw.Error
return function(code, reason, file, message, cause)
  local args = cause and { cause = tostring(cause) }
  message = args and message .. ": " .. args.cause or message
  local function problem()
    return setmetatable({ code = code, reason = reason, args = args, file = file, message = message }, Failure)
  end
  local err = problem()
  err.problems = { problem() }
  return nil, err
end
