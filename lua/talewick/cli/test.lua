-- Runs the system's busted in this interpreter, where `require "talewick"` needs no LUA_CPATH.
local common = require "talewick.cli.common"
local run = require "talewick.cli.run"
local system = require "talewick.cli.system"

local test = {}

---@param command any
function test.declare(command)
  command:argument("arguments", "What busted gets, such as a spec's path. `busted --help` lists its options."):args "*"
end

---All that follows --plugins, --without and --set is busted's, unless it is a request for help.
---@param words string[]
---@return string[]
function test.shield(words)
  local shielded, index = { table.unpack(words) }, 2
  while common.PLUGIN_OPTIONS[shielded[index]] do
    index = index + 2
  end
  local first = shielded[index]
  if first and first ~= "--" and first ~= "--help" and first ~= "-h" then table.insert(shielded, index, "--") end
  return shielded
end

---The system's folders come first, since the user's path may leave them out, or hold the modules of another Lua.
---@param path string the search path that the environment gives
---@param default string
---@return string
local function with_system_folders(path, default)
  local absolute, relative = {}, {}
  for template in default:gmatch "[^;]+" do
    table.insert(template:find "^/" and absolute or relative, template)
  end
  return table.concat(absolute, ";") .. ";" .. path .. ";" .. table.concat(relative, ";")
end

---@param options table
function test.run(options)
  package.path = with_system_folders(package.path, system.DEFAULT_PATH)
  package.cpath = with_system_folders(package.cpath, system.DEFAULT_CPATH)
  local is_found, runner = pcall(require, "busted.runner")
  if not is_found then
    local advice = "install Debian's lua-busted, or run `luarocks --lua-version 5.4 install busted`"
    local cause = tostring(runner):match "^[^\n]*":gsub(":$", "")
    error(common.problem("Unsupported", string.format("this needs busted for Lua 5.4 (%s); %s", cause, advice)), 0)
  end
  run.pass_plugins_on(options)
  _G.arg = { [0] = "talewick test", table.unpack(options.arguments) }
  -- It ends the process itself if a spec fails.
  runner { standalone = false }
end

return test
