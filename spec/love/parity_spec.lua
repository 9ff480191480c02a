local harness = require "spec.love.harness"
local scratch = require "spec.support.scratch"

local REPLAY = [[
  local game = assert(assert(talewick.new()):play("game", { seed = %q }))
  return dofile(root .. "/examples/hosts/replay.lua").run(game, (love.filesystem.read "script.txt"))]]

local function in_love(seed, script, mods)
  local game = harness.carry_library(harness.game(REPLAY:format(seed), { ["script.txt"] = script }))
  harness.shell('cp -r examples/lighthouse "$1/game" && if [[ $2 ]]; then cp -r "$2" "$1/mods"; fi', game, mods or "")
  return harness.start(harness.zip(game), {})
end

local function at_command_line(seed, script, mods)
  local arguments = { "play", "examples/lighthouse", "--script=-", "--format=jsonl", "--seed", seed, mods and "--plugins=" .. mods }
  local ran = scratch.talewick(arguments, { input = script })
  assert.same({ 0, "" }, { ran.status, ran.err })
  return ran.out
end

describe("LÖVE and the command line", function()
  it("give the same bytes for the whole of the lighthouse, from one seed and one script", function()
    local script = scratch.read "examples/lighthouse/walkthrough.txt"
    local expected = at_command_line("7", script)
    assert.contains('{"kind":"end"', expected)
    assert.equal(expected, in_love("7", script))
  end)

  it("give the same bytes for a mod's random shop, and others for another seed", function()
    local script, mods = "talk radio\ngo door\ngo path\ntalk fenn\n4\n", "examples/love/mods"
    local expected = at_command_line("tide", script, mods)
    assert.contains('"key":"open_shop"', expected)
    assert.equal(expected, in_love("tide", script, mods))
    assert.not_equal(expected, in_love("ebb", script, mods))
  end)
end)
