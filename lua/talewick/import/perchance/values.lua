-- The values of Perchance expressions, as template code with what is known of their type.
--
-- In a draw, a text, a number and a boolean are themselves, and undefined is null. A list or an entry is
-- {entry: NAME}, with the name of the generator that prints it. Several entries are a list. A consumable list is
-- {list: NAME, used: STACK}, with the name of the stack of the entries that it has given.
local nodes = require "talewick.import.perchance.nodes"
local templates = require "talewick.import.templates"

---All that a value may be.
---@class tw.perchance.Type
---@field text boolean?
---@field number boolean?
---@field boolean boolean?
---@field undefined boolean?
---@field nodes tw.perchance.Node[]? lists and entries
---@field consumables tw.perchance.Node[]? the lists that it is a consumable copy of
---@field several tw.perchance.Type? the type of its items
---@field fraction boolean? as a number, it may not be whole
---@field inexact boolean? as a number, it may have more digits than a template prints
---@field selected boolean? it is an entry of plain text, which is an object to JavaScript
---@field spliced boolean? it was joined from a string with markup, which Perchance evaluates each time it is printed

---@class tw.perchance.Value
---@field code string
---@field type tw.perchance.Type
---@field is_stable boolean? the code has no effect, and gives the same wherever it runs later in the template
---@field is_constant boolean?
---@field name string? code for the name inside a list or an entry
---@field lenient string? code that gives null where `code` fails, since a variable is not set
---@field missing string? why it may be undefined

local values = {}

local FLAGS = { "text", "number", "boolean", "undefined", "fraction", "inexact", "selected", "spliced" }

---@param list tw.perchance.Node[]
---@param more tw.perchance.Node[]
---@return boolean has_grown
local function add_nodes(list, more)
  local size, has = #list, {}
  for _, node in ipairs(list) do
    has[node] = true
  end
  for _, node in ipairs(more) do
    list[#list + 1], has[node] = not has[node] and node or nil, true
  end
  return #list > size
end

---Lets a type be all that another may be.
---@param type tw.perchance.Type
---@param other tw.perchance.Type
---@return boolean has_grown
function values.widen(type, other)
  local has_grown = false
  for _, flag in ipairs(FLAGS) do
    has_grown = has_grown or (other[flag] and not type[flag]) or false
    type[flag] = type[flag] or other[flag]
  end
  for _, key in ipairs { "nodes", "consumables", "several" } do
    if other[key] then
      has_grown, type[key] = has_grown or not type[key], type[key] or {}
      has_grown = (key == "several" and values.widen or add_nodes)(type[key], other[key]) or has_grown
    end
  end
  return has_grown
end

---@param list tw.perchance.Value[]
---@return tw.perchance.Type
function values.union(list)
  local type, all = {}, {}
  for _, value in ipairs(list) do
    values.widen(type, values.without(value.type, "nodes"))
    table.move(value.type.nodes or {}, 1, #(value.type.nodes or {}), #all + 1, all)
  end
  values.widen(type, { nodes = all[1] and all })
  return type
end

---@param type tw.perchance.Type
---@param ... string
---@return tw.perchance.Type
function values.without(type, ...)
  local rest = {}
  for key, value in pairs(type) do
    rest[key] = value
  end
  for _, key in ipairs { ... } do
    rest[key] = nil
  end
  return rest
end

---Whether a type is of one kind and no other.
---@param type tw.perchance.Type
---@param kind string
---@return boolean
function values.is_only(type, kind)
  for _, other in ipairs { "text", "number", "boolean", "undefined", "nodes", "consumables", "several" } do
    if (type[other] and true or false) ~= (other == kind) then return false end
  end
  return true
end

---@param code string
---@param type tw.perchance.Type
---@return tw.perchance.Value
function values.constant(code, type) return { code = code, type = type, is_stable = true, is_constant = true } end

---@param text string
---@return tw.perchance.Value
function values.text(text) return values.constant(templates.string(text), { text = true }) end

---@param why string
---@return tw.perchance.Value
function values.undefined(why)
  local value = values.constant("null", { undefined = true })
  value.missing = why
  return value
end

---@param name string code
---@param list tw.perchance.Node[] those that it may name
---@return tw.perchance.Value
function values.named(name, list) return { code = "{entry: " .. name .. "}", name = name, type = { nodes = list } } end

---@param node tw.perchance.Node
---@return tw.perchance.Value
function values.node(node)
  local value = values.named(templates.string(nodes.name(node)), { node })
  value.is_stable, value.is_constant = true, true
  return value
end

---The node that a value always is.
---@param value tw.perchance.Value
---@return tw.perchance.Node?
function values.known_node(value) return value.is_constant and value.type.nodes and value.type.nodes[1] or nil end

---@param value tw.perchance.Value a list or an entry
---@return string code
function values.name(value) return value.name or value.code .. ".entry" end

return values
