-- The entries of the index that belong to a game, joined into a tree. docs/index.md describes their fields.
local model = {}

---@class tw.game.Entry: tw.Placed
---@field [string] any
---@field number integer its place in its list of the index
---@field owner tw.game.Definition
---@field uses tw.game.Use[] those directly in it
---@field in_room tw.game.Definition?
---@field unit tw.game.Definition? what runs it as a whole, such as a rule

---@class tw.game.Definition: tw.game.Entry
---@field members table<string, tw.game.Definition[]> by kind
---@field named table<string, table<string, tw.game.Definition>> by kind and name
---@field commands tw.game.Step[] of a unit, with the nested ones
---@field conditions table<string, tw.game.Step> the first of each purpose

---A command, a condition, or one test of a condition.
---@class tw.game.Step: tw.game.Entry
---@field parts tw.game.Step[]
---@field guard tw.game.Step? the condition that decides whether it runs

---@class tw.game.Use: tw.game.Entry
---@field by tw.game.Step?

---@class tw.game.Game: tw.game.Definition
---@field all table<string, tw.game.Definition[]> by kind
---@field units tw.game.Definition[]
---@field steps tw.game.Step[]
---@field all_uses tw.game.Use[]

local NONE = {}
local UNITS = {}
for _, kind in ipairs { "intro", "topic", "rule", "listener", "script", "arrival", "animation", "effects" } do
  UNITS[kind] = true
end

---@param lists table<string, any[]>
---@param key string
---@param value any
local function append(lists, key, value)
  lists[key] = lists[key] or {}
  table.insert(lists[key], value)
end

---@param entry table
---@param number integer
---@param owner table?
local function place(entry, number, owner)
  entry.number, entry.owner, entry.uses, entry.name = number, owner, {}, entry.name or ""
  entry.in_room = entry.kind == "room" and not entry.role and entry or owner and owner.in_room
  entry.unit = owner and owner.unit
end

---@param index tw.Inspection
---@return tw.game.Game?
---@return table<integer, tw.game.Definition> definitions of the game, by number
local function join_definitions(index)
  local game, definitions = nil, {}
  for number, entry in ipairs(index.definitions --[[@as table[] ]]) do
    local owner, kind = definitions[entry.within], entry.kind
    if kind == "game" then
      game, entry.all, entry.units, entry.steps, entry.all_uses = entry, {}, {}, {}, {}
    end
    if game and (owner or entry == game) then
      place(entry, number, owner)
      definitions[number] = entry
      entry.members, entry.named, entry.commands, entry.conditions = {}, {}, {}, {}
      entry.id = entry.name ~= "" and entry.name or nil
      append(game.all, kind, entry)
      if UNITS[kind] then
        entry.unit = entry
        table.insert(game.units, entry)
      end
    end
    if owner then
      append(owner.members, kind, entry)
      owner.named[kind] = owner.named[kind] or {}
      owner.named[kind][entry.name] = entry
    end
  end
  return game, definitions
end

---@param game tw.game.Game
---@param index tw.Inspection
---@param definitions table<integer, tw.game.Definition>
local function join_steps_and_uses(game, index, definitions)
  local steps = index.steps --[[@as table[] ]]
  for number, step in ipairs(steps) do
    local owner = definitions[step.within]
    if owner then
      place(step, number, owner)
      step.parts, step.guard = {}, steps[step.when or step.unless]
      table.insert(step.part_of and steps[step.part_of].parts or game.steps, step)
      step.whole = step.part_of and steps[step.part_of].whole or step
      if step.command and step.unit then table.insert(step.unit.commands, step) end
      if step.condition then owner.conditions[step.condition] = owner.conditions[step.condition] or step end
    end
  end
  for number, use in ipairs(index.uses --[[@as table[] ]]) do
    local owner = definitions[use.within]
    if owner then
      place(use, number, owner)
      use.by = steps[use.step]
      table.insert((use.by or owner).uses, use)
      table.insert(game.all_uses, use)
    end
  end
end

---@param index tw.Inspection whose entries get the fields of the classes above
---@return tw.game.Game?
function model.of(index)
  local game, definitions = join_definitions(index)
  if game then join_steps_and_uses(game, index, definitions) end
  return game
end

---@param owner tw.game.Definition?
---@param kind string
---@return tw.game.Definition[]
function model.members(owner, kind) return owner and owner.members[kind] or NONE end

---@param owner tw.game.Definition?
---@param kind string
---@param name string?
---@return tw.game.Definition?
function model.member(owner, kind, name) return (owner and owner.named[kind] or NONE)[name] end

---@param entry tw.game.Entry?
---@param kind string? any, if this is nothing
---@param role string? likewise
---@return tw.game.Use[]
function model.uses(entry, kind, role)
  local found = {}
  for _, use in ipairs(entry and entry.uses or NONE) do
    if (kind or use.kind) == use.kind and (role or use.role) == use.role then found[#found + 1] = use end
  end
  return found
end

---@param entry tw.game.Entry?
---@param kind string?
---@param role string?
---@return string[] names of `model.uses`
function model.names(entry, kind, role)
  local names = {}
  for index, use in ipairs(model.uses(entry, kind, role)) do
    names[index] = use.name
  end
  return names
end

---@param entry tw.game.Entry?
---@param kind string?
---@param role string?
---@return string? name the first of `model.names`
function model.name(entry, kind, role) return model.names(entry, kind, role)[1] end

return model
