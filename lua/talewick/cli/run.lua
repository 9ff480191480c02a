local common = require "talewick.cli.common"
local tw = require "talewick"

local run = {}

---@param command any
function run.declare(command)
  command:argument("script", "The script's file.")
  command:argument("arguments", "What the script gets in `arg`."):args "*"
end

---Puts "--" before the script's name, so that the options after it are left for the script.
---@param words string[]
---@return string[]
function run.shield(words)
  local shielded, index = { table.unpack(words) }, 2
  while shielded[index] and shielded[index]:find "^%-." do
    if shielded[index] == "--" then return shielded end
    index = index + (common.PLUGIN_OPTIONS[shielded[index]] and 2 or 1)
  end
  if shielded[index] then table.insert(shielded, index, "--") end
  return shielded
end

---Has every engine that the script opens take the command line's plugins too.
---@param options table
function run.pass_plugins_on(options)
  if #options.plugins + #options.without + #options.set == 0 then return end
  local new = tw.new
  ---@diagnostic disable-next-line: duplicate-set-field
  function tw.new(given)
    if given ~= nil and type(given) ~= "table" then return new(given) end
    local settings = {}
    for key, value in pairs(given or {}) do
      settings[key] = value
    end
    for _, key in ipairs { "plugins", "without" } do
      local own = settings[key] or {}
      settings[key] = table.move(own, 1, #own, #options[key] + 1, { table.unpack(options[key]) })
    end
    settings.settings = common.settings_of(options, settings.settings)
    local engine, err = new(settings)
    if engine and err then common.note_broken_plugins(engine, err, options) end
    return engine, err
  end
end

---A script's own module of one of these names comes first. The built-in one serves where the script has none.
local function prefer_modules_of_script()
  local built_in = { argparse = package.loaded.argparse, lpeg = package.loaded.lpeg }
  package.loaded.argparse, package.loaded.lpeg = nil, nil
  table.insert(package.searchers, function(name)
    return built_in[name] and function() return built_in[name] end
  end)
end

---@param fault any
---@return any
local function with_traceback(fault)
  if type(fault) == "table" and fault.problems then return fault end
  return (debug.traceback(tostring(fault), 2):gsub("\n%s*%[C%]: in function 'xpcall'\n%s*talewick%.cli%.run.*", ""))
end

---@param text string a message of Lua's, or an engine's error as text
---@return table problem
local function problem_in(text)
  local file, line, column, cause = text:match "^([^\n]-):(%d+):(%d+): error: (.*)$"
  if not file then
    file, line, cause = text:match "^([^\n]-):(%d+): (.*)$"
  end
  local problem = common.problem("ScriptError", cause or text, file, math.tointeger(tonumber(line)))
  problem.column = math.tointeger(tonumber(column)) or problem.column
  return problem
end

---@param options table
---@return integer?
function run.run(options)
  run.pass_plugins_on(options)
  prefer_modules_of_script()
  local script, fault = loadfile(options.script)
  local ran = false
  if script then
    _G.arg = { [-2] = options.executable, [-1] = "run", [0] = options.script, table.unpack(options.arguments) }
    ran, fault = xpcall(script, with_traceback, table.unpack(options.arguments))
  end
  if ran then return nil end
  if type(fault) == "table" then return common.report(fault) end
  return common.report(problem_in(tostring(fault)))
end

return run
