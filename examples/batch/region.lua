-- A whole region from one seed, as Markdown: its towns, their shops, and what people say there.
--
--   ./dev run run examples/batch/region.lua SEED [TOWNS]
local tw = require "talewick"

local SHOPS_BY_SIZE = { hamlet = 1, village = 2, ["market town"] = 4 }
local RUMOURS = 3

local seed, towns = arg[1] or "wick", math.tointeger(tonumber(arg[2] or 5))
assert(towns and towns > 0, "usage: region.lua SEED [TOWNS]")

local engine = assert(tw.new())
assert(engine:load(tw.tables.file "shop", tw.tables.file "rumour", arg[0]:match "(.-)[^/]*$" .. "tables/region.yaml"))

---Each part has a seed of its own, so adding a town, or a shop to one, leaves all the others as they were.
---@param generator string
---@param part string
---@param options tw.DrawOptions
---@return fun(): any
local function each(generator, part, options)
  options.seed = seed .. "/" .. part
  return engine:each(generator, options)
end

---@param name string
local function describe_town(name)
  local town = each("region.town", name, {})()
  print(("\n## %s\n\nA %s, known for %s.\n"):format(name, town.size, town.fame))
  for shop in each("table.shop", name .. "/shops", { count = SHOPS_BY_SIZE[town.size] }) do
    print(("- **%s**, %s. %s For sale: %s."):format(shop.sign, shop.kind, shop.merchant.trait, shop.stock))
  end
  print "\nPeople say:\n"
  for rumour in each("table.rumour", name .. "/rumours", { count = RUMOURS, unique = true }) do
    print("- " .. rumour.rumour)
  end
end

print("# " .. each("region.name", "name", {})())
for name in each("region.town.name", "towns", { count = towns, unique = true }) do
  describe_town(name)
end
