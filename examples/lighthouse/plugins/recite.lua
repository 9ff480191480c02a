-- Has the player say what a flag holds, such as a result that `draw` put there:
-- { custom: recite, args: { flag: saying } }. It has no words of its own, so it needs no translation.
local tw = require "talewick"

tw.command("recite", {
  args = { flag = "string" },
  pure = true,
  ---@param game tw.plugin.Game
  ---@param args { flag: string }
  run = function(game, args)
    local words = game:get(args.flag)
    if words then game:say(tostring(words)) end
  end,
})
