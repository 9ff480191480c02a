-- Turns one Tracery rule into a template. A symbol's stack holds what actions pushed; below that are its own rules.
local syntax = require "talewick.import.tracery_syntax"
local templates = require "talewick.import.templates"

local rules = {}

-- `of_nothing` is what Tracery makes of empty text, where our filter leaves it empty.
local FILTERS = {
  capitalize = { filter = "upper_first" },
  capitalizeAll = { filter = "capitalize_all" },
  a = { filter = "prefix_article" },
  s = { filter = "plural", of_nothing = "s" },
  ed = { filter = "past_tense_last", of_nothing = "ed" },
  firstS = { filter = "plural_first", of_nothing = "s " },
}

---@param expressions string[]
---@return string expression
local function joined(expressions)
  if #expressions <= 1 then return expressions[1] or "''" end
  return "[" .. table.concat(expressions, ", ") .. "]|join"
end

---The stack that gets a value when POP removes a symbol's own rules. No variable has a colon in its name.
---@param grammar tw.import.Grammar
---@param name string
---@return string? expression nil if that cannot happen
local function removal_stack(grammar, name)
  local variable = grammar.variables[name]
  return variable.is_popped and grammar.symbols[name] and templates.string(variable.stack .. ":removed") or nil
end

---@param grammar tw.import.Grammar
---@param name string
---@return string expression
local function pop(grammar, name)
  local stack, removal = templates.string(grammar.variables[name].stack), removal_stack(grammar, name)
  if not removal then return ("pop(%s)"):format(stack) end
  return ("(stack(%s) ? pop(%s) : push(%s, true))"):format(stack, stack, removal)
end

---@param grammar tw.import.Grammar
---@param name string
---@return string expression
local function read(grammar, name)
  local symbol, variable = grammar.symbols[name], grammar.variables[name]
  local own = symbol and ("%s('%s')"):format(symbol.entries and "pick" or "generate", symbol.table_name)
    or templates.string(syntax.placeholder(name))
  if not variable then return own end
  local stack, removal = ("stack(%s)"):format(templates.string(variable.stack)), removal_stack(grammar, name)
  if removal then own = ("(stack(%s) ? %s : %s)"):format(removal, templates.string(syntax.placeholder(name)), own) end
  local top = (variable.has_choices and "random(%s|last)" or "%s|last"):format(stack)
  return ("(%s ? %s : %s)"):format(stack, top, own)
end

---As in JavaScript, $& in the new text is the old text, $$ is a dollar sign, and a missing one is "undefined".
---@param source tw.import.Source
---@param at integer
---@param parameters string[]
---@return string filter
local function replace_filter(source, at, parameters)
  local old, new = parameters[1] or "", parameters[2] or "undefined"
  if old == "" then
    source:refuse(at, "modifier-unsupported", ".replace needs some text to look for", "write .replace(old,new)")
  end
  if #parameters ~= 2 then
    local message = ".replace takes two values, so this one puts {new:%q} for {old:%q}"
    source:warn(at, "modifier-parameters", message, new, old)
  end
  new = new:gsub("%$([$&`'])", function(sign)
    return ({ ["$"] = "$", ["&"] = old })[sign]
      or source:refuse(at, "modifier-unsupported", ".replace cannot take ${sign:%s}", "write $$ for a dollar", sign)
  end)
  return ("replace({%s: %s})"):format(templates.string(old), templates.string(new))
end

---@param grammar tw.import.Grammar
---@param tag tw.import.Part
---@return string expression
local function modified(grammar, tag)
  local expression, may_be_empty = read(grammar, tag.name), grammar.may_be_empty[tag.name]
  for _, modifier in ipairs(tag.modifiers) do
    local known = FILTERS[modifier.name]
    if known then
      expression = expression .. "|" .. known.filter
      if may_be_empty and known.of_nothing then
        expression, may_be_empty = ("%s|default('%s')"):format(expression, known.of_nothing), false
      end
    elseif modifier.name == "replace" then
      expression, may_be_empty = expression .. "|" .. replace_filter(grammar.source, tag.at, modifier.parameters), true
    else
      local mark = "((." .. modifier.name .. "))"
      local message = "Tracery has no modifier .{name:%s}, so it prints {text:%s}"
      grammar.source:warn(tag.at, "modifier-unknown", message, modifier.name, mark)
      expression = joined { expression, templates.string(mark) }
    end
  end
  return expression
end

---Each adds to `out` the expressions that a part prints, in order. Those of actions print nothing.
---@type table<string, fun(grammar: tw.import.Grammar, part: tw.import.Part, out: string[])>
local WRITERS = {}

---@param grammar tw.import.Grammar
---@param rule table
---@return string expression
local function value_of(grammar, rule)
  local out = {}
  for _, part in ipairs(rule) do
    if type(part) == "string" then
      out[#out + 1] = templates.string(part)
    else
      WRITERS[part.kind](grammar, part, out)
    end
  end
  return joined(out)
end

function WRITERS.push(grammar, action, out)
  local variable, values = grammar.variables[action.name], {}
  for index, rule in ipairs(action.rules) do
    values[index] = value_of(grammar, rule)
  end
  local value = variable.has_choices and "[" .. table.concat(values, ", ") .. "]" or values[1]
  out[#out + 1] = ("push(%s, %s)"):format(templates.string(variable.stack), value)
end

function WRITERS.pop(grammar, action, out) out[#out + 1] = pop(grammar, action.name) end

function WRITERS.run(grammar, action, out) out[#out + 1] = value_of(grammar, action.rules[1]) .. "|slice(0, 0)" end

function WRITERS.tag(grammar, tag, out)
  for _, action in ipairs(tag.actions) do
    WRITERS[action.kind](grammar, action, out)
  end
  out[#out + 1] = modified(grammar, tag)
  for _, action in ipairs(tag.actions) do
    if action.kind == "push" then out[#out + 1] = pop(grammar, action.name) end
  end
end

---Like templates.text, but it keeps line ends.
---@param text string
---@return string
local function exact_text(text) return (text:gsub("[^\r\n]+", templates.text)) end

---@param grammar tw.import.Grammar
---@param rule table
---@return string template
function rules.write(grammar, rule)
  local pieces = {}
  for _, part in ipairs(rule) do
    if type(part) == "string" then
      pieces[#pieces + 1] = exact_text(part)
    else
      local out = {}
      WRITERS[part.kind](grammar, part, out)
      for _, expression in ipairs(out) do
        pieces[#pieces + 1] = templates.print(expression)
      end
    end
  end
  local template = table.concat(pieces)
  -- A generator with `lines` drops one line break from the end of a template.
  return template:sub(-1) == "\n" and template .. "\n" or template
end

return rules
