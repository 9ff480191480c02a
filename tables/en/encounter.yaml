# Who the party meets: how many, doing what, how far off and in what mood. Set the state value
#   terrain  forest, road, hills, swamp, ruins or underground
# The creature is picked by terrain, and `count` holds its dice. Its kind (folk, beast or uncanny) then chooses the
# activity and the attitude; an activity tagged `any` fits every terrain. Write both so that they suit one creature as
# well as several. A new terrain needs at least one creature, one distance, and a place in the `values` of
# the state.
lists:
  table.encounter.creature:
    - { text: pilgrim, count: 2d6, tags: { kind: folk, terrain: road } }
    - { text: pedlar, count: 1d3, tags: { kind: folk, terrain: [road, hills] } }
    - { text: toll collector, count: 1d4+1, tags: { kind: folk, terrain: road } }
    - { text: strolling player, count: 1d6+1, tags: { kind: folk, terrain: road } }
    - { text: bandit, count: 2d4, tags: { kind: folk, terrain: [road, forest, hills] } }
    - { text: deserter, count: 1d6, tags: { kind: folk, terrain: [road, swamp, ruins] } }
    - { text: knight errant, plural: knights errant, count: "1", tags: { kind: folk, terrain: road } }
    - { text: charcoal burner, count: 1d4, tags: { kind: folk, terrain: forest } }
    - { text: poacher, count: 1d3, tags: { kind: folk, terrain: [forest, swamp] } }
    - { text: herbalist, count: 1d2, tags: { kind: folk, terrain: [forest, swamp] } }
    - { text: goblin, count: 2d4, tags: { kind: folk, terrain: [forest, ruins, underground] } }
    - { text: shepherd, count: 1d3, tags: { kind: folk, terrain: hills } }
    - { text: prospector, count: 1d4, tags: { kind: folk, terrain: [hills, underground] } }
    - { text: ogre, count: 1d2, tags: { kind: folk, terrain: [hills, underground] } }
    - { text: peat cutter, count: 1d4, tags: { kind: folk, terrain: swamp } }
    - { text: smuggler, count: 1d6, tags: { kind: folk, terrain: [swamp, underground] } }
    - { text: tomb robber, count: 1d4+1, tags: { kind: folk, terrain: [ruins, underground] } }
    - { text: antiquary, count: 1d2, tags: { kind: folk, terrain: ruins } }
    - { text: miner, count: 2d4, tags: { kind: folk, terrain: underground } }
    - { text: wolf, count: 2d4, tags: { kind: beast, terrain: [forest, hills] } }
    - { text: wild boar, count: 1d4, tags: { kind: beast, terrain: [forest, swamp] } }
    - { text: bear, count: 1d2, tags: { kind: beast, terrain: [forest, hills, underground] } }
    - { text: white stag, count: "1", tags: { kind: beast, terrain: forest } }
    - { text: stray dog, count: 2d4, tags: { kind: beast, terrain: [road, ruins] } }
    - { text: runaway mule, count: 1d3, tags: { kind: beast, terrain: road } }
    - { text: riderless horse, count: 1d3, tags: { kind: beast, terrain: [road, hills] } }
    - { text: griffin, count: 1d2, tags: { kind: beast, terrain: hills } }
    - { text: wild goat, count: 2d6, tags: { kind: beast, terrain: [hills, ruins] } }
    - { text: crocodile, count: 1d3, tags: { kind: beast, terrain: swamp } }
    - { text: giant toad, count: 1d4, tags: { kind: beast, terrain: [swamp, underground] } }
    - { text: black otter, count: 1d4+1, tags: { kind: beast, terrain: swamp } }
    - { text: giant spider, count: 1d4, tags: { kind: beast, terrain: [forest, ruins, underground] } }
    - { text: giant rat, count: 2d6, tags: { kind: beast, terrain: [ruins, underground, swamp] } }
    - { text: jackal, count: 1d4, tags: { kind: beast, terrain: ruins } }
    - { text: blind salamander, count: 1d4, tags: { kind: beast, terrain: underground } }
    - { text: walking scarecrow, count: 1d2, tags: { kind: uncanny, terrain: road } }
    - { text: ghost, count: 1d3, tags: { kind: uncanny, terrain: [road, hills, ruins] } }
    - { text: dryad, count: 1d3, tags: { kind: uncanny, terrain: forest } }
    - { text: wicker effigy, count: 1d2, tags: { kind: uncanny, terrain: [forest, swamp] } }
    - { text: stone giant, count: "1", tags: { kind: uncanny, terrain: [hills, underground] } }
    - { text: drowned soldier, count: 1d4, tags: { kind: uncanny, terrain: swamp } }
    - { text: hag, count: "1", tags: { kind: uncanny, terrain: [swamp, hills] } }
    - { text: skeleton, count: 2d4, tags: { kind: uncanny, terrain: [ruins, underground] } }
    - { text: gargoyle, count: 1d3, tags: { kind: uncanny, terrain: ruins } }
    - { text: bronze automaton, count: 1d2, tags: { kind: uncanny, terrain: [ruins, underground] } }
    - { text: ownerless shadow, count: 1d3, tags: { kind: uncanny, terrain: [forest, road, underground] } }
  table.encounter.activity:
    - { text: burying a chest in a hurry, tags: { kind: folk, terrain: any } }
    - { text: studying a map upside down, tags: { kind: folk, terrain: any } }
    - { text: cooking far more than seems necessary, tags: { kind: folk, terrain: any } }
    - { text: dragging a bell wrapped in blankets, tags: { kind: folk, terrain: any } }
    - { text: rehearsing an apology, tags: { kind: folk, terrain: any } }
    - { text: levering a cart out of the ditch, tags: { kind: folk, terrain: road } }
    - { text: turning a signpost round, tags: { kind: folk, terrain: road } }
    - { text: tearing down a wanted poster, tags: { kind: folk, terrain: road } }
    - { text: smoking bees out of a hollow oak, tags: { kind: folk, terrain: forest } }
    - { text: cutting down a net with someone in it, tags: { kind: folk, terrain: forest } }
    - { text: stacking wood for a beacon, tags: { kind: folk, terrain: hills } }
    - { text: taking a cairn apart stone by stone, tags: { kind: folk, terrain: hills } }
    - { text: bailing out a punt with a helmet, tags: { kind: folk, terrain: swamp } }
    - { text: moving the stakes that mark the safe path, tags: { kind: folk, terrain: swamp } }
    - { text: taking a rubbing of an epitaph, tags: { kind: folk, terrain: ruins } }
    - { text: prising the eyes out of a statue, tags: { kind: folk, terrain: ruins } }
    - { text: walling up a side passage, tags: { kind: folk, terrain: underground } }
    - { text: rewinding a guide rope that has been cut, tags: { kind: folk, terrain: underground } }
    - { text: rummaging in an abandoned pack, tags: { kind: beast, terrain: any } }
    - { text: following a trail of spilled flour, tags: { kind: beast, terrain: any } }
    - { text: prowling round a collapsed tent, tags: { kind: beast, terrain: any } }
    - { text: circling a wounded traveller, tags: { kind: beast, terrain: any } }
    - { text: feasting on a spilled load of provisions, tags: { kind: beast, terrain: road } }
    - { text: following a driverless wagon, tags: { kind: beast, terrain: road } }
    - { text: waiting under a tree with someone up it, tags: { kind: beast, terrain: forest } }
    - { text: dragging the remains of a hunter's net, tags: { kind: beast, terrain: forest } }
    - { text: drinking at a spring that steams, tags: { kind: beast, terrain: hills } }
    - { text: sheltering under a dolmen, tags: { kind: beast, terrain: hills } }
    - { text: wallowing round a sunken coach, tags: { kind: beast, terrain: swamp } }
    - { text: drifting past on a raft of reeds, tags: { kind: beast, terrain: swamp } }
    - { text: bedding down in a heap of old banners, tags: { kind: beast, terrain: ruins } }
    - { text: scraping at a sealed door, tags: { kind: beast, terrain: [ruins, underground] } }
    - { text: nailing a royal seal to the oldest trees, tags: { kind: folk, terrain: forest } }
    - { text: sawing a wrecked sedan chair into firewood, tags: { kind: folk, terrain: forest } }
    - { text: changing clothes behind a wayside shrine, tags: { kind: folk, terrain: road } }
    - { text: gathering letters blown from a burst mailbag, tags: { kind: folk, terrain: road } }
    - { text: flashing a mirror at a distant summit, tags: { kind: folk, terrain: hills } }
    - { text: lowering a basket into a sinkhole, tags: { kind: folk, terrain: hills } }
    - { text: hauling a suit of armour out of the mud, tags: { kind: folk, terrain: swamp } }
    - { text: learning to walk on stilts, tags: { kind: folk, terrain: swamp } }
    - { text: pacing out a distance from a sundial, tags: { kind: folk, terrain: ruins } }
    - { text: hanging washing on a fallen throne, tags: { kind: folk, terrain: ruins } }
    - { text: trying to revive a caged finch, tags: { kind: folk, terrain: underground } }
    - { text: rubbing out someone else's chalk arrows, tags: { kind: folk, terrain: underground } }
    - { text: gorging on the offerings at a woodland shrine, tags: { kind: beast, terrain: forest } }
    - { text: unearthing a helmet from among the roots, tags: { kind: beast, terrain: forest } }
    - { text: standing guard over a cradle, tags: { kind: beast, terrain: road } }
    - { text: sniffing at the foot of a gibbet, tags: { kind: beast, terrain: road } }
    - { text: picking a way across a fresh rockfall, tags: { kind: beast, terrain: hills } }
    - { text: watching a kite with nobody on the string, tags: { kind: beast, terrain: hills } }
    - { text: raiding a line of eel traps, tags: { kind: beast, terrain: swamp } }
    - { text: trailing after a will-o'-the-wisp, tags: { kind: beast, terrain: swamp } }
    - { text: drinking from a font that never empties, tags: { kind: beast, terrain: ruins } }
    - { text: facing down a cracked mirror, tags: { kind: beast, terrain: ruins } }
    - { text: grazing on fungus that glows, tags: { kind: beast, terrain: underground } }
    - { text: tugging at a rope that leads into the dark, tags: { kind: beast, terrain: underground } }
    - { text: leading a lost child in circles, tags: { kind: uncanny, terrain: forest } }
    - { text: waiting for a coach that was wrecked years ago, tags: { kind: uncanny, terrain: road } }
    - { text: calling names and noting which ones echo, tags: { kind: uncanny, terrain: hills } }
    - { text: ringing the bell of a sunken chapel, tags: { kind: uncanny, terrain: swamp } }
    - { text: changing the guard at a gate that has fallen, tags: { kind: uncanny, terrain: ruins } }
    - { text: sorting bones by size, tags: { kind: uncanny, terrain: underground } }
    - { text: licking salt from the wall, tags: { kind: beast, terrain: underground } }
    - { text: laying a table for guests long dead, tags: { kind: uncanny, terrain: any } }
    - { text: trying on a dead man's boots, tags: { kind: uncanny, terrain: any } }
    - { text: digging one grave for each of the party, tags: { kind: uncanny, terrain: any } }
    - { text: counting the footprints in the dust, tags: { kind: uncanny, terrain: road } }
    - { text: carrying off a milestone, tags: { kind: uncanny, terrain: road } }
    - { text: hanging keys from the branches, tags: { kind: uncanny, terrain: forest } }
    - { text: stitching up an axe wound in a beech, tags: { kind: uncanny, terrain: forest } }
    - { text: knocking on the side of a barrow, tags: { kind: uncanny, terrain: hills } }
    - { text: nudging a standing stone into line, tags: { kind: uncanny, terrain: hills } }
    - { text: lighting lanterns under the water, tags: { kind: uncanny, terrain: swamp } }
    - { text: washing a shroud stitched with the name of one of the party, tags: { kind: uncanny, terrain: swamp } }
    - { text: sweeping a hall that has no roof, tags: { kind: uncanny, terrain: ruins } }
    - { text: piecing a mosaic back together, tags: { kind: uncanny, terrain: ruins } }
    - { text: painting stars on the ceiling, tags: { kind: uncanny, terrain: underground } }
    - { text: listening at a crack in the floor, tags: { kind: uncanny, terrain: underground } }
  table.encounter.distance:
    - { text: ten paces off through the ferns, tags: { terrain: forest } }
    - { text: on the far side of a clearing, tags: { terrain: forest } }
    - { text: a bowshot away between the trunks, tags: { terrain: forest } }
    - { text: "almost within reach, behind a holly bush", tags: { terrain: forest } }
    - { text: just round the bend, tags: { terrain: road } }
    - { text: "a hundred paces ahead, at a crossroads", tags: { terrain: road } }
    - { text: at the other end of a narrow bridge, tags: { terrain: road } }
    - { text: "half a mile off, in plain view", tags: { terrain: road } }
    - { text: on the next ridge, tags: { terrain: hills } }
    - { text: fifty feet below the path, tags: { terrain: hills } }
    - { text: "a stone's throw away, across a ravine", tags: { terrain: hills } }
    - { text: suddenly close as the cloud lifts, tags: { terrain: hills } }
    - { text: a few yards off in the fog, tags: { terrain: swamp } }
    - { text: beyond a stretch of black water, tags: { terrain: swamp } }
    - { text: thirty paces away through the rushes, tags: { terrain: swamp } }
    - { text: far out on the mudflats, tags: { terrain: swamp } }
    - { text: just behind a crumbling wall, tags: { terrain: ruins } }
    - { text: across a weed-choked courtyard, tags: { terrain: ruins } }
    - { text: "one floor down, seen through a hole", tags: { terrain: ruins } }
    - { text: at the far end of a colonnade, tags: { terrain: ruins } }
    - { text: at the edge of the torchlight, tags: { terrain: underground } }
    - { text: just past the next corner, tags: { terrain: underground } }
    - { text: on the other side of a chasm, tags: { terrain: underground } }
    - { text: in a cavern forty feet below, tags: { terrain: underground } }
  table.encounter.attitude:
    - { text: friendly, detail: and eager for news, tags: { kind: folk } }
    - { text: wary, detail: but open to a trade, tags: { kind: folk } }
    - { text: hostile, detail: though a bribe would help, tags: { kind: folk } }
    - { text: relieved, detail: having mistaken the party for hired help, tags: { kind: folk } }
    - { text: terrified, detail: having heard about the party, tags: { kind: folk } }
    - { text: embarrassed, detail: and willing to pay for silence, tags: { kind: folk } }
    - { text: charming, detail: and playing for time, tags: { kind: folk } }
    - { text: desperate, detail: and ready to promise anything, tags: { kind: folk } }
    - { text: hungry, detail: and easily lured with food, tags: { kind: beast } }
    - { text: skittish, detail: and ready to bolt at the first noise, tags: { kind: beast } }
    - { text: aggressive, detail: and unwilling to give up the spot, tags: { kind: beast } }
    - { text: curious, detail: and likely to follow for hours, tags: { kind: beast } }
    - { text: indifferent, detail: unless cornered, tags: { kind: beast } }
    - { text: oddly tame, detail: and quick to answer a whistle, tags: { kind: beast } }
    - { text: furious, detail: and goaded by an old arrowhead, tags: { kind: beast } }
    - { text: oblivious, detail: until someone says a name aloud, tags: { kind: uncanny } }
    - { text: courteous, detail: in the manner of another century, tags: { kind: uncanny } }
    - { text: menacing, detail: above all towards whoever carries the most iron, tags: { kind: uncanny } }
    - { text: sorrowful, detail: and hoping for help with the task, tags: { kind: uncanny } }
    - { text: deferential, detail: taking one of the party for royalty, tags: { kind: uncanny } }
    - { text: wistful, detail: and drawn to any flame, tags: { kind: uncanny } }
    - { text: impatient, detail: as though the party were years late, tags: { kind: uncanny } }
generators:
  table.encounter:
    locale: en
    state:
      terrain: { start: road, values: [road, forest, hills, swamp, ruins, underground] }
    templates: >-
      {% set creature = pick('table.encounter.creature', where: {terrain: state.terrain}) %}
      {% set count = roll(creature.count) %}
      {% set activity = pick('table.encounter.activity', where: {kind: creature.tags.kind, terrain: [state.terrain, 'any']}) %}
      {% set distance = pick('table.encounter.distance', where: {terrain: state.terrain}) %}
      {% set attitude = pick('table.encounter.attitude', where: {kind: creature.tags.kind}) %}
      {{ count }} {{ creature|plural(count) }} {{ activity }}, {{ distance }}.
      {{ attitude|upper_first }}, {{ attitude.detail }}.
