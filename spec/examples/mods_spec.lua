-- The pack in examples/mods, on the lighthouse.
local scratch = require "spec.support.scratch"

local NAMES = { "crafting", "cove", "weight", "rebalance", "fight" }
local WALKTHROUGH = scratch.read "examples/lighthouse/walkthrough.txt"

local function play(names, input, ...)
  local words = { "play", "examples/lighthouse", "--script", "-", "--seed", "1", ... }
  for _, name in ipairs(names) do
    table.move({ "--plugins", "examples/mods/" .. name }, 1, 2, #words + 1, words)
  end
  local ran = scratch.talewick(words, { input = input })
  assert.equal(0, ran.status, ran.err)
  return ran
end

describe("the example mods", function()
  teardown(scratch.clean)

  for _, name in ipairs(NAMES) do
    it("pass the spec of " .. name, function()
      local ran = scratch.talewick({ "test" }, { cwd = "examples/mods/" .. name })
      assert.equal(0, ran.status, ran.out .. ran.err)
      assert.matches("[1-9] successes", ran.out)
    end)
  end

  it("are clean, alone and in the game", function()
    for _, words in ipairs { { "check", "examples/mods" }, { "check", "examples/lighthouse", "--plugins", "examples/mods" } } do
      assert.equal("", scratch.talewick(words).err)
    end
  end)

  it("let the walkthrough reach its end, in each language", function()
    for _, lang in ipairs { "en", "fr" } do
      local ran = play(NAMES, WALKTHROUGH, "--lang", lang)
      assert.same({ "", "The end." }, { ran.err, ran.out:match "The end%." })
    end
  end)

  for index, name in ipairs(NAMES) do
    it("keep a save whole while " .. name .. " is taken out and put back", function()
      local save, others = scratch.folder() .. "/save.json", { table.unpack(NAMES) }
      table.remove(others, index)
      if name == "crafting" then table.remove(others, 1) end
      local moves = "push crab\nchance 6\n1\n2\ngo door\ngo path\ngo steps\ntake wrack\ntake wrack\ncraft club\ntake wrack\ndrop club\ntake wrack\n"
      local before = play(NAMES, moves .. "go steps\nsave " .. save .. "\nstate", "--checkpoint", "wound", "--set", "weight.capacity=5")
      play(others, "look sea\nsave " .. save, "--load", save)
      local after = play(NAMES, "state\nlua @weight tw.settings.capacity", "--load", save)
      assert.contains("storage: weight=(club=1, driftwood=1)", after.out)
      assert.equal(before.out:match "\nroom: .*" .. "5\n", after.out:match "\nroom: .*")
    end)
  end

  it("let a player who saved in the cove go on without it", function()
    local save = scratch.folder() .. "/save.json"
    play(NAMES, "go door\ngo path\ngo steps\ntake pool\nsave " .. save, "--checkpoint", "wound")
    assert.contains("cove", play({}, "look\nsave " .. save, "--load", save).err)
    assert.contains("strand of kelp", play(NAMES, "inventory", "--load", save).out)
  end)
end)
