-- Imports a Perchance generator that uses no JavaScript.
local syntax = require "talewick.import.perchance_syntax"
local templates = require "talewick.import.templates"
local words = require "talewick.import.words"

---@class tw.import.Sections
---@field source tw.import.Source
---@field by_name table<string, table>

local WRITERS = {}

---@param sections tw.import.Sections
---@param rules table[]
---@return tw.import.Entry[]
local function write_rules(sections, rules)
  local entries = {}
  for index, rule in ipairs(rules) do
    local pieces = {}
    for position, part in ipairs(rule) do
      pieces[position] = type(part) == "string" and templates.text(part) or WRITERS[part.kind](sections, part)
    end
    entries[index] = { text = table.concat(pieces), weight = rule.weight }
  end
  templates.reduce_weights(entries)
  return entries
end

function WRITERS.choice(sections, part) return templates.choice(write_rules(sections, part.options)) end

function WRITERS.range(_, part) return templates.print(("between(%d, %d)"):format(part.low, part.high)) end

function WRITERS.dice(_, part) return templates.print(("roll('%s')"):format(part.formula)) end

---@param sections tw.import.Sections
---@param part table
---@return table
local function section_for(sections, part)
  local source, section = sections.source, sections.by_name[syntax.section_name(part.name)]
  if not section and part.name:find "[.=(),?\"']" then
    local message = "[{name:%s}] cannot be imported: brackets hold a section's name, "
      .. "perhaps with .selectUnique(n) or .selectMany(n)"
    source:refuse(part.at, "expression-unsupported", message, "write a template for it afterwards", part.name)
  end
  if not section then
    source:refuse(part.at, "name-unknown", "there is no section {name:%q}", "define it", part.name)
  end
  if #section.rules == 0 then
    source:refuse(part.at, "section-empty", "section {name:%q} has no entries", "add one", part.name)
  end
  return section
end

function WRITERS.reference(sections, part)
  local section = section_for(sections, part)
  local opening = ("%s('%s'"):format(section.entries and "pick" or "generate", section.full_name)
  if part.method == "Unique" then return templates.print(("%s, %d)|join(', ')"):format(opening, part.count)) end
  return templates.print(opening .. ")"):rep(part.count or 1, ", ")
end

---@param source tw.import.Source
---@param settings tw.import.Settings
---@return tw.import.Document
return function(source, settings)
  local ordered, by_name = syntax.read(source)
  if #ordered == 0 then source:refuse(1, "file-empty", "there are no sections to import", "add one") end
  local start = by_name[syntax.section_name(settings.start or "output")] or (not settings.start and ordered[1])
  if not start then
    local message = "there is no section {name:%q} to start at"
    source:refuse(1, "start-unknown", message, "name one with --start", settings.start)
  end
  if #start.rules == 0 then
    source:refuse(start.at, "section-empty", "section {name:%q} has no entries", "indent them beneath it", start.name)
  end
  local name_of = words.namer "-"
  name_of(start.name)
  for _, section in ipairs(ordered) do
    section.full_name = settings.prefix .. name_of(section.name)
    section.entries = section ~= start and templates.plain_entries(section.rules) or nil
  end
  local document = { start = start.full_name, lists = {}, generators = {} }
  for _, section in ipairs(ordered) do
    local made = { name = section.full_name, at = section.at, entries = section.entries }
    if #section.rules == 0 then
      source:warn(section.at, "section-empty", "section {name:%q} has no entries, and is left out", section.name)
    elseif made.entries then
      templates.reduce_weights(made.entries)
      table.insert(document.lists, made)
    else
      made.entries = write_rules({ source = source, by_name = by_name }, section.rules)
      table.insert(document.generators, made)
    end
  end
  return document
end
