-- The sheets of one import: a file and those beside it that it refers to, or all the files of a folder.
local Source = require "talewick.import.source"
local common = require "talewick.cli.common"
local disk = require "talewick.disk"
local spelling = require "talewick.spelling"
local system = require "talewick.cli.system"
local words = require "talewick.import.words"

---@class tw.import.Sheet
---@field path string
---@field stem string the file's name without its extension
---@field book string what comes before the sheet's own name in the path
---@field title string the sheet's own name: "Loot" for "Book - Loot.csv"
---@field source tw.import.Source? once it is part of the import
---@field offset integer? what is added to a place in its source to give a place in the workbook
---@field name string? of its list and its generator

---It reports faults as a source does. Its places run through all its sheets, one after another.
---@class tw.import.Workbook
---@field path string
---@field is_folder boolean
---@field sheets tw.import.Sheet[] those that are part of the import
---@field private read fun(path: string): string
---@field private length integer
---@field private by_key table<string, tw.import.Sheet[]>? those that a cell may refer to
local Workbook = {}
Workbook.__index = Workbook

local SHEETS, WORKBOOKS = words.set "csv tsv tab", words.set "xls xlsx xlsm ods numbers gsheet"

---@param name string
---@return string
local function extension_of(name) return (name:match "%.([^.]*)$" or ""):lower() end

---A name without its case, its accents and its punctuation.
---@param name string
---@return string
local function key_of(name)
  local bare = spelling.folded(name):gsub("[\194-\244][\128-\191]*", function(letter)
    local plain = words.slug(letter, "")
    return plain ~= "" and plain:lower()
  end)
  return words.trim((bare:gsub("[%s%p]+", " ")))
end

---Google Sheets saves "Book - Loot.csv" and Excel "Book(Loot).csv". A browser adds " (1)" to a second download.
---@param path string
---@return tw.import.Sheet
local function sheet_at(path)
  local folder, file = path:match "^(.-)([^/]*)$"
  local stem = system.compose((file:gsub("(.)%.[^.]*$", "%1")))
  local original = stem:gsub(" %(%d+%)$", "")
  local book, title = original:match "^(.-) %- (.+)$"
  if not book then
    book, title = original:match "^(.*%S)%((.+)%)$"
  end
  return { path = path, stem = stem, book = folder .. (book or ""), title = title or original }
end

---@param folder string empty, or ending in "/"
---@return string[] paths in order, without hidden files and the lock files of spreadsheet programs
local function paths_in(folder)
  local paths = {}
  for _, name in ipairs(disk.list(folder == "" and "." or folder) or {}) do
    if not name:find "^%." and not name:find "^~%$" and name ~= "__MACOSX" then paths[#paths + 1] = folder .. name end
  end
  table.sort(paths)
  return paths
end

---@param folder string ending in "/"
---@param found tw.import.Sheet[]
---@param visited table<string, true> real paths, since a link may lead back to a folder
local function search(folder, found, visited)
  for _, path in ipairs(paths_in(folder)) do
    local kind, real_path = disk.examine(path)
    if kind == "folder" and real_path and not visited[real_path] then
      visited[real_path] = true
      search(path .. "/", found, visited)
    elseif kind ~= "folder" and SHEETS[extension_of(path)] then
      found[#found + 1] = sheet_at(path)
    elseif WORKBOOKS[extension_of(path)] then
      common.warn("this workbook is passed over; save each of its sheets as CSV", { kind = "warning", file = path })
    end
  end
end

---@param sheets tw.import.Sheet[]
---@return table<string, tw.import.Sheet[]>
local function index_by_key(sheets)
  local by_key = {}
  for _, sheet in ipairs(sheets) do
    local in_folder = (sheet.path:match "([^/]*)/[^/]*$" or "") .. " " .. sheet.stem
    for key in pairs { [key_of(sheet.stem)] = true, [key_of(sheet.title)] = true, [key_of(in_folder)] = true } do
      by_key[key] = by_key[key] or {}
      table.insert(by_key[key], sheet)
    end
  end
  return by_key
end

---Makes a sheet part of the import.
---@param sheet tw.import.Sheet
---@param text string?
function Workbook:include(sheet, text)
  sheet.source, sheet.offset = Source.new(sheet.path, text or self.read(sheet.path)), self.length
  self.sheets[#self.sheets + 1], self.length = sheet, self.length + #sheet.source.text + 1
end

---@private
---@param real_path string
function Workbook:include_folder(real_path)
  local found = {}
  search(self.path:gsub("/*$", "/", 1), found, { [real_path] = true })
  for _, sheet in ipairs(found) do
    local text = self.read(sheet.path)
    if text:find "[^%s,;]" then
      self:include(sheet, text)
    else
      common.warn("this sheet is empty, and is passed over", { kind = "warning", file = sheet.path })
    end
  end
  if #self.sheets == 0 then
    error(common.problem("InvalidDefinition", "this folder has no .csv or .tsv file with rows in it", self.path), 0)
  end
  self.by_key = index_by_key(self.sheets)
end

---@param path string of a file or a folder
---@param read fun(path: string): string
---@return tw.import.Workbook
function Workbook.open(path, read)
  local kind, real_path = disk.examine(path)
  local self = setmetatable({ path = path, sheets = {}, read = read, length = 0 }, Workbook)
  self.is_folder = kind == "folder"
  if self.is_folder then
    self:include_folder(real_path or path)
  else
    self:include(sheet_at(path))
  end
  return self
end

---The files beside a single sheet are looked at only when one of its cells has brackets.
---@private
---@return table<string, tw.import.Sheet[]>
function Workbook:index()
  if self.by_key then return self.by_key end
  local found = { self.sheets[1] }
  for _, path in ipairs(paths_in(self.path:match "^.*/" or "")) do
    if SHEETS[extension_of(path)] and path ~= self.path then found[#found + 1] = sheet_at(path) end
  end
  self.by_key = index_by_key(found)
  return self.by_key
end

---@param sheets tw.import.Sheet[]
---@param test fun(sheet: tw.import.Sheet): boolean
---@return tw.import.Sheet[] kept those that pass, or all of them if none does
local function preferring(sheets, test)
  local kept = {}
  for _, sheet in ipairs(sheets) do
    kept[#kept + 1] = test(sheet) and sheet or nil
  end
  return #kept > 0 and kept or sheets
end

---The sheets that a reference fits best. There is more than one only if it is ambiguous.
---@param reference string
---@param from tw.import.Sheet
---@return tw.import.Sheet[]
function Workbook:find(reference, from)
  local name = SHEETS[extension_of(reference)] and reference:gsub("%.[^.]*$", "") or reference
  local found = key_of(name) ~= "" and self:index()[key_of(name)] or {}
  found = preferring(found, function(sheet) return name ~= reference and sheet.path:match "[^/]*$" == reference end)
  found = preferring(found, function(sheet) return sheet.book == from.book end)
  return preferring(found, function(sheet) return sheet.stem == name or sheet.title == name end)
end

---@param reference string
---@return string? title of the folder's sheet that it may be a misspelling of
function Workbook:nearest(reference)
  if not self.is_folder or #reference < 4 then return nil end
  local titles = {}
  for index, sheet in ipairs(self.sheets) do
    titles[index] = sheet.title
  end
  local nearest = spelling.nearest(reference, titles)
  return nearest
end

---@param at integer a place in the workbook
---@param ... any as for a source
function Workbook:refuse(at, ...)
  for index = #self.sheets, 1, -1 do
    local sheet = self.sheets[index]
    if at > sheet.offset then sheet.source:refuse(at - sheet.offset, ...) end
  end
end

function Workbook:print_warnings()
  for _, sheet in ipairs(self.sheets) do
    sheet.source:print_warnings()
  end
end

return Workbook
