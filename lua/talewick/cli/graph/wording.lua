-- Puts the texts, expressions and actions of a graph story into words.
local collections = require "talewick.cli.graph.collections"

---@class tw.graph.Wording
---@field private language string
---@field private named table<string, table<string, table>> the story's collections, each by id
local Wording = {}
Wording.__index = Wording

local LEVELS = { ["or"] = 1, ["and"] = 2, ["+"] = 4, ["-"] = 4, ["*"] = 5, ["/"] = 5, ["//"] = 5, ["%"] = 5 }
local COMPARISON_LEVEL, UNARY_LEVEL = 3, 6

---@param locale string
---@return string
local function plain_locale(locale) return (locale:lower():gsub("_", "-")) end

---@param story table
---@return tw.graph.Wording
function Wording.new(story)
  local content, by_id = story.content or {}, collections.by_id
  local named = {
    variables = by_id(story.execution.variables),
    commands = by_id(story.execution.commands),
    definitions = by_id(content.commandDefinitions),
    characters = by_id(content.characters),
    texts = by_id(content.texts),
  }
  local language = story.language ~= "" and story.language or "en"
  return setmetatable({ language = plain_locale(language), named = named }, Wording)
end

---@param collection "variables"|"characters"
---@param id string
---@return string
function Wording:name(collection, id) return (self.named[collection][id] or {}).name or id end

---@param segments table[]
---@param placeholders table<string, table>
---@return string
local function joined(segments, placeholders)
  local pieces = {}
  for index, segment in ipairs(segments) do
    if segment.kind == "placeholder" then
      pieces[index] = "{" .. tostring(placeholders[segment.placeholderRef].name or segment.placeholderRef) .. "}"
    else
      pieces[index] = segment.kind == "plural" and joined(segment.forms.other, placeholders) or segment.text
    end
  end
  return table.concat(pieces)
end

---@param use { textRef: string }
---@return string
function Wording:text(use)
  local text = self.named.texts[use.textRef]
  for locale, message in collections.each(text.messages) do
    local is_own = plain_locale(locale) == self.language
    if is_own then return joined(message.segments, collections.by_id(text.placeholders)) end
  end
  return use.textRef
end

---@param expressions table?
---@param level integer
---@return string[]
function Wording:expressions(expressions, level)
  local parts = {}
  for _, expression in collections.each(expressions) do
    parts[#parts + 1] = self:expression(expression, level)
  end
  return parts
end

---@param expression table
---@param outer integer? how tightly the operator around it binds
---@return string
function Wording:expression(expression, outer)
  if expression.kind == "variable" then return self:name("variables", expression.variableRef) end
  if expression.kind == "literal" then
    return string.format(expression.value.type == "string" and '"%s"' or "%s", tostring(expression.value.value))
  end
  if expression.kind == "function" then
    return expression.name .. "(" .. table.concat(self:expressions(expression.arguments, 0), ", ") .. ")"
  end
  local operator, is_unary = expression.operator, not expression.operands[2]
  local level = is_unary and UNARY_LEVEL or LEVELS[operator] or COMPARISON_LEVEL
  local operands = self:expressions(expression.operands, level)
  local text = is_unary and operator .. " " .. operands[1] or table.concat(operands, " " .. operator .. " ")
  return level <= (outer or 0) and "(" .. text .. ")" or text
end

---An action may be declared in either of two places, or partly in each.
---@param node table a command node
---@param key string
---@return any
function Wording:action_part(node, key)
  return (self.named.commands[node.commandRef] or {})[key] or (self.named.definitions[node.commandRef] or {})[key]
end

---@param node table a command node
---@return string
function Wording:action(node)
  local arguments = {}
  for id in collections.each(self:action_part(node, "inputs")) do
    local argument = node.arguments and node.arguments[id]
    arguments[#arguments + 1] = argument and self:expression(argument)
  end
  return self:action_part(node, "key") .. "(" .. table.concat(arguments, ", ") .. ")"
end

return Wording
