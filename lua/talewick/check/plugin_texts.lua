-- Lints on the texts of a plugin's Lua, which its locales/ hold.
local comparison = require "talewick.cli.strings.comparison"

local plugin_texts = {}

---@param project tw.check.Project
---@param file tw.check.File
---@param known table<string, true>
local function check_code(project, file, known)
  local number = 0
  for line in project:text_of(file):gmatch "([^\n]*)\n?" do
    number = number + 1
    for call, _, id, after in line:gsub("%-%-.*", ""):gmatch "([%w_]+[.:])text%s*%(?%s*([\"'])([^\"'\\]*)%2%s*(.?)" do
      local is_call = (call == "game:" or call == "tw.") and after ~= "." and not id:find "^plugin:"
      if is_call and not known[id] then
        local place = project:whole_line { file = file.path, line = number }
        project.findings:add("text-unknown", place, { id = id, meant = project.findings:nearest(id, known) })
      end
    end
  end
end

---Every plural form has `count`, whether or not the source shows it.
---@param project tw.check.Project
---@param source tw.SourceText
---@param row tw.TranslationRow
local function check_values(project, source, row)
  for name in row.text:gmatch "{([%w_]+)}" do
    if name ~= "count" and not source.text:find("{" .. name .. "}", 1, true) then
      project.findings:add("text-value-unknown", project:whole_line(row), { id = source.id, name = name })
    end
  end
end

---@param project tw.check.Project
---@param plugin tw.Plugin
---@param texts tw.Strings the plugin's
function plugin_texts.check(project, plugin, texts)
  local known = {}
  for _, source in ipairs(texts.texts) do
    known[source.id], known[source.id:match "^(.*)%.other$" or source.id] = true, true
  end
  for _, file in ipairs(project.files.code) do
    if file.plugin == plugin.name and not file.path:find "_spec%.lua$" then check_code(project, file, known) end
  end
  for _, found in ipairs(texts.tables) do
    for _, entry in ipairs(comparison.entries(texts, found.language, found.rows)) do
      local source, row = entry.source, entry.row
      if source and row and comparison.is_for_code(source) then check_values(project, source, row) end
    end
  end
end

return plugin_texts
