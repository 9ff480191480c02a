-- Notes what a game's commands, conditions and texts provide and need.
local Outline = require "talewick.check.game.outline"
local Usage = require "talewick.check.usage"
local conditions = require "talewick.check.game.conditions"
local tree = require "talewick.check.tree"

local uses = {}

local BY_COMMAND = {
  gain = "gains",
  unlock = "unlocks",
  ["goto"] = "enters",
  emit = "emits",
  story = "tells",
  startScript = "starts",
  waitEvent = "hears",
}
local TAKES_ITEMS = { lose = true, used = true, transfer = true }
local MINIGAME_RESULTS = { "won", "passed", "skipped", "failed", "disabled" }
local THINGS = { "hotspots", "props", "actors", "exits" }

---@param usage tw.check.Usage
---@param use tw.check.Use
---@param node tw.check.Node?
---@param site table? more of its fields
local function note(usage, use, node, site)
  if not node or type(node.value) ~= "string" then return end
  site = site or {}
  site.name, site.place = site.name or node.value, node
  usage:note(use, site)
end

---@type table<string, fun(project: tw.check.Project, command: tw.check.Command)>
local special = {}

function special.set(project, command)
  local pair = command.value.children or { command.value, { value = true } }
  note(project.usage, "sets", pair[1], { command = command, value = tree.value(pair[2]) })
end

function special.inc(project, command)
  note(project.usage, "sets", command.value, { command = command, is_count = true })
end

function special.draw(project, command)
  local into = tree.text(command.node, "into")
  if not into then return end
  project.usage.possible.sets:add(into)
  project.usage.possible.sets:add_start(into .. ".")
end

function special.minigame(project, command)
  project.usage:allow({ "reads", "needs" }, tree.strings(tree.get(command.node, "params")))
  for _, result in ipairs(MINIGAME_RESULTS) do
    local site = { name = "minigame." .. tostring(command.value.value), value = result, is_incidental = true }
    note(project.usage, "sets", command.value, site)
  end
end

function special.custom(project, command)
  local name, into, kinds = tree.text(command.value) or "", tree.get(command.node, "into"), { "command", "action" }
  table.insert(
    project.usage.calls,
    { kinds = kinds, name = name, words = tree.strings(tree.get(command.node, "args")) }
  )
  local handler = project:handler(name, kinds)
  local outcomes = handler and handler.declaration.outcomes
  if not outcomes then return special.draw(project, command) end
  if tree.text(into) then project.usage.possible.sets:add_start(tree.text(into) .. ".") end
  for _, outcome in ipairs(outcomes) do
    note(project.usage, "sets", into, { value = outcome, is_incidental = true })
  end
end

function special.guide(project, command)
  note(project.usage, "needs", tree.get(command.value, "target"), { is_incidental = true })
end

---@param project tw.check.Project
---@param command tw.check.Command
local function note_command(project, command)
  local use = BY_COMMAND[command.key] or TAKES_ITEMS[command.key] and "needs"
  for _, name in ipairs(use and tree.names(command.value) or {}) do
    note(project.usage, use, name, { command = command, is_incidental = TAKES_ITEMS[command.key] })
  end
  if command.key == "moveActor" then
    note(project.usage, "moves", tree.children(command.value)[1], { command = command })
  end
  if special[command.key] then special[command.key](project, command) end
end

---@param usage tw.check.Usage
---@param condition tw.check.Condition
local function note_condition(usage, condition)
  for _, test in ipairs(conditions.tests(condition.node)) do
    local use = test.form == "flag" and "reads" or test.form == "has" and "needs"
    -- An invariant may well name what must never be had, and a host's field may be no condition at all.
    local is_incidental = condition.role == "claim" or condition.role == "shown" and condition.node.key == "when"
    if use then note(usage, use, test.value, { name = test.name, is_incidental = is_incidental }) end
    if test.form == "custom" then
      local words = tree.strings(tree.get(test.node, "args"))
      table.insert(usage.calls, { kinds = { "condition" }, name = test.name, words = words })
    end
  end
end

---@param room tw.check.Node
---@param things table<string, true> to add to
---@return table<string, true> things
local function things_in(room, things)
  for _, group in ipairs(THINGS) do
    for _, thing in ipairs(tree.fields(room, group)) do
      things[thing.key] = true
    end
  end
  return things
end

---A term may name both an item and the thing in the room that it is picked up as.
---@param usage tw.check.Usage
---@param rule tw.check.Unit
---@param things table<string, true>
local function note_terms(usage, rule, things)
  local gained = {}
  for _, command in ipairs(rule.commands) do
    for _, item in ipairs(command.key == "gain" and tree.names(command.value) or {}) do
      gained[item.value] = true
    end
  end
  for _, key in ipairs { "a", "b" } do
    for _, term in ipairs(tree.names(rule.node, key)) do
      local may_be_thing = things[term.value] and not (key == "a" and tree.get(rule.node, "b"))
      if not (may_be_thing and gained[term.value]) then note(usage, "needs", term, { is_incidental = may_be_thing }) end
    end
  end
end

---@param project tw.check.Project
---@param outline tw.check.Outline
local function note_outline(project, outline)
  for _, command in ipairs(outline.commands) do
    note_command(project, command)
  end
  for _, condition in ipairs(outline.conditions) do
    note_condition(project.usage, condition)
  end
  -- A misspelt command has its own error, which need not echo.
  for _, stray in ipairs(outline.strays) do
    project.usage:allow(Usage.ALL, tree.strings(stray))
  end
end

---@param usage tw.check.Usage
---@param game tw.check.Node
---@param outline tw.check.Outline
local function note_units(usage, game, outline)
  local things = { [game] = {} }
  for _, room in ipairs(tree.children(game, "rooms")) do
    things[room] = things_in(room, {})
    things_in(room, things[game])
  end
  for _, unit in ipairs(outline.units) do
    if unit.kind == "rule" then note_terms(usage, unit, things[unit.room or game]) end
    if unit.kind == "listener" then note(usage, "hears", tree.get(unit.node, "on")) end
  end
  for _, rule in ipairs(tree.children(game, "rules", "kinds")) do
    for _, item in ipairs(tree.names(rule, "item")) do
      note(usage, "needs", item, { is_incidental = true })
    end
  end
end

---@param usage tw.check.Usage
---@param opening tw.check.Node? the start, or a checkpoint
---@param players tw.check.Node?
local function note_opening(usage, opening, players)
  for _, flag in ipairs(tree.fields(opening, "flags")) do
    local is_checkpoint = flag.parent.parent.key ~= "start"
    usage:note(
      "sets",
      { name = flag.key, place = tree.at_key(flag), value = flag.value, is_incidental = is_checkpoint }
    )
  end
  for _, place in ipairs(tree.names(opening, "unlocked")) do
    note(usage, "unlocks", place)
  end
  for _, owner in ipairs { opening or {}, table.unpack(tree.fields(players)) } do
    for _, item in ipairs(tree.names(owner, "inventory")) do
      note(usage, "gains", item)
    end
  end
end

---@param usage tw.check.Usage
---@param text string
---@param place tw.check.Place?
local function note_switches(usage, text, place)
  for flag in text:gmatch "{([%w_.-]+)%?[^=|{}]+=" do
    if place then usage:note("reads", { name = flag, place = place }) end
    usage.possible.reads:add(flag)
  end
end

---@param project tw.check.Project
---@param game tw.check.Node
local function note_hosts_part(project, game)
  local usage = project.usage
  usage:allow({ "reads" }, { tree.text(game, "ending", "guess", "flag") })
  usage:allow({ "emits" }, { "game:start", "room:enter" })
  if tree.get(game, "remix") or tree.get(game, "variant") then
    usage.possible.sets:add_start "remix."
    usage.possible.reads:add_start "remix."
  end
  for _, signal in ipairs(tree.children(game, "reality", "signals")) do
    usage:allow({ "emits" }, { tree.text(signal, "id") })
  end
  tree.walk(game, function(node) note_switches(usage, tree.text(node) or "", node) end)
  for _, translations in ipairs(project.inspection.strings.tables) do
    for _, row in ipairs(translations.rows) do
      note_switches(usage, row.text)
    end
  end
end

---A plugin's effects may be meant for another game, so what they do is only possible.
---@param project tw.check.Project
---@param forms tw.CommandForm[]
local function note_effects_of_plugins(project, forms)
  local outline, trial = Outline.new(forms), setmetatable({ usage = Usage.new() }, { __index = project })
  trial.usage.possible, trial.usage.calls = project.usage.possible, project.usage.calls
  for _, command in pairs(project.handlers.command) do
    local effects = command.declaration.effects
    if effects then outline:add_unit("effects", tree.of_value(effects, project:start_of(command))) end
  end
  note_outline(trial, outline)
  for use, by_name in pairs(trial.usage.sites) do
    for name in pairs(by_name) do
      project.usage.possible[use]:add(name)
    end
  end
end

---@param project tw.check.Project
---@param game tw.check.Node
---@return tw.check.Outline
function uses.survey(project, game)
  local forms = assert(project.engine:commands())
  local outline = Outline.new(forms)
  outline:add_game(game)
  for _, command in ipairs(tree.fields((project.files.commands[1] or {}).tree)) do
    outline:add_unit("effects", tree.get(command, "effects"))
  end
  note_opening(project.usage, tree.get(game, "start"), tree.get(game, "players", "start"))
  note_outline(project, outline)
  note_units(project.usage, game, outline)
  note(project.usage, "needs", tree.get(game, "hintItem"))
  for _, checkpoint in ipairs(tree.fields(game, "checkpoints")) do
    note_opening(project.usage, checkpoint, tree.get(checkpoint, "players"))
  end
  note_hosts_part(project, game)
  note_effects_of_plugins(project, forms)
  return outline
end

return uses
