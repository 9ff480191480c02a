-- novel.lua FOLDER CHOICES: opens a novel, plays it, and loads and saves it again and again.
-- It prints one line of figures, as bench/peers/novel.cjs does. Times are processor time, in seconds.
local tw = require "talewick"

local LOADS, REPEATS = 200, 5
local folder, choices = arg[1], tonumber(arg[2])

---@return number bytes the most that this process has held
local function peak_bytes()
  local status <close> = assert(io.open "/proc/self/status")
  return tonumber(status:read("a"):match "VmHWM:%s*(%d+)") * 1024
end

---@param count integer
---@param work fun(number: integer)
---@return number seconds for each
local function timed(count, work)
  collectgarbage()
  local start = os.clock()
  for number = 1, count do
    work(number)
  end
  return (os.clock() - start) / count
end

---@return tw.Game
---@return tw.Event first
local function open()
  local engine <close> = assert(tw.new())
  local game = assert(engine:play(folder, { seed = 1 }))
  return game, (assert(game:next()))
end

local idle, game, event = peak_bytes(), nil, nil
local opening = timed(1, function()
  game, event = open()
end)
local bytes, lines, chosen = peak_bytes(), 0, 0
while event.kind ~= "choice" or chosen < choices do
  lines, chosen = lines + (event.kind == "line" and 1 or 0), chosen + (event.kind == "choice" and 1 or 0)
  if event.ticket then assert(game:answer(event.ticket, event.kind == "choice" and chosen % 3 + 1 or nil)) end
  event = assert(game:next())
end

local saved = assert(game:save())
local loading = timed(LOADS, function() assert(game:load(saved)) end)
repeat
  event = assert(game:next())
until event.ticket
-- Each save has new points to work out. The step is timed too, and costs little beside it.
local saving = timed(LOADS, function(number)
  assert(game:answer(event.ticket, event.kind == "choice" and number % 3 + 1 or nil))
  event = assert(game:next())
  assert(game:save())
end)
local reloading = timed(REPEATS, function(number)
  local file = assert(io.open(folder .. "/stories/chapter002.yarn", "a"))
  assert(file:write("// edit ", number, "\n")):close()
  assert(game:reload())
end)
game:close()
local reopening = timed(REPEATS, function() open():close() end)
print(lines, idle, bytes, opening, reopening, loading, saving, #saved, reloading)
