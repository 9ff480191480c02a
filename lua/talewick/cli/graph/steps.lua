-- What each kind of node in a graph story says, and where it leads.
local collections = require "talewick.cli.graph.collections"

---@class tw.graph.Way
---@field node string? where it leads; with neither this nor `entry`, to the end
---@field entry string?
---@field style string
---@field label string[]?

---@param continuation table
---@param label string[]?
---@return tw.graph.Way
local function onward(continuation, label)
  return { node = continuation.kind == "node" and continuation.nodeRef or nil, style = "plain", label = label }
end

---@type table<string, fun(node: table, wording: tw.graph.Wording): string[], tw.graph.Way[]>
local steps = {}

function steps.dialogue(node, wording)
  local speaker = node.speakerRef and wording:name("characters", node.speakerRef) .. ": " or ""
  return { speaker .. wording:text(node.text) }, { onward(node.continuation) }
end

function steps.choice(node, wording)
  local ways = {}
  for _, option in collections.each(node.options) do
    local label = { wording:text(option.text) }
    if option.condition then table.insert(label, "[if " .. wording:expression(option.condition) .. "]") end
    if option.once then table.insert(label, "[once]") end
    ways[#ways + 1] = onward(option.continuation, label)
  end
  if node.fallback then table.insert(ways, onward(node.fallback, { "[nothing to offer]" })) end
  return { "choice" }, ways
end

function steps.condition(node, wording)
  return { wording:expression(node.condition) }, { onward(node["then"], { "then" }), onward(node["else"], { "else" }) }
end

function steps.set(node, wording)
  local label = {}
  for index, assignment in ipairs(node.assignments) do
    label[index] = wording:name("variables", assignment.variableRef) .. " = " .. wording:expression(assignment.value)
  end
  return label, { onward(node.continuation) }
end

function steps.command(node, wording)
  local ways, handled = {}, collections.by_id(node.outcomes)
  for id, outcome in collections.each(wording:action_part(node, "outcomes")) do
    if handled[id] then table.insert(ways, onward(handled[id].continuation, { outcome.name or id })) end
  end
  return { wording:action(node) }, ways
end

function steps.jump(node) return { "jump" }, { { entry = node.target.entryRef, style = "jump" } } end

function steps.call(node)
  return { "call" }, { { entry = node.target.entryRef, style = "call" }, onward(node.continuation, { "on return" }) }
end

steps["return"] = function() return { "return" }, {} end
steps["end"] = function() return { "end" }, {} end

return steps
