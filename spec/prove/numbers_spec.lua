local support = require "spec.prove.support"

local each, project, prove = support.each, support.project, support.prove

-- A hub that offers these options again and again. Each is its line, and then its statements.
local function hub(declarations, options)
  local lines = { "title: Start", "---" }
  for name, value in declarations:gmatch "(%w+)=(%S+)" do
    lines[#lines + 1] = ("<<declare $%s = %s>>"):format(name, value)
  end
  for _, option in ipairs(options) do
    lines[#lines + 1] = "-> " .. option[1]
    for index = 2, #option do
      lines[#lines + 1] = "    " .. option[index]
    end
  end
  return support.yarn(table.concat(lines, "\n") .. "\n<<jump Start>>\n===\n")
end

local function verdict(path, ...)
  local report = prove(path, ...)
  assert.same({}, report.limits)
  return { report.status, report.exhaustive, report.exit }, report
end

local SOLVED, SOFTLOCKS = { "solved", true, 0 }, { "softlocks", true, 1 }
local FISH, EAT = { "Fish", "<<set $fish += 1>>" }, { "Eat <<if $fish >= 1>>", "<<set $fish -= 1>>" }

describe("a proof is exact for a number that has no bound, and is", function()
  it("raised and lowered", function()
    local found, report = verdict(hub("fish=0", { FISH, EAT, { "Sail <<if $fish >= 5>>", "<<stop>>" } }))
    assert.same(SOLVED, found)
    assert.same({ true }, each("is_proved", report.bounds))
    assert.matches('the variable "fish" was followed up to', report.bounds[1].reason)
  end)

  it("to be brought down again before the end", function()
    assert.same(SOLVED, (verdict(hub("fish=0", { FISH, EAT, { "Sail <<if $fish == 0>>", "<<stop>>" } }))))
  end)

  it("lowered for ever", function()
    local options = { { "Borrow", "<<set $purse -= 3>>" }, { "Repay", "<<set $purse += 2>>" }, { "Sail <<if $purse == 7>>", "<<stop>>" } }
    assert.same(SOLVED, (verdict(hub("purse=0", options))))
  end)

  it("of no help once the game is lost", function()
    local options = { FISH, EAT, { "Burn the boat", "<<set $boat to false>>" }, { "Sail <<if $boat and $fish >= 5>>", "<<stop>>" } }
    local found, report = verdict(hub("fish=0 boat=true", options))
    assert.same({ SOFTLOCKS, { "Burn the boat" } }, { found, each("action", report.softlocks) })
  end)

  it("lost only when it is odd", function()
    local options = {
      { "Net two", "<<set $fish += 2>>" },
      { "Eat two <<if $fish >= 2>>", "<<set $fish -= 2>>" },
      { "Find one <<once>>", "<<set $fish += 1>>" },
      { "Sail <<if $fish == 0>>", "<<stop>>" },
    }
    local found, report = verdict(hub("fish=0", options))
    assert.same({ SOFTLOCKS, { "Find one" } }, { found, each("action", report.softlocks) })
  end)

  it("moved in large steps, and compared with a price that is one of a few", function()
    local options = {
      { "Dive", "<<set $purse += 250>>" },
      { "Haggle", "<<set $price to 4000>>" },
      { "Drink <<if $purse >= 100>>", "<<set $purse -= 100>>" },
      { "Buy <<if $purse >= $price>>", "<<stop>>" },
    }
    assert.same(SOLVED, (verdict(hub("purse=0 price=9000", options))))
  end)

  it("one of two, which are traded for each other", function()
    local options = {
      FISH,
      { "Salt one <<if $fish >= 2>>", "<<set $fish -= 2>>", "<<set $barrels += 1>>" },
      { "Open one <<if $barrels >= 1>>", "<<set $barrels -= 1>>" },
      { "Sail <<if $barrels >= 3>>", "<<stop>>" },
    }
    assert.same(SOLVED, (verdict(hub("fish=0 barrels=0", options))))
  end)

  it("a count in the bag", function()
    local parts = {
      game = "items: { rope: { name: rope }, shell: { name: shell, stack: true } }",
      push = "{ gain: shell, count: 2 }",
      pull = "{ lose: shell }",
      open = "{ if: { all: [{ has: shell, count: 7 }, { not: { has: shell, count: 8 } }] }, then: [{ end: true }] }",
    }
    local found, report = verdict(project(parts))
    assert.same({ SOLVED, { true } }, { found, each("is_proved", report.bounds) })
  end)

  it("an adventure's flag", function()
    local parts = { push = "{ inc: debt }", pull = "{ inc: debt, by: -1 }", open = "{ if: { flag: debt, eq: -4 }, then: [{ end: true }] }" }
    assert.same(SOLVED, (verdict(project(parts))))
  end)
end)

describe("a proof tells a number apart only by", function()
  local SLEEP = { "Sleep", "<<set $day += 1>>" }

  it("its remainder", function()
    local found, report = verdict(hub("day=0", { SLEEP, { "Sail <<if $day % 5 == 3>>", "<<stop>>" } }))
    assert.same({ SOLVED, {} }, { found, report.bounds })
    assert.equal(("# Sleep\n1\n"):rep(3) .. "# Sail\n2\n", report.witness.script)
  end)

  it("its side of a variable that is never set", function()
    local found, report = verdict(hub("day=0 last=30", { SLEEP, { "Sail <<if $day < $last>>", "<<stop>>" } }))
    assert.same({ SOFTLOCKS, ("# Sleep\n1\n"):rep(30) }, { found, report.softlocks[1].script })
  end)

  it("nothing, if it is only shown", function()
    local options = {
      { "Sleep, for the {$day}th time", "<<set $day += dice(6)>>", "<<set $hours to $day * 24>>", "<<show_clock {$hours}>>" },
      { "Sail", "<<if $hours > 100>>", "At last.", "<<endif>>", "<<stop>>" },
    }
    local found, report = verdict(hub("day=0 hours=0", options))
    assert.same({ SOLVED, 2 }, { found, report.states })
  end)

  it("the side of a constant that a random fraction falls on", function()
    local gamble = { "Gamble", "<<set $luck to random()>>", "<<if $luck > 0.5 and $luck < 0.5001>>", "<<set $boat to false>>", "<<endif>>" }
    assert.same(SOFTLOCKS, (verdict(hub("luck=0 boat=true", { gamble, { "Sail <<if $boat>>", "<<stop>>" } }))))
  end)

  it("all of it, once a plugin has been seen to read or to set it", function()
    local path = require("spec.support.scratch").folder {
      ["stories/story.yarn"] = "title: Start\n---\n<<declare $day = 0>>\n<<declare $last = 9>>\n-> Sleep <<if $day < 5>>\n    <<set $day += 1>>\n"
        .. "-> Pray\n    <<curse>>\n-> Sail <<if $day < $last>>\n    <<stop>>\n<<jump Start>>\n===\n",
      ["plugins/mod.lua"] = [[require("talewick").action("curse", { writes = { variables = { "last" } }, run = function(game)
        if game:variable "day" == 3 then game:set_variable("last", 5) end
        return "Done"
      end })]],
    }
    local found, report = verdict(path)
    assert.same({ SOFTLOCKS, { "Sleep" } }, { found, each("action", report.softlocks) })
  end)
end)

describe("a proof states a bound, and exits 3,", function()
  local REPAY = [[
    tw.command("repay", { writes = { flags = { "debt" } }, run = function(game) game:set("debt", math.max(0, (game:get "debt" or 0) - 1)) end })
  ]]

  it("for a number that a plugin reads", function()
    local found, report = verdict(project({ open = "{ end: true }", push = "{ inc: debt }", pull = "{ custom: repay }" }, REPAY))
    assert.same({ { "bounded", false, 3 }, { false } }, { found, each("is_proved", report.bounds) })
    assert.matches('the flag "debt" was followed up to 1000, and nothing is known', report.bounds[1].reason)
  end)

  it("and still shows a softlock, as one that may have a way out past the bound", function()
    local parts = { open = '{ if: "!jammed", then: [{ end: true }] }', take = "{ set: jammed }", push = "{ inc: debt }", pull = "{ custom: repay }" }
    local found, report = verdict(project(parts, REPAY))
    assert.same({ "bounded", false, 3 }, found)
    assert.same({ { "take door" }, { true } }, { each("action", report.softlocks), each("is_doubtful", report.softlocks) })
    assert.same({ "warning", "softlock" }, { report.diagnostics[1].severity, report.diagnostics[1].code })
  end)

  it("for two numbers that must both come down, which no search can settle in general", function()
    local options = {
      FISH,
      EAT,
      { "Dig", "<<set $clams += 1>>" },
      { "Shuck <<if $clams >= 1>>", "<<set $clams -= 1>>" },
      { "Sail <<if $fish == 0 and $clams == 0>>", "<<stop>>" },
    }
    assert.same({ "bounded", false, 3 }, (verdict(hub("fish=0 clams=0", options))))
  end)
end)

describe("a proof finds the error when a value that is only shown grows too large for", function()
  for name, case in pairs {
    ["a remainder"] = { "n=1", "<<set $n to $n * 1000>>", "{$n % 7}", reason = "number-too-large" },
    ["a text"] = { 'n="ab"', "<<set $n to $n + $n + $n + $n + $n + $n + $n + $n>>", "Hm.", reason = "string-too-long" },
  } do
    it(name, function()
      local report = prove(hub(case[1], { { "More", case[2], case[3] }, { "Go", "<<stop>>" } }))
      assert.same({ "error", { case.reason } }, { report.status, each("reason", report.errors) })
    end)
  end
end)

describe("a loop with no pause is an error, even if it", function()
  for name, step in pairs { counts = "<<set $n += 1>>", rolls = "<<set $n to dice(6)>>" } do
    it(name, function()
      local story = "title: Start\n---\n<<declare $n = 0>>\n-> Stay\n    <<jump Round>>\n-> Go\n===\ntitle: Round\n---\n%s\n"
        .. "<<if $n < 0>>\n    <<stop>>\n<<endif>>\n<<if $n == 3>>\n    <<set $n to 4>>\n<<endif>>\n<<jump Round>>\n===\n"
      local report = prove(support.yarn(story:format(step)))
      assert.same({ "error", { "loop-endless" }, {} }, { report.status, each("reason", report.errors), report.softlocks })
    end)
  end
end)
