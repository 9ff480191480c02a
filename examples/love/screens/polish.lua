-- The minigame: rub each prism of the lens with the pointer until it shines.
local app = require "app"
local icons = require "art.icons"
local paint = require "art.paint"
local questions = require "screens.questions"
local ui = require "ui"
local words = require "words"

-- How far the pointer must travel on a prism. A click is worth a third of that, for those who cannot rub.
local RUBBING_NEEDED = 60
local INNER, OUTER = 30, 92

local polish = {}
local asked, shine, last_x, last_y

---@param index integer
---@param count integer
---@return number first angle
---@return number last angle
local function angles_of(index, count)
  return (index - 1) / count * 2 * math.pi + 0.03, index / count * 2 * math.pi - 0.03
end

---@param across number from the middle of the lens
---@param down number
---@param distance number
local function rub(across, down, distance)
  local radius = math.sqrt(across ^ 2 + down ^ 2)
  if radius < INNER or radius > OUTER then return end
  local index = math.floor(math.atan2(down, across) / (2 * math.pi) * #shine) % #shine + 1
  shine[index] = math.min(1, shine[index] + distance / RUBBING_NEEDED)
end

---@param index integer
local function draw_prism(index)
  local first, last = angles_of(index, #shine)
  for ring = 0, 2 do
    local radius = INNER + 11 + ring * 20.5
    paint.arc(ring % 2 == 0 and "#8fe0ee" or "#c4f3fa", 19, 0, 0, radius, first, last)
    paint.faded(
      1 - shine[index],
      function() paint.arc(ring % 2 == 0 and "#77808a" or "#8a9199", 19, 0, 0, radius, first, last) end
    )
  end
  if shine[index] < 1 then return end
  local middle = (first + last) / 2
  paint.star("#ffffff", math.cos(middle) * 72, math.sin(middle) * 72, 6 + 2 * math.sin(app.clock * 5 + index))
end

---@return boolean is_clean
local function draw_lens()
  local is_clean = true
  paint.oval("#b98f3c", 0, 0, OUTER + 6)
  paint.oval("#5c4620", 0, 0, OUTER + 2)
  for index = 1, #shine do
    draw_prism(index)
    is_clean = is_clean and shine[index] == 1
  end
  paint.oval("#e4fbff", 0, 0, INNER - 2)
  return is_clean
end

---@param question tw.love.Event
local function begin(question)
  asked, shine = question, {}
  last_x, last_y = ui.pointer()
  for index = 1, question.args.params.prisms do
    shine[index] = 0
  end
end

---@param question tw.love.Event
function polish.draw(question)
  if question ~= asked then begin(question) end
  local left, top = ui.card(question.args.params.title, 340, 312)
  local middle_x, middle_y, x, y = left + 170, top + 164, ui.pointer()
  ui.text(question.args.params.help, { left, top + 38, 340, 16 }, { color = ui.MUTED })
  rub(x - middle_x, y - middle_y, math.min(20, math.sqrt((x - last_x) ^ 2 + (y - last_y) ^ 2)))
  last_x, last_y = x, y
  local is_hovered = ui.region {
    id = "lens",
    box = { middle_x - OUTER, middle_y - OUTER, 2 * OUTER, 2 * OUTER },
    click = function() rub(x - middle_x, y - middle_y, RUBBING_NEEDED / 3) end,
  }
  local is_clean = paint.at(middle_x, middle_y, 1, draw_lens)
  if is_hovered then icons.draw("towel", x, y, 1.4) end
  local outcome, label = is_clean and "won" or "skipped", words.get(is_clean and "go_on" or "skip")
  ui.button(
    outcome,
    label,
    { left + 123, top + 276, 94, 24 },
    questions.answering(question, outcome),
    { is_chosen = is_clean }
  )
end

return polish
