-- Looks over a whole Tracery grammar for what would go wrong when it is drawn.
local grammars = require "talewick.import.tracery_grammar"
local syntax = require "talewick.import.tracery_syntax"

-- No draw goes deeper than this.
local DEEPEST_CALL = 1000

---@param grammar tw.import.Grammar
local function check_names(grammar)
  local source, is_read = grammar.source, { [grammar.start.name] = true }
  grammars.each_part(grammar, function(part)
    if part.kind ~= "tag" then return end
    local is_known = grammar.symbols[part.name] or grammar.variables[part.name]
    if not is_known and part.is_nameless then
      source:warn(part.at, "tag-empty", "this tag names no symbol, so it prints ((undefined))")
    elseif not is_known and not is_read[part.name] then
      local message = "there is no symbol {name:%q}, so it prints {text:%s}"
      source:warn(part.at, "name-unknown", message, part.name, syntax.placeholder(part.name))
    end
    is_read[part.name] = true
  end)
  grammars.each_part(grammar, function(part)
    if part.kind == "push" and not is_read[part.name] then
      source:warn(part.at, "variable-unused", "this action sets {name:%q}, which no tag reads", part.name)
      is_read[part.name] = true
    end
  end)
  for _, symbol in ipairs(grammar.in_order) do
    if symbol.unusable_at and is_read[symbol.name] then
      local message = "a rule of {name:%q} must be a string"
      source:refuse(symbol.unusable_at, "type-wrong", message, "put it in quotes", symbol.name)
    elseif symbol.unusable_at then
      source:warn(symbol.unusable_at, "symbol-skipped", "{name:%q} is left out: this is not a rule", symbol.name)
    end
  end
end

---A rule can end once all the symbols that it reads can, and a symbol can end once one of its rules can.
---@param grammar tw.import.Grammar
local function check_that_it_ends(grammar)
  local can_end, waiting, readers = {}, {}, {}
  local function ends(name)
    if not can_end[name] then can_end[name], waiting[#waiting + 1] = true, name end
  end
  for _, symbol in ipairs(grammar.in_order) do
    for _, rule in ipairs(symbol.rules) do
      local reader = { name = symbol.name, unproven = 0 }
      syntax.each_part(rule, function(part)
        if part.kind ~= "tag" or not grammar.symbols[part.name] or grammar.variables[part.name] then return end
        readers[part.name], reader.unproven = readers[part.name] or {}, reader.unproven + 1
        table.insert(readers[part.name], reader)
      end)
      if reader.unproven == 0 then ends(symbol.name) end
    end
  end
  while #waiting > 0 do
    for _, reader in ipairs(readers[table.remove(waiting)] or {}) do
      reader.unproven = reader.unproven - 1
      if reader.unproven == 0 then ends(reader.name) end
    end
  end
  if can_end[grammar.start.name] then return end
  local message = "{name:%q} never ends, because all its rules lead to symbols that run themselves"
  grammar.source:refuse(grammar.start.at, "symbol-endless", message, "add a rule that stops", grammar.start.name)
end

---Tracery reads a stored value as a rule each time it is used, and by then has dropped some of its escapes.
---@param grammar tw.import.Grammar
local function check_stored_text(grammar)
  local is_stored, prints = {}, {}
  grammars.each_rule(grammar, function(name, rule)
    for _, part in ipairs(rule) do
      if part.kind == "tag" then grammars.link(prints, name, part.name) end
    end
  end)
  for name, variable in pairs(grammar.variables) do
    if #variable.values > 0 then is_stored[name] = true end
  end
  grammars.spread(is_stored, prints)
  grammars.each_rule(grammar, function(name, rule)
    if not (rule.fragile_at and is_stored[name]) then return end
    local message = "an action can store this text, which is kept as it is; Tracery would misread its # [ ] or \\"
    grammar.source:warn(rule.fragile_at, "text-reread", message)
  end)
end

---What some rules do to the stacks, at worst. Both tables are by variable.
---@class tw.import.Effect
---@field gain table<string, integer> the least by which its stack grows
---@field need table<string, { height: integer, at: integer }> how high its stack must be beforehand, and for which tag

---@param effect tw.import.Effect
---@param name string
---@param height integer
---@param at integer
local function require_height(effect, name, height, at)
  local known = effect.need[name]
  if height > (known and known.height or 0) then effect.need[name] = { height = height, at = at } end
end

---@param effect tw.import.Effect
---@param name string
---@param amount integer
local function grow(effect, name, amount) effect.gain[name] = (effect.gain[name] or 0) + amount end

local add_rule

---The worst of a symbol's rules. Where a symbol runs itself, the inner run is taken to do nothing.
---@param walk { grammar: tw.import.Grammar, effects: table<table, tw.import.Effect>, depth: integer }
---@param symbol tw.import.Symbol
---@return tw.import.Effect
local function effect_of(walk, symbol)
  if walk.effects[symbol] then return walk.effects[symbol] end
  walk.effects[symbol] = { gain = {}, need = {} }
  if symbol.entries or walk.depth == DEEPEST_CALL then return walk.effects[symbol] end
  walk.depth = walk.depth + 1
  local need, least = {}, nil
  for _, rule in ipairs(symbol.rules) do
    local effect = { gain = {}, need = need }
    add_rule(walk, effect, rule)
    least = least or effect.gain
    for _, names in ipairs { effect.gain, least } do
      for name in pairs(names) do
        local amount = math.min(least[name] or 0, effect.gain[name] or 0)
        least[name] = amount ~= 0 and amount or nil
      end
    end
  end
  walk.depth, walk.effects[symbol] = walk.depth - 1, { gain = least, need = need }
  return walk.effects[symbol]
end

---@param walk table
---@param effect tw.import.Effect
---@param tag tw.import.Part
local function add_tag(walk, effect, tag)
  add_rule(walk, effect, tag.actions)
  local symbol, gained = walk.grammar.symbols[tag.name], effect.gain[tag.name] or 0
  if walk.grammar.variables[tag.name] then require_height(effect, tag.name, 1 - gained, tag.at) end
  if symbol and gained <= 0 then
    local inner = effect_of(walk, symbol)
    for name, need in pairs(inner.need) do
      require_height(effect, name, need.height - (effect.gain[name] or 0), need.at)
    end
    for name, amount in pairs(inner.gain) do
      grow(effect, name, amount)
    end
  end
  for _, action in ipairs(tag.actions) do
    if action.kind == "push" then grow(effect, action.name, -1) end
  end
end

---@param walk table
---@param effect tw.import.Effect
---@param rule table
function add_rule(walk, effect, rule)
  for _, part in ipairs(rule) do
    for _, inner in ipairs(part.rules or {}) do
      add_rule(walk, effect, inner)
    end
    if part.kind == "tag" then add_tag(walk, effect, part) end
    if part.kind == "push" or part.kind == "pop" then grow(effect, part.name, part.kind == "push" and 1 or -1) end
  end
end

---@param grammar tw.import.Grammar
local function check_unset_reads(grammar)
  for name, need in pairs(effect_of({ grammar = grammar, effects = {}, depth = 0 }, grammar.start).need) do
    if need.height > (grammar.symbols[name] and 1 or 0) then
      local message = "{name:%q} may be read before it is set or after its last POP, and then prints {text:%s}"
      grammar.source:warn(need.at, "variable-unset", message, name, syntax.placeholder(name))
    end
  end
end

---@param grammar tw.import.Grammar
return function(grammar)
  check_names(grammar)
  check_that_it_ends(grammar)
  if not next(grammar.variables) then return end
  check_stored_text(grammar)
  check_unset_reads(grammar)
end
