-- Lints on flags, items and events that are provided but not needed, or the other way round.
local conditions = require "talewick.check.game.conditions"
local tree = require "talewick.check.tree"

---@param project tw.check.Project
---@param code string
---@param use tw.check.Use
---@param answer tw.check.Use
local function check_answered(project, code, use, answer)
  -- A slip leaves one name on each side with no partner, so only those are offered.
  local spare = {}
  for _, site in ipairs(project.usage:unanswered(answer, use)) do
    spare[site.name] = true
  end
  for _, site in ipairs(project.usage:unanswered(use, answer)) do
    local is_consumer = use == "reads" or use == "hears"
    local advice = project.findings:advice(site.name, is_consumer and project.usage.sites[answer] or spare)
    project.findings:add(code, site.place, { id = site.name, advice = advice })
  end
end

---@param site tw.check.Site
---@param needs table<tw.check.Guard, table<string, true>> worked out so far
---@return boolean
local function needs_itself(site, needs)
  local guard = site.command and site.command.guard
  while guard do
    needs[guard] = needs[guard] or conditions.needs(guard.condition, guard.holds)
    if needs[guard]["flag:" .. site.name] then return true end
    guard = guard.outer
  end
  return false
end

---@param project tw.check.Project
local function check_self_locks(project)
  local needs = {}
  for flag, sites in pairs(project.usage.sites.sets) do
    local is_locked = not project.usage.possible.sets:has(flag)
    for _, site in ipairs(sites) do
      is_locked = is_locked and needs_itself(site, needs)
    end
    if is_locked then project.findings:add("flag-self-locked", sites[1].place, { id = flag }) end
  end
end

---@param project tw.check.Project
---@param game tw.check.Node
local function check_items(project, game)
  for _, site in ipairs(project.usage:unanswered("needs", "gains")) do
    if tree.get(game, "items", site.name) then
      project.findings:add("item-never-gained", site.place, { id = site.name })
    end
  end
  for _, site in ipairs(project.usage:unanswered("gains", "needs")) do
    local item = tree.get(game, "items", site.name)
    if item then project.findings:add("item-red-herring", tree.at_key(item), { id = site.name }) end
  end
end

---@param project tw.check.Project
---@param game tw.check.Node
return function(project, game)
  check_answered(project, "flag-never-set", "reads", "sets")
  check_answered(project, "flag-never-read", "sets", "reads")
  check_answered(project, "event-never-heard", "emits", "hears")
  check_answered(project, "event-never-emitted", "hears", "emits")
  check_self_locks(project)
  check_items(project, game)
end
