-- What a handler reaches through `game`: rooms, stories and lists of commands; and what its errors tell.
local causes = require "spec.plugins.causes"
local content = require "spec.support.content"
local json = require "dkjson"
local mods = require "spec.support.mods"
local stage = require "spec.support.stage"

local WORLD = {
  game = "map: { places: { far: { room: yard } } }\nscripts: [{ id: drip, manual: true, do: [Drip.] }]",
  cell = "props: { lamp: { name: lamp, states: { dark: a, lit: b } } }\ntalk: { cat: [{ topic: Hi, do: [] }] }",
  yard = "onEnter: [Yard.]",
  open = "{ custom: c }, After.",
  ["stories/a.yarn"] = "title: Chat\n---\nOne.\nTwo.\n===",
}

local function command(body, writes) return ('tw.command("c", { writes = { %s }, run = function(game)\n%s\nend })'):format(writes or "", body) end

local function run(body, writes)
  local game = mods.start(WORLD, command(body, writes))
  return game, stage.act(game, "open")
end

local function said(...) return (select(2, run(...))) end
local function failure_of(...) return (select(3, run(...))) end

describe("a handler's game", function()
  it("reads the room, the player, the bag and the world", function()
    local reads = 'game:room(), game:player(), game:visits "cell", game:visits "yard", game:where "cat", game:where "ann", game:prop "lamp", '
      .. 'tostring(game:is_visible "door"), game:inventory()[1], tostring(game:is_used "rope"), game:language(), '
      .. 'tostring(game:holds { has = "rope" })'
    assert.equal("cell ann 1 0 cell cell dark true rope false en true", said("game:say(table.concat({ " .. reads .. ' }, " "))')[1])
  end)

  it("writes the world and the used marks that it has declared", function()
    local game = run('game:set_prop("lamp", "lit") game:hide "door" game:unlock "far" game:mark_used "rope"', "world = true, inventory = true")
    local state = game:state()
    assert.same(
      { { ["cell.lamp"] = "lit" }, { "far" }, { "rope" }, { "lamp", "cat" } },
      { state.props, state.unlocked, state.used, stage.targets(game) }
    )
  end)

  it("undoes it all at a write to the world that it has not declared", function()
    local game, _, failure = run('game:gain "key" pcall(game.hide, game, "door")', "inventory = true")
    causes.expect({ "write-undeclared", { declaration = "world = true" } }, failure)
    assert.same({ { "rope" }, true }, { game:state().inventory, stage.seen(game, "targets", "door") ~= nil })
  end)

  it("plays a story, a journey and a list, in the order queued, before its caller goes on", function()
    local game, lines = run 'game:story "Chat" game:say "Go." game:go "yard" game:play { "Here.", { gain = "key" } }'
    assert.same(
      { { "One.", "Two.", "Go.", "Yard.", "Here.", "After." }, "yard", { "rope", "key" } },
      { lines, game:state().room, game:state().inventory }
    )
  end)

  for cause, body in pairs {
    [{ "name-unknown", { kind = "story entry", name = "Chad", meant = "Chat" } }] = 'game:story "Chad"',
    [{ "name-unknown", { kind = "room", name = "yrad", meant = "yard" } }] = 'game:go "yrad"',
    [{ "name-unknown", { kind = "command", name = "gian", meant = "gain" } }] = 'game:play { { gian = "key" } }',
    [{ "argument-wrong", { method = "play", expected = "a list of commands" } }] = 'game:play { gain = "key" }',
    [{ "name-unknown", { kind = "state", name = "lt" } }] = 'game:set_prop("lamp", "lt")',
    [{ "thing-unknown", { room = "cell", name = "dor", meant = "door" } }] = 'game:show "dor"',
    [{ "key-duplicate", { key = "5" } }] = 'game:emit("e", { [5] = 1, ["5"] = 2 })',
    [{ "method-unknown", { name = "rom", meant = "room" } }] = "game:rom()",
  } do
    it("blames the handler's own line: " .. causes.name(cause), function()
      local failure = failure_of(body, "world = true")
      causes.expect(cause, failure)
      assert.same({ "p/plugins/mod.lua", 3 }, { failure.file, failure.line })
    end)
  end

  it("says what needs an adventure, in a story alone", function()
    local files = { files = { ["a.yarn"] = "title: Start\n---\n<<c>>\n===" } }
    assert.same({ "nil" }, (select(2, mods.start(files, command "game:say(tostring(game:room()))"))))
    causes.expect({ "adventure-needed", { method = "play" } }, (select(3, mods.start(files, command "game:play {}"))))
  end)
end)

describe("a list that a handler plays", function()
  local LIST = [[
    game:play {
      { set = { "fresh", 1 } }, { startScript = "drip" },
      { once = { "Once." } },
      { choice = { { text = "Up", ["do"] = { { inc = "fresh" }, { wait = 100 }, "Climbed {fresh?2=twice|*=oddly}." } } } },
      { ["if"] = { flag = "fresh", gte = 2 }, ["then"] = { { custom = "prize" } } },
    }
  ]]
  local PLUGIN = command(LIST) .. '\ntw.command("prize", { effects = { { gain = "coin" }, "Prize." } })'

  it("may branch, wait, use new flags and call for effects, and goes on from a save at any moment", function()
    local game, lines = mods.start(WORLD, PLUGIN), {}
    for _ = 1, 2 do
      assert(game:act("open", "door"))
      while game:view().busy do
        game = assert(mods.open(WORLD, PLUGIN, { save = game:save() }))
        local open = stage.only("line", stage.drain(game))[1]
        game = assert(mods.open(WORLD, PLUGIN, { save = game:save() }))
        local choice = stage.only("choice", stage.drain(game))[1]
        lines[#lines + 1] = open and open.text ~= "Drip." and open.text or nil
        assert((open or choice) and game:answer((open or choice).ticket, choice and 1) or game:tick(60))
      end
    end
    assert.same({ "Once.", "Up", "Climbed twice.", "Prize.", "After.", "Up", "Climbed twice.", "Prize.", "After." }, lines)
    assert.same({ { fresh = 2 }, { "rope", "coin" } }, { game:state().flags, game:state().inventory })
  end)

  it("names what it saves by its own words, whatever their length", function()
    local game, _, choice = run 'game:play { { choice = { { once = true, text = "12345678", ["do"] = { { minigame = "lockpick" }, "next" } } } } }'
    content.answer(game, select(2, content.answer(game, choice, 1)), "won")
    local save = json.decode(game:save())
    assert.same({ { ["choice.game.12345678"] = true }, { ["minigame.lockpick"] = "won" } }, { save.seen, save.flags })
  end)

  it("shares a flag with the handler that set it before any list named it, and undo takes both back", function()
    local game, lines = run('game:set("late", 4) game:play { { inc = "late" }, "{late?5=five|*=other}" }', 'flags = { "late" }')
    assert.same({ { "five", "After." }, { late = 5 } }, { lines, game:state().flags })
    assert(game:undo())
    assert.same({}, game:state().flags)
  end)

  it("leaves no half-made effects behind when it does not compile", function()
    local plugin = command 'game:say(select(2, pcall(game.play, game, { { custom = "good" }, { gain = "kye" } }))) game:play { { custom = "good" } }'
    local game = mods.start(WORLD, plugin .. '\ntw.command("good", { effects = { "Good." } })')
    assert.same({ "Good.", "After." }, { table.unpack(stage.said(game, "open"), 2) })
  end)

  it("can be the host's, in an idle game", function()
    local game = mods.start(WORLD, command "")
    assert.refused("name-unknown", { kind = "item", name = "kye" }, game:play { { gain = "kye" } })
    assert(game:play { "Hello.", { gain = "key" }, { talk = "cat" } })
    assert.refused("game-busy", {}, game:play {})
    local _, lines, menu = mods.start(WORLD, command "", { save = game:save() })
    assert.same({ { "Hello." }, "cat" }, { lines, menu.talk })
  end)
end)

describe("a handler's error", function()
  it("has a traceback of the plugin's own calls, in all its files, and survives a save", function()
    local files = {
      ["deep/init.lua"] = 'local sums = require "lib.sums"\ntw.command("c", function()\n  sums.total()\nend)',
      ["deep/lib/sums.lua"] = "return { total = function()\n  return 1 + {}\nend }",
    }
    local game = mods.start(WORLD, files)
    local _, failure = stage.act(game, "open")
    assert.same({ "deep", "p/plugins/deep/lib/sums.lua", 2 }, { failure.plugin, failure.file, failure.line })
    assert.equal("p/plugins/deep/lib/sums.lua:2: in total\np/plugins/deep/init.lua:4: in the function of line 3", failure.traceback)
    assert.equal(failure.traceback, select(3, mods.start(WORLD, files, { save = game:save() })).traceback)
  end)

  for name, plugin in pairs {
    count = 'local count = 0 tw.command("c", function() count = count + 1 end)',
    ["seen.door"] = 'local seen = {} local function note() seen.door = true end tw.command("c", { run = function() note() end, resume = type })',
    total = 'tw.command("c", function() total = 1 end)',
  } do
    it("is that it changed `" .. name .. "`, when the engine audits", function()
      local function failure(options) return (select(2, stage.act(mods.start(WORLD, mods.code(plugin), nil, options), "open"))) end
      causes.expect("it changed `" .. name .. "`", failure({ audit = true }))
      assert.is_nil(failure())
    end)
  end

  it("is not raised by an audit for storage, or for data that is only read", function()
    local plugin = mods.code 'local PRICES = { 0 / 0, { 2 } } tw.command("c", function(game) game.storage.n = PRICES[2][1] end)'
    local game = mods.start(WORLD, plugin, nil, { audit = true })
    assert.same({ { "After." }, { mod = { n = 2 } } }, { stage.said(game, "open"), json.decode(game:save()).storage })
  end)
end)

describe("an action's arguments in a graph story", function()
  local function open(inputs, arguments, extra)
    local node = { kind = "command", commandRef = "c", arguments = arguments, outcomes = { o = { continuation = content.to() } } }
    local story = content.story(
      { first = node },
      { word = "a" },
      { c = { key = "pay", inputs = inputs, outcomes = { { id = "o", name = "Paid" } } } }
    )
    local plugin = 'tw.action("pay", { args = { sum = "integer" }, outcomes = { "Paid" }, run = function() return "Paid" end, %s })'
    return mods.open({ files = { ["stories/a.json"] = story } }, plugin:format(extra or ""))
  end
  local function input(name, kind) return { { id = "i", name = name, valueType = { kind = kind } } } end

  it("are checked against the plugin's when the story loads", function()
    assert.refused(
      "argument-wrong",
      { action = "pay", name = "sum", expected = "an integer", found = "1.5" },
      open(input("sum", "number"), { i = content.expression(1.5) })
    )
    assert.refused("argument-wrong", { found = "a string" }, open(input("sum", "string"), { i = content.expression "$word" }))
    assert.refused("argument-unknown", { name = "sun", meant = "sum" }, open(input("sun", "integer"), { i = content.expression(1) }))
    assert.refused("argument-missing", { name = "sum" }, open())
  end)

  it("send it to the host if the action steps aside, and only when they differ", function()
    assert.equal("pay", select(2, content.run(assert(open(nil, nil, "steps_aside = true")))).key)
    assert.is_nil((select(2, content.run(assert(open(input("sum", "integer"), { i = content.expression(1) }, "steps_aside = true"))))))
  end)
end)
