-- Mistakes in a definition: each is reported with its file, its line and its cause.
local content = require "spec.support.content"
local stage = require "spec.support.stage"

-- The number of the first line of a file that holds these words.
local function line_of(file, words) return select(2, file:sub(1, (assert(file:find(words, 1, true)))):gsub("\n", "")) + 1 end

-- `where` is "game", "cell", "do" for one command, or the name of a file. The fault is on the first line of `yaml`.
local function files_with(where, yaml, more)
  local parts = more or {}
  if where == "do" then
    parts.cell = "props: { lamp: { states: { lit: a }, anims: { swing: { frames: [a] } } } }\nonEnter:\n  - " .. yaml
  else
    parts[where] = yaml .. "\n" .. (parts[where] or "")
  end
  local files, name = stage.files(parts), where:find "%." and where or "game.yaml"
  return files, "p/" .. name, line_of(files[name], yaml)
end

local function refused(where, yaml, reason, args, more)
  it(yaml, function()
    local files, file, line = files_with(where, yaml, more)
    local game, err = content.open(files)
    assert.is_nil(game, "it loads")
    assert.fault(reason, args, err)
    assert.same({ file, line, 1 }, { err.file, err.line, #err.problems }, tostring(err))
  end)
end

local function warned(where, yaml, reason, args, more)
  it(yaml, function()
    local files, file, line = files_with(where, yaml, more)
    local warning = stage.first("warning", select(4, content.start(files)))
    assert.fault(reason, args, warning)
    assert.same({ file, line }, { warning.file, warning.line })
  end)
end

describe("a command is refused:", function()
  for _, case in ipairs {
    { "{ goto: yrad }", "name-unknown", { kind = "room", name = "yrad", meant = "yard" } },
    { "{ say: [bobb, Hi] }", "name-unknown", { kind = "character", name = "bobb", meant = "bob" } },
    { "{ say: Hi }", "tuple-wrong", { key = "say", parts = "who, text" } },
    { "{ prop: [lmap, lit] }", "thing-unknown", { kind = "prop", name = "lmap", meant = "lamp" } },
    { "{ prop: [lamp, lot] }", "name-unknown", { kind = "state", name = "lot", prop = "lamp", meant = "lit" } },
    { "{ prop: [yard.lamp, lit] }", "thing-unknown", { kind = "prop", name = "yard.lamp" } },
    { "{ play: [lamp, swign] }", "name-unknown", { kind = "animation", name = "swign", prop = "lamp", meant = "swing" } },
    { "{ hide: dor }", "thing-unknown", { kind = "thing", name = "dor", meant = "door" } },
    { "{ unlock: moon }", "name-unknown", { kind = "place", name = "moon" } },
    { "{ startScript: nope }", "name-unknown", { kind = "script", name = "nope" } },
    { "{ switchPlayer: cat }", "name-unknown", { kind = "player", name = "cat" } },
    { "{ transfer: [rope, cat] }", "name-unknown", { kind = "player", name = "cat" } },
    { "{ moveActor: [bob, yard] }", "character-fixed", { name = "bob" } },
    { "{ talk: cat }", "topics-missing", { name = "cat" } },
    { "{ ending: true }", "ending-missing", {} },
    { "{ guide: { verb: puhs, target: door, say: X } }", "name-unknown", { kind = "verb", name = "puhs", meant = "push" } },
    { "{ guide: { verb: push, target: dor, say: X } }", "name-unknown", { kind = "target", name = "dor", meant = "door" } },
    { "{ phone: [bob, nobody], do: [X] }", "name-unknown", { kind = "character", name = "nobody" } },
    { "{ choice: [] }", "list-too-short", {} },
    { "{ cycle: [] }", "list-too-short", { key = "cycle" } },
    { "{ set: [a, [1]] }", "type-wrong", { found = "a list" } },
    { "{ wait: soon }", "type-wrong", { expected = "a number", found = "a string", key = "wait" } },
    { "{ wait: -1 }", "time-out-of-range", { key = "wait" } },
    { "{ walk: [1] }", "tuple-wrong", {} },
    { "{ launch: { target: lamp, to: [1, 1], ms: 0 } }", "time-out-of-range", { key = "ms" } },
    { "{ spring: { target: lamp, damping: 2 } }", "number-too-large", { key = "damping", most = "1" } },
    { "{ spring: { target: lamp, axis: z } }", "word-unknown", { kind = "axis", word = "z" } },
    { "{ path: { target: lamp, points: [[1, 1]] } }", "list-too-short", {} },
    { "{ follow: { target: lamp, leader: hero } }", "key-missing", { key = "ms" } },
    { "{ anim: [cat, hiss], at: { soon: [X] } }", "frame-invalid", { frame = "soon" } },
    { "{ camera: folow }", "word-unknown", { kind = "camera mode", word = "folow", meant = "follow" } },
    { "{ music: { psuh: a } }", "key-unknown", { key = "psuh", meant = "push" } },
    { "{ if: { has: rop }, then: [X] }", "name-unknown", { kind = "item", name = "rop", meant = "rope" } },
    { "{ if: { hsa: rope }, then: [X] }", "name-unknown", { kind = "condition", name = "hsa", meant = "has" } },
    { "{ if: { actorIn: [bob, cell] }, then: [X] }", "character-fixed", { name = "bob" } },
    { "{ if: { visited: yrad }, then: [X] }", "name-unknown", { kind = "room", name = "yrad", meant = "yard" } },
    { "{ if: { flag: n, gte: many }, then: [X] }", "type-wrong", { expected = "a number", found = "a string", key = "gte" } },
  } do
    refused("do", table.unpack(case))
  end
end)

describe("a room is refused:", function()
  for _, case in ipairs {
    { "exits: { out: { to: yrad } }", "name-unknown", { kind = "room", name = "yrad", meant = "yard" } },
    { "exits: { door: { to: yard } }", "exit-is-hotspot", { name = "door" } },
    { "exits: { out: { to: yard, verbs: [fly] } }", "name-unknown", { kind = "verb", name = "fly" } },
    { "actors: { cat: { char: cat }, tom: { char: tomm } }", "name-unknown", { kind = "character", name = "tomm" } },
    { "props: { a.b: { img: x } }", "name-invalid", { name = "a.b" } },
    { "props: { p: { states: { lit: a }, initial: lot } }", "name-unknown", { kind = "state", name = "lot", meant = "lit" } },
    { "props: { p: { img: p, anims: { a: { frames: [a], at: { 1: [X] } } } } }", "frame-out-of-range", { animation = "a", last = 0 } },
    { "props: { p: { img: p, anims: { a: { frames: [a], loop: true, at: { 0: [{ set: x }] } } } } }", "frame-command-forbidden", {} },
    { "props: { p: { img: p, anims: { a: { frames: [a], fps: 0 } } } }", "number-too-small", { key = "fps", least = "0.001" } },
    { "hotspots: { door: { defaultVerb: opne } }", "name-unknown", { kind = "verb", name = "opne", meant = "open" } },
    { "look: { dor: X }", "thing-unknown", { expected = "an item", name = "dor", meant = "door" } },
    { "look: { door: [] }", "list-too-short", {} },
    { "talk: { door: [{ topic: X, do: [X] }] }", "name-unknown", { kind = "actor", name = "door" } },
    { "hints: [{ lines: [X] }]", "key-missing", { key = "until" } },
    { "scripts: [{ id: s, do: [X] }, { id: s, do: [X] }]", "name-duplicate", { kind = "script", name = "s" } },
    { "scripts: [{ id: s, stepIds: [a], do: [X, Y] }]", "step-ids-miscounted", { commands = 2, ids = 1 } },
    { "onEnter: [{ say: [cat, X], id: l }, { toast: Y, id: l }]", "name-duplicate", { kind = "line id", name = "l" } },
  } do
    refused("cell", table.unpack(case))
  end
end)

describe("a game is refused:", function()
  local function route(steps, fields) return ("{ id: r, %sroute: { who: cat, from: cell, steps: [%s] } }"):format(fields or "", steps) end
  local function flap() return { cell = "exits: { flap: { to: yard } }", ["layout/cell.yaml"] = "points: { bowl: [1, 1] }" } end
  for _, case in ipairs {
    { "hero: anne", "name-unknown", { kind = "character", name = "anne", meant = "ann" } },
    { "players: { ids: [bob] }", "hero-not-player", {} },
    { "players: { ids: [ann, bob], start: { bob: { room: yrad } } }", "name-unknown", { kind = "room", name = "yrad", meant = "yard" } },
    { "hintItem: rop", "name-unknown", { kind = "item", name = "rop", meant = "rope" } },
    { "hintVoice: bbo", "name-unknown", { kind = "character", name = "bbo", meant = "bob" } },
    { "schemaVersion: 9", "number-too-large", { found = 9, key = "schemaVersion", most = 3 } },
    { "rules: { kinds: [{ verb: push, say: X }] }", "fields-wrong", {} },
    { "events: [{ on: e, do: [{ prop: [lamp, lit] }] }]", "thing-unknown", { kind = "prop", name = "lamp" } },
    { "map: { places: { p: { room: yrad } } }", "name-unknown", { kind = "room", name = "yrad", meant = "yard" } },
    { "objectives: { o: { done: x } }", "key-missing", { key = "title" } },
    { "objectives: { o: { title: T, done: x, parent: p } }", "name-unknown", { kind = "objective", name = "p" } },
    { "objectives: { o: { title: T, done: x, parent: o } }", "objective-cycle", { name = "o" } },
    { "checkpoints: { c: { room: cell, inventory: [rop] } }", "name-unknown", { kind = "item", name = "rop", meant = "rope" } },
    { "checkpoints: { c: { room: cell, active: cat } }", "name-unknown", { kind = "player", name = "cat" } },
    { "scripts: [{ id: r, route: { who: bob, from: cell, steps: [{ id: a, wait: 50 }] } }]", "character-fixed", { name = "bob" } },
    { "scripts: [" .. route "{ id: a, walk: bwol }" .. "]", "name-unknown", { kind = "point", name = "bwol", meant = "bowl" }, flap() },
    { "scripts: [" .. route "{ id: a, exit: flop }" .. "]", "name-unknown", { kind = "exit", name = "flop", meant = "flap" }, flap() },
    { "scripts: [" .. route("{ id: a, exit: flap }", "loop: true, ") .. "]", "route-not-closed", { first = "cell", last = "yard" }, flap() },
    {
      "scripts: [" .. route "{ id: a, wait: 50 }" .. ", " .. route("{ id: b, wait: 50 }"):gsub("id: r", "id: q") .. "]",
      "route-rival", { character = "cat", other = "r" },
    },
  } do
    refused("game", table.unpack(case))
  end
end)

describe("another file is refused:", function()
  refused("layout/cell.yaml", "entries: { default: [1] }", "tuple-wrong", {})
  refused("layout/cell.yaml", "hotspots: { door: { rect: [1, 2, 3] } }", "tuple-wrong", { key = "rect", parts = "x, y, width, height" })
  refused("layout/cell.yaml", "width: wide", "type-wrong", { expected = "a number", found = "a string", key = "width" })
  refused("locales/fr.yaml", "item:rope/name: [corde]", "type-wrong", { expected = "a string", found = "a list", key = "item:rope/name" })
  refused("commands.json", '{ "glow": {} }', "fields-wrong", { command = "glow" })
  refused(
    "commands.json", '{ "glow": { "effects": [{ "gain": "rop" }] } }',
    "name-unknown", { kind = "item", name = "rop", meant = "rope" }, { open = "{ custom: glow }" }
  )
end)

describe("a warning is given for", function()
  warned("do", "{ say: [cat, Hi], shuot: true }", "field-ignored", { beside = "say", id = "shuot", meant = "shout" })
  warned("do", "{ spring: { target: lamp, amplitdue: 3 } }", "field-ignored", { id = "amplitdue", meant = "amplitude" })
  warned("do", "{ gain: key, lose: rope }", "field-ignored", { beside = "gain", id = "lose", kind = "command" })
  warned("do", "{ if: { has: rope, room: yard }, then: [X] }", "field-ignored", { beside = "has", key = "room" })
  warned(
    "do", "{ goto: yard, at: tpo }",
    "layout-entry-unknown", { id = "tpo", room = "yard", meant = "top" }, { ["layout/yard.yaml"] = "entries: { default: [1, 1], top: [2, 2] }" }
  )
  warned("do", "{ waitEvent: e }", "wait-misplaced", {})
  warned("layout/celll.yaml", "width: 700", "layout-unused", { room = "celll", meant = "cell" })
  warned(
    "layout/cell.yaml", "hotspots: { dor: { rect: [1, 2, 3, 4] } }",
    "layout-unused", { group = "hotspots", name = "dor", room = "cell", meant = "door" }
  )
  warned(
    "layout/cell.yaml", "props: { lamp: { states: { stray: 1 } } }",
    "layout-unused", { thing = "lamp", name = "stray" }, { cell = "props: { lamp: { states: { lit: a } } }" }
  )
  warned("locales/fr.yaml", "item:rope/nmae: corde", "translation-unused", { id = "item:rope/nmae" })
  warned(
    "locales/fr.yaml", "map/places.home.room: cour",
    "translation-unused", { id = "map/places.home.room" }, { game = "map: { places: { home: { room: cell } } }" }
  )
  warned("cell", "onEntr: [Hi]", "field-ignored", { id = "onEntr", meant = "onEnter" })
  warned("cell", "talk: { cat: [{ topic: Hi, iff: x, do: [] }] }", "field-ignored", { id = "iff", meant = "if" })
  warned("game", "rules: { on: [{ verb: open, a: door, iff: x, do: [] }] }", "field-ignored", { id = "iff", meant = "if" })
  warned("game", "rules: { fallbacks: { psuh: [No] } }", "field-ignored", { id = "psuh", meant = "push" })

  warned("cell", "scripts: [{ id: s, do: [{ waitEvent: e, if: x }] }]", "field-ignored", { id = "if" })

  it("nothing in a sound game", function() assert.same({}, stage.only("warning", select(4, stage.start { open = "Hi" }))) end)
end)

describe("a field of the wrong type is allowed while nothing reads it:", function()
  for _, parts in ipairs {
    { game = "globalTalk: { bye: 5 }" },
    { game = "reality: none" },
    { game = "players: { ids: [ann], start: { ann: 5 } }" },
    { game = "rules: { kinds: [{ verb: push, target: door, kind: 5, say: X }] }" },
    { game = "scripts: [{ id: r, stepIds: 5, route: { who: cat, from: cell, steps: [{ id: a, wait: 50 }] } }]" },
    { open = "{ if: { flag: n, eq: 1, gte: many }, then: [X] }" },
  } do
    it(parts.game or parts.open, function() assert(content.open(stage.files(parts))) end)
  end
end)

describe("such a field is refused once it is read:", function()
  refused("game", "globalTalk: { bye: 5 }", "type-wrong", { key = "bye" }, { cell = "talk: { cat: [] }" })
  refused("game", "players: { ids: [ann, bob], start: { bob: 5 } }", "type-wrong", { key = "bob" })
  refused("game", "rules: { kinds: [{ verb: push, kind: 5, say: X }] }", "type-wrong", { key = "kind" })
  refused("cell", "exits: { out: { to: yard, sfx: 5 } }", "type-wrong", { key = "sfx" })
  refused("cell", 'exits: { out: { to: yard, if: x, locked: "" } }', "text-empty", {})
  refused("cell", "scripts: [{ id: s, do: [{ wait: soon }] }]", "type-wrong", { key = "wait" })
  refused("cell", "scripts: [{ id: s, do: [[X]] }]", "command-malformed", {})
end)

describe("a walk to a thing that the layout does not place", function()
  it("fails at its command, and can be cancelled", function()
    local files, file, line = files_with("do", "{ walk: door }", { ["layout/cell.yaml"] = "width: 640" })
    local game, _, failure = content.start(files)
    assert.fault("layout-incomplete", { room = "cell", name = "door" }, failure)
    assert.same({ "error", file, line }, { failure.kind, failure.file, failure.line })
    assert(game:cancel())
    content.run(game)
    assert.is_false(game:view().busy)
  end)
end)
