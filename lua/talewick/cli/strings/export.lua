-- `talewick strings export`: a table of every text, with whatever work was already done on it.
local common = require "talewick.cli.common"
local comparison = require "talewick.cli.strings.comparison"
local csv = require "talewick.csv"
local disk = require "talewick.disk"
local files = require "talewick.cli.files"
local gather_work = require "talewick.cli.strings.work"
local guard = require "talewick.strings.guard"
local labels = require "talewick.cli.strings.labels"
local writer = require "talewick.cli.writer"

local BYTE_ORDER_MARK = "\u{FEFF}"

---The same from any checkout, so that a table under version control changes only with its texts.
---@param file string
---@param project string
---@return string
local function within(file, project)
  local folder = disk.examine(project) == "file" and (project:match "^(.*)/" or ".") or project:gsub("/+$", "")
  return file:sub(1, #folder + 1) == folder .. "/" and (file:sub(#folder + 2):gsub("^/+", "")) or file
end

---@param work tw.strings.Work
---@param text string
---@return string cell
local function cell_for(work, text) return work.layout == "unity" and text or guard.add(text) end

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
    own.speaker = source.speaker or ""
  end
  for index, heading in ipairs(work.headings) do
    local text = own[heading:lower()] or kept[heading:lower()] or ""
    cells[index] = heading ~= "lineNumber" and cell_for(work, text) or source and tostring(source.line) or ""
  end
  return cells
end

---Rows that no text of the project needs, but in which somebody has written.
---@param entries tw.strings.Entry[] to add to
---@param work tw.strings.Work
local function add_annotated_rows(entries, work)
  local is_listed = {}
  for _, entry in ipairs(entries) do
    is_listed[entry.id] = true
  end
  for _, id in ipairs(work.annotated) do
    if not is_listed[id] then table.insert(entries, { id = id, text = "", lock = "", status = "unused" }) end
    is_listed[id] = true
  end
end

---@param work tw.strings.Work
---@param texts tw.Strings
---@param language string
---@param options table
---@return string
local function sheet_text(work, texts, language, options)
  local delimiter, lines, headings = options.delimiter or work.delimiter, { BYTE_ORDER_MARK }, {}
  local function add(cells) lines[#lines + 1] = csv.join(cells, delimiter) end
  for _, cells in ipairs(work.titles) do
    add(cells)
  end
  for index, heading in ipairs(work.headings) do
    headings[index] = heading:find "^[-=+@]" and "'" .. heading or heading
  end
  add(headings)
  local entries = comparison.entries(texts, language, work.rows)
  add_annotated_rows(entries, work)
  for _, entry in ipairs(entries) do
    add(cells_of(entry, work, language, options.path))
  end
  for _, note in ipairs(work.notes) do
    local cells = {}
    for index, heading in ipairs(work.headings) do
      cells[index] = cell_for(work, note[heading:lower()] or "")
    end
    add(cells)
  end
  return table.concat(lines)
end

---@param engine tw.Engine
---@param texts tw.Strings
---@param options table
return function(engine, texts, options)
  local language, output = options.lang or texts.language, options.output
  local own = comparison.table_for(texts, language)
  local rules = { kind = "a translation", makes_folders = true }
  if output then
    labels.check_name(output, texts, language)
    -- Of the files that the project reads, only its own tables may be written: a plugin's has other texts.
    rules.updates = labels.table_at(output, texts) and output
    writer.check(output, rules)
  end
  local text = sheet_text(gather_work(engine, texts, language, options), texts, language, options)
  if not output then return files.write_out(files.fit_for_stdout(text)) end
  -- Its work has now been read, and is in the text.
  rules.updates = output
  writer.write_text(output, text, rules)
  if own and not writer.is_same_file(own.file, output) then
    common.warn(("the project plays %s, and a language has one table: put this one in its place"):format(own.file))
  end
end
