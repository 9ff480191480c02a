local support = require "spec.check.support"

local finds, game, hall, list = support.finds, support.game, support.hall, support.list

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
  finds("UnknownName", 'unknown room "hal"; did you mean "hall"?', list "{ goto: ‸«hal¦hall» }")
  finds("UnknownName", 'unknown item "rop"', list("{ gain: ‸«rop¦rope» }", ROPE))
  finds("UnknownName", 'unknown item "radio"', game(ROPE .. "\nhintItem: ‸«radio¦rope»"))
  finds("UnknownName", 'unknown character "ghost"', list "{ say: [‸«ghost¦hero», Boo.] }")
  finds("UnknownName", 'unknown verb "kick"', hall "on: [{ verb: ‸«kick¦push», a: door, do: [No.] }]")
  finds("UnknownName", 'unknown place "town"', list("{ unlock: ‸«town¦home» }", "map: { places: { home: { room: hall } } }"))
  finds("region-unknown", 'no region "south"', game "map: { regions: { north: {} }, places: { home: { room: hall, region: ‸«south¦north» } } }")
  finds("region-unknown", 'no region "sea"', game "map: { start: ‸«sea¦north», regions: { north: {} } }")
  finds("UnknownName", 'no prop "box"', with_chest "{ prop: [‸«box¦chest», open] }")
  finds("UnknownName", 'no state "ajar"', with_chest "{ prop: [chest, ‸«ajar¦open»] }")
  finds("UnknownName", 'no animation "spin"', with_chest "{ play: [chest, ‸«spin¦rock»] }")
  finds(
    "layout-entry-unknown",
    'no entry "west"',
    list("{ goto: hall, at: ‸«west¦north» }", "", { ["layout/hall.json"] = '{ "entries": { "north": [1, 2] } }' })
  )
  finds("UnknownName", 'unknown script "drop"', list("{ startScript: ‸«drop¦tick» }", "scripts: [{ id: tick, do: [Tick.] }]"))
  finds("UnknownName", 'unknown player "cook"', guarded "{ switchPlayer: ‸«cook¦hero» }")
  finds("UnknownName", '"gate" is neither an item', hall "on: [{ verb: use, a: ‸«gate¦door», do: [No.] }]")
  finds("UnknownName", '"sky" is neither an item', game "rooms: [{ id: hall, hotspots: { door: {} }, look: { ‸«sky¦door»: Blue. } }]")
  finds("UnknownName", '"moon"', list "{ walk: ‸«moon¦door» }")
  finds("UnknownName", 'unknown custom command "glitter"', list "{ custom: ‸«glitter¦sparkle» }")
  finds("UnknownName", 'unknown command "gian"; did you mean "gain"?', list("{ ‸«gian¦gain»: rope }", ROPE))
  finds("UnknownGenerator", '"table.rumor"', list "{ draw: ‸«table.rumor¦table.rumour», into: news }")
  finds("sound-unknown", 'audio.sfx has no "bel"; did you mean "bell"?', list("{ sfx: ‸«bel¦bell» }", "audio: { sfx: { bell: bell.ogg } }"))
  finds("sound-unknown", 'audio.music has no "waltz"', list("{ music: { push: ‸«waltz¦jig» } }", "audio: { music: { jig: jig.ogg } }"))
  support.spares("sound-unknown", "in a game that lists no sounds", list "{ sfx: bell }")
  finds(
    "seen-never-recorded",
    '"choice.wave"',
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
  finds("prop-ambiguous", '"chest"', hall(CHEST, "events: [{ on: bell, do: [{ prop: [‸«chest¦hall.chest», open] }] }]"))
  finds("prop-ambiguous", "outside a room", hall(CHEST, "invariants: [{ prop: [‸«chest¦hall.chest», open] }]"))
end)

describe("check, on ids", function()
  finds("InvalidDefinition", 'already a room "hall"', game "rooms: [{ id: hall }, { id: ‸«hall¦yard» }]")
  finds("InvalidDefinition", 'already a script "a"', game "scripts: [{ id: a, do: [A.] }, { id: ‸«a¦b», do: [B.] }]")
  finds("InvalidDefinition", 'id "a" is already used', list "{ id: a, once: [A.] }, { id: ‸«a¦b», once: [B.] }")
  finds("InvalidDefinition", 'line id "a" is already used', list "{ id: a, say: [hero, A.] }, { id: ‸«a¦b», toast: B. }")
  for what, fields in pairs {
    ["a rule"] = "on: [‸{ «¦id: a, »verb: use, a: door, do: [A.] }]",
    ["a topic"] = "talk: { hero: [‸{ «¦id: a, »topic: A., do: [] }] }",
    ["a listener"] = "events: [‸{ «¦id: a, »on: bell, do: [A.] }]",
    ["an option"] = "onEnter: [{ choice: [‸{ «¦id: a, »text: A., do: [] }] }]",
    ["a once, nth, cycle or random block"] = "onEnter: [‸{ «¦id: a, »cycle: [[A.]] }]",
  } do
    finds("InvalidDefinition", what .. ' needs an "id"', hall(fields, "schemaVersion: 3"))
  end
  finds("InvalidDefinition", 'needs "stepIds"', game "schemaVersion: 3\nscripts: [‸{ id: a, «¦stepIds: [b], »do: [A.] }]")
  finds("InvalidDefinition", '2 "stepIds" for 1', game "scripts: [{ id: a, stepIds: ‸[b«, c¦»], do: [A.] }]")
end)

describe("check, on what is empty or ill formed", function()
  finds("InvalidDefinition", "this text is empty", list '‸"«¦A.»"')
  finds("InvalidDefinition", "list of lines is empty", game "items: { rope: { look: ‸[«¦A.»] } }")
  finds("InvalidDefinition", "a condition is", list "{ if: ‸{«¦ room: hall »}, then: [] }")
  finds("InvalidDefinition", "at least one option", list "{ choice: ‸[«¦{ text: A., do: [] }»] }")
  finds("InvalidDefinition", "at least one command", game "scripts: [{ id: a, do: ‸[«¦A.»] }]")
  finds("script-never-waits", '"a" loops', game "scripts: [‸{ id: a, loop: true, do: [«{ cutscene: [{ wait: 5 }] }¦{ wait: 5 }»] }]")
  finds("UnknownName", 'unknown actor "door"', hall "talk: { ‸«door¦hero»: [] }")
  finds("InvalidDefinition", "has no topics", hall "onEnter: [{ talk: ‸hero }]«¦, talk: { hero: [{ topic: A., do: [] }] }»")
  finds("InvalidDefinition", "both an exit and a hotspot", hall "exits: { ‸«door¦arch»: { to: hall } }")
  finds("InvalidDefinition", 'needs a "kind" or a "target"', game "rules: { kinds: [‸{ verb: use, «¦kind: exit, »say: No. }] }")
  finds("InvalidDefinition", "more than 0", list "{ launch: { target: door, to: [1, 2], ms: ‸«0¦1» } }")
  finds("InvalidDefinition", '"damping" must be at most 1', list "{ spring: { target: door, damping: ‸«1.5¦1» } }")
  finds("InvalidDefinition", "are 0 to 1", hall "props: { lamp: { anims: { glow: { frames: [a, b], at: { ‸«2¦1»: [A.] } } } } }")
  finds("InvalidDefinition", 'no "ending"', list("‸{ ending: true }", "«¦ending: { file: a }»"))
  finds("prop-blank", '"bell"', hall "props: { lamp: { img: lamp }, ‸bell: { name: bell«¦, states: { still: a }» } }")
  finds("prop-blank", '"rug"', hall "props: { ‸rug: {«¦ img: rug »} }")
  support.spares("prop-blank", "in a game with no art", hall "props: { bell: { name: bell } }")
  finds(
    "layout-incomplete",
    'does not place "door"',
    game("rooms: [{ id: hall, exits: { ‸door: { to: hall } } }]", { ["layout/hall.json"] = '{ "hotspots": {«¦ "door": {} »} }' })
  )
end)

describe("check, on characters and routes", function()
  finds("InvalidDefinition", 'give that character a "room"', guarded "{ moveActor: [‸«cook¦guard», yard] }")
  finds("InvalidDefinition", "it is a player", guarded "{ moveActor: [‸«hero¦guard», yard] }")
  finds("InvalidDefinition", 'no actor for "guard"', guarded "{ moveActor: [guard, ‸«cellar¦yard»] }")
  finds("InvalidDefinition", "does not move", guarded "{ if: { actorIn: [‸«cook¦guard», yard] }, then: [] }")
  finds("actor-missing", 'room "cellar" has no actor', guarded "{ if: { actorIn: ‸[guard, «cellar¦yard»] }, then: [] }")
  finds("InvalidDefinition", "hero must be among", game "hero: ann\nplayers: { ids: ‸[tom«¦, ann»] }")
  finds(
    "UnknownName",
    'unknown point "well"',
    route("route: { who: guard, from: hall, steps: [{ id: a, walk: ‸«well¦post» }] }", { ["layout/hall.json"] = '{ "points": { "post": [1, 2] } }' })
  )
  finds("UnknownName", 'unknown exit "back"', route "route: { who: guard, from: hall, steps: [{ id: a, exit: ‸«back¦out» }] }")
  finds("InvalidDefinition", 'room "cellar" has no actor', route "route: { who: guard, from: hall, steps: [{ id: a, exit: ‸«down¦out» }] }")
  finds("InvalidDefinition", 'must end in "hall"', route "loop: «true¦false», route: { who: guard, from: hall, steps: ‸[{ id: a, exit: out }] }")
  finds(
    "InvalidDefinition",
    "already follows",
    route "route: &walk { who: guard, from: hall, steps: [{ id: a, wait: 5 }] } }\n  - { id: b, «¦manual: true, »route: ‸{ <<: *walk }"
  )
end)

describe("check, on migrations, objectives and what a proof reads", function()
  finds("InvalidDefinition", "already from this version", game "saveVersion: 3\nmigrations: [{ from: 1 }, { from: ‸«1¦2» }]")
  finds("InvalidDefinition", "below the game's saveVersion", game "saveVersion: 2\nmigrations: [{ from: ‸«2¦1» }]")
  finds("UnknownName", '"cord"', game(ROPE .. "\nsaveVersion: 2\nmigrations: [{ from: 1, renameItem: { twine: ‸«cord¦rope» } }]"))
  finds("InvalidDefinition", '"title" is missing', game "objectives: { a: ‸{ «¦title: A, »done: { room: hall } } }")
  finds("objective-impossible", 'objective "a"', list("{ set: «lost¦won» }", "objectives: { a: { title: A, done: ‸won } }"))
  local OBJECTIVES = "objectives:\n  a: { title: A, done: { room: hall }, parent: b }\n  b: { title: B, done: { room: hall }"
  finds("UnknownName", 'unknown objective "zzz"', game(OBJECTIVES .. "«, parent: ‸zzz¦» }"))
  finds("InvalidDefinition", "a part of itself", game(OBJECTIVES .. "«, parent: ‸a¦» }"))
  finds("UnknownName", 'unknown item "cord"', game(ROPE .. "\ninvariants: [{ not: { has: ‸«cord¦rope» } }]"))
  finds("InvalidDefinition", '"invariants" must be', game "invariants: ‸«{ room: hall }¦[{ room: hall }]»")
  finds("UnknownName", 'unknown room "attic"', game "checkpoints: { one: { room: hall, goals: [{ visited: ‸«attic¦hall» }] } }")
  finds("InvalidDefinition", '"goals" must be', game "checkpoints: { one: { room: hall, goals: ‸«won¦[won]» } }")
  finds("UnknownName", 'unknown item "cake"', game(ROPE, { ["commands.json"] = '{ "unused": { "effects": [{ "gain": ‸"«cake¦rope»" }] } }' }))
end)
