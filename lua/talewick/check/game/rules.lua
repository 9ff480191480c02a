-- Lints on rules, listeners, choices, hints and migrations.
local logic = require "talewick.check.game.logic"
local model = require "talewick.check.game.model"

---@param rule tw.game.Definition
---@return string[] actions each one that it answers, in words
---@return string seconds its second terms, in an order that does not depend on how they were written
local function actions_of(rule)
  local actions, seconds = {}, model.names(rule, nil, "second")
  for _, verb in ipairs(rule.is_faulty and {} or model.names(rule, "verb")) do
    for _, first in ipairs(model.names(rule, nil, "first")) do
      for index = 1, math.max(#seconds, 1) do
        actions[#actions + 1] = table.concat({ verb, first, seconds[index] }, " ")
      end
    end
  end
  table.sort(seconds)
  return actions, table.concat(seconds, "\n")
end

---A rule with more second terms is reported only if it answers nothing, since a general rule often follows the special
---cases.
---@param findings tw.check.Findings
---@param rules tw.game.Definition[] of one list
local function check_shadows(findings, rules)
  local answered, seconds_of = {}, {}
  for _, rule in ipairs(rules) do
    local actions, seconds = actions_of(rule)
    local test, shadows, alike = rule.conditions.rule and rule.conditions.rule.fingerprint or "", {}, nil
    seconds_of[rule] = seconds
    for _, action in ipairs(actions) do
      answered[action] = answered[action] or {}
      local earlier = answered[action][""] or answered[action][test]
      if earlier and earlier ~= rule then
        shadows[#shadows + 1] = { id = rule.id, action = action, where = findings.where(earlier.whole, rule) }
        alike = alike or seconds_of[earlier] == seconds and shadows[#shadows]
      end
      answered[action][test] = answered[action][test] or rule
    end
    local shadow = alike or #shadows == #actions and shadows[1]
    if shadow then findings:add("rule-shadowed", rule.whole, shadow) end
  end
end

---@param findings tw.check.Findings
---@param hints tw.game.Definition[]
local function check_hints(findings, hints)
  local earlier = {}
  for _, hint in ipairs(hints) do
    local test = hint.conditions.hint and hint.conditions.hint.fingerprint
    if earlier[test] then
      findings:add("hint-never-fires", hint.whole, { id = hint.id, where = findings.where(earlier[test], hint) })
    elseif test then
      earlier[test] = hint.whole
    end
  end
end

---A game that gives no hints anywhere is not asked for them.
---@param findings tw.check.Findings
---@param game tw.game.Game
local function check_rooms(findings, game)
  for _, room in ipairs(game.members.room) do
    local rules, hints = model.members(room, "rule"), model.members(room, "hint")
    check_shadows(findings, rules)
    check_hints(findings, hints)
    -- A plugin can add rules to a room, but not hints.
    if (game.has_hint_item or game.all.hint) and rules[1] and rules[1].file == room.file and not hints[1] then
      findings:add("hints-missing", room.whole, { id = room.name })
    end
  end
end

---@param option tw.game.Definition
---@return table<string, any> flags that its own list sets
local function settings_of(option)
  local flags = {}
  for _, command in ipairs(option.unit.commands) do
    local is_own = command.owner == option and command.depth == 1
    for _, use in ipairs(is_own and model.uses(command, "flag", "sets") or {}) do
      if use.value ~= nil then flags[use.name] = use.value end
    end
  end
  return flags
end

---@param variants tw.game.Step[] their conditions
---@param flags table<string, any>
---@return boolean whether these flags are enough to make every variant fail
local function matches_none(variants, flags)
  local function fails(test, name, holds)
    return test.test == "flag" and flags[name] ~= nil and logic.passes(test, flags[name]) ~= holds or nil
  end
  for _, variant in ipairs(variants) do
    if not logic.fold(variant, true, fails, logic.failure_of) then return false end
  end
  return true
end

---@param findings tw.check.Findings
---@param game tw.game.Game
local function check_choices(findings, game)
  local variants = {}
  for _, step in ipairs(game.steps) do
    if step.condition == "variant" and step.owner.name == game.hero then table.insert(variants, step) end
  end
  for _, choice in ipairs(game.all.choice or {}) do
    local options, plain = choice.unit.is_possible and {} or model.members(choice, "choice_option"), 0
    if #options == 1 then findings:add("choice-single", choice, { id = options[1].id }) end
    for _, option in ipairs(variants[1] and options or {}) do
      if matches_none(variants, settings_of(option)) then plain = plain + 1 end
    end
    if plain > 1 then findings:add("hero-looks-default", choice, { id = game.hero, count = plain }) end
  end
end

---@param findings tw.check.Findings
---@param game tw.game.Game
local function check_migrations(findings, game)
  local by_version = {}
  for _, migration in ipairs(model.members(game, "migration")) do
    by_version[migration.from] = migration
  end
  for version, migration in pairs(by_version) do
    if version + 1 < game.save_version and not by_version[version + 1] then
      findings:add("migration-gap", migration, { id = version + 1 })
    end
  end
end

---@param project tw.check.Project
---@param game tw.game.Game
return function(project, game)
  local findings = project.findings
  check_rooms(findings, game)
  check_shadows(findings, model.members(game, "rule"))
  for _, unit in ipairs(game.units) do
    if unit.empty_list then findings:add(unit.kind .. "-empty", unit.empty_list, { id = unit.id }) end
  end
  check_choices(findings, game)
  check_migrations(findings, game)
end
