-- Each pull brings the rope up by one die's worth of yards. The tally is kept in storage, so it is saved.
local tw = require "talewick"

tw.command("haul", {
  args = { prize = "item", depth = "integer" },
  writes = { inventory = true },
  run = function(game, args)
    game.storage.yards = (game.storage.yards or 0) + game:roll "1d6"
    if game.storage.yards < args.depth then
      game:say(string.format("%d of %d yards. My arms have opinions.", game.storage.yards, args.depth))
    else
      game:gain(args.prize)
      game:say("Up it comes: a snarl of weed, and in it one " .. game:name(args.prize) .. ".")
    end
  end,
})
