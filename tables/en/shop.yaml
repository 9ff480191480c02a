# A shop. Its `kind` tag is drawn first, and then chooses the emblem on the sign and five wares.
# A ware's `price` is in whole silver, before a markup that holds for the whole shop. Keep semicolons out of its text,
# and list it only once for a kind. A new kind of shop needs five wares or more; emblems tagged `any` suit every kind.
# table.shop.priced is the same shop with its stock as a list of {name, price}, for scripts.
lists:
  table.shop.kind:
    - { text: smithy, tags: { kind: smith } }
    - { text: apothecary's shop, tags: { kind: apothecary } }
    - { text: outfitter's shop, tags: { kind: outfitter } }
    - { text: bookshop, tags: { kind: books } }
    - { text: tailor's shop, tags: { kind: tailor } }
    - { text: jeweller's shop, tags: { kind: jeweller } }
    - { text: grocery, tags: { kind: provisions } }
    - { text: curiosity shop, tags: { kind: curios } }
  # As a percentage of the listed price; 50 or more.
  table.shop.markup:
    - { text: "80", weight: 1 }
    - { text: "90", weight: 2 }
    - { text: "100", weight: 4 }
    - { text: "110", weight: 2 }
    - { text: "125", weight: 2 }
    - { text: "150", weight: 1 }
  table.shop.emblem:
    - { text: Anvil, weight: 3, tags: { kind: smith } }
    - { text: Hammer, weight: 3, tags: { kind: smith } }
    - { text: Horseshoe, weight: 3, tags: { kind: smith } }
    - { text: Gauntlet, weight: 3, tags: { kind: smith } }
    - { text: Salamander, weight: 3, tags: { kind: smith } }
    - { text: Mortar, weight: 3, tags: { kind: apothecary } }
    - { text: Leech, weight: 3, tags: { kind: apothecary } }
    - { text: Mandrake, weight: 3, tags: { kind: apothecary } }
    - { text: Toad, weight: 3, tags: { kind: apothecary } }
    - { text: Nettle, weight: 3, tags: { kind: apothecary } }
    - { text: Lantern, weight: 3, tags: { kind: outfitter } }
    - { text: Mule, weight: 3, tags: { kind: outfitter } }
    - { text: Boot, weight: 3, tags: { kind: outfitter } }
    - { text: Compass, weight: 3, tags: { kind: outfitter } }
    - { text: Snail, weight: 3, tags: { kind: outfitter } }
    - { text: Quill, weight: 3, tags: { kind: books } }
    - { text: Owl, weight: 3, tags: { kind: books } }
    - { text: Inkwell, weight: 3, tags: { kind: books } }
    - { text: Bookworm, weight: 3, tags: { kind: books } }
    - { text: Candle, weight: 3, tags: { kind: books } }
    - { text: Needle, weight: 3, tags: { kind: tailor } }
    - { text: Thimble, weight: 3, tags: { kind: tailor } }
    - { text: Peacock, weight: 3, tags: { kind: tailor } }
    - { text: Bobbin, weight: 3, tags: { kind: tailor } }
    - { text: Moth, weight: 3, tags: { kind: tailor } }
    - { text: Magpie, weight: 3, tags: { kind: jeweller } }
    - { text: Pearl, weight: 3, tags: { kind: jeweller } }
    - { text: Ring, weight: 3, tags: { kind: jeweller } }
    - { text: Oyster, weight: 3, tags: { kind: jeweller } }
    - { text: Scarab, weight: 3, tags: { kind: jeweller } }
    - { text: Ham, weight: 3, tags: { kind: provisions } }
    - { text: Herring, weight: 3, tags: { kind: provisions } }
    - { text: Barrel, weight: 3, tags: { kind: provisions } }
    - { text: Goose, weight: 3, tags: { kind: provisions } }
    - { text: Onion, weight: 3, tags: { kind: provisions } }
    - { text: Monkey, weight: 3, tags: { kind: curios } }
    - { text: Hourglass, weight: 3, tags: { kind: curios } }
    - { text: Mermaid, weight: 3, tags: { kind: curios } }
    - { text: Mask, weight: 3, tags: { kind: curios } }
    - { text: Crocodile, weight: 3, tags: { kind: curios } }
    - { text: Heron, tags: { kind: any } }
    - { text: Fox, tags: { kind: any } }
    - { text: Moon, tags: { kind: any } }
    - { text: Hedgehog, tags: { kind: any } }
  table.shop.epithet:
    - Merry
    - Grey
    - Golden
    - Crooked
    - Sleeping
    - Honest
    - Azure
    - Wandering
    - Faithful
    - Lucky
    - Dancing
    - Crowned
    - Stubborn
    - Patient
    - Scarlet
    - Forgotten
    - Flying
    - Upturned
    - Thrifty
    - Singing
    - Green
    - Proud
  table.shop.ware:
    - { text: bag of nails, price: 1, tags: { kind: smith } }
    - { text: set of horseshoes, price: 4, tags: { kind: smith } }
    - { text: skinning knife, price: 3, tags: { kind: smith } }
    - { text: hand axe, price: 6, tags: { kind: smith } }
    - { text: crowbar, price: 5, tags: { kind: smith } }
    - { text: boar spear, price: 10, tags: { kind: smith } }
    - { text: plain sword, price: 45, tags: { kind: smith } }
    - { text: helmet with one dent, price: 18, tags: { kind: smith } }
    - { text: mail shirt, price: 180, tags: { kind: smith } }
    - { text: ten feet of chain, price: 12, tags: { kind: smith } }
    - { text: padlock with two keys, price: 14, tags: { kind: smith } }
    - { text: wolf trap, price: 16, tags: { kind: smith } }
    - { text: pair of manacles, price: 11, tags: { kind: smith } }
    - { text: cowbell, price: 2, tags: { kind: smith } }
    - { text: willow bark for fevers, price: 1, tags: { kind: apothecary } }
    - { text: roll of boiled bandages, price: 1, tags: { kind: apothecary } }
    - { text: jar of leeches, price: 3, tags: { kind: apothecary } }
    - { text: burn salve, price: 4, tags: { kind: apothecary } }
    - { text: sleeping draught, price: 9, tags: { kind: apothecary } }
    - { text: smelling salts, price: 3, tags: { kind: apothecary } }
    - { text: snakebite remedy, price: 22, tags: { kind: apothecary } }
    - { text: flea powder, price: 2, tags: { kind: apothecary } }
    - { text: twist of rat poison, price: 6, tags: { kind: apothecary } }
    - { text: poppy syrup, price: 14, tags: { kind: apothecary } }
    - { text: bonesetter's splints, price: 2, tags: { kind: apothecary } }
    - { text: drops that widen the pupils, price: 8, tags: { kind: apothecary } }
    - { text: hangover cordial, price: 2, tags: { kind: apothecary } }
    - { text: tonic of powdered pearl, price: 40, tags: { kind: apothecary } }
    - { text: fifty feet of rope, price: 4, tags: { kind: outfitter } }
    - { text: storm lantern, price: 8, tags: { kind: outfitter } }
    - { text: flask of lamp oil, price: 1, tags: { kind: outfitter } }
    - { text: tinderbox, price: 2, tags: { kind: outfitter } }
    - { text: two-person tent, price: 20, tags: { kind: outfitter } }
    - { text: bedroll, price: 4, tags: { kind: outfitter } }
    - { text: grappling hook, price: 7, tags: { kind: outfitter } }
    - { text: waterskin, price: 2, tags: { kind: outfitter } }
    - { text: pair of snowshoes, price: 9, tags: { kind: outfitter } }
    - { text: fishing line and hooks, price: 1, tags: { kind: outfitter } }
    - { text: pack saddle, price: 15, tags: { kind: outfitter } }
    - { text: folding ladder, price: 18, tags: { kind: outfitter } }
    - { text: oilskin map case, price: 5, tags: { kind: outfitter } }
    - { text: nearly waterproof boots, price: 12, tags: { kind: outfitter } }
    - { text: bottle of oak-gall ink, price: 3, tags: { kind: books } }
    - { text: dozen goose quills, price: 1, tags: { kind: books } }
    - { text: blank journal, price: 12, tags: { kind: books } }
    - { text: stick of sealing wax, price: 1, tags: { kind: books } }
    - { text: last year's almanac, price: 2, tags: { kind: books } }
    - { text: map of the old roads, price: 25, tags: { kind: books } }
    - { text: herbal with pressed samples, price: 48, tags: { kind: books } }
    - { text: sailors' phrasebook, price: 15, tags: { kind: books } }
    - { text: book of banned ballads, price: 20, tags: { kind: books } }
    - { text: bestiary corrected by a survivor, price: 90, tags: { kind: books } }
    - { text: guide to noble families, price: 35, tags: { kind: books } }
    - { text: love letter with the names left blank, price: 2, tags: { kind: books } }
    - { text: romance missing its last page, price: 6, tags: { kind: books } }
    - { text: reading lens, price: 30, tags: { kind: books } }
    - { text: hooded wool cloak, price: 12, tags: { kind: tailor } }
    - { text: linen shirt, price: 4, tags: { kind: tailor } }
    - { text: pair of kid gloves, price: 7, tags: { kind: tailor } }
    - { text: broad felt hat, price: 5, tags: { kind: tailor } }
    - { text: reversible coat, price: 28, tags: { kind: tailor } }
    - { text: mourning veil, price: 6, tags: { kind: tailor } }
    - { text: waistcoat with a hidden pocket, price: 16, tags: { kind: tailor } }
    - { text: unclaimed wedding gown, price: 70, tags: { kind: tailor } }
    - { text: servant's livery, price: 14, tags: { kind: tailor } }
    - { text: fur-lined mantle, price: 85, tags: { kind: tailor } }
    - { text: needle and thread, price: 1, tags: { kind: tailor } }
    - { text: pair of striped stockings, price: 2, tags: { kind: tailor } }
    - { text: quilted doublet, price: 24, tags: { kind: tailor } }
    - { text: silk sash, price: 10, tags: { kind: tailor } }
    - { text: plain silver ring, price: 8, tags: { kind: jeweller } }
    - { text: blank signet ring, price: 30, tags: { kind: jeweller } }
    - { text: pair of garnet earrings, price: 55, tags: { kind: jeweller } }
    - { text: string of river pearls, price: 120, tags: { kind: jeweller } }
    - { text: locket with a false back, price: 35, tags: { kind: jeweller } }
    - { text: amber brooch, price: 26, tags: { kind: jeweller } }
    - { text: jet mourning pin, price: 14, tags: { kind: jeweller } }
    - { text: gold torc, price: 260, tags: { kind: jeweller } }
    - { text: coral teething ring, price: 12, tags: { kind: jeweller } }
    - { text: convincing paste tiara, price: 20, tags: { kind: jeweller } }
    - { text: pocket scales, price: 18, tags: { kind: jeweller } }
    - { text: touchstone, price: 6, tags: { kind: jeweller } }
    - { text: enamelled cloak clasp, price: 22, tags: { kind: jeweller } }
    - { text: gold tooth, price: 15, tags: { kind: jeweller } }
    - { text: week's ration of hard biscuit, price: 3, tags: { kind: provisions } }
    - { text: smoked ham, price: 8, tags: { kind: provisions } }
    - { text: wheel of ewe's cheese, price: 6, tags: { kind: provisions } }
    - { text: string of onions, price: 1, tags: { kind: provisions } }
    - { text: keg of salt herring, price: 7, tags: { kind: provisions } }
    - { text: crock of honey, price: 3, tags: { kind: provisions } }
    - { text: sack of oats, price: 2, tags: { kind: provisions } }
    - { text: pouch of peppercorns, price: 15, tags: { kind: provisions } }
    - { text: cask of small beer, price: 4, tags: { kind: provisions } }
    - { text: bottle of plum brandy, price: 6, tags: { kind: provisions } }
    - { text: block of salt, price: 2, tags: { kind: provisions } }
    - { text: basket of dried figs, price: 3, tags: { kind: provisions } }
    - { text: live hen, price: 2, tags: { kind: provisions } }
    - { text: pinch of saffron, price: 20, tags: { kind: provisions } }
    - { text: stuffed two-headed lamb, price: 30, tags: { kind: curios } }
    - { text: key to a demolished tower, price: 4, tags: { kind: curios } }
    - { text: glass eye, price: 9, tags: { kind: curios } }
    - { text: music box one note short, price: 42, tags: { kind: curios } }
    - { text: ship in a bottle, price: 16, tags: { kind: curios } }
    - { text: deck of cards with five queens, price: 3, tags: { kind: curios } }
    - { text: alleged dragon's tooth, price: 25, tags: { kind: curios } }
    - { text: portrait of someone much like you, price: 12, tags: { kind: curios } }
    - { text: globe with an extra continent, price: 75, tags: { kind: curios } }
    - { text: puzzle box nobody has opened, price: 20, tags: { kind: curios } }
    - { text: piece of hangman's rope for luck, price: 2, tags: { kind: curios } }
    - { text: clockwork beetle, price: 60, tags: { kind: curios } }
    - { text: jar of sand from a sunken city, price: 5, tags: { kind: curios } }
    - { text: puppet of the local ruler, price: 7, tags: { kind: curios } }
  table.shop.merchant.name:
    - { text: Maud Tarrow, tags: { gender: f } }
    - { text: Ysolde Pike, tags: { gender: f } }
    - { text: Berrin Ashlock, tags: { gender: f } }
    - { text: Odile Crake, tags: { gender: f } }
    - { text: Nessa Thorne, tags: { gender: f } }
    - { text: Hedda Voss, tags: { gender: f } }
    - { text: Tamsin Rook, tags: { gender: f } }
    - { text: Ilka Marrow, tags: { gender: f } }
    - { text: Sabra Reed, tags: { gender: f } }
    - { text: Wenna Dunnock, tags: { gender: f } }
    - { text: Zohra Fenn, tags: { gender: f } }
    - { text: Petra Lovage, tags: { gender: f } }
    - { text: Osric Bell, tags: { gender: m } }
    - { text: Tobin Harl, tags: { gender: m } }
    - { text: Anselm Grebe, tags: { gender: m } }
    - { text: Corvin Tansy, tags: { gender: m } }
    - { text: Dunstan Pell, tags: { gender: m } }
    - { text: Emeric Sallow, tags: { gender: m } }
    - { text: Idris Woad, tags: { gender: m } }
    - { text: Jory Hobb, tags: { gender: m } }
    - { text: Lucan Teasel, tags: { gender: m } }
    - { text: Matthias Orrel, tags: { gender: m } }
    - { text: Ruan Sedge, tags: { gender: m } }
    - { text: Bashir Oake, tags: { gender: m } }
  table.shop.merchant.manner:
    - talkative
    - curt
    - fussy
    - absent-minded
    - sly
    - soft-spoken
    - loud
    - solemn
    - nosy
    - superstitious
    - vain
    - shy
    - blunt
    - courtly
    - stingy
    - generous
    - ponderous
    - brisk
    - gruff
    - sentimental
  table.shop.merchant.habit:
    - bites every coin, even the coppers
    - consults an elderly cat before agreeing a price
    - remembers what everyone bought, and when
    - takes it as an insult if you do not haggle
    - never sells anything to the first customer of the day
    - knocks a little off for good gossip
    - calls every customer by the same wrong name
    - blames everything on a partner nobody has ever seen
    - wraps purchases in pages of an unfinished epic
    - can tell where you have been from the mud on your boots
    - keeps a packed bag under the counter
    - tries to marry off a cousin to anyone solvent
    - does sums aloud in a dead language
    - asks each traveller for news of a missing brother
    - says goodbye to each thing sold
    - pays children to spy on the shop across the street
    - will not touch money without gloves
    - offers double or nothing on a throw of the dice
    - hides a convict's brand under a bracelet
    - serves dreadful tea before any talk of business
    - gives credit to soldiers but never to priests
    - keeps a secret tally of the street's dead
  table.shop.merchant.mood:
    - { text: delighted, cause: to see a customer at last }
    - { text: furious, cause: with a supplier }
    - { text: worried, cause: about an overdue shipment }
    - { text: exhausted, cause: after a night of stocktaking }
    - { text: suspicious, cause: since yesterday's theft }
    - { text: proud, cause: of a brand-new sign }
    - { text: impatient, cause: to close for the day }
    - { text: tipsy, cause: after a wedding lunch }
    - { text: nervous, cause: about the tax collector's visit }
    - { text: grumpy, cause: with toothache }
    - { text: relieved, cause: to have paid off a debt }
    - { text: distracted, cause: by a letter hidden in the ledger }
    - { text: sad, cause: to have lost an apprentice }
    - { text: triumphant, cause: over a rival's ruin }
    - { text: curious, cause: about the party's business }
    - { text: terrified, cause: of something in the back room }
    - { text: tempted, cause: to sell up and go to sea }
    - { text: offended, cause: by the last customer }
    - { text: drowsy, cause: beside the stove }
    - { text: smitten, cause: with one of the party }
generators:
  table.shop:
    locale: en
    vars:
      trade: "{{ pick('table.shop.kind').tags.kind|first }}"
      markup: "{{ pick('table.shop.markup') }}"
    fields:
      kind: "{{ pick('table.shop.kind', where: {kind: trade}) }}"
      sign: >-
        The {{ pick('table.shop.epithet') }} {{ pick('table.shop.emblem', where: {kind: [trade, 'any']}) }}
      merchant: { generate: table.shop.merchant }
      stock: >-
        {% for ware in pick('table.shop.ware', 5, where: {kind: trade}) %}
        {% set price = (ware.price * markup + 50) // 100 %}
        {{ ware }} ({{ price }} silver){{ loop.last ? '' : ';' }}
        {% endfor %}
  table.shop.merchant:
    locale: en
    vars:
      gender: "{{ pick('table.shop.merchant.name').tags.gender|first }}"
    fields:
      name: "{{ pick('table.shop.merchant.name', where: {gender: gender}) }}"
      trait: >-
        {{ name }} is {{ pick('table.shop.merchant.manner') }}
        and {{ pick('table.shop.merchant.habit') }}.
      mood: "{% set feeling = pick('table.shop.merchant.mood') %}{{ feeling }} {{ feeling.cause }}"
  table.shop.priced:
    locale: en
    vars:
      trade: "{{ pick('table.shop.kind').tags.kind|first }}"
      markup: "{{ pick('table.shop.markup') }}"
    fields:
      kind: "{{ pick('table.shop.kind', where: {kind: trade}) }}"
      sign: >-
        The {{ pick('table.shop.epithet') }} {{ pick('table.shop.emblem', where: {kind: [trade, 'any']}) }}
      merchant: { generate: table.shop.merchant }
      stock:
        generate: table.shop.priced.item
        count: 5
        with: { trade: "{{ trade }}", markup: "{{ markup }}" }
  # The price is never rolled here: a ware drawn twice must give the same result, so that the repeat is left out.
  table.shop.priced.item:
    locale: en
    vars:
      # A var is only text, so this one holds the price, a space and the name.
      label: >-
        {% set ware = pick('table.shop.ware', where: {kind: trade|default(pick('table.shop.kind').tags.kind)}) %}
        {{ (ware.price * markup|default(100) + 50) // 100 }} {{ ware }}
    fields:
      name: "{{ label|trim('0123456789', 'left') }}"
      price: "{{ label|slice(0, label|length - name|length) }}"
