-- A mod that depends on this one gets these with `require "crafting.api"`.
local api = {}

---@alias crafting.Recipe { needs: string[], gives: string }

---@param game tw.plugin.Game
---@param recipe crafting.Recipe
---@return string? item the first that the bag has too few of
---@return integer? count how many of it the recipe takes
function api.lack(game, recipe)
  local counts = {}
  for _, item in ipairs(recipe.needs) do
    counts[item] = (counts[item] or 0) + 1
  end
  for _, item in ipairs(recipe.needs) do
    if game:count(item) < counts[item] then return item, counts[item] end
  end
  return nil
end

---@param game tw.plugin.Game
---@param recipe crafting.Recipe
---@return boolean
function api.has_room(game, recipe) return game:count(recipe.gives) < (game:stack_limit(recipe.gives) or 1) end

---@param game tw.plugin.Game
---@return string[] ids of the recipes that can be made now
function api.possible(game)
  local ids = {}
  for id, recipe in pairs(game:data "recipes") do
    if not api.lack(game, recipe) and api.has_room(game, recipe) then ids[#ids + 1] = id end
  end
  return ids
end

return api
