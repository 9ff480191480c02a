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
