-- Finds the commands of a game that lead somewhere: each `goto` and each `story`.
local each = require("talewick.cli.graph.collections").each

---@class tw.graph.Move
---@field cause string what runs it
---@field room string?
---@field story string?

local moves = {}

-- Only these hold commands. Others, such as `args`, hold the host's data, which may look like one.
local NESTED = { "do", "then", "else", "once", "cutscene", "after", "choice", "nth", "cycle", "random", "parallel" }

---@param value any a command, a list of them, or a list of lists
---@param cause string
---@param found tw.graph.Move[] to add to
local function search(value, cause, found)
  if type(value) ~= "table" then return end
  local room, story = value["goto"], value.story
  if room or story then table.insert(found, { cause = cause, room = room, story = story }) end
  for _, member in ipairs(value) do
    search(member, cause, found)
  end
  for _, key in ipairs(NESTED) do
    search(value[key], cause, found)
  end
  for _, frame in each(value.anim and value.at) do
    search(frame, cause, found)
  end
end

---@param names string|string[]
---@return string
local function either(names) return table.concat(type(names) == "table" and names or { names }, "/") end

---What a room and the game both have.
---@param rules table?
---@param owner table
---@return tw.graph.Move[]
local function in_rules_and_scripts(rules, owner)
  local found = {}
  for _, rule in each(rules) do
    search(rule["do"], either(rule.verb) .. " " .. either(rule.a) .. (rule.b and " + " .. either(rule.b) or ""), found)
  end
  for _, listener in each(owner.events) do
    search(listener["do"], "on " .. listener.on, found)
  end
  for id, script in each(owner.scripts) do
    search(script["do"], "script " .. id, found)
    for _, step in each(script.route and script.route.steps) do
      search(step["do"], "script " .. id, found)
    end
  end
  return found
end

---@param room table
---@return tw.graph.Move[]
function moves.of_room(room)
  local found = in_rules_and_scripts(room.on, room)
  search(room.onEnter, "on entering", found)
  for actor, topics in each(room.talk) do
    for _, topic in each(topics) do
      search(topic["do"], actor .. ": " .. topic.topic, found)
    end
  end
  for id, prop in each(room.props) do
    for name, animation in each(prop.anims) do
      for _, frame in each(animation.at) do
        search(frame, "play " .. id .. " " .. name, found)
      end
    end
  end
  return found
end

---@param game table
---@return tw.graph.Move[] found that can happen in any room
function moves.of_game(game) return in_rules_and_scripts(game.rules and game.rules.on, game) end

---@param game table
---@return tw.graph.Move[]
function moves.of_intro(game)
  local found = {}
  search(game.start.intro, "intro", found)
  return found
end

return moves
