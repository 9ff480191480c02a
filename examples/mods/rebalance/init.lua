-- A patch can compute its change, and reaches what other mods have added too.
local tw = require "talewick"

tw.patch(function(content)
  for _, script in ipairs(content.game.scripts or {}) do
    local pause = script.id == "foghorn" and script["do"][1]
    if pause then pause.wait = pause.wait * 2 end
  end
end)
