local yarn = require "spec.support.yarn"

local function line_of(source, options) return yarn.events("line", source, options)[1] end

describe("Yarn's markup", function()
  -- A range is written "name position+length".
  for _, case in ipairs {
    { "a [b]cd[/b] e", "a cd e", "b 2+2" },
    { "[ b ]c[ / b ]", "c", "b 0+1" },
    { "[a]x[b]y[/b][/a]", "xy", "a 0+2, b 1+1" },
    { "[a]x[b]y[/a]z[/b]", "xyz", "a 0+2, b 1+2" },
    { "[a]x[a]y[/a]z[/a]", "xyz", "a 0+3, a 1+1" },
    { "[a]x[b]y[/]z", "xyz", "a 0+2, b 1+1" },
    { "[é_1|b]x[/é_1|b][2/]", "x", "é_1|b 0+1, 2 1+0" },
    { "é🦀[b]🦀é[/b]", "é🦀🦀é", "b 3+3" },
    { "e\u{301}[b]x[/b]", "éx", "b 1+1" },
    { '{"[b]"}x{"[/b]"}', "x", "b 0+1" },
    { "\\[b\\] ] [i]x[/i]", "[b] ] x", "i 6+1" },
    { "[nomarkup][b]\\[x[/][/nomarkup][i]y[/i]", "[b][x[/]y", "nomarkup 0+8, i 8+1" },
    { "[nomarkup]{1 + 1} \\#[/nomarkup] #tag", "2 #", "nomarkup 0+3" },
    { "x [p/] y", "x y", "p 2+0" },
    { "x[p/] y", "xy", "p 1+0" },
    { "[p /]  y", " y", "p 0+0" },
    { "x [p trimwhitespace=false/] y", "x  y", "p 2+0" },
    { "x [b] y[/b] z", "x  y z", "b 2+2" },
    { 'x [select value=a a="b"/] [b]y[/b]', "x b y", "b 4+1" },
    { "Ivo: [b]Wait[/b].", "Wait.", "b 0+4" },
  } do
    it("reads " .. case[1], function()
      local line, ranges = line_of(case[1]), {}
      for index, range in ipairs(line.markup) do
        ranges[index] = ("%s %d+%d"):format(range.name, range.position, range.length)
      end
      assert.same({ case[2], case[3] }, { line.text, table.concat(ranges, ", ") })
    end)
  end

  it("gives a range's bytes too", function()
    local line = line_of "é[b]🦀[/b]!"
    assert.equal("🦀", line.text:sub(line.markup[1].first, line.markup[1].last))
  end)

  for _, case in ipairs {
    { "[a/]", {} },
    { "[a=2/]", { a = 2 } },
    { "[a = -1.5 b = word c=3d/]", { a = -1.5, b = "word", c = "3d" } },
    { "[a b=true c=True d=false e=False f=TRUE/]", { b = true, c = true, d = false, e = false, f = "TRUE" } },
    { [=[[a b="x \\"y\\" ] \\z" c="1" d=""/]]=], { b = 'x "y" ] z', c = "1", d = "" } },
    { '[a b="{"x, y"}" c={1 + 1} d="9\\:15"/]', { b = "x, y", c = 2, d = "9:15" } },
  } do
    it("reads the properties of " .. case[1], function() assert.same(case[2], line_of(case[1]).markup[1].properties) end)
  end

  for _, case in ipairs {
    { "Ivo: Wait.", "Ivo", "Ivo: ", "Wait." },
    { "Old Ivo :  Wait: no.", "Old Ivo", "Old Ivo :  ", "Wait: no." },
    { "at 9:15", "at 9", "at 9:", "15" },
    { "Ivo:", "Ivo", "Ivo:", "" },
    { '{"Ivo: a"}b', "Ivo", "Ivo: ", "ab" },
    { "Dr\\: No: Hi.", "Dr: No", "Dr: No: ", "Hi." },
    { '[character name="Ivo"]The mate: [/character]a: b', "Ivo", "The mate: ", "a: b" },
    { "at 9\\:15", nil, nil, "at 9:15" },
  } do
    it("finds the name in " .. case[1], function()
      local line = line_of(case[1])
      assert.same({ case[2], case[3], case[4] }, { line.name, line.prefix, line.text })
    end)
  end

  local function each(marker, ...)
    local lines = {}
    for index, value in ipairs { ... } do
      lines[index] = marker:gsub("@", "{" .. tostring(value) .. "}")
    end
    return table.concat(lines, " ")
  end

  yarn.transcripts {
    { "selects by value", each('[select value=@ l="left" R="% side" 2=two true="yes"/]', '"l"', '"r"', 2, true), { "left r side two yes" } },
    { "puts the value for every %, escaped or not", [=[[select value=a a="% \\% %"/]]=], { "a a a" } },
    { "counts in English", each('[plural value=@ one="% key" other="% keys"/]', 0, 1, 2, 1.5, -1), { "0 keys 1 key 2 keys 1.5 keys -1 key" } },
    {
      "ranks in English",
      each('[ordinal value=@ one="%st" two="%nd" few="%rd" other="%th"/]', 1, 2, 3, 4, 11, 12, 13, 21, 102, 113),
      { "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 113th" },
    },
    { "is read in options too", '-> [b]Take[/b] [plural value=2 other="% keys"/]', { "-> Take 2 keys" } },
    { "never spans lines", "[b]x\ny[/b]", { "[b]x", "y[/b]" } },
  }

  for _, case in ipairs {
    { "plural", "fr", "0=one 1.5=one 2=other 1000000=many" },
    { "plural", "pt-PT", "0=other 1=one" },
    { "plural", "de", "0=other 1=one" },
    { "plural", "ru", "1=one 2=few 5=many 11=many 21=one 1.5=other" },
    { "plural", "pl", "1=one 22=few 12=many 21=many" },
    { "plural", "cs", "1=one 4=few 5=other 1.5=many" },
    { "plural", "hr", "1=one 3=few 5=other 11=other 21=one 0.1=one 1.2=few 1.12=other" },
    { "plural", "sl", "101=one 2=two 4=few 5=other 1.5=few" },
    { "plural", "mk", "21=one 2=other" },
    { "plural", "lt", "21=one 9=few 10=other 11=other 0.5=many" },
    { "plural", "lv", "0=zero 11=zero 21=one 2=other 0.1=one" },
    { "plural", "cy", "0=zero 1=one 2=two 3=few 6=many 4=other" },
    { "plural", "ga", "0=other 2=two 6=few 7=many 11=other" },
    { "plural", "is", "21=one 11=other" },
    { "plural", "ro", "1=one 19=few 20=other" },
    { "plural", "ar", "0=zero 1=one 2=two 3=few 11=many 100=other" },
    { "plural", "ja", "1=other" },
    { "ordinal", "fr", "1=one 2=other" },
    { "ordinal", "it", "8=many 9=other" },
    { "ordinal", "sv", "22=one 12=other" },
    { "ordinal", "ca", "3=one 2=two 4=few 5=other" },
    { "ordinal", "de", "1=other" },
  } do
    it(("knows the %s categories of %s"):format(case[1], case[2]), function()
      local line = case[3]:gsub("([%d.]+)=%a+", "%1=[" .. case[1] .. " value=%1 zero=zero one=one two=two few=few many=many other=other/]")
      local files = { ["a.yarn"] = yarn.file(line), ["a.yarnproject"] = { baseLanguage = case[2] } }
      assert.same({ case[3] }, yarn.play(files))
    end)
  end

  for _, case in ipairs {
    { "a [b", "malformed" },
    { "a []", "malformed" },
    { "[a b]x[/a]", "malformed" },
    { "[a=]x[/a]", "malformed" },
    { '[a="x]y[/a]', "malformed" },
    { "[a=]x[/a]", "malformed" },
    { "Ivo: [b]x", "[b] is never closed" },
    { "[nomarkup]x", "[nomarkup] is never closed" },
    { "[b]x[/B]", "[/B] closes nothing" },
    { '[select a="b"/]', "needs a value" },
    { '[select value=x a="b" other="c"/]', 'no words for "x"' },
    { '[plural value=1 other="c"/]', 'no words for "one"' },
    { '[ordinal value=x other="c"/]', "must be a number" },
  } do
    it("shows " .. case[1] .. " unparsed", function()
      local line = line_of(case[1])
      assert.same({ case[1] }, { line.text, line.markup, line.prefix })
      assert.contains(case[2], line.markup_error)
    end)
  end

  it("is bounded in markers, in properties and in what a marker gives", function()
    assert.contains("more than 1000 markers", line_of(("[a/]"):rep(1001)).markup_error)
    assert.contains("malformed", line_of("[a" .. (" b=1"):rep(101) .. "/]").markup_error)
    local long = ('[plural value=1.%s other="%s"/]'):format(("1"):rep(2000), ("%"):rep(2000))
    assert.contains("too long a text", line_of(long).markup_error)
  end)
end)
