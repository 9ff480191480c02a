-- Gathers all that translators have written in a language's tables, so that an export can keep it.
local columns = require "talewick.cli.strings.columns"
local common = require "talewick.cli.common"
local comparison = require "talewick.cli.strings.comparison"
local labels = require "talewick.cli.strings.labels"
local sheet = require "talewick.strings.sheet"
local writer = require "talewick.cli.writer"

---@class tw.strings.Work
---@field rows tw.TranslationRow[]
---@field cells table<string, table<string, string>> by id
---@field annotated string[] the ids of rows with a comment, or a cell in an added column
---@field titles string[][] the rows above the header
---@field notes table<string, string>[] the rows that have no id
---@field headings string[]
---@field delimiter string
---@field layout "full"|"unity"

local STATUSES = { [""] = true, missing = true, outdated = true, unused = true }

---The columns that an export fills in.
local FILLED = {}
for _, heading in ipairs(columns.full) do
  FILLED[heading:lower()] = heading ~= "comment"
end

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

---@param cells table<string, string>
---@param words string of the translator's, from a column that the export fills in
local function add_to_comment(cells, words)
  cells.comment = (cells.comment or ""):find "%S" and cells.comment .. "; " .. words or words
end

---@param texts tw.Strings
---@return fun(cells: table<string, string>) rescue which moves a translator's own status or speaker to the comment
local function rescuer_for(texts)
  local speakers = { [""] = true }
  for _, source in ipairs(texts.texts) do
    speakers[source.speaker or ""] = true
  end
  return function(cells)
    if not STATUSES[(cells.status or ""):lower():match "^%s*(.-)%s*$"] then add_to_comment(cells, cells.status) end
    local speaker = cells.speaker or ""
    local is_from_source = (cells.source or cells.text or ""):find(speaker, 1, true)
    if not speakers[speaker] and not is_from_source then add_to_comment(cells, speaker) end
  end
end

---@param work tw.strings.Work
---@param cells table<string, string>
local function take_in_cells(work, cells)
  local kept = work.cells[cells.id] or {}
  work.cells[cells.id] = kept
  for key, text in pairs(cells) do
    if text:find "%S" then
      kept[key] = text
      if not FILLED[key] then table.insert(work.annotated, cells.id) end
    end
  end
end

---Gives each row the id that its text has now, which the engine has found for the project's own table.
---@param rows tw.strings.Row[]
---@param own_rows tw.TranslationRow[]
local function follow_moves(rows, own_rows)
  local moves, is_target, is_taken = {}, {}, {}
  for _, own in ipairs(own_rows) do
    if own.written_id then moves[own.written_id] = own end
  end
  local moved = {}
  for _, row in ipairs(rows) do
    local move = moves[row.cells.id]
    if move and move.source == row.cells.source then
      row.cells.id, moved[row], is_target[move.id] = move.id, true, true
    end
    is_taken[row.cells.id] = true
  end
  -- A row that was in the way may still hold a comment.
  for _, row in ipairs(rows) do
    if not moved[row] and is_target[row.cells.id] then
      repeat
        row.cells.id = row.cells.id .. "~"
      until not is_taken[row.cells.id]
    end
  end
end

---@param work tw.strings.Work
---@param earlier tw.strings.Sheet
---@param texts tw.Strings
local function take_in(work, earlier, texts)
  local known, rescue = { [""] = true }, rescuer_for(texts)
  for _, heading in ipairs(work.headings) do
    known[heading:lower()] = true
  end
  for _, heading in ipairs(earlier.headings) do
    if not known[heading:lower()] and not FILLED[heading:lower()] then table.insert(work.headings, heading) end
  end
  for _, row in ipairs(earlier.rows) do
    local cells = row.cells
    rescue(cells)
    take_in_cells(work, cells)
    if (cells.text or ""):find "%S" and not labels.is_untranslated(cells, texts) then
      table.insert(work.rows, { id = cells.id, text = cells.text, lock = cells.lock ~= "" and cells.lock or nil })
    end
  end
  if earlier.titles[1] then work.titles = earlier.titles end
  if earlier.notes[1] then work.notes = earlier.notes end
  -- Any other delimiter can be read only after a "sep=" line, which an export does not write.
  work.delimiter = earlier.delimiter:match "^[;\t]$" or ","
end

---The project's own table, and over that the file about to be replaced.
---@param engine tw.Engine
---@param texts tw.Strings
---@param language string
---@param options table
---@return tw.strings.Work
return function(engine, texts, language, options)
  local work = { rows = {}, cells = {}, annotated = {}, titles = {}, notes = {}, delimiter = "," }
  local own, output, sheets = comparison.table_for(texts, language), options.output, {}
  local function read_file(path)
    sheets[#sheets + 1] = read_sheet(engine, path)
    labels.check_rows(sheets[#sheets], path, texts, language)
    follow_moves(sheets[#sheets].rows, own and own.rows or {})
  end
  if own and own.file:lower():find "%.csv$" then
    read_file(own.file)
  elseif own then
    table.move(own.rows, 1, #own.rows, 1, work.rows)
  end
  if output and writer.would_replace(output) and not writer.is_same_file(output, own and own.file) then
    read_file(output)
  end
  work.layout = options.layout or columns.layout_for(sheets[#sheets], texts, options)
  work.headings = { table.unpack(columns[work.layout]) }
  for _, earlier in ipairs(sheets) do
    take_in(work, earlier, texts)
  end
  return work
end
