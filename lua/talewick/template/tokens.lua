-- A cursor over a template's tokens, and the trees that are made from them.
local fail = require("talewick.template.lexer").fail

---@class tw.template.Tokens
---@field list tw.template.Token[]
---@field index integer
---@field depth integer
---@field heights table<table, integer>
local Tokens = {}
Tokens.__index = Tokens

-- The core walks a tree by recursion.
local TALLEST_TREE = 200

---@param token tw.template.Token
local function fail_too_deep(token)
  fail(token, "nesting-too-deep", "this nests more than {most:%d} deep", "move a part into a var", TALLEST_TREE)
end

---@param list tw.template.Token[]
---@return tw.template.Tokens
function Tokens.new(list) return setmetatable({ list = list, index = 1, depth = 0, heights = {} }, Tokens) end

---@param ahead integer?
---@return tw.template.Token
function Tokens:peek(ahead) return self.list[self.index + (ahead or 0)] or self.list[#self.list] end

---@return tw.template.Token
function Tokens:take()
  local token = self:peek()
  self.index = self.index + 1
  return token
end

---Whether a token is this symbol or word, and not a string or text that reads the same.
---@param value string
---@param ahead integer?
---@return boolean
function Tokens:is(value, ahead)
  local token = self:peek(ahead)
  return token.value == value and token.kind ~= "string" and token.kind ~= "text"
end

---@param value string
---@return tw.template.Token?
function Tokens:accept(value) return self:is(value) and self:take() or nil end

---@param wanted string
function Tokens:reject(wanted)
  local token = self:peek()
  local found = token.kind == "end" and "the end" or token.kind == "string" and "a string" or ("%q"):format(token.value)
  fail(token, "token-unexpected", "expected {expected:%s}, found {found:%s}", "write {expected} here", wanted, found)
end

---@param value string
---@return tw.template.Token
function Tokens:expect(value)
  if not self:is(value) then self:reject(string.format("%q", value)) end
  return self:take()
end

---@param what string
---@return tw.template.Token
function Tokens:expect_name(what)
  if self:peek().kind ~= "name" then self:reject(what) end
  return self:take()
end

---Calls `parse`, counting the recursion.
---@generic T
---@param parse fun(tokens: tw.template.Tokens, ...): T
---@return T
function Tokens:nested(parse, ...)
  self.depth = self.depth + 1
  if self.depth > TALLEST_TREE then fail_too_deep(self:peek()) end
  local tree = parse(self, ...)
  self.depth = self.depth - 1
  return tree
end

---@param kind string
---@param token tw.template.Token where the tree points
---@param parts any[]
---@return table
function Tokens:tree(kind, token, parts)
  local tree, height = { kind, token.at - 1, token.length }, 0
  for index, part in ipairs(parts) do
    tree[index + 3] = part
    height = math.max(height, self.heights[part] or 0)
  end
  if height >= TALLEST_TREE then fail_too_deep(token) end
  self.heights[tree] = height + 1
  return tree
end

return Tokens
