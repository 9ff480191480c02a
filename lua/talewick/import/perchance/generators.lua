-- Writes the templates of the generator that prints a list, an entry or a property.
local Template = require "talewick.import.perchance.template"
local evaluate = require "talewick.import.perchance.expressions"
local nodes = require "talewick.import.perchance.nodes"
local problem = require "talewick.import.perchance.problem"
local scalars = require "talewick.import.perchance.scalars"
local selection = require "talewick.import.perchance.selection"
local templates = require "talewick.import.templates"
local values = require "talewick.import.perchance.values"

local PARTS = {}

---Text that prints as it is. A template would drop a line break after a tag or at its end.
---@param text string
---@return string
local function literal(text)
  local function escape(after) return text:sub(after, after):find "^[{%%#\r\n]?$" and "{{ '{' }}" end
  return (text:gsub("{()", escape):gsub("[\r\n]+", "{{ '%0' }}"))
end

---@param template tw.perchance.Template
---@param rule tw.perchance.Rule
local function write_rule(template, rule)
  for _, part in ipairs(rule) do
    if type(part) == "string" then
      template:add("%s", literal(part))
    else
      template:attempt(function() PARTS[part.kind](template, part) end)
    end
  end
end

---@param template tw.perchance.Template
---@param value tw.perchance.Value
local function write_value(template, value)
  local code = scalars.text(template, value).code
  if code ~= "''" then template:add("{{ %s }}", code) end
end

---Writes one of several branches, each of which runs only if it is chosen, so that it may recurse.
---@param template tw.perchance.Template
---@param rules tw.perchance.Rule[]
---@param owners tw.perchance.Node[]? as for selection.place_by_odds
---@param write fun(index: integer)
local function write_choice(template, rules, owners, write)
  local weights, total, cases, bodies = nodes.whole_weights(rules), 0, {}, {}
  for _, weight in ipairs(weights or {}) do
    total = total + weight
  end
  local drawn = weights and ("between(1, %d)"):format(total) or selection.place_by_odds(template, rules, owners)
  local choice, running = template:keep(drawn), 0
  for index, rule in ipairs(rules) do
    running = weights and running + weights[index] or index - 1
    if not rule.odds or rule.odds.above > 0 then
      table.insert(cases, { test = ("%s <= %d"):format(choice, running) })
      table.insert(bodies, (template:capture(function() write(index) end)))
    end
  end
  template:add_branches(cases, bodies)
end

function PARTS.block(template, part) write_value(template, evaluate(template, part.expression, true)) end

function PARTS.range(template, part) template:add("{{ between(%d, %d) }}", part.low, part.high) end

function PARTS.letters(template, part)
  local letters = {}
  for byte = part.low, part.high do
    letters[#letters + 1] = string.char(byte)
  end
  template:add("{{ '%s'|slice(between(0, %d), 1) }}", table.concat(letters), #letters - 1)
end

function PARTS.mark(template, part)
  template.unit.has_marks = true
  template:add("{%s}", part.letter)
end

function PARTS.choice(template, part)
  local texts = {}
  for _, option in ipairs(part.options) do
    local is_plain = #option <= 1 and type(option[1]) ~= "table" and not (option.odds or option.computed_odds)
    texts[#texts + 1] = is_plain and templates.string(option[1] or "") or nil
  end
  if #texts == #part.options then return template:add("{{ random([%s]) }}", table.concat(texts, ", ")) end
  template.at = part.at
  write_choice(template, part.options, nil, function(index) write_rule(template, part.options[index]) end)
end

---@param template tw.perchance.Template
---@param item tw.perchance.Node
local function write_item(template, item)
  template.unit:check(item)
  if #item.items > 0 or nodes.output(item) then return write_value(template, values.node(item)) end
  template:within(item, function() write_rule(template, nodes.rule(item)) end)
end

---The node whose entries or text another prints.
---@param unit tw.perchance.Unit
---@param node tw.perchance.Node
---@return tw.perchance.Node
local function printed_node(unit, node)
  unit:check(node)
  local output = nodes.output(node)
  if output then return printed_node(unit, output) end
  if not node.parent then
    problem.raise(node.file, 1, "start-unknown", "this generator has no $output and no output", "add one")
  end
  if #nodes.items(node) == 0 and node.is_property and not nodes.has_value(node) then
    problem.raise(node.file, node.at, "section-empty", "{name:%q} has no entries", "indent them beneath it", node.key)
  end
  return node
end

---@param unit tw.perchance.Unit
---@return tw.import.Entry[]
return function(unit)
  local node, entries = printed_node(unit, unit.node), {}
  local function add(weight, write)
    local template = Template.new(unit, node, evaluate, selection.take)
    local text = template:capture(function()
      template:attempt(function() write(template) end)
    end)
    entries[#entries + 1] = { text = text, weight = weight }
  end
  local items, survey = nodes.items(node), nodes.survey(node)
  if #items == 0 or nodes.has_value(node) and #node.children > 0 then
    add(1, function(template) write_rule(template, nodes.rule(node)) end)
  elseif node ~= unit.program.start and nodes.is_plain_list(node) then
    add(1, function(template) write_value(template, values.node(node)) end)
  elseif survey.weights then
    for index, weight in ipairs(survey.weights) do
      if weight > 0 then add(weight, function(template) write_item(template, items[index]) end) end
    end
  else
    add(1, function(template)
      write_choice(template, survey.rules, items, function(index) write_item(template, items[index]) end)
    end)
  end
  return entries
end
