-- Yarn written for Yarn Spinner's own tests. TALEWICK_OUTSIDE names the folder that holds it; see .ci/run.
local lfs = require "lfs"
local scratch = require "spec.support.scratch"

local REASONS = {
  ["Commands-NewlinesNotPermittedInCommands"] = "no >> before the end of its line",
  ["Declarations-MustHaveValues"] = "the variable's first value",
  ["Enums-CannotBeComparedAcrossTypes"] = "like its left, must be enum",
  ["Enums-MemberReferenceWithoutTypesMustBeResolvable"] = "no enum has a case",
  ["Enums-MustHaveConstantRawValues"] = "raw value must be a constant",
  ["Enums-MustHaveUniqueCases"] = "already has the case",
  ["Enums-MustNotBeEmpty"] = "has no cases",
  ["Enums-RawValuesCannotBeEnums"] = "raw value must be a constant",
  ["Enums-RawValuesMustAllBeOfSameType"] = "all numbers or all strings",
  ["IncorrectIndentation-IndentedLinesFollowingOptionsMustHaveContent"] = "indented under an arrow, but has nothing on it",
  ["Inference-FunctionsAndVarsCannotBeSolelyImplicit"] = "nothing tells the type of $a",
  ["Inference-FunctionsCannotChangeType"] = "is used with two result types",
  ["Inference-MemberReferencesMustBeUnambiguous"] = "several enums have the case",
  ["Jumps-ExpressionsMustBeStrings"] = "the target of a jump must be a string",
  ["Nodes-MustHaveNodeBody"] = 'no "---" to begin its body',
  ["Nodes-MustHaveUniqueNames"] = "there is already a node",
  ["Nodes-MustHaveUniqueSubtitles"] = "already has the subtitle",
  ["Nodes-NodeGroupsMustAllHaveWhenClauses"] = 'only if each has a "when:" header',
  ["Operators-AdditionsRequireNumbersOrStrings"] = '"+" takes numbers or strings',
  ["OptionConditions-MustHaveExpressions"] = 'expected a value, found ">>"',
  ["SetStatements-MustHaveValues"] = 'expected a value, found ">>"',
  ["ShadowLines-MustHaveValidSourceLine"] = "there is no line with the id",
  ["ShadowLines-MustNotHaveExpressions"] = "can hold an {expression}",
  ["SmartVariables-MustNotContainLoops"] = "smart variables form a cycle",
  ["Variables-MustBeAbleToInferDefinition"] = "nothing tells the type of $",
}

describe("Yarn written by others #outside", function()
  -- What the runner made of each file in the folder, by name.
  local function run_all(name)
    local folder, runs = assert(os.getenv "TALEWICK_OUTSIDE", "TALEWICK_OUTSIDE is not set") .. "/yarn/" .. name, {}
    for file in lfs.dir(folder) do
      local stem = file:match "^(.*)%.yarn$"
      if stem then runs[stem] = scratch.talewick { "run", "spec/support/yarn_plan.lua", folder .. "/" .. file } end
    end
    assert.is_not_nil(next(runs), folder .. " has no Yarn")
    return runs
  end

  it("meets every plan", function()
    local failures = {}
    for name, ran in pairs(run_all "plans") do
      failures[name] = ran.status ~= 0 and ran.err or nil
    end
    assert.same({}, failures)
  end)

  it("is refused where it is invalid, each file for its own reason", function()
    local reasons = {}
    for name, ran in pairs(run_all "invalid") do
      local is_right = ran.status == 1 and REASONS[name] and ran.err:find(REASONS[name], 1, true)
      reasons[name] = is_right and REASONS[name] or ran.err
    end
    assert.same(REASONS, reasons)
  end)
end)
