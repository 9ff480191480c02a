-- Reads the statements of one line of a node's body. Blocks come out as their separate parts: see blocks.lua.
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

local TEXT = C((1 - (S "\\#{" + "<<" + "//")) ^ 1)
local COMMAND_TEXT = C((1 - S ">{") ^ 1)
local TAG = C((1 - S " \t#$<") ^ 1)
local KEYWORD = C(lpeg.R "az" ^ 1) * #(S " \t>" + P(-1))

---@param statement tw.yarn.Statement
---@param text string
local function add_text(statement, text)
  local parts = statement.parts --[[@as table]]
  if type(parts[#parts]) == "string" then
    parts[#parts] = parts[#parts] .. text
  else
    parts[#parts + 1] = text
  end
end

---@param cursor tw.yarn.Cursor just before a "{"
---@param statement tw.yarn.Statement
local function add_value(cursor, statement)
  cursor.at = cursor.at + 1
  table.insert(statement.parts, #statement.values)
  table.insert(statement.values, expressions.read_braced(cursor))
end

---@param cursor tw.yarn.Cursor just before a backslash
---@return string
local function read_escape(cursor)
  local escaped = cursor.text:sub(cursor.at + 1, cursor.at + 1)
  if not escaped:find "[\\<>{}#/%[%]:]" then cursor:fail "a backslash escapes only one of \\ < > { } # / [ ] :" end
  cursor.at = cursor.at + 2
  -- These three are for the markup to decode.
  return escaped:find "[%[%]:]" and "\\" .. escaped or escaped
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
  if cursor:take_word "once" then
    condition = expressions.read_once(cursor)
  elseif cursor:take_word "if" then
    condition.test = expressions.read(cursor)
  else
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
  while true do
    local text = cursor:match(TEXT) or cursor:sees "\\" and read_escape(cursor)
    if not text and not cursor:sees "{" then break end
    if text then
      add_text(line, text)
    else
      add_value(cursor, line)
    end
  end
  if not parts[1] then
    cursor:fail(line.kind == "line" and "a tag needs a line before it" or "an arrow needs text after it")
  end
  if type(parts[#parts]) == "string" then parts[#parts] = parts[#parts]:match "^.*[^ \t]" end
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
      add_text(command, text)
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
  statement.name = cursor:name() or cursor:expected "the case's name"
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
  statement.value = expressions.read(cursor)
  if statement.value.op ~= "call" then cursor:fail "<<call>> takes one call of a function" end
end

---@param cursor tw.yarn.Cursor just after a "<<"
---@param statement tw.yarn.Statement
local function read_bracketed(cursor, statement)
  local start = cursor:skip_space().at
  local word = KEYWORD:match(cursor.text, start)
  if keywords[word] then
    statement.kind, cursor.at = word, start + #word
    keywords[word](cursor, statement)
  else
    read_command(cursor, statement)
  end
  statement.source = cursor.text:sub(start, cursor.at - 1)
  cursor:expect ">>"
  if not keywords[word] then read_tags(cursor) end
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
