-- Lints on a game's migrations.
local tree = require "talewick.check.tree"

---@param findings tw.check.Findings
---@param game tw.check.Node
local function check_migrations(findings, game)
  local versions, current = {}, tree.value(game, "saveVersion") or 1
  for _, migration in ipairs(tree.children(game, "migrations")) do
    local from = tree.get(migration, "from")
    if from and math.type(from.value) == "integer" then versions[from.value] = from end
  end
  for version, node in pairs(type(current) == "number" and versions or {}) do
    if version + 1 < current and not versions[version + 1] then
      findings:add("migration-gap", node, { id = version + 1 })
    end
  end
end

---@param project tw.check.Project
---@param game tw.check.Node
return function(project, game) check_migrations(project.findings, game) end
