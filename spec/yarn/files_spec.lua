local yarn = require "spec.support.yarn"

local node = yarn.node

describe("a Yarn file", function()
  local TWO = "title: Start\n---\nOne.\n-> Go\n  <<jump Far>>\n===\ntitle: Far\n---\nTwo.\n===\n"
  local PLAYED = { "One.", "-> Go", "Two." }

  yarn.transcripts {
    { "may begin with a byte-order mark", "\u{FEFF}" .. TWO, PLAYED, { 1 } },
    { "may end its lines with CRLF", (TWO:gsub("\n", "\r\n")), PLAYED, { 1 } },
    { "may end its lines with CR", (TWO:gsub("\n", "\r")), PLAYED, { 1 } },
    { "may have a line of one no-break space after an option", "-> Go\n\u{A0}\nOn.", { "-> Go", "", "On." }, { 1 } },
    { "need not end its last line", TWO:sub(1, -2), PLAYED, { 1 } },
    { "may have tags before its first node", "#draft #act:1\n#other\n" .. TWO, PLAYED, { 1 } },
    {
      "may have comments and blank lines around nodes and headers",
      "// top\n\ntitle: Start // why\n\n// between\nmood: dark // why\n--- // body\nHi.\n=== // done\n\n// tail\n",
      { "Hi." },
    },
    { "may indent its headers and marks", "  title :  Start  \n  ---\nHi.\n  ===\n", { "Hi." } },
    { "takes headers in any order", "position: 1,-2\ntags: a b\ncolour:\ntitle: Start\ntags:\n---\nHi.\n===", { "Hi." } },
    { "takes any text as a header's value", 'title: Start\nnote: a/b: "c" #d <<e>> {f} ===\n---\nHi.\n===', { "Hi." } },
    { "reads === inside a line as text", "a === b\n-> ===", { "a === b", "-> ===" } },
    { "reads --- and headers inside a body as text", node("Start", "---\ntitle: Other"), { "---", "title: Other" } },
    { "ends a node at a === that follows a statement", 'title: Start\n---\n<<if ">>" != "">>\nHi.\n<<endif>> ===', { "Hi." } },
    { "reads a statement on the line of ---", "title: Start\n--- Hi.\n===", { "Hi." } },
    { "reads a header on the line of ===", "title: Start\n---\n<<jump B>>\n===title: B\n---\nHi.\n===", { "Hi." } },
    { "starts at Start, wherever that is", node("First", "No.") .. node("Start", "Yes."), { "Yes." } },
    { "starts at the first node with statements when there is no Start", node("A", "") .. node("B", "Yes.") .. node("C", "No."), { "Yes." } },
    { "tells titles apart by case", node("start", "No.") .. node("Start", "Yes."), { "Yes." } },
    { "shows nothing when all its nodes are empty", node("Start", "// later"), {} },
    {
      "leaves out an empty node",
      node("Start", '{has_any_content("Bare")}\n<<jump Bare>>') .. node("Bare", "// later"),
      { "False", "error: name-unknown Bare" },
    },
  }

  for _, name in ipairs { "_x9", "Café", "Привет", "港", "🦀", "onward", "title" } do
    it("can call a node, a variable, an enum and a case " .. name, function()
      local start = "<<enum N>>\n<<case N = 4>>\n<<endenum>>\n<<declare $N = N.N>>\n<<jump N>>"
      assert.same({ "4" }, yarn.play(((node("Start", start) .. node("N", "{$N}")):gsub("N", name))))
    end)
  end

  it("may have a comment after the condition of a when header", function()
    assert.same({ "Hi." }, yarn.play(node("Start", "Hi.", "when: 4 / 2 > 1 // always, for now")))
  end)

  it("shares nodes, variables, enums and line ids with the other files", function()
    local files = {
      ["a.yarn"] = node("Start", "{$tide == .Low}\nAhoy. #shadow:ahoy\n<<jump Quay>>"),
      ["deep/b.yarn"] = node("Quay", "<<enum Tide>>\n<<case Low>>\n<<endenum>>\n<<declare $tide = Tide.Low>>\nAhoy. #line:ahoy"),
    }
    assert.same({ "True", "Ahoy.", "Ahoy." }, yarn.play(files))
  end)
end)

describe("a Yarn warning", function()
  for _, case in ipairs {
    { "an undeclared variable", "<<set $gold = 1>>", "3:7: variable-undeclared", { id = "gold" } },
    { "a misspelt variable", "<<declare $gold = 1>>\n<<set $glod = 2>>", "4:7: variable-undeclared", { id = "glod", meant = "$gold" } },
    { "an unknown jump target", "<<stop>>\n<<jump Strat>>", "4:1: node-unknown", { id = "Strat", meant = "Start" } },
    { "an unknown detour target", "<<stop>>\n<<detour Moon>>", "4:1: node-unknown", { id = "Moon" } },
    { "an unknown node in visited", '{visited("Stat")}', "3:10: node-unknown", { id = "Stat", meant = "Start" } },
    { "an unknown function", "<<stop>>\n{flor(1) + 1}", "4:2: function-unknown", { id = "flor", meant = "floor" } },
    { "an empty node", node("Start", "Hi.") .. node("Bare", ""), "5:8: node-empty", { id = "Bare" } },
    { "a node that runs into the next", node("Start", "Hi.\ntitle: Next\n---\nBye."), "4:1: statement-misread" },
    { "bad markup", "[b]Hi.", "3:1: markup-invalid", { cause = "[b] is never closed" } },
    { "text after a command", "<<bow>> Hi.", "3:1: statement-misread" },
    { "a statement with no brackets", "set $gold to 1", "3:1: statement-misread" },
    { "a statement short of a bracket", "<jump Start>>", "3:1: statement-misread" },
  } do
    it("points at " .. case[1], function()
      assert.same({ case[3] }, yarn.warnings(case[2]))
      assert.same(case[4], yarn.events("warning", case[2])[1].args)
    end)
  end

  it("is not given for a sound program", function()
    assert.same({}, yarn.warnings "<<declare $n = 1>>\n<<bow>> #deep // why\n<<a>><<b>>\nset the table\n[b]{$n}[/b] <o> a >> b")
  end)
end)
