-- Usage: lua5.4 scripts/typescript.lua > types.d.ts
-- Writes the npm package's types: bindings/web/own_types.d.ts, and then all that it leaves to lua/types.
local luacats = require "scripts.luacats"

local each_written = luacats.each_written

local OWN = luacats.read "bindings/web/own_types.d.ts"
local BASIC = { integer = "number", table = "Record<string, any>" }

---@type fun(node: tw.luacats.Type): string
local write_type

---@param union tw.luacats.Union
---@return string
local function write_union(union)
  return union.choices[1] and table.concat(each_written(union.choices, write_type), " | ") or "void"
end

---@param member tw.luacats.Member
---@return string
local function write_member(member)
  local written = write_union(member.type)
  if member.name == "..." then return ("...values: (%s)[]"):format(written) end
  if member.name == "[string]" then return "[key: string]: " .. written end
  return ("%s%s: %s"):format(member.name, member.type.is_optional and "?" or "", written)
end

---@param members tw.luacats.Member[]
---@return string
local function write_members(members) return table.concat(each_written(members, write_member), ", ") end

---A function that gives two values in Lua gives an array of them in JavaScript.
---@param node tw.luacats.Type
---@return string
local function write_function(node)
  local first, second = table.unpack(node.results)
  local result = first and write_union(first) or "void"
  if second then result = ("%s | [%s, %s]"):format(result, result, write_union(second)) end
  return ("((%s) => %s%s)"):format(write_members(node.members), result, first and first.is_optional and " | void" or "")
end

function write_type(node)
  if node.kind == "function" then return write_function(node) end
  if node.kind == "record" then return "{ " .. write_members(node.members) .. " }" end
  if node.kind == "array" then return write_type(node.item) .. "[]" end
  if node.kind == "map" then return ("Record<%s, %s>"):format(write_union(node.key), write_union(node.value)) end
  if node.kind == "group" then return "(" .. write_union(node.value) .. ")" end
  return BASIC[node.text] or luacats.flat_name(node.text)
end

---@param words string
---@return string
local function comment(words) return words ~= "" and "  /** " .. words .. " */\n" or "" end

---A method that can fail throws, so its result is missing only if it has no error.
---@param method tw.luacats.Method
---@return string
local function write_method(method)
  local parameters = each_written(method.parameters, write_member)
  -- Only the last parameters can be left out.
  for index = #parameters - 1, 1, -1 do
    local is_last = parameters[index + 1]:find "^[%w_]+%?"
    if not is_last then parameters[index] = parameters[index]:gsub("^([%w_]+)%?:", "%1: null |") end
  end
  local name, result = method.name, write_union(method.result)
  if method.result.is_optional and result ~= "void" and not method.can_fail then result = result .. " | null" end
  local overload = method.overload and ("\n  %s(%s): %s;"):format(name, write_members(method.overload), result) or ""
  return ("%s  %s(%s): %s;%s"):format(comment(method.words), name, table.concat(parameters, ", "), result, overload)
end

---@param interface string
---@param name string
---@return boolean
local function is_own(interface, name)
  local body = OWN:match("interface " .. interface .. " (%b{})")
  return body ~= nil and body:find("\n  " .. name:gsub("%p", "%%%0") .. "%??[(:]") ~= nil
end

---@param class tw.luacats.Definition
---@return string
local function write_interface(class)
  local name, lines, parents = luacats.flat_name(class.name), {}, each_written(class.parents, luacats.flat_name)
  for _, field in ipairs(class.fields) do
    local line = comment(field.words) .. "  " .. write_member(field) .. ";"
    if not is_own(name, field.name) then table.insert(lines, line) end
  end
  for _, method in ipairs(class.methods) do
    if not is_own(name, method.name) then table.insert(lines, write_method(method)) end
  end
  local heritage = parents[1] and " extends " .. table.concat(parents, ", ") or ""
  return ("export interface %s%s {\n%s\n}\n"):format(name, heritage, table.concat(lines, "\n"))
end

print(OWN)
for _, definition in ipairs(luacats.host_api()) do
  if definition.alias then
    print(("export type %s = %s;"):format(luacats.flat_name(definition.name), write_union(definition.alias)))
  else
    print(write_interface(definition))
  end
end
