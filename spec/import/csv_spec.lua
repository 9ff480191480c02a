local scratch = require "spec.support.scratch"
local support = require "spec.import.support"

local function import(text, ...)
  return support.import("csv", text, ...)
end

describe("talewick import csv", function()
  for name, text in pairs {
    ["weights"] = "Text,WEIGHT\nowl,3\nelk,\n",
    ["French headings and decimal commas"] = "Résultat;Poids\r\nowl;1,5\r\nelk;0,5\r\n",
    ["percentages"] = "name\tchance\nowl\t75%\nelk\t25 %\n",
    ["exponents"] = "text,weight\nowl,1.5E-01\nelk,5.00E-02\n",
    ["fences and a sum"] = "```csv\ntext,weight\nowl,3\nelk,1\nTotal,4\n```\n",
    ["ranges"] = "d100,Monster\n01–75,owl\n76-00,elk\n",
    ["a title, empty rows and empty columns"] = "Beasts,,,\n,,,\nRoll,Result,,\n1-3,owl,,\n\n4,elk,,\n",
    ["a declared delimiter"] = "\u{FEFF}sep=|\nweight|text\n3|owl\n1|elk",
    ["ranges with no header"] = "1-3;owl\n4;elk\n",
    ["weights with no header"] = "owl,3\nelk,1\n",
    ["a bare column"] = "owl\nowl\nelk\nowl\n",
    ["the curve of two dice"] = "2d2,text\n2-3,owl\n4,elk\n",
  } do
    it("reads " .. name, function()
      support.assert_shares({ owl = 0.75, elk = 0.25 }, import(text), "things")
    end)
  end

  it("keeps the commas of a single column", function()
    assert.same({ "a big, old owl", "an elk" }, support.results(import "a big, old owl\nan elk\n", "things"))
  end)

  it("keeps tags and fields", function()
    local run = import 'item,Tags,tag:size,Sale Price\ndagger,"place: inn, road",small,d4\n'
    assert.contains("{ text: dagger, tags: { place: [inn, road], size: [small] }, sale_price: d4 }", run.yaml)
  end)

  it("reports gaps and overlaps", function()
    local run = import "d20,text\n1-5,a\n5-9,b\n12-18,c\n"
    assert.contains("things.txt:3:1: warning: overlap: another row also has 5\n", run.err)
    assert.contains("things.txt:4:1: warning: gap: no row has 10-11\n", run.err)
    assert.contains("gap: no row has 19-20\n", run.err)
  end)

  it("keeps any text exactly, as an entry and as a field", function()
    local pieces =
      { "no", "null", "1.50", "0x1F", "1_0", "~", "true", ": ", " #", "{{", "é", "\u{85}", "\u{2028}", "\n", "\t" }
    for character in (" \"'\\,;:#-?[]{}&*!|>%@`=.e1\1"):gmatch "." do
      pieces[#pieces + 1] = character
    end
    math.randomseed(11)
    local plain, with_field, expected = { "text" }, { "text,note" }, {}
    while #plain <= 1500 do
      local text = ""
      for _ = 1, math.random(4) do
        text = text .. pieces[math.random(#pieces)]
      end
      if text:find "%S" and not expected[text] then
        local cell = '"' .. text:gsub('"', '""') .. '"'
        plain[#plain + 1], with_field[#plain + 1], expected[text] = cell, cell .. "," .. cell, true
      end
    end
    -- A draw tidies spaces, so a filter spells out the bytes.
    local plugin = [[require("talewick").filter("bytes", function(text)
      return (tostring(text):gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)) end)]]
    for value, lines in pairs { ["e.text"] = plain, ["e.note"] = with_field } do
      local run, found = import(table.concat(lines, "\n")), {}
      local template = ("{%% for e in pick('things', 9999) %%}{{ %s|bytes }} {%% endfor %%}"):format(value)
      scratch.write(run.folder .. "/all.yaml", ('generator: all\ntemplates: "%s"'):format(template))
      scratch.write(run.folder .. "/bytes.lua", plugin)
      local words = { "draw", "all", "--from=out.yaml", "--from=all.yaml", "--plugins=bytes.lua" }
      for bytes in scratch.talewick(words, { cwd = run.folder }).out:gmatch "%x+" do
        found[bytes:gsub("..", function(code)
          return string.char(tonumber(code, 16))
        end)] = true
      end
      assert.same(expected, found, run.err)
    end
  end)

  for _, case in ipairs {
    { "d20,text\n15-Jan,a\n16-20,b", "2:1", "made a date" },
    { "15-Jan,a\n16-20,b\n21-30,c", "1:1", "made a date" },
    { "d20,text\n9-2,a", "2:1", "backwards" },
    { "text;weight\na;1,500", "2:3", "could be 1500" },
    { "text,weight\na,1,5", "2:5", "more cells" },
    { "text,weight\na,lots", "2:3", "not a weight" },
    { 'text,weight\n"a,1\n', "2:1", "not closed" },
    { "text,weight\n,2", "2:1", "no text" },
    { "text,a,A\nx,y,z", "1:8", "two columns" },
    { "text,weight\n", "1:1", "no rows" },
  } do
    it("refuses " .. case[1], function()
      support.assert_refused("csv", table.unpack(case))
    end)
  end
end)
