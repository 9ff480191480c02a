-- Lints on what is said and heard: lines that are too long or missing, and sounds that the game does not list.
local tree = require "talewick.check.tree"

local LONGEST_LINE = 140

---@param alternatives string
---@return string
local function longest_of(alternatives)
  local longest = ""
  for words in alternatives:gmatch "=([^|]*)" do
    if utf8.len(words) > utf8.len(longest) then longest = words end
  end
  return longest
end

---@param findings tw.check.Findings
---@param line tw.check.Node
local function check_length(findings, line)
  local length = #line.value > LONGEST_LINE and utf8.len((line.value:gsub("{[%w_.-]+%?([^{}=]+=[^{}]*)}", longest_of)))
  if not length or length <= LONGEST_LINE then return end
  local owner = line.parent and (line.parent.key == "say" and line.parent.parent or line.parent)
  findings:add("text-too-long", line, { id = tree.text(owner, "id"), length = length, most = LONGEST_LINE })
end

---What has an answer of its own to one verb.
---@class tw.check.Answers
---@field things table<string, true>
---@field kinds table<string, true>

---@param rules tw.check.Node[] plain ones or kind rules
---@param verb string
---@param answers tw.check.Answers? to add to
---@return tw.check.Answers
local function answers_in(rules, verb, answers)
  answers = answers or { things = {}, kinds = {} }
  for _, rule in ipairs(rules) do
    if tree.name_set(rule, "verb")[verb] and not tree.get(rule, "b") and not tree.get(rule, "item") then
      for _, thing in ipairs(tree.names(tree.get(rule, "a") or tree.get(rule, "target"))) do
        answers.things[thing.value] = true
      end
      answers.kinds[tree.text(rule, "kind") or ""] = true
    end
  end
  return answers
end

---@param game tw.check.Node
---@param verb string
---@return tw.check.Answers? answers nothing if the game lacks the verb
local function answers_of_game(game, verb)
  local verbs = tree.children(game, "verbs")
  local has_it = not verbs[1]
  for _, listed in ipairs(verbs) do
    has_it = has_it or tree.text(listed, "id") == verb
  end
  local answers = answers_in(tree.children(game, "rules", "on"), verb)
  return has_it and answers_in(tree.children(game, "rules", "kinds"), verb, answers) or nil
end

---@param answers tw.check.Answers
---@param id string
---@param described tw.check.Node? what has its kinds
---@return boolean
local function is_answered(answers, id, described)
  for _, kind in ipairs(tree.names(described, "kind")) do
    if answers.kinds[kind.value] then return true end
  end
  return answers.things[id] == true
end

---Exits are left out, since their names say what they are.
---@param game tw.check.Node
---@param room tw.check.Node
---@return table<tw.check.Node, tw.check.Node> targets each with what has its kinds
local function targets_in(game, room)
  local targets = {}
  for _, hotspot in ipairs(tree.fields(room, "hotspots")) do
    if not tree.get(room, "exits", hotspot.key) then targets[hotspot] = hotspot end
  end
  for _, prop in ipairs(tree.fields(room, "props")) do
    if tree.get(prop, "name") then targets[prop] = prop end
  end
  for _, actor in ipairs(tree.fields(room, "actors")) do
    local character = tree.get(game, "characters", tree.text(actor, "char") or "")
    if tree.value(actor, "interactive") ~= false then targets[actor] = character end
  end
  return targets
end

---@param findings tw.check.Findings
---@param game tw.check.Node
---@param answers tw.check.Answers
local function check_looks(findings, game, answers)
  local anywhere = { things = {}, kinds = {} }
  for _, room in ipairs(tree.children(game, "rooms")) do
    local own = answers_in(tree.children(room, "on"), "look").things
    answers_in(tree.children(room, "on"), "look", anywhere)
    for _, look in ipairs(tree.fields(room, "look")) do
      own[look.key], anywhere.things[look.key] = true, true
    end
    for target, described in pairs(targets_in(game, room)) do
      local id = target.key --[[@as string]]
      if not own[id] and not is_answered(answers, id, described) then
        findings:add("look-missing", tree.at_key(target), { id = id, field = "the room's look." .. id })
      end
    end
  end
  for _, item in ipairs(tree.fields(game, "items")) do
    local id = item.key --[[@as string]]
    if not tree.get(item, "look") and not anywhere.things[id] and not is_answered(answers, id, item) then
      findings:add("look-missing", tree.at_key(item), { id = id, field = "items." .. id .. ".look" })
    end
  end
end

---@param findings tw.check.Findings
---@param game tw.check.Node
---@param answers tw.check.Answers
local function check_persons(findings, game, answers)
  for _, room in ipairs(tree.children(game, "rooms")) do
    local own = answers_in(tree.children(room, "on"), "talk").things
    for target, described in pairs(targets_in(game, room)) do
      local id = target.key --[[@as string]]
      local speaks = own[id] or tree.children(room, "talk", id)[1] or is_answered(answers, id, described)
      if target ~= described and tree.name_set(described, "kind").person and not speaks then
        findings:add("person-silent", tree.at_key(target), { id = id })
      end
    end
  end
end

---A game that keeps the usual verbs needs only the fallback of `look`, which stands in for the others.
---@param findings tw.check.Findings
---@param game tw.check.Node
local function check_fallbacks(findings, game)
  local fallbacks, verbs = tree.get(game, "rules", "fallbacks"), tree.children(game, "verbs")
  if not verbs[1] and not tree.get(fallbacks, "look") then
    findings:add("fallback-missing", tree.at_key(fallbacks or tree.get(game, "rules") or game), { id = "look" })
  end
  for _, verb in ipairs(verbs) do
    local id = tree.text(verb, "id")
    if id and not tree.get(fallbacks, id) then findings:add("fallback-missing", verb, { id = id }) end
  end
end

---Only a game that lists its sounds can be held to them.
---@param findings tw.check.Findings
---@param game tw.check.Node
---@param outline tw.check.Outline
local function check_sounds(findings, game, outline)
  local function check(node, group)
    local known = (tree.get(game, "audio", group) or {}).by_key
    if not known then return end
    for _, sound in ipairs(tree.names(node)) do
      local id = sound.value
      local is_known = known[id] or sound.key == "stinger" and tree.get(game, "audio", "sfx", id)
      if not is_known and not (group == "music" and tree.get(game, "audio", "scores", id)) then
        findings:add("sound-unknown", sound, { id = id, group = group, advice = findings:advice(id, known) })
      end
    end
  end
  for _, command in ipairs(outline.commands) do
    if command.key == "sfx" or command.key == "music" then check(command.value, command.key) end
  end
  for _, room in ipairs(tree.children(game, "rooms")) do
    if tree.text(room, "music") then check(tree.get(room, "music"), "music") end
    for _, exit in ipairs(tree.fields(room, "exits")) do
      check(tree.get(exit, "sfx"), "sfx")
    end
  end
end

---@param project tw.check.Project
---@param game tw.check.Node
---@param outline tw.check.Outline
return function(project, game, outline)
  local findings, looks, talks = project.findings, answers_of_game(game, "look"), answers_of_game(game, "talk")
  for _, line in ipairs(outline.lines) do
    check_length(findings, line)
  end
  if looks then check_looks(findings, game, looks) end
  if talks then check_persons(findings, game, talks) end
  check_fallbacks(findings, game)
  check_sounds(findings, game, outline)
end
