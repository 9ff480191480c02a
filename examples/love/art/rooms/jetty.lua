local paint = require "art.paint"
local scenery = require "art.scenery"

local jetty = { props = {} }

---@param scene Scene
local function headland(scene)
  paint.shape("#101c30", -8, 128, 60, 118, 146, 124, 176, 146, 215, 164, 250, 172, -8, 184)
  paint.shape("#2c5148", -8, 126, 60, 116, 146, 122, 162, 135, 110, 133, 60, 129, -8, 138)
  paint.shape("#c3c8d6", 92, 124, 97, 62, 113, 62, 118, 124)
  paint.shape("#a8433c", 93.3, 108, 94.4, 94, 115.6, 94, 116.7, 108)
  paint.shape("#a8433c", 95.5, 81, 96.5, 68, 113.5, 68, 114.5, 81)
  paint.box(scene.holds "lit" and "#ffe9a8" or "#56648a", 99, 48, 12, 13)
  paint.box("#6d3433", 93, 60, 24, 3)
  paint.dome("#6d3433", 105, 49, 8)
  paint.shape("#6f7890", 122, 125, 122, 112, 133, 104, 144, 112, 144, 125)
  paint.box("#ffd27a", 130, 114, 5, 6)
  if scene.holds "beam" then scenery.beam(scene, 105, 54) end
end

local function pier()
  for x = 110, 510, 100 do
    paint.box("#3a2a20", x, 284, 11, 24, 3)
    if x < 500 then paint.line("#8f7c58", 1.5, x + 6, 290, x + 30, 297, x + 56, 299, x + 82, 297, x + 106, 290) end
  end
  paint.shape("#2c2019", 520, 305, 526, 311, 570, 400, 560, 400)
  paint.blend { { -8, 305, "#5c4636" }, { 520, 305, "#5c4636" }, { 562, 400, "#80603f" }, { -8, 400, "#80603f" } }
  for plank = 0, 19 do
    paint.line("#3a2a20", 1.2, plank * 27, 305, plank * 31.5 - 42, 400)
  end
  paint.shape("#223a44", -8, 215, 22, 226, 52, 262, 74, 306, 46, 350, 30, 400, -8, 400)
  for step = 0, 6 do
    paint.box(paint.shade("#77808f", 0.6 + step * 0.06), -8, 262 + step * 16, 36 + step * 4, 12, 3)
  end
end

local function tackle()
  paint.box("#8a6238", 268, 298, 34, 24, 2)
  paint.line("#5c3d24", 1.5, 268, 310, 302, 310)
  paint.arc("#c9ccd6", 1.2, 239, 299, 11, math.pi, 2 * math.pi)
  paint.shape("#8d9bb0", 226, 299, 252, 299, 248, 322, 230, 322)
  paint.oval("#3d475c", 239, 299, 13, 3)
  paint.limb("#3a2a20", 6, 176, 308, 176, 196)
  paint.line("#3a2a20", 4, 176, 200, 202, 200, 202, 210)
end

---@param scene Scene
function jetty.behind(scene)
  scenery.sky(scene, 160)
  scenery.moon(420, 66)
  scenery.sea(scene, 160, 400, 420)
  headland(scene)
  scenery.fog(scene, 175, 640)
  pier()
  tackle()
end

---@param scene Scene
function jetty.before(scene) scenery.lantern(scene, 202, 224) end

function jetty.props.bollard()
  paint.oval("#00000040", 0, 0, 17, 4)
  paint.box("#2b2a33", -9, -30, 18, 30, 2)
  paint.box("#4a4958", -13, -36, 26, 10, 5)
  paint.box("#3d3c48", -13, -5, 26, 6, 2)
end

function jetty.props.rope()
  for coil = 0, 2 do
    paint.limb(coil == 1 and "#b8a47c" or "#d9c7a0", 4, -11, -4 - coil * 4, 11, -6 - coil * 4)
  end
end

function jetty.props.ferry(_, clock)
  paint.haze("#ffd27a50", 0, 8, 80, 14)
  paint.at(0, math.sin(clock * 1.4) * 1.5, 1, function()
    for puff = 0, 2 do
      local rise = (clock * 0.3 + puff / 3) % 1
      paint.faded(
        1 - rise,
        function() paint.haze("#dfe6f5", 18 + rise * 30, -82 - rise * 36, 9 + rise * 16, 8 + rise * 10) end
      )
    end
    paint.box("#f0a030", 8, -78, 17, 30)
    paint.box("#26242c", 8, -80, 17, 6)
    paint.line("#d9c7a0", 2, -44, -26, -44, -74)
    paint.box("#d5d6dc", -34, -52, 82, 30, 3)
    paint.box("#a8493d", -38, -55, 90, 5, 2)
    for window = 0, 4 do
      paint.box("#f5b73c", -28 + window * 15, -45, 9, 10, 2)
    end
    paint.shape("#2f7a78", -72, -30, 68, -24, 60, 0, -52, 0)
    paint.shape("#b5483e", -57, -7, 62, -7, 60, 0, -52, 0)
    paint.line("#f0a030", 2.5, -72, -30, 68, -24)
    paint.arc("#f6eedb", 3, 30, -16, 4.5)
    paint.glow("#ffdf8c", -44, -74, 14, 1)
    paint.glow("#ffb347", 4, -40, 70, 0.1)
  end, math.sin(clock) * 0.02)
end

return jetty
