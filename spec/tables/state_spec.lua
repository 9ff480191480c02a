-- What a state value may be, at each way into a table.
local content = require "spec.support.content"
local memory = require "spec.support.memory"
local scratch = require "spec.support.scratch"
local yarn = require "spec.support.yarn"
local refused = require("spec.tables.faults").refused

local TABLES = [[
generators:
  sky:
    state:
      season: { start: Summer, values: [spring, summer, Été, 7] }
      wind: { start: "0", min: -2, max: 2 }
    templates: "{{ state.season }} {{ state.wind }}"
  day: { state: { n: { start: "1", next: "{{ state.n + 1 }}", max: 3 } }, templates: "{{ state.n }}" }
  wild: { state: { n: { start: "{{ 0 }}", min: 1 } }, templates: x }
  caller: { templates: "{{ generate('wild') }}" }
  passer: { fields: { sky: { generate: sky, with: { season: spring } } } }
  nudged: { state: { n: "{{ previous.nudge ?? 0 }}" }, templates: "{{ state.n }}" }
  open: { state: { n: x }, templates: "{{ previous['a' ~ 'b' ~ state.n] }}" }
  plain: { templates: x }
]]

describe("a state value's rule", function()
  local engine = assert(memory.tables(TABLES))

  local function draw(name, state)
    return engine:draw(name, { state = state })
  end

  it("reads any letter case, and any spelling of a number, as the declared value", function()
    assert.same({ season = "summer", wind = "0" }, draw("sky").state)
    assert.same({ "Été 2" }, draw("sky", { season = "éTÉ", wind = "+02" }).results)
    assert.same({ season = "7", wind = "-2" }, draw("sky", { season = 7, wind = "-2.0" }).state)
  end)

  it("takes exactly the whole numbers of its range", function()
    for quarters = -16, 16 do
      local wind = quarters / 4
      assert.equal(quarters % 4 == 0 and math.abs(wind) <= 2, draw("sky", { wind = wind }) ~= nil, wind)
    end
    for _, wind in ipairs { "", "x", "1x", "1e99", "99999999999999999999" } do
      refused("InvalidDefinition", { "state-not-allowed", expected = "a whole number from -2 to 2", state = "wind" }, draw("sky", { wind = wind }))
    end
  end)

  it("refuses another value with the list, and the nearest", function()
    local fault = { "state-not-allowed", expected = 'one of "spring", "summer", "Été", "7"', found = "sumer", meant = "summer", state = "season" }
    refused("InvalidDefinition", fault, draw("sky", { season = "sumer" }))
    refused("InvalidDefinition", fault, engine:write("sky", { state = { season = "sumer" } }, io.tmpfile()))
  end)

  it("holds for what the table itself works out, also when another calls it", function()
    assert.same({ "1", "2", "3" }, engine:draw("day", { count = 3 }).results)
    refused(
      "GenerationFailed",
      { "state-not-allowed", expected = "a whole number up to 3", found = "4", state = "n" },
      engine:draw("day", { count = 4 })
    )
    refused(
      "GenerationFailed",
      { "state-not-allowed", "t.yaml:7", expected = "a whole number up to 3", found = "4", state = "n" },
      engine:draw("day", { start = 5 })
    )
    refused(
      "GenerationFailed",
      { "state-not-allowed", "t.yaml:8", caller_file = "t.yaml", expected = "a whole number from 1", found = "0", state = "n" },
      draw "caller"
    )
  end)

  it("is not passed by `with`, which says so", function()
    refused("GenerationFailed", { "state-passed", generator = "sky", name = "season" }, draw "passer")
  end)

  it("refuses a name that the generator neither declares nor reads", function()
    refused(
      "UnknownName",
      { "state-unknown", generator = "sky", known = '"season", "wind"', meant = "season", state = "seasn" },
      draw("sky", { seasn = 7 })
    )
    refused("UnknownName", { "state-unknown", generator = "plain", known = "none", state = "n" }, draw("plain", { n = 1 }))
    assert.same({ "4" }, draw("nudged", { nudge = 4 }).results)
    refused("UnknownName", { "state-unknown", generator = "nudged", meant = "nudge", state = "nugde" }, draw("nudged", { nugde = 4 }))
    assert.same({ "4" }, draw("open", { abx = 4 }).results)
  end)

  for declaration, fault in pairs {
    ["start: a, values: []"] = { "list-too-short", key = "values" },
    ["start: a, values: a"] = { "type-wrong", expected = "a list", found = "a string", key = "values" },
    ["start: a, values: [a, A]"] = { "value-duplicate", value = "A" },
    ["start: a, values: [a, true]"] = { "type-wrong", expected = "a string", found = "a boolean" },
    ["start: a, values: [a], max: 2"] = { "fields-wrong" },
    ["start: a, next: b, values: [a]"] = { "state-not-allowed", expected = 'one of "a"', found = "b", state = "s" },
    ["start: '1', min: 0.5"] = { "type-wrong", expected = "an integer", found = "a number", key = "min" },
    ["start: '1', mn: 0"] = { "key-unknown", key = "mn", meant = "min" },
  } do
    it("is refused at load when it is { " .. declaration .. " }", function()
      local loaded, err = memory.tables(("generator: g\ntemplates: x\nstate: { s: { %s } }"):format(declaration))
      refused("InvalidDefinition", fault, loaded, err)
      assert.same({ "t.yaml", 3 }, { err.file, err.line })
    end)
  end
end)

describe("a state value's rule, in a game", function()
  local function asked(state)
    local plugin = 'tw.command("ask", function(game) game:say(game:draw("day", { state = %s })) end)'
    local files = { ["a.yarn"] = yarn.file "<<ask>>", ["tables/t.yaml"] = TABLES }
    local _, lines, open = content.start(files, plugin:format(state))
    return lines[1] or open
  end

  it("holds for a plugin's draw, and names the plugin's line", function()
    assert.equal("2", asked "{ n = 1 }")
    for state, words in pairs { ["{ n = 9 }"] = "a whole number up to 3", ["{ m = 1 }"] = 'no state value "m"' } do
      local fault = asked(state)
      assert.fault("handler-failed", { name = "ask" }, fault)
      assert.contains(words, fault.args.cause)
      assert.same({ "error", "p/plugins/mod.lua", 1 }, { fault.kind, fault.file, fault.line })
    end
  end)

  it("lets a save go on after the table has changed, afresh where its state is not allowed", function()
    local function project(state)
      local table_file = ("generator: g\ntemplates: '{{ state.mood }}'\nstate: { %s }"):format(state)
      return { ["a.yarn"] = yarn.file '{draw("g")}\n-> On\n{draw("g")}', ["tables/t.yaml"] = table_file }
    end
    local save = assert(content.start(project "mood: { start: Cross, next: x }, gone: y"):save())
    for values, expected in pairs { ["calm, cross"] = "cross", ["calm"] = "calm" } do
      local state = ("mood: { start: calm, next: '{{ state.mood }}', values: [%s] }"):format(values)
      local game, _, choice = content.start(project(state), nil, { save = save })
      local lines, _, events = content.answer(game, choice, 1)
      assert.same({ expected }, lines)
      local dropped = {}
      for _, event in ipairs(events) do
        if event.reason == "state-dropped" then dropped[event.args.state] = event.args.value end
      end
      assert.same({ mood = expected == "calm" and "Cross" or nil, gone = "y" }, dropped)
    end
  end)
end)

describe("a state value's rule, on the command line", function()
  local function run(files, ...)
    files["t.yaml"] = TABLES
    return scratch.talewick({ ... }, { cwd = scratch.folder(files) })
  end

  it("is shown by list", function()
    local listed = run({}, "list", "--from=t.yaml").out
    assert.contains("state: season=Summer (spring|summer|Été|7), wind=0 (-2 to 2)\n", listed)
    assert.contains("state: n=1 (3 or less; changes with each draw)\n", listed)
    assert.contains("state: n=(drawn) (1 or more)\n", listed)
  end)

  it("gives the place of a value that came from a resumed file, which --state can replace", function()
    local files = { ["a.json"] = '{"generator": "sky", "seed": "s", "next_start": 1,\n"state": {\n  "wind": "12"}}' }
    local ran = run(files, "draw", "sky", "--from=t.yaml", "--resume=a.json")
    assert.contains('a.json:3:3: error: state value "wind" must be', ran.err)
    assert.equal("summer 1\n", run(files, "draw", "sky", "--from=t.yaml", "--resume=a.json", "--state=wind=1").out)
    assert.not_contains("a.json", run(files, "draw", "sky", "--from=t.yaml", "--resume=a.json", "--state=wind=3").err)
  end)
end)
