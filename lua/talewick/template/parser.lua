-- Parses a template into the tree that core/tables/template_compiler.c compiles.
--
-- A tree is { kind, offset, length, parts... }. The offset, from 0, and the length are in bytes, and are those of the
-- token that the tree is known by, such as its name or its operator. `false` stands for a part left out.
--
--   body         statements...               text       string
--   set          (name, value)...            if         (condition, body)..., else body
--   for          key, name, collection, body, else body
--   capture      body                        constant   value?
--   number       digits                      name       string
--   sequence     items...                    hash       (key, value)...
--   spread       collection                  access     dotted, subject, key
--   operator     symbol, operands...         conditional  condition, first, second
--   call, filter, test   name, arguments...  named      string, value
--
-- A template that does not parse gives { "error", offset, message, { reason, fix, args, length } }.
local Tokens = require "talewick.template.tokens"
local expression = require "talewick.template.expression"
local lexer = require "talewick.template.lexer"

---@type table<string, fun(tokens: tw.template.Tokens, tag: tw.template.Token): table>
local tags = {}

local INNER_TAGS = { ["else"] = true, ["elseif"] = true, endif = true, endfor = true, endset = true, endapply = true }

---@param tokens tw.template.Tokens
---@param tag tw.template.Token
local function parse_tag(tokens, tag)
  if tags[tag.value] then return tokens:nested(tags[tag.value], tag) end
  if INNER_TAGS[tag.value] then
    lexer.fail(tag, "tag-misplaced", "{tag:%q} does not belong here", "remove it, or open its block first", tag.value)
  end
  local message = "unknown tag {tag:%q}; the tags are set, if, for, apply and verbatim"
  lexer.fail(tag, "template-tag-unknown", message, "use set, if, for, apply or verbatim", tag.value)
end

---Reads statements up to one of `endings`, which is taken, or to the end of the template if there is no `owner`.
---@param tokens tw.template.Tokens
---@param owner tw.template.Token?
---@param endings table<string, boolean>
---@return table body
---@return string? ending
local function parse_body(tokens, owner, endings)
  local start, statements = tokens:peek(), {}
  while tokens:peek().kind ~= "end" do
    local token = tokens:take()
    if token.kind == "text" then
      statements[#statements + 1] = tokens:tree("text", token, { token.value })
    elseif token.value == "{{" then
      statements[#statements + 1] = expression.parse(tokens)
      tokens:expect "}}"
    else
      local tag = tokens:expect_name "the name of a tag"
      if endings[tag.value] then return tokens:tree("body", start, statements), tag.value end
      statements[#statements + 1] = parse_tag(tokens, tag)
      tokens:expect "%}"
    end
  end
  if owner then
    local name = owner.value
    lexer.fail(owner, "not-closed", "{opening:%q} has no {closing:%q}", "add {% {closing} %}", name, "end" .. name)
  end
  return tokens:tree("body", start, statements)
end

---Closes the current tag, and reads the block after it up to `end<tag>` or one of `others`.
---@param tokens tw.template.Tokens
---@param tag tw.template.Token
---@param ... string others
---@return table body
---@return string? ending
local function parse_block(tokens, tag, ...)
  local endings = { ["end" .. tag.value] = true }
  for _, ending in ipairs { ... } do
    endings[ending] = true
  end
  tokens:expect "%}"
  return parse_body(tokens, tag, endings)
end

---@param tokens tw.template.Tokens
---@param tag tw.template.Token
---@param ending string?
local function parse_else(tokens, tag, ending)
  return ending == "else" and parse_block(tokens, tag) or tokens:tree("body", tag, {})
end

tags["if"] = function(tokens, tag)
  local parts = {}
  local ending
  repeat
    local count = #parts
    parts[count + 1] = expression.parse(tokens)
    parts[count + 2], ending = parse_block(tokens, tag, "elseif", "else")
  until ending ~= "elseif"
  parts[#parts + 1] = parse_else(tokens, tag, ending)
  return tokens:tree("if", tag, parts)
end

tags["for"] = function(tokens, tag)
  local first = tokens:expect_name("a variable").value
  local second = tokens:accept "," and tokens:expect_name("a variable").value
  tokens:expect "in"
  local collection = expression.parse(tokens)
  local body, ending = parse_block(tokens, tag, "else")
  local otherwise = parse_else(tokens, tag, ending)
  return tokens:tree("for", tag, { second and first or false, second or first, collection, body, otherwise })
end

function tags.set(tokens, tag)
  local names, parts = {}, {}
  repeat
    local name = tokens:expect_name "a variable"
    names[#names + 1] = tokens:tree("name", name, { name.value })
  until not tokens:accept ","
  if #names == 1 and tokens:is "%}" then
    return tokens:tree("set", tag, { names[1], tokens:tree("capture", tag, { (parse_block(tokens, tag)) }) })
  end
  for index, name in ipairs(names) do
    tokens:expect(index == 1 and "=" or ",")
    parts[2 * index - 1], parts[2 * index] = name, expression.parse(tokens)
  end
  return tokens:tree("set", tag, parts)
end

-- The filters come before the block that they work on, so they are read twice.
function tags.apply(tokens, tag)
  local first = tokens.index
  local function parse_filters(subject)
    tokens.index = first
    repeat
      subject = expression.parse_filter(tokens, subject)
    until not tokens:accept "|"
    return subject
  end
  parse_filters {}
  local captured = tokens:tree("capture", tag, { (parse_block(tokens, tag)) })
  local last = tokens.index
  local filtered = parse_filters(captured)
  tokens.index = last
  return filtered
end

---@param source string
---@return table
local function parse(source) return (parse_body(Tokens.new(lexer.scan(source)), nil, {})) end

---@param source string
---@return table tree
return function(source)
  local parsed, result = pcall(parse, source)
  if parsed then return result end
  if type(result) ~= "table" then error(result, 0) end
  local fault, span = result.fault, result.span
  local details = { reason = fault.reason, fix = fault.fix, args = fault.args, length = span.length }
  return { "error", span.at - 1, fault.message, details }
end
