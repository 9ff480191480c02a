-- TALEWICK_PICTURES may name a folder, which then gets screenshots of the game in LÖVE and in Chromium.
local distribution = require "spec.distribution.support"
local harness = require "spec.love.harness"
local scratch = require "spec.support.scratch"
local support = require "spec.ports.support"

local IDENTITY = "Zoë's pond"
local PLAYED = [[
said Something went splash, and now it's very dark outside.
said One should never go out at night without a tart.
said Just the thing for whatever it is.
said I count 6 fireflies, unless I counted one twice.
said What do frogs eat?
said Flies, mostly. But one dreams of jam.
said Raspberry! I shall eat it at the bottom, where nobody asks for a bite.
said One, two, three, and up you go!
said There. It's still dripping, but it will be dry by morning.
ended true
]]

local function visitor(host)
  local pictures = os.getenv "TALEWICK_PICTURES"
  return (pictures and ("PICTURES = %q "):format(pictures .. "/" .. host .. "-") or "") .. scratch.read "spec/ports/visitor/main.lua"
end

local function unzipped(archive)
  local folder = scratch.folder()
  support.run { "env", "LC_ALL=C.UTF-8", "unzip", "-q", archive, "-d", folder }
  return folder
end

describe("a new game #ports", function()
  local game, archive, site

  local function pack(path, name, ...)
    local output = scratch.folder() .. "/" .. name
    local ran = scratch.talewick { "pack", path, "--output", output, ... }
    assert.message(ran.err).equal(0, ran.status)
    assert.is_nil(ran.err:match "[^\n]*warning[^\n]*")
    return output
  end

  local function in_chromium(folder, main, ...)
    return support.run { "node", "spec/ports/mouse.mjs", folder, IDENTITY, scratch.folder { main = main } .. "/main", ... }
  end

  lazy_setup(function()
    game = distribution.new_love_game { scratch.BUILD .. "/talewick" }
    archive, site = pack(game, "pond.love"), unzipped(pack(game, "pond.zip", "--for", "web"))
  end)

  it("is packed, and played to its end with the mouse in LÖVE, from another folder", function()
    local home = harness.home({ ["main.lua"] = visitor "love" }, IDENTITY)
    local words = { "env", "SDL_VIDEODRIVER=x11", "xvfb-run", "-a", "-s", "-screen 0 1280x1024x24", "timeout", "300", "love", archive }
    assert.equal("window 960 750\n" .. PLAYED .. "done\n", support.run(words, { cwd = scratch.folder(), env = harness.environment(home) }))
  end)

  it("is packed for the web, and played to its end with the mouse in Chromium, on a canvas that follows the page", function()
    assert.equal("window 800 600\n" .. PLAYED, in_chromium(site, visitor "web"))
  end)

  it("starts in a browser that denies it storage, and can take more memory than it began with", function()
    local main = [[
      local sheet = love.image.newImageData(8192, 4096)
      print(sheet:getSize(), assert(require("talewick.love").play "game").game:content().game.title)
      print "done"]]
    assert.equal("134217728\tZoë's pond\n", in_chromium(site, main, "--no-storage"))
  end)

  it("plays on in a browser after a damaged picture, sound and font, and names each", function()
    local main = [[
      local function damage(path, bytes)
        love.filesystem.createDirectory(path:match "^(.*)/")
        love.filesystem.write(path, bytes)
      end
      damage("game/art/bad.png", love.image.newImageData(8, 8):encode("png"):getString():gsub("IDAT....", "IDATxxxx") .. "")
      damage("game/audio/bad.ogg", love.filesystem.read("game/audio/chime.ogg", 200) .. "")
      damage("game/fonts/bad.ttf", "no font")
      local player = require("talewick.love").run("game", { watch = true, theme = { font = "bad" } })
      local frames, draw = 0, love.draw
      function love.draw()
        draw()
        frames = frames + 1
        if frames == 2 then player:new_game() player.pictures:get "bad" player.mixer:play_sound "bad" end
        if frames ~= 10 then return end
        for _, notice in ipairs(player.notices) do print("told " .. notice.text) end
        print("told " .. player.view.room)
        print "done"
      end]]
    local told = {}
    for text in in_chromium(site, main):gmatch "told ([^\n]*)" do
      told[#told + 1] = text
    end
    assert.same({
      'the font "bad" is unreadable',
      "game/art/bad.png: this picture cannot be shown: it is damaged",
      "game/audio/bad.ogg: cannot play this file: it is damaged",
      "cottage",
    }, told)
  end)

  it("is made and packed on Windows, to the same bytes", function()
    support.start_wine()
    local prefix = support.unpack "windows-x86_64"
    local talewick = support.wine(prefix .. "/bin/talewick.exe")
    local made = distribution.new_love_game(talewick)
    support.run { "cmp", prefix .. "/bin/libtalewick.dll", made .. "/talewick/lib/windows-x86_64/libtalewick.dll" }
    support.run { "cmp", prefix .. "/lib/lua/5.1/talewick.dll", made .. "/talewick/lib/windows-x86_64/lua/5.1/talewick.dll" }
    local libraries = "Z:" .. support.LOVE:gsub("/", "\\")
    support.run(support.joined(talewick, "pack", ".", "--libraries", libraries, "--output", "..\\日本.love"), { cwd = made })
    assert.is_true(scratch.read(archive) == scratch.read(made .. "/../日本.love"))
  end)

  -- LÖVE for Windows is in no registry that the specs can use, so a Windows LuaJIT stands in for it.
  it("is fused into a program that Windows still starts, whose game plays with the library that it carries", function()
    local luajit, love = support.BUILD .. "/sources/luajit/src", scratch.folder { ["love.dll"] = "", ["SDL2.dll"] = "", ["license.txt"] = "" }
    harness.shell('cp "$1/luajit.exe" "$2/love.exe" && cp "$1/lua51.dll" "$2"', luajit, love)
    local source = support.love_game()
    local fused = unzipped((pack(source, "pond.love", "--love-windows", love):gsub("%.love$", "-windows.zip"))) .. "/pond/pond.exe"
    local inside = scratch.folder()
    -- unzip's status is 1 for an archive that has something before it.
    assert.equal(1, scratch.execute({ "unzip", "-q", fused, "-d", inside }).status)
    support.start_wine()
    local played = support.run(support.wine(fused, support.BUILD .. "/../spec/ports/luajit/love.lua"), { cwd = inside })
    assert.contains("\n3 in the kitchen", played)
  end)
end)
