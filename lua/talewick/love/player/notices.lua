-- Passing messages at the top of the room: toasts, the captions of sounds, finished jobs and warnings.
local colors = require "talewick.love.ui.colors"
local paint = require "talewick.love.ui.paint"

---@alias tw.love.NoticeKind "toast"|"caption"|"objective"|"warning"

---@class tw.love.Notice
---@field text string
---@field kind tw.love.NoticeKind
---@field seconds number that are left

local COLORS = { toast = "text", caption = "muted", objective = "good", warning = "bad" }
local MOST_SHOWN, WIDTH, TALLEST, RIGHT = 4, 250, 120, 632

local notices = {}

---@param shown tw.love.Notice[]
---@param text string
---@param kind tw.love.NoticeKind
function notices.add(shown, text, kind)
  for index = #shown, 1, -1 do
    if shown[index].text == text then table.remove(shown, index) end
  end
  shown[#shown + 1] = { text = text, kind = kind, seconds = math.min(2.5 + #text / 20, 15) }
end

---Those that there is no room for wait their turn.
---@param shown tw.love.Notice[]
---@param seconds number
function notices.update(shown, seconds)
  for index = math.min(#shown, MOST_SHOWN), 1, -1 do
    shown[index].seconds = shown[index].seconds - seconds
    if shown[index].seconds <= 0 then table.remove(shown, index) end
  end
end

---@param player tw.love.Player
---@param shown tw.love.Notice[]
function notices.draw(player, shown)
  local screen, top, size = player.screen, player.view.room and 8 or 36, 10 * player.text_size
  local question = player.session:question()
  if question and question.kind == "choice" and player.shape.is_across and player.view.room then top = 290 end
  for index = 1, math.min(#shown, MOST_SHOWN) do
    local notice = shown[index]
    local width, height = screen:measure(notice.text, size, WIDTH)
    local tick, opacity = notice.kind == "objective" and 14 or 0, math.min(1, notice.seconds * 2)
    local left, color = RIGHT - 18 - width - tick, colors.faded(screen.colors[COLORS[notice.kind]], opacity)
    height = math.min(height, TALLEST)
    paint.box(colors.faded(screen.colors.panel, 0.88 * opacity), { left, top, width + tick + 18, height + 10 }, 5)
    if tick > 0 then paint.tick(color, left + 13, top + 5 + height / 2) end
    screen:text(
      notice.text,
      { left + 9 + tick, top + 5, WIDTH, height },
      { size = size, color = color, align = "left" }
    )
    top = top + height + 14
  end
end

return notices
