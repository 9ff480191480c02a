-- Calls one of LÖVE's decoders, and outlives its fault. Under love.js such a fault wrecks the stack that it happens on,
-- which `pcall` cannot mend, so the decoder gets a coroutine to wreck.

---@generic T
---@param decode fun(...): T
---@param ... any
---@return T? decoded
---@return string? cause why there is nothing
return function(decode, ...)
  local decoded
  local is_resumed, fault = coroutine.resume(coroutine.create(function(...) decoded = decode(...) end), ...)
  if decoded then return decoded end
  -- love.js reports success, and tells the cause only to the browser's console.
  if is_resumed then return nil, "it is damaged" end
  return nil, (tostring(fault):gsub("^%S+%.lua:%d+: ", ""):match "[^\n]*")
end
