-- Lints on translations, in each language that the project has begun.
local comparison = require "talewick.cli.strings.comparison"

---@param project tw.check.Project
---@return fun(source: tw.SourceText): tw.Placed
local function text_finder(project)
  local by_id = {}
  for _, definition in ipairs(project.inspection.definitions) do
    if definition.kind == "text" then by_id[definition.name] = definition end
  end
  return function(source) return by_id[source.id] or project:whole_line(source) end
end

---@param project tw.check.Project
---@return table<string, true> names of the commands that the content runs
local function commands_run(project)
  local names = {}
  for _, call in ipairs(project.usage.calls) do
    names[call.name or ""] = true
  end
  return names
end

---@param project tw.check.Project
---@param texts tw.Strings
---@param language string
---@param place_of fun(source: tw.SourceText): tw.Placed
local function check_language(project, texts, language, place_of)
  local findings, run = project.findings, commands_run(project)
  local found = comparison.table_for(texts, language) or { rows = {} }
  for _, entry in ipairs(comparison.entries(texts, language, found.rows)) do
    local source, row, values = entry.source, entry.row, { id = entry.id, language = language }
    -- `strings export` has no row for effects that nothing runs.
    local command = entry.id:match "^commands/(.-)%.effects"
    if source and entry.status == "missing" and (not command or run[command]) then
      findings:add("translation-missing", place_of(source), values)
    elseif source and row and entry.status == "outdated" then
      findings:add("translation-outdated", project:whole_line(row), { id = entry.id, text = source.text })
    elseif source and row and comparison.is_formula_error(row.text) then
      findings:add("translation-invalid", project:whole_line(row), values)
    elseif row and not source and not row.used and not project.inspection.problems[1] then
      findings:add("translation-unused", project:whole_line(row), values)
    end
  end
end

---A plugin's table neither begins a language nor has to match the game.
---@param project tw.check.Project
---@return tw.Strings
local function own_strings(project)
  local all, tables = project.inspection.strings, {}
  for _, found in ipairs(all.tables) do
    local rows = {}
    for _, row in ipairs(found.rows) do
      rows[#rows + 1] = row.file == found.file and row or setmetatable({ used = true }, { __index = row })
    end
    local is_own = true
    for _, plugin in ipairs(project.inspection.plugins) do
      local folder = plugin.path:gsub("/$", "") .. "/locales/"
      is_own = is_own and found.file:sub(1, #folder):lower() ~= folder:lower()
    end
    tables[#tables + 1] = is_own and { language = found.language, file = found.file, rows = rows } or nil
  end
  return { language = all.language, texts = all.texts, tables = tables, warnings = {} }
end

---@param project tw.check.Project
return function(project)
  local texts, place_of = own_strings(project), nil
  -- A table that cannot be read has its own error, and would seem to lack every text.
  local is_unread = {}
  for _, problem in ipairs(project.inspection.problems) do
    is_unread[comparison.normal((problem.file or ""):lower():match "locales/([^/]+)%.%a+$" or "")] = true
  end
  for _, language in ipairs(comparison.languages(texts)) do
    place_of = place_of or text_finder(project)
    local is_read = comparison.table_for(texts, language) or not is_unread[comparison.normal(language)]
    if is_read then check_language(project, texts, language, place_of) end
  end
end
