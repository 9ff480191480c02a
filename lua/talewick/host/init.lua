-- The public shape of `require "talewick"`, over the functions of bindings/host. It runs on Lua 5.4 and on LuaJIT.
-- lua/types documents it, in talewick.lua, engine.lua and game.lua.

---@type table
local native = ...

-- A host may have no `require`, so the parts come as chunks.
local calls = native.chunk "talewick.host.calls"(native)
local ask_to_go_on, finish, merged, split_options = calls.ask_to_go_on, calls.finish, calls.merged, calls.split_options
local functions = native.talewick

local tw = { VERSION = native.VERSION, characters = functions.characters, tables = functions.tables() }
tw.tables.directory, tw.tables.file = functions.tables_directory, functions.tables_file
tw.tables.source = functions.tables_source
tw.is_dice, tw.dice_odds = functions.is_dice, functions.dice_odds

local Engine, Game = {}, {}

native.chunk "talewick.host.draws"(native, calls, Engine)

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
  local settings, reader = split_options(options, "reader", "table")
  if reader and (type(reader.read) ~= "function" or type(reader.list) ~= "function") then
    error("a reader needs the functions `read` and `list`", 2)
  end
  reader = reader or {}
  if reader.stamp ~= nil and type(reader.stamp) ~= "function" then error("a reader's `stamp` must be a function", 2) end
  if type(settings.limits) == "table" then settings.limits = split_options(settings.limits) end
  local engine, err = functions.new(settings, reader.read, reader.list, reader.stamp)
  if not engine then return finish(nil, err) end
  return engine, settings.plugins and faults_of_plugins(engine)
end

---@param bytes string
---@return boolean is_save
---@return boolean is_cut_short
function tw.is_save(bytes)
  local verdict = assert(functions.is_save(bytes))
  return verdict.is_save, verdict.is_cut_short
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
  local settings, progress = split_options(options, "progress", "function")
  local fault
  local proof, err = native.engine.prove(self, path, settings, function(states)
    fault = ask_to_go_on(progress, states, "proof")
    return not fault
  end)
  if fault then return nil, fault end
  return finish(proof, err)
end

---@param path string
---@param options table? a tw.PlayOptions
---@return tw.Game?, tw.Error?
function Engine:play(path, options)
  return finish(native.engine.play(self, path, split_options(options, "save", "string")))
end

local definitions = native.chunk "talewick.definitions"()

for _, kind in ipairs(definitions.KINDS) do
  Engine[kind] = function(self, name, definition)
    if type(definition) == "table" then definition = merged(definition) end
    local declaration, handler = definitions.split(kind, definition, next)
    if not declaration then error(handler, 2) end
    local takes_game = kind ~= "filter" and (kind ~= "func" or declaration.game)
    return native.engine.define(self, kind, name, declaration, handler, takes_game)
  end
end

---@param locale string
---@param definition table
---@return true?, tw.Error?
function Engine:grammar(locale, definition)
  local declaration, handler = definitions.split_grammar(definition, next)
  if not declaration then error(handler, 2) end
  return native.engine.define(self, "grammar", locale, declaration, handler)
end

---@param save string
---@param options tw.LoadOptions?
---@return true?, tw.Error?
function Game:load(save, options) return finish(native.game.load(self, save, split_options(options))) end

---@param entry string
---@param options tw.StartOptions?
---@return true?, tw.Error?
function Game:start(entry, options)
  return finish(native.game.start(self, entry, options and split_options(options)))
end

---@param generator string
---@param options tw.GameDrawOptions?
---@return any, tw.Error?
function Game:draw(generator, options) return finish(native.game.draw(self, generator, split_options(options))) end

-- The FFI is slower than the C API unless LuaJIT compiles it.
local compiler = rawget(_G, "jit")
local has_ffi, ffi = pcall(function() return compiler.status() and require "ffi" end)
if has_ffi and ffi then native.chunk "talewick.host.direct_calls"(Game, native.game, ffi) end

local NOT_METHODS = { define = true, collect = true, metatable = true, direct_calls = true }

---@param own table its functions; each is a method as it stands, unless `methods` has given it another shape
---@param methods table
local function finish_type(own, methods)
  for name, method in pairs(own) do
    if not NOT_METHODS[name] then methods[name] = methods[name] or method end
  end
  local metatable = own.metatable
  metatable.__index, metatable.__gc, metatable.__close = methods, own.collect, methods.close
  metatable.__metatable = "talewick"
end

finish_type(native.engine, Engine)
finish_type(native.game, Game)

return tw
