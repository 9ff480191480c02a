-- Finds the actions whose changes bear on nothing that matters. A thing is live if a live unit reads it, and a unit is
-- live if it writes a live thing.
local conditions = require "talewick.check.game.conditions"
local graphs = require "talewick.check.graphs"
local tree = require "talewick.check.tree"

local ENDINGS = { ["end"] = true, ending = true, reveal = true }
-- These change where the player can go or what they can reach, or run what is not looked into here.
local ALWAYS_LIVE = {}
for key in ("goto map unlock switchPlayer transfer show hide moveActor custom story talk guide play"):gmatch "%S+" do
  ALWAYS_LIVE[key] = true
end
local CHANGES = { set = "flag", unset = "flag", inc = "flag", gain = "has", lose = "has", used = "has", prop = "prop" }
local PROMPTS = {
  emit = "event",
  startScript = "script",
  stopScript = "script",
  suspendScript = "script",
  resumeScript = "script",
}
local SEEDS = { claim = true, objective = true, exit = true, hint = true, shown = true }

---@class tw.check.Liveness
---@field edges tw.check.Edges from what is live to what that makes live
---@field seeds any[]
---@field changes table<tw.check.Unit, true>

---@param form string
---@param name string
---@return string
local function thing(form, name)
  -- A mark's writer is not traced, so marks count as one thing. Props of one id do too.
  if form == "seen" then return form end
  return form .. ":" .. (form == "prop" and name:match "[^.]*$" or name)
end

---@param liveness tw.check.Liveness
---@param command tw.check.Command
local function add_command(liveness, command)
  local key, unit, edges = command.key, command.unit, liveness.edges
  local form = CHANGES[key] or PROMPTS[key]
  local names = tree.names((key == "set" or key == "prop") and tree.children(command.value)[1] or command.value)
  for _, name in ipairs(form and names or {}) do
    graphs.link(edges, thing(form, name.value), unit)
  end
  if CHANGES[key] then liveness.changes[unit] = true end
  if ALWAYS_LIVE[key] or ENDINGS[key] or key == "draw" or key == "minigame" then table.insert(liveness.seeds, unit) end
  if key == "waitEvent" and names[1] then graphs.link(edges, unit, thing("event", names[1].value)) end
  if key == "choice" then graphs.link(edges, "seen", unit) end
end

---@param liveness tw.check.Liveness
---@param unit tw.check.Unit
local function add_unit(liveness, unit)
  local edges, node = liveness.edges, unit.node
  if unit.kind == "effects" or unit.kind == "animation" or unit.kind == "route" then
    table.insert(liveness.seeds, unit)
  end
  if unit.kind == "topic" or unit.kind == "listener" then graphs.link(edges, "seen", unit) end
  if unit.kind == "listener" then graphs.link(edges, unit, thing("event", tree.text(node, "on") or "")) end
  if unit.kind == "script" or unit.kind == "route" then
    graphs.link(edges, unit, thing("script", tree.text(node, "id") or ""))
  end
  for _, key in ipairs(unit.kind == "rule" and { "a", "b" } or {}) do
    for _, term in ipairs(tree.names(node, key)) do
      graphs.link(edges, unit, thing("has", term.value))
      -- A rule's `if` decides whether a rival for the same thing gets its turn.
      graphs.link(edges, unit, thing("rival", term.value))
      graphs.link(edges, thing("rival", term.value), tree.get(node, "if") or "")
    end
  end
end

---@param liveness tw.check.Liveness
---@param condition tw.check.Condition
local function add_condition(liveness, condition)
  if condition.unit then graphs.link(liveness.edges, condition.unit, condition.node) end
  if SEEDS[condition.role] then table.insert(liveness.seeds, condition.node) end
  for _, test in ipairs(conditions.tests(condition.node)) do
    graphs.link(liveness.edges, condition.node, thing(test.form, test.name --[[@as string]]))
  end
end

---Whatever a story or a plugin may read is live.
---@param liveness tw.check.Liveness
---@param project tw.check.Project
local function add_outside_readers(liveness, project)
  local usage = project.usage
  for form, uses in pairs { flag = { "sets", "reads" }, has = { "gains", "needs" }, event = { "emits", "hears" } } do
    for name in pairs(usage.sites[uses[1]]) do
      if usage.possible[uses[2]]:has(name) then table.insert(liveness.seeds, thing(form, name)) end
    end
  end
end

---@param project tw.check.Project
---@param _ tw.check.Node
---@param outline tw.check.Outline
return function(project, _, outline)
  local liveness, can_end = { edges = {}, seeds = {}, changes = {} }, false
  for _, command in ipairs(outline.commands) do
    add_command(liveness, command)
    can_end = can_end or ENDINGS[command.key]
  end
  if not can_end then return end
  for _, unit in ipairs(outline.units) do
    add_unit(liveness, unit)
  end
  for _, condition in ipairs(outline.conditions) do
    add_condition(liveness, condition)
  end
  add_outside_readers(liveness, project)
  local live = graphs.reach(liveness.seeds, liveness.edges)
  for _, unit in ipairs(outline.units) do
    if (unit.kind == "rule" or unit.kind == "topic") and liveness.changes[unit] and not live[unit] then
      project.findings:add("action-dead", unit.node, { id = tree.text(unit.node, "id"), kind = unit.kind })
    end
  end
end
