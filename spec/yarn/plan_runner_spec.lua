local scratch = require "spec.support.scratch"
local yarn = require "spec.support.yarn"

local function run(source, plan)
  local folder = scratch.folder { ["a.yarn"] = yarn.file(source), ["a.testplan"] = plan }
  return scratch.talewick { "run", "spec/support/yarn_plan.lua", folder .. "/a.yarn" }
end

describe("the runner of test plans", function()
  local STORY = "Ivo: [b]Hi[/b]. #tag\n<<bow low>>\n-> Ann: Stay\n-> Go <<if false>>\nBye."
  local PLAN = "line: `Ivo: Hi.` #tag\ncommand: `bow low`\noption: `Ann: Stay`\noption: `Go` [disabled]\nselect: 1\nline: `Bye.`\nstop"
  local COUNTER = "<<declare $n = 0>>\n<<set $n += 1>>\n{$n}\n{$n}"

  for _, case in ipairs {
    { "a plan that is met", STORY, PLAN },
    { "any line for *, and comments and spaces anywhere", "a\n\\#b", "# why\r\nline:*  line :\n`#b` stop # why" },
    { "a run that ends early", "a\n{1 % 0}", "line: `a`" },
    { "steps after a stop", "a", "line: `a` stop line: `never`" },
    { "no option when all are disabled", "-> a <<if false>>\nb", "option: `a` [disabled] select: 0 line: `b` stop" },
    { "state carried between runs", COUNTER, "line: `1` --- line: `2` line: `2` stop --- line: `3`" },
    { "a set, which does not advance", COUNTER .. " {not $b}", "set: $n = 4 line: `5` set: $n = 9 set: $b = true line: `9 False`" },
    { "a set between a choice and its body", "-> a\n  {$n + 0}", "option: `a` select: 1 set: $n = 3 line: `3`" },
    {
      "a restart, which drops the detours",
      yarn.node("Start", "<<detour B>>\nNo.") .. yarn.node("B", "b"),
      "line: `b` node: B line: `b` stop",
    },
    {
      "strategies, which begin with the least seen and carry over",
      "=> a\n=> b <<if true>>",
      "line: `b` --- line: `a` --- saliency: first line: `a` --- line: `a` --- saliency: best line: `b`"
        .. " --- saliency: best_least_recently_seen line: `b` --- line: `a`",
    },
    { "a file with no Start, which need only compile", yarn.node("Other", "a"), "line: `never`" },
    {
      "the functions that plans count on",
      '{assert(true)} {add_three_operands(1.5, 2.5, -0.5)} {set_objective_complete("a")} {is_objective_active("a")}\n'
        .. '{get_quest_status("a")} {dummy_bool() and true} {dummy_number() + 1} {dummy_string() + "s"}',
      "line: `True 4 True True` line: `InProgress True 2 strings` stop",
    },
  } do
    it("passes " .. case[1], function() assert.same({ status = 0, out = "", err = "" }, run(case[2], case[3])) end)
  end

  for _, case in ipairs {
    { "a wrong line", "`Ivo: Hi.`", "`Hi.`", "expected the line `Hi.`" },
    { "a wrong command", "`bow low`", "`bow`", "expected the command `bow`" },
    { "a wrong option", "`Go`", "`Run`", "expected the option `Run`" },
    { "a wrong availability", " %[disabled%]", "", "availability of Go" },
    { "a missing option", "option: `Ann: Stay`", "", "number of options" },
    { "no option where there is one", "select: 1", "select: 0", "an option to take" },
    { "an option that is not there", "select: 1", "select: 3", "Refused" },
    { "an event of another kind", "command:", "line:", "expected a line, but got a present" },
    { "a stop that does not come", "line: `Bye.`", "", "but got a line Bye." },
    { "a line after the end", "stop", "line: *", "but got a end" },
    { "an unknown variable", "stop", "set: $x = 1", "UnknownName" },
    { "an unknown node", "stop", "node: Moon", "UnknownName" },
    { "an unknown strategy", "stop", "saliency: worst", "unknown strategy" },
    { "a plan that it cannot read", "stop", "halt", "cannot read the plan from `halt`" },
  } do
    it("fails " .. case[1], function()
      local ran = run(STORY, (PLAN:gsub(case[2], case[3])))
      assert.equal(1, ran.status)
      assert.contains(case[4], ran.err)
    end)
  end

  for _, case in ipairs {
    { "a false assertion", "<<call assert(false)>>", "stop", 1, "an assertion failed" },
    { "a file that does not compile", "{", nil, 1, "a.yarn:3:2" },
    { "a file that compiles with no plan, in a way of its own", "a", nil, 2, "has no plan" },
  } do
    it("fails " .. case[1], function()
      local ran = run(case[2], case[3])
      assert.equal(case[4], ran.status)
      assert.contains(case[5], ran.err)
    end)
  end
end)
