-- What the subcommands share: how they fail, and how they open an engine.
local tw = require "talewick"

local common = { IS_WINDOWS = package.config:sub(1, 1) == "\\" }

local FAILED, MISUSED = 1, 2

---The options that every command has. Each takes one word.
common.PLUGIN_OPTIONS = { ["--plugins"] = true, ["--without"] = true, ["--set"] = true }

---Text from content or players must not drive the terminal.
---@param text string
---@return string
function common.printable(text)
  local without_ascii_controls = text:gsub("[\0-\8\11-\31\127]", "\u{FFFD}")
  return (without_ascii_controls:gsub("\194[\128-\159]", "\u{FFFD}"))
end

---@param text string
---@return string word that a shell reads as that text
function common.shell_word(text)
  if text:find "^[%w_./-]+$" then return text end
  return common.IS_WINDOWS and '"' .. text .. '"' or "'" .. text:gsub("'", "'\\''") .. "'"
end

---Gives a path that has "/" between its parts on every system.
---@param typed string
---@return string
function common.path(typed) return common.IS_WINDOWS and typed:gsub("\\", "/") or typed end

---@param path string
---@return boolean
function common.is_absolute(path) return path:find "^/" ~= nil or common.IS_WINDOWS and path:find "^%a:" ~= nil end

---Lua puts the path before the reason.
---@param complaint string?
---@return string
function common.reason_in(complaint) return tostring(complaint):match "([^:]*)$":match "^%s*(.-)%s*$" end

---A fault that the command line finds itself, in the shape of the engine's errors.
---@param code string
---@param message string
---@param file string?
---@param line integer?
---@return tw.Error
function common.problem(code, message, file, line)
  return { code = code, message = message, file = file, line = line, column = line and 1 }
end

---@param path string
---@param message string
function common.refuse(path, message) error(common.problem("Refused", message, path), 0) end

---@param problem tw.Error|tw.Event|tw.TranslationRow|tw.Diagnostic|tw.Caveat|{ file: string }
---@return string
function common.place_of(problem)
  local place = problem.file or "talewick"
  return problem.line and string.format("%s:%d:%d", place, problem.line, problem.column or 1) or place
end

---Prints an error, or every problem in it, and returns the exit status that goes with it.
---@param fault any
---@return integer
function common.report(fault)
  io.stdout:flush()
  if fault == "not enough memory" then fault = common.problem("OutOfMemory", "out of memory") end
  if type(fault) ~= "table" then fault = common.problem("InternalError", tostring(fault)) end
  for _, problem in ipairs(fault.problems or { fault }) do
    local text = string.format("%s: error: %s [%s]\n", common.place_of(problem), problem.message, problem.code)
    -- A single call says no more than the place above.
    local calls = (problem.traceback or ""):find "\n" and problem.traceback:gsub("[^\n]+", "  %0") .. "\n" or ""
    io.stderr:write(common.printable(text .. calls))
  end
  return fault.code == "Usage" and MISUSED or FAILED
end

---@param message string
---@param event tw.Event|tw.TranslationRow|{ file: string }|nil that may say where
function common.warn(message, event)
  io.stdout:flush()
  io.stderr:write(common.printable(common.place_of(event or {}) .. ": warning: " .. message), "\n")
end

---Shows what a plugin printed.
---@param entry tw.Event
function common.log(entry)
  io.stdout:flush()
  local place = entry.file and string.format("%s:%d", entry.file, entry.line or 1) or entry.plugin or "talewick"
  io.stderr:write(common.printable(place .. ": " .. entry.text), "\n")
end

---@type tw.Engine[]
local engines = {}

---Shows what the plugins of each open engine have printed outside a game.
function common.show_logs()
  for _, engine in ipairs(engines) do
    local is_open, entries = pcall(engine.log, engine)
    for _, entry in ipairs(is_open and entries or {}) do
      common.log(entry)
    end
  end
end

---Like `assert`, for the engine's `nil, err`.
---@generic T
---@param result T?
---@param err any
---@return T
function common.need(result, err)
  if result == nil then error(err, 0) end
  return result
end

---@param message string
---@param command string?
function common.misused(message, command)
  local topic = command and package.loaded["talewick.cli." .. command] and command .. " " or ""
  error(common.problem("Usage", string.format("%s; see `talewick %s--help`", message:gsub("\n", "; "), topic)), 0)
end

---An argparse converter.
---@param least integer
---@return fun(text: string): integer?, string?
function common.whole_number(least)
  return function(text)
    local number = text:find "^%d+$" and math.tointeger(tonumber(text))
    if number and number >= least then return number end
    return nil, string.format("expected a whole number from %d, not '%s'", least, text)
  end
end

---Splits KEY=VALUE. An argparse converter.
---@param text string
---@return string[]? pair
---@return string? fault
function common.assignment(text)
  local key, value = text:match "^([^=]+)=(.*)$"
  if key then return { key, value } end
  return nil, string.format("expected KEY=VALUE, not '%s'", text)
end

---Splits PLUGIN.SETTING=VALUE. An argparse converter.
---@param text string
---@return string[]? parts
---@return string? fault
function common.setting(text)
  local plugin, name, value = text:match "^([^=]+)%.([^.=]+)=(.*)$"
  if plugin then return { plugin, name, value } end
  return nil, string.format("expected PLUGIN.SETTING=VALUE, not '%s'", text)
end

---@param options table
---@param others table<string, table>? settings that those of --set go over
---@return table<string, table>
function common.settings_of(options, others)
  local settings = {}
  local function put(plugin, name, value)
    settings[plugin] = settings[plugin] or {}
    settings[plugin][name] = value
  end
  for plugin, values in pairs(others or {}) do
    for name, value in pairs(values) do
      put(plugin, name, value)
    end
  end
  for _, parts in ipairs(options.set or {}) do
    put(table.unpack(parts))
  end
  return settings
end

---Whether `name` can name a list or a generator.
---@param name string
---@return boolean
function common.is_dotted_name(name) return (name .. "."):gsub("[%w_-]+%.", "") == "" end

---What --delimiter stands for: a tab is hard to type in a shell, so it may be spelled out.
---@param written string?
---@return string?
function common.delimiter(written) return (written == "tab" or written == "\\t") and "\t" or written end

---@param command any an argparse command
function common.declare_state(command)
  command:option("--state", "Set a state value."):count "*":argname "KEY=VALUE":convert(common.assignment)
end

---@param command any an argparse command
function common.declare_limits(command)
  command
    :option("--limit", "Change a limit, such as picks=500000.")
    :count "*"
    :argname "NAME=N"
    :convert(common.assignment)
end

---A mod may depend on one of a game's own plugins, and then it loads only with that game.
---@param engine tw.Engine
---@param err tw.Error
---@param options table
---@return tw.Plugin[]
local function plugins_at_work(engine, err, options)
  local project = options.game or options.path
  for _, problem in ipairs(project and err.problems or {}) do
    local listed = problem.reason == "dependency-missing" and engine:plugins(project)
    if listed then return listed end
  end
  return common.need(engine:plugins())
end

---The others go on. One that was asked for by its own path still makes the command fail, once its work is done.
---@param engine tw.Engine
---@param err tw.Error
---@param options table
function common.note_broken_plugins(engine, err, options)
  for _, plugin in ipairs(plugins_at_work(engine, err, options)) do
    if plugin.problems[1] and not options.reports_plugins then common.report { problems = plugin.problems } end
    for _, path in ipairs(plugin.status == "failed" and options.plugins or {}) do
      options.lacks_plugin = options.lacks_plugin or path == plugin.path
    end
  end
end

---A game tells of these itself.
---@param engine tw.Engine
local function warn_of_plugins(engine)
  for _, plugin in ipairs(common.need(engine:plugins())) do
    for _, warning in ipairs(plugin.warnings) do
      common.warn(warning.message, warning)
    end
  end
end

---@param options table
---@return tw.Engine
function common.open_engine(options)
  local limits = {}
  for _, pair in ipairs(options.limit or {}) do
    local limit, fault = common.whole_number(1)(pair[2])
    if not limit then common.misused("--limit: " .. fault, options.command) end
    limits[pair[1]] = limit
  end
  local settings = { lang = options.lang, plugins = options.plugins, without = options.without, limits = limits }
  settings.audit, settings.settings = options.audit, common.settings_of(options)
  -- The writer must know which files the engine has read.
  settings.reader = options.output and require "talewick.cli.reader" or nil
  local ran, engine, err = pcall(tw.new, settings)
  if not ran then
    common.misused("--limit: " .. tostring(engine):gsub("^.-unknown option", "unknown limit"), options.command)
  end
  if engine and err then common.note_broken_plugins(engine, err, options) end
  if engine and options.plugins[1] and not options.reports_plugins then warn_of_plugins(engine) end
  engines[#engines + 1] = engine
  return common.need(engine, err)
end

---@param command any an argparse command
function common.declare_tables(command)
  command:option("--from", "A table file or folder, in place of the shipped tables."):count "*":argname "PATH"
  command:flag("--builtin", "Load the shipped tables beside those of --from.")
  command:option("--lang", "The language of the shipped tables, and of generators that name none."):argname "LANG"
  common.declare_limits(command)
end

---@param engine tw.Engine
---@param options table
local function load_tables_of_plugins(engine, options)
  for _, plugin in ipairs(options.plugins[1] and common.need(engine:plugins()) or {}) do
    local err = plugin.tables[1] and select(2, engine:load(plugin.tables))
    if err then common.report(err) end
  end
end

---Each shipped table stands alone, so a generator that is in one needs no other to be read.
---@param options table
---@param generator string?
---@return tw.Engine?
local function open_one_shipped_table(options, generator)
  local name = generator and not (options.from[1] or options.plugins[1]) and generator:match "^table%.([%w_-]+)"
  if not name or not tw.tables.source(name, options.lang) then return nil end
  local engine = common.open_engine(options)
  for _, listed in ipairs(engine:load(tw.tables.file(name, options.lang)) and engine:list() or {}) do
    if listed.name == generator then return engine end
  end
  engine:close()
end

---An engine with the tables that `declare_tables` asks for.
---@param options table
---@param generator string? the only one that will be drawn
---@return tw.Engine
function common.open_tables(options, generator)
  local engine, paths = open_one_shipped_table(options, generator), { table.unpack(options.from) }
  if engine then return engine end
  engine = common.open_engine(options)
  if options.builtin or #paths == 0 then
    common.need(engine:load(common.need(tw.tables.directory(options.lang))))
    load_tables_of_plugins(engine, options)
  end
  if paths[1] then common.need(engine:load(paths)) end
  return engine
end

return common
