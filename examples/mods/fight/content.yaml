characters:
  crab: { name: The crab, kind: [animal] }

rooms:
  - id: winding
    actors:
      crab: { char: crab, visible: { all: [crank_taken, "!crab_beaten"] } }
    look:
      crab: It was using that crank. One push would start something.
    on:
      - id: fight.crab
        verb: [push, take]
        a: crab
        do:
          - { custom: fight, args: { foe: crab, hp: 3 }, into: crab_fight }
          - if: { flag: crab_fight, eq: Won }
            then: [{ set: crab_beaten }, "It backs down the drain, with dignity."]
            else: [I'll let it have this round.]
