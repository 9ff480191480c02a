-- Reads Yarn expressions: LPeg finds the tokens, and precedence climbing builds the tree.
local Cursor = require "talewick.yarn.cursor"
local lpeg = require "lpeg"

local C, P, R, S = lpeg.C, lpeg.P, lpeg.R, lpeg.S

---@class tw.yarn.Expression: tw.yarn.Place
---@field op string "literal", "variable", "case", "call", "negate", "not", or a binary operator
---@field value any of a literal
---@field name string? of a variable, a case or a function
---@field enum string?
---@field operands tw.yarn.Expression[]
---@field depth integer
---@field bracketed boolean?
---@field type any
---@field source string? as written, for one in braces
---@field is_ignored boolean? nothing uses its value

local expressions = {}

local DEEPEST = 100

local NUMBER = C(R "09" ^ 1 * ("." * R "09" ^ 1) ^ -1)
local STRING = C('"' * (1 - S '"\\' + "\\" * S '"\\') ^ 0 * '"')
local VARIABLE = C("$" * Cursor.NAME)
local OPERATOR = C(-P ">>" * (P "<=" + ">=" + "==" + "!=" + "&&" + "||" + S "*/%+-<>^") + Cursor.NAME)

---For each spelling, its operator and how tightly that binds. The three logical ones are one level.
local BINARY = {}
for level, operators in ipairs {
  { ["and"] = "and &&", ["or"] = "or ||", xor = "xor ^" },
  { ["=="] = "== is eq", ["!="] = "!= neq" },
  { ["<"] = "< lt", ["<="] = "<= lte", [">"] = "> gt", [">="] = ">= gte" },
  { ["+"] = "+", ["-"] = "-" },
  { ["*"] = "*", ["/"] = "/", ["%"] = "%" },
} do
  for op, spellings in pairs(operators) do
    for spelling in spellings:gmatch "%S+" do
      BINARY[spelling] = { op = op, level = level }
    end
  end
end

local RESERVED = { to = true, as = true, ["true"] = true, ["false"] = true, null = true, ["not"] = true }

---@param cursor tw.yarn.Cursor
---@param wanted string
---@return string
function expressions.read_name(cursor, wanted)
  local start, name = cursor:skip_space().at, cursor:name()
  if not BINARY[name] and not RESERVED[name] then return name or cursor:expected(wanted) end
  cursor.at = start
  return cursor:fail('"%s" is a reserved word, so it cannot be %s', name, wanted)
end

---@param cursor tw.yarn.Cursor
---@param node table
---@param operands tw.yarn.Expression[]
---@return tw.yarn.Expression
local function over(cursor, node, operands)
  node.operands, node.depth = operands, 1
  for _, operand in ipairs(operands) do
    node.depth = math.max(node.depth, operand.depth + 1)
  end
  if node.depth > DEEPEST then cursor:fail("this expression nests more than %d deep", DEEPEST) end
  return node
end

local read_above

---@param cursor tw.yarn.Cursor
---@param nesting integer
---@return tw.yarn.Expression[]
local function read_arguments(cursor, nesting)
  local arguments = {}
  if cursor:take ")" then return arguments end
  repeat
    arguments[#arguments + 1] = read_above(cursor, 0, nesting + 1)
  until not cursor:take ","
  cursor:expect ")"
  return arguments
end

---@param cursor tw.yarn.Cursor
---@param node table
---@param nesting integer
---@return tw.yarn.Expression
local function read_named(cursor, node, nesting)
  local start, name = cursor.at, cursor:name()
  local is_free = not BINARY[name] and not RESERVED[name]
  if name == "true" or name == "false" then
    node.op, node.value = "literal", name == "true"
  elseif is_free and cursor:take "." then
    node.op, node.enum, node.name = "case", name, expressions.read_name(cursor, "the name of a case")
  elseif name and is_free and cursor:take "(" then
    node.op, node.name = "call", name
    return over(cursor, node, read_arguments(cursor, nesting))
  else
    cursor.at = start
    if cursor:sees "“" or cursor:sees "”" then cursor:fail "expected a value; a string takes straight quotes" end
    if name == "null" then cursor:fail "Yarn has no null" end
    if name and is_free then
      cursor:fail('"%s" is no value: a variable is $%s, and a string is in quotes', name, name)
    end
    cursor:expected "a value"
  end
  return over(cursor, node, {})
end

---@param cursor tw.yarn.Cursor
---@param nesting integer
---@return tw.yarn.Expression
local function read_value(cursor, nesting)
  if nesting > DEEPEST then cursor:fail("this expression nests more than %d deep", DEEPEST) end
  local node = cursor:skip_space():place()
  node.op = cursor:take "-" and "negate" or (cursor:take "!" or cursor:take_word "not") and "not" or nil
  if node.op then return over(cursor, node, { read_value(cursor, nesting + 1) }) end
  if cursor:take "(" then
    node = read_above(cursor, 0, nesting + 1)
    cursor:expect ")"
    node.bracketed = true
    return node
  end
  local written = cursor:match(NUMBER) or cursor:match(STRING) or cursor:match(VARIABLE)
  if not written and cursor:sees '"' then
    cursor:fail 'this string is not closed, or has an escape other than \\" and \\\\'
  end
  if not written then return read_named(cursor, node, nesting) end
  if written:find "^%$" then
    node.op, node.name = "variable", written:sub(2)
  else
    -- Yarn accepts a string's escapes, but does not decode them.
    node.op, node.value = "literal", tonumber(written) or written:match '^"*(.-)"*$'
  end
  return over(cursor, node, {})
end

---@param cursor tw.yarn.Cursor
---@param level integer only operators that bind more tightly are read
---@param nesting integer
---@return tw.yarn.Expression
function read_above(cursor, level, nesting)
  local left = read_value(cursor, nesting)
  while true do
    local spelling = OPERATOR:match(cursor.text, cursor:skip_space().at)
    local operator = BINARY[spelling]
    if not operator or operator.level <= level then return left end
    local node = cursor:place { op = operator.op }
    cursor.at = cursor.at + #spelling
    left = over(cursor, node, { left, read_above(cursor, operator.level, nesting) })
  end
end

---@param cursor tw.yarn.Cursor
---@return tw.yarn.Expression
function expressions.read(cursor) return read_above(cursor, 0, 0) end

---@param cursor tw.yarn.Cursor
---@return tw.yarn.Expression
function expressions.read_variable(cursor)
  local node = cursor:skip_space():place { op = "variable" }
  node.name = (cursor:match(VARIABLE) or cursor:expected "a variable such as $gold"):sub(2)
  return over(cursor, node, {})
end

---What follows a "{".
---@param cursor tw.yarn.Cursor
---@return tw.yarn.Expression
function expressions.read_braced(cursor)
  local start = cursor:skip_space().at
  local value = expressions.read(cursor)
  value.source = cursor.text:sub(start, cursor.at - 1):match "^.*[^ \t]"
  cursor:expect "}"
  return value
end

---@class tw.yarn.Condition: tw.yarn.Place
---@field once boolean?
---@field test tw.yarn.Expression?

---What follows the word `once`.
---@param cursor tw.yarn.Cursor
---@return tw.yarn.Condition
function expressions.read_once(cursor)
  local condition = cursor:place { once = true }
  condition.test = cursor:take_word "if" and expressions.read(cursor) or nil
  return condition
end

return expressions
