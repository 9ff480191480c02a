-- Parses the JavaScript between square brackets, as far as templates can do the same, and names what is beyond that.
local lpeg = require "lpeg"
local problem = require "talewick.import.perchance.problem"

---@class tw.perchance.Expression
---@field kind string
---@field at integer
---@field [any] any its operands in order, and what else its kind has

---A place in one line.
---@class tw.perchance.Cursor
---@field file tw.perchance.File
---@field top tw.perchance.Node the unindented line that it is under
---@field text string
---@field before integer how many bytes of the file come before the text
---@field next integer
---@field opened integer? where the last square bracket opened
---@field depth integer of expressions
---@field choices integer how many choices it is inside
---@field read_braces fun(cursor: tw.perchance.Cursor): table reads a choice, a range or an import

local DEEPEST = 60
local NAME = "^[%a_$\128-\255]"

local after_blanks = (lpeg.S " \t" + "\u{A0}") ^ 0 * lpeg.Cp()
local word = lpeg.C((lpeg.R("az", "AZ", "09", "\128\255") + lpeg.S "_$" - "\u{A0}") ^ 1)

local PRECEDENCE = {}
for level, operators in ipairs { "||", "&&", "== != === !==", "< <= > >=", "+ -", "* / %" } do
  for operator in operators:gmatch "%S+" do
    PRECEDENCE[operator] = level
  end
end

local LONG_TOKENS = { "^[=!]==?", "^=>", "^%.%.%.", "^%+%+", "^%-%-", "^&&", "^||", "^%*%*", "^%?%?", "^[<>+*/-]=" }
local ASSIGNMENTS = { ["="] = true, ["+="] = "+", ["-="] = "-", ["*="] = "*", ["/="] = "/" }
local STEPS = { ["++"] = "+", ["--"] = "-" }
local FEATURES = { ["=>"] = "a JavaScript function", ["`"] = "a template literal", ["/"] = "a regular expression" }
for keyword in ("for while do switch try new function let var const typeof return await delete in of"):gmatch "%S+" do
  FEATURES[keyword] = ("JavaScript's %q"):format(keyword)
end

---@param cursor tw.perchance.Cursor
---@return string token empty at the end of the line
---@return integer at
local function peek(cursor)
  local text = cursor.text
  cursor.next = after_blanks:match(text, cursor.next)
  local token = text:match("^%d*%.%d+", cursor.next) or text:match("^%d+", cursor.next) or word:match(text, cursor.next)
  for _, pattern in ipairs(LONG_TOKENS) do
    token = token or text:match(pattern, cursor.next)
  end
  return token or text:sub(cursor.next, cursor.next), cursor.before + cursor.next
end

---@param cursor tw.perchance.Cursor
---@param token string
---@return boolean
local function accept(cursor, token)
  if peek(cursor) ~= token then return false end
  cursor.next = cursor.next + #token
  return true
end

---@param cursor tw.perchance.Cursor
local function refuse_token(cursor)
  local token, at = peek(cursor)
  if token == "" then
    problem.raise(cursor.file, cursor.opened, "not-closed", "this [ is never closed", "for a bracket, write \\[")
  end
  local is_function = token == ")" and cursor.text:find("^%)%s*=>", cursor.next)
  local feature = FEATURES[is_function and "=>" or token]
  problem.unsupported(cursor.file, at, feature or ("JavaScript with %q at this place"):format(token))
end

---@param cursor tw.perchance.Cursor
---@param token string
local function expect(cursor, token)
  if not accept(cursor, token) then refuse_token(cursor) end
end

---@param cursor tw.perchance.Cursor
local function descend(cursor)
  cursor.depth = cursor.depth + 1
  if cursor.depth <= DEEPEST then return end
  local message = "an expression can be nested or chained at most {most:%d} deep"
  problem.raise(cursor.file, cursor.before + cursor.next, "nesting-too-deep", message, "split it up", DEEPEST)
end

local read_expression, read_sequence

---@param cursor tw.perchance.Cursor
---@param closing string
---@param list tw.perchance.Expression which gains them
---@return tw.perchance.Expression list
local function read_list(cursor, closing, list)
  while not accept(cursor, closing) do
    list[#list + 1] = read_expression(cursor)
    if peek(cursor) ~= closing then expect(cursor, ",") end
  end
  return list
end

---@param cursor tw.perchance.Cursor
---@param quote string
---@param at integer
---@return tw.perchance.Expression
local function read_string(cursor, quote, at)
  local text, from = cursor.text, cursor.next + 1
  local stop = text:find("[\\" .. quote .. "]", from)
  while stop and text:sub(stop, stop) == "\\" do
    stop = text:find("[\\" .. quote .. "]", stop + 2)
  end
  if not stop then problem.raise(cursor.file, at, "not-closed", "this quotation mark is never closed", "close it") end
  cursor.next = stop + 1
  return { kind = "string", at = at, text = text:sub(from, stop - 1) }
end

---@param cursor tw.perchance.Cursor
---@return tw.perchance.Expression
local function read_primary(cursor)
  local token, at = peek(cursor)
  if token == '"' or token == "'" then return read_string(cursor, token, at) end
  if token == "{" then
    local inside = cursor.text:match("^{([^|}]*)", cursor.next)
    if not inside:find "%S" or inside:find "[\"':,]" and not inside:find "^import:" then
      problem.unsupported(cursor.file, at, "a JavaScript object or block")
    end
    return { kind = "braces", at = at, part = cursor.read_braces(cursor) }
  end
  if accept(cursor, "[") then return read_list(cursor, "]", { kind = "array", at = at }) end
  if accept(cursor, "(") then return read_sequence(cursor, ")") end
  if FEATURES[token] or not (token:find(NAME) or token:find "%d") then refuse_token(cursor) end
  accept(cursor, token)
  if token == "true" or token == "false" then return { kind = "boolean", at = at, text = token } end
  return { kind = token:find(NAME) and "name" or "number", at = at, text = token }
end

---@param cursor tw.perchance.Cursor
---@return tw.perchance.Expression
local function read_path(cursor)
  local path = read_primary(cursor)
  while true do
    local token, at = peek(cursor)
    if accept(cursor, ".") then
      local key, key_at = peek(cursor)
      expect(cursor, key:find(NAME) and key or "a name")
      path = { kind = "member", at = key_at, key = key, path }
      if accept(cursor, "(") then path.arguments = read_list(cursor, ")", { kind = "array", at = key_at }) end
    elseif accept(cursor, "[") then
      path = { kind = "index", at = at, path, read_sequence(cursor, "]") }
    elseif token == "(" then
      problem.unsupported(cursor.file, path.at, ("a call of the JavaScript function %s()"):format(path.text or ""))
    else
      return path
    end
    descend(cursor)
  end
end

---@param cursor tw.perchance.Cursor
---@param target tw.perchance.Expression
---@param operator string|true what combines the old value with `value`, if anything does
---@param value tw.perchance.Expression
---@return tw.perchance.Expression
local function assignment(cursor, target, operator, value)
  if target.kind ~= "name" then problem.unsupported(cursor.file, target.at, "an assignment to a property") end
  if operator ~= true then value = { kind = "binary", at = target.at, operator = operator, target, value } end
  return { kind = "assignment", at = target.at, name = target.text, value }
end

---@param cursor tw.perchance.Cursor
---@return tw.perchance.Expression
local function read_unary(cursor)
  local token, at = peek(cursor)
  local one = { kind = "number", at = at, text = "1" }
  if token == "!" or token == "-" or STEPS[token] then
    accept(cursor, token)
    descend(cursor)
    local operand = read_unary(cursor)
    if STEPS[token] then return assignment(cursor, operand, STEPS[token], one) end
    if token == "!" then return { kind = "negation", at = at, operand } end
    return { kind = "binary", at = at, operator = "-", { kind = "number", at = at, text = "0" }, operand }
  end
  local path = read_path(cursor)
  token = peek(cursor)
  if not (STEPS[token] and accept(cursor, token)) then return path end
  -- n++ gives the value from before the step.
  local undo = token == "++" and "-" or "+"
  return { kind = "binary", at = at, operator = undo, assignment(cursor, path, STEPS[token], one), one }
end

---@param cursor tw.perchance.Cursor
---@param loosest integer
---@return tw.perchance.Expression
local function read_binary(cursor, loosest)
  local depth, left = cursor.depth, read_unary(cursor)
  while true do
    local operator, at = peek(cursor)
    if (PRECEDENCE[operator] or 0) < loosest then break end
    accept(cursor, operator)
    depth = depth + 1
    cursor.depth = depth - 1
    descend(cursor)
    local kind = PRECEDENCE[operator] <= PRECEDENCE["&&"] and "logic" or "binary"
    left = { kind = kind, at = at, operator = operator, left, read_binary(cursor, PRECEDENCE[operator] + 1) }
  end
  return left
end

---@param cursor tw.perchance.Cursor
---@return tw.perchance.Expression
local function read_branch(cursor)
  if accept(cursor, "{") then return read_sequence(cursor, "}") end
  local branch = read_expression(cursor)
  cursor.next = cursor.text:match("^%s*;%s*()else", cursor.next) or cursor.next
  return branch
end

---@param cursor tw.perchance.Cursor
---@param at integer
---@return tw.perchance.Expression
local function read_if(cursor, at)
  expect(cursor, "(")
  local test = read_sequence(cursor, ")")
  local branch = read_branch(cursor)
  local otherwise = accept(cursor, "else") and read_branch(cursor) or { kind = "no_else", at = at }
  return { kind = "conditional", at = at, test, branch, otherwise }
end

---@param cursor tw.perchance.Cursor
---@return tw.perchance.Expression
function read_expression(cursor)
  local depth, _, start = cursor.depth, peek(cursor)
  descend(cursor)
  local expression = accept(cursor, "if") and read_if(cursor, start) or read_binary(cursor, 1)
  local token, at = peek(cursor)
  cursor.depth = depth + 1
  if ASSIGNMENTS[token] and accept(cursor, token) then
    expression = assignment(cursor, expression, ASSIGNMENTS[token], read_expression(cursor))
  elseif accept(cursor, "?") then
    local branch = read_expression(cursor)
    expect(cursor, ":")
    expression = { kind = "conditional", at = at, expression, branch, read_expression(cursor) }
  end
  cursor.depth = depth
  return expression
end

---Reads expressions that commas or semicolons divide, and the closing token.
---@param cursor tw.perchance.Cursor
---@param closing string
---@return tw.perchance.Expression
function read_sequence(cursor, closing)
  local sequence = { kind = "sequence", at = cursor.before + cursor.next }
  repeat
    sequence[#sequence + 1] = read_expression(cursor)
  until not (accept(cursor, ",") or accept(cursor, ";")) or peek(cursor) == closing
  expect(cursor, closing)
  return #sequence == 1 and sequence[1] or sequence
end

---Reads a block, from its opening bracket.
---@param cursor tw.perchance.Cursor
---@return tw.perchance.Expression
return function(cursor)
  cursor.opened = cursor.before + cursor.next
  -- A list's whole name stands for it, even when that is no JavaScript name.
  local name, after = cursor.text:match("^%[([^%[%]]+)%]()", cursor.next)
  if name and cursor.file.root.members[name] then
    cursor.next = after
    return { kind = "name", at = cursor.opened + 1, text = name }
  end
  cursor.next = cursor.next + 1
  return read_sequence(cursor, "]")
end
