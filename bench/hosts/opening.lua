-- opening.lua PATH COUNT: opens a game that many times, and prints the processor time of each, in seconds.
local engine <close> = assert(require("talewick").new())
local path, count = arg[1], tonumber(arg[2])
local start = os.clock()
for _ = 1, count do
  assert(engine:play(path)):close()
end
print((os.clock() - start) / count)
