-- Lints on a game's migrations, and on its own list of lints to ignore.
local codes = require "talewick.check.codes"
local tree = require "talewick.check.tree"

-- Those of `prove`, and one of the format's that needs walk areas.
local OTHER_CODES = {
  ["rule-never-run"] = true,
  ["room-never-reached"] = true,
  ["rule-no-effect"] = true,
  ["fallback-unplayed"] = true,
  ["walk-link-gate"] = true,
}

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

---@param findings tw.check.Findings
---@param lint tw.check.Node?
local function check_ignored(findings, lint)
  local list = tree.get(lint, "ignore")
  if lint and (not list or list.type ~= "sequence") then
    return findings:add("ignore-invalid", list or lint, { fault = '"lint" needs a list called "ignore"' })
  end
  for _, entry in ipairs(tree.children(list)) do
    local code = (tree.text(entry) or ""):match "^[^:]*"
    local advice = not codes[code] and not OTHER_CODES[code] and findings:advice(code, codes)
    local fault = code == "" and "this entry names no lint"
      or advice and string.format('there is no lint "%s"%s', code, advice)
    if fault then findings:add("ignore-invalid", entry, { fault = fault, advice = advice or nil }) end
  end
end

---@param project tw.check.Project
---@param game tw.check.Node
return function(project, game)
  check_migrations(project.findings, game)
  check_ignored(project.findings, tree.get(game, "lint"))
end
