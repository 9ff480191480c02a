-- Taking a mod out and putting it back changes nothing.
local content = require "spec.support.content"
local json = require "dkjson"
local mods = require "spec.support.mods"
local saves = require "spec.saves.support"
local stage = require "spec.support.stage"

local GAME = { open = "{ once: [{ inc: own }] }" }

local function garden(greeting)
  return {
    ["garden/plugin.json"] = { name = "garden", version = "1.0" },
    ["garden/stories/gnome.yarn"] = "title: Gnome\n---\n<<enum Mood>>\n<<case Glum>>\n<<case Glad>>\n<<endenum>>\n<<declare $mood = Mood.Glum>>\n"
      .. ('%s <<once>>\n{$mood == Mood.Glad} {visited_count("Gnome")}\n<<set $mood to Mood.Glad>>\n===\n'):format(greeting),
    ["garden/content.yaml"] = [=[
items: { seed: { name: seed } }
characters: { mole: { name: Mole, room: cell } }
scripts:
  - { id: garden.gift, do: [{ inc: gifts }] }
  - { id: garden.grow, do: [{ inc: sown }, { parallel: [[{ wait: 900 }], [{ wait: 1000 }]] }, { inc: grown }] }
rooms:
  - id: cell
    props: { pot: { name: pot, states: { empty: a, full: b } }, rose: { name: rose, img: r } }
    actors: { mole: { char: mole } }
    on:
      - { id: garden.fill, verb: use, a: pot, do: [{ prop: [pot, full] }, { once: [{ gain: seed }, { inc: loot }] }, { story: Gnome }] }
      - { id: garden.pick, verb: take, a: rose, do: [{ hide: rose }, { moveActor: [mole, yard] }] }
  - { id: yard, actors: { mole: { char: mole } } }
]=],
  }
end

local GARDEN = garden "Hello."

local function played()
  local game = mods.start(GAME, GARDEN)
  stage.act(game, "use", "pot")
  stage.act(game, "take", "rose")
  stage.tick(game, 400)
  return game
end

local function load(game, files, parts) return assert(mods.open(parts or GAME, files, { save = game:save() })) end

describe("a mod that is taken out and put back", function()
  it("does not lend its marks to another mod that is like it", function()
    local function giver(name)
      return {
        [name .. "/plugin.json"] = { name = name, version = "1.0" },
        [name .. "/content.yaml"] = "rooms: [{ id: cell, on: [{ id: " .. name .. ".gift, verb: take, a: door, do: [{ once: [{ inc: gifts }] }] }] }]",
      }
    end
    local game, gifts = mods.start(GAME, giver "elf"), {}
    for turn, name in ipairs { "elf", "imp", "elf" } do
      game = load(game, giver(name))
      saves.heard(game)
      stage.act(game, "take", "door")
      gifts[turn] = game:state().flags.gifts
    end
    assert.same({ 1, 2, 2 }, gifts)
  end)

  it("has its props, hidden things, characters, scripts, marks and variables as they were", function()
    local game = played()
    local without = load(game)
    assert.same({ {}, { ["save-plugin-absent"] = { plugin = "garden" } } }, { saves.heard(without) })
    local again = load(load(without), GARDEN)
    assert.same({ {}, {} }, { saves.heard(again) })
    assert.same({ game:state(), game:view() }, { again:state(), again:view() })
    local before, after = json.decode(game:save()), json.decode(again:save())
    assert.same({ before.counters, before.seen, before.shown, before.stage }, { after.counters, after.seen, after.shown, after.stage })
    assert.is_nil(after.aside)
  end)

  it("goes on where it was, though the game was played and patched and the mod updated meanwhile", function()
    local without = load(played())
    content.run(without)
    stage.act(without, "open")
    stage.tick(without, 5000)
    local parts = { push = "{ once: [{ inc: new }] }", close = "{ once: [{ inc: newer }] }", open = GAME.open }
    local game = load(load(without, nil, parts), garden "Good day.", parts)
    assert.same({ {}, {} }, { saves.heard(game) })
    for _, verb in ipairs { "open", "push", "close" } do
      stage.act(game, verb)
    end
    assert.same({ "True 1" }, stage.said(game, "use", "pot"))
    stage.tick(game, 599)
    assert.same({ own = 1, new = 1, newer = 1, gifts = 1, sown = 1, loot = 1 }, game:state().flags)
    stage.tick(game, 1)
    assert.equal(1, game:state().flags.grown)
  end)
end)
