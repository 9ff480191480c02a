-- `talewick strings check`: lists what each translation lacks, or has wrong.
local common = require "talewick.cli.common"
local comparison = require "talewick.cli.strings.comparison"
local sheet = require "talewick.strings.sheet"

---@param place table with a file and a line
---@param code string
---@param message string
---@param ... any
---@return tw.Error
local function at(place, code, message, ...)
  local text = message:format(...)
  return common.problem(code, text, place.file, place.line)
end

---@param entry tw.strings.Entry
---@param language string
---@return tw.Error?
local function fault_in(entry, language)
  local source, row = entry.source, entry.row
  if entry.status == "missing" and source then
    return at(source, "MissingTranslation", '%s has no "%s" translation: %s', entry.id, language, source.text)
  elseif entry.status == "outdated" and source and row then
    local message = "the source of %s has changed; revise this row and %s. It is now: %s"
    local remedy = row.lock == sheet.STALE and "remove its " .. sheet.STALE or "empty its lock"
    return at(row, "OutdatedTranslation", message, entry.id, remedy, source.text)
  elseif row and comparison.is_formula_error(row.text) then
    local message = "a spreadsheet took the text of %s for a formula, and left %s; type it again after an apostrophe"
    return at(row, "InvalidTranslation", message, entry.id, row.text)
  end
  return nil
end

---@param texts tw.Strings
---@param language string
---@return boolean is_sound
local function check_language(texts, language)
  local found = comparison.table_for(texts, language) or { rows = {} }
  local counts, faults =
    { total = 0, MissingTranslation = 0, OutdatedTranslation = 0, InvalidTranslation = 0, unused = 0 }, {}
  for _, entry in ipairs(comparison.entries(texts, language, found.rows)) do
    local kind = entry.source and "total" or "unused"
    counts[kind], faults[#faults + 1] = counts[kind] + 1, entry.source and fault_in(entry, language)
    if not entry.source then common.warn(string.format("the project has no text %s", entry.id), entry.row) end
  end
  for _, warning in ipairs(texts.warnings) do
    if warning.file == found.file then
      faults[#faults + 1] = common.problem("InvalidTranslation", warning.message, warning.file, warning.line)
    end
  end
  for _, fault in ipairs(faults) do
    counts[fault.code] = counts[fault.code] + 1
    common.report(fault)
  end
  local summary = "%s: %d texts, %d missing, %d outdated, %d invalid; %d unused"
  local missing, outdated, invalid = counts.MissingTranslation, counts.OutdatedTranslation, counts.InvalidTranslation
  print(summary:format(language, counts.total, missing, outdated, invalid, counts.unused))
  return not faults[1]
end

---@param texts tw.Strings
---@param options table
---@return integer status
return function(texts, options)
  local languages, status = options.lang and { options.lang } or comparison.languages(texts), 0
  if not languages[1] then
    common.warn "this project has no translation to check; `strings export --lang` begins one"
  end
  for _, language in ipairs(languages) do
    if not check_language(texts, language) then status = 1 end
  end
  return status
end
