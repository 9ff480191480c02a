-- Runs a spec's code in a window of 640 by 500, where a unit is a pixel, beside a game whose pictures are plain colours.
local harness = require "spec.love.harness"
local scratch = require "spec.support.scratch"

local CONF = [[
function love.conf(settings)
  settings.identity, settings.window.width, settings.window.height = "spec", 640, 500
  settings.modules.audio, settings.modules.sound, settings.modules.joystick = false, false, false
end]]

-- paint(path, width, height, colour, margin) writes a picture, whose margin is clear.
local PRELUDE = [[
local RED, GREEN, BLUE = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }
local function paint(path, width, height, color, margin)
  local pixels, edge = love.image.newImageData(width, height), margin or 0
  pixels:mapPixel(function(x, y)
    local is_inside = x >= edge and y >= edge and x < width - edge and y < height - edge
    return color[1], color[2], color[3], is_inside and 1 or 0
  end)
  os.execute(("mkdir -p '%s/%s'"):format(love.filesystem.getSource(), path:match "^(.*)/"))
  edit(path, pixels:encode("png"):getString())
end
local function bounds(color, box) return (select(2, player.count_pixels(color[1], color[2], color[3], box))) end
local function shows(text) return player.texts():find(text, 1, true) ~= nil end
local function begin(options)
  local app = player.start(options or {})
  player.click "new game"
  player.frames(4)
  return app
end
]]

return function(code, files, home)
  local game = harness.game(PRELUDE .. code, files)
  scratch.write(game .. "/conf.lua", scratch.read(game .. "/conf.lua") .. CONF)
  return harness.start(game, { home = home, cpath = harness.INSTALLED, window = true })
end
