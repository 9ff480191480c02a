-- Chooses entries: by their odds, several at once, and from a consumable list.
local nodes = require "talewick.import.perchance.nodes"
local scalars = require "talewick.import.perchance.scalars"
local templates = require "talewick.import.templates"
local values = require "talewick.import.perchance.values"

local selection = {}

local MOST_SELECTED = 1000

---@param template tw.perchance.Template
---@param rule tw.perchance.Rule
---@return tw.perchance.Value
local function odds_of(template, rule)
  local odds = rule.odds or { above = 1, below = 1 }
  if not rule.computed_odds then
    local code = odds.below == 1 and "%.0f" or "%.0f / %.0f"
    return values.constant(code:format(odds.above, odds.below), { number = true })
  end
  template.is_in_odds = true
  local value = template:evaluate(rule.computed_odds)
  template.is_in_odds = false
  if value.lenient or value.type.undefined then
    value = { code = ("(%s ?? 0)"):format(value.code), type = values.without(value.type, "undefined") }
  end
  return scalars.number(template, value)
end

---Gives code for the place, from 0, of a rule chosen by odds that are worked out in the draw.
---@param template tw.perchance.Template
---@param rules tw.perchance.Rule[]
---@param owners tw.perchance.Node[]? the node of each rule, when they are not options of the template's own
---@param used string? code for the name of a stack of the places to leave out
---@return string
function selection.place_by_odds(template, rules, owners, used)
  local runs, codes, is_possible = {}, {}, false
  for index, rule in ipairs(rules) do
    local function run() return odds_of(template, rule) end
    runs[index] = owners and rule.computed_odds and function() return template:within(owners[index], run) end or run
    is_possible = is_possible or not rule.odds or rule.odds.above > 0
  end
  if not is_possible then template:refuse("weight-invalid", "all the odds are 0", "give one a weight above 0") end
  for index, odds in ipairs(template:in_order(runs)) do
    codes[index] = used and ("%d in stack(%s) ? 0 : %s"):format(index - 1, used, odds.code) or odds.code
  end
  return ("weighted_index([%s])"):format(table.concat(codes, ", "))
end

---@param list tw.perchance.Node
---@return tw.perchance.Type
local function type_of_entries(list)
  local items = nodes.items(list)
  if not nodes.survey(list).texts then return { nodes = items } end
  local type = nodes.printed_type(items)
  type.selected = true
  return type
end

---@param list tw.perchance.Node
---@return string code for a list of its entries
local function all_entries(list)
  local codes, texts = {}, nodes.survey(list).texts
  for index, item in ipairs(nodes.items(list)) do
    codes[index] = texts and templates.string(texts[index]) or values.node(item).code
  end
  return "[" .. table.concat(codes, ", ") .. "]"
end

---@param template tw.perchance.Template
---@param list tw.perchance.Node which has entries
---@param used string? code for the name of a stack of the entries to leave out, which gains this one
---@return tw.perchance.Value
local function choose(template, list, used)
  local survey, type = nodes.survey(list), type_of_entries(list)
  local function use(code, field)
    if not used then return code end
    local kept = template:keep(code)
    template:add("{{ push(%s, %s%s) }}", used, kept, field)
    return kept
  end
  if not survey.weights then
    local place = use(selection.place_by_odds(template, survey.rules, nodes.items(list), used), "")
    return { code = ("%s[%s]"):format(all_entries(list), place), type = type }
  end
  -- pick tells entries apart by their text, so those that repeat one are picked by number.
  local is_direct = survey.texts and not (used and survey.has_repeats)
  local name = template.unit:need(is_direct and "list" or "index", list)
  local entry = use(("pick('%s'%s)"):format(name, used and (", not: stack(%s)"):format(used) or ""), ".text")
  if not survey.texts then return values.named(entry .. ".text", type.nodes) end
  return { code = entry .. (is_direct and ".text" or ".value"), type = type }
end

---@param template tw.perchance.Template
---@param node tw.perchance.Node
---@return tw.perchance.Value
function selection.one(template, node)
  if #nodes.items(node) > 0 then return choose(template, node) end
  local is_evaluated = #node.children == 0 or node.is_property
  return is_evaluated and scalars.of(template, values.node(node)) or values.node(node)
end

---@param template tw.perchance.Template
---@param list tw.perchance.Node
---@param method string
local function require_entries(template, list, method)
  if #nodes.items(list) == 0 then template:unsupported(("%s of %q, which has no entries,"):format(method, list.key)) end
end

---@param template tw.perchance.Template
---@param list tw.perchance.Node
---@return tw.perchance.Value
function selection.all(template, list)
  require_entries(template, list, "joining or listing the entries")
  return { code = all_entries(list), type = { several = type_of_entries(list) }, is_stable = true }
end

---@param template tw.perchance.Template
---@return string code for the name of a stack that nothing has used
local function new_stack(template)
  template:add "{{ push('consumable lists', 1) }}"
  return template:keep "'used ' ~ stack('consumable lists')|length"
end

---@param template tw.perchance.Template
---@param list tw.perchance.Node
---@return tw.perchance.Value
function selection.consumable(template, list)
  require_entries(template, list, "a consumable list")
  local code = ("{list: '%s', used: %s}"):format(nodes.name(list), new_stack(template))
  return { code = code, type = { consumables = { list } }, is_stable = true }
end

---@param template tw.perchance.Template
---@param consumable tw.perchance.Value
---@param run fun(list: tw.perchance.Node, used: string): tw.perchance.Value
---@return tw.perchance.Value
local function for_each_list(template, consumable, run)
  local code = template:bind(consumable).code
  local lists = values.named(code .. ".list", consumable.type.consumables or {})
  lists.is_stable = true
  return template:for_each_node(lists, function(list) return run(list, code .. ".used") end)
end

---@param template tw.perchance.Template
---@param consumable tw.perchance.Value
---@return tw.perchance.Value
function selection.take(template, consumable)
  return for_each_list(template, consumable, function(list, used) return choose(template, list, used) end)
end

---@param template tw.perchance.Template
---@param consumable tw.perchance.Value
---@return tw.perchance.Value
function selection.remaining(template, consumable)
  return for_each_list(template, consumable, function(list, used)
    return { code = ("(%d - stack(%s)|length)"):format(#nodes.items(list), used), type = { number = true } }
  end)
end

---@class tw.perchance.Count
---@field code string stable
---@field most number? the highest that it can be, if that is known

---Works out the `(n)` or `(min, max)` of a method.
---@param template tw.perchance.Template
---@param arguments tw.perchance.Expression[]
---@return tw.perchance.Count
function selection.count(template, arguments)
  if #arguments < 1 or #arguments > 2 then template:unsupported "selecting with anything but (n) or (min, max)" end
  local at, bounds = template.at, {}
  for index, argument in ipairs(arguments) do
    local value = template:evaluate(argument)
    if value.type.several then template:unsupported "selecting with an array of counts" end
    value = scalars.of(template, value)
    if value.type.fraction and not value.type.text then template:unsupported "a count that may not be whole" end
    bounds[index] = scalars.number(template, value).code
    bounds[index] = tonumber(bounds[index]) and bounds[index] or template:keep(bounds[index])
  end
  local least, most = tonumber(bounds[1]), tonumber(bounds[#bounds])
  template.at = at
  if most and (most > MOST_SELECTED or (least or 0) > most) then
    local message = "a count is a whole number from 0 to {most:%d}, and the lower one comes first"
    template:refuse("count-invalid", message, "use one in that range", MOST_SELECTED)
  end
  local code = #bounds == 1 and bounds[1] or template:keep(("between(%s, %s)"):format(bounds[1], bounds[2]))
  return { code = code, most = most }
end

---@param template tw.perchance.Template
---@param count tw.perchance.Count
---@param select fun(): tw.perchance.Value
---@return tw.perchance.Value
function selection.many(template, count, select)
  local list = template:keep "[]"
  template:add("{%% for turn in %s|times %%}", count.code)
  local item = template:require_defined(select())
  if item.type.several or item.type.consumables then template:unsupported "an array of arrays" end
  template:add("{%% set %s = [...%s, %s] %%}{%% endfor %%}", list, list, item.code)
  return { code = list, type = { several = item.type }, is_stable = true }
end

---@param template tw.perchance.Template
---@param list tw.perchance.Node
---@param count tw.perchance.Count
---@return tw.perchance.Value
function selection.unique(template, list, count)
  require_entries(template, list, "selectUnique")
  local survey, type, possible = nodes.survey(list), type_of_entries(list), 0
  for _, rule in ipairs(survey.rules) do
    possible = possible + ((not rule.odds or rule.odds.above > 0) and 1 or 0)
  end
  if (count.most or 0) > possible then
    local message = "selectUnique asks for {wanted:%d} entries, and {name:%q} has {found:%d}"
    template:refuse("count-invalid", message, "ask for fewer", count.most, list.key, possible)
  end
  if count.most and survey.weights and values.is_only(type, "text") and not survey.has_repeats then
    return { code = ("pick('%s', %s)"):format(template.unit:need("list", list), count.code), type = { several = type } }
  end
  local used = new_stack(template)
  return selection.many(template, count, function() return choose(template, list, used) end)
end

return selection
