-- Whole runs of `talewick prove`: start-up, loading, the search, and replaying the witness.
local counting_stories = require "bench.counting_stories"
local generate_quest = require "bench.generated_quest"
local generated_games = require "bench.generated_games"
local json = require "talewick.json"
local measure = require "bench.measure"
local tw = require "talewick"

-- A proof that has no verdict after this many seconds is stopped.
local PATIENCE = 120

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

---@param arguments string of `talewick prove`
---@return string status that of the report, or else "timeout" or "failed"
---@return number seconds
local function status_of(arguments)
  local path = measure.file("proof.json", "")
  local command = "timeout %d %s prove %s --format json >%s || true"
  local seconds = measure.once(command:format(PATIENCE, measure.TALEWICK, arguments, path))
  local engine <close> = assert(tw.new {})
  local report = engine:read(path)
  return report and report.status or seconds >= PATIENCE and "timeout" or "failed", seconds
end

---Only a proof that comes out `solved` can meet its target, so any other is run just once.
---@param label string
---@param arguments string of `talewick prove`
---@param most number seconds
local function measure_target(label, arguments, most)
  local status, seconds = status_of(arguments)
  if status == "solved" then seconds = measure.seconds(measure.TALEWICK .. " prove " .. arguments) end
  local verdict = measure.verdict(status == "solved" and seconds < most, most .. " s")
  measure.row(label, ("%11.3f s %-10s%s"):format(seconds, status, verdict))
end

---@param name string
---@param most number seconds
local function measure_story(name, most)
  measure_target(name, measure.file(name .. ".yarn", counting_stories[name]), most)
end

---@param name string
---@param files table<string, string> by path
---@return string path
local function project(name, files)
  for path, text in pairs(files) do
    measure.file(name .. "/" .. path, text)
  end
  return measure.FOLDER .. "/" .. name
end

local function measure_targets()
  measure_story("earn-and-spend", 0.2)
  measure_story("weekday", 0.2)
  measure_story("shown-count", 0.2)
  measure_story("wolves", 2)
  measure_story("ten-errands", 2)
  measure_target("100,000 words with gold and 100 flags", project("quest", generate_quest(100000)), 2)
  measure_target("a chain of 300 rooms", measure.file("chain.json", json.encode(generated_games.chain(300))), 3)
  measure_target("lighthouse with examples/mods", "examples/lighthouse --plugins examples/mods", 20)
end

return function()
  local outside = os.getenv "TALEWICK_OUTSIDE"
  if outside then measure_game("quest'n'click's demo", outside .. "/adventure/demo", 0.25) end
  measure_game("lighthouse", "examples/lighthouse")
  for _, name in ipairs { "errands", "levers", "shelf", "dials" } do
    measure_generated(name)
  end
  measure_targets()
end
