-- Projects as Yarn Spinner's editors, Unity and Godot leave them.
local content = require "spec.support.content"
local scratch = require "spec.support.scratch"
local yarn = require "spec.support.yarn"

local node = yarn.node

local HELLO, GERMAN = node("Start", "Hello. #line:hello"), "language,id,text\nde,line:hello,Hallo.\n"
local GUID = "0123456789abcdef0123456789abcdef"

local function naming(strings) return { projectFileVersion = 3, baseLanguage = "en", localisation = { de = { strings = strings } } } end

describe("a .yarnproject from another tool", function()
  yarn.transcripts {
    {
      "may have comments, trailing commas and keys in any case",
      {
        ["a.yarn"] = HELLO,
        ["old//a.yarn"] = HELLO,
        ["g.yarnproject"] = '// ours\n{ /* "x": 1, */ "SourceFiles": ["**/*.yarn",], // all\n "ExcludeFiles": ["old/*", "http://x,]"], }',
      },
      { "Hello." },
    },
    {
      "leaves out what Unity leaves out",
      {
        ["a.yarn"] = HELLO,
        ["x/Backup~/deep/a.yarn"] = HELLO,
        ["Samples/Yarn Spinner 3/Intro/a.yarn"] = HELLO,
        ["g.yarnproject"] = { excludeFiles = { "**/*~/*", "./Samples/Yarn Spinner*/*" } },
      },
      { "Hello." },
    },
    {
      "reaches sources and tables outside its folder",
      {
        ["shared/a.yarn"] = HELLO,
        ["de.csv"] = GERMAN,
        ["game/g.yarnproject"] = { sourceFiles = { "../shared" }, localisation = { de = { strings = "..\\de.csv" } } },
      },
      { "Hallo." },
      { path = "p/game/g.yarnproject", lang = "de" },
    },
    {
      "finds a table by its Unity GUID",
      {
        ["Assets/Story/a.yarn"] = HELLO,
        ["Assets/Story/g.yarnproject"] = naming("unity:" .. GUID),
        ["Assets/Text/other.csv"] = "id,text\nline:hello,Wrong.\n",
        ["Assets/Text/other.csv.meta"] = "guid: ffffffffffffffffffffffffffffffff\n",
        ["Assets/Text/German.csv"] = GERMAN,
        ["Assets/Text/German.csv.meta"] = "fileFormatVersion: 2\r\nguid: " .. GUID .. "\r\n",
      },
      { "Hallo." },
      { path = "p/Assets/Story", lang = "de" },
    },
    {
      "starts res:// at the folder of project.godot",
      { ["project.godot"] = "", ["story/a.yarn"] = HELLO, ["story/g.yarnproject"] = naming "res://text/de.csv", ["text/de.csv"] = GERMAN },
      { "Hallo." },
      { path = "p/story", lang = "de" },
    },
    {
      "may be Yarn text, which declares variables for the files beside and below it",
      { ["act/a.yarn"] = node("Start", "{$gold}"), ["g.yarnproject"] = node("Program", "<<declare $gold = 7>>") },
      { "7" },
    },
    {
      "is followed when it is the only one below the folder that is played",
      { ["story/a.yarn"] = HELLO, ["story/drafts/a.yarn"] = HELLO, ["story/g.yarnproject"] = { excludeFiles = { "drafts" } } },
      { "Hello." },
    },
  }

  for _, missing in ipairs { "unity:" .. GUID, "res://de.csv", "gone/de.csv" } do
    it("plays its base language, with a warning, when nothing is at " .. missing, function()
      local files = { ["a.yarn"] = HELLO, ["g.yarnproject"] = naming(missing) }
      assert.same({ "Hello." }, yarn.play(files))
      assert.fault("path-missing", { id = missing }, yarn.events("warning", files)[1])
    end)
  end

  it("warns of a key that is nearly one of its own", function()
    local files = { ["a.yarn"] = HELLO, ["g.yarnproject"] = '{ "excludeFile": ["a.yarn"], "editorOptions": {} }' }
    assert.same({ "1:3: key-ignored" }, yarn.warnings(files))
  end)

  it("is refused past its limits", function()
    local many = {}
    for index = 1, 1001 do
      many[index] = "a.yarn"
    end
    assert.fault("patterns-too-many", {}, (yarn.refusal { ["a.yarn"] = HELLO, ["g.yarnproject"] = { sourceFiles = many } }))
    assert.fault("path-too-long", {}, (yarn.refusal { ["a.yarn"] = HELLO, ["g.yarnproject"] = { sourceFiles = { ("*a"):rep(501) } } }))
  end)
end)

describe("a .yarnproject on a disk", function()
  local function play(root, cwd, path) return scratch.talewick({ "play", path }, { cwd = root .. "/" .. cwd }) end

  for _, project in ipairs {
    '{ "sourceFiles": ["../**/*.yarn"], "excludeFiles": ["drafts"] }',
    '{ "excludeFiles": ["../story/drafts"] }',
    '{ "sourceFiles": ["*.yarn", "../../game/story/*.yarn"] }',
    '{ "sourceFiles": ["res://**/*.yarn"], "excludeFiles": ["./drafts/*"] }',
  } do
    it("plays the same files from every folder, with " .. project, function()
      local root = scratch.folder {
        ["game/project.godot"] = "",
        ["game/story/g.yarnproject"] = project,
        ["game/story/a.yarn"] = HELLO,
        ["game/story/drafts/a.yarn"] = HELLO,
      }
      local expected = play(root, ".", root .. "/game/story")
      assert.same({ 0, "" }, { expected.status, expected.err })
      assert.contains("Hello.", expected.out)
      for _, way in ipairs {
        { ".", "game/story" },
        { "game", "story" },
        { "game", "./story/" },
        { "game/story", "." },
        { "game/story", "g.yarnproject" },
        { "game/story", "../story" },
        { "game/story/drafts", ".." },
      } do
        assert.same(expected, play(root, way[1], way[2]), table.concat(way, " "))
      end
    end)
  end

  it("asks for its full path when it cannot tell its folder from a twin that it reaches", function()
    local project = '{ "excludeFiles": ["../two"] }'
    local root =
      scratch.folder { ["one/g.yarnproject"] = project, ["one/a.yarn"] = HELLO, ["two/g.yarnproject"] = project, ["two/a.yarn"] = HELLO }
    assert.contains("open the project by its full path", play(root, "one", ".").err)
    assert.contains("Hello.", play(root, "one", root .. "/one").out)
  end)

  for _, project in ipairs { '{ "excludeFiles": ["ROOT/drafts"] }', '{ "sourceFiles": ["ROOT/**/*.yarn"], "excludeFiles": ["drafts"] }' } do
    it("never plays a draft that an absolute path hides, with " .. project, function()
      local root = scratch.folder { ["a.yarn"] = HELLO, ["drafts/b.yarn"] = node("Draft", "B.") }
      scratch.write(root .. "/g.yarnproject", (project:gsub("ROOT", root)))
      local refused = play(root, ".", ".")
      assert.same({ 1, "" }, { refused.status, refused.out })
      assert.contains("drafts/b.yarn, which may be", refused.err)
      assert.equal(root .. ": no problems\n", scratch.talewick({ "check", root }).out)
    end)
  end

  it("reads the definitions that it names in a hidden folder", function()
    local root = scratch.folder {
      ["g.yarnproject"] = '{ "definitions": ".vscode/game.ysls.json" }',
      [".vscode/game.ysls.json"] = '{ "functions": [{ "yarnName": "gold", "parameters": [], "returnType": "number" }] }',
      ["a.yarn"] = node("Start", "{gold()}"),
    }
    assert.equal(root .. ": no problems\n", scratch.talewick({ "check", root }).out)
  end)

  it("is not told that the node which holds its declarations is unused", function()
    local root = scratch.folder { ["g.yarnproject"] = node("Program", "<<declare $gold = 7>>"), ["a.yarn"] = node("Start", "{$gold}") }
    assert.equal(root .. ": no problems\n", scratch.talewick({ "check", root }).out)
  end)
end)

describe("a plugin's .yarnproject", function()
  local function open(project)
    return content.open {
      ["stories/a.yarn"] = HELLO,
      ["plugins/extra/plugin.json"] = { name = "extra", version = "1.0.0", api = 1 },
      ["plugins/extra/stories/b.yarn"] = node("Kept", "B."),
      ["plugins/extra/stories/drafts/c.yarn"] = node("Draft", "C."),
      ["plugins/extra/extra.yarnproject"] = project,
    }
  end

  it("says which of the plugin's files play", function()
    local game <close> = assert(open { excludeFiles = { "**/drafts" } })
    assert.same({ true }, { (game:start "Kept"), (game:start "Draft") })
  end)

  it("may not reach outside the plugin", function()
    local game <close>, err = open { sourceFiles = { "../../stories/*.yarn" } }
    assert.fault("path-outside", {}, err or game:next())
  end)
end)

describe("markup as Yarn Spinner reads it", function()
  local function first(kind, body) return yarn.events(kind, body)[1] end

  it("takes a colour and a number with no leading digit", function()
    local line = first("line", "[color=\\#ff0000]x[/color][size=.5]y[/size]")
    assert.same({ "xy", { color = "#ff0000" }, { size = 0.5 } }, { line.text, line.markup[1].properties, line.markup[2].properties })
  end)

  it("finds a speaker inside a marker, and keeps the range over the name", function()
    local line = first("line", "[b]Mae[/b]: hi")
    assert.same({ "Mae", "hi" }, { line.speaker, line.text })
    assert.same({ "b", 0, 3 }, { line.name_markup[1].name, line.name_markup[1].position, line.name_markup[1].length })
  end)

  it("gives an option its speaker", function()
    local option = first("choice", "-> Mae: hi").options[1]
    assert.same({ "Mae", "Mae: ", "Mae: hi" }, { option.speaker, option.prefix, option.text })
  end)

  yarn.values { { 'number("1,000")', "1000" }, { "dice(0)", "1" }, { "random_range(1, 0)", "1" } }
end)
