# What the shipped tables lack for a region: its name, and its towns.
lists:
  region.root: [Alder, Black, Cold, Crow, Elm, Fair, Gull, Hart, Kings, Long, Mill, Nether, Otter, Rush, Salt, Thorn, Withy]
  region.ending: [bridge, combe, field, ford, gate, haven, holt, mere, stead, wick]
  region.land: [Downs, Fens, Marches, Reach, Vale, Weald]
  region.size:
    - { text: hamlet, weight: 4 }
    - { text: village, weight: 4 }
    - { text: market town, weight: 2 }
  region.fame:
    - a bell that was cast from confiscated swords
    - cheese that is buried for a year before it is sold
    - a bridge with no river under it
    - the longest lawsuit in the country
    - geese that are trusted with the night watch
    - a well whose water tastes of iron in wartime
    - a fair at which nothing may be bought with money
    - two churches that face away from each other
generators:
  region.name:
    templates: The {{ pick('region.root') }} {{ pick('region.land') }}
  region.town.name:
    templates: "{{ pick('region.root') }}{{ pick('region.ending') }}"
  region.town:
    fields:
      size: "{{ pick('region.size') }}"
      fame: "{{ pick('region.fame') }}"
