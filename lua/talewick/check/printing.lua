-- Diagnostics as text: the usual first line, then the source with a caret, then the fix.
local common = require "talewick.cli.common"
local system = require "talewick.cli.system"

---@class tw.Diagnostic
---@field file string?
---@field line integer?
---@field column integer? in characters, from 1
---@field severity "error"|"warning"|"info"
---@field code string
---@field reason string?
---@field args table<string, any>?
---@field end_line integer?
---@field end_column integer?
---@field message string
---@field fix string?
---@field id string? what it is about, for `lint.ignore`
---@field path string? where it is in a game, such as "cellar/on[2].if", for `lint.ignore`
---@field source string? its line, or a part of a long one
---@field source_column integer? the column at which `source` begins

local printing = {}

-- A minified file is one line.
local WIDEST, BEFORE_CARET = 160, 60

---@class tw.check.Line
---@field text string
---@field length integer? in characters
---@field column integer? the latest one that was looked for, since the next is seldom far
---@field byte integer? where that one begins

---@param engine tw.Engine
---@param file string
---@return tw.check.Line[]
local function lines_of(engine, file)
  local lines = {}
  for text in (engine:read_text(file) or ""):gmatch "([^\n]*)\n?" do
    lines[#lines + 1] = { text = text }
  end
  return lines
end

---@param line tw.check.Line
---@param column integer
---@return string text
---@return integer first_column
local function excerpt(line, column)
  line.length = line.length or utf8.len(line.text) or 0
  if line.length <= WIDEST then return line.text, 1 end
  local first = math.max(1, math.min(column - BEFORE_CARET, line.length - WIDEST + 1))
  local step = first - (line.column or 1)
  line.byte, line.column = utf8.offset(line.text, step >= 0 and step + 1 or step, line.byte or 1), first
  return line.text:sub(line.byte, utf8.offset(line.text, WIDEST + 1, line.byte) - 1), first
end

---Gives each its `source`, read as the engine reads content, so that columns agree whatever the encoding.
---@param engine tw.Engine
---@param diagnostics tw.Diagnostic[]
function printing.add_sources(engine, diagnostics)
  local files = {}
  for _, diagnostic in ipairs(diagnostics) do
    local file = diagnostic.line and not diagnostic.source and diagnostic.file
    if file then files[file] = files[file] or lines_of(engine, file) end
    local line = file and files[file][diagnostic.line]
    if line and line.text ~= "" then
      diagnostic.source, diagnostic.source_column = excerpt(line, diagnostic.column or 1)
    end
  end
end

---Content must not begin a line of its own, which could pass for a finding, nor reverse the rest of one.
---@param text string
---@return string text with as many characters
local function one_line(text)
  local unbroken = common.printable(text):gsub("\n", "\u{FFFD}")
  return (unbroken:gsub("\226\128[\168-\174]", "\u{FFFD}"):gsub("\226\129[\166-\169]", "\u{FFFD}"))
end

---What stands under the source up to the column. Tabs stay, so that they are as wide as those above.
---@param diagnostic tw.Diagnostic
---@return string
local function indent_of(diagnostic)
  local source = one_line(diagnostic.source)
  local ending = utf8.offset(source, (diagnostic.column or 1) - diagnostic.source_column + 1) or #source + 1
  return (source:sub(1, ending - 1):gsub("[^\t]+", function(text) return (" "):rep(system.width(text)) end))
end

---@param diagnostic tw.Diagnostic
---@return string
local function describe(diagnostic)
  local place = common.place_of(diagnostic)
  local lines = { string.format("%s: %s: %s [%s]", place, diagnostic.severity, diagnostic.message, diagnostic.code) }
  if diagnostic.source then
    local cut = diagnostic.source_column > 1 and "..." or ""
    lines[2] = string.format("%5d | %s%s", diagnostic.line, cut, diagnostic.source)
    lines[3] = string.format(
      "%s | %s%s^",
      (" "):rep(math.max(5, #tostring(diagnostic.line))),
      (" "):rep(#cut),
      indent_of(diagnostic)
    )
  end
  lines[#lines + 1] = diagnostic.fix and "  fix: " .. diagnostic.fix
  for index, line in ipairs(lines) do
    lines[index] = one_line(line)
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param engine tw.Engine
---@param diagnostics tw.Diagnostic[]
---@return string text that is safe for a terminal
function printing.text(engine, diagnostics)
  printing.add_sources(engine, diagnostics)
  local parts = {}
  for index, diagnostic in ipairs(diagnostics) do
    parts[index] = describe(diagnostic)
  end
  return table.concat(parts)
end

return printing
