local support = require "spec.import.support"
local tw = require "talewick"

-- Imports a sheet whose lines are parted by "|". Gives the weights of its list, and the run.
local function weights(sheet)
  local run = support.import("csv", (sheet:gsub("|", "\n")))
  assert(run.status == 0, run.err)
  local engine <close> = assert(tw.new())
  local found = {}
  for index, entry in ipairs(assert(engine:read(run.folder .. "/out.yaml")).lists.things) do
    found[index] = type(entry) == "table" and entry.weight or 1
  end
  return found, run
end

describe("the rolls of a spreadsheet", function()
  for _, case in ipairs {
    { "d66,Result|11-26,Rain|31-33,Fog|34-66,Sun", 12, 3, 21 },
    { "D666,Result|111-166,a|211-666,b", 36, 180 },
    { "1d88,Result|11-20,a|21-88,b", 8, 56 },
    { "d46,Result|11-16,a|21-46,b", 6, 18 },
    { "d66,Result|1-10,a|11-66,b", 10, 56 },
    { "D100,Result|01-95,a|96-99,b|00,c", 95, 4, 1 },
    { "d%,Result|00-09,a|10-99,b", 10, 90 },
    { "d10,Result|1-7,a|8-0,b", 7, 3 },
    { "d10000,Result|1-9999,a|0000,b", 9999, 1 },
    { "2d6+1,Result|3-7,a|8,b|9-13,c", 15, 6, 15 },
    { "2d6 - 2,Result|1-10,a|0,b", 35, 1 },
    { "d8 + d12,Result|2,a|3–19,b|20,c", 1, 94, 1 },
    { "4d6kh3,Result|3-17,a|18,b", 1275, 21 },
    { "4dF,Result|-4 to -2,a|-1-0,b|+1,c|+2 or more,d", 15, 35, 16, 15 },
    { "d6-d6,Result|−5–−1,a|0,b|1..5,c", 15, 6, 15 },
    { "d20 with advantage,Result|1-10,a|11-20,b", 100, 300 },
    { "Roll (2d6),Result|6 or less,a|7 to 9,b|10+,c", 15, 15, 6 },
    { "Roll(2d6),Result|6-,a|7-11,b|12+,c", 15, 20, 1 },
    { "2d6 Weather,Sky|<7,a|7,b|≥8,c", 15, 6, 15 },
    { "Roll,Encounter (2d6)|2-6,a|7,b|8-12,c", 15, 6, 15 },
    { "2d6|2-6,a|7,b|8-12,c", 15, 6, 15 },
    { "Result,2d4|a,2|b,3|c,4-8", 1, 2, 13 },
    { "Jet de dés (2D6);Résultat|6 ou moins;a|7 à 9;b|10 et plus;c", 15, 15, 6 },
    { "2W6;Ergebnis|2-6;a|7-12;b", 15, 21 },
    { 'd6,Result|"1,2",a|"3, 4 or 6",b|5,c', 2, 3, 1 },
    { "1,2;a|3;b|4,5,6;c", 2, 1, 3 },
    { "Min,Max,Result|1,80,Rain|81,95,Fog|96,100,Sun", 80, 15, 5 },
    { "From,To,Result|01,80,a|81,,b|82,00,c", 80, 1, 19 },
    { "De;À;Résultat|1;4;a|5;6;b", 4, 2 },
    { "2d6 min,2d6 max,Result|,6,a|7,9,b|10,,c", 15, 15, 6 },
    { "Result,Min roll,Max roll|a,1,4|b,5,6", 4, 2 },
    { "2d6,Low,High,Result|,2,6,a|,7,12,b", 15, 21 },
    { "2d6,,Result|2,6,a|7,12,b", 15, 21 },
    { "Name,Min,Max|goblin,1,6|orc,2,4", 1, 1 },
    { "From,To,Name|Ash,Elm,a|Elm,Oak,b", 1, 1 },
    { "MinRoll,MaxRoll,Name|1,4,a|5,6,b", 4, 2 },
    { "Min,Result,Max|1,a,4|5,b,6", 4, 2 },
    { "Max,Min,Result|4,1,a|6,5,b", 4, 2 },
    { "2d6,Result|-6,a|7-12,b", 15, 21 },
    { "Name,Range|a,1-4|b,5-6", 4, 2 },
    { "#,Name|1,a|2,b|4,c", 1, 1, 1 },
    { "No.,Name|10,a|20,b", 1, 1 },
    { "#,Name,Weight|1,a,5|2,b,3", 5, 3 },
    { "d6,Result,,d6,Result|1,a,,4-5,c|2-3,b,,6,d", 1, 2, 2, 1 },
    { "d6,Name,Trait,Quirk|1-4,a,b,c|5-6,d,e,f", 4, 2 },
  } do
    it("are exact, with no warning, in " .. case[1], function()
      local found, run = weights(case[1])
      assert.same({ table.unpack(case, 2) }, found)
      assert.not_matches("warning", run.err)
    end)
  end

  for _, case in ipairs {
    { "1,Awl|2,Bell|3,Comb|5,Egg", "row numbers", 1, 1, 1, 1 },
    { "Awl,1|Bell,2|Comb,4", "row numbers", 1, 1, 1 },
    { "10,a|30,b|60,c", "taken as the weight", 10, 30, 60 },
    { "Weather (2d6)|Roll,Result|2-6,a|7-12,b", "title", 15, 21 },
    { "Roll,Result|11-26,a|31-66,b", "taken as a d66", 12, 24 },
    { "Roll,Result|2-6,a|7-12,b", "no dice are named", 5, 6 },
    { "Result,From,To|a,1,4|b,5,6", "taken as rolls", 4, 2 },
    { "d6,Result|0 or less,a|1-4,b|5-8,c|9+,d", "can never come up", 4, 2 },
    { "d2!,Result|1,a|3,b", "no row has 4+", 2, 1 },
  } do
    it("say what is assumed in " .. case[1], function()
      local found, run = weights(case[1])
      assert.same({ table.unpack(case, 3) }, found)
      assert.contains(case[2], run.err)
    end)
  end

  it("take bounds that have no headings", function() assert.same({ 80, 15, 5 }, (weights "1,80,Rain|81,95,Fog|96,100,Sun")) end)

  it("are exact for dice that explode", function()
    -- Three dice give 7 or less in 35 of 216 ways, none of which has a six.
    local found = weights "3d6!,Result|3-7,a|8-30,b|31+,c"
    assert.equal(35 * (found[1] + found[2] + found[3]), 216 * found[1])
  end)

  it("leave the numbers that are facts about a row as its fields", function()
    assert.contains("{ text: b, range: 30, hp_2d6: 7, column_4: 2 }", select(2, weights "Name,Range,HP (2d6),#|a,80,3,5|b,30,7,2").yaml)
    assert.contains("{ text: b, level: 2 }", select(2, weights "Level,Name|1,a|2,b").yaml)
  end)

  for _, case in ipairs {
    { "2d6+CHA,Result\n6-,a\n7+,b", "1:1", "2d6+CHA" },
    { "d20 + level,Result\n1-9,a\n10+,b", "1:1", "d20 + level" },
    { "4d6 drop lowest,Result\n3-9,a\n10-18,b", "1:1", "4d6 drop lowest" },
    { "100d100,Result\n100-5000,a\n5001+,b", "1:1", "too many ways" },
    { "Roll,Result\n6 or less,a\n7-12,b", "2:1", "no dice are named" },
    { "d6,Weather,d8,Mood\n1-6,a,1-8,b", "1:12", "second column of rolls" },
    { "d6,Result\nodd,a\n2,b", "2:1", "not a roll" },
  } do
    it("are refused in " .. case[1], function() support.assert_refused("csv", table.unpack(case)) end)
  end
end)
