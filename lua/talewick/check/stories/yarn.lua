-- Lints on a project's Yarn, which is one program.
local Flow = require "talewick.check.stories.flow"
local graphs = require "talewick.check.graphs"
local state = require "talewick.check.stories.state"

---@class tw.check.Yarn
---@field project tw.check.Project
---@field files table<string, tw.check.File> by path
---@field nodes tw.IndexEntry[] the first of each title that is not empty
---@field is_broken boolean? some node cannot be read
---@field transfers tw.IndexEntry[] its jumps and detours
---@field actions table<string, tw.check.Handler> those that commands call
---@field has_any_outcome boolean? one of them does not say how it can end
---@field tested tw.IndexEntry[] the texts that `outcome()` is compared with
local Yarn = {}
Yarn.__index = Yarn

---What to note of each kind of use.
---@type table<string, fun(yarn: tw.check.Yarn, use: tw.IndexEntry)>
local notes = {}

notes["function"] = function(yarn, use)
  local call = { name = use.name, kinds = { "func", "condition" }, words = use.words, is_computed = use.is_computed }
  state.note_function(yarn.project.usage, call, use)
end

function notes.command(yarn, use)
  local call = { name = use.name, kinds = { "action", "command" }, words = use.words, is_computed = use.is_computed }
  table.insert(yarn.project.usage.calls, call)
  local handler = call.name and yarn.project:handler(call.name, call.kinds)
  local action = handler and handler.kind == "action" and handler
  if action then yarn.actions[action.name] = action end
  if not call.name or action and not action.declaration.outcomes then yarn.has_any_outcome = true end
end

function notes.node(yarn, use)
  if use.role ~= "names" then table.insert(yarn.transfers, use) end
end

function notes.outcome(yarn, use) table.insert(yarn.tested, use) end
function notes.unparsed(yarn, use) yarn.project.usage:allow_words(use.name or "") end

---@param project tw.check.Project
---@return tw.check.Yarn
function Yarn.survey(project)
  local yarn = { project = project, files = {}, nodes = {}, transfers = {}, actions = {}, tested = {} }
  setmetatable(yarn, Yarn)
  local seen = {}
  for _, file in ipairs(project.files.yarn) do
    yarn.files[file.path] = file
  end
  for _, node in ipairs(project.inspection.definitions) do
    if node.kind == "node" and yarn.files[node.file] and not node.is_empty then
      local title = node.name or ""
      if not seen[title] then table.insert(yarn.nodes, node) end
      seen[title], project.titles[title], yarn.is_broken = true, true, yarn.is_broken or node.is_broken
    end
  end
  for _, use in ipairs(project.inspection.uses) do
    local note = yarn.files[use.file] and notes[use.kind]
    if note then note(yarn, use) end
  end
  return yarn
end

---@return tw.check.Edges? edges between titles; nothing if a target is computed, or is no title
function Yarn:edges()
  local definitions, edges, titles = self.project.inspection.definitions, {}, {}
  for _, node in ipairs(self.nodes) do
    titles[node.name] = true
  end
  for _, transfer in ipairs(self.transfers) do
    if not titles[transfer.name] then return nil end
    if not transfer.is_dead then graphs.link(edges, definitions[transfer.within].name, transfer.name) end
  end
  return edges
end

---Without a game, starting nodes by their titles is the usual work of a host, so that is only noted.
function Yarn:check_reach()
  local project, edges, roots = self.project, self:edges(), {}
  if not edges then return end
  local has_game = project.files.game[1] ~= nil
  for _, node in ipairs(self.nodes) do
    local is_entered = self.files[node.file].plugin or project.usage:has("tells", node.name)
    if is_entered or node.is_start and not has_game then table.insert(roots, node.name) end
  end
  local reached = graphs.reach(roots, edges)
  for _, node in ipairs(self.nodes) do
    -- A project file of the old kind has a node only to hold its declarations.
    if not reached[node.name] and not node.file:lower():find "%.yarnproject$" then
      project.findings:add(has_game and "node-unreachable" or "entry-unused", node, { id = node.name })
    end
  end
end

function Yarn:check_outcomes()
  local findings, possible, names = self.project.findings, {}, {}
  for _, handler in pairs(self.actions) do
    for _, outcome in ipairs(handler.declaration.outcomes or {}) do
      names[#names + 1], possible[outcome] = not possible[outcome] and outcome or nil, true
    end
  end
  table.sort(names)
  for _, use in ipairs(names[1] and self.tested or {}) do
    if not possible[use.name] then
      local values = { id = use.name, handler = "an action that this Yarn calls", outcomes = table.concat(names, ", ") }
      values.meant = findings:nearest(use.name, possible)
      findings:add("outcome-undeclared", use, values)
    end
  end
end

function Yarn:check()
  local is_partial = self.project.inspection.lacks_game or self.is_broken
  for _, file in ipairs(self.project.files.unread) do
    is_partial = is_partial or file.path:lower():find "%.yarn" ~= nil
  end
  Flow.of_index(self.project.inspection.steps, self.files):check_loops(self.project.findings)
  if is_partial then return end
  if not self.has_any_outcome then self:check_outcomes() end
  self:check_reach()
end

return Yarn
