# With the files beside it, this uses nearly every field of every format. agreement_spec.lua damages copies of them.
id: sound
schemaVersion: 2
saveVersion: 2
lang: en
hero: ann
characters:
  ann: { name: Ann }
  bob: { name: Bob, kind: [person], offscreen: false, refuse: No., hug: Oh., fps: 12, variants: [{ if: lit, name: Robert }] }
  cat: { room: hall }
items: { rope: { name: rope, icon: r.png, kind: tool, look: [Long., { id: rope.2, text: Frayed. }] }, key: { look: Iron. } }
verbs: [{ id: use, label: Use, join: with }, { id: look }]
start: { room: hall, inventory: [rope], used: [rope], flags: { lit: true, count: 1 }, unlocked: [home], intro: [Hello.] }
players: { ids: [ann, bob], sharedInventory: false, give: Here., start: { bob: { room: yard, inventory: [key] } } }
hintItem: rope
hintVoice: bob
globalTalk: { hug: Hug., bye: Bye., byeLine: So long. }
map: { places: { home: { room: hall, name: Home, region: north, news: "!lit" } } }
ending: { title: Done }
objectives: { out: { title: Leave, done: { room: yard } }, part: { title: Look, done: lit, optional: true, parent: out } }
checkpoints:
  late: { room: yard, active: ann, props: { hall.box: open }, where: { cat: yard }, seen: { topic.t: true }, goals: [lit] }
invariants: [{ all: [{ has: key }, { not: { visited: yard } }] }]
migrations: [{ from: 1, renameFlag: { old: lit }, dropItem: [gem], renameScriptStep: { tick: { a: s1 } } }]
reality: { signals: [{ id: dawn, once: false }] }
events: [{ id: e, on: dawn, if: { any: [{ flag: count, gte: 2 }, { flag: lit, eq: true }] }, once: true, do: [{ unset: lit }] }]
scripts:
  - { id: tick, loop: true, manual: true, while: { player: ann }, stepIds: [s1, s2], do: [{ wait: 100 }, { inc: count, by: 2 }] }
  - id: prowl
    route: { who: cat, from: hall, steps: [{ id: a, walk: [1, 2], do: [Miaow.] }, { id: b, wait: 5, face: left }, { id: c, exit: out }] }
rules:
  kinds: [{ id: k, verb: use, kind: tool, item: rope, say: No use. }]
  fallbacks: { look: Nothing. }
rooms:
  - id: hall
    name: The hall
    hotspots: { door: { name: door, kind: wood, visible: { unlocked: home }, defaultVerb: use } }
    props:
      box: { name: box, states: { shut: a, open: b }, initial: shut, anims: { rock: { frames: [a, b], fps: 4, at: { "1": [{ shake: 5 }] } } } }
    actors: { cat: { char: cat, interactive: true, pose: sit, facing: left } }
    exits: { out: { to: yard, entry: [3, 4], if: { prop: [box, open] }, locked: Shut., verbs: use, sfx: creak } }
    look: { door: Oak. }
    talk: { cat: [{ id: t, topic: Puss., if: { actorIn: [cat, hall] }, do: [{ say: [cat, Purr.], id: purr, shout: true }] }] }
    hints: [{ id: h, until: { seen: topic.t }, lines: [Talk.] }]
    onEnter: [{ music: { push: tune } }, { sfx: bell, caption: Ding }]
    on:
      - id: r
        verb: [use]
        a: rope
        b: door
        do:
          - { set: [count, 3] }
          - { gain: [key] }
          - { transfer: [key, bob] }
          - { hide: door, fade: 10 }
          - { if: lit, then: [{ goto: yard, at: [1, 2] }], else: [{ hint: true }] }
          - { cycle: [[One.], [Two.]], id: c }
          - { choice: [{ id: o, text: Yes., if: lit, once: true, do: [{ emit: dawn }] }] }
          - { guide: { verb: look, target: door, say: Look. } }
          - { phone: bob, do: [{ custom: ring }, { story: main }] }
          - { draw: find, into: found }
          - { launch: { target: box, to: door, height: 5, ms: 10 } }
          - { spring: { target: box, axis: x, damping: 0.5 } }
          - { path: { target: box, points: [[1, 2], [3, 4]], orient: true } }
          - { camera: { pan: 3, ms: 5 } }
          - { anim: [hero, wave], ms: 5 }
          - { end: true, keepPlaying: true }
  - { id: yard, actors: { cat: { char: cat } } }
