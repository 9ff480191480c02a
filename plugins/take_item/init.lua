-- A story's way to take an item out of the bag.
local tw = require "talewick"

tw.action("take_item", {
  args = { Item = "item" },
  outcomes = { "Taken", "Missing" },
  writes = { inventory = true },
  steps_aside = true,
  ---@param game tw.plugin.Game
  ---@param args { Item: string }
  run = function(game, args)
    if not game:has(args.Item) then return "Missing" end
    game:lose(args.Item)
    return "Taken"
  end,
})
