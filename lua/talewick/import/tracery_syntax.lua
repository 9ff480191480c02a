-- Reads a Tracery grammar, which is known to be valid JSON, into symbols in their written order.
local lpeg = require "lpeg"
local system = require "talewick.cli.system"

local P, R, S, C, Cc, Cg, Cp, Cs, Ct = lpeg.P, lpeg.R, lpeg.S, lpeg.C, lpeg.Cc, lpeg.Cg, lpeg.Cp, lpeg.Cs, lpeg.Ct

local syntax = {}

---A rule is a list of strings and of parts. A part has a `kind`, and its place in the file as `at`:
---"tag" has `actions`, `modifiers` and perhaps `name`; "set" has `name` and `options`, which are rules;
---"pop" has `name`; "run" has `tags`, which are expanded only for their actions.
---@class tw.import.Symbol
---@field name string
---@field at integer
---@field rules table[]

local hex = R("09", "af", "AF")
local surrogates = "\\u" * C(S "dD" * S "89abAB" * hex * hex) * "\\u" * C(hex * hex * hex * hex)

local function join_surrogates(high, low)
  return utf8.char(0x10000 + (tonumber(high, 16) & 0x3FF) * 0x400 + (tonumber(low, 16) & 0x3FF))
end

local json_escape = surrogates / join_surrogates
  + "\\u" * C(hex * hex * hex * hex) / function(code) return utf8.char(tonumber(code, 16)) end
  + "\\" * C(1) / function(letter) return ({ b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" })[letter] or letter end
local space = S " \t\r\n" ^ 0
local json_string = '"' * Cg(Cp(), "at") * Cg(Cs((json_escape + (1 - S '"\\') ^ 1) ^ 0), "text") * '"'
local json_number = Cg(Cp(), "at") * Cg(S "-0123456789" * S "+-.eE0123456789" ^ 0, "text")
local json_rule = Ct(json_string + json_number) * space
-- Both stop at the first thing that is not a rule, and give its place.
local json_rules = Ct("[" * space * (json_rule * ("," * space) ^ -1) ^ 0) * Cp() + Ct(json_rule ^ -1) * Cp()
local json_key = space * S "{," * space * Ct(json_string) * space * ":" * space * Cp()
local json_step = (json_escape + C(1)) * Cp()

---@param ... string the reason, the message and the fix
local function fault(...)
  local details = { ... }
  return lpeg.Cmt(P(1), function(_, after) error({ offset = after - 1, details = details }, 0) end)
end

local function part(kind, pattern) return Ct(Cg(Cc(kind), "kind") * Cg(Cp(), "at") * pattern) end

local function text_until(stops) return Cs((P "\\" / "" * 1 + (1 - S(stops))) ^ 1) / system.compose end

-- Accents are composed in each name and text, since composing a whole rule would shift the places in it.
local name = (R("az", "AZ", "09", "\128\255") + S "_-") ^ 1 / system.compose
local modifiers = Cg(Ct(("." * C((1 - S ".#[] ") ^ 1)) ^ 0), "modifiers")
local unclosed_tag =
  fault("not-closed", "this # opens a tag that is not closed, or not a name", "for the character, write \\\\#")
local FOR_A_BRACKET = "for a bracket, write \\\\["

local function tag_with(actions)
  local inside = Cg(Ct(actions), "actions") * Cg(name, "name") ^ -1 * modifiers
  return part("tag", "#" * -P "#" * inside * "#") + #P "#" * unclosed_tag
end

local nested = #P "[" * fault("action-nested", "an action cannot be inside another action", "move it out")
local inner_tag = tag_with(nested ^ -1)
local option = Ct((text_until "#[]," + inner_tag + nested) ^ 0)
local action = part("pop", "[" * Cg(name, "name") * ":POP]")
  + part("set", "[" * Cg(name, "name") * ":" * Cg(Ct(option * ("," * option) ^ 0), "options") * "]")
  + part("run", "[" * Cg(Ct((#P "#" * inner_tag) ^ 1), "tags") * "]")
  + #("[" * (1 - P "]") ^ 0 * "]") * fault("action-invalid", "an action is [name:value] or [#symbol#]", FOR_A_BRACKET)
  + #P "[" * fault("not-closed", "this [ is never closed", FOR_A_BRACKET)
local rule_parts = Ct((text_until "#[" + #P "#" * tag_with((#P "[" * action) ^ 0) + #P "[" * action) ^ 0)

---Maps offsets in a decoded string to places in the file. They must be asked for in rising order.
---@param source tw.import.Source
---@param at integer where the string's text begins
---@return fun(offset: integer): integer
local function locator(source, at)
  local reached = 1
  return function(offset)
    while reached < offset do
      local decoded, after = json_step:match(source.text, at)
      reached, at = reached + #decoded, after
    end
    return at
  end
end

---@param parts any[]
---@param locate fun(offset: integer): integer
local function place_parts(parts, locate)
  for _, item in ipairs(parts) do
    if type(item) == "table" then
      item.at = item.at and locate(item.at)
      place_parts(item.actions or item.options or item.tags or item, locate)
    end
  end
end

---@param source tw.import.Source
---@param written { text: string, at: integer }
---@return table
local function parse_rule(source, written)
  local locate = locator(source, written.at)
  local parsed, parts = pcall(lpeg.match, rule_parts, written.text)
  if not parsed and type(parts) ~= "table" then error(parts, 0) end
  if not parsed then source:refuse(locate(parts.offset), table.unpack(parts.details)) end
  place_parts(parts, locate)
  return parts
end

---@param source tw.import.Source
---@param key { text: string, at: integer }
---@param at integer where its value begins
---@return tw.import.Symbol
---@return integer after
local function read_symbol(source, key, at)
  local composed = (name * -1):match(key.text)
  if not composed then
    source:refuse(key.at, "name-invalid", "{name:%q} cannot name a symbol", "use letters, digits, _ and -", key.text)
  end
  local rules, after = json_rules:match(source.text, at)
  local is_array = source.text:sub(at, at) == "["
  if after == at or (is_array and source.text:sub(after, after) ~= "]") then
    source:refuse(after, "type-wrong", "a rule of {name:%q} must be a string or a number", "put it in quotes", key.text)
  end
  if #rules == 0 then source:refuse(at, "symbol-empty", "symbol {name:%q} has no rules", "add one", key.text) end
  for index, written in ipairs(rules) do
    rules[index] = parse_rule(source, written)
  end
  return { name = composed, at = key.at, rules = rules }, is_array and after + 1 or after
end

---@param source tw.import.Source
---@return tw.import.Symbol[]
function syntax.read(source)
  local symbols = {}
  local key, at = json_key:match(source.text)
  while key do
    symbols[#symbols + 1], at = read_symbol(source, key, at)
    key, at = json_key:match(source.text, at)
  end
  if #symbols == 0 then
    local message = 'a Tracery grammar is a JSON object of symbols, such as {"origin": ["Hi"]}'
    source:refuse(1, "type-wrong", message, "make it one")
  end
  return symbols
end

return syntax
