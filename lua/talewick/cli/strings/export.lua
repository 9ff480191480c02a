-- `talewick strings export`: a table of every text, with whatever work was already done on it.
local common = require "talewick.cli.common"
local comparison = require "talewick.cli.strings.comparison"
local csv = require "talewick.csv"
local files = require "talewick.cli.files"
local guard = require "talewick.strings.guard"
local sheet = require "talewick.strings.sheet"
local system = require "talewick.cli.system"

local HEADINGS = { "language", "id", "text", "source", "status", "file", "node", "lineNumber", "lock", "comment" }
local BYTE_ORDER_MARK = "\u{FEFF}"

---@param engine tw.Engine
---@param path string
---@return tw.strings.Sheet
local function read_sheet(engine, path)
  local text = common.need(engine:read_text(path))
  local read, fault = sheet.read(text)
  if not fault then
    return read --[[@as tw.strings.Sheet]]
  end
  local line = select(2, text:sub(1, fault.at - 1):gsub("\n", "")) + 1
  error(common.problem("InvalidDefinition", fault.message .. "; the file is left as it is", path, line), 0)
end

---A table in the source's language keeps no text, so it may replace only its like.
---@param earlier tw.strings.Sheet
---@param texts tw.Strings
---@param options table
local function refuse_other_language(earlier, texts, options)
  local language = comparison.normal(options.lang or texts.language)
  local is_source = language == comparison.normal(texts.language)
  for _, row in ipairs(earlier.rows) do
    local cells = row.cells
    local is_other = (cells.language or "") ~= "" and comparison.normal(cells.language) ~= language
    local is_translated = (cells.text or "") ~= "" and cells.text ~= cells.source
    if is_source and is_translated or is_other and cells.language ~= texts.language then
      local message = 'this file holds a translation into another language than "%s", and is left as it is; see --lang'
      error(common.problem("Refused", message:format(language), options.output, row.line), 0)
    end
  end
end

---@param path string?
---@return string? real nothing unless it is a file
local function real_file(path)
  local kind, real = system.examine(path or "")
  return kind == "file" and real or nil
end

---@class tw.strings.Work what translators have done so far
---@field rows tw.TranslationRow[]
---@field cells table<string, table<string, string>> by id
---@field headings string[]
---@field delimiter string

---@param work tw.strings.Work
---@param earlier tw.strings.Sheet
local function take_in(work, earlier)
  local known = { [""] = true }
  for _, heading in ipairs(work.headings) do
    known[heading:lower()] = true
  end
  for _, heading in ipairs(earlier.headings) do
    if not known[heading:lower()] then table.insert(work.headings, heading) end
  end
  for _, row in ipairs(earlier.rows) do
    local cells = row.cells
    work.cells[cells.id] = cells
    if (cells.text or ""):find "%S" then
      table.insert(work.rows, { id = cells.id, text = cells.text, lock = cells.lock ~= "" and cells.lock or nil })
    end
  end
  work.delimiter = earlier.delimiter
end

---The project's own table, and over that the file about to be replaced.
---@param engine tw.Engine
---@param own { file: string, rows: tw.TranslationRow[] }?
---@param texts tw.Strings
---@param options table
---@return tw.strings.Work
local function gather_work(engine, own, texts, options)
  local work = { rows = {}, cells = {}, headings = { table.unpack(HEADINGS) }, delimiter = "," }
  if own and own.file:lower():find "%.csv$" then
    take_in(work, read_sheet(engine, own.file))
  elseif own then
    table.move(own.rows, 1, #own.rows, 1, work.rows)
  end
  local replaced = real_file(options.output)
  local is_taken_in = own and own.file:lower():find "%.csv$" and replaced == real_file(own.file)
  if replaced and not is_taken_in then
    local earlier = read_sheet(engine, options.output)
    refuse_other_language(earlier, texts, options)
    take_in(work, earlier)
  end
  return work
end

---The same from any checkout, so that a table under version control changes only with its texts.
---@param file string
---@param project string
---@return string
local function within(file, project)
  local folder = real_file(project) and (project:match "^(.*)/" or ".") or project:gsub("/+$", "")
  return file:sub(1, #folder + 1) == folder .. "/" and (file:sub(#folder + 2):gsub("^/+", "")) or file
end

---@param entry tw.strings.Entry
---@param work tw.strings.Work
---@param language string
---@param project string
---@return string[]
local function cells_of(entry, work, language, project)
  local source, kept, cells = entry.source, work.cells[entry.id] or {}, {}
  local own = { language = language, id = entry.id, text = entry.text, status = entry.status, lock = entry.lock }
  if source then
    own.source, own.file, own.node = source.text, within(source.file, project), source.node
  end
  for index, heading in ipairs(work.headings) do
    local text = own[heading:lower()] or kept[heading:lower()] or ""
    cells[index] = heading ~= "lineNumber" and guard.add(text) or source and tostring(source.line) or ""
  end
  return cells
end

---@param engine tw.Engine
---@param texts tw.Strings
---@param options table
return function(engine, texts, options)
  local language = options.lang or texts.language
  local own = comparison.table_for(texts, language)
  local work = gather_work(engine, own, texts, options)
  local delimiter, headings = options.delimiter or work.delimiter, {}
  for index, heading in ipairs(work.headings) do
    headings[index] = heading:find "^[-=+@]" and "'" .. heading or heading
  end
  local lines = { BYTE_ORDER_MARK, csv.join(headings, delimiter) }
  for _, entry in ipairs(comparison.entries(texts, language, work.rows)) do
    lines[#lines + 1] = csv.join(cells_of(entry, work, language, options.path), delimiter)
  end
  if not options.output then return files.write_out(files.fit_for_stdout(table.concat(lines))) end
  files.make_parents(options.output)
  files.write_text(options.output, table.concat(lines))
  if own and real_file(own.file) ~= real_file(options.output) then
    common.warn(("the project plays %s, and a language has one table: put this one in its place"):format(own.file))
  end
end
