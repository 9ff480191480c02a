-- The JSON Schema of a format.
local ignorable = require "talewick.check.ignorable"
local json = require "talewick.json"

local FINDINGS = {}
for code in pairs(ignorable) do
  FINDINGS[#FINDINGS + 1] = code
end
table.sort(FINDINGS)

---How each kind of type is written. `of` gives the schema of a type inside it.
---@type table<string, fun(type: tw.format.Type, of: fun(type: tw.format.Type): table): table>
local KINDS = {
  any = function() return json.object {} end,
  boolean = function() return { type = "boolean" } end,
  ["true"] = function() return { const = true } end,
  scalar = function() return { type = { "string", "number", "boolean" } } end,
  lenient = function(type, of) return of(type.item) end,
}

---@generic T, U
---@param list T[]
---@param change fun(member: T): U
---@return U[]
local function each(list, change)
  local changed = {}
  for index, member in ipairs(list) do
    changed[index] = change(member)
  end
  return changed
end

function KINDS.text(type)
  local examples = type.names == "finding" and FINDINGS or nil
  return { type = "string", enum = type.words, minLength = type.least, pattern = type.pattern, examples = examples }
end

function KINDS.number(type)
  local floor = type.excludes_least and "exclusiveMinimum" or "minimum"
  return { type = type.kind, [floor] = type.least, maximum = type.most }
end
KINDS.integer = KINDS.number

function KINDS.list(type, of)
  local items, id = of(type.item), { type = "string", description = "Its id, which no other in the list has." }
  if type.needs_ids then items = { allOf = { items, { required = { "id" }, properties = { id = id } } } } end
  return { type = "array", items = items, minItems = type.least }
end

function KINDS.tuple(type, of)
  local items = each(type.fields, function(part) return of(part.type) end)
  return { type = "array", items = items, minItems = #items, maxItems = #items }
end

function KINDS.either(type, of) return { anyOf = each(type.choices, of) } end

---@param schema table
---@param key string
---@param member any
local function append(schema, key, member)
  schema[key] = schema[key] or {}
  table.insert(schema[key], member)
end

---@param key string
---@return table
local function requiring(key) return { required = { key } } end

---@param schema table to add to
---@param field tw.format.Field
---@param of fun(type: tw.format.Type): table
local function add_field(schema, field, of)
  local property = of(field.type)
  property.description = field.about
  schema.properties = schema.properties or {}
  schema.properties[field.key] = property
  if field.is_required then append(schema, "required", field.key) end
  if field.excludes then schema["not"] = { required = { field.key }, anyOf = each(field.excludes, requiring) } end
end

---The fields of a map, without its cases.
---@param schema table to add to
---@param type tw.format.Type?
---@param of fun(type: tw.format.Type): table
---@return table schema
local function add_fields(schema, type, of)
  for _, field in ipairs(type and type.fields or {}) do
    add_field(schema, field, of)
  end
  for _, key in ipairs(type and type.needs or {}) do
    local need, property = requiring(key), (schema.properties or {})[key]
    if property and property.type == "boolean" then need.properties = { [key] = { const = true } } end
    append(schema, type and type.needs_only_one and "oneOf" or "anyOf", need)
  end
  return schema
end

---@param schema table
---@param type tw.format.Type whose tag chooses its case
---@param of fun(type: tw.format.Type): table
local function add_tagged_cases(schema, type, of)
  local tag = { kind = "text", words = each(type.cases, function(case) return case.key end) }
  add_field(schema, { key = type.tag, type = tag, about = "What it is.", is_required = true }, of)
  for _, case in ipairs(type.cases) do
    local test = { properties = { [type.tag] = { const = case.key } }, required = { type.tag } }
    local fields = add_fields({}, case.with, of)
    if case.with then append(schema, "allOf", { ["if"] = test, ["then"] = fields }) end
    for key, property in pairs(type.is_closed and fields.properties or {}) do
      schema.properties[key] = property
    end
  end
end

---@param schema table
---@param type tw.format.Type whose keys choose its case
---@param of fun(type: tw.format.Type): table
local function add_keyed_cases(schema, type, of)
  for _, case in ipairs(type.cases) do
    add_field(schema, case, of)
    if not type.needs then append(schema, "anyOf", requiring(case.key)) end
    if case.with then
      schema.dependencies = schema.dependencies or {}
      schema.dependencies[case.key] = add_fields({}, case.with, of)
    end
  end
end

---A closed map with cases by key: each has its own set of fields.
---@param type tw.format.Type
---@param of fun(type: tw.format.Type): table
---@return table
local function alternatives(type, of)
  local function with(fields) return add_fields(add_fields({ additionalProperties = false }, type, of), fields, of) end
  local schema = { type = "object", anyOf = { with(type.otherwise) } }
  for index, case in ipairs(type.cases) do
    append(schema, "anyOf", with(case.with))
    add_field(schema.anyOf[index + 1], { key = case.key, type = case.type, about = case.about, is_required = true }, of)
  end
  return schema
end

function KINDS.map(type, of)
  if type.otherwise then return alternatives(type, of) end
  local schema = add_fields({ type = "object", propertyNames = type.pattern and { pattern = type.pattern } }, type, of)
  if type.cases then (type.tag and add_tagged_cases or add_keyed_cases)(schema, type, of) end
  if type.is_closed then schema.additionalProperties = false end
  if type.item then schema.additionalProperties = of(type.item) end
  if type.skips_null then schema.additionalProperties = { anyOf = { of(type.item), { type = "null" } } } end
  if type.note_prefix then
    schema.patternProperties = { ["^" .. type.note_prefix] = { description = "A note, which is ignored." } }
  end
  return schema
end

---@param format tw.format.Format
---@return table
return function(format)
  local function of(type)
    if not type.name then return KINDS[type.kind](type, of) end
    local file = type.home == format.name and "" or type.home .. ".schema.json"
    return { ["$ref"] = file .. "#/definitions/" .. type.name }
  end
  local function described(type)
    local schema = KINDS[type.kind](type, of)
    schema.description = type.about
    return schema
  end
  local schema = described(format.root)
  schema["$schema"], schema.title = "http://json-schema.org/draft-07/schema#", "Talewick " .. format.title
  for _, type in ipairs(format.definitions) do
    schema.definitions = schema.definitions or {}
    assert(not schema.definitions[type.name], "two types are called " .. type.name)
    schema.definitions[type.name] = described(type)
  end
  return schema
end
