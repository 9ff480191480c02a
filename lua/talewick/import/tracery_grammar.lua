-- A parsed Tracery grammar, and the facts about its symbols that decide how they are written.
local json = require "talewick.import.tracery_json"
local syntax = require "talewick.import.tracery_syntax"
local templates = require "talewick.import.templates"
local words = require "talewick.import.words"

---@class tw.import.Symbol
---@field name string
---@field at integer
---@field rules table[]
---@field unusable_at integer?
---@field table_name string
---@field entries tw.import.Entry[]? if it becomes a list

---A name that some action pushes or pops.
---@class tw.import.Variable
---@field stack string the name of its stack in templates
---@field values table[] every rule that is pushed
---@field has_choices boolean? whether some action pushes several rules at once
---@field is_popped boolean? whether some action says POP

---@class tw.import.Grammar
---@field source tw.import.Source
---@field start tw.import.Symbol
---@field in_order tw.import.Symbol[]
---@field symbols table<string, tw.import.Symbol>
---@field variables table<string, tw.import.Variable>
---@field may_be_empty table<string, boolean> by name
---@field needs_lines table<string, boolean> by name: whether collapsing and trimming its spaces could change a result

local MOST_VARIABLES = 1000

local grammars = {}

---Marks every name that `edges` lead to from a marked one.
---@param marked table<string, boolean>
---@param edges table<string, table<string, boolean>>
---@return table<string, boolean> marked
function grammars.spread(marked, edges)
  local waiting = {}
  for name in pairs(marked) do
    waiting[#waiting + 1] = name
  end
  while #waiting > 0 do
    for name in pairs(edges[table.remove(waiting)] or {}) do
      if not marked[name] then marked[name], waiting[#waiting + 1] = true, name end
    end
  end
  return marked
end

---@param edges table<string, table<string, boolean>>
---@param from string
---@param to string
function grammars.link(edges, from, to)
  edges[from] = edges[from] or {}
  edges[from][to] = true
end

---Calls `visit` with every rule that a name can stand for, whether it is defined or pushed.
---@param grammar tw.import.Grammar
---@param visit fun(name: string, rule: table)
function grammars.each_rule(grammar, visit)
  for _, symbol in ipairs(grammar.in_order) do
    for _, rule in ipairs(symbol.rules) do
      visit(symbol.name, rule)
    end
  end
  for name, variable in pairs(grammar.variables) do
    for _, rule in ipairs(variable.values) do
      visit(name, rule)
    end
  end
end

---Calls `visit` with every part of every rule, in written order.
---@param grammar tw.import.Grammar
---@param visit fun(part: tw.import.Part)
function grammars.each_part(grammar, visit)
  for _, symbol in ipairs(grammar.in_order) do
    for _, rule in ipairs(symbol.rules) do
      syntax.each_part(rule, visit)
    end
  end
end

---@param grammar tw.import.Grammar
---@param prefix string
local function find_variables(grammar, prefix)
  local count = 0
  grammars.each_part(grammar, function(part)
    if part.kind ~= "push" and part.kind ~= "pop" then return end
    if not grammar.variables[part.name] then
      count = count + 1
      if count > MOST_VARIABLES then
        local message = "a grammar can have at most {most:%d} variables"
        grammar.source:refuse(part.at, "variables-too-many", message, "use fewer", MOST_VARIABLES)
      end
      grammar.variables[part.name] = { stack = prefix .. part.name, values = {} }
    end
    local variable, rules = grammar.variables[part.name], part.rules or {}
    table.move(rules, 1, #rules, #variable.values + 1, variable.values)
    variable.has_choices = variable.has_choices or #rules > 1
    variable.is_popped = variable.is_popped or part.kind == "pop"
  end)
end

-- The white space that a generator without `lines` changes.
local UNTIDY = { "^ ", " $", "  ", "[\t-\r]" }
local WIDE_SPACES = { "\u{85}", "\u{1680}", "\226\128[\128-\138\168\169]", "\u{205F}", "\u{3000}" }

---@param text string
---@param patterns string[]
---@return boolean
local function has_any(text, patterns)
  for _, pattern in ipairs(patterns) do
    if text:find(pattern) then return true end
  end
  return false
end

---@param text string
---@return boolean
local function is_untidy(text)
  return has_any(text, UNTIDY) or (text:find "[\194\225-\227]" ~= nil and has_any(text, WIDE_SPACES))
end

---Whether a tag's own modifiers or placeholder could empty its text or upset its spacing.
---@param tag tw.import.Part
---@return boolean
local function can_upset(tag)
  for _, modifier in ipairs(tag.modifiers) do
    if modifier.name == "replace" or is_untidy(modifier.name) then return true end
  end
  return is_untidy(tag.name)
end

---Finds `may_be_empty` and `needs_lines`. Both err on the side of true, which costs only a longer template.
---@param grammar tw.import.Grammar
local function survey_spacing(grammar)
  local empty, untidy, printed_by, is_all_of = {}, {}, {}, {}
  grammars.each_rule(grammar, function(name, rule)
    local outline, tags, has_text = {}, {}, false
    for _, part in ipairs(rule) do
      if type(part) == "string" then
        outline[#outline + 1], has_text = part, has_text or part ~= ""
      elseif part.kind == "tag" then
        outline[#outline + 1], tags[#tags + 1] = "x", part
      end
    end
    if not has_text and #tags == 0 then empty[name], untidy[name] = true, true end
    if is_untidy(table.concat(outline)) then untidy[name] = true end
    for _, tag in ipairs(tags) do
      grammars.link(printed_by, tag.name, name)
      if not has_text then grammars.link(is_all_of, tag.name, name) end
      if can_upset(tag) then untidy[name], empty[name] = true, empty[name] or not has_text or nil end
    end
  end)
  grammar.may_be_empty, grammar.needs_lines = grammars.spread(empty, is_all_of), grammars.spread(untidy, printed_by)
end

---@param source tw.import.Source
---@param settings tw.import.Settings
---@return tw.import.Grammar
function grammars.read(source, settings)
  local grammar = { source = source, in_order = {}, symbols = {}, variables = {} }
  local name_of, start = words.namer "-", settings.start or "origin"
  for index, written in ipairs(json.read(source)) do
    local symbol = { name = written.name, at = written.at, unusable_at = written.unusable_at, rules = {} }
    for position, rule in ipairs(written.rules) do
      symbol.rules[position] = syntax.parse(source, rule)
    end
    symbol.table_name = settings.prefix .. name_of(symbol.name)
    symbol.entries = symbol.name ~= start and templates.plain_entries(symbol.rules) or nil
    grammar.in_order[index], grammar.symbols[symbol.name] = symbol, symbol
  end
  grammar.start = grammar.symbols[start]
    or source:refuse(1, "start-unknown", "there is no symbol {name:%q}", "name the first with --start", start)
  find_variables(grammar, settings.prefix)
  survey_spacing(grammar)
  return grammar
end

return grammars
