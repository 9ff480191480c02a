-- What a Yarn program names: nodes and their groups, enums, and declared variables.
local Cursor = require "talewick.yarn.cursor"
local blocks = require "talewick.yarn.blocks"
local spelling = require "talewick.spelling"

---@class tw.yarn.Enum: tw.yarn.Place
---@field name string
---@field raw string the type of its values
---@field values table<string, string|number> by case
---@field cases string[]
---@field by_value table<string|number, string>

---@class tw.yarn.Variable: tw.yarn.Place
---@field name string
---@field declaration tw.yarn.Statement?
---@field is_smart boolean?
---@field is_shared boolean? a graph story declares it
---@field type any

---@class tw.yarn.Program
---@field paths string[]
---@field version integer
---@field nodes tw.yarn.Node[]
---@field groups table<string, tw.yarn.Node[]> by title, for every title
---@field enums table<string, tw.yarn.Enum>
---@field owners table<string, tw.yarn.Enum[]> by case, the enums that have it
---@field variables table<string, tw.yarn.Variable>
---@field advice_left integer
---@field problems tw.yarn.Problem[]
local Program = {}
Program.__index = Program

-- Looking for a near name compares every letter with every other, so one load gets only so many comparisons.
local ADVICE_BUDGET = 2000000

---@param place tw.yarn.Place
---@param code string? none for a warning
---@param message string
---@param ... any
function Program:report(place, code, message, ...)
  table.insert(self.problems, Cursor.problem(place, code, message, ...))
end

---@return boolean
function Program:has_errors()
  for _, problem in ipairs(self.problems) do
    if problem.code then return true end
  end
  return false
end

---@param place tw.yarn.Place
---@return string
function Program:where(place) return self.paths[place.file] .. ":" .. place.line end

---@param named table<string, any>
---@return string[] names sorted, since nothing may depend on the order of `pairs`
function Program.names_in(named)
  local names = {}
  for name in pairs(named) do
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

---@param name string
---@param named table<string, any>
---@return string advice to end a message with
function Program:advice(name, named)
  for candidate in pairs(self.advice_left > 0 and named or {}) do
    self.advice_left = self.advice_left - (#name + 2) * (#candidate + 2)
  end
  -- Every name of one letter is one edit from every other.
  local nearest = #name > 1 and self.advice_left > 0 and spelling.nearest(name, Program.names_in(named))
  return nearest and string.format('; did you mean "%s"?', nearest) or ""
end

---@param visit fun(statement: tw.yarn.Statement)
function Program:walk(visit)
  for _, node in ipairs(self.nodes) do
    blocks.walk(node.body, visit)
  end
end

---@param program tw.yarn.Program
---@param node tw.yarn.Node
---@param subtitles table<string, tw.yarn.Node>
local function declare_node(program, node, subtitles)
  local group = program.groups[node.title] or {}
  local first, namesake = group[1], node.subtitle and subtitles[node.title .. "." .. node.subtitle]
  if first and not (first.whens[1] and node.whens[1]) then
    local message = 'there is already a node "%s", at %s; nodes share a title only if each has a "when:" header'
    program:report(node, "InvalidDefinition", message, node.title, program:where(first))
  elseif namesake then
    local message = 'group "%s" already has the subtitle "%s", at %s'
    program:report(node, "InvalidDefinition", message, node.title, node.subtitle, program:where(namesake))
  end
  if node.subtitle then subtitles[node.title .. "." .. node.subtitle] = node end
  group[#group + 1], program.groups[node.title] = node, group
end

---@param enum tw.yarn.Enum
---@param case tw.yarn.Statement
---@param is_numbered boolean
---@return string? fault
local function declare_case(enum, case, is_numbered)
  local given = case.value
  if enum.values[case.name] then return string.format('enum %s already has the case "%s"', enum.name, case.name) end
  local value = given and given.value or #enum.cases
  enum.values[case.name], enum.cases[#enum.cases + 1] = value, case.name
  if is_numbered == (given ~= nil) then return "either every case of an enum has a raw value, or none has" end
  if given and (given.op ~= "literal" or given.bracketed or type(given.value) == "boolean") then
    return "a case's raw value must be a constant: a whole number, or a string in quotes"
  end
  enum.raw = enum.raw or type(value)
  if type(value) ~= enum.raw then return "an enum's raw values must be all numbers or all strings" end
  if enum.raw == "number" and value % 1 ~= 0 then return "a case's raw value cannot be a fraction" end
  if enum.by_value[value] then return string.format('case "%s" has the same raw value', enum.by_value[value]) end
  enum.by_value[value] = case.name
  return nil
end

---@param program tw.yarn.Program
---@param statement tw.yarn.Statement
local function declare_enum(program, statement)
  local first = program.enums[statement.name]
  if first then
    return program:report(
      statement,
      "InvalidDefinition",
      "enum %s is already defined at %s",
      first.name,
      program:where(first)
    )
  end
  local enum = { name = statement.name, values = {}, cases = {}, by_value = {} }
  enum.file, enum.line = statement.file, statement.line
  program.enums[enum.name] = enum
  if not statement.cases[1] then program:report(statement, "InvalidDefinition", "enum %s has no cases", enum.name) end
  for _, case in ipairs(statement.cases) do
    program.owners[case.name] = program.owners[case.name] or {}
    if not enum.values[case.name] then table.insert(program.owners[case.name], enum) end
    local fault = declare_case(enum, case, not statement.cases[1].value)
    if fault then program:report(case, "InvalidDefinition", "%s", fault) end
  end
end

---@param value tw.yarn.Expression
---@return boolean
local function is_constant(value)
  local number = value.op == "negate" and value.operands[1]
  if number and (number.bracketed or type(number.value) ~= "number") then return false end
  return not value.bracketed and (number ~= false or value.op == "literal" or value.op == "case")
end

---@param program tw.yarn.Program
---@param statement tw.yarn.Statement
local function declare_variable(program, statement)
  local name = statement.variable.name
  local first = program.variables[name]
  if first and first.declaration then
    return program:report(statement, "InvalidDefinition", "$%s is already declared at %s", name, program:where(first))
  end
  local variable = first or { name = name }
  variable.declaration, variable.is_smart = statement, not is_constant(statement.value)
  variable.file, variable.line, variable.column = statement.file, statement.line, statement.column
  program.variables[name] = variable
end

---@param program tw.yarn.Program
---@param statement tw.yarn.Statement
local function check_version(program, statement)
  local variable = statement.kind == "declare" and program.variables[statement.variable.name]
  local feature = statement.kind == "enum" and "enums"
    or statement.kind == "items" and "line groups"
    or statement.condition and statement.condition.once and "once"
    or variable and variable.is_smart and "smart variables"
  if feature then program:report(statement, "InvalidDefinition", "a project of version 2 cannot use %s", feature) end
end

---@param fields table `paths`, `version`, `nodes`, `problems`, and the `variables` that graph stories declare
---@return tw.yarn.Program
function Program.declare(fields)
  local program, subtitles = setmetatable(fields, Program), {}
  program.groups, program.enums, program.owners, program.advice_left = {}, {}, {}, ADVICE_BUDGET
  for _, node in ipairs(program.nodes) do
    declare_node(program, node, subtitles)
  end
  program:walk(function(statement)
    if statement.kind == "enum" then declare_enum(program, statement) end
    if statement.kind == "declare" then declare_variable(program, statement) end
    if program.version < 3 then check_version(program, statement) end
  end)
  return program
end

return Program
