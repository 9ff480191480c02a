-- Lints on conditions: those that can never hold, and those that name what is not there.
local conditions = require "talewick.check.game.conditions"
local lacks = require "talewick.check.game.lacks"
local tree = require "talewick.check.tree"

local IMPOSSIBLE = {
  rule = "cond-never-true",
  hint = "hint-stuck",
  topic = "topic-never-visible",
  option = "choice-dead",
  listener = "listener-dead",
  objective = "objective-impossible",
}

---@param unit tw.check.Unit
---@return string?
local function mark_of(unit)
  local id, scope, index = tree.text(unit.node, "id"), tree.text(unit.room, "id") or "game", unit.node.index - 1
  if unit.kind == "topic" then
    return id and "topic." .. id or string.format("%s.%s.%d", scope, unit.node.parent.key, index)
  end
  if unit.kind ~= "listener" or not tree.value(unit.node, "once") then return nil end
  return "event." .. (id or scope .. "." .. index)
end

---@param game tw.check.Node
---@param outline tw.check.Outline
---@return table<string, true> marks that `seen` can test
local function recorded_marks(game, outline)
  local marks = {}
  for _, unit in ipairs(outline.units) do
    marks[mark_of(unit) or ""] = true
  end
  for _, command in ipairs(outline.commands) do
    for _, option in ipairs(command.key == "choice" and tree.children(command.value) or {}) do
      local by_text = string.format("%s.%s", tree.text(command.unit.room, "id") or "game", tree.text(option, "text"))
      if tree.value(option, "once") then marks["choice." .. (tree.text(option, "id") or by_text)] = true end
    end
  end
  for _, signal in ipairs(tree.children(game, "reality", "signals")) do
    if tree.value(signal, "once") ~= false then marks["reality." .. tostring(tree.text(signal, "id"))] = true end
  end
  return marks
end

---The `once` options of graph stories, and of lists that plugins play, are marked too.
---@param project tw.check.Project
---@param mark string
---@return boolean
local function may_be_anothers(project, mark)
  local option = mark:match "^choice%.(.*)"
  return mark:find "^story:" ~= nil or option ~= nil and project.usage.possible.starts:has(option)
end

---@param outline tw.check.Outline
---@return table<string, string> rooms one for each prop's id
---@return table<string, true> actors "ROOM/CHARACTER"
local function furniture_of(outline)
  local rooms, actors = {}, {}
  for id, room in pairs(outline.rooms) do
    for _, prop in ipairs(tree.fields(room, "props")) do
      if not rooms[prop.key] or id < rooms[prop.key] then rooms[prop.key] = id end
    end
    for _, actor in ipairs(tree.fields(room, "actors")) do
      actors[id .. "/" .. tostring(tree.text(actor, "char"))] = true
    end
  end
  return rooms, actors
end

---A route's lists and a command's effects run in a room that their author knows.
---@param scope tw.check.Condition|tw.check.Unit
---@param kind string?
---@return boolean
local function is_roomless(scope, kind)
  return not scope.room and kind ~= "route" and kind ~= "effects" and kind ~= "intro"
end

---@param project tw.check.Project
---@param game tw.check.Node
---@param outline tw.check.Outline
local function check_references(project, game, outline)
  local findings, marks = project.findings, recorded_marks(game, outline)
  local rooms_of_props, actors = furniture_of(outline)
  local function check_prop(pair)
    local prop = tree.children(pair)[1]
    local room = rooms_of_props[tree.text(prop)]
    if room then findings:add("prop-ambiguous", prop, { id = prop.value, room = room }) end
  end
  for _, condition in ipairs(outline.conditions) do
    for _, test in ipairs(conditions.tests(condition.node)) do
      local room = test.form == "actorIn" and tree.text(tree.children(test.value)[2])
      if test.form == "seen" and not marks[test.name] and not may_be_anothers(project, test.name) then
        findings:add("seen-never-recorded", test.value, { id = test.name, advice = findings:advice(test.name, marks) })
      elseif outline.rooms[room] and tree.get(game, "characters", test.name, "room") then
        local has_actor = actors[room .. "/" .. test.name]
        if not has_actor then findings:add("actor-missing", test.value, { id = test.name, room = room }) end
      elseif test.form == "prop" and is_roomless(condition, condition.unit and condition.unit.kind) then
        check_prop(test.value)
      end
    end
  end
  for _, command in ipairs(outline.commands) do
    if command.key == "prop" and is_roomless(command.unit, command.unit.kind) then check_prop(command.value) end
  end
end

---@param outline tw.check.Outline
---@return table<string, tw.check.Node> commands the first that takes away each "flag:NAME" or "has:ITEM"
local function removals_in(outline)
  local removals = {}
  for _, command in ipairs(outline.commands) do
    local pair = command.key == "set" and tree.children(command.value) or {}
    local is_cleared = tree.value(pair[2]) == false
    local form = command.key == "lose" and "has:" or (command.key == "unset" or is_cleared) and "flag:"
    for _, name in ipairs(form and tree.names(is_cleared and pair[1] or command.value) or {}) do
      removals[form .. name.value] = removals[form .. name.value] or command.node
    end
  end
  return removals
end

---@param project tw.check.Project
---@param game tw.check.Node
---@param outline tw.check.Outline
local function check_objectives(project, game, outline)
  local removals = removals_in(outline)
  for _, objective in ipairs(tree.fields(game, "objectives")) do
    local done = tree.get(objective, "done")
    for need in pairs(done and conditions.needs(done, true) or {}) do
      local where = removals[need] and project.findings.where(removals[need], objective)
      local values = { id = objective.key, name = need:match ":(.*)", where = where }
      if done and where then project.findings:add("objective-undoable", done, values) end
    end
  end
end

---@param project tw.check.Project
---@param game tw.check.Node
---@param outline tw.check.Outline
return function(project, game, outline)
  local lack_in = lacks(project)
  for _, condition in ipairs(outline.conditions) do
    local found, owner = IMPOSSIBLE[condition.role] and lack_in(condition.node), condition.node.parent
    if found and owner then
      local values = { id = tree.text(owner, "id") or owner.key, lack = found.lack, remedy = found.remedy }
      project.findings:add(IMPOSSIBLE[condition.role], found.place, values)
    end
  end
  check_references(project, game, outline)
  check_objectives(project, game, outline)
end
