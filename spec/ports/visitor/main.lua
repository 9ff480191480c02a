-- Plays the game of `talewick new love` from outside. As the main.lua of a save folder, it runs in place of a packed
-- game's own, which it then starts. It only watches the player: each click is made by xdotool, or by spec/ports/mouse.mjs.
-- The spec puts PICTURES before it: a prefix for the paths of screenshots, or nothing.
local IS_WEB = not rawget(_G, "jit")
local MOST_SECONDS = 50

function love.errorhandler(message)
  print(debug.traceback(tostring(message)))
  print "done"
end

local layer, player = require "talewick.love", nil
local run = layer.run
function layer.run(...)
  player = run(...)
  return player
end
love.filesystem.setIdentity(love.filesystem.getIdentity(), true)
love.filesystem.load "main.lua"()

local releases, mousereleased = 0, love.mousereleased
function love.mousereleased(...)
  releases = releases + 1
  if mousereleased then mousereleased(...) end
end

local function region(id)
  for _, found in ipairs(player:regions()) do
    if found.id == id then return found end
  end
end

local function wait_for(what, is_there)
  local start = love.timer.getTime()
  while not is_there() do
    assert(love.timer.getTime() - start < MOST_SECONDS, "there is no " .. what)
    coroutine.yield()
  end
end

local function press(found)
  local x, y, before = math.floor(found.x + found.width / 2), math.floor(found.y + found.height / 2), releases
  if IS_WEB then
    print(("click %d %d"):format(x, y))
  else
    local left, top = love.window.getPosition()
    os.execute(("xdotool mousemove %d %d click 1"):format(left + x, top + y))
  end
  wait_for("click", function() return releases > before end)
  coroutine.yield()
end

local function picture(name)
  if not PICTURES then return end
  local path, start = PICTURES .. name .. ".png", love.timer.getTime()
  wait_for("time", function() return love.timer.getTime() > start + 1 end)
  if IS_WEB then
    print("picture " .. path)
    return wait_for("time", function() return love.timer.getTime() > start + 3 end)
  end
  love.graphics.captureScreenshot(function(image)
    local file = assert(io.open(path, "wb"))
    file:write(image:encode("png"):getString())
    file:close()
  end)
  coroutine.yield()
end

-- Clicks through the lines, and prints each, until a region shows while nothing else is going on.
local heard
local function settle(id)
  wait_for(id, function()
    local line = player.page == nil and player.session:line()
    if line and line ~= heard and region "line" then
      heard = line
      print("said " .. line.text)
      if line.text:find "^Raspberry!" or line.text:find "^There%." then picture(line.text:match "%a+") end
    end
    if line and region "line" then press(region "line") end
    local is_free = player.page or player.session.ended or player.session:question() or not player.session.game:view().busy
    return not line and is_free and region(id)
  end)
end

local function click(...)
  for _, id in ipairs { ... } do
    settle(id)
    press(region(id))
  end
end

local function resize(width, height)
  if IS_WEB then
    print(("resize %d %d"):format(width, height))
  else
    os.execute(("xdotool search --onlyvisible --name . windowsize %d %d"):format(width, height))
  end
  wait_for("new size", function() return love.graphics.getWidth() == width and love.graphics.getHeight() == height end)
  coroutine.yield()
end

local visit = coroutine.create(function()
  print(("window %d %d"):format(love.graphics.getDimensions()))
  picture "title"
  click "new game"
  settle "verb take"
  picture "cottage"
  click("verb take", "thing plate", "verb take", "thing hook", "verb open", "thing door")
  settle "thing frog"
  resize(700, 420)
  click("verb look", "thing fireflies", "thing frog")
  settle "option 2"
  picture "talk"
  click("option 2", "option 3", "verb give", "thing tart", "thing frog", "verb use", "thing net", "thing moon")
  settle "credits"
  picture "credits"
  print("ended " .. tostring(player.session.ended ~= nil))
  print "done"
  if not IS_WEB then love.event.quit() end
end)

local draw = love.draw
function love.draw()
  draw()
  if coroutine.status(visit) ~= "dead" then assert(coroutine.resume(visit)) end
end
