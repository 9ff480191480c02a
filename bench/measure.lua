-- Timing other programs, and printing figures.
local measure = {}

measure.RUNS = 5
measure.TALEWICK = "build/release/talewick"
measure.FOLDER = "build/bench"

---@param values number[] which it sorts
---@return number
function measure.median(values)
  table.sort(values)
  return values[(#values + 1) // 2]
end

---@param command string for bash
---@return string output
function measure.output_of(command)
  local pipe = assert(io.popen("bash -o pipefail -c '" .. command:gsub("'", "'\\''") .. "'"))
  local output = pipe:read "a"
  if not pipe:close() then error("this failed: " .. command .. "\n" .. output, 0) end
  return output
end

---@param command string
---@return number seconds on the clock, for one run with its output dropped
function measure.once(command)
  local timed = "LC_NUMERIC=C; start=$EPOCHREALTIME; { %s; } >/dev/null && echo $start $EPOCHREALTIME"
  local start, finish = measure.output_of(timed:format(command)):match "(%S+) (%S+)"
  return tonumber(finish) - tonumber(start)
end

---@param command string
---@return number seconds the median, start-up included
function measure.seconds(command)
  local times = {}
  for run = 1, measure.RUNS do
    times[run] = measure.once(command)
  end
  return measure.median(times)
end

---@param command string one program and its arguments
---@return number bytes the most that it held in memory
function measure.peak_bytes(command)
  return tonumber(measure.output_of("/usr/bin/time -f %M " .. command .. " 2>&1 >/dev/null | tail -1")) * 1024
end

---@param name string within the folder of generated files
---@param text string
---@return string path
function measure.file(name, text)
  local path = measure.FOLDER .. "/" .. name
  measure.output_of("mkdir -p " .. path:match "(.*)/")
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
  return path
end

---Installs the engines of peers/package.json, unless they are there.
---@param script string
---@return string command
function measure.node(script)
  local listing = "bench/peers/package.json"
  local install = "cp %s %s && npm install --prefix %s --silent --no-package-lock --ignore-scripts >&2"
  local folder = measure.FOLDER
  measure.output_of(
    ("mkdir -p %s && [[ -d %s/node_modules ]] && cmp -s %s %s/package.json || { %s; }"):format(
      folder,
      folder,
      listing,
      folder,
      install:format(listing, folder, folder)
    )
  )
  return ("NODE_PATH=%s/node_modules node %s"):format(folder, script)
end

---Builds it, and puts it where the hosts of bench/hosts import it from.
function measure.unpack_npm_package()
  measure.output_of(('mkdir -p %s && tar -C %s -xzf "$(./dev package web)"'):format(measure.FOLDER, measure.FOLDER))
end

---@param number number
---@return string
function measure.grouped(number)
  return (("%.0f"):format(number):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", ""))
end

---@param label string
---@param figures string
function measure.row(label, figures) print(("  %-44s %s"):format(label, figures)) end

---@param is_met boolean
---@param target string
---@return string
function measure.verdict(is_met, target) return ("   target %s: %s"):format(target, is_met and "met" or "MISSED") end

return measure
