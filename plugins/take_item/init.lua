-- A story's way to take an item out of the bag.
local tw = require "talewick"

tw.action("take_item", {
  args = { Item = "item", Count = "integer?" },
  outcomes = { "Taken", "Missing" },
  writes = { inventory = true },
  steps_aside = true,
  ---@param game tw.plugin.Game
  ---@param args { Item: string, Count: integer? }
  run = function(game, args)
    if game:count(args.Item) < (args.Count or 1) then return "Missing" end
    game:lose(args.Item, args.Count)
    return "Taken"
  end,
})
