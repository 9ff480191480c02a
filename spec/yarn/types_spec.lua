local yarn = require "spec.support.yarn"

local MOOD = "<<enum Mood>>\n<<case Calm>>\n<<case Cross>>\n<<endenum>>\n"
local SEA = '<<enum Sea>> /// of the day\n  <<case Rough = "rough">>\n\n  // why\n  <<case Calm = "calm">>\n<<endenum>>\n'

describe("a Yarn variable", function()
  yarn.transcripts {
    { "starts at its declared value", '<<declare $n = -1.5>>\n<<declare $s = "a">>\n<<declare $b = true>>\n{$n} {$s} {$b}', { "-1.5 a True" } },
    {
      "may state its type",
      MOOD .. '<<declare $n = 1 as number>>\n<<declare $s = "a" as string>>\n<<declare $b = true as bool>>\n'
        .. "<<declare $m = .Cross as Mood>>\n{$n}{$s}{$b}{$m}",
      { "1aTrue1" },
    },
    { "is told from another by case", "<<declare $a = 1>>\n<<declare $A = true>>\n{$a} {$A}", { "1 True" } },
    { "is inferred from an operator", '{$n + 1} {$s + "x"} {not $b} {$m < $k} {$e == ""}', { "1 x True False True" } },
    { "is inferred from a condition", "<<if $a>>\n<<endif>>\nx <<if $b>>\n{$a} {$b}", { "False False" } },
    { "is inferred from an argument", "{floor($n)} {visited($s)}", { "0 False" } },
    { "is inferred from a jump", "({$s})\n<<stop>>\n<<jump {$s}>>", { "()" } },
    { "is inferred from a when header", yarn.node("Start", "{$b}", "when: not $b"), { "False" } },
    { "is inferred through others, further on", "{$a}\n<<set $a = $b>>\n<<set $b = $c>>\n<<set $c = true>>", { "False" } },
    { "is inferred from what it is assigned to", "<<declare $n = 1>>\n<<set $n = $m>>\n{$m}", { "0" } },
    { "starts at its enum's first case when inferred", SEA .. "{$sea}\n<<set $sea = Sea.Calm>>\n{$sea}", { "rough", "calm" } },
    { "is inferred from an unknown function that something else constrains", "{$a}\n<<stop>>\n<<set $a = f(1)>>\n{f(2) * 2}", { "0" } },
  }

  for _, case in ipairs {
    { "is a number when given a number and an enum", "<<set $u = Mood.Cross>>", "<<set $u = 5>>" },
    { "is an enum when used as that and as a number", "<<set $n = $u>>", "<<set $m = $u>>" },
  } do
    it(case[1] .. ", in either order", function()
      local start = MOOD .. "<<declare $n = 0>>\n<<declare $m = Mood.Calm>>\n{$u}\n"
      assert.same({ "0" }, yarn.play(start .. case[2] .. "\n" .. case[3]))
      assert.same({ "0" }, yarn.play(start .. case[3] .. "\n" .. case[2]))
    end)
  end

  it("can be set by the host, to a value of its type", function()
    local game <close> = assert(yarn.open "<<declare $n = 1>>\n<<declare $twice = $n * 2>>\n{$twice} {not $b}")
    assert(game:set_variable("n", 4))
    assert(game:set_variable("b", true))
    assert.refused("variable-type-wrong", { name = "n" }, game:set_variable("n", "four"))
    assert.refused("smart-variable-set", { name = "twice" }, game:set_variable("twice", 1))
    assert.same({ "8 False" }, (yarn.run(game)))
  end)
end)

describe("a Yarn enum", function()
  yarn.transcripts {
    { "numbers its cases from 0", MOOD .. "{Mood.Calm} {Mood.Cross}", { "0 1" } },
    { "prints as its raw value", SEA .. "<<enum Coin>>\n<<case Crown = 60>>\n<<endenum>>\n{Sea.Calm} {Coin.Crown}", { "calm 60" } },
    { "may be used before it is defined", "{Mood.Cross}\n" .. MOOD, { "1" } },
    { "compares within itself", MOOD .. SEA .. "{Mood.Calm == Mood.Calm} {Sea.Calm != Sea.Rough}", { "True True" } },
    { "need not be named for a case that only it has", MOOD .. SEA .. "{.Cross} {.Rough}", { "1 rough" } },
    { "is fixed by a comparison", MOOD .. SEA .. "{.Calm == Sea.Calm} {.Cross == .Calm}", { "True False" } },
    { "is fixed by an assignment", MOOD .. SEA .. "<<declare $s = .Rough>>\n<<set $s = .Calm>>\n{$s}", { "calm" } },
    { "is fixed by as", MOOD .. SEA .. "<<declare $s = .Calm as Sea>>\n{$s}", { "calm" } },
    { "is fixed by a later statement", MOOD .. SEA .. "<<set $s = .Calm>>\n{$s}\n<<set $s = .Rough>>", { "calm" } },
    { "passes for its raw type as an argument", MOOD .. SEA .. "{max(Mood.Cross, 0)} {visited(Sea.Calm)}", { "1 False" } },
    { "passes for its raw type when assigned", SEA .. '<<declare $s = "">>\n<<set $s = Sea.Calm>>\n{$s + "!"}', { "calm!" } },
    { "is converted by string and number", MOOD .. '{string(Mood.Cross) + "!"} {number(Mood.Cross) + 1}', { "1! 2" } },
  }
end)

describe("a smart variable", function()
  yarn.transcripts {
    { "is worked out at every read", "<<declare $weak = $hp < 3>>\n<<declare $hp = 9>>\n{$weak}\n<<set $hp = 1>>\n{$weak}", { "False", "True" } },
    { "may follow another", "<<declare $c = $b>>\n<<declare $b = $a + $a>>\n<<set $a = 2>>\n{$c + $b}", { "8" } },
    { "may be an enum", MOOD .. "<<declare $m = .Calm>>\n<<declare $same = $m>>\n<<set $m = .Cross>>\n{$same == .Cross}", { "True" } },
    { "may state its type", "<<declare $n = 1 + 1 as number>>\n{$n}", { "2" } },
    { "is not made by a negated number", "<<declare $n = -1>>\n<<set $n += 3>>\n{$n}", { "2" } },
  }

  it("has no storage", function()
    local game <close> = assert(yarn.open "<<declare $n = 1>>\n<<declare $m = (1)>>\nHi.")
    assert.same({ n = 1 }, game:state().variables)
  end)

  it("fails when a chain of them is more than 100 long", function()
    local chain = { "<<declare $v0 = 1>>\n{$v100}\n{$v101}" }
    for index = 1, 101 do
      chain[#chain + 1] = ("<<declare $v%d = $v%d>>"):format(index, index - 1)
    end
    local transcript = yarn.play(table.concat(chain, "\n"))
    assert.equal("1", transcript[1])
    assert.equal("error: nesting-too-deep", transcript[2])
  end)
end)
