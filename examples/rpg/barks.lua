-- The guard mutters every few seconds.
local world = require "world"

local barks, SECONDS_BETWEEN = {}, 4
local silence = 0

function barks.update(session, seconds)
  silence = session:is_running "guard" and 0 or silence + seconds
  if silence > SECONDS_BETWEEN then assert(session:start("GuardBark", { channel = "guard" })) end
end

function barks.draw(session)
  local line, guard = session:line "guard", world.things.Guard
  if line then love.graphics.print(line.shown, guard.x + 24, guard.y - 10) end
end

return barks
