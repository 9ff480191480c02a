local json = require "dkjson"
local memory = require "spec.support.memory"
local scratch = require "spec.support.scratch"
local content = require "spec.support.content"
local tw = require "talewick"

-- It would clear the screen, set the window's title, and go back to the start of the line.
local DRIVING = "a\27[2J\27]0;b\7\u{9B}2J\rc"

local function hostile_project()
  local game = content.game({
    name = DRIVING,
    hotspots = { door = { name = DRIVING } },
    look = { door = DRIVING },
    on = {
      {
        id = DRIVING,
        verb = "open",
        a = "door",
        ["do"] = { { toast = DRIVING }, { choice = { { text = DRIVING, ["do"] = { { ["end"] = true } } } } } },
      },
      { id = DRIVING .. 2, verb = "pull", a = "door", ["do"] = { { set = { DRIVING, DRIVING } }, { hide = "door" } } },
      { verb = "push", a = "door", ["do"] = { { custom = "shout" } } },
    },
  }, { title = DRIVING })
  local tables = {
    lists = { word = { { text = DRIVING, source = DRIVING } } },
    generators = { g = { state = { s = { start = DRIVING } }, fields = { f = "{{ pick('word') }}" } } },
  }
  return scratch.folder {
    ["game.json"] = json.encode(game),
    ["tables/t.json"] = json.encode(tables),
    ["plugins/m/plugin.json"] = json.encode { name = "m", version = "1.0", description = DRIVING },
    ["plugins/m/init.lua"] = ('require("talewick").command("shout", function() error %q end)'):format(DRIVING),
    ["grammar.json"] = json.encode { origin = { DRIVING } },
    ["script.txt"] = "look\nlook door\npull door\nstate\nundo\npush door\ncancel\nopen door\n" .. DRIVING:gsub("\r", ""),
  }
end

describe("on a terminal, no control sequence from content or players passes through", function()
  for _, command in ipairs {
    "draw g --from tables",
    "draw g --from tables --format json",
    "draw g --from tables --format jsonl",
    "draw g --from tables --format csv",
    "odds g --from tables",
    "list --from tables",
    "play . --script script.txt --trace",
    "play . --script script.txt --format jsonl",
    "check .",
    "check . --format json",
    "prove .",
    "prove . --format json",
    "graph .",
    "plugins .",
    "plugins . --format json",
    "strings export . --lang fr",
    "import tracery grammar.json",
  } do
    it(command, function()
      local line = ("'%s/talewick' %s"):format(scratch.BUILD, command)
      local shown = scratch.execute({ "script", "-qc", line, "/dev/null" }, { cwd = hostile_project(), env = "NO_COLOR=1" }).out
      assert.is_true(#shown > 10)
      assert.not_contains("Usage", shown)
      assert.is_nil(shown:gsub("\r\n", "\n"):match "[\0-\8\11-\31\127]" or shown:match "\194[\128-\159]", shown)
    end)
  end
end)

describe("text stays the same text", function()
  local TEXTS = { 'a "b", c\\', "=1+1", "{{ 7 * 7 }} {% if %}", "]] .. os.exit() .. [[", "%s %d %n", "{draw:g} {hero}" }

  local function drawn(format)
    local tables = { lists = { word = TEXTS }, generators = { g = { templates = "{{ pick('word') }}" } } }
    local folder = scratch.folder { ["t.json"] = json.encode(tables) }
    return scratch.talewick({ "draw", "g", "--from", folder, "--seed", "1", "--count", "60", "--unique", "--format", format }).out
  end

  local function sorted(list)
    table.sort(list)
    return list
  end

  it(
    "from a list into JSON, and is never run as a template",
    function() assert.same(sorted { table.unpack(TEXTS) }, sorted(json.decode(drawn "json").results)) end
  )

  it("in CSV, where a formula is kept from running", function()
    local rows = drawn "csv"
    assert.contains('\n"a ""b"", c\\"\n', rows)
    assert.contains("\n'=1+1\n", rows)
  end)

  it("from a player's state value, through a template", function()
    local engine <close> =
      assert(memory.tables 'generators: { g: { state: { s: { start: x } }, vars: { v: "{{ state.s }}" }, templates: "{{ v }}" } }')
    for _, text in ipairs(TEXTS) do
      assert.same({ text }, engine:draw("g", { state = { s = text } }).results)
    end
  end)

  it("from a host's variable, through a Yarn line", function()
    for _, text in ipairs { "{$name} <<stop>> #tag // note", "{1 + 1}", "%s {0}" } do
      local game = assert(content.open { ["stories/s.yarn"] = 'title: Start\n---\n<<declare $name = "">>\n-> Go\nI am {$name}.\n===\n' })
      local _, choice = content.run(game)
      assert(game:set_variable("name", text))
      assert.same({ "I am " .. text .. "." }, (content.answer(game, choice, 1)))
    end
  end)
end)

describe("no name in content or in a manifest reaches a file outside its project", function()
  local OUTSIDE = { "../secret", "/secret", "..", "a/../../secret", "..\\secret" }

  local function game(changes, room) return content.game(room, changes) end

  local PLACES = {
    ["a room's id"] = function(name) return { ["game.json"] = game({ start = { room = name } }, { id = name }) } end,
    ["a game's language"] = function(name) return { ["game.json"] = game { lang = name } } end,
    ["a story's name"] = function(name) return { ["game.json"] = game { start = { room = "cell", intro = { { story = name } } } } } end,
    ["a table's name"] = function(name) return { ["game.json"] = game { start = { room = "cell", intro = { { draw = name, into = "x" } } } } } end,
    ["a schema"] = function(name) return { ["game.json"] = game { ["$schema"] = name } } end,
    ["a plugin's name"] = function(name) return { ["game.json"] = game(), ["plugins/m/plugin.json"] = { name = name } } end,
    ["a dependency"] = function(name)
      return { ["game.json"] = game(), ["plugins/m/plugin.json"] = { name = "m", depends = { [name] = "*" } } }
    end,
    ["a plugin's require"] = function(name) return { ["game.json"] = game(), ["plugins/m/init.lua"] = ("require %q"):format(name) } end,
    ["a plugin's Yarn project"] = function(name)
      return {
        ["stories/s.yarn"] = "title: Start\n---\nHello.\n===\n",
        ["plugins/m/init.lua"] = "",
        ["plugins/m/s.yarnproject"] = { sourceFiles = { name .. ".yarn", name .. "/*.yarn" }, localisation = { fr = { strings = name .. ".csv" } } },
      }
    end,
  }

  for place, make in pairs(PLACES) do
    it("as " .. place, function()
      for _, name in ipairs(OUTSIDE) do
        local files, asked = {}, {}
        for path, file in pairs(make(name)) do
          files["p/" .. path] = file
        end
        local reader = memory.reader(files)
        local function noting(read)
          return function(path)
            asked[#asked + 1] = path
            return read(path)
          end
        end
        local engine <close> = assert(tw.new { reader = { read = noting(reader.read), list = noting(reader.list) } })
        local opened = engine:play "p"
        if opened then content.run(opened) end
        engine:strings "p"
        engine:inspect "p"
        assert.is_true(#asked > 2)
        for _, path in ipairs(asked) do
          assert.is_true((path .. "/"):find "^p/" and not path:find "%.%." and not path:find "secret", path)
        end
      end
    end)
  end
end)
