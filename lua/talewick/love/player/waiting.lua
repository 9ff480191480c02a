-- Under `watch`, a game that does not load shows its fault, and starts once that is mended.

local SECONDS_BETWEEN_TRIES, MARGIN = 0.5, 24

---@param err tw.Error?
local function show(err)
  local text = require("talewick.love.ui.screen").printable(tostring(err))
  love.graphics.origin()
  love.graphics.clear { 0.07, 0.1, 0.17 }
  love.graphics.setColor(1, 0.65, 0.6)
  love.graphics.printf(text, love.graphics.getFont(), MARGIN, MARGIN, love.graphics.getWidth() - 2 * MARGIN, "left")
  love.graphics.present()
  love.graphics.setColor(1, 1, 1)
end

---@return boolean
local function is_closed()
  love.event.pump()
  for name in love.event.poll() do
    if name == "quit" then return true end
  end
  return false
end

---@param open fun(): tw.love.Player?, tw.Error?
---@return tw.love.Player
return function(open)
  local player, err = open()
  if err then io.stderr:write(tostring(err), "\n") end
  while not player do
    if is_closed() then os.exit(1) end
    show(err)
    love.timer.sleep(SECONDS_BETWEEN_TRIES)
    player, err = open()
  end
  return player
end
