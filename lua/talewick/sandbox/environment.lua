-- Makes the globals of one plugin. Each gets its own copy of everything, so none can alter what another sees.

---@type tw.sandbox.Natives, table
local natives, library = ...

local KINDS = { "filter", "func", "command", "action" }

---@param source table
---@return table
local function copy(source)
  local copied = {}
  for key, value in next, source do
    copied[key] = type(value) == "table" and copy(value) or value
  end
  return copied
end

---@param kind string
---@return fun(name: any, definition: any)
local function registration(kind)
  return function(name, definition)
    if type(name) ~= "string" then error("tw." .. kind .. " takes a name first", 2) end
    if type(definition) == "function" then definition = { run = definition } end
    if type(definition) ~= "table" then error("tw." .. kind .. " takes a function, or a table with `run`", 2) end
    local declaration, run = {}, rawget(definition, "run")
    if run ~= nil and type(run) ~= "function" then error("`run` must be a function", 2) end
    for key, value in library.next, definition do
      if type(value) == "function" and key ~= "run" then
        error("tw." .. kind .. " takes no function called `" .. tostring(key) .. "`", 2)
      end
      if key ~= "run" then declaration[key] = value end
    end
    natives.define(kind, name, declaration, run)
  end
end

local GRAMMAR_SETTINGS = { override = true, extends = true, blockers = true }

---The core takes one handler, which is told the rule's name, and `true` for each rule that it has.
---@param locale any
---@param definition any
local function register_grammar(locale, definition)
  if type(locale) ~= "string" then error("tw.grammar takes a locale first", 2) end
  if type(definition) ~= "table" then error("tw.grammar takes a table of rules", 2) end
  local declaration, rules = {}, {}
  for key, value in library.next, definition do
    if GRAMMAR_SETTINGS[key] then
      declaration[key] = value
    elseif type(value) == "function" then
      declaration[key], rules[key] = true, value
    else
      error("`" .. library.tostring(key) .. "` must be a function, or one of override, extends and blockers", 2)
    end
  end
  natives.define("grammar", locale, declaration, function(rule, ...) return (rules[rule](...)) end)
end

---@return table
return function()
  local environment, api = copy(library), { grammar = register_grammar }
  for _, kind in ipairs(KINDS) do
    api[kind] = registration(kind)
  end
  environment._G = environment
  function environment.require(name)
    if name ~= "talewick" then
      error('a plugin can require only "talewick", not "' .. library.tostring(name) .. '"', 2)
    end
    return api
  end
  return environment
end
