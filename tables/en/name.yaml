# Names of people, places and taverns. For a person, set these state values, or pass them in `with`:
#   gender  any, female or male
#   people  any, human, dwarf or elf
# A name is a head joined to a tail, and each people has its own lists of both. Any head may meet any tail, so say a
# new part aloud with a few of the others. A new people needs five lists, an entry in table.name.people.by-state,
# and a place in the `values` of each state.
lists:
  table.name.gender.by-state:
    - { text: female, tags: { asked: [female, any] } }
    - { text: male, tags: { asked: [male, any] } }
  table.name.people.by-state:
    - { text: human, weight: 4, tags: { asked: [human, any] } }
    - { text: dwarf, tags: { asked: [dwarf, any] } }
    - { text: elf, tags: { asked: [elf, any] } }
  table.name.human.given.head:
    [Ad, Al, Ar, Bel, Ber, Bran, Cal, Cor, Dar, Dor, Ed, El, Em, Fen, Gar, Gil, Hal, Hel, Is, Jor, Ken, Lan, Mal, Mar,
     Mer, Nor, Os, Per, Ran, Ros, Sel, Tam, Tor, Wil]
  table.name.human.given.female:
    [abel, aine, anna, ara, elda, ella, enna, eth, etta, frida, ia, ilda, ina, inda, issa, ith, ora, wyn]
  table.name.human.given.male:
    [noth, an, bert, den, dric, fred, ian, wick, mund, bald, red, ric, stan, ton, vin, ward, win, wulf]
  table.name.human.family.head:
    [Apple, Ash, Barley, Black, Bram, Brad, Cald, Crane, Crow, Dray, Fair, Farn, Fox, Gold, Green, Hart, Hather, Haw,
     Hazel, Holm, Kings, Lang, Lock, Marl, Nettle, Pen, Pick, Red, Rook, Rush, Salt, Shep, Stan, Thack, Thistle,
     Under, Wake, Whit]
  table.name.human.family.tail:
    [aby, bridge, brook, by, combe, cott, croft, den, field, ford, ham, hurst, ley, low, wick, more, ridge, shaw,
     stone, thorpe, ton, well, wood, worth]
  table.name.dwarf.given.head:
    [Bald, Borg, Brag, Brom, Dag, Dolg, Drun, Durg, Eld, Fald, Frod, Gald, Gorm, Grend, Gund, Harn, Hjald, Jarn, Karg,
     Keld, Korm, Morg, Nald, Norg, Orm, Rund, Skald, Sturn, Thrand, Torg, Ulg, Vond]
  table.name.dwarf.given.female:
    [a, adis, erda, hild, ida, ika, ilda, ina, ira, ora, rid, una, unn, veig, ya, yn]
  table.name.dwarf.given.male:
    [ak, ar, ek, agrim, i, ik, in, mar, nar, ok, ri, rik, ul, um, und, ur]
  table.name.dwarf.family.head:
    [Amber, Black, Brass, Bright, Bronze, Coal, Cold, Copper, Deep, Ember, Flint, Forge, Frost, Gold, Granite, Grey,
     Grim, Iron, Oaken, Rust, Silver, Slate, Soot, Steel, Stone, Stout]
  table.name.dwarf.family.tail:
    [anvil, axe, beard, bellows, boot, braid, brow, buckle, chisel, delver, fist, hammer, hand, hearth, helm, keg,
     lamp, mantle, pick, shield, tongs, vault]
  table.name.elf.given.head:
    [Ael, Aer, Cael, Cyr, Eil, Elv, Fael, Fin, Ial, Il, Ith, Lael, Lir, Lyth, Mael, Mir, Myth, Naev, Nim, Nyl, Oriv,
     Quel, Rael, Sael, Sil, Syl, Tael, Thal, Vael, Ver, Yl, Yriv]
  table.name.elf.given.female:
    [aeth, ana, anwe, aria, ariel, athe, enia, essa, ethra, ia, iane, iel, inwe, ira, ith, yra]
  table.name.elf.given.male:
    [adan, amir, andor, anor, aras, arion, ath, eth, evar, ian, ion, ir, orin, orn, oth, uin]
  table.name.elf.family.head:
    [Alder, Aspen, Autumn, Birch, Cloud, Dawn, Dew, Dusk, Even, Fern, Heron, Ivy, Lark, Mist, Moon, Night, Rain, Reed,
     River, Rowan, Snow, Star, Summer, Swan, Willow, Winter]
  table.name.elf.family.tail:
    [bough, bower, brook, dance, dream, fall, feather, flight, glade, gleam, harp, leaf, light, petal, shade, song,
     spear, step, vale, veil, watch, whisper]
  table.name.place.head:
    [Alder, Amber, Badger, Barrow, Bell, Bitter, Bracken, Briar, Candle, Chalk, Cinder, Cold, Crow, Elder, Ember,
     Fallow, Flint, Gallows, Glass, Goose, Hare, Harrow, Heron, High, Hollow, Honey, Iron, Lark, Long, Maiden, Mill,
     Monk, Oak, Otter, Raven, Rye, Sallow, Silver, Swan, Thorn, Wether, Willow, Winter, Wolf]
  table.name.place.tail:
    [beck, borough, bourne, bridge, bury, cliff, combe, cross, dale, fell, fen, field, ford, gate, haven, holt, hythe,
     march, mere, minster, moor, stead, stow, thwaite, ton, wick]
  # Creatures and folk, which can take any epithet and own any thing.
  table.name.tavern.figure:
    [Abbot, Badger, Bear, Bishop, Boar, Carp, Cat, Cockerel, Crow, Dragon, Duchess, Eel, Ferret, Ferryman, Fox, Friar,
     Giant, Goat, Goose, Griffin, Hare, Hedgehog, Heron, Hound, Jester, King, Knight, Magpie, Mermaid, Miller, Mole,
     Mule, Otter, Owl, Pilgrim, Piper, Queen, Ram, Stag, Toad, Unicorn, Weasel, Widow, Witch]
  table.name.tavern.epithet:
    [Bashful, Blind, Blue, Crowned, Dancing, Drowned, Drunken, Faithful, Fat, Flying, Golden, Green, Grinning, Honest,
     Hungry, Idle, Jolly, Laughing, Limping, Lost, Lucky, Masked, Muddy, One-Eyed, Patient, Penitent, Red, Singing,
     Sleeping, Stubborn, Thirsty, Wandering, Weeping, Whistling]
  table.name.tavern.thing:
    [Anchor, Anvil, Barrel, Bell, Bellows, Boot, Bucket, Candle, Cauldron, Compass, Crown, Tankard, Drum, Fiddle,
     Flagon, Harp, Horn, Kettle, Key, Ladder, Ladle, Lantern, Mitre, Pipe, Plough, Purse, Saddle, Slipper, Spindle,
     Thimble]
generators:
  table.name:
    locale: en
    state:
      gender: { start: any, values: [any, female, male] }
      people: { start: any, values: [any, human, dwarf, elf] }
    vars:
      gender: "{{ pick('table.name.gender.by-state', where: {asked: gender ?? state.gender}) }}"
      people: "{{ pick('table.name.people.by-state', where: {asked: people ?? state.people}) }}"
    templates: >-
      {{ generate('table.name.given', with: {gender: gender, people: people}) }}
      {{ generate('table.name.family', with: {people: people}) }}
  table.name.given:
    locale: en
    state:
      gender: { start: any, values: [any, female, male] }
      people: { start: any, values: [any, human, dwarf, elf] }
    vars:
      gender: "{{ pick('table.name.gender.by-state', where: {asked: gender ?? state.gender}) }}"
      people: "{{ pick('table.name.people.by-state', where: {asked: people ?? state.people}) }}"
    templates: >-
      {{ pick('table.name.' ~ people ~ '.given.head') }}{{ pick('table.name.' ~ people ~ '.given.' ~ gender) }}
  table.name.family:
    locale: en
    state:
      people: { start: any, values: [any, human, dwarf, elf] }
    vars:
      people: "{{ pick('table.name.people.by-state', where: {asked: people ?? state.people}) }}"
    templates: "{{ pick('table.name.' ~ people ~ '.family.head') }}{{ pick('table.name.' ~ people ~ '.family.tail') }}"
  table.name.place:
    locale: en
    # Where a letter would be doubled at the join, the name is two words.
    templates: >-
      {% set head, tail = pick('table.name.place.head').text, pick('table.name.place.tail').text %}
      {{ head|last == tail|first ? head ~ ' ' ~ tail|upper_first : head ~ tail }}
  table.name.tavern:
    locale: en
    templates:
      - { template: "The {{ pick('table.name.tavern.epithet') }} {{ pick('table.name.tavern.figure') }}", weight: 2 }
      - "The {{ pick('table.name.tavern.figure') }} and {{ pick('table.name.tavern.thing') }}"
      - "The {{ pick('table.name.tavern.figure') }}'s {{ pick('table.name.tavern.thing') }}"
