-- Lints on conditions: those that can never hold, and those that name what is not there.
local logic = require "talewick.check.game.logic"
local model = require "talewick.check.game.model"

local IMPOSSIBLE = {
  rule = "cond-never-true",
  hint = "hint-stuck",
  topic = "topic-never-visible",
  option = "choice-dead",
  listener = "listener-dead",
  objective = "objective-impossible",
}

---The `once` options of graph stories, and of lists that plugins play, are marked too.
---@param usage tw.check.Usage
---@param mark string
---@return boolean
local function may_be_anothers(usage, mark)
  local option = mark:match "^choice%.(.*)"
  return mark:find "^story:" ~= nil or option ~= nil and usage.possible.starts:has(option)
end

---@param project tw.check.Project
---@param game tw.game.Game
local function check_marks(project, game)
  local findings, marks = project.findings, {}
  for _, mark in ipairs(game.all.mark or {}) do
    marks[mark.name] = true
  end
  for _, use in ipairs(game.all_uses) do
    local is_tested = use.kind == "mark" and use.by.whole.condition ~= "unknown"
    if is_tested and not marks[use.name] and not may_be_anothers(project.usage, use.name) then
      findings:add("seen-never-recorded", use, { id = use.name, meant = findings:nearest(use.name, marks) })
    end
  end
end

---@param findings tw.check.Findings
---@param game tw.game.Game
---@param use tw.game.Use of a character, in a test of where it is
local function check_whereabouts(findings, game, use)
  local room = model.member(game, "room", model.name(use.by, "room"))
  if not room then return end
  for _, actor in ipairs(model.members(room, "actor")) do
    if model.name(actor, "character") == use.name then return end
  end
  findings:add("actor-missing", use.by, { id = use.name, room = room.name })
end

---The intro, a route's lists and a command's effects run in a room that their author knows.
---@param use tw.game.Use
---@return boolean
local function is_roomless(use)
  local unit = use.unit
  return not use.in_room and not (unit and (unit.is_route or unit.kind == "effects" or unit.kind == "intro"))
end

---@param findings tw.check.Findings
---@param game tw.game.Game
local function check_references(findings, game)
  local rooms_of_props = {}
  for _, prop in ipairs(game.all.prop or {}) do
    local earlier, room = rooms_of_props[prop.name], prop.owner.name
    if not earlier or room < earlier then rooms_of_props[prop.name] = room end
  end
  for _, use in ipairs(game.all_uses) do
    if use.kind == "character" and use.role == "reads" then check_whereabouts(findings, game, use) end
    local is_state = use.kind == "prop" and (use.role == "reads" or use.role == "sets")
    if is_state and rooms_of_props[use.name] and is_roomless(use) then
      findings:add("prop-ambiguous", use, { id = use.name, room = rooms_of_props[use.name] })
    end
  end
end

---@param findings tw.check.Findings
---@param game tw.game.Game
local function check_objectives(findings, game)
  local removals = {}
  for _, use in ipairs(game.all_uses) do
    if use.role == "loses" or use.role == "clears" or use.value == false and use.by then
      local key = use.kind .. ":" .. use.name
      removals[key] = removals[key] or use.by
    end
  end
  for _, objective in ipairs(model.members(game, "objective")) do
    local done = objective.conditions.objective
    for need in pairs(done and logic.needs(done, true) or {}) do
      local where = removals[need] and findings.where(removals[need], objective)
      local values = { id = objective.name, name = need:match ":(.*)", where = where }
      if where then findings:add("objective-undoable", done, values) end
    end
  end
end

---@param project tw.check.Project
---@param game tw.game.Game
return function(project, game)
  local lack_in = logic.lack_finder(project.usage, game)
  for _, step in ipairs(game.steps) do
    local found = IMPOSSIBLE[step.condition] and lack_in(step)
    if found then
      local values = { id = step.owner.id, lack = found.lack, remedy = found.remedy }
      project.findings:add(IMPOSSIBLE[step.condition], found.place, values)
    end
  end
  check_marks(project, game)
  check_references(project.findings, game)
  check_objectives(project.findings, game)
end
