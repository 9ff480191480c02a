-- What can be known of a list, an entry or a property without drawing from it.
local problem = require "talewick.import.perchance.problem"
local read_markup = require "talewick.import.perchance.markup"
local templates = require "talewick.import.templates"
local words = require "talewick.import.words"

local nodes = {}

local HEAVIEST, LONGEST_NAME_PART, DEEPEST_GUESS = 1e9, 32, 20

---A node for text that has no line of its own, such as a string or an option.
---@param home tw.perchance.Node whose line it is on
---@param rule tw.perchance.Rule
---@param at integer
---@return tw.perchance.Node
function nodes.inline(home, rule, at)
  local node = { file = home.file, parent = home.parent, at = at, key = "text", items = {}, children = {} }
  node.members, node.rule, node.text, node.top = {}, rule, "", home.top
  return node
end

---@param node tw.perchance.Node
---@return tw.perchance.Rule
function nodes.rule(node)
  node.rule = node.rule
    or read_markup(node, node.text or "", node.text_at or node.at, node.is_property and "value" or "entry")
  return node.rule
end

---Whether it is a property with text after its `=`, or a string.
---@param node tw.perchance.Node
---@return boolean
function nodes.has_value(node)
  if node.is_property then return node.text ~= nil and (node.text ~= "" or #node.children == 0) end
  return node.is_string == true
end

---The part that is the whole of a property's value, if it is of that kind.
---@param node tw.perchance.Node
---@param kind string
---@return table?
function nodes.sole_part(node, kind)
  local rule = nodes.has_value(node) and #node.children == 0 and nodes.rule(node)
  local part = rule and #rule == 1 and rule[1]
  return type(part) == "table" and part.kind == kind and part or nil
end

---The entries to choose among. Those of `name = {a|b}` are its options.
---@param node tw.perchance.Node
---@return tw.perchance.Node[]
function nodes.items(node)
  if node.is_function then problem.unsupported(node.file, node.at, "the JavaScript function " .. node.key) end
  if node.misindented then
    local message = "indent an entry by a tab or by two spaces, not one"
    problem.raise(node.file, node.misindented, "indent-invalid", message, "add a space")
  end
  local choice = #node.items == 0 and nodes.sole_part(node, "choice")
  if not choice then return node.items end
  for index, option in ipairs(choice.options) do
    node.items[index] = nodes.inline(node, option, choice.at)
  end
  return node.items
end

---The text of a node that has nothing under it and always gives the same.
---@param node tw.perchance.Node
---@return string?
function nodes.plain_text(node)
  if #node.children > 0 or not node.text then return nil end
  local rule = nodes.rule(node)
  return #rule == 0 and "" or #rule == 1 and type(rule[1]) == "string" and rule[1] --[[@as string]] or nil
end

---The smallest whole weights with the rules' odds.
---@param rules tw.perchance.Rule[]
---@return integer[]? weights nothing if some odds are computed, or they are too far apart for a table
function nodes.whole_weights(rules)
  local scale, entries, weights, has_any = 1, {}, {}, false
  for _, rule in ipairs(rules) do
    if rule.computed_odds or (rule.odds and math.max(rule.odds.above, rule.odds.below) > HEAVIEST) then return nil end
    local pair = { { weight = scale }, { weight = rule.odds and math.tointeger(rule.odds.below) } }
    templates.reduce_weights(pair)
    scale = scale * pair[2].weight
    if scale > HEAVIEST then return nil end
  end
  for index, rule in ipairs(rules) do
    local odds = rule.odds or { above = 1, below = 1 }
    entries[index] = { weight = scale // math.tointeger(odds.below) * math.tointeger(odds.above) }
    has_any = has_any or odds.above > 0
  end
  if not has_any then return nil end
  templates.reduce_weights(entries)
  for index, entry in ipairs(entries) do
    if entry.weight > HEAVIEST then return nil end
    weights[index] = entry.weight
  end
  return weights
end

---@class tw.perchance.Survey
---@field rules tw.perchance.Rule[] of the entries
---@field weights integer[]? as `whole_weights` gives them
---@field texts string[]? if every entry is plain text
---@field has_repeats boolean whether two of those texts are the same

---@param node tw.perchance.Node
---@return tw.perchance.Survey
function nodes.survey(node)
  if node.survey then return node.survey end
  local survey, seen = { rules = {}, texts = {}, has_repeats = false }, {}
  for index, item in ipairs(nodes.items(node)) do
    local text = nodes.plain_text(item)
    survey.rules[index], survey.texts = nodes.rule(item), text and survey.texts
    if text and survey.texts then
      survey.texts[index], survey.has_repeats, seen[text] = text, survey.has_repeats or seen[text] or false, true
    end
  end
  survey.weights = nodes.whole_weights(survey.rules)
  node.survey = survey
  return survey
end

---What is printed in its place, if anything is.
---@param node tw.perchance.Node
---@return tw.perchance.Node?
function nodes.output(node) return node.members["$output"] or not node.parent and node.members.output or nil end

---Whether printing it is a pick from a list of a table file.
---@param node tw.perchance.Node
---@return boolean
function nodes.is_plain_list(node)
  if nodes.output(node) or #nodes.items(node) == 0 then return false end
  if nodes.has_value(node) and #node.children > 0 then return false end
  local survey = nodes.survey(node)
  return survey.texts ~= nil and survey.weights ~= nil
end

---The name of a table that belongs to a node. No two labels get the same one.
---@param node tw.perchance.Node
---@param label string
---@return string
function nodes.name_under(node, label)
  node.namer = node.namer or words.namer "-"
  return (node.parent and nodes.name(node) .. "." or node.prefix) .. node.namer(label)
end

---The name of its list or generator.
---@param node tw.perchance.Node
---@return string
function nodes.name(node)
  if node.name then return node.name end
  local parent = node.parent or node
  local is_named = parent.members[node.key] == node
    and (node.is_property or #node.key <= LONGEST_NAME_PART and not node.key:find "[%[{]")
  if not is_named then parent.unnamed = (parent.unnamed or 0) + 1 end
  node.name = nodes.name_under(parent, is_named and " " .. node.key or "entry-" .. parent.unnamed)
  return node.name
end

---Adds to a type what a text is to JavaScript: Perchance makes a number of text that is one.
---@param type tw.perchance.Type
---@param text string
function nodes.classify(type, text)
  local digits = text:match "^%-?([1-9]%d*)$" or text:match "^0$"
  local is_fraction = text:find "^%-?[1-9]%d*%.%d*[1-9]$" or text:find "^%-?0%.%d*[1-9]$"
  type[(digits or is_fraction) and #text <= 14 and "number" or "text"] = true
  type.fraction = type.fraction or is_fraction and true
end

---Whether anything that looks like an assignment, other than an unindented line, has this name on its left.
---@param file tw.perchance.File
---@param name string
---@return boolean
local function is_assigned(file, name)
  if not file.assigned then
    file.assigned = {}
    for target in file.source.text:gmatch "[^\n%w_$\128-\255]([%w_$\128-\255]+) *[+*/-]?=" do
      file.assigned[target] = true
    end
  end
  return file.assigned[name] == true
end

local add_kinds

---@param type tw.perchance.Type
---@param rule tw.perchance.Rule
---@param file tw.perchance.File
---@param depth integer
local function add_kinds_of_rule(type, rule, file, depth)
  local first, shape = rule[1] or "", {}
  if #rule == 1 and first.kind == "choice" then
    for _, option in ipairs(first.options) do
      add_kinds_of_rule(type, option, file, depth)
    end
    return
  end
  local name = #rule == 1 and first.kind == "block" and first.expression.kind == "name" and first.expression.text
  local list = name and not is_assigned(file, name) and file.root.members[name]
  if list then return add_kinds(type, list, depth + 1) end
  for index, part in ipairs(rule) do
    local is_whole = part.kind == "range" and (#rule == 1 or part.low >= (index == 1 and 1 or 0))
    shape[index] = not part.kind and part or is_whole and "1" or part.kind == "letters" and "a" or "\0"
  end
  local text = table.concat(shape)
  if not text:find "\0" or text:find "[^%d.\0-]" then return nodes.classify(type, text) end
  type.text, type.number, type.fraction = true, true, true
end

---@param type tw.perchance.Type
---@param node tw.perchance.Node
---@param depth integer
function add_kinds(type, node, depth)
  if not node.kinds then
    -- This guess stands while the node is being looked at, which ends a recursion.
    node.kinds = { text = true, number = true, fraction = true }
    local found, output = {}, nodes.output(node)
    local stuck = depth > DEEPEST_GUESS
      or problem.catch(function()
        if output then return add_kinds(found, output, depth + 1) end
        if nodes.has_value(node) or #node.items == 0 then
          return add_kinds_of_rule(found, nodes.rule(node), node.file, depth)
        end
        for _, item in ipairs(node.items) do
          add_kinds(found, item, depth + 1)
        end
      end)
    node.kinds = stuck and node.kinds or found
  end
  for kind in pairs(node.kinds) do
    type[kind] = true
  end
end

---The type of what some nodes print: text, a number, or either.
---@param list tw.perchance.Node[]
---@return tw.perchance.Type
function nodes.printed_type(list)
  local type = {}
  for _, node in ipairs(list) do
    add_kinds(type, node, 0)
  end
  return type
end

return nodes
