-- Turns a Yarn file into a story graph, for tools that read those.
local Graph = require "talewick.import.yarn.graph"
local common = require "talewick.cli.common"
local expressions = require "talewick.import.yarn.expressions"
local json = require "talewick.json"
local parse = require "talewick.yarn.parser"
local statements = require "talewick.import.yarn.statements"

---@param engine tw.Engine
---@return table<string, table<string, table>>
local function declarations_of(engine)
  local defined = { action = {}, command = {}, func = {} }
  for _, plugin in ipairs(common.need(engine:plugins())) do
    for _, definition in ipairs(plugin.definitions) do
      local kind = defined[definition.kind == "condition" and "func" or definition.kind]
      if kind then kind[definition.name] = definition.declaration end
    end
  end
  return defined
end

---@param tree any
---@param visit fun(part: table)
local function walk(tree, visit)
  if type(tree) ~= "table" then return end
  visit(tree)
  for _, part in pairs(tree) do
    walk(part, visit)
  end
end

---@param graph tw.import.Graph
---@param program table
local function declare(graph, program)
  walk(program, function(part)
    graph.has_detours = graph.has_detours or part.kind == "detour"
    local is_visit = part.op == "call" and (part.name == "visited" or part.name == "visited_count")
    if is_visit and part.operands[1].value then graph.counted[part.operands[1].value] = true end
  end)
  for _, node in ipairs(program.nodes) do
    graph.place = node
    graph:add("entries", { id = node.name, name = node.name, flowRef = node.name })
    graph.counted[node.name] = node.is_tracked and graph.counted[node.name] or nil
  end
  for _, variable in ipairs(program.variables) do
    local value = variable.value
    graph.place = variable
    graph.smart[variable.name] = variable.is_smart and value or nil
    if not variable.is_smart then
      graph:variable(variable.name, value.operands and -value.operands[1].value or value.value)
    end
  end
end

---@param engine tw.Engine
---@param path string
---@param language string?
---@return string json
---@return fun(line: integer): table origin the place in the Yarn that a line of it comes from
return function(engine, path, language)
  local graph = Graph.new(path, language or "en", declarations_of(engine))
  local file = { path = path, text = common.need(engine:read_text(path)) }
  local program = parse { files = { file }, version = 3, functions = expressions.signatures(), variables = {} }
  for _, problem in ipairs(program.problems) do
    if problem.code then error(common.problem(problem.code, problem.message, path, problem.line), 0) end
  end
  declare(graph, program)
  for index, node in ipairs(program.nodes) do
    graph.flow, graph.count, graph.place = node.name, 0, node
    graph.lists.entries[index].nodeRef = statements.convert(graph, node.body).nodeRef
  end
  local start = graph.ids[graph.lists.entries].Start or graph.lists.entries[1]
  if not start then graph:refuse({ line = 1, column = 1 }, "a program with no statement") end
  local text = json.encode(graph:story(start.id), "") .. "\n"
  return text, function(line) return graph:origin_of_line(text, line) end
end
