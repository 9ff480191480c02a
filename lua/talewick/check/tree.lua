-- Reading the positioned trees of `engine:inspect`. Content may have any shape, so nothing here fails on a wrong one.
local tree = {}

---@class tw.check.Place
---@field file string?
---@field line integer?
---@field column integer?

---@class tw.check.Node: tw.Node, tw.check.Place
---@field parent tw.check.Node?
---@field index integer its place in its parent, from 1
---@field by_key table<string, tw.check.Node>? a map's children, less the null ones
---@field children tw.check.Node[]?

local NONE = {}

---Gives every node its file and its parent.
---@param root tw.Node
---@return tw.check.Node
function tree.adopt(root)
  local node = root --[[@as tw.check.Node]]
  node.by_key = node.type == "map" and {} or nil
  for index, child in ipairs(node.children or NONE) do
    child.parent, child.index, child.file = node, index, child.file or node.file
    if child.key and (child.type or child.value ~= nil) then node.by_key[child.key] = child end
    tree.adopt(child)
  end
  return node
end

---@param value any
---@param place tw.check.Place
---@return table
local function node_of(value, place)
  local node = { file = place.file, line = place.line, column = place.column or 1 }
  if type(value) ~= "table" then
    node.value = value
    return node
  end
  node.type, node.children = value[1] == nil and "map" or "sequence", {}
  for key, item in pairs(value) do
    local child = node_of(item, place)
    child.key = node.type == "map" and tostring(key) or nil
    node.children[child.key and #node.children + 1 or key] = child
  end
  return node
end

---A tree over plain data, all of it at one place.
---@param value any
---@param place tw.check.Place
---@return tw.check.Node
function tree.of_value(value, place) return tree.adopt(node_of(value, place)) end

---@param node tw.check.Node?
---@param key string?
---@param ... string further keys
---@return tw.check.Node?
function tree.get(node, key, ...)
  if not node or not key then return node end
  return tree.get(node.by_key and node.by_key[key], ...)
end

---@param node tw.check.Node?
---@param ... string keys
---@return any scalar
function tree.value(node, ...)
  local found = tree.get(node, ...)
  return found and found.value
end

---@param node tw.check.Node?
---@param ... string keys
---@return string?
function tree.text(node, ...)
  local value = tree.value(node, ...)
  return type(value) == "string" and value or nil
end

---@param node tw.check.Node?
---@param ... string keys
---@return tw.check.Node[]
function tree.children(node, ...)
  local found = tree.get(node, ...)
  return found and found.children or NONE
end

---The children of a map, and none of anything else.
---@param node tw.check.Node?
---@param ... string keys
---@return tw.check.Node[]
function tree.fields(node, ...)
  local found = tree.get(node, ...)
  return found and found.by_key and found.children or NONE
end

---The strings of a field that holds one or a list of them.
---@param node tw.check.Node?
---@param ... string keys
---@return tw.check.Node[]
function tree.names(node, ...)
  local found, names = tree.get(node, ...), {}
  for _, name in ipairs(found and found.children or { found }) do
    if type(name.value) == "string" then names[#names + 1] = name end
  end
  return names
end

---@param node tw.check.Node?
---@param ... string keys
---@return table<string, true> set of `tree.names`
function tree.name_set(node, ...)
  local set = {}
  for _, name in ipairs(tree.names(node, ...)) do
    set[name.value] = true
  end
  return set
end

---@param node tw.check.Node?
---@param visit fun(node: tw.check.Node) called on the node and on all below it
function tree.walk(node, visit)
  if node then visit(node) end
  for _, child in ipairs(node and node.children or NONE) do
    tree.walk(child, visit)
  end
end

---@param node tw.check.Node?
---@return string[] strings all those at or below it, keys too
function tree.strings(node)
  local strings = {}
  tree.walk(node, function(below)
    strings[#strings + 1] = below ~= node and below.key or nil
    strings[#strings + 1] = type(below.value) == "string" and below.value or nil
  end)
  return strings
end

---@param node tw.check.Node?
---@return string spelling the same for two nodes that say the same, whatever the order of their keys
function tree.spelling(node)
  if not node or not node.children then return string.format("%q", node and node.value) end
  local parts = {}
  for index, child in ipairs(node.children) do
    parts[index] = string.format("%q=%s", child.key, tree.spelling(child))
  end
  if node.by_key then table.sort(parts) end
  return "{" .. table.concat(parts, ",") .. "}"
end

---The node, placed at its key if it has one.
---@param node tw.check.Node
---@return tw.check.Node
function tree.at_key(node)
  local key = { line = node.key_line, column = node.key_column }
  return setmetatable(key, { __index = node })
end

return tree
