-- Lints on flags, items and events that are provided but not needed, or the other way round.
local logic = require "talewick.check.game.logic"
local model = require "talewick.check.game.model"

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
    local meant = project.findings:nearest(site.name, is_consumer and project.usage.sites[answer] or spare)
    project.findings:add(code, site.place, { id = site.name, meant = meant })
  end
end

---@param site tw.check.Site
---@param needs table<boolean, table<tw.game.Step, table<string, true>>> worked out so far, for each outcome
---@return boolean
local function needs_itself(site, needs)
  local step = site.command
  while step and step.guard do
    local holds, guard = step.when ~= nil, step.guard --[[@as tw.game.Step]]
    needs[holds][guard] = needs[holds][guard] or logic.needs(guard, holds)
    if needs[holds][guard]["flag:" .. site.name] then return true end
    step = guard
  end
  return false
end

---@param project tw.check.Project
local function check_self_locks(project)
  local needs = { [true] = {}, [false] = {} }
  for flag, sites in pairs(project.usage.sites.sets) do
    local is_locked = not project.usage.possible.sets:has(flag)
    for _, site in ipairs(sites) do
      is_locked = is_locked and needs_itself(site, needs)
    end
    if is_locked then project.findings:add("flag-self-locked", sites[1].place, { id = flag }) end
  end
end

---@param project tw.check.Project
---@param game tw.game.Game
local function check_items(project, game)
  for _, site in ipairs(project.usage:unanswered("needs", "gains")) do
    if model.member(game, "item", site.name) then
      project.findings:add("item-never-gained", site.place, { id = site.name })
    end
  end
  for _, site in ipairs(project.usage:unanswered("gains", "needs")) do
    local item = model.member(game, "item", site.name)
    if item then project.findings:add("item-red-herring", item, { id = site.name }) end
  end
end

---@param project tw.check.Project
---@param game tw.game.Game
return function(project, game)
  check_answered(project, "flag-never-set", "reads", "sets")
  check_answered(project, "flag-never-read", "sets", "reads")
  check_answered(project, "event-never-heard", "emits", "hears")
  check_answered(project, "event-never-emitted", "hears", "emits")
  check_self_locks(project)
  check_items(project, game)
end
