-- Lints on rules, listeners, choices and hints.
local conditions = require "talewick.check.game.conditions"
local tree = require "talewick.check.tree"

---@param rule tw.check.Node
---@return string[] actions each one that it answers, in words
local function actions_of(rule)
  local actions, seconds = {}, tree.get(rule, "b") and tree.names(rule, "b") or { {} }
  for _, verb in ipairs(tree.names(rule, "verb")) do
    for _, first in ipairs(tree.names(rule, "a")) do
      for _, second in ipairs(seconds) do
        actions[#actions + 1] = table.concat({ verb.value, first.value, second.value }, " ")
      end
    end
  end
  return actions
end

---@param rule tw.check.Node
---@return string
local function seconds_of(rule)
  local seconds = {}
  for index, term in ipairs(tree.names(rule, "b")) do
    seconds[index] = term.value
  end
  table.sort(seconds)
  return table.concat(seconds, "\n")
end

---A rule with a wider `b` is reported only if it answers nothing, since a general rule often follows the special cases.
---@param findings tw.check.Findings
---@param rules tw.check.Node[] of one list
local function check_shadows(findings, rules)
  local answered, seconds = {}, {}
  for _, rule in ipairs(rules) do
    local actions, condition = actions_of(rule), tree.get(rule, "if")
    local test, shadows, alike = condition and tree.spelling(condition) or "", {}, nil
    seconds[rule] = seconds_of(rule)
    for _, action in ipairs(actions) do
      answered[action] = answered[action] or {}
      local earlier = answered[action][""] or answered[action][test]
      if earlier and earlier ~= rule then
        shadows[#shadows + 1] = { id = tree.text(rule, "id"), action = action, where = findings.where(earlier, rule) }
        alike = alike or seconds[earlier] == seconds[rule] and shadows[#shadows]
      end
      answered[action][test] = answered[action][test] or rule
    end
    local shadow = alike or #shadows == #actions and shadows[1]
    if shadow then findings:add("rule-shadowed", rule, shadow) end
  end
end

---@param findings tw.check.Findings
---@param hints tw.check.Node[]
local function check_hints(findings, hints)
  local earlier = {}
  for _, hint in ipairs(hints) do
    local test = tree.get(hint, "until") and tree.spelling(tree.get(hint, "until"))
    if earlier[test] then
      findings:add(
        "hint-never-fires",
        hint,
        { id = tree.text(hint, "id"), where = findings.where(earlier[test], hint) }
      )
    elseif test then
      earlier[test] = hint
    end
  end
end

---A game that gives no hints anywhere is not asked for them.
---@param findings tw.check.Findings
---@param game tw.check.Node
local function check_rooms(findings, game)
  local gives_hints, unhinted = tree.get(game, "hintItem") ~= nil, {}
  for _, room in ipairs(tree.children(game, "rooms")) do
    local rules, hints = tree.children(room, "on"), tree.children(room, "hints")
    check_shadows(findings, rules)
    check_hints(findings, hints)
    gives_hints = gives_hints or hints[1] ~= nil
    -- A plugin can add rules to a room, but not hints.
    if rules[1] and rules[1].file == room.file and not hints[1] then table.insert(unhinted, room) end
  end
  for _, room in ipairs(gives_hints and unhinted or {}) do
    findings:add("hints-missing", room, { id = tree.text(room, "id") })
  end
end

---@param option tw.check.Node
---@return table<string, any> flags that its own list sets
local function settings_of(option)
  local flags = {}
  for _, command in ipairs(tree.children(option, "do")) do
    local set = tree.get(command, "set")
    local pair = set and set.children or { set, { value = true } }
    if tree.text(pair[1]) then flags[pair[1].value] = tree.value(pair[2]) end
  end
  return flags
end

---@param parts ("fails"|false)[]
---@param needs_all boolean
---@return "fails"?
local function failure_of(parts, needs_all)
  for _, part in ipairs(parts) do
    if needs_all == (part == "fails") then return part or nil end
  end
  return parts[1] or nil
end

---@param variants tw.check.Node[]
---@param flags table<string, any>
---@return boolean whether these flags are enough to make every variant fail
local function matches_none(variants, flags)
  local function of_test(test)
    local is_known = test.form == "flag" and flags[test.name] ~= nil
    return is_known and conditions.passes(test, flags[test.name]) ~= test.holds and "fails" or nil
  end
  for _, variant in ipairs(variants) do
    local condition = tree.get(variant, "if")
    if not condition or not conditions.fold(condition, true, of_test, failure_of) then return false end
  end
  return variants[1] ~= nil
end

---@param findings tw.check.Findings
---@param game tw.check.Node
---@param choice tw.check.Node
local function check_choice(findings, game, choice)
  local options, hero, plain = tree.children(choice), tree.text(game, "hero") or "hero", 0
  if #options == 1 then findings:add("choice-single", tree.at_key(choice), { id = tree.text(options[1], "id") }) end
  for _, option in ipairs(options) do
    if matches_none(tree.children(game, "characters", hero, "variants"), settings_of(option)) then plain = plain + 1 end
  end
  if plain > 1 then findings:add("hero-looks-default", tree.at_key(choice), { id = hero, count = plain }) end
end

---@param project tw.check.Project
---@param game tw.check.Node
---@param outline tw.check.Outline
return function(project, game, outline)
  local findings = project.findings
  check_rooms(findings, game)
  check_shadows(findings, tree.children(game, "rules", "on"))
  for _, unit in ipairs(outline.units) do
    local list = (unit.kind == "rule" or unit.kind == "listener") and tree.get(unit.node, "do")
    if list and list.type == "sequence" and not list.children[1] then
      findings:add(unit.kind .. "-empty", list, { id = tree.text(unit.node, "id") })
    end
  end
  for _, command in ipairs(outline.commands) do
    if command.key == "choice" then check_choice(findings, game, command.value) end
  end
end
