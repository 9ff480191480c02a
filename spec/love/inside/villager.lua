-- Plays examples/rpg by its keys, on a clock of its own. It runs inside LÖVE, in place of the usual loop.
local villager = {}

local FRAME_SECONDS, MOST_FRAMES = 0.05, 600
local held, written = {}, {}

local function draw()
  written = {}
  love.graphics.origin()
  love.draw()
  love.graphics.present()
end

function villager.pass(seconds)
  for _ = 1, seconds / FRAME_SECONDS do
    love.update(FRAME_SECONDS)
  end
end

-- All the text on the screen, a line for each piece.
function villager.screen()
  draw()
  return table.concat(written, "\n")
end

-- Presses a key, and waits for the line that follows to be written out.
function villager.press(key)
  love.keypressed(key)
  villager.pass(2)
  return villager.screen()
end

function villager.walk_to(x, y)
  local player = require("world").player
  for _ = 1, MOST_FRAMES do
    held = { left = player.x > x + 5, right = player.x < x - 5 }
    if not held.left and not held.right then held = { up = player.y > y + 5, down = player.y < y - 5 } end
    if not (held.left or held.right or held.up or held.down) then break end
    love.update(FRAME_SECONDS)
  end
  held = {}
  return player.y
end

function villager.visit(name)
  local thing = require("world").things[name]
  villager.walk_to(thing.x, thing.y + 40)
  return villager.screen()
end

function villager.start()
  function love.keyboard.isDown(key) return held[key] end
  for _, name in ipairs { "print", "printf" } do
    local plain = love.graphics[name]
    love.graphics[name] = function(text, ...)
      written[#written + 1] = type(text) == "table" and text[2] or text
      plain(text, ...)
    end
  end
  love.load()
  villager.pass(0.1)
end

return villager
