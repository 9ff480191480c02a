local support = require "spec.import.support"

local function results(text, name)
  return support.results(support.import("perchance", text), name or "output")
end

describe("talewick import perchance", function()
  it("reads sections, comments and repeated headings", function()
    local text =
      "title\n  [ignored\nBig Épée\n\ta // note\n\n// note\noutput\n  [big épée] x://y\nbig épée\n  b\n"
    assert.same({ "a x://y", "b x://y" }, results(text))
  end)

  it("starts at the first section when there is no output, and reads only its own fences", function()
    assert.same({ "x" }, results("Prose [\n```js\n y\n```\n```perchance\nfirst\n  [b]\nb = x\n```\n", "first"))
  end)

  it("weighs entries and options", function()
    local run = support.import("perchance", "output\n  {a|{b|[c]}^3} ^4\n  d\nc\n  c^0.25\n  e^0.5\n")
    support.assert_shares({ a = 0.2, b = 0.3, c = 0.1, e = 0.2, d = 0.2 }, run, "output")
    assert.contains("- c\n    - { text: e, weight: 2 }", run.yaml)
  end)

  it("selects several", function()
    assert.same({ "a, b", "b, a" }, results "output\n  [x.selectUnique(2)]\nx\n  a\n  b\n")
    assert.same({ "a, b", "b, a" }, results "output\n  [x.selectUnique(2)]\nx\n  {a|b}\n")
    assert.same({ "a, a", "a, b", "b, a", "b, b" }, results "output\n  [x.selectMany(2)]\nx\n  a\n  b\n")
  end)

  it("rolls ranges, and dice that are whole words", function()
    assert.same({ "2", "3", "4" }, results "output\n  {2-4}\n")
    assert.same({ "(1) 4 and6 d6s d0 500d6 éd6" }, results "output\n  (d1) 3d1+1 and6 d6s d0 500d6 éd6\n")
  end)

  it("takes an escaped character as it is", function()
    assert.same({ "{{ [a] }} ^2 ^_^" }, results "output\n  \\{\\{ \\[a] }} \\^2 ^_^\n")
  end)

  for _, case in ipairs {
    { "output\n  é [nope]", "2:5", 'no section "nope"' },
    { "output\n  [a]\na\n", "2:3", "no entries" },
    { "output\n  [a.pluralForm]\na\n  x", "2:3", "cannot be imported" },
    { "output\n  [a.selectMany(101)]\na\n  x", "2:3", "1 to 100" },
    { "output\n  [a", "2:3", "never closed" },
    { "output\n  {a|b", "2:3", "never closed" },
    { "output\n  {a}", "2:3", "a choice" },
    { "output\n  {9-2}", "2:3", "upwards" },
    { "output\n  a^0", "2:4", "a weight" },
    { "output\n  " .. ("{a|"):rep(11), "2:33", "10 deep" },
    { "output\n a", "2:2", "two spaces" },
    { "  a", "1:3", "before any section" },
    { "output\n  \255", "2:3", "UTF-8" },
  } do
    it("refuses with " .. case[3], function()
      support.assert_refused("perchance", table.unpack(case))
    end)
  end
end)
