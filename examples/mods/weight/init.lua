-- A weight limit. What is too heavy is put aside to be fetched later, since the rule that gave it may not run again.
local tw = require "talewick"

tw.data("weights", { fields = { kilos = "integer" } })

if tw.has_plugin "cove" then
  tw.patch(function(content)
    content.data.weights.driftwood, content.data.weights.club = { kilos = 2 }, { kilos = 4 }
  end)
end

---@param game tw.plugin.Game
---@return integer kilos
---@return string[] items those in the bag that weigh something
local function load_of(game)
  local kilos, items = 0, {}
  for item, weight in pairs(game:data "weights") do
    if game:has(item) then kilos, items[#items + 1] = kilos + weight.kilos * game:count(item), item end
  end
  return kilos, items
end

---@param game tw.plugin.Game
---@param item string
---@param count integer more, or fewer, than are put aside already
local function put_aside(game, item, count)
  local total = math.min((game.storage[item] or 0) + count, game:stack_limit(item) or 1)
  game.storage[item] = total > 0 and total or nil
end

tw.before("item:gain", function(game, data)
  local weight = game:data("weights", data.item)
  -- What is handed to another player is theirs to put down.
  if not weight or data.player ~= game:player() then return true end
  if load_of(game) + weight.kilos * data.count <= tw.settings.capacity then return true end
  put_aside(game, data.item, data.count)
  game:say(game:text("too_heavy", { name = game:name(data.item), item = data.item }))
  return false
end)

tw.verb("drop", {
  args = { item = "item" },
  writes = { inventory = true },
  help = "help.drop",
  completion = function(game) return (select(2, load_of(game))) end,
  run = function(game, args)
    if not game:data("weights", args.item) or not game:lose(args.item) then return game:say(game:text "no_need") end
    put_aside(game, args.item, 1)
    game:say(game:text("dropped", { name = game:name(args.item) }))
  end,
})

tw.verb("fetch", {
  args = { item = "item" },
  writes = { inventory = true },
  help = "help.fetch",
  when = function(game) return next(game.storage) end,
  completion = function(game)
    local items = {}
    for item in pairs(game.storage) do
      items[#items + 1] = item
    end
    return items
  end,
  run = function(game, args)
    if not game.storage[args.item] then return game:say(game:text "not_aside") end
    put_aside(game, args.item, -1)
    if game:gain(args.item) then game:say(game:text("fetched", { name = game:name(args.item) })) end
  end,
})
