-- Beside the room: the sentence line, the verbs, the bag, the players, and the buttons of the pages.
local colors = require "talewick.love.ui.colors"
local given = require "talewick.love.ui.given"
local paint = require "talewick.love.ui.paint"

local GREYING = [[
vec4 effect(vec4 color, Image image, vec2 at, vec2 pixel) {
  vec4 texel = Texel(image, at) * color;
  return vec4(vec3(0.17 + (texel.r + texel.g + texel.b) * 0.1), texel.a);
}]]

local panel = {}
local greying ---@type love.Shader?

---@param player tw.love.Player
function panel.sentence(player)
  local screen, box = player.screen, assert(player.shape.sentence)
  local text = player:can_act() and player.sentence:text(screen.regions.lit and screen.regions.lit.target) or ""
  if text == "" then return end
  local width = math.min(screen:measure(text, 12, box[3]) + 24, box[3])
  if player.shape.is_across then
    paint.box(colors.faded(screen.colors.panel, 0.85), { box[1] + (box[3] - width) / 2, box[2], width, box[4] - 3 }, 10)
  end
  screen:text(text, { box[1], box[2], box[3], 21 }, { size = 12, color = screen.colors.accent })
end

---After the game's own verbs come a hint, if no item gives them, and the verbs of mods.
---@param player tw.love.Player
---@return tw.love.Button[]
local function verb_buttons(player)
  local game, buttons = player.session.game, {}
  for index, verb in ipairs(player.view.verbs) do
    local function choose() player.sentence:choose(verb.id) end
    buttons[index] =
      { id = "verb " .. verb.id, label = verb.label, click = choose, is_chosen = player.sentence.verb == verb.id }
  end
  if not player.content.game.hintItem and given.table(player:room().hints)[1] then
    buttons[#buttons + 1] =
      { id = "hint", label = player:word "hint", click = function() player:attempt(game:hint()) end }
  end
  if player.has_more_verbs then
    buttons[#buttons + 1] = { id = "more", label = player:word "more", click = player:opening "more" }
  end
  return buttons
end

---@param player tw.love.Player
function panel.verbs(player)
  local buttons, guide, shape = verb_buttons(player), player.view.guide, player.shape
  local columns = math.max(2, math.ceil(#buttons / shape.verb_rows))
  local rows = math.max(math.ceil(#buttons / columns), math.min(shape.verb_rows, 5))
  for index, button in ipairs(buttons) do
    local box = paint.cell(assert(shape.verbs), columns, rows, index)
    player.screen:button(button.id, button.label, box, player:can_act() and button.click, button.is_chosen)
    if guide and "verb " .. guide.verb == button.id and not button.is_chosen then
      player.screen:beckon(box, player.clock)
    end
  end
end

---@param player tw.love.Player
---@param item { id: string, name: string, icon: string?, locked: boolean }
---@param box tw.love.Box
local function draw_icon(player, item, box)
  love.graphics.push "all"
  if item.locked then
    greying = greying or love.graphics.newShader(GREYING)
    love.graphics.setShader(greying)
  end
  if player.pictures:get(item.icon) then
    player.pictures:fit(item.icon, paint.inset(box, 2))
  else
    player.screen:text(item.name, paint.inset(box, 1), { size = 8 })
  end
  love.graphics.pop()
end

---@param player tw.love.Player
---@param item { id: string, name: string, icon: string?, count: integer?, locked: boolean }
---@param box tw.love.Box
local function draw_item(player, item, box)
  local screen, theme = player.screen, player.screen.colors
  local is_lit, is_held = player.sentence:offer(item.id, box), player.sentence.item == item.id
  local fill = colors.between(theme.button, is_held and theme.accent or item.locked and theme.panel or theme.edge, 0.4)
  paint.plate(box, fill, (is_lit or is_held) and theme.accent or theme.edge)
  draw_icon(player, item, box)
  if not item.count then return end
  local width = screen:measure(tostring(item.count), 8, 99) + 5
  local badge = { box[1] + box[3] - width, box[2] + box[4] - 11, width, 11 }
  paint.box(theme.accent, badge, 4)
  screen:text(tostring(item.count), badge, { size = 8, color = theme.panel })
end

---When the bag overflows, its last cell turns the page.
---@param player tw.love.Player
---@param bag table[]
function panel.bag(player, bag)
  local screen, columns, rows = player.screen, player.shape.bag_cells[1], player.shape.bag_cells[2]
  local per_page = #bag > columns * rows and columns * rows - 1 or columns * rows
  local pages = math.max(1, math.ceil(#bag / per_page))
  local page = (screen.scrolled.bag or 0) % pages
  for cell = 1, columns * rows do
    local box, item = paint.cell(assert(player.shape.bag), columns, rows, cell), bag[page * per_page + cell]
    paint.plate(box, colors.between(screen.colors.panel, screen.colors.background, 0.5), screen.colors.button)
    if cell > per_page then
      screen:button("bag", ("%d/%d"):format(page + 1, pages), box, function() screen.scrolled.bag = page + 1 end)
    elseif item then
      draw_item(player, item, box)
    end
  end
end

---@param player tw.love.Player
---@param box tw.love.Box
---@param count integer
---@param index integer
---@param least integer rows of a column, which is filled from its foot
---@return tw.love.Box
local function place_in(player, box, count, index, least)
  if player.shape.is_across then return paint.cell(box, count, 1, index) end
  return paint.cell(box, 1, math.max(count, least), index + math.max(least - count, 0))
end

---@param player tw.love.Player
---@param players { id: string, name: string }[]
function panel.players(player, players)
  local screen = player.screen
  for index, each in ipairs(players[2] and players or {}) do
    local box, portrait =
      place_in(player, assert(player.shape.players), #players, index, 2), player:portrait_of(each.id)
    local is_controlled = each.id == player.view.player
    local function switch()
      player.sentence:clear()
      if not is_controlled then player:attempt(player.session.game:switch(each.id)) end
    end
    screen:button("player " .. each.id, "", box, player:can_act() and not player.view.guide and switch)
    if is_controlled then paint.plate(box, screen.colors.button, screen.colors.accent) end
    local side = player.pictures:get(portrait) and math.min(box[4], box[3] * 0.4) or 0
    if side > 0 then player.pictures:fit(portrait, paint.inset({ box[1], box[2], side, box[4] }, 2)) end
    local style = { size = 9, color = is_controlled and screen.colors.accent or screen.colors.muted }
    screen:text(each.name, { box[1] + side, box[2], box[3] - side - 1, box[4] }, style)
  end
end

---@param player tw.love.Player
function panel.pages(player)
  local view, pages = player.view, {}
  if given.table(view.places)[1] then pages[1] = "map" end
  if given.table(view.objectives)[1] then pages[#pages + 1] = "objectives" end
  if not view.room then pages[1] = "backlog" end
  pages[#pages + 1] = "menu"
  for index, page in ipairs(pages) do
    local can_open = page ~= "map" or player:can_act() and not view.guide
    local box = place_in(player, player.shape.pages, #pages, index, 3)
    player.screen:button(page, player:word(page), box, can_open and player:opening(page))
  end
end

---@param player tw.love.Player
function panel.draw(player)
  local box, theme = assert(player.shape.panel), player.screen.colors
  paint.box(theme.panel, box)
  local rule = player.shape.is_across and { box[1], 0, 1.5, box[4] } or { 0, box[2], box[3], 1.5 }
  paint.box(colors.between(theme.accent, theme.panel, 0.3), rule)
  player:part "sentence"
  player:part("verbs", player.view.verbs)
  player:part("bag", player.view.bag)
  player:part("players", player.view.players)
  panel.pages(player)
end

return panel
