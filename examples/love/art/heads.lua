-- Heads of radius 12, round the origin and facing right.
local paint = require "art.paint"

local heads = {}

---@type table<string, fun(color: string)>
local HAIR = {}

function HAIR.nell(color)
  paint.limb("#a8502a", 5, -10, 0, -14, 11)
  paint.oval("#c9503f", -13, 8, 2.6, 1.6)
  paint.shape("#a8502a", -12, -5, 11, -5, 6, -3, -4, -3, -8, 4, -12, 3)
  paint.dome(color, 0, -6, 11)
  paint.limb(paint.shade(color, 0.85), 3.6, -15, -3, 14, -7)
end

function HAIR.bram()
  paint.shape("#8a4a28", -11, -2, -6, -2, -3, 4, 12, 3, 12, 11, 4, 18, -6, 14, -11, 7)
  paint.dome("#b5483e", 0, -6, 11.5)
  paint.box("#d9685a", -12.5, -8.5, 25, 5, 2)
  paint.oval("#f6eedb", -1, -18, 3)
end

function HAIR.fenn(color)
  paint.shape("#d5d6dc", -3, 5, 12, 4, 10, 13, 5, 21, -2, 13)
  paint.oval("#d5d6dc", -9, 0, 3.5, 5)
  paint.box(paint.shade(color, 0.6), -9, -16, 18, 11, 4)
  paint.limb(paint.shade(color, 0.5), 3.4, -15, -5, 15, -6)
  paint.oval("#e5533d", 4, -10, 1.8)
end

function HAIR.gran()
  paint.oval("#d5d6dc", -7, -14, 6)
  paint.dome("#e9eaf0", 0, -4, 12.3)
  paint.oval("#e9eaf0", -9, -1, 4, 6)
  paint.arc("#6b4a30", 0.8, 2, 0, 3.1)
  paint.arc("#6b4a30", 0.8, 8.6, 0, 3.1)
end

---@param character string
---@param color string of their coat
---@param clock number
---@param is_talking boolean
function heads.draw(character, color, clock, is_talking)
  paint.oval("#f0c29c", 0, 0, 12)
  paint.oval("#e8907860", -1, 4.5, 3, 2)
  if HAIR[character] then
    HAIR[character](color)
  else
    paint.dome("#5c3d24", 0, -4, 12.3)
  end
  local lid = (clock + #character * 0.9) % 4 < 0.12 and 0.3 or 1.8
  paint.oval("#26242c", 2, 0, 1.3, lid)
  paint.oval("#26242c", 8.5, 0, 1.3, lid)
  paint.oval("#e5a482", 6.2, 3, 2.1, 1.7)
  if is_talking then return paint.oval("#6d2a2a", 5, 7.5, 2.4, 1.4 + math.sin(clock * 22)) end
  paint.arc("#6d2a2a", 1, 5, 4.6, 3.4, 0.7, 2.5)
end

return heads
