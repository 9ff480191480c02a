-- Draws a Yarn program: a node for each title, and the jumps and detours between them.

---A node with no statements is no part of the program.
---@param index tw.Inspection
---@param paths table<string, true> of the Yarn files
---@return tw.IndexEntry[][] groups the nodes of each title, in the order written
local function groups_in(index, paths)
  local groups, by_title = {}, {}
  for _, node in ipairs(index.definitions) do
    if node.kind == "node" and paths[node.file] and not node.is_empty then
      by_title[node.name] = by_title[node.name] or {}
      if not by_title[node.name][1] then table.insert(groups, by_title[node.name]) end
      table.insert(by_title[node.name], node)
    end
  end
  return groups
end

---@param node tw.IndexEntry
---@param heading string
---@return string[]
local function label_of(node, heading)
  local label = { heading }
  for _, when in ipairs(node.whens or {}) do
    label[#label + 1] = "[when " .. when .. "]"
  end
  label[#label + 1] = node.first_line and "“" .. node.first_line .. "”"
  return label
end

---@param drawing tw.graph.Drawing
---@param group tw.IndexEntry[]
---@param drawn table<string|tw.IndexEntry, string> gains what is drawn, by node and by each name that leads to it
local function draw_title(drawing, group, drawn)
  local title = group[1].name
  if not group[1].whens then
    drawn[title] = drawing:node("dialogue", label_of(group[1], title))
    drawn[group[1]] = drawn[title]
    return
  end
  local cluster = drawing:cluster("flow", { "group" })
  drawn[title] = cluster:node("choice", { title })
  for _, member in ipairs(group) do
    drawn[member] = cluster:node("dialogue", label_of(member, member.subtitle or ""))
    if member.subtitle then drawn[title .. "." .. member.subtitle] = drawn[member] end
    drawing:edge(drawn[title], drawn[member], "member")
  end
end

---@param drawing tw.graph.Drawing
---@param transfer tw.IndexEntry
---@param drawn table<string|tw.IndexEntry, string>
---@return string
local function target_of(drawing, transfer, drawn)
  local name = transfer.name
  if not name then return drawing:node("computed", { "[computed]", transfer.source:match "{.*}" }) end
  drawn[name] = drawn[name] or drawing:node("unknown", { name, "[unknown]" })
  return drawn[name]
end

local STYLES = { jumps = "plain", detours = "call" }

---@param drawing tw.graph.Drawing
---@param index tw.Inspection
---@param paths table<string, true> of the Yarn files to draw
---@param entries table<string, string> gains the drawn node of each title
---@param options { starts: boolean } whether play begins here
return function(drawing, index, paths, entries, options)
  local groups, drawn = groups_in(index, paths), {}
  local start = options.starts and groups[1] and drawing:node("start", { "start" })
  for _, group in ipairs(groups) do
    draw_title(drawing, group, drawn)
    entries[group[1].name] = drawn[group[1].name]
    if start and group[1].is_start then drawing:edge(start, drawn[group[1].name], "plain") end
  end
  for _, use in ipairs(index.uses) do
    local from = STYLES[use.role] and drawn[index.definitions[use.within]]
    if from then drawing:edge(from, target_of(drawing, use, drawn), STYLES[use.role], use.option and { use.option }) end
  end
end
