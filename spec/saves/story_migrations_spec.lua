-- Migrations for Yarn and graph stories.
local content = require "spec.support.content"
local memory = require "spec.support.memory"
local patched = require "spec.saves.patched"
local saves = require "spec.saves.support"
local stage = require "spec.support.stage"
local yarn = require "spec.support.yarn"

local node = yarn.node

local PURSE = yarn.file "<<declare $((gold|coins)) = 0>>\n<<set $((gold|coins)) to 50>>\n-> Count\nPurse {$((gold|coins))}"

local function with(text, migrations, version)
  return { ["a.yarn"] = text, ["migrations.yaml"] = ("((|saveVersion: %d\nmigrations: [%s]))"):format(version or 2, migrations) }
end

describe("a Yarn variable that is gone", function()
  it("is named once, and has its value again if it comes back", function()
    local save = patched.play_to(assert(patched.open(PURSE, 1)), {}):save()
    local game = assert(patched.open(PURSE, 2, save))
    assert.same({ { "-> Count" }, { ["save-names-dropped"] = { variables = { "$gold" } } } }, { patched.go_on(game) })
    assert.same({ { "-> Count" }, {} }, { patched.go_on(patched.open(PURSE .. node("More", "Text."), 2, game:save())) })
    assert.equal("Purse 50", patched.go_on(patched.open(PURSE, 1, game:save()), { 1 })[2])
  end)

  for name, migrations in pairs {
    ["with its $"] = { "{ from: 1, renameVariable: { $gold: $coins } }" },
    ["without its $"] = { "{ from: 1, renameVariable: { gold: coins } }" },
    ["in two steps"] = { "{ from: 1, renameVariable: { gold: cash } }, { from: 2, renameVariable: { $cash: coins } }", 3 },
  } do
    it("is renamed by a migration " .. name, function()
      assert.same({ { "-> Count", "Purse 50" }, {} }, { patched.run(with(PURSE, table.unpack(migrations)), {}, { 1 }) })
    end)
  end

  it("is dropped by a migration without a warning", function()
    assert.same({ { "-> Count", "Purse 0" }, {} }, { patched.run(with(PURSE, "{ from: 1, dropVariable: [gold] }"), {}, { 1 }) })
  end)

  it("is renamed by the migrations of an adventure that it is part of", function()
    local files = stage.files {
      game = "((|saveVersion: 2\nmigrations: [{ from: 1, renameVariable: { gold: coins } }]))",
      open = "{ story: Start }",
      ["stories/a.yarn"] = PURSE,
    }
    local game = content.start(patched.files(files, 1))
    stage.act(game, "open")
    assert.same({ coins = 50 }, assert(patched.open(files, 2, game:save())):state().variables)
  end)
end)

describe("a node that is renamed and rewritten", function()
  it("keeps its visits by a migration, in Yarn", function()
    local text = node("Start", '<<detour ((Hall|Foyer))>>\n-> Count\n{visited_count("((Hall|Foyer))")}')
      .. node("((Hall|Foyer))", "((Dust.|Marble.))")
    assert.same({ { "-> Count", "0" }, { ["save-names-dropped"] = { visits = { "yarn:Hall" } } } }, { patched.run(text, {}, { 1 }) })
    assert.same({ { "-> Count", "1" }, {} }, { patched.run(with(text, "{ from: 1, renameNode: { Hall: Foyer } }"), {}, { 1 }) })
  end)

  it("keeps its place by a migration, in a graph story", function()
    local old = content.story { first = content.say("A.", "hall"), hall = content.say "Dust." }
    local new = content.story { first = content.say("A.", "foyer"), foyer = content.say "Marble." }
    local save = patched.play_to(assert(content.open(old)), {}, "Dust."):save()
    local migrations = '{"saveVersion":2,"migrations":[{"from":1,"renameNode":{"story/hall":"story/foyer"}}]}'
    local files = { ["stories/story.json"] = new, ["migrations.json"] = migrations }
    assert.same({ { "Marble." }, {} }, { saves.heard(content.open(files, nil, { save = save })) })
  end)
end)

describe("a migrations file", function()
  local save = patched.play_to(assert(patched.open(PURSE, 1)), {}):save()

  it("lies beside a story that is played alone, under its name", function()
    local migrations = with("", "{ from: 1, renameVariable: { gold: coins } }")["migrations.yaml"]
    local files = patched.files({ ["p/a.yarn"] = PURSE, ["p/a.migrations.yml"] = migrations }, 2)
    local engine <close> = assert(memory.engine(files))
    assert.same({ coins = 50 }, assert(engine:play("p/a.yarn", { save = save })):state().variables)
  end)

  it("cuts saves off by its saveVersion, or by another id", function()
    saves.refused("migration-missing", { saved = 1, current = 2 }, patched.open(with(PURSE, ""), 2, save))
    local files = { ["a.yarn"] = PURSE, ["migrations.yaml"] = "id: ((one|two))" }
    saves.refused("save-foreign", { game = "one" }, patched.open(files, 2, assert(patched.open(files, 1, save)):save()))
  end)

  it("is checked when the story loads", function()
    local game, err = patched.open(with(PURSE, "{ from: 1, renameVariable: { gold: coin } }"), 2)
    assert.refused("name-unknown", { name = "coin", meant = "coins" }, game, err)
    assert.same({ "p/migrations.yaml", 2 }, { err.file, err.line })
    assert.refused("name-unknown", { name = "Stat", meant = "Start" }, patched.open(with(PURSE, "{ from: 1, renameNode: { A: Stat } }"), 2))
    assert.refused("key-unknown", { key = "renameRoom" }, patched.open(with(PURSE, "{ from: 1, renameRoom: {} }"), 2))
    assert.refused("migration-duplicate", {}, patched.open(with(PURSE, "{ from: 1 }, { from: 1 }"), 2))
  end)

  it("is not passed over in silence beside a game definition", function()
    local _, _, _, events = stage.start { ["migrations.yaml"] = "saveVersion: 2" }
    assert.same({ "file-ignored", "p/migrations.yaml" }, { events[1].reason, events[1].file })
  end)
end)
