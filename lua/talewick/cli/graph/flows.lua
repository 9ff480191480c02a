-- Draws a graph story, with a cluster for each flow.
local Wording = require "talewick.cli.graph.wording"
local collections = require "talewick.cli.graph.collections"
local steps = require "talewick.cli.graph.steps"

---@class tw.graph.Step
---@field kind string
---@field flow any as written, since the engine does not read it
---@field label string[]
---@field ways tw.graph.Way[]
---@field drawn string?

---@param story table
---@return table<string, tw.graph.Step>
local function read_steps(story)
  local wording, read = Wording.new(story), {}
  for id, node in collections.each(story.execution.nodes) do
    local label, ways = steps[node.kind](node, wording)
    read[id] = { kind = node.kind, flow = node.flowRef, label = label, ways = ways }
  end
  return read
end

---Graphviz decides which edges point back up from the order of the nodes, so they go in the order that play meets them.
---@param by_id table<string, tw.graph.Step>
---@param roots string[]
---@return tw.graph.Step[]
local function in_playing_order(by_id, roots)
  local ordered, is_met, visited = {}, {}, 0
  local function meet(id)
    if id and not is_met[id] then
      ordered[#ordered + 1], is_met[id] = by_id[id], true
    end
  end
  for _, root in ipairs(roots) do
    meet(root)
    while visited < #ordered do
      visited = visited + 1
      for _, way in ipairs(ordered[visited].ways) do
        meet(way.node)
      end
    end
  end
  return ordered
end

---@param execution table
---@param start table?
---@return string[] ids the start's node, then those of the entries, then all, for any that nothing leads to
local function roots_of(execution, start)
  local roots = { start and collections.by_id(execution.entries)[start.entryRef].nodeRef }
  for _, entry in collections.each(execution.entries) do
    roots[#roots + 1] = entry.nodeRef
  end
  for id in collections.each(execution.nodes) do
    roots[#roots + 1] = id
  end
  return roots
end

---@param drawing tw.graph.Drawing
---@return fun(step: tw.graph.Step): tw.graph.Drawing
local function cluster_finder(drawing)
  local clusters = {}
  return function(step)
    if type(step.flow) ~= "string" and type(step.flow) ~= "number" then return drawing end
    clusters[step.flow] = clusters[step.flow] or drawing:cluster("flow", { tostring(step.flow) })
    return clusters[step.flow]
  end
end

---@param drawing tw.graph.Drawing
---@param story table
---@param entries table<string, string> gains the drawn node of each entry, by name
---@param start table? the story's `start`, if play begins there
return function(drawing, story, entries, start)
  local by_id, cluster_of, own_entries = read_steps(story), cluster_finder(drawing), {}
  local ordered = in_playing_order(by_id, roots_of(story.execution, start))
  for _, step in ipairs(ordered) do
    step.drawn = cluster_of(step):node(step.kind, step.label)
  end
  for id, entry in collections.each(story.execution.entries) do
    local name, first = entry.name ~= "" and entry.name or id, by_id[entry.nodeRef]
    local style = start and start.entryRef == id and "start" or "entry"
    own_entries[id] = cluster_of(first):node(style, { name })
    entries[name] = own_entries[id]
    drawing:edge(own_entries[id], first.drawn, "plain")
  end
  for _, step in ipairs(ordered) do
    for _, way in ipairs(step.ways) do
      -- Each ending has a mark of its own: a shared one would draw long edges across the flow.
      local to = own_entries[way.entry] or way.node and by_id[way.node].drawn or cluster_of(step):node("end", { "end" })
      drawing:edge(step.drawn, to, way.style, way.label)
    end
  end
end
