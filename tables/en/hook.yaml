# The start of an adventure: who asks, for what, where, why, and a twist to keep from the players.
# Any part may meet any other, so none names another. A reason or a twist is a whole clause. A task ends with the
# preposition that leads to the place, unless PLACE marks where the place goes. One hook in four tells of a failure.
# An entry's text reads well as it stands. Its optional `swap: [OLD, NEW]` puts the words NEW in place of OLD, and each
# word in capitals is then drawn from the list of that name: TRADE in a patron, and PERSON, THING, BEAST, FACTION, EVENT
# or CRIME in a task or a twist. All are singular. A patron with a `gender` (m or f) is also given a name.
lists:
  table.hook.patron:
    - { text: a retired executioner, swap: [executioner, TRADE], gender: m }
    - { text: a midwife with a price on her head, swap: [midwife, TRADE], gender: f }
    - { text: a twelve-year-old duchess, swap: [duchess, duchess disguised as a TRADE], gender: f }
    - { text: a bankrupt spice merchant, swap: [spice merchant, TRADE], gender: m }
    - text: an abbess who has lost her faith
      swap: [abbess who has lost her faith, abbess who was once a TRADE]
      gender: f
    - { text: a mapmaker who is going blind, swap: [mapmaker, TRADE], gender: m }
    - { text: the queen's food taster, swap: [food taster, favourite TRADE], gender: m }
    - { text: a judge in a poor disguise, swap: [in a poor disguise, poorly disguised as a TRADE], gender: f }
    - { text: a suspiciously rich gravedigger, swap: [gravedigger, TRADE], gender: m }
    - text: the last speaker of a dying language
      swap: [the last speaker of a dying language, a TRADE who is the last to speak the hill tongue]
      gender: f
    - { text: an ambassador from a drowned country, swap: [ambassador, TRADE], gender: m }
    - { text: a wizard's unpaid apprentice, swap: [wizard, TRADE], gender: f }
    - text: a knight too old to mount a horse
      swap: [knight too old to mount a horse, TRADE who was knighted by mistake]
      gender: m
    - { text: a bell founder's widow, swap: [bell founder's widow, TRADE widowed for the fourth time], gender: f }
    - { text: a man who was declared dead last spring, swap: [man, TRADE], gender: m }
    - { text: a smuggler turned mayor, swap: [smuggler, TRADE], gender: f }
    - { text: an astrologer in disgrace, swap: [astrologer, TRADE], gender: m }
    - { text: an innkeeper who never sleeps, swap: [innkeeper, TRADE], gender: f }
    - text: a tax collector with a conscience
      swap: [tax collector with a conscience, TRADE with a guilty conscience]
      gender: m
    - { text: an actress who doubles for the princess, swap: [actress, TRADE], gender: f }
    - { text: a cook just out of prison, swap: [cook, TRADE], gender: f }
    - { text: a tailor who has survived three hangings, swap: [tailor, TRADE], gender: m }
    - { text: a brewer with a claim to the throne, swap: [brewer, TRADE], gender: f }
    - { text: a miller who has sold his shadow, swap: [miller, TRADE], gender: m }
    - { text: a weaver with one month to live, swap: [weaver, TRADE], gender: f }
    - { text: a barber who spies for two kings, swap: [barber, TRADE], gender: m }
    - { text: a potter raised by the fairies, swap: [potter, TRADE], gender: f }
    - { text: a scribe under a curse that forbids him to lie, swap: [scribe, TRADE], gender: m }
    - { text: a baker who has just inherited a castle, swap: [baker, TRADE], gender: f }
    - { text: a falconer back from twenty years of exile, swap: [falconer, TRADE], gender: m }
    - { text: a jeweller whom the poor take for a saint, swap: [jeweller, TRADE], gender: f }
    - { text: a locksmith who is slowly turning to stone, swap: [locksmith, TRADE], gender: m }
    - { text: a herbalist expelled from her guild, swap: [herbalist, TRADE], gender: f }
    - { text: a tanner who remembers nothing before last winter, swap: [tanner, TRADE], gender: m }
    - { text: a printer who once led a revolt, swap: [printer, TRADE], gender: f }
    - { text: a shepherd who hears the dead, swap: [shepherd, TRADE], gender: m }
  table.hook.trade:
    - gravedigger
    - mapmaker
    - astrologer
    - innkeeper
    - apothecary
    - clockmaker
    - falconer
    - locksmith
    - brewer
    - miller
    - weaver
    - jeweller
    - scribe
    - cook
    - surgeon
    - alchemist
    - puppeteer
    - perfumer
    - armourer
    - bookbinder
    - beekeeper
    - gardener
    - architect
    - portrait painter
    - embalmer
    - horse dealer
    - moneylender
    - musician
    - herbalist
    - baker
    - dyer
    - rat catcher
    - courier
    - blacksmith
  table.hook.name.m:
    [Aldous, Barnaby, Cedric, Conrad, Corin, Dunstan, Edmund, Emeric, Fulke, Gareth, Giles, Godwin, Hamon, Hugh, Ivo,
     Jasper, Leofric, Lucan, Merrick, Odo, Osric, Piers, Ralph, Rowan, Silas, Tobias, Ulric, Wystan]
  table.hook.name.f:
    [Agnes, Alys, Avice, Beatrix, Bryony, Cecily, Clemence, Edith, Elspeth, Emmot, Freya, Gwen, Hester, Hilda, Idony,
     Isolde, Joan, Lettice, Mabel, Maud, Nesta, Odile, Petra, Rosamund, Sabine, Sibyl, Tamsin, Ursula]
  table.hook.surname.start:
    [Ash, Black, Bram, Cald, Crow, Dun, Elder, Fair, Fern, Gold, Hart, Hazel, Kings, Lang, Marl, Nether, Oak, Pen,
     Raven, Rush, Salt, Stan, Thorn, Under, Whit, Winter]
  table.hook.surname.end:
    [borne, bridge, brook, bury, by, combe, cott, croft, dale, field, ford, gate, grove, ham, holt, hurst, ley, low,
     mere, more, stead, ton, well, wick, wood, worth]
  table.hook.request:
    - asks the heroes to
    - begs the heroes to
    - hires the heroes to
    - will pay double for someone to
    - offers a year's wages to anyone who can
    - is looking for discreet people to
    - has posted a notice for volunteers to
    - wakes the heroes at midnight and urges them to
    - will settle the heroes' debts if they
    - challenges the heroes to
    - calls in a favour and expects the heroes to
    - writes in cipher to ask the heroes to
    - stands the heroes dinner and invites them to
    - has sold everything to pay the heroes to
    - needs steady hands to
    - is counting on the heroes to
    - promises a house to whoever will
    - has walked for ten days to ask the heroes to
    - bails the heroes out so that they can
    - is recruiting strangers to
    - will trade a valuable secret if the heroes
    - pays the heroes in advance to
    - sends a servant to persuade the heroes to
    - reluctantly turns to the heroes to
    - offers three good horses to anyone willing to
    - will be for ever in the debt of those who
  table.hook.task:
    - { text: recover a stolen reliquary from, swap: [a stolen reliquary, THING] }
    - { text: escort a silent child to, swap: [a silent child, PERSON] }
    - { text: deliver an empty coffin to, swap: [an empty coffin, THING] }
    - { text: free a forger held in, swap: [a forger, PERSON] }
    - { text: keep a lamp burning for three nights in, swap: [a lamp burning, PERSON alive] }
    - text: put a stolen crown back, unseen, in
      swap: ["put a stolen crown back, unseen, in", slip into PLACE and put THING back unseen]
    - { text: find out who is sending signals from, swap: [signals, signals to FACTION] }
    - text: burn a bundle of letters hidden in
      swap: [burn a bundle of letters hidden in, search PLACE for proof of CRIME]
    - { text: stop a duel from being fought in, swap: [a duel from being fought, EVENT from taking place] }
    - { text: capture the beast that haunts, swap: [the beast that haunts, BEAST last seen in] }
    - { text: bring a runaway bridegroom back from, swap: [a runaway bridegroom, PERSON] }
    - { text: draw an exact plan of, swap: [plan of, plan of PLACE for FACTION] }
    - { text: carry a ransom to, swap: [a ransom, the ransom for PERSON] }
    - { text: outbid everyone at a secret auction in, swap: [at, for THING at] }
    - { text: fake a haunting in, swap: [fake a haunting in, convince FACTION that a ghost walks in] }
    - { text: bury a saint's jawbone beneath, swap: [a saint's jawbone, THING] }
    - { text: evict a self-styled prophet from, swap: [a self-styled prophet, FACTION] }
    - { text: wake the woman who lies sleeping in, swap: [the woman who lies sleeping, PERSON who lies spellbound] }
    - { text: spy on a midnight council in, swap: [a midnight council, EVENT to be held] }
    - { text: brick up a door that has appeared in, swap: [brick up a door that has appeared in, wall up BEAST in] }
    - { text: steal a ledger from a strongroom in, swap: [a ledger, THING] }
    - { text: leave a forgery in place of a painting kept in, swap: [a painting, THING] }
    - { text: lure a bear away from, swap: [a bear, BEAST] }
    - { text: hold off a mob until dawn at, swap: [a mob, FACTION] }
    - { text: negotiate a truce with the rebels in, swap: [the rebels, FACTION] }
    - { text: infiltrate a cult based in, swap: [a cult, FACTION] }
    - { text: stage the death of a witness in, swap: [a witness, PERSON] }
    - { text: keep order during a fair in, swap: [a fair, EVENT] }
    - { text: find a witness hiding in, swap: [find a witness hiding in, search PLACE for the only witness to CRIME] }
    - { text: nurse a wolf back to health in, swap: [a wolf, BEAST] }
    - { text: pose as the family of a hostage living in, swap: [a hostage, PERSON] }
    - { text: collect a debt from a gambler hiding in, swap: [a gambler, PERSON] }
    - { text: break the curse on a ring kept in, swap: [a ring, THING] }
    - { text: arrest a thief in, swap: [arrest a thief in, go to PLACE and arrest whoever planned CRIME] }
    - { text: go under false names to a ball in, swap: [a ball, EVENT] }
    - { text: smuggle a tiger into, swap: [a tiger, BEAST] }
  table.hook.place:
    - the flooded salt mine
    - the inland lighthouse
    - the abbey of the barefoot sisters
    - the old royal menagerie
    - the unfinished cathedral
    - the mill that turns without wind
    - the plague hospital
    - the catacombs under the market
    - the fort that both kingdoms claim
    - the burnt theatre
    - the emperor's abandoned baths
    - the manor with no staircases
    - the galleon stranded in the barley
    - the observatory on the glacier
    - the hamlet that was left off the maps
    - the glassworks on the dunes
    - the caves of the cheesemakers' guild
    - the leaning library
    - the inn at the top of the pass
    - the winter palace of a deposed king
    - the duke's ice house
    - the prison hulk in the estuary
    - the quarry of unfinished statues
    - the customs house on the old frontier
    - the tower of a hundred dovecotes
    - the school for executioners
    - the cisterns of the upper town
    - the bishop's hedge maze
    - the ruined arena
    - the mint that closed overnight
    - the dyers' quarter
    - the cliffside monastery
    - the dead queen's hunting lodge
    - the village on stilts
    - the silent foundry
    - the mausoleum of the seven admirals
    - the poisoners' garden
    - the granary built in a giant's skull
  table.hook.reason:
    - a dying man was promised it would be done
    - an inheritance depends on it
    - the same dream has demanded it nine nights running
    - the truce ends at the new moon
    - a blackmailer will accept nothing else
    - a whole estate has been wagered on it
    - the place is to be sealed within the week
    - an oracle named that as the price of rain
    - a royal inspector is on the way
    - it is the last unmet term of a peace treaty
    - a hostage will otherwise die
    - a family ghost will not be quiet until it is done
    - a guild's charter will otherwise be revoked
    - an old friend's last letter begs for it
    - an army will be camped there in ten days
    - it would clear an innocent's name
    - a wedding cannot go ahead without it
    - a rival house means to do it first
    - a penance thirty years overdue requires it
    - a debt to the river spirit has fallen due
    - the roads will soon be closed by snow
    - the watch has been paid to do nothing
    - a royal pardon has been offered in exchange
    - the cards have said so three times
    - a will makes it a strict condition
    - a whole village has pooled its savings for it
    - nobody local dares to try
    - a war may be averted that way
    - a drunken boast must now be made good
    - a healer will take no other payment
    - a trial opens in five days
    - an old enemy would be ruined by it
    - a seat on the council is at stake
    - a vow made in a shipwreck must be kept
    - a creditor has run out of patience
    - a lost brother has written to ask it
  table.hook.failure:
    - Of the last company to try, only the dog came back
    - Three mercenaries have already fled with the advance
    - Those who tried before came home white-haired and will not say why
    - The previous team is still in prison
    - A knight tried it first, and only his boots were found
    - The sole survivor of an earlier attempt has taken holy orders
    - Two brothers took the job and killed each other on the way
    - A scout sent ahead has vanished, leaving half a map
    - A famous adventuress has already returned the fee, with interest
    - The band hired last month swears that it never set out
    - The first volunteers were found in a ditch, and have yet to wake
    - Six veterans were sent in the spring, and changed sides
  table.hook.twist:
    - text: the patron is an impostor, and the real one is locked in a cellar
      swap: [locked in a cellar, a prisoner of FACTION]
    - { text: "another band has been hired to stop them, from the same purse", swap: [another band, FACTION] }
    - text: the reward is in coins from a robbed tomb, and its occupant wants them back
      swap: ["in coins from a robbed tomb, and its occupant wants them", "THING from a robbed tomb, whose occupant wants it"]
    - { text: the job is a diversion for a theft at the treasury, swap: [a theft at the treasury, CRIME] }
    - { text: a day spent there lasts a month outside, swap: [outside, "outside, as PERSON has learned too late"] }
    - text: the patron will be dead by the time they return
      swap: [the patron will be dead, FACTION will have killed the patron]
    - text: success will fulfil the last line of a grim prophecy
      swap: [the last line of a grim prophecy, a prophecy that gives the throne to PERSON]
    - text: they have done this once before, and were made to forget
      swap: [were made to forget, only PERSON remembers it]
    - { text: the guide they are lent reports to the enemy every night, swap: [the enemy, FACTION] }
    - text: forty refugees are hiding there and must not be found
      swap: [there and must not be found, there from FACTION]
    - { text: it is a test for a far worse job, swap: [a far worse job, a part in CRIME] }
    - text: the patron needs them to fail, and publicly
      swap: ["needs them to fail, and publicly", has bet FACTION a fortune that they will fail]
    - text: a relative of one of them leads the opposition
      swap: [the opposition, FACTION that will stand in their way]
    - { text: "by ancient law, whoever succeeds inherits the place and its debts", swap: [debts, feud with FACTION] }
    - { text: the warrant for their arrest is already signed, swap: [signed, "signed, and charges them with CRIME"] }
    - text: the heir to the throne is working there under a false name
      swap: [working there under a false name, "living there, disguised as PERSON"]
    - text: the contract is written over a pact with a demon
      swap: [is written over a pact with a demon, "binds them, in invisible ink, to serve FACTION"]
    - { text: something asleep beneath the place wakes at the sound of steel, swap: [something, BEAST] }
    - { text: the patron's memory of the whole affair has been planted, swap: [planted, planted to cover up CRIME] }
    - text: the porter who comes with them is the one meant to get inside
      swap: [the one meant to get inside, really there to steal THING]
    - text: they will arrive in the middle of a wedding, and be taken for the guests of honour
      swap: [a wedding, EVENT]
    - { text: "a dagger has been hidden in their baggage, and the watch knows it", swap: [a dagger, THING] }
    - { text: "the patron turns into a wolf at night, and will be following them", swap: [a wolf, BEAST] }
    - { text: "a hermit did the job yesterday, and did it badly", swap: [a hermit, PERSON] }
    - { text: they are the bait in a trap set for a dragon, swap: [a dragon, BEAST] }
    - { text: the only way out is known to a beggar who has good cause to hate them, swap: [a beggar, PERSON] }
    - { text: the place was sold this morning to a foreign prince, swap: [a foreign prince, FACTION] }
    - { text: "if they succeed, an innocent will hang for it", swap: [an innocent, PERSON] }
    - { text: "the patron is penniless, and can only pay them with a mule", swap: [a mule, BEAST in a cage] }
    - { text: "their fee comes from a robbery, and every coin is marked", swap: [a robbery, CRIME] }
    - { text: "the place will be set on fire during a feast, with them inside", swap: [a feast, EVENT] }
    - { text: "everyone there is under a spell, which only the sight of a mirror will break", swap: [a mirror, THING] }
    - { text: one of them is the very image of someone wanted there for murder, swap: [murder, CRIME] }
    - { text: "the people there worship a serpent, and are short of a sacrifice", swap: [a serpent, BEAST] }
    - { text: a rival will offer them twice as much to change sides, swap: [a rival, PERSON] }
    - text: the patron died a week ago, and cannot rest without a proper grave
      swap: [a proper grave, THING in the coffin]
  table.hook.person:
    - a one-eyed forger
    - a deposed bishop
    - a young poisoner
    - a foreign princess
    - a senile general
    - a pregnant spy
    - a cowardly champion
    - a blind harpist
    - a royal bastard
    - a former pirate
    - a false prophet
    - a bad-tempered seer
    - a goblin diplomat
    - a centenarian witch
    - a court jester
    - a famous duellist
    - a repentant assassin
    - a sleepwalking novice
    - a crooked treasurer
    - a spoiled heiress
    - a seditious poet
    - a young giantess
    - a talkative hermit
    - a royal wet nurse
    - an enemy captain
    - a dwarven engineer
    - an apprentice necromancer
    - an opera singer
  table.hook.thing:
    - a saint's jawbone
    - a dragon's egg
    - an iron crown
    - a glass coffin
    - a talking skull
    - a bundle of love letters
    - a clockwork nightingale
    - a king's death mask
    - a phial of plague
    - a tongueless bell
    - a headsman's sword
    - a spymaster's ledger
    - a black pearl
    - a unicorn's horn
    - a regimental banner
    - an obsidian mirror
    - a chart of the underworld
    - a queen's wedding dress
    - a cask of elven wine
    - a silver hand
    - a chancellor's seal
    - a scandalous portrait
    - a bone flute
    - a piece of a fallen star
    - a book of forbidden recipes
    - an ivory chess set
  table.hook.beast:
    - a basilisk
    - a young wyvern
    - a white bear
    - a lame griffin
    - a manticore
    - a two-headed hound
    - a giant boar
    - a black unicorn
    - a fire salamander
    - a toothless dragon
    - a harpy
    - a talking wolf
    - a hydra
    - a sphinx
    - a monstrous toad
    - a troll
    - a chimera
    - a golden ram
    - an ageing phoenix
    - a minotaur
    - a winged serpent
    - a giant spider
    - a man-eating mare
    - a living gargoyle
  table.hook.faction:
    - a band of deserters
    - a doomsday cult
    - a thieves' guild
    - a company of mercenaries
    - a coven of witches
    - a goblin tribe
    - a pirate crew
    - a league of merchants
    - an order of warrior monks
    - a family of poisoners
    - a ring of foreign spies
    - a troupe of masked actors
    - a peasant militia
    - a college of necromancers
    - a clan of ogres
    - a brotherhood of beggars
    - a cabal of courtiers
    - a tribunal of inquisitors
    - a gang of child pickpockets
    - a society of duellists
    - a pack of werewolves
    - a syndicate of moneylenders
    - a government in exile
    - a dynasty of smugglers
  table.hook.event:
    - a duel
    - a secret wedding
    - a masked ball
    - a coronation
    - an exorcism
    - a witch trial
    - an exchange of prisoners
    - a funeral feast
    - a council of war
    - a summoning
    - an archery contest
    - a beheading
    - a royal christening
    - a relic auction
    - a peace conference
    - a wizards' election
    - a knighting
    - a card tournament
    - a séance
    - a thieves' market
    - an initiation rite
    - the reading of a will
    - a prizefight
    - a banned play
  table.hook.crime:
    - a raid on the treasury
    - the murder of an ambassador
    - the kidnapping of a prince
    - the looting of a temple
    - the burning of the fleet
    - the poisoning of a duchess
    - a trade in false relics
    - the forging of a royal will
    - a plot against the regent
    - the robbing of a royal tomb
    - an ambush on the tax convoy
    - the wrecking of a grain ship
    - the sale of the citadel's plans
    - the blackmail of a judge
    - the swapping of two royal infants
    - a counterfeiting scheme
    - the theft of the crown jewels
    - the breaching of a dyke
    - the fixing of a tournament
    - the ransacking of an embassy
    - an arms deal with the enemy
    - the swindling of an orphanage
    - the abduction of a whole convent
    - the killing of a sacred stag
generators:
  table.hook:
    locale: en
    vars:
      patron: >-
        {% set entry = pick('table.hook.patron') %}
        {% set text = entry.swap is defined ? entry|replace({(entry.swap.0): entry.swap.1}) : entry.text %}
        {% set who = text|replace({TRADE: pick('table.hook.trade')})|elide %}
        {% if (entry.gender ?? '') in ['m', 'f'] %}
        {{ entry.gender == 'f' ? pick('table.hook.name.f') : pick('table.hook.name.m') }}
        {{ pick('table.hook.surname.start') }}{{ pick('table.hook.surname.end') }}, {{ who }},
        {% else %} {{ who|upper_first }} {% endif %}
      job: >-
        {% set entry = pick('table.hook.task') %}
        {% set text = entry.swap is defined ? entry|replace({(entry.swap.0): entry.swap.1}) : entry.text %}
        {% set text = 'PLACE' in text ? text : text ~ ' PLACE' %}
        {{ text|replace({PLACE: pick('table.hook.place'),
          PERSON: pick('table.hook.person'), THING: pick('table.hook.thing'),
          BEAST: pick('table.hook.beast'), FACTION: pick('table.hook.faction'), EVENT: pick('table.hook.event'),
          CRIME: pick('table.hook.crime')}) }}
      reason: "{{ pick('table.hook.reason') }}"
      twist: >-
        {% set entry = pick('table.hook.twist') %}
        {% set text = entry.swap is defined ? entry|replace({(entry.swap.0): entry.swap.1}) : entry.text %}
        {{ text|replace({PERSON: pick('table.hook.person'), THING: pick('table.hook.thing'),
          BEAST: pick('table.hook.beast'), FACTION: pick('table.hook.faction'), EVENT: pick('table.hook.event'),
          CRIME: pick('table.hook.crime')}) }}
    templates:
      - template: >-
          {{ patron }} {{ pick('table.hook.request') }} {{ job }}, because {{ reason }}.
          What the heroes do not know: {{ twist }}.
        weight: 3
      - template: >-
          {{ patron }} {{ pick('table.hook.request') }} {{ job }}, because {{ reason }}.
          {{ pick('table.hook.failure') }}. What the heroes do not know: {{ twist }}.
        weight: 1
