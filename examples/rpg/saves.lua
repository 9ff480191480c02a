-- F5 saves and F9 loads. The first line of the file is the game's own, and the rest is the story's.
local world = require "world"

local saves, FILE = {}, "village.sav"

---@param session tw.love.Session
---@return boolean?, any
local function save(session)
  local story, err = session:save()
  if not story then return nil, err end
  local own = ("%.1f %.1f %s\n"):format(world.player.x, world.player.y, world.is_gate_open and "open" or "shut")
  return love.filesystem.write(FILE, own .. story)
end

---@param session tw.love.Session
---@return boolean?, any
local function load(session)
  local x, y, gate, story = (love.filesystem.read(FILE) or ""):match "^([%d.]+) ([%d.]+) (%a+)\n(.*)"
  if not story then return nil, "there is no saved game" end
  local is_loaded, err = session:load(story)
  if not is_loaded then return nil, err end
  world.player.x, world.player.y, world.is_gate_open = tonumber(x), tonumber(y), gate == "open"
  return true
end

function saves.keypressed(session, key)
  local work = key == "f5" and save or key == "f9" and load
  if not work then return end
  local is_done, err = work(session)
  if not is_done then print(err) end
end

return saves
