-- The plain questions: a choice, a call, a handler that failed, and any action that has no screen of its own.
local app = require "app"
local icons = require "art.icons"
local paint = require "art.paint"
local ui = require "ui"
local words = require "words"

local questions = {}

---@param question tw.love.Event
---@param answer integer|string|nil
---@param results table?
---@return function click
function questions.answering(question, answer, results)
  return function() app.attempt(app.session:answer(question, answer, results)) end
end

---The options cover the panel, and grow upwards if there are many.
---@param question tw.love.Event
function questions.choice(question)
  local count, can_choose = #question.options, false
  local row = math.min(21, math.max(16, 88 / count), (ui.HEIGHT - 12) / count)
  local top = math.min(ui.ROOM_HEIGHT, ui.HEIGHT - 12 - row * count)
  ui.region { id = "veil", box = { 0, top, ui.WIDTH, ui.HEIGHT - top } }
  paint.gradient("#17213a", "#0d1322", 0, top, ui.WIDTH, ui.HEIGHT - top)
  paint.box("#b98f3c", 0, top, ui.WIDTH, 1.5)
  for number, option in ipairs(question.options) do
    local y, click = top + 7 + (number - 1) * row, option.enabled and questions.answering(question, number) or nil
    local is_lit = ui.region { id = "option " .. number, box = { 8, y, 548, row }, click = click } and click
    local color = is_lit and ui.GOLD or not click and "#4b587a" or option.seen and ui.MUTED or ui.CREAM
    if is_lit then paint.box(ui.SLATE, 8, y, 548, row, 4) end
    paint.star(color, 20, y + row / 2, 4)
    ui.text(option.text, { 32, y, 520, row }, { size = 12, color = color, align = "left" })
    can_choose = can_choose or option.enabled
  end
  if not can_choose then ui.button("go on", words.get "go_on", { 562, 448, 70, 21 }, questions.answering(question)) end
  ui.button("menu", words.get "menu", { 562, 472, 70, 21 }, function() app.page = "menu" end)
end

---@param question tw.love.Event
function questions.phone(question)
  local left, top = ui.card(table.concat(question.args.names, ", "), 240, 170)
  local x, y = left + 120, top + 84
  for ring = 0, 2 do
    local spread = (app.clock * 0.8 + ring / 3) % 1
    paint.faded(1 - spread, function()
      paint.arc(ui.GOLD, 2, x, y, 30 + spread * 34, -0.5, 0.5)
      paint.arc(ui.GOLD, 2, x, y, 30 + spread * 34, math.pi - 0.5, math.pi + 0.5)
    end)
  end
  icons.draw("radio", x + math.sin(app.clock * 40), y, 2.4)
  ui.button(
    "pick up",
    words.get "pick_up",
    { x - 55, top + 130, 110, 26 },
    questions.answering(question),
    { is_chosen = true }
  )
end

---@param question tw.love.Event
function questions.fault(question)
  local place = question.file and ("%s:%s\n"):format(question.file, question.line or 1) or ""
  local message = ui.printable(place .. question.message)
  local height = math.min(select(2, ui.measure(message, 11, 400)), 360)
  local left, top = ui.card(words.get "fault", 440, height + 100)
  ui.text(message, { left + 20, top + 46, 400, height }, { align = "left" })
  for index, answer in ipairs { "retry", "cancel" } do
    ui.button(
      answer,
      words.get(answer),
      { left - 15 + index * 120, top + height + 62, 110, 24 },
      questions.answering(question, answer)
    )
  end
end

---A mod may ask anything. Its outcomes are offered by name, so the game can always go on.
---@param question tw.love.Event
function questions.outcomes(question)
  local text = type(question.args) == "table" and question.args.text
  local left, top = ui.card(question.key, 320, 90 + #question.outcomes * 28)
  if type(text) == "string" then ui.text(text, { left + 16, top + 40, 288, 36 }, {}) end
  for index, outcome in ipairs(question.outcomes) do
    ui.button(
      "outcome " .. outcome,
      outcome,
      { left + 60, top + 52 + index * 28, 200, 24 },
      questions.answering(question, outcome)
    )
  end
end

return questions
