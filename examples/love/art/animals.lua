-- The goat and the puffin, by character.
local paint = require "art.paint"

local animals = {}

---@param color string
---@param chewing number
local function goat_head(color, chewing)
  paint.limb(color, 11, 0, 0, 7, -14)
  paint.arc("#a08a68", 3, 1, -20, 9, -2.2, -0.1)
  paint.limb(color, 12, 8, -16, 13, -14)
  paint.limb(color, 8, 12, -14, 20, -11 + chewing)
  paint.shape("#c9c0ac", 14, -8, 20, -7, 16, 2 + chewing)
  paint.limb("#c9c0ac", 4, 4, -18, -4, -15)
  paint.oval("#26242c", 12, -17, 1.4)
  paint.oval("#d99a90", 23, -12 + chewing, 1.6)
  paint.limb("#c9503f", 2.6, -3, -6, 8, -1)
end

---@param actor tw.Actor
---@param looks { color: string }
---@param clock number
function animals.goat(actor, looks, clock)
  local stride = actor.moving and math.sin(clock * 11) * 5 or 0
  for index, x in ipairs { -16, 13, -11, 8 } do
    local foot = x + (index % 2 == 0 and stride or -stride)
    paint.limb(paint.shade(looks.color, index > 2 and 0.75 or 0.95), 4, x, -20, foot, -3)
    paint.box("#3a2e28", foot - 2.3, -3, 5, 4, 1)
  end
  paint.limb(looks.color, 4, -20, -32, -26, -39 + math.sin(clock * 6))
  paint.box(looks.color, -23, -37, 44, 22, 10)
  paint.oval("#b89a78", -8, -30, 8, 6)
  paint.at(
    14,
    -29,
    1,
    function() goat_head(looks.color, math.sin(clock * 7) * 0.7) end,
    actor.pose == "graze" and 1.4 or 0
  )
end

---@param actor tw.Actor
---@param looks { color: string }
---@param clock number
function animals.puffin(actor, looks, clock)
  paint.oval(looks.color, -2, -1, 4, 1.6)
  paint.oval(looks.color, 4, -1, 4, 1.6)
  paint.oval("#1b1c26", 0, -12, 9, 11)
  paint.oval("#f6f3ea", 3, -11, 6, 9)
  paint.oval("#1b1c26", 2, -23, 7)
  paint.oval("#f6f3ea", 4, -22.5, 4.6)
  paint.shape(looks.color, 7, -27, 15, -22, 7, -18)
  paint.oval("#1b1c26", 4.5, -23.5, 1.1)
  paint.at(
    -3,
    -17,
    1,
    function() paint.oval("#2e3040", -1, 7, 4, 8) end,
    actor.moving and 1.5 + math.sin(clock * 25) or 0.2
  )
end

return animals
