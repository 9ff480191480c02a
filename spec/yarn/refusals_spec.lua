-- In each text, ¦ marks the line and column that the refusal must point at.
local yarn = require "spec.support.yarn"

local node = yarn.node

local MOOD = "<<enum Mood>>\n<<case Calm>>\n<<case Cross>>\n<<endenum>>\n"
local SEA = '<<enum Sea>>\n<<case Calm = "calm">>\n<<case Rough = "rough">>\n<<endenum>>\n'

local function refuses(subject, cases, project)
  describe("Yarn is refused for its " .. subject .. ":", function()
    for _, case in ipairs(cases) do
      local name = case[1]:sub(utf8.offset(case[1], -90) or 1):gsub("\n", " / ")
      it(name, function()
        local before, after = (case.is_whole and case[1] or yarn.file(case[1])):match "^(.-)¦(.*)$"
        local place = ("p/a.yarn:%d:%d"):format(select(2, before:gsub("\n", "")) + 1, utf8.len(before:match "[^\n]*$") + 1)
        local found_at, message = yarn.refusal({ ["a.yarn"] = before .. after, ["a.yarnproject"] = project }):match "^(.-:%d+:%d+): (.*)"
        assert.contains(case[2], message)
        assert.equal(place, found_at)
      end)
    end
  end)
end

local structure = {
  { "title: ¦Start\n", 'no "---"', is_whole = true },
  { "title: ¦Start\n===", 'no "---"', is_whole = true },
  { "title: Start\n¦Hello there.\n===", "expected a header", is_whole = true },
  { "title: ¦Start\n---\nHi.", 'no "==="' },
  { "¦tags: a\n---\nHi.\n===", 'no "title:"' },
  { "¦---\nHi.\n===", 'no "title:"' },
  { "¦Title: Start\n---\nHi.\n===", 'no "title:"' },
  { "title: A\ntitle:¦ B\n---\nHi.\n===", 'already has the title "A"' },
  { node("A", "Hi.", "subtitle: ¦1st"), "a subtitle cannot" },
  { node("A", "Hi.", "when:¦"), 'expected "always", "once" or a condition' },
  { node("A", "Hi.", "when: ¦// why"), 'expected "always", "once" or a condition' },
  { node("A", "Hi.", "when: once if¦"), "expected a value" },
  { node("A", "Hi.", "when: always ¦and true"), "expected the end of the line" },
  { node("A", "Hi.") .. "¦#late\n" .. node("B", "Hi."), "expected a header" },
  { node("A", "Hi.") .. "¦===", "expected a header" },
  { "title: A\n---\nHi.\n=== ¦Part two ===\n", "expected a header" },
  { "¦", "no node", is_whole = true },
  { "¦// only this\n#tag\n", "no node", is_whole = true },
}
for _, title in ipairs { "", "Two words", "A.b", "1st", "a-b", "$a", "a\u{3000}b", "a—b", "Ivo’s" } do
  structure[#structure + 1] = { node("¦" .. title, "Hi."), "a title is letters" }
end
for mark in (" \t\u{A0}.[]<>{}|:#$"):gmatch(utf8.charpattern) do
  structure[#structure + 1] = { node("A", "Hi.", "when: always\nsubtitle: ¦a" .. mark .. "b"), "a subtitle cannot" }
end
refuses("structure", structure)

refuses("names", {
  { node("A", "a") .. node("¦A", "b"), 'already a node "A", at p/a.yarn:1' },
  { node("A", "a", "when: always") .. node("¦A", "b"), 'only if each has a "when:"' },
  { node("A", "a") .. node("¦A", "b", "when: always"), 'only if each has a "when:"' },
  { node("A", "a", "when: true\nsubtitle: s") .. node("¦A", "b", "when: true\nsubtitle: s"), 'already has the subtitle "s"' },
  { node("A", "a", "when: once\nwhen: once¦ if true"), "only once" },
})

refuses("commands", {
  { "<<bow¦\n>>", "no >> before the end of its line" },
  { "<<if true¦\n>>", 'expected ">>", but the line ends' },
  { "<<¦>>", "empty" },
  { "<<  ¦>>", "empty" },
  { "<<a ¦> b>>", 'write > as {">"}' },
  { "<<local¦>>", "reserved" },
  { "<<local¦ $a = 1>>", "reserved" },
  { "<<declare $a¦>>", "first value" },
  { "<<declare $a ¦as number>>", "first value" },
  { "<<declare $a = ¦>>", "expected a value" },
  { "<<declare $a = 1 as¦>>", "expected a type" },
  { "<<declare ¦a = 1>>", "expected a variable" },
  { "<<set $a¦>>", 'expected "=" or "to"' },
  { "<<set $a to¦>>", "expected a value" },
  { "<<set $a =¦= 1>>", "expected a value" },
  { "<<set ¦$1a = 1>>", "expected a variable" },
  { "<<set $a = 1 ¦2>>", 'expected ">>"' },
  { "<<if¦>>\n<<endif>>", "expected a value" },
  { "<<if true>>\n<<elseif ¦>>\n<<endif>>", "expected a value" },
  { "<<if true>>\n<<else ¦if true>>\n<<endif>>", 'expected ">>"' },
  { "a <<if¦>>", "expected a value" },
  { "-> a <<once if¦>>", "expected a value" },
  { "<<once ¦true>>\n<<endonce>>", 'expected ">>"' },
  { "<<jump¦>>", "a node's title" },
  { "<<jump A¦.b>>", 'expected ">>"' },
  { "<<detour ¦$a>>", "a node's title" },
  { "<<return ¦1>>", 'expected ">>"' },
  { "<<call ¦1>>", "one call" },
  { "<<call ¦(dice(1))>>", "one call" },
  { "<<call ¦dice(1) + 1>>", "one call" },
  { "<<enum¦>>", "the enum's name" },
  { "<<enum E>>\n<<case¦>>\n<<endenum>>", "the case's name" },
  { "<<enum E>>\n<<case ¦true>>\n<<endenum>>", "reserved word" },
})

refuses("expressions", {
  { "{¦null}", "no null" },
  { "{1¦e3}", 'expected "}"' },
  { "{.¦5}", "the name of a case" },
  { "{1¦.}", 'expected "}"' },
  { "{¦'a'}", "expected a value" },
  { "{¦“a”}", "expected a value" },
  { '{¦"a}', "not closed" },
  { '{¦"a\\n"}', "an escape other than" },
  { "{¦gold}", "a variable is $gold" },
  { "{¦True}", '"True" is no value' },
  { "{¦+1}", "expected a value" },
  { "{1 +¦}", "expected a value" },
  { "{(1¦}", 'expected ")"' },
  { "{min(1,¦)}", "expected a value" },
  { "{¦to(1) + 1}", "expected a value" },
  { "{¦or(true)}", "expected a value" },
  { "<<if $a ¦= 1>>\n<<endif>>", 'expected ">>"' },
  { "{" .. ("("):rep(101) .. "¦1" .. (")"):rep(101) .. "}", "more than 100 deep" },
})

refuses("blocks", {
  { "¦<<if true>>\na", "no <<endif>>" },
  { "¦<<once>>\na", "no <<endonce>>" },
  { "¦<<enum E>>\n<<case A>>", "no <<endenum>>" },
  { "¦<<endif>>", "no block" },
  { "¦<<else>>", "no block" },
  { "¦<<elseif true>>", "no block" },
  { "¦<<endonce>>", "no block" },
  { "¦<<case A>>", "no block" },
  { "¦<<endenum>>", "no block" },
  { "<<if true>>\n<<once>>\n¦<<endif>>\n<<endonce>>", "the <<once>> of line 4 needs <<endonce>>" },
  { "<<if true>>\n<<else>>\n¦<<elseif true>>\n<<endif>>", "<<elseif>> cannot come here" },
  { "<<if true>>\n<<else>>\n¦<<else>>\n<<endif>>", "<<else>> cannot come here" },
  { "<<once>>\n¦<<elseif true>>\n<<endonce>>", "<<elseif>> cannot come here" },
  { "<<enum E>>\n<<case A>>\n¦a\n<<endenum>>", "only <<case>>s" },
  { "<<if true>>\n-> a\n  ¦<<endif>>", "belongs to nothing in the body of the arrow on line 4" },
  { "-> a\n  <<if true>>\n¦<<endif>>", "less indentation ends the arrow's body" },
  { "-> a\n  <<if true>>\n¦\n  <<endif>>", "a blank line ends the arrow's body" },
  { "-> a\n  ¦\n  b", "has nothing on it" },
  { "=> a\n\t¦", "has nothing on it" },
  { ("<<if true>>\n"):rep(50) .. "¦<<if true>>\n" .. ("<<endif>>\n"):rep(51), "more than 50 deep" },
})

refuses("lines", {
  { "é ¦\\n", "a backslash escapes only" },
  { "¦\\-> a", "a backslash escapes only" },
  { "a¦\\", "a backslash escapes only" },
  { "a {¦}", "expected a value" },
  { "a {1¦\n}", 'expected "}"' },
  { "<<a {1¦>>", 'expected "}"' },
  { "->¦", "an arrow needs text" },
  { "=> ¦// why", "an arrow needs text" },
  { "-> ¦<<if true>>", "an arrow needs text" },
  { "-> ¦#tag", "an arrow needs text" },
  { "¦#tag", "a tag needs a line" },
  { "<<return>> ¦#tag", "a tag needs a line" },
  { "a #¦", "a tag after #" },
  { "a <<¦bow>>", "only <<if ...>> or <<once>>" },
  { "-> a <<¦jump Start>>", "only <<if ...>> or <<once>>" },
  { "a <<if¦(true)>>", 'a space after "if"' },
  { "a <<if true>> ¦<<once>>", "can follow a line's condition" },
  { "a <<if true>> ¦b", "can follow a line's condition" },
  { "a #tag ¦b", "can follow a line's tag" },
  { "a #tag¦$b", "can follow a line's tag" },
  { "a #tag ¦<<if true>>", "can follow a line's tag" },
})

refuses("ids", {
  { "a #line:x\n¦-> b #line:x", '"line:x" is already used at p/a.yarn:3' },
  { node("A", "a #line:x") .. node("B", "¦=> a #line:x"), "already used" },
  { "¦a #line:x #line:y", "only one #line: or #shadow:" },
  { "a #line:x\n¦a #line:y #shadow:x", "only one #line: or #shadow:" },
  { "a #line:x\n¦a #shadow:x #shadow:x", "only one #line: or #shadow:" },
  { "¦a #shadow:x", "no line with the id #line:x" },
  { "a #line:x\n¦b #shadow:x", "the same text" },
  { "a {1} #line:x\n¦a {1} #shadow:x", "can hold an {expression}" },
})

refuses("types", {
  { "{true ¦+ false}", '"+" takes numbers or strings, not a bool' },
  { '{"a" ¦+ 1}', "must be a string, not a number" },
  { '{1 ¦== "1"}', "must be a number, not a string" },
  { '{¦"a" - 1}', 'an operand of "-" must be a number' },
  { "{2 * ¦true}", 'an operand of "*" must be a number' },
  { '{¦"a" < "b"}', 'an operand of "<" must be a number' },
  { "{1 ¦< 2 < 3}", "must be a number, not a bool" },
  { "{-¦true}", 'an operand of "-" must be a number' },
  { "{not ¦1 == 1}", 'an operand of "not" must be a bool' },
  { "{true and ¦1}", 'an operand of "and" must be a bool' },
  { "<<if ¦1>>\n<<endif>>", "a condition must be a bool" },
  { '<<if true>>\n<<elseif ¦"a">>\n<<endif>>', "a condition must be a bool" },
  { "<<once if ¦1>>\n<<endonce>>", "a condition must be a bool" },
  { "a <<if ¦1>>", "a condition must be a bool" },
  { "-> a <<once if ¦1>>", "a condition must be a bool" },
  { node("A", "a", "when: ¦1"), "a condition must be a bool" },
  { "<<jump {¦1}>>", "the target of a jump must be a string" },
  { MOOD .. "<<jump {¦Mood.Calm}>>", "must be a string, not enum Mood" },
  { '<<set $a = ¦"x">>\n<<declare $a = 1>>', "the value of $a must be a number, not a string" },
  { "<<set $a = 1>>\n<<set $a = ¦true>>", "the value of $a must be a number, not a bool" },
  { '<<declare $a = "">>\n<<set ¦$a -= 1>>', "must be a number, not a string" },
  { "<<declare $a = true>>\n<<set $a ¦+= true>>", '"+" takes numbers or strings' },
  { "<<declare $a = ¦1 as string>>", "must be a string, not a number" },
  { "¦<<declare $a = 1 as integer>>", 'unknown type "integer"' },
  { "<<declare $a = 1>>\n¦<<declare $a = 1>>", "$a is already declared at p/a.yarn:3" },
})

refuses("inference", {
  { "{¦$a}", "nothing tells the type of $a" },
  { "<<say {¦$a}>>", "nothing tells the type of $a" },
  { "{¦$a == $b}", "nothing tells the type of $a" },
  { "{¦$a + $b}", "nothing tells the type of $a" },
  { "{string(¦$a)}", "nothing tells the type of $a" },
  { "<<set ¦$a = $b>>", "nothing tells the type of $a" },
  { "<<declare $gold = 1>>\n{¦$glod}", 'did you mean "$gold"?' },
  { "<<set $a = ¦f()>>", "nothing tells the type of what f gives" },
  { "{¦f()}", "nothing tells the type of what f gives" },
})

refuses("functions", {
  { "{¦floor()}", "floor takes 1 argument, not 0" },
  { "{¦min(1, 2, 3)}", "min takes 2 arguments, not 3" },
  { '{floor(¦"1")}', "argument 1 of floor must be a number, not a string" },
  { MOOD .. "{visited(¦Mood.Calm)}", "must be a string, not enum Mood" },
  { "{f(1) + 1}\n{¦f(1, 2) + 1}", "f takes 1 argument as at p/a.yarn:3, not 2" },
  { "{f(1) + f(¦true) + 1}", "argument 1 of f must be a number" },
  { "{f() + 1}\n{not ¦f()}", "f is used with two result types" },
  { "<<declare $a = 1>>\n<<declare $b = true>>\n<<set $a = f()>>\n<<set $b = ¦f()>>", "f is used with two result types" },
})

local function enum(...) return "<<enum E>>\n" .. table.concat({ ... }, "\n") .. "\n<<endenum>>" end

refuses("enum definitions", {
  { "¦" .. enum(), "no cases" },
  { MOOD .. "¦" .. MOOD, "enum Mood is already defined at p/a.yarn:3" },
  { enum("<<case A>>", "¦<<case A>>"), 'already has the case "A"' },
  { enum("<<case A = 1>>", "¦<<case B = 1.0>>"), 'case "A" has the same raw value' },
  { enum('<<case A = "a">>', '¦<<case B = "a">>'), 'case "A" has the same raw value' },
  { enum("<<case A = 1>>", "¦<<case B>>"), "or none has" },
  { enum("<<case A>>", "¦<<case B = 1>>"), "or none has" },
  { enum("<<case A = 1>>", '¦<<case B = "b">>'), "all numbers or all strings" },
  { enum "¦<<case A = 1.5>>", "a fraction" },
  { enum "¦<<case A = true>>", "must be a constant" },
  { enum "¦<<case A = false>>", "must be a constant" },
  { enum "¦<<case A = -1>>", "must be a constant" },
  { enum "¦<<case A = $a>>", "must be a constant" },
  { enum "¦<<case A = dice(2)>>", "must be a constant" },
  { MOOD .. enum "¦<<case A = Mood.Calm>>", "must be a constant" },
})

refuses("enum uses", {
  { MOOD .. SEA .. "{Mood.Calm ¦== Sea.Calm}", "must be enum Mood, not enum Sea" },
  { MOOD .. "{Mood.Calm ¦== 0}", "must be enum Mood, not a number" },
  { SEA .. '{"calm" ¦!= Sea.Calm}', "must be a string, not enum Sea" },
  { MOOD .. "{¦Mood.Calm < Mood.Cross}", "must be a number, not enum Mood" },
  { SEA .. "{Sea.Calm ¦+ Sea.Rough}", "not enum Sea" },
  { MOOD .. "<<declare $m = Mood.Calm>>\n<<set $m = ¦1>>", "must be enum Mood, not a number" },
  { MOOD .. "{¦Mod.Calm}", 'unknown enum "Mod"; did you mean "Mood"?' },
  { MOOD .. "{¦Mood.Clam}", 'enum Mood has no case "Clam"; did you mean "Calm"?' },
  { MOOD .. "{¦.Glad}", 'no enum has a case "Glad"' },
  { MOOD .. SEA .. "{¦.Calm}", "several enums have the case .Calm" },
  { MOOD .. SEA .. "<<declare $a = ¦.Calm>>", "several enums have the case .Calm" },
  { MOOD .. SEA .. enum "<<case A>>" .. "\n{E.A == ¦.Calm}", 'enum E has no case "Calm"' },
})

refuses("smart variables", {
  { "<<declare $a = 1 + 1>>\n¦<<set $a = 1>>", "cannot be set" },
  { "<<declare $a = (1)>>\n¦<<set $a += 1>>", "cannot be set" },
  { "<<declare $b = 1>>\n<<declare $a = $b>>\n¦<<set $a = 1>>", "cannot be set" },
  { "<<declare $a = not true>>\n¦<<set $a = true>>", "cannot be set" },
  { "¦<<declare $a = $a + 1>>", "a cycle: $a -> $a" },
  { "¦<<declare $a = floor($b)>>\n<<declare $b = -$c>>\n<<declare $c = $a>>", "a cycle: $a -> $b -> $c -> $a" },
})

refuses("version", {
  { "¦" .. MOOD, "version 2 cannot use enums" },
  { "¦<<declare $a = 1 + 1>>", "version 2 cannot use smart variables" },
  { "¦=> a", "version 2 cannot use line groups" },
  { "¦<<once>>\n<<endonce>>", "version 2 cannot use once" },
  { "¦a <<once>>", "version 2 cannot use once" },
  { "¦-> a <<once if true>>", "version 2 cannot use once" },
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

  for _, case in ipairs { { "A", "a", "already a node" }, { "B", "a #line:x", "already used" }, { "B", "<<declare $n = 1>>", "already declared" } } do
    it("names both files for what is " .. case[3], function()
      local refusal = yarn.refusal { ["a.yarn"] = node("A", "a #line:x\n<<declare $n = 1>>"), ["b.yarn"] = node(case[1], case[2]) }
      assert.matches("^p/b%.yarn:.*" .. case[3] .. ".* at p/a%.yarn:%d", refusal)
    end)
  end
end)
