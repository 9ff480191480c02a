-- Imports a Tracery grammar, with the meaning that it has in npm's tracery-grammar 2.8.4.
local check = require "talewick.import.tracery_checks"
local grammars = require "talewick.import.tracery_grammar"
local rules = require "talewick.import.tracery_rules"

---@param grammar tw.import.Grammar
---@param symbol tw.import.Symbol
---@return tw.import.Table
local function generator_of(grammar, symbol)
  local entries = {}
  for index, rule in ipairs(symbol.rules) do
    entries[index] = { text = rules.write(grammar, rule) }
  end
  return { name = symbol.table_name, at = symbol.at, entries = entries, lines = grammar.needs_lines[symbol.name] }
end

---@param first { at: integer, fault: tw.Fault }
---@param second { at: integer, fault: tw.Fault }
---@return boolean
local function comes_before(first, second)
  if first.at ~= second.at then return first.at < second.at end
  return first.fault.message < second.fault.message
end

---@param source tw.import.Source
---@param settings tw.import.Settings
---@return tw.import.Document
return function(source, settings)
  local grammar = grammars.read(source, settings)
  check(grammar)
  local document = { start = grammar.start.table_name, lists = {}, generators = {}, locale = "en" }
  for _, symbol in ipairs(grammar.in_order) do
    if symbol.entries and not symbol.unusable_at then
      table.insert(document.lists, { name = symbol.table_name, at = symbol.at, entries = symbol.entries })
    elseif not symbol.unusable_at then
      table.insert(document.generators, generator_of(grammar, symbol))
    end
  end
  table.sort(source.warnings, comes_before)
  return document
end
