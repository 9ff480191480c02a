-- What follows a dot or is in an index: the sublists and properties of an entry, and Perchance's methods.
local nodes = require "talewick.import.perchance.nodes"
local scalars = require "talewick.import.perchance.scalars"
local selection = require "talewick.import.perchance.selection"
local templates = require "talewick.import.templates"
local values = require "talewick.import.perchance.values"

local members = {}

local FILTERS = {
  upperCase = "upper",
  lowerCase = "lower",
  titleCase = "title_case",
  sentenceCase = "sentence_case",
  pluralForm = "plural",
  singularForm = "singular",
  pastTense = "past_tense",
  ["toUpperCase()"] = "upper",
  ["toLowerCase()"] = "lower",
  ["trim()"] = "trim",
}

---A property's value. One that is a single block, such as `[animal]`, is whatever that block gives at this moment.
---@param template tw.perchance.Template
---@param node tw.perchance.Node
---@return tw.perchance.Value
function members.value_of(template, node)
  local block, text = nodes.sole_part(node, "block"), node.is_property and nodes.plain_text(node)
  if block then return template:within(node, function() return template:evaluate(block.expression) end) end
  if text == "true" or text == "false" then return values.constant(text --[[@as string]], { boolean = true }) end
  return text and scalars.of(template, values.node(node)) or values.node(node)
end

---@param template tw.perchance.Template
---@param node tw.perchance.Node
---@param is_printed boolean? whether only its text is wanted, which its own generator can give
---@return tw.perchance.Value
function members.reach(template, node, is_printed)
  template.unit:check(node)
  return is_printed and values.node(node) or members.value_of(template, node)
end

---@param code string
---@return tw.perchance.Value
local function number(code) return { code = code, type = { number = true } } end

---@param template tw.perchance.Template
---@param node tw.perchance.Node
---@return tw.perchance.Value
local function name_of(template, node)
  if node.is_property or not node.text then return values.text(node.key) end
  node.label = node.label or nodes.inline(node, nodes.rule(node), node.at)
  return scalars.of(template, values.node(node.label))
end

---Each method has a handler for the kinds of value that have it. One that is called has `()` after its name. A
---handler gets the template, the node or the value, and what `prepare` made of the arguments.
local METHODS = {
  selectOne = {
    node = selection.one,
    consumables = selection.take,
    several = function(_, held) return { code = ("random(%s)"):format(held.code), type = held.type.several } end,
    scalar = function(_, held) return held end,
  },
  ["selectUnique()"] = { prepare = selection.count, node = selection.unique },
  ["selectMany()"] = { prepare = selection.count },
  selectAll = { node = selection.all, several = function(_, held) return held end },
  consumableList = { node = selection.consumable },
  ["joinItems()"] = {
    prepare = function(template, arguments)
      return arguments[1] and template:bind(template:evaluate(arguments[1])) or values.text ""
    end,
    node = function(template, node, between) return scalars.join(template, selection.all(template, node), between) end,
    several = scalars.join,
  },
  ["join()"] = {
    prepare = function(template, arguments)
      return arguments[1] and template:bind(template:evaluate(arguments[1])) or values.text ","
    end,
    several = scalars.join,
  },
  getName = {
    node = name_of,
    scalar = function(_, held) return held.type.selected and held or nil end,
  },
  getParent = { node = function(_, node) return node.parent and values.node(node.parent) end },
  getLength = {
    node = function(_, node) return values.constant(tostring(#nodes.items(node)), { number = true }) end,
    consumables = selection.remaining,
    several = function(_, held) return number(held.code .. "|length") end,
  },
  length = {
    several = function(_, held) return number(held.code .. "|length") end,
    scalar = function(_, held) return values.is_only(held.type, "text") and number(held.code .. "|length") or nil end,
  },
}

for kind, select in pairs(METHODS.selectOne) do
  METHODS["selectMany()"][kind] = function(template, held, count)
    if kind ~= "node" then held = template:bind(held) end
    return selection.many(template, count, function() return select(template, held) end)
  end
end
METHODS["selectUnique()"].consumables = METHODS["selectMany()"].consumables

---@param name string
---@param finish fun(template: tw.perchance.Template, value: tw.perchance.Value): tw.perchance.Value
local function add_method_of_all(name, finish)
  METHODS[name] = { any = finish, consumables = finish, several = finish, scalar = finish }
  METHODS[name].node = function(template, node) return finish(template, values.node(node)) end
end

add_method_of_all("evaluateItem", function(template, held)
  local value = scalars.of(template, held)
  return { code = value.code, type = values.without(value.type, "selected", "spliced") }
end)

for name, filter in pairs(FILTERS) do
  add_method_of_all(name, function(template, held)
    return { code = ("%s|%s"):format(scalars.text(template, held).code, filter), type = { text = true } }
  end)
end

---The child that a key finds. A plain entry that happens to be named like a method does not hide it.
---@param node tw.perchance.Node
---@param key string
---@return tw.perchance.Node?
local function child_of(node, key)
  local child = node.members[key]
  return child and (child.is_property or #child.children > 0 or not METHODS[key]) and child or nil
end

---@param value tw.perchance.Value
---@param key string
---@return boolean
local function has_child(value, key)
  for _, node in ipairs(value.type.nodes or {}) do
    if child_of(node, key) then return true end
  end
  return false
end

---@param template tw.perchance.Template
---@param subject tw.perchance.Value
---@param expression tw.perchance.Expression
---@param is_printed boolean?
---@return tw.perchance.Value
function members.get(template, subject, expression, is_printed)
  local key = expression.key .. (expression.arguments and "()" or "")
  local method, is_found, prepared = METHODS[key] or {}, false, nil
  if method.prepare then
    subject = template:bind(subject)
    prepared = method.prepare(template, expression.arguments)
    template.at = expression.at
  end
  local function apply(handler, held)
    local result = handler and handler(template, held, prepared)
    is_found = is_found or result ~= nil
    return result or values.undefined("an entry has no ." .. key)
  end
  local function of_node(node)
    local child = child_of(node, key)
    if not child then return apply(method.node, node) end
    is_found = true
    return members.reach(template, child, is_printed)
  end
  local value = template:by_kind(subject, {
    nodes = function(held)
      if method.any and not has_child(held, key) then return apply(method.any, held) end
      return template:for_each_node(held, of_node)
    end,
    consumables = function(held) return apply(method.consumables, held) end,
    several = function(held) return apply(method.several, held) end,
    scalar = function(held) return apply(method.scalar, held) end,
  })
  if not is_found then template:unsupported((".%s, which is no property here and no known method,"):format(key)) end
  return value
end

---@param template tw.perchance.Template
---@param node tw.perchance.Node
---@param key string a string, or a variable that holds one
---@param is_printed boolean?
---@return tw.perchance.Value
local function child_by_key(template, node, key, is_printed)
  local keys, otherwise = {}, values.undefined(("%s has no such key"):format(node.key))
  for _, child in ipairs(node.children) do
    local is_key = node.members[child.key] == child and not child.is_function
    if is_key and templates.string(child.key) == key then return members.reach(template, child, is_printed) end
    keys[#keys + 1] = is_key and not key:find "^'" and child.key or nil
  end
  if #keys == 0 then return otherwise end
  local function reach(index) return members.reach(template, node.members[keys[index]], is_printed) end
  return template:switch(key, keys, reach, otherwise)
end

---@param template tw.perchance.Template
---@param subject tw.perchance.Value
---@param index tw.perchance.Value
---@param is_printed boolean?
---@return tw.perchance.Value
function members.index(template, subject, index, is_printed)
  subject, index = template:bind(subject), scalars.text(template, index)
  local key = index.is_constant and index.code:find "^'" and index.code or template:keep(index.code .. " ~ ''")
  local function unsupported() template:unsupported "an index into a text or a consumable list" end
  return template:by_kind(subject, {
    nodes = function(held)
      return template:for_each_node(held, function(node) return child_by_key(template, node, key, is_printed) end)
    end,
    several = function(held)
      local type = values.union { { code = "", type = held.type.several }, values.undefined "" }
      return { code = ("(%s[%s] ?? null)"):format(held.code, key), type = type, missing = "an array has no such item" }
    end,
    consumables = unsupported,
    scalar = unsupported,
  })
end

return members
