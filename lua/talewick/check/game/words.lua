-- Lints on what is said and heard: lines that are too long or missing, and sounds that the game does not list.
local model = require "talewick.check.game.model"

local LONGEST_LINE = 140

---What has an answer of its own to one verb.
---@class tw.check.Answers
---@field things table<string, true>
---@field kinds table<string, true>

---@param rule tw.game.Definition
---@param verb string
---@return boolean
local function answers_alone(rule, verb)
  local has_verb = false
  for _, name in ipairs(model.names(rule, "verb")) do
    has_verb = has_verb or name == verb
  end
  return has_verb and not model.name(rule, nil, rule.kind == "rule" and "second" or "first")
end

---@param owner tw.game.Definition a room or the game
---@param verb string
---@param answers tw.check.Answers? to add to
---@return tw.check.Answers
local function answers_in(owner, verb, answers)
  answers = answers or { things = {}, kinds = {} }
  for kind, role in pairs { rule = "first", kind_rule = "target" } do
    for _, rule in ipairs(model.members(owner, kind)) do
      for _, use in ipairs(answers_alone(rule, verb) and rule.uses or {}) do
        if use.role == role then answers.things[use.name] = true end
        if use.kind == "kind" then answers.kinds[use.name] = true end
      end
    end
  end
  return answers
end

---@param answers tw.check.Answers
---@param id string
---@param described tw.game.Definition what has its kinds
---@return boolean
local function is_answered(answers, id, described)
  for _, kind in ipairs(model.names(described, "kind")) do
    if answers.kinds[kind] then return true end
  end
  return answers.things[id] == true
end

---Exits are left out, since their names say what they are.
---@param game tw.game.Game
---@param room tw.game.Definition
---@return table<tw.game.Definition, tw.game.Definition> targets each with what has its kinds
local function targets_in(game, room)
  local targets = {}
  for _, kind in ipairs { "hotspot", "prop", "actor" } do
    for _, thing in ipairs(model.members(room, kind)) do
      if thing.is_target and not (kind == "hotspot" and model.member(room, "exit", thing.name)) then
        targets[thing] = model.member(game, "character", model.name(thing, "character")) or thing
      end
    end
  end
  return targets
end

---@param findings tw.check.Findings
---@param game tw.game.Game
local function check_looks(findings, game)
  local answers, anywhere = answers_in(game, "look"), { things = {}, kinds = {} }
  for _, room in ipairs(game.members.room) do
    local own = answers_in(room, "look").things
    answers_in(room, "look", anywhere)
    for _, id in ipairs(model.names(room, nil, "describes")) do
      own[id], anywhere.things[id] = true, true
    end
    for target, described in pairs(targets_in(game, room)) do
      local id = target.name
      if not own[id] and not is_answered(answers, id, described) then
        findings:add("look-missing", target, { id = id, field = "the room's look." .. id })
      end
    end
  end
  for _, item in ipairs(model.members(game, "item")) do
    local id = item.name
    if not item.has_look and not anywhere.things[id] and not is_answered(answers, id, item) then
      findings:add("look-missing", item, { id = id, field = "items." .. id .. ".look" })
    end
  end
end

---@param findings tw.check.Findings
---@param game tw.game.Game
local function check_persons(findings, game)
  local answers, persons = answers_in(game, "talk"), { things = {}, kinds = { person = true } }
  for _, room in ipairs(game.members.room) do
    local own = answers_in(room, "talk").things
    for _, topic in ipairs(model.members(room, "topic")) do
      own[topic.actor] = true
    end
    for target, described in pairs(targets_in(game, room)) do
      local id = target.name
      local is_person = target ~= described and is_answered(persons, id, described)
      if is_person and not own[id] and not is_answered(answers, id, described) then
        findings:add("person-silent", target, { id = id })
      end
    end
  end
end

---A game that keeps the usual verbs needs only the fallback of `look`, which stands in for the others.
---@param findings tw.check.Findings
---@param game tw.game.Game
local function check_fallbacks(findings, game)
  for _, verb in ipairs(model.members(game, "verb")) do
    local place = verb.whole or verb.name == "look" and (game.fallbacks or game.whole)
    if place and not model.member(game, "fallback", verb.name) then
      findings:add("fallback-missing", place, { id = verb.name })
    end
  end
end

---Only a game that lists its sounds can be held to them.
---@param findings tw.check.Findings
---@param game tw.game.Game
local function check_sounds(findings, game)
  for _, use in ipairs(game.all_uses) do
    local id, known = use.name, game.named[use.kind] or {}
    local group = use.kind == "sound" and game.lists_sounds and "sfx"
      or use.kind == "music" and game.lists_music and "music"
    local is_known = known[id]
      or use.may_be_sound and model.member(game, "sound", id)
      or use.kind == "music" and model.member(game, "score", id)
    if group and not is_known then
      findings:add("sound-unknown", use, { id = id, group = group, meant = findings:nearest(id, known) })
    end
  end
end

---@param project tw.check.Project
---@param game tw.game.Game
return function(project, game)
  local findings = project.findings
  for _, text in ipairs(model.members(game, "text")) do
    if (text.line_length or 0) > LONGEST_LINE then
      findings:add("text-too-long", text, { id = text.line_id, length = text.line_length, most = LONGEST_LINE })
    end
  end
  if model.member(game, "verb", "look") then check_looks(findings, game) end
  if model.member(game, "verb", "talk") then check_persons(findings, game) end
  check_fallbacks(findings, game)
  check_sounds(findings, game)
end
