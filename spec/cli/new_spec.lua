local scratch = require "spec.support.scratch"
local tw = require "talewick"

describe("talewick new table", function()
  local folder
  local function talewick(...)
    return scratch.talewick({ ... }, { cwd = folder })
  end
  before_each(function()
    folder = scratch.folder()
  end)

  for _, language in ipairs(tw.tables.LOCALES) do
    for _, name in ipairs(tw.tables.NAMES) do
      it(("copies %s in %s under a name that loads beside it and draws the same"):format(name, language), function()
        assert.equal(0, talewick("new", "table", "my.own", "--from", name, "--lang", language).status)
        local options = { "--seed=1", "--count=30", "--lang", language, "--builtin", "--from=my.own.yaml" }
        local copy = talewick("draw", "my.own", table.unpack(options))
        assert.same({ status = 0, out = talewick("draw", "table." .. name, table.unpack(options)).out, err = "" }, copy)
        assert.equal(copy.out, talewick("draw", "my.own", "--seed=1", "--count=30", "--from=my.own.yaml").out)
      end)
    end
  end

  it("starts a small table, and says how to draw it", function()
    assert.contains("talewick draw finds --from finds.yaml", talewick("new", "table", "finds").err)
    assert.matches("^An? [%a ]+ lies in the %a+%.\n$", talewick("draw", "finds", "--from", "finds.yaml").out)
  end)

  it("never writes over a file", function()
    scratch.write(folder .. "/mine.yaml", "my work")
    local ran = talewick("new", "table", "mine", "--from", "shop")
    assert.same({ 1, "my work" }, { ran.status, scratch.read(folder .. "/mine.yaml") })
  end)

  it("refuses a bad name, and a table or a language that does not ship", function()
    for _, name in ipairs { "../up", "two words", "a..b", "null", "1.5" } do
      assert.equal(2, talewick("new", "table", name).status)
    end
    assert.contains('the name "shoop"; there are encounter,', talewick("new", "table", "x", "--from", "shoop").err)
    assert.contains('the language "de"', talewick("new", "table", "x", "--from", "shop", "--lang", "de").err)
  end)
end)

describe("talewick new game", function()
  it("starts a game that can be won, and says how to play it", function()
    local folder = scratch.folder()
    assert.contains("talewick play attic.yaml", scratch.talewick({ "new", "game", "attic" }, { cwd = folder }).err)
    local ran = scratch.talewick({ "play", folder .. "/attic.yaml", "--script=-" }, { input = "open stove\nuse key with door\nopen door" })
    assert.same({ 0, "", "The end.\n" }, { ran.status, ran.err, ran.out:sub(-9) })
  end)
end)

describe("talewick new story", function()
  it("starts a Yarn story that plays to its end", function()
    local folder = scratch.folder()
    assert.contains("talewick play door.yarn", scratch.talewick({ "new", "story", "door" }, { cwd = folder }).err)
    local ran = scratch.talewick({ "play", folder .. "/door.yarn", "--script=-" }, { input = "1\n1\n2" })
    assert.same({ 0, "" }, { ran.status, ran.err })
    assert.matches("2 knocks.*nicely%.\nThe end%.\n$", ran.out)
  end)
end)

describe("talewick new plugin", function()
  local folder
  local function talewick(within, ...) return scratch.talewick({ ... }, { cwd = folder .. within, env = "env -u LUA_CPATH_5_4" }) end
  before_each(function()
    folder = scratch.folder()
    assert.contains("  cd camp-fire\n", talewick("", "new", "plugin", "camp-fire").err)
  end)

  it("makes a plugin that plays, with the types that ship", function()
    local ran = talewick("/camp-fire", "play", "try.yarn", "--plugins", ".")
    assert.same({ status = 0, out = "Hello, Ada!\nHello again, Ada!\nThe end.\n", err = "" }, ran)
    local library = require("dkjson").decode(scratch.read(folder .. "/camp-fire/.luarc.json"))["workspace.library"][1]
    for _, file in ipairs { "talewick.lua", "engine.lua", "game.lua", "tools.lua", "plugin.lua", "testing.lua" } do
      assert.equal(scratch.read("lua/types/" .. file), scratch.read(("%s/camp-fire/%s/%s"):format(folder, library, file)))
    end
  end)

  it("makes a spec that passes under talewick test, from any folder, and fails once the plugin is wrong", function()
    for within, path in pairs { ["/camp-fire"] = "spec", [""] = "camp-fire/spec", ["/camp-fire/spec"] = "." } do
      local ran = talewick(within, "test", path)
      assert.same({ 0, "2 successes / 0 failures / 0 errors" }, { ran.status, ran.out:match "%d+ succ.- errors?" })
    end
    local code = folder .. "/camp-fire/init.lua"
    scratch.write(code, (scratch.read(code):gsub("Hello again", "Bye")))
    local ran = talewick("/camp-fire", "test")
    assert.same({ 1, "1 success / 1 failure / 0 errors" }, { ran.status, ran.out:match "%d+ succ.- errors?" })
    assert.equal(0, talewick("/camp-fire", "test", "--without", "quests", "--filter", "by name").status)
  end)

  for lua, version in pairs { ["lua5.4"] = "5.4", luajit = "5.1" } do
    it("makes a spec that passes under plain busted on " .. lua, function()
      local path = ("%s/build/release/lua/%s/?.so;;"):format(require("lfs").currentdir(), version)
      local words = { "env", "-u", "LUA_CPATH_5_4", "LUA_CPATH=" .. path, "sh", "-c", lua .. ' "$(command -v busted)"' }
      assert.contains("2 successes / 0 failures / 0 errors", scratch.execute(words, { cwd = folder .. "/camp-fire" }).out)
    end)
  end

  it("says so when busted is not installed", function()
    -- No search path hides the system's busted, so this runs the command in a Lua that finds no file.
    local script = 'local main = require "talewick.cli"; package.searchers[3] = nil; os.exit(main { "test" })'
    local ran = scratch.talewick { "run", scratch.write(folder .. "/bare.lua", script) }
    assert.equal(1, ran.status)
    assert.matches("^talewick: error: this needs busted[^\n]*lua%-busted[^\n]*\n$", ran.err)
  end)

  it("never writes over a folder or a file", function()
    scratch.write(folder .. "/camp-fire/init.lua", "my work")
    assert.equal(1, talewick("", "new", "plugin", "camp-fire").status)
    assert.equal(1, talewick("/camp-fire", "new", "plugin", "other", "--output", "init.lua").status)
    assert.equal("my work", scratch.read(folder .. "/camp-fire/init.lua"))
  end)

  it("writes to any folder that can be made, and refuses a bad name", function()
    assert.contains("cd 'it'\\''s mine'", talewick("", "new", "plugin", "mine", "--output", "it's mine").err)
    assert.contains("mine 0.1.0 (it's mine)", talewick("", "plugins", "it's mine").out)
    assert.contains("cannot make this folder", talewick("", "new", "plugin", "mine", "--output", "no/such").err)
    assert.contains('replace the shipped "quests"', talewick("", "new", "plugin", "quests").err)
    for _, name in ipairs { "../up", "two words", "a.b", "1st" } do
      assert.equal(2, talewick("", "new", "plugin", name).status)
    end
  end)
end)

describe("a new project", function()
  it("is given the folders that its game and its translations need", function()
    local options = { cwd = scratch.folder() }
    assert.equal(0, scratch.talewick({ "new", "game", "mine", "--output", "a b/mine/game.yaml" }, options).status)
    assert.equal(0, scratch.talewick({ "strings", "export", "a b/mine", "--lang=fr", "--output=a b/mine/locales/fr.csv" }, options).status)
    assert.contains("fr,room:kitchen/name", scratch.read(options.cwd .. "/a b/mine/locales/fr.csv"))
  end)
end)
