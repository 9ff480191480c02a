-- Reduces a checked program to the few forms that core/yarn builds instructions from.
--
-- Statements: line, options, pick (by saliency), if, mark (spends a `once`), set, call, command, jump, detour, return
-- and stop. Each has `key`, by which a save finds it after an edit, and `after`, the key of what comes before it, by
-- which a save finds it when it has itself been changed. Saves hold hashes of both, so neither can change its meaning.
local Unifier = require "talewick.yarn.unifier"
local lines = require "talewick.yarn.lines"

---@class tw.yarn.Lowering
---@field program tw.yarn.Program
---@field node tw.yarn.Node
---@field counts table<string, integer>
---@field targets table<string, tw.yarn.Node[]>
local Lowering = {}
Lowering.__index = Lowering

local NONE = {}
local DEFAULTS = { number = 0, string = "", bool = false }

---@param found any
---@return string "number", "string", "bool", or "any" while it is unknown
local function raw_type(found)
  found = Unifier.known(found) or "any"
  return type(found) == "table" and found.raw or found
end

---@param from tw.yarn.Place
---@param made table
---@return table
local function at(from, made)
  made.file, made.line, made.column = from.file, from.line, from.column
  return made
end

---@param expression tw.yarn.Expression
---@return table
local function lower_expression(expression)
  local made = at(expression, { op = expression.op, name = expression.name, type = raw_type(expression.type) })
  for index, operand in ipairs(expression.operands or NONE) do
    made.operands = made.operands or {}
    made.operands[index] = lower_expression(operand)
  end
  made.value = expression.value
  if expression.op == "case" then
    made.op, made.value = "literal", Unifier.known(expression.type).values[expression.name]
  end
  -- Digits enough to overflow would be no plain value.
  if made.value == math.huge then made.value = 1e300 end
  return made
end

---@param expression tw.yarn.Expression
---@return integer
local function count_connectives(expression)
  local count = (expression.op == "and" or expression.op == "or" or expression.op == "xor") and 1 or 0
  for _, operand in ipairs(expression.operands) do
    count = count + count_connectives(operand)
  end
  return count
end

---A branch that is open while all its conditions hold, and that spends their `once` before its body.
---@param conditions tw.yarn.Condition[]
---@param key string
---@param body table[]
---@return table
local function guarded(conditions, key, body)
  local branch = { key = key, body = body, complexity = 0, tests = {} }
  for _, condition in ipairs(conditions) do
    if condition.once then
      branch.once, branch.complexity = key, branch.complexity + 1
      table.insert(body, 1, at(condition, { kind = "mark", once = key, key = "once", after = key }))
    end
    if condition.test then
      branch.complexity = branch.complexity + 1 + count_connectives(condition.test)
      table.insert(branch.tests, lower_expression(condition.test))
    end
  end
  return branch
end

---@param statement tw.yarn.Statement
---@return string
local function key_of(statement)
  local first = statement.arrows and statement.arrows[1] or statement
  -- All such blocks are written alike, so they go by what they begin with.
  if statement.kind == "once" and statement.body[1] then return lines.hash("once " .. key_of(statement.body[1])) end
  statement.key = statement.key or first.has_own_id and first.id or lines.hash(statement.kind .. " " .. first.source)
  return statement.key
end

---The key, told from any like it by a count.
---@param key string
---@return string
function Lowering:numbered(key)
  self.counts[key] = (self.counts[key] or 0) + 1
  return self.counts[key] == 1 and key or key .. "-" .. self.counts[key]
end

---@param statement tw.yarn.Statement
---@param kind string
---@return table
local function with_text(statement, kind)
  local made = at(statement, { kind = kind, parts = statement.parts, values = {}, value_keys = {}, after = "" })
  made.key = key_of(statement)
  local counts = {}
  for index, value in ipairs(statement.values) do
    -- A save keeps what was shown under this name, so that a value stays with its expression when the line is edited.
    local source = value.source --[[@as string]]
    counts[source] = (counts[source] or 0) + 1
    made.values[index], made.value_keys[index] = lower_expression(value), source .. "#" .. counts[source]
  end
  made.id, made.text, made.shadows = statement.id, statement.text, statement.shadows
  made.tags = statement.tags and statement.tags[1] and statement.tags
  return made
end

---@type table<string, fun(self: tw.yarn.Lowering, statement: tw.yarn.Statement, following: tw.yarn.Statement?): table?>
local forms = { declare = function() end, enum = function() end }

---@param source string
---@return boolean
local function resembles_statement(source)
  local bare = source:match "^<?[ \t]*(.*)"
  return (bare:find "^set %$%S+ " or bare:find "^declare %$%S+ " or source:find "^<%a.*[^\\]>>$") ~= nil
end

function forms.line(lowering, line, following)
  if resembles_statement(line.source) then
    lowering.program:report(line, nil, "this is shown as a line; a statement is written between << and >>")
  end
  if following and following.kind == "options" then table.insert(line.tags, "lastline") end
  local made = with_text(line, "line")
  return line.condition and { kind = "if", branches = { guarded({ line.condition }, line.id, { made }) } } or made
end

function forms.options(lowering, group)
  local made = { kind = "options", branches = {} }
  for index, option in ipairs(group.arrows) do
    made.branches[index] = guarded({ option.condition }, option.id, lowering:list(option.body, key_of(option)))
    made.branches[index].option = with_text(option, "line")
  end
  return made
end

function forms.items(lowering, group)
  local made = { kind = "pick", branches = {} }
  for index, item in ipairs(group.arrows) do
    local body = lowering:list(item.body, key_of(item))
    table.insert(body, 1, with_text(item, "line"))
    made.branches[index] = guarded({ item.condition }, item.id, body)
  end
  return made
end

---@param branches table[]
---@param statement tw.yarn.Statement
---@return table
function Lowering:with_else(branches, statement)
  if statement.otherwise then branches[#branches + 1] = guarded({}, "", self:list(statement.otherwise, "else")) end
  return { kind = "if", branches = branches }
end

forms["if"] = function(lowering, statement)
  local branches = {}
  for index, clause in ipairs(statement.clauses) do
    branches[index] = guarded({ clause }, "", lowering:list(clause.body, "clause " .. index))
  end
  return lowering:with_else(branches, statement)
end

-- A block has no id, so its mark goes by what it begins with.
function forms.once(lowering, block)
  local key = lowering:numbered(lowering.node.name .. "/once:" .. (block.body[1] and key_of(block.body[1]) or ""))
  return lowering:with_else({ guarded({ block.condition }, key, lowering:list(block.body, "once")) }, block)
end

function forms.command(lowering, command)
  if command.has_text_after then
    lowering.program:report(command, nil, "the text after this command is a line of its own")
  end
  return with_text(command, "command")
end

function forms.jump(lowering, jump)
  if jump.target and not lowering.targets[jump.target] then
    lowering.program:report(
      jump,
      nil,
      'there is no node "%s"%s',
      jump.target,
      lowering.program:advice(jump.target, lowering.targets)
    )
  end
  return { kind = jump.kind, target = jump.target, value = jump.value and lower_expression(jump.value) }
end
forms.detour = forms.jump

---@param statement tw.yarn.Statement
---@return table
local function plain(_, statement)
  local value = statement.value and lower_expression(statement.value)
  return { kind = statement.kind, name = statement.variable and statement.variable.name, value = value }
end

---@param statements tw.yarn.Statement[]
---@param after string the key of what the list belongs to
---@return table[]
function Lowering:list(statements, after)
  local list = {}
  for index, statement in ipairs(statements) do
    local made = (forms[statement.kind] or plain)(self, statement, statements[index + 1])
    if made then
      made.key, made.after = key_of(statement), after
      list[#list + 1], after = at(statement, made), made.key
    end
  end
  return list
end

---A group is a node of its own, which picks a member and detours into it.
---@param members tw.yarn.Node[]
---@return table
function Lowering:group(members)
  local pick = at(members[1], { kind = "pick", key = "members", after = "", branches = {} })
  local group = at(members[1], { name = members[1].title, is_entry = true, body = { pick } })
  for index, member in ipairs(members) do
    local sources = {}
    for number, when in ipairs(member.whens) do
      sources[number] = when.source
    end
    member.name = self:numbered(member.title .. "." .. (member.subtitle or lines.hash(table.concat(sources, "\n"))))
    local detour = at(member, { kind = "detour", target = member.name, key = member.name, after = member.name })
    pick.branches[index] = guarded(member.whens, member.name, { detour })
    group.is_tracked = group.is_tracked or member.tracking ~= "never"
  end
  return group
end

---@param variable tw.yarn.Variable
---@return table
local function lower_variable(variable)
  local made = at(variable, { name = variable.name, type = raw_type(variable.type), is_smart = variable.is_smart })
  local enum = Unifier.known(variable.type)
  made.value = variable.declaration and lower_expression(variable.declaration.value)
  if made.value then return made end
  made.value = { op = "literal", type = made.type, value = DEFAULTS[made.type] }
  if type(enum) == "table" then made.value.value = enum.values[enum.cases[1]] end
  return made
end

---@param program tw.yarn.Program
---@return tw.yarn.Node[] kept the nodes that have statements
---@return table<string, tw.yarn.Node[]> the same by title
local function leave_out_empty(program)
  local kept, groups = {}, {}
  for _, node in ipairs(program.nodes) do
    if node.body[1] then
      kept[#kept + 1], groups[node.title] = node, groups[node.title] or {}
      table.insert(groups[node.title], node)
    else
      program:report(node, nil, 'node "%s" is empty, so it is left out', node.title)
    end
  end
  return kept, groups
end

---@param program tw.yarn.Program
---@return table lowered its `nodes`, `variables` and `first` title
return function(program)
  local kept, groups = leave_out_empty(program)
  local self = setmetatable({ program = program, counts = {}, targets = groups }, Lowering)
  local nodes, variables = {}, {}
  for _, node in ipairs(kept) do
    if node.whens[1] and groups[node.title][1] == node then nodes[#nodes + 1] = self:group(groups[node.title]) end
  end
  for _, node in ipairs(kept) do
    self.node, node.name = node, node.name or node.title
    local made =
      { name = node.name, title = node.title, is_entry = not node.whens[1], is_tracked = node.tracking ~= "never" }
    -- What was read is let go as it is lowered, so that a long program is not held twice.
    made.body, node.body = self:list(node.body, node.name), {}
    nodes[#nodes + 1] = at(node, made)
  end
  for _, name in ipairs(program.names_in(program.variables)) do
    variables[#variables + 1] = program.variables[name].file and lower_variable(program.variables[name]) or nil
  end
  return { nodes = nodes, variables = variables, first = (kept[1] or program.nodes[1]).title }
end
