-- A story graph while it is being made from Yarn.
local common = require "talewick.cli.common"
local expressions = require "talewick.import.yarn.expressions"

---@class tw.import.Graph
---@field path string
---@field language string
---@field defined table<string, table<string, table>> the plugins' declarations, by kind and name
---@field smart table<string, table> the definitions of smart variables
---@field lists table<string, table[]> each collection of the story
---@field ids table<table, table<string, table>> their members by id
---@field place table the node, variable or statement being converted
---@field origins table<table, table> the place that each member came from
---@field flow string the Yarn node being converted
---@field count integer of the nodes made for it
---@field has_detours boolean
---@field counted table<string, true> the nodes whose visits are asked about
local Graph = {}
Graph.__index = Graph

---@param path string
---@param language string
---@param defined table
---@return tw.import.Graph
function Graph.new(path, language, defined)
  local graph = { path = path, language = language, defined = defined, smart = {}, lists = {}, ids = {}, counted = {} }
  graph.place, graph.origins = { line = 1, column = 1 }, {}
  for name in ("nodes entries variables commands texts characters items"):gmatch "%S+" do
    graph.lists[name] = {}
    graph.ids[graph.lists[name]] = {}
  end
  return setmetatable(graph, Graph)
end

---@param place table
---@param what string
function Graph:refuse(place, what)
  local message = "a story graph cannot hold " .. what .. "; `talewick play` takes this file as it is"
  local problem = common.problem("Unsupported", message, self.path, place.line)
  problem.column = place.column
  error(problem, 0)
end

---Adds the member unless its id is there.
---@param collection string
---@param member table
---@return table member the one that the collection has
function Graph:add(collection, member)
  local list = self.lists[collection]
  if not self.ids[list][member.id] then
    self.ids[list][member.id], list[#list + 1], self.origins[member] = member, member, self.place
  end
  return self.ids[list][member.id]
end

---@param node table
---@return table continuation that leads to it
function Graph:node(node)
  self.count = self.count + 1
  node.id, node.flowRef = self.flow .. "-" .. self.count, self.flow
  return { kind = "node", nodeRef = self:add("nodes", node).id }
end

---@param name string
---@param initial boolean|number|string
---@return table expression that reads it
function Graph:variable(name, initial)
  local value = expressions.literal(initial).value
  self:add("variables", { id = name, name = name, valueType = { kind = value.type }, initialValue = value })
  return { kind = "variable", variableRef = name }
end

---@param title string
---@return table
function Graph:visits(title)
  self.counted[title] = true
  return self:variable("visits of " .. title, 0)
end

---@param key string
function Graph:item(key) self:add("items", { id = key, key = key, name = key }) end

---@param variable table an expression that reads it
---@param value table
---@param onward table
---@return table continuation
function Graph:set(variable, value, onward)
  local assignment = { variableRef = variable.variableRef, value = value }
  return self:node { kind = "set", assignments = { assignment }, continuation = onward }
end

---@param variable table
---@param by integer
---@param onward table
---@return table continuation
function Graph:increase(variable, by, onward)
  return self:set(variable, expressions.operation("+", variable, expressions.literal(by)), onward)
end

---@param start string
---@return table
function Graph:story(start)
  local lists = self.lists
  local execution = { maxCallDepth = self.has_detours and 1000 or nil, entries = lists.entries, nodes = lists.nodes }
  execution.variables, execution.commands = lists.variables, lists.commands
  return {
    start = { flowRef = start, entryRef = start },
    language = self.language,
    execution = execution,
    content = { characters = lists.characters, items = lists.items, texts = lists.texts },
  }
end

---The place in the Yarn that a line of the story comes from. Collections are two levels deep, and members three.
---@param text string the story as JSON, laid out over lines
---@param number integer
---@return table place
function Graph:origin_of_line(text, number)
  local list, index, lines = {}, 0, text:gmatch "[^\n]*"
  for _ = 1, number do
    local line = lines() or ""
    local collection = self.lists[line:match '^    "(%l+)": %[']
    if collection then
      list, index = collection, 0
    elseif line == "      {" then
      index = index + 1
    end
  end
  return self.origins[list[index]] or { line = 1, column = 1 }
end

return Graph
