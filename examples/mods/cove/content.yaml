# This mod has no Lua at all.
items:
  driftwood: { name: driftwood, stack: 2, look: "Pieces in hand: {count:driftwood}. The sea has done the sanding." }
  kelp: { name: strand of kelp, look: Tough as a bootlace. }
  club: { name: club, look: "Two pieces of driftwood, with one opinion." }
  rod: { name: fishing rod, look: It should catch about as much as Fenn's. }

# The crafting mod declares this key.
recipes:
  club: { needs: [driftwood, driftwood], gives: club }
  rod: { needs: [driftwood, kelp], gives: rod }

rooms:
  # The game has this room, so the exit is added to it.
  - id: jetty
    exits:
      steps: { name: steps to the cove, to: cove }
    look:
      steps: They go down to the shingle.

  - id: cove
    name: The cove
    hotspots:
      wrack: { name: tide line, defaultVerb: take }
      pool: { name: rock pool, defaultVerb: take }
    exits:
      steps: { name: steps to the jetty, to: jetty }
    look:
      wrack: All the driftwood that anyone could want.
      pool: It is mostly kelp.
      steps: They go up to the jetty.
    on:
      - id: cove.comb
        verb: take
        a: wrack
        do:
          - if: { has: driftwood, count: 2 }
            then: [Two pieces are an armful.]
            else: [A fine piece of driftwood., { gain: driftwood }]
      - { id: cove.dabble, verb: take, a: pool, do: [Cold!, { gain: kelp }] }
    hints:
      - { id: cove.hint, until: home, lines: [There's nothing for the lamp down there. Make a club if you must.] }
