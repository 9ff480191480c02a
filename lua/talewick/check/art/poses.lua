-- Finds the poses that content asks of a character whose `sprites` lack them.
local Findings = require "talewick.check.findings"

---@alias tw.check.Set table<string, true>

---@param node tw.Node?
---@return tw.Node[]
local function children(node) return node and node.children or {} end

---@param node tw.Node?
---@param key string
---@return tw.Node?
local function child(node, key)
  for _, member in ipairs(children(node)) do
    if member.key == key then return member end
  end
  return nil
end

---@param node tw.Node?
---@return string?
local function text_of(node) return node and type(node.value) == "string" and node.value or nil end

---@param sets table<string, tw.check.Set>
---@param key string?
---@param member string?
local function put(sets, key, member)
  if not key or not member then return end
  sets[key] = sets[key] or {}
  sets[key][member] = true
end

---A pose counts if any of the character's variants has it.
---@param uses tw.check.ArtUses
---@return table<string, tw.check.Set> poses of each character that has some
local function poses_by_character(uses)
  local poses = {}
  for _, character in ipairs(uses.character or {}) do
    for _, look in ipairs { character.tree, table.unpack(children(child(character.tree, "variants"))) } do
      for _, field in ipairs { "sprites", "mouths" } do
        for _, pose in ipairs(children(child(look, field))) do
          put(poses, character.key, pose.key)
        end
      end
    end
  end
  return poses
end

---@param project tw.check.Project
---@param uses tw.check.ArtUses
---@return table<string, tw.check.Set> characters that each name may stand for, in one room or another
local function characters_by_name(project, uses)
  local characters = {}
  for _, character in ipairs(uses.character or {}) do
    put(characters, character.key, character.key)
  end
  for _, actor in ipairs(uses.actor or {}) do
    put(characters, actor.key, text_of(child(actor.tree, "char")))
  end
  for _, player in ipairs(uses.player or {}) do
    put(characters, "hero", player.name)
  end
  for _, definition in ipairs(project.inspection.definitions) do
    if definition.kind == "game" then put(characters, "hero", definition.hero) end
  end
  return characters
end

---@param uses tw.check.ArtUses
---@return { who: string, pose: string, place: tw.Placed }[] asked in the order in which they are written
local function poses_asked(uses)
  local asked = {}
  local function ask(use, who, pose)
    if not text_of(who) or not text_of(pose) then return end
    local place = { file = pose.file or use.file, line = pose.line, column = pose.column }
    table.insert(asked, { who = who.value, pose = pose.value, place = place })
  end
  for _, command in ipairs(uses.pose or {}) do
    ask(command, table.unpack(children(command.tree)))
  end
  for _, actor in ipairs(uses.actor or {}) do
    ask(actor, child(actor.tree, "char"), child(actor.tree, "pose"))
  end
  for _, route in ipairs(uses.route or {}) do
    for _, step in ipairs(children(child(route.tree, "steps"))) do
      ask(route, child(route.tree, "who"), child(step, "pose"))
    end
  end
  table.sort(asked, function(left, right) return Findings.is_before(left.place, right.place) end)
  return asked
end

---@param project tw.check.Project
---@param folders tw.check.Folders
---@param uses tw.check.ArtUses
return function(project, folders, uses)
  local poses, characters, is_said = poses_by_character(uses), characters_by_name(project, uses), {}
  for _, asked in ipairs(poses_asked(uses)) do
    local known, key = {}, asked.who .. "." .. asked.pose
    for character in pairs(characters[asked.who] or {}) do
      for pose in pairs(poses[character] or {}) do
        known[pose] = true
      end
    end
    if next(known) and not known[asked.pose] and not is_said[key] and folders:is_drawn(asked.place.file) then
      is_said[key] = true
      local meant = project.findings:nearest(asked.pose, known)
      project.findings:add("pose-missing", asked.place, { id = asked.pose, who = asked.who, meant = meant })
    end
  end
end
