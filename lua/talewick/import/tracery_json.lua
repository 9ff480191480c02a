-- Reads the JSON of a Tracery grammar into symbols, in their written order and with their places in the file.
local lpeg = require "lpeg"
local system = require "talewick.cli.system"
local tw = require "talewick"

local P, R, S, C, Cg, Cp, Cs, Ct = lpeg.P, lpeg.R, lpeg.S, lpeg.C, lpeg.Cg, lpeg.Cp, lpeg.Cs, lpeg.Ct

local json = {}

---@class tw.import.WrittenRule
---@field text string
---@field at integer where its text begins
---@field has_escapes boolean? whether the text is spelt with JSON escapes

---@class tw.import.WrittenSymbol
---@field name string
---@field at integer
---@field rules tw.import.WrittenRule[]
---@field unusable_at integer? the place of a value on which Tracery would throw an error

local hex = R("09", "af", "AF")
local surrogates = "\\u" * C(S "dD" * S "89abAB" * hex * hex) * "\\u" * C(hex * hex * hex * hex)

local function join_surrogates(high, low)
  return utf8.char(0x10000 + (tonumber(high, 16) & 0x3FF) * 0x400 + (tonumber(low, 16) & 0x3FF))
end

local CONTROLS = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local escape = surrogates / join_surrogates
  + "\\u" * C(hex * hex * hex * hex) / function(code) return utf8.char(tonumber(code, 16)) end
  + "\\" * C(1) / function(letter) return CONTROLS[letter] or letter end
local unescaped = (1 - S '"\\') ^ 1
local decoded = '"' * Cs((escape + unescaped) ^ 0) * '"'
local quoted = '"' * ("\\" * P(1) + unescaped) ^ 0 * '"'
local space = S " \t\r\n" ^ 0
local token = space * Cp() * C(quoted + S "[]{}" + (1 - S '[]{}",: \t\r\n') ^ 1 + 1) * Cp()
local key = space * S "{," * space * Ct(Cg(Cp(), "at") * Cg(decoded, "name") * space * Cg(Cp(), "colon") * ":")
local step = (escape + C(unescaped)) * Cp()

local NESTING = { ["["] = 1, ["{"] = 1, ["]"] = -1, ["}"] = -1 }

---Passes over one value. Of an array, it gives the first token of each item; of anything else, its own first token.
---@param text string
---@param from integer
---@return { at: integer, token: string }[] items
---@return integer after
---@return boolean is_array
local function read_value(text, from)
  local items, depth, is_array = {}, 0, text:find("^%s*%[", from) ~= nil
  repeat
    local at, found, after = token:match(text, from)
    if not at then break end
    if depth == (is_array and 1 or 0) and found ~= "," and found ~= "]" then
      items[#items + 1] = { at = at, token = found }
    end
    depth, from = depth + (NESTING[found] or 0), after
  until depth <= 0
  return items, from, is_array
end

---The members of the outer object, as far as they can be read. The text need not be valid JSON.
---@param text string
---@return table[]
local function read_members(text)
  local members = {}
  local member = key:match(text)
  while member do
    local after
    member.name = utf8.len(member.name) and system.compose(member.name) or member.name
    member.items, after, member.is_array = read_value(text, member.colon + 1)
    members[#members + 1] = member
    member = key:match(text, after)
  end
  return members
end

---The text with its outer object made an array, in which a name may come twice. Nothing moves.
---@param text string
---@param members table[]
---@return string
local function as_array(text, members)
  local pieces, from = {}, 1
  for index, member in ipairs(members) do
    pieces[index], from = text:sub(from, member.colon - 1), member.colon + 1
  end
  pieces[#pieces + 1] = text:sub(from):gsub("}(%s*)$", "]%1")
  return (table.concat(pieces, ","):gsub("{", "[", 1))
end

---The engine reads JSON by the file's extension, which a grammar need not have.
---@param source tw.import.Source
---@param text string
local function check(source, text)
  local engine <close> = assert(tw.new { reader = { read = function() return text end, list = function() end } })
  local _, err = engine:read "grammar.json"
  if not err then return end
  err.file, err.line, err.problems = source.path, err.line or 1, nil
  error(err, 0)
end

---As in JavaScript, the last member of a name is the one that counts.
---@param source tw.import.Source
---@param members table[]
---@return table[]
local function without_repeats(source, members)
  local last, kept = {}, {}
  for _, member in ipairs(members) do
    last[member.name] = member
  end
  for _, member in ipairs(members) do
    if last[member.name] == member then
      kept[#kept + 1] = member
    else
      local message = "symbol {name:%q} is defined again further on, so these rules are never used"
      source:warn(member.at + 1, "symbol-repeated", message, member.name)
    end
  end
  return kept
end

---@param source tw.import.Source
---@param item { at: integer, token: string }
---@return tw.import.WrittenRule
local function read_rule(source, item)
  if item.token:find '^"' then
    return { text = decoded:match(item.token), at = item.at + 1, has_escapes = item.token:find("\\", 1, true) ~= nil }
  end
  if item.token:find "^[-%d]" then
    source:warn(item.at, "rule-number", "this number is imported as text, though Tracery needs it in quotes")
    return { text = item.token, at = item.at }
  end
  source:warn(item.at, "rule-not-text", "this rule is not a string, so it prints nothing")
  return { text = "", at = item.at }
end

---@param source tw.import.Source
---@param member table
---@return tw.import.WrittenSymbol
local function read_symbol(source, member)
  local symbol = { name = member.name, at = member.at + 1, rules = {} }
  for _, item in ipairs(member.items) do
    if item.token == "[" or not (member.is_array or item.token:find '^["%d-]') then
      symbol.unusable_at = symbol.unusable_at or item.at
    else
      table.insert(symbol.rules, read_rule(source, item))
    end
  end
  if #member.items == 0 then
    source:warn(symbol.at, "symbol-empty", "symbol {name:%q} has no rules, so it prints nothing", symbol.name)
    symbol.rules[1] = { text = "", at = symbol.at }
  end
  return symbol
end

---Maps each byte of a rule's text to its place in the file.
---@param source tw.import.Source
---@param rule tw.import.WrittenRule
---@return fun(offset: integer): integer
function json.locator(source, rule)
  if not rule.has_escapes then
    return function(offset) return rule.at + offset - 1 end
  end
  local places, count, at = {}, 0, rule.at
  while count < #rule.text do
    local piece, after = step:match(source.text, at)
    for index = 1, #piece do
      places[count + index] = at + index - 1
    end
    count, at = count + #piece, after
  end
  return function(offset) return places[offset] or at end
end

---@param source tw.import.Source
---@return tw.import.WrittenSymbol[]
function json.read(source)
  local members = read_members(source.text)
  local kept = without_repeats(source, members)
  check(source, #kept < #members and as_array(source.text, members) or source.text)
  if #members == 0 then
    local message = 'a Tracery grammar is a JSON object of symbols, such as {"origin": ["Hi"]}'
    source:refuse(1, "type-wrong", message, "make it one")
  end
  local symbols = {}
  for index, member in ipairs(kept) do
    symbols[index] = read_symbol(source, member)
  end
  return symbols
end

return json
