local paint = require "art.paint"
local scenery = require "art.scenery"

local lamp = { props = {} }

local function lantern_room()
  for x = -4, 660, 108 do
    paint.box("#232a3d", x - 4, 20, 8, 230)
    paint.blend {
      { x + 20, 20, "#ffffff10" },
      { x + 50, 20, "#ffffff10" },
      { x + 22, 240, "#ffffff00" },
      { x + 6, 240, "#ffffff00" },
    }
  end
  paint.box("#232a3d", -8, 128, 656, 4)
  paint.oval("#b98f3c", 320, -8, 440, 52)
  paint.oval("#1b2030", 320, -11, 440, 52)
  paint.gradient("#7d3a36", "#52282b", -8, 240, 656, 66)
  paint.box("#b98f3c", -8, 237, 656, 5)
  for x = 10, 640, 27 do
    paint.oval("#a5574c", x, 250, 1.6)
    paint.oval("#6d3433", x, 297, 1.6)
  end
  scenery.boards("#5d6577", 305)
  paint.oval("#00000030", 320, 312, 90, 12)
end

local function furniture()
  paint.box("#4d3423", 82, 197, 54, 108, 3)
  paint.gradient("#0f0c12", "#2a2024", 88, 203, 42, 64)
  paint.line("#d9c7a0", 1.5, 104, 214, 104, 267)
  paint.arc("#c79a45", 2.5, 109, 214, 6)
  paint.box("#5c3d24", 173, 280, 10, 32)
  paint.shape("#7a5436", 152, 256, 204, 256, 210, 284, 146, 284)
  paint.shape("#f6eedb", 157, 252, 178, 255, 199, 252, 203, 277, 178, 280, 153, 277)
  for row = 0, 3 do
    paint.line("#8c8c96", 1, 160, 259 + row * 5, 174, 261 + row * 5)
  end
  paint.line("#a8493d", 1.5, 178, 255, 178, 286)
  paint.shape("#0d0f18", 18, 312, 76, 312, 66, 390, -8, 390)
  for step = 0, 3 do
    paint.shape(
      paint.shade("#7a5436", 1 - step * 0.2),
      62 - step * 14,
      314,
      73 - step * 14,
      314,
      63 - step * 17,
      388,
      50 - step * 17,
      388
    )
  end
  paint.line("#b98f3c", 3, 78, 312, 78, 278, 14, 278, 14, 312)
  paint.box("#7a5436", 518, 300, 44, 16, 2)
  paint.box("#6f5526", 262, 238, 116, 9, 3)
  paint.box("#57431f", 270, 247, 9, 62)
  paint.box("#57431f", 361, 247, 9, 62)
end

---@param scene Scene
function lamp.behind(scene)
  scenery.sky(scene, 190)
  scenery.moon(160, 84)
  scenery.sea(scene, 190, 240, 160)
  lantern_room()
  furniture()
end

---@param scene Scene
function lamp.before(scene)
  if not scene.holds "lit" then return end
  paint.glow("#ffb347", 320, 200, 300, 0.2)
  paint.glow("#fff2c0", 320, 155, 46, scene.holds "polished" and 0.6 or 0.25)
end

function lamp.props.fog(_, clock)
  for index = 0, 7 do
    paint.haze("#b9c8e660", -320 + index * 92 + math.sin(clock * 0.3 + index) * 30, -50 + index % 3 * 22, 170, 46)
  end
end

function lamp.props.beam()
  for _, side in ipairs { -1, 1 } do
    for spread = 40, 100, 30 do
      local far = -190 + side * 400
      paint.blend {
        { -190, -55, "#ffe9a040" },
        { far, -35 - spread, "#ffeeb008" },
        { far, -35 + spread, "#ffeeb008" },
        { -190, -15, "#ffe9a040" },
      }
    end
  end
end

function lamp.props.lens(detail, clock)
  local light, dark = "#9fd8e6", "#4a97b5"
  if detail == "salty" then
    light, dark = "#939ca6", "#727d8b"
  end
  for ring = 0, 12 do
    local half = 65 * math.sqrt(1 - ((ring - 6) / 7.4) ^ 2)
    paint.box(dark, -half, -166 + ring * 12.6, 2 * half, 12, 5)
    paint.box(light, -half + 4, -165 + ring * 12.6, 2 * half - 8, 5, 2.5)
  end
  local eye = tonumber(detail) and math.sin(clock * 1.2) * 24 or 0
  for ring = 0, 4 do
    paint.oval(ring % 2 == 0 and light or dark, eye, -85, 36 - ring * 7)
  end
  paint.arc("#c79a45", 3, eye, -85, 37)
  paint.dome("#c79a45", 0, -168, 16)
  paint.box("#c79a45", -42, -171, 84, 6, 3)
  paint.box("#c79a45", -46, -5, 92, 6, 3)
  for speck = 1, detail == "salty" and 40 or 0 do
    paint.oval("#e8ecef90", (paint.scatter(speck) - 0.5) * 84, -14 - paint.scatter(speck + 50) * 140, 1 + speck % 3)
  end
end

function lamp.props.burner(detail, clock)
  paint.shape("#8a6a34", -24, 6, -8, -10, 8, -10, 24, 6)
  paint.oval("#c79a45", 0, -17, 25, 11)
  paint.oval("#f0d48a", -9, -20, 7, 3)
  paint.box("#8a6a34", -8, -33, 16, 8, 2)
  if detail ~= "empty" then
    paint.box("#f6eedb", -4, -43, 8, 11, 2)
    paint.box("#c9503f", -4, -38, 8, 2)
  end
  if detail ~= "lit" then return end
  local sway = math.sin(clock * 9) * 2
  paint.oval("#ff9a3c", 0, -47, 8)
  paint.shape("#ff9a3c", -7.5, -50, sway, -72, 7.5, -50)
  paint.oval("#fff2c0", 0, -48, 4, 7)
  paint.glow("#ffb347", 0, -50, 50, 0.35)
end

function lamp.props.lever(detail)
  paint.at(0, -8, 1, function()
    paint.limb("#c9ccd6", 5, 0, 0, 0, -50)
    paint.oval("#d9483b", 0, -52, 7.5)
  end, detail == "down" and 0.95 or -0.05)
  paint.dome("#2b2a33", 0, 2, 17)
  paint.oval("#c79a45", 0, -7, 3)
end

function lamp.props.moth(_, clock)
  local span = 2 + 3 * math.abs(math.sin(clock * 16))
  paint.oval("#f1e3c2", -span, -5, span, 3.5)
  paint.oval("#f1e3c2", span, -5, span, 3.5)
  paint.oval("#6b4a30", 0, -4, 1.3, 4)
end

return lamp
