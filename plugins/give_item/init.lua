-- A story's way to put an item in the bag. What follows a refusal, such as a refund, is the story's own business.
local tw = require "talewick"

tw.action("give_item", {
  args = { Item = "item" },
  outcomes = { "Received", "Declined" },
  writes = { inventory = true },
  ---@param game tw.plugin.Game
  ---@param args { Item: string }
  run = function(game, args)
    if game:has(args.Item) then return "Declined" end
    game:gain(args.Item)
    return "Received"
  end,
})
