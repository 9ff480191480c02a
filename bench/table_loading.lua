-- Start-up, and the cost of a long list.
local measure = require "bench.measure"

local STARTS = 40

local function start_up()
  local commands = { measure.TALEWICK .. " draw table.shop", [[lua5.4 -e 'require "lpeg" require "argparse"']] }
  local times = { {}, {} }
  for run = 1, measure.RUNS do
    for index, command in ipairs(commands) do
      times[index][run] = measure.once(("for _ in {1..%d}; do %s || exit; done"):format(STARTS, command)) / STARTS
    end
  end
  local ours, lua = measure.median(times[1]), measure.median(times[2])
  measure.row("lua5.4, loading LPeg and argparse", ("%8.1f ms"):format(lua * 1000))
  local figures = ("%8.1f ms, %.2fx"):format(ours * 1000, ours / lua)
  measure.row("start-up and one draw of table.shop", figures .. measure.verdict(ours < 3 * lua, "under 3x"))
end

---@param length integer
---@return { seconds: number, bytes: number, pick: number }
local function weighted_list(length)
  local lines = { "generators: { word: { templates: \"{{ pick('words') }}\" } }\nlists:\n  words:" }
  for index = 1, length do
    lines[index + 1] = ("    - { text: word%d, weight: %d }"):format(index, index % 7 + 1)
  end
  local path = measure.file(length .. ".yaml", table.concat(lines, "\n"))
  local command, picks = ("%s draw word --jobs 1 --from %s"):format(measure.TALEWICK, path), 10000000
  local cost = { seconds = measure.seconds(command), bytes = measure.peak_bytes(command) }
  cost.pick = (measure.seconds(command .. " --count " .. picks) - cost.seconds) / picks
  local figures = ("%8.2f s, %4.0f MB, %3.0f ns a pick"):format(cost.seconds, cost.bytes / 2 ^ 20, cost.pick * 1e9)
  measure.row(("a weighted list of %s"):format(measure.grouped(length)), figures)
  return cost
end

return function()
  start_up()
  local tenth, whole = weighted_list(100000), weighted_list(1000000)
  local time, memory, pick = whole.seconds / tenth.seconds, whole.bytes / tenth.bytes, whole.pick / tenth.pick
  measure.row(
    "ten times the entries",
    ("%8.1fx time, %.1fx memory, %.1fx a pick"):format(time, memory, pick)
      .. measure.verdict(time <= 12 and memory <= 12 and pick <= 5, "12x, 12x and 5x or less")
  )
end
