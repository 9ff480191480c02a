# An oracle for solo play. Ask a question that takes a yes or a no, and say how things stand:
#   odds   certain, likely, even, unlikely or impossible
#   chaos  1 (the heroes are in control) to 9 (nobody is)
# A double (11, 22... 99) whose digit is no higher than the chaos also brings a random event.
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
  table.oracle.action:
    - abandon
    - defend
    - reveal
    - hide
    - steal
    - restore
    - betray
    - pursue
    - bargain for
    - destroy
    - inherit
    - imitate
    - question
    - celebrate
    - mourn
    - divide
    - protect
    - exploit
    - recover
    - renounce
    - threaten
    - discover
    - surrender
    - misjudge
  table.oracle.theme:
    - a secret
    - a debt
    - a home
    - an alliance
    - a relic
    - a reputation
    - a border
    - a tradition
    - a fortune
    - a friendship
    - a weapon
    - a message
    - an oath
    - a refuge
    - a title
    - a harvest
    - a memory
    - a cure
    - a ransom
    - a map
    - a prophecy
    - a livelihood
    - an old love
    - a last chance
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
        {{ pick('table.oracle.focus') }}: {{ pick('table.oracle.action') }} {{ pick('table.oracle.theme') }}.
        {% endif %}
  table.oracle.yes-no:
    locale: en
    templates: "{{ pick('table.oracle.reply') }}"
  table.oracle.inspiration:
    locale: en
    templates: "{{ pick('table.oracle.action')|upper_first }} {{ pick('table.oracle.theme') }}"
