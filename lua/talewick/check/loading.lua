-- The loader's errors and warnings as findings, but for those that only echo another.
local codes = require "talewick.check.codes"

-- With no game, the names of these kinds are not known.
local OF_THE_GAME = { item = true, generator = true, room = true }

---Whether this only follows from a fault that has its own error.
---@param project tw.check.Project
---@param problem tw.Error|tw.Event
---@return boolean
local function is_echo(project, problem)
  local args, reason = problem.args or {}, problem.reason
  local needs_game = OF_THE_GAME[args.kind] or reason == "game-missing"
  if project.inspection.lacks_game and (needs_game or reason == "node-unknown") then return true end
  local title = reason == "node-unknown" and args.id or args.kind == "story entry" and args.name
  if not title then return false end
  return project.titles[title] or project.files.unread[1] ~= nil and project.usage.possible.tells:has(title)
end

---@param project tw.check.Project
---@param problem tw.Error|tw.Event
---@param diagnostic table to complete
local function keep(project, problem, diagnostic)
  if is_echo(project, problem) then return end
  -- Lua gives only the line.
  local place = problem.line and (problem.file or ""):find "%.lua$" and project:whole_line(problem) or problem
  diagnostic.code, diagnostic.reason, diagnostic.args = problem.code, problem.reason, problem.args
  diagnostic.message, diagnostic.fix = diagnostic.message or problem.message, problem.fix or diagnostic.fix
  project.findings:keep(place, diagnostic)
end

---A fault of the tables is said once, with its language if the project's own does not have it.
---@param project tw.check.Project
---@param problem tw.Error|{ language: string? }
---@param seen table<string, true>
local function add_error(project, problem, seen)
  local subject, language = (problem.args or {}).name or problem.message, project.inspection.language
  local key = string.format("%s:%s:%s:%s:%s", problem.file, problem.line, problem.column, problem.reason, subject)
  local is_foreign = problem.code == "UnknownGenerator" and (problem.language or language) ~= language
  local message = is_foreign and string.format('in "%s": %s', problem.language, problem.message) or nil
  if not seen[key] then keep(project, problem, { severity = "error", message = message }) end
  seen[key] = true
end

---@param project tw.check.Project
return function(project)
  local seen = {}
  for _, plugin in ipairs(project.inspection.plugins) do
    for _, problem in ipairs(plugin.problems) do
      add_error(project, problem, seen)
    end
  end
  for _, problem in ipairs(project.inspection.problems) do
    add_error(project, problem, seen)
  end
  for _, warning in ipairs(project.inspection.warnings) do
    local known = codes[warning.code] or { "warning" }
    keep(project, warning, { severity = known[1], fix = known.fix, id = (warning.args or {}).id })
  end
end
