-- Writes a town's gazetteer.md and residents.csv from one seed.
--
--   talewick run examples/batch/town.lua SEED FOLDER
local tw = require "talewick"

local seed, folder = arg[1], arg[2]
assert(seed and folder, "usage: town.lua SEED FOLDER")

local engine <close> = assert(tw.new())
assert(engine:load(tw.tables.directory(), arg[0]:match "(.-)[^/\\]*$" .. "tables/town.yaml"))

---@param name string of the file
---@param generator string
---@param format "text"|"csv"
local function write(name, generator, format)
  local file <close> = assert(io.open(folder .. "/" .. name, "wb"))
  assert(engine:write(generator, { seed = seed, format = format }, file))
end

write("gazetteer.md", "town.gazetteer", "text")
write("residents.csv", "town.residents", "csv")
