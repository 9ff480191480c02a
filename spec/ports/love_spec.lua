local harness = require "spec.love.harness"
local scratch = require "spec.support.scratch"
local support = require "spec.ports.support"

describe("a game with the folder of `./dev package love` #ports", function()
  local game, archive, expected

  lazy_setup(function()
    game = support.love_game()
    archive = harness.zip(game)
    expected = support.play_in_love { "love", archive }
  end)

  it("plays with a mod and its own handlers, and goes on from its save", function()
    assert.contains("slots\t0\tmod\tbeachcomber\n", expected[1])
    assert.contains("\n3 in the kitchen", expected[1])
    assert.contains("error\tdropped it\nerror\ta callback cannot call back into its engine\n", expected[1])
    assert.contains("slots\t1\t", expected[2])
    assert.contains("\n6 in the kitchen", expected[2])
  end)

  it("does the same when it is fused", function()
    local fused = scratch.folder() .. "/game"
    harness.shell('cat "$(command -v love)" "$1" >"$2" && chmod +x "$2"', archive, fused)
    assert.same(expected, support.play_in_love { fused })
  end)

  it("does the same in a Windows LuaJIT, with accents in its save folder", function()
    support.start_wine()
    local command = support.wine(support.BUILD .. "/sources/luajit/src/luajit.exe", support.BUILD .. "/../spec/ports/luajit/love.lua")
    assert.same(expected, { support.run(command, { cwd = game }), support.run(command, { cwd = game }) })
    assert.equal("quick.json\n", support.run { "ls", game .. "/Zoë 日本/saves" })
  end)

  describe("under love.js", function()
    local script = assert(scratch.read("docs/love.md"):match '<script src="talewick/[%w_.]+"></script>')

    local function visit(packed, added, loads)
      local site = scratch.folder() .. "/site"
      support.run { "node", support.TOOLS .. "/love.js/index.js", "-c", "-t", "Ports", "-m", "100000000", packed, site }
      support.run { "cp", "-R", support.LOVE .. "/lib/web", site .. "/talewick" }
      scratch.write(site .. "/index.html", (scratch.read(site .. "/index.html"):gsub("<script async", added .. "%0")))
      return support.run { "node", "spec/ports/browser.mjs", site, loads }
    end

    it("does the same in Chromium, where its save outlasts the page", function()
      assert.equal(table.concat(expected), visit(archive, script, "2"))
    end)

    it("says what the page lacks", function() assert.contains("the page has no " .. script, visit(archive, "", "1")) end)

    it("treats a careless host as LuaJIT does, with no libraries in the game", function()
      local names, printed = "handlers late_answer errors endless_recursion yielding reentry reading kept_game after_close several_engines", ""
      for name in names:gmatch "%S+" do
        printed = printed .. scratch.host "luajit"("spec/support/host_cases.lua", name).out .. "\n"
      end
      local main = [[
        assert(require("talewick.love").library())
        io.write = print
        for name in (%q):gmatch "%%S+" do
          arg = { name }
          love.filesystem.load "cases.lua"()
        end
        print "done"]]
      local folder = scratch.folder { ["main.lua"] = main:format(names), ["cases.lua"] = scratch.read "spec/support/host_cases.lua" }
      harness.shell('mkdir "$1/talewick" && cp -R "$2"/love{,.lua} "$1/talewick"', folder, support.LOVE)
      assert.equal(printed .. "done\n", visit(harness.zip(folder), script, "1"))
    end)
  end)
end)
