-- One template as it is being written. An expression adds the statements that it needs, and gives code for its value.
local nodes = require "talewick.import.perchance.nodes"
local problem = require "talewick.import.perchance.problem"
local templates = require "talewick.import.templates"
local values = require "talewick.import.perchance.values"

---@class tw.perchance.Template
---@field unit tw.perchance.Unit the generator that it is for
---@field node tw.perchance.Node whose text is being translated
---@field at integer the place in that node's file
---@field evaluate fun(template: tw.perchance.Template, expression: tw.perchance.Expression): tw.perchance.Value
---@field take fun(template: tw.perchance.Template, consumable: tw.perchance.Value): tw.perchance.Value
---@field is_in_odds boolean?
---@field private pieces string[]
---@field private variables integer
---@field private depth integer
---@field private expansions integer
local Template = {}
Template.__index = Template

---@alias tw.perchance.Case { test: string?, run: fun(): tw.perchance.Value } the last one's test is not used

local MOST_NESTED_PROPERTIES, MOST_EXPANSIONS, MOST_TERNARIES = 16, 20000, 4

---@param unit tw.perchance.Unit
---@param node tw.perchance.Node
---@param evaluate function the modules that these two come from need the modules that call them, so they are handed in
---@param take function
---@return tw.perchance.Template
function Template.new(unit, node, evaluate, take)
  local template = { unit = unit, node = node, at = node.at, evaluate = evaluate, take = take, pieces = {} }
  template.variables, template.depth, template.expansions = 0, 0, 0
  return setmetatable(template, Template)
end

---@param ... any as for talewick.fault
function Template:refuse(...) problem.raise(self.node.file, self.at, ...) end

---@param feature string
function Template:unsupported(feature) problem.unsupported(self.node.file, self.at, feature) end

---@param format string
---@param ... any
function Template:add(format, ...) table.insert(self.pieces, format:format(...)) end

---Sets a new variable of the template.
---@param code string
---@return string name
function Template:keep(code)
  local name = self:new_variable()
  self:add("{%% set %s = %s %%}", name, code)
  return name
end

---@return string name
function Template:new_variable()
  self.variables = self.variables + 1
  return "v" .. self.variables
end

---Works a value out now, so that its code can be used later, or twice.
---@param value tw.perchance.Value
---@return tw.perchance.Value
function Template:bind(value)
  if value.is_stable then return value end
  local bound = value.name and values.named(self:keep(value.name), value.type.nodes)
    or { code = self:keep(value.code), type = value.type, missing = value.missing }
  bound.is_stable = true
  return bound
end

---Runs a function, and takes what it adds out of the template.
---@param run fun(): any
---@return string added
---@return any result
function Template:capture(run)
  local outer = self.pieces
  self.pieces = {}
  local result = run()
  local added = table.concat(self.pieces)
  self.pieces = outer
  return added, result
end

---Runs a function for the text of another node.
---@param node tw.perchance.Node
---@param run fun(): any
---@return any result
function Template:within(node, run)
  local outer, at, is_in_odds = self.node, self.at, self.is_in_odds
  self.depth, self.expansions = self.depth + 1, self.expansions + 1
  if self.depth > MOST_NESTED_PROPERTIES or self.expansions > MOST_EXPANSIONS then
    self:unsupported "a value that is computed from itself, or from too many others,"
  end
  self.node, self.at, self.is_in_odds = node, node.at, false
  local result = run()
  self.node, self.at, self.is_in_odds, self.depth = outer, at, is_in_odds, self.depth - 1
  return result
end

---Runs a function. If it meets a problem, the unit keeps that, and the template can go on with its next part.
---@param run function
function Template:attempt(run)
  local node, pieces, depth = self.node, self.pieces, self.depth
  self.unit:note_problem((problem.catch(run)))
  self.node, self.pieces, self.depth, self.is_in_odds = node, pieces, depth, false
end

---Gives the values of some functions, whose effects happen in that order.
---@param runs (fun(): tw.perchance.Value)[]
---@return tw.perchance.Value[]
function Template:in_order(runs)
  local results, bound = {}, 0
  for index, run in ipairs(runs) do
    local added, value = self:capture(run)
    while added ~= "" and bound < index - 1 do
      bound = bound + 1
      results[bound] = self:bind(results[bound])
    end
    self:add("%s", added)
    results[index] = value
  end
  return results
end

---@param cases tw.perchance.Case[]
---@param bodies string[]
function Template:add_branches(cases, bodies)
  for index, body in ipairs(bodies) do
    local tag = index == #bodies and "else" or (index == 1 and "if " or "elseif ") .. cases[index].test
    self:add("%s%s", #bodies > 1 and "{% " .. tag .. " %}" or "", body)
  end
  if #bodies > 1 then self:add "{%% endif %%}" end
end

---Gives the value of the first case whose test holds, and runs nothing of the others.
---@param cases tw.perchance.Case[]
---@return tw.perchance.Value
function Template:branch(cases)
  if #cases == 1 then return cases[1].run() end
  local bodies, results, missing = {}, {}, nil
  for index, case in ipairs(cases) do
    bodies[index], results[index] = self:capture(case.run)
    missing = missing or results[index].missing
  end
  local value = { code = results[#cases].code, type = values.union(results), missing = missing }
  if #cases <= MOST_TERNARIES and table.concat(bodies) == "" then
    for index = #cases - 1, 1, -1 do
      value.code = ("(%s ? %s : %s)"):format(cases[index].test, results[index].code, value.code)
    end
    return value
  end
  value.code, value.is_stable = self:new_variable(), true
  for index, result in ipairs(results) do
    bodies[index] = ("%s{%% set %s = %s %%}"):format(bodies[index], value.code, result.code)
  end
  self:add_branches(cases, bodies)
  return value
end

---The ending that each result's name adds to its key, if they are all nodes and it is always the same.
---@param keys string[]
---@param results tw.perchance.Value[]
---@return string?
local function common_ending(keys, results)
  local ending
  for index, key in ipairs(keys) do
    local node = values.known_node(results[index])
    ending = ending or node and nodes.name(node):sub(#key + 1)
    if not node or nodes.name(node) ~= key .. ending then return nil end
  end
  return ending
end

---Gives the value for whichever of some keys the code gives in a draw.
---@param code string
---@param keys string[]
---@param run fun(index: integer): tw.perchance.Value
---@param otherwise tw.perchance.Value? a constant for any other key, if there can be one
---@return tw.perchance.Value
function Template:switch(code, keys, run, otherwise)
  local bodies, results, rows, is_constant, missing = {}, {}, {}, true, otherwise and otherwise.missing
  for index, key in ipairs(keys) do
    bodies[index], results[index] = self:capture(function() return run(index) end)
    is_constant = is_constant and bodies[index] == "" and results[index].is_constant or false
    rows[index], missing = templates.string(key) .. ": " .. results[index].code, missing or results[index].missing
  end
  results[#keys + 1] = otherwise
  local ending = is_constant and not otherwise and common_ending(keys, results)
  if ending then return values.named(("(%s ~ '%s')"):format(code, ending), values.union(results).nodes) end
  if is_constant then
    local lookup = ("{%s}[%s]"):format(table.concat(rows, ", "), code)
    lookup = otherwise and ("(%s ?? %s)"):format(lookup, otherwise.code) or lookup
    return { code = lookup, type = values.union(results), missing = missing }
  end
  local cases, kept = {}, self:keep(code)
  for index, result in ipairs(results) do
    cases[index] = { test = keys[index] and kept .. " === " .. templates.string(keys[index]) }
    cases[index].run = function()
      self:add("%s", bodies[index] or "")
      return result
    end
  end
  return self:branch(cases)
end

---Gives the value for whichever list or entry a value is in a draw.
---@param value tw.perchance.Value
---@param run fun(node: tw.perchance.Node): tw.perchance.Value
---@return tw.perchance.Value
function Template:for_each_node(value, run)
  local list, names = value.type.nodes or {}, {}
  if #list == 1 then
    self:bind(value)
    return run(list[1])
  end
  for index, node in ipairs(list) do
    names[index] = nodes.name(node)
  end
  return self:switch(values.name(value), names, function(index) return run(list[index]) end)
end

---Refuses a value that is always undefined. If it only may be, a draw fails when it is.
---@param value tw.perchance.Value
---@return tw.perchance.Value
function Template:require_defined(value)
  if not value.type.undefined then return value end
  local why = value.missing or "this value is undefined"
  if values.is_only(value.type, "undefined") then self:refuse("name-unknown", "{cause:%s}", nil, why) end
  -- The error for a key that a map lacks quotes the key, so the key is the message.
  local code = ("(%s ?? {}[%s])"):format(value.code, templates.string(why))
  return { code = code, type = values.without(value.type, "undefined") }
end

local KINDS = {
  { key = "nodes", test = "%s.entry is defined" },
  { key = "consumables", test = "%s.used is defined" },
  { key = "several", test = "%s is iterable" },
}

---Runs the handler for the kind that a value has in a draw: `nodes`, `consumables`, `several` or `scalar`.
---@param value tw.perchance.Value
---@param handlers table<string, fun(value: tw.perchance.Value): tw.perchance.Value>
---@return tw.perchance.Value
function Template:by_kind(value, handlers)
  value = self:require_defined(value)
  local type, kinds, cases = value.type, {}, {}
  for _, kind in ipairs(KINDS) do
    kinds[#kinds + 1] = type[kind.key] and { kind.key, { [kind.key] = type[kind.key] }, kind.test } or nil
  end
  if type.text or type.number or type.boolean or #kinds == 0 then
    kinds[#kinds + 1] = { "scalar", values.without(type, "nodes", "consumables", "several"), "" }
  end
  if #kinds == 1 then return handlers[kinds[1][1]](value) end
  local code = self:bind(value).code
  for index, kind in ipairs(kinds) do
    local narrowed = { code = code, type = kind[2], is_stable = true }
    cases[index] = { test = kind[3]:format(code), run = function() return handlers[kind[1]](narrowed) end }
  end
  return self:branch(cases)
end

return Template
