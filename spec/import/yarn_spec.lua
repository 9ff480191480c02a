local content = require "spec.support.content"
local scratch = require "spec.support.scratch"
local tw = require "talewick"

local STORY = [[
title: Start
---
<<enum Mood>>
<<case Calm>>
<<case Cross>>
<<endenum>>
<<declare $mood = Mood.Calm>>
<<declare $debt = -2>>
<<declare $is_poor = $debt < 0 xor false>>
Ann: Back for visit {visited_count("Start") + 1}\: {floor($debt / 4)} \[sic\].
<<detour Well>>
-> Pay {-$debt}. <<if $is_poor>>
    <<set $debt += 1>>
-> Sulk. <<once if $mood == .Calm>>
    <<set $mood to .Cross>>
-> Dig.
    <<give_item coin>>
    <<if outcome() == "Received">>
        A coin.
    <<elseif has("coin") and visited("Well")>>
        Only mud.
    <<else>>
        Never.
    <<endif>>
-> Leave.
    <<stop>>
<<jump Start>>
===
title: Well
---
<<once>>
    The well is deep.
    <<return>>
<<endonce>>
It still is. <<if $mood == .Cross>>
===
]]

local function import(text, ...)
  local folder = scratch.folder { ["in.yarn"] = text, ["out.json"] = "earlier" }
  return scratch.talewick({ "import", "yarn", "in.yarn", "--output", "out.json", "--force", ... }, { cwd = folder }), folder
end

-- The lines, with their speakers, and the available options of a random play.
local function transcript(path, seed)
  local game, seen = assert(assert(tw.new()):play(path, { seed = 1 })), {}
  math.randomseed(seed)
  for _ = 1, 12 do
    local _, choice, events = content.run(game)
    for _, event in ipairs(events) do
      seen[#seen + 1] = event.text and (event.name or "") .. "|" .. event.text
    end
    if not choice then break end
    local numbers = {}
    for number, option in ipairs(choice.options) do
      if option.enabled then
        numbers[#numbers + 1], seen[#seen + 1] = number, option.text
      end
    end
    assert(game:answer(choice.ticket, numbers[math.random(#numbers)]))
  end
  return seen, game:state().inventory
end

-- A line whose value is a sum of 2 ^ `count` ones.
local function doubling(count)
  local lines = { "{$a" .. count .. "}", "<<declare $a0 = 1>>" }
  for index = 1, count do
    lines[#lines + 1] = ("<<declare $a%d = $a%d + $a%d>>"):format(index, index - 1, index - 1)
  end
  return table.concat(lines, "\n")
end

describe("talewick import yarn", function()
  it("writes a story graph that plays as the Yarn does, and always the same bytes", function()
    local ran, folder = import(STORY)
    assert.equal(0, ran.status, ran.err)
    for seed = 1, 20 do
      assert.same({ transcript(folder .. "/in.yarn", seed) }, { transcript(folder .. "/out.json", seed) })
    end
    assert.equal("Ann|Back for visit 1: -1 [sic].", transcript(folder .. "/out.json", 1)[1])
    assert.equal(scratch.read(folder .. "/out.json"), scratch.talewick({ "import", "yarn", folder .. "/in.yarn" }).out)
  end)

  it("makes a host's command an action", function()
    local _, folder = import "title: A\n---\n<<fade out 2>>\n==="
    local _, action = content.run(assert(assert(tw.new()):play(folder .. "/out.json")))
    assert.same({ "fade", { text = "out 2" }, { "Done" } }, { action.key, action.args, action.outcomes })
  end)

  it("copies smart variables into the expressions that use them", function()
    local _, folder = import("title: A\n---\n" .. doubling(8) .. "\n===")
    assert.same({ "|256" }, (transcript(folder .. "/out.json", 1)))
  end)

  for words, body in pairs {
    ["3:1: error: a story graph cannot hold markup"] = "[b]x[/b]",
    ["a line group or a node group"] = "=> x",
    ["3:6: error: a story graph cannot hold this use of round"] = "<<if round(1.5) > 1>>\n<<endif>>",
    ["a computed or unknown target"] = '<<jump {"A"}>>',
    ["3:1: error: a story graph cannot hold this call of give_item"] = "<<give_item potion 3>>",
    ["this use of draw"] = '{draw("table.shop", "sign")}',
    ["this use of count"] = '{count("potion")}',
    ["this call of sparkle"] = "<<sparkle>>",
    ["in.yarn:4:1: error: a story graph cannot hold this call of give_item"] = "Hello.\n<<give_item>>\nBye.",
    ["in.yarn:5:1: error: this gives a story that does not load: the document nests"] = "-> a\n  b\n  {" .. ("1+"):rep(90) .. "1}",
    ["in.yarn:3:2: error: a story graph cannot hold more than 10000 uses of smart variables"] = doubling(40),
    ["expected a value"] = "<<set $x = >>",
  } do
    it("refuses, and leaves the output alone: " .. words, function()
      local ran, folder = import("title: A\n---\n" .. body .. "\n===")
      assert.same({ 1, "earlier" }, { ran.status, scratch.read(folder .. "/out.json") })
      assert.contains(words, ran.err)
    end)
  end

  it("takes no option that is for tables", function() assert.equal(2, import(STORY, "--prefix=a").status) end)
end)
