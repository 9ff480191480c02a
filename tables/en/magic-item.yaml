# A magic item: a form and a power make its name, and a look and a mark its appearance. Each use spends one charge.
# A form lists the `materials` that it can be made of. A look whose `material` is not among them gives way to a make
# that is tagged with one. A form or a look that names no material goes with any.
# Powers, marks and quirks must suit every form: any small, solid thing.
# A power's text ends the item's name, and its `effect` says what one charge does.
# A quirk that says `rare: true` gives way, five times in six, to a reaction and a trigger, which must all fit together.
lists:
  table.magic-item.form:
    - { text: ring, materials: [precious, iron, bone, stone, glass] }
    - { text: lantern, materials: [brass, iron] }
    - { text: key, materials: [iron, brass, bone, glass] }
    - { text: bell, materials: [brass, precious, glass, clay] }
    - { text: comb, materials: [bone, wood, precious, flat] }
    - { text: dagger, materials: [iron, bone] }
    - { text: chess piece, materials: [bone, stone, turned, clay, glass] }
    - { text: goblet, materials: [precious, glass, clay, turned, stone] }
    - { text: flute, materials: [bone, turned, precious] }
    - { text: brooch, materials: [precious, stone, flat, bone] }
    - { text: mask, materials: [wood, clay, flat, brass, precious] }
    - { text: thimble, materials: [brass, precious, clay, bone] }
    - { text: spoon, materials: [wood, bone, precious, brass] }
    - { text: wand, materials: [wood, turned, bone, glass] }
    - { text: horn, materials: [brass, bone] }
    - { text: bracelet, materials: [precious, stone, bone, brass] }
    - { text: spindle, materials: [wood, turned, bone] }
    - { text: buckle, materials: [brass, iron, precious, bone] }
    - { text: inkpot, materials: [glass, clay, stone, brass] }
    - { text: amulet, materials: [stone, precious, bone, flat, clay] }
    - { text: snuffbox, materials: [precious, wood, stone] }
    - { text: spur, materials: [iron, brass, precious] }
    - { text: whistle, materials: [bone, wood, brass, clay] }
    - { text: spinning top, materials: [wood, turned, brass, stone] }
    - { text: candlestick, materials: [brass, precious, clay, turned, iron] }
    - { text: hairpin, materials: [bone, precious, wood, stone] }
    - { text: gaming die, materials: [bone, stone, wood, glass] }
    - { text: signet, materials: [brass, stone, precious, bone] }
    - { text: flask, materials: [glass, clay, precious, brass] }
    - { text: bowl, materials: [wood, turned, clay, brass, stone] }
    - { text: sickle, materials: [iron] }
    - { text: horseshoe, materials: [iron] }
    - { text: fish hook, materials: [iron, bone, brass] }
    - { text: earring, materials: [precious, stone, glass] }
    - { text: figurine, materials: [clay, wood, stone, bone, brass] }
    - { text: pipe, materials: [clay, wood, bone] }
    - { text: rattle, materials: [wood, precious, bone] }
    - { text: medallion, materials: [precious, brass, flat, stone] }
    - { text: pestle, materials: [stone, brass, turned] }
    - { text: circlet, materials: [precious, iron, brass] }
    - { text: padlock, materials: [iron, brass] }
    - { text: egg, materials: [stone, glass, clay, precious, turned] }
    - { text: censer, materials: [brass, precious, clay] }
    - { text: shuttle, materials: [wood, bone] }
    - { text: razor, materials: [iron] }
    - { text: pendulum, materials: [stone, glass, brass, precious] }
    - { text: salt cellar, materials: [precious, glass, clay, turned] }
    - { text: button, materials: [bone, brass, wood, flat, stone] }
  table.magic-item.power:
    - text: of the Second Guest
      effect: makes any host certain that you were invited
    - text: of Borrowed Hours
      effect: lets you go a night without sleep, while someone you name sleeps twice as long
    - text: of the Low Tide
      effect: draws the water back from twenty paces of river or lake for a hundred breaths
    - text: of the Last Word
      effect: makes a corpse repeat the last thing it heard
    - text: of the Patient Mason
      effect: opens a gap in any wall, which then rebuilds itself stone by stone
    - text: of Yesterday
      effect: shows a room as it was at this hour the day before
    - text: of the Scapegoat
      effect: passes your next wound to the nearest thing you own
    - text: of Thistledown
      effect: makes one load, up to a full cart, as light as a loaf until sunset
    - text: of the Crow's Bargain
      effect: makes a bird answer three questions truthfully in return for a meal
    - text: of the Cold Hearth
      effect: puts out every flame within earshot, and keeps the heat for you to release later
    - text: of the Tollkeeper
      effect: stops anyone crossing a line you draw until they have paid you a coin
    - text: of the Stray Shadow
      effect: sends your shadow off to eavesdrop for an hour
    - text: of Sour Milk
      effect: gives every lie you hear in the next hour a foul taste
    - text: of the Long Stair
      effect: turns ten paces of smoke or mist into solid steps
    - text: of the Wrong Road
      effect: leads your tracks off in a direction you did not take
    - text: of the Mended Hour
      effect: makes one thing broken today whole again, until midnight
    - text: of the Poor Cousin
      effect: makes you look too poor to rob and too dull to question
    - text: of Sudden Summer
      effect: brings one plant through ten years of growth in a minute
    - text: of the Held Breath
      effect: halts one falling thing in midair for as long as you do not breathe
    - text: of the Ferryman
      effect: makes any door, table or coffin float and steer like a boat for a day
    - text: of the Far Whisper
      effect: carries a dozen words to anyone with whom you have shared a meal
    - text: of the Rusted Oath
      effect: ages one lock, hinge or blade by a century
    - text: of the Changeling
      effect: swaps your face with that of a willing person until either of you sleeps
    - text: of the Homing Bee
      effect: tugs towards the true owner of whatever you touch it to
    - text: of the Open Ledger
      effect: tells you to the penny what one person owes, and to whom
    - text: of the Mole
      effect: lets you swim through loose earth for fifty paces
    - text: of the Stolen March
      effect: lets your company cover a day's road between dusk and midnight
    - text: of the Late Echo
      effect: stores one sound and lets it loose at the hour you choose
    - text: of the Truce
      effect: keeps every blade in the room stuck in its sheath until someone leaves
    - text: of the Lean Winter
      effect: makes one loaf feed twelve
    - text: of the Spider's Heir
      effect: lets you walk on walls until you next speak
    - text: of the Interpreter
      effect: lends you the native tongue of whoever shakes your hand, for a day
    - text: of the Blank Page
      effect: wipes the last minute from one witness's memory
    - text: of First Frost
      effect: freezes a path across still water
    - text: of the Mousehole
      effect: shrinks you to the height of a thumb for a quarter of an hour
    - text: of the Phantom Host
      effect: raises the din of an army marching just out of sight
    - text: of the Night Nurse
      effect: halts a poison or a fever until the next dawn
    - text: of the Other Door
      effect: makes one door open onto another that you passed through today
    - text: of the Owl
      effect: lets you see in the dark for a night, in shades of grey
    - text: of Fool's Gold
      effect: turns a handful of gravel into coins for an hour
    - text: of the Watchful Goose
      effect: wakes you if anyone enters your camp meaning harm
    - text: of the Fair Wind
      effect: sets the wind in the quarter you choose for half a day
    - text: of the Gargoyle
      effect: turns you to stone, still able to hear, for as long as you decide beforehand
    - text: of the Dowser
      effect: points to the nearest water that is safe to drink
    - text: of the Burnt Letter
      effect: restores a page from a pinch of its ashes
    - text: of the Uninvited Dream
      effect: lets you walk into the dream of a sleeper whose name you know
    - text: of the Anchor
      effect: makes you impossible to push, lift or topple for a minute
    - text: of the Endless Jig
      effect: sets everyone in earshot dancing for as long as you dance
    - text: of the Hidden Pocket
      effect: tucks one thing out of the world until you call for it
    - text: of the Old Walls
      effect: makes a building tell you how many people are inside it
    - text: of the Salamander
      effect: lets you stand in fire unharmed for twenty heartbeats
    - text: of the Understudy
      effect: leaves a double in your place, able to nod and say three phrases
    - text: of the Marsh
      effect: fills a street or a clearing with thick fog
    - text: of the Sworn Word
      effect: brands the brow of whoever breaks a promise made over it
    - text: of the Falcon
      effect: lets you look through the eyes of a bird that you can see
    - text: of Loose Ends
      effect: undoes every knot, lace and strap within ten paces
    - text: of the Wayside Inn
      effect: raises a dry hut with a lit fire, which is gone by morning
    - text: of the Turned Arrow
      effect: sends the next missile aimed at you back the way it came
    - text: of the Lullaby
      effect: puts one beast to sleep, if it is no larger than a barn
    - text: of the Shared Burden
      effect: splits one person's wounds evenly among all who agree
    - text: of the Pearl Diver
      effect: makes one breath last an hour
    - text: of the False Dawn
      effect: lights the sky for a minute and sets every cock crowing
    - text: of the Ox
      effect: gives you the strength of ten for a single heave
    - text: of the Painted Window
      effect: makes an arm's length of wall as clear as glass
  table.magic-item.look:
    - { text: carved from yellowed bone, material: bone }
    - { text: cast in bronze gone green, material: brass }
    - { text: made of black glass that reflects nothing, material: glass }
    - { text: whittled from driftwood, material: wood }
    - { text: forged from melted coins whose faces still show, material: precious }
    - { text: cut from a single piece of amber, material: stone }
    - { text: made of gold-seamed porcelain, material: clay }
    - { text: hammered out of pitted sky-iron, material: iron }
    - { text: shaped from ice that never melts, material: glass }
    - { text: cast in tarnished silver, material: precious }
    - { text: covered in tiny fish scales, material: bone }
    - { text: made of cheap tin painted to look like gold, material: precious }
    - { text: grown from red coral, material: stone }
    - { text: lacquered the blue of a beetle's wing, material: wood }
    - { text: cut from slate as thin as eggshell, material: flat }
    - { text: made of wax as hard as steel, material: stone }
    - { text: turned from bog oak, material: turned }
    - { text: plated in mother-of-pearl, material: stone }
    - { text: moulded from the red clay of a grave, material: clay }
    - { text: wrought in copper that never stops sweating, material: brass }
  table.magic-item.make:
    - { text: forged from blued steel, tags: { material: iron } }
    - { text: beaten out of a prison's iron bars, tags: { material: iron } }
    - { text: forged from steel that ripples like water, tags: { material: iron } }
    - { text: wrought in black iron that is always warm, tags: { material: iron } }
    - { text: reforged from the shards of a sword, tags: { material: iron } }
    - { text: made of iron under a velvety coat of rust, tags: { material: iron } }
    - { text: made of steel polished to a mirror, tags: { material: iron } }
    - { text: forged from coffin nails, tags: { material: iron } }
    - { text: made of brass salvaged from a wreck, tags: { material: brass } }
    - { text: cast from the bronze of a toppled statue, tags: { material: brass } }
    - { text: made of blue-enamelled copper, tags: { material: brass } }
    - { text: "made of dented, soot-blackened brass", tags: { material: brass } }
    - { text: worked in rose gold, tags: { material: precious } }
    - { text: made of silver chased in a pattern of ivy, tags: { material: precious } }
    - { text: cast in dull pewter, tags: { material: precious } }
    - { text: made of silver whose gilding has worn thin, tags: { material: precious } }
    - { text: made of gold as pale as butter, tags: { material: precious } }
    - { text: carved from a lightning-struck ash, tags: { material: wood } }
    - { text: made of applewood that still buds in spring, tags: { material: wood } }
    - { text: cut from the beam of a gallows, tags: { material: wood } }
    - { text: carved from worm-eaten walnut, tags: { material: wood } }
    - { text: made of cedar that has kept its scent, tags: { material: wood } }
    - { text: turned from ebony and banded in silver, tags: { material: turned } }
    - { text: turned from honey-coloured boxwood, tags: { material: turned } }
    - { text: carved from walrus ivory, tags: { material: bone } }
    - { text: cut from the antler of a white stag, tags: { material: bone } }
    - { text: carved from a sea serpent's tooth, tags: { material: bone } }
    - { text: made of bone that glows faintly at night, tags: { material: bone } }
    - { text: carved from milky jade, tags: { material: stone } }
    - { text: cut from polished jet, tags: { material: stone } }
    - { text: carved from gold-flecked lapis, tags: { material: stone } }
    - { text: ground from a stone full of tiny fossils, tags: { material: stone } }
    - { text: cut from crystal in which smoke drifts, tags: { material: glass } }
    - { text: made of green glass full of bubbles, tags: { material: glass } }
    - { text: made of glass that takes the colour of the sky, tags: { material: glass } }
    - { text: made of crackled blue earthenware, tags: { material: clay } }
    - { text: made of stoneware that shows the potter's fingerprints, tags: { material: clay } }
    - { text: cut from mottled tortoiseshell, tags: { material: flat } }
    - { text: cut from a single dragon's scale, tags: { material: flat } }
  table.magic-item.mark:
    - with seven names scratched on it and six struck out
    - with a pawnbroker's ticket still attached
    - with a child's tooth set in one side
    - with a tiny eye that is shut in daylight
    - with a royal crest half filed away
    - with a scorch mark in the shape of a hand
    - with a lock of grey hair knotted round it
    - with a line of script that crawls away from your finger
    - with deep bite marks at one edge
    - with a map of no known coast etched on it
    - with a living sprig of moss in a crack
    - with an empty setting where a gem once sat
    - with a temple's lead seal hanging from it
    - with a row of notches that is longer each spring
    - with a faded wedding ribbon tied to it
    - with a maker's mark dated next year
    - with a vein that pulses faintly
    - with an apology engraved in very small letters
    - with a barnacle that will not come off
    - with one spot worn smooth by anxious thumbs
    - with a labyrinth traced on it in red
    - with a thread of smoke rising from one side
    - with a tiny moon that keeps pace with the real one
    - with a bloodstain that returns when wiped off
    - with a collector's number painted underneath
    - with two sets of initials inside a heart
    - with a jay's feather dangling from it
    - with a crack that leaks a little light
    - with a little face that looks older each year
    - with three links of a broken chain attached
    - with a keyhole too small for any key
    - with a frieze of running hares
    - with a cobweb that is respun every night
    - with a prayer written on it backwards
    - with a clumsy repair in fishing twine
    - with a constellation picked out in pinpricks
    - with a drip of black sealing wax on one side
    - with the groove left by an arrow
    - with a painted snake that changes its pose
    - with five notes of a tune scratched on it
    - with desert sand lodged in every crevice
    - with a reward for its return promised in three languages
    - with a single garnet like a drop of wine
    - with a moth that never strays far from it
    - with a regiment's motto, misspelt
    - with a tassel of green silk
    - with a six-fingered hand stamped on it
    - with a child's drawing of a horse on one side
  table.magic-item.quirk:
    - { text: It hums when someone nearby is about to leave, rare: true }
    - { text: "Cats follow whoever carries it, at a respectful distance", rare: true }
    - { text: It works only if asked politely, rare: true }
    - { text: Each use turns a lock of its bearer's hair white, rare: true }
    - { text: It is never quite where it was left, rare: true }
    - { text: Its bearer dreams the errands of a previous owner, rare: true }
    - { text: It smells of baking bread when danger is near, rare: true }
    - { text: It grows heavy in the presence of its bearer's creditors, rare: true }
    - { text: It snores faintly between uses, rare: true }
    - { text: "After each use, its bearer can only whisper for an hour", rare: true }
    - { text: It sulks for a day if another magic item is used first, rare: true }
    - { text: Children always know what it does, rare: true }
    - { text: It weeps salt water on holy ground, rare: true }
    - { text: Its shadow is that of a much larger object, rare: true }
    - { text: It rolls or slides northwards when set down, rare: true }
    - { text: A light rain follows within an hour of each use, rare: true }
    - { text: "It cannot be sold, only lost in a wager or given away", rare: true }
    - { text: It repeats its bearer's last word in a doubtful tone, rare: true }
    - { text: Its bearer's reflection runs a moment late, rare: true }
    - { text: It regains a charge at every funeral it attends, rare: true }
    - { text: "After each use, its bearer can taste nothing until dawn", rare: true }
    - { text: It screams if dropped, rare: true }
    - { text: Its bearer cannot refuse a second helping, rare: true }
    - { text: "It must be put to bed each night, or it will not work next day", rare: true }
    - { text: Each use swaps the colour of its bearer's eyes for a new one, rare: true }
    - { text: Magpies bring it small offerings, rare: true }
    - { text: Everyone who sees it is sure that their grandmother had one, rare: true }
    - { text: "After each use, its bearer speaks in rhyme for a while", rare: true }
    - { text: Milk curdles in any house where it spends the night, rare: true }
    - { text: It works only in the left hand, rare: true }
    - { text: Its bearer leaves the footprints of a goat, rare: true }
    - { text: Each use costs its bearer one unimportant memory, rare: true }
  table.magic-item.reaction:
    - It frosts over
    - It grows too hot to hold
    - It purrs
    - It giggles
    - It sighs heavily
    - It glows a sickly green
    - It smells of wet dog
    - It ticks like a clock
    - It turns invisible for a minute
    - It trembles
    - It sneezes
    - It throws off blue sparks
    - It sprouts a tiny white flower
    - It sticks fast to whatever it is touching
    - It floats up a hand's breadth
    - It blushes pink
    - It mutters in a forgotten language
    - It oozes honey
    - It draws every fly in the area
    - It gives off a scent of violets
    - It tolls like a distant bell
    - It doubles in weight
    - It grows a coat of fine fur
    - It calls out a dead owner's name
    - It tries to burrow out of sight
    - It sheds a pinch of ash
    - It makes the sound of breaking waves
    - It goes as soft as dough
    - It growls
    - It counts softly down from ten
    - It turns pitch black
    - It chirps like a cricket
    - It reeks of brimstone
    - It gets hiccups
    - It bristles with little thorns
    - It plays a few bars of a march
    - It beats like a heart
    - It shrinks to half its size
    - It clears its throat
    - It wraps itself in mist
    - It lets out a bleat
    - It becomes as slippery as soap
    - It sobs quietly
    - It casts a small rainbow
    - It breaks out in spots
    - It squirms
    - It yawns
    - It buzzes like a trapped wasp
  table.magic-item.trigger:
    - when its bearer tells a lie
    - in the hour before a storm
    - at the stroke of midnight
    - whenever money changes hands
    - in the presence of royal blood
    - when carried over running water
    - when someone speaks its bearer's full name
    - near an unmarked grave
    - whenever a blade is drawn
    - when its bearer is being followed
    - at the first touch of moonlight
    - when someone nearby falls in love
    - if anyone sings out of tune
    - when its bearer skips a meal
    - when carried into a strange house
    - when a spell is cast nearby
    - whenever someone swears an oath
    - at the approach of a priest
    - when its bearer is paid a compliment
    - if left alone in the dark
    - when blood is spilt
    - at every crossroads
    - when a stranger touches it
    - when its bearer takes a wrong turning
    - within ten paces of hidden gold
    - when a baby cries
    - whenever wine is poured
    - at cockcrow
    - when its bearer tries to move quietly
    - in front of a mirror
    - when someone asks what it is worth
    - if a door is slammed
    - when its bearer loses at a game
    - when wolves are about
    - just after each use
    - when anyone speaks ill of the dead
    - as its bearer falls asleep
    - when two friends quarrel
    - near anyone in disguise
    - when it has gone unused for a week
    - whenever someone apologises
    - when its bearer is afraid
    - on being taken underground
    - when a horse looks at it
generators:
  table.magic-item:
    locale: en
    vars:
      # A var is only text, so a stack keeps the whole entry for the appearance.
      form: "{% set entry = pick('table.magic-item.form') %}{{ push('table.magic-item.form', entry) }}{{ entry }}"
    fields:
      name: >-
        {% set power = pick('table.magic-item.power') %}
        {{ form|upper_first }} {{ power }}: {{ power.effect }}.
      appearance: >-
        {% set materials = (stack('table.magic-item.form')|last).materials ?? [] %}{{ pop('table.magic-item.form') }}
        {% set look = pick('table.magic-item.look') %}
        {% if materials and look.material is defined and look.material not in materials %}
        {% set look = pick('table.magic-item.make', where: {material: materials}) %}
        {% endif %}
        {{ look|upper_first }}, {{ pick('table.magic-item.mark') }}.
      quirk: >-
        {% set habit = pick('table.magic-item.quirk') %}
        {% if habit.rare is defined and between(1, 6) > 1 %}
        {{ pick('table.magic-item.reaction') }} {{ pick('table.magic-item.trigger') }}.
        {% else %} {{ habit }}. {% endif %}
      charges: "{{ roll('1d6+1') }}"
