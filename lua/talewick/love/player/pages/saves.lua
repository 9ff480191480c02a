-- The save slots.
local given = require "talewick.love.ui.given"
local page = require "talewick.love.player.pages.page"
local paint = require "talewick.love.ui.paint"

local USUAL_SLOTS, MOST_SLOTS = 3, 99
-- The words of the slots that the game and F5 write.
local OWN = { auto = "autosave", quick = "quickSave" }

---@param player tw.love.Player
---@return string[] names the numbered ones, and any other that holds a save
local function slot_names(player)
  local names, is_listed = { "auto" }, { auto = true }
  for number = 1, math.min(given.number(given.table(player.content.game.saves).slots, USUAL_SLOTS), MOST_SLOTS) do
    names[#names + 1], is_listed[tostring(number)] = tostring(number), true
  end
  for _, slot in ipairs(player.slots) do
    if not is_listed[slot.id] then names[#names + 1] = slot.id end
  end
  return names
end

---@param player tw.love.Player
---@param name string
---@param box tw.love.Box
local function draw_slot(player, name, box)
  local screen, saved, x, y, width = player.screen, given.with_id(player.slots, name), box[1], box[2], box[3]
  local label = OWN[name] and player:word(OWN[name]) or tonumber(name) and player:word("slot", { n = name }) or name
  local date = saved and os.date("%Y-%m-%d  %H:%M", saved.time or 0) or player:word "emptySlot"
  local function save() player:save(name) end
  local question = { title = label, text = player:word "confirmOverwrite", yes = save }
  paint.box(screen.colors.background, { x, y, width, 27 }, 4)
  screen:text(label, { x + 10, y, 116, 27 }, { align = "left" })
  screen:text(tostring(date), { x + 130, y, 110, 27 }, { size = 10, color = screen.colors.muted, align = "left" })
  if name ~= "auto" then
    local click = player.has_begun and (saved and player:opening("confirm", question) or save)
    screen:button("save " .. name, player:word "save", { x + width - 140, y + 3, 66, 21 }, click)
  end
  screen:button(
    "load " .. name,
    player:word "load",
    { x + width - 70, y + 3, 66, 21 },
    saved and function() player:load(name) end
  )
end

---@param player tw.love.Player
return function(player)
  local rows = {}
  for index, name in ipairs(slot_names(player)) do
    rows[index] = { height = 30, draw = function(box) draw_slot(player, name, box) end }
  end
  page.of_rows(player, player:word "saves", 410, rows)
end
