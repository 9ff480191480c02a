local yarn = require "spec.support.yarn"

describe("Yarn options", function()
  local AGAIN = "\n<<jump Start>>"

  yarn.transcripts {
    { "run the chosen body, and go on after the group", "-> a\n  A\n-> b\n  B\nend", { "-> a | b", "B", "end" }, { 2 } },
    { "need no body, nor a space after the arrow", "->a\n->b\nend", { "-> a | b", "end" }, { 1 } },
    { "keep a speaker's name in their text", "-> Ivo: Go {1 + 1}.", { "-> Ivo: Go 2." } },
    { "are offered disabled when their condition is false", "-> a <<if false>>\n-> b <<if true>> #tag", { "-> (a) | b" } },
    { "can be chosen though disabled", "-> a <<if false>>\n  A\n-> b", { "-> (a) | b", "A" }, { 1 } },
    { "wait for the host even when all are disabled", "-> a <<if false>>\nend", { "-> (a)" } },
    { "fall through on no option", "-> a <<if false>>\n  A\nend", { "-> (a)", "end" }, { 0 } },
    { "spend a once when chosen, not when shown", "-> a <<once>>\n-> b" .. AGAIN, { "-> a | b", "-> a | b", "-> (a) | b" }, { 2, 1 } },
    { "spend a once before the body can leave", "-> a <<once>>\n  <<jump Start>>", { "-> a", "-> (a)" }, { 1 } },
    {
      "need both halves of once if",
      '-> a <<once if visited("Start")>>\n-> b' .. AGAIN,
      { "-> (a) | b", "-> a | b", "-> (a) | b" },
      { 2, 1 },
    },
    { "nest", "-> a\n  -> x\n    X\n  -> y\n  A\n-> b\nend", { "-> a | b", "-> x | y", "X", "A", "end" }, { 1, 1 } },
    { "close several bodies at once", "-> a\n  -> x\n    X\nend", { "-> a", "-> x", "X", "end" }, { 1, 1 } },
    { "count a tab as 8", "-> a\n\tA\n        B\n       end\n-> b", { "-> a", "end", "-> b" }, { 0 } },
    { "know no tab stops", "-> a\n \tA\n\tend", { "-> a", "end" }, { 0 } },
    { "keep wider lines in the body", "-> a\n  A\n      B\n  C\nend", { "-> a", "end" }, { 0 } },
    { "close a body at any narrower width", "-> a\n    A\n  end", { "-> a", "end" }, { 0 } },
    { "need not align", "    -> a\n        A\n      -> b\n-> c", { "-> a | b | c" } },
    { "have no body unless it is wider than the arrow", "  -> a\n  A\n  -> b", { "-> a", "A", "-> b" }, { 0 } },
    { "are parted by an empty line after an arrow", "-> a\n\n-> b", { "-> a", "-> b" }, { 1 } },
    { "are parted by an empty line after a body", "-> a\n  A\n\n-> b", { "-> a", "A", "-> b" }, { 1 } },
    { "leave out indented text after an empty line", "-> a\n  -> x\n    X\n\n    end", { "-> a", "end" }, { 0 } },
    { "keep a body open over a blank line as wide as it", "-> a\n  A\n  \n  B\n-> b", { "-> a | b", "A", "B" }, { 1 } },
    {
      "stay together over a blank line that closes only an inner body",
      "-> a\n  -> x\n    X\n  \n  -> y\n-> b",
      { "-> a | b", "-> x | y" },
      { 1 },
    },
    { "are parted within a body by a blank line after an arrow", "-> a\n  -> x\n  \n  -> y\n-> b", { "-> a | b", "-> x", "-> y" }, { 1, 1 } },
    { "stay together over a comment", "-> a\n// why\n-> b\n  B\n// why\n-> c", { "-> a | b | c" } },
    { "stay together over an empty line after a comment", "-> a\n// why\n\n-> b", { "-> a | b" } },
    { "have a body opened by a comment", "-> a\n  // why\n  A\n-> b\n  // nothing\n-> c", { "-> a | b | c", "A" }, { 1 } },
    { "have a body closed by a narrow comment", "-> a\n  A\n// why\n  end", { "-> a", "end" }, { 0 } },
    { "are parted by any other statement", "-> a\n<<declare $n = 1>>\n-> b\n=> c\n-> d", { "-> a", "-> b", "c", "-> d" }, { 1, 1 } },
    { "form their own group inside an if", "-> a\n<<if true>>\n-> b\n  B\n<<endif>>\n-> c", { "-> a", "-> b", "B", "-> c" }, { 1, 1 } },
    { "hold blocks, however those are indented", "-> a\n  <<if true>>\n      A\n    <<endif>>\n-> b", { "-> a | b", "A" }, { 1 } },
    {
      "leave no indentation open for the next node",
      yarn.node("Start", "-> a\n    <<jump B>>") .. yarn.node("B", "  x\ny"),
      { "-> a", "x", "y" },
      { 1 },
    },
  }

  it("work out each one's condition and then its values, in order", function()
    local calls = {}
    local functions = { note = { returns = "boolean", run = function(word) calls[#calls + 1] = word return word ~= "a?" end } }
    local source = '-> {note("a")} <<if note("a?")>>\n-> {note("b")} <<if note("b?")>>'
    assert.same({ "-> (True) | True" }, yarn.play(source, { 2, functions = functions }))
    assert.same({ "a?", "a", "b?", "b" }, calls)
  end)

  it("carry their id, tags and markup", function()
    local option = yarn.events("choice", "-> Go [b]on[/b] #line:go #brave")[1].options[1]
    assert.same({ "Go on", "line:go", { "brave" } }, { option.text, option.id, option.tags })
    assert.same({ "b", 3 }, { option.markup[1].name, option.markup[1].position })
  end)
end)
