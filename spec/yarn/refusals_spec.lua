-- In each text, ¦ marks the line and column that the refusal must point at. Its reason follows, and then some of its arguments.
local yarn = require "spec.support.yarn"

local node = yarn.node

local HEADER = 'a header such as "title: Start", or the "---" that begins the body'
local MOOD = "<<enum Mood>>\n<<case Calm>>\n<<case Cross>>\n<<endenum>>\n"
local SEA = '<<enum Sea>>\n<<case Calm = "calm">>\n<<case Rough = "rough">>\n<<endenum>>\n'

local function refuses(subject, cases, project)
  describe("Yarn is refused for its " .. subject .. ":", function()
    for _, case in ipairs(cases) do
      local name = case[1]:sub(utf8.offset(case[1], -90) or 1):gsub("\n", " / ")
      it(name, function()
        local before, after = (case.is_whole and case[1] or yarn.file(case[1])):match "^(.-)¦(.*)$"
        local place = ("p/a.yarn:%d:%d"):format(select(2, before:gsub("\n", "")) + 1, utf8.len(before:match "[^\n]*$") + 1)
        local err = yarn.refusal { ["a.yarn"] = before .. after, ["a.yarnproject"] = project }
        assert.fault(case[2], case[3] or {}, err)
        assert.is_string(err.fix)
        assert.is_true(err.end_line == err.line and err.end_column >= err.column)
        assert.equal(place, ("%s:%d:%d"):format(err.file, err.line, err.column))
      end)
    end
  end)
end

local structure = {
  { "title: ¦Start\n", "body-missing", is_whole = true },
  { "title: ¦Start\n===", "body-missing", is_whole = true },
  { "title: Start\n¦Hello there.\n===", "syntax-expected", { wanted = HEADER }, is_whole = true },
  { "title: ¦Start\n---\nHi.", "node-unclosed" },
  { "¦tags: a\n---\nHi.\n===", "title-missing" },
  { "¦---\nHi.\n===", "title-missing" },
  { "¦Title: Start\n---\nHi.\n===", "title-missing" },
  { "title: A\ntitle:¦ B\n---\nHi.\n===", "title-repeated", { title = "A" } },
  { node("A", "Hi.", "subtitle: ¦1st"), "subtitle-invalid" },
  { node("A", "Hi.", "when:¦"), "syntax-expected", { wanted = '"always", "once" or a condition' } },
  { node("A", "Hi.", "when: ¦// why"), "syntax-expected", { wanted = '"always", "once" or a condition' } },
  { node("A", "Hi.", "when: once if¦"), "syntax-expected", { wanted = "a value" } },
  { node("A", "Hi.", "when: always ¦and true"), "syntax-expected", { wanted = "the end of the line" } },
  { node("A", "Hi.") .. "¦#late\n" .. node("B", "Hi."), "syntax-expected", { wanted = HEADER } },
  { node("A", "Hi.") .. "¦===", "syntax-expected", { wanted = HEADER } },
  { "title: A\n---\nHi.\n=== ¦Part two ===\n", "syntax-expected", { wanted = HEADER } },
  { "¦", "file-empty", is_whole = true },
  { "¦// only this\n#tag\n", "file-empty", is_whole = true },
}
for _, title in ipairs { "", "Two words", "A.b", "1st", "a-b", "$a", "a\u{3000}b", "a—b", "Ivo’s" } do
  structure[#structure + 1] = { node("¦" .. title, "Hi."), "title-invalid" }
end
for mark in (" \t\u{A0}.[]<>{}|:#$"):gmatch(utf8.charpattern) do
  structure[#structure + 1] = { node("A", "Hi.", "when: always\nsubtitle: ¦a" .. mark .. "b"), "subtitle-invalid" }
end
refuses("structure", structure)

refuses("names", {
  { node("A", "a") .. node("¦A", "b"), "node-repeated", { name = "A", other_file = "p/a.yarn", other_line = 1 } },
  { node("A", "a", "when: always") .. node("¦A", "b"), "node-repeated" },
  { node("A", "a") .. node("¦A", "b", "when: always"), "node-repeated" },
  { node("A", "a", "when: true\nsubtitle: s") .. node("¦A", "b", "when: true\nsubtitle: s"), "subtitle-repeated", { name = "s" } },
  { node("A", "a", "when: once\nwhen: once¦ if true"), "once-repeated" },
})

refuses("commands", {
  { "<<if $a ¦= 1>>", "comparison-mistyped" },
  { "<<if $a>>\n<<¦else if $b>>\n<<endif>>", "elseif-split" },
  { "<<bow¦\n>>", "command-unclosed" },
  { "<<if true¦\n>>", "syntax-expected", { wanted = '">>"' } },
  { "<<¦>>", "command-empty" },
  { "<<  ¦>>", "command-empty" },
  { "<<a ¦> b>>", "command-bracket" },
  { "<<local¦>>", "local-reserved" },
  { "<<local¦ $a = 1>>", "local-reserved" },
  { "<<declare $a¦>>", "syntax-expected", { wanted = [["=" and the variable's first value]] } },
  { "<<declare $a ¦as number>>", "syntax-expected", { wanted = [["=" and the variable's first value]] } },
  { "<<declare $a = ¦>>", "syntax-expected", { wanted = "a value" } },
  { "<<declare $a = 1 as¦>>", "syntax-expected", { wanted = "a type" } },
  { "<<declare ¦a = 1>>", "syntax-expected", { wanted = "a variable such as $gold" } },
  { "<<set $a¦>>", "syntax-expected", { wanted = '"=" or "to"' } },
  { "<<set $a to¦>>", "syntax-expected", { wanted = "a value" } },
  { "<<set $a =¦= 1>>", "syntax-expected", { wanted = "a value" } },
  { "<<set ¦$1a = 1>>", "syntax-expected", { wanted = "a variable such as $gold" } },
  { "<<set $a = 1 ¦2>>", "syntax-expected", { wanted = '">>"' } },
  { "<<if¦>>\n<<endif>>", "syntax-expected", { wanted = "a value" } },
  { "<<if true>>\n<<elseif ¦>>\n<<endif>>", "syntax-expected", { wanted = "a value" } },
  { "a <<if¦>>", "syntax-expected", { wanted = "a value" } },
  { "-> a <<once if¦>>", "syntax-expected", { wanted = "a value" } },
  { "<<once ¦true>>\n<<endonce>>", "syntax-expected", { wanted = '">>"' } },
  { "<<jump¦>>", "syntax-expected", { wanted = "a node's title" } },
  { "<<jump A¦.b>>", "syntax-expected", { wanted = '">>"' } },
  { "<<detour ¦$a>>", "syntax-expected", { wanted = "a node's title" } },
  { "<<return ¦1>>", "syntax-expected", { wanted = '">>"' } },
  { "<<call ¦1>>", "call-invalid" },
  { "<<call ¦(dice(1))>>", "call-invalid" },
  { "<<call ¦dice(1) + 1>>", "call-invalid" },
  { "<<enum¦>>", "syntax-expected", { wanted = "the enum's name" } },
  { "<<enum E>>\n<<case¦>>\n<<endenum>>", "syntax-expected", { wanted = "the case's name" } },
  { "<<enum E>>\n<<case ¦true>>\n<<endenum>>", "word-reserved" },
})

refuses("expressions", {
  { "{¦null}", "null-unsupported" },
  { "{1¦e3}", "syntax-expected", { wanted = '"}"' } },
  { "{.¦5}", "syntax-expected", { wanted = "the name of a case" } },
  { "{1¦.}", "syntax-expected", { wanted = '"}"' } },
  { "{¦'a'}", "syntax-expected", { wanted = "a value" } },
  { "{¦“a”}", "quotes-curly" },
  { '{¦"a}', "string-unclosed" },
  { '{¦"a\\n"}', "string-unclosed" },
  { "{¦gold}", "word-bare", { name = "gold" } },
  { "{¦True}", "word-bare", { name = "True" } },
  { "{¦+1}", "syntax-expected", { wanted = "a value" } },
  { "{1 +¦}", "syntax-expected", { wanted = "a value" } },
  { "{(1¦}", "syntax-expected", { wanted = '")"' } },
  { "{min(1,¦)}", "syntax-expected", { wanted = "a value" } },
  { "{¦to(1) + 1}", "syntax-expected", { wanted = "a value" } },
  { "{¦or(true)}", "syntax-expected", { wanted = "a value" } },
  { "{" .. ("("):rep(101) .. "¦1" .. (")"):rep(101) .. "}", "nesting-too-deep", { most = 100 } },
})

refuses("blocks", {
  { "¦<<if true>>\na", "block-unclosed", { closer = "endif" } },
  { "¦<<once>>\na", "block-unclosed", { closer = "endonce" } },
  { "¦<<enum E>>\n<<case A>>", "block-unclosed", { closer = "endenum" } },
  { "¦<<endif>>", "closer-stray" },
  { "¦<<else>>", "closer-stray" },
  { "¦<<elseif true>>", "closer-stray" },
  { "¦<<endonce>>", "closer-stray" },
  { "¦<<case A>>", "closer-stray" },
  { "¦<<endenum>>", "closer-stray" },
  { "<<if true>>\n<<once>>\n¦<<endif>>\n<<endonce>>", "block-misnested", { closer = "endonce", line = 4, opener = "once" } },
  { "<<if true>>\n<<else>>\n¦<<elseif true>>\n<<endif>>", "block-misnested", { found = "elseif" } },
  { "<<if true>>\n<<else>>\n¦<<else>>\n<<endif>>", "block-misnested", { found = "else" } },
  { "<<once>>\n¦<<elseif true>>\n<<endonce>>", "block-misnested", { found = "elseif" } },
  { "<<enum E>>\n<<case A>>\n¦a\n<<endenum>>", "enum-invalid" },
  { "<<if true>>\n-> a\n  ¦<<endif>>", "closer-stray", { line = 4 } },
  { "-> a\n  <<if true>>\n¦<<endif>>", "body-ends-in-block", { cause = "less indentation" } },
  { "-> a\n  <<if true>>\n¦\n  <<endif>>", "body-ends-in-block", { cause = "a blank line" } },
  { "-> a\n  ¦\n  b", "indent-empty" },
  { "=> a\n\t¦", "indent-empty" },
  { ("<<if true>>\n"):rep(50) .. "¦<<if true>>\n" .. ("<<endif>>\n"):rep(51), "nesting-too-deep", { most = 50 } },
})

refuses("lines", {
  { "é ¦\\n", "escape-unknown" },
  { "¦\\-> a", "escape-unknown" },
  { "a¦\\", "escape-unknown" },
  { "a {¦}", "syntax-expected", { wanted = "a value" } },
  { "a {1¦\n}", "syntax-expected", { wanted = '"}"' } },
  { "<<a {1¦>>", "syntax-expected", { wanted = '"}"' } },
  { "->¦", "arrow-empty" },
  { "=> ¦// why", "arrow-empty" },
  { "-> ¦<<if true>>", "arrow-empty" },
  { "-> ¦#tag", "arrow-empty" },
  { "¦#tag", "tag-without-line" },
  { "<<return>> ¦#tag", "tag-without-line" },
  { "a #¦", "syntax-expected", { wanted = "a tag after #" } },
  { "a <<¦bow>>", "command-after-text" },
  { "-> a <<¦jump Start>>", "command-after-text" },
  { "a <<if¦(true)>>", "syntax-expected", { wanted = 'a space after "if"' } },
  { "a <<if true>> ¦<<once>>", "text-after-condition" },
  { "a <<if true>> ¦b", "text-after-condition" },
  { "a #tag ¦b", "text-after-tag" },
  { "a #tag¦$b", "text-after-tag" },
  { "a #tag ¦<<if true>>", "text-after-tag" },
})

refuses("ids", {
  { "a #line:x\n¦-> b #line:x", "line-id-repeated", { name = "line:x", other_file = "p/a.yarn", other_line = 3 } },
  { node("A", "a #line:x") .. node("B", "¦=> a #line:x"), "line-id-repeated" },
  { "¦a #line:x #line:y", "line-ids-several" },
  { "a #line:x\n¦a #line:y #shadow:x", "line-ids-several" },
  { "a #line:x\n¦a #shadow:x #shadow:x", "line-ids-several" },
  { "¦a #shadow:x", "shadow-unknown", { name = "line:x" } },
  { "a #line:x\n¦b #shadow:x", "shadow-differs" },
  { "a {1} #line:x\n¦a {1} #shadow:x", "shadow-with-value" },
})

refuses("types", {
  { "{true ¦+ false}", "sum-invalid", { found = "a bool" } },
  { '{"a" ¦+ 1}', "type-mismatch", { found = "a number", wanted = "a string" } },
  { '{1 ¦== "1"}', "type-mismatch", { found = "a string", wanted = "a number" } },
  { '{¦"a" - 1}', "type-mismatch", { subject = 'an operand of "-"', wanted = "a number" } },
  { "{2 * ¦true}", "type-mismatch", { subject = 'an operand of "*"', wanted = "a number" } },
  { '{¦"a" < "b"}', "type-mismatch", { subject = 'an operand of "<"', wanted = "a number" } },
  { "{1 ¦< 2 < 3}", "type-mismatch", { found = "a bool", wanted = "a number" } },
  { "{-¦true}", "type-mismatch", { subject = 'an operand of "-"', wanted = "a number" } },
  { "{not ¦1 == 1}", "type-mismatch", { subject = 'an operand of "not"', wanted = "a bool" } },
  { "{true and ¦1}", "type-mismatch", { subject = 'an operand of "and"', wanted = "a bool" } },
  { "<<if ¦1>>\n<<endif>>", "type-mismatch", { subject = "a condition", wanted = "a bool" } },
  { '<<if true>>\n<<elseif ¦"a">>\n<<endif>>', "type-mismatch", { subject = "a condition", wanted = "a bool" } },
  { "<<once if ¦1>>\n<<endonce>>", "type-mismatch", { subject = "a condition", wanted = "a bool" } },
  { "a <<if ¦1>>", "type-mismatch", { subject = "a condition", wanted = "a bool" } },
  { "-> a <<once if ¦1>>", "type-mismatch", { subject = "a condition", wanted = "a bool" } },
  { node("A", "a", "when: ¦1"), "type-mismatch", { subject = "a condition", wanted = "a bool" } },
  { "<<jump {¦1}>>", "type-mismatch", { subject = "the target of a jump", wanted = "a string" } },
  { MOOD .. "<<jump {¦Mood.Calm}>>", "type-mismatch", { found = "enum Mood", wanted = "a string" } },
  { '<<set $a = ¦"x">>\n<<declare $a = 1>>', "type-mismatch", { found = "a string", subject = "the value of $a", wanted = "a number" } },
  { "<<set $a = 1>>\n<<set $a = ¦true>>", "type-mismatch", { found = "a bool", subject = "the value of $a", wanted = "a number" } },
  { '<<declare $a = "">>\n<<set ¦$a -= 1>>', "type-mismatch", { found = "a string", wanted = "a number" } },
  { "<<declare $a = true>>\n<<set $a ¦+= true>>", "sum-invalid" },
  { "<<declare $a = ¦1 as string>>", "type-mismatch", { found = "a number", wanted = "a string" } },
  { "¦<<declare $a = 1 as integer>>", "type-unknown", { name = "integer" } },
  { "<<declare $a = 1>>\n¦<<declare $a = 1>>", "variable-repeated", { name = "a", other_file = "p/a.yarn", other_line = 3 } },
})

refuses("inference", {
  { "{¦$a}", "variable-type-unknown", { name = "a" } },
  { "<<say {¦$a}>>", "variable-type-unknown", { name = "a" } },
  { "{¦$a == $b}", "variable-type-unknown", { name = "a" } },
  { "{¦$a + $b}", "variable-type-unknown", { name = "a" } },
  { "{string(¦$a)}", "variable-type-unknown", { name = "a" } },
  { "<<set ¦$a = $b>>", "variable-type-unknown", { name = "a" } },
  { "<<declare $gold = 1>>\n{¦$glod}", "variable-type-unknown", { meant = "$gold" } },
})

refuses("functions", {
  { "{¦floor()}", "arity-mismatch", { found = 0, name = "floor", wanted = 1 } },
  { "{¦min(1, 2, 3)}", "arity-mismatch", { found = 3, name = "min", wanted = 2 } },
  { '{floor(¦"1")}', "type-mismatch", { found = "a string", subject = "argument 1 of floor", wanted = "a number" } },
  { MOOD .. "{visited(¦Mood.Calm)}", "type-mismatch", { found = "enum Mood", wanted = "a string" } },
  { "{f(1) + 1}\n{¦f(1, 2) + 1}", "arity-mismatch", { found = 2, name = "f", wanted = 1 } },
  { "{f(1) + f(¦true) + 1}", "type-mismatch", { subject = "argument 1 of f", wanted = "a number" } },
  { "{f() + 1}\n{not ¦f()}", "type-mismatch" },
  { "<<declare $a = 1>>\n<<declare $b = true>>\n<<set $a = f()>>\n<<set $b = ¦f()>>", "type-mismatch" },
})

local function enum(...) return "<<enum E>>\n" .. table.concat({ ... }, "\n") .. "\n<<endenum>>" end

refuses("enum definitions", {
  { "¦" .. enum(), "enum-empty" },
  { MOOD .. "¦" .. MOOD, "enum-repeated", { name = "Mood", other_file = "p/a.yarn", other_line = 3 } },
  { enum("<<case A>>", "¦<<case A>>"), "case-repeated", { name = "A" } },
  { enum("<<case A = 1>>", "¦<<case B = 1.0>>"), "raw-value-repeated", { other = "A" } },
  { enum('<<case A = "a">>', '¦<<case B = "a">>'), "raw-value-repeated", { other = "A" } },
  { enum("<<case A = 1>>", "¦<<case B>>"), "raw-value-missing" },
  { enum("<<case A>>", "¦<<case B = 1>>"), "raw-value-missing" },
  { enum("<<case A = 1>>", '¦<<case B = "b">>'), "raw-values-mixed" },
  { enum "¦<<case A = 1.5>>", "raw-value-fraction" },
  { enum "¦<<case A = true>>", "raw-value-computed" },
  { enum "¦<<case A = false>>", "raw-value-computed" },
  { enum "¦<<case A = -1>>", "raw-value-computed" },
  { enum "¦<<case A = $a>>", "raw-value-computed" },
  { enum "¦<<case A = dice(2)>>", "raw-value-computed" },
  { MOOD .. enum "¦<<case A = Mood.Calm>>", "raw-value-computed" },
})

refuses("enum uses", {
  { MOOD .. SEA .. "{Mood.Calm ¦== Sea.Calm}", "type-mismatch", { found = "enum Sea", wanted = "enum Mood" } },
  { MOOD .. "{Mood.Calm ¦== 0}", "type-mismatch", { found = "a number", wanted = "enum Mood" } },
  { SEA .. '{"calm" ¦!= Sea.Calm}', "type-mismatch", { found = "enum Sea", wanted = "a string" } },
  { MOOD .. "{¦Mood.Calm < Mood.Cross}", "type-mismatch", { found = "enum Mood", wanted = "a number" } },
  { SEA .. "{Sea.Calm ¦+ Sea.Rough}", "sum-invalid", { found = "enum Sea" } },
  { MOOD .. "<<declare $m = Mood.Calm>>\n<<set $m = ¦1>>", "type-mismatch", { found = "a number", wanted = "enum Mood" } },
  { MOOD .. "{¦Mod.Calm}", "enum-unknown", { meant = "Mood", name = "Mod" } },
  { MOOD .. "{¦Mood.Clam}", "case-unknown", { enum = "Mood", meant = "Calm", name = "Clam" } },
  { MOOD .. "{¦.Glad}", "case-unknown", { name = "Glad" } },
  { MOOD .. SEA .. "{¦.Calm}", "case-ambiguous", { name = "Calm" } },
  { MOOD .. SEA .. "<<declare $a = ¦.Calm>>", "case-ambiguous", { name = "Calm" } },
  { MOOD .. SEA .. enum "<<case A>>" .. "\n{E.A == ¦.Calm}", "case-unknown", { enum = "E", name = "Calm" } },
})

refuses("smart variables", {
  { "<<declare $a = 1 + 1>>\n¦<<set $a = 1>>", "smart-variable-set" },
  { "<<declare $a = (1)>>\n¦<<set $a += 1>>", "smart-variable-set" },
  { "<<declare $b = 1>>\n<<declare $a = $b>>\n¦<<set $a = 1>>", "smart-variable-set" },
  { "<<declare $a = not true>>\n¦<<set $a = true>>", "smart-variable-set" },
  { "¦<<declare $a = $a + 1>>", "smart-variable-cycle", { trail = "$a -> $a" } },
  { "¦<<declare $a = floor($b)>>\n<<declare $b = -$c>>\n<<declare $c = $a>>", "smart-variable-cycle", { trail = "$a -> $b -> $c -> $a" } },
})

refuses("version", {
  { "¦" .. MOOD, "version-too-low", { feature = "enums" } },
  { "¦<<declare $a = 1 + 1>>", "version-too-low", { feature = "smart variables" } },
  { "¦=> a", "version-too-low", { feature = "line groups" } },
  { "¦<<once>>\n<<endonce>>", "version-too-low", { feature = "once" } },
  { "¦a <<once>>", "version-too-low", { feature = "once" } },
  { "¦-> a <<once if true>>", "version-too-low", { feature = "once" } },
}, { projectFileVersion = 2 })

describe("a refusal of Yarn", function()
  it("lists a fault of each node and file, in order", function()
    local _, err = yarn.open { ["a.yarn"] = node("A", "{") .. node("B", "->"), ["b.yarn"] = node("C", "#") }
    local places = {}
    for index, problem in ipairs(err.problems) do
      places[index] = problem.file .. ":" .. problem.line
    end
    assert.same({ "p/a.yarn:3", "p/a.yarn:7", "p/b.yarn:3" }, places)
  end)

  for _, case in ipairs {
    { "A", "a", "node-repeated", 1 },
    { "B", "a #line:x", "line-id-repeated", 3 },
    { "B", "<<declare $n = 1>>", "variable-repeated", 4 },
  } do
    it("names both files for " .. case[3], function()
      local err = yarn.refusal { ["a.yarn"] = node("A", "a #line:x\n<<declare $n = 1>>"), ["b.yarn"] = node(case[1], case[2]) }
      assert.equal("p/b.yarn", err.file)
      assert.fault(case[3], { other_file = "p/a.yarn", other_line = case[4] }, err)
    end)
  end

  for text, blamed in pairs {
    ["Névé {$x + ¦nothing} more"] = "nothing",
    ['<<declare $é = 1>>\n<<set $é = ¦"né">>'] = '"né"',
    ["¦<<endif>> // why"] = "<<endif>>",
    ["<<enum E>>\n<<case A>>\n<<endenum>>\n{¦E.Bé}"] = "E.Bé",
  } do
    it("spans " .. blamed, function()
      local err = yarn.refusal((text:gsub("¦", "")))
      local column = utf8.len(text:match "([^\n]*)¦") + 1
      assert.same({ column, column + utf8.len(blamed) }, { err.column, err.end_column })
    end)
  end

  it("does not blame a shadow whose source is in a node that cannot be read", function()
    local err = yarn.refusal(node("A", "Hi. #line:a\n{") .. node("B", "Hi. #shadow:a"))
    assert.equal(1, #err.problems)
  end)
end)
