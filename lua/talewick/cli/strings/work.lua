-- Gathers all that translators have written in a language's tables, so that an export can keep it.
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

local HEADINGS = { "language", "id", "text", "source", "status", "file", "node", "lineNumber", "lock", "comment" }
local STATUSES = { [""] = true, missing = true, outdated = true, unused = true }

---The columns that an export fills in.
local FILLED = {}
for _, heading in ipairs(HEADINGS) do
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

---The export fills in `status`, so a translator's own word there moves to the comment.
---@param cells table<string, string>
local function move_own_status(cells)
  if STATUSES[(cells.status or ""):lower():match "^%s*(.-)%s*$"] then return end
  cells.comment = (cells.comment or ""):find "%S" and cells.comment .. "; " .. cells.status or cells.status
end

---@param work tw.strings.Work
---@param cells table<string, string>
local function take_in_cells(work, cells)
  move_own_status(cells)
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
  local known = { [""] = true }
  for _, heading in ipairs(work.headings) do
    known[heading:lower()] = true
  end
  for _, heading in ipairs(earlier.headings) do
    if not known[heading:lower()] then table.insert(work.headings, heading) end
  end
  for _, row in ipairs(earlier.rows) do
    local cells = row.cells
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
---@param output string?
---@return tw.strings.Work
return function(engine, texts, language, output)
  local work = { rows = {}, cells = {}, annotated = {}, titles = {}, notes = {}, delimiter = "," }
  work.headings = { table.unpack(HEADINGS) }
  local own = comparison.table_for(texts, language)
  local function take_in_file(path)
    local earlier = read_sheet(engine, path)
    labels.check_rows(earlier, path, texts, language)
    follow_moves(earlier.rows, own and own.rows or {})
    take_in(work, earlier, texts)
  end
  if own and own.file:lower():find "%.csv$" then
    take_in_file(own.file)
  elseif own then
    table.move(own.rows, 1, #own.rows, 1, work.rows)
  end
  if output and writer.would_replace(output) and not writer.is_same_file(output, own and own.file) then
    take_in_file(output)
  end
  return work
end
