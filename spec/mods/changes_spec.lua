-- Mods that add to, replace and remove a game's content, in data and with tw.patch.
local content = require "spec.support.content"
local memory = require "spec.support.memory"
local mods = require "spec.support.mods"
local stage = require "spec.support.stage"
local yarn = require "spec.support.yarn"

local GAME = {
  cell = [[
    on: [{ id: open, verb: open, a: door, do: [{ id: creak, say: [ann, Creak.] }, Shut.] }, { id: tell, verb: push, a: door, do: [{ story: A }] },
      { id: roll, verb: pull, a: door, do: ["{draw:find}"] }]
    talk: { cat: [{ id: hi, topic: Hi, do: [Purr.] }, { id: food, topic: Food, do: [Yes.] }] }]],
  ["stories/a.yarn"] = yarn.node("A", "One. #line:one\n<<jump B>>") .. "\n" .. yarn.node("B", "Two. #line:two"),
  ["tables/t.yaml"] = "lists: { gem: [ruby] }\ngenerators: { find: { templates: \"{{ pick('gem') }}\" } }",
  ["locales/fr.json"] = { ["item:rope/name"] = "corde", ["line:one"] = "Un.", ["line:two"] = "Deux.", ["room:cell/on.open.do[1]"] = "Fermé." },
}
local STRICT = { strict = true }

local function start(files, lang)
  if type(files) == "string" then files = { ["m/content.yaml"] = files } end
  return (mods.start(GAME, files, { seed = 1, lang = lang }, STRICT))
end

local function patched(code, lang) return start({ ["m.lua"] = "tw.patch(function(content) " .. code .. " end)" }, lang) end
local function refusal(files) return select(2, mods.open(GAME, files, nil, STRICT)) end
local function rope(game) return stage.seen(game, "bag", "rope").name end
local function topics(game) return content.texts_of(select(2, stage.act(game, "talk", "cat"))) end

local function draws(game)
  local seen = {}
  for _ = 1, 60 do
    seen[assert(game:draw "find")] = true
  end
  return seen
end

describe("a mod's content adds", function()
  it("a room, an exit, a verb, an objective, a place and a layout", function()
    local game = start {
      ["m/content.yaml"] = [[
verbs: [{ id: kick, label: Kick }]
objectives: { down: { title: Go down, done: { visited: pit } } }
map: { places: { pit: { name: The pit, room: pit } } }
start: { unlocked: [pit] }
rooms:
  - { id: cell, exits: { hole: { name: hole, to: pit } }, on: [{ id: kick, verb: kick, a: door, do: [Ow.] }] }
  - { id: pit, name: The pit, hotspots: { mud: { name: mud } } }]],
      ["m/layout/pit.json"] = { hotspots = { mud = { rect = { 1, 2, 3, 4 } } } },
    }
    assert.same({ { "Ow." }, { "Creak.", "Shut." } }, { stage.said(game, "kick"), stage.said(game, "open") })
    stage.act(game, "use", "hole")
    assert.same({ "pit", true }, { game:state().room, stage.seen(game, "objectives", "down").done })
    assert.same({ "The pit", { 1, 2, 3, 4 } }, { stage.seen(game, "places", "pit").name, stage.seen(game, "targets", "mud").rect })
  end)
end)

describe("override", function()
  it("replaces the fields that it gives, and a new text drops the old translation", function()
    assert.equal("cable", rope(start("items: { rope: { override: true, name: cable } }", "fr")))
    assert.equal("corde", rope(start("items: { rope: { override: true, icon: rope } }", "fr")))
  end)

  it("rewrites a rule, a topic and a line", function()
    assert.same({ "Swing." }, stage.said(start "rooms: [{ id: cell, on: [{ id: open, override: true, do: [Swing.] }] }]", "open"))
    assert.same({ "Yo", "Food", "Goodbye." }, topics(start "rooms: [{ id: cell, talk: { cat: [{ id: hi, override: true, topic: Yo }] } }]"))
    assert.same({ "Groan.", "Fermé." }, stage.said(start("lines: { creak: { override: true, text: Groan. } }", "fr"), "open"))
  end)

  it("replaces a Yarn node, for whatever jumps to it", function()
    assert.same({ "One.", "Mod." }, stage.said(start { ["m/stories/b.yarn"] = "title: B\noverride: true\n---\nMod.\n===" }, "push"))
  end)

  it("warns of a field that is nearly one of the entry's", function()
    local _, _, _, events = mods.start(GAME, { ["m/content.yaml"] = "items: { rope: { override: true, nmae: cable, icon: a } }" })
    assert.equal('"nmae" replaces nothing; did you mean "name"?', mods.warnings(events))
  end)

  it("is needed where the id is taken, and refused where it is not", function()
    assert.equal("name-duplicate", refusal({ ["m/content.yaml"] = "items: { rope: { name: cable } }" }).reason)
    assert.fault("name-unknown", { name = "rpoe", meant = "rope" }, refusal { ["m/content.yaml"] = "items: { rpoe: { override: true } }" })
    assert.truthy(refusal { ["m/stories/b.yarn"] = "title: C\noverride: true\n---\nMod.\n===" })
  end)
end)

describe("remove", function()
  it("deletes a topic, a rule, a line, an item and a translation", function()
    assert.same({ "Food", "Goodbye." }, topics(start "rooms: [{ id: cell, talk: { cat: [{ id: hi, remove: true }] } }]"))
    assert.is_not.same({ "Creak.", "Shut." }, stage.said(start "rooms: [{ id: cell, on: [{ id: open, remove: true }] }]", "open"))
    assert.same({ "Fermé." }, stage.said(start("lines: { creak: { remove: true } }", "fr"), "open"))
    assert.is_nil((start("items: { key: { remove: true } }"):gain "key"))
    assert.equal("long rope", rope(start({ ["m/locales/fr.json"] = { ["item:rope/name"] = { remove = true } } }, "fr")))
  end)

  it("of what the game still needs is the mod's fault, and the game goes on without it", function()
    for file, text in pairs { ["content.yaml"] = "\nitems: { rope: { remove: true } }", ["stories/a.yarn"] = "title: A\nremove: true\n---\n===" } do
      local game, _, _, events = mods.start(GAME, { ["m/" .. file] = text })
      local warning = stage.first("warning", events)
      assert.same({ "m", "p/plugins/m/" .. file, "long rope" }, { warning.plugin, warning.file, rope(game) })
    end
  end)
end)

describe("a list", function()
  local function extended(entries) return "lists: { gem: { extend: true, entries: [" .. entries .. "] } }" end

  it("is extended, reweighted and thinned, in load order", function()
    assert.same({ ruby = true, opal = true }, draws(start { ["a/tables/t.yaml"] = extended "opal" }))
    local files = { ["a/tables/t.yaml"] = extended "opal, jet", ["b/tables/t.yaml"] = extended "{ text: opal, weight: 1000000 }" }
    assert.same({ opal = true }, draws(start(files)))
    files["b/tables/t.yaml"] = extended "{ text: ruby, remove: true }"
    assert.same({ opal = true, jet = true }, draws(start(files)))
  end)

  it("or a generator is replaced by override", function()
    assert.same({ jet = true }, draws(start { ["a/tables/t.yaml"] = "lists: { gem: { override: true, entries: [jet] } }" }))
    assert.same({ dust = true }, draws(start { ["a/tables/t.yaml"] = "generators: { find: { override: true, templates: dust } }" }))
  end)

  it("that has the name of the game's, and says neither, is warned of", function()
    local game, _, _, events = mods.start(GAME, { ["a/tables/t.yaml"] = "lists: { gem: [jet] }" })
    assert.same({ { "table-hidden" }, { ruby = true } }, { stage.each("reason", stage.only("warning", events)), draws(game) })
  end)

  it("that does not exist cannot be extended", function()
    assert.contains('did you mean "gem"', refusal({ ["a/tables/t.yaml"] = extended("opal"):gsub("gem", "gems") .. "" }).message)
  end)
end)

describe("tw.patch", function()
  it("changes the definition, and leaves the rest translated", function()
    local game = patched('content.game.items.rope.name = "cable" table.insert(content.game.rooms[1].on[1]["do"], 1, "First.")', "fr")
    assert.same({ "cable", { "First.", "Creak.", "Fermé." } }, { rope(game), stage.said(game, "open") })
  end)

  it("changes Yarn, translations and tables", function()
    assert.same({ "One.", "Three." }, stage.said(patched 'content.yarn.B = content.yarn.B:gsub("Two", "Three")', "push"))
    assert.equal("câble", rope(patched('content.translations.fr["item:rope/name"] = "câble"', "fr")))
    assert.same({ jet = true }, draws(patched 'content.tables.en.lists.gem = { "jet" }'))
  end)

  it("runs after all content is merged, in load order", function()
    local function append(word) return ("tw.patch(function(c) c.game.items.rope.name = c.game.items.rope.name .. %q end)"):format(word) end
    local files = { ["a.lua"] = append " a", ["b.lua"] = append " b", ["z/content.yaml"] = "items: { rope: { override: true, name: z } }" }
    assert.equal("z a b", rope(start(files)))
  end)

  for _, code in ipairs { 'error "no"', 'content.game.start.room = "nowhere"', "content.game.items.rope.name = {}", "while true do end" } do
    it("that goes wrong is blamed, and the game goes on without it: " .. code, function()
      local game, _, _, events = mods.start(GAME, { ["m.lua"] = 'tw.patch(function(content) content.game.items.key = nil ' .. code .. " end)" })
      local warning = stage.first("warning", events)
      assert.same({ "m", "p/plugins/m.lua", 2, true }, { warning.plugin, warning.file, warning.line, (game:gain "key") })
    end)
  end
end)

describe("two mods that change one field", function()
  it("are settled by load order, and the listing says who won", function()
    local files = { ["a/content.yaml"] = "items: { rope: { override: true, name: A, icon: a } }" }
    files["b/content.yaml"] = "items: { rope: { override: true, name: B } }"
    assert.same({ "B", "a" }, { rope(start(files)), stage.seen(start(files), "bag", "rope").icon })
    local listed = assert(assert(memory.engine(mods.files(GAME, files))):plugins "p")
    local changes = listed[#listed - 1].changes
    assert.same({ "items.rope.name", "b", "items.rope.icon" }, { changes[1].path, changes[1].replaced_by.plugin, changes[2].path })
    assert.is_nil(changes[2].replaced_by)
  end)
end)
