# What people say about a place, and how much of it is so. Set the state value
#   place  any name, with its article if it takes one: the village, Port Vale
# In a claim, PLACE stands for that name and SOMEONE for a local figure. Never make PLACE the subject of a verb, since
# it may be plural. The truth is drawn apart from the claim, and is for the game master alone.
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
  table.rumour.claim:
    - SOMEONE won the deeds to PLACE at cards
    - a bell buried under PLACE answers every funeral knell
    - SOMEONE is buying up every mirror in PLACE
    - nobody has died in PLACE for three years, and some have tried
    - the rats left PLACE last night in single file
    - SOMEONE was buried ten years ago, yet is seen about PLACE every morning
    - an army's pay chest is walled up somewhere in PLACE
    - the king has had PLACE scraped off all his maps
    - SOMEONE leaves PLACE at each new moon and comes back younger
    - the oldest well in PLACE gives back what is thrown in, improved
    - SOMEONE has sold raiders a secret way into PLACE
    - half the silver in PLACE will turn to leaves at midwinter
    - a royal child is being raised in PLACE as a goatherd
    - SOMEONE is hatching a dragon's egg in a bread oven near PLACE
    - the boundary stones of PLACE creep inward every night
    - SOMEONE keeps a list of everyone in PLACE, with dates of death
    - every caravan leaves PLACE with one traveller more than it brought
    - a tunnel runs from PLACE to the royal prison
    - the wolves spare PLACE because SOMEONE pays them
    - an assassin has retired to PLACE and is getting bored
    - the saint's bones in PLACE are a goat's, and work all the same
    - every sleeper in PLACE has the same dream, except SOMEONE
    - the taxes of PLACE go to a lord who does not exist
    - SOMEONE has a key that opens every door in PLACE but one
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
        {% set claim = pick('table.rumour.claim')|replace({PLACE: state.place, SOMEONE: pick('table.rumour.someone')}) %}
        {{ pick('table.rumour.source') }} that {{ claim }}.
      truth: "{{ pick('table.rumour.truth') }}"
