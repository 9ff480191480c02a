-- The list of jobs.
local app = require "app"
local paint = require "art.paint"
local ui = require "ui"
local words = require "words"

local objectives = {}

---@param view tw.View
function objectives.draw(view)
  local height = 92 + #view.objectives * 22
  local left, top = ui.card(words.get "objectives", 360, height)
  for index, objective in ipairs(view.objectives) do
    local x, y = left + (objective.parent and 46 or 26), top + 24 + index * 22
    ui.plate({ x, y + 3, 14, 14 }, ui.SLATE, ui.EDGE)
    if objective.done then paint.tick("#9fe0a5", x + 7, y + 10) end
    ui.text(
      objective.title,
      { x + 22, y, 290, 20 },
      { align = "left", color = objective.done and ui.MUTED or ui.CREAM }
    )
  end
  ui.button("close", words.get "close", { left + 133, top + height - 36, 94, 24 }, app.escape)
end

return objectives
