-- One draw from Python beside the same draw from C, with the engine that the wheel is made of. They take turns.
local measure = require "bench.measure"
local tw = require "talewick"

local DRAWS, RUNS = 1000, 40
local C_HOST, VENV = measure.FOLDER .. "/draw", measure.FOLDER .. "/venv"

local WORK = {
  { "bench/workloads/errand.yaml", "errand" },
  { tw.tables.directory(), "table.shop" },
  { tw.tables.directory(), "table.encounter" },
  { tw.tables.directory(), "table.loot" },
}

local function prepare()
  local wheel = measure.output_of("./dev package python"):match "[^\n]+"
  local library = wheel:find "aarch64%.whl$" and "build/linux-arm64" or "build/linux"
  measure.output_of(("PATH=/usr/bin:$PATH python3 -m venv --clear %s"):format(VENV))
  measure.output_of(("%s/bin/python -m pip --isolated install -q --no-index %q"):format(VENV, wheel))
  local compile = "cc -O2 -Icore/include bench/hosts/draw.c -o %s -L%s -ltalewick -Wl,-rpath,%s"
  measure.output_of(compile:format(C_HOST, library, library))
end

---@param host string
---@param work string[]
---@return number microseconds
---@return string last_result
local function time(host, work)
  local command = ("%s %s %d %d"):format(host, table.concat(work, " "), DRAWS, RUNS)
  local seconds, result = measure.output_of(command):match "(%S+) (.*)"
  return tonumber(seconds) * 1e6, result
end

return function()
  prepare()
  for _, work in ipairs(WORK) do
    local from_c, from_python = math.huge, math.huge
    for _ = 1, measure.RUNS do
      local c, expected = time(C_HOST, work)
      local python, result = time(VENV .. "/bin/python -X utf8 bench/hosts/draw.py", work)
      assert(result == expected, "Python and C drew different results")
      from_c, from_python = math.min(from_c, c), math.min(from_python, python)
    end
    local figures = ("C %.2f µs, Python %.2f µs: %.2f µs more"):format(from_c, from_python, from_python - from_c)
    measure.row("one draw of " .. work[2], figures .. measure.verdict(from_python - from_c < 5, "under 5 µs more"))
  end
end
