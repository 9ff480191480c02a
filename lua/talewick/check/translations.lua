-- Lints on translations, in each language that the project has begun.
local comparison = require "talewick.cli.strings.comparison"
local plugin_texts = require "talewick.check.plugin_texts"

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

---A row whose text is not there may be right if something failed to load, or if a plugin has replaced that text.
---@param project tw.check.Project
---@return boolean
local function has_every_text(project)
  for _, plugin in ipairs(project.inspection.plugins) do
    if plugin.changes[1] then return false end
  end
  return not project.inspection.problems[1]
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
    elseif row and not source and not row.used and has_every_text(project) then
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

---A plugin must be whole in each language that it has begun.
---@param project tw.check.Project
---@param plugin tw.Plugin
local function check_plugin(project, plugin)
  local code, files = table.concat(project.code[plugin.name]), table.concat(plugin.content, "\n"):lower()
  local has_texts = code:find "[.:]text%f[^%w_]" or files:find "locales/"
  local texts = has_texts and project.engine:strings(project.path, plugin.name)
  if not texts then return end
  plugin_texts.check(project, plugin, texts)
  for _, found in ipairs(texts.tables) do
    -- With no game, only the texts of its Lua are known.
    for _, row in ipairs(project.path and {} or found.rows) do
      row.used = row.used or row.id:find "[:/]" ~= nil
    end
  end
  for _, language in ipairs(comparison.languages(texts)) do
    check_language(project, texts, language, function(source) return project:whole_line(source) end)
  end
end

---@param project tw.check.Project
return function(project)
  for _, plugin in ipairs(project.inspection.plugins) do
    if plugin.status == "loaded" and not plugin.shipped then check_plugin(project, plugin) end
  end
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
