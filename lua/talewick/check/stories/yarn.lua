-- Lints on a project's Yarn, which is one program.
local blocks = require "talewick.yarn.blocks"
local build_flow = require "talewick.check.stories.yarn_flow"
local nodes = require "talewick.yarn.nodes"
local state = require "talewick.check.stories.state"

---@class tw.check.Yarn
---@field project tw.check.Project
---@field nodes tw.yarn.Node[] those that can be read, and are not empty
---@field is_broken boolean? some cannot be read, or a jump dangles
---@field titles table<string, true> of those too
---@field smart table<string, true> the variables that are worked out at each read
---@field jumps tw.yarn.Statement[]
---@field actions table<string, tw.check.Handler> those that commands call
---@field has_any_outcome boolean? one of them does not say how it can end
---@field tested tw.yarn.Expression[] the texts that `outcome()` is compared with
local Yarn = {}
Yarn.__index = Yarn

---@param place tw.yarn.Place
---@return tw.check.Place
function Yarn:place_of(place)
  return { file = self.project.files.yarn[place.file].path, line = place.line, column = place.column }
end

---@param expression tw.yarn.Expression?
---@return boolean
function Yarn:varies(expression)
  for _, operand in ipairs(expression and expression.operands or {}) do
    if self:varies(operand) then return true end
  end
  return expression ~= nil
    and (expression.op == "call" or expression.op == "variable" and self.smart[expression.name] == true)
end

---@param expression tw.yarn.Expression?
function Yarn:note_expression(expression)
  if not expression then return end
  local call, operands =
    { name = expression.name, kinds = { "func", "condition" }, words = {} }, expression.operands or {}
  for index, operand in ipairs(operands) do
    self:note_expression(operand)
    local other, is_text = operands[3 - index], operand.op == "literal" and type(operand.value) == "string"
    call.words[#call.words + 1], call.is_computed =
      is_text and operand.value or nil, call.is_computed or operand.op ~= "literal"
    local compares = expression.op == "==" or expression.op == "!="
    if compares and is_text and other.op == "call" and other.name == "outcome" then
      table.insert(self.tested, operand)
    end
  end
  if expression.op == "call" then state.note_function(self.project.usage, call, self:place_of(expression)) end
end

---@param command tw.yarn.Statement
function Yarn:note_command(command)
  local parts = command.parts --[[@as table]]
  local start = type(parts[1]) == "string" and parts[1] .. (parts[2] and "" or " ") or ""
  local call =
    { name = start:match "^%s*(%S+)%s", kinds = { "action", "command" }, words = {}, is_computed = parts[2] ~= nil }
  for _, part in ipairs(parts) do
    for _, pattern in ipairs(type(part) == "string" and { '[^%s="]+', '"([^"]*)"' } or {}) do
      for word in part:gmatch(pattern) do
        table.insert(call.words, word)
      end
    end
  end
  table.insert(self.project.usage.calls, call)
  local handler = call.name and self.project:handler(call.name, call.kinds)
  local is_action = handler and handler.kind == "action"
  if handler and is_action then self.actions[handler.name] = handler end
  self.has_any_outcome = self.has_any_outcome
    or not call.name
    or handler and is_action and not handler.declaration.outcomes
end

---@param statement tw.yarn.Statement
function Yarn:note_statement(statement)
  if statement.kind == "command" then self:note_command(statement) end
  if statement.kind == "jump" or statement.kind == "detour" then table.insert(self.jumps, statement) end
  if statement.kind == "declare" and statement.value.op ~= "literal" then self.smart[statement.variable.name] = true end
  self:note_expression(statement.value)
  self:note_expression(statement.condition and statement.condition.test)
  for _, value in ipairs(statement.values or {}) do
    self:note_expression(value)
  end
  for _, clause in ipairs(statement.clauses or {}) do
    self:note_expression(clause.test)
  end
end

---@param file tw.check.File
---@param index integer
function Yarn:read(file, index)
  local text, problems = self.project:text_of(file), {}
  for _, node in ipairs(nodes.read(text, index, problems)) do
    if node.body[1] then
      self.nodes[#self.nodes + 1], self.titles[node.title] = node, true
    end
  end
  if not problems[1] then return end
  self.is_broken = true
  self.project.usage:allow_words(text)
  for title in text:gmatch "title:[ \t]*([%w_\128-\255]+)" do
    self.titles[title] = true
  end
end

---@param project tw.check.Project
---@return tw.check.Yarn
function Yarn.survey(project)
  local yarn = { project = project, nodes = {}, titles = {}, smart = {}, jumps = {}, actions = {}, tested = {} }
  setmetatable(yarn, Yarn)
  for index, file in ipairs(project.files.yarn) do
    yarn:read(file, index)
  end
  for _, node in ipairs(yarn.nodes) do
    for _, when in ipairs(node.whens) do
      yarn:note_expression(when.test)
    end
    blocks.walk(node.body, function(statement) yarn:note_statement(statement) end)
  end
  for title in pairs(yarn.titles) do
    project.titles[title] = true
  end
  return yarn
end

---The loader finds these too, but only in a program that has no error.
function Yarn:check_jumps()
  local findings = self.project.findings
  for _, jump in ipairs(self.jumps) do
    local title = jump.target or jump.value.op == "literal" and jump.value.value
    if type(title) == "string" and not self.titles[title] then
      self.is_broken = true
      findings:add("node-unknown", self:place_of(jump), { id = title, advice = findings:advice(title, self.titles) })
    end
  end
end

---@return string? title where a project of Yarn alone begins
function Yarn:first_title()
  local first
  for _, node in ipairs(self.nodes) do
    local is_own = not self.project.files.yarn[node.file].plugin
    if is_own and (not first or node.title == "Start") then first = node.title end
  end
  return first
end

---Without a game, starting nodes by their titles is the usual work of a host, so that is only noted.
---@param built tw.check.YarnFlow
function Yarn:check_reach(built)
  local project, roots = self.project, { not self.project.game and built.titles[self:first_title()] or nil }
  for _, node in ipairs(self.nodes) do
    local is_root = project.files.yarn[node.file].plugin or project.usage:has("tells", node.title)
    if is_root then table.insert(roots, built.titles[node.title]) end
  end
  local reached = built.flow:reach(roots)
  for title, step in pairs(built.titles) do
    if not reached[step] then
      project.findings:add(project.game and "node-unreachable" or "entry-unused", step.place, { id = title })
    end
  end
end

function Yarn:check_outcomes()
  local findings, possible, names = self.project.findings, { [""] = true }, {}
  for _, handler in pairs(self.actions) do
    for _, outcome in ipairs(handler.declaration.outcomes or {}) do
      names[#names + 1], possible[outcome] = not possible[outcome] and outcome or nil, true
    end
  end
  table.sort(names)
  for _, literal in ipairs(names[1] and self.tested or {}) do
    local values =
      { id = literal.value, handler = "an action that this Yarn calls", outcomes = table.concat(names, ", ") }
    if not possible[literal.value] then
      values.advice = findings:advice(literal.value, possible)
      findings:add("outcome-undeclared", self:place_of(literal), values)
    end
  end
end

function Yarn:check()
  local is_partial = self.project.inspection.lacks_game
  for _, file in ipairs(self.project.files.unread) do
    is_partial = is_partial or file.path:lower():find "%.yarn" ~= nil
  end
  if not is_partial and not self.is_broken and not self.has_any_outcome then self:check_outcomes() end
  if not is_partial then self:check_jumps() end
  local built = build_flow(
    self.nodes,
    function(test) return self:varies(test) end,
    function(at) return self:place_of(at) end
  )
  built.flow:check_loops(self.project.findings)
  if not is_partial and not self.is_broken and not built.has_computed_target then self:check_reach(built) end
end

return Yarn
