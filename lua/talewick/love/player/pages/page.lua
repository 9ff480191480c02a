-- What the pages are built from: a card of rows with a button that closes it, and the small pages that ask one thing.
local list = require "talewick.love.ui.list"
local paint = require "talewick.love.ui.paint"
local plain = require "talewick.love.player.questions.plain"

local page = {}

---@param player tw.love.Player
---@return tw.love.Button
function page.close(player)
  return { id = "close", label = player:word "close", click = function() player:close() end }
end

---@param player tw.love.Player
---@param title string
---@param width number
---@param rows { height: number, draw: fun(box: tw.love.Box) }[]
function page.of_rows(player, title, width, rows)
  local height = 0
  for _, row in ipairs(rows) do
    height = height + row.height
  end
  local card = player.screen:card(title, width, height)
  list(player.screen, {
    id = title,
    box = card,
    count = #rows,
    height = function(index) return rows[index].height end,
    draw = function(index, box) rows[index].draw(box) end,
  })
  player.screen:footer(card, { page.close(player) })
end

---@param player tw.love.Player
---@param text string
---@param width number the least that it will have
---@param style tw.love.TextStyle
---@return { height: number, draw: fun(box: tw.love.Box) }
function page.text_row(player, text, width, style)
  local height = select(2, player.screen:measure(text, style.size or 11, width)) + 6
  return { height = height, draw = function(box) player.screen:text(text, box, style) end }
end

---@param player tw.love.Player
---@param button tw.love.Button
---@return { height: number, draw: fun(box: tw.love.Box) }
function page.button_row(player, button)
  local function draw(box) player.screen:button(button.id, button.label, paint.inset(box, 2), button.click) end
  return { height = 28, draw = draw }
end

---@param player tw.love.Player
---@param question { title: string, text: string, yes: function }
function page.confirm(player, question)
  local function yes()
    player:close()
    question.yes()
  end
  plain.message(player, question.title, question.text, {
    { id = "yes", label = player:word "yes", click = yes },
    { id = "no", label = player:word "no", click = function() player:close() end },
  })
end

---@class tw.love.Prompt
---@field title string
---@field text string so far
---@field done fun(text: string)

---@param player tw.love.Player
---@param prompt tw.love.Prompt
function page.prompt(player, prompt)
  local screen = player.screen
  local card = screen:card(prompt.title, 340, 28)
  local function done()
    player:close()
    prompt.done(prompt.text)
  end
  paint.plate(card, screen.colors.background, screen.colors.accent)
  screen:text(
    prompt.text .. (player.clock % 1 < 0.5 and "|" or ""),
    paint.inset(card, 6),
    { size = 12, align = "left" }
  )
  screen:footer(
    card,
    { { id = "go on", label = player:word "ok", click = done, is_chosen = true }, page.close(player) }
  )
end

return page
