-- The loader's errors and warnings as diagnostics: each gets a fix, and each warning a code.
local codes = require "talewick.check.codes"

-- The first pattern that a message matches gives its fix, in which %1 is what the pattern captured.
local FIXES = {
  { '; did you mean "(.*)"%?$', 'write "%1"' },
  { "^nothing tells the type of what (%S+) gives", "define %1 in a plugin, or set a declared variable to it" },
  { "^expected (.-), found", "write %1 here" },
  { '^unknown command "[^"]*"$', "use a command that `talewick commands` lists, or {custom: NAME} for a plugin's" },
  { '^unknown item "(.*)"$', 'add "%1" under "items", or name an item that is there' },
  { '^unknown room "(.*)"$', 'add a room with the id "%1", or name one that is there' },
  { '^unknown character "(.*)"$', 'add "%1" under "characters", or name one that is there' },
  { '^unknown verb "(.*)"$', 'add "%1" to "verbs", or use one that the game has' },
  { '^unknown key "(.*)"$', 'remove "%1"' },
  { '^unknown (%l[%l ]*) "([^"]*)"$', 'define the %1 "%2", or name one that exists' },
  { '^"(.*)" is missing$', 'add "%1"' },
  { 'needs an "id"$', 'add an "id" that nothing else in the game has' },
  { '"stepIds"', 'give "stepIds" one unique id for each command of "do"' },
  { "which is not installed$", 'install that plugin, give it with --plugins, or move it to "optional"' },
  { "which did not load$", "mend that plugin first" },
  { "which needs it in turn$", "remove one of the two dependencies" },
  { "^plugin .* but that has ", "install a version in that range, or widen the range" },
  { "; (%l[^;]*)$", "%1" },
  { "already", "rename or remove one of the two" },
  { "^duplicate key", "rename or remove one of the two" },
  { "is empty$", "fill it in, or remove it" },
  { "needs at least one (.*)", "add a %1, or remove it" },
  { "must be (.-), not ", "make it %1" },
  { "must be (at %l+ .*)", "make it %1" },
  { "^invalid [JY]", "mend the syntax here or just before; the rest of this file is checked once it parses" },
  { "^cannot read", "check the path, and that the file can be read" },
  { "^too many errors", "mend those above, and check again" },
  { "where (.*) is needed$", "give %1 here" },
}
local USUAL_FIXES = {
  UnknownName = "name something that exists, or define this",
  UnknownGenerator = "define that generator in tables/, or name one that `talewick list` shows",
  TypeMismatch = "make the types agree",
  InvalidCatalog = "mend the template; docs/templates.md has its syntax",
  PluginError = "mend the plugin at this line, or leave it out",
  LimitExceeded = "make it smaller; docs/limits.md has the limits",
  Unsupported = "use a later Talewick, or do without this",
}
local YARN_FIX = "rewrite it as the message says; docs/yarn.md has the language"
local ANY_FIX = "rewrite it as the message says; the schemas in docs/schemas give the shape of each field"

local WARNINGS = {
  { "for this layout", "layout-unused" },
  { '^room ".*" has no ".*" among its ', "layout-unused" },
  { '^the layout of ".*" has no entry "(.-)"', "layout-entry-unknown" },
  { '^"waitEvent" waits only', "wait-misplaced" },
  { '^"(.-)" is ignored', "field-ignored" },
  { ' has no field "(.-)"', "field-ignored" },
  { '^only ".*" is tested here', "field-ignored" },
  { "^this translation is left out", "translation-invalid" },
  { '^there is no node "(.-)"', "node-unknown" },
  { '^no plugin defines the function "(.-)"', "function-unknown" },
  { "^this line will be shown with its markup", "markup-invalid" },
  { "^%$(%S+) is not declared", "variable-undeclared" },
  { '^node "(.*)" is empty', "node-empty" },
  { "", "statement-misread" },
}

-- With no game, its names are not known.
local OF_THE_GAME =
  { "unknown item", "no item", "need a game definition", "^unknown generator", "^there is no node", "unknown room" }

---@param message string
---@param fixes string[][]
---@return string?
local function fix_for(message, fixes)
  local cause = message:gsub(" %(in [^ ]+%)$", "")
  for _, fix in ipairs(fixes) do
    local found = { cause:match(fix[1]) }
    if found[1] then return (fix[2]:gsub("%%(%d)", function(number) return found[tonumber(number)] end)) end
  end
  return nil
end

---Whether this only follows from a fault that has its own error.
---@param project tw.check.Project
---@param message string
---@return boolean
local function is_echo(project, message)
  for _, pattern in ipairs(project.inspection.lacks_game and OF_THE_GAME or {}) do
    if message:find(pattern) then return true end
  end
  local title = message:match '^unknown story entry "(.-)"' or message:match '^there is no node "(.-)"'
  return title ~= nil and (project.titles[title] or project.files.unread[1] and project.usage.possible.tells:has(title))
    or false
end

---@param project tw.check.Project
---@param problem tw.Error|tw.Event
---@param diagnostic table to complete
local function keep(project, problem, diagnostic)
  local place = problem.line and (problem.file or ""):find "%.lua$" and project:start_of(problem) or problem
  diagnostic.file, diagnostic.line, diagnostic.column = place.file, place.line, place.column
  diagnostic.end_line, diagnostic.end_column = problem.end_line, problem.end_column
  diagnostic.reason, diagnostic.args = problem.reason, problem.args
  diagnostic.message = diagnostic.message or problem.message
  if not is_echo(project, problem.message) then project.findings:keep(diagnostic) end
end

---@param project tw.check.Project
---@param warning tw.Event
local function add_warning(project, warning)
  if warning.code then
    local form = codes[warning.code] or { "warning" }
    local id = warning.args and warning.args.id
    return keep(project, warning, { severity = form[1], code = warning.code, fix = warning.fix or form.fix, id = id })
  end
  local message = warning.message --[[@as string]]
  for _, form in ipairs(WARNINGS) do
    local id, code = message:match(form[1]), form[2]
    if id then
      local fix = fix_for(message, { FIXES[1], { '; to (test ".*" too), use "all"', 'to %1, put both in "all"' } })
      fix = fix or message:match "; (make it .*)" or codes[code].fix
      return keep(
        project,
        warning,
        { severity = codes[code][1], code = code, fix = fix, id = form[1]:find "%(" and id }
      )
    end
  end
end

---A fault of the tables is said once, with its language if the project's own does not have it.
---@param project tw.check.Project
---@param problem tw.Error|{ language: string? }
---@param seen table<string, true>
local function add_error(project, problem, seen)
  local key = string.format("%s:%s:%s:%s", problem.file, problem.line, problem.column, problem.message:match "^[^;]*")
  local is_foreign = problem.language and problem.language ~= project.inspection.strings.language
  local is_yarn = (problem.file or ""):lower():find "%.yarn$"
  local fix = problem.fix or fix_for(problem.message, FIXES) or USUAL_FIXES[problem.code] or is_yarn and YARN_FIX or ANY_FIX
  local message = is_foreign
    and problem.code == "UnknownGenerator"
    and string.format('in "%s": %s', problem.language, problem.message)
  if not seen[key] then
    keep(project, problem, { severity = "error", code = problem.code, fix = fix, message = message or nil })
  end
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
  for _, warning in ipairs(project.inspection.strings.warnings) do
    add_warning(project, warning)
  end
end
