# Weather lore, for the kitchen calendar and for Fenn. tables/fr has the same names, and the game's language chooses.
lists:
  lighthouse.sign:
    - the gulls walk to work
    - the goat faces north
    - the kettle sings flat
    - the crabs climb the stairs
    - { text: the fog comes in without knocking, weight: 2 }
  lighthouse.outcome:
    - bring in the washing
    - it will rain by Thursday
    - put on a second jumper
    - the herring know why
generators:
  lighthouse.saying:
    templates: "When {{ pick('lighthouse.sign') }}, {{ pick('lighthouse.outcome') }}."
