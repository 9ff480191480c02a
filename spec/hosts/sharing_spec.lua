-- What games of one engine share, and which files are read again.
local content = require "spec.support.content"
local counting = require "spec.hosts.counting"
local lfs = require "lfs"
local mods = require "spec.support.mods"
local scratch = require "spec.support.scratch"
local stage = require "spec.support.stage"
local tw = require "talewick"

local function node(title, body) return ("title: %s\n---\n%s\n===\n"):format(title, body) end
local function table_of(text) return ("generators: { word: { templates: [%s] } }"):format(text) end

local function project()
  return {
    ["p/stories/a.yarn"] = node("Start", "One.\n<<jump Next>>"),
    ["p/stories/b.yarn"] = node("Next", 'Two {calls()} {draw("word")}.\n<<jump Mod>>'),
    ["p/tables/t.yaml"] = table_of "red",
    ["p/plugins/m/plugin.json"] = '{ "name": "m" }',
    ["p/plugins/m/init.lua"] = mods.code "calls = 0 tw.func('calls', function() calls = calls + 1 return calls end)",
    ["p/plugins/m/stories/m.yarn"] = node("Mod", "Three."),
  }
end

-- The text of a file is a perfect stamp.
local function stamped(files)
  return counting(files, function(path) return files[path] end)
end

local function lines_of(game) return table.concat(content.run(assert(game)), " ") end

local function names_of(files)
  local names = {}
  for name in pairs(files) do
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

describe("games of one path", function()
  it("each have their own plugins' globals, in whatever order they run and close", function()
    local engine <close> = stamped(project())
    local first, second = engine:play "p", engine:play "p"
    assert.equal("One. Two 1 red. Three.", lines_of(second))
    assert.equal("One. Two 1 red. Three.", lines_of(first))
    first:close()
    assert.equal("One. Two 1 red. Three.", lines_of(engine:play "p"))
    assert(second:start "Next")
    assert.equal("Two 2 red. Three.", lines_of(second))
  end)

  it("keep the flags and warnings of a list that one of them played to that one", function()
    local engine <close> = counting { ["p/game.json"] = content.game() }
    local first, second = engine:play("p", { seed = 1 }), engine:play("p", { seed = 1 })
    local before = second:save()
    content.run(first)
    assert(first:play { { set = "mine" }, { once = { "Hi." } }, { ["if"] = "odd", ["then"] = {}, esle = {} } })
    assert.equal(1, #stage.only("warning", (select(3, content.run(first)))))
    assert.same({ before, before }, { second:save(), engine:play("p", { seed = 1 }):save() })
  end)

  local EDITS = {
    { "p/stories/a.yarn", node("Start", "Uno.\n<<jump Next>>"), "Uno. Two 1 red. Three." },
    { "p/tables/t.yaml", table_of "tan", "One. Two 1 tan. Three." },
    { "p/tables/en/t.yaml", table_of "new", "One. Two 1 new. Three." },
    { "p/plugins/m/init.lua", mods.code "tw.func('calls', function() return 7 end)", "One. Two 7 red. Three." },
    { "p/plugins/m/stories/m.yarn", node("Mod", "Tres."), "One. Two 1 red. Tres." },
  }
  for _, edit in ipairs(EDITS) do
    local path, text, expected = table.unpack(edit)
    for kind, open in pairs { ["with stamps"] = stamped, ["without stamps"] = counting } do
      it(("see an edit of %s, %s, and the older game does not"):format(path, kind), function()
        local files = project()
        local engine <close>, asked = open(files)
        local older = engine:play "p"
        asked()
        files[path] = text
        local newer = engine:play "p"
        assert.same(open == stamped and { path } or names_of(files), (asked()))
        assert.same({ expected, "One. Two 1 red. Three." }, { lines_of(newer), lines_of(older) })
      end)
    end
  end

  it("see that a file is gone, and that the host has defined a function", function()
    local files = project()
    local engine <close> = stamped(files)
    local _ <close> = engine:play "p"
    assert(engine:func("calls", function() return 9 end))
    assert.equal("One. Two 9 red. Three.", lines_of(engine:play "p"))
    files["p/tables/t.yaml"] = nil
    assert.equal("UnknownGenerator", select(2, engine:play "p").code)
  end)

  it("can be collected by the reader while another opens", function()
    local held = {}
    local engine <close> = counting(project(), function()
      held.game = nil
      collectgarbage()
    end)
    held.game = engine:play "p"
    assert.truthy(held.game)
    assert.equal("One. Two 1 red. Three.", lines_of(engine:play "p"))
  end)

  it("take a language's tables once they are mended", function()
    local files = project()
    files["p/tables/fr/t.yaml"] = "generators: ["
    local engine <close> = stamped(files)
    local game = engine:play "p"
    assert.is_nil((game:set_language "fr"))
    files["p/tables/fr/t.yaml"] = table_of "rouge"
    assert(game:set_language "fr")
    assert.equal("One. Two 1 rouge. Three.", lines_of(game))
  end)
end)

describe("reload", function()
  it("reads only what has changed, time after time, and gives plugins fresh globals", function()
    local files = project()
    files["p/stories/c.json"] = content.story { first = content.say "Graph." }
    files["p/stories/c.json"].start = nil
    local engine <close>, asked = stamped(files)
    local game = engine:play "p"
    lines_of(game)
    asked()
    assert(game:reload())
    assert.same({ "p/stories/c.json" }, (asked()), "a file with no stamp is read and compared")
    for round = 1, 3 do
      files["p/stories/a.yarn"] = node("Start", ("Round %d.\n<<jump Next>>"):format(round))
      assert(game:reload())
      assert.same({ "p/stories/a.yarn", "p/stories/c.json" }, (asked()))
      assert(game:start "Start")
      assert.equal(("Round %d. Two 1 red. Three."):format(round), lines_of(game))
      assert(game:start "first")
      assert.equal("Graph.", lines_of(game))
    end
  end)

  it("keeps a translation that has not changed, and takes one that has", function()
    local files = { ["p/a.yarn"] = node("Start", "One. #line:one"), ["p/locales/fr.csv"] = "id,text\nline:one,Un.\n" }
    local engine <close> = stamped(files)
    local game = engine:play("p", { lang = "fr" })
    files["p/a.yarn"] = node("Start", "One. #line:one\nTwo.")
    assert(game:reload())
    assert.equal("Un. Two.", lines_of(game))
    files["p/locales/fr.csv"] = "id,text\nline:one,Une.\n"
    assert(game:reload() and game:start "Start")
    assert.equal("Une. Two.", lines_of(game))
  end)

  it("sees each edit on a disk, even of the same size and with the time set back", function()
    local path = scratch.folder { ["a.yarn"] = node("Start", "Take 0.") } .. "/a.yarn"
    local engine <close> = assert(tw.new())
    assert(lfs.touch(path, 1e9 // 1, 1e9 // 1))
    local game = engine:play(path)
    for take = 1, 5 do
      assert(lfs.touch(scratch.write(path, node("Start", "Take " .. take .. ".")), 1e9 // 1, 1e9 // 1))
      assert(game:reload() and game:start "Start")
      assert.equal("Take " .. take .. ".", lines_of(game))
    end
  end)
end)

describe("engine:index", function()
  it("reads each file once, and lists no shipped table", function()
    local files = project()
    files["p/tables/fr/t.yaml"], files["p/tables/broken.yaml"], files["p/locales/de.txt"] = table_of "rouge", "lists: [", ""
    local engine <close>, asked = counting(files)
    local index, kinds = assert(engine:index "p"), {}
    files["p/locales/de.txt"] = nil
    assert.same(names_of(files), (asked()))
    for _, file in ipairs(index.files) do
      if file.kind ~= "code" then kinds[file.path] = not file.path:find "^talewick:/plugins" and file.kind or nil end
    end
    assert.same({
      ["p/stories/a.yarn"] = "yarn",
      ["p/stories/b.yarn"] = "yarn",
      ["p/plugins/m/stories/m.yarn"] = "yarn",
      ["p/plugins/m/plugin.json"] = "manifest",
      ["p/tables/t.yaml"] = "table",
      ["p/tables/fr/t.yaml"] = "table",
      ["p/tables/broken.yaml"] = "unread",
    }, kinds)
    assert.equal("en", index.language)
    assert.fault("file-ignored", { language = "de" }, index.warnings[1])
    assert.equal("save it as de.csv", index.warnings[1].fix)
  end)
end)
