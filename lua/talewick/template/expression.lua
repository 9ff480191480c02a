-- The expressions of templates, by precedence climbing.
local fail = require("talewick.template.lexer").fail

local expression = {}

local PRECEDENCE = {
  ["or"] = 10,
  ["xor"] = 12,
  ["and"] = 15,
  ["b-or"] = 16,
  ["b-xor"] = 17,
  ["b-and"] = 18,
  ["=="] = 20,
  ["!="] = 20,
  ["<"] = 20,
  [">"] = 20,
  ["<="] = 20,
  [">="] = 20,
  ["<=>"] = 20,
  ["==="] = 20,
  ["!=="] = 20,
  ["in"] = 20,
  ["not in"] = 20,
  ["starts with"] = 20,
  ["ends with"] = 20,
  ["matches"] = 20,
  [".."] = 25,
  ["+"] = 30,
  ["-"] = 30,
  ["~"] = 40,
  ["*"] = 60,
  ["/"] = 60,
  ["//"] = 60,
  ["%"] = 60,
  ["is"] = 100,
  ["is not"] = 100,
  ["**"] = 200,
  ["??"] = 300,
}
local PREFIX_PRECEDENCE = { ["not"] = 50, ["-"] = 500, ["+"] = 500 }
local GROUPS_RIGHTWARDS = { ["**"] = true, ["??"] = true }
local SECOND_WORDS = { ["not"] = "in", starts = "with", ends = "with", is = "not", divisible = "by", same = "as" }
local WORD_VALUES = { ["true"] = { true }, ["false"] = { false }, null = {}, none = {} }

---The next word, joined with the one after it if they make one name.
---@param tokens tw.template.Tokens
---@return string? words
---@return integer count
local function peek_words(tokens)
  local token = tokens:peek()
  if token.kind ~= "name" and token.kind ~= "symbol" then return nil, 0 end
  local second = SECOND_WORDS[token.value]
  if second and tokens:is(second, 1) then return token.value .. " " .. second, 2 end
  return token.value, 1
end

---Reads items with commas between them, and perhaps one after.
---@param tokens tw.template.Tokens
---@param closing string
---@param read fun()
local function read_items(tokens, closing, read)
  while not tokens:accept(closing) do
    read()
    if not tokens:is(closing) and not tokens:accept "," then tokens:reject(string.format('"," or %q', closing)) end
  end
end

---Adds the arguments in brackets, if there are any, to `parts`.
---@param tokens tw.template.Tokens
---@param parts any[]
---@return any[]
local function add_arguments(tokens, parts)
  if not tokens:accept "(" then return parts end
  local has_named = false
  read_items(tokens, ")", function()
    local token = tokens:peek()
    local is_named = token.kind == "name" and (tokens:is(":", 1) or tokens:is("=", 1))
    if has_named and not is_named then
      fail(token, "argument-unnamed", "an argument with no name cannot follow one that has a name", "name it too")
    end
    has_named = is_named
    if is_named then tokens.index = tokens.index + 2 end
    local value = expression.parse(tokens)
    parts[#parts + 1] = is_named and tokens:tree("named", token, { token.value, value }) or value
  end)
  return parts
end

---@param tokens tw.template.Tokens
---@return table?
local function accept_spread(tokens)
  local dots = tokens:accept "..."
  return dots and tokens:tree("spread", dots, { expression.parse(tokens) })
end

---@param tokens tw.template.Tokens
---@param opening tw.template.Token
local function parse_sequence(tokens, opening)
  local items = {}
  read_items(tokens, "]", function() items[#items + 1] = accept_spread(tokens) or expression.parse(tokens) end)
  return tokens:tree("sequence", opening, items)
end

---@param tokens tw.template.Tokens
---@param token tw.template.Token
local function number_tree(tokens, token) return tokens:tree("number", token, { (token.value:gsub("_", "")) }) end

local parse_primary

---@param tokens tw.template.Tokens
---@return table|false key
---@return table value
local function parse_pair(tokens)
  local spread = accept_spread(tokens)
  if spread then return false, spread end
  local token, key = tokens:peek(), nil
  if token.kind == "name" then
    key = tokens:tree("constant", tokens:take(), { token.value })
    if tokens:is "," or tokens:is "}" then return key, tokens:tree("name", token, { token.value }) end
  elseif token.kind == "string" or token.kind == "number" or tokens:is "(" then
    key = parse_primary(tokens)
  else
    tokens:reject "a key"
  end
  tokens:expect ":"
  return key or false, expression.parse(tokens)
end

---@param tokens tw.template.Tokens
---@param opening tw.template.Token
local function parse_hash(tokens, opening)
  local parts = {}
  read_items(tokens, "}", function()
    local count = #parts
    parts[count + 1], parts[count + 2] = parse_pair(tokens)
  end)
  return tokens:tree("hash", opening, parts)
end

---@param tokens tw.template.Tokens
---@param token tw.template.Token
local function parse_word(tokens, token)
  local word = token.value
  local value = WORD_VALUES[word] or (word == word:upper() and WORD_VALUES[word:lower()])
  if value then return tokens:tree("constant", token, value) end
  if tokens:is "(" then return tokens:tree("call", token, add_arguments(tokens, { word })) end
  return tokens:tree("name", token, { word })
end

---@param tokens tw.template.Tokens
---@return table
function parse_primary(tokens)
  local token = tokens:peek()
  if token.kind == "string" then return tokens:tree("constant", tokens:take(), { token.value }) end
  if token.kind == "number" then return number_tree(tokens, tokens:take()) end
  if token.kind == "name" then return parse_word(tokens, tokens:take()) end
  if tokens:accept "[" then return parse_sequence(tokens, token) end
  if tokens:accept "{" then return parse_hash(tokens, token) end
  if not tokens:accept "(" then tokens:reject "a value" end
  local inside = expression.parse(tokens)
  tokens:expect ")"
  return inside
end

---Reads one filter, from its name on.
---@param tokens tw.template.Tokens
---@param subject table
---@return table
function expression.parse_filter(tokens, subject)
  local name = tokens:expect_name "the name of a filter"
  return tokens:tree("filter", name, add_arguments(tokens, { name.value, subject }))
end

---@param tokens tw.template.Tokens
---@param subject table
local function parse_field(tokens, subject)
  local token = tokens:peek()
  local key = token.kind == "number" and number_tree(tokens, tokens:take())
    or tokens:tree("constant", tokens:expect_name "the name of a field", { token.value })
  if tokens:is "(" then
    fail(token, "method-call", "values have no methods; for a filter, write |{name:%s}", "write |{name}", token.value)
  end
  return tokens:tree("access", token, { true, subject, key })
end

---@param tokens tw.template.Tokens
---@param subject table
---@param opening tw.template.Token
local function parse_subscript(tokens, subject, opening)
  local key = tokens:is ":" and tokens:tree("number", opening, { "0" }) or expression.parse(tokens)
  local is_slice = tokens:accept ":"
  local length = is_slice and not tokens:is "]" and expression.parse(tokens) or nil
  tokens:expect "]"
  if is_slice then return tokens:tree("filter", opening, { "slice", subject, key, length }) end
  return tokens:tree("access", opening, { false, subject, key })
end

---@param tokens tw.template.Tokens
---@param tree table
local function parse_suffixes(tokens, tree)
  while true do
    local token = tokens:peek()
    if tokens:accept "|" then
      tree = expression.parse_filter(tokens, tree)
    elseif tokens:accept "." then
      tree = parse_field(tokens, tree)
    elseif tokens:accept "[" then
      tree = parse_subscript(tokens, tree, token)
    else
      return tree
    end
  end
end

local parse_above

---@param tokens tw.template.Tokens
local function parse_operand(tokens)
  local token = tokens:peek()
  local precedence = token.kind ~= "string" and PREFIX_PRECEDENCE[token.value]
  if not precedence then return parse_suffixes(tokens, parse_primary(tokens)) end
  tokens:take()
  return tokens:tree("operator", token, { token.value, tokens:nested(parse_above, precedence) })
end

---@param tokens tw.template.Tokens
---@param subject table
---@param negation tw.template.Token?
local function parse_test(tokens, subject, negation)
  local name, count = peek_words(tokens)
  local token = tokens:expect_name "the name of a test"
  tokens.index = tokens.index + count - 1
  local parts = { name, subject }
  if count == 2 and not tokens:is "(" then parts[3] = parse_operand(tokens) end
  local test = tokens:tree("test", token, add_arguments(tokens, parts))
  return negation and tokens:tree("operator", negation, { "not", test }) or test
end

---Reads operators that bind at least as tightly as `least`.
---@param tokens tw.template.Tokens
---@param least integer
---@return table
function parse_above(tokens, least)
  local left = parse_operand(tokens)
  while true do
    local token, operator, count = tokens:peek(), peek_words(tokens)
    local precedence = PRECEDENCE[operator]
    if not precedence or precedence < least then return left end
    tokens.index = tokens.index + count
    if precedence == PRECEDENCE.is then
      left = parse_test(tokens, left, operator == "is not" and token or nil)
    else
      local right = tokens:nested(parse_above, GROUPS_RIGHTWARDS[operator] and precedence or precedence + 1)
      left = tokens:tree("operator", token, { operator, left, right })
    end
  end
end

---@param tokens tw.template.Tokens
local function parse_conditional(tokens)
  local condition, token = parse_above(tokens, 0), tokens:peek()
  local keeps_condition = tokens:accept "?:"
  if not keeps_condition and not tokens:accept "?" then return condition end
  local first = not keeps_condition and not tokens:is ":" and expression.parse(tokens)
  local second = (keeps_condition or tokens:accept ":") and expression.parse(tokens) or false
  return tokens:tree("conditional", token, { condition, first, second })
end

---@param tokens tw.template.Tokens
---@return table
function expression.parse(tokens) return tokens:nested(parse_conditional) end

return expression
