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
    local site, page

    lazy_setup(function()
      site = scratch.folder() .. "/site"
      support.run { "node", support.TOOLS .. "/love.js/index.js", "-c", "-t", "Ports", "-m", "100000000", archive, site }
      support.run { "cp", "-R", support.LOVE .. "/lib/web", site .. "/talewick" }
      page = scratch.read(site .. "/index.html")
    end)

    local function visit(html, loads)
      scratch.write(site .. "/index.html", html)
      return support.run { "node", "spec/ports/browser.mjs", site, loads }
    end

    it("does the same in Chromium, where its save outlasts the page", function()
      local line = assert(scratch.read("docs/love.md"):match '<script src="talewick/[%w_.]+"></script>')
      assert.equal(table.concat(expected), visit((page:gsub("<script async", line .. "%0")), "2"))
    end)

    it("says what the page lacks", function() assert.contains('the page has no <script src="talewick/love_page.js">', visit(page, "1")) end)
  end)
end)
