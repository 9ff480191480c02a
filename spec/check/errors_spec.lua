local support = require "spec.check.support"

local finds, game, hall, list = support.finds, support.game, support.hall, support.list

-- As `finds`, for a fault that keeps the game from loading, which is known by its reason and its arguments.
local function refuses(code, reason, args, files)
  args[1] = reason
  finds(code, args, files)
end

local ROPE = "items: { rope: { look: Hemp. } }"
local CHEST = "props: { chest: { states: { shut: a, open: b }, anims: { rock: { frames: [a, b] } } } }"
local GUARD = [[
characters: { hero: {}, guard: { room: hall }, cook: {} }
rooms:
  - { id: hall, actors: { guard: { char: guard } }, exits: { out: { to: yard }, down: { to: cellar } } }
  - { id: yard, actors: { guard: { char: guard } }, exits: { back: { to: hall } } }
  - { id: cellar, exits: { up: { to: hall } } }
]]
local function guarded(commands) return game(GUARD .. ("start: { room: hall, intro: [%s] }"):format(commands)) end
local function route(fields, files) return game(GUARD .. ("scripts:\n  - { id: rounds, %s }"):format(fields), files) end
local function with_chest(commands) return hall(CHEST .. (",\n onEnter: [%s]"):format(commands)) end

describe("check, on a reference to what is not there", function()
  refuses("UnknownName", "name-unknown", { kind = "room", name = "hal", meant = "hall" }, list "{ goto: ‸«hal¦hall» }")
  refuses("UnknownName", "name-unknown", { kind = "item", name = "rop", meant = "rope" }, list("{ gain: ‸«rop¦rope» }", ROPE))
  refuses("UnknownName", "name-unknown", { kind = "item", name = "radio" }, game(ROPE .. "\nhintItem: ‸«radio¦rope»"))
  refuses("UnknownName", "name-unknown", { kind = "character", name = "ghost" }, list "{ say: [‸«ghost¦hero», Boo.] }")
  refuses("UnknownName", "name-unknown", { kind = "verb", name = "kick" }, hall "on: [{ verb: ‸«kick¦push», a: door, do: [No.] }]")
  refuses(
    "UnknownName", "name-unknown", { kind = "place", name = "town" },
    list("{ unlock: ‸«town¦home» }", "map: { places: { home: { room: hall } } }")
  )
  finds("region-unknown", { id = "south" }, game "map: { regions: { north: {} }, places: { home: { room: hall, region: ‸«south¦north» } } }")
  finds("region-unknown", { id = "sea" }, game "map: { start: ‸«sea¦north», regions: { north: {} } }")
  refuses("UnknownName", "thing-unknown", { kind = "prop", name = "box" }, with_chest "{ prop: [‸«box¦chest», open] }")
  refuses("UnknownName", "name-unknown", { kind = "state", name = "ajar", prop = "chest" }, with_chest "{ prop: [chest, ‸«ajar¦open»] }")
  refuses("UnknownName", "name-unknown", { kind = "animation", name = "spin", prop = "chest" }, with_chest "{ play: [chest, ‸«spin¦rock»] }")
  finds(
    "layout-entry-unknown",
    { id = "west" },
    list("{ goto: hall, at: ‸«west¦north» }", "", { ["layout/hall.json"] = '{ "entries": { "north": [1, 2] } }' })
  )
  refuses(
    "UnknownName", "name-unknown", { kind = "script", name = "drop" },
    list("{ startScript: ‸«drop¦tick» }", "scripts: [{ id: tick, do: [Tick.] }]")
  )
  refuses("UnknownName", "name-unknown", { kind = "player", name = "cook" }, guarded "{ switchPlayer: ‸«cook¦hero» }")
  refuses("UnknownName", "thing-unknown", { expected = "an item", name = "gate" }, hall "on: [{ verb: use, a: ‸«gate¦door», do: [No.] }]")
  refuses(
    "UnknownName", "thing-unknown", { expected = "an item", name = "sky" },
    game "rooms: [{ id: hall, hotspots: { door: {} }, look: { ‸«sky¦door»: Blue. } }]"
  )
  refuses("UnknownName", "thing-unknown", { expected = "a character", name = "moon" }, list "{ walk: ‸«moon¦door» }")
  refuses("UnknownName", "handler-missing", { name = "glitter" }, list "{ custom: ‸«glitter¦sparkle» }")
  refuses("UnknownName", "name-unknown", { kind = "command", name = "gian", meant = "gain" }, list("{ ‸«gian¦gain»: rope }", ROPE))
  refuses(
    "UnknownGenerator", "name-unknown", { kind = "generator", name = "table.rumor", meant = "table.rumour" },
    list "{ draw: ‸«table.rumor¦table.rumour», into: news }"
  )
  finds("sound-unknown", { group = "sfx", id = "bel", meant = "bell" }, list("{ sfx: ‸«bel¦bell» }", "audio: { sfx: { bell: bell.ogg } }"))
  finds("sound-unknown", { group = "music", id = "waltz" }, list("{ music: { push: ‸«waltz¦jig» } }", "audio: { music: { jig: jig.ogg } }"))
  support.spares("sound-unknown", "in a game that lists no sounds", list "{ sfx: bell }")
  finds(
    "seen-never-recorded",
    { id = "choice.wave" },
    list "{ choice: [{ id: wave, text: Hi., once: «false¦true», do: [] }] },\n { if: { seen: ‸choice.wave }, then: [Again.] }"
  )
  support.spares(
    "seen-never-recorded",
    "for the marks of what has no id, or of a signal",
    hall(
      [[actors: { cook: { char: cook } }, talk: { cook: [{ topic: Hi., do: [] }] }, events: [{ on: bell, once: true, do: [Ding.] }],
      onEnter: [{ choice: [{ text: Wave., once: true, do: [] }] },
        { if: { all: [{ seen: hall.cook.0 }, { seen: event.hall.0 }, { seen: choice.hall.Wave. }, { seen: reality.bell }] }, then: [] }] ]],
      "characters: { cook: {} }\nreality: { signals: [{ id: bell }] }"
    )
  )
  finds("prop-ambiguous", { id = "chest" }, hall(CHEST, "events: [{ on: bell, do: [{ prop: [‸«chest¦hall.chest», open] }] }]"))
  finds("prop-ambiguous", { id = "chest", room = "hall" }, hall(CHEST, "invariants: [{ prop: [‸«chest¦hall.chest», open] }]"))
end)

describe("check, on ids", function()
  refuses("InvalidDefinition", "name-duplicate", { kind = "room", name = "hall" }, game "rooms: [{ id: hall }, { id: ‸«hall¦yard» }]")
  refuses("InvalidDefinition", "name-duplicate", { kind = "script", name = "a" }, game "scripts: [{ id: a, do: [A.] }, { id: ‸«a¦b», do: [B.] }]")
  refuses("InvalidDefinition", "name-duplicate", { kind = "id", name = "a" }, list "{ id: a, once: [A.] }, { id: ‸«a¦b», once: [B.] }")
  refuses("InvalidDefinition", "name-duplicate", { kind = "line id", name = "a" }, list "{ id: a, say: [hero, A.] }, { id: ‸«a¦b», toast: B. }")
  for what, fields in pairs {
    ["a rule"] = "on: [‸{ «¦id: a, »verb: use, a: door, do: [A.] }]",
    ["a topic"] = "talk: { hero: [‸{ «¦id: a, »topic: A., do: [] }] }",
    ["a listener"] = "events: [‸{ «¦id: a, »on: bell, do: [A.] }]",
    ["an option"] = "onEnter: [{ choice: [‸{ «¦id: a, »text: A., do: [] }] }]",
    ["a once, nth, cycle or random block"] = "onEnter: [‸{ «¦id: a, »cycle: [[A.]] }]",
  } do
    refuses("InvalidDefinition", "id-missing", { what = what }, hall(fields, "schemaVersion: 3"))
  end
  refuses("InvalidDefinition", "step-ids-missing", {}, game "schemaVersion: 3\nscripts: [‸{ id: a, «¦stepIds: [b], »do: [A.] }]")
  refuses("InvalidDefinition", "step-ids-miscounted", { commands = 1, ids = 2 }, game "scripts: [{ id: a, stepIds: ‸[b«, c¦»], do: [A.] }]")
end)

describe("check, on what is empty or ill formed", function()
  refuses("InvalidDefinition", "text-empty", {}, list '‸"«¦A.»"')
  refuses("InvalidDefinition", "list-too-short", {}, game "items: { rope: { look: ‸[«¦A.»] } }")
  refuses("InvalidDefinition", "condition-malformed", {}, list "{ if: ‸{«¦ room: hall »}, then: [] }")
  refuses("InvalidDefinition", "list-too-short", {}, list "{ choice: ‸[«¦{ text: A., do: [] }»] }")
  refuses("InvalidDefinition", "list-too-short", {}, game "scripts: [{ id: a, do: ‸[«¦A.»] }]")
  finds("script-never-waits", { id = "a" }, game "scripts: [‸{ id: a, loop: true, do: [«{ cutscene: [{ wait: 5 }] }¦{ wait: 5 }»] }]")
  refuses("UnknownName", "name-unknown", { kind = "actor", name = "door" }, hall "talk: { ‸«door¦hero»: [] }")
  refuses("InvalidDefinition", "topics-missing", { name = "hero" }, hall "onEnter: [{ talk: ‸hero }]«¦, talk: { hero: [{ topic: A., do: [] }] }»")
  refuses("InvalidDefinition", "exit-is-hotspot", { name = "door" }, hall "exits: { ‸«door¦arch»: { to: hall } }")
  refuses("InvalidDefinition", "fields-wrong", {}, game "rules: { kinds: [‸{ verb: use, «¦kind: exit, »say: No. }] }")
  refuses("InvalidDefinition", "time-out-of-range", { key = "ms" }, list "{ launch: { target: door, to: [1, 2], ms: ‸«0¦1» } }")
  refuses("InvalidDefinition", "number-too-large", { key = "damping", most = "1" }, list "{ spring: { target: door, damping: ‸«1.5¦1» } }")
  refuses(
    "InvalidDefinition", "frame-out-of-range", { animation = "glow", last = 1 },
    hall "props: { lamp: { anims: { glow: { frames: [a, b], at: { ‸«2¦1»: [A.] } } } } }"
  )
  refuses("InvalidDefinition", "ending-missing", {}, list("‸{ ending: true }", "«¦ending: { file: a }»"))
  finds("prop-blank", { id = "bell" }, hall "props: { lamp: { img: lamp }, ‸bell: { name: bell«¦, states: { still: a }» } }")
  finds("prop-blank", { id = "rug" }, hall "props: { ‸rug: {«¦ img: rug »} }")
  support.spares("prop-blank", "in a game with no art", hall "props: { bell: { name: bell } }")
  finds(
    "layout-incomplete",
    { id = "door" },
    game("rooms: [{ id: hall, exits: { ‸door: { to: hall } } }]", { ["layout/hall.json"] = '{ "hotspots": {«¦ "door": {} »} }' })
  )
end)

describe("check, on characters and routes", function()
  refuses("InvalidDefinition", "character-fixed", { name = "cook" }, guarded "{ moveActor: [‸«cook¦guard», yard] }")
  refuses("InvalidDefinition", "character-is-player", { name = "hero" }, guarded "{ moveActor: [‸«hero¦guard», yard] }")
  refuses("InvalidDefinition", "actor-missing", { character = "guard", room = "cellar" }, guarded "{ moveActor: [guard, ‸«cellar¦yard»] }")
  refuses("InvalidDefinition", "character-fixed", { name = "cook" }, guarded "{ if: { actorIn: [‸«cook¦guard», yard] }, then: [] }")
  finds("actor-missing", { room = "cellar" }, guarded "{ if: { actorIn: ‸[guard, «cellar¦yard»] }, then: [] }")
  refuses("InvalidDefinition", "hero-not-player", {}, game "hero: ann\nplayers: { ids: ‸[tom«¦, ann»] }")
  refuses(
    "UnknownName",
    "name-unknown", { kind = "point", name = "well" },
    route("route: { who: guard, from: hall, steps: [{ id: a, walk: ‸«well¦post» }] }", { ["layout/hall.json"] = '{ "points": { "post": [1, 2] } }' })
  )
  refuses(
    "UnknownName", "name-unknown", { kind = "exit", name = "back" },
    route "route: { who: guard, from: hall, steps: [{ id: a, exit: ‸«back¦out» }] }"
  )
  refuses(
    "InvalidDefinition", "actor-missing", { character = "guard", room = "cellar" },
    route "route: { who: guard, from: hall, steps: [{ id: a, exit: ‸«down¦out» }] }"
  )
  refuses(
    "InvalidDefinition", "route-not-closed", { first = "hall", last = "yard" },
    route "loop: «true¦false», route: { who: guard, from: hall, steps: ‸[{ id: a, exit: out }] }"
  )
  refuses(
    "InvalidDefinition",
    "route-rival", { character = "guard", other = "rounds" },
    route "route: &walk { who: guard, from: hall, steps: [{ id: a, wait: 5 }] } }\n  - { id: b, «¦manual: true, »route: ‸{ <<: *walk }"
  )
end)

describe("check, on migrations, objectives and what a proof reads", function()
  refuses("InvalidDefinition", "migration-duplicate", {}, game "saveVersion: 3\nmigrations: [{ from: 1 }, { from: ‸«1¦2» }]")
  refuses("InvalidDefinition", "migration-not-older", {}, game "saveVersion: 2\nmigrations: [{ from: ‸«2¦1» }]")
  refuses(
    "UnknownName", "name-unknown", { kind = "new name", name = "cord" },
    game(ROPE .. "\nsaveVersion: 2\nmigrations: [{ from: 1, renameItem: { twine: ‸«cord¦rope» } }]")
  )
  refuses("InvalidDefinition", "key-missing", { key = "title" }, game "objectives: { a: ‸{ «¦title: A, »done: { room: hall } } }")
  finds("objective-impossible", { id = "a" }, list("{ set: «lost¦won» }", "objectives: { a: { title: A, done: ‸won } }"))
  local OBJECTIVES = "objectives:\n  a: { title: A, done: { room: hall }, parent: b }\n  b: { title: B, done: { room: hall }"
  refuses("UnknownName", "name-unknown", { kind = "objective", name = "zzz" }, game(OBJECTIVES .. "«, parent: ‸zzz¦» }"))
  refuses("InvalidDefinition", "objective-cycle", { name = "b" }, game(OBJECTIVES .. "«, parent: ‸a¦» }"))
  refuses("UnknownName", "name-unknown", { kind = "item", name = "cord" }, game(ROPE .. "\ninvariants: [{ not: { has: ‸«cord¦rope» } }]"))
  refuses(
    "InvalidDefinition", "type-wrong", { expected = "a list", found = "a map", key = "invariants" },
    game "invariants: ‸«{ room: hall }¦[{ room: hall }]»"
  )
  refuses(
    "UnknownName", "name-unknown", { kind = "room", name = "attic" },
    game "checkpoints: { one: { room: hall, goals: [{ visited: ‸«attic¦hall» }] } }"
  )
  refuses(
    "InvalidDefinition", "type-wrong", { expected = "a list", found = "a string", key = "goals" },
    game "checkpoints: { one: { room: hall, goals: ‸«won¦[won]» } }"
  )
  refuses(
    "UnknownName", "name-unknown", { kind = "item", name = "cake" },
    game(ROPE, { ["commands.json"] = '{ "unused": { "effects": [{ "gain": ‸"«cake¦rope»" }] } }' })
  )
end)
