-- Passing messages at the top of the room: toasts, the captions of sounds, finished jobs and warnings.
local paint = require "art.paint"
local ui = require "ui"

local COLORS = { toast = ui.CREAM, sound = "#a9c7ee", done = "#9fe0a5", warning = "#ffa799" }
local MOST_SHOWN, WIDTH = 4, 250

local notices = {}
local shown = {}

---@param text any
---@param kind "toast"|"sound"|"done"|"warning"
function notices.add(text, kind)
  text = tostring(text)
  shown[#shown + 1] = { text = text, kind = kind, seconds = 2.5 + #text / 20 }
  if #shown > MOST_SHOWN then table.remove(shown, 1) end
end

---@param problem { message: string, file: string?, line: integer? }
function notices.warn(problem)
  local place = problem.file and problem.file .. (problem.line and ":" .. problem.line or "") .. ": " or ""
  io.stderr:write(place, problem.message, "\n")
  notices.add(ui.printable(place .. problem.message), "warning")
end

---@param seconds number
function notices.update(seconds)
  for index = #shown, 1, -1 do
    shown[index].seconds = shown[index].seconds - seconds
    if shown[index].seconds <= 0 then table.remove(shown, index) end
  end
end

function notices.draw()
  local top = 8
  for _, notice in ipairs(shown) do
    local width, height = ui.measure(notice.text, 10, WIDTH)
    local tick = notice.kind == "done" and 14 or 0
    local left = ui.WIDTH - 26 - width - tick
    paint.faded(math.min(1, notice.seconds * 2), function()
      paint.box("#121a2be0", left, top, width + tick + 18, height + 10, 5)
      if tick > 0 then paint.tick(COLORS.done, left + 13, top + 5 + height / 2) end
      ui.text(
        notice.text,
        { left + 9 + tick, top + 5, WIDTH, height },
        { size = 10, color = COLORS[notice.kind], align = "left" }
      )
    end)
    top = top + height + 14
  end
end

return notices
