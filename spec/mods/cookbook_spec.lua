-- Each recipe of docs/cookbook.md is made into a mod, and played.
local scratch = require "spec.support.scratch"

-- What to type after the intro, what must then be printed, and more options.
local TRIALS = {
  ["rename an item"] = { "inventory", "You carry: walkie-talkie" },
  ["rewrite a rule"] = { "take kettle", "One quick cup." },
  ["remove a rule"] = { "take kettle", "(fallback:take)", "--trace" },
  ["reword one line"] = { "", "Nell: What could go wrong?" },
  ["add a room"] = { "go trapdoor", "== The cellar ==" },
  ["money that stacks"] = { "look penny\ninventory", "I have 12.\nYou carry: radio, penny ×12" },
  ["add to a random list"] = { "pull calendar", ", stay in bed." },
  ["change many things at once"] = { "inventory", "You carry: damp radio" },
  ["forbid something"] = { "take kettle", "I'm not allowed near the stove." },
  ["react when something happens"] = { "open tin\ntake rail", "[toast: Things found: 2]" },
  ["give something to players who join with an old save"] = { "inventory", "radio, tea towel" },
  ["wrap a command"] = { "take rail\ninventory", "Finders keepers.\nNell: The washing-up can drip.\nYou carry: radio, tea towel" },
  ["a command that the player types"] = { "take rail\nsniff tea towel", "The tea towel smells of fog." },
  ["a setting, and texts in two languages"] = { "cheer", "2 hourras !", "--lang", "fr", "--set", "mymod.cheers=2" },
  ["add to another mod"] = { "take rail\ncraft flag", "There: one signal flag.", "--plugins", "examples/mods/crafting" },
  ["see what my mod is doing"] = { "", 'init.lua:2: { a = "radio", verb = "talk" }' },
}

describe("the cookbook shows how to", function()
  teardown(scratch.clean)

  for section in (scratch.read "docs/cookbook.md":gsub("\n## ", "\0")):gmatch "\0([^\0]*)" do
    local wish = section:match "^I want ([^\n]*)":gsub("^to ", "")
    it(wish, function()
      local trial, files = TRIALS[wish], {}
      for language, text in section:gmatch "```(%a+)\n(.-)```" do
        files["mymod/" .. (language == "json" and "plugin.json" or text:match "^%S+ (%S+)")] = text
      end
      local words = { "play", "examples/lighthouse", "--seed", "1", "--script", "-", "--plugins", scratch.folder(files), table.unpack(trial, 3) }
      local ran = scratch.talewick(words, { input = "talk radio\n" .. trial[1] })
      assert.equal(0, ran.status, ran.err)
      assert.contains(trial[2], ran.out .. ran.err)
      assert.is_nil(ran.err:find "warning" or ran.err:find "error", ran.err)
    end)
  end
end)
