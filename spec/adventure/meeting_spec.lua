-- Where adventures, stories and tables meet.
local content = require "spec.support.content"

local act, door, say, start = content.act, content.door, content.say, content.start

local TABLES = [[
lists: { digit: [1, 2, 3, 4, 5, 6, 7, 8, 9] }
generators:
  digit: { templates: "{{ pick('digit') }}" }
  news: { state: { place: town }, fields: { text: "Fire in {{ state.place }}", truth: half } }
  day: { state: { n: { start: "1", next: "{{ state.n + 1 }}" } }, templates: "day {{ state.n }}" }
]]

local function project(commands, files)
  files = files or {}
  files["game.json"], files["tables/own.yaml"] = door(commands), TABLES
  return files
end

describe("an adventure", function()
  it("plays a story that puts an item in its bag, and goes on", function()
    local give = { inputs = { i = { name = "Item" } }, outcomes = { Received = {} }, key = "give_item" }
    local story = content.story({
      first = {
        kind = "command",
        commandRef = "give",
        arguments = { i = content.expression "key" },
        outcomes = { Received = { continuation = content.to "bye" } },
      },
      bye = say "Take it.",
    }, nil, { give = give })
    local game = start(
      project(
        { { story = "first" }, { ["if"] = { has = "key" }, ["then"] = { "Got it." } } },
        { ["stories/s.json"] = story }
      )
    )
    assert.same({ "Take it.", "Got it." }, (act(game, "open", "door")))
    assert.is_false(game:state().done)
  end)

  it("plays two stories that use the same ids, and share a variable by its name", function()
    local function story(entry, speaker)
      local line = say "{gold}"
      line.speakerRef = "p1"
      local made = content.story(
        { first = content.set("gold", { "+", "$gold", 1 }, "line"), line = line },
        { gold = 0 }
      )
      made.execution.entries.first.name, made.content.characters = entry, { p1 = { name = speaker } }
      return made
    end
    local files = { ["stories/a.json"] = story("A", "Mira"), ["stories/b.json"] = story("B", "Tom") }
    local _, _, events = act(start(project({ { story = "A" }, { story = "B" } }, files)), "open", "door")
    assert.same({ "Mira", "1", "Tom", "2" }, { events[1].name, events[1].text, events[2].name, events[2].text })
    assert.refused("entry-ambiguous", { name = "line" }, content.open(project({ { story = "line" } }, files)))
  end)

  it("draws into a flag, and the fields of a result into flags below it", function()
    local game = start(
      project { { draw = "news", into = "talk", state = { place = "port" } }, { draw = "table.oracle", into = "ask" } }
    )
    act(game, "open", "door")
    local flags = game:state().flags
    assert.same({ "Fire in port", "Fire in port", "half" }, { flags.talk, flags["talk.text"], flags["talk.truth"] })
    assert.is_string(flags["ask.answer"])
  end)

  it("remembers a table's memory across draws and saves, and wording does not move it", function()
    local files = project { { draw = "day", into = "today" }, "{draw:day}" }
    local game = start(files)
    assert.same({ "day 2" }, (act(game, "open", "door")))
    game = start(files, nil, { save = game:save() })
    act(game, "open", "door")
    assert.equal("day 2", game:state().flags.today)
  end)

  it("decides the same whatever is drawn for wording in between", function()
    local function decisions(line)
      local game, drawn = start(project { line, { draw = "digit", into = "n" } }), {}
      for index = 1, 12 do
        act(game, "open", "door")
        drawn[index] = game:state().flags.n
      end
      return drawn
    end
    assert.same(decisions "Plain.", decisions "{draw:digit} and {draw:digit}")
  end)

  it("sees its tables for the current language first, then its own, then the shipped", function()
    local files = project({ "{draw:digit} {draw:table.oracle.yes-no}" }, {
      ["tables/fr/own.yaml"] = "generators: {digit: {templates: un}}",
      ["tables/more/own.yaml"] = "generators: {table.oracle.yes-no: {templates: ours}}",
    })
    local game = start(files)
    assert.matches("^%d ours$", act(game, "open", "door")[1])
    assert(game:set_language "fr")
    assert.same({ "un ours" }, (act(game, "open", "door")))
    assert(game:set_language "ja")
    assert.matches("^%d ours$", act(game, "open", "door")[1])
  end)

  it("is refused at load when it names a generator or a story that is not there", function()
    assert.refused("name-unknown", { kind = "generator", name = "digt", meant = "digit" }, content.open(project { "{draw:digt}" }))
    assert.refused("name-unknown", { kind = "story entry", name = "x" }, content.open(project { { story = "x" } }))
  end)

  it("gives a story its bag, flags, tables and dice", function()
    local story = content.story({
      first = content.set("held", { "has", "rope", call = true }, "second"),
      second = content.set("n", { "+", { "flag", "n", call = true }, { "roll", "3d1", call = true } }, "third"),
      third = content.set("text", { "draw", "news", call = true }, "last"),
      last = say "{held} {n} {text}",
    }, { held = false, n = 0, text = "" })
    local game = start(project({ { set = { "n", 4 } }, { story = "first" } }, { ["stories/s.json"] = story }))
    assert.same({ "yes 7 Fire in town" }, (act(game, "open", "door")))
  end)
end)
