-- The npm package in Node, beside the same calls of the native library from this Lua. They take turns.
local measure = require "bench.measure"
local tw = require "talewick"

local JOBS = {
  { "100,000 errands", 20, "write", "bench/workloads/errand.yaml", "errand" },
  { "100,000 of table.shop", 2, "write", "shipped", "table.shop" },
  { "opening the lighthouse", 100, "open", "examples/lighthouse" },
  { "proving the lighthouse", 1, "prove", "examples/lighthouse" },
}

---@param count integer
---@param job string
---@param path string
---@param generator string?
---@return number seconds for one
local function native(count, job, path, generator)
  local engine <close> = assert(tw.new())
  local nowhere <close> = assert(io.open("/dev/null", "wb"))
  local batch = { seed = 1, count = 100000, format = "jsonl", jobs = 1 }
  local jobs = {
    write = function() assert(engine:write(generator or "", batch, nowhere)) end,
    open = function() assert(engine:play(path)):close() end,
    prove = function() assert(engine:prove(path)) end,
  }
  if job == "write" then assert(engine:load(path == "shipped" and tw.tables.directory() or path)) end
  jobs[job]()
  local start = os.clock()
  for _ = 1, count do
    jobs[job]()
  end
  return (os.clock() - start) / count
end

return function()
  measure.unpack_npm_package()
  for _, job in ipairs(JOBS) do
    local shares = {}
    for run = 1, measure.RUNS do
      local in_node = measure.output_of("node bench/hosts/work.mjs " .. table.concat(job, " ", 2))
      shares[run] = native(table.unpack(job, 2)) / tonumber(in_node)
    end
    local share = measure.median(shares)
    measure.row(job[1], ("%.2f of native speed"):format(share) .. measure.verdict(share >= 1 / 3, "a third"))
  end
end
