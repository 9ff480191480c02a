-- Stories whose states are too tangled to be kept exactly.
local support = require "spec.prove.support"

local each, prove = support.each, support.prove

local SCENES, FLAGS = 70, 60

local function scene(number)
  local function flag() return "$f" .. math.random(FLAGS) end
  local function jump() return ("    <<jump S%d>>"):format(math.min(number + math.random(3), SCENES + 1)) end
  local lines = { ("title: %s\n---"):format(number == 1 and "Start" or "S" .. number) }
  for _, guard in ipairs { "", " <<if " .. flag() .. ">>", " <<if not " .. flag() .. " and $coins >= 2>>" } do
    local pay = guard:find "coins" and "-= 2" or "+= 1"
    lines[#lines + 1] = ("-> On%s\n    <<set %s to true>>\n    <<set $coins %s>>\n%s"):format(guard, flag(), pay, jump())
  end
  return table.concat(lines, "\n") .. "\n===\n"
end

-- `$up` and `$down` are never both true, which a search that forgets how variables go together cannot see.
local function tangled(last)
  math.randomseed(8)
  local nodes = {}
  for number = 1, SCENES do
    nodes[number] = scene(number)
  end
  local toss = "-> Up\n    <<set $up to true>>\n    <<set $down to false>>\n-> Down\n    <<set $up to false>>\n    <<set $down to true>>"
  nodes[#nodes + 1] = ("title: S%d\n---\n<<declare $coins = 0>>\n%s\n-> Look\n%s\n===\n"):format(SCENES + 1, toss, last)
  return support.yarn(table.concat(nodes) .. (last:find "Pit" and "title: Pit\n---\n-> Shout\n<<jump Pit>>\n===\n" or ""))
end

local function widened(last, ...)
  local report = prove(tangled(last), ...)
  assert.same({ true, {} }, { report.states_at_most, report.limits })
  return report
end

describe("a widened proof #slow", function()
  it("is not misled by states that play cannot come to", function()
    local last = "<<if $up and $down>>\n    <<if $f2>>\n        {1 % 0}\n    <<endif>>\n    <<jump Pit>>\n<<endif>>"
    local report = widened(last, "--never", "$up and $down")
    assert.same({ "solved", true, true }, { report.status, report.exhaustive, report.witness.state.done })
  end)

  it("finds a softlock", function()
    local report = widened "<<if $up and $f2 and $f3>>\n    <<jump Pit>>\n<<endif>>"
    assert.same({ "softlocks", { "Up" } }, { report.status, each("action", report.softlocks) })
  end)

  it("finds an error, and what must never hold", function()
    local report = widened("<<if $down and $f3>>\n    {1 % 0}\n<<endif>>", "--never", "$up and $coins > 9")
    assert.same({ "error", { "DivisionByZero" }, { 1 } }, { report.status, each("code", report.errors), each("never", report.broken) })
  end)

  it("keeps a goal in reach, or finds what loses it", function()
    assert.equal("solved", widened("", "--goal", "$f2 and $f3").status)
    assert.equal("softlocks", widened("", "--goal", "not $f2").status)
  end)

  it("does not take a goal for reached that only seems to be", function()
    assert.equal("unsolved", widened("", "--goal", "$up and $down").status)
  end)
end)
