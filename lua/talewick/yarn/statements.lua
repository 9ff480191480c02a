-- Reads the statements of one line of a node's body. Blocks come out as their separate parts: see blocks.lua.
local Cursor = require "talewick.yarn.cursor"
local expressions = require "talewick.yarn.expressions"
local lpeg = require "lpeg"

local C, P, S = lpeg.C, lpeg.P, lpeg.S

---@class tw.yarn.Statement: tw.yarn.Place
---@field kind string
---@field source string as written
---@field parts (string|integer)[]? of a line or a command: texts, and indexes from 0 into `values`
---@field values tw.yarn.Expression[]?
---@field condition tw.yarn.Condition?
---@field tags string[]?
---@field [string] any

local statements = {}

local TEXT = C((1 - (S "\\#{" + "<<" + "//") + "\\" * S "\\<>{}#/[]:") ^ 1)
-- The escapes of [ ] and : are left for the markup to decode.
local UNESCAPED = lpeg.Cs((P "\\" / "" * S "\\<>{}#/" + 1) ^ 0)
local INDENT = C(Cursor.WHITE ^ 0)
local COMMAND_TEXT = C((1 - S ">{") ^ 1)
local TAG = C((1 - S " \t#$<") ^ 1)

---@param cursor tw.yarn.Cursor just before a "{"
---@param statement tw.yarn.Statement
local function add_value(cursor, statement)
  cursor.at = cursor.at + 1
  table.insert(statement.parts, #statement.values)
  table.insert(statement.values, expressions.read_braced(cursor))
end

---@param cursor tw.yarn.Cursor
---@return string[]
local function read_tags(cursor)
  local tags = {}
  while cursor:take "#" do
    tags[#tags + 1] = cursor:skip_space():match(TAG) or cursor:expected "a tag after #"
  end
  return tags
end

---@param cursor tw.yarn.Cursor just after a "<<"
---@return tw.yarn.Condition
local function read_line_condition(cursor)
  local condition = cursor:skip_space():place()
  local word = cursor:match(Cursor.KEYWORD)
  if word == "once" then
    condition = expressions.read_once(cursor)
  elseif word == "if" then
    condition.test = expressions.read(cursor)
  else
    cursor.at = cursor.at - #(word or "")
    if cursor:take_word "if" then cursor:expected 'a space after "if"' end
    cursor:fail "after a line's text, only <<if ...>> or <<once>> can follow; put this on a line of its own"
  end
  cursor:expect ">>"
  return condition
end

---@param cursor tw.yarn.Cursor
---@param line tw.yarn.Statement
local function read_line(cursor, line)
  local parts, start = {}, cursor:skip_space().at
  line.parts, line.values = parts, {}
  cursor:match(INDENT)
  while true do
    local text = cursor:match(TEXT)
    parts[#parts + 1] = text and UNESCAPED:match(text)
    if not cursor:sees "{" then break end
    add_value(cursor, line)
  end
  if cursor:sees "\\" then cursor:fail "a backslash escapes only one of \\ < > { } # / [ ] :" end
  if cursor.at == start then
    cursor:fail(line.kind == "line" and "a tag needs a line before it" or "an arrow needs text after it")
  end
  local last = type(parts[#parts]) == "string" and Cursor.trim_end(parts[#parts])
  if last then parts[#parts] = last ~= "" and last or nil end
  line.source = cursor.text:sub(start, cursor.at - 1):match "^.*[^ \t]"
  if cursor:take "<<" then line.condition = read_line_condition(cursor) end
  line.tags = read_tags(cursor)
  if cursor:is_spent() then return end
  cursor:fail(
    "only tags or a comment can follow a line's %s",
    line.tags[1] and "tag; write \\# for a # in its text" or "condition"
  )
end

---@param cursor tw.yarn.Cursor just after a "<<" and its spaces
---@param command tw.yarn.Statement
local function read_command(cursor, command)
  command.kind, command.parts, command.values = "command", {}, {}
  while not cursor:sees ">>" do
    local text = cursor:match(COMMAND_TEXT)
    if cursor:sees ">" and not cursor:sees ">>" then cursor:fail 'in a command, write > as {">"}' end
    if not text and not cursor:sees "{" then cursor:fail "this command has no >> before the end of its line" end
    if text then
      table.insert(command.parts, text)
    else
      add_value(cursor, command)
    end
  end
  if not command.parts[1] then cursor:fail "this command is empty" end
  if command.parts[1] == "stop" and not command.parts[2] then command.kind = "stop" end
end

---What follows each keyword, up to the ">>".
---@type table<string, fun(cursor: tw.yarn.Cursor, statement: tw.yarn.Statement)>
local keywords = {}

for word in ("else endif endonce endenum return"):gmatch "%S+" do
  keywords[word] = function() end
end

keywords["if"] = function(cursor, statement) statement.test = expressions.read(cursor) end
keywords["elseif"] = keywords["if"]
keywords["local"] = function(cursor) cursor:fail "<<local>> is reserved, and does nothing; use <<declare>>" end

function keywords.once(cursor, statement) statement.condition = expressions.read_once(cursor) end
function keywords.enum(cursor, statement) statement.name = cursor:name() or cursor:expected "the enum's name" end

function keywords.case(cursor, statement)
  statement.name = expressions.read_name(cursor, "the case's name")
  statement.value = cursor:take "=" and expressions.read(cursor) or nil
end

function keywords.set(cursor, statement)
  statement.variable = expressions.read_variable(cursor)
  local change = cursor:skip_space():place { op = cursor.text:match("^([-+*/%%])=", cursor.at) }
  if change.op then
    cursor.at = cursor.at + 2
  elseif not cursor:take "=" and not cursor:take_word "to" then
    cursor:expected '"=" or "to"'
  end
  statement.value = expressions.read(cursor)
  if not change.op then return end
  change.operands, statement.value = { statement.variable, statement.value }, change
end

function keywords.declare(cursor, statement)
  statement.variable = expressions.read_variable(cursor)
  if not cursor:take "=" and not cursor:take_word "to" then cursor:expected '"=" and the variable\'s first value' end
  statement.value = expressions.read(cursor)
  if cursor:take_word "as" then statement.type_name = cursor:name() or cursor:expected "a type" end
end

function keywords.jump(cursor, statement)
  statement.value = cursor:take "{" and expressions.read_braced(cursor) or nil
  statement.target = not statement.value and (cursor:name() or cursor:expected "a node's title") or nil
end
keywords.detour = keywords.jump

function keywords.call(cursor, statement)
  local start = cursor:skip_space().at
  statement.value = expressions.read(cursor)
  if statement.value.op == "call" and not statement.value.bracketed then return end
  cursor.at = start
  cursor:fail "<<call>> takes one call of a function"
end

---@param cursor tw.yarn.Cursor just after a "<<"
---@param statement tw.yarn.Statement
local function read_bracketed(cursor, statement)
  local start = cursor:skip_space().at
  local word = Cursor.KEYWORD:match(cursor.text, start)
  if keywords[word] then
    statement.kind, cursor.at = word, start + #word
    keywords[word](cursor, statement)
  else
    read_command(cursor, statement)
  end
  statement.source = cursor.text:sub(start, cursor.at - 1)
  cursor:expect ">>"
  if keywords[word] then return end
  read_tags(cursor)
  statement.has_text_after = not (cursor:is_spent() or cursor:sees "<<") or nil
end

---@param cursor tw.yarn.Cursor where a statement begins
---@return tw.yarn.Statement
function statements.read(cursor)
  local statement = cursor:skip_space():place()
  if cursor:take "<<" then
    read_bracketed(cursor, statement)
  else
    statement.kind = cursor:take "->" and "option" or cursor:take "=>" and "item" or "line"
    read_line(cursor, statement)
  end
  return statement
end

return statements
