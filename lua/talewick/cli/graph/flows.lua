-- Draws a graph story from the index, with a cluster for each flow.

local BRANCH_WORDS = { ["then"] = "then", ["else"] = "else", fallback = "[nothing to offer]" }

---@param step tw.IndexEntry
---@return string[]
local function label_of(step)
  if step.kind == "dialogue" then return { (step.speaker and step.speaker .. ": " or "") .. (step.text or "") } end
  return step.assignments or { step.text or step.kind }
end

---@param step tw.IndexEntry
---@param branch table one of its `branches`
---@return string[]
local function branch_label(step, branch)
  local label = { step.kind == "call" and "on return" or branch.text or BRANCH_WORDS[branch.field] }
  if branch.condition then table.insert(label, "[if " .. branch.condition .. "]") end
  if branch.once then table.insert(label, "[once]") end
  return label
end

---Graphviz decides which edges point back up from the order of the nodes, so they go in the order that play meets them:
---from the start, then from each entry, and then any that nothing leads to.
---@param index tw.Inspection
---@param story tw.IndexEntry
---@param start tw.IndexEntry?
---@return tw.IndexEntry[] steps those that are nodes
local function in_playing_order(index, story, start)
  local ordered, is_met, visited = {}, {}, 0
  local function meet(number)
    if index.steps[number].kind and not is_met[number] then
      ordered[#ordered + 1], is_met[number] = index.steps[number], true
    end
  end
  local function explore(number)
    meet(number)
    while visited < #ordered do
      visited = visited + 1
      for at in ipairs(ordered[visited].branches) do
        meet(ordered[visited].onward[at])
      end
    end
  end
  if start then explore(start.step) end
  for _, number in ipairs(story.entries) do
    explore(index.definitions[number].step)
  end
  for _, number in ipairs(story.steps) do
    explore(number)
  end
  return ordered
end

---@param drawing tw.graph.Drawing
---@return fun(step: tw.IndexEntry): tw.graph.Drawing
local function cluster_finder(drawing)
  local clusters = {}
  return function(step)
    if not step.flow then return drawing end
    clusters[step.flow] = clusters[step.flow] or drawing:cluster("flow", { step.flow })
    return clusters[step.flow]
  end
end

---@param drawing tw.graph.Drawing
---@param index tw.Inspection of a project that loads
---@param story tw.IndexEntry its definition
---@param entries table<string, string> gains the drawn node of each entry, by name
---@param options { starts: boolean? } whether play begins at this story's `start`
return function(drawing, index, story, entries, options)
  local start, cluster_of, drawn = options.starts and index.definitions[story.start] or nil, cluster_finder(drawing), {}
  local ordered = in_playing_order(index, story, start)
  for _, step in ipairs(ordered) do
    drawn[step] = cluster_of(step):node(step.kind, label_of(step))
  end
  for _, number in ipairs(story.entries) do
    local entry = index.definitions[number]
    local first, name = index.steps[entry.step], entry.name or ""
    drawn[entry] = cluster_of(first):node(entry == start and "start" or "entry", { name })
    entries[name] = drawn[entry]
    drawing:edge(drawn[entry], drawn[first], "plain")
  end
  for _, step in ipairs(ordered) do
    if step.entry then drawing:edge(drawn[step], drawn[index.definitions[step.entry]], step.kind) end
    for at, branch in ipairs(step.branches) do
      -- Each ending has a mark of its own: a shared one would draw long edges across the flow.
      local to = drawn[index.steps[step.onward[at]]] or cluster_of(step):node("end", { "end" })
      drawing:edge(drawn[step], to, "plain", branch_label(step, branch))
    end
  end
end
