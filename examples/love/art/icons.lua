-- The items, each about 26 across, round the origin.
local paint = require "art.paint"

local icons = {}

---@type table<string, function>
local DRAWINGS = {}

function DRAWINGS.radio()
  paint.limb("#c9ccd6", 1.3, 5, -5, 9, -13)
  paint.box("#c9503f", -11, -6, 22, 17, 3)
  paint.oval("#3a2226", -4, 2.5, 5)
  paint.box("#f6eedb", 3, -3, 6, 4, 1)
  paint.oval("#f5c451", 6, 6, 2)
end

function DRAWINGS.matches()
  paint.limb("#e6d6ae", 2, -2, 0, 7, -10)
  paint.oval("#e5533d", 7.5, -10.5, 2.4)
  paint.box("#f5c451", -11, -3, 22, 14, 2)
  paint.box("#6b4a30", -11, 7, 22, 4, 1)
  paint.oval("#c9503f", 0, 2, 5, 3)
end

function DRAWINGS.biscuit()
  paint.oval("#b9853f", 0, 1, 11)
  paint.oval("#e0b46c", 0, -0.5, 10.5)
  for hole = 0, 5 do
    paint.oval("#96682e", math.cos(hole * 1.047) * 5.5, math.sin(hole * 1.047) * 5.5 - 0.5, 1.1)
  end
end

function DRAWINGS.towel()
  paint.box("#f6eedb", -9, -12, 18, 24, 2)
  paint.box("#5b8fd6", -9, -9, 18, 2)
  paint.box("#5b8fd6", -9, 7, 18, 2)
  paint.shape("#c9503f", -3, 5, -1.5, -5, 1.5, -5, 3, 5)
end

function DRAWINGS.key()
  paint.arc("#f5c451", 3, -6, -6, 4.5)
  paint.limb("#f5c451", 3, -2.5, -2.5, 9, 9)
  paint.limb("#f5c451", 2.6, 8, 8, 5, 11)
  paint.limb("#f5c451", 2.6, 4, 4, 1, 7)
end

function DRAWINGS.crank()
  paint.line("#c9ccd6", 3.5, -11, 7, -2, 7, -2, -7, 5, -7)
  paint.limb("#c9503f", 5, 4, -7, 10, -7)
end

function DRAWINGS.sock()
  paint.shape("#f6eedb", -8, -12, 2, -12, 2, 3, 11, 6, 9, 12, -8, 9)
  paint.box("#c9503f", -8, -9, 10, 2.4)
  paint.box("#c9503f", -8, -4, 10, 2.4)
end

function DRAWINGS.oil()
  paint.arc("#c9ccd6", 1.8, -8, 3, 4.5)
  paint.limb("#c9ccd6", 2.2, 3, 1, 12, -9)
  paint.shape("#6fae7c", -5, -5, 3, -5, 7, 11, -9, 11)
  paint.box("#f5c451", -3.5, -8, 5, 3, 1)
end

function DRAWINGS.wick()
  for twist = 0, 4 do
    paint.limb(
      twist % 2 == 0 and "#e0c890" or "#b5483e",
      5,
      -10 + twist * 4,
      7 - twist * 4.4,
      -6 + twist * 4,
      9 - twist * 4.4
    )
  end
end

function DRAWINGS.keepsake()
  paint.box("#8ff0e0", -10, -7, 20, 18, 3)
  paint.box("#c9503f", -1.5, -7, 3, 18)
  paint.oval("#c9503f", -4, -9, 4, 2.5)
  paint.oval("#c9503f", 4, -9, 4, 2.5)
end

function DRAWINGS.cap()
  paint.oval("#15161f", 0, 5, 11, 4.5)
  paint.box("#27407a", -10, -4, 20, 9, 1)
  paint.oval("#f6eedb", 0, -5, 13.5, 5)
  paint.box("#f5c451", -10, 2.5, 20, 1.3)
  paint.star("#f5c451", 0, -1, 3.4)
end

---@param item string
---@param scale number?
---@return boolean has_picture
function icons.draw(item, x, y, scale)
  if DRAWINGS[item] then paint.at(x, y, scale or 1, DRAWINGS[item]) end
  return DRAWINGS[item] ~= nil
end

return icons
