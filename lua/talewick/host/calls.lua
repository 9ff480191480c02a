-- What the functions of the host API share: their errors, and their options, which core/engine checks.

---@type table
local native = ...

-- As in json.lua: an option must not be lost to LuaJIT's compiled `pairs`.
local compiler = rawget(_G, "jit")
if compiler then compiler.off(true, true) end

---@param problem tw.Error
---@return string
local function describe(problem)
  local place = problem.file or "talewick"
  if problem.line then place = string.format("%s:%d:%d", place, problem.line, problem.column or 1) end
  return string.format("%s: error: %s [%s]", place, problem.message, problem.code)
end

---@param err tw.Error
---@return string
function native.error.metatable.__tostring(err)
  local lines = {}
  for index, problem in ipairs(err.problems or { err }) do
    lines[index] = describe(problem)
  end
  return table.concat(lines, "\n")
end

---@param left any
---@param right any
---@return string
function native.error.metatable.__concat(left, right) return tostring(left) .. tostring(right) end

---@param code string
---@param reason string
---@param message string
---@param args table?
---@return nil
---@return tw.Error
local function failure(code, reason, message, args)
  local function problem()
    return setmetatable({ code = code, reason = reason, message = message, args = args }, native.error.metatable)
  end
  local err = problem()
  err.problems = { problem() }
  return nil, err
end

---@param value any
---@param into table
---@return table into with the fields of `value`, and those that it inherits
local function add_fields(value, into)
  local metatable = getmetatable(value)
  if type(metatable) == "table" and type(metatable.__index) == "table" then add_fields(metatable.__index, into) end
  for key, field in pairs(value) do
    into[key] = field
  end
  return into
end

---Copies options for the core, less the one that is not plain data or may be very long.
---@param options any
---@param name string?
---@param kind string? its type
---@return table others
---@return any value of that one
local function split_options(options, name, kind)
  if options ~= nil and type(options) ~= "table" then error("options must be a table, not a " .. type(options), 3) end
  local others = add_fields(options or {}, {})
  local value = others[name]
  if not name or value == nil then return others end
  if type(value) ~= kind then error(string.format("option %q must be a %s", name, kind), 3) end
  others[name] = nil
  return others, value
end

---A wrong option is a mistake in the host's code, so it raises. A method ends with a tail call of this.
---@param result any
---@param err any
---@return any, any
local function finish(result, err)
  if result ~= nil then return result end
  if err.reason == "host-option-invalid" then error(err.message, 2) end
  return nil, err
end

---@param base table?
---@param changes table?
---@return table
local function merged(base, changes)
  return add_fields(changes or {}, add_fields(base or {}, {}))
end

---@param progress function?
---@param count number
---@param work string
---@return tw.Error? fault if `progress` raised an error, or gave false
local function ask_to_go_on(progress, count, work)
  if not progress then return nil end
  local ran, answer = pcall(progress, math.floor(count))
  if ran and answer ~= false then return nil end
  local cause = not ran and tostring(answer) or nil
  local message = "the " .. work .. " was called off" .. (cause and ": " .. cause or "")
  return (select(2, failure("Refused", work .. "-cancelled", message, { cause = cause })))
end

return {
  ask_to_go_on = ask_to_go_on,
  failure = failure,
  finish = finish,
  merged = merged,
  split_options = split_options,
}
