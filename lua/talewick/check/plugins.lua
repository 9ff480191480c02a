-- Lints on plugins. A name that is defined twice, or a dependency that is missing, is the loader's error.
local tree = require "talewick.check.tree"

local MANIFEST_FIELDS = { name = true, version = true, api = true, depends = true, optional = true, lint = true }

---@param findings tw.check.Findings
---@param manifest tw.check.Node
local function check_manifest(findings, manifest)
  for _, field in ipairs(tree.fields(manifest)) do
    local advice = not MANIFEST_FIELDS[field.key] and findings:advice(field.key, MANIFEST_FIELDS) or ""
    if field.key == "dependencies" then advice = '; did you mean "depends"?' end
    if advice ~= "" then findings:add("field-ignored", tree.at_key(field), { id = field.key, advice = advice }) end
  end
end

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
  for _, file in ipairs(project.files.manifest) do
    check_manifest(project.findings, file.tree)
  end
  for _, plugin in ipairs(project.inspection.plugins) do
    for _, lost in ipairs(plugin.definitions) do
      local winner = lost.replaced_by and lost.declaration.override and project.handlers[lost.kind][lost.name]
      if winner and winner.plugin ~= plugin and not names(winner.plugin, plugin) then
        local values = { id = plugin.name, other = winner.plugin.name, kind = lost.kind, name = lost.name }
        project.findings:add("plugin-conflict", project:start_of(winner), values)
      end
    end
  end
end
