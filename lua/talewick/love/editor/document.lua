-- One layout file: its text, the tree that the engine reads from it, and where in the text each node begins.
local library = require "talewick.love.library"

local CHARACTER = "[^\128-\191][\128-\191]*"
local BYTE_ORDER_MARK = "\239\187\191"
-- A node begins its line or follows one of these.
local DELIMITER = "[ \t%[{,:]"
local PROJECT, GAME = "layout-editor", '{ "id": "editor" }'

---@class tw.editor.Document
---@field text string the file's bytes; or for a file in UTF-16, the same in UTF-8
---@field tree tw.Node
---@field is_json boolean
---@field newline string the line ending that the file uses
---@field private extension string
---@field private utf16 "little"|"big"|nil
---@field private line_starts integer[] in `text`
---@field private clean_lines string[] the lines as the engine sees them
local Document = {}
Document.__index = Document

---@param bytes string
---@param order "little"|"big"
---@return string text in which each half of a surrogate pair is a character of its own
local function from_utf16(bytes, order)
  local utf8 = require "utf8"
  return (bytes:gsub("(.)(.)", function(low, high)
    if order == "big" then low, high = high, low end
    return utf8.char(high:byte() * 256 + low:byte())
  end))
end

---@param text string
---@param order "little"|"big"
---@return string bytes
local function to_utf16(text, order)
  local utf8 = require "utf8"
  local function unit(code)
    local bytes = string.char(code % 256, math.floor(code / 256))
    return order == "big" and bytes:reverse() or bytes
  end
  return (text:gsub(CHARACTER, function(character)
    local code = utf8.codepoint(character)
    if code < 0x10000 then return unit(code) end
    return unit(0xD800 + math.floor((code - 0x10000) / 0x400)) .. unit(0xDC00 + code % 0x400)
  end))
end

---@param text string
---@return integer[] starts after any byte-order marks
---@return string newline the first line's ending
local function find_lines(text)
  local starts, newline, start = {}, nil, 1
  while true do
    while text:sub(start, start + 2) == BYTE_ORDER_MARK do
      start = start + 3
    end
    starts[#starts + 1] = start
    local stop = text:find("[\r\n]", start)
    if not stop then return starts, newline or "\n" end
    local ending = text:match("^\r?\r?\n", stop) or "\r"
    newline, start = newline or ending, stop + #ending
  end
end

---The file is inspected as the only layout of an empty project, so its tree has nothing of any mod's.
---@param bytes string
---@param extension string
---@return tw.Node? tree
---@return string text_or_fault the text as the engine sees it, or why there is no tree
local function inspect(bytes, extension)
  local path = PROJECT .. "/layout/room." .. extension
  local texts = { [PROJECT .. "/game.json"] = GAME, [path] = bytes }
  local folders = { [PROJECT] = { "game.json", "layout" }, [PROJECT .. "/layout"] = { "room." .. extension } }
  local reader = {
    read = function(name) return texts[name], "there is no such file" end,
    list = function(name) return folders[name] end,
  }
  local engine = assert(assert(library()).new { reader = reader, plugins = {} })
  local inspection, text = assert(engine:inspect(PROJECT)), engine:read_text(path)
  engine:close()
  for _, file in ipairs(inspection.files) do
    if file.path == path and file.tree and text then return file.tree, text end
  end
  for _, problem in ipairs(inspection.problems) do
    if problem.file == path then return nil, ("line %d: %s"):format(problem.line or 1, problem.message) end
  end
  return nil, "it is not a layout"
end

---@param bytes string
---@param extension string such as "json"
---@return tw.editor.Document?
---@return string? fault
function Document.read(bytes, extension)
  local tree, clean = inspect(bytes, extension)
  if not tree then return nil, clean end
  local utf16 = ({ ["\255\254"] = "little", ["\254\255"] = "big" })[bytes:sub(1, 2)]
  local text, clean_lines = utf16 and from_utf16(bytes, utf16) or bytes, {}
  local line_starts, newline = find_lines(text)
  for line in (clean .. "\n"):gmatch "(.-)\n" do
    clean_lines[#clean_lines + 1] = line
  end
  local document = setmetatable({
    text = text,
    tree = tree,
    is_json = extension:lower() == "json",
    newline = newline,
    extension = extension,
    utf16 = utf16,
    line_starts = line_starts,
    clean_lines = clean_lines,
  }, Document)
  return document
end

---@param text string an edited `self.text`
---@return string bytes in the file's own encoding
---@return tw.editor.Document? edited nothing if the engine cannot read it
function Document:with_text(text)
  local bytes = self.utf16 and to_utf16(text, self.utf16) or text
  return bytes, (Document.read(bytes, self.extension))
end

---The engine joins each accent to its letter before it counts columns, so a column is not a count of the file's own
---characters. Delimiters are the same in both, so those are counted instead.
---@param line integer
---@param column integer
---@return integer offset in `text`
function Document:offset(line, column)
  local offset, count = self.line_starts[line] or #self.text + 1, 1
  for character in (self.clean_lines[line] or ""):gmatch(CHARACTER) do
    if count == column then break end
    if character:find(DELIMITER) then offset = (self.text:find(DELIMITER, offset) or #self.text) + 1 end
    count = count + 1
  end
  return offset
end

---@param offset integer
---@return string before the text from the start of its line up to it
function Document:before(offset)
  local line = #self.line_starts
  while line > 1 and self.line_starts[line] > offset do
    line = line - 1
  end
  return self.text:sub(self.line_starts[line], offset - 1)
end

return Document
