-- People and animals, standing on the origin and facing right.
local animals = require "art.animals"
local heads = require "art.heads"
local paint = require "art.paint"

local figures = {}

local SKIN, BOOTS, TROUSERS = "#f0c29c", "#26242c", "#323a56"
local BUILDS = { nell = { girth = 12, head = 12 }, bram = { girth = 25, head = 15 } }
local USUAL_BUILD = { girth = 16, head = 12.5 }
-- How far each pose lowers the body, as a share of the legs, and lifts the arm, in radians.
local POSES = {
  sit = { sink = 0.15, arm = 1.1 },
  kneel = { sink = 0.7, arm = 0.9 },
  reach = { sink = 0, arm = 2.8 },
  heave = { sink = 0.15, arm = 2 },
}

---@param actor tw.Actor
---@param looks { height: number }
---@return number width
---@return number height
function figures.size(actor, looks)
  if animals[actor.character] then return looks.height * 1.15, looks.height end
  return (BUILDS[actor.character] or USUAL_BUILD).girth * 2 + 6, looks.height
end

---@param pose string
---@param hip number
---@param girth number
---@param stride number from -1 to 1
local function draw_legs(pose, hip, girth, stride)
  local width = girth * 0.55
  for side = -1, 1, 2 do
    local x = side * girth * 0.4
    local foot = pose == "sit" and x + 17 or x + side * stride * -hip * 0.5
    if pose == "sit" then paint.limb(TROUSERS, width, x, hip, foot, hip) end
    paint.limb(TROUSERS, width, pose == "sit" and foot or x, hip, foot, -width / 2 - 1)
    paint.box(BOOTS, foot - width / 2, -6, width + 5, 7, 3)
  end
end

---@param color string
---@param angle number forwards from hanging
local function draw_arm(color, x, y, length, width, angle)
  local hand_x, hand_y = x + math.sin(angle) * length, y + math.cos(angle) * length
  paint.oval(SKIN, hand_x + math.sin(angle) * width / 2, hand_y + math.cos(angle) * width / 2, width * 0.48)
  paint.limb(color, width, x, y, hand_x, hand_y)
end

---@param color string
local function draw_coat(color, neck, hip, girth)
  paint.box(color, -girth * 0.85, neck, girth * 1.7, hip - neck, girth * 0.6)
  paint.shape(
    color,
    -girth * 0.85,
    neck + girth * 0.6,
    girth * 0.85,
    neck + girth * 0.6,
    girth,
    hip + 3,
    -girth,
    hip + 3
  )
  paint.box(paint.shade(color, 0.78), -girth, hip, girth * 2, 4, 2)
  for button = 1, 3 do
    paint.oval(paint.shade(color, 0.55), girth * 0.42, neck + (hip - neck) * (button + 0.4) / 4.2, 1.3)
  end
end

---@param clock number
local function draw_rod(clock)
  paint.line("#cf9c52", 1.8, 14, -40, 92, -104)
  paint.line("#dfe6f580", 0.7, 92, -104, 98, -44 + math.sin(clock * 2))
  paint.oval("#e5533d", 98, -42 + math.sin(clock * 2), 2.5)
end

---@param actor tw.Actor
---@param looks { color: string, height: number }
---@param clock number
---@param is_talking boolean
local function draw_person(actor, looks, clock, is_talking)
  local build, pose = BUILDS[actor.character] or USUAL_BUILD, POSES[actor.pose] or { sink = 0 }
  local stride = actor.moving and math.sin(clock * 11) or 0
  local legs = looks.height * 0.28
  local drop = legs * pose.sink + math.sin(clock * 2 + looks.height) * 0.6 - math.abs(stride) * 1.5
  local hip, neck = drop - legs, drop - looks.height + build.head * 2 - 3
  local length, width = (hip - neck) * 0.6, build.girth * 0.5
  local arm = pose.arm and pose.arm + (actor.pose == "heave" and math.sin(clock * 12) * 0.3 or 0)
  draw_arm(
    paint.shade(looks.color, 0.68),
    build.girth * 0.55,
    neck + width + 2,
    length,
    width,
    arm or 0.25 + stride * 0.6
  )
  draw_legs(actor.pose, hip, build.girth, stride)
  draw_coat(looks.color, neck, hip, build.girth)
  if actor.character == "fenn" then draw_rod(clock) end
  paint.at(
    1,
    neck - build.head + 3,
    build.head / 12,
    function() heads.draw(actor.character, looks.color, clock, is_talking) end
  )
  draw_arm(
    paint.shade(looks.color, 0.85),
    -build.girth * 0.45,
    neck + width + 2,
    length,
    width,
    arm or -0.1 - stride * 0.6
  )
end

---@param actor tw.Actor
---@param looks { color: string, height: number }
---@param clock number
---@param is_talking boolean
function figures.draw(actor, looks, clock, is_talking)
  local draw = animals[actor.character] or draw_person
  if actor.angle == 0 then paint.oval("#00000040", 0, 0, figures.size(actor, looks) * 0.55, 4.5) end
  love.graphics.push()
  love.graphics.scale(actor.facing == "left" and -1 or 1, 1)
  draw(actor, looks, clock, is_talking)
  love.graphics.pop()
end

---@param character string
---@param looks { color: string }
function figures.draw_portrait(character, looks, x, y)
  paint.at(x, y, 0.78, function() heads.draw(character, looks.color, 1, false) end)
end

return figures
