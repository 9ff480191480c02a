-- Playing: the market story against inkjs, and the frames of an adventure. Each host times itself, in processor time.
local fairground = require "bench.fairground"
local measure = require "bench.measure"

local ROUNDS, FRAME_SECONDS = 5000, 1 / 60

---@param name string of a C file in bench/hosts
---@return string command
local function c_host(name)
  local program = measure.FOLDER .. "/" .. name
  local compile = "mkdir -p %s && cc -std=c11 -O2 -Icore/include bench/hosts/%s.c -o %s -Lbuild/release -ltalewick"
  measure.output_of(compile:format(measure.FOLDER, name, program))
  return "LD_LIBRARY_PATH=build/release " .. program
end

---@param interpreter string
---@param version string
---@return string command
local function lua_host(interpreter, version)
  return ("LUA_CPATH='build/release/lua/%s/?.so' %s bench/hosts/market.lua"):format(version, interpreter)
end

---@class bench.Player
---@field label string
---@field command string
---@field story string
---@field games integer enough to be timed
---@field target integer? how many times as fast as inkjs

---@param players bench.Player[]
---@return number[] rates the median rounds per second of each
local function race(players)
  local seconds, rates, first_work = {}, {}, nil
  for run = 1, measure.RUNS do
    for index, player in ipairs(players) do
      local command = ("%s bench/workloads/market.%s %d %d"):format(player.command, player.story, ROUNDS, player.games)
      local work, time = measure.output_of(command):match "^(%d+ %d+ %d+) (%S+)"
      first_work = first_work or assert(work)
      if work ~= first_work then
        error(("%s gave the hash, lines and bytes %s, not %s"):format(player.label, work, first_work), 0)
      end
      seconds[index] = seconds[index] or {}
      seconds[index][run] = tonumber(time)
    end
  end
  for index, times in ipairs(seconds) do
    rates[index] = ROUNDS / measure.median(times)
  end
  return rates
end

local function measure_market()
  local players = {
    { label = "inkjs", command = measure.node "bench/peers/market.cjs", story = "ink", games = 3 },
    { label = "the C API", command = c_host "market", story = "yarn", games = 200, target = 200 },
    { label = "LuaJIT", command = lua_host("luajit", "5.1"), story = "yarn", games = 60, target = 50 },
    { label = "Lua 5.4", command = lua_host("lua5.4", "5.4"), story = "yarn", games = 30 },
    { label = "JavaScript", command = "node bench/hosts/market.mjs", story = "yarn", games = 30 },
  }
  measure.unpack_npm_package()
  local rates = race(players)
  for index, player in ipairs(players) do
    local ratio = rates[index] / rates[1]
    local verdict = player.target and measure.verdict(ratio >= player.target, player.target .. "x") or ""
    measure.row(
      "market, " .. player.label,
      ("%11s rounds/s %6.1fx"):format(measure.grouped(rates[index]), ratio) .. verdict
    )
  end
end

local function measure_frames()
  for path, text in pairs(fairground()) do
    measure.file("fairground/" .. path, text)
  end
  local command = ("%s %s/fairground 3600 10000"):format(c_host "frames", measure.FOLDER)
  local seconds, allocations = {}, 0
  for run = 1, measure.RUNS do
    local events, calls, time = measure.output_of(command):match "^(%d+) (%d+) (%S+)"
    assert(tonumber(events) > 0, "the scripts did nothing")
    seconds[run], allocations = tonumber(time), allocations + tonumber(calls)
  end
  local median = measure.median(seconds)
  local share = 100 * median / FRAME_SECONDS
  measure.row(
    "a frame with 100 scripts, the C API",
    ("%11.1f us, %.2f%% of 60 Hz, %d allocations"):format(median * 1e6, share, allocations)
      .. measure.verdict(share < 1 and allocations == 0, "1% and none")
  )
end

return function()
  measure_market()
  measure_frames()
end
