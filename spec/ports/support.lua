-- The packages that `./dev test --run=ports` has built, and the ways to run them here.
local distribution = require "spec.distribution.support"
local scratch = require "spec.support.scratch"
local tw = require "talewick"

local support = { run = distribution.run, BUILD = distribution.CHECKOUT .. "/build" }

support.TOOLS = support.BUILD .. "/tools/javascript/node_modules"
support.LOVE = support.BUILD .. "/love/talewick"
support.NPM = ("%s/talewick-%s.tgz"):format(support.BUILD, tw.VERSION)

-- Unpacks the archive of a system, such as "linux-x86_64", and gives its folder.
function support.unpack(system)
  local folder, name = scratch.folder(), ("talewick-%s-%s"):format(tw.VERSION, system)
  local archive = support.BUILD .. "/" .. name
  support.run(system:find "^windows" and { "unzip", "-q", archive .. ".zip" } or { "tar", "-xzf", archive .. ".tar.gz" }, { cwd = folder })
  return folder .. "/" .. name
end

function support.joined(first, ...) return table.move({ ... }, 1, select("#", ...), #first + 1, { table.unpack(first) }) end

-- The names of the methods that Lua has: a line for an engine's, and a line for a game's.
function support.method_names()
  local engine, lines = assert(tw.new()), ""
  for _, object in ipairs { engine, (assert(engine:play "examples/well")) } do
    local names = {}
    for name in pairs(debug.getmetatable(object).__index) do
      names[#names + 1] = name
    end
    table.sort(names)
    lines = lines .. table.concat(names, " ") .. "\n"
  end
  return lines
end

-- Wine's code page is then 1252, in which é is another byte than in UTF-8, and 日本 is not there at all.
support.WINE = { "env", "-u", "DISPLAY", "LC_ALL=C.UTF-8", "WINEDEBUG=-all", "WINEPREFIX=" .. os.getenv "HOME" .. "/.cache/talewick/wine" }

function support.wine(...) return support.joined(support.WINE, "wine", ...) end

-- Wine takes seconds to start, and its services would hold a pipe open. This starts them apart, to stay up a while.
function support.start_wine()
  scratch.execute(support.joined(support.WINE, "wineserver", "-p20"))
  support.run(support.wine("cmd", "/c", "exit"))
end

-- The game of spec/ports/game, as its author would lay it out.
function support.love_game()
  local folder = scratch.folder()
  support.run { "cp", "-R", "spec/ports/game/.", support.LOVE, "examples/love/mods", "examples/hosts/replay.lua", folder }
  support.run { "cp", "-R", "examples/lighthouse", folder .. "/game" }
  return folder
end

-- What it prints at its first start and at its second, in this machine's LÖVE.
function support.play_in_love(command)
  local env = ("SDL_VIDEODRIVER=dummy LUA_PATH='' LUA_CPATH='' XDG_DATA_HOME='%s'"):format(scratch.folder())
  return { support.run(command, { env = env }), support.run(command, { env = env }) }
end

return support
