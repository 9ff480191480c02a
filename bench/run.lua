-- Measures each workload and prints the median of five runs, in processor time. `./dev bench` runs it.
local tw = require "talewick"

local RUNS = 5

local discard = { write = function() return true end }

---@param path string
---@param generator string
---@param format string
---@return fun(count: integer)
local function drawing(path, generator, format)
  local engine = assert(tw.new())
  assert(engine:load(path))
  return function(count) assert(engine:write(generator, { seed = 1, count = count, format = format }, discard)) end
end

---Buys the key, and then a spare again and again: a choice, two assignments, the Lua action, and a line.
---@param count integer
local function buy_keys(count)
  local game <close> = assert(assert(tw.new()):play "examples/harbour")
  local rounds = 0
  while rounds < count do
    local event = assert(game:next())
    if event.kind == "choice" then rounds = rounds + 1 end
    assert(game:answer(event.ticket, event.kind == "choice" and (rounds == 1 and 1 or 2) or nil))
  end
end

local WORKLOADS = {
  { "errand sentences, as text", 1000000, drawing("bench/workloads/errand.yaml", "errand", "text") },
  { "table.shop results, as JSON Lines", 100000, drawing(tw.tables.file "shop", "table.shop", "jsonl") },
  { "table.oracle results, as JSON Lines", 300000, drawing(tw.tables.file "oracle", "table.oracle", "jsonl") },
  { "harbour rounds, from Lua 5.4", 50000, buy_keys },
}

for _, workload in ipairs(WORKLOADS) do
  local name, count, run = table.unpack(workload)
  local seconds = {}
  for index = 1, RUNS do
    local start = os.clock()
    run(count)
    seconds[index] = os.clock() - start
  end
  table.sort(seconds)
  print(string.format("%-40s %10.0f per second", name, count / seconds[(RUNS + 1) // 2]))
end
