-- A command that only shows something: { "custom": "sparkle", "args": { "target": "chest", "ms": 600 } }
local tw = require "talewick"

tw.command("sparkle", {
  pure = true,
  ---@param game tw.plugin.Game
  ---@param args { ms: number?, target: string? } and whatever else the host understands
  run = function(game, args)
    args.ms = args.ms or 1200
    game:present("sparkle", args)
  end,
})
