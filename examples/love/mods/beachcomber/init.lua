-- Fenn sells what the tide leaves him. content.yaml opens the shop; this shows off what was bought.
local tw = require "talewick"

tw.command("show_off", {
  args = { flag = "string" },
  pure = true,
  ---@param game tw.plugin.Game
  ---@param args { flag: string } the flag that holds its name
  run = function(game, args)
    game:present("toast", { text = game:get(args.flag) }, { wait = false })
    game:present("sparkle", { target = game:player(), color = "#8ff0e0", ms = 1400 })
  end,
})
