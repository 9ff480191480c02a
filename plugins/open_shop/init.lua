-- A shop that waits for the player. It only tells the story what was bought: paying is the story's own business.
local tw = require "talewick"

local TEXTS = {
  en = {
    prompt = "What will you buy?",
    buy = "Buy",
    leave = "Leave",
    unknown = "That is not for sale here.",
    too_dear = "That costs more than is in the purse.",
  },
  fr = {
    prompt = "Que voulez-vous acheter\u{A0}?",
    buy = "Acheter",
    leave = "Partir",
    unknown = "Cela n'est pas en vente ici.",
    too_dear = "Il n'y a pas assez dans la bourse.",
  },
}

---@param game tw.plugin.Game
---@return table<string, string>
local function texts_for(game) return TEXTS[game:language():lower():match "^%a+"] or TEXTS.en end

---@param game tw.plugin.Game
---@param generator string
---@return table shop
local function draw_shop(game, generator)
  local drawn, stock = game:draw(generator), {}
  for number, ware in ipairs(drawn.stock or {}) do
    local price = math.tointeger(tonumber(ware.price))
    if not price or not ware.name then error(generator .. " must give each ware a name and a whole price") end
    stock[number] = { ware = number, name = tostring(ware.name), price = price }
  end
  if #stock == 0 then error(generator .. " must give a list called stock") end
  local merchant = type(drawn.merchant) == "table" and drawn.merchant.name or drawn.merchant
  return { sign = drawn.sign, kind = drawn.kind, merchant = merchant, stock = stock }
end

---The shop travels in the question, so a save holds it with no need for storage.
---@param game tw.plugin.Game
---@param shop table
local function offer(game, shop)
  local texts = texts_for(game)
  shop.text = texts.prompt
  shop.answers = { purchased = { text = texts.buy, result = "ware" }, cancelled = { text = texts.leave } }
  return game:ask("open_shop", shop, { "purchased", "cancelled" })
end

tw.action("open_shop", {
  args = { purse = "number?", generator = "string?" },
  positional = { "purse", "generator" },
  outcomes = { "purchased", "cancelled" },
  results = { price = "integer", name = "string" },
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
    -- A host may keep a shop of its own, and say only what was paid.
    if not reply.results.ware and math.type(reply.results.price) == "integer" then
      return "purchased", { price = reply.results.price, name = tostring(reply.results.name or "") }
    end
    local ware = reply.data.stock[next(reply.results) == nil and 1 or reply.results.ware]
    if ware and ware.price <= (args.purse or ware.price) then
      return "purchased", { price = ware.price, name = ware.name }
    end
    game:say(texts_for(game)[ware and "too_dear" or "unknown"])
    return offer(game, reply.data)
  end,
})
