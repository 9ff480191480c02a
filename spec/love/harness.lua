-- Runs real LÖVE for the specs, each time with a save folder of its own and no Lua paths of the system.
local lfs = require "lfs"
local scratch = require "spec.support.scratch"

local harness = {}

local ROOT = lfs.currentdir()
-- A sanitized module does not load into LÖVE, so this is always the release build.
local RELEASE = ROOT .. "/build/release"
-- Only so that a hang ends.
local TIMEOUT = "300"

harness.INSTALLED = RELEASE .. "/lua/5.1/?.so"

function harness.shell(command, ...)
  local ran = scratch.execute { "bash", "-ec", command, "bash", ... }
  assert(ran.status == 0, ran.err)
  return ran.out
end

-- A player's home: `data` is for XDG_DATA_HOME, and `saves` is where LÖVE then keeps the files of that game.
function harness.home(files, identity)
  local data = scratch.folder()
  local home = { data = data, saves = data .. "/love/" .. (identity or "spec") }
  for name, text in pairs(files or {}) do
    scratch.write(home.saves .. "/" .. name, text)
  end
  return home
end

function harness.environment(home, cpath)
  -- With no graphics card, compiling the shaders is much of a short run, so all runs share them.
  local isolated = ("SDL_VIDEODRIVER=dummy ALSOFT_DRIVERS=null MESA_SHADER_CACHE_DIR='%s/build/shaders' LUA_PATH=''"):format(ROOT)
  return ("%s LUA_CPATH='%s' XDG_DATA_HOME='%s'"):format(isolated, cpath or "", home.data)
end

-- The text that, at the end of a conf.lua, runs `code` in place of LÖVE's loop.
local function hook(code)
  local case = scratch.folder { ["case.lua"] = code } .. "/case.lua"
  return ("\ndofile(%q)(%q, %q)\n"):format(ROOT .. "/spec/love/inside/runner.lua", ROOT, case)
end

local WINDOWLESS = [[
function love.conf(settings)
  settings.identity = "spec"
  for _, name in ipairs { "audio", "sound", "window", "graphics", "joystick" } do settings.modules[name] = false end
end]]

-- A folder that LÖVE can run with no window: `files`, the layer, and `code` to run.
function harness.game(code, files)
  local folder = scratch.folder(files)
  scratch.write(folder .. "/conf.lua", WINDOWLESS .. hook(code))
  scratch.write(folder .. "/main.lua", "")
  harness.shell('mkdir "$1/talewick" && cp -r lua/talewick/love lua/talewick/love.lua "$1/talewick"', folder)
  return folder
end

function harness.carry_library(folder, name)
  harness.shell('mkdir -p "$1/lua" && cp "$2/libtalewick.so" "$1" && cp -r "$2/lua/5.1" "$1/lua"', folder .. "/" .. (name or "lib"), RELEASE)
  return folder
end

function harness.zip(folder)
  local archive = scratch.folder() .. "/game.love"
  harness.shell('cd "$1" && zip -q -r -0 "$2" .', folder, archive)
  return archive
end

-- Starts a game from another folder, and gives what its code returned. Options: `home`, `cpath`, `window`.
function harness.start(game, options)
  local words = { "timeout", TIMEOUT, "love", game }
  if options.window then words = { "env", "SDL_VIDEODRIVER=x11", "xvfb-run", "-a", "-s", "-screen 0 1280x1024x24", table.unpack(words) } end
  local ran = scratch.execute(words, { cwd = scratch.folder(), env = harness.environment(options.home or harness.home(), options.cpath) })
  assert(ran.status == 0, ran.out .. ran.err)
  return assert(load("return " .. ran.out))()
end

-- Runs `code` in LÖVE beside `files`, with the library installed rather than carried.
function harness.run(code, files, home) return harness.start(harness.game(code, files), { home = home, cpath = harness.INSTALLED }) end

local EXAMPLES = {
  lighthouse = { "examples/love", "--project", "examples/lighthouse" },
  minimal = { "examples/love-minimal", "--project", "examples/harbour" },
  rpg = { "examples/rpg" },
}

-- Packs a game for this machine. `game` is "lighthouse" (the default), "minimal", "rpg" or a path; any other words go to `talewick pack`.
function harness.pack(game, ...)
  local archive = scratch.folder() .. "/packed.love"
  local words = { RELEASE .. "/talewick", "pack", "--only", "here", "--output", archive, ... }
  local subject = EXAMPLES[game or "lighthouse"] or { game }
  local ran = scratch.execute(table.move(subject, 1, #subject, #words + 1, words))
  assert(ran.status == 0, ran.err)
  return archive
end

-- Runs `code` in a window, inside a copy of a packed example. Only its conf.lua differs, by the hook.
function harness.drive(archive, code, home)
  local folder = scratch.folder { ["conf.lua"] = harness.shell('unzip -p "$1" conf.lua', archive) .. hook(code) }
  harness.shell('cd "$1" && cp "$2" driven.love && zip -q driven.love conf.lua', folder, archive)
  return harness.start(folder .. "/driven.love", { home = home, window = true })
end

return harness
