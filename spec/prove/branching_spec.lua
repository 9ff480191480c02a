local content = require "spec.support.content"
local json = require "dkjson"
local scratch = require "spec.support.scratch"
local support = require "spec.prove.support"

local each, project, prove, replay = support.each, support.project, support.prove, support.replay

local END, JAM = "{ end: true }", "{ hide: door }"

-- The one softlock's script, which must lose the game under any seed.
local function losing_script(path)
  local report = prove(path)
  assert.same({ "softlocks", {}, 1 }, { report.status, report.limits, #report.softlocks })
  for seed = 1, 3 do
    assert.same(report.softlocks[1].state, (replay(path, report.softlocks[1].script, "--seed", tostring(seed))))
  end
  return report.softlocks[1].script, report
end

describe("a proof branches on", function()
  it("each list of a `random`", function()
    local push = "{ random: [[Creak.], [Groan.], [" .. JAM .. "]] }"
    assert.equal("chance 3\npush door\n", (losing_script(project { open = END, push = push })))
  end)

  it("chance in the opening", function()
    local game = "start: { room: cell, intro: [{ random: [[Fine.], [" .. JAM .. "]] }] }"
    assert.equal("restart 2\n", (losing_script(project { game = game, open = END })))
  end)

  it("each result of a minigame, and none", function()
    for result, test in pairs { skipped = "{ flag: minigame.cups, eq: skipped }", none = '"!minigame.cups"' } do
      local push = ("{ minigame: cups, then: [{ if: %s, then: [%s] }] }"):format(test, JAM)
      assert.equal("minigame " .. result .. "\npush door\n", (losing_script(project { open = END, push = push })))
    end
  end)

  it("each face of a plugin's dice, without sampling", function()
    local plugin = 'tw.command("force", { writes = { world = true }, run = function(game) if game:roll "2d6" == 12 then game:hide "door" end end })'
    local script, report = losing_script(project({ open = END, push = "{ custom: force }" }, plugin))
    assert.same({ "chance 6 6\npush door\n", true }, { script, report.exhaustive })
  end)

  it("a plugin's math.random", function()
    local plugin = 'tw.command("force", { writes = { world = true }, run = function(game) if math.random(7) == 5 then game:hide "door" end end })'
    assert.equal("chance 5\npush door\n", (losing_script(project({ open = END, push = "{ custom: force }" }, plugin))))
  end)

  it("what a plugin has stored", function()
    local plugin = [[tw.command("wear", { writes = { world = true }, run = function(game)
      game.storage.worn = (game.storage.worn or 0) + 1
      if game.storage.worn == 3 then game:hide "door" end
    end })]]
    assert.equal(("push door\n"):rep(3), (losing_script(project({ open = END, push = "{ custom: wear }" }, plugin))))
  end)

  it("each outcome of a plugin's question", function()
    local plugin = [[tw.command("bargain", { writes = { world = true },
      run = function(game) return game:ask("deal", {}, { "refuse", "sign" }) end,
      resume = function(game, _, reply) if reply.outcome == "sign" then game:hide "door" end end })]]
    local script, report = losing_script(project({ open = END, push = "{ custom: bargain }" }, plugin))
    assert.same({ "push door\noutcome sign\n", false }, { script, report.exhaustive })
  end)

  it("each row of a question whose answers name one", function()
    local plugin = [[tw.command("pick", { writes = { world = true },
      run = function(game)
        return game:ask("doors", { rows = { "left", "middle", "right" }, answers = { selected = { result = "row" } } }, { "selected" })
      end,
      resume = function(game, _, reply) if reply.results.row == 3 then game:hide "door" end end })]]
    assert.equal("push door\noutcome selected row=3\n", (losing_script(project({ open = END, push = "{ custom: pick }" }, plugin))))
  end)

  it("each step of a background script", function()
    local game = "scripts: [{ id: tide, do: [{ wait: 60000 }, { set: rising }, { wait: 60000 }, { set: flooded }] }]"
    assert.equal("hurry tide\nhurry tide\n", (losing_script(project { game = game, open = '{ if: "!flooded", then: [' .. END .. "] }" })))
  end)

  it("each stop of a route", function()
    local report = prove(project {
      game = "scripts: [{ id: prowl, route: { who: cat, from: cell, steps: [{ id: out, exit: flap }] } }]",
      cell = "exits: { flap: { to: yard, verbs: [pull] } }",
      open = "{ if: { actorIn: [cat, yard] }, then: [" .. END .. "] }",
    })
    assert.matches("^hurry prowl\n.*open door\n$", report.witness.script)
  end)

  it("signals from outside, journeys, and the other player", function()
    local report = prove(project {
      game = [[
        players: { ids: [ann, bob] }
        reality: { signals: [{ id: knock }] }
        events: [{ on: knock, do: [{ unlock: yard }] }]
        map: { places: { yard: { room: yard } } }
      ]],
      yard = "on: [{ verb: use, a: rope, b: gate, if: { player: bob }, do: [" .. END .. "] }]",
    })
    local inputs = {}
    for line in report.witness.script:gmatch "[^\n]+" do
      inputs[#inputs + 1] = line
    end
    table.sort(inputs)
    assert.same({ "give rope to bob", "signal knock", "switch bob", "travel yard", "use rope with gate" }, inputs)
  end)

  it("each line of a Yarn group that chance may pick", function()
    local story = "title: Start\n---\n-> Dig <<once>>\n    => Gold!\n    => The roof falls in.\n        <<jump Buried>>\n===\n"
      .. "title: Buried\n---\n-> Shout\n<<jump Buried>>\n===\n"
    assert.equal("chance 2\n# Dig\n1\n", (losing_script(support.yarn(story))))
  end)

  it("the outcomes of an action that the host answers, and results on each side of what they are compared with", function()
    local path = scratch.folder {
      ["story.json"] = json.encode(content.story({
        first = {
          kind = "command",
          commandRef = "haggle",
          arguments = {},
          outcomes = { Paid = { continuation = content.to "test", resultBindings = { price = "price" } }, Left = { continuation = content.to() } },
        },
        test = { kind = "condition", condition = content.expression { "==", "$price", 37 }, ["then"] = content.to "stuck", ["else"] = content.to() },
        stuck = { kind = "choice", options = { content.option("wait", "stuck") } },
      }, { price = 0 }, {
        haggle = {
          key = "haggle",
          inputs = {},
          outcomes = {
            Paid = { name = "Paid", results = { price = { name = "price", valueType = { kind = "integer" } } } },
            Left = { name = "Left" },
          },
        },
      })),
    } .. "/story.json"
    local script, report = losing_script(path)
    assert.equal("outcome Paid price=37\n", script)
    assert.matches('the result "price" of "haggle" has no bounds', report.sampled[1].reason)
  end)

  it("a story that an adventure starts", function()
    local story = "title: Guard\n---\n-> Bribe\n    <<take_item rope>>\n-> Leave\n===\n"
    local path = project { push = "{ story: Guard }", open = "{ if: { has: rope }, then: [" .. END .. "] }", ["stories/guard.yarn"] = story }
    assert.equal("push door\n# Bribe\n1\n", (losing_script(path)))
  end)
end)

describe("a proof says that it sampled", function()
  local function sampled(path)
    local report = prove(path)
    assert.same({ "sampled", false, 3 }, { report.status, report.exhaustive, report.exit })
    assert.contains("as far as the samples show", scratch.talewick({ "prove", path }).out)
    assert.is_number(report.sampled[1].line)
    return table.concat(each("reason", report.sampled), "\n")
  end

  local function by_plugin(code)
    return sampled(project({ open = END, take = "{ gain: key }", push = "{ custom: try }" }, 'tw.command("try", function(game) ' .. code .. " end)"))
  end

  it("a plugin's draws", function() assert.matches("a draw from a table", by_plugin 'game:draw "table.shop"') end)

  it("a wide random number", function() assert.matches("a random number with 1000000 values", by_plugin "math.random(1000000)") end)

  it("more dice than it can try", function() assert.matches("chance can go more than 8000 ways", by_plugin 'game:roll "10d10"') end)

  it("the order of a bag that a plugin lists", function() assert.matches("one order only", by_plugin "game:inventory()") end)

  it("a Yarn group in which one member may wait without end", function()
    local story = "title: Start\n---\n<<declare $wet = false>>\n=> Dry.\n=> Rain. <<if $wet>>\n    <<set $wet to false>>\n"
      .. "-> Pray\n    <<set $wet to true>>\n-> Wait\n-> Leave <<if not $wet>>\n    <<stop>>\n<<jump Start>>\n===\n"
    assert.matches("seen 4 times or more", sampled(support.yarn(story)))
  end)

  it("and calls a softlock certain only if no sample lies ahead of it", function()
    local plugin = [[tw.command("try", { writes = { flags = { "jammed" } }, run = function(game)
      if math.random(1000000) == 777 then game:set("jammed", false) end
    end })]]
    local function report(jam)
      return prove(project({ open = '{ if: "!jammed", then: [' .. END .. "] }", take = jam, push = "{ custom: try }" }, plugin))
    end
    local doubtful, certain = report "{ set: jammed }", report(JAM)
    assert.same({ "sampled", 3, { true } }, { doubtful.status, doubtful.exit, each("is_doubtful", doubtful.softlocks) })
    assert.same({ "softlocks", 1, {} }, { certain.status, certain.exit, each("is_doubtful", certain.softlocks) })
  end)

  it("and does not call a game unsolved whose ending a sample may have missed", function()
    local plugin = 'tw.command("try", { writes = { flags = { "won" } }, run = function(game) game:set("won", math.random(1000000) == 777) end })'
    local report = prove(project({ open = "{ if: won, then: [" .. END .. "] }", push = "{ custom: try }" }, plugin))
    assert.same({ "sampled", 3, "warning" }, { report.status, report.exit, report.diagnostics[1].severity })
  end)

  it("nothing, of a question whose answers ask for no result", function()
    local plugin = [[tw.command("try", { run = function(game) return game:ask("nod", { answers = { yes = { text = "Yes" } } }, { "yes" }) end,
      resume = function() end })]]
    assert.equal("solved", prove(project({ open = END, push = "{ custom: try }" }, plugin)).status)
  end)

  it("nothing, where chance only picks words", function()
    local report = prove(project { open = END, push = '"{draw:table.oracle}", { random: [[One.], [Two.]] }' })
    assert.same({ true, 2 }, { report.exhaustive, report.states })
  end)
end)

describe("a proof of a plugin that keeps state outside its storage", function()
  it("fails, since that state cannot be seen", function()
    local report =
      prove(project({ open = END, push = "{ custom: count }" }, 'local count = 0\ntw.command("count", function() count = count + 1 end)'))
    assert.equal("error", report.status)
    assert.matches("count", report.errors[1].message)
  end)
end)
