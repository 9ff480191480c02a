-- A shop that waits for the player. It only tells the story what was bought: paying is the story's own business.
local tw = require "talewick"


---@param game tw.plugin.Game
---@param generator string
---@return table shop
local function draw_shop(game, generator)
  local drawn, stock = game:draw(generator), {}
  for number, ware in ipairs(drawn.stock or {}) do
    local price = math.tointeger(tonumber(ware.price))
    if not price or not ware.name then error(generator .. " must give each ware a name and a whole price") end
    local count = ware.count and (math.tointeger(tonumber(ware.count)) or error(generator .. " must give whole counts"))
    stock[number] = { ware = number, name = tostring(ware.name), price = price, item = ware.item, count = count }
  end
  if #stock == 0 then error(generator .. " must give a list called stock") end
  local merchant = type(drawn.merchant) == "table" and drawn.merchant.name or drawn.merchant
  return { sign = drawn.sign, kind = drawn.kind, merchant = merchant, stock = stock }
end

---The shop travels in the question, so a save holds it with no need for storage.
---@param game tw.plugin.Game
---@param shop table
local function offer(game, shop)
  shop.text = game:text "prompt"
  shop.answers = { purchased = { text = game:text "buy", result = "ware" }, cancelled = { text = game:text "leave" } }
  return game:ask("open_shop", shop, { "purchased", "cancelled" })
end

---@param ware table?
---@param count any as the host gave it
---@param purse number?
---@return string? id of the text that says why it cannot be bought
local function objection_to(ware, count, purse)
  if not ware or math.type(count) ~= "integer" or count < 1 then return "unknown" end
  local most = ware.count or math.maxinteger // math.max(math.abs(ware.price), 1)
  if count > most then return "too_many" end
  return purse and ware.price * count > purse and "too_dear" or nil
end

tw.action("open_shop", {
  args = { purse = "number?", generator = "string?" },
  positional = { "purse", "generator" },
  outcomes = { "purchased", "cancelled" },
  results = { price = "integer", name = "string", count = "integer?", item = "string?" },
  pure = true,
  steps_aside = true,
  ---@param game tw.plugin.Game
  ---@param args { purse: number?, generator: string? }
  run = function(game, args)
    local shop = draw_shop(game, args.generator or "table.shop.priced")
    shop.purse = args.purse
    return offer(game, shop)
  end,
  ---@param game tw.plugin.Game
  ---@param args { purse: number? }
  ---@param reply tw.plugin.Reply
  resume = function(game, args, reply)
    if reply.outcome == "cancelled" then return "cancelled", { price = 0, name = "" } end
    local results, count = reply.results, reply.results.count or 1
    -- A host may keep a shop of its own, and say only what was paid.
    if not results.ware and math.type(results.price) == "integer" and math.type(count) == "integer" then
      return "purchased", { price = results.price, name = tostring(results.name or ""), count = results.count }
    end
    local ware = reply.data.stock[next(results) == nil and 1 or results.ware]
    local objection = objection_to(ware, count, args.purse)
    if not objection then
      local sold = (ware.item or ware.count or results.count) and count
      return "purchased", { price = ware.price * count, name = ware.name, item = ware.item, count = sold }
    end
    game:say(game:text(objection))
    return offer(game, reply.data)
  end,
})
