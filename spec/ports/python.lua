-- The wheel that `./dev package python` has built, installed in a fresh virtual environment.
local scratch = require "spec.support.scratch"
local support = require "spec.ports.support"
local tw = require "talewick"

local python = {}

-- The Debian packages that ./dev installs are for this Python. TALEWICK_PYTHON names another to try the wheel with.
python.SYSTEM = { "env", "PATH=/usr/bin:" .. os.getenv "PATH", "python3" }

function python.wheel()
  local processor = support.run({ "uname", "-m" }):match "%S+"
  return ("%s/talewick-%s-cp310-abi3-manylinux_2_17_%s.manylinux2014_%s.whl"):format(support.BUILD, tw.VERSION, processor, processor)
end

-- Gives a function that runs that environment's Python with some arguments, and then the path of that Python. The function
-- takes the options of scratch.execute, requires success, and gives the output: run({ "job.py", "7" }, { cwd = folder }).
function python.install()
  local folder, other = scratch.folder() .. "/venv", os.getenv "TALEWICK_PYTHON"
  local program = folder .. "/bin/python"
  support.run(support.joined(other and { other } or python.SYSTEM, "-m", "venv", folder))
  local function run(arguments, options)
    return support.run(support.joined({ program, "-E", "-B", "-X", "utf8", "-X", "faulthandler" }, table.unpack(arguments)), options)
  end
  run { "-m", "pip", "--isolated", "install", "--no-index", "--disable-pip-version-check", python.wheel() }
  return run, program
end

return python
