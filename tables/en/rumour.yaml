# What people say about a place, and how much of it is so. Set the state value
#   place  any name, with its article if it takes one: the village, Port Vale
# In a claim, PLACE stands for that name and SOMEONE for a local figure. Never make PLACE the subject of a verb, since
# it may be plural. A claim's optional `swap: [OLD, NEW]` puts the words NEW in place of OLD. These may hold CREATURE,
# TREASURE or SPOT, which are singular, and GOODS or STRANGERS, which are plural; each is drawn from the list of that
# name. The truth is drawn apart from the claim, and is for the game master alone.
lists:
  table.rumour.source:
    - A carter swears
    - The washerwomen agree
    - A drunk watchman lets slip
    - The children will tell anyone
    - An unsigned letter claims
    - A beggar will confide, for a coin,
    - A new ballad hints
    - The barber has it on good authority
    - A dismissed maid insists
    - It is whispered at funerals
    - A pilgrim has heard twice on the road
    - The dice players are betting
    - A travelling tinker reports
    - The bell ringer is convinced
    - A message chalked on a wall says
    - Two old men on a bench maintain
    - A prisoner shouts through the bars
    - The midwife has let it be known
    - A shepherd mutters
    - A fortune teller warns
    - The stable boy has overheard
    - A street preacher proclaims
    - A puppet show implies
    - A soldier on leave writes home
    - The fishwives are saying
    - A notary's clerk admits, after a drink,
    - A dying pedlar has confessed
    - Word at the market is
    - A parrot keeps repeating
    - The tax collector's wife complains
  table.rumour.someone:
    - the miller
    - the priest's sister
    - the new schoolmaster
    - an old ferrywoman
    - the apothecary
    - the captain of the watch
    - a one-eyed beekeeper
    - the blacksmith's widow
    - the rat catcher
    - the innkeeper
    - the gravedigger
    - the mayor's mother
    - the bailiff
    - a retired sea captain
    - the goose girl
    - the moneylender
    - a foreign painter
    - the hangman
    - the baker
    - a defrocked monk
    - the lord's steward
    - the bonesetter
    - the town crier
    - a silent lodger at the inn
    - the chimney sweep
    - the judge's daughter
    - the gamekeeper
    - the lacemaker
    - the toll keeper
    - the butcher
  table.rumour.claim:
    - SOMEONE won the deeds to PLACE at cards
    - { text: a bell buried under PLACE answers every funeral knell, swap: [a bell, CREATURE] }
    - { text: SOMEONE is buying up every mirror in PLACE, swap: [every mirror, all the GOODS] }
    - text: nobody has died in PLACE for three years, and some have tried
      swap: ["for three years, and some have tried", since SOMEONE cheated Death at dice]
    - { text: the rats left PLACE last night in single file, swap: [file, "file, led by SOMEONE"] }
    - SOMEONE was buried ten years ago, yet is seen about PLACE every morning
    - { text: an army's pay chest is walled up somewhere in PLACE, swap: [an army's pay chest, TREASURE] }
    - { text: the king has had PLACE scraped off all his maps, swap: [maps, maps to hide TREASURE] }
    - SOMEONE leaves PLACE at each new moon and comes back younger
    - text: the oldest well in PLACE gives back what is thrown in, improved
      swap: ["the oldest well in PLACE gives back what is thrown in, improved", whatever is left overnight at SPOT in PLACE comes back improved]
    - { text: SOMEONE has sold raiders a secret way into PLACE, swap: [raiders, STRANGERS] }
    - { text: half the silver in PLACE will turn to leaves at midwinter, swap: [silver, GOODS] }
    - { text: a royal child is being raised in PLACE as a goatherd, swap: [as a goatherd, by SOMEONE] }
    - SOMEONE is hatching a dragon's egg in a bread oven near PLACE
    - { text: the boundary stones of PLACE creep inward every night, swap: [inward, closer to SPOT] }
    - SOMEONE keeps a list of everyone in PLACE, with dates of death
    - text: every caravan leaves PLACE with one traveller more than it brought
      swap: [every caravan leaves PLACE with one traveller more than it brought, "CREATURE leaves PLACE with every caravan, disguised as a traveller"]
    - { text: a tunnel runs from PLACE to the royal prison, swap: [PLACE, SPOT in PLACE] }
    - { text: the wolves spare PLACE because SOMEONE pays them, swap: [the wolves, STRANGERS] }
    - text: an assassin has retired to PLACE and is getting bored
      swap: [an assassin has retired to PLACE and, SOMEONE is an assassin who retired to PLACE and]
    - { text: "the saint's bones in PLACE are a goat's, and work all the same", swap: [a goat's, those of CREATURE] }
    - every sleeper in PLACE has the same dream, except SOMEONE
    - text: the taxes of PLACE go to a lord who does not exist
      swap: [a lord who does not exist, STRANGERS posing as the king's collectors]
    - SOMEONE has a key that opens every door in PLACE but one
    - { text: SOMEONE is feeding a bear in a cellar in PLACE, swap: [a bear, CREATURE] }
    - text: robbers meet after dark at the mill in PLACE
      swap: [robbers meet after dark at the mill, STRANGERS meet after dark at SPOT]
    - { text: a ghost has been asking the way to PLACE, swap: [a ghost, CREATURE] }
    - { text: SOMEONE has dug up a pot of gold near PLACE and dares not sell it, swap: [a pot of gold, TREASURE] }
    - { text: "soldiers will be wintering in PLACE, invited or not", swap: [soldiers, STRANGERS] }
    - { text: the spoons sold in PLACE are looted from graves, swap: [spoons, GOODS] }
    - text: whoever sleeps at the crossroads in PLACE wakes up speaking a dead language
      swap: [the crossroads, SPOT]
    - { text: the first child born in PLACE this year is promised to a witch, swap: [a witch, CREATURE] }
    - { text: the queen is coming to PLACE in disguise to look for her ring, swap: [her ring, TREASURE] }
    - { text: SOMEONE has hidden a body near the mill in PLACE, swap: [the mill, SPOT] }
    - { text: the pilgrims who have just reached PLACE are really spies, swap: [spies, STRANGERS] }
    - { text: spies are smuggling messages out of PLACE along with the cheeses, swap: [cheeses, GOODS] }
    - { text: SOMEONE is secretly married to a fairy living near PLACE, swap: [a fairy, CREATURE] }
    - { text: a hanged man's last words put his loot a hundred paces from PLACE, swap: [his loot, TREASURE] }
    - { text: a door appears at the chapel in PLACE whenever it thunders, swap: [the chapel, SPOT] }
    - { text: the fever in PLACE came in with a cartload of blankets, swap: [blankets, GOODS] }
    - { text: "the founder of PLACE was a wolf, and wants it all back", swap: [a wolf, CREATURE] }
    - { text: thieves are combing PLACE for a child with a birthmark, swap: [thieves, STRANGERS] }
    - { text: "SOMEONE owes a fortune to pirates, and has pledged PLACE as security", swap: [pirates, STRANGERS] }
    - text: the next tournament in PLACE will have a barony as its prize, and is already fixed
      swap: [a barony, TREASURE]
  table.rumour.creature:
    - a troll
    - a vampire
    - a mermaid
    - an ogress
    - a werewolf
    - a young dragon
    - a marsh witch
    - a one-eyed giant
    - a minor demon
    - a fallen angel
    - a sphinx
    - a ghoul
    - a goblin king
    - a gorgon
    - a centaur
    - a harpy
    - a forgotten god
    - a talking bear
    - a faun
    - a minotaur
    - a serpent woman
    - an elf lord
    - a fairy
    - a lich
  table.rumour.treasure:
    - an army's pay chest
    - the old king's crown
    - a pirate's hoard
    - a princess's dowry
    - a sword that has never lost
    - the true royal will
    - a cup that cures any poison
    - a solid gold bell
    - a wizard's spellbook
    - a dragon's heart
    - a ruby the size of a fist
    - a flask of the water of youth
    - a saint's right hand
    - a map of the silver mines
    - a harp that plays itself
    - a cloak of invisibility
    - an emperor's ransom
    - the philosopher's stone
    - a giant's wedding ring
    - a horn that wakes the dead
    - the lost seal of the realm
    - a jade idol
    - a purse that never empties
    - a suit of dwarven armour
  table.rumour.spot:
    - the old well
    - the wash house
    - the gallows
    - the tithe barn
    - the ruined chapel
    - the dovecote
    - the tannery
    - the great oak
    - the forge
    - the graveyard
    - the watchtower
    - the mill
    - the stone bridge
    - the cider press
    - the market hall
    - the pillory
    - the ice house
    - the lime kiln
    - the standing stone
    - the almshouse
    - the fountain
    - the coaching inn
    - the belfry
    - the sheepfold
  table.rumour.goods:
    - mirrors
    - candles
    - keys
    - boots
    - spoons
    - dolls
    - books
    - knives
    - wedding rings
    - blankets
    - horseshoes
    - lanterns
    - wigs
    - dice
    - hats
    - cooking pots
    - gloves
    - shovels
    - combs
    - fiddles
    - playing cards
    - clocks
    - buttons
    - amulets
  table.rumour.strangers:
    - raiders
    - deserters
    - smugglers
    - goblins
    - witch hunters
    - slavers
    - rebels
    - necromancers
    - mercenaries
    - river pirates
    - grave robbers
    - heretics
    - foreign spies
    - ogres
    - horse thieves
    - exiled nobles
    - counterfeiters
    - assassins
    - escaped convicts
    - werewolves
    - rogue knights
    - poachers
    - devil worshippers
    - elves
  table.rumour.truth:
    - { text: "True", weight: 2 }
    - { text: Partly true, weight: 3 }
    - { text: "False", weight: 2 }
generators:
  table.rumour:
    locale: en
    state:
      place: the village
    fields:
      rumour: >-
        {% set entry = pick('table.rumour.claim') %}
        {% set text = entry.swap is defined ? entry|replace({(entry.swap.0): entry.swap.1}) : entry.text %}
        {% set claim = text|replace({PLACE: state.place, SOMEONE: pick('table.rumour.someone'),
          CREATURE: pick('table.rumour.creature'), TREASURE: pick('table.rumour.treasure'),
          SPOT: pick('table.rumour.spot'), GOODS: pick('table.rumour.goods'),
          STRANGERS: pick('table.rumour.strangers')}) %}
        {{ pick('table.rumour.source') }} that {{ claim }}.
      truth: "{{ pick('table.rumour.truth') }}"
