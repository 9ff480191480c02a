-- Reads the text of a Perchance generator into sections, in their written order.
local lpeg = require "lpeg"
local words = require "talewick.import.words"

local P, R, S, C, Cp, Cs = lpeg.P, lpeg.R, lpeg.S, lpeg.C, lpeg.Cp, lpeg.Cs

local syntax = {}

local DEEPEST_CHOICE, MOST_SELECTED, HEAVIEST, WEIGHT_SCALE = 10, 100, 1e6, 1000
local MOST_DICE, MOST_SIDES = 100, 1000

local digit, blank = R "09", S " \t"
local punctuation = "\194" * R "\160\191" + "\226\128" * P(1)
local letter = R("az", "AZ", "09", "\128\255") + "_" - punctuation
local line_pieces = C((blank + "\u{A0}") ^ 0) * Cp() * (#P "//" * C "" + C(("\\" * P(1) + (1 - blank * "//")) ^ 0))
local assignment = C((1 - S "=[{") ^ 1) * "=" * blank ^ 0 * Cp()
local selection = C((1 - P ".") ^ 1)
  * ".select"
  * C(P "Unique" + "Many")
  * "("
  * blank ^ 0
  * C(digit ^ 1)
  * blank ^ 0
  * ")"
  * -1
local bound = blank ^ 0 * C(P "-" ^ -1 * digit ^ 1) * blank ^ 0
local range = "{" * bound * "-" * bound * "}" * Cp()
local formula = C(digit ^ -3) * S "dD" * C(digit * digit ^ -3) * (S "+-" * digit * digit ^ -8 * -letter) ^ -1 * -letter
-- What the engine would not roll stays text.
local dice = lpeg.Cmt(formula, function(_, _, count, sides)
  count, sides = tonumber(count) or 1, tonumber(sides)
  return count >= 1 and count <= MOST_DICE and sides >= 1 and sides <= MOST_SIDES
end)
local dice_token = C(dice) * Cp()
local reference = "[" * C((1 - S "[]") ^ 0) * "]" * Cp()

---The tokens of an entry, or of an option, which ends at `ending` and in which `stops` are not text.
local function tokens_until(ending, stops)
  local weight = "^" * blank ^ 0 * C((digit + S "+-.,/") ^ 1 + "[" * (1 - S "[]") ^ 0 * "]") * blank ^ 0 * #ending
  local text = P "\\" / "" * 1 + letter ^ 1 + punctuation + (1 - S(stops))
  return {
    ending = ending,
    weight = blank ^ 0 * weight * Cp(),
    text = Cs(blank ^ 1 + text * (text - blank - dice - "^") ^ 0) * Cp(),
  }
end

local IN_ENTRY, IN_OPTION = tokens_until(P(-1), "[{"), tokens_until(S "|}" + -1, "[{|}")

---@class tw.import.Line
---@field source tw.import.Source
---@field text string
---@field before integer how many bytes of the file come before the text

---@param name string
---@return string
function syntax.section_name(name) return (words.lower(words.trim(name)):gsub("\u{A0}", " "):gsub("%s+", "-")) end

---@param line tw.import.Line
---@param at integer
---@return table part
---@return integer after
local function read_reference(line, at)
  local inside, after = reference:match(line.text, at)
  at = line.before + at
  if not inside then line.source:refuse(at, "not-closed", "this [ is never closed", "for a bracket, write \\[") end
  local name, method, count = selection:match(words.trim(inside))
  if count and (tonumber(count) < 1 or tonumber(count) > MOST_SELECTED) then
    local message = "select{method:%s} takes a number from 1 to {most:%d}"
    line.source:refuse(at, "count-invalid", message, "use one in that range", method, MOST_SELECTED)
  end
  return { kind = "reference", at = at, name = name or inside, method = method, count = count and tonumber(count) },
    after
end

---@param line tw.import.Line
---@param at integer
---@param written string
---@return integer
local function read_weight(line, at, written)
  local weight = written:find "^[%d.]+$" and tonumber(written)
  if not weight or weight <= 0 or weight > HEAVIEST then
    local message = "a weight is a number above 0 and up to 1000000, such as ^0.5, not ^{found:%s}"
    line.source:refuse(line.before + at, "weight-invalid", message, "for the character, write \\^", written)
  end
  return math.max(1, math.floor(weight * WEIGHT_SCALE + 0.5))
end

local read_parts

---@param line tw.import.Line
---@param at integer
---@param depth integer
---@return table part
---@return integer after
local function read_braces(line, at, depth)
  local function refuse(...) line.source:refuse(line.before + at, ...) end
  local low, high, after = range:match(line.text, at)
  if low then
    low, high = math.tointeger(tonumber(low)), math.tointeger(tonumber(high))
    if not (low and high and low >= 0 and low <= high) then
      refuse("range-invalid", "a range goes upwards from 0 or more, as in {2-9}", "for a brace, write \\{")
    end
    return { kind = "range", low = low, high = high }, after
  end
  if depth == DEEPEST_CHOICE then
    refuse("nesting-too-deep", "choices can be nested at most {most:%d} deep", "move some to a section", DEEPEST_CHOICE)
  end
  local options, reached = {}, at
  repeat
    options[#options + 1], reached = read_parts(line, reached + 1, depth + 1)
    if reached > #line.text then refuse("not-closed", "this { is never closed", "for a brace, write \\{") end
  until line.text:sub(reached, reached) == "}"
  if #options < 2 then
    refuse("choice-invalid", "braces hold a choice such as {a|b} or a range such as {2-9}", "for a brace, write \\{")
  end
  return { kind = "choice", options = options }, reached + 1
end

---@param line tw.import.Line
---@param at integer
---@param depth integer
---@return table|string part
---@return integer after
local function read_part(line, at, depth)
  local first = line.text:sub(at, at)
  if first == "[" then return read_reference(line, at) end
  if first == "{" then return read_braces(line, at, depth) end
  local written, after = dice_token:match(line.text, at)
  if written then return { kind = "dice", formula = written }, after end
  return (depth == 0 and IN_ENTRY or IN_OPTION).text:match(line.text, at)
end

---@param line tw.import.Line
---@param at integer
---@param depth integer
---@return table rule strings and parts, with a `weight`
---@return integer after
function read_parts(line, at, depth)
  local tokens, rule = depth == 0 and IN_ENTRY or IN_OPTION, { weight = WEIGHT_SCALE }
  while not tokens.ending:match(line.text, at) do
    local weight, after = tokens.weight:match(line.text, at)
    if weight then
      rule.weight, at = read_weight(line, at, weight), after
    else
      rule[#rule + 1], at = read_part(line, at, depth)
    end
  end
  return rule, at
end

---The lines to read: those in Markdown fences labelled for Perchance if there are any, and else all.
---@param text string
---@return { text: string, at: integer }[]
local function chosen_lines(text)
  local all, fenced, has_fence, open, is_ours = {}, {}, false, nil, false
  for at, line in text:gmatch "()([^\n]*)" do
    local fence, label = line:match "^ ? ? ?([`~][`~][`~]+)%s*(%S*)"
    all[#all + 1] = { text = line, at = at }
    if fence and not open then
      open, is_ours = fence, label:lower() == "perchance" or label:lower() == "perhaps"
      has_fence = has_fence or is_ours
    elseif fence and label == "" and fence:sub(1, #open) == open then
      open, is_ours = nil, false
    elseif is_ours then
      fenced[#fenced + 1] = all[#all]
    end
  end
  return has_fence and fenced or all
end

---@param source tw.import.Source
---@param section table
---@param text string
---@param at integer
local function add_entry(source, section, text, at)
  if section.name == "title" or text == "" then return end
  table.insert(section.rules, (read_parts({ source = source, text = text, before = at - 1 }, 1, 0)))
end

---@param source tw.import.Source
---@param section table?
---@param indent string
---@param at integer
local function check_indent(source, section, indent, at)
  if indent == " " then
    source:refuse(at, "indent-invalid", "indent an entry by a tab or by two spaces, not one", "add a space")
  end
  if not section then
    local message = "this entry comes before any section"
    return source:refuse(at, "section-missing", message, "write a section's name above it, not indented")
  end
  section.indent = section.indent or indent
  if #indent > #section.indent and indent:sub(1, #section.indent) == section.indent then
    source:warn(at, "list-nested", "lists cannot be nested, so this line is one more entry of {name:%q}", section.name)
  end
end

---@param source tw.import.Source
---@return table[] sections each with `name`, `at` and `rules`
---@return table<string, table> by_name
function syntax.read(source)
  local sections, by_name, section = {}, {}, nil
  for _, line in ipairs(chosen_lines(source.text)) do
    local indent, offset, text = line_pieces:match(line.text)
    local at = line.at + offset - 1
    text = words.trim(text)
    if text ~= "" and indent == "" then
      local heading, entry_offset = assignment:match(text)
      local name = syntax.section_name(heading or text)
      section = by_name[name] or { name = name, at = at, rules = {} }
      if not by_name[name] and name ~= "title" then
        sections[#sections + 1], by_name[name] = section, section
      end
      if heading then add_entry(source, section, text:sub(entry_offset), at + entry_offset - 1) end
    elseif text ~= "" then
      check_indent(source, section, indent, at)
      add_entry(source, section --[[@as table]], text, at)
    end
  end
  return sections, by_name
end

return syntax
