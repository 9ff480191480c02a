-- Clones of the project, and what any installed copy must do.
local assert = require "luassert"
local lfs = require "lfs"
local scratch = require "spec.support.scratch"

local support = { CHECKOUT = lfs.currentdir() }

-- Runs a command that must succeed, and gives its output.
function support.run(words, options)
  local ran = scratch.execute(words, options)
  assert.message(table.concat(words, " ") .. "\n" .. ran.out .. ran.err).equal(0, ran.status)
  return ran.out
end

-- Runs a command away from any checkout, with only these variables, and no Lua path unless they give one.
function support.isolated(variables, words, input)
  local command = { "env", "-i", "PATH=" .. os.getenv "PATH", "LUA_PATH=", "LUA_CPATH=", table.unpack(variables) }
  table.move(words, 1, #words, #command + 1, command)
  return scratch.execute(command, { cwd = scratch.folder(), input = input })
end

-- Clones the files as they are now, committed or not, from a file:// URL into a path with a space.
function support.clone()
  local folder = scratch.folder()
  local origin, clone = folder .. "/origin.git", folder .. "/a clone"
  local function git(...) support.run { "git", "--git-dir", origin, "--work-tree", support.CHECKOUT, ... } end
  support.run { "git", "init", "--bare", origin }
  git("add", "--all")
  git("-c", "user.name=spec", "-c", "user.email=", "-c", "commit.gpgsign=false", "commit", "--no-verify", "-m", "Snapshot")
  support.run { "git", "clone", "file://" .. origin, clone }
  return clone
end

function support.remove(path)
  support.run { "rm", "-rf", path }
  assert.is_nil((lfs.attributes(path)))
end

-- Makes a game with this `talewick`, given as words, and gives its folder.
function support.new_love_game(talewick)
  local folder = scratch.folder()
  support.run(table.move({ "new", "love", "Zoë's pond" }, 1, 3, #talewick + 1, { table.unpack(talewick) }), { cwd = folder })
  return folder .. "/Zoë's pond"
end

-- LÖVE starts a copy of that game with only these variables, and draws its title.
function support.assert_love_opens(game, variables)
  local copy = scratch.folder() .. "/game"
  support.run { "cp", "-R", game, copy }
  local ending = [[
    function love.errorhandler(message) print(message) os.exit(1) end
    local player = %s
    local draw = love.draw
    function love.draw() draw() print(player.page, player.session.game:content().game.title) os.exit(0) end]]
  scratch.write(copy .. "/main.lua", ending:format(scratch.read(copy .. "/main.lua")))
  local isolated = { "HOME=" .. scratch.folder(), "ALSOFT_DRIVERS=null", table.unpack(variables or {}) }
  local ran = support.isolated(isolated, { "xvfb-run", "-a", "timeout", "300", "love", copy })
  assert.message(ran.err).equal("title\tZoë's pond\n", ran.out)
end

local DRAW = { "draw", "table.shop", "--lang=fr", "--seed=7", "--count=3" }

function support.assert_draws(prefix)
  local expected = scratch.talewick(DRAW)
  assert.same({ 0, true }, { expected.status, #expected.out > 0 })
  assert.same(expected, support.isolated({}, { prefix .. "/bin/talewick", table.unpack(DRAW) }))
end

-- What the checkout's own command line gives for the whole of the lighthouse.
function support.lighthouse_events(seed)
  local script = "examples/lighthouse/walkthrough.txt"
  local played = scratch.talewick { "play", "examples/lighthouse", "--script", script, "--format", "jsonl", "--seed", seed }
  assert.contains('{"kind":"end"', played.out)
  return played
end

function support.assert_plays(prefix)
  local game = prefix .. "/share/talewick/examples/lighthouse"
  local command = { prefix .. "/bin/talewick", "play", game, "--script", game .. "/walkthrough.txt", "--format=jsonl", "--seed=7" }
  assert.same(support.lighthouse_events "7", support.isolated({}, command))
end

local REPLAY = [[
local examples = %q
local game = assert(require("talewick").new():play(examples .. "/lighthouse", { seed = 7 }))
io.write(dofile(examples .. "/hosts/replay.lua").run(game, io.open(examples .. "/lighthouse/walkthrough.txt"):read "*a"))]]

support.INTERPRETERS = { ["5.4"] = "lua5.4", ["5.1"] = "luajit" }

function support.assert_lua_plays(version, variables)
  local command = { support.INTERPRETERS[version], "-e", REPLAY:format(support.CHECKOUT .. "/examples") }
  assert.same(support.lighthouse_events "7", support.isolated(variables, command))
end

-- Builds the installed copy of examples/c somewhere else, and gives the program's path.
function support.build_c_host(prefix)
  local folder = scratch.folder()
  support.run { "cp", "-R", prefix .. "/share/talewick/examples/c/.", folder }
  support.run { "make", "-C", folder, "CFLAGS=-Wall -Wextra -Wpedantic -Werror", "PKG_CONFIG_PATH=" .. prefix .. "/lib/pkgconfig" }
  return folder .. "/replay"
end

return support
