-- Plugins that bring content, and saves as plugins come, change and go.
local causes = require "spec.plugins.causes"
local content = require "spec.support.content"
local json = require "dkjson"
local mods = require "spec.support.mods"
local scratch = require "spec.support.scratch"
local stage = require "spec.support.stage"

local GAME = { open = "Own.", push = "{ emit: bell }, Rung.", cell = "talk: { cat: [{ topic: Hi, do: [] }] }" }

local FISHING = {
  ["fishing/plugin.json"] = { name = "fishing", version = "1.0" },
  ["fishing/init.lua"] = [[
    tw.command("fish", {
      run = function(game) return game:ask("bite", {}, { "reel" }) end,
      resume = function(game) game.storage.caught = (game.storage.caught or 0) + 1 game:say("Caught " .. game.storage.caught) end,
    })
    tw.on("bell", function(game) game:play { "Splash.", { gain = "rod" } } end)
  ]],
  ["fishing/content.yaml"] = [[
items: { rod: { name: fishing rod } }
characters: { pike: { name: Pike } }
scripts: [{ id: ripples, loop: true, do: [{ wait: 9000 }, { sfx: plop }] }]
rooms:
  - id: cell
    hotspots: { pond: { name: pond } }
    talk: { cat: [{ id: fishing.ask, topic: "Fish?", do: [Yes.] }] }
    on:
      - { id: fishing.door, verb: open, a: door, do: [Mod.] }
      - { id: fishing.take, verb: take, a: pond, do: [{ gain: rod }, { used: rod }, "A {draw:fishing.kind}."] }
      - { id: fishing.cast, verb: push, a: pond, do: [{ custom: fish }, Done.] }
      - { id: fishing.chat, verb: pull, a: pond, do: [{ story: Pike }, { story: first }] }
]],
  ["fishing/stories/pike.yarn"] = "title: Pike\n---\npike: Glub. #line:glub\n===",
  ["fishing/stories/eel.json"] = content.story { first = content.say "Eel." },
  ["fishing/tables/en/fish.yaml"] = "generator: fishing.kind\ntemplates: trout",
  ["fishing/tables/fr/fish.yaml"] = "generator: fishing.kind\ntemplates: truite",
  ["fishing/locales/fr.json"] = { ["line:glub"] = "pike: Gloup.", ["room:cell/on[0].do[0]"] = "Pris !" },
}

describe("a plugin's content", function()
  it("adds items, things, rules, topics, stories and tables, and the game's own rule wins", function()
    local game, _, _, events = mods.start(GAME, FISHING)
    assert.equal("", mods.warnings(events))
    assert.same({ { "Own." }, { "A trout." } }, { stage.said(game, "open"), stage.said(game, "take", "pond") })
    assert.same({ { "Glub.", "Eel." }, "fishing rod" }, { stage.said(game, "pull", "pond"), stage.seen(game, "bag", "rod").name })
    assert.same({ "Hi", "Fish?", "Goodbye." }, content.texts_of(select(2, stage.act(game, "talk", "cat"))))
  end)

  it("follows the language, and its rows replace those of the game's table", function()
    local parts = { open = "Own.", ["locales/fr.json"] = { ["room:cell/on[0].do[0]"] = "Propre." }, cell = GAME.cell }
    local game = mods.start(parts, FISHING, { lang = "fr" })
    assert.same(
      { "Pris !", "A truite.", "Gloup." },
      { stage.said(game, "open")[1], stage.said(game, "take", "pond")[1], stage.said(game, "pull", "pond")[1] }
    )
    assert(game:set_language "de")
    assert.same({ "A trout." }, stage.said(game, "take", "pond"))
  end)

  it("gives a story alone its items, and does not begin it", function()
    local files = {
      ["m/plugin.json"] = { name = "m" },
      ["m/content.yaml"] = "items: { rod: { name: fishing rod } }",
      ["m/stories/a.yarn"] = "title: Start\n---\nMod.\n===",
    }
    local game, lines = mods.start({ files = { ["a.yarn"] = 'title: Own\n---\n<<give_item {"r" + "od"}>>\nOwn.\n===' } }, files)
    assert.same({ { "Own." }, "fishing rod" }, { lines, game:view().bag[1].name })
  end)

  for cause, files in pairs {
    [{ "name-duplicate", { name = "rope", first_file = "p/game.yaml", first_line = 5 } }] = { ["content.yaml"] = "items: { rope: {} }" },
    [{ "name-unknown", { kind = "room", name = "cel", meant = "cell" } }] = { ["content.yaml"] = "rooms: [{ id: cel }]" },
    [{ "name-duplicate", { name = "room" } }] = { ["content.yaml"] = "start: { room: yard }" },
    [{ "key-unknown", { key = "itmes" } }] = { ["content.yaml"] = "itmes: { rod: {} }" },
    [{ "id-missing" }] = { ["content.yaml"] = "events: [{ on: bell, do: [] }]" },
    [{ "name-unknown", { kind = "command", name = "gian" } }] = {
      ["content.json"] = { events = { { id = "e", on = "bell", ["do"] = { { gian = "key" } } } } },
    },
    [{ "syntax-expected", { wanted = "a value" } }] = { ["stories/a.yarn"] = "title: A\n---\n<<set $x = >>\n===" },
    [{ "name-unknown", { kind = "list", name = "nothing" } }] = { ["tables/t.yaml"] = "generator: g\ntemplates: \"{{ pick('nothing') }}\"" },
  } do
    it("that does not fit takes only its own plugin out: " .. causes.name(cause), function()
      local all = {
        ["bad/init.lua"] = 'tw.on("bell", function(game) game:say "Bad." end)',
        ["good.lua"] = 'tw.on("bell", function(game) game:say "Good." end)',
      }
      for name, file in pairs(files) do
        all["bad/" .. name] = file
      end
      local game, _, _, events = mods.start(GAME, all)
      local warning = stage.first("warning", events)
      causes.expect(cause, warning)
      assert.same({ "bad", "p/plugins/bad/" .. next(files), { "Good.", "Rung." } }, { warning.plugin, warning.file, stage.said(game, "push") })
      assert.is_nil(mods.open(GAME, all, nil, { strict = true }))
    end)
  end

  it("is drawn from by the command line", function()
    local folder = scratch.folder { ["m/plugin.json"] = '{ "name": "m" }', ["m/tables/fr/t.yaml"] = FISHING["fishing/tables/fr/fish.yaml"] }
    assert.equal("truite\n", scratch.talewick({ "draw", "fishing.kind", "--lang=fr", "--plugins", folder }).out)
  end)
end)

describe("a save made with a plugin", function()
  local function load(game, files)
    local loaded, lines, open, events = mods.start(GAME, files, { save = game:save() })
    return loaded, stage.only("warning", events), lines, open
  end

  it("loads without it, with one warning, and has its data and its items when it returns", function()
    local game = mods.start(GAME, FISHING)
    stage.act(game, "take", "pond")
    content.answer(game, select(2, stage.act(game, "push", "pond")), "reel")
    local warnings
    game, warnings = load(game)
    assert.fault("save-plugin-absent", { plugin = "fishing" }, warnings[1])
    assert.same({ 1, "fishing" }, { #warnings, warnings[1].plugin })
    assert.same({ { "rope" }, { "Rung." } }, { game:state().inventory, stage.said(game, "push") })
    game, warnings = load(game)
    assert.same({}, warnings)
    game, warnings = load(game, FISHING)
    assert.same({ {}, { "rope", "rod" }, { "rod" } }, { warnings, game:state().inventory, game:state().used })
    assert.same({ "Caught 2", "Done." }, (content.answer(game, select(2, stage.act(game, "push", "pond")), "reel")))
  end)

  for moment, case in pairs {
    ["its rule's question"] = { "push", "pond" },
    ["its story"] = { "pull", "pond" },
    ["the list that its listener plays, within the game's rule"] = { "push", "door" },
  } do
    it("loads without it from the middle of " .. moment .. ", and goes back to before the action", function()
      local game = mods.start(GAME, FISHING)
      local before = game:state()
      stage.begin(game, table.unpack(case))
      local loaded, warnings, lines, open = load(game)
      assert.same({ {}, false, "save-went-back" }, { lines, open or loaded:view().busy, warnings[#warnings].reason })
      assert.same(before, load(loaded, FISHING):state())
    end)
  end

  it("comes back to the game's menu from the middle of its topic", function()
    local game = mods.start(GAME, FISHING)
    assert(game:answer(select(2, stage.act(game, "talk", "cat")).ticket, 2))
    stage.drain(game)
    assert.same({ "Hi", "Goodbye." }, content.texts_of(select(4, load(game))))
  end)

  it("gives a story's action, which it had open, to the host", function()
    local node = { kind = "command", commandRef = "c", outcomes = { o = { continuation = content.to "last" } } }
    local story = {
      files = {
        ["stories/a.json"] = content.story(
          { first = node, last = content.say "On." },
          nil,
          { c = { key = "shop", outcomes = { { id = "o", name = "Left" } } } }
        ),
      },
    }
    local game = mods.start(story, 'tw.action("shop", { run = function(game) game:ask("wares", {}, { "ok" }) end, resume = type })')
    local loaded, _, action = mods.start(story, nil, { save = game:save() })
    assert.same({ "shop", { "On." } }, { action.key, (content.answer(loaded, action, "Left")) })
  end)
end)

describe("a plugin's storage", function()
  local PARTS = { open = "{ custom: note }" }
  local MIGRATIONS = [[
    tw.migrate("10.0", function(storage) storage.log = storage.log .. " ten" end)
    tw.migrate("2.0", function(storage, game) storage.log = storage.log .. " two " .. game:room() end)
    tw.migrate("1.0", function(storage) storage.log = "one" end)
  ]]

  local function version(number, code)
    return {
      ["m/plugin.json"] = { name = "m", version = number },
      ["m/init.lua"] = 'tw.command("note", function(game) game.storage.log = "new" end)\n' .. (code or ""),
    }
  end

  local function saved(number)
    local game = mods.start(PARTS, version(number))
    stage.act(game, "open")
    return game:save()
  end

  local function reloaded(save, files)
    local game, _, _, events = mods.start(PARTS, files, { save = save })
    return game:save(), stage.only("warning", events)[1]
  end

  local function log(save) return json.decode(save).storage.m.log end

  it("goes through each later migration, in order of version, once", function()
    local migrated = reloaded(saved "1.0", version("10.1", MIGRATIONS))
    assert.same({ "new two cell ten", "new two cell ten" }, { log(migrated), log((reloaded(migrated, version("10.1", MIGRATIONS)))) })
  end)

  it("goes through them all from a save that has no versions, and a plugin without one has that of the last", function()
    local migrated = reloaded(saved("1.0"):gsub('"plugins":%b{},', ""), version(nil, MIGRATIONS))
    assert.same({ "one two cell ten", { m = "10.0" } }, { log(migrated), json.decode(migrated).plugins })
  end)

  it("is not migrated in a new game, or in a save from before the plugin", function()
    local before = mods.start({}):save()
    assert.same({}, json.decode((mods.start({}, version("10.1", MIGRATIONS), { save = before })):save()).storage)
  end)

  it("keeps its later version through an older plugin, with a warning", function()
    local older, warning = reloaded(saved "10.1", version "1.0")
    assert.fault("save-plugin-later", { plugin = "m", version = "10.1" }, warning)
    assert.equal("new", log((reloaded(older, version("10.1", MIGRATIONS)))))
  end)

  it("has its save refused by a migration that fails, or that writes to the game", function()
    for cause, body in pairs {
      oops = 'error "oops"',
      [{ "game-read-only", { what = "gain" } }] = 'game:gain "key"',
    } do
      local game, err = mods.open(PARTS, version("2", 'tw.migrate("2", function(_, game) ' .. body .. " end)"), { save = saved "1" })
      causes.expect(cause, err)
      assert.same({ nil, "InvalidSave", "m", "migration", "2", 3 }, { game, err.code, err.plugin, err.args.kind, err.args.name, err.line })
    end
  end)

  it(
    "cannot be migrated past its plugin's version",
    function() causes.fail({ "migration-too-late", { migration = "10.0", version = "3" } }, mods.open(PARTS, version("3", MIGRATIONS))) end
  )
end)

describe("a plugin that clashes with the game", function()
  local PARTS = {
    game = "scripts: [{ id: s, manual: true, do: [A] }]",
    cell = "exits: { out: { name: out, to: yard } }",
    yard = "on: [{ id: taken, verb: look, a: gate, do: [] }]",
    open = "{ story: Chat }",
    ["stories/a.yarn"] = "title: Chat\n---\n<<declare $n = 1>>\nOwn {$n}.\n===",
  }
  local RULE = "rooms: [{ id: %s, on: [{ id: %s, verb: look, a: rope, do: [%s] }] }]"

  local function left_out(files, options)
    for name in pairs(require("pl.tablex").copy(files)) do
      files[name:match "^%a+" .. "/plugin.json"] = { name = name:match "^%a+" }
    end
    local game, _, _, events = mods.start(PARTS, files, options)
    assert.same({ "Own 1." }, stage.said(game, "open"))
    local names = {}
    for _, warning in ipairs(stage.only("warning", events)) do
      names[warning.plugin] = true
    end
    return names
  end

  for clash, files in pairs {
    ["an id"] = { ["m/content.yaml"] = RULE:format("cell", "taken", "") },
    ["a script"] = { ["m/content.yaml"] = "rooms: [{ id: cell, scripts: [{ id: s, do: [B] }] }]" },
    ["an exit"] = { ["m/content.yaml"] = "rooms: [{ id: cell, hotspots: { out: {} } }]" },
    ["a hotspot"] = { ["m/content.yaml"] = "rooms: [{ id: cell, props: { door: {} } }]" },
    ["an entry"] = { ["m/stories/s.json"] = content.story { Chat = content.say "x", first = content.say "y" } },
    ["a variable"] = { ["m/stories/s.json"] = content.story({ first = content.say "y" }, { n = "text" }) },
    ["a generator that is not there"] = { ["m/content.yaml"] = RULE:format("cell", "r", "'{draw:nope}'") },
    ["its French tables"] = { ["m/tables/en/t.yaml"] = "generator: g\ntemplates: a", ["m/tables/fr/t.yaml"] = "[" },
  } do
    it("is the one left out, wherever the fault shows: " .. clash, function()
      files["z/content.yaml"] = "items: { pebble: {} }"
      assert.same({ m = true }, left_out(files, { lang = "fr" }))
    end)
  end

  it("or with an earlier plugin is the one left out, as is each of two", function()
    assert.same({ b = true }, left_out { ["a/content.yaml"] = RULE:format("yard", "r", ""), ["b/content.yaml"] = RULE:format("cell", "r", "") })
    local hotspot = "rooms: [{ id: cell, scripts: [{ id: s, do: [B] }] }]"
    assert.same({ a = true, b = true }, left_out { ["a/content.yaml"] = hotspot, ["b/content.yaml"] = RULE:format("cell", "taken", "") })
  end)

  it(
    "is not blamed for the game's own fault",
    function()
      local game, err = mods.open({ open = "{ gain: kye }", cell = GAME.cell }, FISHING)
      assert.refused("name-unknown", { kind = "item", name = "kye" }, game, err)
      assert.same({ "p/game.yaml", 9, 150 }, { err.file, err.line, err.column })
    end
  )
end)

describe("a plugin's content that fails in play", function()
  local function files(text)
    return { ["m/init.lua"] = 'tw.condition("c", function() error "x" end) tw.command("boom", function() error "x" end)', ["m/content.yaml"] = text }
  end

  it("hides its topic, and not the game's", function()
    local game = mods.start(GAME, files "rooms: [{ id: cell, talk: { cat: [{ id: t, topic: T, if: { custom: c }, do: [] }] } }]")
    assert.same({ "Hi", "Goodbye." }, content.texts_of(select(2, stage.act(game, "talk", "cat"))))
  end)

  it("has its listener passed over by cancel", function()
    local game = mods.start(GAME, files "events: [{ id: e, on: bell, do: [{ custom: boom }, Never.] }]")
    assert.same({ "Rung." }, (content.answer(game, select(2, stage.act(game, "push")), "cancel")))
  end)
end)

describe("a save made as plugins come and change", function()
  local PARTS = { game = "events: [{ on: go, do: [One., Two.] }]", open = "{ emit: go }, After.", push = "{ emit: own }, After." }

  local function goes_on(verb, before, after)
    local game = mods.start(PARTS, before)
    stage.begin(game, verb)
    local _, lines, _, events = mods.start(PARTS, after, { save = game:save() })
    return lines, table.remove(stage.only("warning", events))
  end

  it("stays in the game's own listener when a plugin's joins it or goes", function()
    local files = { ["m/plugin.json"] = { name = "m" }, ["m/content.yaml"] = "events: [{ id: e, on: go, do: [Mod.] }]" }
    assert.same({ "One.", "Two.", "Mod.", "After." }, (goes_on("open", nil, files)))
    assert.same({ "One.", "Two.", "After." }, (goes_on("open", files, nil)))
  end)

  it("goes back from a listener that is gone, or a list that no longer compiles, with a warning", function()
    local plays = 'tw.on("own", function(game) game:play { "Mod.", { custom = "b" } } end)'
    local before = { ["a.lua"] = plays, ["b.lua"] = 'tw.command("b", type)' }
    for _, after in ipairs { { ["a.lua"] = "", ["b.lua"] = "" }, { ["a.lua"] = plays } } do
      local lines, warning = goes_on("push", before, after)
      assert.same({ {}, "save-went-back" }, { lines, warning.reason })
    end
  end)

  it("starts a plugin's variable afresh when its type has changed", function()
    local function with(value)
      return { ["m/plugin.json"] = { name = "m" }, ["m/stories/a.yarn"] = ("title: A\n---\n<<declare $n = %s>>\n==="):format(value) }
    end
    assert.same({ n = "a" }, mods.start(PARTS, with '"a"', { save = mods.start(PARTS, with "1"):save() }):state().variables)
  end)
end)
