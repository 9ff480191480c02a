-- Finds the actions whose changes bear on nothing that matters. A thing is live if a live unit reads it, and a unit is
-- live if it writes a live thing.
local graphs = require "talewick.check.graphs"

local CHANGES = { sets = true, clears = true, gains = true, loses = true, spends = true }
local PROMPTS = { emits = true, starts = true, stops = true, resumes = true }
local LIVE_PURPOSES =
  { claim = true, objective = true, exit = true, hint = true, shown = true, variant = true, unknown = true }

---@class tw.check.Liveness
---@field edges tw.check.Edges from what is live to what that makes live
---@field seeds any[]
---@field changes table<tw.game.Definition, true> the units that change something

---@param kind string
---@param name string?
---@return string
local function thing(kind, name)
  -- A mark's writer is not traced, so marks count as one thing. Props of one id do too.
  if kind == "mark" or not name then return kind end
  return kind .. ":" .. (kind == "prop" and name:match "[^.]*$" or name)
end

---@param liveness tw.check.Liveness
---@param use tw.game.Use
local function add_use(liveness, use)
  local edges, unit, step, used = liveness.edges, use.unit, use.by, thing(use.kind, use.name)
  if step and step.test then
    graphs.link(edges, step.whole, used)
  elseif unit and use.role == "hears" then
    graphs.link(edges, unit, used)
  elseif unit and step and (CHANGES[use.role] or PROMPTS[use.role]) then
    graphs.link(edges, used, unit)
    liveness.changes[unit] = liveness.changes[unit] or CHANGES[use.role]
  elseif unit and (use.role == "first" or use.role == "second") then
    graphs.link(edges, unit, thing("item", use.name))
    -- A rule's condition decides whether a rival for the same thing gets its turn.
    graphs.link(edges, unit, thing("rival", use.name))
    graphs.link(edges, thing("rival", use.name), unit.conditions.rule or "")
  elseif unit and use.kind == "unknown" then
    table.insert(liveness.seeds, unit)
  end
end

---@param liveness tw.check.Liveness
---@param step tw.game.Step
local function add_step(liveness, step)
  if step.effect == "reach" or step.effect == "ends" then table.insert(liveness.seeds, step.unit) end
  if LIVE_PURPOSES[step.condition] then table.insert(liveness.seeds, step) end
  if step.condition and step.unit then graphs.link(liveness.edges, step.unit, step) end
end

---@param liveness tw.check.Liveness
---@param unit tw.game.Definition
local function add_unit(liveness, unit)
  local kind = unit.kind
  if kind == "effects" or kind == "animation" or unit.is_route then table.insert(liveness.seeds, unit) end
  if kind == "topic" or kind == "listener" or unit.members.choice then graphs.link(liveness.edges, "mark", unit) end
  if kind == "script" then graphs.link(liveness.edges, unit, thing("script", unit.name)) end
end

---Whatever a story or a plugin may read is live.
---@param liveness tw.check.Liveness
---@param usage tw.check.Usage
local function add_outside_readers(liveness, usage)
  for kind, uses in pairs { flag = { "sets", "reads" }, item = { "gains", "needs" }, event = { "emits", "hears" } } do
    for name in pairs(usage.sites[uses[1]]) do
      if usage.possible[uses[2]]:has(name) then table.insert(liveness.seeds, thing(kind, name)) end
    end
  end
end

---@param project tw.check.Project
---@param game tw.game.Game
return function(project, game)
  local liveness, can_end = { edges = {}, seeds = {}, changes = {} }, false
  for _, step in ipairs(game.steps) do
    add_step(liveness, step)
    can_end = can_end or step.effect == "ends"
  end
  if not can_end then return end
  for _, unit in ipairs(game.units) do
    add_unit(liveness, unit)
  end
  for _, use in ipairs(game.all_uses) do
    add_use(liveness, use)
  end
  add_outside_readers(liveness, project.usage)
  local live = graphs.reach(liveness.seeds, liveness.edges)
  for _, unit in ipairs(game.units) do
    if (unit.kind == "rule" or unit.kind == "topic") and liveness.changes[unit] and not live[unit] then
      project.findings:add("action-dead", unit.whole, { id = unit.id, kind = unit.kind })
    end
  end
end
