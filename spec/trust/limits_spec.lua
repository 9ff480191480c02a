-- What happens past each kind of limit, and far above the usual size, with 1 GB of memory.
local content = require "spec.support.content"
local json = require "dkjson"
local memory = require "spec.support.memory"
local scratch = require "spec.support.scratch"
local yarn = require "spec.support.yarn"

-- A sanitized build reserves more address space than `ulimit -v` allows.
local TALEWICK = require("lfs").currentdir() .. "/build/release/talewick"

-- The timeout is only so that a hang ends.
local function run(folder, command, kilobytes)
  local line = ('ulimit -v %d && exec timeout 120 "$0" %s'):format(kilobytes or 1000000, command)
  return scratch.execute({ "sh", "-c", line, TALEWICK }, { cwd = folder, input = "use door\n" })
end

-- Joins `form` for each number up to `count`. In it, # is that number and @ the next.
local function each(count, form, separator)
  local parts = {}
  for index = 1, count do
    parts[index] = form:gsub("[#@]", { ["#"] = index, ["@"] = index + 1 })
  end
  return table.concat(parts, separator)
end

local function tables(template, more)
  local text = ("generators:\n  g: { templates: %s }\n%s"):format(json.encode(template), more or "")
  return { ["t.yaml"] = text }
end

local function game(room, more)
  local head = "id: g\nhero: ann\ncharacters: { ann: { name: Ann } }\nstart: { room: r1 }\n"
  return { ["game.yaml"] = ("%s%s\nrooms:\n- id: r1\n  name: Cell\n  hotspots: { door: { name: door } }\n%s\n"):format(head, more or "", room) }
end

local function door(commands, more) return game("  on: [{ verb: use, a: door, do: " .. commands .. " }]", more) end

local function story(node) return { ["a.json"] = json.encode(content.story { first = node }) } end

local function script(body) return { ["a.yarn"] = yarn.node("Start", body) } end

local function with(files, name, text)
  files[name] = text
  return files
end

local DRAW, PLAY, PLAY_YARN = "draw g --from t.yaml", "play .", "play a.yarn"
local OF_TABLES = { DRAW, "odds g --from t.yaml", "check t.yaml" }
local OF_GAMES = { PLAY, "check .", "graph .", "strings export . --lang fr" }
local OF_YARN = { PLAY_YARN, "check a.yarn", "graph a.yarn", "strings export a.yarn --lang fr", "import yarn a.yarn" }

local DOUBLING = "a1: &a1 [x, x]\n" .. each(60, "a@: &a@ [*a#, *a#]\n")
local REPEATED = "[&a " .. ("x"):rep(100000) .. (", *a"):rep(20000) .. "]"
local SMART = "<<declare $n = 1>>\n<<declare $a1 = $n + 1>>\n" .. each(45, "<<declare $a@ = $a# + $a#>>\n") .. "{$a46}"
local NESTS, STEPS = "the document nests more than 128 deep", "1000000 steps ran with no line"

describe("past a limit, the refusal names the file and the cause: #slow", function()
  for _, case in ipairs {
    { "deep YAML tables", { ["t.yaml"] = ("- "):rep(100000) }, OF_TABLES, NESTS },
    { "a deep YAML game", { ["game.yaml"] = ("{a: "):rep(20000) }, OF_GAMES, NESTS },
    { "a deep JSON game", { ["game.json"] = ('{"a":'):rep(20000) }, OF_GAMES, NESTS },
    { "a deep grammar", { ["a.json"] = ("["):rep(100000) }, { "import tracery a.json" }, NESTS },
    { "a deep save", with(door "[]", "a.save", ("["):rep(100000)), { "play . --load a.save" }, NESTS, "a.save" },
    { "aliases that double, in tables", { ["t.yaml"] = DOUBLING }, OF_TABLES, "more than 1,000,000 values" },
    { "aliases that double, in a game", { ["game.yaml"] = DOUBLING }, OF_GAMES, "more than 1,000,000 values" },
    { "aliases of a long entry", tables("a", "lists: { l: " .. REPEATED .. " }"), OF_TABLES, "more than 16 MB of text" },
    { "aliases of a long line", door(REPEATED), OF_GAMES, "more than 16 MB of text" },
    { "deep tags", tables(("{% if true %}"):rep(5000)), OF_TABLES, "nests more than 200 deep" },
    { "a long sum", tables("{{ 1" .. ("+1"):rep(5000) .. " }}"), OF_TABLES, "nests more than 200 deep" },
    { "a generator that calls itself", tables "{{ generate('g') }}", { DRAW, OF_TABLES[2] }, 'limit "depth"' },
    {
      "generators that double",
      tables("{{ generate('g1') }}", each(50, "  g#: { templates: \"{{ generate('g@') ~ generate('g@') }}\" }\n") .. "  g51: { templates: a }"),
      { DRAW },
      'limit "picks"',
    },
    { "loops in loops", tables(("{% for i in [1, 2, 3] %}"):rep(40) .. ("{% endfor %}"):rep(40)), { DRAW }, 'limit "steps"' },
    { "a text that doubles", tables("{% set a = 'x' %}" .. ("{% set a = a ~ a %}"):rep(60)), { DRAW }, 'limit "megabytes"' },
    {
      "a vast map",
      { ["t.yaml"] = "generators: { g: { map: { layout: hex, width: 100000, height: 100000, cell: a } } }" },
      { DRAW },
      'limit "cells"',
    },
    { "an event that emits itself", door("[{ emit: e }]", "events: [{ on: e, do: [{ emit: e }] }]"), { PLAY }, "emit itself" },
    {
      "events that double",
      door("[{ emit: e1 }]", "events:\n" .. each(60, "- { on: e#, do: [{ emit: e@ }, { emit: e@ }] }\n")),
      { PLAY },
      STEPS,
    },
    {
      "a plugin's event that emits itself",
      with(door "[{ emit: e }]", "plugins/echo.lua", 'require("talewick").on("e", function(game) game:emit "e" end)'),
      { PLAY },
      "emit itself",
      "echo.lua",
    },
    { "a room that enters itself", game "  onEnter: [{ goto: r2 }]\n- { id: r2, name: Yard, onEnter: [{ goto: r1 }] }", { PLAY }, "10000 deep" },
    { "an endless jump", script "<<jump Start>>", { PLAY_YARN }, STEPS },
    { "an endless jump, unplayed", script "<<jump Start>>", { "check a.yarn" }, "no way out" },
    { "an endless jump that talks", script "A\n<<jump Start>>", { PLAY_YARN }, "went by with no input" },
    { "an endless detour", script "<<detour Start>>", { PLAY_YARN }, "10000 deep; does a node detour to itself" },
    { "a string that doubles", script '<<declare $a = "x">>\n<<set $a = $a + $a>>\n<<jump Start>>', { PLAY_YARN }, "grown past" },
    { "deep Yarn blocks", script(("<<if true>>\n"):rep(1000)), OF_YARN, "more than 50 deep" },
    { "a deep Yarn expression", script("{" .. ("("):rep(20000) .. "}"), OF_YARN, "more than 100 deep" },
    { "smart variables that double", script(SMART), { PLAY_YARN }, STEPS },
    { "smart variables that double, imported", script(SMART), { "import yarn a.yarn" }, "more than 10000 uses" },
    { "a story's endless jump", story { kind = "jump", target = { entryRef = "first" } }, { "play a.json" }, STEPS },
    { "a story's endless call", story(content.call "first"), { "play a.json" }, "maxCallDepth" },
    { "actions that run themselves", { ["a.json"] = '{"origin": "[#origin#][#origin#]"}' }, { "import tracery a.json" }, "run themselves" },
    { "deep choices", { ["a.txt"] = "output\n  " .. ("{a|"):rep(20000) }, { "import perchance a.txt" }, "at most 10 deep" },
    { "an endless file", door "[]", { "import csv /dev/zero", "play . --load /dev/zero" }, "larger than 256 MB", "/dev/zero" },
  } do
    it(case[1], function()
      local folder = scratch.folder(case[2])
      for _, command in ipairs(case[3]) do
        local ran = run(folder, command)
        assert.equal(1, ran.status, command)
        assert.contains((case[5] or next(case[2])) .. ":", ran.err)
        assert.contains(case[4], ran.err)
      end
    end)
  end

  it("a folder that holds itself", function()
    local folder = scratch.folder(tables "a")
    assert(require("lfs").link(".", folder .. "/again", true))
    assert.contains("folders nest more than 32 deep", run(folder, "draw g --from .").err)
  end)
end)

describe("a loop that only play can meet", function()
  it("is drawn and exported like any other", function()
    for files, commands in pairs {
      [door("[{ emit: e }]", "events: [{ on: e, do: [Again., { emit: e }] }]")] = OF_GAMES,
      [script "Again.\n<<detour Start>>"] = OF_YARN,
    } do
      local folder = scratch.folder(files)
      assert.contains("digraph", run(folder, commands[3]).out)
      assert.contains("Again.", run(folder, commands[4]).out)
    end
  end)
end)

describe("when memory runs out first", function()
  for _, name in ipairs { "t.json", "t.yaml" } do
    it("reading " .. name .. " says so, and blames no syntax", function()
      local folder = scratch.folder { [name] = "[" .. ("1"):rep(1000000, ",") .. "]" }
      for _, kilobytes in ipairs { 60000, 120000 } do
        local ran = run(folder, "draw g --from " .. name, kilobytes)
        assert.same({ 1, "talewick: error: out of memory [OutOfMemory]\n" }, { ran.status, ran.err })
      end
    end)
  end
end)

describe("at a limit, a document is read, and one step past it is not:", function()
  local function read(text)
    local engine <close> = assert(memory.engine { ["f.yaml"] = text })
    local document, err = engine:read "f.yaml"
    return document and #document, err
  end

  it("nesting", function()
    assert.equal(1, read(("["):rep(128) .. "1" .. ("]"):rep(128)))
    assert.refused("nesting-too-deep", { most = 128 }, read(("["):rep(129) .. "1" .. ("]"):rep(129)))
  end)

  it("the text of aliases", function()
    local anchor = "[&a [" .. ("x"):rep(1 << 20) .. "]"
    assert.equal(17, read(anchor .. (", *a"):rep(16) .. "]"))
    assert.refused("aliases-too-large", { limit = "16 MB of text" }, read(anchor .. (", *a"):rep(17) .. "]"))
  end)
end)

describe("far above the usual size, the last of each thing is still found:", function()
  local function translated(count)
    local files = game("  onEnter:\n" .. each(count, "  - Line #.\n"))
    return with(files, "locales/fr.csv", "id,text\n" .. each(count, "room:r1/onEnter[#],Ligne @.\n"))
  end
  local MARKS = 300000

  for _, case in ipairs {
    {
      "entries",
      tables("{{ pick('l', where: {n: 30000}) }}", "lists:\n  l:\n" .. each(30000, "  - { text: w#, tags: { n: # } }\n")),
      DRAW,
      "w30000\n",
    },
    { "generators", tables("{{ generate('g5000') }}", each(5000, "  g#: { templates: '{{ # }}' }\n")), DRAW, "5000\n" },
    {
      "items of one JSON array",
      { ["t.json"] = '{"generators": {"g": {"templates": "a"}}, "lists": {"l": [' .. ('"w"'):rep(300000, ",") .. "]}}" },
      "draw g --from t.json",
      "a\n",
    },
    { "keys of one map", tables("{{ pick('l').k50000 }}", "lists:\n  l:\n  - text: a\n" .. each(50000, "    k#: #\n")), DRAW, "50000\n" },
    { "one long line", tables(("é"):rep(1000000, " ") .. "!"), DRAW, "é é!\n" },
    {
      "accents on one letter",
      tables("x" .. ("\u{301}\u{316}"):rep(MARKS)),
      DRAW,
      "x" .. ("\u{316}"):rep(MARKS) .. ("\u{301}"):rep(MARKS) .. "\n",
    },
    { "rooms", game("  onEnter: [{ goto: r3001 }]\n" .. each(3000, "- { id: r@, name: Room @ }\n")), PLAY, "Room 3001" },
    {
      "rules",
      game("  onEnter: [{ set: [n, 5000] }]\n  on:\n" .. each(5000, "  - { verb: use, a: door, if: { flag: n, eq: # }, do: [Rule #.] }\n")),
      PLAY,
      "Rule 5000.",
    },
    { "flags", door("[{ set: f1 }, " .. each(5000, "{ if: f#, then: [{ set: f@ }] }, ") .. "{ if: f5001, then: [All set.] }]"), PLAY, "All set." },
    {
      "items that a plugin adds",
      with(
        with(door("[{ gain: i20000 }, { if: { has: i20000 }, then: [Got it.] }]", "items: { rope: { name: rope } }"), "plugins/m/init.lua", ""),
        "plugins/m/content.yaml",
        "items:\n" .. each(20000, "  i#: { name: thing }\n")
      ),
      PLAY,
      "Got it.",
    },
    { "translations", translated(5000), "play . --lang fr", "Ligne 5000." },
    { "rows of a spreadsheet", { ["a.csv"] = "text,weight\n" .. each(10000, "w#,2\n") }, "import csv a.csv", "w10000" },
    { "columns of a spreadsheet", { ["a.csv"] = "text" .. each(5000, ",c#") .. "\na" .. each(5000, ",#") }, "import csv a.csv", "c5000: 5000" },
    {
      "inputs",
      with(door "[{ inc: n }, { if: { flag: n, eq: 5000 }, then: [Enough.] }]", "moves", ("use door\n"):rep(5000)),
      "play . --script moves",
      "Enough.",
    },
    {
      "spaces in an input",
      with(door "[Open.]", "moves", (" "):rep(500000) .. "\nuse" .. (" "):rep(500000) .. "door"),
      "play . --script moves",
      "Open.",
    },
  } do
    it(case[1], function()
      local ran = run(scratch.folder(case[2]), case[3])
      assert.equal(0, ran.status, ran.err)
      assert.is_true(ran.out:find(case[4], 1, true) ~= nil, ran.out:sub(-200))
    end)
  end
end)
