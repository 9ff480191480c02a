-- Turns any value into a text, a number or a truth, as JavaScript and Perchance do.
local nodes = require "talewick.import.perchance.nodes"
local templates = require "talewick.import.templates"
local values = require "talewick.import.perchance.values"

local scalars = {}

---@param template tw.perchance.Template
---@param node tw.perchance.Node
---@return tw.perchance.Value
local function print_node(template, node)
  local text, type = nodes.plain_text(node), nodes.printed_type { node }
  if text then return values.constant(templates.string(text), type) end
  if not nodes.is_plain_list(node) then
    return { code = ("generate('%s')"):format(template.unit:need("generator", node)), type = type }
  end
  local code = ("pick('%s')"):format(template.unit:need("list", node))
  return { code = type.number and code .. ".text" or code, type = type }
end

---@param template tw.perchance.Template
---@param value tw.perchance.Value
---@return tw.perchance.Value
local function print_nodes(template, value)
  local list = value.type.nodes or {}
  if #list == 1 then return template:for_each_node(value, function(node) return print_node(template, node) end) end
  for _, node in ipairs(list) do
    template.unit:need("generator", node)
  end
  return { code = ("generate(%s)"):format(values.name(value)), type = nodes.printed_type(list) }
end

---Evaluates a list or an entry, which gives a text or a number.
---@param template tw.perchance.Template
---@param value tw.perchance.Value
---@return tw.perchance.Value
function scalars.of(template, value)
  return template:by_kind(value, {
    nodes = function(held) return print_nodes(template, held) end,
    consumables = function(held) return scalars.of(template, template:take(held)) end,
    several = function(held) return scalars.join(template, held, values.text "") end,
    scalar = function(held) return held end,
  })
end

---Gives code that prints as JavaScript would print the value.
---@param template tw.perchance.Template
---@param value tw.perchance.Value
---@return tw.perchance.Value
function scalars.text(template, value)
  value = scalars.of(template, value)
  if value.type.inexact then template:unsupported "printing a computed fraction that Math.round has not rounded" end
  if not value.type.boolean then return value end
  local code = template:bind(value).code
  code = ("(%s === true ? 'true' : %s === false ? 'false' : %s)"):format(code, code, code)
  return { code = code, type = { text = true } }
end

---@param template tw.perchance.Template
---@param value tw.perchance.Value
---@return tw.perchance.Value
function scalars.number(template, value)
  value = scalars.of(template, value)
  local type = value.type
  if values.is_only(type, "text") then template:unsupported "using text as a number" end
  -- A sum makes a number of digits or of a boolean, and fails the draw for any other text.
  local code = (type.text or type.boolean) and ("(%s + 0)"):format(value.code) or value.code
  return { code = code, type = { number = true, fraction = type.fraction, inexact = type.inexact } }
end

---Gives code that is true for a value that JavaScript takes as true.
---@param template tw.perchance.Template
---@param value tw.perchance.Value
---@return string
function scalars.truth(template, value)
  local type, code = value.type, value.lenient or value.code
  if values.is_only(type, "boolean") or values.is_only(type, "number") then return code end
  code = template:bind({ code = code, type = type, is_stable = value.is_stable }).code
  -- Templates take an empty list and the text "0" as false.
  local zero = type.text and not type.number and (" or %s ~ '' === '0'"):format(code) or ""
  return ("(%s is iterable or %s and %s ~ '' !== ''%s)"):format(code, code, code, zero)
end

---@param template tw.perchance.Template
---@param several tw.perchance.Value
---@param separator tw.perchance.Value
---@return tw.perchance.Value
function scalars.join(template, several, separator)
  local type, joined = several.type.several or {}, { type = { text = true } }
  template.node.top.keeps_spacing = true
  if not (type.nodes or type.boolean or type.inexact or separator.type.nodes) then
    joined.code = ("%s|join(%s)"):format(several.code, scalars.text(template, separator).code)
    return joined
  end
  several, separator = template:bind(several), template:bind(separator)
  local pieces, item = template:keep "[]", { code = template:new_variable(), type = type, is_stable = true }
  template:add("{%% for %s in %s %%}{%% if not loop.first %%}", item.code, several.code)
  template:add("{%% set %s = [...%s, %s] %%}{%% endif %%}", pieces, pieces, scalars.text(template, separator).code)
  template:add("{%% set %s = [...%s, %s] %%}{%% endfor %%}", pieces, pieces, scalars.text(template, item).code)
  joined.code = pieces .. "|join"
  return joined
end

return scalars
