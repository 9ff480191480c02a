# An oracle for solo play. Ask a question that takes a yes or a no, and say how things stand:
#   odds   certain, likely, even, unlikely or impossible
#   chaos  1 (the heroes are in control) to 9 (nobody is)
# A double (11, 22... 99) whose digit is no higher than the chaos also brings a random event.
# An inspiration is an action and a theme. An action's optional `takes` lists the kinds of theme that suit it, and a
# theme may have a `kind`. An entry without its field goes with anything.
lists:
  table.oracle.reply:
    - { text: "Yes, and more besides", weight: 1 }
    - { text: "Yes", weight: 3 }
    - { text: "Yes, but at a price", weight: 2 }
    - { text: "No, but there is another way", weight: 2 }
    - { text: "No", weight: 3 }
    - { text: "No, and it gets worse", weight: 1 }
  table.oracle.focus:
    - A stranger steps in
    - An ally acts alone
    - An enemy makes a move
    - News comes from far away
    - An old promise falls due
    - The heroes catch a lucky break
    - The heroes suffer a setback
    - A bystander is drawn in
    - A loose end returns
    - The goal comes closer
    - The goal slips further off
    - The surroundings change
    - A rival gets there first
    - Someone changes sides
    - Time runs short
    - A mistake comes to light
    - An ally is in trouble
    - An enemy shows a weakness
    - A small detail starts to matter
    - A matter seems to be settled
    - A messenger arrives wounded
    - The weather turns
    - Someone thought dead reappears
    - The authorities take an interest
    - Something vital goes missing
    - An enemy offers terms
    - A crowd gathers
    - The way back is cut off
    - A lie is believed
    - Two allies fall out
    - Someone recognises the heroes
    - Supplies run low
    - A trap is sprung
    - A relative asks for help
    - A new path opens
    - An animal behaves strangely
    - The wrong person is blamed
    - A kindness is repaid
    - A spell goes astray
    - Power changes hands
  table.oracle.action:
    - { text: abandon, takes: [object, place, person, bond, standing, wealth, route] }
    - { text: defend, takes: [place, person, bond, standing, route] }
    - { text: reveal, takes: [news, bond, burden] }
    - { text: hide, takes: [object, person, news, wealth, burden] }
    - { text: steal, takes: [object, wealth] }
    - { text: restore, takes: [place, standing, route] }
    - { text: betray, takes: [person, bond] }
    - { text: pursue, takes: [standing] }
    - { text: bargain for, takes: [object, place, wealth] }
    - { text: destroy, takes: [object, place, standing, wealth] }
    - { text: inherit, takes: [object, place, wealth, burden] }
    - { text: imitate, takes: [object] }
    - { text: question, takes: [news, bond] }
    - { text: celebrate, takes: [person, bond] }
    - { text: mourn, takes: [person] }
    - { text: divide, takes: [place, wealth] }
    - { text: protect, takes: [object, place, person, wealth, route] }
    - { text: exploit, takes: [person, news, bond, standing, burden] }
    - { text: recover, takes: [object, place, standing, wealth, route] }
    - { text: renounce, takes: [person, bond] }
    - { text: threaten, takes: [place, person, standing, route] }
    - { text: discover, takes: [object, place, news, wealth, route, burden] }
    - { text: surrender, takes: [object, place, wealth, route] }
    - { text: misjudge, takes: [person, news, burden] }
    - { text: sell, takes: [object, place, news, wealth] }
    - { text: rescue, takes: [person] }
    - { text: accuse, takes: [person] }
    - { text: break, takes: [bond] }
    - { text: besiege, takes: [place] }
    - { text: search for, takes: [object, place, person, wealth, route] }
    - { text: invent, takes: [news, bond, burden] }
    - { text: sacrifice, takes: [object, person, standing, wealth] }
    - { text: forget, takes: [news, bond, person, burden] }
    - { text: claim, takes: [object, place, standing, wealth, route] }
    - { text: flee, takes: [place, person, burden] }
    - { text: decipher, takes: [news] }
    - { text: renew, takes: [bond] }
    - { text: gamble away, takes: [object, standing, wealth] }
    - { text: curse, takes: [object, place, person] }
    - { text: impersonate, takes: [person] }
    - { text: spread, takes: [news] }
    - { text: spy on, takes: [place, person, route] }
    - { text: refuse, takes: [object, standing, bond, wealth] }
    - { text: smuggle out, takes: [object, news, wealth] }
  table.oracle.theme:
    - { text: an alliance, kind: bond }
    - { text: a tradition, kind: bond }
    - { text: a friendship, kind: bond }
    - { text: an oath, kind: bond }
    - { text: a treaty, kind: bond }
    - { text: a vow, kind: bond }
    - { text: a contract, kind: bond }
    - { text: a truce, kind: bond }
    - { text: a betrothal, kind: bond }
    - { text: a bargain, kind: bond }
    - { text: a debt, kind: burden }
    - { text: a curse, kind: burden }
    - { text: a feud, kind: burden }
    - { text: a scandal, kind: burden }
    - { text: a weakness, kind: burden }
    - { text: a secret, kind: news }
    - { text: a message, kind: news }
    - { text: a memory, kind: news }
    - { text: a prophecy, kind: news }
    - { text: a legend, kind: news }
    - { text: a formula, kind: news }
    - { text: a confession, kind: news }
    - { text: a warning, kind: news }
    - { text: a battle plan, kind: news }
    - { text: a password, kind: news }
    - { text: a relic, kind: object }
    - { text: a weapon, kind: object }
    - { text: a cure, kind: object }
    - { text: a map, kind: object }
    - { text: a key, kind: object }
    - { text: a crown, kind: object }
    - { text: a mask, kind: object }
    - { text: a seal, kind: object }
    - { text: a talisman, kind: object }
    - { text: a banner, kind: object }
    - { text: a jewel, kind: object }
    - { text: an old love, kind: person }
    - { text: a rival, kind: person }
    - { text: a pilgrim, kind: person }
    - { text: a spy, kind: person }
    - { text: a tyrant, kind: person }
    - { text: a prophet, kind: person }
    - { text: an envoy, kind: person }
    - { text: a captain, kind: person }
    - { text: a mentor, kind: person }
    - { text: a hostage, kind: person }
    - { text: a stranger, kind: person }
    - { text: a traitor, kind: person }
    - { text: an heir, kind: person }
    - { text: a witness, kind: person }
    - { text: a healer, kind: person }
    - { text: a home, kind: place }
    - { text: a refuge, kind: place }
    - { text: a shrine, kind: place }
    - { text: an island, kind: place }
    - { text: a manor, kind: place }
    - { text: a tower, kind: place }
    - { text: a city, kind: place }
    - { text: a mine, kind: place }
    - { text: a harbour, kind: place }
    - { text: a stronghold, kind: place }
    - { text: a village, kind: place }
    - { text: a border, kind: route }
    - { text: a bridge, kind: route }
    - { text: a pass, kind: route }
    - { text: a ford, kind: route }
    - { text: a trade route, kind: route }
    - { text: a reputation, kind: standing }
    - { text: a title, kind: standing }
    - { text: a livelihood, kind: standing }
    - { text: a last chance, kind: standing }
    - { text: a command, kind: standing }
    - { text: a privilege, kind: standing }
    - { text: a throne, kind: standing }
    - { text: a fortune, kind: wealth }
    - { text: a harvest, kind: wealth }
    - { text: a ransom, kind: wealth }
    - { text: a dowry, kind: wealth }
    - { text: a cargo, kind: wealth }
    - { text: a herd, kind: wealth }
generators:
  table.oracle:
    locale: en
    state:
      chaos: { start: "5", min: 1, max: 9 }
      odds: { start: even, values: [certain, likely, even, unlikely, impossible] }
    vars:
      chance: >-
        {% set base = {certain: 90, likely: 70, even: 50, unlikely: 30, impossible: 10}[state.odds] %}
        {% set shifted = base + 5 * (state.chaos - 5) %}
        {{ shifted < 1 ? 1 : shifted > 99 ? 99 : shifted }}
    fields:
      roll: "{{ roll('1d100') }}"
      answer: >-
        {% if roll <= chance // 5 %} Exceptional yes
        {% elseif roll <= chance %} Yes
        {% elseif roll > 100 - (100 - chance) // 5 %} Exceptional no
        {% else %} No {% endif %}
      event: >-
        {% if roll % 11 == 0 and roll // 11 <= state.chaos %}
        {% set idea = generate('table.oracle.inspiration') %}
        {{ pick('table.oracle.focus') }}. Prompt: {{ idea|first|lower }}{{ idea|slice(1) }}.
        {% endif %}
  table.oracle.yes-no:
    locale: en
    templates: "{{ pick('table.oracle.reply') }}"
  table.oracle.inspiration:
    locale: en
    templates: >-
      {% set action = pick('table.oracle.action') %}
      {# Shuffle the themes, and take the first that suits the action, or else the very first. #}
      {% set themes = pick('table.oracle.theme', 80) %}
      {% set theme, suits = themes|first, false %}
      {% for other in themes %}
      {% if not suits and (action.takes is not defined or other.kind is not defined or other.kind in action.takes) %}
      {% set theme, suits = other, true %}
      {% endif %}
      {% endfor %}
      {{ action|upper_first }} {{ theme }}
