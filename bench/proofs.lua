-- Whole runs of `talewick prove`: start-up, loading, the search, and replaying the witness.
local generated_games = require "bench.generated_games"
local json = require "talewick.json"
local measure = require "bench.measure"

---@param path string
---@return string command, number states
local function proof_of(path)
  local command = measure.TALEWICK .. " prove " .. path
  local states = measure.output_of(command):match ": solved: .*%(([%d,]+) states%)\n$"
  return command, assert(tonumber((states:gsub(",", ""))))
end

---@param name string
local function measure_generated(name)
  local command, states = proof_of(measure.file(name .. ".json", json.encode(generated_games[name]())))
  local rate, bytes = states / measure.seconds(command), measure.peak_bytes(command) / states
  measure.row(
    ("%s, %s states"):format(name, measure.grouped(states)),
    ("%11s states/s %4.0f bytes each"):format(measure.grouped(rate), bytes)
      .. measure.verdict(rate >= 50000 and bytes <= 200, "50,000/s in 200 bytes")
  )
end

---@param label string
---@param path string
---@param most number? seconds
local function measure_game(label, path, most)
  local command, states = proof_of(path)
  local seconds = measure.seconds(command)
  local verdict = most and measure.verdict(seconds < most, most .. " s") or ""
  measure.row(("%s, %s states"):format(label, measure.grouped(states)), ("%11.3f s%s"):format(seconds, verdict))
end

return function()
  local outside = os.getenv "TALEWICK_OUTSIDE"
  if outside then measure_game("quest'n'click's demo", outside .. "/adventure/demo", 0.25) end
  measure_game("lighthouse", "examples/lighthouse")
  for _, name in ipairs { "errands", "levers", "shelf", "dials" } do
    measure_generated(name)
  end
end
