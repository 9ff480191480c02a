-- Searches of directed graphs, in linear time and with no recursion, since a story may be one very long chain.
local graphs = {}

---@alias tw.check.Edges table<any, any[]> by vertex, where it leads

local NONE = {}

---@param edges tw.check.Edges
---@param from any
---@param to any
function graphs.link(edges, from, to)
  edges[from] = edges[from] or {}
  table.insert(edges[from], to)
end

---@param roots any[]
---@param edges tw.check.Edges
---@param reached table<any, any>? to add to; what it has already is not entered
---@param mark any? what to store for each vertex, if not true
---@return table<any, any> reached
function graphs.reach(roots, edges, reached, mark)
  local pending = table.move(roots, 1, #roots, 1, {})
  reached = reached or {}
  while pending[1] do
    local vertex = table.remove(pending)
    local onward = not reached[vertex] and edges[vertex] or NONE
    reached[vertex] = reached[vertex] or mark or true
    table.move(onward, 1, #onward, #pending + 1, pending)
  end
  return reached
end

---@param vertices any[]
---@param edges tw.check.Edges
---@return tw.check.Edges
function graphs.reversed(vertices, edges)
  local backward = {}
  for _, vertex in ipairs(vertices) do
    for _, onward in ipairs(edges[vertex] or NONE) do
      graphs.link(backward, onward, vertex)
    end
  end
  return backward
end

---@param vertices any[]
---@param edges tw.check.Edges
---@return any[] vertices in the order that a depth-first search is done with them
local function finishing_order(vertices, edges)
  local order, taken = {}, {}
  for _, root in ipairs(vertices) do
    local stack = { not taken[root] and root or nil }
    while stack[1] do
      local vertex = stack[#stack]
      taken[vertex] = (taken[vertex] or 0) + 1
      local onward = (edges[vertex] or NONE)[taken[vertex]]
      if onward == nil then
        order[#order + 1] = table.remove(stack)
      elseif not taken[onward] then
        stack[#stack + 1] = onward
      end
    end
  end
  return order
end

---Kosaraju's algorithm.
---@param vertices any[]
---@param edges tw.check.Edges
---@return table<any, integer> components two vertices have the same number if each leads to the other
function graphs.components(vertices, edges)
  local order, backward, components = finishing_order(vertices, edges), graphs.reversed(vertices, edges), {}
  for index = #order, 1, -1 do
    graphs.reach({ order[index] }, backward, components, index)
  end
  return components
end

return graphs
