-- A library: it brings the verb, and any mod can fill `recipes` from its content.yaml.
local api = require "api"
local tw = require "talewick"

-- An item is named in `needs` once for each that it takes.
tw.data("recipes", { fields = { needs = "item[]", gives = "item" } })

tw.verb("craft", {
  args = { recipe = "string" },
  writes = { inventory = true },
  help = "help",
  completion = api.possible,
  ---@param game tw.plugin.Game
  ---@param args { recipe: string }
  run = function(game, args)
    local recipe = game:data("recipes", args.recipe)
    if not recipe then return game:say(game:text("unknown", args)) end
    local name, item, count = game:name(recipe.gives), api.lack(game, recipe)
    if item then return game:say(game:text("lacking", { name = name, item = game:name(item), count = count })) end
    if not api.has_room(game, recipe) then return game:say(game:text("enough", { name = name })) end
    for _, needed in ipairs(recipe.needs) do
      game:lose(needed)
    end
    if game:gain(recipe.gives) then game:say(game:text("made", { name = name })) end
    game:emit("crafted", args)
  end,
})
