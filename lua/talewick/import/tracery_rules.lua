-- Turns one Tracery rule into a template, and notes which variables it reads and which generators it calls.
local templates = require "talewick.import.templates"

local rules = {}

local FILTERS = {
  capitalize = "upper_first",
  capitalizeAll = "title",
  a = "article('indefinite')",
  s = "plural",
  ed = "past_tense",
  firstS = "plural_first",
}
local DEEPEST_RUN, MOST_RULES_RUN = 16, 200000

---@class tw.import.Scope
---@field grammar tw.import.Grammar
---@field symbol table the symbol whose template this is
---@field depths table<string, integer> how many values this rule has given each variable; replaced, never changed
---@field nesting integer

---A variable that is ever popped has one template variable for each of its values.
---@param grammar tw.import.Grammar
---@param name string
---@param depth integer?
---@return string
function rules.slot(grammar, name, depth)
  return "v" .. (grammar.popped[name] and depth or "") .. "_" .. grammar.variable_name(name)
end

---@param scope tw.import.Scope
---@param name string
---@param depth integer
local function set_depth(scope, name, depth)
  if scope.depths[name] == depth then return end
  local depths = {}
  for other, value in pairs(scope.depths) do
    depths[other] = value
  end
  depths[name] = depth > 0 and depth or nil
  scope.depths = depths
end

---What a call passes is known only once every rule is read, so a mark stands for it. No UTF-8 text holds byte 255.
---@param scope tw.import.Scope
---@param target table
---@return string
local function call(scope, target)
  local calls = scope.grammar.calls
  calls[#calls + 1] = { caller = scope.symbol, target = target, depths = scope.depths }
  table.insert(target.callers, calls[#calls])
  return ("generate('%s'\255%d\255)%s"):format(target.full_name, #calls, target.is_padded and "|slice(1, -1)" or "")
end

---@param scope tw.import.Scope
---@param tag table
---@return string
local function reference(scope, tag)
  local grammar, depth = scope.grammar, scope.depths[tag.name]
  local target = not depth and grammar.symbols[tag.name]
  if target and target.only_acts then
    grammar.source:refuse(tag.at, "action-nested", "an action cannot be inside another action", "move it out")
  end
  if target then return target.entries and ("pick('%s')"):format(target.full_name) or call(scope, target) end
  if not grammar.variables[tag.name] then
    grammar.source:refuse(tag.at, "name-unknown", "there is no symbol {name:%q}", "define it", tag.name)
  end
  if not depth then table.insert(grammar.reads, { symbol = scope.symbol, name = tag.name, at = tag.at }) end
  grammar.variables[tag.name].is_read = true
  return rules.slot(grammar, tag.name, depth)
end

---@param scope tw.import.Scope
---@param tag table
---@return string
local function tag_expression(scope, tag)
  if not tag.name then scope.grammar.source:refuse(tag.at, "tag-empty", "this tag names no symbol", "name one") end
  local pieces = { reference(scope, tag) }
  for index, modifier in ipairs(tag.modifiers) do
    pieces[index + 1] = FILTERS[modifier]
      or scope.grammar.source:refuse(
        tag.at,
        "modifier-unknown",
        "unknown modifier .{name:%s}",
        "use .a, .s, .ed, .firstS, .capitalize or .capitalizeAll",
        modifier
      )
  end
  return table.concat(pieces, "|")
end

---@param scope tw.import.Scope
---@param parts any[]
---@return string
local function value_expression(scope, parts)
  local pieces = {}
  for index, part in ipairs(parts) do
    pieces[index] = type(part) == "string" and templates.string(part) or tag_expression(scope, part)
  end
  return #pieces > 0 and table.concat(pieces, " ~ ") or "''"
end

local WRITERS = {}

function WRITERS.set(scope, action)
  local depth = scope.grammar.popped[action.name] and (scope.depths[action.name] or 0) + 1 or 1
  local slot, branches = rules.slot(scope.grammar, action.name, depth), {}
  for index, option in ipairs(action.options) do
    branches[index] = { text = ("{%% set %s = %s %%}"):format(slot, value_expression(scope, option)) }
  end
  set_depth(scope, action.name, depth)
  return templates.choice(branches)
end

function WRITERS.pop(scope, action)
  local depth = scope.depths[action.name]
  if not depth then
    local message = "POP needs {name:%q} to be set earlier in its rule"
    scope.grammar.source:refuse(action.at, "variable-unset", message, "set it first", action.name)
  end
  set_depth(scope, action.name, depth - 1)
  return ""
end

---After a choice of rules, a variable counts as set only if all of them set it.
---@param scope tw.import.Scope
---@param outcomes table<string, integer>[]
---@param tag table
local function merge_outcomes(scope, outcomes, tag)
  local grammar = scope.grammar
  scope.depths = outcomes[1]
  for _, outcome in ipairs(outcomes) do
    for _, side in ipairs { outcome, scope.depths } do
      for name in pairs(side) do
        local is_uneven = outcome[name] ~= scope.depths[name]
        if is_uneven and (grammar.popped[name] or grammar.symbols[name]) then
          local message = "the rules of {name:%q} must all set the same variables"
          grammar.source:refuse(tag.at, "actions-uneven", message, "set them in each rule", tag.name)
        end
        if is_uneven then set_depth(scope, name, 0) end
      end
    end
  end
end

---A generator cannot set its caller's variables, so the symbol's actions are written out in the caller.
---@param scope tw.import.Scope
---@param tag table
---@return string
local function run_actions(scope, tag)
  local grammar, before = scope.grammar, scope.depths
  local target = not before[tag.name] and grammar.symbols[tag.name]
  if not target and not grammar.variables[tag.name] then
    grammar.source:refuse(tag.at, "name-unknown", "there is no symbol {name:%q}", "define it", tag.name or "")
  end
  if not target or target.entries then return "" end
  grammar.rules_run = grammar.rules_run + #target.rules
  if scope.nesting == DEEPEST_RUN or grammar.rules_run > MOST_RULES_RUN then
    local message = "the actions of {name:%q} run themselves, or too many others"
    grammar.source:refuse(tag.at, "actions-endless", message, "shorten the chain", tag.name)
  end
  local branches, outcomes = {}, {}
  for index, rule in ipairs(target.rules) do
    local inner = { grammar = grammar, symbol = scope.symbol, depths = before, nesting = scope.nesting + 1 }
    branches[index] = { text = rules.write(inner, rule) }
    outcomes[index] = inner.depths
  end
  merge_outcomes(scope, outcomes, tag)
  return templates.choice(branches)
end

function WRITERS.run(scope, action)
  local pieces = {}
  for index, tag in ipairs(action.tags) do
    pieces[index] = run_actions(scope, tag)
  end
  return table.concat(pieces)
end

function WRITERS.tag(scope, tag)
  local actions = rules.write(scope, tag.actions)
  if not tag.name and #tag.modifiers == 0 then return actions end
  local target = not scope.depths[tag.name] and scope.grammar.symbols[tag.name]
  if scope.nesting > 0 or (target and target.only_acts) then return actions .. run_actions(scope, tag) end
  return actions .. templates.print(tag_expression(scope, tag))
end

---@param scope tw.import.Scope
---@param parts any[]
---@return string
function rules.write(scope, parts)
  local pieces = {}
  for index, part in ipairs(parts) do
    if type(part) == "table" then
      pieces[index] = WRITERS[part.kind](scope, part)
    else
      pieces[index] = scope.nesting == 0 and templates.text(part) or ""
    end
  end
  return table.concat(pieces)
end

return rules
