-- Translates the expressions between square brackets.
local members = require "talewick.import.perchance.members"
local nodes = require "talewick.import.perchance.nodes"
local operators = require "talewick.import.perchance.operators"
local problem = require "talewick.import.perchance.problem"
local read_markup = require "talewick.import.perchance.markup"
local scalars = require "talewick.import.perchance.scalars"
local templates = require "talewick.import.templates"
local values = require "talewick.import.perchance.values"

---One function for each kind of expression, which is called as `evaluate` is.
local KINDS = {}

---@param template tw.perchance.Template
---@param expression tw.perchance.Expression
---@param is_printed boolean? whether only the value's text is wanted
---@return tw.perchance.Value
local function evaluate(template, expression, is_printed)
  template.at = expression.at
  local value = KINDS[expression.kind](template, expression, is_printed)
  template.at = expression.at
  return value
end

---The values of an expression's operands.
---@param template tw.perchance.Template
---@param expression tw.perchance.Expression
---@return tw.perchance.Value[]
local function operands(template, expression)
  local runs = {}
  for index, operand in ipairs(expression) do
    runs[index] = function() return evaluate(template, operand) end
  end
  local results = template:in_order(runs)
  template.at = expression.at
  return results
end

---@param template tw.perchance.Template
---@param expression tw.perchance.Expression
---@return string code
local function truth(template, expression) return scalars.truth(template, evaluate(template, expression)) end

function KINDS.number(template, expression)
  local text = expression.text:gsub("^%.", "0.")
  if #text > 14 or text:find "^0%d" then template:unsupported "a number with a leading zero or over 14 digits" end
  return values.constant(text, { number = true, fraction = text:find "%." and true })
end

function KINDS.boolean(_, expression) return values.constant(expression.text, { boolean = true }) end

function KINDS.string(template, expression)
  if not expression.node then
    local rule = read_markup(template.node, expression.text, expression.at + 1, "string")
    expression.node = nodes.inline(template.node, rule, expression.at)
    expression.node.is_string = true
  end
  local text = nodes.plain_text(expression.node)
  return text and values.text(text) or values.node(expression.node)
end

function KINDS.braces(template, expression)
  local part = expression.part
  if part.kind == "block" then return evaluate(template, part.expression) end
  if part.kind == "range" then
    return { code = ("between(%d, %d)"):format(part.low, part.high), type = { number = true } }
  end
  expression.node = expression.node or nodes.inline(template.node, { part }, expression.at)
  return scalars.of(template, values.node(expression.node))
end

function KINDS.range(template, expression)
  local bounds = {}
  for index, bound in ipairs(expression) do
    bounds[index] = template:bind(scalars.number(template, evaluate(template, bound))).code
  end
  return { code = ("between(%s, %s)"):format(bounds[1], bounds[2]), type = { number = true } }
end

function KINDS.array(template, expression)
  local items, codes = operands(template, expression), {}
  for index, item in ipairs(items) do
    if item.type.several or item.type.consumables then template:unsupported "an array of arrays" end
    codes[index] = item.code
  end
  return { code = "[" .. table.concat(codes, ", ") .. "]", type = { several = values.union(items) } }
end

function KINDS.import(template, expression, is_printed)
  local root = template.unit.program:import(template.node.file, expression.name, expression.at)
  return members.reach(template, root.members["$output"] or root, is_printed)
end

function KINDS.name(template, expression, is_printed)
  local name, file = expression.text, template.node.file
  if name == "this" then
    if template.is_in_odds then template:unsupported '"this" in odds' end
    return values.node(template.node.parent or file.root)
  end
  local list, variable = file.root.members[name], template.unit:read_variable(file, name)
  if name == "root" and not (list or variable.is_set) then return values.node(file.root) end
  if list and not variable.is_set then return members.reach(template, list, is_printed) end
  if not variable.is_set then
    -- The template goes on, since a later part of it may set the variable.
    local message = "there is no list {name:%q}, and nothing that the output reaches sets it"
    template.unit:note_problem(problem.new(file, expression.at, "name-unknown", message, "define it", name))
  end
  local code = ("stack(%s)[-1:].0"):format(templates.string(variable.stack))
  local value = { code = code, lenient = ("(%s ?? null)"):format(code), type = values.union { variable } }
  if not list then return value end
  return template:branch {
    { test = ("stack(%s)"):format(templates.string(variable.stack)), run = function() return value end },
    { run = function() return members.reach(template, list) end },
  }
end

function KINDS.assignment(template, expression)
  local value = template:bind(evaluate(template, expression[1]))
  if value.type.spliced then template:unsupported "keeping a sum of strings that hold [ ] or { }" end
  local variable = template.unit:set_variable(template.node.file, expression.name, value.type)
  template:add("{{ push(%s, %s) }}", templates.string(variable.stack), value.code)
  return value
end

function KINDS.sequence(template, expression, is_printed)
  for index = 1, #expression - 1 do
    template:bind(evaluate(template, expression[index]))
  end
  return evaluate(template, expression[#expression], is_printed)
end

function KINDS.member(template, expression, is_printed)
  local path = expression[1]
  if path.kind == "name" and path.text == "Math" then return operators.math(template, expression) end
  local subject = evaluate(template, path)
  template.at = expression.at
  return members.get(template, subject, expression, is_printed)
end

function KINDS.index(template, expression, is_printed)
  local pair = operands(template, expression)
  return members.index(template, pair[1], pair[2], is_printed)
end

function KINDS.binary(template, expression)
  local pair = operands(template, expression)
  return operators.apply(template, expression.operator, pair[1], pair[2])
end

function KINDS.negation(template, expression)
  return { code = ("(not %s)"):format(truth(template, expression[1])), type = { boolean = true } }
end

function KINDS.logic(template, expression, is_printed)
  local left, is_or = evaluate(template, expression[1]), expression.operator == "||"
  local function right() return evaluate(template, expression[2], is_printed) end
  if values.is_only(left.type, "boolean") and not left.lenient then
    local function decided() return values.constant(tostring(is_or), left.type) end
    local test = is_or and left.code or ("(not %s)"):format(left.code)
    return template:branch { { test = test, run = decided }, { run = right } }
  end
  left = template:bind { code = left.lenient or left.code, type = left.type, is_stable = left.is_stable }
  local test = scalars.truth(template, left)
  local function kept()
    local type = is_or and values.without(left.type, "undefined") or values.union { left, values.undefined "" }
    return { code = left.code, type = type }
  end
  return template:branch { { test = test, run = is_or and kept or right }, { run = is_or and right or kept } }
end

function KINDS.conditional(template, expression, is_printed)
  local test = truth(template, expression[1])
  return template:branch {
    { test = test, run = function() return evaluate(template, expression[2], is_printed) end },
    { run = function() return evaluate(template, expression[3], is_printed) end },
  }
end

function KINDS.no_else(template, _, is_printed)
  local message = "printing an if that has no else cannot be imported"
  if is_printed then template:refuse("expression-unsupported", message, 'add else {""}') end
  return values.undefined "an if has no else"
end

return evaluate
