-- The card of the game's `ending`, and the credits.
local given = require "talewick.love.ui.given"
local list = require "talewick.love.ui.list"
local paint = require "talewick.love.ui.paint"
local plain = require "talewick.love.player.questions.plain"
local words = require "talewick.love.ui.words"

local PICTURE = 110

local ending = {}

---@param args table of the presentation
---@return string? verdict on the player's guess, where the ending has one and says which is right
local function verdict_of(args)
  local guess = given.table(args.guess)
  local is_judged = args.guessed ~= nil and guess.answer ~= nil
  local verdict =
    given.text(not is_judged and guess.none or is_judged and guess[args.guessed == guess.answer and "right" or "wrong"])
  return verdict
    and words.fill(verdict, { guess = given.table(guess.labels)[args.guessed or false] or args.guessed or "…" })
end

---@param player tw.love.Player
---@param question tw.love.Event
function ending.card(player, question)
  local screen, args = player.screen, given.table(question.args)
  local text, top = given.text(args.card) or "", args.image and PICTURE + 6 or 0
  local height = select(2, screen:measure(text, 12, 360))
  local card = screen:card(verdict_of(args) or player:word "theEnd", 360, top + height + 8)
  if args.image then
    paint.glow(screen.colors.accent, card[1] + card[3] / 2, card[2] + PICTURE / 2, 80, 0.5)
    player.pictures:fit(args.image, { card[1], card[2] + math.sin(player.stage.clock * 2) * 3, card[3], PICTURE })
  end
  screen:text(text, { card[1], card[2] + top, card[3], card[4] - top }, { size = 12 })
  screen:footer(card, { plain.go_on(player, question) })
end

---@param player tw.love.Player
---@param ended tw.love.Event
function ending.credits(player, ended)
  local screen, decor = player.screen, given.table(player.content.game.creditsScreen).decor
  local credits = ended.credits ~= false and given.table(player.content.game.credits) or {}
  local function height_of(index, width) return select(2, screen:measure(tostring(credits[index]), 12, width)) + 6 end
  local height = 0
  for index in ipairs(credits) do
    height = height + height_of(index, 400)
  end
  if decor then player.pictures:backdrop(decor, screen:whole()) end
  local card = screen:card(given.text(ended.title) or player:word "theEnd", 400, height)
  local function draw(index, row)
    screen:text(tostring(credits[index]), row, { size = 12, color = index > 1 and screen.colors.muted or nil })
  end
  screen.regions:add { id = "credits", box = screen:whole() }
  list(screen, { id = "credits", box = card, count = #credits, height = height_of, draw = draw })
  local go_on = { id = "go on", label = player:word "goOn", click = function() player:keep_playing() end }
  screen:footer(
    card,
    { { id = "menu", label = player:word "menu", click = player:opening "title" }, ended.keepPlaying and go_on or nil }
  )
end

return ending
