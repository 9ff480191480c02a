-- What plugins may do to a game, found without running them. `writes` covers only direct writes: reading, queueing
-- and `game:play` are not declared, so the code is searched for them. Whatever is unclear counts as "anything".
local Usage = require "talewick.check.usage"

local METHODS = {
  get = "reads",
  has = "needs",
  count = "needs",
  is_used = "needs",
  lose = "needs",
  mark_used = "needs",
  gain = "gains",
  unlock = "unlocks",
  go = "enters",
  emit = "emits",
  story = "tells",
  set = "sets",
}
-- In the tables that `game:play` and `game:holds` take.
local KEYS = {
  set = "sets",
  inc = "sets",
  into = "sets",
  flag = "reads",
  has = "needs",
  gain = "gains",
  unlock = "unlocks",
  ["goto"] = "enters",
  emit = "emits",
  story = "tells",
  startScript = "starts",
  moveActor = "moves",
}
local OF_HOSTS = { "sets", "reads", "gains", "needs" }

---@class tw.check.Reach
---@field usage tw.check.Usage
---@field by_argument table<tw.check.Use, true> what the plugin does to the names that it is passed

---@param reach tw.check.Reach
---@param use tw.check.Use
---@param code string
---@param at integer where the name is given
local function read_name(reach, use, code, at)
  local _, text, after = code:match("^%s*([\"'])([^\"'\\\n]*)%1%s*()", at)
  if text and code:find("^%.%.", after) then return reach.usage.possible[use]:add_start(text) end
  if text then return reach.usage.possible[use]:add(text) end
  if code:find("^%s*args%.[%w_]+%s*[,)}]", at) then
    reach.by_argument[use] = true
  else
    reach.usage.possible[use]:add_start ""
  end
end

---@param reach tw.check.Reach
---@param code string
local function read_lists(reach, code)
  reach.usage:allow_words(code)
  for _, use in ipairs(Usage.ALL) do
    reach.by_argument[use] = true
  end
  for key, at in code:gmatch "%f[%w_]([%a_]+)[\"'%]%s]*=%s*{?()" do
    if KEYS[key] then read_name(reach, KEYS[key], code, at) end
  end
  -- A bare string is a condition too, so one that is put together may name any flag that begins so.
  for start in code:gmatch "[\"']!?([^\"'\n]+)[\"']%s*%.%." do
    reach.usage.possible.reads:add_start(start)
  end
end

---@param reach tw.check.Reach
---@param code string
---@param is_loaded boolean
local function read_code(reach, code, is_loaded)
  for method, at in code:gmatch "[.:]([%a_]+)%s*%(?()" do
    -- The engine holds `set` to `writes`, which only a plugin that loads has.
    if METHODS[method] and not (method == "set" and is_loaded) then read_name(reach, METHODS[method], code, at) end
  end
  for before in code:gmatch "(#?)%f[%w_][%w_]+:inventory%f[^%w_]" do
    if before == "" then reach.usage.possible.needs:add_start "" end
  end
  if code:find "[.:]play%f[^%w_]" or code:find "[.:]holds%f[^%w_]" or not is_loaded then read_lists(reach, code) end
  for _, use in ipairs(code:find "%f[%w_]game%s*%[" and Usage.ALL or {}) do
    reach.usage.possible[use]:add_start ""
  end
end

---Unlike `read_code`, this does not take each word of a played list for an event, or a listener would vouch for itself.
---@param names tw.check.Names
---@param code string
local function read_emissions(names, code)
  for sign, at in code:gmatch "%f[%w_]emit%s*([(=]?)%s*()" do
    local _, text, after = code:match("^([\"'])([^\"'\\\n]*)%1%s*()", at)
    if text and not code:find("^%.%.", after) then
      names:add(text)
    elseif text or sign ~= "" then
      names:add_start(text or "")
    end
  end
end

---@param usage tw.check.Usage
---@param definition tw.PluginDefinition
local function read_declaration(usage, definition)
  if definition.kind == "on" then usage.possible.hears:add(definition.name) end
  for _, flag in ipairs((definition.declaration.writes or {}).flags or {}) do
    if flag:find "%*$" then
      usage.possible.sets:add_start(flag:sub(1, -2))
    else
      usage.possible.sets:add(flag)
    end
  end
end

---@param usage tw.check.Usage
---@param uses tw.check.Use[]
---@param call tw.check.Call
local function pass_arguments(usage, uses, call)
  usage:allow(uses, call.words)
  for _, use in ipairs(call.is_computed and uses or {}) do
    usage.possible[use]:add_start ""
  end
end

---@param project tw.check.Project
---@param plugin tw.Plugin
---@param calls tw.check.Call[]
local function add_plugin(project, plugin, calls)
  local reach = { usage = project.usage, by_argument = {} }
  for _, code in ipairs(project.code[plugin.name] or {}) do
    read_code(reach, code, plugin.status ~= "failed")
  end
  for _, definition in ipairs(plugin.definitions) do
    read_declaration(project.usage, definition)
  end
  local uses = {}
  for use in pairs(reach.by_argument) do
    uses[#uses + 1] = use
  end
  for _, call in ipairs(calls) do
    pass_arguments(project.usage, uses, call)
  end
end

---A shipped plugin counts only if the content calls it. Any other may be reached from a listener or by the host.
---@param project tw.check.Project once the content's calls are noted
return function(project)
  local calls, unnamed = {}, {}
  for _, call in ipairs(project.usage.calls) do
    local handler = call.name and project:handler(call.name, call.kinds)
    if handler then
      calls[handler.plugin] = calls[handler.plugin] or {}
      table.insert(calls[handler.plugin], call)
    else
      project.usage:allow(OF_HOSTS, call.words)
      unnamed[1] = not call.name and { words = {}, is_computed = true } or unnamed[1]
    end
  end
  for _, plugin in ipairs(project.inspection.plugins) do
    local own = unnamed[1] and unnamed or calls[plugin]
    read_emissions(project.usage.plugins_emit, table.concat(project.code[plugin.name], "\n"))
    if own or not plugin.shipped then add_plugin(project, plugin, own or {}) end
  end
end
