-- Under the room: the sentence line, the verbs, the bag, the players and the pages.
local app = require "app"
local figures = require "art.figures"
local icons = require "art.icons"
local paint = require "art.paint"
local room = require "screens.room"
local sentence = require "sentence"
local ui = require "ui"
local words = require "words"

local TOP, ROWS_TOP = ui.ROOM_HEIGHT, ui.ROOM_HEIGHT + 24
local BAG_LEFT, BAG_COLUMNS, BAG_CELLS = 250, 6, 12

local panel = {}
local bag_page = 0

---@param view tw.View
local function draw_verbs(view)
  for index, verb in ipairs(view.verbs) do
    local box = { 8 + (index - 1) % 3 * 78, ROWS_TOP + math.floor((index - 1) / 3) * 24, 75, 21 }
    local is_chosen = sentence.verb and sentence.verb.id == verb.id
    local choose = not view.busy and function() sentence.choose(verb) end or nil
    ui.button("verb " .. verb.id, verb.label, box, choose, { is_chosen = is_chosen })
    if view.guide and view.guide.verb == verb.id and not is_chosen then ui.beckon(box, app.clock) end
  end
end

---@param cell integer from 1
---@return number[] box
local function cell_box(cell)
  return { BAG_LEFT + (cell - 1) % BAG_COLUMNS * 36, ROWS_TOP + math.floor((cell - 1) / BAG_COLUMNS) * 36, 33, 33 }
end

---@param view tw.View
---@param item { id: string, name: string, locked: boolean }
---@param box number[]
local function draw_item(view, item, box)
  local is_hovered = not view.busy and room.offer(view, item.id, box)
  local is_held = sentence.item == item.id
  ui.plate(
    box,
    is_held and "#6b5a2e" or item.locked and "#182238" or "#2c3d63",
    (is_hovered or is_held) and ui.GOLD or ui.EDGE
  )
  local function draw()
    if not icons.draw(item.id, box[1] + box[3] / 2, box[2] + box[4] / 2) then ui.text(item.name, box, { size = 6 }) end
  end
  if item.locked then return paint.greyed(draw) end
  draw()
end

---When the bag overflows, its last cell turns the page.
---@param view tw.View
local function draw_bag(view)
  local per_page = #view.bag > BAG_CELLS and BAG_CELLS - 1 or BAG_CELLS
  if bag_page * per_page >= #view.bag then bag_page = 0 end
  for cell = 1, per_page do
    local item = view.bag[bag_page * per_page + cell]
    ui.plate(cell_box(cell), "#0e1524", "#1b2640")
    if item then draw_item(view, item, cell_box(cell)) end
  end
  if per_page < BAG_CELLS then ui.button("more", "…", cell_box(BAG_CELLS), function() bag_page = bag_page + 1 end) end
end

---@param view tw.View
local function draw_players(view)
  for index, player in ipairs(view.players) do
    local box, is_controlled = { 472, ROWS_TOP + (index - 1) * 36, 84, 33 }, player.id == view.player
    local function switch()
      sentence.clear()
      if not is_controlled then app.attempt(app.session.game:switch(player.id)) end
    end
    local can_switch = not view.busy and not view.guide
    ui.button("player " .. player.id, "", box, can_switch and switch or nil)
    if is_controlled then ui.plate(box, ui.SLATE, ui.GOLD) end
    figures.draw_portrait(player.id, app.looks_of(player.id), box[1] + 16, box[2] + 18)
    ui.text(
      player.name,
      { box[1] + 31, box[2], 50, box[4] },
      { size = 9, color = is_controlled and ui.GOLD or ui.MUTED }
    )
  end
end

---@param view tw.View
local function draw_pages(view)
  for index, page in ipairs { "map", "objectives", "menu" } do
    local is_open = page ~= "map" or not view.busy and not view.guide
    local box = { 562, ROWS_TOP + (index - 1) * 24, 70, 21 }
    ui.button(page, words.get(page), box, is_open and function() app.page = page end or nil)
  end
end

---@param view tw.View
function panel.draw(view)
  paint.gradient("#17213a", "#0d1322", 0, TOP, ui.WIDTH, ui.HEIGHT - TOP)
  paint.box("#b98f3c", 0, TOP, ui.WIDTH, 1.5)
  if not view.busy then
    ui.text(
      sentence.text(app.session.game, view, ui.hovered_target()),
      { 0, TOP + 2, ui.WIDTH, 21 },
      { size = 12, color = ui.GOLD }
    )
  end
  draw_verbs(view)
  draw_bag(view)
  draw_players(view)
  draw_pages(view)
end

return panel
