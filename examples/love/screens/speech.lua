-- Lines, in a bubble over whoever speaks, and the button that skips a cutscene.
local app = require "app"
local paint = require "art.paint"
local room = require "screens.room"
local ui = require "ui"
local words = require "words"

local WIDTH = 250

local speech = {}

---@param view tw.View
---@param line tw.love.Event
---@return number[]? point over the speaker's head on the screen, if they are in sight
local function point_over_speaker(view, line)
  for _, actor in ipairs(view.actors) do
    local box = actor.character == line.speaker and room.box_of(view, actor.id)
    local middle = box and box[1] + box[3] / 2 - view.camera.x
    if box and middle > 0 and middle < ui.WIDTH then return { middle, box[2] } end
  end
end

---@param view tw.View
---@param left number
---@param right number
---@return number y of the highest head between them, which a bubble must not cover
local function highest_head(view, left, right)
  local highest = ui.ROOM_HEIGHT
  for _, actor in ipairs(view.actors) do
    local x = actor.x and actor.x - view.camera.x
    if x and x > left - 12 and x < right + 12 then highest = math.min(highest, room.box_of(view, actor.id)[2]) end
  end
  return highest
end

---@param line tw.love.Event
---@param box number[]
---@param size number
local function write(line, box, size)
  local x, y, width, height = unpack(box)
  local heading = line.name and 12 or 0
  if line.name then
    local color = paint.shade(app.looks_of(line.speaker).color, 0.55)
    ui.text(line.name, { x + 11, y + 6, WIDTH, heading }, { size = 9, color = color, align = "left" })
  end
  local text = { x + 11, y + 6 + heading, WIDTH, height - 14 - heading }
  ui.text(line.shown, text, { size = size, color = "#1d2538", align = "left", hidden = line.hidden })
  if line.hidden == "" and not line.background then
    local right, bottom = x + width - 9, y + height - 7 + math.sin(app.clock * 6)
    paint.shape("#b98f3c", right - 3, bottom - 2, right + 3, bottom - 2, right, bottom + 2)
  end
end

---@param view tw.View
---@param line tw.love.Event
---@param top number where a line with no speaker in sight goes
---@return number top for the next such line
local function draw_line(view, line, top)
  local size = line.shout and 15 or 12
  local width, height = ui.measure(line.text, size, WIDTH)
  width, height = math.max(width, ui.measure(line.name or "", 9, WIDTH), 30) + 26, height + (line.name and 26 or 14)
  local mouth, edge = point_over_speaker(view, line), app.looks_of(line.speaker).color
  local x = math.max(6, math.min(ui.WIDTH - width - 6, (mouth and mouth[1] or ui.WIDTH / 2) - width / 2))
  local y = mouth and math.max(6, highest_head(view, x, x + width) - height - 18) or top
  paint.box("#00000040", x + 1, y + 3, width, height, 9)
  paint.box(edge, x - 1.5, y - 1.5, width + 3, height + 3, 9)
  paint.box(ui.CREAM, x, y, width, height, 8)
  if mouth then
    local tip, bottom = math.max(x + 16, math.min(x + width - 16, mouth[1])), y + height
    paint.shape(edge, tip - 8, bottom, tip + 8, bottom, tip, mouth[2] - 4)
    paint.shape(ui.CREAM, tip - 6.5, bottom - 1, tip + 6.5, bottom - 1, tip, mouth[2] - 8)
  end
  write(line, { x, y, width, height }, size)
  return mouth and top or top + height + 8
end

---@param view tw.View
function speech.draw(view)
  local top = 70
  for _, line in ipairs(app.session.lines) do
    top = draw_line(view, line, top)
    if not line.background then
      ui.region { id = "line", box = { 0, 0, ui.WIDTH, ui.ROOM_HEIGHT }, click = function() app.session:advance() end }
    end
  end
  if view.skippable then
    ui.button(
      "skip",
      words.get "skip" .. " »",
      { 562, 371, 70, 21 },
      function() app.attempt(app.session.game:skip()) end
    )
  end
end

return speech
