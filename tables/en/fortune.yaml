# Fortune telling: a spread of three different cards, a card for the day, and a prophecy.
# Each card has an `upright` and a `reversed` meaning, and falls reversed on a 1 on a six-sided die.
# A prophecy joins any omen to any figure and any deed: "When OMEN, FIGURE will DEED."
lists:
  table.fortune.card:
    - { text: the Ferryman, upright: "help comes, at a fair price", reversed: the fare is more than you carry }
    - { text: the Lantern, upright: a small truth shows the way, reversed: you are seen before you see }
    - { text: the Magpie, upright: a lucky find comes your way, reversed: what glitters belongs to someone }
    - { text: the Empty Chair, upright: a place is kept for you, reversed: someone absent still gives the orders }
    - { text: the Beehive, upright: many hands share the work, reversed: the crowd turns on its keeper }
    - { text: the Drowned Bell, upright: an old warning is heard at last, reversed: the alarm comes too late }
    - { text: the Midwife, upright: something is born out of pain, reversed: a plan arrives before its time }
    - { text: the Knot, upright: a bond holds, reversed: only a blade will free you }
    - { text: the Salt, upright: what matters is preserved, reversed: a grudge keeps too well }
    - { text: the Barefoot Queen, upright: dignity outlasts fortune, reversed: pride refuses a needed gift }
    - { text: the Ladder, upright: you rise one rung at a time, reversed: the hand that steadies you is tiring }
    - { text: the Moth, upright: desire knows the way, reversed: you love what burns you }
    - { text: the Thaw, upright: an old quarrel loosens, reversed: what was buried comes up }
    - { text: the Scarecrow, upright: a bluff is enough, reversed: nobody fears you any more }
    - { text: the Anvil, upright: the blows are shaping you, reversed: endurance has become a habit }
    - { text: the Twin, upright: an ally thinks as you do, reversed: another is wearing your name }
    - { text: the Orchard, upright: patience bears fruit, reversed: the harvest rots while you wait }
    - { text: the Heron, upright: "keep still, then strike once", reversed: the moment slips past }
    - { text: the Last Coin, upright: a little is just enough, reversed: a small debt grows teeth }
    - { text: the Guest, upright: a stranger brings a gift, reversed: someone will not leave }
    - { text: the Ember, upright: not everything has gone out, reversed: a fire you thought dead spreads }
    - { text: the Open Gate, upright: nothing holds you back, reversed: something else has come in }
  table.fortune.omen:
    - the river runs back to its spring
    - snow falls on the harvest
    - the bees swarm in the throne room
    - two moons lie in one well
    - the gallows puts out leaves
    - the last wolf lies down at the gate
    - the bells ring with no hand on the rope
    - the sea gives back the seventh ship
    - the statues turn to face north
    - bread costs more than a sword
    - the owl hunts at noon
    - a child is born with grey hair
    - grass grows on the king's road
    - the mountain takes off its snow
    - three widows laugh in one night
    - the oldest coin returns to the mint
    - salt loses its taste
    - the swallows stay for winter
    - a star is missing from the count
    - the bridge is crossed by its builder's ghost
    - the wells taste of wine
    - the lamb chases the wolf
    - the tide forgets to turn
    - roses bloom on the ice
    - the cock crows at midnight
    - the ravens leave the tower
    - iron floats and cork sinks
    - the mirrors show an empty room
    - the sun rises twice in one day
    - the mute begin to sing
    - a stag walks into the temple
    - the old oak falls on a windless day
    - ash falls instead of rain
    - the shadows point at the sun
    - the candles burn blue
    - the lake shows its drowned steeple
    - the hangman begs for mercy
    - a ship comes home with no crew
    - the milestones lose their numbers
    - the echo answers first
  table.fortune.figure:
    - a beggar's daughter
    - the twice-buried king
    - a smith with clean hands
    - the youngest of nine
    - a stranger with your face
    - the one who was not invited
    - a soldier who never drew steel
    - the keeper of the geese
    - an honest liar
    - the heir nobody counted
    - a blind helmsman
    - the hangman's bride
    - a child raised by crows
    - the last of the giants
    - a queen in a borrowed coat
    - the sleeper under the hill
    - a monk without a god
    - the friend you left behind
    - a thief with empty pockets
    - the enemy you spared
    - a shepherd with no flock
    - the widow of two kings
    - a knight afraid of the dark
    - the thirteenth guest
    - a girl born at sea
    - the fool who never laughed
    - a judge in chains
    - the twin who was hidden
    - a one-handed harper
    - the oldest prisoner
    - a bride in armour
    - the servant who knows your name
    - a pilgrim walking backwards
    - the wolf's foster son
    - a witch who has been forgiven
    - the ferryman's mother
    - a prince sold for salt
    - the sole survivor of the siege
    - a gravedigger dressed in gold
    - the master you betrayed
  table.fortune.deed:
    - melt the crown into spoons
    - open the door that has no other side
    - end the war with a single question
    - call the drowned by their names
    - buy the city for one egg
    - lead the forest down to the sea
    - put out the sacred fire
    - pay the debt of seven generations
    - teach the dragon to grieve
    - sow barley in the palace
    - break the sword that never lost
    - bring winter home in a sack
    - sit in judgement on the gods
    - give the north a new name
    - refuse the throne three times
    - unlock every prison
    - win a year back from Death
    - burn the only true map
    - wake what the miners walled in
    - come to your door for what was promised
    - turn an army back with a lullaby
    - steal the moon's reflection
    - plough up the battlefield
    - read the book that has no words
    - make peace between fire and water
    - carry the capital away stone by stone
    - wed the river
    - name the true murderer
    - light the beacon on the last shore
    - lead the exiles home
    - cut the thread that holds the stars
    - feed a kingdom from one pot
    - crown a scarecrow
    - close the road to the dead
    - take your place at the table
    - drink the sea dry
    - bring the walls down with a whisper
    - find the grave of the first king
    - sell the wind to the sailors
    - give you back what you buried
generators:
  table.fortune:
    locale: en
    templates: >-
      {% for card in pick('table.fortune.card', 3) %}
      {{ ['Behind you', 'Beside you', 'Before you'][loop.index0] }},
      {% if roll('1d6') == 1 %} {{ card }}, reversed: {{ card.reversed }}.
      {% else %} {{ card }}: {{ card.upright }}. {% endif %}
      {% endfor %}
  table.fortune.day:
    locale: en
    templates: >-
      {% set card = pick('table.fortune.card') %}
      Your card for today is
      {% if roll('1d6') == 1 %} {{ card }}, reversed: {{ card.reversed }}.
      {% else %} {{ card }}: {{ card.upright }}. {% endif %}
  table.fortune.prophecy:
    locale: en
    templates: >-
      When {{ pick('table.fortune.omen') }},
      {{ pick('table.fortune.figure') }} will {{ pick('table.fortune.deed') }}.
