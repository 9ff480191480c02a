-- Lints on plugins. A name that is defined twice, or a dependency that is missing, is the loader's error.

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
return function(project)
  for _, plugin in ipairs(project.inspection.plugins) do
    for _, lost in ipairs(plugin.definitions) do
      local winner = lost.replaced_by and lost.declaration.override and project.handlers[lost.kind][lost.name]
      if winner and winner.plugin ~= plugin and not names(winner.plugin, plugin) then
        local values = { id = plugin.name, other = winner.plugin.name, kind = lost.kind, name = lost.name }
        project.findings:add("plugin-conflict", project:whole_line(winner), values)
      end
    end
  end
end
