local scratch = require "spec.support.scratch"
local support = require "spec.prove.support"

local project, prove, replay = support.project, support.prove, support.replay

local END = "{ end: true }"
local JAM_IF_DARK = "{ if: dark, then: [{ hide: door }] }"

local function losing_script(parts)
  parts.open = END
  local path = project(parts)
  local report = prove(path)
  assert.same({ "softlocks", true }, { report.status, report.exhaustive })
  assert.same(report.softlocks[1].state, (replay(path, report.softlocks[1].script)))
  return report.softlocks[1].script
end

local function looping(steps) return "scripts: [{ id: cloud, loop: true, do: [{ wait: 1000 }, " .. steps .. "] }]" end

describe("a proof lets the player act", function()
  it("while a script's line is shown", function()
    local script = losing_script { game = looping "{ set: dark }, A cloud passes., { unset: dark }", push = JAM_IF_DARK }
    assert.equal("hold 1\nhurry cloud\npush door\n", script)
  end)

  it("while a script waits in the middle of one step", function()
    local game = looping '{ if: "!never", then: [{ wait: 50 }, { set: dark }, { wait: 50 }, { unset: dark }] }'
    assert.equal("hurry cloud\nhurry cloud\npush door\n", losing_script { game = game, push = JAM_IF_DARK })
  end)

  it("between two steps of a script, once a busy game has held it there", function()
    local game = looping '{ if: "!never", then: [{ wait: 50 }, { set: dark }] }, { unset: dark }'
    assert.matches("hold 1\n.*hurry cloud\nrelease\n", losing_script { game = game, push = JAM_IF_DARK })
  end)

  it("at no moment that the engine does not offer", function()
    assert.equal("solved", prove(project { game = looping "{ set: dark }, { unset: dark }", open = END, push = JAM_IF_DARK }).status)
  end)
end)

describe("a proof lets a route move in the middle of an action", function()
  local function parts(push)
    return {
      game = "scripts: [{ id: prowl, route: { who: cat, from: cell, steps: [{ id: out, exit: flap }] } }]",
      cell = "exits: { flap: { to: yard, verbs: [pull] } }",
      yard = "exits: { flap: { to: cell, verbs: [pull] } }",
      open = END,
      push = push,
    }
  end
  local CHECK_TWICE = "{ if: { actorIn: [cat, cell] }, then: [%s, { if: { actorIn: [cat, yard] }, then: [{ hide: door }] }] }"

  it("while a line is shown", function()
    assert.equal("hold 1\npush door\nhurry prowl\n", losing_script(parts(CHECK_TWICE:format "Here, puss.")))
  end)

  it("while a line is shown that depends on what nothing else reads", function()
    local game = parts(CHECK_TWICE:format "{ if: chatty, then: [Nice cat.] }")
    game.take = "{ set: chatty }"
    assert.matches("^take door\n", losing_script(game))
  end)

  it("but not during a cutscene, which holds it still", function()
    assert.equal("solved", prove(project(parts(CHECK_TWICE:format "{ cutscene: [Hush.] }"))).status)
  end)
end)

describe("a proof lets a story's verb be typed", function()
  local function story(body)
    return scratch.folder {
      ["stories/story.yarn"] = "title: Start\n---\n<<declare $armed = false>>\n<<declare $hurt = false>>\n" .. body .. "\n===\n",
      ["plugins/mod.lua"] = [[require("talewick").verb("poke", { writes = { variables = { "hurt" } }, run = function(game)
        if game:variable "armed" then game:set_variable("hurt", true) end
      end })]],
    }
  end

  it("while a line is shown", function()
    local report = prove(story "<<set $armed to true>>\nCareful.\n<<set $armed to false>>", "--never", "$hurt")
    assert.same({ "broken", "hold 1\nrestart \npoke\nrelease\n" }, { report.status, report.broken[1].script })
  end)

  it("while a choice is open, which goes on offering what it did", function()
    local body = "<<declare $limping = false>>\n<<set $armed to true>>\n-> Run <<if not $hurt>>\n    <<set $limping to $hurt>>\n-> Stay"
    assert.equal("broken", prove(story(body), "--never", "$limping").status)
  end)
end)
