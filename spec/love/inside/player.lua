-- Plays the stock player with the mouse, on a clock of its own. It runs inside LÖVE, in place of the usual loop.
local player = {}

local FRAME_SECONDS, MOST_FRAMES = 0.1, 2000
local FRAMES_BETWEEN_PRESENTS = 25
local app
local frame_count = 0

-- Every frame is drawn, but into one pixel unless someone is looking: there is no graphics card here.
local function draw(is_whole)
  love.graphics.origin()
  love.graphics.setScissor()
  if is_whole then
    love.graphics.clear()
  else
    love.graphics.setScissor(0, 0, 1, 1)
  end
  love.draw()
  love.graphics.setScissor()
end

function player.frame()
  for name, a, b, c, d in love.event.poll() do
    local is_input = name:find "^mouse" or name:find "^key" or name == "textinput" or name == "wheelmoved"
    if is_input then love.handlers[name](a, b, c, d) end
  end
  love.update(FRAME_SECONDS)
  draw(false)
  -- Presenting is slow here, but until then LÖVE keeps every vertex.
  frame_count = frame_count + 1
  if frame_count % FRAMES_BETWEEN_PRESENTS == 0 then love.graphics.present() end
end

function player.frames(count)
  for _ = 1, count do
    player.frame()
  end
end

function player.picture()
  local picture
  draw(true)
  love.graphics.captureScreenshot(function(pixels) picture = pixels end)
  love.graphics.present()
  return picture
end

local function each_pixel(box, visit)
  local picture = player.picture()
  local left, top = app.screen:to_window(box[1], box[2])
  local right, bottom = app.screen:to_window(box[1] + box[3], box[2] + box[4])
  for y = math.ceil(top), bottom - 1 do
    for x = math.ceil(left), right - 1 do
      visit(x, y, picture:getPixel(x, y))
    end
  end
end

-- How many pixels of that box, or of the room, are all but that colour, and their bounds on the screen.
function player.count_pixels(red, green, blue, box)
  local count, left, top, right, bottom = 0, math.huge, math.huge, 0, 0
  each_pixel(box or { 0, 0, 640, 400 }, function(x, y, r, g, b)
    if math.abs(r - red) + math.abs(g - green) + math.abs(b - blue) >= 0.03 then return end
    count, left, top, right, bottom = count + 1, math.min(left, x), math.min(top, y), math.max(right, x + 1), y + 1
  end)
  left, top = app.screen:from_window(left, top)
  right, bottom = app.screen:from_window(right, bottom)
  local function round(value) return math.floor(value + 0.5) end
  return count, count > 0 and { round(left), round(top), round(right - left), round(bottom - top) } or false
end

-- The texts that a frame writes, each followed by a bar.
function player.texts()
  local written, print, printf = {}, love.graphics.print, love.graphics.printf
  function love.graphics.print(text) written[#written + 1] = text end
  function love.graphics.printf(text) written[#written + 1] = "|" .. text .. "|" end
  draw(false)
  love.graphics.print, love.graphics.printf = print, printf
  return table.concat(written)
end

function player.move_to(x, y)
  x, y = app.screen:to_window(x, y)
  love.event.push("mousemoved", x, y, 0, 0)
  player.frame()
end

function player.click_at(x, y, button)
  x, y = app.screen:to_window(x, y)
  love.event.push("mousepressed", x, y, button or 1)
  love.event.push("mousereleased", x, y, button or 1)
  player.frame()
end

function player.press(...)
  for _, key in ipairs { ... } do
    love.event.push("keypressed", key)
    player.frame()
  end
end

-- A point of that region which is on the screen and under nothing else.
function player.find(id)
  local region = app.screen.regions:find(id)
  for _, across in ipairs(region and { 0.5, 0.1, 0.9 } or {}) do
    for _, down in ipairs { 0.5, 0.1, 0.9 } do
      local x, y = region.box[1] + region.box[3] * across, region.box[2] + region.box[4] * down
      if app.screen.regions:at(x, y) == region then return x, y end
    end
  end
end

function player.box(id) return assert(app.screen.regions:find(id), id).box end

function player.can_click(id) return player.find(id) ~= nil and app.screen.regions:find(id).click ~= nil end

function player.click(id, button)
  assert(player.can_click(id), "nothing to click for " .. id)
  local x, y = player.find(id)
  player.click_at(x, y, button)
end

-- A finger on that region, for so many frames.
function player.touch(id, frames)
  local x, y = app.screen:to_window(player.find(id))
  love.event.push("mousepressed", x, y, 1, true)
  player.frames(frames or 1)
  love.event.push("mousereleased", x, y, 1, true)
  player.frame()
end

function player.view() return app.session.game:view() end

-- Clicks through lines until `is_there()`.
function player.go_on_until(is_there)
  for _ = 1, MOST_FRAMES do
    if is_there() then return end
    if player.can_click "line" then
      player.click "line"
    else
      player.frame()
    end
  end
  error "the game never got there"
end

function player.settle()
  player.go_on_until(function()
    local view = player.view()
    local is_walking = view.player and app.session.game:position("hero").moving
    return app.session.ended or app.session.questions[1] or not view.busy and not is_walking
  end)
end

-- In a wide room, walks towards a thing until it is in sight.
local function bring_into_sight(id)
  for _ = 1, 5 do
    if player.find(id) then return end
    player.click_at(player.box(id)[1] < 0 and 30 or 610, 394)
    player.settle()
  end
end

function player.begin_action(verb, ...)
  for _, thing in ipairs { ... } do
    bring_into_sight("thing " .. thing)
  end
  player.click("verb " .. verb)
  for _, thing in ipairs { ... } do
    player.click("thing " .. thing)
  end
end

local function begin_input(word, first, second)
  if tonumber(word) then return player.click("option " .. word) end
  if word == "wait" then return player.frames((tonumber(first) or 5000) / 1000 / FRAME_SECONDS) end
  if word == "switch" then return player.click("player " .. first) end
  if word ~= "travel" then return player.begin_action(word, first, second) end
  player.click "map"
  player.click("place " .. first)
end

-- One line of a script for `talewick play`.
function player.input(line)
  local word, first, second = line:match "^(%S+)%s*(%S*)%s*%S*%s*(%S*)"
  begin_input(word, first, second ~= "" and second or nil)
  player.settle()
end

function player.rub()
  local box = player.box "rub"
  for step = 1, 600 do
    if player.can_click "go on" then break end
    local reach = box[3] * (0.3 + 0.25 * math.sin(step * 0.047))
    player.move_to(box[1] + box[3] / 2 + math.cos(step * 0.3) * reach, box[2] + box[4] / 2 + math.sin(step * 0.3) * reach)
  end
end

-- Runs the game's own main.lua, or else the stock player with these options, and gives the player.
function player.start(options)
  local layer = require "talewick.love"
  local run = layer.run
  function layer.run(...)
    app = run(...)
    return app
  end
  if options then
    layer.run("game", options)
  else
    love.filesystem.load "main.lua"()
  end
  layer.run = run
  player.frame()
  return app
end

return player
