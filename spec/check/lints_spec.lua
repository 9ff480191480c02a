local support = require "spec.check.support"

local finds, spares, game, hall, list = support.finds, support.spares, support.game, support.hall, support.list

local ROPE = "items: { rope: { look: Hemp. } }"

describe("check, on conditions that cannot hold", function()
  local function rule_if(condition, commands, rest)
    return hall(("onEnter: [%s],\n on: [{ verb: use, a: door, if: %s, do: [Yes.] }]"):format(commands, condition), rest)
  end
  finds("cond-never-true", { lack = 'the flag "lit", which nothing sets' }, rule_if("‸lit", "{ «unset¦set»: lit }"))
  finds("cond-never-true", { lack = 'a value that the flag "lit" is never given' }, rule_if("‸lit", "{ set: [lit, «0¦1»] }"))
  finds("cond-never-true", { lack = 'a value that the flag "mood" is never given' },
    rule_if("{ flag: ‸mood, eq: calm }", "{ set: [mood, «cross¦calm»] }"))
  finds("cond-never-true", { lack = 'a value that the flag "coins" is never given' }, rule_if("{ flag: ‸coins, gte: 3 }", "{ set: [coins, «2¦3»] }"))
  finds("cond-never-true", { lack = 'a value that the flag "turns" is never given' }, rule_if("{ flag: ‸turns, eq: «true¦9» }", "{ inc: turns }"))
  finds("cond-never-true", { lack = 'the item "rope", which nothing gives' }, rule_if("{ has: ‸rope }", "{ «lose¦gain»: rope }", ROPE))
  finds("cond-never-true", { lack = 'the place "home", which nothing unlocks' },
    rule_if("{ unlocked: ‸home }", "«¦{ unlock: home }»", "map: { places: { home: { room: hall } } }"))
  finds("cond-never-true", { lack = 'the flag "b", which nothing sets' }, rule_if("{ «all¦any»: [a, ‸b] }", "{ set: a }"))
  finds("cond-never-true", { lack = 'the flag "c", which nothing sets' }, rule_if('{ not: { «any¦all»: [a, ‸"!c"] } }', "{ set: a }"))
  finds("cond-never-true", { lack = 'a value that the flag "minigame.knots" is never given' },
    rule_if("{ flag: ‸minigame.knots, eq: «lost¦failed» }", "{ minigame: knots }"))
  spares("cond-never-true", "for a flag that must be unset or small", rule_if('{ all: ["!lit", { flag: coins, lt: 3 }] }', ""))
  spares("cond-never-true", "for what a checkpoint gives", rule_if("lit", "", "checkpoints: { one: { room: hall, flags: { lit: true } } }"))
  spares("cond-never-true", "for a drawn field", rule_if("{ flag: news.truth, eq: a }", "{ draw: table.rumour, into: news }"))
  finds("hint-stuck", { lack = 'the flag "lit", which nothing sets' },
    hall "hints: [{ until: ‸lit, lines: [Light it.] }], onEnter: [«¦{ set: lit }»]")
  finds("topic-never-visible", { lack = 'the flag "lit", which nothing sets' },
    hall "talk: { hero: [{ topic: A., if: ‸lit, do: [] }] }, onEnter: [«¦{ set: lit }»]")
  finds("choice-dead", { lack = 'the flag "lit", which nothing sets' },
    list "{ choice: [{ text: A., if: ‸lit, do: [] }, { text: B., do: [«¦{ set: lit }»] }] }")
  finds("listener-dead", { lack = 'the flag "lit", which nothing sets' },
    hall "events: [{ on: bell, if: ‸lit, do: [A.] }], onEnter: [«¦{ set: lit }»]")
  finds(
    "objective-undoable",
    { name = "rope" },
    list("{ gain: rope }, { «lose¦used»: rope }", ROPE .. "\nobjectives: { a: { title: A, done: ‸{ has: rope } } }")
  )
  finds(
    "objective-undoable",
    { name = "lit" },
    list("{ set: lit }, { set: won }, { set: [lit, false] }", "objectives: { a: { title: A, done: ‸{ «all¦any»: [lit, won] } } }")
  )
end)

describe("check, on flags, items and events", function()
  finds("flag-never-set", { meant = "opened" }, list "{ set: opened }, { if: ‸«opnead¦opened», then: [A.] }")
  finds("flag-never-set", { id = "mood" }, list '‸"{mood?calm=Hello|*=Hm}"«¦, { set: [mood, calm] }»')
  spares("flag-never-set", "for a remix", list("{ if: remix.spot, then: [A.] }", "remix: { schema: 1 }"))
  finds("flag-never-read", { id = "lit" }, list "{ set: ‸lit }«¦, { if: lit, then: [A.] }»")
  finds("flag-never-read", { id = "dark" }, game "start: { room: hall, flags: { ‸dark: true } }\n«¦invariants: [dark]»")
  spares("flag-never-read", "for a guess", list("{ set: [guess, cat] }", "ending: { guess: { flag: guess } }"))
  spares("flag-never-read", "for a host's condition", hall "onEnter: [{ set: lit }], stage: { glow: { visible: lit } }")
  spares("flag-never-read", "for a translation's switch", hall("onEnter: [Hi., { set: lit }]", "", {
    ["locales/fr.json"] = '{ "room:hall/onEnter[0]": "{lit?true=Salut|*=Bonsoir}" }',
  }))
  spares("flag-never-read", "for a minigame's result", list "{ minigame: knots }")
  finds("flag-self-locked", { id = "lit" }, hall 'on: [{ verb: use, a: door, if: "«¦!»lit", do: [{ set: ‸lit }] }]')
  finds("flag-self-locked", { id = "warm" }, list '{ if: "!warm", then: [«¦{ set: warm }»], else: [{ inc: ‸warm }] }')
  finds("item-never-gained", { id = "rope" }, hall("on: [{ verb: use, a: ‸rope, b: door, do: [A.] }], onEnter: [«¦{ gain: rope }»]", ROPE))
  finds("item-never-gained", { id = "rope" }, game(ROPE .. "\nhintItem: ‸rope\nstart: { room: hall, inventory: [«¦rope»] }"))
  spares("item-never-gained", "for a thing with an item's id", hall("props: { rope: { name: rope } }, on: [{ verb: pull, a: rope, do: [A.] }]", ROPE))
  finds("item-red-herring", { id = "rope" }, list("{ gain: rope }«¦, { if: { has: rope }, then: [A.] }»", "items: { ‸rope: {} }"))
  finds(
    "item-red-herring",
    { id = "rope" },
    hall("props: { rope: { name: rope } }, on: [{ verb: take, a: rope, do: [{ gain: rope }] }]", "items: { ‸rope: {} }\n«¦hintItem: rope»")
  )
  finds("event-never-heard", { id = "bell" }, list("{ emit: ‸bell }", "scripts: [{ id: a, do: [{ «wait: 5¦waitEvent: bell» }] }]"))
  finds("event-never-emitted", { meant = "bell" }, list("{ emit: bell }", "events: [{ on: ‸«bel¦bell», do: [A.] }]"))
  spares("event-never-emitted", "for the engine's, or a signal", game [[
events: [{ on: "game:start", do: [A.] }, { on: "room:enter", do: [B.] }, { on: mail, do: [C.] }]
reality: { signals: [{ id: mail }] }]])

  local CHAIN = [[on: [
    ‸{ verb: push, a: door, do: [{ set: dusty }] },
    { verb: pull, a: knob, do: [{ if: dusty, then: [Dusty.«¦, { emit: sneeze }»] }] },
    { verb: use, a: bell, if: awake, do: [{ end: true }] }], props: { knob: { name: knob }, bell: { name: bell } },
    events: [{ on: sneeze, do: [{ set: awake }] }] ]]
  finds("action-dead", { kind = "rule" }, hall(CHAIN))
  spares("action-dead", "in a game with no ending", list "{ set: dusty }")
end)

describe("check, on rules, choices and hints", function()
  local function rules(first, second) return hall(("on: [{ %s, do: [A.] },\n ‸{ %s, do: [B.] }]"):format(first, second), ROPE) end
  finds("rule-shadowed", { action = "use door", where = "line 3" }, rules("verb: use, a: door«¦, if: lit»", "verb: use, a: door, if: dark"))
  finds("rule-shadowed", { action = "pull door" }, rules("verb: [push, pull], a: door", "verb: [use, «pull¦open»], a: door"))
  finds("rule-shadowed", { action = "use rope door" }, rules("verb: use, a: rope, b: door", "verb: use, a: rope«, b: door¦»"))
  finds("rule-shadowed", { action = "use door", where = "line 3" },
    rules("verb: use, a: door, if: { flag: a, eq: 1 }", "verb: use, a: door, if: { eq: «1¦2», flag: a }"))
  spares("rule-shadowed", "for a general rule after a special one", hall(
    "on: [{ verb: use, a: rope, b: door, do: [A.] }, { verb: use, a: rope, b: [door, hero], do: [B.] }]", ROPE
  ))
  finds("rule-empty", {}, hall "on: [{ verb: use, a: door, do: ‸[«¦A.»] }]")
  finds("listener-empty", {}, game "events: [{ on: bell, do: ‸[«¦A.»] }]")
  finds("choice-single", {}, list "{ ‸choice: [{ text: A., do: [] }«¦, { text: B., do: [] }»] }")
  finds(
    "hero-looks-default",
    { count = 2 },
    list(
      "{ ‸choice: [{ text: A., do: [{ set: [coat, red] }] },\n"
        .. " { text: B., do: [{ set: [coat, tan] }] }, { text: C., do: [{ set: [coat, grey] }] }] }",
      "characters: { hero: { variants: [{ if: { flag: coat, eq: red } }«¦, { if: { flag: coat, eq: tan } }»] } }"
    )
  )
  finds("hint-never-fires", { where = "line 3" }, hall "hints: [{ until: a, lines: A. },\n ‸{ until: «a¦b», lines: B. }]")
  local UNHINTED = "rooms:\n  - ‸{ id: hall, on: [{ verb: use, a: hero, do: [A.] }]«¦, hints: [{ until: a, lines: A. }]» }"
  finds("hints-missing", { id = "hall" }, game(UNHINTED .. "\n  - { id: yard, hints: [{ until: a, lines: A. }] }"))
  spares("hints-missing", "in a game that gives none", list "A.")
  finds("wait-misplaced", {}, game "scripts: [{ id: a, do: [«{ cutscene: [‸{ waitUntil: a }] }¦{ waitUntil: a }»] }]")
  finds("wait-misplaced", {}, game "scripts: [{ id: a, do: [«{ cutscene: [‸{ waitEvent: a }] }¦{ waitEvent: a }»] }]")
end)

describe("check, on words", function()
  local FULL = ("é"):rep(140)
  finds("text-too-long", { length = 141 }, list("‸" .. FULL .. "«!¦»"))
  finds("text-too-long", { most = 140 }, game("items: { rope: { look: [{ id: a, text: ‸" .. FULL .. "«!¦» }] } }"))
  finds("text-too-long", { length = 142 }, list('{ say: [hero, ‸"{mood?calm=' .. FULL .. "|*=Hm}«!!¦»" .. '"] }'))
  finds("look-missing", { id = "bell" }, hall "props: { ‸bell: { «name: bell¦img: bell» } }")
  finds("look-missing", { id = "rope" }, game "items: { ‸rope: {«¦ look: Hemp. »} }")
  spares("look-missing", "for what a rule or a kind rule describes", game [[
rooms: [{ id: hall, hotspots: { bell: {}, moss: { kind: plant } }, on: [{ verb: look, a: bell, do: [Brass.] }] }]
rules: { kinds: [{ verb: look, kind: plant, say: Green. }] }]])
  finds("fallback-missing", { id = "kick" }, game "verbs: [{ id: look }, ‸{ id: kick }]\nrules: { fallbacks: { look: No.«¦, kick: Ow.» } }")
  finds("fallback-missing", { id = "look" }, game "rules: { ‸fallbacks: { «use¦look»: No. } }")
  finds(
    "person-silent",
    { id = "cook" },
    hall("actors: { ‸cook: { char: cook } }«¦, talk: { cook: [{ topic: Hi., do: [] }] }»", "characters: { cook: { kind: person } }")
  )
  spares("person-silent", "for an animal", hall("actors: { cat: { char: cat } }", "characters: { cat: { kind: animal } }"))
end)

describe("check, on rooms and layouts", function()
  finds(
    "room-unreachable",
    { id = "yard" },
    game "rooms:\n  - { id: hall«¦, exits: { out: { to: yard } }» }\n  - ‸{ id: yard, exits: { in: { to: hall } } }"
  )
  finds("room-unreachable", { id = "town" }, game [[
rooms: [{ id: hall, onEnter: [«¦{ unlock: town }»] }, ‸{ id: town }]
map: { places: { town: { room: town } } }]])
  spares("room-unreachable", "for another player's, or one that a list goes to", game [[
rooms: [{ id: hall }, { id: cell, onEnter: [{ goto: yard }] }, { id: yard }]
players: { ids: [ann, tom], start: { tom: { room: cell } } }]])
  finds("exit-one-way", { room = "hall", to = "pit" }, game "rooms: [{ id: hall, exits: { ‸hole: { to: pit«¦, oneWay: true» } } }, { id: pit }]")
  spares("exit-one-way", "when the way back goes round", game [[
rooms: [{ id: hall, exits: { a: { to: yard } } }, { id: yard, exits: { b: { to: lane } } }, { id: lane, exits: { c: { to: hall } } }] ]])
  spares("exit-one-way", "into the ending", game "rooms: [{ id: hall, exits: { a: { to: yard } } }, { id: yard, onEnter: [{ end: true }] }]")
  finds("exit-locked-silent", { id = "arch" }, hall "exits: { ‸arch: { to: hall, if: open«¦, locked: Shut.» } }")
  local LAYOUT = '{ "entries": { "default": [1, 2] } }'
  finds("layout-missing", { id = "yard" }, game("rooms: [{ id: hall }«, ‸{ id: yard }¦»]", { ["layout/hall.json"] = LAYOUT }))
  spares("layout-missing", "in a game with none", game "")
  finds("layout-no-default", { id = "hall" }, game("", { ["layout/hall.json"] = '{\n  ‸"entries": { "«west¦default»": [1, 2] }\n}' }))
  finds("layout-unused", { name = "bell" }, hall("name: Hall", "", { ["layout/hall.json"] = '{ "hotspots": { ‸"«bell¦door»": {} } }' }))
  finds("layout-unused", { room = "yard" }, game("rooms: [{ id: hall }«¦, { id: yard }»]", { ["layout/yard.json"] = "‸" .. LAYOUT }))
end)

describe("check, on routes", function()
  local function guarded(script, commands, home)
    return game(([[
characters: { hero: {}, guard: { room: %s } }
rooms:
  - { id: hall, actors: { guard: { char: guard } }, exits: { out: { to: yard, if: open } },
      onEnter: [%s] }
  - { id: yard, actors: { guard: { char: guard } } }
scripts:
  - %s]]):format(home or "hall", commands, script))
  end
  local ROUTE = "id: rounds, route: { who: guard, from: hall, steps: [{ id: a, wait: 5 }] } }"
  local MANUAL = "{ manual: true, " .. ROUTE
  finds(
    "route-blocked-forever",
    { lack = 'the flag "open", which nothing sets' },
    guarded("{ id: rounds, route: { who: guard, from: hall, steps: [{ id: a, exit: ‸out }] } }", "«¦{ set: open }»")
  )
  finds("route-never-starts", { id = "rounds" }, guarded("‸" .. MANUAL, "{ «stopScript¦startScript»: rounds }"))
  finds("route-resume-misplaced", { why = 'has just been moved to "yard"' },
    guarded(MANUAL, "{ moveActor: [guard, «yard¦hall»] }, { resumeScript: ‸rounds }"))
  finds("route-resume-misplaced", { why = "is never in its first room" }, guarded(MANUAL, "{ startScript: ‸rounds }", "«yard¦hall»"))
  finds("route-script-conflict", { who = "guard" }, guarded("{ " .. ROUTE, "«¦{ stopScript: rounds }, »‸{ moveActor: [guard, yard] }"))
  finds("route-script-conflict", { id = "rounds" }, guarded("{ " .. ROUTE, "‸{ walk: [1, 2]«, who: guard¦» }"))
  spares("route-script-conflict", "for bringing its character to its start", guarded("{ " .. ROUTE, "{ moveActor: [guard, hall] }", "yard"))
end)

describe("check, on the definition", function()
  finds("migration-gap", { id = 2 }, game "saveVersion: 4\nmigrations: [{ from: ‸1 }, «¦{ from: 2 }, »{ from: 3 }]")
  finds("field-ignored", { meant = "onEnter" }, hall "‸«onEntre¦onEnter»: [A.]")
  finds("field-ignored", { beside = "set" }, list "{ set: a«, ‸unset: b¦» }")
  finds("field-ignored", { beside = "room" }, list "{ if: { room: hall«, ‸visited: hall¦» }, then: [] }")
  finds("ignore-invalid", { meant = "rule-empty" }, game "lint: { ignore: [rule-never-run, ‸«rule-emtpy¦rule-empty»:a] }")
  finds("ignore-invalid", { fault = '"lint" needs a list called "ignore"' }, game "lint: { ignore: ‸«rule-empty¦[rule-empty]» }")
end)
