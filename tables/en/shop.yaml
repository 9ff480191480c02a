# A shop. Its `kind` tag is drawn first, and then chooses the emblem on the sign and five wares.
# A ware's `price` is in whole silver, before a markup that holds for the whole shop. Keep semicolons out of its text,
# and list it only once for a kind. A new kind of shop needs five wares or more; emblems tagged `any` suit every kind.
# A sign gives its emblem an epithet or, one time in three, an owner.
# A merchant's name that says `rare: true` gives way, nine times in ten, to a given name and a family name.
# The trait joins a manner, a habit and a story, each of which must suit any merchant.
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
    - { text: Bellows, weight: 3, tags: { kind: smith } }
    - { text: Helmet, weight: 3, tags: { kind: smith } }
    - { text: Ploughshare, weight: 3, tags: { kind: smith } }
    - { text: Dragon, weight: 3, tags: { kind: smith } }
    - { text: Ram, weight: 3, tags: { kind: smith } }
    - { text: Mortar, weight: 3, tags: { kind: apothecary } }
    - { text: Leech, weight: 3, tags: { kind: apothecary } }
    - { text: Mandrake, weight: 3, tags: { kind: apothecary } }
    - { text: Toad, weight: 3, tags: { kind: apothecary } }
    - { text: Nettle, weight: 3, tags: { kind: apothecary } }
    - { text: Viper, weight: 3, tags: { kind: apothecary } }
    - { text: Poppy, weight: 3, tags: { kind: apothecary } }
    - { text: Unicorn, weight: 3, tags: { kind: apothecary } }
    - { text: Cauldron, weight: 3, tags: { kind: apothecary } }
    - { text: Stork, weight: 3, tags: { kind: apothecary } }
    - { text: Lantern, weight: 3, tags: { kind: outfitter } }
    - { text: Mule, weight: 3, tags: { kind: outfitter } }
    - { text: Boot, weight: 3, tags: { kind: outfitter } }
    - { text: Compass, weight: 3, tags: { kind: outfitter } }
    - { text: Snail, weight: 3, tags: { kind: outfitter } }
    - { text: Pilgrim, weight: 3, tags: { kind: outfitter } }
    - { text: Knapsack, weight: 3, tags: { kind: outfitter } }
    - { text: Swallow, weight: 3, tags: { kind: outfitter } }
    - { text: Camel, weight: 3, tags: { kind: outfitter } }
    - { text: Weathercock, weight: 3, tags: { kind: outfitter } }
    - { text: Quill, weight: 3, tags: { kind: books } }
    - { text: Owl, weight: 3, tags: { kind: books } }
    - { text: Inkwell, weight: 3, tags: { kind: books } }
    - { text: Bookworm, weight: 3, tags: { kind: books } }
    - { text: Candle, weight: 3, tags: { kind: books } }
    - { text: Raven, weight: 3, tags: { kind: books } }
    - { text: Sphinx, weight: 3, tags: { kind: books } }
    - { text: Scribe, weight: 3, tags: { kind: books } }
    - { text: Mouse, weight: 3, tags: { kind: books } }
    - { text: Muse, weight: 3, tags: { kind: books } }
    - { text: Needle, weight: 3, tags: { kind: tailor } }
    - { text: Thimble, weight: 3, tags: { kind: tailor } }
    - { text: Peacock, weight: 3, tags: { kind: tailor } }
    - { text: Bobbin, weight: 3, tags: { kind: tailor } }
    - { text: Moth, weight: 3, tags: { kind: tailor } }
    - { text: Sheep, weight: 3, tags: { kind: tailor } }
    - { text: Spider, weight: 3, tags: { kind: tailor } }
    - { text: Bonnet, weight: 3, tags: { kind: tailor } }
    - { text: Button, weight: 3, tags: { kind: tailor } }
    - { text: Swan, weight: 3, tags: { kind: tailor } }
    - { text: Magpie, weight: 3, tags: { kind: jeweller } }
    - { text: Pearl, weight: 3, tags: { kind: jeweller } }
    - { text: Ring, weight: 3, tags: { kind: jeweller } }
    - { text: Oyster, weight: 3, tags: { kind: jeweller } }
    - { text: Scarab, weight: 3, tags: { kind: jeweller } }
    - { text: Griffin, weight: 3, tags: { kind: jeweller } }
    - { text: Star, weight: 3, tags: { kind: jeweller } }
    - { text: Dragonfly, weight: 3, tags: { kind: jeweller } }
    - { text: Chalice, weight: 3, tags: { kind: jeweller } }
    - { text: Goldfinch, weight: 3, tags: { kind: jeweller } }
    - { text: Ham, weight: 3, tags: { kind: provisions } }
    - { text: Herring, weight: 3, tags: { kind: provisions } }
    - { text: Barrel, weight: 3, tags: { kind: provisions } }
    - { text: Goose, weight: 3, tags: { kind: provisions } }
    - { text: Onion, weight: 3, tags: { kind: provisions } }
    - { text: Pig, weight: 3, tags: { kind: provisions } }
    - { text: Beehive, weight: 3, tags: { kind: provisions } }
    - { text: Turnip, weight: 3, tags: { kind: provisions } }
    - { text: Ladle, weight: 3, tags: { kind: provisions } }
    - { text: Pear, weight: 3, tags: { kind: provisions } }
    - { text: Monkey, weight: 3, tags: { kind: curios } }
    - { text: Hourglass, weight: 3, tags: { kind: curios } }
    - { text: Mermaid, weight: 3, tags: { kind: curios } }
    - { text: Mask, weight: 3, tags: { kind: curios } }
    - { text: Crocodile, weight: 3, tags: { kind: curios } }
    - { text: Parrot, weight: 3, tags: { kind: curios } }
    - { text: Puppet, weight: 3, tags: { kind: curios } }
    - { text: Chimera, weight: 3, tags: { kind: curios } }
    - { text: Tortoise, weight: 3, tags: { kind: curios } }
    - { text: Skull, weight: 3, tags: { kind: curios } }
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
    - Silver
    - Black
    - White
    - Laughing
    - Shining
    - Drunken
    - Hidden
    - Runaway
    - Bashful
    - Royal
    - Enchanted
    - Valiant
    - Winged
    - Stolen
    - Purple
    - Grumbling
    - Blessed
    - Marvellous
    - Dreaming
    - Learned
  table.shop.owner:
    - Widow's
    - Devil's
    - Queen's
    - Abbot's
    - Giant's
    - Beggar's
    - Admiral's
    - Hermit's
    - Miller's
    - Duchess's
    - Jester's
    - Witch's
    - Ferryman's
    - Bishop's
    - Shepherd's
    - Smuggler's
    - Bride's
    - Ogre's
    - Emperor's
    - Three Sisters'
    - Poacher's
    - Watchman's
    - Astrologer's
    - Old King's
    - Fairy's
    - Corsair's
    - Twins'
    - Minstrel's
    - Sergeant's
    - Godmother's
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
    - { text: Maud Tarrow, rare: true, tags: { gender: f } }
    - { text: Ysolde Pike, rare: true, tags: { gender: f } }
    - { text: Berrin Ashlock, rare: true, tags: { gender: f } }
    - { text: Odile Crake, rare: true, tags: { gender: f } }
    - { text: Nessa Thorne, rare: true, tags: { gender: f } }
    - { text: Hedda Voss, rare: true, tags: { gender: f } }
    - { text: Tamsin Rook, rare: true, tags: { gender: f } }
    - { text: Ilka Marrow, rare: true, tags: { gender: f } }
    - { text: Sabra Reed, rare: true, tags: { gender: f } }
    - { text: Wenna Dunnock, rare: true, tags: { gender: f } }
    - { text: Zohra Fenn, rare: true, tags: { gender: f } }
    - { text: Petra Lovage, rare: true, tags: { gender: f } }
    - { text: Osric Bell, rare: true, tags: { gender: m } }
    - { text: Tobin Harl, rare: true, tags: { gender: m } }
    - { text: Anselm Grebe, rare: true, tags: { gender: m } }
    - { text: Corvin Tansy, rare: true, tags: { gender: m } }
    - { text: Dunstan Pell, rare: true, tags: { gender: m } }
    - { text: Emeric Sallow, rare: true, tags: { gender: m } }
    - { text: Idris Woad, rare: true, tags: { gender: m } }
    - { text: Jory Hobb, rare: true, tags: { gender: m } }
    - { text: Lucan Teasel, rare: true, tags: { gender: m } }
    - { text: Matthias Orrel, rare: true, tags: { gender: m } }
    - { text: Ruan Sedge, rare: true, tags: { gender: m } }
    - { text: Bashir Oake, rare: true, tags: { gender: m } }
  table.shop.merchant.given:
    - { text: Agnes, tags: { gender: f } }
    - { text: Alys, tags: { gender: f } }
    - { text: Amara, tags: { gender: f } }
    - { text: Avice, tags: { gender: f } }
    - { text: Beatrix, tags: { gender: f } }
    - { text: Bronwen, tags: { gender: f } }
    - { text: Cecily, tags: { gender: f } }
    - { text: Clemence, tags: { gender: f } }
    - { text: Dagny, tags: { gender: f } }
    - { text: Delia, tags: { gender: f } }
    - { text: Edith, tags: { gender: f } }
    - { text: Elspeth, tags: { gender: f } }
    - { text: Esme, tags: { gender: f } }
    - { text: Farida, tags: { gender: f } }
    - { text: Freya, tags: { gender: f } }
    - { text: Gilda, tags: { gender: f } }
    - { text: Greta, tags: { gender: f } }
    - { text: Hester, tags: { gender: f } }
    - { text: Ida, tags: { gender: f } }
    - { text: Imogen, tags: { gender: f } }
    - { text: Isaura, tags: { gender: f } }
    - { text: Jessamy, tags: { gender: f } }
    - { text: Junia, tags: { gender: f } }
    - { text: Katrin, tags: { gender: f } }
    - { text: Leila, tags: { gender: f } }
    - { text: Linnet, tags: { gender: f } }
    - { text: Mabel, tags: { gender: f } }
    - { text: Marisol, tags: { gender: f } }
    - { text: Mirren, tags: { gender: f } }
    - { text: Noor, tags: { gender: f } }
    - { text: Orla, tags: { gender: f } }
    - { text: Philippa, tags: { gender: f } }
    - { text: Rosamund, tags: { gender: f } }
    - { text: Runa, tags: { gender: f } }
    - { text: Sidony, tags: { gender: f } }
    - { text: Sunniva, tags: { gender: f } }
    - { text: Thea, tags: { gender: f } }
    - { text: Ursula, tags: { gender: f } }
    - { text: Vesna, tags: { gender: f } }
    - { text: Winifred, tags: { gender: f } }
    - { text: Abel, tags: { gender: m } }
    - { text: Alaric, tags: { gender: m } }
    - { text: Ambrose, tags: { gender: m } }
    - { text: Barnaby, tags: { gender: m } }
    - { text: Bertram, tags: { gender: m } }
    - { text: Caspar, tags: { gender: m } }
    - { text: Cormac, tags: { gender: m } }
    - { text: Crispin, tags: { gender: m } }
    - { text: Dario, tags: { gender: m } }
    - { text: Edmund, tags: { gender: m } }
    - { text: Elias, tags: { gender: m } }
    - { text: Evander, tags: { gender: m } }
    - { text: Fabian, tags: { gender: m } }
    - { text: Florian, tags: { gender: m } }
    - { text: Gareth, tags: { gender: m } }
    - { text: Godfrey, tags: { gender: m } }
    - { text: Hamish, tags: { gender: m } }
    - { text: Hakim, tags: { gender: m } }
    - { text: Hugo, tags: { gender: m } }
    - { text: Ivo, tags: { gender: m } }
    - { text: Jasper, tags: { gender: m } }
    - { text: Jonas, tags: { gender: m } }
    - { text: Kasimir, tags: { gender: m } }
    - { text: Leofric, tags: { gender: m } }
    - { text: Lorcan, tags: { gender: m } }
    - { text: Magnus, tags: { gender: m } }
    - { text: Milo, tags: { gender: m } }
    - { text: Nikolai, tags: { gender: m } }
    - { text: Oswin, tags: { gender: m } }
    - { text: Piers, tags: { gender: m } }
    - { text: Quentin, tags: { gender: m } }
    - { text: Rafiq, tags: { gender: m } }
    - { text: Rufus, tags: { gender: m } }
    - { text: Silas, tags: { gender: m } }
    - { text: Tancred, tags: { gender: m } }
    - { text: Tariq, tags: { gender: m } }
    - { text: Ulric, tags: { gender: m } }
    - { text: Wilfred, tags: { gender: m } }
    - { text: Yusuf, tags: { gender: m } }
    - { text: Zeno, tags: { gender: m } }
  table.shop.merchant.family:
    - Applegarth
    - Barleycorn
    - Bellwether
    - Blackthorn
    - Bracken
    - Brightwater
    - Burdock
    - Callow
    - Catchpole
    - Cobbold
    - Coldwell
    - Cotter
    - Crabtree
    - Culpepper
    - Darrow
    - Dray
    - Drinkwater
    - Eastlake
    - Elderkin
    - Fairweather
    - Farthing
    - Fennel
    - Finch
    - Flint
    - Foxley
    - Gannet
    - Garland
    - Goodbody
    - Greenhalgh
    - Hallam
    - Harrow
    - Hawtrey
    - Hazeldine
    - Heddle
    - Hollin
    - Inchbald
    - Inkpen
    - Jessop
    - Kestrel
    - Kettle
    - Lark
    - Lightfoot
    - Linden
    - Loveday
    - Mallory
    - Merriman
    - Moss
    - Nettleship
    - Nightingale
    - Norrey
    - Oddie
    - Orchard
    - Pargeter
    - Pennywell
    - Plover
    - Quarles
    - Quince
    - Ravenhill
    - Redfern
    - Rushworth
    - Saltmarsh
    - Scrope
    - Shadwell
    - Sparrow
    - Starling
    - Stroud
    - Swale
    - Thackeray
    - Thistlewood
    - Trask
    - Tuckett
    - Umber
    - Underhay
    - Vane
    - Wakelin
    - Warbeck
    - Whitlock
    - Winterbourne
    - Wren
    - Yarrow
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
    - jovial
    - gloomy
    - dreamy
    - jumpy
    - sardonic
    - pious
    - haughty
    - clumsy
    - meticulous
    - theatrical
    - stubborn
    - gullible
    - pedantic
    - mischievous
    - quick-tempered
    - affable
    - boastful
    - dapper
    - shrewd
    - obsequious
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
    - sniffs each customer before saying hello
    - quotes proverbs that nobody else has heard
    - knits all through a sale without looking down
    - weighs everything twice, on two different scales
    - lets a tame jackdaw count out the change
    - refuses to say the number seven
    - sketches customers in the margins of the ledger
    - points out the flaws in every article
    - seals each bargain with a pinch of salt
    - cracks walnuts with whatever is to hand
    - slips a dried flower into every parcel
    - claims to be related to everyone famous
    - sweeps up behind customers as they walk
    - reads palms while handing back change
    - argues with a portrait of the previous owner
    - rings a ship's bell after each sale
    - prefers barter to coin, above all for cheese
    - hums funeral marches while adding up
    - makes customers swear to look after what they buy
    - hunts all day for spectacles that are in plain sight
    - forecasts the weather by an aching knee
    - whispers prices as if they were state secrets
    - collects a button from every stranger
    - plays chess against a customer who calls once a year
    - times every haggle with a sandglass
    - corrects the grammar of anyone who complains
    - goes barefoot in all seasons
    - invents a heroic past for each thing on the shelves
    - will not trade with anyone wearing green
    - sets riddles, with a discount for the right answer
    - rearranges the shelves at each new moon
    - chews raw garlic to keep off the plague
    - writes every receipt in rhyme
    - shouts for an apprentice who left years ago
    - keeps a loaded crossbow beside the cash box
    - mimics each customer's accent without noticing
    - recommends a cure for ailments you do not have
    - chalks the names of bad payers on the door
  table.shop.merchant.story:
    - won the shop in a game of cards
    - once cooked for a pirate crew
    - owes a year's takings to a moneylender
    - knows a way under the town wall
    - is saving up to ransom an old friend
    - walked out of a monastery kitchen with the abbot's seal
    - sends the captain of the watch a report every week
    - has buried three spouses and is courting a fourth
    - hopes to head the guild by spring
    - shelters a deserter in the attic
    - was the only survivor of a famous shipwreck
    - writes the lampoons that appear on the town hall door
    - used to taste a duke's food for poison
    - is raising a child left on the doorstep
    - has half of a treasure map, and knows who has the rest
    - buys stolen goods after dark
    - spent seven years with the fairies and remembers one night of it
    - has been suing the neighbours for twenty years
    - took a dead traveller's name to start afresh
    - leaves bread for something that lives in the well
    - toured the fairs as a knife thrower
    - saw who set fire to the mill, and has told nobody
    - is holding a parcel for a customer ten years overdue
    - pays a gang for protection and wants to stop
    - grew up with the heir to the throne
    - is digging a tunnel from the cellar
    - is slowly going blind, and hides it well
    - carried the banner for the losing side in the last war
    - hosts a banned cult on market nights
    - would pay well for an escort to a distant grave
    - once saved a bandit chief's life
    - will lose the lease at the end of the month
    - studies magic at night from a stolen primer
    - has a twin who sometimes minds the shop unannounced
    - breeds pigeons that carry other people's secrets
    - gave up a title to marry for love
    - still has the keys from a former job at the prison
    - was told by a seer to expect the party today
    - secretly feeds half the beggars in town
    - is building a flying machine in the yard
    - left two toes and several friends in a dragon's lair
    - forges travel passes for those in need
    - gets a blackmail letter every full moon
    - has inherited a castle and dares not visit it
    - can name every pass in the mountains from years of smuggling
    - has sworn never to cross the river again
    - found a crown in the chimney and cannot think what to do
    - is the town's unbeaten wrestling champion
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
    - { text: hoarse, cause: from a quarrel with the landlord }
    - { text: elated, cause: at the birth of a niece }
    - { text: baffled, cause: by a crate that nobody ordered }
    - { text: ashamed, cause: of having cheated a friend }
    - { text: jealous, cause: of the queue next door }
    - { text: shaken, cause: by last night's dream }
    - { text: famished, cause: on the third day of a fast }
    - { text: wistful, cause: on the anniversary of a parting }
    - { text: frantic, cause: over a mislaid key }
    - { text: smug, cause: about a bet won this morning }
    - { text: bored, cause: after a week of rain }
    - { text: miserable, cause: with a streaming cold }
    - { text: flustered, cause: by a noble's surprise visit }
    - { text: indignant, cause: at the new guild dues }
    - { text: hopeful, cause: of a large order from the castle }
    - { text: exasperated, cause: by the piper outside }
    - { text: breathless, cause: from chasing a shoplifter }
    - { text: touched, cause: by an unsigned gift }
    - { text: uneasy, cause: about a stranger watching the door }
    - { text: excited, cause: about tomorrow's fair }
    - { text: sore, cause: after a fall from a ladder }
    - { text: homesick, cause: after hearing an old song }
    - { text: disgusted, cause: at finding rats in the storeroom }
    - { text: determined, cause: to beat yesterday's takings }
generators:
  table.shop:
    locale: en
    vars:
      trade: "{{ pick('table.shop.kind').tags.kind|first }}"
      markup: "{{ pick('table.shop.markup') }}"
    fields:
      kind: "{{ pick('table.shop.kind', where: {kind: trade}) }}"
      sign: >-
        The {% if between(0, 2) %}{{ pick('table.shop.epithet') }}{% else %}{{ pick('table.shop.owner') }}{% endif %}
        {{ pick('table.shop.emblem', where: {kind: [trade, 'any']}) }}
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
      name: >-
        {% set person = pick('table.shop.merchant.name', where: {gender: gender}) %}
        {% if person.rare is defined and between(1, 10) > 1 %}
        {{ pick('table.shop.merchant.given', where: {gender: gender}) }} {{ pick('table.shop.merchant.family') }}
        {% else %} {{ person }} {% endif %}
      trait: >-
        {% set subject = gender == 'f' ? 'She' : gender == 'm' ? 'He' : 'The merchant' %}
        {{ subject }} is {{ pick('table.shop.merchant.manner') }} and {{ pick('table.shop.merchant.habit') }}.
        {{ subject }} {{ pick('table.shop.merchant.story') }}.
      mood: "{% set feeling = pick('table.shop.merchant.mood') %}{{ feeling }} {{ feeling.cause }}"
  table.shop.priced:
    locale: en
    vars:
      trade: "{{ pick('table.shop.kind').tags.kind|first }}"
      markup: "{{ pick('table.shop.markup') }}"
    fields:
      kind: "{{ pick('table.shop.kind', where: {kind: trade}) }}"
      sign: >-
        The {% if between(0, 2) %}{{ pick('table.shop.epithet') }}{% else %}{{ pick('table.shop.owner') }}{% endif %}
        {{ pick('table.shop.emblem', where: {kind: [trade, 'any']}) }}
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
