local scratch = require "spec.support.scratch"
local support = require "spec.import.support"

local function import(text, ...) return support.import("perchance", text, ...) end

local function results(text, name) return support.results(import(text), name or "output") end

-- Imports gen/main.txt from among other files.
local function import_among(files)
  local folder = scratch.folder(files)
  local run = scratch.talewick({ "import", "perchance", "gen/main.txt", "--output", "out.yaml" }, { cwd = folder })
  run.folder = folder
  return run
end

describe("a Perchance list with {a} or {s} that waits for its caller", function()
  local text = "output\n  1 [pets] and [some] owl\npets\n  cat{s}\nsome\n  {a}\n"

  it("is finished by that caller, or by itself when it is drawn by name", function()
    assert.same({ "1 cat and an owl" }, results(text))
    assert.same({ "cats" }, results(text, "pets"))
    assert.same({ "a" }, results(text, "some"))
  end)
end)

local LISTS = [[
bird
  owl
pair
  a
  b
twins
  a
  a
  b
coin
  {h|t}
beast
  bird
    wren
    rook
  fish
    pike
race
  dwarf
    hp = 5
    flies = false
    tall = {1-2}0cm
    weapon = [pair]
    call = [this.getName.upperCase]!
  elf
    hp = 7
    flies = true
    tall = 9cm
    weapon = [bird]
    call = hi
    wings = gauze
clan
  hill
    kin
      Bo
  sea
    kin
      Ys
side = {l|r}
die = {1-2}
gold = 10
apple = apple{s}
]]

describe("talewick import perchance", function()
  for _, case in ipairs {
    { "[beast]", "pike", "rook", "wren" },
    { "[beast.bird]", "rook", "wren" },
    { "[g = beast.selectOne, g.getName] [g.getLength]", "bird 2", "fish 1" },
    { "[r = race.selectOne] [r.tall] [r.call]", "dwarf 10cm DWARF!", "dwarf 20cm DWARF!", "elf 9cm hi" },
    { "[r = race.selectOne, w = r.weapon.selectOne][w]", "aa", "bb", "owlowl" },
    { '[r = race.selectOne, r.hp + 1] [r.flies] [r.wings || "-"]', "6 false -", "8 true gauze" },
    { "[c = clan.selectOne, c.getName] [c.kin] [c.kin.getParent.getName]", "hill Bo hill", "sea Ys sea" },
    { "[c = coin.selectOne][c]", "hh", "ht", "th", "tt" },
    { "[c = coin.evaluateItem][c]", "hh", "tt" },
    { "[p = pair][p]", "aa", "ab", "ba", "bb" },
    { "[s = side.selectOne][s]", "ll", "rr" },
    { "[pair = pair.selectOne][pair]", "aa", "bb" },
    { "[x = bird.selectOne] [x = race.elf, x.hp] [x = pair.selectAll, x.length] [x = 1 < 2]", "owl 7 2 true" },
    { "{a}\u{A0}[x\u{A0}=\u{A0}bird,\u{A0}x]", "an\u{A0}owl" },
    { "[gold] [gold += 5] [gold++] [gold]", "10 15 15 16" },
    { "[pair.selectMany(2)]", "aa", "ab", "ba", "bb" },
    { '[bird.selectMany(0, 2).joinItems(", ")].', ".", "owl, owl.", "owl." },
    { '[n = die.evaluateItem, bird.selectMany(n + 1).joinItems("{+|+}")]', "owl+owl", "owl+owl+owl" },
    { '[pair.selectUnique(1, 2).joinItems(" ")]', "a", "a b", "b", "b a" },
    { "[twins.selectUnique(3)]", "aab", "aba", "baa" },
    { "[u = race.selectUnique(2), u[0].hp][u[1].hp]", "57", "75" },
    { "[side.selectUnique(2)]", "lr", "rl" },
    { "[c = twins.consumableList, c][c.getLength][c.selectMany(2)]", "a2ab", "a2ba", "b2aa" },
    { "[c = pair.consumableList, d = pair.consumableList, c][d][c][d]", "aabb", "abba", "baab", "bbaa" },
    { "{A} <b>[bird]</b>, {{a}|{a}} [bird], {a} cat, a owl", "An <b>owl</b>, an owl, a cat, a owl" },
    { "[die] <h1>[apple], 21 [apple.upperCase]", "1 <h1>apple, 21 APPLES", "2 <h1>apples, 21 APPLES" },
    { "{x-z}{-1-0}", "x-1", "x0", "y-1", "y0", "z-1", "z0" },
    { "[n = 2, ''] {1-[n]}", " 1", " 2" },
    { '["half-elf 2ND".titleCase] ["go. now".sentenceCase] ["AB".lowerCase]', "Half-elf 2nd Go. Now ab" },
    { '["wolf".pluralForm] ["jars of bees".singularForm] ["run".pastTense]', "wolves jar of bees ran" },
    { [=[["x", 'it\'s, [bird]']]=], "it's, owl" },
    { '[s = "{h|t}"][s]', "hh", "ht", "th", "tt" },
    { [=[\s\{\{ \[a\] }} \^2 ^_^ \= \\ \_ {% raw|% raw} a\tb\n]=], " {{ [a] }} ^2 ^_^ = \\ \\_ % raw a\tb\n" },
    { "2d6 d20 x://y <br> // note", "2d6 d20 x://y <br>" },
    { '[n = die.evaluateItem, if (n > 1) {"big"} else if (n == 1) {"one"} else {"?"}]', "big", "one" },
    { '[p = pair.selectOne] [p == "a" && gold >= 10 ? bird : "no " + p + 1]', "a owl", "b no b1" },
    { '[p = pair.selectOne]{x^[p == "a"]|y^[p != "a"]|z^0}', "ax", "by" },
    { '[k = "fish", beast[k]] [r = race.selectOne, r == race.elf]', "pike false", "pike true" },
    { '[beast["fish"]] [beast["cow"] || "none"]', "pike none" },
    { '[if (false) {x = 1}, x == 1 ? "set" : "unset"] [!x] [x == 0]', "unset true false" },
    { '["1" == "1.0"] ["0" ? 1 : 2] [die * 0 ? 1 : 2]', "false 1 2" },
    { "[Math.round(-2.5)] [Math.ceil(-1 / 3)] [Math.max(7 / 2, 1)] [-7 % 3]", "-2 0 3.5 -1" },
    { '[["p", bird].selectOne]', "owl", "p" },
  } do
    it("draws " .. case[1], function() assert.same({ table.unpack(case, 2) }, results("output\n  " .. case[1] .. "\n" .. LISTS)) end)
  end

  it("starts at $output, and leaves out with a warning what the output does not reach and cannot be imported", function()
    local run = import(table.concat({
      "subtitle = <i>{import:footer}</i>",
      "copy(text) =>",
      " let a = [1,",
      "      `${a}`",
      "}",
      "output = never",
      "$output = [bird]",
      "bird\n  owl",
      "spare\n  one",
    }, "\n"))
    assert.same({ "owl" }, support.results(run, "output"))
    assert.same({ "one" }, support.results(run, "spare"))
    assert.contains('things.txt:1:15: warning: "subtitle" is left out', run.err)
    assert.contains('things.txt:2:1: warning: "copy" is left out', run.err)
  end)

  it("does not let a list that the output does not reach spoil the output's variables", function()
    local run = import 'output = [n = 1, n + 1]\nother = [n = "a"]\nspare = b'
    assert.same({ "2" }, support.results(run, "output"))
    assert.same({ "b" }, support.results(run, "spare"))
    assert.contains('"other" is left out', run.err)
  end)

  it("keeps a plain generator plain", function()
    local run = import "about\n  $output = [this.joinItems(' ')] {import:x}\noutput\n  A [bird].\nbird\n  owl^0.25\n  rook ^1/2\n"
    local expected = "  output:\n    templates:\n      - A {{ pick('bird') }}.\nlists:\n  bird:\n    - owl\n    - { text: rook, weight: 2 }\n"
    assert.equal(expected, run.yaml:match "generators:\n(.*)")
  end)

  it("gives a list's own $output, and shares variables between lists", function()
    local text = 'output\n  [set][all] [n]\nset = [n = 3, ""]\nall\n  $output = <[this.joinItems("|")]>\n  a[n]\n  b\n'
    assert.same({ "<a3|b> 3" }, results(text))
  end)

  it("tells names apart by case, reads any name, and mixes tabs with spaces", function()
    local text = "output\n\t[Name][name][Big Épée][$x.y]\nName\n  A\nname\n\tb\nBig Épée\n    c\n$x\n\ty\n  \td\n"
    assert.same({ "Abcd" }, results(text))
  end)

  it("takes the later of two lists with one name, and says so", function()
    local run = import "output = [a]\na\n  x\na\n  y\n"
    assert.same({ "y" }, support.results(run, "output"))
    assert.contains('4:1: warning: this "a" replaces', run.err)
  end)

  it("starts at the first list that is no page setting when there is no output, and reads only its own fences", function()
    local run = import "Prose [\n```js\n y\n```\n```perchance\ntitle\n  T\nfirst\n  [b]\nb = x\n```\n"
    assert.same({ "x" }, support.results(run, "first"))
    assert.contains('the first list, "first", is drawn', run.err)
  end)

  it("weighs entries, groups, options and computed odds", function()
    support.assert_shares({ a = 0.2, b = 0.3, c = 0.1, e = 0.2, d = 0.2 }, import "output\n  {a|{b|[c]}^3} ^4\n  d\nc\n  c\n  e\n  e\n", "output")
    local text = "output = [n = 3, x.selectOne]\nx\n  g^[n / 2]\n    a\n    b^2\n  c^0.5\n"
    support.assert_shares({ a = 0.25, b = 0.5, c = 0.25 }, import(text), "output")
    support.assert_shares({ a = 1 }, import "output\n  a^99999999999999999999999\n  b^0.00000000001\n", "output")
  end)

  it("recurses", function()
    for _, result in ipairs(results "output\n  x^3\n  ([output])\n") do
      assert.matches("^%(*x%)*$", result)
      assert.equal(#result + 1, 2 * result:find "x")
    end
  end)

  it("fails a draw that prints what is undefined", function()
    for text, words in pairs { ["[race.selectOne.wings]"] = "an entry has no .wings", ["[x][x = 1]"] = "has no item" } do
      local run = import("output = " .. text .. "\n" .. LISTS)
      local drawn = scratch.talewick({ "draw", "output", "--from=out.yaml", "--seed=1", "--count=50" }, { cwd = run.folder })
      assert.contains(words, drawn.err)
    end
  end)

  describe("{import:name}", function()
    it("gives the output and the lists of a file beside it, which has variables of its own", function()
      local run = import_among {
        ["gen/main.txt"] = 'noun = {import:nouns}\nkit = {import:kit}\noutput = [x = 1] [noun.selectOne.pluralForm] {import:kit} [kit.tool] [x]',
        ["gen/nouns.txt"] = "$output = [noun]\nnoun\n  fox\nbad = [f()]",
        ["gen/kit.perchance"] = "output = [x = 2]\ntool\n  awl",
      }
      assert.same({ "1 foxes 2 awl 1" }, support.results(run, "output"))
    end)

    it("follows no link out of the folder", function()
      local folder = scratch.folder { ["gen/main.txt"] = "output = {import:b}", ["b.txt"] = "output = x" }
      if scratch.execute({ "ln", "-s", "../b.txt", "gen/b.txt" }, { cwd = folder }).status ~= 0 then return pending "ln is missing" end
      assert.contains("is a link", scratch.talewick({ "import", "perchance", "gen/main.txt" }, { cwd = folder }).err)
    end)

    for words, files in pairs {
      ["gen/main.txt:1:10: error: the import of \"b\" needs a file beside this one, and there is no b.txt"] = { ["b.txt"] = "output = x" },
      ["gen/b.txt:1:10: error: the imports go in a circle: main > b > main"] = { ["gen/b.txt"] = "output = {import:main}" },
      ["gen/b.txt:2:4: error: a call of the JavaScript function f()"] = { ["gen/b.txt"] = "output\n  [f()]" },
      ["gen/b.txt cannot be imported, at its line 2"] = { ["gen/b.txt"] = "output\n  \255" },
      ["is not a generator's name"] = { ["gen/b.txt"] = "output = {import:../c}", ["c.txt"] = "output = x" },
    } do
      it("is refused with " .. words, function()
        files["gen/main.txt"] = "output = {import:b}"
        local run = import_among(files)
        assert.contains(words, run.err)
        assert.equal(1, run.status)
      end)
    end
  end)

  for _, case in ipairs {
    { "output\n  é [nope]", "2:6", 'no list "nope"' },
    { "output\n  [x]\nother = [x = 1]", "2:4", 'no list "x"' },
    { "output\n  [a]\na\n", "3:1", "no entries" },
    { "output\n  [a.futureTense]\na\n  x", "2:6", ".futureTense" },
    { "output\n  [a]\na\n  x\n  [dice('1d6')]", "5:4", "function dice()" },
    { "output\n  [f]\nf() =>\n  return 1", "3:1", "JavaScript function f" },
    { "output\n  [a.selectAll.map(x => x)]\na\n  x", "2:22", "a JavaScript function" },
    { "output\n  [a.b = 1]", "2:6", "assignment to a property" },
    { "output\n  [for (;;) {}]", "2:4", '"for"' },
    { "output\n  [a = {b: 1}]", "2:8", "object" },
    { "output\n  [1 / 3]", "2:6", "fraction" },
    { "output\n  [a + 1]\na\n  1\n  x", "2:6", "a text or a number" },
    { "output\n  [if (1) {2}]", "2:4", "no else" },
    { "output = [a + 1]\na = [a + 1]", "2:6", "computed from itself" },
    { "$preprocess(text) =>\n  return text\noutput = a", "1:1", "$preprocess" },
    { "output\n  {a} x \\{a\\}", "2:3", "an escaped {a}" },
    { "output\n  [a.selectMany(1001)]\na\n  x", "2:6", "0 to 1000" },
    { "output\n  [a.selectUnique(2)]\na\n  x", "2:6", '"a" has 1' },
    { "output\n  [a", "2:3", "never closed" },
    { "output\n  {a|b", "2:3", "never closed" },
    { "output\n  {ab}", "2:3", "a choice" },
    { "output\n  {9-2}", "2:3", "upwards" },
    { "output\n  a^0", "1:1", "odds are 0" },
    { "output\n  a^1,5", "2:4", "odds are a number" },
    { "output\n  " .. ("{a|"):rep(11), "2:33", "10 deep" },
    { "output\n  [" .. ("("):rep(5000), "2:64", "60 deep" },
    { "output\n a", "2:2", "two spaces" },
    { "  a", "1:3", "before any list" },
    { "subtitle = a", "1:1", "no $output" },
    { "output\n  \255", "2:3", "UTF-8" },
  } do
    it("refuses with " .. case[3], function() support.assert_refused("perchance", table.unpack(case)) end)
  end

  -- Each random piece is its source, and a function from the value of the variable to all its outcomes.
  it("gives the results that a naive interpreter gives, for random generators", function()
    math.randomseed(21)
    local function outcomes_of(text, keeps)
      return function(held) return { { text = text or held, held = keeps and text or held } } end
    end
    local function either(pieces)
      return function(held)
        local all = {}
        for _, piece in ipairs(pieces) do
          local some = piece.run(held)
          table.move(some, 1, #some, #all + 1, all)
        end
        return all
      end
    end
    local function join(left, right)
      local function run(held)
        local all = {}
        for _, first in ipairs(left.run(held)) do
          for _, second in ipairs(right.run(first.held)) do
            all[#all + 1] = { text = first.text .. second.text, held = second.held }
          end
        end
        return all
      end
      return { source = left.source .. right.source, run = run }
    end
    local lists = {}
    local function random_piece(depth)
      local word, kind = ({ "p", "q", "r" })[math.random(3)], depth == 0 and math.random(4) or math.random(5, 10)
      if kind == 1 then return { source = word, run = outcomes_of(word) } end
      if kind == 2 then return { source = "\\s", run = outcomes_of " " } end
      if kind == 3 then return { source = "[v]", run = outcomes_of() } end
      if kind == 4 then return { source = ('[v = "%s"]'):format(word), run = outcomes_of(word, true) } end
      local one, other = random_piece(depth - 1), random_piece(math.random(0, depth - 1))
      if kind <= 6 then return join(one, other) end
      if kind == 7 then return { source = ("{%s|%s}"):format(one.source, other.source), run = either { one, other } } end
      local name = "list" .. #lists
      lists[#lists + 1] = ("%s\n  one\n    %s\n  other\n    %s\n"):format(name, one.source, other.source)
      if kind == 8 then return { source = ("[%s.selectOne]"):format(name), run = either { one, other } } end
      local form = kind == 9 and '[v == "W" ? L.one : L.other]' or '{[L.one]^[v == "W"]|[L.other]^[v != "W"]}'
      return { source = form:gsub("[WL]", { W = word, L = name }), run = function(held) return (held == word and one or other).run(held) end }
    end
    local expected = {}
    for case = 1, 25 do
      local piece = random_piece(3)
      lists[#lists + 1], expected[case] = ('case%d = [v = "p", ""]%s\n'):format(case, piece.source), {}
      for _, outcome in ipairs(piece.run "p") do
        expected[case][outcome.text] = true
      end
    end
    local run = import("output = x\n" .. table.concat(lists))
    for case, wanted in ipairs(expected) do
      local found = {}
      for _, result in ipairs(support.draw(run, "case" .. case, 1000).results) do
        found[result] = true
      end
      assert.same(wanted, found)
    end
  end)
end)
