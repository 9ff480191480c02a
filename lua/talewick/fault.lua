-- Makes a diagnostic in Lua, as TW_FAULT does in the core (core/diagnostics/diagnostic.h).

---@class tw.Fault
---@field reason string
---@field message string
---@field fix string?
---@field args table<string, string|number>?

---@param reason string a stable name for this kind of fault
---@param message string in which each {name:%s} prints the next argument, and keeps it under that name
---@param fix string? in which {name} stands for that argument
---@param ... string|number
---@return tw.Fault
return function(reason, message, fix, ...)
  local values, count, args = { ... }, 0, {}
  local printed = message:gsub("{([%l_]+):(%%%a)}", function(name, conversion)
    count = count + 1
    args[name] = values[count]
    return conversion:format(values[count])
  end)
  fix = fix and (fix:gsub("{([%l_]+)}", args))
  return { reason = reason, message = printed, fix = fix, args = next(args) and args }
end
