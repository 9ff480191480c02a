-- Turns the lines of a node's body into a tree: first indentation into tokens, then tokens into blocks.
local Cursor = require "talewick.yarn.cursor"
local statements = require "talewick.yarn.statements"

local blocks = {}

local DEEPEST, TAB_WIDTH = 50, 8

---@param place tw.yarn.Place
---@param message string
---@param ... any
local function fail(place, message, ...) error(Cursor.problem(place, "InvalidDefinition", message, ...), 0) end

---@param cursor tw.yarn.Cursor
---@return integer
local function width_of(cursor)
  local indent = cursor.text:match "^[ \t]*"
  if not indent:find("\t", 1, true) then return #indent end
  return #indent + select(2, indent:gsub("\t", "")) * (TAB_WIDTH - 1)
end

---Indentation counts only for the bodies of arrows, but there it counts on every line, blank or not.
---@param cursors tw.yarn.Cursor[]
---@param ending tw.yarn.Place
---@return tw.yarn.Statement[] tokens which include "indent", "dedent", "break" and a last "end"
local function tokens_of(cursors, ending)
  local tokens, widths, arrow_width = {}, {}, nil
  for _, cursor in ipairs(cursors) do
    local width, is_blank, was_open = width_of(cursor), cursor:skip_space().at > #cursor.text, widths[1]
    if arrow_width and width > arrow_width then
      if is_blank then cursor:fail "this line is indented under an arrow, but has nothing on it" end
      widths[#widths + 1], tokens[#tokens + 1] = width, cursor:place { kind = "indent" }
    end
    while widths[1] and width < widths[#widths] do
      widths[#widths], tokens[#tokens + 1] = nil, cursor:place { kind = "dedent", is_blank = is_blank }
    end
    if is_blank and (arrow_width or (was_open and not widths[1])) then tokens[#tokens + 1] = { kind = "break" } end
    arrow_width = nil
    while not cursor:is_spent() do
      local statement = statements.read(cursor)
      tokens[#tokens + 1], arrow_width =
        statement, (statement.kind == "option" or statement.kind == "item") and width or nil
    end
  end
  for _ in ipairs(widths) do
    tokens[#tokens + 1] = { kind = "dedent", file = ending.file, line = ending.line, column = ending.column }
  end
  tokens[#tokens + 1] = { kind = "end" }
  return tokens
end

---@class tw.yarn.Reader
---@field tokens tw.yarn.Statement[]
---@field at integer
---@field depth integer

---@param reader tw.yarn.Reader
---@param kind string
---@return tw.yarn.Statement?
local function take(reader, kind)
  local token = reader.tokens[reader.at]
  if token.kind ~= kind then return nil end
  reader.at = reader.at + 1
  return token
end

---@param reader tw.yarn.Reader
---@param opening tw.yarn.Statement
---@param closing string
local function close(reader, opening, closing)
  if take(reader, closing) then return end
  local found = reader.tokens[reader.at]
  if found.kind == "end" then fail(opening, "this <<%s>> has no <<%s>>", opening.kind, closing) end
  if found.kind == "dedent" then
    local how = found.is_blank and "a blank line" or "less indentation"
    fail(found, "%s ends the arrow's body here, inside the <<%s>> of line %d", how, opening.kind, opening.line)
  end
  if opening.kind == "enum" then fail(found, "an enum holds only <<case>>s, and then <<endenum>>") end
  fail(
    found,
    "<<%s>> cannot come here: the <<%s>> of line %d needs <<%s>>",
    found.kind,
    opening.kind,
    opening.line,
    closing
  )
end

local read_list

---@type table<string, fun(reader: tw.yarn.Reader, first: tw.yarn.Statement): tw.yarn.Statement>
local openers = {}

function openers.option(reader, first)
  local group = { kind = first.kind .. "s", file = first.file, line = first.line, column = first.column, arrows = {} }
  local arrow = first ---@type tw.yarn.Statement?
  while arrow do
    group.arrows[#group.arrows + 1], arrow.body = arrow, {}
    if take(reader, "indent") then
      arrow.body = read_list(reader)
      local stray = not take(reader, "dedent") and reader.tokens[reader.at]
      if stray then
        fail(stray, "<<%s>> belongs to nothing in the body of the arrow on line %d", stray.kind, arrow.line)
      end
    end
    arrow = take(reader, first.kind)
  end
  return group
end
openers.item = openers.option

openers["if"] = function(reader, first)
  first.clauses = { { test = first.test, body = read_list(reader) } }
  for clause in function() return take(reader, "elseif") end do
    table.insert(first.clauses, { test = clause.test, body = read_list(reader) })
  end
  first.otherwise = take(reader, "else") and read_list(reader)
  close(reader, first, "endif")
  return first
end

function openers.once(reader, first)
  first.body = read_list(reader)
  first.otherwise = take(reader, "else") and read_list(reader)
  close(reader, first, "endonce")
  return first
end

function openers.enum(reader, first)
  first.cases = {}
  while reader.tokens[reader.at].kind == "case" do
    table.insert(first.cases, take(reader, "case"))
  end
  close(reader, first, "endenum")
  return first
end

local CLOSERS = {}
for kind in ("end dedent elseif else endif endonce case endenum"):gmatch "%S+" do
  CLOSERS[kind] = true
end

---@param reader tw.yarn.Reader
---@return tw.yarn.Statement[]
function read_list(reader)
  local list = {}
  reader.depth = reader.depth + 1
  while not CLOSERS[reader.tokens[reader.at].kind] do
    local token = reader.tokens[reader.at]
    reader.at = reader.at + 1
    if openers[token.kind] and reader.depth > DEEPEST then
      fail(token, "blocks nest more than %d deep here", DEEPEST)
    end
    if token.kind ~= "break" then
      list[#list + 1] = openers[token.kind] and openers[token.kind](reader, token) or token
    end
  end
  reader.depth = reader.depth - 1
  return list
end

---Raises a problem for the first fault.
---@param cursors tw.yarn.Cursor[] one for each line of the body
---@param ending tw.yarn.Place its "==="
---@return tw.yarn.Statement[]
function blocks.read(cursors, ending)
  local reader = { tokens = tokens_of(cursors, ending), at = 1, depth = 0 }
  local body = read_list(reader)
  local stray = reader.tokens[reader.at]
  if stray.kind ~= "end" then fail(stray, "this <<%s>> has no block to belong to", stray.kind) end
  return body
end

---Calls `visit` on every statement, arrows included, in the order written.
---@param list tw.yarn.Statement[]
---@param visit fun(statement: tw.yarn.Statement)
function blocks.walk(list, visit)
  for index = 1, #list do
    local statement = list[index]
    visit(statement)
    if statement.arrows then blocks.walk(statement.arrows, visit) end
    for number = 1, statement.clauses and #statement.clauses or 0 do
      blocks.walk(statement.clauses[number].body, visit)
    end
    if statement.body then blocks.walk(statement.body, visit) end
    if statement.otherwise then blocks.walk(statement.otherwise, visit) end
  end
end

return blocks
