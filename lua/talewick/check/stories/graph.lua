-- Lints on a story that is a graph of nodes.
local Flow = require "talewick.check.stories.flow"
local state = require "talewick.check.stories.state"
local tree = require "talewick.check.tree"

---@class tw.check.Story
---@field project tw.check.Project
---@field file tw.check.File
---@field flow tw.check.Flow
---@field steps table<string, tw.check.Step> by a node's id
---@field indexes table<tw.check.Node, table<string, tw.check.Node>>
---@field is_broken boolean? a reference dangles, so what it was meant to reach is not known
local Story = {}
Story.__index = Story

local WAITS = { dialogue = true, choice = true, command = true }

---@param member tw.check.Node
---@return string
local function id_of(member) return member.key or tree.text(member, "id") or "" end

---@param member tw.check.Node
---@return string
local function name_of(member) return tree.text(member, "name") or id_of(member) end

---@param collection tw.check.Node? a map by id, or a list of maps that carry theirs
---@param id string?
---@return tw.check.Node?
function Story:member(collection, id)
  if not collection then return nil end
  if not self.indexes[collection] then
    self.indexes[collection] = {}
    for _, member in ipairs(tree.children(collection)) do
      self.indexes[collection][id_of(member)] = member
    end
  end
  return self.indexes[collection][id]
end

---@param ... string keys
---@return tw.check.Node?
function Story:part(...) return tree.get(self.file.tree, ...) end

---@param id string?
---@return tw.check.Step
function Story:step(id)
  self.is_broken = self.is_broken or not self.steps[id]
  return self.steps[id] or self.flow:add { ends = true }
end

---@param target tw.check.Node?
---@return tw.check.Step
function Story:target(target)
  return self:step(tree.text(self:member(self:part("execution", "entries"), tree.text(target, "entryRef")), "nodeRef"))
end

---@param node tw.check.Node
---@return tw.check.Node[]
local function continuations_of(node)
  local found = {}
  for _, key in ipairs { "continuation", "then", "else", "fallback" } do
    found[#found + 1] = tree.get(node, key)
  end
  for _, branch in ipairs(tree.children(tree.get(node, "options") or tree.get(node, "outcomes"))) do
    found[#found + 1] = tree.get(branch, "continuation")
  end
  return found
end

---@param node tw.check.Node
function Story:link(node)
  local step, kind = self.steps[id_of(node)], tree.text(node, "kind")
  step.waits, step.returns, step.changes = WAITS[kind], kind == "return", kind == "set"
  tree.walk(
    tree.get(node, "condition"),
    function(part) step.changes = step.changes or tree.text(part, "kind") == "function" end
  )
  if kind == "call" then step.callee = self:target(tree.get(node, "target")) end
  if kind == "jump" then step.onward[1] = self:target(tree.get(node, "target")) end
  local goes_on = kind ~= "jump" and kind ~= "end" and kind ~= "return"
  for _, continuation in ipairs(goes_on and continuations_of(node) or {}) do
    local is_end = tree.text(continuation, "kind") == "end"
    table.insert(step.onward, is_end and self.flow:add { ends = true } or self:step(tree.text(continuation, "nodeRef")))
  end
  step.ends = not step.onward[1] and not step.returns
end

---@param expressions tw.check.Node[]
---@param call table to complete
---@return tw.check.Call
function Story:call_with(expressions, call)
  call.words = {}
  for _, expression in ipairs(expressions) do
    local value = tree.get(expression, tree.get(expression, "kind") and "value" or nil)
    local variable = self:member(self:part("execution", "variables"), tree.text(expression, "variableRef"))
    local sort, word = tree.text(variable, "valueType", "kind"), tree.text(value, "value")
    local entities = self:part("content", tostring(tree.text(value, "entityType")) .. "s")
    call.words[#call.words + 1] = tree.text(self:member(entities, word), "key") or word
    call.is_computed = call.is_computed or not value and sort ~= "integer" and sort ~= "number" and sort ~= "boolean"
  end
  return call
end

---@param node tw.check.Node a command node
---@param key string
---@return tw.check.Node? part of its definition, which is in either of two places
function Story:defined(node, key)
  local id = tree.text(node, "commandRef")
  return tree.get(self:member(self:part("execution", "commands"), id), key)
    or tree.get(self:member(self:part("content", "commandDefinitions"), id), key)
end

---@param node tw.check.Node
function Story:note_uses(node)
  local usage, key = self.project.usage, tree.text(self:defined(node, "key"))
  tree.walk(node, function(part)
    if tree.text(part, "kind") ~= "function" or not tree.text(part, "name") then return end
    local call = { name = tree.text(part, "name"), kinds = { "func", "condition" } }
    state.note_function(usage, self:call_with(tree.children(part, "arguments"), call), part)
  end)
  local arguments = {}
  for _, input in ipairs(tree.children(self:defined(node, "inputs"))) do
    arguments[#arguments + 1] = tree.get(node, "arguments", id_of(input)) or tree.get(input, "defaultValue")
  end
  if key then table.insert(usage.calls, self:call_with(arguments, { name = key, kinds = { "action" } })) end
end

---A handler that steps aside leaves a story with other outcomes to the host.
---@param key string
---@return tw.check.Handler? handler one that is sure to answer, and says how it can end
---@return table<string, true> outcomes
function Story:answerer(key)
  local handler, outcomes = self.project:handler(key, { "action" }), {}
  if not handler or handler.declaration.steps_aside or not handler.declaration.outcomes then return nil, outcomes end
  for _, outcome in ipairs(handler.declaration.outcomes) do
    outcomes[outcome] = true
  end
  return handler, outcomes
end

---@param node tw.check.Node
---@param key string
function Story:check_outcomes(node, key)
  local findings, handled, declared = self.project.findings, tree.get(node, "outcomes"), {}
  local handler, possible = self:answerer(key)
  local function unhandled(name, remedy)
    findings:add("outcome-unhandled", tree.at_key(handled or node), { id = name, action = key, remedy = remedy })
  end
  for _, outcome in ipairs(tree.children(self:defined(node, "outcomes"))) do
    local name = name_of(outcome)
    declared[name] = true
    if handler and not possible[name] then
      local values = { id = name, handler = state.name_of(handler), advice = findings:advice(name, possible) }
      values.outcomes = table.concat(handler.declaration.outcomes, ", ")
      findings:add("outcome-undeclared", tree.get(outcome, "name") or outcome, values)
    elseif not self:member(handled, id_of(outcome)) then
      unhandled(name, string.format('add "%s" to these outcomes, with a continuation', id_of(outcome)))
    end
  end
  for name in pairs(possible) do
    if not declared[name] then
      unhandled(name, "add it to the command's definition, and give it a continuation here")
    end
  end
end

---@param project tw.check.Project
---@param file tw.check.File
---@return tw.check.Story
function Story.survey(project, file)
  local story = setmetatable({ project = project, file = file, flow = Flow.new(), steps = {}, indexes = {} }, Story)
  local nodes = tree.children(file.tree, "execution", "nodes")
  for _, node in ipairs(nodes) do
    story.steps[id_of(node)] = story.flow:add { place = tree.at_key(node), name = id_of(node) }
  end
  for _, node in ipairs(nodes) do
    story:link(node)
    story:note_uses(node)
  end
  for _, entry in ipairs(tree.children(file.tree, "execution", "entries")) do
    project.titles[name_of(entry)] = true
  end
  return story
end

---@return tw.check.Step[] entries where each begins
---@return tw.check.Step[] started those that the project itself begins at
function Story:roots()
  local entries, started = {}, { self:part "start" and self:target(self:part "start") }
  for index, entry in ipairs(tree.children(self.file.tree, "execution", "entries")) do
    entries[index] = self:step(tree.text(entry, "nodeRef"))
    if self.project.usage.sites.tells[name_of(entry)] then table.insert(started, entries[index]) end
  end
  return entries, started
end

function Story:check_reach()
  local findings, entries, started = self.project.findings, self:roots()
  local reached, uncalled = self.flow:reach(entries), self.flow:reach_uncalled(started)
  for id, step in pairs(self.steps) do
    if not reached[step] and not self.is_broken then findings:add("node-unreachable", step.place, { id = id }) end
    if step.returns and uncalled[step] then findings:add("return-without-call", step.place, { id = id }) end
  end
  if self.is_broken or self.project.inspection.lacks_game or self.file.plugin then return end
  local written = tree.children(self.file.tree, "execution", "entries")
  for index, entry in ipairs(written) do
    if self.project.usage.possible.tells:has(name_of(entry)) then table.insert(started, entries[index]) end
  end
  local used = self.flow:reach(started)
  for index, entry in ipairs(written) do
    if not used[entries[index]] then findings:add("entry-unused", tree.at_key(entry), { id = name_of(entry) }) end
  end
end

function Story:check()
  self:check_reach()
  self.flow:check_loops(self.project.findings)
  for _, node in ipairs(tree.children(self.file.tree, "execution", "nodes")) do
    local key = tree.text(node, "kind") == "command" and tree.text(self:defined(node, "key"))
    if key and tree.get(node, "outcomes") then self:check_outcomes(node, key) end
  end
end

return Story
