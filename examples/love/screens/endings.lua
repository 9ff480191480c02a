-- The parcel that Gran brings home, and the credits.
local app = require "app"
local icons = require "art.icons"
local paint = require "art.paint"
local questions = require "screens.questions"
local ui = require "ui"
local words = require "words"

local endings = {}

---@param question tw.love.Event
function endings.parcel(question)
  local args = question.args
  local verdict = not args.guessed and args.guess.none or args.guessed == "cap" and args.guess.right or args.guess.wrong
  local left, top = ui.card(verdict, 360, 236)
  paint.glow(ui.GOLD, left + 180, top + 94, 80, 0.5)
  icons.draw("cap", left + 180, top + 94 + math.sin(app.clock * 2) * 3, 3.4)
  ui.text(args.card, { left + 24, top + 142, 312, 44 }, { size = 12 })
  ui.button(
    "go on",
    words.get "go_on",
    { left + 125, top + 196, 110, 26 },
    questions.answering(question),
    { is_chosen = true }
  )
end

---An ending with `keepPlaying` goes on from a save of itself.
local function keep_playing()
  if app.attempt(app.session:save "auto") then app.load "auto" end
end

function endings.credits()
  local credits = app.content.game.credits
  local left, top = ui.card(words.get "the_end", 420, 110 + #credits * 26)
  for index, credit in ipairs(credits) do
    local style = index == 1 and { size = 15 } or { color = ui.MUTED }
    ui.text(credit, { left + 16, top + 22 + index * 26, 388, 26 }, style)
  end
  local can_go_on, y = app.session.ended.keepPlaying, top + 68 + #credits * 26
  local menu = { left + (can_go_on and 95 or 155), y, 110, 26 }
  ui.button("menu", words.get "menu", menu, function() app.page = "menu" end)
  if can_go_on then ui.button("go on", words.get "go_on", { left + 215, y, 110, 26 }, keep_playing) end
end

return endings
