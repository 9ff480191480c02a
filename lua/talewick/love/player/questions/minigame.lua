-- The stock minigame: rub the picture `cover` off the picture `img`. One with other parameters is shown by its title
-- and help, so that the game can go on until the host draws it.
local given = require "talewick.love.ui.given"
local paint = require "talewick.love.ui.paint"
local plain = require "talewick.love.player.questions.plain"

-- The cover is a grid of cells. A click is worth a hard rub of one quarter, for those who cannot rub.
local CELLS, REACH, STROKE_NEEDED, SHARE_NEEDED = 24, 3.5, 14, 0.9

---@class tw.love.Rubbing
---@field cleared number[] for each cell, from 0 to 1
---@field x number? of the pointer in the last frame
---@field y number?

---@type table<tw.love.Event, tw.love.Rubbing>
local rubbings = setmetatable({}, { __mode = "k" })

---@param rubbing tw.love.Rubbing
---@param amount_at fun(column: number, row: number): number
---@return number share of the cover that is gone
local function rub(rubbing, amount_at)
  local total = 0
  for cell = 0, CELLS * CELLS - 1 do
    local amount = amount_at(cell % CELLS + 0.5, math.floor(cell / CELLS) + 0.5)
    rubbing.cleared[cell] = math.min(1, (rubbing.cleared[cell] or 0) + amount)
    total = total + rubbing.cleared[cell]
  end
  return total / CELLS ^ 2
end

---@param rubbing tw.love.Rubbing
---@param box tw.love.Box
---@param x number
---@param y number
---@return boolean is_clean
local function rub_by_pointer(rubbing, box, x, y)
  local stroke = math.min(20, math.sqrt((x - (rubbing.x or x)) ^ 2 + (y - (rubbing.y or y)) ^ 2))
  local at_column, at_row = (x - box[1]) / box[3] * CELLS, (y - box[2]) / box[4] * CELLS
  rubbing.x, rubbing.y = x, y
  -- The corners of a round thing are clear already, so the middle must be clean and the rest need not be.
  return rub(rubbing, function(column, row)
    if (column - CELLS / 2) ^ 2 + (row - CELLS / 2) ^ 2 > (CELLS * 0.62) ^ 2 then return 1 end
    return math.max(0, 1 - ((column - at_column) ^ 2 + (row - at_row) ^ 2) / REACH ^ 2) * stroke / STROKE_NEEDED
  end) >= SHARE_NEEDED
end

---@param rubbing tw.love.Rubbing
---@param cover tw.love.Picture
---@param box tw.love.Box
local function draw_cover(rubbing, cover, box)
  local width, height = cover.width / CELLS, cover.height / CELLS
  local quad = love.graphics.newQuad(0, 0, width, height, cover.width, cover.height)
  for cell = 0, CELLS * CELLS - 1 do
    local column, row = cell % CELLS, math.floor(cell / CELLS)
    local x, y = box[1] + column * box[3] / CELLS, box[2] + row * box[4] / CELLS
    quad:setViewport(column * width, row * height, width, height)
    love.graphics.setColor(1, 1, 1, 1 - rubbing.cleared[cell])
    love.graphics.draw(cover.image, quad, x, y, 0, box[3] / cover.width, box[4] / cover.height)
  end
end

---@param player tw.love.Player
---@param question tw.love.Event
---@param params table
---@param area tw.love.Box
---@return boolean is_clean
local function play(player, question, params, area)
  local regions, rubbing = player.screen.regions, rubbings[question] or { cleared = {} }
  local box, cover = player.pictures:fit(params.img, area), player.pictures:get(params.cover)
  local is_clean = rub_by_pointer(rubbing, box, regions.x, regions.y)
  local function click()
    rub(rubbing, function() return 0.125 end)
  end
  rubbings[question] = rubbing
  if cover and not is_clean then draw_cover(rubbing, cover, box) end
  local is_lit = not is_clean and regions:add { id = "rub", box = box, click = click }
  if is_lit and regions.focus then paint.outline(player.screen.colors.accent, box, 1.5, 5) end
  return is_clean
end

---@param player tw.love.Player
---@param question tw.love.Event
return function(player, question)
  local screen, params = player.screen, given.table(question.args.params)
  local title, help = given.text(params.title) or player:word "miniGame", given.text(params.help)
  local won = { id = "go on", label = player:word "goOn", click = player:answering(question, "won"), is_chosen = true }
  local skipped = { id = "skipped", label = player:word "skip", click = player:answering(question, "skipped") }
  if not params.img or not params.cover then
    return plain.message(player, title, help or question.args.id, { won, skipped })
  end
  local card = screen:card(title, 320, 230)
  screen:text(help or "", { card[1], card[2] - 8, card[3], 26 }, { color = screen.colors.muted })
  screen:footer(
    card,
    { play(player, question, params, { card[1], card[2] + 24, card[3], card[4] - 24 }) and won or skipped }
  )
end
