-- Runs one plugin, with globals of its own. Each gets its own copy of the library, so none can alter another's.

---@type tw.sandbox.Natives, table
local natives, library = ...

local definitions = natives.load_shipped "talewick.definitions"()
local make_require = natives.load_shipped "talewick.sandbox.modules"(natives, library)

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

---@param fault any
local function refuse_definition(fault) error(fault:find "^`" and fault or "tw." .. fault, 3) end

---@param kind string
---@param define tw.sandbox.Define
---@return fun(name: any, definition: any)
local function registration(kind, define)
  return function(name, definition)
    if type(name) ~= "string" then error("tw." .. kind .. " takes a name first", 2) end
    local declaration, handler = definitions.split(kind, definition, library.next)
    if not declaration then return refuse_definition(handler) end
    define(kind, name, declaration, handler --[[@as function?]])
  end
end

---A misspelt setting must not pass for one that is off.
---@param settings table
---@return table
local function guarded(settings)
  return setmetatable(settings, {
    __index = function(_, name) error('the manifest has no setting "' .. library.tostring(name) .. '"', 2) end,
  })
end

---@param code lightuserdata
---@param define tw.sandbox.Define
---@param settings table
---@return table
local function make_api(code, define, settings)
  local api = { settings = guarded(settings) }
  for _, kind in ipairs(definitions.KINDS) do
    api[kind] = registration(kind, define)
  end
  function api.grammar(locale, definition)
    if type(locale) ~= "string" then error("tw.grammar takes a locale first", 2) end
    local declaration, handler = definitions.split_grammar(definition, library.next)
    if not declaration then return refuse_definition(handler) end
    define("grammar", locale, declaration, handler --[[@as function]])
  end
  function api.migrate(version, migration)
    if type(version) ~= "string" or type(migration) ~= "function" then
      error('tw.migrate takes a version such as "1.2", and a function', 2)
    end
    define("migrate", version, {}, function(game) migration(game.storage, game) end)
  end
  function api.data(name, declaration)
    if type(name) ~= "string" or type(declaration or {}) ~= "table" then
      error("tw.data takes a name, and perhaps a table with `fields`", 2)
    end
    define("data", name, declaration or {})
  end
  function api.patch(patch)
    if type(patch) ~= "function" then error("tw.patch takes a function", 2) end
    natives.define("patch", "content", {}, natives.load_shipped "talewick.sandbox.patches"(natives, patch))
  end
  function api.has_plugin(name) return natives.has_plugin(code, name) end
  function api.text(id, values, language) return natives.text(code, id, values, language) end
  return api
end

---@type table<string, tw.sandbox.Plugin>
local plugins = {}

---@param code lightuserdata
---@param name string
---@param is_folder boolean
---@param is_audited boolean
---@param settings table
local function run_plugin(code, name, is_folder, is_audited, settings)
  local environment = copy(library)
  local define = is_audited and natives.load_shipped "talewick.sandbox.audit"(natives) or natives.define
  local modules = { talewick = make_api(code, define, settings) }
  local plugin = { name = name, code = code, is_folder = is_folder, environment = environment, modules = modules }
  environment._G, environment.print = environment, natives.make_print(name)
  environment.require = make_require(plugin, plugins)
  local module = natives.load_file(code, environment)()
  modules[""], plugins[name] = module == nil or module, plugin
end

---Runs what an author has typed: an expression, or else statements.
---@param game table
---@param name string the plugin's
---@param source string
---@return string
local function evaluate(game, name, source)
  local environment, locals = plugins[name].environment, "local game, tw = ...; "
  local chunk = natives.compile(locals .. "return " .. source, environment)
  if not chunk then chunk = assert(natives.compile(locals .. source, environment)) end
  return natives.describe(chunk(game, plugins[name].modules.talewick))
end

return run_plugin, evaluate
