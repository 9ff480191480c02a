-- Imports a Tracery grammar: decides what each symbol becomes, and which variables it must be handed.
local rules = require "talewick.import.tracery_rules"
local syntax = require "talewick.import.tracery_syntax"
local templates = require "talewick.import.templates"
local tw = require "talewick"
local words = require "talewick.import.words"

---@class tw.import.Grammar
---@field source tw.import.Source
---@field symbols table<string, table>
---@field variables table<string, { at: integer, is_read: boolean? }>
---@field variable_names string[] in written order
---@field variable_name fun(name: string): string
---@field popped table<string, boolean>
---@field reads table[] each reading of a variable that its own rule has not set
---@field calls table[]
---@field rules_run integer

local MOST_VARIABLES, DEEPEST_LOOK = 1000, 64

---The engine reads JSON by the file's extension, which a grammar need not have.
---@param source tw.import.Source
local function check_json(source)
  local engine <close> = assert(tw.new { reader = { read = function() return source.text end, list = function() end } })
  local _, err = engine:read "grammar.json"
  if not err then return end
  err.file, err.line, err.problems = source.path, err.line or 1, nil
  error(err, 0)
end

---@param grammar tw.import.Grammar
---@param parts any[]
local function find_variables(grammar, parts)
  for _, part in ipairs(parts) do
    if part.kind == "tag" then find_variables(grammar, part.actions) end
    if part.kind == "pop" then grammar.popped[part.name] = true end
    if part.kind == "set" and not grammar.variables[part.name] then
      if #grammar.variable_names == MOST_VARIABLES then
        local message = "a grammar can have at most {most:%d} variables"
        grammar.source:refuse(part.at, "variables-too-many", message, "use fewer", MOST_VARIABLES)
      end
      grammar.variables[part.name] = { at = part.at }
      table.insert(grammar.variable_names, part.name)
    end
  end
end

---Whether a symbol prints nothing, and so is there only to set variables.
---@param grammar tw.import.Grammar
---@param symbol table?
---@param depth integer
---@return boolean
local function only_acts(grammar, symbol, depth)
  if not symbol or symbol.entries or depth > DEEPEST_LOOK then return false end
  if symbol.only_acts ~= nil then return symbol.only_acts end
  symbol.only_acts = false
  for _, rule in ipairs(symbol.rules) do
    for _, part in ipairs(rule) do
      if type(part) == "string" and part:find "%S" then return false end
      if part.kind == "tag" and part.name and not only_acts(grammar, grammar.symbols[part.name], depth + 1) then
        return false
      end
    end
  end
  symbol.only_acts = true
  return true
end

---Whether a symbol's text may begin or end with a space, which a generator would trim.
---@param grammar tw.import.Grammar
---@param symbol table?
---@param depth integer
---@return boolean
local function has_outer_space(grammar, symbol, depth)
  if not symbol or depth > DEEPEST_LOOK then return false end
  if symbol.has_outer_space ~= nil then return symbol.has_outer_space end
  symbol.has_outer_space = false
  local function is_spaced(part, pattern)
    if type(part) == "string" then return part:find(pattern) ~= nil end
    return part ~= nil and has_outer_space(grammar, grammar.symbols[part.name], depth + 1)
  end
  for _, rule in ipairs(symbol.rules) do
    local printed = {}
    for _, part in ipairs(rule) do
      if type(part) == "string" or part.kind == "tag" then printed[#printed + 1] = part end
    end
    if is_spaced(printed[1], "^%s") or is_spaced(printed[#printed], "%s$") then symbol.has_outer_space = true end
  end
  return symbol.has_outer_space
end

---@param source tw.import.Source
---@param symbols table[]
---@param settings tw.import.Settings
---@return tw.import.Grammar
local function survey(source, symbols, settings)
  local grammar = { source = source, symbols = {}, variables = {}, variable_names = {}, popped = {}, rules_run = 0 }
  grammar.reads, grammar.calls, grammar.variable_name = {}, {}, words.namer "_"
  local name_of = words.namer "-"
  for _, symbol in ipairs(symbols) do
    grammar.symbols[symbol.name] = symbol
    symbol.is_start = symbol.name == (settings.start or "origin")
    symbol.full_name, symbol.callers, symbol.needs = settings.prefix .. name_of(symbol.name), {}, {}
    symbol.entries = not symbol.is_start and templates.plain_entries(symbol.rules) or nil
    for _, rule in ipairs(symbol.rules) do
      find_variables(grammar, rule)
    end
  end
  for _, symbol in ipairs(symbols) do
    symbol.is_padded = not only_acts(grammar, symbol, 0) and not symbol.is_start and has_outer_space(grammar, symbol, 0)
  end
  return grammar
end

---Carries each reading up through the callers, as far as those that set the variable.
---@param grammar tw.import.Grammar
local function spread_needs(grammar)
  for _, read in ipairs(grammar.reads) do
    local waiting = { read.symbol }
    while #waiting > 0 do
      local symbol = table.remove(waiting)
      if symbol.is_start then
        local message = "variable {name:%q} can be read before it is set"
        grammar.source:refuse(read.at, "variable-unset", message, "set it first", read.name)
      end
      if not symbol.needs[read.name] then
        symbol.needs[read.name] = true
        for _, call in ipairs(symbol.callers) do
          if not call.depths[read.name] then waiting[#waiting + 1] = call.caller end
        end
      end
    end
  end
end

---@param grammar tw.import.Grammar
---@param call table
---@return string
local function passed_variables(grammar, call)
  local passed = {}
  for name in pairs(call.target.needs) do
    passed[#passed + 1] = rules.slot(grammar, name) .. ": " .. rules.slot(grammar, name, call.depths[name])
  end
  table.sort(passed)
  return #passed > 0 and ", with: {" .. table.concat(passed, ", ") .. "}" or ""
end

---@param grammar tw.import.Grammar
---@param symbol table
---@return tw.import.Entry[]
local function write_templates(grammar, symbol)
  local entries = {}
  for index, rule in ipairs(symbol.rules) do
    local text = rules.write({ grammar = grammar, symbol = symbol, depths = {}, nesting = 0 }, rule)
    entries[index] = { text = symbol.is_padded and "<" .. text .. ">" or text }
  end
  return entries
end

---@param grammar tw.import.Grammar
---@param generators tw.import.Table[]
local function pass_variables(grammar, generators)
  spread_needs(grammar)
  local function fill(number) return passed_variables(grammar, grammar.calls[tonumber(number)]) end
  for _, generator in ipairs(generators) do
    for _, entry in ipairs(generator.entries) do
      entry.text = entry.text:gsub("\255(%d+)\255", fill)
    end
  end
  for _, name in ipairs(grammar.variable_names) do
    local variable = grammar.variables[name]
    if grammar.symbols[name] and not variable.is_read then
      local message = "variable {name:%q} hides the symbol of that name in this rule only; rename one"
      grammar.source:warn(variable.at, "symbol-hidden", message, name)
    end
  end
end

---@param source tw.import.Source
---@param settings tw.import.Settings
---@return tw.import.Document
return function(source, settings)
  check_json(source)
  local symbols = syntax.read(source)
  local grammar = survey(source, symbols, settings)
  local start = grammar.symbols[settings.start or "origin"]
  if not start then
    local message = "there is no symbol {name:%q}"
    source:refuse(1, "start-unknown", message, "name the first with --start", settings.start or "origin")
  end
  local document = { start = start.full_name, lists = {}, generators = {}, locale = "en" }
  local function add(tables, symbol, entries)
    tables[#tables + 1] = { name = symbol.full_name, at = symbol.at, entries = entries }
  end
  for _, symbol in
    ipairs(symbols --[=[@as table[]]=])
  do
    if symbol.entries then
      add(document.lists, symbol, symbol.entries)
    elseif symbol.is_start or not symbol.only_acts then
      add(document.generators, symbol, write_templates(grammar, symbol))
    end
  end
  pass_variables(grammar, document.generators)
  return document
end
