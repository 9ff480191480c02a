-- The plain questions: a choice, a call, a handler that failed, and any action that has no screen of its own.
local Presenter = require "talewick.love.ui.presenter"
local choices = require "talewick.love.dialogue.choices"
local colors = require "talewick.love.ui.colors"
local conversation = require "talewick.love.dialogue.conversation"
local given = require "talewick.love.ui.given"
local list = require "talewick.love.ui.list"
local paint = require "talewick.love.ui.paint"

local plain = {}

---@param player tw.love.Player
---@param question tw.love.Event
function plain.choice(player, question)
  if not player.shape.choices then return conversation.choice(player, question) end
  choices(player, question, player.shape.choices, player.shape)
end

---@param player tw.love.Player
---@param question tw.love.Event
---@return tw.love.Button
function plain.go_on(player, question)
  return { id = "go on", label = player:word "goOn", click = player:answering(question), is_chosen = true }
end

---@param player tw.love.Player
---@param question tw.love.Event
function plain.phone(player, question)
  local screen, args = player.screen, given.table(question.args)
  local card = screen:card(table.concat(given.table(args.names), ", "), 220, 90)
  local x, y = card[1] + card[3] / 2, card[2] + card[4] / 2
  love.graphics.setLineWidth(2)
  for ring = 0, 2 do
    local spread = (player.stage.clock * 0.8 + ring / 3) % 1
    love.graphics.setColor(colors.faded(screen.colors.accent, 1 - spread))
    love.graphics.arc("line", "open", x, y, 42 + spread * 34, -0.5, 0.5)
    love.graphics.arc("line", "open", x, y, 42 + spread * 34, math.pi - 0.5, math.pi + 0.5)
  end
  local icon = given.table(player.content.game.skin, "icons").phone or player:portrait_of(given.table(args.who)[1])
  if icon then player.pictures:fit(icon, { x - 35 + math.sin(player.stage.clock * 40), y - 35, 70, 70 }) end
  screen:footer(
    card,
    { { id = "pick up", label = player:word "pickUp", click = player:answering(question), is_chosen = true } }
  )
end

---@param player tw.love.Player
---@param title string
---@param text string
---@param buttons tw.love.Button[]
function plain.message(player, title, text, buttons)
  local screen, size = player.screen, 12 * player.text_size
  local card = screen:card(title, 400, select(2, screen:measure(text, size, 400)) + 8)
  screen:text(text, card, { size = size })
  screen:footer(card, buttons)
end

---@param player tw.love.Player
---@param question tw.love.Event
function plain.error(player, question)
  plain.message(player, player:word "fault", Presenter.describe(question), {
    { id = "retry", label = player:word "retry", click = player:answering(question, "retry") },
    { id = "cancel", label = player:word "cancel", click = player:answering(question, "cancel") },
  })
end

---A presentation that the host holds, and has drawn nothing for.
---@param player tw.love.Player
---@param question tw.love.Event
function plain.presentation(player, question)
  plain.message(
    player,
    question.name,
    given.text(given.table(question.args).text) or "",
    { plain.go_on(player, question) }
  )
end

---A mod may ask anything. Its outcomes are offered by name, so the game can always go on.
---@param player tw.love.Player
---@param question tw.love.Event
function plain.action(player, question)
  local screen, args, outcomes = player.screen, given.table(question.args), question.outcomes
  local text = given.text(args.text)
  local heading = text and math.min(select(2, screen:measure(text, 12, 340)) + 12, 150) or 0
  local card = screen:card(given.text(args.title) or question.key, 340, heading + #outcomes * 28 - 34)
  if text then screen:text(text, { card[1], card[2], card[3], heading - 8 }, { size = 12 }) end
  local function draw(index, row)
    local label = given.text(given.table(args.answers, outcomes[index]).text) or outcomes[index]
    screen:button(
      "outcome " .. outcomes[index],
      label,
      paint.inset(row, 2),
      player:answering(question, outcomes[index])
    )
  end
  local box = { card[1], card[2] + heading, card[3], card[4] - heading + 34 }
  list(screen, { id = "outcomes", box = box, count = #outcomes, height = 28, draw = draw })
end

return plain
