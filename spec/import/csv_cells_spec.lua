local scratch = require "spec.support.scratch"
local support = require "spec.import.support"

local function quoted(cell) return '"' .. cell:gsub('"', '""') .. '"' end

local function import_files(files, path, ...)
  local folder = scratch.folder(files)
  local run = scratch.talewick({ "import", "csv", path, "--output=out.yaml", ... }, { cwd = folder })
  run.folder = folder
  return run
end

-- What a user's own template gives over the imported file.
local function printed(run, template)
  assert(run.status == 0, run.err)
  scratch.write(run.folder .. "/own.yaml", ('generator: own\ntemplates: "%s"'):format(template))
  return scratch.talewick({ "draw", "own", "--from=out.yaml", "--from=own.yaml" }, { cwd = run.folder }).out
end

describe("the cells of a spreadsheet", function()
  it("have their dice rolled", function()
    local sheet, expected = { "text" }, {}
    for cell, results in pairs {
      ["2d2 goblins"] = { "2 goblins", "3 goblins", "4 goblins" },
      ["d2 rats and 1d1+1 cats"] = { "1 rats and 2 cats", "2 rats and 2 cats" },
      ["2d1 x 10 gp"] = { "20 gp" },
      ["3d1×1,000sp"] = { "3000sp" },
      ["1d1+1 x 10 feet"] = { "20 feet" },
      ["(2d1 + 1) * 5 ells"] = { "15 ells" },
      ["10+2d1 years"] = { "12 years" },
      ["Level 3 - 2d1 orcs"] = { "Level 3 - 2 orcs" },
      ["2d1 +1 arrows"] = { "2 +1 arrows" },
      ["Axe (2d1 +1 damage)"] = { "Axe (3 damage)" },
      ["Staff 1d1/2d1"] = { "Staff 1/2" },
      ["Lose 2d1!"] = { "Lose 2!" },
      ["STR 4d1kh3."] = { "STR 3." },
      ["[[5d1]] and [6d1] bats"] = { "5 and 6 bats" },
      ["7d1"] = { "7" },
      ["{{ 8d1 }} 'as' \"typed\""] = { "{{ 8 }} 'as' \"typed\"" },
      ["\\2d6 and \\[things]"] = { "2d6 and [things]" },
    } do
      sheet[#sheet + 1] = quoted(cell)
      table.move(results, 1, #results, #expected + 1, expected)
    end
    table.sort(expected)
    assert.same(expected, support.results(support.import("csv", table.concat(sheet, "\n")), "things"))
  end)

  it("keep what only looks like dice or a reference", function()
    local cells = { "3d printer", "d20", "A d6 carved in bone", "d20 of fate", "R2D2", "Sword [cursed]", "[1]", "#1d4e5f", "D7000 camera" }
    table.move({ "[things](things.md)", "https://example.org/2d6", "a ] b [" }, 1, 3, #cells + 1, cells)
    local run = support.import("csv", "text\n" .. table.concat(cells, "\n"))
    table.sort(cells)
    assert.same(cells, support.results(run, "things"))
    assert.contains('things.txt:3:1: warning: "d20" is taken as a name', run.err)
    assert.contains('things.txt:7:1: warning: no sheet is named "cursed"', run.err)
  end)

  it("are refused if their dice cannot be rolled", function() support.assert_refused("csv", "text\n200d6 ants", "2:1", "200d6") end)

  it("keep their line breaks", function()
    assert.same({ "Inn\n\n  2 beds" }, support.results(support.import("csv", 'text\n"Inn\n\n  2d1 beds"'), "things"))
    assert.same({ "Inn\nbeds" }, support.results(support.import("csv", 'text\n"Inn\nbeds"'), "things"))
  end)

  it("roll the fields of one row together, and leave the list as it was typed", function()
    local run = support.import("csv", "Monster,Number,Loot,Source\norc,2d1,3d1 gp,A book\nimp,5,,A book\nelk,,none,A book")
    local drawn, seen = support.draw(run, "things.row", 50), {}
    for _, row in ipairs(drawn.results) do
      seen[("%s/%s/%s"):format(row.text, row.number, row.loot)] = true
    end
    assert.same({ ["orc/2/3 gp"] = true, ["imp/5/"] = true, ["elk//none"] = true }, seen)
    assert.same({ { source = "A book" } }, drawn.attributions)
    assert.equal("2d1 3d1 gp\n", printed(run, "{% set e = pick('things', not: ['imp', 'elk']) %}{{ e.number }} {{ e.loot }}"))
  end)

  for _, case in ipairs {
    { "name;price|rope;1.200|sword;12,5", "2400 25", '"1.200" is ambiguous' },
    { "name;price|rope;1,200|sword;3", "2.4 6", '"1,200" is ambiguous' },
    { 'name,price|rope,"1,200"|sword,3', "2400 6", '"1,200" is ambiguous' },
    { 'name,price|rope,"0,125"|sword,"-12,5"', "0.25 -25" },
    { "name;price|rope;1.234,5|sword;1 200,25", "2469 2400.5" },
    { 'name,price|rope,"1,234.5"|sword,1.200', "2469 2.4" },
    { "name;price|rope;12,50 €|sword;3 €", "25 6" },
  } do
    it("compute as numbers in " .. case[1], function()
      local run = support.import("csv", (case[1]:gsub("|", "\n")))
      local template = "{{ pick('things', not: ['sword']).price * 2 }} {{ pick('things', not: ['rope']).price * 2 }}"
      assert.equal(case[2] .. "\n", printed(run, template))
      assert.equal(case[3], run.err:match '"[%d.,]+" is ambiguous')
    end)
  end

  it("keep lists of numbers as they are", function()
    assert.contains('levels: "1,2" }', support.import("csv", "name;levels\na;1,2\nb;1,2,3").yaml)
  end)
end)

describe("a folder of spreadsheets", function()
  local BOOK = {
    ["book/Camp - Gems.csv"] = "text\n2d1 opals",
    ["book/Camp - Loot.csv"] = "text\n[gems] in [Épées rares]",
    ["book/more/epees_rares.TSV"] = "text\tweight\na hilt\t2",
    ["book/Sheet3.csv"] = ",,\n",
    ["book/~$Camp.csv"] = "\0\1",
    ["book/.~lock.Camp.csv#"] = '"',
    ["book/._Camp - Gems.csv"] = "\0\5",
    ["book/Camp.xlsx"] = "PK",
  }

  it("imports as one file, in which the sheets refer to each other", function()
    local run = import_files(BOOK, "book/", "--prefix=camp")
    assert.same({ "2 opals in a hilt" }, support.results(run, "camp.Loot"))
    assert.contains("talewick draw camp.Loot --from", run.err)
    assert.contains("book/Camp.xlsx: warning: this workbook is passed over", run.err)
    assert.contains("book/Sheet3.csv: warning: this sheet is empty", run.err)
  end)

  it("gives a single sheet those beside it that it refers to", function()
    local run = import_files({ ["loot.csv"] = "text\n[Gems]!", ["Book(Gems).csv"] = "text\nopal", ["bad.csv"] = '"' }, "loot.csv")
    assert.same({ "opal!" }, support.results(run, "loot"))
  end)

  it("may have cycles that end", function()
    local run = import_files({ ["s/a.csv"] = "text\nx[b]", ["s/b.csv"] = "text,weight\ny[a],1\nz,9" }, "s")
    local results = support.results(run, "a")
    assert.same({ "xyxz", "xz" }, { results[#results - 1], results[#results] })
  end)

  it("keeps apart the sheets whose names collide", function()
    local files = { ["s/A - Loot.csv"] = "text\na", ["s/B - Loot.csv"] = "text\nb", ["s/B - Top.csv"] = "text\n[loot]" }
    files["s/x y.csv"], files["s/x-y.csv"] = "text\nc", "text\nd"
    local run = import_files(files, "s")
    for name, result in pairs { ["A-Loot"] = "a", ["B-Loot"] = "b", Top = "b", ["x-y"] = "c", ["x-y-2"] = "d" } do
      assert.same({ result }, support.results(run, name))
    end
    assert.contains("s/x-y.csv:1:1: warning: s/x y.csv has the same name", run.err)
  end)

  for message, files in pairs {
    ["s/a.csv:1:1: error: a draw from a would never end"] = { ["s/a.csv"] = "text\n[b]", ["s/b.csv"] = "text\n[a]\n[b]" },
    ['s/b.csv:2:1: error: no sheet is named "gemz", but one is named "gems"'] = { ["s/gems.csv"] = "text\nx", ["s/b.csv"] = "text\n[gemz]" },
    ["s/a.csv:2:1: error: [b] could be s/b.csv or s/b.tsv"] = { ["s/a.csv"] = "text\n[b]", ["s/b.csv"] = "text\nx", ["s/b.tsv"] = "text\ny" },
    ["s/b.csv:3:1: error: this gives a table that does not load"] = {
      ["s/a.csv"] = "text\nx",
      ["s/b.csv"] = "text,source\nx,y\nz," .. ("w"):rep(1025),
    },
    ["s: error: this folder has no .csv"] = { ["s/notes.md"] = "x" },
  } do
    it("is refused with " .. message, function()
      local run = import_files(files, "s")
      assert.equal(1, run.status)
      assert.contains(message, run.err)
    end)
  end

  it("never has one of its sheets replaced by the output", function()
    local folder = scratch.folder { ["s/a.csv"] = "text\nx" }
    assert.not_equal(0, scratch.talewick({ "import", "csv", "s", "--output=s/a.csv", "--force" }, { cwd = folder }).status)
    assert.equal("text\nx", scratch.read(folder .. "/s/a.csv"))
  end)
end)
