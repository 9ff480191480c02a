# One room: tie the rope to the hook, then haul on it. `haul` is a custom command, defined in plugins/haul.lua.
id: well
schemaVersion: 3
saveVersion: 1
hero: wanderer
characters:
  wanderer: { name: Wanderer }
items:
  rope:
    name: rope
    look: [Ten yards of hemp., "Still ten yards. I counted twice."]
  coin:
    name: old coin
    look: Somebody's wish. I hope they had finished with it.
start:
  room: well
  inventory: [rope]
  intro: [A well with no bucket rope. How lucky that I travel with one.]
rooms:
  - id: well
    name: The well
    hotspots:
      hook: { name: hook }
      line: { name: hanging rope, visible: tied }
    look:
      hook: An iron hook on the crossbeam, polished by some earlier rope.
      line: It goes down a long way, and something is weighing on it.
    on:
      - id: well.tie-rope
        verb: use
        a: rope
        b: hook
        if: "!tied"
        do:
          - set: tied
          - used: rope
          - That knot will hold. Down it goes.
      - id: well.haul
        verb: [pull, use]
        a: line
        do:
          - { custom: haul, args: { prize: coin, depth: 7 } }
          - if: { has: coin }
            then: [That will pay for supper., { end: true }]
    hints:
      - { id: well.hint-tie, until: tied, lines: [A hook is made for hanging things on.] }
      - { id: well.hint-haul, until: { has: coin }, lines: [What goes down can be pulled up.] }
rules:
  fallbacks:
    look: ["Not with the {name}.", That gets me nowhere.]
    use2: ["The {item} does nothing for the {target}."]
