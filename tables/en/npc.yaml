# A person to meet. Set these state values, or pass them in `with`:
#   gender  any, female or male
#   stage   any, young (18 to 29), adult (30 to 54) or old (55 to 80)
# The stage of life chooses the age, the standing and the face. Every other part must suit anyone in any trade. A wish
# is about someone close and a secret is about a local figure: [who] marks their place in the clause. Write [he], [him]
# and [his] for the person; they change for a woman. A trade has `f` if a woman's title differs.
lists:
  table.npc.gender.by-state:
    - { text: female, tags: { asked: [female, any] } }
    - { text: male, tags: { asked: [male, any] } }
  table.npc.stage.by-state:
    - { text: young, years: 1d12+17, weight: 3, tags: { asked: [young, any] } }
    - { text: adult, years: 1d25+29, weight: 4, tags: { asked: [adult, any] } }
    - { text: old, years: 1d26+54, weight: 3, tags: { asked: [old, any] } }
  table.npc.given.female:
    [Ada, Agnes, Aldith, Alys, Amice, Annis, Avice, Beatrix, Berta, Bryony, Cecily, Clemence, Constance, Damaris,
     Dorcas, Edith, Elinor, Emmot, Estrid, Freya, Gilda, Greta, Gwen, Hawise, Hester, Hilda, Ida, Idony, Imogen,
     Isolde, Ivy, Joan, Judith, Kerensa, Lettice, Linnet, Mabel, Maud, Merrin, Mirabel, Nell, Odile, Orla, Petra,
     Philippa, Rohese, Rosamund, Sabine, Sibyl, Tamsin, Thea, Ursula, Winifred, Ysanne]
  table.npc.given.male:
    [Abel, Alaric, Aldous, Ambrose, Anselm, Arno, Barnaby, Bartle, Benet, Bertram, Bram, Cedric, Colm, Conrad, Corwin,
     Crispin, Cuthbert, Drogo, Dunstan, Edmund, Elias, Emeric, Everard, Fulk, Gawen, Gervase, Giles, Godfrey, Hamo,
     Hob, Hugh, Ingram, Ivo, Jasper, Jory, Kenelm, Lambert, Leofric, Lucan, Miles, Ned, Odo, Osric, Piers, Rafe,
     Ranulf, Silas, Simeon, Tobias, Ulric, Walter, Warin, Wilkin, Wystan]
  table.npc.family.head:
    [Acker, Aller, Amble, Bar, Beck, Bram, Brock, Cal, Carn, Cob, Cran, Dun, Farrow, Fen, Gad, Garn, Had, Hal, Harker,
     Hath, Kel, Kirk, Lam, Lud, Mar, Mor, Nether, Oak, Pem, Quen, Rad, Rud, Sedge, Tal, Tar, Wad]
  table.npc.family.tail:
    [bold, bury, by, cliffe, cott, dale, field, ford, stead, ham, ley, lock, low, mond, row, sey, shaw, ton, wick,
     win]
  table.npc.trade:
    - apothecary
    - armourer
    - baker
    - barber
    - basket weaver
    - beekeeper
    - bell ringer
    - blacksmith
    - { text: boatman, f: boatwoman }
    - bonesetter
    - bookbinder
    - brewer
    - butcher
    - candlemaker
    - carpenter
    - carter
    - charcoal burner
    - cheesemaker
    - cobbler
    - cook
    - cooper
    - dyer
    - falconer
    - fiddler
    - { text: fisherman, f: fisherwoman }
    - fortune teller
    - gamekeeper
    - gardener
    - glassblower
    - goldsmith
    - gravedigger
    - { text: hedge wizard, f: hedge witch }
    - herbalist
    - horse dealer
    - innkeeper
    - jailer
    - { text: launderer, f: laundress }
    - locksmith
    - mapmaker
    - mason
    - miller
    - money changer
    - { text: night watchman, f: night watchwoman }
    - pawnbroker
    - pedlar
    - potter
    - puppeteer
    - rag picker
    - rat catcher
    - ropemaker
    - saddler
    - scribe
    - { text: shepherd, f: shepherdess }
    - sign painter
    - tailor
    - tanner
    - thatcher
    - tooth puller
    - town crier
    - weaver
  table.npc.standing.young:
    - a month into the job
    - standing in for a sick father
    - against the family's wishes
    - gifted and not yet trusted
    - working off a parent's debt
    - who ran away from home to learn the work
    - until something better turns up
    - with five younger siblings to feed
    - taught by a famous master
    - after failing as a temple novice
    - newly married and short of money
    - on a year's trial
    - just arrived from the hill farms
    - already on a third employer
  table.npc.standing.adult:
    - the best for thirty miles
    - back from ten years at sea
    - lately out of prison
    - with more work than time
    - losing ground to a newcomer
    - once in service at court
    - raising three children alone
    - expelled from the guild
    - starting over after a fire
    - who married into the trade
    - formerly a soldier
    - unpaid since the harvest
    - born to a title and disinherited
    - who speaks for the trade at council
    - a refugee from over the border
    - suddenly in fashion
  table.npc.standing.old:
    - retired in name only
    - the last of six generations
    - who taught half the district
    - too poor to stop
    - famous thirty years ago
    - breaking in a hopeless apprentice
    - home after half a life in exile
    - new to the trade despite [his] years
    - who has not missed a day in forty years
    - being eased out by a nephew
    - faithful to methods nobody else uses
    - who has outlived every rival
    - called back from retirement
    - who works only to keep from being lonely
  table.npc.face.young:
    - freckles from brow to chin
    - a mop of curls that no comb has beaten
    - ears that blush before the rest of [him]
    - a freshly chipped front tooth
    - long limbs that seem borrowed
    - the round cheeks of a child
    - a black eye turning yellow
    - hair cropped after a fever
    - one white lock in dark hair
    - nails bitten to the quick
    - a dancer's straight back
    - deep dimples and a gap in [his] teeth
    - a red plait down to the waist
    - one green eye and one brown
  table.npc.face.adult:
    - a nose broken more than once
    - the first grey at the temples
    - a wrestler's shoulders
    - dark rings under sharp eyes
    - an old burn along one forearm
    - a scar that splits one eyebrow
    - a wine-coloured birthmark on the neck
    - two fingers missing from the left hand
    - a broad face pitted by the pox
    - a swallow tattooed behind one ear
    - a comfortable belly and tiny feet
    - a gold tooth that shows in every smile
    - a shaved head and heavy brows
    - a stiff knee from an old fall
    - hollow cheeks and a long jaw
    - the height to stoop at every door
  table.npc.face.old:
    - a face as creased as a winter apple
    - white hair as fine as thistledown
    - one eye clouded over
    - a back bent like a sickle
    - three teeth and a fine smile
    - knuckles like walnuts
    - eyebrows like two grey mice
    - hair dyed an unlikely black
    - a slight tremor of the head
    - the bearing of someone twenty years younger
    - laugh lines down to the jaw
    - tattoos faded past reading
    - hands as speckled as a thrush's egg
    - an iron-grey braid
  table.npc.attire:
    - wears a coat cut for someone larger
    - goes barefoot in all weathers
    - wears a ring of keys that fit nothing here
    - smells strongly of cloves
    - keeps a ferret in one sleeve
    - dresses in spotless mourning
    - wears boots worth more than the rest of [his] clothes
    - is never without a yellow scarf
    - clinks with pilgrims' badges
    - wears spectacles mended with thread
    - carries a staff notched from end to end
    - is followed everywhere by a goose
    - wears a fresh flower every day
    - keeps [his] gloves on at table
    - wears a cloak that is mostly patches
    - chews an unlit clay pipe
    - wears a wolf's tooth on a cord
    - hides under an enormous straw hat
    - wears an army tunic with the badges cut off
    - is covered in cat hair
    - wears a single pearl earring
    - carries an empty scabbard
    - dresses in the fashion of the last reign
    - wears no two buttons alike
    - ties red string round both wrists
    - clatters about in painted clogs
    - wears three shawls at once
    - carries a spoon in [his] hatband
    - wears a belt hung with little bells
    - lines [his] eyes with soot
    - keeps a book chained to [his] belt
    - wears a waistcoat embroidered with fish
    - wears [his] shirt inside out for luck
    - carries a lantern even by day
  table.npc.temper:
    - is blunt to the point of rudeness
    - expects the worst with great good cheer
    - treats every stranger as an old friend
    - suspects a trick in any kindness
    - cannot bear to be hurried
    - takes offence quickly but never for long
    - is anxious to be thought clever
    - believes whoever spoke last
    - mothers everyone within reach
    - turns everything into a bargain
    - is gravely polite even to dogs
    - loves an argument on either side
    - is hard to impress
    - grovels to anyone with a title
    - is moved to tears by very little
    - never forgets a slight
    - is greedy for news of anywhere else
    - stays calm when nobody else does
    - gives advice that nobody asked for
    - sees omens in everything
    - flirts out of sheer habit
    - holds to the letter of every rule
    - is shy until the talk turns to work
    - cannot refuse a dare
    - grumbles through every favour [he] does
    - takes every joke literally
    - improves every story in the telling
    - is generous with other people's things
    - apologises for things that are not [his] fault
    - takes charge without being asked
    - always seems to be thinking of something else
    - teases those [he] likes best
  table.npc.habit:
    - repeats the last words of whoever is speaking
    - counts out [his] points on [his] fingers
    - hums while others talk
    - calls everyone "cousin"
    - never sits with [his] back to a door
    - quotes a grandmother on every subject
    - whispers the important words
    - is always eating something
    - gets proverbs slightly wrong
    - cracks [his] knuckles before answering
    - stands a little too close
    - bites every coin
    - swears by saints of [his] own invention
    - laughs without making a sound
    - straightens whatever is crooked
    - forgets names at once
    - shuts [his] eyes to think
    - answers a question with another
    - whittles while listening
    - speaks as if across a field
    - leaves sentences unfinished
    - touches wood at any mention of the future
    - draws diagrams in the dust
    - sneezes when nervous
    - mimics the voice of anyone [he] quotes
    - walks a coin across [his] knuckles
    - insists on shaking hands over trifles
    - talks to [his] tools
    - paces in a small circle
    - uses long words at a venture
    - sniffs anything [he] is handed
    - says goodbye several times before leaving
    - winks at the wrong moments
    - ties knots in a string to remember things
  table.npc.wish:
    - to be forgiven by [who]
    - to find out why [who] stopped writing
    - to buy [who] out of a debtors' prison
    - to prove [who] wrong in public
    - to get a letter to [who] across the border
    - to find honest work for [who]
    - to get the family house back from [who]
    - to clear [who] of a charge of arson
    - to take [who] to see the sea
    - to talk [who] out of a duel
    - to find a cure for [who]
    - to give [who] a decent burial
    - to beat [who] at the midsummer games
    - to get [who] away from a false prophet
    - to learn who informed on [who]
    - to open an inn with [who]
    - to repay [who] before the year is out
    - to make [who] move out at last
    - to finish a pilgrimage begun by [who]
    - to save [who] from a moneylender
    - to lift the curse on [who]
    - to see [who] stand trial
    - to put one question to the ghost of [who]
    - to redeem a sword pawned by [who]
    - to pass for rich in front of [who]
    - to decipher a notebook left by [who]
    - to know where [who] goes at night
    - to get [who] a place at court
    - to be released from an oath sworn to [who]
    - to bring [who] home from the mines
    - to stop [who] from selling the orchard
    - to warn [who] before the bounty hunters arrive
  table.npc.intimate:
    - "[his] twin sister"
    - "[his] elder brother"
    - "[his] half-sister"
    - "[his] foster brother"
    - "[his] youngest sister"
    - "[his] brother-in-law"
    - "[his] sister-in-law"
    - "[his] first love"
    - "[his] oldest friend"
    - "[his] former business partner"
    - "[his] former neighbour"
    - "[his] old landlady"
    - "[his] mother's godson"
    - "[his] father's last apprentice"
    - "[his] best friend's widow"
    - "[his] drinking companion"
    - "[his] childhood rival"
    - a spendthrift cousin
    - "[his] favourite cousin"
    - a former employer
    - a jilted suitor
    - a one-time travelling companion
    - a lodger of long standing
    - a friend from the fever hospital
    - "[his] benefactress"
    - "[his] old teacher"
    - "[his] adopted sister"
    - the black sheep of the family
    - the family's old servant
    - "[his] stepbrother"
  table.npc.deed:
    - is blackmailing [who] with stolen letters
    - spies on [who] for a foreign crown
    - saw [who] bury a body
    - owes [who] more than [he] can ever repay
    - is secretly married to [who]
    - committed a theft for which [who] took the blame
    - writes the unsigned songs that mock [who]
    - has been paid to poison [who], and has spent the money
    - has the same father as [who], who does not know
    - forged the will that enriched [who]
    - knows that [who] is a werewolf
    - runs contraband for [who]
    - sold [who] a false relic
    - dreams every night of how [who] will die
    - is hiding a fugitive from [who]
    - once robbed a coach with [who]
    - lied under oath to protect [who]
    - started the fire that nearly killed [who]
    - bought a curse on [who] and cannot call it off
    - has copied every key that belongs to [who]
    - worships a banned god with [who]
    - lives under a dead person's name, as only [who] knows
    - is digging a tunnel in order to rob [who]
    - leaves a coin every night for [who]
    - has loved [who] for years without a word
    - is teaching [who] forbidden magic
    - reads every letter sent to [who]
    - died last winter and was brought back by [who]
    - helped [who] to sell plans to the enemy
    - found a hoard on land that belongs to [who]
    - has promised [who] to the fairies
    - is sure that [who] has been replaced by a double
  table.npc.notable:
    - the magistrate
    - the captain of the watch
    - the tax collector
    - the high priestess
    - the baron's steward
    - the mayor
    - the schoolmistress
    - the hangman
    - the notary
    - the midwife
    - the harbourmaster
    - the head of the drapers' guild
    - the court astrologer
    - the dowager countess
    - the recruiting sergeant
    - the richest farmer in the valley
    - the keeper of the archives
    - the physician
    - the duke's envoy
    - the owner of the gaming house
    - the fencing master
    - the toll keeper
    - the leading actress at the playhouse
    - the temple treasurer
    - the grain merchant
    - the royal forester
    - the alchemist
    - the governor's daughter
    - the master of the mint
    - the abbot
generators:
  table.npc:
    locale: en
    state:
      gender: { start: any, values: [any, female, male] }
      stage: { start: any, values: [any, young, adult, old] }
    vars:
      sex: "{{ pick('table.npc.gender.by-state', where: {asked: gender ?? state.gender}) }}"
      stage: "{{ pick('table.npc.stage.by-state', where: {asked: stage ?? state.stage}) }}"
      he: "{{ sex == 'female' ? 'she' : 'he' }}"
      him: "{{ sex == 'female' ? 'her' : 'him' }}"
      agree: "{{ sex == 'female' ? 'her' : 'his' }}"
    fields:
      name: >-
        {{ pick('table.npc.given.' ~ sex) }} {{ pick('table.npc.family.head') }}{{ pick('table.npc.family.tail') }}
      gender: "{{ sex }}"
      age:
        template: "{{ roll(pick('table.npc.stage.by-state', where: {asked: stage}).years) }}"
        type: number
      occupation: >-
        {% set trade = pick('table.npc.trade') %}
        {{ sex == 'female' ? trade.f ?? trade : trade }},
        {{ pick('table.npc.standing.' ~ stage)|replace({'[he]': he, '[him]': him, '[his]': agree}) }}
      look: >-
        {% apply replace({'[he]': he, '[him]': him, '[his]': agree}) %}
        {{ he|upper_first }} has {{ pick('table.npc.face.' ~ stage) }}, and {{ pick('table.npc.attire') }}.
        {% endapply %}
      manner: >-
        {% apply replace({'[he]': he, '[him]': him, '[his]': agree}) %}
        {{ he|upper_first }} {{ pick('table.npc.temper') }}, and {{ pick('table.npc.habit') }}.
        {% endapply %}
      wants: >-
        {% set wish = pick('table.npc.wish')|replace({'[who]': pick('table.npc.intimate').text}) %}
        {{ he|upper_first }} wants {{ wish|replace({'[he]': he, '[him]': him, '[his]': agree}) }}.
      secret: >-
        {% set deed = pick('table.npc.deed')|replace({'[who]': pick('table.npc.notable').text}) %}
        {{ he|upper_first }} {{ deed|replace({'[he]': he, '[him]': him, '[his]': agree}) }}.
