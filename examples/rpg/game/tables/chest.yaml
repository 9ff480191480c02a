lists:
  chest.find:
    - { text: potion, weight: 2 }
    - candle
    - arrow
generators:
  chest:
    fields:
      gold: "{{ roll('1d4+4') }}"
      item: "{{ pick('chest.find') }}"
      count: "{{ roll('1d3+1') }}"
