-- Collects nodes, clusters and edges, and writes them as DOT. Content reaches it only as labels: ids are numbered.
local labels = require "talewick.cli.graph.labels"
local styles = require "talewick.cli.graph.styles"

---The whole picture, or one cluster of it.
---@class tw.graph.Drawing
---@field private members (string|tw.graph.Drawing)[]
---@field private heading string
---@field private whole { count: integer, edges: string[], has_edge: table<string, true> }
local Drawing = {}
Drawing.__index = Drawing

---@return tw.graph.Drawing
function Drawing.new()
  local whole = { count = 0, edges = {}, has_edge = {} }
  local members = { table.unpack(styles.defaults) }
  return setmetatable({ heading = "digraph talewick", members = members, whole = whole }, Drawing)
end

---@private
---@param prefix string
---@return string
function Drawing:new_id(prefix)
  self.whole.count = self.whole.count + 1
  return prefix .. self.whole.count
end

---@param style string
---@param label string[]
---@return tw.graph.Drawing
function Drawing:cluster(style, label)
  local members = { string.format("graph [label=%s, %s]", labels.centred(label), styles.clusters[style]) }
  local cluster = { heading = self:new_id "subgraph cluster_", members = members, whole = self.whole }
  table.insert(self.members, cluster)
  return setmetatable(cluster, Drawing)
end

---@param style string
---@param label string[]
---@return string id
function Drawing:node(style, label)
  local id = self:new_id "n"
  table.insert(self.members, string.format("%s [label=%s, %s]", id, labels.centred(label), styles.nodes[style]))
  return id
end

---An edge that is already there is not drawn twice.
---@param from string
---@param to string
---@param style string
---@param label string[]?
function Drawing:edge(from, to, style, label)
  local text = labels.beside(label or {})
  local edge = string.format("%s -> %s [%s%s]", from, to, text and "label=" .. text .. ", " or "", styles.edges[style])
  if not self.whole.has_edge[edge] then table.insert(self.whole.edges, edge) end
  self.whole.has_edge[edge] = true
end

---@private
---@param lines string[] to add to
---@param indent string
function Drawing:write_members(lines, indent)
  for _, member in ipairs(self.members) do
    if type(member) == "string" then
      lines[#lines + 1] = indent .. member
    else
      lines[#lines + 1] = indent .. member.heading .. " {"
      member:write_members(lines, indent .. "  ")
      lines[#lines + 1] = indent .. "}"
    end
  end
end

---Edges come last, because one inside a cluster would pull both its ends in.
---@return string
function Drawing:dot()
  local lines = { self.heading .. " {" }
  self:write_members(lines, "  ")
  for _, edge in ipairs(self.whole.edges) do
    lines[#lines + 1] = "  " .. edge
  end
  return table.concat(lines, "\n") .. "\n}\n"
end

return Drawing
