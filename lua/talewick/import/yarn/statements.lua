-- Yarn's statements as nodes of a story graph. A list is made from its end, so that each node knows what follows.
local expressions = require "talewick.import.yarn.expressions"

local convert, literal, operation = expressions.convert, expressions.literal, expressions.operation

local statements = {}

---@param graph tw.import.Graph
---@param line table
---@param parts (string|table)[] texts and expressions
---@return table
local function text_of(graph, line, parts)
  local segments, placeholders, bindings = {}, {}, nil
  for index, part in ipairs(parts) do
    if type(part) == "string" then
      if part:gsub("\\%[", ""):find "%[" then graph:refuse(line, "markup") end
      segments[index] = { kind = "text", text = part:gsub("\\([%[%]:])", "%1") }
    else
      local id, value = "value" .. #placeholders, part
      segments[index], bindings = { kind = "placeholder", placeholderRef = id }, bindings or {}
      placeholders[#placeholders + 1] = { id = id, name = id, valueType = expressions.value_type(value.type) }
      bindings[id] = convert(graph, value)
    end
  end
  local messages = { [graph.language] = { segments = segments } }
  local text = graph:add("texts", { id = line.shadows or line.id, placeholders = placeholders, messages = messages })
  return { textRef = text.id, bindings = bindings }
end

---@param graph tw.import.Graph
---@param branch table
---@return table? condition
local function condition_of(graph, branch)
  local all = branch.once and operation("not", graph:variable("once " .. branch.once, false))
  local test = branch.test and convert(graph, branch.test)
  return all and test and operation("and", all, test) or all or test
end

---@param graph tw.import.Graph
---@param branch table
---@param body table
---@return table continuation that spends the branch's `once`, if it has one, and then runs its body
local function entering(graph, branch, body)
  return branch.once and graph:set(graph:variable("once " .. branch.once, false), literal(true), body) or body
end

---@param graph tw.import.Graph
---@param branch table
---@param body table
---@param otherwise table
---@return table continuation
local function guarded(graph, branch, body, otherwise)
  body = entering(graph, branch, body)
  local test = condition_of(graph, branch)
  return test and graph:node { kind = "condition", condition = test, ["then"] = body, ["else"] = otherwise } or body
end

---@type table<string, fun(graph: tw.import.Graph, statement: table, onward: table): table>
local forms = {}

function forms.line(graph, line, onward)
  local parts, node = { table.unpack(line.parts) }, { kind = "dialogue", continuation = onward }
  local name, rest = (type(parts[1]) == "string" and parts[1] or ""):match "^([^:%[\\]-[^:%[\\ ]) *:%s*(.*)$"
  if name then
    node.speakerRef, parts[1] = graph:add("characters", { id = name, name = name }).id, rest
  end
  node.text = text_of(graph, line, parts)
  return guarded(graph, line, graph:node(node), onward)
end

function forms.options(graph, group, onward)
  local options = {}
  for index, line in ipairs(group.body) do
    options[index] = { id = line.id, text = text_of(graph, line, line.parts), condition = condition_of(graph, line) }
    options[index].continuation = entering(graph, line, statements.convert(graph, line.body, onward))
  end
  return graph:node { kind = "choice", options = options, fallback = onward }
end

forms["if"] = function(graph, statement, onward)
  local otherwise = onward
  for index = #statement.body, 1, -1 do
    local clause = statement.body[index]
    otherwise = guarded(graph, clause, statements.convert(graph, clause.body, onward), otherwise)
  end
  return otherwise
end
forms.once = forms["if"]

function forms.set(graph, set, onward)
  return graph:set({ variableRef = set.name }, convert(graph, set.value), onward)
end

---@param graph tw.import.Graph
---@param onward table
---@return table
local function leaving(graph, onward)
  return graph.counted[graph.flow] and graph:increase(graph:visits(graph.flow), 1, onward) or onward
end

---@param graph tw.import.Graph
---@param transfer table
---@return table
local function target_of(graph, transfer)
  if not graph.ids[graph.lists.entries][transfer.name] then
    graph:refuse(transfer, "a computed or unknown target")
  end
  return { flowRef = transfer.name, entryRef = transfer.name }
end

-- A graph cannot return with no call, or forget its calls, so a variable counts the detours that are still wanted.
function forms.jump(graph, jump)
  local node = graph:node { kind = "jump", target = target_of(graph, jump) }
  return leaving(graph, graph.has_detours and graph:set(graph:variable("open detours", 0), literal(0), node) or node)
end

function forms.detour(graph, detour, onward)
  local open = graph:variable("open detours", 0)
  local back = graph:increase(open, -1, onward)
  return graph:increase(open, 1, graph:node { kind = "call", target = target_of(graph, detour), continuation = back })
end

function forms.stop(graph) return leaving(graph, graph:node { kind = "end" }) end

forms["return"] = function(graph)
  if not graph.has_detours then return forms.stop(graph, {}, {}) end
  local node = { kind = "condition", condition = operation(">", graph:variable("open detours", 0), literal(0)) }
  node["then"], node["else"] = graph:node { kind = "return" }, { kind = "end" }
  return leaving(graph, graph:node(node))
end

---@param graph tw.import.Graph
---@param name string
---@param sort string
---@param word string
---@return table input
---@return table argument
local function argument_of(graph, name, sort, word)
  local number = (sort:find "^integer" or sort:find "^number") and tonumber(word)
  local argument = literal(number or word)
  if sort:find "^boolean" then argument = literal(word:lower() == "true") end
  if sort:find "^item" then graph:item(word) end
  return { id = name, name = name, valueType = { kind = argument.value.type } }, argument
end

---@param args table<string, string> an action's
---@return string? name of the one that a single word gives: the only one, or the only one that is required
---@return boolean is_clear whether there is no doubt of that
local function only_argument(args)
  local all, required = {}, {}
  for name, sort in pairs(args) do
    all[#all + 1], required[#required + 1] = name, not sort:find "%?$" and name or nil
  end
  local candidates = required[1] and required or all
  return candidates[1], not candidates[2]
end

---Any other command becomes an action for the host, with the words as `text`.
function forms.command(graph, command, onward)
  if command.parts[2] or type(command.parts[1]) ~= "string" then
    graph:refuse(command, "a command with an {expression}")
  end
  local key, rest = command.parts[1]:match "^(%S+)%s*(.-)%s*$"
  local action = graph.defined.action[key] or { args = { text = "string" }, outcomes = { "Done" } }
  local name, is_clear = only_argument(action.args or {})
  local sort = name and action.args[name]
  local lacks_word = sort and rest == "" and not sort:find "%?$"
  local is_plain = not graph.defined.action[key] or is_clear and not lacks_word and not rest:find '[%s"=]'
  if graph.defined.command[key] or not action.outcomes or not is_plain then
    graph:refuse(command, "this call of " .. key)
  end
  local node, signature = { kind = "command", commandRef = key, outcomes = {} }, { id = key, key = key, outcomes = {} }
  if name and sort and (rest ~= "" or not graph.defined.action[key]) then
    local input, argument = argument_of(graph, name, sort, rest)
    signature.inputs, node.arguments = { input }, { [name] = argument }
  end
  for index, outcome in ipairs(action.outcomes) do
    local noted = graph.defined.action[key] and graph:set(graph:variable("last outcome", ""), literal(outcome), onward)
    signature.outcomes[index], node.outcomes[index] =
      { id = outcome, name = outcome }, { id = outcome, continuation = noted or onward }
  end
  graph:add("commands", signature)
  return graph:node(node)
end

local UNSUPPORTED = { items = "a line group or a node group", call = "<<call>>" }

---@param graph tw.import.Graph
---@param list table[]
---@param onward table? nothing for the body of a node
---@return table continuation
function statements.convert(graph, list, onward)
  onward = onward or forms["return"](graph, {}, {})
  local outer = graph.place
  for index = #list, 1, -1 do
    local statement = list[index]
    graph.place = statement
    if UNSUPPORTED[statement.kind] then graph:refuse(statement, UNSUPPORTED[statement.kind]) end
    onward = forms[statement.kind](graph, statement, onward)
  end
  graph.place = outer
  return onward
end

return statements
