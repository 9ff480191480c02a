# A place where people live. Set this state value, or pass it in `with`:
#   size  any, hamlet, village, town or city
# The size chooses the population and the ruler's office. A land (coast, river, marsh, hills, forest or plain) is drawn
# first, and chooses the site, the produce and the end of the name. Every other part must suit any size in any land.
# A response follows any trouble, so it names none.
lists:
  # The population is `people` times `unit`, so that larger places have rounder numbers.
  table.settlement.size.by-state:
    - { text: hamlet, people: 1d80+19, unit: 1, weight: 3, tags: { asked: [hamlet, any] } }
    - { text: village, people: 1d180+19, unit: 5, weight: 4, tags: { asked: [village, any] } }
    - { text: town, people: 1d140+19, unit: 50, weight: 3, tags: { asked: [town, any] } }
    - { text: city, people: 1d421+79, unit: 100, tags: { asked: [city, any] } }
  table.settlement.name.root:
    [Abbots, Alder, Ash, Bar, Black, Bram, Brant, Bright, Cald, Carl, Cray, Crow, Dun, East, Elm, Ever, Far, Fox, Gar,
     Gold, Grey, Harl, Hart, Hazel, Hol, Ketter, Kings, Lang, Lark, Lud, Marl, Nether, North, Oster, Pen, Queens,
     Raven, Red, Rook, Sel, Stan, Swan, Tam, Thorn, Wen, West, Whit, Wyvern]
  table.settlement.name.feature.by-land:
    - { text: haven, tags: { land: coast } }
    - { text: port, tags: { land: coast } }
    - { text: sand, tags: { land: coast } }
    - { text: strand, tags: { land: coast } }
    - { text: wick, tags: { land: coast } }
    - { text: ness, tags: { land: coast } }
    - { text: ford, tags: { land: river } }
    - { text: bridge, tags: { land: river } }
    - { text: bourne, tags: { land: river } }
    - { text: lock, tags: { land: river } }
    - { text: water, tags: { land: river } }
    - { text: weir, tags: { land: river } }
    - { text: fen, tags: { land: marsh } }
    - { text: marsh, tags: { land: marsh } }
    - { text: mere, tags: { land: marsh } }
    - { text: moss, tags: { land: marsh } }
    - { text: pool, tags: { land: marsh } }
    - { text: dyke, tags: { land: marsh } }
    - { text: fell, tags: { land: hills } }
    - { text: crag, tags: { land: hills } }
    - { text: tor, tags: { land: hills } }
    - { text: ridge, tags: { land: hills } }
    - { text: combe, tags: { land: hills } }
    - { text: scar, tags: { land: hills } }
    - { text: wood, tags: { land: forest } }
    - { text: holt, tags: { land: forest } }
    - { text: hurst, tags: { land: forest } }
    - { text: grove, tags: { land: forest } }
    - { text: glade, tags: { land: forest } }
    - { text: shaw, tags: { land: forest } }
    - { text: field, tags: { land: plain } }
    - { text: stead, tags: { land: plain } }
    - { text: ton, tags: { land: plain } }
    - { text: thorpe, tags: { land: plain } }
    - { text: cross, tags: { land: plain } }
    - { text: acre, tags: { land: plain } }
  table.settlement.site.by-land:
    - { text: On a spit of shingle between two bays, tags: { land: coast } }
    - { text: On top of a cliff that loses a yard to the sea each year, tags: { land: coast } }
    - { text: On an island that can be walked to at low tide, tags: { land: coast } }
    - { text: Behind dunes that are always on the move, tags: { land: coast } }
    - { text: "At the head of a deep, sunless inlet", tags: { land: coast } }
    - { text: "Below sea level, behind a great wall", tags: { land: coast } }
    - { text: On both banks of a slow brown river, tags: { land: river } }
    - { text: At the only ford for two days' ride, tags: { land: river } }
    - { text: Within earshot of a great waterfall, tags: { land: river } }
    - { text: Where a clear river meets a muddy one, tags: { land: river } }
    - { text: Inside a loop of river that is almost a moat, tags: { land: river } }
    - { text: On a long island in midstream, tags: { land: river } }
    - { text: On stilts above a reed marsh, tags: { land: marsh } }
    - { text: At the end of a causeway five miles long, tags: { land: marsh } }
    - { text: On the one dry hill in the fens, tags: { land: marsh } }
    - { text: Among ditches that serve as streets, tags: { land: marsh } }
    - { text: On the edge of a black peat bog, tags: { land: marsh } }
    - { text: On the bed of a half-drained lake, tags: { land: marsh } }
    - { text: On terraces cut into a mountainside, tags: { land: hills } }
    - { text: Just below a windy pass, tags: { land: hills } }
    - { text: In the bowl of a dead volcano, tags: { land: hills } }
    - { text: On a crag with one road up, tags: { land: hills } }
    - { text: On the floor of an abandoned quarry, tags: { land: hills } }
    - { text: Along the lip of a gorge, tags: { land: hills } }
    - { text: In a clearing that must be cut afresh each spring, tags: { land: forest } }
    - { text: Under oaks older than the kingdom, tags: { land: forest } }
    - { text: At the gate of a royal hunting forest, tags: { land: forest } }
    - { text: Among pines so thick that lamps are lit at noon, tags: { land: forest } }
    - { text: In young woods that grew after a great fire, tags: { land: forest } }
    - { text: Where the last forest road gives out, tags: { land: forest } }
    - { text: At a crossroads in a sea of barley, tags: { land: plain } }
    - { text: Inside the earthworks of a forgotten army, tags: { land: plain } }
    - { text: Beside a drovers' road across open heath, tags: { land: plain } }
    - { text: Among the burial mounds of a grassy plain, tags: { land: plain } }
    - { text: In the middle of miles of orchards, tags: { land: plain } }
    - { text: "On an old battlefield, now ploughed", tags: { land: plain } }
  table.settlement.landmark:
    - a tower with no door
    - the stone head of a buried colossus
    - a spring that steams all winter
    - a temple that was never given a roof
    - a yew hung with children's shoes
    - the ribs of a dragon
    - a bell too heavy to have ever been hung
    - a ring of nine leaning stones
    - a well with stairs inside it
    - the tomb of a queen's favourite horse
    - a burnt-out keep full of jackdaws
    - a statue that is given a new face every reign
    - a fire that has not gone out in three centuries
    - a lump of iron that fell from the sky
    - a convent whose sisters are never seen
    - a gallows overgrown with roses
    - a clock that shows thirteen hours
    - the last arch of an aqueduct
    - a walled garden to which nobody has the key
    - a sword as tall as a mast, stuck in the ground
    - an inn older than any other building
    - a pit covered by a bronze grating
    - a maze of knee-high hedges
    - a dovecote the size of a castle
    - an arena where goats now graze
    - a pillar on which a hermit lives
    - a pond that never freezes or ripples
    - a siege tower left where it stuck
    - two shrines built back to back
    - a mosaic floor with no house over it
    - a tree that has turned to stone
    - an obelisk that nobody can read
  table.settlement.produce.by-land:
    - { text: smoked herring, tags: { land: coast } }
    - { text: grey sea salt, tags: { land: coast } }
    - { text: fearless pilots, tags: { land: coast } }
    - { text: purple dye, tags: { land: coast } }
    - { text: enormous oysters, tags: { land: coast } }
    - { text: sailcloth, tags: { land: coast } }
    - { text: fine white flour, tags: { land: river } }
    - { text: rag paper, tags: { land: river } }
    - { text: flat-bottomed boats, tags: { land: river } }
    - { text: freshwater pearls, tags: { land: river } }
    - { text: crayfish pies, tags: { land: river } }
    - { text: soft red leather, tags: { land: river } }
    - { text: jellied eels, tags: { land: marsh } }
    - { text: medicinal leeches, tags: { land: marsh } }
    - { text: watertight baskets, tags: { land: marsh } }
    - { text: peat-smoked spirits, tags: { land: marsh } }
    - { text: goose-down quilts, tags: { land: marsh } }
    - { text: reed pipes, tags: { land: marsh } }
    - { text: cave-ripened cheese, tags: { land: hills } }
    - { text: blue slate, tags: { land: hills } }
    - { text: sure-footed mules, tags: { land: hills } }
    - { text: silver filigree, tags: { land: hills } }
    - { text: rainproof wool, tags: { land: hills } }
    - { text: hunting falcons, tags: { land: hills } }
    - { text: yew bows, tags: { land: forest } }
    - { text: black honey, tags: { land: forest } }
    - { text: truffle pigs, tags: { land: forest } }
    - { text: carved masks, tags: { land: forest } }
    - { text: green glass, tags: { land: forest } }
    - { text: wild boar hams, tags: { land: forest } }
    - { text: dappled horses, tags: { land: plain } }
    - { text: strong brown ale, tags: { land: plain } }
    - { text: gossamer linen, tags: { land: plain } }
    - { text: pear brandy, tags: { land: plain } }
    - { text: saffron, tags: { land: plain } }
    - { text: ferocious mustard, tags: { land: plain } }
  table.settlement.custom:
    - a yearly trial at which winter is condemned to death
    - a ban on whistling after dark
    - funerals merrier than its weddings
    - a race run in full armour
    - doors that are never locked
    - an accent that nobody else can follow
    - a remarkable number of twins
    - cats that may own property
    - a day each year when the children govern
    - quarrels settled by singing
    - the place laid at every table for a stranger
    - houses painted to show their owners' debts
    - a saint whom no temple recognises
    - a fair held only by night
    - marriages that lapse after seven years
    - a contest of lies at midwinter
    - having once turned a king away
    - the hour of silence kept every noon
    - a ball game that breaks several legs a year
    - burying its dead upright
    - the sanctuary it gives to any debtor
    - a calendar nine days behind everyone else's
    - the kites flown for the newly born
    - a toll that may be paid with a story
    - the bandit who was born there
    - having no mirrors at all
    - women who choose their husbands by wrestling them
    - the storks that nest on every roof
    - a soup that has simmered since its founding
    - the false names given out to all visitors
    - a dance that lasts three days
    - never having had a case of plague
  table.settlement.ruler.female:
    [Adela, Alison, Averil, Blanche, Bridget, Clarice, Edwina, Elspeth, Emma, Ethel, Gisela, Griselda, Helewis, Honor,
     Isabel, Jocosa, Lavinia, Margery, Matilda, Millicent, Muriel, Osanna, Richenda, Sidony]
  table.settlement.ruler.male:
    [Adam, Aylmer, Baldwin, Clement, Denzil, Eustace, Gilbert, Hamon, Herbert, Humphrey, Jocelyn, Lionel, Martin,
     Nigel, Oswin, Percival, Randal, Reynard, Roger, Saul, Stephen, Theobald, Thurstan, Wilfred]
  table.settlement.ruler.family:
    [Arkwright, Ashby, Blount, Brace, Carbonel, Crewe, Daubeny, Fairfax, Fettiplace, Garland, Gorringe, Harcourt,
     Hatch, Kemp, Lovell, Malpas, Mortlake, Noakes, Orde, Pargeter, Quill, Rainsford, Scrope, Strake, Tarrant,
     Thorold, Umber, Vane, Wardle, Yelland]
  # An office has `f` if it is worded otherwise for a woman.
  table.settlement.office.by-size:
    - { text: the reeve, tags: { size: [hamlet, village] } }
    - { text: the eldest of the founding family, tags: { size: [hamlet, village] } }
    - { text: the steward of an absent lord, tags: { size: [hamlet, village] } }
    - { text: the priest, f: the priestess, tags: { size: [hamlet, village] } }
    - { text: who owns the only oven, tags: { size: [hamlet, village] } }
    - { text: a knight with one horse and no squire, tags: { size: [hamlet, village] } }
    - { text: chosen by lot last spring, tags: { size: [hamlet, village] } }
    - { text: the only one who can read, tags: { size: [hamlet, village] } }
    - { text: a retired bandit, tags: { size: [hamlet, village] } }
    - { text: the healer, tags: { size: [hamlet, village] } }
    - { text: a sergeant who was never recalled, tags: { size: [hamlet, village] } }
    - { text: to whom everyone owes money, tags: { size: [hamlet, village] } }
    - { text: the innkeeper, tags: { size: [hamlet, village] } }
    - { text: who won the manor at cards, tags: { size: [hamlet, village] } }
    - { text: the head of the largest household, tags: { size: [hamlet, village] } }
    - { text: an exiled courtier, tags: { size: [hamlet, village] } }
    - { text: elected for want of a rival, tags: { size: [hamlet, village] } }
    - { text: the bailiff of a distant abbey, tags: { size: [hamlet, village] } }
    - { text: the mayor, tags: { size: [town, city] } }
    - { text: the royal governor, tags: { size: [town, city] } }
    - { text: the count, f: the countess, tags: { size: [town, city] } }
    - { text: first among the guild masters, tags: { size: [town, city] } }
    - { text: regent for a child of six, tags: { size: [town, city] } }
    - { text: the high priest, f: the high priestess, tags: { size: [town, city] } }
    - { text: a mercenary captain who stayed, tags: { size: [town, city] } }
    - { text: the banker who bought the charter, tags: { size: [town, city] } }
    - { text: the chief justice, tags: { size: [town, city] } }
    - { text: the rector of the college of magic, tags: { size: [town, city] } }
    - { text: the leader of last year's revolt, tags: { size: [town, city] } }
    - { text: the commander of the garrison, tags: { size: [town, city] } }
    - { text: the king's least favourite cousin, tags: { size: [town, city] } }
    - { text: speaker of the council of twelve, tags: { size: [town, city] } }
  table.settlement.rule:
    - settles hard cases with dice
    - has not been seen out of doors for a year
    - knows everyone's business and forgets none of it
    - does whatever an old nurse advises
    - is honest and widely disliked for it
    - takes bribes and spends them on the poor
    - is looking for anyone at all to take over
    - questions every traveller in person
    - is dying and has named three heirs
    - issues a new rule every morning
    - spends everything on defences
    - goes about in a disguise that fools nobody
    - is loved for one brave deed long ago
    - keeps the peace between two feuding families
    - consults a caged raven before deciding anything
    - has survived four poisonings
    - would rather be out hunting
    - pardons everybody in the end
    - has sent no taxes to the crown for years
    - has found a post for every relative
    - is building a tomb far too grand
    - turns away every travelling wizard
    - hears petitions only over breakfast
    - governs well until the wine is opened
    - pays well for news of a missing son
    - has lately found religion
    - puts everything to a vote and then ignores it
    - works harder than anyone and trusts no help
    - dreams of a royal visit
    - is in the pocket of the smugglers
    - has never been known to break a promise
    - is said never to sleep
  table.settlement.problem:
    - The drinking water has turned bitter
    - Something is opening the graves from below
    - The winter's grain has vanished from a locked store
    - Unpaid soldiers are camped outside and will not leave
    - The children all have the same dream
    - Half the coins in use have proved false
    - A sleeping sickness is passing from house to house
    - A wyvern has taken to carrying off livestock
    - A fire breaks out at every new moon
    - No carrier has got through for three weeks
    - Two lords have each demanded the whole year's tax
    - The ground is giving way under the houses
    - The relic that kept the place safe has been stolen
    - The young are leaving to follow a preacher
    - Unsigned letters are telling everyone's secrets
    - Rats have come in numbers that frighten the dogs
    - A man hanged last month has been seen at his own door
    - Bandits are demanding a tenth of everything
    - No child has been born for two years
    - All the iron is rusting away
    - An heir has appeared with a deed to every house
    - Travellers keep disappearing from their beds
    - A broken betrothal has already cost three lives
    - Thorns grow across the roads every night
    - A giant has come to collect on an old promise
    - A royal messenger has been found dead there
    - Wolves walk between the houses by day
    - More refugees have come than can be fed
    - People are waking with a year of their memory gone
    - A press gang has taken the best workers
    - A black mould is spoiling every loaf
    - A mark is being chalked on doors, and deaths follow
  table.settlement.response:
    - Most people blame the newest arrivals
    - Nobody will speak of it to outsiders
    - A stranger offers to put things right, and has not named a price
    - Those who can afford to are packing
    - A reward has been posted, though there is no money to pay it
    - The last person to look into it has not come back
    - An old woman foretold it, and has been locked up
    - One family is doing suspiciously well out of it
    - The old people say that it happened once before
    - Three people have separately confessed to causing it
    - Hotheads are arming to march on the neighbours
    - It must be kept quiet until a great wedding is over
    - Some have begun leaving offerings to an older god
    - An inquisitor is on the way, which is thought to be worse
    - The heroes hired to deal with it ran off with the fee
    - A child claims to know why, but nobody listens
    - There is talk of drawing lots for a sacrifice
    - It is now an offence to mention it
    - A pedlar is growing rich on charms against it
    - Four appeals to the crown have gone unanswered
    - The one person who could help was banished last year
    - A scapegoat is to be tried in three days
    - A curfew has been imposed, to no effect
    - Every meeting about it ends in a brawl
    - A witch will help, if she is given an apology first
    - The priests have ordered a fast
    - A page that might explain it has been cut from the records
    - A nearby baron offers protection, in return for everything
    - Masked volunteers now patrol at night
    - It all began the week that an old vault was opened
    - People have given up work and are feasting while they can
    - Any armed traveller is taken for the promised deliverer
generators:
  table.settlement:
    locale: en
    state:
      size: { start: any, values: [any, hamlet, village, town, city] }
    vars:
      size: "{{ pick('table.settlement.size.by-state', where: {asked: size ?? state.size}) }}"
      land: "{{ pick('table.settlement.site.by-land').tags.land|first }}"
    fields:
      name: >-
        {% set root = pick('table.settlement.name.root').text %}
        {% set feature = pick('table.settlement.name.feature.by-land', where: {land: land}).text %}
        {{ root|last == feature|first ? root ~ ' ' ~ feature|upper_first : root ~ feature }}
      kind: "{{ size }}"
      population:
        template: >-
          {% set kind = pick('table.settlement.size.by-state', where: {asked: size}) %}
          {{ roll(kind.people) * kind.unit }}
        type: number
      setting: >-
        {{ pick('table.settlement.site.by-land', where: {land: land}) }},
        the {{ kind }} has grown up around {{ pick('table.settlement.landmark') }}.
      known_for: >-
        It is known for its {{ pick('table.settlement.produce.by-land', where: {land: land}) }},
        and for {{ pick('table.settlement.custom') }}.
      ruler: >-
        {% set gender = random(['female', 'male']) %}
        {% set office = pick('table.settlement.office.by-size', where: {size: size}) %}
        {{ pick('table.settlement.ruler.' ~ gender) }} {{ pick('table.settlement.ruler.family') }},
        {{ gender == 'female' ? office.f ?? office : office }}, {{ pick('table.settlement.rule') }}.
      trouble: "{{ pick('table.settlement.problem') }}. {{ pick('table.settlement.response') }}."
