local yarn = require "spec.support.yarn"

local node = yarn.node

local FIRST, BEST, LEAST_SEEN = { saliency = "first" }, { saliency = "best" }, { saliency = "least_seen" }

local function entering(times) return node("Start", ("<<detour G>>\n"):rep(times)) end
local function member(text, headers) return node("G", text, headers) end

describe("a Yarn line group", function()
  local GROUP = node("G", "=> a\n=> b <<if true>>\n=> never <<if false and true>>\n=> c <<if true>>")

  yarn.transcripts {
    { "runs one item and its body", "=> a <<if false>>\n  A\n=> b {1}\n  B\n=> c\nend", { "b 1", "B", "end" }, FIRST },
    { "is skipped when no item is eligible", "=> a <<if false>>\nend", { "end" } },
    { "is ended by an empty line", "=> a\n=> b\n\n=> c", { "a", "c" }, FIRST },
    { "nests, and holds options", "=> a\n  => x\n    -> go\n  => y\n=> b", { "a", "x", "-> go" }, { 1, saliency = "first" } },
    { "spends only the once of the item picked", entering(3) .. node("G", "=> a <<once>>\n=> b <<once>>"), { "a", "b" }, FIRST },
    { "by first takes the earliest", entering(2) .. GROUP, { "a", "a" }, FIRST },
    { "by best takes the most complex, then the earliest", entering(2) .. GROUP, { "b", "b" }, BEST },
    { "by least_seen goes by views, then as best does", entering(5) .. GROUP, { "b", "c", "a", "b", "c" }, LEAST_SEEN },
    {
      "by least_seen goes by counts, not by recency",
      entering(5) .. node("G", '=> a\n=> b <<if visited_count("G") > 1>>'),
      { "a", "a", "b", "b", "b" },
      LEAST_SEEN,
    },
  }

  it("by default breaks only the last tie at random", function()
    local orders = {}
    for seed = 1, 30 do
      orders[table.concat(yarn.play(entering(3) .. GROUP, { seed = seed }))] = true
    end
    assert.same({ bca = true, cba = true }, orders)
  end)

  it("counts no views under first and best", function()
    local game <close> = assert(yarn.open("=> a\n=> b"))
    local seen = {}
    for index, strategy in ipairs { "first", "best", "least_seen", "least_seen" } do
      assert(game:set_saliency(strategy))
      assert(game:start "Start")
      seen[index] = yarn.run(game)[1]
    end
    assert.same({ "a", "a", "a", "b" }, seen)
  end)

  it("works out every condition, but only the values of the item picked", function()
    local calls = {}
    local functions = { note = { returns = "boolean", run = function(word) calls[#calls + 1] = word return true end } }
    yarn.play('=> {note("a")} <<if note("a?")>>\n=> {note("b")} <<if note("b?")>>', { functions = functions, saliency = "first" })
    assert.same({ "a?", "b?", "a" }, calls)
  end)
end)

describe("a Yarn node group", function()
  yarn.transcripts {
    { "may have one member", entering(2) .. member("a", "when: once"), { "a" } },
    { "may be Start", node("Start", "a", "when: false") .. node("Start", "b", "when: always // why"), { "b" } },
    { "needs all of a member's headers", entering(1) .. member("a", "when: true\nwhen: false") .. member("b", "when: always"), { "b" }, BEST },
    { "keeps a once until its condition holds", entering(3) .. member("a", 'when: once if visited("G")'), { "a" } },
    { "tells members of the same headers apart", entering(3) .. member("a", "when: once") .. member("b", "when: once"), { "a", "b" }, FIRST },
    { "takes turns by least_seen", entering(3) .. member("a", "when: always") .. member("b", "when: true"), { "b", "a", "b" }, LEAST_SEEN },
    { "comes back from a member's return", node("Start", "<<detour G>>\nend") .. member("<<return>>\nNo.", "when: always"), { "end" } },
    { "ends the dialogue when jumped to with none eligible", node("Start", "<<jump G>>\nNo.") .. member("a", "when: false"), {} },
    { "is bypassed by a member's own name", node("Start", '<<jump {"G.shy"}>>') .. member("a", "when: false\nsubtitle: shy"), { "a" } },
    { "leaves out an empty member", entering(1) .. member("", "when: true") .. member("b", "when: always"), { "b" }, BEST },
    { "reads // in a condition's string", entering(1) .. member("a", 'when: "x//y" != "x"'), { "a" } },
    { "may share a subtitle", entering(1) .. member("a", "when: true\nsubtitle: s") .. node("H", "b", "when: true\nsubtitle: s"), { "a" } },
    { "may span files", { ["a.yarn"] = entering(2) .. member("a", "when: once"), ["b.yarn"] = member("b", "when: always") }, { "a", "b" }, BEST },
    {
      "is asked by has_any_content, which changes nothing",
      node("Start", '{has_any_content("G")} {has_any_content("G")}\n<<detour G>>\n{has_any_content("G")}') .. member("a", "when: once"),
      { "True True", "a", "False" },
    },
    { "is not needed for has_any_content", '{has_any_content("Start")} {has_any_content("Moon")}', { "True False" } },
  }

  it("fails when it asks about itself", function()
    assert.equal("error: nesting-too-deep", yarn.play(entering(1) .. member("a", 'when: has_any_content("G")'))[1])
  end)

  for _, case in ipairs {
    { "always", 0 },
    { "once", 1 },
    { "not not true", 1 },
    { "1 + 1 == 2", 1 },
    { "$smart", 1 },
    { "once if true", 2 },
    { "true xor false", 2 },
    { "bool(true || false)", 2 },
    { "once if true and true", 3 },
    { "true\nwhen: always\nwhen: once\nwhen: true or true", 4 },
  } do
    it(("scores %d for %s"):format(case[2], case[1]:gsub("\n", ", ")), function()
      local function against(score)
        local rival = member("rival", score == 0 and "when: always" or "when: true" .. (" and true"):rep(score - 1))
        return yarn.play(entering(1) .. member("<<declare $smart = true and true>>\nit", "when: " .. case[1]) .. rival, BEST)[1]
      end
      assert.same({ "it", "rival" }, { against(case[2]), against(case[2] + 1) })
    end)
  end
end)
