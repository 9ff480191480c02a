local scratch = require "spec.support.scratch"

local TABLES = [[
lists:
  season: [{ text: été, weight: 6 }, { text: hiver, weight: 3 }, { text: 冬, weight: 1 }]
generators:
  season: { templates: "{{ pick('season') }}" }
  2d6: { templates: a table }
  day: { state: { n: { start: "1", next: "{{ state.n + 1 }}" } }, templates: "{{ state.n }}" }
  serial: { state: { n: { start: "1", next: "{{ state.n + 1 }}" } }, templates: "no. {{ state.n }}" }
  echo: { state: { word: hello }, templates: "{{ state.word }}" }
  price: { templates: "{{ between(1, 4) / 2 }}" }
  shop: { fields: { sign: Inn, owner: { generate: owner }, stock: { generate: season, count: 2 } } }
  owner: { fields: { name: Ann, age: "30" } }
  field: { map: { layout: square, width: 2, height: 2, cell: "{{ x ? 'wheat' : 'rye' }}" } }
  broken: { templates: "{{ oops }}" }
]]

local function odds(...)
  return scratch.talewick { "odds", ... }
end

local function odds_of_table(...)
  return odds("--from", scratch.folder { ["t.yaml"] = TABLES } .. "/t.yaml", ...)
end

-- The labels of every chart in order, and their percentages.
local function rows_of(run)
  assert.equal(0, run.status, run.err)
  local labels, shares = {}, {}
  for line in run.out:gmatch "[^\n]+" do
    local label, share = line:match "^ +(.-) +[<>]?([%d.]+)%%"
    if label then
      labels[#labels + 1], shares[label] = label, tonumber(share)
    end
  end
  return labels, shares
end

describe("talewick odds", function()
  it("charts a formula in numeric order, and says that it is a sample", function()
    local run = odds "2d6"
    local labels, shares = rows_of(run)
    assert.equal("2 3 4 5 6 7 8 9 10 11 12", table.concat(labels, " "))
    for total = 2, 12 do
      assert.near((6 - math.abs(total - 7)) / 0.36, shares[tostring(total)], 0.5)
    end
    assert.near(7, tonumber(run.out:match "mean ([%d.]+)"), 0.05)
    assert.contains("a sample of 100,000 rolls", run.out)
    assert.contains("%  " .. ("█"):rep(20) .. "\n   8", run.out)
  end)

  it("repeats itself unless the seed changes", function()
    local function shares(...)
      return select(2, rows_of(odds("d20 adv", "--count", "500", ...)))
    end
    assert.same(shares(), shares())
    assert.not_same(shares(), shares("--seed", "other"))
  end)

  it("orders texts by frequency, and aligns them by their width", function()
    local run = odds_of_table("season", "--count", "2000")
    assert.same({ "été", "hiver", "冬" }, (rows_of(run)))
    assert.matches("\n  été     %d%d%.%d%%.*\n  hiver   %d%d%.%d%%.*\n  冬      [ %d]%d%.%d%%", run.out)
  end)

  it("prefers a generator to a formula", function()
    assert.same({ "a table" }, (rows_of(odds_of_table "2d6")))
  end)

  it("takes decimals for numbers", function()
    assert.same({ "0.5", "1", "1.5", "2" }, (rows_of(odds_of_table("price", "--count", "200"))))
  end)

  it("groups many numbers into ranges, carrying the state through the whole sample", function()
    local run = odds_of_table("day", "--count", "30000", "--rows", "4")
    assert.same({ "1 to 10000", "10001 to 20000", "20001 to 30000" }, (rows_of(run)))
    assert.contains("mean 15000.50", run.out)
    assert.contains("one long run", run.out)
  end)

  it("folds a long tail into one row", function()
    local labels = rows_of(odds("d2!", "--rows", "11"))
    assert.matches("^1 3 5 7 9 11 13 15 17 .*or more$", table.concat(labels, " "))
    assert.equal(99.7, select(2, rows_of(odds_of_table("serial", "--count", "1000", "--rows", "4")))["(997 others)"])
    assert.contains("(over 9,989 others)", odds_of_table("serial", "--count", "12000").out)
  end)

  it("charts each field, or the one asked for", function()
    local run = odds_of_table("shop", "--count", "10")
    assert.matches("\nsign\n  Inn .*\nowner.age\n  30 .*\nowner.name\n  Ann .*\nstock %(20 values%)\n", run.out)
    assert.same({ "30", "Ann" }, (rows_of(odds_of_table("shop", "--count", "10", "--field", "owner"))))
    local wrong = odds_of_table("shop", "--count", "10", "--field", "own")
    assert.same({ 1, "" }, { wrong.status, wrong.out })
    assert.contains("there are sign, owner.age, owner.name, stock", wrong.err)
  end)

  it("charts the cells of a map", function()
    assert.same({ rye = 50, wheat = 50 }, select(2, rows_of(odds_of_table("field", "--count", "10"))))
  end)

  it("takes a state, a language and the shipped tables", function()
    local run = odds_of_table("table.oracle", "--builtin", "--lang=fr", "--state=odds=certain", "--field=answer")
    assert.near(72, select(2, rows_of(run)).Oui, 0.6)
    assert.contains('no state value "wrod"', odds_of_table("echo", "--count=1", "--state=wrod=x").err)
  end)

  it("keeps a label to one harmless line", function()
    local labels = rows_of(odds_of_table("echo", "--count=1", "--state=word=\27" .. ("é"):rep(60)))
    assert.same({ "\u{FFFD}" .. ("é"):rep(46) .. "…" }, labels)
  end)

  for name, words in pairs {
    seasn = 'did you mean "season"?',
    ["3d6+"] = 'talewick: error: cannot roll "3d6+": at the end, expected a number or dice such as 2d6 [',
    ["6/(d2-1)"] = "division by zero",
    broken = "oops",
  } do
    it("explains what is wrong with " .. name, function()
      local run = odds_of_table(name)
      assert.same({ 1, "" }, { run.status, run.out })
      assert.contains(words, run.err)
    end)
  end

  it("refuses an empty sample", function()
    assert.equal(2, odds("d6", "--count", "0").status)
  end)
end)
