-- Lints on plugins. A name that is defined twice, or a dependency that is missing, is the loader's error.
local Usage = require "talewick.check.usage"

---@param plugin tw.Plugin
---@param other tw.Plugin
---@return boolean
local function names(plugin, other)
  for _, name in ipairs(plugin.depends) do
    if name == other.name then return true end
  end
  return false
end

---@param project tw.check.Project
---@param plugin tw.Plugin
---@param by_name table<string, tw.Plugin>
local function check_changes(project, plugin, by_name)
  for _, change in ipairs(plugin.changes) do
    local winner = change.replaced_by
    if winner then
      local inner_path = #winner.path > #change.path and winner.path or change.path
      local values = { id = plugin.name, other = winner.plugin, path = inner_path }
      local code = names(by_name[winner.plugin], plugin) and "change-replaced" or "change-conflict"
      project.findings:add(code, project:whole_line(winner), values)
    end
  end
end

---With no game in sight, any name but one that is like the engine's may be the game's own event.
---@param project tw.check.Project
---@param listener tw.PluginDefinition
local function check_listener(project, listener)
  local usage, known = project.usage, {}
  if Usage.ENGINE_EVENTS[listener.name] or usage.sites.emits[listener.name] then return end
  if usage.plugins_emit:has(listener.name) or project.files.unread[1] then return end
  for _, names_emitted in ipairs { Usage.ENGINE_EVENTS, usage.sites.emits, usage.plugins_emit.whole } do
    for name in pairs(names_emitted) do
      known[name] = true
    end
  end
  local meant = project.findings:nearest(listener.name, known)
  local is_like_engines = Usage.ENGINE_TOPICS[listener.name:match "^(%a+):" or ""]
  if project.path and not project.inspection.problems[1] or meant or is_like_engines then
    project.findings:add("event-never-emitted", project:whole_line(listener), { id = listener.name, meant = meant })
  end
end

---@param project tw.check.Project
return function(project)
  local by_name = {}
  for _, plugin in ipairs(project.inspection.plugins) do
    by_name[plugin.name] = by_name[plugin.name] or plugin
  end
  for _, plugin in ipairs(project.inspection.plugins) do
    check_changes(project, plugin, by_name)
    for _, definition in ipairs(plugin.definitions) do
      if definition.kind == "on" then check_listener(project, definition) end
    end
    for _, lost in ipairs(plugin.definitions) do
      local winner = lost.replaced_by and lost.declaration.override and project.handlers[lost.kind][lost.name]
      if winner and winner.plugin ~= plugin and not names(winner.plugin, plugin) then
        local values = { id = plugin.name, other = winner.plugin.name, kind = lost.kind, name = lost.name }
        project.findings:add("plugin-conflict", project:whole_line(winner), values)
      end
    end
  end
end
