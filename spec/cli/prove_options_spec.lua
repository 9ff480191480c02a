-- What a proof is asked: its entries, goals and expressions that must never hold, as options or in prove.yaml.
local scratch = require "spec.support.scratch"
local stage = require "spec.support.stage"
local tw = require "talewick"

local YARN = [[
title: Start
---
<<enum Mood>>
<<case Calm>>
<<case Cross>>
<<endenum>>
<<declare $gold = 0>>
<<declare $mood = Mood.Calm>>
<<declare $rich = $gold > 9>>
<<declare $lucky = dice(6) == 6>>
<<declare $blessed = $lucky and $rich>>
Hello {has("sword")} {$blessed} {$mood}
===
title: Smith
---
Hammering.
===
title: Quiet
tracking: never
---
Hush.
===
title: Bark
when: random() < 0.5
---
Woof.
===
]]

local function story(more)
  more = more or {}
  more["story.yarn"] = YARN
  return more
end

local function run(files, command, ...) return scratch.talewick({ command, ".", ... }, { cwd = scratch.folder(files) }) end

-- The error that a proof begins with, or nil if it runs.
local function fault_of(files, options, path)
  local engine <close> = assert(tw.new())
  return select(2, engine:prove(scratch.folder(files) .. (path or ""), options))
end

describe("an expression for a proof", function()
  it("may use variables, smart variables, enums, visits and bridges", function()
    local goals = { "$gold >= 3", "$rich", "$mood == .Cross", 'visited("Smith") and not has("sword")', 'flag("x")' }
    assert.is_nil(fault_of(story(), { goals = goals, never = { 'count("sword") + visited_count("Bark") > 9' } }))
  end)

  it("needs no Yarn in the project", function()
    local files = stage.files { open = "{ set: opened }" }
    assert.is_nil(fault_of(files, { goals = { 'flag("opened") and has("rope")' } }))
    for expression, meant in pairs { ['flag("opend")'] = "opened", ['has("ropes")'] = "rope" } do
      assert.equal(meant, fault_of(files, { never = { expression } }).args.meant)
    end
    assert.equal("name-unknown", fault_of(files, { never = { 'has("zeppelin")' } }).reason)
    assert.equal("variable-unknown", fault_of(files, { goals = { "$gold > 1" } }).reason)
  end)

  it("may name a flag that only a plugin sets", function()
    local files = stage.files { open = "{ set: door1 }" }
    assert.equal("name-unknown", fault_of(files, { goals = { 'flag("door2")' } }).reason)
    files["plugins/p.lua"] = [[require("talewick").command("p", { writes = { flags = { "door2" } }, run = function() end })]]
    assert.is_nil(fault_of(files, { goals = { 'flag("door2")' } }))
  end)

  for _, case in ipairs {
    { "$gold > 1 and $glod > 2", "variable-unknown", 15, 'did you mean "$gold"?' },
    { "$gold + 1", "type-mismatch", 7, "must be a bool" },
    { '$gold == "x"', "type-mismatch", 7, "must be a number" },
    { "$gold = 1", "comparison-mistyped", 7, "==" },
    { "$rich $rich", "syntax-expected", 7, "the end of the expression" },
    { "", "syntax-expected", 1, "expected" },
    { "$mood == Mood.Clam", "case-unknown", 10, "Calm" },
    { 'visited("Smit")', "node-unknown", 9, "Smith" },
    { 'visited("Quiet")', "node-untracked", 9, "tracking: never" },
    { 'visted("Smith")', "function-unknown", 1, '"visited"' },
    { 'has("swrod")', "name-unknown", 5, '"sword"' },
    { "$rich or dice(6) > 3", "claim-unsettled", 10, "dice() leaves its result to chance" },
    { "$blessed", "claim-unsettled", 1, "story.yarn:10" },
    { 'has_any_content("Bark")', "claim-unsettled", 1, "random()" },
  } do
    it("is refused if it is " .. case[1], function()
      local fault = fault_of(story(), { goals = { "$rich", case[1] } })
      assert.same({ "goals[2]", case[2], case[3] }, { fault.file, fault.reason, fault.column })
      assert.contains(case[4], fault.message)
    end)
  end

  it("changes nothing for a game that is open", function()
    local engine <close>, folder = assert(tw.new()), scratch.folder(story())
    local game = assert(engine:play(folder, { seed = 1 }))
    local before = game:save()
    assert(engine:prove(folder, { never = { 'has("zeppelin")' } }))
    assert.equal(before, assert(engine:play(folder, { seed = 1 })):save())
  end)
end)

describe("talewick prove", function()
  it("names each option that is wrong, and the column", function()
    local ran = run(story(), "prove", "--entry", "Smit on barks", "--goal", "$rich", "--never", "1 < $glod")
    assert.same({
      status = 1,
      out = "",
      err = [[
talewick: error: --entry 'Smit on barks', column 1: unknown story entry "Smit"; did you mean "Smith"? [UnknownName]
talewick: error: --never '1 < $glod', column 5: no story has a variable $glod; did you mean "$gold"? [UnknownName]
]],
    }, ran)
  end)

  it("lets an option replace the declared list of its kind, and no other", function()
    local files = story { ["prove.yaml"] = "goals: [$glod > 1]\nnever: [$rihc]\n" }
    local ran = run(files, "prove", "--goal", "$rich")
    assert.contains("prove.yaml:2:9: error: no story has a variable $rihc", ran.err)
    assert.is_nil(ran.err:find "glod")
    assert.is_nil(fault_of(files, { goals = {}, never = {} }))
  end)
end)

describe("prove.yaml", function()
  local WRONG = "entries: [Smit]\n"

  it("is found at the top of a folder, beside a Yarn project, and beside one file", function()
    local project = story { ["prove.yaml"] = WRONG, ["a.yarnproject"] = '{ "projectFileVersion": 3 }' }
    for _, fault in ipairs {
      (fault_of(project) or {}),
      (fault_of(project, nil, "/a.yarnproject") or {}),
      (fault_of(story { ["story.prove.yaml"] = WRONG }, nil, "/story.yarn") or {}),
      (fault_of(story { ["story.prove.yaml"] = WRONG }) or {}),
      (fault_of(stage.files { ["prove.yaml"] = WRONG }) or {}),
    } do
      assert.same({ "name-unknown", 1, 11 }, { fault.reason, fault.line, fault.column })
    end
  end)

  it("does not keep the game from being played", function() assert.equal(0, run(story { ["prove.yaml"] = "[" }, "play").status) end)

  it("is checked, with each fault at its place", function()
    local ran = run(story { ["prove.yaml"] = "entries: [Smit]\ngoal: []\nnever:\n  - >\n    $rich and\n    $glod > 1\n  - $gold >\n" }, "check")
    assert.equal(1, ran.status)
    for _, expected in ipairs { "prove.yaml:1:11:", 'did you mean "goals"?', "prove.yaml:6:5:", "prove.yaml:7:" } do
      assert.contains(expected, ran.err)
    end
  end)

  it("may be JSON, whose escapes do not shift a column", function()
    local fault = fault_of(story { ["prove.json"] = [[{ "goals": ["has(\"sword\") and $glod"] }]] })
    assert.same({ 1, 33 }, { fault.line, fault.column })
  end)

  it("tells check which nodes the host starts, and which flags are read", function()
    local function mentions(files, word) return run(files, "check", "--format", "json").out:find(word, 1, true) ~= nil end
    assert.is_true(mentions(story(), "Smith"))
    assert.is_false(mentions(story { ["prove.yaml"] = "entries: [Smith on forge]" }, "Smith"))
    assert.is_true(mentions(stage.files { open = "{ set: opened }" }, "flag-never-read"))
    assert.is_false(mentions(stage.files { open = "{ set: opened }", ["prove.yaml"] = [[goals: ['flag("opened")'] ]] }, "flag-never-read"))
  end)
end)

describe("the replay of a proof", function()
  local CONFIRM = [[
    local engine = require("talewick").new()
    local game = engine:play("a.yarn", { idle = true })
    game:start "Pay"
    repeat until not game:next()
    local script, state = "restart idle\nstart Pay\n", game:state()
    local proof = { errors = {}, softlocks = {}, limits = {} }
    proof.broken = { { never = 1, condition = "$n == 1", script = script, state = state } }
    proof.witnesses = {
      { goal = 1, condition = "$n == 0", script = "restart idle\n", state = state },
      { goal = 2, condition = "$n > 0", script = script, state = state },
    }
    require("talewick.cli.prove.replay").confirm(engine, { path = "a.yarn" }, proof)
    print(proof.status, #proof.broken, #proof.witnesses, proof.witnesses[1].goal, #proof.limits)
  ]]

  it("confirms a Yarn finding by its state, and withholds a goal's witness that ends elsewhere", function()
    local yarn = "title: Start\n---\n<<declare $n = 0>>\n-> Go\n===\ntitle: Pay\n---\n<<set $n = 1>>\n-> Go\n===\n"
    local ran = scratch.talewick({ "run", "confirm.lua" }, { cwd = scratch.folder { ["a.yarn"] = yarn, ["confirm.lua"] = CONFIRM } })
    assert.same({ status = 0, out = "broken\t1\t1\t2\t1\n", err = "" }, ran)
  end)
end)
