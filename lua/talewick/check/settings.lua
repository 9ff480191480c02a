-- Lints on `lint.ignore` itself, wherever it can be written.
local ignorable = require "talewick.check.ignorable"
local tree = require "talewick.check.tree"

---@param findings tw.check.Findings
---@param lint tw.check.Node?
local function check_ignored(findings, lint)
  local list = tree.get(lint, "ignore")
  if lint and (not list or list.type ~= "sequence") then
    return findings:add("ignore-invalid", list or lint, { fault = '"lint" needs a list called "ignore"' })
  end
  for _, entry in ipairs(tree.children(list)) do
    local code = (tree.text(entry) or ""):match "^[^:]*"
    local advice = not ignorable[code] and findings:advice(code, ignorable)
    local fault = code == "" and "this entry names no lint"
      or advice and string.format('there is no lint "%s"%s', code, advice)
    if fault then findings:add("ignore-invalid", entry, { fault = fault, advice = advice or nil }) end
  end
end

---@param project tw.check.Project
return function(project)
  for _, kind in ipairs { "game", "story", "manifest" } do
    for _, file in ipairs(project.files[kind]) do
      check_ignored(project.findings, tree.get(file.tree, "lint"))
    end
  end
end
