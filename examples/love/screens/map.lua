-- The chart of the island.
local app = require "app"
local paint = require "art.paint"
local questions = require "screens.questions"
local ui = require "ui"
local words = require "words"

local SPOTS = { lighthouse = { 140, 138 }, jetty = { 305, 205 } }
local COAST =
  { 70, 150, 88, 100, 140, 76, 205, 84, 250, 118, 292, 150, 300, 196, 255, 226, 190, 216, 130, 232, 84, 204 }

local map = {}

local function draw_chart()
  paint.box("#e6d6ae", 14, 44, 392, 216, 4)
  paint.box("#9dbfc0", 19, 49, 382, 206, 2)
  for wave = 0, 17 do
    local x, y = 34 + wave * 83 % 350, 60 + wave * 47 % 186
    paint.arc("#7fa6ab", 1, x, y, 5, 0.2, 2.9)
    paint.arc("#7fa6ab", 1, x + 10, y, 5, 0.2, 2.9)
  end
  paint.line("#e9dcb4", 12, COAST[#COAST - 1], COAST[#COAST], unpack(COAST))
  paint.shape("#9db878", unpack(COAST))
  paint.line("#e9dcb4", 3, 142, 138, 190, 150, 230, 180, 292, 196)
  paint.line("#7a5a3c", 8, 290, 196, 345, 208)
  paint.shape(ui.CREAM, 131, 136, 134, 98, 146, 98, 149, 136)
  paint.shape("#c9503f", 132, 122, 133, 111, 147, 111, 148, 122)
  paint.box(ui.GOLD, 135, 90, 10, 8)
  paint.shape("#c9503f", 132, 90, 140, 82, 148, 90)
  paint.star("#46606e", 366, 86, 22)
  paint.oval("#e6d6ae", 366, 86, 3)
end

---@param places tw.Place[]
---@param going fun(place: string): function
---@param close function
local function draw(places, going, close)
  local left, top = ui.card(words.get "map", 420, 304)
  paint.at(left, top, 1, draw_chart)
  for index, place in ipairs(places) do
    local spot = SPOTS[place.id] or { 76, 30 + index * 24 }
    local x, y = left + spot[1], top + spot[2] + 6
    ui.button("place " .. place.id, place.name, { x - 52, y, 104, 21 }, going(place.id), { is_chosen = place.here })
    if place.here then ui.text(words.get "here", { x - 52, y + 22, 104, 12 }, { size = 9, color = ui.NIGHT }) end
    if place.news then paint.oval("#e5533d", x + 50, y + 2, 5) end
  end
  ui.button("close", words.get "close", { left + 163, top + 269, 94, 24 }, close)
end

---@param question tw.love.Event the game's own request for a place
function map.ask(question)
  draw(
    question.args.places,
    function(place) return questions.answering(question, place) end,
    questions.answering(question, "cancel")
  )
end

---@param view tw.View
function map.browse(view)
  local function going(place)
    return function()
      app.page = nil
      app.attempt(app.session.game:travel(place))
    end
  end
  draw(view.places, going, app.escape)
end

return map
