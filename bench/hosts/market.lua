-- market.lua STORY ROUNDS GAMES: what market.c does and prints, from Lua 5.4 or LuaJIT.
local tw = require "talewick"

local story, rounds, games = arg[1], assert(tonumber(arg[2])), assert(tonumber(arg[3]))
local engine = assert(tw.new())
local hash, lines, bytes, seconds = 0, 0, 0, 0.0

---@param text string
local function add_to_hash(text)
  for index = 1, #text do
    hash = (hash * 31 + text:byte(index)) % 1000000007
  end
end

---@param text string
local function count(text)
  lines, bytes = lines + 1, bytes + #text
end

---@param read_line fun(text: string)
---@return number seconds
local function play(read_line)
  local game = assert(engine:play(story))
  local round, start = 0, os.clock()
  while round < rounds do
    local event = assert(game:next())
    if event.kind == "line" then
      read_line(event.text)
      assert(game:answer(event.ticket))
    else
      assert(game:answer(event.ticket, 1 + round % 2))
      round = round + 1
    end
  end
  local taken = os.clock() - start
  game:close()
  return taken
end

play(add_to_hash)
-- LuaJIT would run the timed games as side traces of the hashing loop.
local jit = package.loaded.jit
if jit then jit.flush() end
for _ = 1, games do
  seconds = seconds + play(count)
end
print(("%.0f %.0f %.0f %.9f"):format(hash, lines / games, bytes / games, seconds / games))
