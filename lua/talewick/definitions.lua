-- Turns a definition, as a plugin or a host writes it, into what the core takes: a declaration that is plain data, and
-- one handler. It runs in the sandbox and in hosts, on Lua 5.4 and on LuaJIT.
local definitions = { KINDS = { "filter", "func", "command", "action", "condition", "verb", "on", "before" } }

---The keys that may hold a function, and whether they must.
local FUNCTION_KEYS = { run = true, resume = true, when = false, completion = false }

---@param when any a function, or a condition as a game writes it
---@param completion any a function of the game and an argument's name, or a list or a function by that name
---@param run function
---@return function handler which also takes the core's two questions about a verb
local function verb_handler(when, completion, run)
  return function(game, args, reply)
    if args == "when" then
      if type(when) == "function" then return not not when(game) end
      return game:holds(when)
    end
    if args ~= "completion" then return run(game, args, reply) end
    local offered = type(completion) == "function" and completion or completion[reply]
    if type(offered) == "function" then return (offered(game, reply)) end
    return offered
  end
end

---A hook may change the data in place, or return the fields that it changes. The core takes the whole.
---@param run function
---@param each function as `next`
---@return function
local function hook_handler(run, each)
  return function(game, data)
    local verdict = run(game, data)
    if verdict ~= nil and verdict ~= true and type(verdict) ~= "table" then return verdict end
    for key, value in each, type(verdict) == "table" and verdict or {} do
      data[key] = value
    end
    return data
  end
end

---The core's handler gets a reply after the arguments when it is to resume.
---@param run function
---@param resume function
---@return function
local function resuming_handler(run, resume)
  return function(game, args, reply) return (reply and resume or run)(game, args, reply) end
end

---@param kind string
---@param definition any
---@param each function as `next`
---@return table? declaration
---@return function|string|nil handler or, with no declaration, what is wrong
function definitions.split(kind, definition, each)
  if type(definition) == "function" then definition = { run = definition } end
  if type(definition) ~= "table" then return nil, kind .. " takes a function, or a table with `run`" end
  local declaration, given = {}, {}
  for key, value in each, definition do
    if FUNCTION_KEYS[key] and type(value) ~= "function" then return nil, "`" .. key .. "` must be a function" end
    if FUNCTION_KEYS[key] == nil and type(value) == "function" then
      return nil, kind .. " takes no function called `" .. tostring(key) .. "`"
    end
    given[key], declaration[key] = value, FUNCTION_KEYS[key] ~= nil or value
  end
  local run, completion = given.run, given.completion
  if completion ~= nil and type(completion) ~= "table" and type(completion) ~= "function" then
    return nil, "`completion` must be a function, or a table by argument"
  end
  for name in each, type(completion) == "table" and completion or {} do
    if type(given.args) ~= "table" or not given.args[name] then
      return nil, "`completion` names `" .. tostring(name) .. "`, which is not among its args"
    end
  end
  declaration.run = nil
  if run and given.resume then run = resuming_handler(run, given.resume) end
  if run and kind == "verb" then return declaration, verb_handler(given.when, completion, run) end
  return declaration, run and kind == "before" and hook_handler(run, each) or run
end

local GRAMMAR_SETTINGS = { override = true, extends = true, blockers = true }

---The handler is told the rule's name, and the declaration has `true` for each rule that there is.
---@param definition any
---@param each function as `next`
---@return table? declaration
---@return function|string handler or, with no declaration, what is wrong
function definitions.split_grammar(definition, each)
  if type(definition) ~= "table" then return nil, "grammar takes a table of rules" end
  local declaration, rules = {}, {}
  for key, value in each, definition do
    if GRAMMAR_SETTINGS[key] then
      declaration[key] = value
    elseif type(value) == "function" then
      declaration[key], rules[key] = true, value
    else
      return nil, "`" .. tostring(key) .. "` must be a function, or one of override, extends and blockers"
    end
  end
  return declaration, function(rule, ...) return (rules[rule](...)) end
end

return definitions
