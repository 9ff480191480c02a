local common = require "talewick.cli.common"

local list = {}

list.declare = common.declare_tables

---@param generator tw.Generator
---@return string
local function describe_result(generator)
  if generator.kind == "fields" then return "fields: " .. table.concat(generator.fields, ", ") end
  if generator.kind == "text" or generator.kind == "cast" then return generator.kind end
  return generator.kind .. " map"
end

---@param value tw.StateValue
---@return string?
local function describe_allowed(value)
  if value.values then return table.concat(value.values, "|") end
  if value.min and value.max then return string.format("%d to %d", value.min, value.max) end
  if value.min then return string.format("%d or more", value.min) end
  return value.max and string.format("%d or less", value.max)
end

---@param generator tw.Generator
---@return string
local function describe_state(generator)
  local values = {}
  for index, value in ipairs(generator.state) do
    local start, notes = value.start:find "{[{%%]" and "(drawn)" or value.start, { describe_allowed(value) }
    if value.next then table.insert(notes, "changes with each draw") end
    values[index] = value.name .. "=" .. start .. (notes[1] and " (" .. table.concat(notes, "; ") .. ")" or "")
  end
  return "state: " .. table.concat(values, ", ")
end

---@param options table
function list.run(options)
  local generators, width = common.need(common.open_tables(options):list()), 0
  for _, generator in ipairs(generators) do
    width = math.max(width, #generator.name)
  end
  local function show(name, text) print(name .. (" "):rep(width + 2 - #name) .. common.printable(text)) end
  for _, generator in ipairs(generators) do
    show(generator.name, describe_result(generator))
    if #generator.state > 0 then show("", describe_state(generator)) end
  end
end

return list
