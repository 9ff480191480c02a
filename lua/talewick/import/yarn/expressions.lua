-- Yarn's expressions as those of a story graph.
local expressions = {}

-- A graph has no smart variables, so each use is a copy, and those that use each other multiply.
local MOST_COPIES = 10000

local TYPES = { number = "number", string = "string", bool = "boolean" }
local GRAPH_FUNCTIONS = { has = true, flag = true, roll = true, draw = true }

---@param value boolean|number|string
---@return table
function expressions.literal(value) return { kind = "literal", value = { type = type(value), value = value } } end

---@param operator string
---@param ... table
---@return table
function expressions.operation(operator, ...) return { kind = "operation", operator = operator, operands = { ... } } end

---@param yarn_type string
---@return table
function expressions.value_type(yarn_type) return { kind = TYPES[yarn_type] or "string" } end

local literal, operation = expressions.literal, expressions.operation

---@param graph tw.import.Graph
---@param call table
---@param operands table[]
---@return table
local function convert_call(graph, call, operands)
  local name, constant = call.name, call.operands[1] and call.operands[1].value
  if name == "outcome" then return graph:variable("last outcome", "") end
  if name == "floor" then return operation("//", operands[1], literal(1)) end
  if name == "visited" and constant then return operation(">", graph:visits(constant), literal(0)) end
  if name == "visited_count" and constant then return graph:visits(constant) end
  if name == "dice" and math.tointeger(constant) then
    return { kind = "function", name = "roll", arguments = { literal("1d" .. math.tointeger(constant)) } }
  end
  if name == "has" and constant then graph:item(constant) end
  local is_in_graphs = GRAPH_FUNCTIONS[name] and not (name == "draw" and operands[2])
  if not is_in_graphs and not graph.defined.func[name] then graph:refuse(call, "this use of " .. name) end
  return { kind = "function", name = name, arguments = operands }
end

---@param graph tw.import.Graph
---@param form table
---@param whole { form: table, copies: integer } the expression that it is a part of
---@return table
local function convert(graph, form, whole)
  local operands = {}
  for index, operand in ipairs(form.operands) do
    operands[index] = convert(graph, operand, whole)
  end
  if form.op == "literal" then return literal(form.value) end
  if form.op == "call" then return convert_call(graph, form, operands) end
  if form.op == "-" and not operands[2] then return operation("-", literal(0), operands[1]) end
  if form.op ~= "variable" then return operation(form.op == "xor" and "!=" or form.op, table.unpack(operands)) end
  local smart = graph.smart[form.name]
  if not smart then return { kind = "variable", variableRef = form.name } end
  whole.copies = whole.copies + 1
  if whole.copies > MOST_COPIES then
    graph:refuse(whole.form, "more than " .. MOST_COPIES .. " uses of smart variables in one expression")
  end
  return convert(graph, smart, whole)
end

---@param graph tw.import.Graph
---@param form table
---@return table
function expressions.convert(graph, form) return convert(graph, form, { form = form, copies = 0 }) end

return expressions
