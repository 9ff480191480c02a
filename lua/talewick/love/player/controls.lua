-- LÖVE's input callbacks, as methods of the player.
local given = require "talewick.love.ui.given"
local utf8 = require "utf8"

---@class tw.love.Player
local Controls = {}

local LONGEST_PROMPT = 200

---@param player tw.love.Player
local function escape(player)
  if player.page then return player:close() end
  if player.input:click { "close", "leave" } then return end
  if player.sentence.verb or player.sentence.item then return player.sentence:clear() end
  if not player.session.game:skip() then player:open "menu" end
end

---@param player tw.love.Player
local function load_quickly(player)
  player:read_slots()
  if given.with_id(player.slots, "quick") then return player:load "quick" end
  player:tell(player:word "noQuickSave")
end

---@param page string
---@return fun(player: tw.love.Player)
local function toggling(page)
  return function(player)
    if player.page == page then return player:close() end
    if not player.page then player:open(page) end
  end
end

---@type table<string, fun(player: tw.love.Player)>
local KEYS = {
  escape = escape,
  h = toggling "backlog",
  f2 = function(player) player:toggle_editor() end,
  f5 = function(player) player:save "quick" end,
  f9 = load_quickly,
  f11 = function(player) player:set("fullscreen", not player.settings:get "fullscreen") end,
}

---@param player tw.love.Player
---@return tw.love.Prompt?
local function prompt_of(player) return player.page == "prompt" and player.pages[#player.pages].subject or nil end

---@param key string
function Controls:keypressed(key)
  local prompt = prompt_of(self)
  if self.is_editing then
    if not self.editor:key(key) and (key == "f2" or key == "escape") then self:toggle_editor() end
  elseif prompt and key == "backspace" then
    prompt.text = prompt.text:sub(1, (utf8.offset(prompt.text, -1) or 1) - 1)
  elseif
    prompt
    and (key == "return" or key == "kpenter")
    and not self.screen.regions:find(self.screen.regions.focus)
  then
    self.input:click { "go on" }
  elseif KEYS[key] then
    KEYS[key](self)
  elseif not (prompt and key == "space") then
    self.input:key(key)
  end
end

---@param text string
function Controls:textinput(text)
  local prompt = prompt_of(self)
  if prompt and #prompt.text < LONGEST_PROMPT then prompt.text = prompt.text .. text end
end

---@param x number
---@param y number
function Controls:mousemoved(x, y)
  self.input:move(x, y)
  if self.is_editing then self.editor:move(self.screen:from_window(x, y)) end
end

---@param x number
---@param y number
---@param button integer
---@param is_touch boolean?
function Controls:mousepressed(x, y, button, is_touch)
  local across, down = self.screen:from_window(x, y)
  if self.is_editing then return self.editor:press(across, down, button) end
  self.input:press(x, y, button, is_touch)
end

---@param x number
---@param y number
function Controls:mousereleased(x, y)
  if self.is_editing then return self.editor:release() end
  self.input:release(x, y)
end

---@param _ number
---@param up number
function Controls:wheelmoved(_, up) self.input:wheel(up) end

return Controls
