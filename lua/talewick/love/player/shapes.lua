-- Where the parts of the screen go. The room is always at the top left; the panel is below it or beside it, whichever
-- lets the room be larger.
local Screen = require "talewick.love.ui.screen"

---@class tw.love.Shape
---@field width number
---@field height number
---@field panel tw.love.Box?
---@field sentence tw.love.Box?
---@field verbs tw.love.Box?
---@field verb_rows integer?
---@field bag tw.love.Box?
---@field bag_cells integer[]? columns and rows
---@field players tw.love.Box?
---@field pages tw.love.Box
---@field is_across boolean? whether the players and the pages stand in rows, and not in columns
---@field choices tw.love.Box?
---@field least_choices number?

---@type tw.love.Shape
local TALL = {
  width = 640,
  height = 500,
  panel = { 0, 400, 640, 100 },
  sentence = { 0, 402, 640, 21 },
  verbs = { 8, 424, 234, 69 },
  verb_rows = 3,
  bag = { 250, 424, 213, 69 },
  bag_cells = { 6, 2 },
  players = { 471, 424, 84, 69 },
  pages = { 562, 424, 70, 69 },
  choices = { 2, 150, 555, 348 },
  least_choices = 95,
}

---@type tw.love.Shape
local WIDE = {
  width = 810,
  height = 400,
  panel = { 640, 0, 170, 400 },
  sentence = { 0, 376, 640, 24 },
  verbs = { 648, 8, 156, 147 },
  verb_rows = 6,
  bag = { 648, 163, 156, 156 },
  bag_cells = { 4, 4 },
  players = { 648, 326, 156, 33 },
  pages = { 648, 366, 156, 27 },
  is_across = true,
  choices = { 6, 6, 628, 274 },
}

---@type tw.love.Shape
local STORY = { width = 640, height = 400, pages = { 484, 8, 148, 22 }, is_across = true }

---@param player tw.love.Player
---@return tw.love.Shape
return function(player)
  if not player.view.room then return STORY end
  local is_wide = Screen.scale_for(WIDE.width, WIDE.height) > Screen.scale_for(TALL.width, TALL.height)
  return is_wide and not player.is_editing and WIDE or TALL
end
