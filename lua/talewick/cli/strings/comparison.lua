-- Sets a project's texts beside their translations into one language.
local sheet = require "talewick.strings.sheet"
local system = require "talewick.cli.system"

local comparison = {}

---@class tw.strings.Entry
---@field id string
---@field source tw.SourceText? nothing if the project no longer has it
---@field row tw.TranslationRow? nothing if no table has it
---@field text string empty if it is not translated
---@field lock string
---@field status ""|"missing"|"outdated"|"unused"

---@param language string
---@return string
function comparison.normal(language) return (language:lower():gsub("_", "-")) end

---@param texts tw.Strings
---@return string[] languages that a table or a story's own file has
function comparison.languages(texts)
  local languages, seen = {}, { [comparison.normal(texts.language)] = true }
  local function add(language)
    if not seen[comparison.normal(language)] then languages[#languages + 1] = language end
    seen[comparison.normal(language)] = true
  end
  for _, found in ipairs(texts.tables) do
    add(found.language)
  end
  for _, source in ipairs(texts.texts) do
    -- The French of the engine's own words does not make a game French.
    for language in pairs(source.id:find "^story:" and source.written or {}) do
      add(language)
    end
  end
  table.sort(languages)
  return languages
end

---Whether this is what a spreadsheet leaves in a cell that it took for a formula.
---@param text string
---@return boolean
function comparison.is_formula_error(text)
  return (text:find "^#[%u/0\128-\255]+ ?[!?]$" or text:find "^Err ?:%d+$") ~= nil or text == "#N/A"
end

---@param text string
---@return string
local function lock_of(text) return system.sha256(text):sub(1, 8) end

---@param texts tw.Strings
---@param language string
---@return { file: string, rows: tw.TranslationRow[] }?
function comparison.table_for(texts, language)
  for _, found in ipairs(texts.tables) do
    if comparison.normal(found.language) == comparison.normal(language) then return found end
  end
  return nil
end

---What the text's own file has in that language.
---@param source tw.SourceText
---@param language string
---@return string?
local function written_in(source, language)
  for other, text in pairs(source.written or {}) do
    if comparison.normal(other) == comparison.normal(language) then return text end
  end
  return nil
end

---@param source tw.SourceText
---@param row tw.TranslationRow?
---@param written string?
---@return tw.strings.Entry
local function entry_for(source, row, written)
  local lock = lock_of(source.text)
  local entry = { id = (row or source).id, source = source, row = row, text = row and row.text or written or "" }
  entry.lock = row and row.lock and row.lock:lower() or lock
  local is_outdated = entry.lock ~= lock or select(2, sheet.without_stale_marks(entry.text))
  entry.status = entry.text == "" and "missing" or is_outdated and "outdated" or ""
  return entry
end

---@param source tw.SourceText
---@return boolean whether it is for a plugin's `game:text`, rather than part of any content
function comparison.is_for_code(source) return source.file:lower():find "locales/[^/]*$" ~= nil end

local PLURAL_FORMS = { "", ".zero", ".one", ".two", ".few", ".many", ".other" }

---A language has its own plural forms, so the rows for a text of a plugin's code need not be those of its source.
---@param source tw.SourceText
---@param by_id table<string, tw.TranslationRow> from which the rows are taken
---@param is_source_id table<string, true>
---@return tw.TranslationRow[] rows of the forms that the source lacks
---@return boolean is_covered whether they stand in for its own row
local function take_other_forms(source, by_id, is_source_id)
  local base, rows = source.id:match "^(.*)%.other$" or source.id, {}
  local is_covered = by_id[base == source.id and base .. ".other" or base] ~= nil
  if source.id:find "%.one$" then return rows, by_id[source.id:sub(1, -5)] ~= nil end
  for _, form in ipairs(PLURAL_FORMS) do
    if not is_source_id[base .. form] then rows[#rows + 1], by_id[base .. form] = by_id[base .. form], nil end
  end
  return rows, is_covered
end

---@param texts tw.Strings
---@param language string
---@param rows tw.TranslationRow[] of which a later one replaces an earlier with its id
---@return tw.strings.Entry[] entries by file and line, and then the unused ones
function comparison.entries(texts, language, rows)
  local by_id, order, sources, entries, is_source_id = {}, {}, {}, {}, {}
  for _, row in ipairs(rows) do
    by_id[row.id] = row
  end
  for index, source in ipairs(texts.texts) do
    sources[index], order[source], is_source_id[source.id] = source, index, true
  end
  table.sort(sources, function(left, right)
    if left.file ~= right.file then return left.file < right.file end
    return left.line < right.line or left.line == right.line and order[left] < order[right]
  end)
  local is_source = comparison.normal(language) == comparison.normal(texts.language)
  for _, source in ipairs(sources) do
    local row, written =
      not is_source and by_id[source.id] or nil, is_source and source.text or written_in(source, language)
    local forms, is_covered = {}, false
    if not is_source and comparison.is_for_code(source) then
      forms, is_covered = take_other_forms(source, by_id, is_source_id)
    end
    local is_listed = source.text:find "%S" and (row or not is_covered)
    entries[#entries + 1], by_id[source.id] = is_listed and entry_for(source, row, written) or nil, nil
    for _, form in ipairs(forms) do
      entries[#entries + 1] = entry_for(source, form)
    end
  end
  for _, row in ipairs(is_source and {} or rows) do
    if by_id[row.id] == row then
      entries[#entries + 1] = { id = row.id, row = row, text = row.text, lock = row.lock or "", status = "unused" }
    end
  end
  return entries
end

return comparison
