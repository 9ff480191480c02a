-- An adventure's lines, in a bubble over whoever speaks. One who is out of sight has a portrait instead.
local Speech = require "talewick.love.dialogue.speech"
local Stage = require "talewick.love.player.stage.stage"
local colors = require "talewick.love.ui.colors"
local paint = require "talewick.love.ui.paint"

local USUAL_WIDTH, MARGIN, TAIL = 280, 6, 16
local WIDTH, HEIGHT = Stage.SCREEN[3], Stage.SCREEN[4]

---@param player tw.love.Player
---@param line tw.love.Event
---@return number[]? point over the speaker's head on the screen, if they are in sight
local function point_over_speaker(player, line)
  for _, actor in ipairs(player.view.actors) do
    local box = actor.character == line.speaker and not line.offscreen and player.stage.boxes[actor.id]
    local x = box and actor.x - player.stage.camera
    if box and x > 0 and x < WIDTH then return { x, box[2] } end
  end
  return nil
end

---@param player tw.love.Player
---@param left number
---@param right number
---@return number y of the highest head between them, which a bubble must not cover
local function highest_head(player, left, right)
  local highest = HEIGHT
  for _, actor in ipairs(player.view.actors) do
    local box = player.stage.boxes[actor.id]
    local x = box and actor.x - player.stage.camera
    if box and x > left - 12 and x < right + 12 then highest = math.min(highest, box[2]) end
  end
  return highest
end

---@param player tw.love.Player
---@param line tw.love.Event
---@param mouth number[]?
---@return tw.love.Speech speech which is wide only if it would be tall otherwise
local function lay_out(player, line, mouth)
  local room = { width = USUAL_WIDTH + (mouth and 0 or 70), height = HEIGHT - 80, size = 12, has_portrait = not mouth }
  local speech = Speech.lay_out(player, line, room)
  if speech.height <= 130 then return speech end
  room.width = WIDTH - 8 * MARGIN
  return Speech.lay_out(player, line, room)
end

---@param box tw.love.Box
---@param mouth number[]?
---@param paper tw.love.Color
---@param edge tw.love.Color
local function draw_bubble(box, mouth, paper, edge)
  local bottom = box[2] + box[4]
  paint.box(colors.faded(colors.BLACK, 0.25), { box[1] + 1, box[2] + 3, box[3], box[4] }, 9)
  paint.box(edge, paint.inset(box, -1.5), 9)
  paint.box(paper, box, 8)
  if not mouth or mouth[2] < bottom + 10 then return end
  local tip = math.max(box[1] + 16, math.min(box[1] + box[3] - 16, mouth[1]))
  paint.shape(edge, tip - 8, bottom, tip + 8, bottom, tip, mouth[2] - 3)
  paint.shape(paper, tip - 6.5, bottom - 1, tip + 6.5, bottom - 1, tip, mouth[2] - 7)
end

---@param player tw.love.Player
---@param lines tw.love.Event[]
return function(player, lines)
  local screen, placed = player.screen, {}
  for _, line in ipairs(lines) do
    local mouth = point_over_speaker(player, line)
    local speech = lay_out(player, line, mouth)
    local x =
      math.max(MARGIN, math.min(WIDTH - speech.width - MARGIN, (mouth and mouth[1] or WIDTH / 2) - speech.width / 2))
    local y = mouth and math.max(MARGIN, highest_head(player, x, x + speech.width) - speech.height - TAIL) or 70
    local box = { x, y, speech.width, speech.height }
    paint.place_apart(box, placed, MARGIN)
    draw_bubble(box, mouth, screen.colors.paper, player:color_of(line.speaker))
    speech:draw(box, screen.colors.ink)
  end
  if not player.session:line() then return end
  local function advance() player.session:advance() end
  screen.regions:add { id = "line", box = Stage.SCREEN, click = advance, is_ground = true }
end
