-- A story's way to put an item in the bag. What follows a refusal, such as a refund, is the story's own business.
local tw = require "talewick"

---@param game tw.plugin.Game
---@return boolean
local function is_bag_full(game)
  local capacity = game:get "bag_capacity"
  -- Reading a variable that no story declares is an error, whose message is not a number either.
  if type(capacity) ~= "number" then capacity = select(2, pcall(game.variable, game, "bag_capacity")) end
  return type(capacity) == "number" and #game:inventory() + 1 > capacity
end

tw.action("give_item", {
  args = { Item = "item", Count = "integer?" },
  outcomes = { "Received", "Declined" },
  writes = { inventory = true },
  ---@param game tw.plugin.Game
  ---@param args { Item: string, Count: integer? }
  run = function(game, args)
    local had, limit = game:count(args.Item), game:stack_limit(args.Item)
    if had == 0 and is_bag_full(game) then return "Declined" end
    -- Gaining an item again would clear its mark of use.
    if had > 0 and not limit and game:is_used(args.Item) then return "Declined" end
    if limit and (args.Count or 1) > limit - had then return "Declined" end
    game:gain(args.Item, args.Count)
    return game:count(args.Item) > had and "Received" or "Declined"
  end,
})
