local harness = require "spec.love.harness"
local scratch = require "spec.support.scratch"

local START = 'local villager = dofile(root .. "/spec/love/inside/villager.lua") villager.start() '

local function home(files) return harness.home(files, "talewick-rpg") end

describe("examples/rpg #slow", function()
  local archive
  setup(function() archive = harness.pack "rpg" end)

  local function drive(code, at) return harness.drive(archive, START .. code, at or home()) end

  it(
    "has fewer than 400 lines, its story and its table included",
    function() assert.is_true(tonumber(harness.shell "find examples/rpg -type f -exec cat {} + | wc -l") < 400) end
  )

  it("is played to its end: loot pays for the lantern, and the guard opens the gate", function()
    local seen = drive [[
      local seen = { stopped_at = villager.walk_to(400, 20) }
      villager.visit "Guard"
      seen.refusal = villager.press "space"
      villager.press "space"
      villager.visit "Smith"
      villager.press "space" villager.press "space"
      seen.too_poor = villager.press "1"
      villager.visit "Chest"
      seen.loot = villager.press "space"
      villager.press "space"
      seen.emptied = villager.press "space"
      villager.visit "Smith"
      villager.press "space" villager.press "space"
      seen.bought = villager.press "1"
      villager.visit "Guard"
      villager.press "space" villager.press "space"
      seen.farewell = villager.press "space"
      seen.reached = villager.walk_to(400, 20)
      return seen]]
    assert.is_true(seen.stopped_at > 100 and seen.reached < 30)
    assert.contains("Nobody goes north without a lantern.", seen.refusal)
    assert.contains("1. Buy one for five gold.\n2. Not today.\nGold: 0", seen.too_poor)
    local gold, count, item = seen.loot:match "You find (%d) gold and (%d) (%a+)s%."
    for _, screen in ipairs { seen.loot, seen.emptied } do
      assert.contains(("Gold: %d    %s x%d"):format(gold, item, count), screen)
    end
    assert.contains(("Mind the glass.\nGold: %d    %s x%d    lantern"):format(gold - 5, item, count), seen.bought)
    assert.contains("The road is yours.", seen.farewell)
  end)

  it("saves in a menu to a file of its own, from which another run goes on", function()
    local at = home()
    local before = drive(
      [[
      villager.visit "Chest" villager.press "space"
      villager.visit "Smith" villager.press "space" villager.press "space"
      return villager.press "f5"]],
      at
    )
    assert.equal("village.sav\n", harness.shell('cd "$1" && ls *.sav saves 2>/dev/null || true', at.saves))
    local loaded, bought = table.unpack(drive('return { villager.press "f9", villager.press "1" }', at))
    assert.equal(before:match "^1%. Buy.-Gold: %d[^\n]*", (assert(loaded:match "^1%. Buy.-Gold: %d[^\n]*")))
    assert.contains("Mind the glass.", bought)
  end)
end)

describe("the guide to adding dialogue", function()
  -- For each step, the files as they then are.
  local function files_by_step()
    local steps, files = {}, { ["world.lua"] = scratch.read "examples/rpg/world.lua", ["conf.lua"] = scratch.read "examples/rpg/conf.lua" }
    for section in (scratch.read("docs/dialogue-guide.md"):gsub("\n## ", "\0")):gmatch "\0%d%. ([^\0]*)" do
      for before, block in section:gmatch "(.-)```%a+\n(.-)```" do
        local word, path = before:match "this%s+(%a+)%s+`([^`]+)`:%s*$"
        assert(word == "as" or word == "to", "this block does not say where it goes:\n" .. block)
        files[path] = (word == "to" and files[path] or "") .. block
      end
      steps[#steps + 1] = require("pl.tablex").copy(files)
    end
    return steps
  end

  local steps = files_by_step()

  it("ends with the files of the example", function()
    local example = {}
    for path in harness.shell("cd examples/rpg && find * -type f"):gmatch "[^\n]+" do
      example[path] = scratch.read("examples/rpg/" .. path)
    end
    assert.same(example, steps[#steps])
  end)

  it("gives a story in which check finds only the nodes that the game starts, and that can be proved", function()
    local checked = scratch.talewick { "check", "examples/rpg/game" }
    assert.contains(": 0 errors, 0 warnings,", checked.out)
    local entries = { "--entry", "Smith", "--entry", "Healer", "--entry", "Guard", "--entry", "GuardBark on guard" }
    assert.equal(0, scratch.talewick({ "prove", "examples/rpg/game", table.unpack(entries) }).status)
  end)

  -- What the player does after each step, and what is then on the screen.
  local TRIALS = {
    { 'villager.visit "Smith" return "[" .. villager.press "space" .. "]"', "[]" },
    { 'villager.visit "Smith" local said = villager.press "space" return said .. "|" .. villager.visit "Healer" .. "|"', "a lantern.||" },
    {
      'villager.visit "Healer" villager.press "space" villager.press "space" return villager.press "space"',
      "still have 2. Drink them slowly.\nGold: 0    potion x2",
    },
    {
      'villager.visit "Smith" villager.pass(1.5) villager.press "space" return (villager.screen():gsub("Dark out there", "No lantern, no road"))',
      "a lantern.\nGold: 0\nNo lantern, no road.",
    },
    { 'villager.visit "Chest" return villager.press "space"', "You find " },
    { 'villager.visit "Guard" return villager.press "space"', "Guard: Nobody goes north" },
    {
      'villager.visit "Healer" villager.press "space" villager.press "f5" villager.visit "Smith" return villager.press "f9"',
      "Osric: Nobody leaves",
    },
  }

  for number, files in ipairs(steps) do
    it(("gives a game that runs after step %d #slow"):format(number), function()
      local folder = harness.carry_library(scratch.folder(files))
      harness.shell('mkdir "$1/talewick" && cp -r lua/talewick/love lua/talewick/love.lua "$1/talewick"', folder)
      assert.contains(TRIALS[number][2], harness.drive(harness.zip(folder), START .. TRIALS[number][1], home()))
    end)
  end
end)
