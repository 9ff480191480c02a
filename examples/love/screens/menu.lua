-- The title screen and the pause menu: slots, languages, a new game.
local app = require "app"
local paint = require "art.paint"
local ui = require "ui"
local words = require "words"

local SLOTS = { "auto", "1", "2", "3" }
local WIDTH = 400

local menu = {}

---@param name string
---@param saved tw.love.Slot?
---@param left number
---@param top number
local function draw_slot(name, saved, left, top)
  local date = saved and (saved.time and os.date("%Y-%m-%d  %H:%M", saved.time) or "") or words.get "empty"
  paint.box("#19233b", left + 14, top, WIDTH - 28, 27, 4)
  ui.text(
    name == "auto" and words.get "auto" or words.get("slot"):format(name),
    { left + 24, top, 100, 27 },
    { align = "left" }
  )
  ui.text(date, { left + 120, top, 120, 27 }, { size = 10, color = ui.MUTED, align = "left" })
  if name ~= "auto" then
    ui.button(
      "save " .. name,
      words.get "save",
      { left + 246, top + 3, 66, 21 },
      app.has_begun and function() app.save(name) end or nil
    )
  end
  ui.button("load " .. name, words.get "load", { left + 316, top + 3, 66, 21 }, saved and function() app.load(name) end)
end

---@param left number
---@param top number
local function draw_languages(left, top)
  local width = (WIDTH - 24) / #app.content.languages
  for index, language in ipairs(app.content.languages) do
    local box, style =
      { left + 14 + (index - 1) * width, top, width - 4, 24 }, { is_chosen = language == words.language() }
    ui.button("language " .. language, words.name_of(language), box, function() app.set_language(language) end, style)
  end
end

function menu.draw()
  local left, top = ui.card(app.content.game.title, WIDTH, 258)
  local saved = {}
  for _, slot in ipairs(app.session:slots()) do
    saved[slot.name] = slot
  end
  draw_languages(left, top + 50)
  for index, name in ipairs(SLOTS) do
    draw_slot(name, saved[name], left, top + 56 + index * 30)
  end
  local y = top + 218
  ui.button(
    "resume",
    words.get "resume",
    { left + 14, y, 120, 26 },
    app.has_begun and app.escape or nil,
    { is_chosen = app.has_begun }
  )
  ui.button(
    "new game",
    words.get "new_game",
    { left + 140, y, 120, 26 },
    app.new_game,
    { is_chosen = not app.has_begun }
  )
  ui.button("quit", words.get "quit", { left + 266, y, 120, 26 }, function() love.event.quit() end)
end

return menu
