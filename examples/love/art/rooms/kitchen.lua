local paint = require "art.paint"
local scenery = require "art.scenery"

local kitchen = { props = {} }

local function walls()
  paint.gradient("#6e5546", "#b39470", -8, 0, 656, 240)
  paint.gradient("#3f6a6a", "#2c4c50", -8, 240, 656, 66)
  for x = 0, 640, 20 do
    paint.line("#26434880", 1, x, 240, x, 305)
  end
  paint.box("#d9c7a0", -8, 236, 656, 5)
  paint.box("#22393d", -8, 298, 656, 8)
  paint.box("#3b2a21", -8, 0, 656, 34)
  for x = 40, 640, 112 do
    paint.box("#2c1f19", x, 20, 22, 28, 2)
  end
  scenery.boards("#8a5f3c", 305)
  paint.oval("#8f3b35", 300, 358, 150, 25)
  paint.oval("#d9b779", 300, 358, 134, 20.5)
  paint.oval("#a8493d", 300, 358, 126, 18.5)
  paint.oval("#3f6a6a", 300, 358, 70, 9)
end

local function calendar()
  paint.line("#3b2a21", 1, 128, 140, 142, 128, 156, 140)
  paint.box("#00000030", 122, 143, 44, 60, 2)
  paint.box("#f6eedb", 120, 140, 44, 60, 2)
  paint.box("#c9503f", 120, 140, 44, 14, 2)
  for day = 0, 19 do
    paint.box(day == 13 and "#c9503f" or "#a89f8c", 125 + day % 5 * 7.4, 160 + math.floor(day / 5) * 9, 4.5, 5)
  end
end

local function shelves()
  paint.box("#4d3423", 174, 230, 54, 6, 1)
  paint.box("#4d3423", 385, 120, 110, 5, 1)
  for index, color in ipairs { "#d98b4a", "#7fae8b", "#e6d6ae", "#b5544a" } do
    local height = 16 + index * 7 % 11
    paint.box(color, 370 + index * 24, 120 - height, 17, height, 3)
    paint.box("#4d3423", 372 + index * 24, 117 - height, 13, 4, 1)
  end
  paint.limb("#c79a45", 3, 236, 222, 274, 222)
end

local function hoist()
  paint.box("#4d3423", 416, 186, 64, 78, 3)
  paint.gradient("#0f0c12", "#2a2024", 421, 191, 54, 68)
  paint.line("#d9c7a0", 1.5, 448, 191, 448, 220)
  paint.arc("#b9853f", 2.5, 448, 236, 16, math.pi, 2 * math.pi)
  paint.shape("#cf9c52", 428, 235, 468, 235, 463, 258, 433, 258)
  for row = 0, 2 do
    paint.line("#96682e", 1.2, 430 + row, 240 + row * 6, 466 - row, 240 + row * 6)
  end
end

local function stairs()
  paint.box("#4d3423", 515, 140, 110, 166)
  paint.gradient("#15121a", "#33282a", 521, 166, 98, 140)
  for step = 0, 7 do
    local inset, y = step * 3.6, 289 - step * 17
    paint.box(paint.shade("#7a5436", 1 - step * 0.08), 521 + inset, y, 98 - 2 * inset, 17)
    paint.box(paint.shade("#b98a58", 1 - step * 0.08), 520 + inset, y, 100 - 2 * inset, 4)
  end
end

---@param scene Scene
function kitchen.behind(scene)
  walls()
  scenery.door("#a8493d", 20, 150, 76, 155)
  scenery.porthole(232, 132, 30)
  calendar()
  shelves()
  hoist()
  stairs()
  paint.box("#2b2a33", 358, 34, 16, 200)
  paint.box("#3d3c48", 355, 150, 22, 6, 1)
  paint.line("#26242c", 1.5, 305, 34, 305, 70)
  scenery.lantern(scene, 305, 84)
end

function kitchen.props.hatch(detail)
  if detail == "open" then
    paint.box("#0b0910", -45, -22, 90, 22)
    paint.shape("#96683e", -45, -22, 45, -22, 52, -58, -52, -58)
    return paint.line("#5c3d24", 1.5, -48, -40, 48, -40)
  end
  paint.box("#96683e", -45, -24, 90, 24, 2)
  paint.line("#5c3d24", 1.5, -45, -12, 45, -12)
  paint.box("#26242c", -36, -24, 6, 24)
  paint.box("#26242c", 30, -24, 6, 24)
  paint.arc("#e2b552", 2, 0, -7, 5)
end

function kitchen.props.tin(detail)
  paint.box("#3d6fb0", -16, -22, 32, 22, 3)
  paint.oval("#f6eedb", 0, -10, 9, 6)
  paint.oval("#c9503f", 0, -10, 3)
  if detail == "shut" then return paint.box("#e2b552", -17, -27, 34, 7, 3) end
  paint.oval("#16233c", 0, -22, 15, 2.5)
  paint.limb("#e2b552", 5, 19, -3, 16, -33)
end

function kitchen.props.towel()
  paint.box("#f6eedb", -13, -50, 26, 48, 2)
  paint.box("#5b8fd6", -13, -12, 26, 3)
  paint.box("#5b8fd6", -13, -43, 26, 3)
  paint.shape("#c9503f", -4, -16, -2, -34, 2, -34, 4, -16)
end

function kitchen.props.stove(_, clock)
  paint.box("#1f1e26", -44, -10, 10, 12)
  paint.box("#1f1e26", 34, -10, 10, 12)
  paint.box("#33323e", -47, -70, 94, 63, 5)
  paint.box("#4a4958", -51, -75, 102, 8, 3)
  paint.box("#24232c", 8, -56, 32, 38, 3)
  paint.limb("#c79a45", 2.5, 15, -48, 33, -48)
  paint.box("#7a2a1c", -39, -56, 40, 38, 3)
  for flame = 0, 3 do
    local x, height = -33 + flame * 9.4, 19 + 6 * math.sin(clock * 7 + flame * 2.3)
    paint.shape("#ff9a3c", x - 6, -19, x, -19 - height, x + 6, -19)
    paint.shape("#ffe08a", x - 3, -19, x, -19 - height / 2, x + 3, -19)
  end
  paint.glow("#ff8a30", -19, -30, 100, 0.4 + 0.04 * math.sin(clock * 8))
end

function kitchen.props.kettle(detail, clock)
  paint.arc("#26242c", 2.5, 0, -19, 11, math.pi, 2 * math.pi)
  paint.limb("#c46f3a", 4, -12, -8, -21, -19)
  paint.box("#d9824a", -15, -12, 30, 12, 3)
  paint.dome("#d9824a", 0, -9, 15)
  paint.oval("#f4b98a", -5, -15, 3, 4)
  for puff = 1, detail == "steam" and 3 or 0 do
    paint.haze(
      "#ffffffb0",
      -22 - puff * 3 + math.sin(clock * 5 + puff) * 2,
      -18 - puff * 11,
      6 + puff * 4,
      6 + puff * 3
    )
  end
end

return kitchen
