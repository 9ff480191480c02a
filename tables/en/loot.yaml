# A hoard: coins, up to three gems, a work of art, and an item that is not what it seems.
# The `value` of a gem or a work of art is a dice formula, in tens of silver pieces. A gem may list conditions that it
# `never` has. Two works in three are humble ones, worth a few silver. Every subject must suit every work.
# An unidentified item is one entry: what it looks like (its text, which no other entry may share), what it `really_is`,
# and a `clue` to give a player who examines it. One that says `rare: true` gives way, seven times in eight, to a guise
# in a setting, and a secret with a history. The secret is tagged with the guise's `sort`, or with `any`.
lists:
  table.loot.gem:
    - { text: agate, value: 1d3, never: [rose-cut, cloudy] }
    - { text: amethyst, value: 2d4, never: [veined] }
    - { text: aquamarine, value: 3d6, never: [veined] }
    - { text: beryl, value: 2d6, never: [veined] }
    - { text: bloodstone, value: 1d6, never: [rose-cut, cloudy] }
    - { text: carnelian, value: 1d6, never: [rose-cut, cloudy] }
    - { text: citrine, value: 1d8, never: [veined] }
    - { text: diamond, value: 8d12, never: [veined] }
    - { text: emerald, value: 6d10, never: [veined] }
    - { text: garnet, value: 2d6, never: [veined] }
    - { text: jasper, value: 1d4, never: [rose-cut, cloudy] }
    - { text: moonstone, value: 2d4, never: [rose-cut, cloudy] }
    - { text: onyx, value: 1d6, never: [rose-cut, cloudy] }
    - { text: opal, value: 4d8, never: [rose-cut, cloudy] }
    - { text: peridot, value: 2d6, never: [veined] }
    - { text: ruby, value: 6d12, never: [veined] }
    - { text: sapphire, value: 6d10, never: [veined] }
    - { text: spinel, value: 3d6, never: [veined] }
    - { text: topaz, value: 4d6, never: [veined] }
    - { text: tourmaline, value: 2d8, never: [veined] }
    - { text: turquoise, value: 1d4, never: [rose-cut, cloudy] }
    - { text: zircon, value: 1d8, never: [veined] }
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
    - flawless
    - square-cut
    - star-shaped
    - river-worn
    - egg-shaped
    - wire-wrapped
    - dull
    - half-polished
    - triangular
    - wax-smeared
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
    - { text: a marble relief, value: 5d8 }
    - { text: a silk scroll, value: 4d6 }
    - { text: a silver platter, value: 4d6 }
    - { text: a painted spinet lid, value: 3d8 }
    - { text: a mosaic panel, value: 3d6 }
    - { text: an engraved crystal bowl, value: 5d6 }
    - { text: a miniature on vellum, value: 2d8 }
    - { text: an embossed breastplate, value: 5d8 }
    - { text: a knotted silk rug, value: 6d8 }
    - { text: an alabaster urn, value: 4d8 }
    - { text: a gold medal, value: 3d8 }
    - { text: a carved walrus tusk, value: 3d6 }
  table.loot.art.humble:
    - a creased woodcut
    - a painted tile
    - a child's sampler
    - a small inn sign
    - a pewter tankard
    - a gingerbread mould
    - a chalk drawing on slate
    - a hand-coloured playing card
    - a painted goose egg
    - a pilgrim's tin badge
    - a patchwork cushion
    - a carved butter dish
    - a glazed jug
    - a puppet-theatre backdrop
    - a tooled leather satchel
    - a paper lantern
    - a sailor's carving on whalebone
    - a painted tambourine
    - a printed kerchief
    - a straw-work box
    - an apprentice's plaster relief
    - a cut-paper silhouette
    - a dented copper tray
    - a water-stained watercolour
    - a chapbook illustration
    - a carved cupboard door
    - a wax tablet
    - a painted kite
    - an engraved gourd
    - a chipped wedding plate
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
    - a mermaid mending a fisherman's net
    - a bear being crowned by bees
    - a tower growing from an acorn
    - three old women measuring a river
    - a siege conducted by cats
    - a ferryman refusing a king's coin
    - a stag with candles on its antlers
    - an astronomer falling into a pond
    - a whale with an orchard on its back
    - the four winds sharing a meal
    - a skeleton teaching children to read
    - a bride riding a wild boar
    - a blacksmith shoeing a centaur
    - a procession of masked herons
    - a thief putting the stars back
    - a garden laid out like a lock
    - an empress washing a beggar's feet
    - a wolf nursing a lamb
    - a bridge with a different season at each end
    - a duel fought with ladles
    - a ship caught in the branches of an oak
    - miners uncovering an enormous eye
    - a shepherdess herding clouds
    - a library on fire in the snow
    - a devil caught in a butter churn
    - seven sisters, one with her back turned
    - a unicorn pulling a plough
    - an army asleep in a field of poppies
    - a monkey painting a bishop's portrait
    - a staircase leading down into the sea
    - a phoenix hatching in a baker's oven
    - a judge weighing a feather against a purse
    - a comet over an empty cradle
    - frogs electing a king
    - an old knight hanging up her sword
    - a troll counting coins under a bridge
    - a fair held on a frozen lake
    - a sleeping town seen by an owl
    - a fiddler playing for the drowned
    - a caravan entering a giant's skull
  table.loot.unidentified:
    - text: a grey river pebble
      really_is: a wyvern's egg, a week from hatching
      clue: It is warm, and taps back when tapped.
      rare: true
    - text: a moth-eaten wool cap
      really_is: a cap that hides its wearer's thoughts
      clue: Whoever puts it on notices a sudden quiet.
      rare: true
    - text: a bottle of cloudy vinegar
      really_is: a potion of water breathing
      clue: Its bubbles sink instead of rising.
      rare: true
    - text: a rusty iron nail
      really_is: a nail that pins a ghost in place
      clue: Its shadow stays put for a moment when it is moved.
      rare: true
    - text: a laundry list
      really_is: a coded roll of the crown's spies
      clue: It lists forty-one left mittens, each with an address.
      rare: true
    - text: a stub of tallow candle
      really_is: a candle whose light reveals invisible things
      clue: When lit, it casts the shadows of things that are not in the room.
      rare: true
    - text: a lead doorstop
      really_is: a gold ingot from a famous robbery, painted grey
      clue: A scratch on its base shines yellow.
      rare: true
    - text: a child's rag doll
      really_is: a decoy that takes one curse in its owner's place
      clue: Its hair has turned the colour of yours.
      rare: true
    - text: a tangle of fishing line
      really_is: a rope strong enough to moor a warship
      clue: It notches any knife that tries to cut it.
      rare: true
    - text: a bag of dried peas
      really_is: seeds that spring up into a thorn wall
      clue: The bag is pricked all over from the inside.
      rare: true
    - text: a cracked hand mirror
      really_is: one half of a pair of speaking mirrors
      clue: It sometimes mists with someone else's breath.
      rare: true
    - text: a worn copper coin
      really_is: a coin that always returns to its spender
      clue: It is wrapped in a shopkeepers' warning that describes it exactly.
      rare: true
    - text: a blank notebook
      really_is: a dead wizard's journal, readable by moonlight
      clue: Its empty pages are thumbed and dog-eared.
      rare: true
    - text: a tin of boot polish
      really_is: a grease that silences whatever it coats
      clue: The tin makes no sound when dropped.
      rare: true
    - text: a chipped clay cup
      really_is: a cup that draws the poison from any drink
      clue: A black crust gathers on its outside, never within.
      rare: true
    - text: a shepherd's crook
      really_is: the lost sceptre of the hill kings
      clue: Sheep kneel as it passes.
      rare: true
    - text: a stuffed toad
      really_is: an ambassador under a curse
      clue: Its glass eyes roll at breaches of etiquette.
      rare: true
    - text: a string with three knots
      really_is: three gales, tied up by a sea witch
      clue: It flutters in a closed room.
      rare: true
    - text: a lump of coal
      really_is: a sleeping fire spirit
      clue: It warms and cools in time with a slow breath.
      rare: true
    - text: a blunt table knife
      really_is: a blade that cuts only enchantments
      clue: It cannot dent cheese, but charms and amulets swing away from it.
      rare: true
    - text: a stained tablecloth
      really_is: a map of the tunnels under the capital
      clue: The wine stains have tiny numbers in them.
      rare: true
    - text: a jar of pickled plums
      really_is: the stolen eyes of an oracle, still seeing
      clue: The plums all turn towards the door just before it opens.
      rare: true
    - text: a wooden whistle that makes no sound
      really_is: a whistle that summons a pack of spectral hounds
      clue: Paw prints appear in the dust after it is blown.
      rare: true
    - text: a single leather glove
      really_is: a master thief's glove, which remembers every lock
      clue: Its fingers twitch near a keyhole.
      rare: true
  table.loot.unidentified.guise:
    - { text: a dented tin flask, tags: { sort: vessel } }
    - { text: an empty jam jar, tags: { sort: vessel } }
    - { text: a sooty kettle, tags: { sort: vessel } }
    - { text: a plain pine box, tags: { sort: vessel } }
    - { text: a corked stone bottle, tags: { sort: vessel } }
    - { text: a pewter mustard pot, tags: { sort: vessel } }
    - { text: a dried-up inkwell, tags: { sort: vessel } }
    - { text: a cheap perfume bottle, tags: { sort: vessel } }
    - { text: a battered tobacco tin, tags: { sort: vessel } }
    - { text: a teapot with a glued spout, tags: { sort: vessel } }
    - { text: a small oil jar, tags: { sort: vessel } }
    - { text: a child's money box, tags: { sort: vessel } }
    - { text: a darned stocking, tags: { sort: garment } }
    - { text: a greasy apron, tags: { sort: garment } }
    - { text: a faded scarf, tags: { sort: garment } }
    - { text: a patched cape, tags: { sort: garment } }
    - { text: a straw hat with a bitten brim, tags: { sort: garment } }
    - { text: a cracked leather belt, tags: { sort: garment } }
    - { text: a yellowed nightshirt, tags: { sort: garment } }
    - { text: a waistcoat with no buttons, tags: { sort: garment } }
    - { text: a widow's shawl, tags: { sort: garment } }
    - { text: a carter's hood, tags: { sort: garment } }
    - { text: a frayed lace collar, tags: { sort: garment } }
    - { text: a shapeless fisherman's jersey, tags: { sort: garment } }
    - { text: a recipe for turnip soup, tags: { sort: paper } }
    - { text: a dreadful love poem, tags: { sort: paper } }
    - { text: an unpaid tavern bill, tags: { sort: paper } }
    - { text: a schoolboy's page of sums, tags: { sort: paper } }
    - { text: an old playbill, tags: { sort: paper } }
    - { text: a sermon on thrift, tags: { sort: paper } }
    - { text: a sheet of dance music, tags: { sort: paper } }
    - { text: a notice about a lost goat, tags: { sort: paper } }
    - { text: a letter from somebody's aunt, tags: { sort: paper } }
    - { text: a knitting pattern, tags: { sort: paper } }
    - { text: a mule's bill of sale, tags: { sort: paper } }
    - { text: a table of last year's tides, tags: { sort: paper } }
    - { text: a bent trowel, tags: { sort: tool } }
    - { text: a wooden mallet, tags: { sort: tool } }
    - { text: a pair of stiff shears, tags: { sort: tool } }
    - { text: a cobbler's awl, tags: { sort: tool } }
    - { text: a balding scrubbing brush, tags: { sort: tool } }
    - { text: a scorched ladle, tags: { sort: tool } }
    - { text: a notched chisel, tags: { sort: tool } }
    - { text: a rolling pin, tags: { sort: tool } }
    - { text: a worn-out file, tags: { sort: tool } }
    - { text: a sooty poker, tags: { sort: tool } }
    - { text: a corkscrew, tags: { sort: tool } }
    - { text: a folding ruler, tags: { sort: tool } }
    - { text: a glass marble, tags: { sort: trinket } }
    - { text: a lead soldier with no head, tags: { sort: trinket } }
    - { text: a brass doorknob, tags: { sort: trinket } }
    - { text: a varnished pine cone, tags: { sort: trinket } }
    - { text: a curtain ring, tags: { sort: trinket } }
    - { text: a plaster dog, tags: { sort: trinket } }
    - { text: a large snail shell, tags: { sort: trinket } }
    - { text: a lone domino, tags: { sort: trinket } }
    - { text: a cork fishing float, tags: { sort: trinket } }
    - { text: a wooden duck, tags: { sort: trinket } }
    - { text: a fairground medal, tags: { sort: trinket } }
    - { text: a horse's tooth on a string, tags: { sort: trinket } }
  table.loot.unidentified.secret:
    - text: a wizard's apprentice, transformed for insolence
      clue: It flinches when anyone raises their voice.
      tags: { sort: any }
    - text: the hiding place of a lich's soul
      clue: Flies that land on it drop dead.
      tags: { sort: any }
    - text: a young mimic, too small to be dangerous yet
      clue: Food left beside it is gone by morning.
      tags: { sort: any }
    - text: a stolen crown under an illusion
      clue: Its shadow has points.
      tags: { sort: any }
    - text: a relic of the patron saint of thieves
      clue: Locked doors click softly as it passes.
      tags: { sort: any }
    - text: the token that admits its bearer to the fairy court
      clue: Toadstools spring up around it overnight.
      tags: { sort: any }
    - text: a sorcerer's listening post
      clue: Hold it to your ear, and you hear a pen scratching.
      tags: { sort: any }
    - text: a fallen star in disguise
      clue: On clear nights it strains gently upwards.
      tags: { sort: any }
    - text: the anchor of a curse on a whole village
      clue: Grass withers in the shape of a street plan beneath it.
      tags: { sort: any }
    - text: a charm that turns lightning aside
      clue: Your hair stands on end when you touch it.
      tags: { sort: any }
    - text: the last dwelling of a forgotten god
      clue: People lower their voices near it without knowing why.
      tags: { sort: any }
    - text: one piece of a dragon's hoard, which the dragon can sense
      clue: Horses will not be led past it.
      tags: { sort: any }
    - text: a gambler's luck, lost in a wager
      clue: Coins tossed near it always land heads up.
      tags: { sort: any }
    - text: a famous sword, enchanted to pass unnoticed
      clue: It weighs three pounds too much, and rings like steel.
      tags: { sort: any }
    - text: the one thing that keeps a ghost in this world
      clue: There is always a cold spot just to its left.
      tags: { sort: any }
    - text: a keepsake that has come back from a hundred years in the future
      clue: It looks a little newer every day.
      tags: { sort: any }
    - text: a pledge for one favour from the queen of the sea
      clue: It grows damp at high tide.
      tags: { sort: any }
    - text: a ward that the walking dead cannot pass
      clue: Old bones roll away from it.
      tags: { sort: any }
    - text: a singer's stolen voice
      clue: It quivers in tune with any music.
      tags: { sort: any }
    - text: a beacon that guides a band of assassins
      clue: The same crow is always perched within sight of it.
      tags: { sort: any }
    - text: a giant's heart, put away for safety
      clue: It thumps once every minute.
      tags: { sort: any }
    - text: a compass that leads to a buried city
      clue: However it is set down, it slowly turns to face the same way.
      tags: { sort: any }
    - text: a witch's familiar, lying low
      clue: It hisses at dogs.
      tags: { sort: any }
    - text: a year of somebody's youth
      clue: Wrinkles fade from the hand that holds it.
      tags: { sort: any }
    - text: a piece of a dream that was left behind on waking
      clue: No two people agree on its colour.
      tags: { sort: any }
    - text: the seal on a plague demon's prison
      clue: Everyone who handles it coughs, just once.
      tags: { sort: any }
    - text: a talisman that proves who is heir to a duchy
      clue: It gleams for a moment whenever the late duke is named.
      tags: { sort: any }
    - text: the missing first day of spring
      clue: Snow melts for a yard around it.
      tags: { sort: any }
    - text: the prison of a djinn with one wish left
      clue: Something inside knocks politely.
      tags: { sort: vessel }
      weight: 3
    - text: the mouth of a spring that never runs dry
      clue: It is wet inside, however often it is wiped.
      tags: { sort: vessel }
      weight: 3
    - text: a storeroom as large as a barn
      clue: A crumb dropped inside takes three seconds to land.
      tags: { sort: vessel }
      weight: 3
    - text: a trap that holds a dying king's last words
      clue: It whispers when opened a crack.
      tags: { sort: vessel }
      weight: 3
    - text: an alchemist's crucible, which turns lead to silver
      clue: A bright crust lines the bottom.
      tags: { sort: vessel }
      weight: 3
    - text: the palace of a very small people
      clue: At dusk, pinpoints of light come on inside.
      tags: { sort: vessel }
      weight: 3
    - text: a night's worth of darkness, packed tight
      clue: No lamp can light the inside of it.
      tags: { sort: vessel }
      weight: 3
    - text: one end of a smugglers' magic postal route
      clue: It sometimes smells of spices that were never put in it.
      tags: { sort: vessel }
      weight: 3
    - text: a selkie's skin
      clue: It smells of the sea, and never quite dries.
      tags: { sort: garment }
      weight: 3
    - text: a garment that protects like a suit of plate
      clue: No needle will go through it.
      tags: { sort: garment }
      weight: 3
    - text: a disguise that makes its wearer pass for a servant
      clue: People hand their coats to whoever has it on.
      tags: { sort: garment }
      weight: 3
    - text: a garment that makes any fall gentle
      clue: When dropped, it takes a full minute to reach the floor.
      tags: { sort: garment }
      weight: 3
    - text: the means by which a werewolf changes shape
      clue: Grey hairs grow on the inside.
      tags: { sort: garment }
      weight: 3
    - text: a fireproof garment of salamander hide
      clue: Sparks only leave it cleaner.
      tags: { sort: garment }
      weight: 3
    - text: a spy's report, written in stitches
      clue: The seams are far more elaborate than they need to be.
      tags: { sort: garment }
      weight: 3
    - text: the badge of office of the king of the beggars
      clue: Beggars stand up when they see it.
      tags: { sort: garment }
      weight: 3
    - text: a contract with a devil, still unsigned
      clue: Pens roll towards the foot of the page.
      tags: { sort: paper }
      weight: 3
    - text: the true will of the late queen
      clue: A royal watermark shows against the light.
      tags: { sort: paper }
      weight: 3
    - text: a spell that brings down a wall, in cipher
      clue: Plaster cracks when it is read aloud.
      tags: { sort: paper }
      weight: 3
    - text: a plan of the treasury vaults, in invisible ink
      clue: It smells strongly of lemon.
      tags: { sort: paper }
      weight: 3
    - text: a page from the book in which Death keeps appointments
      clue: A name appears in the margin whenever a knell is rung.
      tags: { sort: paper }
      weight: 3
    - text: a scholar trapped in writing
      clue: The words shift to spell out pleas for help.
      tags: { sort: paper }
      weight: 3
    - text: a pass that every guard takes for genuine orders
      clue: Soldiers who glance at it straighten up.
      tags: { sort: paper }
      weight: 3
    - text: a banker's draft for a fortune
      clue: Pinpricks under certain letters spell out a sum.
      tags: { sort: paper }
      weight: 3
    - text: a tool that works by itself when nobody is watching
      clue: Small jobs are found finished in the morning.
      tags: { sort: tool }
      weight: 3
    - text: an archmage's wand, remodelled by a thrifty heir
      clue: It leaves a trail of sparks when waved.
      tags: { sort: tool }
      weight: 3
    - text: the only weapon that can kill a certain ogre
      clue: It twitches in the hand when the ogre is mentioned.
      tags: { sort: tool }
      weight: 3
    - text: the key to a dwarven gate
      clue: Tapped on rock, it is answered from far below.
      tags: { sort: tool }
      weight: 3
    - text: the weapon in an unsolved murder, eager to testify
      clue: It bleeds at the sight of a judge.
      tags: { sort: tool }
      weight: 3
    - text: a tool left over from the making of the world
      clue: Pebbles that it touches take the shape of little mountains.
      tags: { sort: tool }
      weight: 3
    - text: the lever that wakes a bronze colossus
      clue: One end has been cut to fit a socket.
      tags: { sort: tool }
      weight: 3
    - text: a tool that mends whatever it strikes
      clue: Nothing kept near it has so much as a scratch.
      tags: { sort: tool }
      weight: 3
    - text: a huge diamond in a false shell
      clue: One worn spot on it scratches glass.
      tags: { sort: trinket }
      weight: 3
    - text: a piece from a game that the gods are playing
      clue: It moves an inch whenever a battle is fought.
      tags: { sort: trinket }
      weight: 3
    - text: a warhorse, shrunk and transformed for travel
      clue: It edges towards any oats.
      tags: { sort: trinket }
      weight: 3
    - text: the seed of a stone tower
      clue: Left on soil, it puts down tiny foundations.
      tags: { sort: trinket }
      weight: 3
    - text: a conspirators' sign of recognition
      clue: A stranger who sees it winks and names an hour.
      tags: { sort: trinket }
      weight: 3
    - text: a fireball, one hard knock from going off
      clue: It crackles when shaken.
      tags: { sort: trinket }
      weight: 3
    - text: the plug from the bottom of an enchanted lake
      clue: Spilt water runs towards it.
      tags: { sort: trinket }
      weight: 3
    - text: the favourite toy of a demon prince's child
      clue: Faint crying comes from under the floor wherever it is kept.
      tags: { sort: trinket }
      weight: 3
  table.loot.unidentified.setting:
    - wrapped in a stained napkin
    - at the bottom of a flour sack
    - under a thick layer of dust
    - in a packet tied with red wool
    - with a junk dealer's ticket on it
    - packed in straw
    - in a chest that smells of camphor
    - among some chicken bones
    - in a bundle of rags
    - spattered with candle wax
    - in a velvet bag far too good for it
    - in an abandoned mouse nest
    - tangled in a scrap of net
    - in a parcel that was never sent
    - buried in dried lavender
    - in the grip of a skeletal hand
    - behind a loose brick
    - in a basket of withered apples
    - rolled up in a torn flag
    - on top of a heap of odd shoes
    - inside an empty birdcage
    - half hidden by cobwebs
    - in a saddlebag with a cut strap
    - inside a chalk circle
    - under an upturned bucket
    - in a fiddle case
    - among cold ashes
    - in the false bottom of a trunk
    - with a note that says to throw it away
    - in a crate of broken crockery
    - stuffed inside a burst drum
    - on a mildewed cushion
    - under a pile of dead leaves
    - in a pedlar's pack
    - wrapped in oilcloth
    - beside a sprung rat trap
  table.loot.unidentified.history:
    - a defrocked bishop is hunting for it
    - the thieves' guild has put a price on it
    - its last owner died laughing
    - two rival colleges claim it
    - owning it is a hanging offence
    - a collector in the capital would trade a house for it
    - a child in the next village dreams of it every night
    - it was meant to be buried with a general
    - an order of knights has sworn to destroy it
    - a hermit knows the rest of its story
    - it was promised as part of a dowry
    - the royal archives list it as lost at sea
    - a forger has made three worthless copies
    - an innocent man is in prison for stealing it
    - a well-known ballad gets every detail of it wrong
    - a goblin pedlar bitterly regrets selling it
    - a prophecy expects it at the next coronation
    - a temple would forgive any sin for its return
    - whoever left it here means to come back tonight
    - a foreign embassy is quietly asking about it
    - it has changed hands nine times this year
    - a retired adventurer lost an arm to get it
    - two families have been feuding over it for a century
    - a vampire has placed a notice offering to buy it
    - the only book that describes it is chained in an abbey
    - a tax collector has been on its trail for years
    - a pirate captain believes it is hers by right
    - a troupe of actors smuggled it over the border
    - the court astrologer denies that it exists
    - a blind antiquary can recognise it by touch
    - it is the stake in a wager between two immortals
    - a dying alchemist wants to see it once more
    - the druids blame it for the bad harvests
    - a bank believes it is safe in the vault
    - a secret auction for it is already arranged
    - a masked woman asks after it at every inn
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
        {% set stone = pick('table.loot.gem.condition', not: gem.never ?? []) ~ ' ' ~ gem %}
        {{ stone|article('indefinite') }} ({{ roll(gem.value) * 10 }} silver){{ loop.last ? '' : ',' }}
        {% else %} no gems {% endfor %}
      art: >-
        {% if roll('1d3') == 1 %} {% set piece = pick('table.loot.art') %} {% set value = roll(piece.value) * 10 %}
        {% else %} {% set piece, value = pick('table.loot.art.humble'), roll('2d4') %} {% endif %}
        {{ piece }} showing {{ pick('table.loot.art.subject') }} ({{ value }} silver)
      unidentified: { generate: table.loot.unidentified }
  table.loot.unidentified:
    locale: en
    # A var is only text, so the loops go through a list to find an entry again.
    vars:
      look: >-
        {% set item = pick('table.loot.unidentified') %}{{ item.rare is defined and between(1, 8) > 1 ? '' : item }}
      sort: "{{ look == '' ? pick('table.loot.unidentified.guise').tags.sort|first }}"
      secret: "{{ sort ? pick('table.loot.unidentified.secret', where: {sort: [sort, 'any']}) }}"
    fields:
      looks_like: >-
        {% if secret %}
        {{ pick('table.loot.unidentified.guise', where: {sort: sort}) }}, {{ pick('table.loot.unidentified.setting') }}
        {% else %} {{ look }} {% endif %}
      really_is: >-
        {% if secret %} {{ secret }}; {{ pick('table.loot.unidentified.history') }} {% else %}
        {% for item in pick('table.loot.unidentified', 10000) %}{{ item.text == look ? item.really_is }}{% endfor %}
        {% endif %}
      clue: >-
        {% if secret %}
        {% for item in pick('table.loot.unidentified.secret', 10000) %}{{ item.text == secret ? item.clue }}{% endfor %}
        {% else %}
        {% for item in pick('table.loot.unidentified', 10000) %}{{ item.text == look ? item.clue }}{% endfor %}
        {% endif %}
