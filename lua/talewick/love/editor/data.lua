-- A layout as plain tables, and changes to one.
local pairs = require "talewick.love.pairs"

local data = {}

---@alias tw.editor.Path (string|integer)[] the keys that lead from a layout's top to one value
---@alias tw.editor.Change { path: tw.editor.Path, value: any }

---@param value any
---@return any[] keys sorted; none unless it is a table
function data.keys(value)
  local keys = {}
  for key in pairs(type(value) == "table" and value or {}) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---@param value any
---@return any copy
function data.copy(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = data.copy(item)
  end
  return copy
end

---@param left any
---@param right any
---@return boolean
function data.same(left, right)
  if type(left) ~= "table" or type(right) ~= "table" then return left == right end
  for key, item in pairs(left) do
    if not data.same(item, right[key]) then return false end
  end
  return #data.keys(left) == #data.keys(right)
end

---@param value any
---@param path tw.editor.Path
---@return any found nothing if the path leads nowhere
function data.get(value, path)
  for _, key in ipairs(path) do
    if type(value) ~= "table" then return nil end
    value = value[key]
  end
  return value
end

---@param path tw.editor.Path
---@param ... string|integer
---@return tw.editor.Path longer
function data.join(path, ...)
  local longer = data.copy(path)
  for _, key in ipairs { ... } do
    longer[#longer + 1] = key
  end
  return longer
end

---@param layout table
---@param changes tw.editor.Change[]
---@return table? copy with the changes made; nothing if a scalar stands where a path needs a table
function data.changed(layout, changes)
  local copy = data.copy(layout)
  for _, change in ipairs(changes) do
    local parent, path = copy, change.path
    for index = 1, #path - 1 do
      if parent[path[index]] == nil then parent[path[index]] = {} end
      parent = parent[path[index]]
      if type(parent) ~= "table" then return nil end
    end
    parent[path[#path]] = data.copy(change.value)
  end
  return copy
end

---@param node tw.Node
---@return any value in which a null is absent
function data.of_tree(node)
  if not node.children then return node.value end
  local value = {}
  for index, child in ipairs(node.children) do
    value[child.key or index] = data.of_tree(child)
  end
  return value
end

---@param node tw.Node
---@param key string|integer
---@return tw.Node?
function data.child(node, key)
  for index, child in ipairs(node.children or {}) do
    if (child.key or index) == key then return child end
  end
  return nil
end

return data
