-- Reading a condition as the engine does.
local tree = require "talewick.check.tree"

local conditions = {}

---One test that has no parts.
---@class tw.check.Test
---@field form string "flag", or the key that names it
---@field node tw.check.Node the whole test
---@field value tw.check.Node what its key holds
---@field name string? the flag, item or other thing that it is about
---@field holds boolean whether it must hold, rather than fail, for the whole to hold

local FORMS = {}
for form in ("flag not all any has room visited seen prop unlocked actorIn player custom"):gmatch "%S+" do
  FORMS[form] = true
end

---@param node tw.check.Node
---@param holds boolean
---@return tw.check.Test?
local function read(node, holds)
  if type(node.value) == "string" then
    local negation, name = node.value:match "^(!?)(.+)"
    return name and { form = "flag", node = node, value = node, name = name, holds = holds == (negation == "") }
  end
  for _, field in ipairs(tree.fields(node)) do
    local name = tree.text(field) or tree.text(tree.children(field)[1])
    if FORMS[field.key] then return { form = field.key, node = node, value = field, name = name, holds = holds } end
  end
  return nil
end

---Works out a value from the bottom up.
---@generic T
---@param node tw.check.Node
---@param holds boolean whether the condition is wanted true
---@param of_test fun(test: tw.check.Test): T?
---@param of_group fun(parts: (T|false)[], needs_all: boolean): T?
---@return T?
function conditions.fold(node, holds, of_test, of_group)
  local test = read(node, holds)
  if not test then return nil end
  if test.form == "not" then return conditions.fold(test.value, not holds, of_test, of_group) end
  if test.form ~= "all" and test.form ~= "any" then return test.name and of_test(test) end
  local parts = {}
  for index, part in ipairs(tree.children(test.value)) do
    parts[index] = conditions.fold(part, holds, of_test, of_group) or false
  end
  return of_group(parts, (test.form == "all") == holds)
end

---@param node tw.check.Node
---@return tw.check.Test[]
function conditions.tests(node)
  local tests = {}
  conditions.fold(node, true, function(test) table.insert(tests, test) end, function() end)
  return tests
end

---@param test tw.check.Test of a flag
---@param value any what the flag holds
---@return boolean
function conditions.passes(test, value)
  local equal, least, below = tree.get(test.node, "eq"), tree.value(test.node, "gte"), tree.value(test.node, "lt")
  if equal then return value == equal.value end
  local bound = least or below
  if type(bound) ~= "number" then return value ~= nil and value ~= false and value ~= 0 and value ~= "" end
  return (type(value) == "number" and value >= bound) == (least ~= nil)
end

---@param parts (table<string, true>|false)[]
---@param needs_all boolean
---@return table<string, true>
local function join_needs(parts, needs_all)
  local counts, joined = {}, {}
  for _, part in ipairs(parts) do
    for key in pairs(part or {}) do
      counts[key] = (counts[key] or 0) + 1
      joined[key] = (needs_all or counts[key] == #parts) or nil
    end
  end
  return joined
end

---@param node tw.check.Node
---@param holds boolean
---@return table<string, true> needs "flag:NAME" and "has:ITEM" for each without which it cannot come out so
function conditions.needs(node, holds)
  return conditions.fold(node, holds, function(test)
    local is_needed = test.form == "has" and test.holds
      or test.form == "flag" and conditions.passes(test, nil) ~= test.holds
    return is_needed and { [test.form .. ":" .. test.name] = true } or nil
  end, join_needs) or {}
end

return conditions
