local yarn = require "spec.support.yarn"

local node = yarn.node

describe("a Yarn line", function()
  yarn.transcripts {
    { "is trimmed at both ends only", " \t a  b\tc \t", { "a  b\tc" } },
    { "is trimmed of any white space", "\u{3000}a\u{A0}b\u{A0}\u{2003}", { "a\u{A0}b" } },
    { "is trimmed before its values are put in", '{" a"} {"b "} ', { " a b " } },
    { "may be empty once its values are put in", '{""}', { "" } },
    { "holds a single < or /, and any > or }", "a < b / c > d >> e } f <", { "a < b / c > d >> e } f <" } },
    { "may begin like a mark", "- a\n= b\n== c\n< d\n/ e\n> f\n$g", { "- a", "= b", "== c", "< d", "/ e", "> f", "$g" } },
    { "holds arrows after its start", "a -> b => c", { "a -> b => c" } },
    { "ends at a comment, even in an address", "See https://example.org\n// gone\n/// too", { "See https:" } },
    { "has no comments in braces or commands", '{"a//b"}\n<<open a//b>>', { "a//b", "<<open a//b>>" } },
    { "drops the backslash of an escape", [[\\ \<\< \>\> \{a\} \#b \/\/ c]], { [[\ << >> {a} #b // c]] } },
    { "may begin with any escape", "\\#a\n\\<<b>>\n\\//c\n\\{d}\n\\[e\\]\n\\\\f", { "#a", "<<b>>", "//c", "{d}", "[e]", "\\f" } },
    { "reads what follows an escaped backslash", [[a\\{1}\\ #tag]], { [[a\1\]] } },
    { "passes a doubled backslash before a bracket to the markup as an escape", [=[\\[a\\]]=], { "[a]" } },
    { "does not take an escaped number in braces for a value", [[\{0\} {"{1}"} {7}]], { "{0} {1} 7" } },
    { "has the same escapes as an option", [[-> \#1 \{a\} \[b\] \/\/ c\: d]], { "-> #1 {a} [b] // c: d" } },
    { "is skipped when its condition is false", "a <<if false>>\nb <<if true>>\nc<< if 1 < 2 >>", { "b", "c" } },
    { "does not work out its values when it is skipped", "{1 % 0} <<if false>>\nb", { "b" } },
    { "may follow a statement on its line", "<<if true>>a\n<<endif>> b\n<<bow>> c", { "a", "b", "<<bow>>", "c" } },
    {
      "with once runs the first time, and with once if the first time that holds",
      "<<declare $n = 0>>\n<<set $n += 1>>\na{$n} <<once>>\nb{$n} <<once if $n > 1>>\n<<if $n < 3>>\n<<jump Start>>\n<<endif>>",
      { "a1", "b2" },
    },
    { "has a once of its own among lines of the same words", "a <<once>>\na <<once>>", { "a", "a" } },
    { "as a shadow has its own condition", "a <<once>> #line:a\na <<once>> #shadow:a\na <<if false>> #shadow:a", { "a", "a" } },
    { "may be the shadow of a later option", "a #shadow:a\n-> a #line:a", { "a", "-> a" } },
  }

  it("works out its values from left to right, when it runs", function()
    local count = 0
    local functions = { tick = { returns = "number", run = function() count = count + 1 return count end } }
    assert.same({ "1 2", "3" }, yarn.play("{tick()} {tick()}\n{tick()}", { functions = functions }))
  end)

  for _, case in ipairs {
    { "a #one #two", { "one", "two" } },
    { "a#one#two:2", { "one", "two:2" } },
    { "a #one//b // why", { "one//b" } },
    { "a <<if true>> #é{}>", { "é{}>" } },
    { "a #one #line:k7", { "one" } },
    { "a #one\n// why\n-> b", { "one", "lastline" } },
    { "<<if true>>\na\n-> b\n<<endif>>", { "lastline" } },
    { "a\n<<bow>>\n-> b" },
    { "<<if true>>\na\n<<endif>>\n-> b" },
    { "a\n=> b" },
  } do
    it("has the tags of " .. case[1]:gsub("\n", " / "), function()
      local line = yarn.events("line", case[1])[1]
      assert.same({ "a", case[2] }, { line.text, line.tags })
    end)
  end

  it("has the id that it is given, or one made up that no other has", function()
    local lines = yarn.events("line", "a #line:k7\na\na\na #shadow:k7 #own")
    assert.equal("line:k7", lines[1].id)
    for index = 2, 4 do
      assert.matches("^line:" .. ("%x"):rep(8) .. "$", lines[index].id)
      assert.not_equal(lines[index].id, lines[index == 4 and 2 or index + 1].id)
    end
    assert.same({ "own" }, lines[4].tags)
  end)

  it("keeps a made-up id when the lines around it change", function()
    assert.equal(yarn.events("line", "a")[1].id, yarn.events("line", node("Other", "x") .. node("Start", "new\na"))[2].id)
  end)
end)
