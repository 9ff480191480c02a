# The start of an adventure: who asks, for what, where, why, and a twist to keep from the players.
# Any part may meet any other, so none names another. A task ends with the preposition that leads to the place, and a
# reason or a twist is a whole clause. One hook in four tells of a company that has already failed.
lists:
  table.hook.patron:
    - a retired executioner
    - a midwife with a price on her head
    - a twelve-year-old duchess
    - a bankrupt spice merchant
    - an abbess who has lost her faith
    - a mapmaker who is going blind
    - the queen's food taster
    - a judge in a poor disguise
    - a suspiciously rich gravedigger
    - the last speaker of a dying language
    - an ambassador from a drowned country
    - a wizard's unpaid apprentice
    - a knight too old to mount a horse
    - a bell founder's widow
    - a man who was declared dead last spring
    - a smuggler turned mayor
    - an astrologer in disgrace
    - an innkeeper who never sleeps
    - a tax collector with a conscience
    - an actress who doubles for the princess
  table.hook.task:
    - recover a stolen reliquary from
    - escort a silent child to
    - deliver an empty coffin to
    - free a forger held in
    - keep a lamp burning for three nights in
    - put a stolen crown back, unseen, in
    - find out who is sending signals from
    - burn a bundle of letters hidden in
    - stop a duel from being fought in
    - capture the beast that haunts
    - bring a runaway bridegroom back from
    - draw an exact plan of
    - carry a ransom to
    - outbid everyone at a secret auction in
    - fake a haunting in
    - bury a saint's jawbone beneath
    - evict a self-styled prophet from
    - wake the woman who lies sleeping in
    - spy on a midnight council in
    - brick up a door that has appeared in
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
  table.hook.twist:
    - the patron is an impostor, and the real one is locked in a cellar
    - another band has been hired to stop them, from the same purse
    - the reward is in coins from a robbed tomb, and its occupant wants them back
    - the job is a diversion for a theft at the treasury
    - a day spent there lasts a month outside
    - the patron will be dead by the time they return
    - success will fulfil the last line of a grim prophecy
    - they have done this once before, and were made to forget
    - the guide they are lent reports to the enemy every night
    - forty refugees are hiding there and must not be found
    - it is a test for a far worse job
    - the patron needs them to fail, and publicly
    - a relative of one of them leads the opposition
    - by ancient law, whoever succeeds inherits the place and its debts
    - the warrant for their arrest is already signed
    - the heir to the throne is working there under a false name
    - the contract is written over a pact with a demon
    - something asleep beneath the place wakes at the sound of steel
    - the patron's memory of the whole affair has been planted
    - the porter who comes with them is the one meant to get inside
generators:
  table.hook:
    locale: en
    vars:
      patron: "{{ pick('table.hook.patron')|upper_first }}"
      job: "{{ pick('table.hook.task') }} {{ pick('table.hook.place') }}"
      reason: "{{ pick('table.hook.reason') }}"
      twist: "{{ pick('table.hook.twist') }}"
    templates:
      - template: >-
          {{ patron }} asks the heroes to {{ job }}, because {{ reason }}.
          What they do not know: {{ twist }}.
        weight: 3
      - template: >-
          {{ patron }} will pay double for someone to {{ job }}, because {{ reason }}.
          Of the last company to try, only the dog came back. What the heroes do not know: {{ twist }}.
        weight: 1
