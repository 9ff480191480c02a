-- The game's own map and player. It knows nothing of dialogue.
local world = {}

local SPEED, REACH, RADIUS = 180, 60, 14
local WALL_Y, GATE_LEFT, GATE_RIGHT = 90, 360, 440

---@class rpg.Thing
---@field name string
---@field x number
---@field y number
---@field colour number[]

world.player = { x = 400, y = 330 }
world.is_gate_open = false

---@type table<string, rpg.Thing>
world.things = {
  Smith = { name = "Smith", x = 150, y = 230, colour = { 0.85, 0.45, 0.25 } },
  Healer = { name = "Healer", x = 650, y = 230, colour = { 0.55, 0.8, 0.9 } },
  Guard = { name = "Guard", x = 480, y = 130, colour = { 0.75, 0.75, 0.8 } },
  Chest = { name = "Chest", x = 700, y = 360, colour = { 0.8, 0.65, 0.2 } },
}

---@return rpg.Thing? thing the one that the player can reach
function world.within_reach()
  for _, thing in pairs(world.things) do
    if (thing.x - world.player.x) ^ 2 + (thing.y - world.player.y) ^ 2 < REACH ^ 2 then return thing end
  end
end

---@param low string
---@param high string
---@return number
local function axis(low, high)
  return (love.keyboard.isDown(high) and 1 or 0) - (love.keyboard.isDown(low) and 1 or 0)
end

---@param seconds number
function world.update(seconds)
  local player, step = world.player, SPEED * math.min(seconds, 0.1)
  local x = math.max(RADIUS, math.min(800 - RADIUS, player.x + axis("left", "right") * step))
  local y = math.max(RADIUS, math.min(600 - RADIUS, player.y + axis("up", "down") * step))
  local is_in_gate = world.is_gate_open and x > GATE_LEFT + RADIUS and x < GATE_RIGHT - RADIUS
  if is_in_gate or math.abs(y - WALL_Y) > 2 * RADIUS then
    player.x, player.y = x, y
  end
end

function world.draw()
  local graphics = love.graphics
  graphics.clear(0.22, 0.36, 0.22)
  graphics.setColor(0.45, 0.38, 0.27)
  graphics.rectangle("fill", GATE_LEFT, 0, GATE_RIGHT - GATE_LEFT, 600)
  graphics.setColor(0.42, 0.42, 0.45)
  graphics.rectangle("fill", 0, WALL_Y - 12, GATE_LEFT, 24)
  graphics.rectangle("fill", GATE_RIGHT, WALL_Y - 12, 800 - GATE_RIGHT, 24)
  graphics.setColor(0.25, 0.15, 0.08)
  if not world.is_gate_open then graphics.rectangle("fill", GATE_LEFT, WALL_Y - 8, GATE_RIGHT - GATE_LEFT, 16) end
  for name, thing in pairs(world.things) do
    graphics.setColor(thing.colour)
    local corner = name == "Chest" and 3 or RADIUS
    graphics.rectangle("fill", thing.x - RADIUS, thing.y - RADIUS, 2 * RADIUS, 2 * RADIUS, corner)
  end
  graphics.setColor(1, 1, 1)
  graphics.circle("fill", world.player.x, world.player.y, RADIUS)
end

return world
