local json = require "dkjson"
local scratch = require "spec.support.scratch"
local support = require "spec.prove.support"

local each, prove, replay = support.each, support.prove, support.replay

local function numbered(prefix, count)
  local entries = {}
  for index = 1, count do
    entries[index] = prefix .. index
  end
  return entries
end

-- JSON keeps no order in Lua, so fields are given as a flat list of names and values.
local function ordered(list)
  local map, order = {}, {}
  for index = 1, #list, 2 do
    map[list[index]], order[#order + 1] = list[index + 1], list[index]
  end
  return setmetatable(map, { __jsonorder = order })
end

local function fields(list) return { fields = ordered(list) } end

local function is(flag, text) return { flag = flag, eq = text } end

local function pick(list) return ("{{ pick('%s') }}"):format(list) end

local DRAW = { draw = "loot", into = "got" }

-- A game that opens with `intro`, by default a draw of "loot" into "got", and has `rules` on a gate.
local function adventure(tables, rules, intro, plugin)
  for _, rule in ipairs(rules) do
    rule.verb, rule.a = "use", "gate"
  end
  return scratch.folder {
    ["game.json"] = json.encode {
      id = "test",
      hero = "ann",
      characters = { ann = { name = "Ann" } },
      start = { room = "yard", intro = intro or { DRAW } },
      rooms = { { id = "yard", hotspots = { gate = { name = "gate" } }, on = rules } },
    },
    ["tables/loot.json"] = json.encode(tables),
    ["plugins/mod.lua"] = plugin and 'local tw = require "talewick"\n' .. plugin,
  }
end

local function ends_unless(condition) return { ["if"] = { ["not"] = condition }, ["do"] = { { ["end"] = true } } } end

-- Proves a game that cannot be finished once `curse` holds.
local function cursed(tables, curse, intro, plugin)
  local path = adventure(tables, { ends_unless(curse) }, intro, plugin)
  return prove(path), path
end

-- A plugin whose command "judge" sets the flag "doomed" if `test` holds.
local function dooms_if(test)
  return ('tw.command("judge", { writes = { flags = { "doomed" } }, run = function(game) if %s then game:set("doomed", true) end end })'):format(test)
end

local function verdict(report) return { report.status, report.exhaustive, report.sampled } end

local function assert_possible(...) assert.same({ "softlocks", true, {} }, verdict((cursed(...)))) end

local function assert_impossible(...) assert.same({ "solved", true, {} }, verdict((cursed(...)))) end

local function assert_sampled(...)
  local report = cursed(...)
  assert.same({ false, 1 }, { report.exhaustive, #report.sampled })
  assert.matches("draw", report.sampled[1].reason)
end

local function from_template(template, lists) return { lists = lists, generators = { loot = { templates = template } } } end

local function from_list(entries) return from_template(pick "things", { things = entries }) end

-- 3 kinds, and 10^12 ways to fill the other fields.
local function shop(more_fields)
  local list = { "sign", pick "words" .. " " .. pick "words", "kind", pick "kinds", "owner", pick "words" .. " " .. pick "words" }
  for _, item in ipairs(more_fields or {}) do
    list[#list + 1] = item
  end
  return {
    lists = { words = numbered("w", 1000), kinds = { "forge", "inn", "crypt" } },
    generators = { loot = fields(list), ware = fields { "name", pick "words" .. " " .. pick "words", "price", "{{ roll('1d4') }}" } },
  }
end

describe("a proof tries every result of", function()
  it("a list, and its script draws the bad one under any seed", function()
    local dig = { ["if"] = { ["not"] = "dug" }, ["do"] = { { set = "dug" }, DRAW } }
    local path = adventure(from_list(numbered("t", 20)), { dig, ends_unless(is("got", "t13")) }, { "Morning." })
    local report = prove(path)
    assert.same({ "softlocks", true, {} }, verdict(report))
    assert.matches("^chance %d+\nuse gate\n$", report.softlocks[1].script)
    for seed = 1, 3 do
      assert.equal("t13", replay(path, report.softlocks[1].script, "--seed", tostring(seed)).flags.got)
    end
  end)

  for _, size in ipairs { 1000, 5000 } do
    it("a list of " .. size, function()
      local path = adventure(from_list(numbered("t", size)), { ends_unless(is("got", "t777")) })
      local report = prove(path, "--max-states", "100000")
      assert.same({ "softlocks", true, {} }, verdict(report))
    end)
  end

  it("a list with a rare entry", function() assert_possible(from_list { { text = "bread", weight = 9999 }, "hex" }, is("got", "hex")) end)

  it("weighted templates", function() assert_possible(from_template { { template = "bread", weight = 5000 }, "hex" }, is("got", "hex")) end)

  it("dice and ranges", function()
    local tables = from_template "{{ roll('3d6') }}/{{ between(1, 4) }}"
    assert_possible(tables, is("got", "18/4"))
    assert_impossible(tables, is("got", "19/4"))
  end)

  it("generators inside one another", function()
    local tables = from_template("{{ generate('gem') }} {{ generate('gem')|upper }}", { cuts = numbered("c", 6) })
    tables.generators.gem = { templates = { "opal", pick "cuts" } }
    assert_possible(tables, is("got", "c5 C2"))
  end)

  it("a pick with `not`, or with a count", function()
    local lists = { things = numbered("t", 9) }
    for _, template in ipairs { "{% set a = pick('things') %}{{ a }} {{ pick('things', not: a) }}", "{{ pick('things', 2)|join(' ') }}" } do
      assert_possible(from_template(template, lists), is("got", "t7 t3"))
      assert_impossible(from_template(template, lists), is("got", "t7 t7"))
    end
  end)

  it("a generator with a count, whose list may come out short", function()
    local function pair(entries)
      local generators = { loot = fields { "pair", { generate = "one", count = 2 } }, one = { templates = pick "things" } }
      return { lists = { things = entries }, generators = generators }
    end
    assert_possible(pair(numbered("t", 7)), { all = { is("got.pair.1", "t7"), is("got.pair.2", "t3") } })
    assert_impossible(pair(numbered("t", 7)), { all = { is("got.pair.1", "t7"), is("got.pair.2", "t7") } })
    assert_impossible(pair(numbered("t", 7)), { ["not"] = "got.pair.2" })
    assert_possible(pair { { text = "bread", weight = 2 }, "hex" }, { ["not"] = "got.pair.2" })
  end)

  it("the edges of a graph", function()
    local tables = { generators = { loot = { map = { layout = "graph", nodes = 4, extra_edges = 1, cell = "{{ between(1, 1000) }}" } } } }
    assert_possible(tables, { all = { is("got.edges.2.1", 1), is("got.edges.4.1", 2) } })
    assert_impossible(tables, is("got.edges.1.1", 1))
  end)

  it("a plugin's filter that uses math.random", function()
    local plugin = 'tw.filter("tag", function(text) return text .. math.random(40) end)'
    assert_possible(from_template "{{ 't'|tag }}", is("got", "t33"), nil, plugin)
  end)
end)

describe("a proof tells results apart only as far as the game reads", function()
  it("one field", function()
    local report = cursed(shop(), is("got.kind", "crypt"))
    assert.same({ "softlocks", true, {} }, verdict(report))
    assert.is_true(report.states <= 6)
  end)

  it("nothing", function() assert_impossible(shop(), "unrelated") end)

  it("the result's text, which is its first field", function()
    assert_sampled(shop(), is("got", "w1 w2"))
    local tables = shop()
    tables.generators.loot = fields { "kind", pick "kinds", "ware", { generate = "ware" } }
    assert_possible(tables, is("got", "crypt"))
  end)

  it("a field, with the fields and vars that it is made of", function()
    local tables = shop { "motto", "{{ kind }} {{ luck }}" }
    tables.generators.loot.vars = ordered { "noise", "{{ between(1, 1000000) }}", "luck", "{{ between(1, 30) }}" }
    assert_possible(tables, is("got.motto", "crypt 29"))
  end)

  it("a field that reads the others through a loop's parent", function()
    local motto = "{% for turn in [1] %}{{ loop.parent['lu' ~ 'ck'] }}{% endfor %}"
    assert_possible({ generators = { loot = fields { "luck", "{{ between(1, 900) }}", "motto", motto } } }, is("got.motto", "899"))
  end)

  it("a field of an inner generator, with what is passed to it", function()
    local tables = shop { "tag", { generate = "tag", with = { what = "{{ kind }}", who = "{{ owner }}" } } }
    tables.generators.tag = fields { "top", "{{ who }}", "bottom", "{{ what|upper }}" }
    assert_possible(tables, is("got.tag.bottom", "CRYPT"))
  end)

  it("a field of one item of a list", function()
    local tables = shop { "stock", { generate = "ware", count = 5 } }
    assert_possible(tables, { all = { is("got.stock.2.price", "4"), is("got.stock.5.price", "4") } })
    assert_impossible(tables, { ["not"] = "got.stock.5.price" })
  end)

  it("one cell of a map", function()
    local tables = { generators = { loot = { map = { layout = "hex", width = 5, height = 5, cell = "{{ col }}:{{ between(1, 50) }}" } } } }
    assert_possible(tables, is("got.cells.8.value", "2:49"))
  end)

  it("a flag that a plugin reads later, and that most results lack", function()
    local tables = {
      lists = { things = { { text = "bread", weight = 5000 }, "hex" } },
      generators = { loot = fields { "pair", { generate = "one", count = 2 } }, one = { templates = pick "things" } },
    }
    local plugin = dooms_if 'game:get "got.pair.2"'
    assert_possible(tables, "doomed", { DRAW, { custom = "judge" } }, plugin)
  end)
end)

describe("a proof of a table with state", function()
  local tables = {
    generators = {
      loot = {
        state = { tide = { start = "{{ between(1, 40) }}", next = "{{ previous.tide }}" } },
        templates = "{{ previous.tide ?? 'calm' }}",
      },
    },
  }

  it("tries each state that a draw leaves, though the results are the same", function()
    assert_possible(tables, is("got", "37"), { { draw = "loot", into = "ignored" }, DRAW })
  end)

  it("draws anew for each state that is given", function()
    local dice = { generators = { loot = { state = { sides = "2" }, templates = "{{ between(1, state.sides) }}" } } }
    assert_possible(dice, is("got", "37"), { DRAW, { draw = "loot", into = "got", state = { sides = 40 } } })
    assert_impossible(dice, is("got", "37"), { { draw = "loot", into = "got", state = { sides = 40 } }, DRAW })
  end)
end)

describe("a proof finds the entry that makes a draw fail", function()
  local function things()
    local entries = {}
    for index = 1, 900 do
      entries[index] = { text = "t" .. index, price = index ~= 611 and 1 or nil }
    end
    return entries
  end

  local function assert_fails(tables, curse)
    local report, path = cursed(tables, curse)
    assert.same({ "error", {}, { "field-unknown" } }, { report.status, report.sampled, each("reason", report.errors) })
    assert.contains("t611", select(2, replay(path, report.errors[1].script)).out)
  end

  it("in what the game reads", function() assert_fails(from_template("{{ pick('things').price }}", { things = things() }), is("got", "2")) end)

  it("in a field that nothing reads", function()
    local tables = shop { "price", "{{ pick('things').price }}" }
    tables.lists.things = things()
    assert_fails(tables, is("got.kind", "mill"))
  end)
end)

describe("a proof of Yarn tries each result of", function()
  local function story(lines)
    local text = "title: Start\n---\n" .. lines .. "\n<<jump Lost>>\n<<endif>>\n===\ntitle: Lost\n---\n-> Wait\n<<jump Lost>>\n===\n"
    local tables = shop { "stock", { generate = "ware", count = 3 }, "pair", { generate = "digit", count = 2 } }
    tables.generators.digit = { templates = "{{ between(1, 9) }}" }
    return prove(scratch.folder { ["story.yarn"] = text, ["tables/loot.json"] = json.encode(tables) })
  end

  local function assert_reaches_lost(lines)
    local report = story(lines)
    assert.same({ {}, {} }, { report.sampled, report.unreached })
  end

  it("draw()", function() assert_reaches_lost '<<if draw("digit") == "7" and draw("digit") == "2">>' end)

  it("draw() of a path", function() assert_reaches_lost '<<if draw("loot", "stock.3.price") == "4">>' end)

  it("draw() of a whole list", function() assert_reaches_lost '<<if draw("loot", "pair") == "9, 4">>' end)

  it("the paths that drawn() reads", function()
    assert_reaches_lost '<<if draw("loot", "kind") == "crypt" and drawn("loot", "pair.2") == "8" and drawn("loot", "stock.count") == 3>>'
  end)

  it("the whole, if drawn() computes its path", function()
    local report = story '<<declare $path = "kind">>\n<<if draw("loot", "kind") == drawn("loot", $path)>>'
    assert.same({ false, 1 }, { report.exhaustive, #report.sampled })
  end)
end)

describe("a plugin's draw", function()
  local plugin = dooms_if 'game:draw("loot").kind == "t17"'

  it("is read whole", function()
    local tables = { lists = { things = numbered("t", 30) }, generators = { loot = fields { "size", "{{ roll('1d2') }}", "kind", pick "things" } } }
    assert_possible(tables, "doomed", { { custom = "judge" } }, plugin)
    assert_sampled(shop(), "doomed", { { custom = "judge" } }, plugin)
  end)

  it("is not made to run out of instructions by the filters of the results that are tried", function()
    local filter = '\ntw.filter("slow", function(text) for _ = 1, 2000 do end return text end)'
    local tables = { generators = { loot = fields { "kind", "{{ between(1, 9000)|slow }}" } } }
    assert.same({}, cursed(tables, "doomed", { { custom = "judge" } }, plugin .. filter).errors)
  end)
end)

describe("a proof says that it sampled", function()
  it("too many results", function() assert_sampled(shop(), is("got.owner", "w1 w2")) end)

  it("invented words", function()
    assert_sampled(from_list { markov = true, entries = { "marlow", "harlan", "barrow", "carlin" } }, is("got", "marlin"))
  end)

  it("a result that is too rare to find a seed for", function()
    assert_sampled(from_list { { text = "bread", weight = 1000000000 }, "hex" }, is("got", "hex"))
  end)

  it("dice that explode", function() assert_sampled(from_template "{{ roll('1d6!') }}", is("got", "7")) end)
end)

describe("for random small tables, the results that a proof covers are those of many real draws:", function()
  local DRAWS = 30000

  -- Returns a function that gives one of its arguments.
  local function chooser(seed)
    local state = seed * 7919
    return function(...)
      state = state * 48271 % 2147483647
      return (select(math.floor(state / 16) % select("#", ...) + 1, ...))
    end
  end

  local function random_template(choose, names)
    return choose(
      pick "a",
      pick "b",
      "{{ pick('a', not: pick('b')) }}",
      "{{ pick('a', 2)|join }}",
      "{{ pick('a', where: {side: ['left', 'top']}) }}",
      "{{ roll('2d2') }}",
      "{{ between(1, 2) == 1 ? pick('b') : 'none' }}",
      "{{ generate('word')|upper }}",
      "{{ " .. choose(table.unpack(names)) .. " }}",
      "{{ " .. choose(table.unpack(names)) .. "|last }}{{ between(1, 2) }}"
    )
  end

  -- Returns the tables, and the paths of the texts in a result.
  local function random_tables(choose)
    local list, names, paths = {}, { "mood" }, { "" }
    for index = 1, 4 do
      local name, kind = "f" .. index, choose("text", "text", "text", "inner", "list")
      local inner = kind ~= "text" and { generate = "inner", count = kind == "list" and 2 or nil, with = { mood = "{{ mood }}" } }
      list[#list + 1] = name
      list[#list + 1] = inner or random_template(choose, names)
      paths[#paths + 1] = name .. (kind == "list" and choose(".1", ".2") or "") .. (inner and choose("", ".x", ".y") or "")
      if not inner then names[#names + 1] = name end
    end
    local a = { { text = "p", weight = choose(1, 2), tags = { side = "left" } }, { text = "q", tags = { side = choose("top", "right") } }, "r" }
    return {
      lists = { a = a, b = { "p", choose("p", "q", "s") } },
      generators = {
        loot = { vars = { mood = choose("calm", pick "b") }, fields = ordered(list) },
        word = { templates = { pick "b", { template = "t", weight = choose(1, 3) } } },
        inner = fields { "x", "{{ between(1, 4) }}", "y", choose("{{ x % 2 + 1 }}", "{{ mood }}", pick "b") },
      },
    },
      paths
  end

  local function text_at(value, path)
    for name in path:gmatch "[^.]+" do
      value = value[tonumber(name) or name]
    end
    while type(value) == "table" do
      value = value.f1 or value.x or value[1]
    end
    return value
  end

  -- A rule for each combination of texts at `paths` that real draws give.
  local function rules_for_real_draws(tables, paths)
    local file = scratch.folder { ["loot.json"] = json.encode(tables) } .. "/loot.json"
    local ran = scratch.talewick { "draw", "loot", "--from", file, "--count", tostring(DRAWS), "--seed", "1", "--format", "jsonl" }
    local rules, seen = {}, {}
    for line in ran.out:gmatch "[^\n]+" do
      if not seen[line] then
        local result, tests = json.decode(line), {}
        for index, path in ipairs(paths) do
          tests[index] = is(path == "" and "got" or "got." .. path, text_at(result, path))
        end
        local texts = table.concat(each("eq", tests), "|")
        if not seen[texts] then rules[#rules + 1] = { id = "seen" .. #rules, ["if"] = { all = tests }, ["do"] = { { ["end"] = true } } } end
        seen[line], seen[texts] = true, true
      end
    end
    assert(#rules > 0, ran.err)
    return rules
  end

  for seed = 1, tonumber(os.getenv "TALEWICK_TRIALS") or 25 do
    it("seed " .. seed, function()
      local choose = chooser(seed)
      local tables, paths = random_tables(choose)
      local rules = rules_for_real_draws(tables, { choose(table.unpack(paths)), choose(table.unpack(paths)) })
      rules[#rules + 1] = { id = "never-seen", ["do"] = { { ["end"] = true } } }
      local report = prove(adventure(tables, rules))
      assert.same({ {}, { "never-seen" } }, { report.sampled, each("id", report.unreached) })
    end)
  end
end)
