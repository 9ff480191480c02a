local distribution = require "spec.distribution.support"
local scratch = require "spec.support.scratch"
local support = require "spec.ports.support"

local STORY = "title: Start\n---\nÉté.\n-> Oui\n-> Non\n===\n"

describe("the package for Windows #ports", function()
  local prefix

  lazy_setup(function()
    prefix = support.unpack "windows-x86_64"
    support.start_wine()
  end)

  local function talewick(arguments, options)
    return scratch.execute(support.wine(prefix .. "/bin/talewick.exe", table.unpack(arguments)), options)
  end

  it("takes backslashes and drive letters, and replaces a file that it wrote", function()
    local cwd = scratch.folder { ["日本/jeu/été.yarn"] = STORY }
    local drive = "Z:" .. cwd:gsub("/", "\\")
    for _, path in ipairs { "日本\\jeu\\été.yarn", drive .. "\\日本\\jeu\\", ".\\日本/jeu" } do
      local ran = talewick({ "play", path, "--script=-", "--seed=1" }, { cwd = cwd, input = "save " .. drive .. "\\日本\\partie.json\r\n" })
      assert.same({ 0, "" }, { ran.status, ran.err })
    end
    assert.equal("jeu\npartie.json\n", support.run { "ls", cwd .. "/日本" })
    assert.equal(0, scratch.talewick({ "play", "日本/jeu", "--script=-", "--load=日本/partie.json" }, { cwd = cwd }).status)
  end)

  it("does not write over its input, however that is spelt", function()
    local cwd = scratch.folder { ["jeu/été.yarn"] = STORY }
    assert.contains("this command reads this file", talewick({ "graph", "jeu/été.yarn", "--output", "JEU\\ÉTÉ.YARN" }, { cwd = cwd }).err)
    assert.equal(STORY, scratch.read(cwd .. "/jeu/été.yarn"))
  end)

  it("makes folders with no shell, and gives advice that cmd.exe can follow", function()
    local cwd = scratch.folder()
    assert.contains('cd "日本 é"', talewick({ "new", "plugin", "feu", "--output", "日本 é" }, { cwd = cwd }).err)
    assert.equal(0, scratch.talewick({ "check", "日本 é" }, { cwd = cwd }).status)
  end)

  it("writes to NUL, which is no terminal", function()
    assert.same({ status = 0, out = "", err = "" }, talewick { "draw", "table.rumour", "--output", "NUL" })
  end)

  it("says that SVG needs Graphviz", function() assert.contains("install Graphviz", talewick({ "graph", "examples/well", "--format=svg" }).err) end)

  it("has colours, completion and accents in a console", function()
    local folder = scratch.folder()
    local function tmux(...) return support.run { "tmux", "-u", "-S", folder .. "/socket", ... } end
    local function wait_for(words)
      local screen
      for _ = 1, 300 do
        screen = tmux("capture-pane", "-p", "-e")
        if screen:find(words) then return end
        os.execute "sleep 0.1"
      end
      error(words .. " is not in\n" .. screen)
    end
    tmux("new-session", "-d", table.unpack(support.wine(prefix .. "/bin/talewick.exe", "play", "examples\\well")))
    finally(function() tmux "kill-server" end)
    wait_for "Tab completes"
    -- Wine's console shows the escapes that Windows obeys.
    wait_for "%[[%d;]*36m[^\n]*The well"
    tmux("send-keys", "look ho", "Tab")
    wait_for "look hook"
    tmux("send-keys", "Enter")
    wait_for "An iron hook"
    tmux("send-keys", "look étagère", "Enter")
    wait_for '"étagère"'
  end)

  it("serves a LuaJIT whose own paths are in another code page", function()
    local script = [[
      local engine = assert(require("talewick").new { plugins = { "日本\\mods\\" } })
      local game = assert(engine:play "日本\\été.yarn")
      io.write(game:next().text, " ", engine:plugins()[#engine:plugins()].name)]]
    local cwd = scratch.folder {
      ["host.lua"] = script,
      ["日本/été.yarn"] = "title: Start\n---\n{mot()}\n===\n",
      ["日本/mods/mot.lua"] = 'require("talewick").func("mot", function() return "Été " .. 1.5 end)',
    }
    local paths = { ("WINEPATH=Z:%s/bin"):format(prefix), ("LUA_CPATH=Z:%s/lib/lua/5.1/?.dll"):format(prefix) }
    local command = support.joined(support.WINE, paths[1], paths[2], "wine", support.BUILD .. "/sources/luajit/src/luajit.exe")
    assert.equal("Été 1.5 mot", support.run(support.joined(command, "-e", "assert(os.setlocale 'German')", "host.lua"), { cwd = cwd }))
  end)

  it("serves a C host that another compiler builds", function()
    local compile = 'x86_64-w64-mingw32-gcc -I"$0/include" "$0"/share/talewick/examples/c/*.c "$0/lib/talewick.lib" -o "$0/bin/replay.exe"'
    support.run { "sh", "-c", compile, prefix }
    local input = scratch.read "examples/lighthouse/walkthrough.txt"
    local events = support.run(support.wine(prefix .. "/bin/replay.exe", "examples/lighthouse", "7"), { input = input })
    assert.equal(distribution.lighthouse_events("7").out, (events:gsub("\r\n", "\n")))
  end)
end)
