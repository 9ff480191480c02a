-- The public shape of `require "talewick"`, over the functions of bindings/host. It runs on Lua 5.4 and on LuaJIT.
-- lua/types/talewick.lua documents it.

---@type table
local native = ...

local tw = { VERSION = native.VERSION }
local Engine, Game = {}, {}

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
---@param message string
---@return nil
---@return tw.Error
local function failure(code, message)
  local function problem() return setmetatable({ code = code, message = message }, native.error.metatable) end
  local err = problem()
  err.problems = { problem() }
  return nil, err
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
    if limit < 1 then return failure("InvalidDefinition", string.format("limit %q must be at least 1", name)) end
  end
  if options.reader and (type(reader.read) ~= "function" or type(reader.list) ~= "function") then
    error("a reader needs the functions `read` and `list`", 2)
  end
  local settings = merged(limits, { strict = options.strict, audit = options.audit })
  local engine, err =
    native.engine.open(options.lang, options.plugins or {}, options.without or {}, settings, reader.read, reader.list)
  return engine, err or options.plugins and faults_of_plugins(engine)
end

---@param ... any paths, or one list of them
---@return true?, tw.Error?
function Engine:load(...)
  local paths = type((...)) == "table" and ... or { ... }
  if #paths == 0 then error("load needs at least one path", 2) end
  return native.engine.load(self, paths)
end

---@param progress function?
---@param count number
---@param work string
---@return tw.Error? fault if `progress` raised an error, or gave false
local function ask_to_go_on(progress, count, work)
  if not progress then return nil end
  local ran, answer = pcall(progress, math.floor(count))
  if ran and answer ~= false then return nil end
  local reason = ran and "" or ": " .. tostring(answer)
  return (select(2, failure("Refused", "the " .. work .. " was called off" .. reason)))
end

---@param path string
---@param options tw.ProveOptions?
---@return tw.Proof?, tw.Error?
function Engine:prove(path, options)
  options = check_options(options, { max_states = "a whole number", progress = "a function" })
  if (options.max_states or 1) < 1 then return failure("InvalidDefinition", "max_states must be at least 1") end
  local fault
  local proof, err = native.engine.prove(self, path, options.max_states, function(states)
    fault = ask_to_go_on(options.progress, states, "proof")
    return not fault
  end)
  if fault then return nil, fault end
  return proof, err
end

local DRAW_OPTIONS = {
  seed = "a string or a whole number",
  count = "a whole number",
  start = "a whole number",
  unique = "a boolean",
  state = "a table",
  resume = "a table",
}
local WRITE_OPTIONS = merged(DRAW_OPTIONS, {
  format = "a string",
  delimiter = "a string",
  jobs = "a whole number",
  total = "a whole number",
  progress = "a function",
})

---@param options table
---@return table? plan
---@return tw.Error? err
local function plan_draw(options)
  local plan, earlier = merged(options, { seed = seed_text(options.seed) }), options.resume
  if earlier then
    if type(earlier.seed) ~= "string" or not is_whole(earlier.next_start) or type(earlier.state or {}) ~= "table" then
      return failure("InvalidDefinition", "to resume needs the seed and next_start of an earlier draw")
    end
    if options.seed or options.start then
      return failure("InvalidDefinition", "a resumed draw has its own seed and start")
    end
    plan.seed, plan.start, plan.state = earlier.seed, earlier.next_start, merged(earlier.state, options.state)
  end
  for _, name in ipairs { "count", "jobs", "total" } do
    if (plan[name] or 1) < 1 then return failure("InvalidDefinition", name .. " must be at least 1") end
  end
  if (plan.start or 0) < 0 then return failure("InvalidDefinition", "start must be at least 0") end
  return plan
end

---@param generator string
---@param options tw.DrawOptions?
---@return tw.Drawn?, tw.Error?
function Engine:draw(generator, options)
  local plan, err = plan_draw(check_options(options, DRAW_OPTIONS))
  if not plan then return nil, err end
  return native.engine.draw(self, generator, plan)
end

---@param generator string
---@param options table? a tw.WriteOptions
---@param file any anything with a `write` method
---@return tw.Drawn?, tw.Error?
function Engine:write(generator, options, file)
  options = check_options(options, WRITE_OPTIONS)
  local plan, err = plan_draw(options)
  if not plan then return nil, err end
  if #(options.delimiter or ",") ~= 1 then return failure("InvalidDefinition", "a delimiter is one ASCII character") end
  local write, fault = file.write, nil
  local function sink(bytes)
    if type(bytes) == "number" then
      fault = fault or ask_to_go_on(options.progress, bytes, "draw")
      return not fault
    end
    local ran, written, cause = pcall(write, file, bytes)
    if ran and (written or not cause) then return true end
    local reason = tostring(ran and cause or written)
    fault = fault or select(2, failure("WriteFailed", "the results could not be written: " .. reason))
    return false
  end
  local drawn
  drawn, err = native.engine.write(self, generator, plan, options.format or "text", options.delimiter or ",", sink)
  if fault then return nil, fault end
  return drawn, err
end

local LARGEST_HANDFUL = 4096

---Results are drawn a handful at a time, and the handfuls grow, so that neither a short loop nor a long one is slow.
---@param generator string
---@param options tw.DrawOptions?
---@return fun(): any
function Engine:each(generator, options)
  options = check_options(options, DRAW_OPTIONS)
  if options.unique and not options.count then error("a unique draw needs a count", 2) end
  local left, handful, growth = options.count or math.huge, 1, 4
  local results, place, drawn = {}, 0, nil ---@type any[], integer, tw.Drawn?
  local function refill()
    local count = options.unique and left or math.min(left, handful)
    local made, err = self:draw(generator, merged(drawn and { resume = drawn } or options, { count = count }))
    if not made and (count <= 1 or options.unique) then error(err, 0) end
    -- After a failure they come one by one, up to the result that fails.
    if not made then
      handful, growth = 1, 1
      return refill()
    end
    drawn, results, place = made, made.results, 0
    left, handful = left - count, math.min(handful * growth, LARGEST_HANDFUL)
  end
  refill()
  return function()
    if place == #results and left > 0 then refill() end
    place = place + 1
    return results[place]
  end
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

for name in ("list commands methods plugins strings inspect read read_text close"):gmatch "%S+" do
  Engine[name] = native.engine[name]
end
local NOT_METHODS = { open = true, collect = true, metatable = true, direct_calls = true }
for name, method in pairs(native.game) do
  if not NOT_METHODS[name] then Game[name] = method end
end

-- The FFI is slower than the C API unless LuaJIT compiles it.
local compiler = rawget(_G, "jit")
local has_ffi, ffi = pcall(function() return compiler.status() and require "ffi" end)
if has_ffi and ffi then
  local source = native.shipped_file(native.SHIPPED .. "lua/talewick/direct_calls.lua")
  assert(load(source, "=talewick.direct_calls"))(Game, native.game, ffi)
end

---@param metatable table
---@param methods table
---@param collect function
local function finish_type(metatable, methods, collect)
  metatable.__index, metatable.__gc, metatable.__close = methods, collect, methods.close
  metatable.__metatable = "talewick"
end

finish_type(native.engine.metatable, Engine, native.engine.close)
finish_type(native.game.metatable, Game, native.game.collect)

tw.tables = {
  NAMES = { "encounter", "magic-item", "loot", "shop", "hook", "rumour", "oracle", "fortune" },
  LOCALES = { "en", "fr" },
}

---@param what string
---@param name any
---@param known string[]
---@return boolean? is_known
---@return tw.Error? err
local function check_shipped(what, name, known)
  if type(name) ~= "string" then error(string.format("the %s must be a string, not a %s", what, type(name)), 3) end
  for _, candidate in ipairs(known) do
    if candidate == name then return true end
  end
  return failure(
    "InvalidDefinition",
    string.format("no tables ship for the %s %q; there are %s", what, name, table.concat(known, ", "))
  )
end

---@param language string?
---@return string?, tw.Error?
function tw.tables.directory(language)
  local is_known, err = check_shipped("language", language or "en", tw.tables.LOCALES)
  if not is_known then return nil, err end
  return native.SHIPPED .. "tables/" .. (language or "en")
end

---@param name string
---@param language string?
---@return string?, tw.Error?
function tw.tables.file(name, language)
  local directory, err = tw.tables.directory(language)
  if not directory then return nil, err end
  local is_known
  is_known, err = check_shipped("name", name, tw.tables.NAMES)
  if not is_known then return nil, err end
  return directory .. "/" .. name .. ".yaml"
end

---@param name string
---@param language string?
---@return string?, tw.Error?
function tw.tables.source(name, language)
  local path, err = tw.tables.file(name, language)
  if not path then return nil, err end
  return native.shipped_file(path)
end

return tw
