-- The presentations that the view does not carry: fades, shakes and sparkles.
local colors = require "talewick.love.ui.colors"
local given = require "talewick.love.ui.given"
local paint = require "talewick.love.ui.paint"

local SPARKS = 26
local GOLDEN_ANGLE = 2.39996

local effects = {}

---@param player tw.love.Player
---@param name string
---@return { args: table, progress: number }[] running those of that name, with their progress from 0 to 1
local function running(player, name)
  local found = {}
  for _, event in ipairs(player.session.effects) do
    local args = event.name == name and type(event.args) == "table" and event.args
    if args and type(args.ms) == "number" and args.ms > 0 then
      -- One that is resumed from a save has what is left as its `ms`.
      local before = math.max(given.number(args.elapsed, 0), 0)
      found[#found + 1] = { args = args, progress = math.min(1, (before + event.elapsed) / (before + args.ms)) }
    end
  end
  return found
end

---@param player tw.love.Player
---@return table<string, number> opacities of the things that are fading
function effects.opacities(player)
  local opacities = {}
  for _, fade in ipairs(running(player, "show")) do
    opacities[tostring(fade.args.id)] = fade.progress
  end
  for _, fade in ipairs(running(player, "hide")) do
    opacities[tostring(fade.args.id)] = 1 - fade.progress
  end
  return opacities
end

---@param player tw.love.Player
---@return number offset
function effects.shake(player)
  local shake = not player.settings:get "reduceMotion" and running(player, "shake")[1]
  return shake and math.sin(player.clock * 70) * 4 * (1 - shake.progress) or 0
end

---@param box tw.love.Box
---@param color tw.love.Color
---@param progress number
local function draw_sparkle(box, color, progress)
  local x, y, reach = box[1] + box[3] / 2, box[2] + box[4] / 2, 26 + math.max(box[3], box[4]) / 2
  local strength = math.sin(progress * math.pi)
  paint.glow(color, x, y, reach * 1.2, 0.22 * strength)
  for index = 1, SPARKS do
    local distance = reach * math.sqrt(index / SPARKS) * (0.45 + 0.7 * progress)
    local angle = index * GOLDEN_ANGLE + progress
    local size = (4.5 + index % 4 * 2.2) * strength * (0.75 + 0.25 * math.sin(progress * 20 + index))
    local tint = index % 3 == 0 and colors.WHITE or color
    paint.star(tint, x + math.cos(angle) * distance, y + math.sin(angle) * distance, size)
  end
end

---@param player tw.love.Player
---@param boxes table<string, tw.love.Box> of the things in the room
function effects.draw_sparkles(player, boxes)
  for _, sparkle in ipairs(running(player, "sparkle")) do
    local box = boxes[sparkle.args.target or false] or boxes[player.view.player]
    if box then draw_sparkle(box, colors.parse(sparkle.args.color) or player.screen.colors.accent, sparkle.progress) end
  end
end

return effects
