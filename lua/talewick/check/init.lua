-- Runs every lint over one inspection. All uses are noted first, since whether a name is unused depends on them all.
local Project = require "talewick.check.project"
local Story = require "talewick.check.stories.graph"
local Yarn = require "talewick.check.stories.yarn"
local add_plugin_reach = require "talewick.check.plugin_reach"
local ignoring = require "talewick.check.ignoring"
local survey_game = require "talewick.check.game"
local tree = require "talewick.check.tree"

-- The loader's findings come last, since the others can tell which of them are echoes.
local PROJECT_LINTS = { "tables", "plugins", "translations", "settings", "loading" }

---@param project tw.check.Project
---@return string[] entries of `lint.ignore`, in the game and in each graph story
local function ignored_by(project)
  local entries, of_plugins = {}, {}
  for _, file in ipairs(project.inspection.files) do
    of_plugins[file.path] = file.plugin
  end
  for _, definition in ipairs(project.inspection.definitions) do
    if definition.kind == "ignore" and not of_plugins[definition.file] then table.insert(entries, definition.name) end
  end
  for _, file in ipairs { project.files.game[1] or {}, table.unpack(project.files.story) } do
    for _, entry in ipairs(tree.names(file.tree, "lint", "ignore")) do
      entries[#entries + 1] = not file.plugin and entry.value or nil
    end
  end
  return entries
end

---A plugin's `lint.ignore` reaches only its own files.
---@param diagnostics tw.Diagnostic[]
---@param manifest tw.check.File
---@return tw.Diagnostic[] kept
local function ignore_for_plugin(diagnostics, manifest)
  local entries = {}
  for index, entry in ipairs(tree.names(manifest.tree, "lint", "ignore")) do
    entries[index] = entry.value
  end
  return entries[1] and ignoring.apply(diagnostics, entries, manifest.path:match "^.*/") or diagnostics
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
  local inspection, err = engine:inspect(subject.project, subject.tables)
  if not inspection then return nil, err end
  local project = Project.new(engine, inspection)
  project.is_tables = subject.tables ~= nil
  check_content(project)
  for _, name in ipairs(PROJECT_LINTS) do
    require("talewick.check." .. name)(project)
  end
  local diagnostics = ignoring.apply(project.findings:in_order(), ignored_by(project))
  for _, manifest in ipairs(project.files.manifest) do
    diagnostics = ignore_for_plugin(diagnostics, manifest)
  end
  return diagnostics
end
