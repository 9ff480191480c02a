-- The title screen, the menu of a game that is paused, and the list of objectives.
local colors = require "talewick.love.ui.colors"
local given = require "talewick.love.ui.given"
local page = require "talewick.love.player.pages.page"
local paint = require "talewick.love.ui.paint"
local system = require "talewick.love.system"
local words = require "talewick.love.ui.words"

local menus = {}

---@param player tw.love.Player
---@return tw.love.Button
local function new_game_button(player)
  local function begin() player:new_game() end
  local question = { title = player:word "newGame", text = player:word "confirmErase", yes = begin }
  local click = given.with_id(player.slots, "auto") and player:opening("confirm", question) or begin
  return { id = "new game", label = player:word "newGame", click = click, is_chosen = not player.slots[1] }
end

---@param player tw.love.Player
---@param buttons tw.love.Button[]
---@param pages string[]
---@return tw.love.Button[] buttons with one for each page, and one that quits where a game can
local function with_pages(player, buttons, pages)
  for _, name in ipairs(pages) do
    buttons[#buttons + 1] = { id = name, label = player:word(name), click = player:opening(name) }
  end
  local quit = { id = "quit", label = player:word "quit", click = function() love.event.quit() end }
  if system.name ~= "web" then buttons[#buttons + 1] = quit end
  return buttons
end

---@param player tw.love.Player
---@param buttons tw.love.Button[]
---@param box tw.love.Box
local function draw_column(player, buttons, box)
  for index, button in ipairs(buttons) do
    player.screen:button(button.id, button.label, paint.cell(box, 1, #buttons, index), button.click, button.is_chosen)
  end
end

---@param player tw.love.Player
---@param box tw.love.Box
local function draw_languages(player, box)
  local languages = player.content.languages
  local width = math.min(box[3], #languages * 80)
  for index, code in ipairs(languages[2] and languages or {}) do
    local cell = paint.cell({ box[1] + (box[3] - width) / 2, box[2], width, box[4] }, #languages, 1, index)
    local function choose() player:set_language(code) end
    player.screen:button("language " .. code, words.language_name(code), cell, choose, code == player.language)
  end
end

---@param player tw.love.Player
function menus.title(player)
  local screen, fields = player.screen, given.table(player.content.game.titleScreen)
  local latest, buttons = player:latest_slot(), { new_game_button(player) }
  local continue = { id = "continue", label = player:word "continue", is_chosen = true }
  function continue.click() player:load(assert(latest)) end
  if latest then table.insert(buttons, 1, continue) end
  with_pages(player, buttons, { "saves", "settings", "mods" })
  local middle, top = screen.width / 2, screen.height * 0.37
  screen.regions:clear()
  local decor = fields.decor or player.view.decor
  player.pictures:backdrop(player.pictures:get(decor) and decor or fields.decor, screen:whole())
  paint.box(colors.faded(screen.colors.background, 0.2), screen:whole())
  for _, shade in ipairs { { 2, colors.faded(screen.colors.background, 0.8) }, { 0, screen.colors.accent } } do
    local style = { size = 32, color = shade[2], face = "title_font" }
    screen:text(player:title(), { 30 + shade[1], top - 110 + shade[1], screen.width - 60, 90 }, style)
  end
  draw_column(player, buttons, { middle - 85, top, 170, #buttons * 30 - 3 })
  draw_languages(player, { 20, top + #buttons * 30 + 8, screen.width - 40, 24 })
  screen:text(given.text(fields.footer) or "", { 20, screen.height - 28, screen.width - 40, 24 }, { size = 10 })
end

---@param player tw.love.Player
function menus.menu(player)
  local resume =
    { id = "resume", label = player:word "resume", click = function() player:close() end, is_chosen = true }
  local start = new_game_button(player)
  local buttons = with_pages(player, { resume }, { "saves", "backlog", "settings", "mods" })
  start.is_chosen = false
  table.insert(buttons, 6, start)
  local card = player.screen:card(player:title(), 300, #buttons * 30 - (player.content.languages[2] and 0 or 36))
  draw_column(player, buttons, { card[1] + 50, card[2], 200, #buttons * 30 - 3 })
  draw_languages(player, { card[1], card[2] + card[4] + 8, card[3], 24 })
end

---@param player tw.love.Player
---@param objectives tw.Objective[]
function menus.objectives(player, objectives)
  local screen, rows = player.screen, {}
  local function add(parent, indent)
    for _, objective in ipairs(objectives) do
      local style = { align = "left", color = objective.done and screen.colors.muted or nil }
      local text = page.text_row(player, objective.title, 310 - indent, style)
      local function draw(box)
        local x, y = box[1] + indent, box[2] + box[4] / 2
        paint.plate({ x, y - 7, 14, 14 }, screen.colors.button, screen.colors.edge)
        if objective.done then paint.tick(screen.colors.good, x + 7, y) end
        text.draw { x + 22, box[2], box[3] - indent - 22, box[4] }
      end
      if objective.parent == parent then
        rows[#rows + 1] = { height = text.height + 3, draw = draw }
        add(objective.id, math.min(indent + 20, 100))
      end
    end
  end
  add(nil, 0)
  page.of_rows(player, player:word "objectives", 360, rows)
end

return menus
