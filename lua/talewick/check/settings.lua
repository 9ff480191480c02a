-- Lints on `lint.ignore` itself, wherever it can be written.
local ignorable = require "talewick.check.ignorable"

---@param project tw.check.Project
return function(project)
  local findings = project.findings
  for _, entry in ipairs(project.ignored) do
    local code = (entry.name or ""):match "^[^:]*"
    if entry.is_no_list then
      findings:add("ignore-invalid", entry, { fault = '"lint" needs a list called "ignore"' })
    elseif code == "" then
      findings:add("ignore-invalid", entry, { fault = "this entry names no lint" })
    elseif not ignorable[code] then
      local fault = string.format('there is no lint "%s"', code)
      findings:add("ignore-invalid", entry, { fault = fault, meant = findings:nearest(code, ignorable) })
    end
  end
end
