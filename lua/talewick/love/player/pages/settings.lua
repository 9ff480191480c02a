-- The page of settings, and the list of mods with theirs.
local Presenter = require "talewick.love.ui.presenter"
local Settings = require "talewick.love.player.settings"
local files = require "talewick.love.files"
local page = require "talewick.love.player.pages.page"
local system = require "talewick.love.system"

local CONTROL, STEPPER, MODS_WIDTH = 130, 28, 440

---@class tw.love.Control
---@field id string
---@field label string
---@field setting table with a `type`, and perhaps `min`, `max` and `choices`
---@field value any
---@field change fun(value: any)

local pages = {}

---@param control tw.love.Control
---@param step 1|-1
---@return any value one step away, or nothing at the end of its range
local function stepped(control, step)
  local setting = control.setting
  for index, choice in ipairs(setting.choices or {}) do
    if choice == control.value then return setting.choices[index + step] end
  end
  local range = setting.type == "number" and setting.min and setting.max and setting.max - setting.min
  return Settings.parse(setting, tostring(control.value + step * (range and range / 10 or 1)))
end

---@param player tw.love.Player
---@param control tw.love.Control
---@return function click
local function editing(player, control)
  if control.setting.type == "boolean" then
    return function() control.change(not control.value) end
  end
  local function done(text)
    local value = Settings.parse(control.setting, text)
    if value ~= nil then return control.change(value) end
    player:tell(player:word("unfit", { value = text }), "warning")
  end
  return player:opening("prompt", { title = control.label, text = tostring(control.value), done = done })
end

---@param player tw.love.Player
---@param control tw.love.Control
---@param box tw.love.Box
local function draw_control(player, control, box)
  local screen, kind = player.screen, control.setting.type
  local shown = kind == "boolean" and player:word(control.value and "on" or "off") or tostring(control.value)
  local has_steps = control.setting.choices or kind == "integer" or kind == "number"
  local x, y, side = box[1] + box[3] - CONTROL, box[2] + (box[4] - 23) / 2, has_steps and STEPPER + 3 or 0
  screen:text(control.label, { box[1], box[2], box[3] - CONTROL - 8, box[4] }, { align = "left" })
  local click = not control.setting.choices and editing(player, control)
  screen:button(control.id, shown, { x + side, y, CONTROL - 2 * side, 23 }, click, control.value == true)
  for step = -1, has_steps and 1 or -2, 2 do
    local value = stepped(control, step --[[@as 1|-1]])
    local button = { step < 0 and x or x + CONTROL - STEPPER, y, STEPPER, 23 }
    local id, label = (step < 0 and "less " or "more ") .. control.id, step < 0 and "-" or "+"
    screen:button(id, label, button, value ~= nil and function() control.change(value) end)
  end
end

---@param player tw.love.Player
---@param control { id: string, label: string, setting: table, value: any }
---@return { height: number, draw: fun(box: tw.love.Box) }
local function control_row(player, control)
  local whole = control --[[@as tw.love.Control]]
  function whole.change(value) player:set(control.id, value) end
  return { height = 28, draw = function(box) draw_control(player, whole, box) end }
end

---@param player tw.love.Player
function pages.settings(player)
  local rows = {}
  for _, setting in ipairs(Settings.STOCK) do
    local name = setting.name
    local control = { id = name, label = player:word(name), setting = setting, value = player.settings:get(name) }
    -- A page has a button of its own for the full screen, and a browser grants it to no other.
    if name ~= "fullscreen" or system.name ~= "web" then rows[#rows + 1] = control_row(player, control) end
  end
  page.of_rows(player, player:word "settings", 360, rows)
end

---@param player tw.love.Player
---@param plugin tw.Plugin
---@param rows table[]
local function add_mod(player, plugin, rows)
  local theme = player.screen.colors
  local function add(text, size, color)
    rows[#rows + 1] = page.text_row(player, text, MODS_WIDTH - 26, { size = size, color = color, align = "left" })
  end
  local state = plugin.status ~= "loaded" and " (" .. player:word "broken" .. ")" or ""
  add(plugin.name .. (plugin.version and " " .. plugin.version or "") .. state, 13, theme.accent)
  if plugin.description then add(plugin.description, 10, theme.muted) end
  for _, problem in ipairs(plugin.problems) do
    add(Presenter.describe(problem), 9, theme.bad)
  end
  for _, setting in ipairs(plugin.status == "loaded" and plugin.settings or {}) do
    local id, label = plugin.name .. "." .. setting.name, setting.description or setting.name
    rows[#rows + 1] = control_row(player, { id = id, label = label, setting = setting, value = setting.value })
  end
end

---A game's own plugins are no mods, and are listed only for their settings or their faults.
---@param player tw.love.Player
---@param plugins tw.Plugin[]
function pages.mods(player, plugins)
  local rows, own = {}, player.session.path .. "/"
  for _, plugin in ipairs(plugins) do
    local is_mod = not plugin.shipped and plugin.path:sub(1, #own) ~= own
    if is_mod or plugin.settings[1] or plugin.problems[1] then add_mod(player, plugin, rows) end
  end
  rows[1] = rows[1] or page.text_row(player, player:word "noMods", MODS_WIDTH, {})
  if system.name ~= "web" then
    local where = player:word("modsFolder", { folder = files.real_path "mods" })
    rows[#rows + 1] = page.text_row(player, where, MODS_WIDTH - 26, { size = 9, color = player.screen.colors.muted })
  end
  page.of_rows(player, player:word "mods", MODS_WIDTH, rows)
end

return pages
