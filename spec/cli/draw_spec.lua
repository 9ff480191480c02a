local json = require "dkjson"
local scratch = require "spec.support.scratch"

local TABLES = [[
generators:
  word: { templates: "{{ 'hello'|whisper }}" }
  day: { state: { n: { start: "1", next: "{{ state.n + 1 }}" } }, templates: "{{ state.n }}" }
  cells: { fields: { a: '=1+1', b: 'say "hi", twice', c: '-3', d: '-x', e: '' } }
  shop: { fields: { sign: Inn, owner: { generate: owner }, stock: { generate: ware, count: 2 } } }
  owner: { fields: { name: Ann } }
  ware: { state: { n: "{{ between(1, 999) }}" }, fields: { price: "{{ state.n }}" } }
  hexes: { map: { layout: hex, width: 2, height: 2, cell: "{{ ['é', 'wood'][col] }}" } }
  rooms: { map: { layout: graph, nodes: 3, extra_edges: 1, cell: "room {{ index }}" } }
  web: { map: { layout: graph, nodes: 1d3, cell: x } }
  varying: { fields: { map: { generate: web } } }
  broken: { templates: "{{ between(1, 5000) == 1 ? oops : 'a line long enough to fill the buffer soon' }}" }
]]

local folder

local function draw(...)
  return scratch.talewick({ "draw", "--from", "t.yaml", "--plugins", "whisper.lua", ... }, { cwd = folder })
end

describe("talewick draw", function()
  before_each(function()
    folder = scratch.folder {
      ["t.yaml"] = TABLES,
      ["whisper.lua"] = 'require("talewick").filter("whisper", function(text) return "(" .. text .. ")" end)',
    }
  end)

  it("draws the shipped oracle in either language", function()
    local arguments = { "draw", "table.oracle", "--state", "odds=likely", "--state", "chaos=6", "--seed", "7" }
    local english = scratch.talewick(arguments)
    local french = scratch.talewick { "draw", "--lang", "fr", table.unpack(arguments, 2) }
    assert.matches("^roll: %d+\nanswer: [%a ]+\nevent:[^\n]*\n$", english.out)
    assert.same({ english.out:match "%d+", 0, "" }, { french.out:match "%d+", french.status, french.err })
    assert.matches("answer: [ON][uo][in]", french.out)
  end)

  it("uses a one-line plugin, and only the tables of --from unless --builtin is added", function()
    assert.same({ status = 0, out = "(hello)\n(hello)\n", err = "" }, draw("word", "--count", "2"))
    assert.same({ 1, 0 }, { draw("table.oracle").status, draw("table.oracle", "--builtin").status })
  end)

  it("lays out fields, grids and graphs", function()
    assert.matches(
      "^sign: Inn\nowner:\n  name: Ann\nstock:\n  1.\n    price: %d+\n  2.\n    price: %d+\n$",
      draw("shop").out
    )
    assert.equal("é     wood\n   é     wood\n", draw("hexes").out)
    assert.equal("0 (to 1, 2): room 0\n1 (to 0, 2): room 1\n2 (to 0, 1): room 2\n", draw("rooms").out)
  end)

  it("writes json with its fields in order, and resumes from it", function()
    assert.equal("", draw("day", "--seed=s", "--count=2", "--format=json", "--output=first.json").out)
    assert.equal(
      '{"generator":"day","results":["1","2"],"requested":2,"short":false,"state":{"n":"2"},"seed":"s","next_start":2}\n',
      scratch.read(folder .. "/first.json")
    )
    assert.equal('"3"\n"4"\n', draw("day", "--resume=first.json", "--count=2", "--format=jsonl").out)
    assert.contains('this draw was of "day"', draw("word", "--resume=first.json").err)
  end)

  it("writes csv with a column for each place, and no cell that a spreadsheet would run", function()
    assert.matches(
      "^sign;owner.name;stock.1.price;stock.2.price\nInn;Ann;%d+;%d+\n$",
      draw("shop", "--format=csv", "--delimiter=;").out
    )
    assert.equal('\u{FEFF}a,b,c,d,e\n\'=1+1,"say ""hi"", twice",-3,\'-x,\n', draw("cells", "--format=csv", "--bom").out)
    assert.equal("text\n(hello)\n", draw("word", "--format=csv").out)
  end)

  it("gives csv the columns of its widest result", function()
    local rows = require("pl.stringx").splitlines(draw("varying", "--format=csv", "--count=20", "--seed=1").out)
    local columns = "layout,nodes.1.id,nodes.1.value,nodes.2.id,nodes.2.value,nodes.3.id,nodes.3.value,edges.1.1,edges.1.2,edges.2.1,edges.2.2"
    assert.equal(columns:gsub("[^,]+", "map.%0"), rows[1])
    assert.contains("\ngraph,0,x,,,,,,,,\n", table.concat(rows, "\n") .. "\n")
  end)

  it("leaves the old file when a draw fails part way, and fails on a full disk", function()
    scratch.write(folder .. "/out.txt", "old")
    local ran = draw("broken", "--count=100000", "--seed=1", "--output=out.txt")
    assert.same({ 1, "old" }, { ran.status, scratch.read(folder .. "/out.txt") })
    assert.equal("out.txt\nt.yaml\nwhisper.lua\n", scratch.execute({ "ls" }, { cwd = folder }).out)
    assert.contains("No space left", draw("word", "--output=/dev/full").err)
  end)

  it("refuses a state value that the generator does not have, and warns of coming short", function()
    local misspelt = draw("day", "--state=m=1")
    assert.contains('day has no state value "m"', misspelt.err)
    assert.same({ 1, "" }, { misspelt.status, misspelt.out })
    assert.is_true(json.decode(draw("word", "--unique", "--count=2", "--format=json").out).short)
  end)

  it("exits with 1 for a fault in content, and 2 for one in usage", function()
    assert.same({
      status = 1,
      out = "",
      err = 'talewick: error: unknown generator "wrod"; did you mean "word"? [UnknownGenerator]\n',
    }, draw "wrod")
    local ran = scratch.talewick({ "draw", "word", "--from", "t.yaml" }, { cwd = folder })
    assert.same(
      { 1, 't.yaml:2:34: error: unknown filter "whisper" (in word:template:0) [InvalidCatalog]\n' },
      { ran.status, ran.err }
    )
    assert.contains('limit "cells"', draw("hexes", "--limit", "cells=3").err)
    for _, wrong in ipairs { "--count=0", "--count=x", "--format=xml", "--state=x", "--limit=cels=3", "--colour" } do
      ran = draw("word", wrong)
      assert.same({ 2, "" }, { ran.status, ran.out })
    end
    assert.same({ 2, 2 }, { scratch.talewick({}).status, scratch.talewick({ "drwa" }).status })
  end)

  it("is shown what it can draw by talewick list", function()
    local listed = scratch.talewick({ "list", "--from", "t.yaml", "--plugins", "." }, { cwd = folder }).out
    assert.contains("day      text\n         state: n=1 (changes with each draw)\nhexes    hex map\n", listed)
    assert.contains("shop     fields: sign, owner, stock\n", listed)
  end)
end)

describe("talewick run", function()
  it("gives a script its arguments, the module, and the plugins named before it", function()
    local files = {
      ["t.yaml"] = "generators: {g: {templates: '{{ f() }}'}}",
      ["f.lua"] = 'require("talewick").func("f", function() return 1 end)',
    }
    files["s.lua"] =
      'local engine = require("talewick").new() assert(engine:load "t.yaml") print(engine:draw("g").results[1], arg[1], ...)'
    local ran = scratch.talewick(
      { "run", "--plugins", "f.lua", "s.lua", "--help", "x" },
      { cwd = scratch.folder(files) }
    )
    assert.same({ status = 0, out = "1\t--help\t--help\tx\n", err = "" }, ran)
  end)

  it("reports a script's error at its line", function()
    local ran = scratch.talewick({ "run", "s.lua" }, { cwd = scratch.folder { ["s.lua"] = '\nerror "no"' } })
    assert.equal(1, ran.status)
    assert.matches("^s.lua:2:1: error: no\n", ran.err)
  end)
end)
