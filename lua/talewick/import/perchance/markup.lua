-- Parses the text of an entry: escapes, odds, and what is between braces. script.lua reads what is between brackets.
local problem = require "talewick.import.perchance.problem"
local read_block = require "talewick.import.perchance.script"
local words = require "talewick.import.words"

---An entry or an option: texts, and parts that have a `kind`.
---@class tw.perchance.Rule
---@field [integer] string|table
---@field odds { above: number, below: number }? a fraction
---@field computed_odds tw.perchance.Expression?

local DEEPEST_CHOICE = 10

local ESCAPES = { s = " ", t = "\t", n = "\n", r = "\r" }
for character in ("[]{}=^|\\/"):gmatch "." do
  ESCAPES[character] = character
end

-- White space that a generator without `lines` would change.
local LOOSE_SPACING = { "  ", "[\t-\r]", "\u{85}", "\u{1680}", "\226\128[\128-\138\168\169]", "\u{205F}", "\u{3000}" }

local read_rule

---@param cursor tw.perchance.Cursor
---@param at integer in the line
---@param ... any as for talewick.fault
local function refuse(cursor, at, ...) problem.raise(cursor.file, cursor.before + at, ...) end

---@param written string such as 3, 0.25 or 1/3
---@return { above: number, below: number }?
local function read_fraction(written)
  local above, below = written:match "^([%d.]+)/([%d.]+)$"
  above, below = above or written, below or "1"
  if #written > 30 or not (written:find "^[%d./]+$" and tonumber(above) and tonumber(below)) then return nil end
  local scale = 10 ^ math.max(#(above:match "%.(%d*)" or ""), #(below:match "%.(%d*)" or ""))
  local odds = { above = (tonumber(above) * scale + 0.5) // 1, below = (tonumber(below) * scale + 0.5) // 1 }
  return odds.below > 0 and odds or nil
end

---Reads the odds at a ^, if that is what follows it to the end of the rule.
---@param cursor tw.perchance.Cursor
---@param rule tw.perchance.Rule
---@param ending string a pattern
---@return boolean
local function read_odds(cursor, rule, ending)
  local text, at = cursor.text, cursor.next
  local bracket = text:match("^%^ *()%[", at)
  local written, after = text:match("^%^ *([%d.,/+-]+)()", at)
  if bracket then
    cursor.next = bracket
    rule.computed_odds = read_block(cursor)
    after = cursor.next
  end
  cursor.next = after and text:match("^%s*()" .. ending, after) or at
  if cursor.next == at then
    if not (bracket or written and written:find "^%d") then return false end
    local message = "odds can be imported only at the end of an entry or an option"
    refuse(cursor, at, "weight-invalid", message, "move them there; for the character, write \\^")
  end
  rule.odds = written and read_fraction(written)
  if written and not rule.odds then
    local message = "odds are a number such as ^2, ^0.5 or ^1/3, not ^{found:%s}"
    refuse(cursor, at, "weight-invalid", message, "for the character, write \\^", written)
  end
  return true
end

---@param cursor tw.perchance.Cursor
---@param at integer
---@param low string
---@param high string
---@return table part
local function fixed_range(cursor, at, low, high)
  if low:find "%a" and (low:find "%l" ~= nil) == (high:find "%l" ~= nil) and low:byte() <= high:byte() then
    return { kind = "letters", low = low:byte(), high = high:byte() }
  end
  if low:find "^0%d" then problem.unsupported(cursor.file, cursor.before + at, "a range with leading zeros") end
  local from, to = math.tointeger(tonumber(low)), math.tointeger(tonumber(high))
  if not (from and to and from <= to) then
    refuse(cursor, at, "range-invalid", "a range goes upwards, as in {2-9} or {a-f}", "for a brace, write \\{")
  end
  return { kind = "range", low = from, high = to }
end

---The range that a rule such as `1-[n]` spells, if it does.
---@param rule tw.perchance.Rule
---@param at integer
---@return table? part
local function computed_range(rule, at)
  local shape, bounds = "", {}
  for _, part in ipairs(rule) do
    shape = shape .. (type(part) == "string" and part:gsub("%d+", "0") or part.kind == "block" and "0" or "?")
    bounds[#bounds + 1] = type(part) == "table" and part.expression or nil
    for digits in (type(part) == "string" and part or ""):gmatch "%d+" do
      bounds[#bounds + 1] = { kind = "number", at = at, text = digits }
    end
  end
  return shape == "0-0" and { kind = "block", expression = { kind = "range", at = at, table.unpack(bounds) } } or nil
end

---@param cursor tw.perchance.Cursor
---@return table part
local function read_choice(cursor)
  local at, options = cursor.next, {}
  if cursor.choices == DEEPEST_CHOICE then
    local message = "choices can be nested at most {most:%d} deep"
    refuse(cursor, at, "nesting-too-deep", message, "move some to a list", DEEPEST_CHOICE)
  end
  cursor.choices = cursor.choices + 1
  repeat
    cursor.next = cursor.next + 1
    options[#options + 1] = read_rule(cursor, "option")
    if cursor.next > #cursor.text then
      refuse(cursor, at, "not-closed", "this { is never closed", "for a brace, write \\{")
    end
  until cursor.text:sub(cursor.next, cursor.next) == "}"
  cursor.choices, cursor.next = cursor.choices - 1, cursor.next + 1
  if #options > 1 then return { kind = "choice", at = cursor.before + at, options = options } end
  local message = "braces hold a choice such as {x|y}, a range such as {2-9}, {a}, {s} or an import"
  local range = computed_range(options[1], cursor.before + at)
  if not range then refuse(cursor, at, "choice-invalid", message, "for a brace, write \\{") end
  return range --[[@as table]]
end

---@param cursor tw.perchance.Cursor
---@return table part
local function read_braces(cursor)
  local at = cursor.next
  local inside, after = cursor.text:match("^{([^{}|%[]*)}()", at)
  inside = words.trim(inside or "")
  local low, high = inside:match "^(%-?%d+) *%- *(%-?%d+)$"
  if not low then
    low, high = inside:match "^(%a)%-(%a)$"
  end
  local imported = inside:match "^import:%s*(.*)"
  if not (low or imported or inside:find "^[aAsS]$") then return read_choice(cursor) end
  cursor.next = after
  if low then return fixed_range(cursor, at, low, high) end
  if not imported then return { kind = "mark", letter = inside } end
  return { kind = "block", expression = { kind = "import", at = cursor.before + at, name = imported } }
end

---Reads up to the next character that may have a meaning.
---@param cursor tw.perchance.Cursor
---@param role string
---@return string
local function read_text(cursor, role)
  local text, at = cursor.text, cursor.next
  local escaped = text:match("^\\(.)", at)
  local meant = ESCAPES[escaped] or role == "string" and (escaped == '"' or escaped == "'") and escaped
  if escaped and not meant and role == "string" then
    problem.unsupported(cursor.file, cursor.before + at, "this escape in a JavaScript string")
  end
  local run = text:match("^.[^\\%[{}|^]*", at)
  cursor.next = at + (meant and 2 or #run)
  return meant or run
end

---Notes in its list whether the rule's spacing has to be kept, and whether it has text that looks like {a} or {s}.
---@param cursor tw.perchance.Cursor
---@param rule tw.perchance.Rule
local function note_text(cursor, rule)
  local top, first, last = cursor.top, rule[1] or " ", rule[#rule]
  local is_loose = type(first) == "string" and first:find "^ " or type(last) == "string" and last:find " $"
  for _, part in ipairs(rule) do
    if type(part) == "string" then
      for _, pattern in ipairs(LOOSE_SPACING) do
        is_loose = is_loose or part:find(pattern)
      end
      top.escaped_mark = top.escaped_mark or part:find "{[aAsS]}" and cursor.before + 1
    end
  end
  if is_loose then top.keeps_spacing = true end
end

---@param cursor tw.perchance.Cursor
---@param role "entry"|"option"|"value"|"string"
---@return tw.perchance.Rule
function read_rule(cursor, role)
  local rule, run, text = {}, {}, cursor.text
  local ending, has_odds = role == "option" and "[|}]" or "$", role == "option" or role == "entry"
  local function add(part)
    rule[#rule + 1] = #run > 0 and table.concat(run) or nil
    rule[#rule + 1], run = part, {}
  end
  while cursor.next <= #text and not (role == "option" and text:find("^[|}]", cursor.next)) do
    local first = text:sub(cursor.next, cursor.next)
    local follows_blank = text:find("^[ \t]", cursor.next - 1)
    if first == "[" then
      add { kind = "block", expression = read_block(cursor) }
    elseif first == "{" then
      add(read_braces(cursor))
    elseif not (first == "^" and has_odds and read_odds(cursor, rule, ending)) then
      run[#run + 1] = read_text(cursor, role)
    elseif role == "entry" and #run > 0 and follows_blank then
      run[#run] = run[#run]:match "^(.*[^ \t])"
    end
  end
  add(nil)
  note_text(cursor, rule)
  return rule
end

---@param node tw.perchance.Node whose line the text is on
---@param text string
---@param at integer where the text is in the file
---@param role "entry"|"value"|"string" only an entry may end in odds
---@return tw.perchance.Rule
return function(node, text, at, role)
  local cursor = { file = node.file, top = node.top, text = text, before = at - 1, next = 1, depth = 0, choices = 0 }
  cursor.read_braces = read_braces
  return read_rule(cursor, role)
end
