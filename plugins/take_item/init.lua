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
    -- A hook may keep it in the bag.
    return (game:lose(args.Item, args.Count) or args.Count == 0) and "Taken" or "Missing"
  end,
})
