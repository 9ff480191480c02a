-- The latest lines and choices, on a card.
local Speech = require "talewick.love.dialogue.speech"
local list = require "talewick.love.ui.list"

---@param presenter tw.love.Presenter
---@param history tw.HistoryEntry[]
---@param close function
return function(presenter, history, close)
  local screen = presenter.screen
  local card = screen:card(presenter:word "backlog", 480, 400)
  local function lay_out(index, width)
    return Speech.lay_out(presenter, history[index], { width = width, height = card[4], size = 11 })
  end
  list(screen, {
    id = "backlog",
    box = card,
    count = #history,
    from_end = true,
    height = function(index, width) return lay_out(index, width).height - 7 end,
    draw = function(index, box)
      local ink = history[index].kind == "choice" and screen.colors.accent or screen.colors.text
      lay_out(index, box[3]):draw({ box[1], box[2] - 4, box[3], box[4] }, ink)
    end,
  })
  screen:footer(card, { { id = "close", label = presenter:word "close", click = close } })
end
