-- What a state value may be, at each way into a table.
local content = require "spec.support.content"
local memory = require "spec.support.memory"
local mods = require "spec.support.mods"
local scratch = require "spec.support.scratch"
local yarn = require "spec.support.yarn"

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
      assert.fails("InvalidDefinition", '"wind" must be a whole number from -2 to 2', draw("sky", { wind = wind }))
    end
  end)

  it("refuses another value with the list, and the nearest", function()
    local words = 'one of "spring", "summer", "Été", "7", not "sumer"; did you mean "summer"?'
    assert.fails("InvalidDefinition", words, draw("sky", { season = "sumer" }))
    assert.fails("InvalidDefinition", words, engine:write("sky", { state = { season = "sumer" } }, io.tmpfile()))
  end)

  it("holds for what the table itself works out, also when another calls it", function()
    assert.same({ "1", "2", "3" }, engine:draw("day", { count = 3 }).results)
    assert.fails("GenerationFailed", 'a whole number up to 3, not "4"', engine:draw("day", { count = 4 }))
    assert.fails("GenerationFailed", "t.yaml:7:", engine:draw("day", { start = 5 }))
    assert.fails("GenerationFailed", "t.yaml:8:", draw "caller")
  end)

  it("is not passed by `with`, which says so", function()
    assert.fails("GenerationFailed", '"with" cannot set the state value "season" of sky', draw "passer")
  end)

  it("refuses a name that the generator neither declares nor reads", function()
    assert.fails("UnknownName", '"seasn" (it has "season", "wind"); did you mean "season"?', draw("sky", { seasn = 7 }))
    assert.fails("UnknownName", "(it has none)", draw("plain", { n = 1 }))
    assert.same({ "4" }, draw("nudged", { nudge = 4 }).results)
    assert.fails("UnknownName", 'did you mean "nudge"?', draw("nudged", { nugde = 4 }))
    assert.same({ "4" }, draw("open", { abx = 4 }).results)
  end)

  for declaration, words in pairs {
    ["start: a, values: []"] = '"values" is empty',
    ["start: a, values: a"] = '"values" must be a',
    ["start: a, values: [a, A]"] = "among the values twice",
    ["start: a, values: [a, true]"] = "put it in quotes",
    ["start: a, values: [a], max: 2"] = "not both",
    ["start: a, next: b, values: [a]"] = 'one of "a", not "b"',
    ["start: '1', min: 0.5"] = '"min" must be an integer',
    ["start: '1', mn: 0"] = 'did you mean "min"?',
  } do
    it("is refused at load when it is { " .. declaration .. " }", function()
      local loaded, err = memory.tables(("generator: g\ntemplates: x\nstate: { s: { %s } }"):format(declaration))
      assert.fails("InvalidDefinition", words, loaded, err)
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
      assert.contains(words, fault.message)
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
      assert.equal(expected == "calm", mods.warnings(events):find('mood = "Cross", which is dropped', 1, true) ~= nil)
      assert.contains('gone = "y", which is dropped', mods.warnings(events))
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
    local refused = run(files, "draw", "sky", "--from=t.yaml", "--resume=a.json")
    assert.contains('a.json:3:3: error: state value "wind" must be', refused.err)
    assert.equal("summer 1\n", run(files, "draw", "sky", "--from=t.yaml", "--resume=a.json", "--state=wind=1").out)
    assert.not_contains("a.json", run(files, "draw", "sky", "--from=t.yaml", "--resume=a.json", "--state=wind=3").err)
  end)
end)
