-- Runs every lint over the index of a project.
-- All uses are noted first, since whether a name is unused depends on them all.
local Project = require "talewick.check.project"
local Story = require "talewick.check.stories.graph"
local Yarn = require "talewick.check.stories.yarn"
local add_plugin_reach = require "talewick.check.plugin_reach"
local graphs = require "talewick.check.graphs"
local ignoring = require "talewick.check.ignoring"
local survey_game = require "talewick.check.game"

-- The loader's findings come last, since the others can tell which of them are echoes.
local PROJECT_LINTS = { "tables", "plugins", "translations", "settings", "art", "loading" }

---The `lint.ignore` of a game or its stories reaches everything, and that of a manifest only its plugin's files.
---@param project tw.check.Project
---@param diagnostics tw.Diagnostic[]
---@return tw.Diagnostic[] kept
local function without_ignored(project, diagnostics)
  local entries = {}
  for _, entry in ipairs(project.ignored) do
    if entry.name then graphs.link(entries, entry.file, entry.name) end
  end
  for _, file in ipairs(project.inspection.files) do
    local folder = file.kind == "manifest" and file.path:match "^.*/" or nil
    if entries[file.path] and (folder or not file.plugin) then
      diagnostics = ignoring.apply(diagnostics, entries[file.path], folder)
    end
  end
  return diagnostics
end

---@param project tw.check.Project
local function check_content(project)
  local game = survey_game(project)
  local stories = { Yarn.survey(project) } ---@type (tw.check.Yarn|tw.check.Story)[]
  for _, file in ipairs(project.files.story) do
    stories[#stories + 1] = Story.survey(project, file)
  end
  add_plugin_reach(project)
  for _, story in ipairs(stories) do
    story:check()
  end
  if game then game.check() end
end

---@param engine tw.Engine
---@param subject { project: string?, tables: string? } neither, for the engine's plugins
---@return tw.Diagnostic[]? diagnostics by file and position
---@return tw.Error? err
return function(engine, subject)
  local inspection, err = engine:index(subject.project, subject.tables)
  if not inspection then return nil, err end
  local project = Project.new(engine, inspection)
  project.path = subject.project
  check_content(project)
  for _, name in ipairs(PROJECT_LINTS) do
    require("talewick.check." .. name)(project)
  end
  return without_ignored(project, project.findings:in_order())
end
