local harness = require "spec.love.harness"
local lfs = require "lfs"
local scratch = require "spec.support.scratch"
local tw = require "talewick"

describe("talewick new love", function()
  local folder
  local function talewick(...) return scratch.talewick({ ... }, { cwd = folder }) end
  before_each(function() folder = scratch.folder() end)

  local function settings_of(game)
    local love, settings = {}, { window = {}, modules = {} }
    assert(loadfile(folder .. "/" .. game .. "/conf.lua", "t", { love = love }))()
    love.conf(settings)
    return settings
  end

  it("makes a game that checks cleanly, is solved, and is all in French too", function()
    local made = talewick("new", "love", "pond")
    assert.same({ 0, "" }, { made.status, made.out })
    assert.contains("love pond --watch", made.err)
    assert.same({ status = 0, out = "pond/game: no problems\n", err = "" }, talewick("check", "pond/game", "--plugins", "pond/mods"))
    assert.contains("pond/game: solved", talewick("prove", "pond/game", "--plugins", "pond/mods").out)
    assert.contains(" 0 missing, 0 outdated, 0 invalid; 0 unused", talewick("strings", "check", "pond/game").out)
    assert.equal(scratch.read "templates/love/game/art/pip.png", scratch.read(folder .. "/pond/game/art/pip.png"))
  end)

  it("has a mod whose setting changes what is said, in either language", function()
    talewick("new", "love", "pond")
    local function said(...)
      local words = { "play", "pond/game", "--plugins", "pond/mods", "--script", "-", ... }
      return scratch.talewick(words, { cwd = folder, input = "open door\nlook fireflies\n" }).out
    end
    assert.contains("I count 6 fireflies", said())
    assert.contains("une seule luciole", said("--set", "fireflies.count=1", "--lang", "fr"))
  end)

  it("carries the layer and this machine's library, so that LÖVE needs no Talewick of its own", function()
    talewick("new", "love", "pond")
    local archive = harness.zip(folder .. "/pond")
    assert.equal("cottage", harness.drive(archive, 'local session = assert(talewick.play "game") session:update(0) return session.game:view().room'))
    assert.contains("Copyright", scratch.read(folder .. "/pond/talewick/licences/lua.txt"))
  end)

  for title, identity in pairs {
    ['Zoë\'s "big" night: 100% <fun> \\ ]] @TITLE@ #1'] = "Zoë's -big- night- 100% -fun- - ]] @TITLE@ #1",
    ["null"] = "null",
    ["1.5"] = "1.5",
    ["Con"] = "game-Con",
    ["..And then..."] = "And then",
  } do
    it("keeps the name " .. title .. " as text, and makes of it an identity that any system can store", function()
      assert.equal(0, talewick("new", "love", title, "--output", "a/b").status)
      local settings, game = settings_of "a/b", assert(assert(tw.new()):play(folder .. "/a/b/game", { lang = "fr" })):content().game
      assert.same({ title, identity, title, identity }, { settings.window.title, settings.identity, game.title, game.id })
    end)
  end

  it("takes the title from the last part of a path", function()
    assert.equal(0, talewick("new", "love", "games/Été 1/").status)
    assert.equal("Été 1", settings_of("games/Été 1").window.title)
  end)

  it("writes nothing where there is a folder, a file or a link", function()
    scratch.write(folder .. "/taken/main.lua", "mine")
    scratch.write(folder .. "/file", "mine")
    assert(lfs.link("nowhere", folder .. "/link", true))
    for _, name in ipairs { "taken", "taken/", "file", "link" } do
      local ran = talewick("new", "love", name)
      assert.equal(1, ran.status)
      assert.contains("this already exists", ran.err)
    end
    assert.equal("./file\n./link\n./taken/main.lua\nminemine", harness.shell('cd "$1" && find . ! -type d | sort && cat file taken/*', folder))
  end)

  it("refuses a name that is not a line of text", function()
    for _, name in ipairs { "", " ", "..", "a\nb", "caf\233", "\27[31m" } do
      assert.equal(2, talewick("new", "love", name).status)
    end
    assert.equal("", harness.shell('ls -A "$1"', folder))
  end)
end)
