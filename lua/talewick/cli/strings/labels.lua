-- What says which language a translation table holds: the project, the file's name, and its `language` column.
-- An export is refused unless they agree with it, since it would give one language's texts the label of another.
local common = require "talewick.cli.common"
local comparison = require "talewick.cli.strings.comparison"
local disk = require "talewick.disk"
local writer = require "talewick.cli.writer"

local labels = {}

local normal = comparison.normal

---@param path string
---@param line integer?
---@param message string
---@param ... any
local function refuse(path, line, message, ...) error(common.problem("Refused", message:format(...), path, line), 0) end

---@param path string
---@return string? language under which a project plays a table of this name: locales/LANG.csv or NAME.LANG.csv
local function language_in_name(path)
  local folder, name = path:lower():match "^(.-)([^/]*)$"
  local real_folder = select(2, disk.examine(path:sub(1, #folder) .. ".")) or folder
  -- Outside locales/, three letters are more often a word, as in story.old.csv.
  local is_in_locales = real_folder:lower():find "%f[^/\0]locales/*$"
  local code = is_in_locales and name:match "^(%a%a%a?%f[-_.][%w_-]*)%.csv$"
  return code or name:match "^.+%.(%a%a%f[-_.][%w_-]*)%.csv$"
end

---@param path string
---@param texts tw.Strings
---@return { language: string, file: string }? found the project's table that this file is
function labels.table_at(path, texts)
  for _, found in ipairs(texts.tables) do
    if writer.is_same_file(found.file, path) then return found end
  end
  return nil
end

---@param path string
---@param texts tw.Strings
---@return string? language
local function language_played_as(path, texts)
  local found = labels.table_at(path, texts)
  return found and found.language or language_in_name(path) or language_in_name(select(2, disk.examine(path)) or path)
end

---@param path string
---@param played string
---@param language string
local function refuse_name(path, played, language)
  local message = 'this file is for "%s", not "%s", and is left as it is; give --lang %s, or another name'
  refuse(path, nil, message, played, language, played)
end

---An export in the source's language may go under another's name, since a translation can begin as one.
---@param path string where the export is to go
---@param texts tw.Strings
---@param language string
function labels.check_name(path, texts, language)
  local played, is_source = language_played_as(path, texts), normal(language) == normal(texts.language)
  if played and normal(played) ~= normal(language) and not is_source then refuse_name(path, played, language) end
  if path:lower():find "%.json$" or path:lower():find "%.ya?ml$" then
    refuse(path, nil, "an export is CSV, so this file is left as it is; give a name that ends in .csv")
  end
end

---@param cells table<string, string>
---@param texts tw.Strings
---@return boolean is_copy whether its text is still the source's, as an export without --lang wrote it
function labels.is_untranslated(cells, texts)
  return normal(cells.language or "") == normal(texts.language) and cells.text == cells.source
end

---@param sheet tw.strings.Sheet
---@param path string
---@param texts tw.Strings
---@param language string
function labels.check_rows(sheet, path, texts, language)
  local played, is_source = language_played_as(path, texts), normal(language) == normal(texts.language)
  local is_labelled = normal(played or path:lower():match "([^./]*)%.csv$" or "") == normal(language)
  local first_translated
  for _, row in ipairs(sheet.rows) do
    local cells = row.cells
    local label = normal((cells.language or ""):match "%S+" or "")
    if label ~= "" and label ~= normal(language) and label ~= normal(texts.language) then
      local message = 'this row\'s language is "%s", not "%s", so the file is left as it is; see --lang'
      refuse(path, row.line, message, cells.language, language)
    end
    is_labelled = is_labelled or label == normal(language)
    if (cells.text or ""):find "%S" and cells.text ~= cells.source then first_translated = first_translated or row end
  end
  if played and sheet.rows[1] and not is_labelled then refuse_name(path, played, language) end
  -- A table in the source's language keeps no text, so it may replace only its like.
  if first_translated and is_source then
    local message = 'this file holds a translation into another language than "%s", and is left as it is; see --lang'
    refuse(path, first_translated.line, message, language)
  elseif first_translated and not is_labelled then
    local message = 'nothing says which language this file holds, so it is left as it is; if it is "%s", name it %s.csv'
    refuse(path, first_translated.line, message .. ', or say so in a "language" column', language, language)
  end
end

return labels
