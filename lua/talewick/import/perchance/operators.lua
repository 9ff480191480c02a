-- JavaScript's arithmetic, comparisons and Math, where a template gives the same answer.
local scalars = require "talewick.import.perchance.scalars"
local values = require "talewick.import.perchance.values"

local operators = {}

local ORDERINGS = { ["<"] = true, ["<="] = true, [">"] = true, [">="] = true }

-- How many numbers each function takes, and its code.
local MATH = {
  floor = { 1, "%s|round(0, 'floor')" },
  ceil = { 1, "(%s|round(0, 'ceil') + 0)" }, -- the sum turns -0 into 0
  round = { 1, "(%s + 0.5)|round(0, 'floor')" },
  abs = { 1, "%s|abs", keeps_fraction = true },
  min = { 2, "(%s < %s ? %s : %s)", keeps_fraction = true },
  max = { 2, "(%s > %s ? %s : %s)", keeps_fraction = true },
  random = { 0, "(between(0, 4294967295) / 4294967296)" },
}

---@param template tw.perchance.Template
---@param convert fun(template: tw.perchance.Template, value: tw.perchance.Value): tw.perchance.Value
---@param left tw.perchance.Value
---@param right tw.perchance.Value
---@return tw.perchance.Value left
---@return tw.perchance.Value right
local function both(template, convert, left, right)
  local pair = template:in_order {
    function() return convert(template, left) end,
    function() return convert(template, right) end,
  }
  return pair[1], pair[2]
end

---Whether a whole number divided by this has only a few decimals.
---@param code string
---@return boolean
local function divides_neatly(code) return code:find "^[1-9]%d*$" ~= nil and 10000 % tonumber(code) == 0 end

---@param template tw.perchance.Template
---@param operator string
---@param left tw.perchance.Value
---@param right tw.perchance.Value
---@return tw.perchance.Value
local function calculate(template, operator, left, right)
  left, right = both(template, scalars.number, left, right)
  local code = ("(%s %s %s)"):format(left.code, operator, right.code)
  if ORDERINGS[operator] then return { code = code, type = { boolean = true } } end
  local has_fraction = left.type.fraction or right.type.fraction
  if operator == "%" and has_fraction then template:unsupported "the remainder of a number that may not be whole" end
  local is_inexact = has_fraction or operator == "/" and not divides_neatly(right.code)
  return { code = code, type = { number = true, fraction = has_fraction or operator == "/", inexact = is_inexact } }
end

---@param template tw.perchance.Template
---@param left tw.perchance.Value
---@param right tw.perchance.Value
---@return tw.perchance.Value
local function add(template, left, right)
  local left_node, right_node = values.known_node(left), values.known_node(right)
  local is_spliced = left_node and left_node.is_string or right_node and right_node.is_string
  is_spliced = is_spliced or left.type.spliced or right.type.spliced
  left, right = both(template, scalars.of, left, right)
  if not (left.type.text or right.type.text) then return calculate(template, "+", left, right) end
  if not (values.is_only(left.type, "text") or values.is_only(right.type, "text")) then
    template:unsupported "+ on a value that may be a text or a number"
  end
  left, right = both(template, scalars.text, left, right)
  return { code = ("(%s ~ %s)"):format(left.code, right.code), type = { text = true, spliced = is_spliced } }
end

---Like scalars.of, but what is undefined stays null.
---@param template tw.perchance.Template
---@param value tw.perchance.Value
---@return tw.perchance.Value
local function comparable(template, value)
  local type = values.without(value.type, "undefined")
  if not (value.lenient or value.type.undefined) then return scalars.of(template, value) end
  local held = { code = value.lenient or value.code, type = values.union { value, values.undefined "" } }
  if not (type.nodes or type.several or type.consumables) then return held end
  held = template:bind(held)
  return template:branch {
    { test = held.code .. " is null", run = function() return values.undefined "" end },
    { run = function() return scalars.of(template, { code = held.code, type = type, is_stable = true }) end },
  }
end

---@param type tw.perchance.Type
---@return boolean
local function may_be_object(type) return (type.nodes or type.several or type.consumables) ~= nil end

---Gives code for `==`.
---@param template tw.perchance.Template
---@param left tw.perchance.Value
---@param right tw.perchance.Value
---@return string
local function loosely_equal(template, left, right)
  if values.is_only(left.type, "nodes") and values.is_only(right.type, "nodes") then
    return ("(%s === %s)"):format(values.name(left), values.name(right))
  end
  if may_be_object(left.type) and may_be_object(right.type) then
    template:unsupported "comparing arrays, or values that are only sometimes entries,"
  end
  left, right = both(template, comparable, left, right)
  local one, other = left.type, right.type
  if one.boolean and (other.text or other.number) or other.boolean and (one.text or one.number) then
    template:unsupported "comparing a boolean with a text or a number"
  end
  if one.boolean or other.boolean then return ("(%s === %s)"):format(left.code, right.code) end
  local is_numeric = one.number and not one.text or other.number and not other.text
  local function as_text(value) return value.code:find "^'" and value.is_constant and "%s" or "%s ~ ''" end
  local test = is_numeric and "(%s == %s)" or ("(%s === %s)"):format(as_text(left), as_text(right))
  -- null prints as nothing, so only a comparison with nothing, or with 0, has to look for it.
  local literal = left.is_constant and left.code or right.is_constant and right.code or "''"
  if not (one.undefined or other.undefined) or literal:find "^'[^']" and not is_numeric then
    return test:format(left.code, right.code)
  end
  local first, second = template:bind(left).code, template:bind(right).code
  return ("((%s is null) == (%s is null) and %s)"):format(first, second, test:format(first, second))
end

---@param template tw.perchance.Template
---@param left tw.perchance.Value
---@param right tw.perchance.Value
local function require_same_kind(template, left, right)
  for _, kind in ipairs { "text", "number", "boolean", "nodes" } do
    local are_alike = values.is_only(left.type, kind) and values.is_only(right.type, kind)
    if are_alike and not left.type.selected == not right.type.selected then return end
  end
  template:refuse("expression-unsupported", "=== on values of different kinds cannot be imported", "write == or !=")
end

---@param template tw.perchance.Template
---@param operator string
---@param left tw.perchance.Value
---@param right tw.perchance.Value
---@return tw.perchance.Value
function operators.apply(template, operator, left, right)
  if operator == "+" then return add(template, left, right) end
  if not operator:find "^[=!]=" then return calculate(template, operator, left, right) end
  if #operator == 3 then require_same_kind(template, left, right) end
  local code = loosely_equal(template, left, right)
  return { code = operator:find "^!" and ("(not %s)"):format(code) or code, type = { boolean = true } }
end

---@param template tw.perchance.Template
---@param call tw.perchance.Expression a member of Math
---@return tw.perchance.Value
function operators.math(template, call)
  local known, codes, type = MATH[call.key], {}, { number = true }
  if not (known and call.arguments and #call.arguments == known[1]) then
    template:unsupported("this use of Math." .. call.key)
  end
  for index, argument in ipairs(call.arguments) do
    local value = template:bind(scalars.number(template, template:evaluate(argument)))
    codes[index], codes[index + known[1]] = value.code, value.code
    if known.keeps_fraction then values.widen(type, value.type) end
  end
  if call.key == "random" then values.widen(type, { fraction = true, inexact = true }) end
  return { code = known[2]:format(table.unpack(codes)), type = type }
end

return operators
