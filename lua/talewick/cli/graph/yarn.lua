-- Draws a Yarn program: a node for each title, and the jumps and detours between them.
local blocks = require "talewick.yarn.blocks"
local nodes = require "talewick.yarn.nodes"

---A node with no statements is no part of the program.
---@param texts string[]
---@return tw.yarn.Node[][] groups the nodes of each title, in the order written
local function read_groups(texts)
  local groups, by_title = {}, {}
  for file, text in ipairs(texts) do
    for _, node in ipairs(nodes.read(text, file, {})) do
      if node.body[1] then
        by_title[node.title] = by_title[node.title] or {}
        if not by_title[node.title][1] then table.insert(groups, by_title[node.title]) end
        table.insert(by_title[node.title], node)
      end
    end
  end
  return groups
end

---@param node tw.yarn.Node
---@param heading string
---@return string[]
local function label_of(node, heading)
  local label, first_line = { heading }, nil
  for _, when in ipairs(node.whens) do
    label[#label + 1] = "[when " .. when.source .. "]"
  end
  blocks.walk(node.body, function(statement)
    if statement.kind == "line" or statement.kind == "item" then first_line = first_line or statement.source end
  end)
  label[#label + 1] = first_line and "“" .. first_line .. "”"
  return label
end

---@param drawing tw.graph.Drawing
---@param group tw.yarn.Node[]
---@param drawn table<string|tw.yarn.Node, string> gains what is drawn, by node and by each name that leads to it
local function draw_title(drawing, group, drawn)
  local title = group[1].title
  if not group[1].whens[1] then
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

---@param node tw.yarn.Node
---@return tw.yarn.Statement[] transfers its jumps and detours
---@return table<tw.yarn.Statement, string[]> labels the innermost option around each that has one
local function transfers_of(node)
  local transfers, labels = {}, {}
  blocks.walk(node.body, function(statement)
    if statement.kind == "jump" or statement.kind == "detour" then table.insert(transfers, statement) end
    if statement.kind ~= "option" then return end
    local label = { statement.source }
    blocks.walk(statement.body, function(inner) labels[inner] = label end)
  end)
  return transfers, labels
end

---@param drawing tw.graph.Drawing
---@param transfer tw.yarn.Statement
---@param drawn table<string|tw.yarn.Node, string>
---@return string
local function target_of(drawing, transfer, drawn)
  local value = transfer.value
  local name = transfer.target or value.op == "literal" and tostring(value.value)
  if not name then return drawing:node("computed", { "[computed]", transfer.source:match "{.*}" }) end
  drawn[name] = drawn[name] or drawing:node("unknown", { name, "[unknown]" })
  return drawn[name]
end

---@param drawing tw.graph.Drawing
---@param node tw.yarn.Node
---@param drawn table<string|tw.yarn.Node, string>
local function draw_transfers(drawing, node, drawn)
  local transfers, labels = transfers_of(node)
  for _, transfer in ipairs(transfers) do
    local style = transfer.kind == "detour" and "call" or "plain"
    drawing:edge(drawn[node], target_of(drawing, transfer, drawn), style, labels[transfer])
  end
end

---@param drawing tw.graph.Drawing
---@param texts string[] one for each file
---@param entries table<string, string> gains the drawn node of each title
---@param options { starts: boolean } whether play begins here
return function(drawing, texts, entries, options)
  local groups, drawn = read_groups(texts), {}
  local start = options.starts and groups[1] and drawing:node("start", { "start" })
  for _, group in ipairs(groups) do
    draw_title(drawing, group, drawn)
    entries[group[1].title] = drawn[group[1].title]
  end
  if start then drawing:edge(start, drawn.Start or drawn[groups[1][1].title], "plain") end
  for _, group in ipairs(groups) do
    for _, node in ipairs(group) do
      draw_transfers(drawing, node, drawn)
    end
  end
end
