-- The type checker. It infers over the whole program, whatever the order, and leaves each expression with its `type`.
local Unifier = require "talewick.yarn.unifier"

local known = Unifier.known

local NONE = {}

---@class tw.yarn.Signature
---@field parameters any[]? types; none until an undeclared function is first called
---@field repeats boolean? its last parameter may come any number of times
---@field result any
---@field exists boolean?
---@field first_call tw.yarn.Expression? the one that gave it its parameters

---@class tw.yarn.Checker
---@field program tw.yarn.Program
---@field unifier tw.yarn.Unifier
---@field functions table<string, tw.yarn.Signature>
---@field pending tw.yarn.Expression[] sums, cases and calls, to be judged once the types are solved
local Checker = {}
Checker.__index = Checker

---For each operator, the type of its operands and of its result.
local OPERATORS = { negate = { "number", "number" }, ["not"] = { "bool", "bool" } }
for operators, types in pairs {
  ["- * / %"] = { "number", "number" },
  ["< <= > >="] = { "number", "bool" },
  ["and or xor"] = { "bool", "bool" },
} do
  for op in operators:gmatch "%S+" do
    OPERATORS[op] = types
  end
end

---@param use tw.yarn.Expression
---@return tw.yarn.Variable
function Checker:variable(use)
  local variables = self.program.variables
  local variable = variables[use.name] or { name = use.name, file = use.file, line = use.line, column = use.column }
  variables[use.name], variable.type = variable, variable.type or Unifier.unknown()
  return variable
end

---@param case tw.yarn.Expression
---@return any
function Checker:case(case)
  local program = self.program
  local named = program.enums[case.enum]
  if case.enum and not named then
    program:report(case, "UnknownName", 'unknown enum "%s"%s', case.enum, program:advice(case.enum, program.enums))
    return Unifier.unknown()
  end
  local owners = named and { named.values[case.name] and named } or program.owners[case.name] or {}
  if not owners[1] then
    local advice = program:advice(case.name, named and named.values or program.owners)
    local owner = case.enum and "enum " .. case.enum .. " has no" or "no enum has a"
    program:report(case, "UnknownName", '%s case "%s"%s', owner, case.name, advice)
  end
  if owners[2] then table.insert(self.pending, case) end
  return #owners == 1 and owners[1] or Unifier.unknown()
end

---@param call tw.yarn.Expression
---@return any
function Checker:call(call)
  local signature = self.functions[call.name] or { result = Unifier.unknown(call.name) }
  self.functions[call.name] = signature
  local given, is_first = #call.operands, not signature.parameters
  local parameters = signature.parameters or {}
  for index = 1, is_first and given or 0 do
    parameters[index] = Unifier.unknown()
  end
  signature.parameters, signature.first_call = parameters, is_first and call or signature.first_call
  if given ~= #parameters and not (signature.repeats and given >= #parameters - 1) then
    local least = #parameters - (signature.repeats and 1 or 0)
    local count = (signature.repeats and "at least " or "") .. (least == 1 and "1 argument" or least .. " arguments")
    local source = signature.first_call and " as at " .. self.program:where(signature.first_call) or ""
    self.program:report(call, "TypeMismatch", "%s takes %s%s, not %d", call.name, count, source, given)
  end
  for index, argument in ipairs(call.operands) do
    local found, wanted = self:infer(argument), parameters[math.min(index, #parameters)] or "any"
    if wanted ~= "any" then
      self.unifier:converts(argument, found, wanted, string.format("argument %d of %s", index, call.name))
    end
  end
  if not signature.exists then table.insert(self.pending, call) end
  return signature.result == "any" and Unifier.unknown() or signature.result
end

---@param operation tw.yarn.Expression
---@return any
function Checker:operation(operation)
  local types, operands = OPERATORS[operation.op], operation.operands
  local spelt = operation.op == "negate" and "-" or operation.op
  if types then
    for _, operand in ipairs(operands) do
      self.unifier:same(operand, self:infer(operand), types[1], string.format('an operand of "%s"', spelt))
    end
    return types[2]
  end
  local left = self:infer(operands[1])
  self.unifier:same(operation, self:infer(operands[2]), left, string.format('the right of "%s", like its left,', spelt))
  if spelt == "+" then table.insert(self.pending, operation) end
  return spelt == "+" and left or "bool"
end

---@param expression tw.yarn.Expression
---@return any
function Checker:infer(expression)
  local op = expression.op
  if op == "literal" then
    expression.type = type(expression.value) == "boolean" and "bool" or type(expression.value)
  elseif op == "variable" then
    expression.type = self:variable(expression).type
  else
    expression.type = (op == "case" and self.case or op == "call" and self.call or self.operation)(self, expression)
  end
  return expression.type
end

---@param test tw.yarn.Expression?
function Checker:condition(test)
  if test then self.unifier:same(test, self:infer(test), "bool", "a condition") end
end

---@param declaration tw.yarn.Statement
function Checker:declare(declaration)
  local variable, value, name = self:variable(declaration.variable), declaration.value, declaration.type_name
  local what = "the value of $" .. variable.name
  if not name then return self.unifier:same(value, self:infer(value), variable.type, what) end
  local primitive = (name:lower() == "number" or name:lower() == "string" or name:lower() == "bool") and name:lower()
  local stated = self.program.enums[name] or primitive
  if not stated then
    self.program:report(declaration, "UnknownName", 'unknown type "%s": it is number, string, bool or an enum', name)
  end
  self.unifier:same(declaration, stated or Unifier.unknown(), variable.type, what)
  self.unifier:converts(value, self:infer(value), variable.type, what)
end

---@param statement tw.yarn.Statement
function Checker:statement(statement)
  local kind, value = statement.kind, statement.value
  self:condition(statement.condition and statement.condition.test)
  for _, clause in ipairs(statement.clauses or NONE) do
    self:condition(clause.test)
  end
  for _, printed in ipairs(statement.values or NONE) do
    self:infer(printed)
  end
  if kind == "declare" or not value then return end
  self:infer(value)
  value.is_ignored = kind == "call" or nil
  if kind == "jump" then self.unifier:converts(value, value.type, "string", "the target of a jump") end
  if kind ~= "set" then return end
  local variable = self:variable(statement.variable)
  self.unifier:converts(value, value.type, variable.type, "the value of $" .. variable.name)
  if variable.is_smart then
    self.program:report(statement, "InvalidDefinition", "$%s is a smart variable, so it cannot be set", variable.name)
  end
end

---@param expression tw.yarn.Expression
function Checker:judge(expression)
  local found, name = known(expression.type), expression.name
  if expression.op == "+" and found and found ~= "number" and found ~= "string" then
    self.program:report(expression, "TypeMismatch", '"+" takes numbers or strings, not %s', Unifier.describe(found))
  elseif expression.op == "case" and type(found) ~= "table" then
    self.program:report(expression, "TypeMismatch", "several enums have the case .%s; write its enum before it", name)
  elseif expression.op == "case" and not found.values[name] then
    self.program:report(expression, "TypeMismatch", 'enum %s has no case "%s"', found.name, name)
  elseif expression.op == "call" and not found and not expression.is_ignored then
    self.program:report(
      expression,
      "TypeMismatch",
      "nothing tells the type of what %s gives, and no plugin defines it",
      name
    )
  end
end

function Checker:judge_variables()
  local program, declared = self.program, {}
  for name, variable in pairs(program.variables) do
    declared[name] = variable.declaration or variable.is_shared
  end
  for _, name in ipairs(program.names_in(program.variables)) do
    local variable = program.variables[name]
    local advice = not declared[name] and program:advice(name, declared):gsub('"', '"$', 1) or ""
    if not known(variable.type) and not variable.is_smart then
      program:report(
        variable,
        "TypeMismatch",
        "nothing tells the type of $%s%s",
        name,
        advice == "" and "; declare it" or advice
      )
    elseif not declared[name] then
      program:report(variable, nil, "$%s is not declared%s", name, advice)
    end
  end
end

---Two plugin functions that declare no result leave it open whether their "+" adds or joins.
function Checker:judge_sums()
  for _, sum in ipairs(self.program:has_errors() and {} or self.pending) do
    if sum.op == "+" and not known(sum.type) then
      self.program:report(sum, "TypeMismatch", 'nothing tells whether this "+" adds or joins; use number() or string()')
    end
  end
end

---Smart variables are worked out from one another at every read, so a cycle would never end.
function Checker:refuse_cycles()
  local program, state = self.program, {}
  local function visit(expression, trail)
    local variable = expression.op == "variable" and program.variables[expression.name]
    if variable and variable.is_smart and state[variable] ~= "done" then
      trail = trail .. (trail == "" and "$" or " -> $") .. variable.name
      if state[variable] then
        return program:report(variable, "InvalidDefinition", "smart variables form a cycle: %s", trail)
      end
      state[variable] = "open"
      visit(variable.declaration.value, #trail < 200 and trail or "...")
      state[variable] = "done"
    end
    for _, operand in ipairs(expression.operands or {}) do
      visit(operand, trail)
    end
  end
  for _, name in ipairs(program.names_in(program.variables)) do
    visit({ op = "variable", name = name }, "")
  end
end

---@param program tw.yarn.Program
---@param functions table<string, tw.yarn.Signature> the engine's and the plugins'
return function(program, functions)
  local checker =
    setmetatable({ program = program, unifier = Unifier.new(program), functions = functions, pending = {} }, Checker)
  for name, signature in pairs(functions) do
    signature.exists, signature.result = true, signature.result or Unifier.unknown(name)
  end
  -- Declarations come first, so that a mismatch is blamed on a use.
  program:walk(function(statement)
    if statement.kind == "declare" then checker:declare(statement) end
  end)
  for _, node in ipairs(program.nodes) do
    for _, when in ipairs(node.whens) do
      checker:condition(when.test)
    end
  end
  program:walk(function(statement) checker:statement(statement) end)
  checker.unifier:solve()
  checker:refuse_cycles()
  -- What is still unknown after a fault may be only its echo.
  if program.problems[1] then return end
  for _, expression in ipairs(checker.pending) do
    checker:judge(expression)
  end
  if program.problems[1] then return end
  checker:judge_variables()
  checker:judge_sums()
end
