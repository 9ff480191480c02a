-- What every lint reads: the files of an inspection by kind, and who handles each name.
local Findings = require "talewick.check.findings"
local Usage = require "talewick.check.usage"

---@alias tw.check.File tw.InspectedFile

---@class tw.check.Handler: tw.PluginDefinition
---@field plugin tw.Plugin

---@class tw.check.Project
---@field engine tw.Engine
---@field path string? nothing for tables or plugins alone
---@field inspection tw.Inspection
---@field files table<string, tw.check.File[]> by kind
---@field ignored tw.IndexEntry[] the entries of each `lint.ignore`
---@field code table<string, string[]> each plugin's Lua, by its name
---@field handlers table<string, table<string, tw.check.Handler>> by kind and name
---@field titles table<string, true> of the entries and Yarn nodes that can be read, whether or not they load
---@field lines table<string, string[]> of the files that a place was looked for in
---@field usage tw.check.Usage
---@field findings tw.check.Findings
local Project = {}
Project.__index = Project

---@return table lists that come into being when they are first asked for
local function lists()
  return setmetatable({}, {
    __index = function(all, key)
      all[key] = {}
      return all[key]
    end,
  })
end

---@param file tw.InspectedFile
function Project:add_file(file)
  table.insert(self.files[file.kind], file)
  if file.kind == "code" then table.insert(self.code[file.plugin], self:text_of(file)) end
  if file.kind == "unread" then self.usage:allow_words(self:text_of(file)) end
end

---What a prove.yaml names is in use: the host starts its entries, and its expressions read flags and items.
---@param use tw.IndexEntry
function Project:note_proof_use(use)
  if use.kind == "entry" and use.role == "starts" then self.usage:allow({ "tells" }, { use.name }) end
  for name in (use.kind == "claim" and use.name or ""):gmatch '"([^"]*)"' do
    self.usage:allow({ "reads", "needs" }, { name })
  end
end

---@param engine tw.Engine
---@param inspection tw.Inspection
---@return tw.check.Project
function Project.new(engine, inspection)
  local project = setmetatable({ engine = engine, inspection = inspection, titles = {}, lines = {} }, Project)
  project.ignored = {}
  project.files, project.code, project.handlers = lists(), lists(), lists()
  project.usage, project.findings = Usage.new(), Findings.new()
  for _, file in ipairs(inspection.files) do
    project:add_file(file)
  end
  for _, definition in ipairs(inspection.definitions) do
    if definition.kind == "ignore" then table.insert(project.ignored, definition) end
  end
  for _, use in ipairs(inspection.uses) do
    project:note_proof_use(use)
  end
  for _, plugin in ipairs(inspection.plugins) do
    for _, definition in ipairs(plugin.definitions) do
      local handler = definition --[[@as tw.check.Handler]]
      handler.plugin = plugin
      if not definition.replaced_by then project.handlers[definition.kind][definition.name] = handler end
    end
  end
  return project
end

---@param file tw.InspectedFile
---@return string text empty if it cannot be read
function Project:text_of(file) return self.engine:read_text(file.path) or "" end

---@param path string
---@param number integer
---@return string?
function Project:line(path, number)
  if not self.lines[path] then
    self.lines[path] = {}
    for line in (self.engine:read_text(path) or ""):gmatch "([^\n]*)\n?" do
      table.insert(self.lines[path], line)
    end
  end
  return self.lines[path][number]
end

---@param place table with a `file`, that has a line but no column
---@return tw.Placed place of all that line's text
function Project:whole_line(place)
  local line = place.file and place.line and self:line(place.file, place.line) or ""
  local first, last = line:find "%S" or 1, (utf8.len(line) or #line) + 1
  return { file = place.file, line = place.line, column = first, end_line = place.line, end_column = last }
end

---As in the engine, a shipped definition gives way to one of another kind.
---@param name string
---@param kinds string[] the likeliest first
---@return tw.check.Handler?
function Project:handler(name, kinds)
  local found
  for _, kind in ipairs(kinds) do
    if not found or found.plugin.shipped then found = self.handlers[kind][name] or found end
  end
  return found
end

return Project
