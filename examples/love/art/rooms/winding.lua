local paint = require "art.paint"
local scenery = require "art.scenery"

local winding = { props = {} }

---@param color string
---@param angle number
local function gear(color, x, y, radius, angle)
  paint.at(x, y, 1, function()
    local teeth = math.floor(radius / 3.2)
    for tooth = 1, teeth do
      paint.at(0, 0, 1, function() paint.box(color, -4, -radius - 7, 8, 10, 1.5) end, tooth / teeth * 2 * math.pi)
    end
    paint.arc(color, 9, 0, 0, radius - 4)
    paint.line(color, 6, -radius + 2, 0, radius - 2, 0)
    paint.line(color, 6, 0, -radius + 2, 0, radius - 2)
    paint.oval(paint.shade(color, 1.2), 0, 0, 9)
    paint.oval("#26242c", 0, 0, 3.5)
  end, angle)
end

local function notice()
  paint.box("#4d3423", 147, 157, 90, 62, 2)
  paint.box("#e6d6ae", 151, 161, 82, 54)
  paint.box("#a8493d", 163, 168, 58, 5)
  for row = 0, 2 do
    paint.box("#6b5d48", 158, 180 + row * 8, 68 - row * 9, 2.5)
  end
  paint.line("#8c8c96", 1, 184, 209, 194, 205, 200, 209, 210, 204, 226, 207)
end

---@param scene Scene
function winding.behind(scene)
  scenery.stones("#5c657c", -10, -3, 15, 14)
  paint.gradient("#0d1322c0", "#0d132200", -8, 0, 656, 230)
  scenery.boards("#6d6256", 305)
  scenery.door("#3f6a6a", 20, 150, 76, 155)
  notice()
  local turn = scene.holds "beam" and scene.clock * 0.4 or 0
  gear("#8a6a34", 410, 100, 58, turn)
  gear("#6f7f8c", 318, 62, 34, 0.2 - turn * 1.8)
  paint.line("#b8a47c", 2.5, 410, 100, 410, 240)
  paint.box("#33261f", 488, 0, 7, 305)
  paint.box("#33261f", 565, 0, 7, 305)
  paint.line("#26242c", 1.5, 246, 0, 246, 92)
  scenery.lantern(scene, 246, 106)
end

function winding.props.drain(detail, clock)
  paint.oval("#3f3f48", 0, -10, 36, 11)
  paint.oval("#0b0d14", 0, -10, 31, 8)
  if detail == "with_crank" then
    paint.line("#c9ccd6", 2.5, -16, -8, -2, -8, 2, -13, 15, -13)
    paint.star("#ffffff", 13, -13, 3 + 3 * math.sin(clock * 3))
  end
  for bar = -2, 2 do
    paint.line("#5a5a66", 2.5, bar * 11, -18 + math.abs(bar), bar * 12, -2 - math.abs(bar))
  end
end

function winding.props.weight()
  paint.line("#b8a47c", 3, 0, -78, 0, -320)
  paint.arc("#33323e", 5, 0, -68, 10)
  paint.shape("#3d3c4a", -23, -60, 23, -60, 32, 0, -32, 0)
  paint.shape("#565568", -23, -60, -13, -60, -19, 0, -32, 0)
  paint.box("#c79a45", -10, -38, 24, 14, 2)
end

function winding.props.winch(detail)
  local angle = (tonumber(detail) or 0) * math.pi / 2
  paint.shape("#5c3d24", -48, 0, -12, -72, 12, -72, 48, 0, 32, 0, 0, -56, -32, 0)
  paint.box("#4d3423", -52, -8, 104, 10, 2)
  paint.oval("#8f7c58", 0, -64, 26)
  gear("#c79a45", 0, -64, 34, angle / 3)
  if detail == "bare" then return end
  paint.at(0, -64, 1, function()
    paint.limb("#c9ccd6", 6, 0, 0, -38, 0)
    paint.oval("#a8493d", -38, 0, 6.5)
  end, angle)
end

return winding
