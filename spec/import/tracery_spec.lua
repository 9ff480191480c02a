local scratch = require "spec.support.scratch"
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

  for _, case in ipairs {
    { "chooses among pushed values at each use", '{"origin": "[m:a,b]#m##m#"}', { "aa", "ab", "ba", "bb" } },
    { "lets a push hide a symbol at any depth", '{"origin": "#b# [a:new]#a# #b#", "a": "old", "b": "#a#"}', { "old new new" } },
    { "keeps a push after its rule has ended", '{"origin": "#intro# #hero#", "intro": "[hero:Al]Hi"}', { "Hi Al" } },
    { "undoes the push that opens a tag", '{"origin": "#[n:Bob]s# #n#", "n": "Ann", "s": "#n#"}', { "Bob Ann" } },
    { "runs actions inside a value", '{"origin": "[a:<#[#s#]b#>]#a##b#", "s": "[b:1]unseen"}', { "<1>1" } },
    { "pushes an empty value, or a zero", '{"origin": "[a:]<#a#>[a:0]#a#", "a": "own"}', { "<>0" } },
    { "replaces text", '{"origin": "#w.replace(a,o)# #w.replace(n,$&$$).replace(a,)#", "w": "banana"}', { "bonono bn$n$" } },
    { "keeps the capitals of capitalizeAll", '{"origin": "#w.capitalizeAll#", "w": "henry VIII\'s 2nd"}', { "Henry VIII'S 2nd" } },
    { "changes only the end of a text for .ed", '{"origin": "#w.ed#", "w": "slowly walk"}', { "slowly walked" } },
    { "changes nothing after the article", '{"origin": "#w.a#", "w": "^_^ a owl"}', { "a ^_^ a owl" } },
    { "inflects empty text", '{"origin": "#w.a#cat#w.s#", "w": ""}', { "a cats" } },
    { "keeps lines and spaces", [[{"origin": " #r#\n\t#r#\r\n", "r": "#c#  #c#\n", "c": "x"}]], { " x  x\n\n\tx  x\n\r\n" } },
    { "keeps the spaces around an empty symbol", '{"origin": "a #b# c", "b": ["", "b"]}', { "a  c", "a b c" } },
    { "tells names apart", '{"origin": "#a b##a-b##A b##é##e#", "a b": "1", "a-b": "2", "A b": "3", "é": "4", "e": "5"}', { "12345" } },
    { "keeps a bot's pictures", [[{"origin": "{svg <a b=\"\\##c#\"/>}{img #c#}", "c": "f"}]], { '{svg <a b="#f"/>}{img f}' } },
  } do
    it(case[1], function()
      local run = support.import("tracery", case[2])
      assert.same(case[3], support.results(run, "origin"))
      assert.not_matches("warning", run.err)
    end)
  end

  it("writes a grammar with no actions and ordinary spacing as plain templates", function()
    local run = support.import("tracery", '{"origin": "#a.s# and #b#", "a": "x", "b": "#a#!"}')
    assert.contains("  origin:\n    locale: en\n    templates:\n      - \"{{ pick('a')|plural }} and {{ generate('b') }}\"\n", run.yaml)
  end)

  it("recurses as far as the depth limit, and then fails the draw", function()
    local symbols = { '"origin": "#[v:x]s1#"', '"s100": "#v#"' }
    for level = 1, 99 do
      symbols[#symbols + 1] = ('"s%d": "#s%d.capitalize#"'):format(level, level + 1)
    end
    local run = support.import("tracery", "{" .. table.concat(symbols, ",") .. "}")
    local function draw(limit) return scratch.talewick({ "draw", "origin", "--from=out.yaml", "--limit", limit }, { cwd = run.folder }) end
    assert.equal("X\n", draw("depth=101").out)
    assert.contains("depth", draw("depth=100").err)
  end)

  for _, case in ipairs {
    { '{"origin":\n "é\\n #nope#"}', "2:7", 'no symbol "nope"', { "é\n ((nope))" } },
    { '{"origin": "a##b"}', "1:14", "names no symbol", { "a((undefined))b" } },
    { '{"origin": "#a.shout#", "a": "x"}', "1:13", "no modifier .shout", { "x((.shout))" } },
    { '{"origin": "#a.replace(x)#", "a": "x"}', "1:13", "takes two values", { "undefined" } },
    { '{"origin": ["fine", "a #b"]}', "1:24", "# is never closed", { "a b", "fine" } },
    { '{"origin": "[a:b"}', "1:13", "[ is never closed", { "a:b" } },
    { '{"origin": ":] #a#", "a": "x"}', "1:14", "closes nothing", { ":] #a#" } },
    { '{"origin": "a[sic]"}', "1:14", "prints nothing", { "a" } },
    { '{"origin": "[a:http://x]#a#"}', "1:20", "second colon", { "http" } },
    { '{"origin": "[Note: hi]a"}', "1:13", "which no tag reads", { "a" } },
    { [[{"origin": "[a:x\\,y]#a#"}]], "1:17", "escapes nothing", { "", "y" } },
    { [[{"origin": "\\\\ \\#"}]], "1:13", "loses this escaped backslash", { " #" } },
    { [[{"origin": "[a:#b#]#a#", "b": "\\#x \\#y"}]], "1:32", "would misread", { "#x #y" } },
    { '{"origin": "[a:#[b:c]d#]#a#"}', "1:17", "reads this value twice", { "b" } },
    { '{"origin": "#a[b:c]d#"}', "1:13", "kept as text", { "#a[b:c]d#" } },
    { '{"origin": "#b#[a:x]", "b": "#a#"}', "1:30", "before it is set", { "((a))" } },
    { '{"origin": "[#s#]#a#", "s": ["[a:x]", ""]}', "1:18", "before it is set", { "((a))", "x" } },
    { '{"origin": "[a:POP][a:POP]#a#[a:y]#a#", "a": "x"}', "1:27", "after its last POP", { "((a))y" } },
    { '{"origin": ["a", null]}', "1:18", "not a string", { "", "a" } },
    { '{"origin": [7]}', "1:13", "number", { "7" } },
    { '{"origin": "<#a#>", "a": []}', "1:22", "no rules", { "<>" } },
    { '{"origin": "a", "about": {"by": ["me"]}}', "1:26", "left out", { "a" } },
    { '{"origin": "a", "origin": "b"}', "1:3", "defined again", { "b" } },
  } do
    it("warns about " .. case[1], function()
      local run = support.import("tracery", case[1])
      assert.contains(case[3], assert(run.err:match("things.txt:" .. case[2] .. ": warning: [^\n]*"), run.err))
      assert.same(case[4], support.results(run, "origin"))
    end)
  end

  it("keeps braces, escapes and the spaces at a rule's ends", function()
    local grammar = [=[{"origin": "{{ a }} {% {#x#} \\#1 [v:#q#]#v# \\[it\\]", "x": "x", "q": "it's\\\\"}]=]
    assert.same({ "{{ a }} {% {x} #1 it's\\ [it]" }, results(grammar))
    assert.same({ "Al", "Al the Red" }, results '{"origin": "Al#t#", "t": ["", "#u#"], "u": " the #c#", "c": "Red"}')
  end)

  it("gives each rule the same odds", function()
    local run = support.import("tracery", '{"origin": ["#a#", "[v:c,d]#v#"], "a": ["a", "a", "a", "b"]}')
    support.assert_shares({ a = 0.375, b = 0.125, c = 0.25, d = 0.25 }, run, "origin")
  end)

  for _, case in ipairs {
    { '{"origin": "#s#", "s": ["[#s#]", "a#origin#"]}', "1:3", "never ends" },
    { '{"origin": ["a", ["b"]]}', "1:18", "must be a string" },
    { '{"origin": "#a#", "a": {"b": "c"}}', "1:24", "must be a string" },
    { '{"origin": "#a.replace(,x)#", "a": "b"}', "1:13", ".replace needs" },
    { '{"origin": "#a.replace(b,$`)#", "a": "b"}', "1:13", ".replace cannot take $`" },
    { '{"origin": "' .. ("["):rep(17) .. ("]"):rep(17) .. '"}', "1:29", "at most 16 deep" },
    { '{"origin": "a", "origin": "b" "c"}', "1:31", "expected" },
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
    assert.contains("1:41: warning", support.import("tracery", [[{"origin":"e\u0301e\u0301e\u0301e\u0301 #"}]]).err)
    assert.contains("1:30: warning", support.import("tracery", [[{"origin":"\u0958\u0958\u0958#"}]]).err)
  end)
end)
