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
    - { text: abandon, takes: [object, place, person, bond, standing] }
    - { text: defend, takes: [place, person, bond, standing] }
    - { text: reveal, takes: [news, bond] }
    - { text: hide, takes: [object, person, news] }
    - { text: steal, takes: [object] }
    - { text: restore, takes: [place, standing] }
    - { text: betray, takes: [person, bond] }
    - { text: pursue, takes: [standing] }
    - { text: bargain for, takes: [object, place] }
    - { text: destroy, takes: [object, place, standing] }
    - { text: inherit, takes: [object, place] }
    - { text: imitate, takes: [object] }
    - { text: question, takes: [news, bond, standing] }
    - { text: celebrate, takes: [person, bond] }
    - { text: mourn, takes: [person] }
    - { text: divide, takes: [place] }
    - { text: protect, takes: [object, place, person] }
    - { text: exploit, takes: [person, news, bond, standing] }
    - { text: recover, takes: [object, place, standing] }
    - { text: renounce, takes: [person, bond] }
    - { text: threaten, takes: [place, person, standing] }
    - { text: discover, takes: [object, place, news] }
    - { text: surrender, takes: [object, place] }
    - { text: misjudge, takes: [person, news] }
    - { text: sell, takes: [object, place, news] }
    - { text: rescue, takes: [person] }
    - { text: accuse, takes: [person] }
    - { text: break, takes: [bond] }
    - { text: besiege, takes: [place] }
    - { text: search for, takes: [object, place, person] }
    - { text: invent, takes: [news, bond] }
    - { text: sacrifice, takes: [object, person, standing] }
    - { text: forget, takes: [news, bond, person] }
    - { text: claim, takes: [object, place, standing] }
    - { text: flee, takes: [place, person] }
    - { text: decipher, takes: [news] }
    - { text: renew, takes: [bond] }
    - { text: gamble away, takes: [object, standing] }
    - { text: curse, takes: [object, place, person] }
    - { text: impersonate, takes: [person] }
    - { text: spread, takes: [news] }
    - { text: spy on, takes: [place, person] }
    - { text: refuse, takes: [object, standing, bond] }
    - { text: smuggle out, takes: [object, news] }
  table.oracle.theme:
    - { text: a debt, kind: bond }
    - { text: an alliance, kind: bond }
    - { text: a tradition, kind: bond }
    - { text: a friendship, kind: bond }
    - { text: an oath, kind: bond }
    - { text: a truce, kind: bond }
    - { text: a betrothal, kind: bond }
    - { text: a bargain, kind: bond }
    - { text: a secret, kind: news }
    - { text: a message, kind: news }
    - { text: a memory, kind: news }
    - { text: a prophecy, kind: news }
    - { text: a confession, kind: news }
    - { text: a warning, kind: news }
    - { text: a battle plan, kind: news }
    - { text: a password, kind: news }
    - { text: a relic, kind: object }
    - { text: a fortune, kind: object }
    - { text: a weapon, kind: object }
    - { text: a harvest, kind: object }
    - { text: a cure, kind: object }
    - { text: a ransom, kind: object }
    - { text: a map, kind: object }
    - { text: a key, kind: object }
    - { text: a crown, kind: object }
    - { text: a mask, kind: object }
    - { text: an old love, kind: person }
    - { text: a rival, kind: person }
    - { text: a child, kind: person }
    - { text: a mentor, kind: person }
    - { text: a hostage, kind: person }
    - { text: a stranger, kind: person }
    - { text: a traitor, kind: person }
    - { text: an heir, kind: person }
    - { text: a witness, kind: person }
    - { text: a healer, kind: person }
    - { text: a home, kind: place }
    - { text: a border, kind: place }
    - { text: a refuge, kind: place }
    - { text: a shrine, kind: place }
    - { text: a bridge, kind: place }
    - { text: a mine, kind: place }
    - { text: a harbour, kind: place }
    - { text: a stronghold, kind: place }
    - { text: a village, kind: place }
    - { text: a reputation, kind: standing }
    - { text: a title, kind: standing }
    - { text: a livelihood, kind: standing }
    - { text: a last chance, kind: standing }
    - { text: a command, kind: standing }
    - { text: a privilege, kind: standing }
    - { text: a throne, kind: standing }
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
      {% set theme = pick('table.oracle.theme') %}
      {% set suits = false %}
      {% for other in pick('table.oracle.theme', 50) %}
      {% if not suits and (action.takes is not defined or other.kind is not defined or other.kind in action.takes) %}
      {% set theme, suits = other, true %}
      {% endif %}
      {% endfor %}
      {{ action|upper_first }} {{ theme }}
