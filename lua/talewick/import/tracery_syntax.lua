-- Parses one Tracery rule, and warns wherever Tracery would lose some of what was written.
local json = require "talewick.import.tracery_json"
local sections = require "talewick.import.tracery_sections"
local system = require "talewick.cli.system"

local syntax = {}

---A rule is a list of strings and of parts.
---@class tw.import.Part
---@field kind "tag"|"push"|"pop"|"run" a "run" is an action with no colon, such as [#setPronouns#]
---@field at integer its place in the file
---@field name string? the symbol that is read, pushed or popped
---@field is_nameless boolean? of a tag
---@field actions tw.import.Part[]? of a tag
---@field modifiers tw.import.Modifier[]? of a tag
---@field rules table[]? what a push or a run expands

---@class tw.import.Modifier
---@field name string
---@field parameters string[]

---@class tw.import.RuleReader
---@field source tw.import.Source
---@field locate fun(offset: integer): integer
---@field nesting integer how many actions are open

local DEEPEST_ACTION = 16

local STRAYS = {
  ["#"] = "this # is never closed, so it is dropped and what follows is text; for the character, write \\\\#",
  ["["] = "this [ is never closed, so it is dropped and what follows is text; for the character, write \\\\[",
  ["]"] = "this ] closes nothing, so the tags after it are text; for the character, write \\\\]",
  ["\\"] = "this backslash escapes nothing, so it is dropped with the text before it",
}

---@param raw string
---@return string
local function printed(raw) return system.compose(sections.unescape(raw)) end

---In this file, `base` is the number of the rule's bytes that come before the text or section in hand.
---@param reader tw.import.RuleReader
---@param text string
---@param base integer
---@return tw.import.Section[]
local function split(reader, text, base)
  local found, stray = sections.split(text)
  if stray then reader.source:warn(reader.locate(base + stray.offset), "character-stray", STRAYS[stray.character]) end
  return found
end

local parse_rule

---Tracery reads a pushed value again when it is used. For a value of plain text, that can be done here.
---@param reader tw.import.RuleReader
---@param text string
---@param rule table what the first reading of `text` gave
---@return table
local function reread(reader, text, rule)
  local first = rule.fragile_at and #rule == 1 and sections.split(text)[1]
  local second = first and sections.split(first.raw)
  if not second or #second > 1 or (second[1] and second[1].kind ~= "text") then return rule end
  local raw = second[1] and second[1].raw or ""
  local message = "Tracery reads this value twice, which leaves {text:%q}"
  reader.source:warn(rule.fragile_at, "value-reread", message, printed(raw))
  return { printed(raw), fragile_at = not sections.survives_rereading(raw) and rule.fragile_at or nil }
end

---@param reader tw.import.RuleReader
---@param text string rules with commas between them
---@param base integer
---@return table[]
local function parse_values(reader, text, base)
  local rules = {}
  for offset, value in (text .. ","):gmatch "()([^,]*)," do
    rules[#rules + 1] = reread(reader, value, parse_rule(reader, value, base + offset - 1))
  end
  return rules
end

---@param reader tw.import.RuleReader
---@param raw string
---@param base integer
---@return tw.import.Part
local function parse_run(reader, raw, base)
  local at, rule = reader.locate(base), parse_rule(reader, raw, base)
  local has_text = #rule == 0
  for _, part in ipairs(rule) do
    has_text = has_text or (type(part) == "string" and part:find "[^%s,]" ~= nil)
  end
  if has_text then
    local message = "text in brackets is an action, and prints nothing; for brackets, write \\\\[ and \\\\]"
    reader.source:warn(at, "action-text", message)
  end
  return { kind = "run", at = at, rules = { rule } }
end

---Tracery divides an action at every colon and comma, even one that is escaped or in an inner action.
---@param reader tw.import.RuleReader
---@param raw string
---@param base integer
---@return tw.import.Part
local function parse_action(reader, raw, base)
  local source, at = reader.source, reader.locate(base)
  if reader.nesting == DEEPEST_ACTION then
    source:refuse(at, "nesting-too-deep", "actions can be at most {most:%d} deep", "move some out", DEEPEST_ACTION)
  end
  local inner = { source = source, locate = reader.locate, nesting = reader.nesting + 1 }
  local name, values, after = raw:match "^([^:]*):([^:]*)()"
  if not name then return parse_run(inner, raw, base) end
  if after <= #raw then
    local message = "an action ends at its second colon, so the rest is dropped; move the value to a symbol"
    source:warn(reader.locate(base + after), "action-colon", message)
  end
  if values == "POP" then return { kind = "pop", at = at, name = system.compose(name) } end
  return { kind = "push", at = at, name = system.compose(name), rules = parse_values(inner, values, base + #name + 1) }
end

---@param text string such as "s" or "replace(a,b)"
---@return tw.import.Modifier
local function parse_modifier(text)
  local name, inside = text:match "^([^(]+)%(([^)]+)%)"
  local modifier = { name = printed(name or text), parameters = {} }
  for parameter in (inside and inside .. "," or ""):gmatch "([^,]*)," do
    table.insert(modifier.parameters, printed(parameter))
  end
  return modifier
end

---@param reader tw.import.RuleReader
---@param raw string
---@param base integer
---@return tw.import.Part|string
local function parse_tag(reader, raw, base)
  local tag, texts = { kind = "tag", at = reader.locate(base), actions = {}, modifiers = {} }, {}
  for _, section in ipairs(sections.split(raw)) do
    if section.kind == "text" then
      texts[#texts + 1] = section.raw
    else
      table.insert(tag.actions, parse_action(reader, section.raw, base + section.offset - 1))
    end
  end
  if #texts > 1 then
    local message = "this tag has text on both sides of an action, which Tracery cannot read, so it is kept as text"
    reader.source:warn(tag.at, "tag-divided", message)
    return printed("#" .. raw .. "#")
  end
  -- Tracery looks up JavaScript's `undefined` when a tag has no name.
  local name, modifiers = (texts[1] or "undefined"):match "^([^.]*)(.*)"
  tag.name, tag.is_nameless = system.compose(name), #texts == 0
  for modifier in modifiers:gmatch "%.([^.]*)" do
    table.insert(tag.modifiers, parse_modifier(modifier))
  end
  return tag
end

---The rule's `fragile_at` is the place of text that Tracery would change if an action stored it.
---@param reader tw.import.RuleReader
---@param text string
---@param base integer
---@return table
function parse_rule(reader, text, base)
  local rule = {}
  for index, section in ipairs(split(reader, text, base)) do
    if section.kind == "text" then
      if section.lost_backslash then
        local message = "Tracery loses this escaped backslash, because another escape follows it"
        reader.source:warn(reader.locate(base + section.lost_backslash), "backslash-lost", message)
      end
      if not sections.survives_rereading(section.raw) then rule.fragile_at = reader.locate(base + section.offset) end
      rule[index] = printed(section.raw)
    else
      local parse = section.kind == "tag" and parse_tag or parse_action
      rule[index] = parse(reader, section.raw, base + section.offset - 1)
    end
  end
  return rule
end

---@param source tw.import.Source
---@param written tw.import.WrittenRule
---@return table rule
function syntax.parse(source, written)
  return parse_rule({ source = source, locate = json.locator(source, written), nesting = 0 }, written.text, 0)
end

---Calls `visit` with each part of a rule, those inside other parts included.
---@param rule table
---@param visit fun(part: tw.import.Part)
function syntax.each_part(rule, visit)
  for _, part in ipairs(rule) do
    if type(part) == "table" then
      visit(part)
      if part.actions then syntax.each_part(part.actions, visit) end
      for _, inner in ipairs(part.rules or {}) do
        syntax.each_part(inner, visit)
      end
    end
  end
end

---What Tracery prints for a symbol that has no rules to choose from.
---@param name string
---@return string
function syntax.placeholder(name) return "((" .. sections.unescape(name) .. "))" end

return syntax
