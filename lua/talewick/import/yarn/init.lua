-- Turns a Yarn file into a story graph, for tools that read those.
local Graph = require "talewick.import.yarn.graph"
local common = require "talewick.cli.common"
local disk = require "talewick.disk"
local files = require "talewick.cli.files"
local json = require "talewick.json"
local statements = require "talewick.import.yarn.statements"
local tw = require "talewick"

-- The file is given to the engine under this path, whatever it is called, so that nothing beside it is read.
local PATH = "imported:/story.yarn"

---@param options table
---@return tw.Inspection
local function inspect(options)
  local bytes = files.read(options.file)
  local function read(path) return path == PATH and bytes or files.read(path) end
  local reader = { read = read, list = disk.list }
  local engine <close> = common.need(tw.new { plugins = options.plugins, without = options.without, reader = reader })
  local inspection = common.need(engine:inspect(PATH))
  for _, problem in ipairs(inspection.problems) do
    if problem.file == PATH then
      local message = problem.message:gsub(PATH, function() return options.file end)
      error(common.problem(problem.code, message, options.file, problem.line), 0)
    end
  end
  return inspection
end

---@param plugins tw.Plugin[]
---@return table<string, table<string, table>>
local function declarations_of(plugins)
  local defined = { action = {}, command = {}, func = {} }
  for _, plugin in ipairs(plugins) do
    for _, definition in ipairs(plugin.definitions) do
      local kind = defined[definition.kind == "condition" and "func" or definition.kind]
      if kind then kind[definition.name] = definition.declaration end
    end
  end
  return defined
end

---@param graph tw.import.Graph
---@param index tw.Inspection
---@return tw.IndexEntry[] nodes
local function declare(graph, index)
  local nodes = {}
  for _, use in ipairs(index.uses) do
    graph.has_detours = graph.has_detours or use.file == PATH and use.role == "detours"
    if use.kind == "node" and use.role == "names" and use.name then graph.counted[use.name] = true end
  end
  for _, definition in ipairs(index.definitions) do
    local name, kind = definition.name, definition.file == PATH and not definition.is_empty and definition.kind
    graph.place = definition
    if kind == "node" then
      if definition.whens then graph:refuse(definition, "a line group or a node group") end
      table.insert(nodes, definition)
      graph:add("entries", { id = name, name = name, flowRef = name })
      if definition.is_untracked then graph.counted[name] = nil end
    elseif kind == "variable" and definition.is_smart then
      graph.smart[name] = definition.value
    elseif kind == "variable" then
      graph:variable(name, definition.value)
    end
  end
  return nodes
end

---@param options table those of `talewick import`
---@return string json
---@return fun(line: integer): table origin the place in the Yarn that a line of it comes from
return function(options)
  local inspection = inspect(options)
  local graph = Graph.new(options.file, options.lang or "en", declarations_of(inspection.plugins))
  for index, node in ipairs(declare(graph, inspection)) do
    graph.flow, graph.count, graph.place = node.name, 0, node
    graph.lists.entries[index].nodeRef = statements.convert(graph, node.body).nodeRef
  end
  local start = graph.ids[graph.lists.entries].Start or graph.lists.entries[1]
  if not start then graph:refuse({ line = 1, column = 1 }, "a program with no statement") end
  local text = json.encode(graph:story(start.id), "") .. "\n"
  return text, function(line) return graph:origin_of_line(text, line) end
end
