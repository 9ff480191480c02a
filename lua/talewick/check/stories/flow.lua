-- The flow of a story, whether it is a graph or Yarn, and the faults that its shape alone shows.
local graphs = require "talewick.check.graphs"

---@class tw.check.Step
---@field place tw.Placed
---@field name string? of the node that it is, or is in
---@field onward tw.check.Step[] for a call, where it goes once that has returned
---@field callee tw.check.Step?
---@field waits boolean? it shows a line or a choice, or runs a handler that may
---@field changes boolean? it may make a condition come out otherwise
---@field ends boolean? it may end the conversation, or go where cannot be told
---@field returns boolean?
---@field forgets boolean? it drops the calls in progress

---@class tw.check.Flow
---@field steps tw.check.Step[]
local Flow = {}
Flow.__index = Flow

---@return tw.check.Flow
function Flow.new() return setmetatable({ steps = {} }, Flow) end

---@param step table a tw.check.Step, whose `onward` may be left out
---@return tw.check.Step
function Flow:add(step)
  step.onward = step.onward or {}
  table.insert(self.steps, step)
  return step
end

---@param steps tw.IndexEntry[] those of the index
---@param files table<string, any> whose steps to take, by path
---@return tw.check.Flow
function Flow.of_index(steps, files)
  local flow, made = Flow.new(), {}
  for number, step in ipairs(steps) do
    made[number] = files[step.file] and flow:add(setmetatable({ place = step, onward = {} }, { __index = step }))
  end
  for number, step in pairs(made) do
    step.callee = made[steps[number].callee]
    for index, onward in ipairs(steps[number].onward or {}) do
      step.onward[index] = made[onward]
    end
  end
  return flow
end

---@param follows fun(step: tw.check.Step): any, any whether to take its `onward`, and its `callee`
---@return tw.check.Edges
function Flow:edges(follows)
  local edges = {}
  for _, step in ipairs(self.steps) do
    local takes_onward, takes_callee = follows(step)
    edges[step] = table.move(step.onward, 1, takes_onward and #step.onward or 0, 1, {})
    if takes_callee and step.callee then table.insert(edges[step], step.callee) end
  end
  return edges
end

---@param may_pass fun(step: tw.check.Step): boolean
---@return table<tw.check.Step, true> steps from which a return is reached at their own depth of calls
function Flow:returning(may_pass)
  local before = graphs.reversed(self.steps, self:edges(function(step) return may_pass(step), true end))
  local pending, found = {}, {}
  for _, step in ipairs(self.steps) do
    if step.returns then
      pending[#pending + 1], found[step] = step, true
    end
  end
  while pending[1] do
    for _, step in ipairs(before[table.remove(pending)] or {}) do
      local gets_back = not step.callee or found[step.callee] and found[step.onward[1]]
      if gets_back and not found[step] then
        pending[#pending + 1], found[step] = step, true
      end
    end
  end
  return found
end

---@param roots tw.check.Step[]
---@return table<tw.check.Step, true>
function Flow:reach(roots)
  return graphs.reach(roots, self:edges(function() return true, true end))
end

---@param roots tw.check.Step[]
---@return table<tw.check.Step, true> steps that can run with no call in progress
function Flow:reach_uncalled(roots)
  local returning = self:returning(function() return true end)
  return graphs.reach(roots, self:edges(function(step) return not step.callee or returning[step.callee] end))
end

---@param flow tw.check.Flow
---@param edges tw.check.Edges
---@param returning table<tw.check.Step, true>
---@return table<tw.check.Step, true> steps that can come to a line, a choice or the end
local function escaping(flow, edges, returning)
  local exits = {}
  for _, step in ipairs(flow.steps) do
    if step.waits or step.ends or step.forgets and returning[step.onward[1]] then table.insert(exits, step) end
  end
  return graphs.reach(exits, graphs.reversed(flow.steps, edges))
end

---@param flow tw.check.Flow
---@param edges tw.check.Edges
---@return tw.check.Step[][] loops
local function loops_in(flow, edges)
  local components, members, loops = graphs.components(flow.steps, edges), {}, {}
  for _, step in ipairs(flow.steps) do
    graphs.link(members, components[step], step)
  end
  for _, steps in pairs(members) do
    local is_loop = steps[2] ~= nil
    for _, onward in ipairs(edges[steps[1]]) do
      is_loop = is_loop or onward == steps[1]
    end
    loops[#loops + 1] = is_loop and steps or nil
  end
  return loops
end

---With two tests in it, a loop may be one that no values can go round, so only those with one are judged.
---@param loop tw.check.Step[]
---@return boolean
local function is_unchanging(loop)
  local tests = 0
  for _, step in ipairs(loop) do
    if step.changes or step.callee then return false end
    tests = tests + (step.onward[2] and 1 or 0)
  end
  return tests == 1
end

---A loop that counts its way out is no fault.
---@param findings tw.check.Findings
function Flow:check_loops(findings)
  local returning = self:returning(function(step) return not step.waits and not step.forgets end)
  local edges = self:edges(
    function(step) return not step.waits and (not step.callee or returning[step.callee]), true end
  )
  local escapes = escaping(self, edges, returning)
  for _, loop in ipairs(loops_in(self, edges)) do
    local has_way_out = false
    for _, step in ipairs(loop) do
      has_way_out = has_way_out or escapes[step] or returning[step]
    end
    local code = not has_way_out and "loop-endless" or is_unchanging(loop) and "loop-unchanging"
    if code then findings:add(code, loop[1].place, { id = loop[1].name }) end
  end
end

return Flow
