-- An engine over files in memory, whose reader notes each path that it is asked for.
local memory = require "spec.support.memory"
local tw = require "talewick"

-- Gives the engine, and a function that gives the paths read since it was last called, and how many were listed.
return function(files, stamp)
  local plain, read, listed = memory.reader(files), {}, 0
  local reader = { stamp = stamp }
  function reader.read(path)
    read[#read + 1] = path
    return plain.read(path)
  end
  function reader.list(path)
    listed = listed + 1
    return plain.list(path)
  end
  return assert(tw.new { reader = reader }), function()
    local paths, count = read, listed
    read, listed = {}, 0
    table.sort(paths)
    return paths, count
  end
end
