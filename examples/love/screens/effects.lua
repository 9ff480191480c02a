-- The presentations that the view does not carry: fades, shakes and sparkles.
local app = require "app"
local paint = require "art.paint"

local SPARKS = 26
local GOLDEN_ANGLE = 2.39996

local effects = {}

---@param name string
---@return { args: table, progress: number }[] running those of that name, with their progress from 0 to 1
local function running(name)
  local found = {}
  for _, event in ipairs(app.session.effects) do
    local args = event.name == name and type(event.args) == "table" and event.args
    if args and type(args.ms) == "number" and args.ms > 0 then
      found[#found + 1] = { args = args, progress = math.min(1, event.elapsed / args.ms) }
    end
  end
  return found
end

---@param id string
---@return number
function effects.opacity(id)
  for _, fade in ipairs(running "show") do
    if fade.args.id == id then return fade.progress end
  end
  for _, fade in ipairs(running "hide") do
    if fade.args.id == id then return 1 - fade.progress end
  end
  return 1
end

---@return number offset
function effects.shake()
  local shake = running("shake")[1]
  return shake and math.sin(app.clock * 70) * 4 * (1 - shake.progress) or 0
end

---@param box number[]
---@param color string
---@param progress number
local function draw_sparkle(box, color, progress)
  local x, y, reach = box[1] + box[3] / 2, box[2] + box[4] / 2, 26 + math.max(box[3], box[4]) / 2
  local strength = math.sin(progress * math.pi)
  paint.glow(color, x, y, reach * 1.2, 0.22 * strength)
  for index = 1, SPARKS do
    local distance = reach * math.sqrt(index / SPARKS) * (0.45 + 0.7 * progress)
    local angle = index * GOLDEN_ANGLE + progress
    local size = (4.5 + index % 4 * 2.2) * strength * (0.75 + 0.25 * math.sin(progress * 20 + index))
    paint.star(
      index % 3 == 0 and "#ffffff" or color,
      x + math.cos(angle) * distance,
      y + math.sin(angle) * distance,
      size
    )
  end
end

---@param box_of fun(id: any): number[]?
function effects.draw_sparkles(box_of)
  for _, sparkle in ipairs(running "sparkle") do
    local box = box_of(sparkle.args.target)
    if box then
      draw_sparkle(box, tostring(sparkle.args.color):match "^#%x%x%x%x%x%x$" or "#ffe08a", sparkle.progress)
    end
  end
end

return effects
