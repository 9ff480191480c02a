-- Drawing from tables, beside other engines and beside loops written by hand. All take turns within each run.
local json = require "talewick.json"
local measure = require "bench.measure"
local tw = require "talewick"

local SAMPLE, SCALING_RUNS = 2000, 15
local ERRAND = "bench/workloads/errand.yaml"

---@class bench.Runner
---@field label string
---@field run fun(): number, string? results a second, and a sample of them
---@field rates number[]?
---@field rate number?
---@field sample string?

---Timed from outside, with start-up and writing.
---@param label string
---@param arguments string
---@param count integer
---@return bench.Runner
local function ours(label, arguments, count)
  local command = measure.TALEWICK .. " draw " .. arguments .. " --seed 1 --count "
  local sample = measure.output_of(command .. SAMPLE)
  return { label = label, run = function() return count / measure.once(command .. count), sample end }
end

---A peer times only its own loop, and prints the seconds and then a sample.
---@param label string
---@param command string
---@param count integer
---@return bench.Runner
local function peer(label, command, count)
  local function run()
    local seconds, sample = measure.output_of(command .. " " .. count):match "^(.-)\n(.*)"
    return count / tonumber(seconds), sample
  end
  return { label = label, run = run }
end

---@param path string of a table file
---@param generator string
---@param count integer
---@return bench.Runner
local function twig(path, generator, count)
  local engine <close> = assert(tw.new())
  local file, text = assert(engine:read(path)), assert(engine:read_text(path))
  -- Lua's tables keep no order, and a field may use those before it.
  for name, definition in pairs(file.generators) do
    local start = assert(text:find("\n  " .. name .. ":", text:find "generators:", true))
    for _, part in ipairs { "vars", "fields" } do
      local listed = {}
      for key, template in pairs(definition[part] or {}) do
        listed[#listed + 1] = { key, template, (text:find("\n      " .. key .. ":", start, true)) }
      end
      table.sort(listed, function(one, other) return one[3] < other[3] end)
      definition[part] = listed
    end
  end
  local copy = measure.file(generator .. ".json", json.encode(file))
  return peer("Twig", ("php bench/peers/twig.php %s %s"):format(copy, generator), count)
end

---It keeps no sentences, but its checksum adds up each one's length and one of its bytes, and ours can be summed alike.
---@param sample string
---@return bench.Runner
local function hand_written_c(sample)
  local program, sum, index = measure.FOLDER .. "/errand", 0, 0
  measure.output_of(("mkdir -p %s && cc -O2 bench/workloads/errand.c -o %s"):format(measure.FOLDER, program))
  for line in sample:gmatch "[^\n]+" do
    sum, index = sum + #line + line:byte(index % 64 + 1), index + 1
  end
  local function run()
    local rate, checksum = measure.output_of(program):match "(%d+) per second %(checksum (%d+)%)"
    assert(math.abs(checksum / 1e7 / (sum / index) - 1) < 0.01, "errand.c does other work")
    return assert(tonumber(rate))
  end
  return { label = "hand-written C", run = run }
end

---Engines have different chance, so their results can agree only in their length and their words.
---@param runner bench.Runner
---@param expected string
local function require_same_work(runner, expected)
  local known, shared, all = {}, 0, 0
  for word in expected:gmatch "%a+" do
    known[word] = true
  end
  for word in runner.sample:gmatch "%a+" do
    shared, all = shared + (known[word] and 1 or 0), all + 1
  end
  local is_same = shared / all > 0.999 and math.abs(#runner.sample / #expected - 1) < 0.01
  assert(is_same, runner.label .. " does other work")
end

---@param title string
---@param runners bench.Runner[] ours first
local function race(title, runners)
  print("  " .. title)
  for run = 1, measure.RUNS do
    for _, runner in ipairs(runners) do
      runner.rates = runner.rates or {}
      runner.rates[run], runner.sample = runner.run()
    end
  end
  for _, runner in ipairs(runners) do
    if runner.sample then require_same_work(runner, runners[1].sample) end
    runner.rate = measure.median(runner.rates)
    local ratio = runner == runners[1] and "" or ("  Talewick is %.2fx"):format(runners[1].rate / runner.rate)
    measure.row("  " .. runner.label, ("%11s/s%s"):format(measure.grouped(runner.rate), ratio))
  end
end

---@param label string
---@param ratio number
---@param is_met boolean
---@param target string
local function judge(label, ratio, is_met, target)
  measure.row(label, ("%10.2fx"):format(ratio) .. measure.verdict(is_met, target))
end

---@return string arguments for errand with its capital made by a plugin
local function errand_with_filter()
  local file <close> = assert(io.open(ERRAND))
  local tables = measure.file("filtered.yaml", (file:read("a"):gsub("upper_first", "capital")))
  local code = 'require("talewick").filter("capital", function(text) return text:sub(1, 1):upper() .. text:sub(2) end)'
  return ("errand --from %s --plugins %s"):format(tables, measure.file("capital.lua", code))
end

local function errand()
  local one = ours("Talewick", "errand --jobs 1 --from " .. ERRAND, 10000000)
  local filtered = ours("Talewick, with a Lua filter", errand_with_filter() .. " --jobs 1", 2000000)
  local c = hand_written_c(measure.output_of(measure.TALEWICK .. " draw errand --count 20000 --from " .. ERRAND))
  local lua = peer("hand-written Lua 5.4", "lua5.4 bench/peers/errand.lua", 1000000)
  local luajit = peer("hand-written LuaJIT", "luajit bench/peers/errand.lua", 2000000)
  local tracery = peer("Tracery", measure.node "bench/peers/tracery.js bench/workloads/errand.tracery.json", 15000)
  race("errand", { one, filtered, c, luajit, lua, twig(ERRAND, "errand", 150000), tracery })
  judge("C's speed to ours", c.rate / one.rate, c.rate <= 3 * one.rate, "3x or less")
  judge("a Lua filter to hand-written Lua 5.4", filtered.rate / lua.rate, filtered.rate > lua.rate, "above 1x")
end

---A machine's speed can wander by more than this ratio's margin, so each is taken between runs that follow one another.
local function scaling()
  local command = ("%s draw errand --from %s --seed 1 --count %%d --jobs %%d"):format(measure.TALEWICK, ERRAND)
  local count, threads, processes = 10000000, {}, {}
  local single = command:format(count, 1)
  for run = 1, SCALING_RUNS do
    local together = measure.once(command:format(2 * count, 2))
    local alone = measure.once(single)
    local apart = measure.once(single .. " & " .. single .. " && wait $!")
    threads[run], processes[run] = 2 * alone / together, 2 * alone / apart
  end
  local function spread(ratios)
    local median = measure.median(ratios)
    return ("%10.2fx (%.2f to %.2f)"):format(median, ratios[1], ratios[#ratios])
  end
  measure.row("two threads to one", spread(threads) .. measure.verdict(measure.median(threads) >= 1.8, "1.8x"))
  measure.row("two processes to one", spread(processes))
end

local function shop()
  local one = ours("Talewick", "table.shop --format jsonl --jobs 1", 1000000)
  local other = twig(assert(tw.tables.file "shop"), "table.shop", 50000)
  race("table.shop as JSON Lines", { one, other })
  judge("ours to Twig", one.rate / other.rate, one.rate >= 30 * other.rate, "30x")
end

local function scripts()
  local engine <close> = assert(tw.new())
  assert(engine:load(ERRAND))
  local function runner(label, count, work)
    local function run()
      local start = os.clock()
      work { seed = 1, count = count }
      return count / (os.clock() - start)
    end
    return { label = label, run = run }
  end
  race("errand from a script, on one thread", {
    runner("engine:write", 5000000, function(options)
      local file <close> = assert(io.open("/dev/null", "wb"))
      options.jobs = 1
      assert(engine:write("errand", options, file))
    end),
    runner("engine:each", 3000000, function(options)
      for sentence in engine:each("errand", options) do
        assert(sentence)
      end
    end),
    runner("engine:draw", 1000000, function(options) assert(engine:draw("errand", options)) end),
  })
end

return function()
  errand()
  scaling()
  shop()
  scripts()
end
