-- What the functions of the host API share: their errors, and the checking of their options.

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

---@param subject string what the message calls the option
---@param key string
---@param least integer
---@return nil
---@return tw.Error
local function too_small(subject, key, least)
  local message = string.format("%s must be at least %d", subject, least)
  return failure("InvalidDefinition", "number-too-small", message, { key = key, least = least })
end

---@param value any
---@return boolean
local function is_whole(value) return type(value) == "number" and value % 1 == 0 end

---@type table<string, fun(value: any): boolean>
local TYPES = {
  ["a string"] = function(value) return type(value) == "string" end,
  ["a boolean"] = function(value) return type(value) == "boolean" end,
  ["a table"] = function(value) return type(value) == "table" end,
  ["a function"] = function(value) return type(value) == "function" end,
  ["a whole number"] = is_whole,
  ["a string or a whole number"] = function(value) return type(value) == "string" or is_whole(value) end,
}

---A misspelt option raises, like one of the wrong type: it must not pass for a default.
---@param options any
---@param known table<string, string> the type of each option
---@return table
local function check_options(options, known)
  if options ~= nil and type(options) ~= "table" then error("options must be a table, not a " .. type(options), 3) end
  for name, value in pairs(options or {}) do
    if not known[name] then error(string.format("unknown option %q", tostring(name)), 3) end
    if not TYPES[known[name]](value) then error(string.format("option %q must be %s", name, known[name]), 3) end
  end
  return options or {}
end

---7 and "7" are one seed, on every Lua.
---@param seed string|integer|nil
---@return string?
local function seed_text(seed)
  return type(seed) == "number" and string.format("%d", seed) or seed --[[@as string?]]
end

---@param base table?
---@param changes table?
---@return table
local function merged(base, changes)
  local result = {}
  for _, source in ipairs { base or {}, changes or {} } do
    for key, value in pairs(source) do
      result[key] = value
    end
  end
  return result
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
  check_options = check_options,
  failure = failure,
  is_whole = is_whole,
  merged = merged,
  seed_text = seed_text,
  too_small = too_small,
}
