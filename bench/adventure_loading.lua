-- Opening an adventure of 100 rooms, beside the released version, which is built from the repository's history.
local generate = require "bench.generated_rooms"
local json = require "talewick.json"
local measure = require "bench.measure"

local RELEASED, ROOMS, OPENINGS, TARGET = "1a46147", 100, 20, 3

---@return string path of its command line
local function build_released()
  local folder = measure.FOLDER .. "/" .. RELEASED
  local unpack = ("mkdir -p %s && git archive %s | tar -x -C %s"):format(folder, RELEASED, folder)
  measure.output_of(("[[ -f %s/dev ]] || { %s; }; %s/scripts/build release cli"):format(folder, unpack, folder))
  return folder .. "/" .. measure.TALEWICK
end

return function()
  local programs, text = { measure.TALEWICK, build_released() }, json.encode(generate(ROOMS), "")
  -- The same text is also YAML, in its flow style.
  for _, format in ipairs { "json", "yaml" } do
    local path, times = measure.file("rooms." .. format, text), { {}, {} }
    for run = 1, measure.RUNS do
      for index, program in ipairs(programs) do
        local command = ("%s run bench/hosts/opening.lua %s %d"):format(program, path, OPENINGS)
        times[index][run] = tonumber(measure.output_of(command))
      end
    end
    local now, before = measure.median(times[1]), measure.median(times[2])
    local figures = ("%9.2f ms, %s %6.2f ms %6.1fx"):format(now * 1e3, RELEASED, before * 1e3, before / now)
    measure.row(
      ("%d rooms in %s"):format(ROOMS, format:upper()),
      figures .. measure.verdict(before / now >= TARGET, TARGET .. "x")
    )
  end
end
