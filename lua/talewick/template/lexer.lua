-- Cuts a template into text and tokens, with LPeg.
local lpeg = require "lpeg"

local P, R, S, C, Cc, Cp, Cs, Ct = lpeg.P, lpeg.R, lpeg.S, lpeg.C, lpeg.Cc, lpeg.Cp, lpeg.Cs, lpeg.Ct

---@class tw.template.Span
---@field at integer the position of its first byte, from 1
---@field length integer in bytes

---@class tw.template.Token: tw.template.Span
---@field kind "text"|"open"|"close"|"name"|"number"|"string"|"symbol"|"end"
---@field value string

local lexer = {}

---Stops the parse. `parser.parse` catches it.
---@param span tw.template.Span what is at fault
---@param ... any as for talewick.fault
function lexer.fail(span, ...) error({ span = span, fault = require "talewick.fault"(...) }, 0) end

---@param at integer
---@param opening_text string
---@param subject string what the message calls it
---@param closing string
local function fail_unclosed(at, opening_text, subject, closing)
  local span = { at = at, length = #opening_text }
  lexer.fail(span, "not-closed", "this {what:%s} is not closed", "add " .. closing .. " at its end", subject)
end

local space = S " \t\n\r\v\f"
local digits = R "09" ^ 1 * ("_" * R "09" ^ 1) ^ 0
-- French keyboards and editors put these before ? and :, inside a tag too.
local no_break_space = P "\u{A0}" + "\u{202F}"
local letter = R("az", "AZ", "\128\255") - no_break_space + "_"
local name = (P "b-and" + "b-xor" + "b-or") * -(letter + R "09") + letter * (letter + R "09") ^ 0
local number = digits * ("." * digits) ^ -1 * (S "eE" * S "+-" ^ -1 * digits) ^ -1
local symbol = P "<=>"
  + "==="
  + "!=="
  + "..."
  + "=="
  + "!="
  + "<="
  + ">="
  + "**"
  + "//"
  + "??"
  + "?:"
  + ".."
  + "=>"
  + S "+-*/%~<>=?:.,|()[]{}"
local gap = (space + no_break_space + "#" * (1 - P "\n") ^ 0) ^ 0 * Cp()

local function token_pattern(number_pattern)
  return (Cc "name" * C(name) + Cc "number" * C(number_pattern) + Cc "symbol" * C(symbol)) * Cp()
end

local any_token = token_pattern(number)
-- In `rows.0.1` the digits are two keys, not a fraction.
local token_after_dot = token_pattern(digits)

local hexadecimal = R("09", "af", "AF")
local escape = P "\\"
  / ""
  * (
    "x" * C(hexadecimal * hexadecimal ^ -1) / function(code) return string.char(tonumber(code, 16)) end
    + C(R "07" * R "07" ^ -2) / function(code) return string.char(tonumber(code, 8) % 256) end
    + S "ntrfv" / { n = "\n", t = "\t", r = "\r", f = "\f", v = "\v" }
    + 1
  )
local single_quoted = "'" * Cs((escape + (1 - S "'\\")) ^ 0) * "'" * Cp()
local double_quoted_piece = Cs((escape + (1 - S '"\\' - "#{")) ^ 0) * C(P '"' + "#{") * Cp()

local trim_mark = C(S "-~" ^ -1)
local opening = P "{{" + "{%" + "{#"
local text_then_opening = C((1 - opening) ^ 0) * Cp() * (C(opening) * trim_mark * Cp()) ^ -1
local comment_end = (1 - S "-~" ^ -1 * "#}") ^ 0 * trim_mark * "#}" * Cp()
local closings = { ["{{"] = trim_mark * "}}" * Cp(), ["{%"] = trim_mark * "%}" * Cp() }
local verbatim = space ^ 0 * "verbatim" * space ^ 0 * closings["{%"]
local end_verbatim = "{%" * trim_mark * space ^ 0 * "endverbatim" * space ^ 0 * closings["{%"]
local verbatim_rest = Ct(C((1 - end_verbatim) ^ 0) * end_verbatim)

local TRIMMED = { ["-"] = space, ["~"] = S " \t\v" }
local PARTNERS = { ["("] = ")", ["["] = "]", ["{"] = "}" }
local CLOSING_TEXTS = { ["{{"] = '"}}"', ["{%"] = '"%}"', ["#{"] = '"}"' }
local DEEPEST_STRING = 20

---@class tw.template.Scan
---@field source string
---@field tokens tw.template.Token[]

---@param scan tw.template.Scan
---@param kind string
---@param value string
---@param at integer
---@param length integer? if it is not that of the value
local function add(scan, kind, value, at, length)
  scan.tokens[#scan.tokens + 1] = { kind = kind, value = value, at = at, length = length or #value }
end

---@param scan tw.template.Scan
---@param text string
---@param at integer
---@param mark string? that of the tag after the text
local function add_text(scan, text, at, mark)
  local last, trimmed = #text, TRIMMED[mark]
  while trimmed and last > 0 and trimmed:match(text, last) do
    last = last - 1
  end
  if last > 0 then add(scan, "text", text:sub(1, last), at) end
end

---Passes the white space that a tag takes with it.
---@param source string
---@param at integer just after the tag
---@param mark string
---@param takes_newline boolean
---@return integer
local function after_tag(source, at, mark, takes_newline)
  if TRIMMED[mark] then return (TRIMMED[mark] ^ 0):match(source, at) end
  return takes_newline and source:byte(at) == 10 and at + 1 or at
end

local scan_expression

---Writes "a#{b}c" as ("a" ~ (b) ~ "c").
---@param scan tw.template.Scan
---@param start integer the opening quote
---@param depth integer
---@return integer
local function scan_double_quoted(scan, start, depth)
  if depth > DEEPEST_STRING then
    lexer.fail({ at = start, length = 1 }, "nesting-too-deep", "strings nest too deep", "build the text with ~")
  end
  local at, interpolates = start + 1, false
  while true do
    local text, ending, after = double_quoted_piece:match(scan.source, at)
    if not text then fail_unclosed(start, '"', "string", "a double quote") end
    if ending == "#{" and not interpolates then add(scan, "symbol", "(", start) end
    add(scan, "string", text, start, after - start)
    if ending == '"' then
      if interpolates then add(scan, "symbol", ")", after - 1) end
      return after
    end
    interpolates = true
    add(scan, "symbol", "~", after, 0)
    add(scan, "symbol", "(", after, 0)
    at = select(2, scan_expression(scan, after, Cc "" * "}" * Cp(), after - 2, depth + 1))
    add(scan, "symbol", ")", at - 1)
    add(scan, "symbol", "~", at - 1)
  end
end

---@param scan tw.template.Scan
---@param at integer
---@param depth integer
---@return integer after
---@return string? symbol
local function scan_token(scan, at, depth)
  local source = scan.source
  local first = source:sub(at, at)
  if first == '"' then return scan_double_quoted(scan, at, depth) end
  if first == "'" then
    local text, after = single_quoted:match(source, at)
    if not text then fail_unclosed(at, "'", "string", "a single quote") end
    add(scan, "string", text, at, after - at)
    return after
  end
  local previous = scan.tokens[#scan.tokens]
  local follows_dot = previous.kind == "symbol" and previous.value == "."
  local kind, value, after = (follows_dot and token_after_dot or any_token):match(source, at)
  if not kind then
    local span, character = { at = at, length = 1 }, source:match(utf8.charpattern, at)
    lexer.fail(span, "character-unexpected", "unexpected character {found:%q}", "remove it, or quote it", character)
  end
  if kind == "name" and (value:find("^\226\128[\152\153\156\157]") or value:find("^\194\171")) then
    local message = "a string takes straight quotes, not typographic ones"
    lexer.fail({ at = at, length = #value }, "quotes-typographic", message, "write ' at both ends of the string")
  end
  add(scan, kind, value, at)
  return after, kind == "symbol" and value or nil
end

---Reads tokens up to `closing`, which counts only outside brackets: `}}` may also end two maps.
---@param scan tw.template.Scan
---@param at integer
---@param closing any an LPeg pattern
---@param start integer where the tag was opened
---@param depth integer
---@return string mark
---@return integer after
function scan_expression(scan, at, closing, start, depth)
  local open = {}
  while true do
    at = gap:match(scan.source, at)
    local mark, after = closing:match(scan.source, at)
    if mark and #open == 0 then return mark, after end
    if at > #scan.source then
      local opener = scan.source:sub(start, start + 1)
      fail_unclosed(start, opener, string.format("%q", opener), CLOSING_TEXTS[opener])
    end
    local found
    after, found = scan_token(scan, at, depth)
    if PARTNERS[found] then
      open[#open + 1] = PARTNERS[found]
    elseif found == ")" or found == "]" or found == "}" then
      local expected = table.remove(open)
      if found ~= expected then
        local message = "unexpected {found:%q}" .. (expected and ", before {expected:%q}" or "")
        local fix = expected and 'write "{expected}" first' or "remove it"
        lexer.fail({ at = at, length = 1 }, "bracket-unmatched", message, fix, found, expected)
      end
    end
    at = after
  end
end

---@param scan tw.template.Scan
---@param start integer
---@param at integer just after the opening tag
---@return integer
local function scan_verbatim(scan, start, at)
  local found = verbatim_rest:match(scan.source, at)
  if not found then
    local span, message = { at = start, length = 2 }, "{opening:%q} has no {closing:%q}"
    lexer.fail(span, "not-closed", message, "add {% {closing} %}", "verbatim", "endverbatim")
  end
  add_text(scan, found[1], at, found[2])
  return after_tag(scan.source, found[4], found[3], false)
end

---@param scan tw.template.Scan
---@param opener string
---@param start integer
---@param at integer just after the opener
---@return integer
local function scan_tag(scan, opener, start, at)
  local source = scan.source
  if opener == "{#" then
    local mark, after = comment_end:match(source, at)
    if not mark then fail_unclosed(start, opener, "comment", '"#}"') end
    return after_tag(source, after, mark, true)
  end
  local mark, after = verbatim:match(source, at)
  if mark and opener == "{%" then return scan_verbatim(scan, start, after_tag(source, after, mark, false)) end
  add(scan, "open", opener, start)
  mark, after = scan_expression(scan, at, closings[opener], start, 0)
  add(scan, "close", source:sub(after - 2, after - 1), after - 2)
  return after_tag(source, after, mark, opener == "{%")
end

---@param source string
---@return tw.template.Token[]
function lexer.scan(source)
  local scan, at = { source = source, tokens = {} }, 1
  while at <= #source do
    local text, start, opener, mark, after = text_then_opening:match(source, at)
    add_text(scan, text, at, mark)
    at = opener and scan_tag(scan, opener, start, after) or start
  end
  add(scan, "end", "", #source + 1)
  return scan.tokens
end

return lexer
