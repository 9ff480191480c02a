-- A room's lights, and what floats or falls in it.
local colors = require "talewick.love.ui.colors"
local given = require "talewick.love.ui.given"
local layers = require "talewick.love.player.stage.layers"
local paint = require "talewick.love.ui.paint"

-- A particle's place follows from the clock, so there is nothing to keep. `fall` is in heights of the area a second.
local PARTICLES = {
  dust = { count = 40, fall = 0.02, sway = 14, radius = 1, opacity = 0.6 },
  sparks = { count = 24, fall = -0.5, sway = 6, radius = 1.2, opacity = 1 },
  smoke = { count = 14, fall = -0.06, sway = 22, radius = 70, opacity = 0.22, is_soft = true },
  rain = { count = 110, fall = 1.6, sway = 0, radius = 0.5, opacity = 0.6, length = 9 },
  snow = { count = 70, fall = 0.12, sway = 10, radius = 1.6, opacity = 0.9 },
}

local atmosphere = {}

---@param index integer
---@param salt number
---@return number share from 0 to 1, which looks random
local function scattered(index, salt) return math.sin(index * 12.9898 + salt * 78.233) * 43758.5453 % 1 end

---@param kind table
---@param color tw.love.Color
---@param area tw.love.Box
---@param clock number
local function draw_particles(kind, color, area, clock)
  for index = 1, kind.count do
    local share = (scattered(index, 1) + clock * kind.fall * (0.7 + 0.6 * scattered(index, 2))) % 1
    local x = area[1] + area[3] * scattered(index, 3) + kind.sway * math.sin(clock * 0.7 + index)
    local y, opacity = area[2] + area[4] * share, kind.opacity * math.min(1, 2 * math.sin(share * math.pi))
    if kind.is_soft then
      paint.glow(color, x, y, math.min(kind.radius, area[3] / 2), opacity)
    else
      paint.box(colors.faded(color, opacity), { x, y, 2 * kind.radius, kind.length or (2 * kind.radius) }, kind.radius)
    end
  end
end

---@param fields table
---@param placing table
---@param room tw.love.Box
local function draw_light(fields, placing, room)
  local color, strength = colors.parse(fields.color) or colors.WHITE, given.number(fields.intensity, 0.5)
  local at = given.numbers(placing.at, 2) or { room[3] / 2, room[4] / 2 }
  love.graphics.push "all"
  layers.set_blend(fields.blend or (fields.kind == "ambient" and "multiply" or "add"))
  if fields.kind == "ambient" then
    paint.box(colors.faded(color, strength), paint.inset(room, -8))
  else
    paint.glow(color, at[1], at[2], given.number(placing.radius, 200), strength)
  end
  love.graphics.pop()
end

---@param player tw.love.Player
function atmosphere.draw(player)
  local room = player.stage:room_box()
  for _, light in ipairs(layers.on_stage(player, "lights")) do
    draw_light(light.fields, light.placing, room)
  end
  for _, emitter in ipairs(layers.on_stage(player, "emitters")) do
    local kind, color = PARTICLES[emitter.fields.kind] or PARTICLES.dust, colors.parse(emitter.fields.color)
    draw_particles(kind, color or colors.WHITE, given.numbers(emitter.placing.area, 4) or room, player.stage.clock)
  end
end

return atmosphere
