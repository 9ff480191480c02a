-- The naive search is the prover's judge, so it is itself held against games whose answers are plain.
local naive = require "spec.prove.naive"

local function search(files, claims)
  local project = claims or {}
  project.files, project.goals, project.nevers, project.entries = files, project.goals or {}, project.nevers or {}, project.entries or {}
  return assert(naive.search(project, 500))
end

local YARD = [[
hero: ann
characters: { ann: { name: Ann } }
verbs: [{ id: use, label: Use }]
items: { oar: { name: oar } }
start: { room: yard, inventory: [oar] }
scripts: [{ id: tide, loop: true, do: %s }]
rooms:
  - id: yard
    hotspots: { boat: { name: boat }, pool: { name: pool } }
    on:
      - { verb: use, a: boat, if: { has: oar }, do: [{ end: true }] }
      - { verb: use, a: pool, do: %s }
]]

local DROP = "{ if: high, then: [{ lose: oar }] }"

-- The game can be finished for as long as the oar is held.
local function yard(steps, at_pool, claims) return search({ ["game.yaml"] = YARD:format(steps, at_pool) }, claims) end

local function story(nodes, claims, plugin)
  local texts = { "title: Variables\n---\n<<declare $a = false>>\n<<declare $x = 0>>\n===\n" }
  for title, body in pairs(nodes) do
    texts[#texts + 1] = ("title: %s\ntracking: never\n---\n%s\n===\n"):format(title, body)
  end
  claims = claims or {}
  claims.entries = claims.entries or { { node = "Start" } }
  return search({ ["stories/story.yarn"] = table.concat(texts), ["plugins/mod.lua"] = plugin }, claims)
end

describe("the naive search", function()
  describe("of an adventure", function()
    it("acts while a script's line is open, but not between two commands", function()
      assert.equal("softlocks", yard('[{ wait: 500 }, { set: high }, "Splash.", { unset: high }]', "[" .. DROP .. "]").status)
      assert.equal("solved", yard("[{ wait: 500 }, { set: high }, { unset: high }]", "[" .. DROP .. "]").status)
    end)

    it("lets a script move during an action's line or wait", function()
      local steps = "[{ if: '!high', then: [{ wait: 500 }, { set: high }] }]"
      local function after(pause) return yard(steps, ("[{ if: '!high', then: [%s, %s] }]"):format(pause, DROP)).status end
      assert.same({ "softlocks", "softlocks", "solved" }, { after "Hm.", after "{ wait: 1000000000 }", after "{ sfx: drip }" })
    end)

    it("tests claims at a script's line, but not at an action's", function()
      local flash = '[{ set: high }, "Splash.", { unset: high }]'
      assert.same({ ["never 1"] = true }, yard(flash, "[Hm.]", { nevers = { 'flag("high")' } }).broken)
      assert.same({}, yard("[{ wait: 500 }]", flash, { nevers = { 'flag("high")' } }).broken)
    end)

    it("wants both the goals and the ending to stay within reach", function()
      local function status(at_pool, goal) return yard("[{ wait: 500 }]", at_pool, { goals = { goal } }).status end
      assert.equal("solved", status("[Hm.]", 'has("oar")'))
      assert.equal("unsolved", status("[Hm.]", 'not has("oar")'))
      assert.equal("softlocks", status("[{ lose: oar }]", "true"))
    end)
  end)

  describe("of a story", function()
    local TRAP = "-> Again\n    <<jump Trap>>"

    it("asks with no goal that every conversation can end", function()
      assert.equal("solved", story({ Start = "Hello." }).status)
      assert.equal("softlocks", story({ Start = "-> Leave\n-> Stay\n    <<jump Trap>>", Trap = TRAP }).status)
      assert.equal("unsolved", story({ Start = "<<jump Trap>>", Trap = TRAP }).status)
    end)

    it("carries state from one conversation to the next", function()
      assert.equal("softlocks", story({ Start = "<<if $a>>\n<<jump Trap>>\n<<endif>>\n<<set $a to true>>", Trap = TRAP }).status)
    end)

    it("wants each goal to stay within reach", function()
      local function status(...) return story({ Start = "<<set $a to true>>" }, { goals = { ... } }).status end
      assert.same({ "solved", "softlocks", "unsolved" }, { status "$a", status("$a", "not $a"), status("$a", "$x == 1") })
    end)

    it("tries every face of every die", function()
      local nevers = { "$x == 11", "$x == 23", "$x == 31" }
      local found = story({ Start = "<<set $x to dice(2) * 10 + dice(3)>>" }, { nevers = nevers })
      assert.same({ "broken", { ["never 1"] = true, ["never 2"] = true } }, { found.status, found.broken })
    end)

    it("runs a channel between the lines of another conversation", function()
      local nodes = { Start = "<<set $a to true>>\nHello.\n<<set $a to false>>", Bark = "<<if $a>>\n<<set $x to 1>>\n<<endif>>" }
      local function status(channel)
        return story(nodes, { entries = { { node = "Start" }, { node = "Bark", channel = channel } }, nevers = { "$x == 1" } }).status
      end
      assert.same({ "broken", "solved" }, { status "side", status(nil) })
    end)

    it("uses a verb at a line, with each value of its argument", function()
      local plugin = [[require("talewick").verb("turn", { args = { on = "boolean" }, writes = { variables = { "x" } },
        run = function(game, args) if args.on and game:variable "a" then game:set_variable("x", 1) end end })]]
      local function status(pause)
        return story({ Start = "<<set $a to true>>\n" .. pause .. "<<set $a to false>>" }, { nevers = { "$x == 1" } }, plugin).status
      end
      assert.same({ "broken", "solved" }, { status "Hello.\n", status "" })
    end)

    it("reaches neither an unavailable option nor one that a hook refuses", function()
      local plugin = 'require("talewick").before("choice", function(_, data) return data.text ~= "Barred" end)'
      local found = story({ Start = "-> Open #line:open\n-> Shut <<if $a>> #line:shut\n-> Barred #line:barred" }, {}, plugin)
      assert.same({ ["line:open"] = true, ["line:shut"] = true, ["line:barred"] = true }, found.offered)
      assert.same({ true }, { found.reached["option line:open"], found.reached["option line:shut"], found.reached["option line:barred"] })
    end)

    it("finds a failure behind a menu with no option to take", function()
      assert.equal("error", story({ Start = '-> Shut <<if $a>>\n    <<stop>>\n<<jump {"No" + "where"}>>' }).status)
    end)
  end)
end)
