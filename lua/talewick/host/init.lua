-- The public shape of `require "talewick"`, over the functions of bindings/host. It runs on Lua 5.4 and on LuaJIT.
-- lua/types/talewick.lua documents it.

---@type table
local native = ...

-- A host may have no `require`, so the parts come as chunks.
local calls = native.chunk "talewick.host.calls"(native)
local ask_to_go_on, check_options, too_small = calls.ask_to_go_on, calls.check_options, calls.too_small
local merged, seed_text = calls.merged, calls.seed_text

local tw = { VERSION = native.VERSION, tables = native.chunk "talewick.host.tables"(native, calls) }
local Engine, Game = {}, {}

native.chunk "talewick.host.draws"(native, calls, Engine)

local ENGINE_OPTIONS = {
  lang = "a string",
  plugins = "a table",
  without = "a table",
  reader = "a table",
  limits = "a table",
  strict = "a boolean",
  audit = "a boolean",
}
local LIMITS = { plugin_instructions = "a whole number" }
for name in ("depth picks steps bytes megabytes cells attempts plugin_megabytes plugin_kept_megabytes"):gmatch "%S+" do
  LIMITS[name] = "a whole number"
end

---@param engine tw.Engine
---@return tw.Error? err whatever kept its plugins from loading
local function faults_of_plugins(engine)
  local problems = {}
  for _, plugin in ipairs(engine:plugins() or {}) do
    for _, problem in ipairs(plugin.problems) do
      problems[#problems + 1] = setmetatable(problem, native.error.metatable)
    end
  end
  return problems[1] and setmetatable(merged(problems[1], { problems = problems }), native.error.metatable)
end

---@param options table? a tw.EngineOptions
---@return tw.Engine?, tw.Error?
function tw.new(options)
  options = check_options(options, ENGINE_OPTIONS)
  local limits, reader = check_options(options.limits, LIMITS), options.reader or {}
  for name, limit in pairs(limits) do
    if limit < 1 then return too_small(string.format("limit %q", name), name, 1) end
  end
  if options.reader and (type(reader.read) ~= "function" or type(reader.list) ~= "function") then
    error("a reader needs the functions `read` and `list`", 2)
  end
  if reader.stamp ~= nil and type(reader.stamp) ~= "function" then error("a reader's `stamp` must be a function", 2) end
  local settings = merged(limits, { strict = options.strict, audit = options.audit })
  local plugins, without = options.plugins or {}, options.without or {}
  local engine, err =
    native.engine.open(options.lang, plugins, without, settings, reader.read, reader.list, reader.stamp)
  return engine, err or options.plugins and faults_of_plugins(engine)
end

local SAVE_OPENING = '{"format":"talewick-save"'

---NULs are dropped, which makes UTF-16 readable, and what a crash leaves of a file too.
---@param bytes string
---@return boolean is_save
---@return boolean is_cut_short
function tw.is_save(bytes)
  local text = bytes:gsub("%z", "")
  local is_save = text:find "^[^%w{]*{" and text:find '[{,]%s*"format"%s*:%s*"talewick%-save"'
  return is_save ~= nil, not is_save and SAVE_OPENING:sub(1, #text) == text
end

---@param ... any paths, or one list of them
---@return true?, tw.Error?
function Engine:load(...)
  local paths = type((...)) == "table" and ... or { ... }
  if #paths == 0 then error("load needs at least one path", 2) end
  return native.engine.load(self, paths)
end

---@param path string
---@param options tw.ProveOptions?
---@return tw.Proof?, tw.Error?
function Engine:prove(path, options)
  options = check_options(options, { max_states = "a whole number", progress = "a function" })
  if (options.max_states or 1) < 1 then return too_small("max_states", "max_states", 1) end
  local fault
  local proof, err = native.engine.prove(self, path, options.max_states, function(states)
    fault = ask_to_go_on(options.progress, states, "proof")
    return not fault
  end)
  if fault then return nil, fault end
  return proof, err
end

local PLAY_OPTIONS = {
  seed = "a string or a whole number",
  lang = "a string",
  save = "a string",
  save_name = "a string",
  checkpoint = "a string",
  reduced_motion = "a boolean",
  trace = "a boolean",
}

---@param path string
---@param options table? a tw.PlayOptions
---@return tw.Game?, tw.Error?
function Engine:play(path, options)
  options = check_options(options, PLAY_OPTIONS)
  return native.game.open(
    self,
    path,
    seed_text(options.seed),
    options.lang,
    options.save,
    options.save_name,
    options.checkpoint,
    options.reduced_motion,
    options.trace
  )
end

for _, kind in ipairs { "filter", "func", "command", "action", "condition", "on" } do
  Engine[kind] = function(self, name, definition)
    if type(definition) == "function" then definition = { run = definition } end
    if type(definition) ~= "table" then error(kind .. " takes a function, or a table with `run`", 2) end
    local declaration, run, resume = merged(definition), definition.run, definition.resume
    if resume ~= nil and type(resume) ~= "function" then error("`resume` must be a function", 2) end
    declaration.run, declaration.resume = nil, resume and true
    local function either(game, args, reply) return (reply and resume or run)(game, args, reply) end
    local takes_game = kind ~= "filter" and (kind ~= "func" or definition.game)
    return native.engine.define(self, kind, name, declaration, run and resume and either or run, takes_game)
  end
end

local GRAMMAR_SETTINGS = { override = true, extends = true, blockers = true }

---@param locale string
---@param definition table
---@return true?, tw.Error?
function Engine:grammar(locale, definition)
  if type(definition) ~= "table" then error("grammar takes a table of rules", 2) end
  local declaration, rules = {}, {}
  for key, value in pairs(definition) do
    if GRAMMAR_SETTINGS[key] then
      declaration[key] = value
    elseif type(value) == "function" then
      declaration[key], rules[key] = true, value
    else
      error("`" .. tostring(key) .. "` must be a function, or one of override, extends and blockers", 2)
    end
  end
  return native.engine.define(self, "grammar", locale, declaration, function(rule, ...) return (rules[rule](...)) end)
end

---@param save string
---@param options tw.LoadOptions?
---@return true?, tw.Error?
function Game:load(save, options)
  options = check_options(options, { lang = "a string", save_name = "a string" })
  return native.game.load(self, save, options.lang, options.save_name)
end

-- The FFI is slower than the C API unless LuaJIT compiles it.
local compiler = rawget(_G, "jit")
local has_ffi, ffi = pcall(function() return compiler.status() and require "ffi" end)
if has_ffi and ffi then native.chunk "talewick.host.direct_calls"(Game, native.game, ffi) end

local NOT_METHODS = { open = true, define = true, collect = true, metatable = true, direct_calls = true }

---@param functions table each is a method as it stands, unless `methods` has given it another shape
---@param methods table
---@param collect function
local function finish_type(functions, methods, collect)
  for name, method in pairs(functions) do
    if not NOT_METHODS[name] then methods[name] = methods[name] or method end
  end
  local metatable = functions.metatable
  metatable.__index, metatable.__gc, metatable.__close = methods, collect, methods.close
  metatable.__metatable = "talewick"
end

finish_type(native.engine, Engine, native.engine.close)
finish_type(native.game, Game, native.game.collect)

return tw
