local yarn = require "spec.support.yarn"

local node = yarn.node

describe("a Yarn command", function()
  yarn.transcripts {
    { "loses leading white space and keeps trailing", "<<  bow  low  >>", { "<<bow  low  >>" } },
    { "may begin like a keyword", "<<setup>>\n<<if(1)>>\n<<jump_to x>>\n<<If a>>", { "<<setup>>", "<<if(1)>>", "<<jump_to x>>", "<<If a>>" } },
    { "has its values put in once", '<<{"say"} {"{1}"}{1 + 1} {true}>>', { "<<say {1}2 True>>" } },
    { "has no escapes, comments, tags or markup", [[<<a \n \\ // #b [c] } < $d>>]], { [[<<a \n \\ // #b [c] } < $d>>]] } },
    { "takes > from a string", '<<a {">"} b>>', { "<<a > b>>" } },
    { "may have tags after it", "<<bow>> #low #line:x\nHi. #line:x", { "<<bow>>", "Hi." } },
    { "stops only if it is exactly stop", '<<stop >>\n<<stop now>>\n<<{"stop"}>>\n<< stop>>\nNo.', { "<<stop >>", "<<stop now>>", "<<stop>>" } },
  }

  for _, case in ipairs {
    { "bow", "bow", {} },
    { "walk  Ivo\t3 ", "walk", { "Ivo", "3" } },
    { 'say "two  words" $x', "say", { "two  words", "$x" } },
    { [[say "a \"b\" \\ \c"]], "say", { [[a "b" \ \c]] } },
    { 'say "never closed', "say", { "never closed" } },
    { '{"say a"} b', "say", { "a", "b" } },
  } do
    it("is split into words: " .. case[1], function()
      local command = yarn.events("present", "<<" .. case[1] .. ">>")[1]
      assert.same({ case[2], case[3] }, { command.name, command.args.words })
    end)
  end

  it("tells the host how long a wait is", function() assert.equal(1500, yarn.events("present", "<<wait 1.5>>")[1].args.ms) end)

  it("holds the dialogue until the host answers", function()
    local game <close> = assert(yarn.open "<<bow>>\nHi.")
    local command = game:next()
    assert.is_nil(game:next())
    assert(game:answer(command.ticket))
    assert.equal("Hi.", game:next().text)
  end)
end)

describe("Yarn's flow", function()
  local function thrice(body) return node("Start", ("<<detour B>>\n"):rep(3)) .. node("B", body) end

  yarn.transcripts {
    { "runs the first clause that holds", "<<if false>>\na\n<<elseif true>>\nb\n<<elseif true>>\nc\n<<else>>\nd\n<<endif>>", { "b" } },
    { "runs else when none holds", "<< if false >>\na\n<< elseif false >>\nb\n<< else >>\nc\n<< endif >>", { "c" } },
    { "allows empty clauses", "<<if true>>\n<<else>>\na\n<<endif>>\nb", { "b" } },
    { "tests no clause after one that holds", "<<if true>>\na\n<<elseif 1 % 0 == 0>>\n<<endif>>", { "a" } },
    { "gives else to the nearest block", "<<if true>>\n<<once if false>>\na\n<<else>>\nb\n<<endonce>>\n<<else>>\nc\n<<endif>>", { "b" } },
    { "runs a once block once, and then its else", thrice "<<once>>\na\n<<else>>\nb\n<<endonce>>", { "a", "b", "b" } },
    { "keeps a once block until its condition holds", thrice '<<once if visited("B")>>\na\n<<else>>\nb\n<<endonce>>', { "b", "a", "b" } },
    { "spends a once block on entering it", "<<once>>\na\n<<jump Start>>\n<<endonce>>\nb", { "a", "b" } },
    { "tells once blocks of the same words apart", thrice "<<once>>\na\n<<endonce>>\n<<once>>\na\n<<endonce>>", { "a", "a" } },
    { "never comes back from a jump", node("Start", "<<jump B>>\nNo.") .. node("B", "b"), { "b" } },
    { "jumps to a computed name", node("Start", '<<jump {"B" + "2"}>>') .. node("B2", "b"), { "b" } },
    { "jumps to a string enum", node("Start", '<<enum E>>\n<<case To = "B">>\n<<endenum>>\n<<jump {E.To}>>') .. node("B", "b"), { "b" } },
    { "comes back from a detour at its end", node("Start", '<<detour B>>\n<<detour {"B"}>>\na') .. node("B", "b"), { "b", "b", "a" } },
    {
      "returns from inside blocks, into blocks",
      node("Start", "-> x\n  <<detour B>>\n  a\nend") .. node("B", "<<if true>>\n=> b\n  <<return>>\n<<endif>>\nNo."),
      { "-> x", "b", "a", "end" },
      { 1 },
    },
    { "ends at a return with no detour", "a\n<<return>>\nNo.", { "a" } },
    { "drops every detour at a jump", node("Start", "<<detour B>>\nNo.") .. node("B", "<<jump C>>") .. node("C", "c\n<<return>>"), { "c" } },
    { "stops at any depth", node("Start", "<<detour B>>\nNo.") .. node("B", "b\n<<if true>>\n<<stop>>\n<<endif>>\nNo."), { "b" } },
    {
      "lets a detour recur",
      "<<declare $n = 0>>\n<<set $n += 1>>\n<<if $n < 3>>\n<<detour Start>>\n<<endif>>\n{$n}\n<<set $n -= 1>>",
      { "3", "2", "1" },
    },
    { "fails at a jump to no node", "a\n<<jump Moon>>", { "a", "error: name-unknown Moon" } },
    { "fails only when it runs a detour to a number", "a\n<<detour {12}>>", { "a", "error: name-unknown 12" } },
    {
      "sets with each operator",
      "<<set $n to 7>>\n<<set $n += 3>>\n{$n}\n<<set $n-=1 + 1>>\n{$n}\n<<set $n *= 1 + 2>>\n{$n}\n<<set $n /= 2>>\n{$n}\n<<set $n %= 5>>\n{$n}",
      { "10", "8", "24", "12", "2" },
    },
    { "joins strings with +=", '<<set $s = "a">>\n<<set $s += "b">>\n{$s}', { "ab" } },
    { "declares what it never reaches", "{$n}\n<<stop>>\n<<if false>>\n<<declare $n to 4>>\n<<endif>>", { "4" } },
    { "resets nothing on passing a declare again", thrice "<<declare $n = 0>>\n<<set $n += 1>>\n{$n}", { "1", "2", "3" } },
  }

  it("calls a function and ignores its result", function()
    local given
    local functions = { note = { run = function(word) given = word return 1 end } }
    assert.same({ "a" }, yarn.play('<<call note("x")>>\na', { functions = functions }))
    assert.equal("x", given)
  end)

  for _, body in ipairs { "<<jump Start>>", "<<detour Start>>" } do
    it("gives up on an endless " .. body, function() assert.equal("LimitExceeded", yarn.events("error", body)[1].code) end)
  end
end)
