# A Light for the Marigold: five rooms, two players, and every command of docs/commands.md.
#
#   ./dev run play examples/lighthouse      add --lang fr, or --script examples/lighthouse/walkthrough.txt
#
# The lamp needs a wick (sock + oil), a match (sent up by basket), a clean lens (towel) and wound clockwork (biscuit,
# key, crank). The jobs can be done in any order, and an item leaves the game only when its job is done.
id: lighthouse
title: A Light for the Marigold
schemaVersion: 3
lang: en

# Saves of version 1 call the biscuit a cracker. They still load.
saveVersion: 2
migrations:
  - { from: 1, renameItem: { cracker: biscuit }, renameFlag: { cracker_taken: biscuit_taken } }

hero: nell
players:
  ids: [nell, bram]
  start:
    bram: { room: kitchen, inventory: [matches] }
  give: "Here, {target}: one {item}, no charge."

# Pictures are files in art/, and sounds are files in audio/. `height` is that of the whole `idle` picture, and `origin`
# is where the feet are in it.
characters:
  nell:
    name: Nell
    kind: [person]
    color: "#f2c230"
    height: 84
    origin: [0.5, 0.94]
    portrait: nell/portrait
    mouths: { idle: { blink: nell/blink } }
    sprites:
      idle: nell/idle
      talk: [nell/talk_1, nell/talk_2]
      walk: [nell/walk_1, nell/idle, nell/walk_2, nell/idle]
      kneel: nell/kneel
      kneel_talk: [nell/kneel_talk, nell/kneel]
    variants: [{ if: beam, name: Keeper Nell }]
  bram:
    name: Bram
    kind: [person]
    color: "#5b8fd6"
    height: 150
    origin: [0.5, 0.967]
    portrait: bram/portrait
    mouths: { idle: { blink: bram/blink } }
    sprites:
      idle: bram/idle
      talk: [bram/talk_1, bram/talk_2]
      walk: [bram/walk_1, bram/idle, bram/walk_2, bram/idle]
      reach: bram/reach
      heave: [bram/heave_1, bram/heave_1, bram/heave_2, bram/heave_2]
    variants:
      - if: wound
        name: Bram the Mighty
        color: "#d6785b"
        mouths: { idle: { blink: mighty/blink } }
        sprites:
          idle: mighty/idle
          talk: [mighty/talk_1, mighty/talk_2]
          walk: [mighty/walk_1, mighty/idle, mighty/walk_2, mighty/idle]
          reach: mighty/reach
          heave: [mighty/heave_1, mighty/heave_1, mighty/heave_2, mighty/heave_2]
  fenn:
    name: Fenn
    kind: [person]
    color: "#6fae7c"
    height: 112
    origin: [0.5, 0.955]
    portrait: fenn/portrait
    mouths: { sit: { blink: fenn/blink } }
    sprites: { idle: fenn/idle, sit: fenn/idle, sit_talk: [fenn/talk_1, fenn/talk_2] }
    refuse: Keep it. I only take what I've caught myself, so I travel light.
    hug: Mind the hooks. There. That's me done until spring.
  goat:
    name: Duchess
    kind: [animal]
    room: yard # a character with a room is a mover: she is in one place at a time
    color: "#e8e2d4"
    height: 66
    origin: [0.5, 0.924]
    portrait: goat/portrait
    sprites:
      idle: goat/idle
      talk: [goat/talk, goat/idle]
      walk: [goat/walk_1, goat/idle, goat/walk_2, goat/idle]
      graze: [goat/graze_1, goat/graze_1, goat/graze_2, goat/graze_2]
    refuse: Meh. (She has eaten better.)
  puffin:
    name: Inspector
    kind: [animal]
    color: "#f07f3c"
    height: 32
    origin: [0.5, 0.969]
    portrait: puffin/portrait
    sprites: { idle: puffin/idle, talk: [puffin/talk, puffin/idle], walk: [puffin/fly_1, puffin/fly_2] }
    refuse: Arr. (He does not take bribes, unless they are herring.)
    hug: Arr! (Not while he is on duty.)
  gran:
    name: Gran
    color: "#c58ad1"
    height: 105
    origin: [0.5, 0.952]
    portrait: gran/portrait
    mouths: { idle: { blink: gran/blink } }
    sprites: { idle: gran/idle, talk: [gran/talk_1, gran/talk_2] }
  wireless: { name: Gran (by radio), offscreen: true, color: "#c58ad1", portrait: gran/portrait }

verbs:
  - { id: go, label: Go to }
  - { id: look, label: Look at }
  - { id: take, label: Take }
  - { id: use, label: Use, join: with }
  - { id: open, label: Open }
  - { id: push, label: Push }
  - { id: pull, label: Pull }
  - { id: talk, label: Talk to }
  - { id: give, label: Give, join: to }

items:
  radio:
    name: radio
    icon: items/radio
    look: Gran has the other one. If I talk to it, she tells me what to do. Just like at home.
  matches:
    name: box of matches
    icon: items/matches
    look: "{lit?true=One fewer than before, and well spent.|*=Storm matches. They would light at the bottom of a well.}"
  biscuit:
    name: ship's biscuit
    icon: items/biscuit
    look: # a list gives its next line each time
      - Baked before I was born, and not a mark on it.
      - Only one set of teeth on this island is up to it, and they belong to the goat.
  towel:
    name: tea towel
    icon: items/towel
    look: It shows the Great Lighthouses of the North. Gran has inked ours in.
  key:
    name: brass key
    icon: items/key
    look: The key of the winding room. Slightly chewed.
  crank:
    name: iron crank
    icon: items/crank
    look: It fits the winch, and weighs about the same as Nell.
  sock:
    name: cotton sock
    icon: items/sock
    look: Long, thick and thirsty. With some oil in it, it would burn all night.
  oil:
    name: can of oil
    icon: items/oil
    look: Lamp oil, with a hint of mackerel. It needs something to soak into.
  wick:
    name: home-made wick
    icon: items/wick
    look: The only wick on this coast with a darned heel.

hintItem: radio
hintVoice: wireless

globalTalk:
  hug: You look as if you could do with a hug.
  bye: I'd better get on.
  byeLine: I'd better get on. Lighthouse business.

start:
  room: kitchen
  inventory: [radio]
  unlocked: [lighthouse]
  intro:
    - cutscene:
        - place: [bram, [400, 345]]
          face: left
        - id: intro.boast # an id keeps a line's translation in place when the list changes
          say: [nell, "One evening in charge, Uncle Bram, and nothing has gone wrong."]
        - music: { stop: true }
        - { sfx: gutter, caption: "Far overhead, the great lamp goes out." }
        - id: intro.wick
          say: [bram, "Ah. I did wonder what the goat was chewing. That'll be the wick."]
    - phone: wireless
      do:
        - say: [wireless, "Gran here, aboard the Marigold. We have fog, we have rocks. Where is my light?"]
        - say: [wireless, "We'll drop anchor. I want a flame, a clean lens and the clockwork wound."]
    - music: fog
    - guide: { verb: talk, target: radio, say: "If I talk to the radio, Gran will tell us where to start." }
      id: intro.guide
    - { toast: You can switch between Nell and Bram at any time., id: intro.switch }

rooms:
  - id: kitchen
    name: The kitchen
    decor: kitchen/room
    stage:
      # Layers only decorate. layout/kitchen.json places them.
      layers:
        - { id: fire, role: scenery, image: [kitchen/fire_1, kitchen/fire_2, kitchen/fire_3, kitchen/fire_4], fps: 6 }
        - { id: firelight, role: scenery, image: glow, blend: add, opacity: 0.35 }
        - &vignette { id: vignette, role: foreground, image: vignette }
    hotspots:
      calendar: { name: calendar, defaultVerb: pull }
      basket: { name: hoist basket }
    props:
      hatch: { name: hatch, states: { shut: hatch_shut, open: hatch_open }, defaultVerb: open }
      tin: { name: biscuit tin, states: { shut: tin_shut, empty: tin_empty }, defaultVerb: open }
      rail: { name: towel on its rail, img: towel, visible: "!towel_taken", defaultVerb: take }
      stove: { img: stove } # no name: scenery
      kettle:
        name: kettle
        img: kettle
        anims:
          boil: { frames: [kettle, kettle_steam], fps: 4, loop: true, at: { 1: [{ sfx: rattle }] } }
    actors:
      gran: { char: gran, interactive: false, visible: home }
    exits:
      door: { name: door to the yard, to: yard, entry: kitchen, sfx: latch }
      stairs:
        name: stairs to the lamp
        to: lamp
        if: { all: [hatch_open, { player: nell }] }
        locked: "{hatch_open?true=I got stuck up there once, for a whole Tuesday. Nell goes.|*=The hatch at the top is shut fast.}"
    look:
      calendar: A saying for every day of the year. You pull off a page to get it.
      basket: It runs up a shaft to the lamp room, for whatever may not take the stairs.
      hatch: "{hatch_open?true=Open, and likely to stay so.|*=The draught slammed it, and the damp has done the rest.}"
      tin: It says FOR EMERGENCIES. It doesn't say of what kind.
      rail: The one dry thing on the island.
      kettle: Gran says a lighthouse is a kettle with a lamp on top.
      door: Beyond it are the yard, the fog and the culprit.
      stairs: Ninety-nine steps, each narrower than the last.
    onEnter:
      # No condition asks where the other player is, so a flag remembers whether Nell is up the tower.
      - &came-down { if: { player: nell }, then: [{ unset: aloft }] }
    on:
      # The first rule that matches answers, so the special case comes before the general one.
      - id: kitchen.force-hatch
        verb: [open, push, pull, use]
        a: hatch
        if: { all: ["!hatch_open", { player: bram }] }
        do:
          - anim: [bram, heave]
            ms: 1000
            at:
              2: [{ sfx: creak }]
              6: [{ prop: [hatch, open] }, { shake: 300 }]
          - spring: { target: hatch, amplitude: 14, ms: 700 }
          - set: hatch_open
          - It only wanted asking nicely. The stairs are all yours, Nell.
      - id: kitchen.try-hatch
        verb: [open, push, pull, use]
        a: hatch
        if: "!hatch_open"
        do: [Hnnng. No. This calls for someone the size of Uncle Bram.]
      - id: kitchen.open-tin
        verb: [open, take, use]
        a: tin
        do:
          - if: biscuit_taken
            then: [Not even a crumb. That biscuit never shed one.]
            else:
              - prop: [tin, empty]
              - set: biscuit_taken
              - gain: biscuit
              - One ship's biscuit. I'd call this an emergency.
      - id: kitchen.take-towel
        verb: [take, pull]
        a: rail
        do: [{ set: towel_taken }, { gain: towel }, The washing-up can drip.]
      # A drawn result is kept in a flag, and plugins/recite.lua reads it out. No condition looks at its words.
      - id: kitchen.read-calendar
        verb: [take, pull, use]
        a: calendar
        do:
          - id: kitchen.todays-saying
            once: [Off with Wednesday., { draw: lighthouse.saying, into: saying }]
          - Here's the saying for Thursday.
          - { custom: recite, args: { flag: saying } }
      # `transfer` crosses any distance, and passes over what is not held.
      - id: kitchen.send-up
        verb: [use, give]
        a: [matches, wick, sock, oil, towel]
        b: basket
        if: aloft
        do:
          - In it goes, with anything else a lamp might want. Coming up, Nell!
          - { sfx: pulley, caption: The basket squeaks up the tower. }
          - if: { has: matches }
            then: [{ set: matches_sent }]
          - transfer: [matches, nell]
          - transfer: [wick, nell]
          - transfer: [sock, nell]
          - transfer: [oil, nell]
          - transfer: [towel, nell]
          - { say: [nell, Got it!], shout: true }
      # The second ending. `reveal` is the old spelling of `ending`.
      - id: kitchen.make-tea
        verb: [use, take]
        a: kettle
        if: beam
        do:
          - choice:
              - id: kitchen.tea-now
                text: Fenn can tie up the ferry. We'll have the tea ready.
                do:
                  - cutscene:
                      - play: [kettle, boil]
                      - switchPlayer: bram
                      - { goto: kitchen, at: stove }
                      - switchPlayer: nell
                      - { goto: kitchen, at: stairs }
                      - wait: 1500
                      - stopAnim: kettle
                      - { show: gran, fade: 600 }
                      - set: home
                      - say: [gran, "A light in the tower and a kettle on the boil. I should go away more often."]
                      - say: [gran, "Bram, you pour. Nell, this parcel has your name on it."]
                  - reveal: true
                    after:
                      - say: [nell, "A keeper's cap! I'm wearing it to bed."]
              - { id: kitchen.tea-later, text: Tea can wait a little., do: [] }
      - id: kitchen.no-tea-yet
        verb: [use, take]
        a: kettle
        do: ["Light first, tea after. That's Gran's second rule."]
    # Each room's hints solve what is here, then point to where the rest is.
    hints:
      - id: kitchen.hint-hatch
        until: hatch_open
        lines:
          - That hatch always sticks. Let Bram open it; it's what he's for.
      - id: kitchen.hint-supplies
        until: { all: [biscuit_taken, towel_taken] }
        lines: ["Take the tea towel, and open the biscuit tin. You have my permission."]
      - id: kitchen.hint-outside
        until: { all: [wound, wick_made] }
        lines: [The clockwork and the wick are outdoor jobs. Call me from the yard.]
      - id: kitchen.hint-basket
        until: matches_sent
        lines: ["Nell goes up the stairs. Then Bram puts the matches in the basket."]
      - id: kitchen.hint-lamp
        until: beam
        lines: ["The rest is for Nell, up in the lamp room, with the wick and the towel."]
      - id: kitchen.hint-home
        until: home
        lines: ["Meet us at the jetty, or put the kettle on. I'd be glad of either."]

  # 960 wide, so the camera has somewhere to go.
  - id: yard
    name: The yard
    decor: yard/room
    stage:
      layers:
        - { id: haze, role: backdrop, image: mist, opacity: 0.35 }
        - { id: mist, role: backdrop, image: mist, visible: "!beam" }
        - { id: more_mist, role: backdrop, image: mist, visible: "!beam" }
        - { id: padlock, role: scenery, image: yard/padlock, visible: "!shed_open" }
        - { id: lantern, role: foreground, image: glow, blend: add, opacity: 0.34 }
        - { id: ground_mist, role: foreground, image: mist, visible: "!beam" }
        - *vignette
    hotspots:
      signpost: { name: signpost, defaultVerb: use }
      cabbages: { name: cabbage patch }
    props:
      tower: { img: tower }
      washing:
        name: washing line
        states: { sock: line_with_sock, bare: line_bare }
      bell:
        name: dinner bell
        img: bell
        defaultVerb: pull
        anims:
          swing:
            frames: [bell_left, bell, bell_right, bell]
            fps: 6
            at:
              0: [{ sfx: ding }]
              2: [{ sfx: dong, caption: The bell rings out across the island. }]
    actors:
      goat: { char: goat }
    exits:
      door: { name: kitchen door, to: kitchen, sfx: latch }
      shed:
        name: winding room
        to: winding
        if: shed_open
        locked: Locked. Gran hangs the key where no burglar would dare go, on the goat.
      path: { name: path to the jetty, to: jetty, entry: yard }
    look:
      signpost: "LIGHTHOUSE one way, JETTY the other. Nobody has ever got lost here."
      cabbages:
        - Twelve stalks in a row.
        - Gran grows them, Duchess harvests them.
      washing: "{sock_taken?true=Two pegs, off duty.|*=One cotton sock, hung well out of goat range. It looks a lot like a wick.}"
      bell: It's meant for us, but Duchess always gets here first.
      goat: &goat-look "{goat_fed?true=Still chewing.|*=A key on her collar, a thread of wick on her chin, and no regrets.}"
      door: Warm on the other side.
      shed: The clockwork that turns the lens is wound from in there.
      path: It goes down to the jetty, rather suddenly in wet weather.
    onEnter:
      - *came-down
      - id: yard.first-sight
        once:
          - if: "!beam"
            then:
              - cutscene:
                  - camera: { pan: 320, ms: 1500 }
                  - I've never seen the yard so dark. Even the fog looks lost.
                  - camera: follow
    on:
      - id: yard.take-sock
        verb: [take, pull, use]
        a: washing
        if: { prop: [washing, sock] }
        do:
          - if: { player: bram }
            then:
              - anim: [bram, reach]
              - prop: [washing, bare]
              - set: sock_taken
              - gain: sock
              - My best sock. Well, it always wanted to go into lighthouse work.
            else:
              - spring: { target: nell, axis: y, amplitude: 18 }
              - Out of goat range is out of Nell range. Uncle Bram wouldn't even stretch.
      - id: yard.ring-bell
        verb: [pull, push, use]
        a: bell
        do: [{ play: [bell, swing] }, { emit: dinner }]
      # Once used, the key stays in the bag. It is locked, because this rule's `if` no longer holds.
      - id: yard.unlock-shed
        verb: use
        a: key
        b: shed
        if: "!shed_open"
        do: [{ sfx: unlock }, { set: shed_open }, { used: key }, "It turns, tooth marks and all."]
      - id: yard.read-signpost
        verb: use
        a: signpost
        do:
          - if: { not: { unlocked: jetty } }
            then: [{ unlock: jetty }, { toast: The jetty is now on the map. }]
          - map: true
    events:
      # The bell fetches the goat and holds her until she is fed, so nobody has to catch her at the right moment.
      - id: yard.goat-comes
        on: dinner
        do:
          - if: { actorIn: [goat, jetty] }
            then: [{ moveActor: [goat, yard], at: jetty }, { startScript: rounds }]
          - if: "!goat_fed"
            then: [{ suspendScript: rounds }]
          - camera: { to: goat }
          - say: [goat, Meh?]
          - camera: reset
          - "{goat_fed?true=Sorry, Duchess. False alarm.|*=She won't budge now until she's been served.}"
      - id: yard.goat-covets
        on: goat_under_line
        if: { all: [{ room: yard }, "!sock_taken"] }
        once: true
        do: [{ say: [goat, Mehhh. (She gazes up at the sock.)] }]
    hints:
      - id: yard.hint-goat
        until: goat_fed
        lines:
          - Duchess has the key of the winding room, and she never gives. She trades.
          - Give her the biscuit from the kitchen tin. If she's wandered off, ring the bell.
      - id: yard.hint-key
        until: shed_open
        lines: [Use the key on the winding room. Wipe it first.]
      - id: yard.hint-wind
        until: wound
        lines: ["Into the winding room, both of you. It takes a small arm and a big one."]
      - id: yard.hint-sock
        until: sock_taken
        lines: [Any thick cotton will do for a wick. Bram can reach the washing line.]
      - id: yard.hint-wick
        until: wick_made
        lines: ["Fenn, on the jetty, has oil. Get it into the same hands as the sock, and soak it."]
      - id: yard.hint-indoors
        until: beam
        lines: ["That's all for out here. Back to the kitchen, and up to the lamp."]
      - { id: yard.hint-home, until: home, lines: [Down to the jetty! I can see it from here.] }

  - id: winding
    name: The winding room
    decor: winding/room
    stage:
      layers:
        - { id: big_gear, role: backdrop, image: winding/big_gear, visible: "!beam" }
        - { id: small_gear, role: backdrop, image: winding/small_gear, visible: "!beam" }
        - { id: big_gear_turning, role: backdrop, image: winding/big_gear, visible: beam }
        - { id: small_gear_turning, role: backdrop, image: winding/small_gear, visible: beam }
        - { id: cord, role: backdrop, image: winding/cord }
        - { id: lantern, role: backdrop, image: glow, blend: add, opacity: 0.34 }
        - *vignette
      emitters: [{ id: dust, kind: dust, color: "#ffdf8c" }]
    hotspots:
      notice: { name: notice }
    props:
      drain: { name: drain, states: { crank: drain_with_crank, empty: drain_empty } }
      weight: { name: clock weight, states: { down: weight, up: weight } }
      winch:
        name: winch
        states: { bare: winch_bare, ready: winch_ready }
        anims:
          turn:
            frames: [winch_1, winch_2, winch_3, winch_ready]
            at: { 1: [{ sfx: ratchet }], 3: [{ inc: turns }] }
    exits:
      door: { name: door to the yard, to: yard, entry: winding }
    look:
      notice:
        - THREE TURNS EVERY EVENING. DO NOT LEAVE THE CRANK NEAR THE DRAIN.
        - "Underneath, in pencil: THIS MEANS YOU, BRAM."
      drain: "{crank_taken?true=Only a small, indignant crab.|*=The crank has slipped down between the bars.}"
      weight: "{turns?1=A third of the way up.|2=Nearly there.|3=Right at the top.|*=It turns the lens as it sinks. It has sunk.}"
      winch: It lifts the weight, given a crank and a large breakfast.
      door: Back to the fog.
    on:
      - id: winding.fish-crank
        verb: [take, use, open, pull]
        a: drain
        if: "!crank_taken"
        do:
          - if: { player: nell }
            then:
              - pose: [nell, kneel]
              - Slime… more slime… something with legs… crank!
              - pose: [nell, idle]
              - prop: [drain, empty]
              - set: crank_taken
              - gain: crank
            else: [I can get one finger between the bars. Nell could get a whole arm.]
      - id: winding.fit-crank
        verb: use
        a: crank
        b: winch
        do:
          - if: { player: bram }
            then:
              - lose: crank
              - prop: [winch, ready]
              - sfx: clank
              - On it goes. Now for three good turns of the winch.
            else: [I can't lift it that high. I'd better give it to Uncle Bram.]
      - id: winding.wind
        verb: [use, push, pull]
        a: winch
        if: { all: [{ prop: [winch, ready] }, { player: bram }, { flag: turns, lt: 3 }] }
        do:
          - parallel:
              - [{ play: [winch, turn] }]
              - [{ anim: [bram, heave], ms: 500 }]
          - id: winding.count
            nth:
              - [One. Nothing to it.]
              - [Two. There's something to it.]
              - ["Three! I can see stars, and we're indoors."]
          - if: { flag: turns, gte: 3 }
            then: [{ prop: [weight, up] }, { set: wound }, { music: { stinger: job_done } }]
      - id: winding.cannot-wind
        verb: [use, push, pull]
        a: winch
        do:
          - if: wound
            then: [It's wound. One more turn and the tower would unscrew.]
            else:
              - if: { prop: [winch, bare] }
                then: [It's no use without its crank.]
                else: ["I can swing from it, but it's Uncle Bram who can turn it."]
    # A room's script runs only while the player is here.
    scripts:
      - id: ticking
        loop: true
        stepIds: [ticking.wound, ticking.pause, ticking.sound]
        do: [{ waitUntil: beam }, { wait: 4000 }, { sfx: tick }]
    hints:
      - id: winding.hint-crank
        until: crank_taken
        lines: ["Is the crank down the drain again? Nell's arm will fit."]
      - id: winding.hint-fit
        until: { prop: [winch, ready] }
        lines: ["Nell gives Bram the crank, and Bram uses it on the winch."]
      - { id: winding.hint-turn, until: wound, lines: ["Use the winch, Bram. Three turns, and bend your knees."] }
      - id: winding.hint-leave
        until: home
        lines: [You've finished in there. Call me from the yard; you sound like a bucket.]

  - id: jetty
    name: The jetty
    decor: jetty/room
    stage:
      layers:
        - id: moonlight
          role: backdrop
          image: [jetty/moon_1, jetty/moon_2, jetty/moon_3, jetty/moon_4, jetty/moon_5, jetty/moon_6]
          fps: 3
        - { id: lamp, role: backdrop, image: jetty/lamp, visible: lit }
        - id: sweep
          role: backdrop
          visible: beam
          fps: 3.2 # once round in ten seconds
          image: [
            sweep/1, sweep/2, sweep/3, sweep/4, sweep/5, sweep/6, sweep/7, sweep/8,
            sweep/9, sweep/10, sweep/11, sweep/12, sweep/13, sweep/14, sweep/15, sweep/16,
            sweep/16, sweep/15, sweep/14, sweep/13, sweep/12, sweep/11, sweep/10, sweep/9,
            sweep/8, sweep/7, sweep/6, sweep/5, sweep/4, sweep/3, sweep/2, sweep/1 ]
        - { id: haze, role: backdrop, image: mist, opacity: 0.35 }
        - { id: mist, role: backdrop, image: mist, visible: "!beam" }
        - { id: more_mist, role: backdrop, image: mist, visible: "!beam" }
        - { id: lantern, role: foreground, image: glow, blend: add, opacity: 0.34 }
        - *vignette
      lights: [{ id: halo, kind: radial, color: "#ffe08a", intensity: 0.7, visible: beam }]
    hotspots:
      sea: { name: sea }
      bucket: { name: Fenn's bucket }
    props:
      bollard: { name: bollard, img: bollard, defaultVerb: use }
      ferry: { name: Marigold, img: ferry, visible: beam }
      rope: { img: rope, visible: home }
    actors:
      fenn: { char: fenn, pose: sit, facing: right }
      goat: { char: goat }
      gran: { char: gran, interactive: false, visible: home }
    exits:
      path: { name: path to the yard, to: yard, entry: jetty }
    look:
      sea: "{beam?true=Every ten seconds it turns to silver.|*=I can hear it, so it must still be there.}"
      bucket: [Empty., "Still empty, but beautifully kept."]
      bollard: The Marigold ties up here.
      ferry: There she is, waiting for someone to stand by the bollard.
      fenn: He has fished here for thirty years. The fish are very fond of him.
      goat: *goat-look
      path: Steeper going up.
    onEnter:
      - *came-down
      - unlock: jetty
    talk:
      fenn:
        - id: fenn.oil
          topic: Could you spare some lamp oil?
          if: "!oil_given"
          do:
            - music: { push: shanty }
            - story: tall-tale # stories/tall-tale.yaml; every way through it ends with the oil
            - music: { pop: true }
            - set: oil_given
        - id: fenn.wick
          topic: What would you use for a wick?
          if: { all: [{ seen: topic.fenn.oil }, "!wick_made"] }
          do: [{ say: [fenn, "A sock, soaked in oil. Take the foot out first. I learned that the hard way."] }]
        - id: fenn.weather
          topic: What's the weather going to do?
          do: [{ say: [fenn, "As my mother used to say: “{draw:lighthouse.saying}”"] }]
        - id: fenn.parcel
          topic: Why did Gran go to the mainland?
          if: "!guess"
          do:
            - say: [fenn, "To fetch a parcel for Nell. Round, about so big. Care to guess, {hero}?"]
            - choice:
                - { id: guess.cake, text: A cake., do: [{ set: [guess, cake] }] }
                - { id: guess.cap, text: A keeper's cap., do: [{ set: [guess, cap] }] }
                - { id: guess.goat, text: Not another goat., do: [{ set: [guess, goat] }] }
            - if: { flag: guess, eq: cap }
              then: [{ say: [fenn, I said nothing. You saw me say nothing.] }]
              else: [{ say: [fenn, Could be. I'm as silent as my bucket.] }]
    on:
      - id: jetty.greet-fenn
        verb: talk
        a: fenn
        do:
          - face: hero
            who: fenn
          - say: [fenn, "{beam?true=Now I can see what I'm not catching.|*=Evening. Did you know your light's out?}"]
          - talk: fenn
      # The main ending.
      - id: jetty.moor
        verb: [use, go, pull, talk]
        a: [bollard, ferry]
        if: beam
        do:
          - cutscene:
              - stopScript: rounds
              - stopScript: whistle
              - switchPlayer: bram
              - { goto: jetty, at: yard }
              - switchPlayer: nell
              - { goto: jetty, at: yard }
              - music: homecoming
              - parallel:
                  - [{ path: { target: ferry, points: [[560, 215], [590, 255], [550, 295]], ms: 3000 } }]
                  - [{ walk: bollard, who: bram }]
                  - [{ walk: [390, 350] }]
              - show: rope
              - launch: { target: rope, from: ferry, to: bollard, rotate: 360 }
              - say: [bram, "Got her! Welcome home, Mum."]
              - { show: gran, fade: 600 }
              - set: home
              - say: [gran, "Forty years I've kept that light, and I'd never come home by it. It's rather good."]
              - say: [gran, "Bram, you're wearing one sock. No, don't tell me. Nell, open this."]
          - ending: true
            after:
              - "A keeper's cap! {guess?cap=I knew it!|cake=That beats cake.|goat=And not a goat!|*=For me?}"
              - say: [gran, "I bought it for you to grow into. It seems you have."]
              - { moveActor: [goat, jetty], at: yard }
              - say: [goat, Meh. (She thinks it looks delicious.)]
      - id: jetty.moor-too-soon
        verb: use
        a: bollard
        do: ["No ferry can find it, without the light."]
    hints:
      - id: jetty.hint-oil
        until: oil_given
        lines: ["Ask Fenn for oil. It will cost you a fish story, so be brave."]
      - id: jetty.hint-wick
        until: wick_made
        lines: [Use the oil on the sock from the washing line. One of you must hold both.]
      - id: jetty.hint-leave
        until: beam
        lines: [You won't light anything from down there. Call me from the yard.]
      - { id: jetty.hint-home, until: home, lines: ["Use the bollard, and we'll throw you a rope."] }

  - id: lamp
    name: The lamp room
    decor: lamp/room
    stage:
      layers:
        - id: flame
          role: scenery
          image: [lamp/flame_1, lamp/flame_2, lamp/flame_3, lamp/flame_4]
          visible: { prop: [burner, lit] }
        - { id: flamelight, role: scenery, image: glow, blend: add, opacity: 0.35, visible: { prop: [burner, lit] } }
        - *vignette
      lights:
        - { id: lamplight, kind: radial, color: "#ffb347", intensity: 0.2, visible: lit }
        - { id: gleam, kind: radial, color: "#fff2c0", intensity: 0.6, visible: { all: [lit, polished] } }
    hotspots:
      logbook: { name: logbook }
      shaft: { name: hoist shaft }
    props:
      fog: { img: fog, visible: "!beam" }
      beam: { img: beam, visible: beam }
      lens:
        name: great lens
        states: { salty: lens_salty, clean: lens_clean }
        anims:
          sweep: { frames: [lens_1, lens_2, lens_3, lens_4], fps: 2, loop: true, at: { 0: [{ sfx: whirr }] } }
      burner: { name: burner, states: { empty: burner_empty, wick: burner_wick, lit: burner_lit } }
      lever: { name: brake lever, states: { held: lever_up, free: lever_down }, defaultVerb: pull }
      moth: { img: moth, visible: lit }
    actors:
      puffin: { char: puffin, facing: left }
    exits:
      stairs: { name: stairs to the kitchen, to: kitchen, entry: stairs }
    look:
      logbook:
        - "“Monday: fog. Tuesday: fog. Wednesday: could not see whether there was fog.”"
        - Whoever keeps the light signs for the night. Tonight's line is blank.
      shaft: The basket comes up here, when someone loads it in the kitchen.
      lens: "{polished?true=I can see two hundred of me, all upside down.|*=Two hundred prisms, and salt on every one.}"
      burner: "{flame?ready=It only needs a match.|lit=Burning nicely, from the toe down.|*=No wick. Only hoofprints.}"
      lever: It lets the clockwork turn the lens. It's the last thing you do.
      puffin: We call him the Inspector. He comes every night and is never satisfied.
      stairs: Ninety-nine down. It's always the same number; I check.
    onEnter:
      - set: aloft
      - if: beam
        then: [{ play: [lens, sweep] }]
    talk:
      puffin:
        - id: puffin.report
          topic: "How are we doing, Inspector?"
          do:
            - if: beam
              then: [{ say: [puffin, Arr. (Adequate. It is the highest mark he has ever given.)] }]
              else: [{ say: [puffin, Arr. (He has seen brighter caves.)] }]
        - id: puffin.witness
          topic: Did you see a goat come through here?
          if: { not: { seen: topic.puffin.witness } }
          do: [{ say: [puffin, Arr. (It will all be in his report.)] }]
    on:
      # Whatever the host says of the minigame, `then` runs. Its result only chooses a line.
      - id: lamp.polish
        verb: use
        a: towel
        b: lens
        if: "!polished"
        do:
          - minigame: polish
            params: { title: Polish the lens, help: Rub until every prism shines., img: polish/lens, cover: polish/salt }
            then:
              - prop: [lens, clean]
              - set: polished
              - used: towel
              - { custom: sparkle, args: { target: lens } }
              - "{minigame.polish?won=Not a speck. Even the Inspector is squinting.|*=Clean enough to see a ferry through.}"
      - id: lamp.fit-wick
        verb: use
        a: wick
        b: burner
        do:
          - lose: wick
          - prop: [burner, wick]
          - set: [flame, ready]
          - A perfect fit. The burner must take a size twelve.
      - id: lamp.half-a-wick
        verb: use
        a: [sock, oil]
        b: burner
        do: [A dry sock would only smoulder and bare oil would only spill. They need each other.]
      - id: lamp.strike
        verb: use
        a: matches
        b: burner
        if: "!lit"
        do:
          - if: { prop: [burner, wick] }
            then:
              - sfx: match
              - prop: [burner, lit]
              - set: [flame, lit]
              - used: matches
              - { show: moth, fade: 300 }
              - set: lit
              - follow: { target: moth, leader: nell, offset: [12, -80], ms: 1200 }
              - "It's caught! And here's our first customer, a moth."
              - emit: flame
            else: [There's nothing to light yet. It needs a wick.]
      - id: lamp.release
        verb: [pull, push, use]
        a: lever
        if: { all: [lit, polished, wound, "!beam"] }
        do:
          - cutscene:
              - prop: [lever, free]
              - shake: 500
              - play: [lens, sweep]
              - music: { once: fanfare }
              - parallel:
                  - [{ show: beam, fade: 1500 }]
                  - [{ hide: fog, fade: 1500 }]
                  - [{ path: { target: puffin, points: [[540, 300], [430, 90], [200, 110], [540, 300]], orient: true } }]
              - set: beam
              - { say: [nell, "It's turning! Uncle Bram, it's turning!"], shout: true }
              - startScript: whistle
              - say: [wireless, "There's my light! Up anchor, Captain. Why does it smell of feet?"]
              - say: [wireless, "Meet us at the jetty, or get the kettle on. Or sign the logbook and keep the watch."]
      - id: lamp.not-yet
        verb: [pull, push, use]
        a: lever
        if: "!beam"
        do:
          - Not yet.
          - { if: "!lit", then: [There's no flame.] }
          - { if: "!polished", then: [The lens is thick with salt.] }
          - { if: "!wound", then: ["The clockwork hasn't been wound, down in the winding room."] }
      # The third ending. With `keepPlaying`, its save can go on to either of the others.
      - id: lamp.sign
        verb: [use, open]
        a: logbook
        if: beam
        do:
          - choice:
              - id: lamp.sign-now
                text: A keeper stays with her light. I'll sign for tonight.
                do:
                  - set: on_watch
                  - "“Thursday: fog. Light kept by Nell, aged ten, with Bram and one sock.”"
                  - say: [wireless, "Then the watch is yours, Keeper. I'll send your parcel up in the basket, with cocoa."]
                  - { end: true, credits: true, keepPlaying: true }
              - { id: lamp.sign-later, text: I'll write it up later., do: [] }
      - id: lamp.sign-too-soon
        verb: [use, open]
        a: logbook
        do: [You can't sign for a light that isn't shining.]
    hints:
      - id: lamp.hint-lens
        until: polished
        lines: [Use the tea towel from the kitchen on the lens. Small circles.]
      - id: lamp.hint-make
        until: wick_made
        lines: ["For a wick, soak the sock from the yard in Fenn's oil."]
      - id: lamp.hint-wick
        until: { not: { prop: [burner, empty] } }
        lines: ["Put the wick in the burner. If Bram has it, he can send it up."]
      - id: lamp.hint-light
        until: lit
        lines: ["Stay there while Bram puts the matches in the kitchen basket. Then light the burner."]
      - id: lamp.hint-wind
        until: wound
        lines: ["Now the clockwork. The winding room is across the yard."]
      - { id: lamp.hint-lever, until: beam, lines: ["Pull the lever, Nell. You've earned it."] }
      - id: lamp.hint-home
        until: home
        lines: ["Use the logbook to keep the watch, or come down to the jetty."]

# What answers in any room, once the room's own rules have not.
rules:
  on:
    - id: make-wick
      verb: use
      a: oil
      b: sock # two held items match either way round
      do:
        - lose: [oil, sock]
        - gain: wick
        - set: wick_made
        - music: { stinger: job_done }
        - Glug, glug, twist. It was a good sock, and it will be a great wick.
    - id: feed-goat
      verb: [give, use]
      a: biscuit
      b: goat
      do:
        - lose: biscuit
        - { sfx: crunch, caption: A noise like a rockfall. }
        - set: goat_fed
        - gain: key
        - While she's busy, I'll just borrow this key.
        - resumeScript: rounds
    - id: grab-key
      verb: [take, pull]
      a: goat
      if: "!goat_fed"
      do: ["I reach for the key, and she lowers her horns. She'll want something in return."]
    - id: talk-to-goat
      verb: talk
      a: goat
      do:
        - Have you anything to say for yourself?
        - id: goat.answers
          random:
            - [{ say: [goat, Meh.] }]
            - [{ say: [goat, Meh. (She would do it again.)] }]
            - [{ say: [goat, Hic.] }]
    - id: confer
      verb: talk
      a: [nell, bram]
      do:
        - choice:
            - { id: confer.ask, text: Let's ask Gran what to do next., do: [{ hint: true }] }
            - id: confer.worry
              text: Do you think Gran's frightened out there?
              if: { all: [{ player: nell }, "!beam"] }
              once: true
              do: [{ say: [bram, "Her? No. I expect the rocks are."] }]
            - id: confer.view
              text: What's it like at the top?
              if: { all: [{ player: bram }, { visited: lamp }] }
              once: true
              do: [{ say: [nell, "Like standing inside a diamond, with a puffin."] }]
            - id: confer.cheer
              text: We make a good team.
              do:
                - id: confer.cheers
                  cycle:
                    - [{ say: [bram, "One for the heavy things, one for the narrow ones."] }]
                    - [{ say: [nell, "On average, we're a normal-sized keeper."] }]
  kinds:
    # A kind rule answers before a hand-over, so this one keeps the matches for the basket.
    - id: matches-rule
      verb: give
      item: matches
      target: nell
      say: "Gran's first rule: no matches on the stairs. I'll send them by basket once you're up."
    - id: basket-rule
      verb: [use, give, pull]
      target: basket
      say: That's for sending the lamp its supplies, once Nell is at the top to unload.
    - { id: biscuit-rule, verb: use, target: biscuit, say: I'm fond of my teeth. }
    - { id: radio-rule, verb: use, target: radio, say: It's switched on. I only have to talk to it. }
    - { id: look-nell, verb: look, target: nell, say: "My niece. Ten years old, and in charge of me." }
    - { id: look-bram, verb: look, target: bram, say: Uncle Bram. Ships sometimes steer by him. }
    - { id: manners, verb: [take, use, open, push, pull], kind: person, say: "{name} wouldn't care for that." }
    - { id: kindness, verb: [take, use, open, push, pull], kind: animal, say: "{name} gives me a look. I think again." }
    - { id: fixtures, verb: take, kind: exit, say: We need that for getting about. }
  fallbacks:
    go: [This is as close as I need to be., It isn't far. Nothing here is.]
    look: [Much as I remember it.]
    take: [It's fine where it is., Gran would notice. She counts things.]
    use: [I can't see how that would help., "Not like that, anyway."]
    use2: ["The {item} and the {target} have nothing to say to each other.", Inventive. But no.]
    open: [There's no more opening to be had from that.]
    push: [I push. It stays. We leave it there.]
    pull: ["Better not. On this island, things come off."]
    talk: ["Good evening, {name}. No? Suit yourself.", It's the fog. It gets you talking to things.]
    give: ["A kind thought, but I'll hang on to the {item}."]

events:
  - id: gran-hears-bell
    on: dinner
    if: "!beam"
    once: true
    do: [{ say: [wireless, "I heard that. You had better not be having supper."] }]

scripts:
  # A route walks a mover from room to room, whether or not anyone is watching.
  - id: rounds
    loop: true
    route:
      who: goat
      from: yard
      steps:
        - { id: rounds.cabbages, walk: cabbages }
        - { id: rounds.graze, wait: 12000, pose: graze }
        - { id: rounds.line, walk: under_line, do: [{ emit: goat_under_line }] }
        - { id: rounds.yearn, wait: 4000, face: left }
        - { id: rounds.down, exit: path }
        - { id: rounds.bucket, walk: bucket }
        - { id: rounds.inspect, wait: 8000, pose: graze }
        - { id: rounds.up, exit: path }
  - id: foghorn
    loop: true
    while: "!beam"
    stepIds: [foghorn.pause, foghorn.sound]
    do: [{ wait: 45000 }, { sfx: horn, caption: "Somewhere in the fog, the Marigold sounds her horn." }]
  - id: glimmer
    stepIds: [glimmer.flame, glimmer.pause, glimmer.call]
    do:
      - waitEvent: flame
      - wait: 2000
      - if: "!beam"
        then: [{ say: [wireless, "I can see a glimmer! Now set it turning."] }]
  - id: whistle
    manual: true
    loop: true
    stepIds: [whistle.pause, whistle.sound]
    do: [{ wait: 20000 }, { sfx: whistle, caption: "The Marigold whistles, close to the jetty." }]

map:
  regions:
    island: { image: chart }
  places:
    lighthouse: { name: The lighthouse, room: yard, region: island, pos: [32, 46] }
    jetty: { name: The jetty, room: jetty, region: island, pos: [76, 73], news: { any: ["!oil_given", beam] } }

objectives:
  light: { title: Get the light going, done: beam }
  wick: { title: Make a new wick, done: wick_made, parent: light }
  flame: { title: Light the burner, done: lit, parent: light }
  lens: { title: Clean the lens, done: { prop: [lamp.lens, clean] }, parent: light }
  clockwork: { title: Wind the clockwork, done: wound, parent: light }
  parcel: { title: Guess what Gran went to fetch, done: guess, optional: true }
  home: { title: See the Marigold safely in, done: { any: [home, on_watch] } }

# Other places to begin: --checkpoint wound. Each closes a chapter, whose `goals` it meets.
checkpoints:
  wound:
    goals: [hatch_open, wound]
    active: bram
    room: winding
    inventory: [matches]
    players:
      nell: { room: winding, inventory: [radio, towel, key], used: [key] }
    flags: &wound-flags
      hatch_open: true
      biscuit_taken: true
      towel_taken: true
      goat_fed: true
      shed_open: true
      crank_taken: true
      turns: 3
      wound: true
    props: &wound-props
      kitchen.hatch: open
      kitchen.tin: empty
      winding.drain: empty
      winding.winch: ready
      winding.weight: up
  supplied:
    goals: [wound, wick_made, matches_sent]
    active: nell
    room: lamp
    inventory: [radio, towel, key, matches, wick]
    used: [key]
    players:
      bram: { room: kitchen }
    unlocked: [lighthouse, jetty]
    seen: { topic.fenn.oil: 1 }
    flags: { <<: *wound-flags, sock_taken: true, oil_given: true, wick_made: true, matches_sent: true, aloft: true }
    props: { <<: *wound-props, yard.washing: bare }

# What must never be true.
invariants:
  - all: [{ player: bram }, { room: lamp }]
  - all: [beam, { any: ["!lit", "!polished", "!wound"] }]

# The rest is the host's, which reads it, translated, with game:content().
ending:
  card: "In the parcel is a keeper's cap, with NELL stitched inside the band."
  image: cap
  guess:
    flag: guess
    answer: cap
    labels: { cake: a cake, cap: a keeper's cap, goat: another goat }
    right: You guessed it!
    wrong: Not what you guessed.
    none: Fenn knew all along.
titleScreen: { decor: title, music: homecoming }
creditsScreen: { decor: title, music: shanty }
theme: { density: 2 }
skin:
  icons: { phone: items/radio }
  sounds: { phone: ring }
ui:
  skip: Skip
  map: Map
  bag: Bag
  switch: Switch player
  objectives: To do
credits:
  - A Light for the Marigold
  - Made with Talewick
  - One sock was harmed in the making of this game.
