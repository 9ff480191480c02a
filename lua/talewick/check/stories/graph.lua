-- Lints on a story that is a graph of nodes.
local Flow = require "talewick.check.stories.flow"
local state = require "talewick.check.stories.state"

---@class tw.check.Story
---@field project tw.check.Project
---@field file tw.check.File
---@field definition tw.IndexEntry
---@field flow tw.check.Flow
---@field steps table<integer, tw.check.Step> by their numbers in the index
---@field entries tw.IndexEntry[]
---@field actions tw.IndexEntry[] the calls that its command nodes make
local Story = {}
Story.__index = Story

-- For a file that the compiler did not come to.
local EMPTY = { steps = {}, entries = {}, calls = {} }

---@param use tw.IndexEntry
function Story:note_call(use)
  local usage, call = self.project.usage, { name = use.name, words = use.words, is_computed = use.is_computed }
  call.kinds = use.kind == "action" and { "action" } or { "func", "condition" }
  if use.kind == "function" then return state.note_function(usage, call, use) end
  table.insert(usage.calls, call)
  if use.handling then table.insert(self.actions, use) end
end

---@param project tw.check.Project
---@param file tw.check.File
---@return tw.check.Story
function Story.survey(project, file)
  local story = setmetatable({ project = project, file = file, steps = {}, entries = {}, actions = {} }, Story)
  local index = project.inspection
  story.definition, story.flow = EMPTY, Flow.of_index(index.steps, { [file.path] = true })
  for _, definition in ipairs(index.definitions) do
    if definition.kind == "story" and definition.file == file.path then story.definition = definition end
  end
  for at, number in ipairs(story.definition.steps) do
    story.steps[number] = story.flow.steps[at]
  end
  for _, number in ipairs(story.definition.calls) do
    story:note_call(index.uses[number])
  end
  for at, number in ipairs(story.definition.entries) do
    story.entries[at] = index.definitions[number]
    project.titles[story.entries[at].name or ""] = true
  end
  return story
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

---@param action tw.IndexEntry
function Story:check_outcomes(action)
  local findings, declared = self.project.findings, {}
  local handler, possible = self:answerer(action.name)
  local function unhandled(name, remedy)
    findings:add("outcome-unhandled", action.handling, { id = name, action = action.name, remedy = remedy })
  end
  for _, outcome in ipairs(action.outcomes) do
    local name = outcome.name
    declared[name] = true
    if handler and not possible[name] then
      local values = { id = name, handler = state.name_of(handler), meant = findings:nearest(name, possible) }
      values.outcomes = table.concat(handler.declaration.outcomes, ", ")
      findings:add("outcome-undeclared", outcome, values)
    elseif not outcome.is_handled then
      unhandled(name, string.format('add "%s" to these outcomes, with a continuation', outcome.id))
    end
  end
  for name in pairs(possible) do
    if not declared[name] then
      unhandled(name, "add it to the command's definition, and give it a continuation here")
    end
  end
end

---@param is_chosen fun(name: string): any
---@return tw.check.Step[] steps where the story's `start` and the chosen entries begin
function Story:roots(is_chosen)
  local start = self.project.inspection.definitions[self.definition.start]
  local roots = { start and self.steps[start.step] }
  for _, entry in ipairs(self.entries) do
    if is_chosen(entry.name or "") then table.insert(roots, self.steps[entry.step]) end
  end
  return roots
end

function Story:check_reach()
  local findings, usage = self.project.findings, self.project.usage
  local is_broken = self.definition.is_broken or self.definition.has_faulty_node
  local reached = self.flow:reach(self:roots(function() return true end))
  local uncalled = self.flow:reach_uncalled(self:roots(function(name) return usage.sites.tells[name] end))
  for _, step in ipairs(self.flow.steps) do
    local values = { id = step.name }
    if step.name and not reached[step] and not is_broken then findings:add("node-unreachable", step.place, values) end
    if step.returns and uncalled[step] then findings:add("return-without-call", step.place, values) end
  end
  if is_broken or self.project.inspection.lacks_game or self.file.plugin then return end
  local used = self.flow:reach(self:roots(function(name) return usage:has("tells", name) end))
  for _, entry in ipairs(self.entries) do
    if not used[self.steps[entry.step]] then findings:add("entry-unused", entry, { id = entry.name }) end
  end
end

function Story:check()
  self:check_reach()
  self.flow:check_loops(self.project.findings)
  for _, action in ipairs(self.definition.has_faulty_node and {} or self.actions) do
    self:check_outcomes(action)
  end
end

return Story
