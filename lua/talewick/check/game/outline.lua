-- One walk over a game definition, which lists its lists, commands, conditions and lines for the lints.
local tree = require "talewick.check.tree"

---A condition that must hold, or must not, for a command to run.
---@class tw.check.Guard
---@field condition tw.check.Node
---@field holds boolean
---@field outer tw.check.Guard?

---Something that runs as a whole, such as a rule.
---@class tw.check.Unit
---@field kind "rule"|"topic"|"listener"|"script"|"route"|"entrance"|"intro"|"animation"|"effects"
---@field node tw.check.Node
---@field room tw.check.Node?
---@field commands tw.check.Command[] nested ones too, in the order written

---@class tw.check.Command
---@field key string
---@field node tw.check.Node
---@field value tw.check.Node
---@field unit tw.check.Unit
---@field guard tw.check.Guard?
---@field is_step boolean at the top level of a script

---@class tw.check.Condition
---@field node tw.check.Node
---@field role string a unit's kind, or "branch", "option", "hint", "objective", "exit", "claim" or "shown"
---@field unit tw.check.Unit?
---@field room tw.check.Node?

---@class tw.check.Outline
---@field ranks table<string, integer> of the commands' keys: where a map has two, the engine takes the lower
---@field units tw.check.Unit[]
---@field commands tw.check.Command[]
---@field conditions tw.check.Condition[]
---@field lines tw.check.Node[]
---@field strays tw.check.Node[] what stands in a list, but is no command
---@field rooms table<string, tw.check.Node>
---@field listed table<tw.check.Node, true> the nodes of `conditions`
local Outline = {}
Outline.__index = Outline

local LISTS = {
  once = "once",
  cutscene = "cutscene",
  phone = "do",
  minigame = "then",
  ending = "after",
  reveal = "after",
}
local LISTS_OF_LISTS = { nth = "nth", cycle = "cycle", random = "random", parallel = "parallel", anim = "at" }
-- Hosts test conditions too, in fields that the engine does not read.
local SHOWN_IF = { ["if"] = true, visible = true, when = true }

---@param forms tw.CommandForm[]
---@return tw.check.Outline
function Outline.new(forms)
  local outline = { ranks = {}, units = {}, commands = {}, conditions = {}, lines = {}, strays = {}, rooms = {} }
  outline.listed = {}
  for rank, form in ipairs(forms) do
    outline.ranks[form.key] = rank
  end
  return setmetatable(outline, Outline)
end

---@param node tw.check.Node? a line, or a list of them
function Outline:add_lines(node)
  for _, line in ipairs(node and node.type == "sequence" and node.children or { node }) do
    local text = tree.get(line, "text") or line
    if type(text.value) == "string" then table.insert(self.lines, text) end
  end
end

---@param node tw.check.Node?
---@param role string
---@param scope { unit: tw.check.Unit?, room: tw.check.Node? }
---@param outer tw.check.Guard?
---@return tw.check.Guard? guard of what runs only if it holds
function Outline:add_condition(node, role, scope, outer)
  if not node then return outer end
  self.listed[node] = true
  table.insert(self.conditions, { node = node, role = role, unit = scope.unit, room = scope.room })
  return { condition = node, holds = true, outer = outer }
end

---@param node tw.check.Node
---@return tw.check.Node? value of the command's own key
function Outline:key_in(node)
  local found
  for key, field in pairs(node.by_key or {}) do
    if self.ranks[key] and (not found or self.ranks[key] < self.ranks[found.key]) then found = field end
  end
  return found
end

---@param command tw.check.Command
function Outline:add_nested(command)
  local key, node, unit, guard = command.key, command.node, command.unit, command.guard
  local scope = { unit = unit, room = unit.room }
  if key == "waitUntil" then self:add_condition(command.value, "branch", scope) end
  if key == "if" then
    self:add_list(unit, tree.get(node, "then"), self:add_condition(command.value, "branch", scope, guard))
    self:add_list(unit, tree.get(node, "else"), { condition = command.value, holds = false, outer = guard })
  end
  if LISTS[key] then self:add_list(unit, tree.get(node, LISTS[key]), guard) end
  for _, list in ipairs(LISTS_OF_LISTS[key] and tree.children(node, LISTS_OF_LISTS[key]) or {}) do
    self:add_list(unit, list, guard)
  end
  for _, option in ipairs(key == "choice" and command.value.children or {}) do
    self:add_lines(tree.get(option, "text"))
    self:add_list(unit, tree.get(option, "do"), self:add_condition(tree.get(option, "if"), "option", scope, guard))
  end
end

---@param unit tw.check.Unit
---@param list tw.check.Node?
---@param guard tw.check.Guard?
function Outline:add_list(unit, list, guard)
  for _, node in ipairs(tree.children(list)) do
    local value = self:key_in(node)
    if value then
      local command = { key = value.key, node = node, value = value, unit = unit, guard = guard }
      command.is_step = unit.kind == "script" and node.parent.parent == unit.node
      table.insert(self.commands, command)
      table.insert(unit.commands, command)
      self:add_lines(value.key == "say" and tree.children(value)[2] or value.key == "toast" and value or nil)
      self:add_lines(value.key == "guide" and tree.get(value, "say") or nil)
      self:add_nested(command)
    else
      table.insert(type(node.value) == "string" and self.lines or self.strays, node)
    end
  end
end

---@param kind string
---@param node tw.check.Node?
---@param room tw.check.Node?
function Outline:add_unit(kind, node, room)
  if not node then return end
  local unit = { kind = kind, node = node, room = room, commands = {} }
  table.insert(self.units, unit)
  local is_script = kind == "script" or kind == "route"
  local guard = self:add_condition(tree.get(node, is_script and "while" or "if"), kind, { unit = unit, room = room })
  self:add_list(unit, node.type == "sequence" and node or tree.get(node, "do"), guard)
  for _, step in ipairs(kind == "route" and tree.children(node, "route", "steps") or {}) do
    self:add_list(unit, tree.get(step, "do"), guard)
  end
end

---@param owner tw.check.Node a room or the game
---@param rules tw.check.Node?
---@param room tw.check.Node?
function Outline:add_behaviour(owner, rules, room)
  for _, rule in ipairs(tree.children(rules)) do
    self:add_unit("rule", rule, room)
  end
  for _, listener in ipairs(tree.children(owner, "events")) do
    self:add_unit("listener", listener, room)
  end
  for _, script in ipairs(tree.children(owner, "scripts")) do
    self:add_unit(tree.get(script, "route") and "route" or "script", script, room)
  end
end

---@param room tw.check.Node
function Outline:add_words_of(room)
  for _, lines in ipairs(tree.fields(room, "look")) do
    self:add_lines(lines)
  end
  for _, hint in ipairs(tree.children(room, "hints")) do
    self:add_lines(tree.get(hint, "lines"))
    self:add_condition(tree.get(hint, "until"), "hint", { room = room })
  end
  for _, topics in ipairs(tree.fields(room, "talk")) do
    for _, topic in ipairs(tree.children(topics)) do
      self:add_lines(tree.get(topic, "topic"))
      self:add_unit("topic", topic, room)
    end
  end
end

---@param room tw.check.Node
function Outline:add_room(room)
  local id = tree.text(room, "id")
  if id then self.rooms[id] = self.rooms[id] or room end
  self:add_words_of(room)
  self:add_behaviour(room, tree.get(room, "on"), room)
  self:add_unit("entrance", tree.get(room, "onEnter"), room)
  for _, exit in ipairs(tree.fields(room, "exits")) do
    self:add_lines(tree.get(exit, "locked"))
    self:add_condition(tree.get(exit, "if"), "exit", { room = room })
  end
  for _, prop in ipairs(tree.fields(room, "props")) do
    for _, animation in ipairs(tree.fields(prop, "anims")) do
      for _, list in ipairs(tree.fields(animation, "at")) do
        self:add_unit("animation", list, room)
      end
    end
  end
  self:add_shown(room, room)
end

---@param root tw.check.Node
---@param room tw.check.Node?
function Outline:add_shown(root, room)
  tree.walk(root, function(node)
    if SHOWN_IF[node.key] and not self.listed[node] then self:add_condition(node, "shown", { room = room }) end
  end)
end

---@param game tw.check.Node
function Outline:add_cast(game)
  for _, item in ipairs(tree.fields(game, "items")) do
    self:add_lines(tree.get(item, "look"))
  end
  for _, character in ipairs(tree.fields(game, "characters")) do
    self:add_lines(tree.get(character, "refuse"))
    self:add_lines(tree.get(character, "hug"))
  end
  for _, rule in ipairs(tree.children(game, "rules", "kinds")) do
    self:add_lines(tree.get(rule, "say"))
  end
  for _, owner in ipairs { tree.fields(game, "rules", "fallbacks"), tree.fields(game, "globalTalk") } do
    for _, lines in ipairs(owner) do
      self:add_lines(lines)
    end
  end
  self:add_lines(tree.get(game, "players", "give"))
end

---@param game tw.check.Node
function Outline:add_claims(game)
  for _, objective in ipairs(tree.fields(game, "objectives")) do
    self:add_condition(tree.get(objective, "done"), "objective", {})
  end
  for _, invariant in ipairs(tree.children(game, "invariants")) do
    self:add_condition(invariant, "claim", {})
  end
  for _, checkpoint in ipairs(tree.fields(game, "checkpoints")) do
    for _, goal in ipairs(tree.children(checkpoint, "goals")) do
      self:add_condition(goal, "claim", {})
    end
  end
end

---@param game tw.check.Node
function Outline:add_game(game)
  self:add_unit("intro", tree.get(game, "start", "intro"))
  for _, room in ipairs(tree.children(game, "rooms")) do
    self:add_room(room)
  end
  self:add_behaviour(game, tree.get(game, "rules", "on"))
  self:add_cast(game)
  self:add_claims(game)
  for _, place in ipairs(tree.fields(game, "map", "places")) do
    self:add_condition(tree.get(place, "news"), "shown", {})
  end
  self:add_shown(game)
end

return Outline
