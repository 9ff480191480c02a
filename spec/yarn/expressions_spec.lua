local yarn = require "spec.support.yarn"

describe("a Yarn expression", function()
  describe("binds by level, and leftwards:", function()
    yarn.values {
      { "1 + 2 * 3", "7" }, { "(1 + 2) * 3", "9" }, { "10 - 4 - 3", "3" }, { "24 / 4 / 2", "3" }, { "2 * 7 % 4", "2" },
      { "-2 + 5", "3" }, { "2--2", "4" }, { "- -2", "2" }, { "1 + 1 < 3", "True" }, { "1 < 2 == 2 < 3", "True" },
      { "1 == 1 == true", "True" }, { "false and false == false", "False" }, { "true or true and false", "False" },
      { "true or true xor true", "False" }, { "false and true or true", "True" }, { "not true and false", "False" },
      { "!!true", "True" }, { "not(false)", "True" },
    }
  end)

  describe("compares exactly:", function()
    yarn.values {
      { '"a" == "a"', "True" }, { '"a" == "A"', "False" }, { '"a" + "b" != "ab"', "False" }, { '"NaN" == "NaN"', "True" },
      { "1.0 == 1", "True" }, { "1.0000001 == 1", "False" }, { "0 == -0", "True" }, { "0 / 0 == 0 / 0", "False" },
      { "0 / 0 != 0 / 0", "True" }, { "1 / 0 > 1", "True" }, { "true != false", "True" },
    }
  end)

  local NUMBERS, TRUTHS = "{1 @ 2} {2 @ 2} {3 @ 2}", "{false @ false} {true @ false} {true @ true}"
  for _, case in ipairs {
    { "< lt", NUMBERS, "True False False" },
    { "<= lte", NUMBERS, "True True False" },
    { "> gt", NUMBERS, "False False True" },
    { ">= gte", NUMBERS, "False True True" },
    { "== is eq", NUMBERS, "False True False" },
    { "!= neq", NUMBERS, "True False True" },
    { "and &&", TRUTHS, "False False True" },
    { "or ||", TRUTHS, "False True True" },
    { "xor ^", TRUTHS, "False True False" },
  } do
    for spelling in case[1]:gmatch "%S+" do
      it("has the operator " .. spelling, function() assert.same({ case[3] }, yarn.play((case[2]:gsub("@", spelling)))) end)
    end
  end

  describe("keeps a string's escapes, and strips its outer quotes:", function()
    yarn.values { { [["a\\b"]], [[a\\b]] }, { [["a\"b"]], [[a\"b]] }, { [["a\""]], [[a\]] }, { '"{$x} #a <<b>> }"', "{$x} #a <<b>> }" } }
  end)

  describe("has 32-bit numbers:", function()
    yarn.values {
      { "7 / 2", "3.5" }, { "1 / 3", "0.33333334" }, { "0.1 + 0.2", "0.3" }, { "0.1 + 0.2 == 0.3", "True" }, { "1.1 * 1.1", "1.21" },
      { "16777217", "16777216" }, { "16777216 + 1 + 1", "16777216" }, { "0.123456789", "0.12345679" }, { "1 - 0.9", "0.100000024" },
    }
  end)

  describe("rounds before it takes a remainder:", function()
    yarn.values { { "-7 % 3", "-1" }, { "7 % -3", "1" }, { "7.5 % 5", "3" }, { "6.5 % 4", "2" }, { "7 % 2.5", "1" }, { "-6 % 3", "0" } }
  end)

  describe("prints the fewest digits:", function()
    yarn.values {
      { "2.50", "2.5" }, { "007", "7" }, { "100000000", "100000000" }, { "123456789", "123456790" }, { "999999900", "999999900" },
      { "1000000000", "1E+09" }, { "-12500000000", "-1.25E+10" }, { "0.0001", "0.0001" }, { "0.000015", "1.5E-05" },
      { "-0", "-0" }, { "0 * -1", "-0" }, { "1 / 0", "Infinity" }, { "-1 / 0", "-Infinity" }, { "1 / -0", "-Infinity" }, { "0 / 0", "NaN" },
      { "1" .. ("0"):rep(38), "1E+38" }, { "1" .. ("0"):rep(39), "Infinity" },
    }
  end)

  yarn.transcripts {
    { "overflows on any number of digits", "{" .. ("9"):rep(400) .. "}", { "Infinity" } },
    { "fails on a divisor that rounds to zero", "{1 % 0.5}", { "error: division-by-zero" } },
    { "keeps the odd numbers in variables", "<<set $a = 1 / 0>>\n<<declare $b = -0>>\n{$a} {-$a} {$a - $a} {$b}", { "Infinity -Infinity NaN -0" } },
    { "ends at the first >>", "<<set $a = 2>1>>\n{$a}", { "True" } },
    { "takes the longest name", "<<declare $order = 1>>\n<<declare $not = 2>>\n{$order + $not}", { "3" } },
    { "prints alike in every language", "{1.5} {true}", { "1.5 True" }, { lang = "fr" } },
  }

  it("runs every operand and argument, from left to right", function()
    local calls = {}
    local functions = { order = { returns = "boolean", run = function(number) calls[#calls + 1] = number return number > 1 end } }
    local source = "{order(1) and order(2)} {order(3) or order(4)} {min(number(order(5)), number(order(6)))}"
    assert.same({ "False True 1" }, yarn.play(source, { functions = functions }))
    assert.same({ 1, 2, 3, 4, 5, 6 }, calls)
  end)
end)
