-- Runs one plugin, with globals of its own. Each gets its own copy of everything, so none can alter another.

---@type tw.sandbox.Natives, table
local natives, library = ...

---@param source table
---@return table
local function copy(source)
  local copied = {}
  for key, value in next, source do
    copied[key] = type(value) == "table" and copy(value) or value
  end
  return copied
end

---@alias tw.sandbox.Define fun(kind: string, name: string, declaration: table, run: function?)

local KINDS, FUNCTION_KEYS = { "filter", "func", "command", "action", "condition", "on" }, { run = true, resume = true }

---The core takes one handler, which gets a reply after the arguments when it is to resume.
---@param kind string
---@param define tw.sandbox.Define
---@return fun(name: any, definition: any)
local function registration(kind, define)
  return function(name, definition)
    if type(name) ~= "string" then error("tw." .. kind .. " takes a name first", 2) end
    if type(definition) == "function" then definition = { run = definition } end
    if type(definition) ~= "table" then error("tw." .. kind .. " takes a function, or a table with `run`", 2) end
    local declaration, run, resume = {}, rawget(definition, "run"), rawget(definition, "resume")
    for key, value in library.next, definition do
      if FUNCTION_KEYS[key] and type(value) ~= "function" then error("`" .. key .. "` must be a function", 2) end
      if type(value) == "function" and not FUNCTION_KEYS[key] then
        error("tw." .. kind .. " takes no function called `" .. tostring(key) .. "`", 2)
      end
      if key ~= "run" then declaration[key] = key == "resume" or value end
    end
    local function either(game, args, reply) return (reply and resume or run)(game, args, reply) end
    define(kind, name, declaration, run and resume and either or run)
  end
end

local GRAMMAR_SETTINGS = { override = true, extends = true, blockers = true }

---The core takes one handler, which is told the rule's name, and `true` for each rule that it has.
---@param define tw.sandbox.Define
---@param locale any
---@param definition any
local function register_grammar(define, locale, definition)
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
  define("grammar", locale, declaration, function(rule, ...) return (rules[rule](...)) end)
end

---@param define tw.sandbox.Define
---@return table
local function make_api(define)
  local api = {}
  for _, kind in ipairs(KINDS) do
    api[kind] = registration(kind, define)
  end
  function api.grammar(locale, definition) return register_grammar(define, locale, definition) end
  function api.migrate(version, migration)
    if type(version) ~= "string" or type(migration) ~= "function" then
      error('tw.migrate takes a version such as "1.2", and a function', 2)
    end
    define("migrate", version, {}, function(game) migration(game.storage, game) end)
  end
  return api
end

local LOADING = {}

---@param code lightuserdata
---@param is_folder boolean
---@param environment table
---@param api table
---@return fun(name: any): any
local function make_require(code, is_folder, environment, api)
  local modules = { talewick = api } ---@type table<string, any>
  return function(name)
    if modules[name] == LOADING then error('"' .. name .. '" is required while it loads, or after it failed to', 2) end
    if modules[name] ~= nil then return modules[name] end
    if not is_folder or type(name) ~= "string" then
      error('a plugin of one file can require only "talewick", not "' .. library.tostring(name) .. '"', 2)
    end
    local path = name:gsub("%.", "/")
    local chunk = natives.load_file(code, environment, path .. ".lua")
      or natives.load_file(code, environment, path .. "/init.lua")
      or error('a plugin can require only "talewick" and its own files, and it has no ' .. path .. ".lua", 2)
    modules[name] = LOADING
    local module = chunk(name)
    modules[name] = module == nil or module
    return modules[name]
  end
end

---@param code lightuserdata
---@param is_folder boolean
---@param is_audited boolean
return function(code, is_folder, is_audited)
  local environment = copy(library)
  local define = is_audited and natives.load_shipped "talewick.sandbox.audit"(natives) or natives.define
  environment._G = environment
  environment.require = make_require(code, is_folder, environment, make_api(define))
  natives.load_file(code, environment)()
end
