-- Translates all that some lists reach. A generator that reads a variable is translated again whenever the variable is
-- found to hold something more, until nothing changes.
local nodes = require "talewick.import.perchance.nodes"
local problem = require "talewick.import.perchance.problem"
local values = require "talewick.import.perchance.values"
local write_generator = require "talewick.import.perchance.generators"

---One table of the result. An index is a list that stands for the entries of a node, so that one can be kept.
---@class tw.perchance.Unit
---@field program tw.perchance.Program
---@field kind "generator"|"list"|"index"
---@field node tw.perchance.Node
---@field name string
---@field entries tw.import.Entry[]
---@field needs tw.perchance.Unit[]
---@field problem tw.perchance.Problem? the first in its own text
---@field has_marks boolean? whether its own text has {a} or {s}
---@field sets_variables boolean?
---@field is_queued boolean?
local Unit = {}
Unit.__index = Unit

---@class tw.perchance.Variable
---@field stack string whose top is its value
---@field type tw.perchance.Type
---@field is_set boolean?
---@field readers table<tw.perchance.Unit|integer, tw.perchance.Unit|true> in order, and as a set

---@class tw.perchance.Program
---@field files tw.perchance.Files
---@field start tw.perchance.Node
---@field units tw.perchance.Unit[]
---@field used table<tw.perchance.Node, true> the nodes that were printed or named
---@field private by_node table<string, table<tw.perchance.Node, tw.perchance.Unit>> for each kind
---@field private variables table<string, tw.perchance.Variable>
---@field private queue tw.perchance.Unit[]
local Program = {}
Program.__index = Program

---@param unit tw.perchance.Unit
function Program:enqueue(unit)
  if not unit.is_queued then table.insert(self.queue, unit) end
  unit.is_queued = true
end

---@param kind string
---@param node tw.perchance.Node
---@return tw.perchance.Unit
function Program:unit(kind, node)
  local unit = self.by_node[kind][node]
  if unit then return unit end
  local name = kind == "index" and nodes.name_under(node, "entries") or nodes.name(node)
  unit = setmetatable({ program = self, kind = kind, node = node, name = name, needs = {}, entries = {} }, Unit)
  self.by_node[kind][node], self.units[#self.units + 1] = unit, unit
  self:enqueue(unit)
  return unit
end

---@param file tw.perchance.File
---@param name string
---@return tw.perchance.Variable
function Program:variable(file, name)
  local stack = file == self.files.main and name or file.name .. " " .. name
  self.variables[stack] = self.variables[stack] or { stack = stack, type = {}, readers = {} }
  return self.variables[stack]
end

---@param importer tw.perchance.File
---@param name string
---@param at integer
---@return tw.perchance.Node root
function Program:import(importer, name, at)
  local root = self.files:import(importer, name, at).root
  root.name = root.name or nodes.name_under(self.files.main.root, "import " .. name)
  root.prefix = root.prefix or root.name .. "."
  return root
end

---Notes that this unit uses another.
---@param kind string
---@param node tw.perchance.Node
---@return string name
function Unit:need(kind, node)
  table.insert(self.needs, self.program:unit(kind, node))
  return self.needs[#self.needs].name
end

---@param found tw.perchance.Problem?
function Unit:note_problem(found) self.problem = self.problem or found end

---Refuses a node that cannot be used at all.
---@param node tw.perchance.Node
function Unit:check(node)
  local rewriter = node.file.root.members["$preprocess"]
  if rewriter then problem.unsupported(node.file, rewriter.at, "$preprocess, which rewrites the generator,") end
  if node.is_function or node.misindented then nodes.items(node) end
  self.program.used[node], self.program.used[node.top or node] = true, true
end

---@param file tw.perchance.File
---@param name string
---@return tw.perchance.Variable
function Unit:read_variable(file, name)
  local variable = self.program:variable(file, name)
  if not variable.readers[self] then table.insert(variable.readers, self) end
  variable.readers[self] = true
  return variable
end

---@param file tw.perchance.File
---@param name string
---@param type tw.perchance.Type
---@return tw.perchance.Variable
function Unit:set_variable(file, name, type)
  local variable = self.program:variable(file, name)
  if values.widen(variable.type, type) or not variable.is_set then
    for _, reader in ipairs(variable.readers) do
      self.program:enqueue(reader)
    end
  end
  variable.is_set, self.sets_variables = true, true
  return variable
end

---@param unit tw.perchance.Unit
---@return tw.import.Entry[]
local function write_list(unit)
  local survey, entries = nodes.survey(unit.node), {}
  for index, item in ipairs(nodes.items(unit.node)) do
    local entry = { text = survey.texts and survey.texts[index], weight = survey.weights[index] }
    if unit.kind == "index" then
      entry.fields = entry.text and { { "value", entry.text } }
      entry.text = entry.text and tostring(index) or nodes.name(item)
    end
    entries[#entries + 1] = entry.weight > 0 and entry or nil
  end
  return entries
end

---@param files tw.perchance.Files
---@param start tw.perchance.Node
---@param others tw.perchance.Node[] more lists to translate
---@return tw.perchance.Program
---@return table<tw.perchance.Node, tw.perchance.Unit> units of the start and the others
function Program.translate(files, start, others)
  local program = setmetatable({ files = files, start = start, units = {}, variables = {}, queue = {} }, Program)
  program.by_node, program.used = { generator = {}, list = {}, index = {} }, {}
  local roots = { [start] = program:unit("generator", start) }
  for _, node in ipairs(others) do
    local _, is_plain = problem.catch(nodes.is_plain_list, node)
    roots[node] = program:unit(is_plain and "list" or "generator", node)
  end
  for _, unit in ipairs(program.queue) do
    unit.is_queued, unit.problem, unit.needs = false, nil, {}
    local found, entries = problem.catch(unit.kind == "generator" and write_generator or write_list, unit)
    unit:note_problem(found)
    unit.entries = entries or {}
  end
  return program, roots
end

---For each unit that has a field or needs one that has, at any distance, the value of the nearest.
---@param field string
---@return table<tw.perchance.Unit, any>
function Program:inherited(field)
  local users, found, queue = {}, {}, {}
  for _, unit in ipairs(self.units) do
    for _, needed in ipairs(unit.needs) do
      users[needed] = users[needed] or {}
      table.insert(users[needed], unit)
    end
    found[unit], queue[#queue + 1] = unit[field], unit[field] and unit
  end
  for _, unit in ipairs(queue) do
    for _, user in ipairs(users[unit] or {}) do
      queue[#queue + 1], found[user] = not found[user] and user or nil, found[user] or found[unit]
    end
  end
  return found
end

return Program
