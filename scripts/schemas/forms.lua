-- Short ways to write the pieces of a JSON Schema.
local forms = {}

---@param schema table
---@param description string?
---@return table copy
function forms.described(schema, description)
  local copy = { description = description }
  for key, value in pairs(schema) do
    copy[key] = copy[key] or value
  end
  return copy
end

---@param kind string|string[]
---@return fun(description: string?): table
local function of_type(kind)
  return function(description) return { type = kind, description = description } end
end

forms.text, forms.boolean = of_type "string", of_type "boolean"
forms.scalar, forms.any_map = of_type { "string", "number", "boolean" }, of_type "object"

---@param description string
---@return table
function forms.anything(description) return { description = description } end

---@param description string?
---@param least number?
---@param most number?
---@return table
function forms.number(description, least, most)
  return { type = "number", description = description, minimum = least, maximum = most }
end

---@param description string?
---@param least integer?
---@param most integer?
---@return table
function forms.integer(description, least, most)
  return { type = "integer", description = description, minimum = least, maximum = most }
end

---@param words any[]
---@param description string?
---@return table
function forms.one_of(words, description) return { enum = words, description = description } end

---@param name string among this file's definitions
---@param description string?
---@return table
function forms.ref(name, description) return { ["$ref"] = "#/definitions/" .. name, description = description } end

---@param name string among the game's definitions
---@param description string?
---@return table
function forms.of_game(name, description)
  return { ["$ref"] = "game.schema.json#/definitions/" .. name, description = description }
end

---@param item table
---@param description string?
---@param least integer?
---@return table
function forms.list(item, description, least)
  return { type = "array", items = item, description = description, minItems = least }
end

---@param items table[]
---@param description string?
---@return table
function forms.tuple(items, description)
  return { type = "array", items = items, minItems = #items, maxItems = #items, description = description }
end

---@param value table
---@param description string?
---@return table
function forms.map(value, description)
  return { type = "object", additionalProperties = value, description = description }
end

---@param choices table[]
---@param description string?
---@return table
function forms.either(choices, description) return { anyOf = choices, description = description } end

---@param item table
---@param description string?
---@return table
function forms.one_or_many(item, description) return forms.either({ item, forms.list(item) }, description) end

---A map that may have other fields too.
---@param fields table<string, table> a name that ends in "!" is required
---@param description string?
---@return table
function forms.record(fields, description)
  local properties, required = {}, {}
  for key, field in pairs(fields) do
    local name, mark = key:match "^(.-)(!?)$"
    properties[name], required[#required + 1] = field, mark == "!" and name or nil
  end
  table.sort(required)
  return { type = "object", properties = properties, required = required[1] and required, description = description }
end

---A map that has no other fields.
---@param fields table<string, table>
---@param description string?
---@return table
function forms.closed(fields, description)
  local schema = forms.record(fields, description)
  schema.additionalProperties = false
  return schema
end

---@param schema table to change
---@param how "anyOf"|"oneOf" whether it needs some of the fields, or exactly one
---@param names string[]
---@return table schema
function forms.needing(schema, how, names)
  schema[how] = {}
  for index, name in ipairs(names) do
    schema[how][index] = { required = { name } }
  end
  return schema
end

---@param ... table<string, table>
---@return table<string, table> fields of them all
function forms.joined(...)
  local all = {}
  for _, fields in ipairs { ... } do
    for name, field in pairs(fields) do
      all[name] = field
    end
  end
  return all
end

return forms
