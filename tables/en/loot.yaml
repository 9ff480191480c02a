# A hoard: coins, up to three gems, a work of art one time in three, and an item that is not what it seems.
# The `value` of a gem or a work of art is a dice formula, in tens of silver pieces. Every subject must suit every work.
# An unidentified item is one entry: what it looks like (its text, which no other entry may share), what it `really_is`,
# and a `clue` to give a player who examines it.
lists:
  table.loot.gem:
    - { text: agate, value: 1d3 }
    - { text: amethyst, value: 2d4 }
    - { text: aquamarine, value: 3d6 }
    - { text: beryl, value: 2d6 }
    - { text: bloodstone, value: 1d6 }
    - { text: carnelian, value: 1d6 }
    - { text: citrine, value: 1d8 }
    - { text: diamond, value: 8d12 }
    - { text: emerald, value: 6d10 }
    - { text: garnet, value: 2d6 }
    - { text: jasper, value: 1d4 }
    - { text: moonstone, value: 2d4 }
    - { text: onyx, value: 1d6 }
    - { text: opal, value: 4d8 }
    - { text: peridot, value: 2d6 }
    - { text: ruby, value: 6d12 }
    - { text: sapphire, value: 6d10 }
    - { text: spinel, value: 3d6 }
    - { text: topaz, value: 4d6 }
    - { text: tourmaline, value: 2d8 }
    - { text: turquoise, value: 1d4 }
    - { text: zircon, value: 1d8 }
  table.loot.gem.condition:
    - uncut
    - polished
    - chipped
    - mud-caked
    - cloudy
    - engraved
    - scratched
    - drilled
    - gleaming
    - pear-shaped
    - oval
    - cracked
    - dusty
    - veined
    - badly cut
    - rose-cut
    - pale
    - dark
    - heart-shaped
    - smoke-stained
  table.loot.art:
    - { text: a small tapestry, value: 4d6 }
    - { text: an ivory panel, value: 5d6 }
    - { text: a silver ewer, value: 4d8 }
    - { text: a painted fan, value: 1d6 }
    - { text: an enamelled casket, value: 5d8 }
    - { text: a bronze plaque, value: 2d6 }
    - { text: a gilded triptych, value: 6d10 }
    - { text: a carved drinking horn, value: 2d4 }
    - { text: an illuminated page, value: 2d8 }
    - { text: a porcelain vase, value: 4d6 }
    - { text: a shell cameo, value: 2d6 }
    - { text: a lacquered screen, value: 5d8 }
    - { text: a stained-glass roundel, value: 3d6 }
    - { text: a parade shield, value: 4d6 }
    - { text: an embroidered banner, value: 3d6 }
    - { text: a gold cup, value: 8d10 }
    - { text: an oil painting, value: 4d10 }
    - { text: a jade tablet, value: 6d8 }
    - { text: an inlaid game board, value: 3d6 }
    - { text: a charcoal sketch, value: 1d4 }
  table.loot.art.subject:
    - a queen playing dice with Death
    - hares putting a hunter on trial
    - a city carried on the back of a carp
    - a wedding at which nobody smiles
    - a giant asleep under a vineyard
    - a saint shaving a lion
    - a fleet sailing into the sky
    - a famous battle with the wrong side winning
    - twelve dancers and thirteen shadows
    - a fox preaching to geese
    - the moon being hauled out of a well
    - a king whose face has been scraped away
    - the very place where it was found
    - a knight fleeing from a snail
    - two lovers on either side of a wall
    - a harvest under two suns
    - a child leading a dragon to market
    - a drowned town with its lamps still lit
    - winter begging at summer's door
    - a banquet with one overturned chair
  table.loot.unidentified:
    - text: a grey river pebble
      really_is: a wyvern's egg, a week from hatching
      clue: It is warm, and taps back when tapped.
    - text: a moth-eaten wool cap
      really_is: a cap that hides its wearer's thoughts
      clue: Whoever puts it on notices a sudden quiet.
    - text: a bottle of cloudy vinegar
      really_is: a potion of water breathing
      clue: Its bubbles sink instead of rising.
    - text: a rusty iron nail
      really_is: a nail that pins a ghost in place
      clue: Its shadow stays put for a moment when it is moved.
    - text: a laundry list
      really_is: a coded roll of the crown's spies
      clue: It lists forty-one left mittens, each with an address.
    - text: a stub of tallow candle
      really_is: a candle whose light reveals invisible things
      clue: When lit, it casts the shadows of things that are not in the room.
    - text: a lead doorstop
      really_is: a gold ingot from a famous robbery, painted grey
      clue: A scratch on its base shines yellow.
    - text: a child's rag doll
      really_is: a decoy that takes one curse in its owner's place
      clue: Its hair has turned the colour of yours.
    - text: a tangle of fishing line
      really_is: a rope strong enough to moor a warship
      clue: It notches any knife that tries to cut it.
    - text: a bag of dried peas
      really_is: seeds that spring up into a thorn wall
      clue: The bag is pricked all over from the inside.
    - text: a cracked hand mirror
      really_is: one half of a pair of speaking mirrors
      clue: It sometimes mists with someone else's breath.
    - text: a worn copper coin
      really_is: a coin that always returns to its spender
      clue: It is wrapped in a shopkeepers' warning that describes it exactly.
    - text: a blank notebook
      really_is: a dead wizard's journal, readable by moonlight
      clue: Its empty pages are thumbed and dog-eared.
    - text: a tin of boot polish
      really_is: a grease that silences whatever it coats
      clue: The tin makes no sound when dropped.
    - text: a chipped clay cup
      really_is: a cup that draws the poison from any drink
      clue: A black crust gathers on its outside, never within.
    - text: a shepherd's crook
      really_is: the lost sceptre of the hill kings
      clue: Sheep kneel as it passes.
    - text: a stuffed toad
      really_is: an ambassador under a curse
      clue: Its glass eyes roll at breaches of etiquette.
    - text: a string with three knots
      really_is: three gales, tied up by a sea witch
      clue: It flutters in a closed room.
    - text: a lump of coal
      really_is: a sleeping fire spirit
      clue: It warms and cools in time with a slow breath.
    - text: a blunt table knife
      really_is: a blade that cuts only enchantments
      clue: It cannot dent cheese, but charms and amulets swing away from it.
    - text: a stained tablecloth
      really_is: a map of the tunnels under the capital
      clue: The wine stains have tiny numbers in them.
    - text: a jar of pickled plums
      really_is: the stolen eyes of an oracle, still seeing
      clue: The plums all turn towards the door just before it opens.
    - text: a wooden whistle that makes no sound
      really_is: a whistle that summons a pack of spectral hounds
      clue: Paw prints appear in the dust after it is blown.
    - text: a single leather glove
      really_is: a master thief's glove, which remembers every lock
      clue: Its fingers twitch near a keyhole.
generators:
  table.loot:
    locale: en
    fields:
      coins: >-
        {% set gold, silver, copper = roll('2d6') - 5, roll('4d20'), roll('3d100') %}
        {% if gold > 0 %} {{ gold }} gold {{ 'piece'|plural(gold) }}, {% endif %}
        {{ silver }} silver {{ 'piece'|plural(silver) }} and {{ copper }} copper {{ 'piece'|plural(copper) }}
      gems: >-
        {% for gem in pick('table.loot.gem', between(0, 3)) %}
        {% set stone = pick('table.loot.gem.condition') ~ ' ' ~ gem %}
        {{ stone|article('indefinite') }} ({{ roll(gem.value) * 10 }} silver){{ loop.last ? '' : ',' }}
        {% else %} no gems {% endfor %}
      art: >-
        {% if roll('1d3') == 1 %} {% set piece = pick('table.loot.art') %}
        {{ piece }} showing {{ pick('table.loot.art.subject') }} ({{ roll(piece.value) * 10 }} silver)
        {% else %} no works of art {% endif %}
      unidentified: { generate: table.loot.unidentified }
  table.loot.unidentified:
    locale: en
    vars:
      # A var is only text, so the fields go through the list to find this entry again.
      look: "{{ pick('table.loot.unidentified') }}"
    fields:
      looks_like: "{{ look }}"
      really_is: >-
        {% for item in pick('table.loot.unidentified', 10000) %}{{ item.text == look ? item.really_is }}{% endfor %}
      clue: >-
        {% for item in pick('table.loot.unidentified', 10000) %}{{ item.text == look ? item.clue }}{% endfor %}
