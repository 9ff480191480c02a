-- A save of a whole adventure, loaded after the game was edited, or damaged.
local content = require "spec.support.content"
local json = require "dkjson"
local refused = require("spec.saves.support").refused

local GAME = [=[
id: ranch
saveVersion: 1
hero: ann
players: { ids: [ann, tom], start: { tom: { room: barn, inventory: [rope] } } }
characters: { ann: { name: Ann }, tom: { name: Tom }, goat: { name: Goat, room: yard } }
items: { rope: { name: rope }, key: { name: key, look: [one, two] } }
start: { room: yard, inventory: [key], unlocked: [home] }
map: { places: { home: { room: yard }, far: { room: barn } } }
scripts:
  - id: clock
    stepIds: [tick, tock, rest, chime]
    do: [{ wait: 100 }, { inc: ticks }, { wait: 500 }, { if: "!never", then: [{ inc: chimes }, { wait: 50 }, { inc: chimes }] }]
rooms:
  - id: yard
    hotspots: { well: { name: well } }
    props: { gate: { name: gate, states: { shut: a, ajar: b } } }
    actors: { billy: { char: goat } }
    look: { well: [Deep., Very deep.] }
    talk: { billy: [{ topic: Hello, do: [] }] }
    on:
      - id: all
        verb: open
        a: gate
        do:
          - set: opened
          - used: key
          - prop: [gate, ajar]
          - hide: well
          - unlock: far
          - { moveActor: [goat, barn], at: [5, 6] }
          - { once: [], id: counted }
          - place: [ann, [7, 8]]
          - { say: [ann, Pause.], id: pause }
          - After.
  - id: barn
    actors: { billy: { char: goat } }
]=]

local function edited(text, ...)
  local changes = { ... }
  for index = 1, #changes, 2 do
    local count
    text, count = text:gsub(changes[index], changes[index + 1])
    assert(count > 0, changes[index])
  end
  return text
end

-- Made in the middle of a line, with the script 150 ms into its second wait.
local function saved(ticks)
  local game = content.start { ["game.yaml"] = GAME }
  content.act(game, "look", "well")
  content.act(game, "look", "key")
  local _, menu = content.act(game, "talk", "billy")
  _, menu = content.answer(game, menu, 1)
  content.answer(game, menu, 2)
  assert(game:tick(ticks or 250))
  content.run(game)
  assert(game:act("open", "gate"))
  repeat
  until game:next().kind == "line"
  return game:save()
end

local function load(text, save)
  local game, err = content.open({ ["game.yaml"] = text }, nil, { save = save or saved() })
  if not game then return nil, err end
  local lines, _, events = content.run(game)
  local warnings = {}
  for _, event in ipairs(events) do
    warnings[#warnings + 1] = event.kind == "warning" and event or nil
  end
  return game, lines, warnings
end

local function flags_after(game, milliseconds)
  assert(game:tick(milliseconds))
  content.run(game)
  return game:state().flags
end

local function with_migrations(text, version, migrations)
  return edited(text, "saveVersion: 1", ("saveVersion: %d\nmigrations: %s"):format(version, migrations))
end

describe("a save of an adventure", function()
  it("loads without a used list", function()
    local save = json.decode(saved())
    save.used, save.players.tom.used = nil, nil
    local game, lines = load(GAME, json.encode(save))
    assert.same({ { "key" }, {}, { "Pause.", "After." } }, { game:state().inventory, game:state().used, lines })
  end)

  it("keeps the time left in a script's wait, and a hidden hotspot", function()
    local game = load(GAME)
    assert.equal(350, game:view().background_wait)
    assert.same({ { id = "gate", name = "gate", prop = true } }, game:view().targets)
  end)

  it("leaves out what the game has lost, with one warning", function()
    local game, lines, warnings = load(edited(
      GAME,
      "players: [^\n]*\n", "",
      ", ajar: b", "",
      "%- prop: [^\n]*", "- set: x",
      ", far: { room: barn }", "",
      "%- unlock: far", "- set: y",
      "scripts:.-\nrooms:", "rooms:"
    ))
    assert.same({ "Pause.", "After." }, lines)
    assert.same({ 1, "save-names-dropped" }, { #warnings, warnings[1].reason })
    assert.same({ players = { "tom" }, ["prop states"] = { "ajar" }, places = { "far" }, scripts = { "clock" } }, warnings[1].args)
    assert.same({ ["yard.gate"] = "shut" }, game:state().props)
  end)

  it("takes what the game has gained as a new game has it", function()
    local game, _, warnings = load(edited(
      GAME,
      "ids: %[ann, tom%], start: {", "ids: [ann, tom, eve], start: { eve: { room: barn, inventory: [key] },",
      "characters: {", "characters: { eve: {},",
      "props: {", "props: { hen: { states: { up: a, down: b }, initial: down },",
      "scripts:", "objectives: { open: { title: Open, done: opened } }\nscripts:\n  - { id: new, do: [{ set: fresh }] }"
    ))
    local state = game:state()
    assert.same({ {}, { room = "barn", inventory = { "key" }, used = {} } }, { warnings, state.players.eve })
    assert.same({ "down", true, true }, { state.props["yard.hen"], state.flags.fresh, game:view().objectives[1].done })
  end)

  it("follows a script's step when others are added before it, with ids or without", function()
    local longer = edited(GAME, "%[tick,", "[new, tick,", "do: %[{ wait: 100 }", "do: [{ inc: ticks }, { wait: 100 }")
    for _, text in ipairs { longer, (longer:gsub("stepIds: %b[]", "")) } do
      assert.same({ opened = true, ticks = 1, chimes = 1 }, flags_after(load(text), 350))
    end
  end)

  it("begins a step again if the wait that it stood on was changed, and goes on from one that is gone", function()
    local game, _, warnings = load(edited(GAME, "wait: 500", "wait: 900"))
    assert.same({ 900, {} }, { game:view().background_wait, warnings })
    game, _, warnings = load(edited(GAME, "rest, ", "", "{ wait: 500 }, ", ""))
    assert.same({ 1, 1 }, { game:state().flags.ticks, game:state().flags.chimes })
    assert.same({ "save-names-dropped", { ["script steps"] = { "rest" } } }, { warnings[1].reason, warnings[1].args })
  end)

  it("does not run half of a step twice when a wait inside it is changed", function()
    local game, _, warnings = load(edited(GAME, "wait: 50 ", "wait: 60 "), saved(620))
    assert.same({ {}, 1, 2 }, { warnings, flags_after(game, 59).chimes, flags_after(game, 1).chimes })
  end)

  it("gives control to the first player when its own is gone", function()
    local game = content.start { ["game.yaml"] = GAME }
    assert(game:switch "tom")
    content.run(game)
    content.act(game, "look", "rope")
    local loaded, _, warnings = load(edited(GAME, "players: [^\n]*\n", ""), game:save())
    assert.same({ "yard", { "key" } }, { loaded:state().room, loaded:state().inventory })
    assert.fault("save-went-back", { list = "tom" }, warnings[#warnings])
  end)

  it("is refused when a script or a guide is out of place", function()
    for _, case in ipairs {
      { '"script":"clock",', "", "save-damaged", { what = "a script is out of place" } },
      { '"awaits":"host"', '"awaits":"player"', "save-damaged", { what = "a guide is in no list" } },
      { '"yard.gate":"ajar"', '"yard.gate":7', "type-wrong", { key = "yard.gate", expected = "a string" } },
      { ',"room":"yard"}%],"terms"', '}],"terms"', "save-damaged", { what = "a list has no room" } },
    } do
      refused(case[3], case[4], load(GAME, edited(saved(), case[1], case[2])))
    end
  end)
end)

describe("migrations", function()
  local RENAMED = edited(
    GAME,
    "yard", "court", "barn", "stable", "key", "pin", "rope", "cord", "gate", "door", "billy", "nanny", "goat", "kid", "tom", "tim",
    "far", "away", "opened", "ajar_now", "clock", "bell", "rest", "pause2", "counted", "tally", "ann", "anna", "nannay", "nanny"
  )
  local EVERYTHING = [[[{ from: 1, renameRoom: { yard: court, barn: stable }, renameItem: { key: pin, rope: cord },
    renameProp: { court.gate: court.door }, renameActor: { stable.billy: stable.nanny }, renameCharacter: { goat: kid },
    renamePlayer: { tom: tim, ann: anna }, renamePlace: { far: away }, renameFlag: { opened: ajar_now }, renameScript: { clock: bell },
    renameScriptStep: { bell: { rest: pause2 } }, renameCounter: { counted: tally }, renameSeen: { yard.billy.0: court.nanny.0 } }] ]]

  it("rename everything, for every player and in what is running", function()
    local game, lines, warnings = load(with_migrations(RENAMED, 2, EVERYTHING))
    assert.same({ { "Pause.", "After." }, {} }, { lines, warnings })
    assert.same({
      kind = "state",
      room = "court",
      player = "anna",
      inventory = { "pin" },
      used = { "pin" },
      flags = { ajar_now = true, ticks = 1 },
      variables = {},
      players = { tim = { room = "stable", inventory = { "cord" }, used = {} } },
      props = { ["court.door"] = "ajar" },
      where = { kid = "stable" },
      unlocked = { "home", "away" },
      scripts = { bell = "on" },
      done = false,
    }, game:state())
    local save = json.decode(game:save())
    assert.same({ 2, { court = 1 }, { ["court.nanny.0"] = true } }, { save.saveVersion, save.visits, save.seen })
    assert.same({ tally = 1, ["look.court.well"] = 1, ["look.item:pin"] = 1 }, save.counters)
    assert.same({ 350, 7, 5 }, { game:view().background_wait, game:position("hero").x, game:position("kid").x })
  end)

  it("rename a prop's state, by the prop's new key", function()
    local text = edited(GAME, "ajar", "agape", "gate", "door")
    local function renaming(state) return ("[{ from: 1, renameProp: { yard.gate: yard.door }, renamePropState: { %s } }]"):format(state) end
    local game, _, warnings = load(with_migrations(text, 2, renaming "yard.door: { ajar: agape }"))
    assert.same({ { ["yard.door"] = "agape" }, {} }, { game:state().props, warnings })
    assert.refused("name-unknown", { name = "agap", meant = "agape" }, load(with_migrations(text, 2, renaming "yard.door: { ajar: agap }")))
    assert.refused("name-unknown", { name = "yard.gate" }, load(with_migrations(text, 2, renaming "yard.gate: { ajar: agape }")))
  end)

  it("drop without a warning, and start a dropped script afresh", function()
    local drops = "[{ from: 1, dropFlag: [opened], dropItem: [key, rope], dropScript: [clock], dropCounter: [counted], dropSeen: [yard.billy.0] }]"
    local game, _, warnings = load(with_migrations(GAME, 2, drops))
    local save = json.decode(game:save())
    assert.same({ {}, { ticks = 1 }, {}, {}, {} }, { warnings, save.flags, save.inventory, save.players.tom.inventory, save.seen })
    assert.same({ 100 }, { game:view().background_wait, save.counters.counted })
  end)

  it("chain in order of version, and can swap two names", function()
    local chain = "[{ from: 2, renameFlag: { a: b, ticks: a } }, { from: 1, renameFlag: { opened: a }, renameItem: { key: rope, rope: key } }]"
    local state = load(with_migrations(GAME, 3, chain)):state()
    assert.same({ { a = 1, b = true }, { "rope" }, { "key" } }, { state.flags, state.inventory, state.players.tom.inventory })
  end)

  it("refuse a save that they cannot bring up to date, or one from a later version", function()
    refused("migration-missing", { current = 3, from = 2 }, load(with_migrations(GAME, 3, "[{ from: 1 }]")))
    refused("save-version-newer", { saved = 5, current = 1 }, load(GAME, edited(saved(), '"saveVersion":1', '"saveVersion":5')))
  end)

  it("are checked when the game loads", function()
    local function open(migrations)
      return content.open { ["game.yaml"] = with_migrations(GAME, 3, migrations) }
    end
    local game, err = open "[{ from: 1 }, { from: 1 }]"
    assert.refused("migration-duplicate", { first_line = 3 }, game, err)
    assert.same({ "InvalidDefinition", "p/game.yaml", 3, 35 }, { err.code, err.file, err.line, err.column })
    assert.refused("migration-not-older", {}, open "[{ from: 3 }]")
    assert.refused("key-unknown", { key = "renameFlags", meant = "renameFlag" }, open "[{ from: 1, renameFlags: {} }]")
    assert.refused("name-unknown", { name = "rop", meant = "rope" }, open "[{ from: 1, renameItem: { cord: rop } }]")
    assert.truthy(open "[{ from: 1, renameItem: { cord: line } }, { from: 2, renameItem: { line: rope } }]")
  end)
end)
