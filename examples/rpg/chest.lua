-- A chest that gives its loot once.
local world = require "world"

local chest = {}

---@param session tw.love.Session
---@return boolean
local function can_open(session) return world.within_reach() == world.things.Chest and not session:get "chest_open" end

function chest.keypressed(session, key)
  if key ~= "space" or not can_open(session) then return end
  local loot = assert(session:draw "chest")
  assert(session:set("chest_open", true))
  assert(session:gain(loot.item, tonumber(loot.count)))
  assert(session:set_variable("gold", session:variable "gold" + tonumber(loot.gold)))
  assert(session:start "Loot")
end

function chest.draw(session)
  if can_open(session) then love.graphics.print("Space: Open the chest", 40, 560) end
end

return chest
