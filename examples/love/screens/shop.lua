-- The shop that the plugin open_shop asks for.
local paint = require "art.paint"
local questions = require "screens.questions"
local ui = require "ui"
local words = require "words"

local WIDTH, ROW = 400, 30

local shop = {}

---@param left number
---@param top number
local function draw_awning(left, top)
  for stripe = 0, 15 do
    local color = stripe % 2 == 0 and "#c9503f" or ui.CREAM
    paint.box(color, left - 8 + stripe * 26, top - 22, 26, 18)
    paint.oval(color, left + 5 + stripe * 26, top - 4, 13, 9)
  end
end

---@param question tw.love.Event
---@param ware { ware: integer, name: string, price: integer }
---@param left number
---@param top number
local function draw_ware(question, ware, left, top)
  local can_pay = ware.price <= (question.args.purse or ware.price)
  local buy = can_pay and questions.answering(question, "purchased", { ware = ware.ware }) or nil
  paint.box("#19233b", left + 14, top, WIDTH - 28, ROW - 3, 4)
  ui.text(ware.name, { left + 24, top, 230, ROW - 3 }, { align = "left", color = can_pay and ui.CREAM or ui.MUTED })
  ui.text(tostring(ware.price), { left + 240, top, 44, ROW - 3 }, { align = "right", color = ui.GOLD })
  paint.oval("#b9772e", left + 295, top + 13.5, 6)
  paint.oval("#e8a94f", left + 295, top + 13.5, 4.3)
  ui.button("buy " .. ware.ware, question.args.answers.purchased.text, { left + 312, top + 3, 70, 21 }, buy)
end

---@param question tw.love.Event
function shop.draw(question)
  local args = question.args
  local height = 108 + #args.stock * ROW
  local left, top = ui.card(tostring(args.sign or args.text), WIDTH, height)
  draw_awning(left, top)
  if args.sign then ui.text(args.text, { left, top + 38, WIDTH, 16 }, { color = ui.MUTED }) end
  for index, ware in ipairs(args.stock) do
    draw_ware(question, ware, left, top + 32 + index * ROW)
  end
  local bottom = top + height - 36
  if args.purse then
    ui.text(words.get("purse"):format(args.purse), { left + 24, bottom, 200, 24 }, { align = "left", color = ui.GOLD })
  end
  ui.button(
    "leave",
    args.answers.cancelled.text,
    { left + 292, bottom, 94, 24 },
    questions.answering(question, "cancelled")
  )
end

return shop
