-- content.yaml puts the fireflies in the garden, and runs this command when the player looks at them.
local tw = require "talewick"

tw.command("count_fireflies", {
  pure = true,
  run = function(game) game:say(game:text("counted", { count = tw.settings.count })) end,
})
