-- The lints on an adventure. They read only the index.
local Usage = require "talewick.check.usage"
local model = require "talewick.check.game.model"

local LINTS = { "tests", "supplies", "liveness", "rules", "words", "rooms", "routes" }

-- The roles that Usage knows by the same name, and the kind of thing that each is about.
local TRACKED = {
  sets = "flag",
  reads = "flag",
  gains = "item",
  needs = "item",
  unlocks = "place",
  enters = "room",
  emits = "event",
  hears = "event",
  tells = "entry",
  starts = "script",
  moves = "character",
}
local HANDLER_KINDS = { command = { "command", "action" }, condition = { "condition" } }

-- A finding about a name is placed at its first use. Within a room, or the game, uses count in this order.
local RANKS = {}
for rank, kind in ipairs {
  "hint",
  "topic",
  "rule",
  "listener",
  "script",
  "arrival",
  "exit",
  "animation",
  "objective",
  "claim",
} do
  RANKS[kind] = rank
end

---The start comes first, then commands, conditions, and what lies outside both.
---@param use tw.game.Use
---@return integer[]
local function order_of(use)
  local step, kind = use.by and use.by.whole, (use.unit or use.owner).kind
  local stage = use.is_switch and 5 or kind == "start" and 1 or step and (step.command and 2 or 3) or 4
  local scope = kind == "intro" and 0 or use.in_room and use.in_room.number or math.maxinteger
  local rank = not use.unit and step and RANKS[step.condition] or use.unit and RANKS[kind] or 100
  return { stage, scope, rank, use.number }
end

---@param uses tw.game.Use[]
local function sort(uses)
  local orders = {}
  for _, use in ipairs(uses) do
    orders[use] = order_of(use)
  end
  table.sort(uses, function(left, right)
    for index, rank in ipairs(orders[left]) do
      if rank ~= orders[right][index] then return rank < orders[right][index] end
    end
    return false
  end)
end

---A term may name both an item and the thing in the room that it is picked up as.
---@param use tw.game.Use of an item that is not gained or tested for
---@return boolean is_needed
---@return boolean? is_incidental
local function need_of_item(use)
  local rule = use.owner
  if use.by or rule.kind == "kind_rule" then return true, true end
  if rule.kind ~= "rule" then return false end
  if not use.is_also_thing or use.role == "first" and model.name(rule, nil, "second") then return true end
  for _, command in ipairs(rule.commands) do
    for _, gained in ipairs(model.names(command, "item", "gains")) do
      if gained == use.name then return false end
    end
  end
  return true, true
end

---@param use tw.game.Use
---@return tw.check.Use? role nothing if Usage does not track it
---@return boolean? is_incidental
local function role_of(use)
  if TRACKED[use.role] == use.kind then
    -- An invariant may well name what must never be had, and a host's field may be no condition at all.
    local purpose = use.by and use.by.whole.condition
    return use.role, purpose == "claim" or purpose == "unknown" or use.owner.kind == "checkpoint"
  end
  if use.kind ~= "item" or use.role == "target" and not use.by then return nil end
  local is_needed, is_incidental = need_of_item(use)
  return is_needed and "needs" or nil, is_incidental
end

---@param usage tw.check.Usage
---@param use tw.game.Use
local function note(usage, use)
  local name, role, is_incidental = use.name, role_of(use)
  if use.role == "calls" and HANDLER_KINDS[use.kind] then
    table.insert(usage.calls, { kinds = HANDLER_KINDS[use.kind], name = name, words = use.words })
  end
  if use.kind == "minigame" then usage:allow({ "reads", "needs" }, use.words) end
  -- What follows a fault has not been understood, and the fault need not echo.
  if use.kind == "unknown" then usage:allow(Usage.ALL, { name }) end
  if not role then return end
  if use.is_prefix then return usage.possible[role]:add_start(name) end
  if use.is_possible or use.is_switch or use.unit and use.unit.is_possible then usage.possible[role]:add(name) end
  if use.is_possible or use.unit and use.unit.is_possible then return end
  for _, outcome in ipairs(use.outcomes or {}) do
    usage:note(role, { name = name, place = use, value = outcome, is_incidental = true })
  end
  if use.outcomes then return end
  local site = { name = name, place = use, command = use.by, value = use.value, is_count = use.is_count }
  site.is_incidental = is_incidental
  usage:note(role, site)
end

---@param entries tw.game.Entry[]
---@return any[] own less those of plugins' effects, which may be meant for another game
local function own(entries)
  local kept = {}
  for _, entry in ipairs(entries) do
    if not (entry.unit and entry.unit.is_possible) then kept[#kept + 1] = entry end
  end
  return kept
end

---Notes what the game uses.
---@param project tw.check.Project
---@return { check: fun() }? survey whose `check` runs the lints, once all other content has been surveyed too
return function(project)
  local game, usage = model.of(project.inspection), project.usage
  if not game then return nil end
  if not game.is_whole then
    for _, role in ipairs(Usage.ALL) do
      usage.possible[role]:add_start ""
    end
  end
  if not game.is_whole or not game.members.room then return nil end
  sort(game.all_uses)
  for _, use in ipairs(game.all_uses) do
    note(usage, use)
  end
  for event, audience in pairs(Usage.ENGINE_EVENTS) do
    if audience == "content" then usage.possible.emits:add(event) end
  end
  game.units, game.steps, game.all_uses = own(game.units), own(game.steps), own(game.all_uses)
  local function check()
    for _, name in ipairs(LINTS) do
      require("talewick.check.game." .. name)(project, game)
    end
  end
  return { check = check }
end
