-- Holds files to one of docs/schemas with Python's jsonschema. Gives the faults of each file that has any, by its path.
local assert = require "luassert"
local json = require "dkjson"
local scratch = require "spec.support.scratch"

-- Debian's packages serve its own Python, which may not be the first on the PATH.
local PYTHON = scratch.execute({ "/usr/bin/python3", "-c", "import jsonschema" }).status == 0 and "/usr/bin/python3" or "python3"

return function(kind, paths)
  local ran = scratch.execute { PYTHON, "spec/check/validate.py", "docs/schemas/" .. kind .. ".schema.json", table.unpack(paths) }
  assert.equal(0, ran.status, ran.err)
  local all, faulty = json.decode(ran.out), {}
  for _, path in ipairs(paths) do
    faulty[path] = all[path][1] and all[path]
  end
  return faulty
end
