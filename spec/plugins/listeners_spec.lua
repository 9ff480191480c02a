-- tw.on, tw.condition, and functions that take the game.
local causes = require "spec.plugins.causes"
local content = require "spec.support.content"
local memory = require "spec.support.memory"
local mods = require "spec.support.mods"
local stage = require "spec.support.stage"

describe("a plugin's listener", function()
  it("runs after the content's, in load order, however many there are", function()
    local function says(text) return ('tw.on("bell", function(game) game:say "%s" end)\n'):format(text) end
    local game = mods.start(
      { game = "events: [{ on: bell, do: [Game.] }]", open = "{ emit: bell }, After." },
      { ["b.lua"] = says "B", ["a.lua"] = says "A1" .. says "A2" }
    )
    assert.same({ "Game.", "A1", "A2", "B", "After." }, stage.said(game, "open"))
  end)

  it("gets the data of another plugin's event, across a save", function()
    local parts = { game = "events: [{ on: sold, do: [Ding.] }]", open = "{ custom: sell }, { emit: sold }" }
    local files = {
      ["a.lua"] = 'tw.command("sell", function(game) game:emit("sold", { price = 7 }) end)',
      ["b.lua"] = 'tw.on("sold", function(game, data) game:say("Price " .. tostring(data.price)) end)',
    }
    local game = mods.start(parts, files)
    stage.begin(game, "open")
    assert.same({ "Ding.", "Price 7", "Ding.", "Price nil" }, (select(2, mods.start(parts, files, { save = game:save() }))))
  end)

  it("hears a new game start and each room entered, but no load", function()
    local parts = { game = "start: { room: cell, intro: [Intro.] }", yard = "onEnter: [Own.]", open = "{ goto: yard }" }
    local plugin = [[
      tw.on("game:start", function(game) game:say "Start" end)
      tw.on("room:enter", function(game, data) game:say(data.room .. " " .. game:visits(data.room)) end)
    ]]
    local game, lines = mods.start(parts, plugin)
    assert.same({ { "Start", "Intro.", "cell 1" }, { "yard 1", "Own." } }, { lines, stage.said(game, "open") })
    assert.same({}, (select(2, mods.start(parts, plugin, { save = game:save() }))))
  end)

  it("hears the start of a story alone, and a host's own is heard too", function()
    local engine = assert(memory.engine { ["a.yarn"] = "title: Start\n---\nOne.\n===" })
    assert(engine:on("game:start", function(game) game:say "Zero." end))
    assert.same({ "Zero.", "One." }, (content.run(assert(engine:play "a.yarn"))))
  end)

  for fault, body in pairs { ["at once"] = 'game:set("x", 1)', ["in what it queued"] = 'game:play { { custom = "boom" }, "Never." }' } do
    it("is passed over by cancel when it fails " .. fault .. ", and the game's own list goes on", function()
      local game = mods.start({ open = "{ emit: bell }, { gain: key }, After." }, {
        ["a.lua"] = 'tw.command("boom", function() error "boom" end) tw.on("bell", function(game) ' .. body .. " end)",
        ["b.lua"] = 'tw.on("bell", function(game) game:say "B" end)',
      })
      local _, failure = stage.act(game, "open")
      assert.equal("a", failure.plugin)
      assert.same({ { "B", "After." }, {} }, { (content.answer(game, failure, "cancel")), game:state().flags })
    end)
  end

  it("that emits its own event for ever ends in an error, and the game goes on", function()
    local game = mods.start({ open = "{ emit: bell }", push = "Fine." }, 'tw.on("bell", function(game) game:emit "bell" game:emit "bell" end)')
    local _, failure = stage.act(game, "open")
    assert.equal("LimitExceeded", failure.code)
    assert.is_nil((select(2, content.answer(game, failure, "cancel"))))
    assert.same({ "Fine." }, stage.said(game, "push"))
  end)
end)

describe("a plugin's condition", function()
  local RICH = [[
    tw.command("earn", function(game) game.storage.gold = (game.storage.gold or 0) + 5 end)
    tw.condition("rich", { args = { least = "integer" }, run = function(game, args) return (game.storage.gold or 0) >= args.least end })
  ]]
  local TEST = "{ custom: rich, args: { least: 5 } }"

  it("decides a branch, a rule, an objective and what the host asks", function()
    local game = mods.start({
      game = ("objectives: { o: { title: Rich, done: %s } }\nrules: { on: [{ verb: look, a: door, if: %s, do: [Gilded.] }] }"):format(TEST, TEST),
      open = ("{ if: %s, then: [Rich.], else: [Poor.] }, { custom: earn }"):format(TEST),
    }, RICH)
    assert.is_false(game:holds { custom = "rich", args = { least = 1 } })
    local lines, _, events = stage.act(game, "open")
    assert.same({ { "Poor." }, "o" }, { lines, stage.first("objective", events).id })
    assert.same({ { "Rich." }, { "Gilded." } }, { stage.said(game, "open"), stage.said(game, "look") })
  end)

  it("is a function of Yarn and of a graph story", function()
    local graph = content.story({ first = content.set("is", { "rich", 6, call = true }, "say"), say = content.say "{is}" }, { is = true })
    local yarn = "title: Chat\n---\n<<earn>>\n{rich(5)} {rich(6)}\n==="
    local game = mods.start({ open = "{ story: Chat }, { story: first }", ["stories/a.yarn"] = yarn, ["stories/b.json"] = graph }, RICH)
    assert.same({ "True False", "no" }, stage.said(game, "open"))
  end)

  it("has its name and its arguments checked at load", function()
    assert.refused("condition-unknown", { name = "rihc", meant = "rich" }, mods.open({ open = "{ if: { custom: rihc }, then: [] }" }, RICH))
    assert.fails("InvalidDefinition", 'argument "least" must be an integer', mods.open({ open = "{ if: { custom: rich }, then: [] }" }, RICH))
  end)

  for cause, body in pairs {
    [{ "game-read-only", { what = "set" } }] = 'pcall(game.set, game, "x", 1)',
    [{ "game-read-only", { what = "say" } }] = 'game:say "x"',
    [{ "game-read-only", { what = "roll" } }] = 'game:roll "1d6"',
    [{ "game-read-only", { what = "write to its storage" } }] = "game.storage.x = 1",
    [{ "chance-forbidden" }] = "math.random(2)",
    ["stack overflow"] = 'game:holds { custom = "c" }',
  } do
    it("fails the list that asks it: " .. causes.name(cause), function()
      local game = mods.start({ open = "{ if: { custom: c }, then: [Yes.], else: [No.] }" }, 'tw.condition("c", function(game) ' .. body .. " end)")
      local lines, failure = stage.act(game, "open")
      assert.same({ {}, "mod", {} }, { lines, failure.plugin, game:state().flags })
      causes.expect(cause, failure)
    end)
  end

  it("is false, with one warning, when it fails where nothing could be retried", function()
    local game, _, _, events = mods.start({
      game = "objectives: { o: { title: T, done: { custom: c } } }\nscripts: [{ id: s, while: { custom: c }, do: [Never.] }]",
      cell = "hotspots: { door: { name: door }, safe: { name: safe, visible: { custom: c } } }",
      open = "Fine.",
    }, 'tw.condition("c", function() error "oops" end)')
    assert.same({ { "door", "cat" }, { "Fine." }, {} }, { stage.targets(game), stage.said(game, "open"), (stage.tick(game, 1000)) })
    local warnings = stage.only("warning", events)
    assert.fault("handler-failed", { kind = "condition", name = "c", cause = "oops" }, warnings[1])
    assert.same({ 1, "mod", 2 }, { #warnings, warnings[1].plugin, warnings[1].line })
  end)
end)

describe("a function that takes the game", function()
  local LOAD = 'tw.func("load", { game = true, params = { "number" }, run = function(game, more) return #game:inventory() + more end })'

  it("reads it for a story", function()
    local game = mods.start({ open = "{ story: Chat }", ["stories/a.yarn"] = "title: Chat\n---\n{load(2) + 0}\n===" }, LOAD)
    assert.same({ "3" }, stage.said(game, "open"))
  end)

  it("has its arguments checked when a graph story loads", function()
    local function open(...)
      return mods.open({ ["stories/a.json"] = content.story({ first = content.set("n", { call = true, "load", ... }) }, { n = 0 }) }, LOAD)
    end
    assert.refused("arity-mismatch", { name = "load", expected = 1, found = 2 }, open(1, 2))
    assert.refused("type-mismatch", { expected = "a number" }, open "x")
  end)

  it("is refused in a table", function() causes.fail("it needs a game", memory.render("{{ load(1) }}", nil, LOAD)) end)
end)
