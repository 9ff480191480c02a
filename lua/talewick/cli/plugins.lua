-- Lists what is loaded, and who defines what.
local common = require "talewick.cli.common"
local files = require "talewick.cli.files"
local json = require "talewick.json"
local subject = require "talewick.cli.check.subject"

local plugins = {}

---@param command any
function plugins.declare(command)
  command:argument("path", "A project, whose own plugins are listed too; or a plugin."):args "?"
  command:option("--format", "How to write the list.", "text"):choices { "text", "json" }
end


---@param listed tw.Plugin[]
---@param owner tw.Plugin
---@param definition tw.PluginDefinition
---@return string[] names of the plugins whose definition this one replaces
local function replaced_by(listed, owner, definition)
  local names = {}
  for _, plugin in ipairs(listed) do
    for _, other in ipairs(plugin.definitions) do
      local is_same = other.kind == definition.kind and other.name == definition.name
      if is_same and other.replaced_by == owner.name then names[#names + 1] = plugin.name end
    end
  end
  return names
end

---@param listed tw.Plugin[]
---@param plugin tw.Plugin
---@param definition tw.PluginDefinition
---@return string
local function note_on(listed, plugin, definition)
  if definition.replaced_by then return " (replaced by " .. definition.replaced_by .. ")" end
  local replaced = replaced_by(listed, plugin, definition)
  if replaced[1] then return " (overrides " .. table.concat(replaced, ", ") .. ")" end
  return definition.declaration.override and " (overrides)" or ""
end

---@param setting tw.PluginSetting
---@return string
local function describe_setting(setting)
  local value = setting.value == nil and setting.default or setting.value
  local usual = value ~= setting.default and string.format(" (default %s)", setting.default) or ""
  local about = setting.description and ": " .. setting.description or ""
  return string.format("%s = %s%s%s", setting.name, value, usual, about)
end

---@param listed tw.Plugin[]
---@param change tw.ContentChange
---@return string
local function describe_change(listed, change)
  local winner, losers = change.replaced_by, {}
  if winner then
    local where = winner.path == change.path and "" or " at " .. winner.path
    return string.format("%s (%s wins%s)", change.path, winner.plugin, where)
  end
  for _, plugin in ipairs(listed) do
    for _, other in ipairs(plugin.changes) do
      local later = other.replaced_by or {}
      if later.plugin == change.plugin and later.path == change.path and losers[#losers] ~= plugin.name then
        losers[#losers + 1] = plugin.name
      end
    end
  end
  return change.path .. (losers[1] and " (wins over " .. table.concat(losers, ", ") .. ")" or "")
end

---@param listed tw.Plugin[]
---@param plugin tw.Plugin
---@return string
local function describe(listed, plugin)
  local title = plugin.name .. (plugin.version and " " .. plugin.version or "")
  local status = plugin.status == "loaded" and "" or ": " .. plugin.status
  local lines = { string.format("%s (%s)%s", title, plugin.shipped and "shipped" or plugin.path, status) }
  local function add(label, text) lines[#lines + 1] = string.format("  %-10s %s", label, text) end
  if plugin.depends[1] then add("depends", table.concat(plugin.depends, ", ")) end
  if plugin.conflicts[1] then add("conflicts", table.concat(plugin.conflicts, ", ")) end
  for _, setting in ipairs(plugin.settings) do
    add("setting", describe_setting(setting))
  end
  for _, definition in ipairs(plugin.definitions) do
    add(definition.kind, definition.name .. note_on(listed, plugin, definition))
  end
  for _, path in ipairs(plugin.shipped and {} or plugin.content) do
    add("content", path)
  end
  for _, path in ipairs(plugin.tables) do
    add("tables", (path:sub(#plugin.path + 1):gsub("^/", "")))
  end
  for _, change in ipairs(plugin.changes) do
    add(change.removes and "removes" or "changes", describe_change(listed, change))
  end
  for _, warning in ipairs(plugin.warnings) do
    add("warning", warning.message)
  end
  for _, problem in ipairs(plugin.problems) do
    add("fault", problem.message)
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param listed tw.Plugin[]
---@return string
local function as_json(listed)
  for _, plugin in ipairs(listed) do
    for _, definition in ipairs(plugin.definitions) do
      for _, key in ipairs { "args", "results", "writes" } do
        if definition.declaration[key] then json.object(definition.declaration[key]) end
      end
      json.object(definition.declaration)
    end
  end
  return json.encode(listed) .. "\n"
end

---@param options table
---@return integer?
function plugins.run(options)
  local project = options.path
  if project and subject.holds_plugins(project) then
    options.plugins[#options.plugins + 1], project = project, nil
  end
  options.reports_plugins = true
  local listed, status = common.need(common.open_engine(options):plugins(project)), nil
  if options.format == "json" then files.write_out(as_json(listed)) end
  for _, plugin in ipairs(listed) do
    if options.format == "text" then files.write_out(common.printable(describe(listed, plugin))) end
    if plugin.problems[1] then status = common.report { problems = plugin.problems } end
  end
  return status
end

return plugins
