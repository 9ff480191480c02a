local paint = require "art.paint"
local scenery = require "art.scenery"

local yard = { props = {} }

local function ground()
  paint.oval("#1d3a42", 250, 300, 330, 48)
  paint.oval("#1a343e", 720, 302, 260, 58)
  paint.gradient("#2c5148", "#3f6b50", -8, 290, 976, 110)
  paint.shape(
    "#77725f",
    108,
    305,
    172,
    305,
    230,
    334,
    640,
    336,
    650,
    305,
    735,
    305,
    760,
    332,
    968,
    322,
    968,
    384,
    700,
    368,
    200,
    366,
    120,
    340
  )
  for index = 1, 46 do
    local x, y = paint.scatter(index + 500) * 960, 372 + paint.scatter(index + 600) * 28
    if index % 2 == 0 then y = y - 72 end
    if y > 360 or x > 200 and x < 620 then
      paint.line("#5d8d5e", 1.2, x - 3, y - 6, x, y, x + 1, y - 8, x + 2, y, x + 5, y - 5)
    end
    paint.oval("#8d8873", 200 + paint.scatter(index) * 750, 342 + paint.scatter(index + 9) * 20, 2 + index % 4, 1.5)
  end
end

local function fence()
  for x = 240, 900, 22 do
    paint.shape("#55637a", x, 294, x, 268, x + 3, 264, x + 6, 268, x + 6, 294)
  end
  paint.box("#49566c", 236, 274, 670, 3)
  paint.box("#49566c", 236, 285, 670, 3)
end

---@param scene Scene
local function shed(scene)
  scenery.stones("#6f7890", 602, 129, 4, 8)
  paint.shape("#2e3550", 586, 134, 690, 66, 794, 134)
  paint.line("#a8493d", 6, 586, 134, 690, 66, 794, 134)
  scenery.porthole(690, 110, 9)
  scenery.door("#3f6a6a", 645, 165, 90, 140)
  if scene.holds "shed_open" then return end
  paint.arc("#c9ccd6", 2, 724, 254, 4)
  paint.box("#e2b552", 718, 255, 12, 10, 2)
end

local function garden()
  paint.oval("#3a2e28", 355, 314, 62, 14)
  for index = 0, 11 do
    local x, y = 308 + index % 6 * 17 + math.floor(index / 6) * 8, 310 + math.floor(index / 6) * 9
    paint.limb("#a9c98a", 3, x, y, x + 1, y - 9)
    paint.oval("#6fae6c", x - 3, y - 4, 4, 2)
    paint.oval("#5a9a5e", x + 4, y - 6, 4, 2)
  end
  paint.limb("#6b4a30", 5, 432, 310, 432, 162)
  paint.limb("#6b4a30", 5, 588, 310, 588, 162)
  paint.line("#6b4a30", 5, 286, 310, 286, 210, 254, 210)
  paint.limb("#6b4a30", 6, 843, 310, 843, 222)
  paint.shape("#d9c7a0", 812, 236, 822, 227, 862, 227, 862, 245, 822, 245)
  paint.shape("#c4ad80", 826, 251, 864, 251, 874, 260, 864, 269, 826, 269)
  paint.line("#6b4a30", 2, 826, 236, 856, 236)
  paint.line("#6b4a30", 2, 833, 260, 860, 260)
end

---@param scene Scene
function yard.behind(scene)
  paint.at(scene.camera, 0, 1, function()
    local moon = 500 - scene.camera * 0.9
    scenery.sky(scene, 225)
    scenery.moon(moon, 72)
    scenery.sea(scene, 225, 300, moon)
  end)
  scenery.fog(scene, 225, 960)
  ground()
  fence()
  shed(scene)
  garden()
end

---@param scene Scene
function yard.before(scene)
  scenery.lantern(scene, 196, 176)
  scenery.fog(scene, 370, 960)
end

function yard.props.tower()
  for band = 0, 4 do
    local foot, head, y = 95 - band * 6, 89 - band * 6, -band * 62
    local color = band % 2 == 0 and "#d5d6dc" or "#b5483e"
    local dark = paint.shade(color, 0.55)
    paint.blend { { -foot, y, dark }, { -head, y - 62, dark }, { 20, y - 62, color }, { 20, y, color } }
    paint.blend {
      { 20, y, color },
      { 20, y - 62, color },
      { head, y - 62, paint.shade(color, 0.85) },
      { foot, y, paint.shade(color, 0.85) },
    }
  end
  paint.box("#59627a", -99, -12, 198, 14, 2)
  scenery.door("#3f6a6a", -33, -140, 66, 142)
  paint.box("#33261f", -13, -238, 26, 40, 10)
  paint.box("#ffd27a", -9, -234, 18, 32, 8)
  paint.glow("#ffb347", 0, -218, 50, 0.4)
end

function yard.props.line(detail, clock)
  paint.line("#d9c7a0", 1.2, -78, -49, -40, -43, 0, -41, 40, -43, 78, -49)
  paint.at(0, -41, 1, function()
    if detail == "bare" then return end
    paint.shape("#f6eedb", -7, 0, 7, 0, 7, 26, 19, 32, 17, 40, -7, 35)
    paint.box("#c9503f", -7, 5, 14, 3)
    paint.box("#c9503f", -7, 11, 14, 3)
  end, math.sin(clock * 1.7) * 0.1)
  paint.box("#cf9c52", -6, -45, 2.5, 8)
  paint.box("#cf9c52", 4, -45, 2.5, 8)
end

function yard.props.bell(detail)
  paint.at(0, -38, 1, function()
    paint.line("#d9c7a0", 1.5, 0, 0, 0, 52)
    paint.oval("#7d5f2a", 0, 32, 3.5)
    paint.oval("#e2b552", 0, 14, 9)
    paint.shape("#e2b552", -9, 14, 9, 14, 14, 30, -14, 30)
    paint.limb("#fbe6a8", 2, -4, 12, -7, 25)
  end, ({ left = 0.45, right = -0.45 })[detail])
end

return yard
