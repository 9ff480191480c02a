# The moon has fallen into the pond, and a frog is sitting on it.
# Pictures are in art/, sounds in audio/, and layout/ says where things stand in each room.
# docs/reference/game.md in Talewick's manual has every field.
id: "@IDENTITY@"
title: "@TITLE@"
lang: en
saveVersion: 1

titleScreen: { decor: garden }
credits: [Made with Talewick and LÖVE]

hero: pip
characters:
  pip:
    name: Pip
    color: "#f2ead6"
    height: 110
    sprites:
      idle: pip
      talk: [pip-talk, pip]
      walk: [pip-walk-1, pip, pip-walk-2, pip]
  frog:
    name: Frog
    color: "#9bdc8a"
    height: 52
    sprites:
      idle: frog
      talk: [frog-talk, frog]

verbs:
  - { id: look, label: Look at }
  - { id: take, label: Take }
  - { id: use, label: Use, join: with }
  - { id: open, label: Open }
  - { id: talk, label: Talk to }
  - { id: give, label: Give, join: to }

items:
  net: { name: net, icon: net-icon, look: It has never caught a butterfly. Perhaps it is meant for bigger things. }
  tart: { name: jam tart, icon: tart, look: Raspberry. I was saving it for an emergency. }

start:
  room: cottage
  intro:
    - { id: intro, say: [pip, "Something went splash, and now it's very dark outside."] }

rooms:
  - id: cottage
    name: The cottage
    decor: cottage
    hotspots:
      window: { name: window }
      fire: { name: fire }
    props:
      table: { img: table } # with no name, it is scenery
      plate: { name: jam tart, img: tart, visible: "!tart_taken", defaultVerb: take }
      hook: { name: net, img: net, visible: "!net_taken", defaultVerb: take }
    exits:
      door: { name: door to the garden, to: garden }
    look:
      window: Plenty of stars, and a gap where the moon should be.
      fire: It will keep my slippers warm until I'm back.
      plate: The last one.
      hook: My butterfly net.
      door: The splash came from out there.
    on:
      - id: take-tart
        verb: take
        a: plate
        do: [{ set: tart_taken }, { gain: tart }, One should never go out at night without a tart.]
      - id: take-net
        verb: take
        a: hook
        do: [{ set: net_taken }, { gain: net }, Just the thing for whatever it is.]

  - id: garden
    name: The garden
    decor: garden
    props:
      moon: { name: moon, img: moon-afloat, visible: "!moon_up" }
      sky: { img: moon, visible: moon_up }
    actors:
      frog: { char: frog, visible: "!frog_fed", defaultVerb: talk }
    exits:
      door: { name: door to the cottage, to: cottage, entry: garden }
    look:
      moon: It's smaller than I expected, and wetter.
      frog: He looks like a frog who has found the best seat in the pond.
      door: Home, and bed.
    talk:
      frog:
        - id: move
          topic: Would you mind getting off the moon?
          do: [{ say: [frog, "I would. It's warm, and I'm too hungry to hop."] }]
        - id: food
          topic: What do frogs eat?
          do: [{ say: [frog, "Flies, mostly. But one dreams of jam."] }]
    on:
      - id: feed-frog
        verb: [give, use]
        a: tart
        b: frog
        do:
          - lose: tart
          - say: [frog, "Raspberry! I shall eat it at the bottom, where nobody asks for a bite."]
          - set: frog_fed
      # The first rule that matches answers, so the special case comes before the general one.
      - id: lift-moon
        verb: use
        a: net
        b: moon
        if: frog_fed
        do:
          - One, two, three, and up you go!
          - set: moon_up
          - { sfx: chime, caption: The moon rings like a little bell. }
          - There. It's still dripping, but it will be dry by morning.
          - end: true
      - { id: too-heavy, verb: use, a: net, b: [moon, frog], do: ["I can lift a moon, but not with a frog on it."] }
      - { id: out-of-reach, verb: take, a: moon, do: [My arms are too short. I need something with a handle.] }

globalTalk:
  bye: Good night.

# These answer whatever no rule does.
rules:
  fallbacks:
    look: [It looks different at night.]
    take: [It's happier where it is.]
    use: [I can't see how that would help.]
    use2: [Those two don't go together.]
    open: [It doesn't open.]
    talk: [No answer. It must be asleep.]
    give: [I'd better keep it for now.]
