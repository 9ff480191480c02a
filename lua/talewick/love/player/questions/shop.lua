-- The shop that the plugin open_shop asks for.
local given = require "talewick.love.ui.given"
local list = require "talewick.love.ui.list"
local paint = require "talewick.love.ui.paint"

local ROW, HEADING = 30, 24

---@param player tw.love.Player
---@param question tw.love.Event
---@param outcome string
---@return string
local function label_of(player, question, outcome)
  return given.text(given.table(question.args.answers, outcome).text) or player:word(outcome)
end

---@param player tw.love.Player
---@param question tw.love.Event
---@param ware { ware: integer, name: string, price: integer }
---@param row tw.love.Box
local function draw_ware(player, question, ware, row)
  local screen, x, y, width = player.screen, row[1], row[2], row[3]
  local can_pay = ware.price <= (question.args.purse or ware.price)
  local style = { align = "left", color = can_pay and screen.colors.text or screen.colors.muted }
  paint.box(screen.colors.background, { x, y, width, ROW - 3 }, 4)
  screen:text(ware.name, { x + 10, y, width - 150, ROW - 3 }, style)
  screen:text(
    tostring(ware.price),
    { x + width - 140, y, 44, ROW - 3 },
    { align = "right", color = screen.colors.accent }
  )
  paint.disc(screen.colors.accent, x + width - 87, y + 13.5, 4.5)
  local buy = can_pay and player:answering(question, "purchased", { ware = ware.ware })
  screen:button("buy " .. ware.ware, label_of(player, question, "purchased"), { x + width - 74, y + 3, 70, 21 }, buy)
end

---@param player tw.love.Player
---@param question tw.love.Event
return function(player, question)
  local screen, args = player.screen, question.args
  local card = screen:card(tostring(args.sign or args.text), 400, HEADING + #args.stock * ROW)
  local heading = { card[1], card[2] - 4, card[3], HEADING }
  if args.sign then
    screen:text(
      args.text,
      { card[1], card[2] - 4, card[3] - 100, HEADING },
      { color = screen.colors.muted, align = "left" }
    )
  end
  if args.purse then
    screen:text(player:word("purse", { n = args.purse }), heading, { align = "right", color = screen.colors.accent })
  end
  list(screen, {
    id = "shop",
    box = { card[1], card[2] + HEADING, card[3], card[4] - HEADING },
    count = #args.stock,
    height = ROW,
    draw = function(index, row) draw_ware(player, question, args.stock[index], row) end,
  })
  local leave = player:answering(question, "cancelled")
  screen:footer(card, { { id = "leave", label = label_of(player, question, "cancelled"), click = leave } })
end
