local causes = require "spec.plugins.causes"
local content = require "spec.support.content"
local scratch = require "spec.support.scratch"
require "talewick"
local testing = require "talewick.testing"

local PLUGIN = [[
local tw = require "talewick"
local calls = 0
tw.command("heal", { args = { amount = "integer" }, writes = { flags = { "hp" }, variables = { "gold" } }, run = function(game, args)
  game:set("hp", game:get "hp" + args.amount)
  game:set_variable("gold", game:variable "gold" - 1)
  game:say("doctor", "Better, with " .. game:name "pin" .. "?")
end })
tw.action("loot", function(game) return "Found", { gems = { "ruby", "jet" }, roll = game:roll "1d1000", cursed = false } end)
tw.action("riddle", {
  run = function(game) return game:ask("riddle", {}, { "guess" }) end,
  resume = function(game, _, reply) return assert(reply.results.word, "no word"), { language = game:language() } end,
})
tw.command("count", function() calls = calls + 1 end)
tw.command("peek", function(game) game:say(game.storage.odd[5] .. game.storage.text) end)
tw.on("bell", function(game, data) game.storage.rung = data.times end)
tw.on("game:start", function(game) game.storage.begun = "{" game:say "Welcome." end)
tw.condition("above", function(game, args) return game:get "hp" > args.least end)
tw.filter("wrap", function(text, left, count) return left:rep(count) .. text end)
tw.migrate("2.0", function(storage) storage.new, storage.old = storage.old, nil end)
]]

describe("the test helper, for a mod of a real game,", function()
  teardown(scratch.clean)

  it("sets the state during a busy opening, and follows its guide", function()
    local test = testing.start { plugins = {}, game = "examples/lighthouse", inventory = { "key" }, flags = { lit = true } }
    assert.equal("radio", test.game:view().guide.target)
    local result = test:run("skill_check", { difficulty = 1 })
    assert.same({ "Passed", { "radio", "key" }, true }, { result.outcome, result.state.inventory, result.state.flags.lit })
  end)

  it("sets the state while the opening waits on a choice", function()
    local game = content.game()
    game.start.intro = { { choice = { { text = "Go", ["do"] = { "{flag:mood}" } } } } }
    assert.equal("grim", testing.start({ plugins = {}, game = game, flags = { mood = "grim" } }):answer(1).lines[2])
  end)

  it("begins at a checkpoint", function()
    assert.equal("lamp", testing.start({ plugins = {}, game = "examples/lighthouse", checkpoint = "supplied" }).opening.state.room)
  end)

  it("finds what a mod depends on, beside it and in the game, and loads nothing else", function()
    local folder = scratch.folder {
      ["top/plugin.json"] = '{ "name": "top", "depends": ["middle"] }',
      ["top/init.lua"] = "",
      ["middle-1.0/plugin.json"] = '{ "name": "middle", "depends": ["recite"] }',
      ["middle-1.0/init.lua"] = "",
      ["broken.lua"] = "error 'not this one'",
    }
    local listed = testing.start({ plugins = { folder .. "/top" }, game = "examples/lighthouse" }).engine:plugins()
    assert.same({ "recite", "middle", "top" }, { listed[#listed - 2].name, listed[#listed - 1].name, listed[#listed].name })
  end)
end)

describe("the test helper", function()
  local folder = scratch.folder { ["kit/init.lua"] = PLUGIN, ["kit/content.yaml"] = "items: { rod: { name: rod } }", ["bad.lua"] = "error 'no'" }

  local function start(options)
    options = options or {}
    options.plugins = { folder .. "/kit" }
    return testing.start(options)
  end

  it("runs a command on the given state, and gives its events, lines and state", function()
    local test = start {
      items = { pin = { name = "a pin" } },
      characters = { "doctor" },
      inventory = { "rope", "rod", "pin" },
      flags = { hp = 1 },
      variables = { gold = 5, luck = 0.5, title = "Dr" },
    }
    local result = test:run("heal", { amount = 2 })
    assert.same({ { "Welcome." }, { "Better, with a pin?" }, "doctor" }, { test.opening.lines, result.lines, result.events[1].speaker })
    assert.same({ { hp = 3 }, { gold = 4, luck = 0.5, title = "Dr" } }, { result.state.flags, result.state.variables })
    assert.same({ "rope", "rod", "pin" }, result.state.inventory)
    assert.same({}, { result.outcome, result.results, result.error, result.question })
  end)

  it("gives an action's outcome and results, by the seed, and none for the next input", function()
    local test = start()
    local result, roll = test:run "loot", start():run("loot").results.roll
    assert.same({ "Found", { gems = { "ruby", "jet" }, roll = roll, cursed = false }, {} }, { result.outcome, result.results, result.state.flags })
    assert.not_equal(roll, start({ seed = 2 }):run("loot").results.roll)
    assert.is_nil(test:play({ "Hm." }).outcome)
  end)

  it("keeps a question open across a refusal, a save and a failure", function()
    local test = start { lang = "fr" }
    assert.equal("riddle", test:run("riddle").question.key)
    assert.equal("Refused", test:run("loot").error.code)
    assert.is_true(test:save_and_load().question.resumed)
    local result = test:answer("guess", { word = "Piano" })
    assert.same({ "Piano", { language = "fr" } }, { result.outcome, result.results })
    assert.error_matches(function() test:answer "guess" end, "no question")
    test:run "riddle"
    causes.expect("no word", test:answer("guess").error)
    causes.expect("no word", test:answer("retry").error)
    assert.equal("Found", test:run("loot").outcome)
  end)

  it("sets and reads storage, and has an earlier version's migrated", function()
    local storage = { odd = { [5] = "five", [0] = 0.1 }, text = '"}\\é', list = { 1, { a = true } }, old = 1 }
    local result = start({ storage = { kit = storage } }):run "peek"
    assert.same({ { 'five"}\\é' }, { kit = storage } }, { result.lines, result.storage })
    assert.same({ new = 1 }, start({ storage = { kit = { old = 1 } }, versions = { kit = "1.0" } }):look().storage.kit)
    assert.error_matches(function() start { storage = { coins = 1 } } end, 'none is called "coins"')
  end)

  it("runs a listener, a condition and a filter", function()
    local test = start { flags = { hp = 3 } }
    assert.equal(2, test:emit("bell", { times = 2 }).storage.kit.rung)
    assert.same({ true, false }, { test:holds("above", { least = 2 }), (test:holds("above", { least = 3 })) })
    causes.expect("attempt to compare", (select(2, test:holds("above", {}))))
    assert.equal("<<it's #{a} \\", test:filter("wrap", "it's #{a} \\", "<", 2))
    assert.refused("name-unknown", { kind = "filter", meant = "wrap" }, test:render "{{ 1|wrab }}")
  end)

  it("reports wrong arguments, an unknown command and unsaved state", function()
    local test = start()
    assert.contains('"amount" must be an integer', test:run("heal", { amount = "x" }).error.message)
    assert.fault("handler-missing", { name = "hael", meant = "heal" }, test:run("hael").error)
    causes.expect("it changed `calls`", test:run("count").error)
  end)

  it("raises for a broken plugin, an unknown option, or no plugin to test", function()
    assert.contains("bad.lua:1:1: error:", select(2, pcall(testing.start, { plugins = { folder .. "/bad.lua" } })))
    assert.error_matches(function() start { flag = {} } end, 'unknown option "flag"')
    assert.error_matches(function() testing.start() end, "no plugin.json above")
  end)

  it("plays a whole game, from a path or a definition, and a story within one", function()
    assert.same({ "rope" }, start({ game = "examples/well" }):act("use", "rope", "hook").state.used)
    local test = start { game = content.door { "Creak." }, files = { ["stories/a.yarn"] = "title: Chat\n---\n-> A\n-> B\n    Bee.\n===\n" } }
    assert.same({ "Creak." }, test:act("open", "door").lines)
    assert.equal("choice", test:story("Chat").question.kind)
    assert.same({ "Bee." }, test:answer(2).lines)
  end)

  local SCRIPT = [[
    require "talewick"
    local test = require("talewick.testing").start {
      plugins = { ... }, inventory = { "pin" }, characters = { "doctor" },
      flags = { hp = 1 }, variables = { gold = 2 }, storage = { kit = { n = 3 } },
    }
    local result = test:run("heal", { amount = 2 })
    test:run "riddle"
    test:save_and_load()
    print(result.lines[1], result.state.flags.hp, result.storage.kit.n, test:answer("guess", { word = "A" }).outcome, (test:filter("roman", 4)))
  ]]

  for name, words in pairs {
    ["talewick run"] = { scratch.BUILD .. "/talewick", "run" },
    ["Lua 5.4"] = { "env", "LUA_CPATH_5_4=build/release/lua/5.4/?.so;;", "lua5.4" },
    LuaJIT = { "env", "LUA_CPATH=build/release/lua/5.1/?.so;;", "luajit" },
  } do
    it("works under " .. name, function()
      table.move({ scratch.write(folder .. "/script.lua", SCRIPT), folder .. "/kit" }, 1, 2, #words + 1, words)
      assert.same({ status = 0, out = "Better, with pin?\t3\t3\tA\tIV\n", err = "" }, scratch.execute(words))
    end)
  end
end)
