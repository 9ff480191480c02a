-- What several rooms are built from.
local paint = require "art.paint"

---@class Scene
---@field clock number
---@field camera number
---@field holds fun(flag: string): boolean

local scenery = {}

---@param scene Scene
---@param horizon number
function scenery.sky(scene, horizon)
  paint.gradient("#0b1433", "#3d5688", -8, 0, 656, horizon)
  for index = 1, 70 do
    paint.faded(
      0.55 + 0.4 * math.sin(scene.clock * 1.5 + index),
      function()
        paint.star(
          "#e8eeff",
          paint.scatter(index) * 640,
          paint.scatter(index + 90) * horizon * 0.8,
          1 + paint.scatter(index + 7) * 1.8
        )
      end
    )
  end
end

function scenery.moon(x, y)
  paint.glow("#9db8f0", x, y, 110, 0.4)
  paint.oval("#f4f1dc", x, y, 19)
  paint.oval("#dedbc4", x - 6, y - 4, 4.5)
  paint.oval("#dedbc4", x + 6, y + 7, 3)
  paint.oval("#dedbc4", x + 7, y - 8, 2)
end

---@param scene Scene
---@param moon number the x of its reflection
function scenery.sea(scene, top, bottom, moon)
  paint.gradient("#2a4677", "#10233f", -8, top, 656, bottom - top)
  for index = 1, 60 do
    local depth = paint.scatter(index + 300)
    local x = paint.scatter(index + 200) * 660 - 20 + math.sin(scene.clock * 0.7 + index) * 7
    paint.box("#7ea2d838", x, top + 2 + depth * (bottom - top - 4), 8 + depth * 26, 0.8 + depth)
  end
  for row = 0, 11 do
    local width = 10 + row * 2.5 + math.sin(scene.clock * 1.6 + row * 2.2) * 7
    paint.faded(
      0.55 - row * 0.04,
      function()
        paint.box("#f4f1dc", moon - width / 2 + math.sin(row * 5) * 5, top + 3 + row * (bottom - top) / 18, width, 1.5)
      end
    )
  end
end

---@param scene Scene
---@param y number
---@param width number of the room
function scenery.fog(scene, y, width)
  local color = scene.holds "beam" and "#b9c8e614" or "#b9c8e640"
  for index = 1, 6 do
    local x = (index / 6 * (width + 400) + scene.clock * (4 + index)) % (width + 400) - 200
    paint.haze(color, x, y + (paint.scatter(index) - 0.5) * 70, 240, 40)
  end
end

---The light of the great lamp, seen from the side as it turns.
---@param scene Scene
function scenery.beam(scene, x, y)
  local reach = math.cos(scene.clock * 0.63) * 760
  for spread = 26, 58, 16 do
    paint.blend {
      { x, y - 3, "#ffeeb060" },
      { x + reach, y - spread, "#ffeeb000" },
      { x + reach, y + spread, "#ffeeb000" },
      { x, y + 3, "#ffeeb060" },
    }
  end
  paint.glow("#ffe08a", x, y, 44, 0.7)
end

---@param color string
---@param top number
function scenery.boards(color, top)
  paint.gradient(paint.shade(color, 0.75), color, -8, top, 656, 400 - top)
  for index = -9, 9 do
    paint.line(paint.shade(color, 0.58), 1, 320 + index * 40, top, 320 + index * 58, 400)
    local share = paint.scatter(index + 40)
    local gap, y = 40 + 18 * share, top + (400 - top) * share
    paint.line(paint.shade(color, 0.62), 1, 320 + index * gap, y, 320 + (index + 1) * gap, y)
  end
end

---@param color string
function scenery.stones(color, left, top, columns, rows)
  paint.box(paint.shade(color, 0.72), left, top, columns * 44, rows * 22)
  for row = 0, rows - 1 do
    for column = 0, columns do
      local from, to = math.max(0, column - row % 2 / 2), math.min(columns, column + 1 - row % 2 / 2)
      local shade = paint.shade(color, 0.88 + math.floor(paint.scatter(row * 31 + column) * 5) / 25)
      if to > from then paint.box(shade, left + from * 44 + 1, top + row * 22 + 1, (to - from) * 44 - 2, 20, 3) end
    end
  end
end

---@param color string
function scenery.door(color, x, y, width, height)
  paint.box("#33261f", x - 5, y - 5, width + 10, height + 5, 3)
  paint.gradient(color, paint.shade(color, 0.75), x, y, width, height)
  for plank = 1, 3 do
    paint.line(paint.shade(color, 0.62), 1, x + width * plank / 4, y, x + width * plank / 4, y + height)
  end
  paint.box("#26242c", x, y + 22, width * 0.45, 5, 2)
  paint.box("#26242c", x, y + height - 30, width * 0.45, 5, 2)
  paint.oval("#e2b552", x + width - 11, y + height * 0.55, 4)
end

---@param radius number
function scenery.porthole(x, y, radius)
  paint.oval("#7d5f2a", x, y, radius + 6)
  paint.oval("#c79a45", x, y, radius + 4)
  paint.oval("#1c2c55", x, y, radius)
  paint.haze("#8fa9dca0", x, y + radius * 0.3, radius * 0.95, radius * 0.5)
  paint.star("#e8eeff", x - radius * 0.4, y - radius * 0.45, 2.5)
  paint.star("#e8eeff", x + radius * 0.45, y - radius * 0.3, 2)
  paint.line("#c79a45", 2, x - radius, y, x + radius, y)
  paint.line("#c79a45", 2, x, y - radius, x, y + radius)
end

---@param scene Scene
function scenery.lantern(scene, x, y)
  paint.box("#ffdf8c", x - 6, y - 9, 12, 18, 2)
  paint.shape("#26242c", x - 9, y - 8, x, y - 17, x + 9, y - 8)
  paint.box("#26242c", x - 8, y + 8, 16, 3)
  paint.oval("#fffbe8", x, y + 1, 2.5, 5)
  paint.glow("#ffb347", x, y, 150, 0.34 + 0.02 * math.sin(scene.clock * 9))
  paint.glow("#ffdf8c", x, y, 30, 0.6)
end

return scenery
