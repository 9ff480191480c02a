-- Imports spreadsheets. Each becomes a list, and a generator that picks from it and rolls what the row holds.
local generators = require "talewick.import.csv.generators"
local parts = require "talewick.import.csv.parts"
local read_sheet = require "talewick.import.csv.sheet"
local words = require "talewick.import.words"

---For each entry of a sheet whose text refers to sheets, those sheets.
---@alias tw.import.References { count: integer, of_entry: table<integer, tw.import.Sheet[]> }

---@param stem string
---@return string
local function table_name(stem)
  local name = stem:gsub("[^.]+", function(part) return words.slug(part, "-") end):gsub("%.+", "."):match "[^.].*"
  return ((name or "table"):gsub("%.$", ""))
end

---A file that is imported by itself is named after all its name, and any other after its title if no other has that.
---@param workbook tw.import.Workbook
---@param settings tw.import.Settings
---@return fun(sheet: tw.import.Sheet): string
local function namer(workbook, settings)
  local owners, uses = {}, {}
  for _, sheet in ipairs(workbook.sheets) do
    uses[sheet.title] = (uses[sheet.title] or 0) + 1
  end
  return function(sheet)
    if sheet.name then return sheet.name end
    local wanted = table_name((uses[sheet.title] or 1) == 1 and sheet.title or sheet.stem:gsub(" %- ", " "))
    if not workbook.is_folder and sheet == workbook.sheets[1] then wanted = settings.name or table_name(sheet.stem) end
    local name, count = wanted, 1
    while owners[name] do
      name, count = ("%s-%d"):format(wanted, count + 1), count + 1
    end
    owners[name], sheet.name = sheet, settings.prefix .. name
    if count > 1 then
      local message = "{other:%s} has the same name, so this sheet becomes {name:%s}"
      sheet.source:warn(1, "sheet-renamed", message, owners[wanted].path, sheet.name)
    end
    return sheet.name
  end
end

---@param work tw.import.Splitting
---@param document tw.import.Document
---@param delimiter string?
---@return tw.import.References
local function add_sheet(work, document, delimiter)
  local name, at = work.name_of(work.sheet), work.sheet.offset + 1
  local entries, contents = read_sheet(work.source, delimiter)
  local taken, printings, has_rolled_field, references = {}, {}, false, nil
  for _, content in ipairs(contents) do
    taken[content.name] = true
  end
  for index, content in ipairs(contents) do
    local parts_name = content.name .. "_parts"
    while taken[parts_name] do
      parts_name = parts_name .. "_"
    end
    local printing, found = parts.add(work, entries, content, parts_name)
    printings[index], references = printing, references or found
    has_rolled_field = has_rolled_field or (index > 1 and (printing.is_dice == true or printing.parts_name ~= nil))
  end
  for _, entry in ipairs(entries) do
    entry.at = entry.at + work.sheet.offset
  end
  table.insert(document.lists, { name = name, at = at, entries = entries })
  table.insert(document.generators, generators.of_text(name, printings[1], at))
  if has_rolled_field then
    table.insert(document.generators, generators.of_row(name, printings, at))
    local message = "{name:%s} gives only a row's text; draw {row:%s} for all its columns, with their dice rolled"
    work.source:warn(1, "fields-rolled", message, name, name .. ".row")
  end
  return { count = #entries, of_entry = references }
end

---@param references tw.import.References
---@param can_end table<tw.import.Sheet, true>
---@return boolean
local function has_ending_row(references, can_end)
  for index = 1, references.count do
    local ends = true
    for _, other in ipairs(references.of_entry[index] or {}) do
      ends = ends and can_end[other]
    end
    if ends then return true end
  end
  return false
end

---Sheets may refer to each other in a cycle, as long as some row leads out of it.
---@param sheets tw.import.Sheet[]
---@param references table<tw.import.Sheet, tw.import.References>
local function refuse_endless(sheets, references)
  local can_end = {}
  repeat
    local has_grown = false
    for _, sheet in ipairs(sheets) do
      if not can_end[sheet] and has_ending_row(references[sheet], can_end) then
        can_end[sheet], has_grown = true, true
      end
    end
  until not has_grown
  for _, sheet in ipairs(sheets) do
    if not can_end[sheet] then
      local message = "a draw from {name:%s} would never end, since every row leads into a cycle of references"
      sheet.source:refuse(1, "references-endless", message, "add a row that leads out of it", sheet.name)
    end
  end
end

---The sheet to draw from a folder: the first that refers to others while none refers to it, or else the first.
---@param sheets tw.import.Sheet[]
---@param references table<tw.import.Sheet, tw.import.References>
---@return tw.import.Sheet
local function main_sheet(sheets, references)
  local refers, is_referred = {}, {}
  for _, sheet in ipairs(sheets) do
    for _, others in pairs(references[sheet].of_entry) do
      for _, other in ipairs(others) do
        if other ~= sheet then refers[sheet], is_referred[other] = true, true end
      end
    end
  end
  for _, sheet in ipairs(sheets) do
    if refers[sheet] and not is_referred[sheet] then return sheet end
  end
  return sheets[1]
end

---@param workbook tw.import.Workbook
---@param settings tw.import.Settings
---@return tw.import.Document
return function(workbook, settings)
  local document, name_of, references = { lists = {}, generators = {} }, namer(workbook, settings), {}
  for _, sheet in ipairs(workbook.sheets) do
    name_of(sheet)
  end
  -- A reference to a file beside this one adds a sheet, which this loop then reaches.
  for _, sheet in ipairs(workbook.sheets) do
    local work = { workbook = workbook, sheet = sheet, source = sheet.source, name_of = name_of, known = {} }
    references[sheet] = add_sheet(work, document, settings.delimiter)
  end
  refuse_endless(workbook.sheets, references)
  document.start = name_of(workbook.is_folder and main_sheet(workbook.sheets, references) or workbook.sheets[1])
  return document
end
