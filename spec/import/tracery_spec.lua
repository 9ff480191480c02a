local support = require "spec.import.support"

local function results(text)
  return support.results(support.import("tracery", text), "origin")
end

describe("talewick import tracery", function()
  it("makes lists of plain symbols and generators of the rest, in order", function()
    local run = support.import("tracery", '{"z": ["no", 1.50], "origin": "#z##b#", "b": ["\\u00e9\\ud83c\\udfb2"]}')
    assert.contains('lists:\n  z:\n    - "no"\n    - "1.50"\n  b:\n    - é🎲\n', run.yaml)
    assert.same({ "1.50é🎲", "noé🎲" }, support.results(run, "origin"))
  end)

  it("chains modifiers", function()
    local grammar = [[{"origin": "#x.a.capitalize#, #x.s#, #x.capitalizeAll#, #x.firstS#, #v.ed#",
      "x": "old fox", "v": "carry"}]]
    assert.same({ "An old fox, old foxes, Old Fox, olds fox, carried" }, results(grammar))
  end)

  it("hands variables down to any depth", function()
    local grammar = [[{"origin": "#[hero:#name#][hero-pet:owl,elk]story#", "name": ["Al", "Bo"],
      "story": "#hero# #end#", "end": "#hero# #hero-pet#"}]]
    assert.same({ "Al Al elk", "Al Al owl", "Bo Bo elk", "Bo Bo owl" }, results(grammar))
  end)

  it("runs the actions of another symbol", function()
    for _, origin in ipairs { "#[#set#]story#", "[#set#]#story#", "#set##story#" } do
      local grammar = '{"origin": "%s", "set": ["[a:he][b:him]", "[a:she][b:her]"], "story": "#a#/#b#"}'
      assert.same({ "he/him", "she/her" }, results(grammar:format(origin)))
    end
  end)

  it("pops back to the earlier value, or to the caller's", function()
    local grammar = '{"origin": "[a:1][a:2]#b#[a:POP]#a#", "b": "#a#[a:3]#a#[a:POP]#a#"}'
    assert.same({ "2321" }, results(grammar))
  end)

  it("lets a variable hide a symbol in its own rule only", function()
    assert.same({ "new old" }, results '{"origin": "[a:new]#a# #b#", "a": "old", "b": "#a#"}')
    assert.contains("1:13: warning", support.import("tracery", '{"origin": "[a:new]#b#", "a": "old", "b": "#a#"}').err)
  end)

  it("keeps braces, escapes and the spaces at a rule's ends", function()
    local grammar = [=[{"origin": "{{ a }} {% {#x#} \\#1 [v:\\[it's\\]]#v#", "x": "x"}]=]
    assert.same({ "{{ a }} {% {x} #1 [it's]" }, results(grammar))
    assert.same({ "Al", "Al the Red" }, results '{"origin": "Al#t#", "t": ["", "#u#"], "u": " the #c#", "c": "Red"}')
  end)

  it("gives each rule the same odds", function()
    local run = support.import("tracery", '{"origin": ["#a#", "[v:c,d]#v#"], "a": ["a", "a", "a", "b"]}')
    support.assert_shares({ a = 0.375, b = 0.125, c = 0.25, d = 0.25 }, run, "origin")
  end)

  for _, case in ipairs {
    { '{"origin":\n "é\\n #nope#"}', "2:7", 'no symbol "nope"' },
    { '{"origin": "a #b"}', "1:15", "not closed" },
    { '{"origin": "[a:b"}', "1:13", "never closed" },
    { '{"origin": "[a]"}', "1:13", "an action is" },
    { '{"origin": "[a:[b:c]]"}', "1:16", "inside another" },
    { '{"origin": "#a.shout#", "a": "x"}', "1:13", "unknown modifier .shout" },
    { '{"origin": "#b#[a:x]", "b": "#a#"}', "1:30", "before it is set" },
    { '{"origin": "[#s#]#a#", "s": ["[a:x]", "[b:x]"]}', "1:18", "before it is set" },
    { '{"origin": "[a:POP]"}', "1:13", "POP needs" },
    { '{"origin": "[#s#]", "s": "[#s#]"}', "1:28", "run themselves" },
    { '{"origin": ["a", null]}', "1:18", "a string or a number" },
    { '{"origin": []}', "1:12", "no rules" },
    { '{"a": "b"}', "1:1", "--start" },
    { "[1]", "1:1", "JSON object" },
    { '{"origin": "a",\n}', "%d:%d+", "comma" },
  } do
    it("refuses " .. case[1], function()
      support.assert_refused("tracery", table.unpack(case))
    end)
  end
end)

describe("accents written as escapes in a Tracery grammar", function()
  it("are composed in names and in text", function()
    local run = support.import("tracery", [[{"origin": "[e\u0301:a\u0300]#é# #oû# #a\u0302#", "ou\u0302": "e\u0301", "â": "b"}]])
    assert.same({ "à é b" }, support.results(run, "origin"))
  end)

  it("do not shift the place of a fault, whether they shrink or grow", function()
    support.assert_refused("tracery", [[{"origin":"e\u0301e\u0301e\u0301e\u0301 #"}]], "1:41", "opens a tag")
    support.assert_refused("tracery", [[{"origin":"\u0958\u0958\u0958#"}]], "1:30", "opens a tag")
  end)
end)
