local scratch = require "spec.support.scratch"
local support = require "spec.prove.support"

local each, prove = support.each, support.prove

local function node(title, body) return ("title: %s\n---\n%s\n===\n"):format(title, body) end

local VILLAGE = node("Start", "<<declare $seed = true>>\n<<declare $tree = false>>\nMorning.")
  .. node("Gardener", "-> Plant it <<if $seed>>\n    <<set $seed to false>>\n    <<jump Planted>>\n-> Later")
  .. node("Planted", "<<set $tree to true>>")
  .. node("Crow", "-> Feed it the seed\n    <<set $seed to false>>\n-> Shoo")

local function village(more) return support.yarn(VILLAGE .. (more or "")) end

describe("the entries of a proof", function()
  it("are by default the nodes that nothing leads to", function()
    local report = prove(village())
    assert.same({ "solved", { "Start", "Gardener", "Crow" }, {} }, { report.status, report.entries, report.unreached })
  end)

  it("include one node of a cycle that nothing outside leads to", function()
    local cycle = node("Ebb", "-> On\n    <<jump Flow>>\n-> Off") .. node("Flow", "<<jump Ebb>>")
    assert.same({ "Start", "Gardener", "Crow", "Ebb" }, prove(village(cycle)).entries)
  end)

  it("may be started in any order, and again", function()
    local report = prove(village(node("Owl", "<<if $tree and visited_count(\"Crow\") >= 2>>\n    {1 % 0}\n<<endif>>")))
    assert.same({ "error", { "DivisionByZero" } }, { report.status, each("code", report.errors) })
    local _, crows = report.errors[1].script:gsub("start Crow\n", "")
    assert.same({ 2, "restart idle\n" }, { crows, report.errors[1].script:match "^[^\n]*\n" })
  end)

  it("are those that are named, and then the rest is never reached", function()
    local report = prove(village(), "--entry", "Gardener")
    assert.same({ { "Gardener" }, { "Start", "Crow" } }, { report.entries, each("id", report.unreached) })
  end)

  it("may run on a channel, between any two lines of another conversation", function()
    local path = support.yarn(
      node("Start", "<<declare $lit = false>>\n<<declare $burnt = false>>\n<<set $lit to true>>\nMind the match.\n<<set $lit to false>>")
        .. node("Draught", "<<if $lit>>\n    <<set $burnt to true>>\n<<endif>>")
    )
    assert.equal("solved", prove(path, "--never", "$burnt").status)
    local report = prove(path, "--never", "$burnt", "--entry", "Start", "--entry", "Draught on weather")
    assert.same({ "broken", "hold 1\nrestart \nstart Draught on weather\nrelease\n" }, { report.status, report.broken[1].script })
  end)

  it("may run on a channel while a menu that offers nothing is open", function()
    local menus = "<<declare $rung = false>>\n<<declare $late = false>>\n<<set $rung to false>>\n-> Never <<if false>>\n<<set $late to $rung>>"
    local path = support.yarn(node("Start", menus) .. node("Bell", "<<set $rung to true>>"))
    assert.equal("broken", prove(path, "--never", "$late", "--entry", "Start", "--entry", "Bell on tower").status)
  end)
end)

describe("a proof of a story", function()
  it("with no goal claims only that conversations end", function()
    local ran = scratch.talewick { "prove", village() }
    assert.contains("entries: Start, Gardener, Crow\n", ran.out)
    assert.contains("solved: every conversation can end, and none fails (", ran.out)
  end)

  it("finds a conversation that can no longer end the second time", function()
    local report = prove(support.yarn(node("Start", "-> Bye <<once>>\n    <<stop>>\n-> Hm\n<<jump Start>>")))
    assert.same({ "softlocks", { "start Start" } }, { report.status, each("action", report.softlocks) })
    assert.contains("the conversation can never end", report.diagnostics[1].message)
  end)

  it("names what puts a goal out of reach", function()
    local report = prove(village(), "--goal", "$tree", "--goal", "not $seed")
    assert.same({ "softlocks", 1, { "Feed it the seed" } }, { report.status, report.exit, each("action", report.softlocks) })
    assert.same({ "$tree", { 1, 2 } }, { report.softlocks[1].goal, each("goal", report.witnesses) })
    assert.equal("solved", prove(village(), "--goal", "$tree", "--entry", "Gardener").status)
  end)

  it("says of a goal that it is never reached", function()
    local report = prove(village(), "--goal", "$tree and $seed")
    assert.same({ "unsolved", { false }, "goal-unreached" }, { report.status, each("reached", report.goals), report.diagnostics[1].code })
  end)

  it("finds what must never hold, as the project declares it", function()
    local path = scratch.folder { ["stories/village.yarn"] = VILLAGE, ["prove.yaml"] = "never:\n  - $tree and $seed\n  - not $tree and not $seed\n" }
    local report = prove(path)
    assert.same({ "broken", { 2 }, 3 }, { report.status, each("never", report.broken), report.broken[1].line })
  end)

  it("does not trust a goal if a computed jump may have made entries of inner nodes", function()
    local path = village(node("Signpost", '<<jump {"Sum" + "mit"}>>') .. node("Summit", "<<set $tree to true>>"))
    assert.equal("solved", prove(path).status)
    assert.equal("sampled", prove(path, "--goal", "$tree").status)
    assert.equal("solved", prove(path, "--goal", "$tree", "--entry", "Signpost").status)
  end)

  it("tests each of twenty options alone", function()
    local lines = {}
    for index = 1, 20 do
      lines[index] = ("-> Ask about %d <<once>>"):format(index)
    end
    local report = prove(support.yarn(node("Start", table.concat(lines, "\n") .. "\n-> Bye\n    <<stop>>\n<<jump Start>>")))
    assert.same({ "solved", 2 ^ 21 }, { report.status, report.states })
  end)
end)
