lists:
  table.loot.gem:
    extend: true
    entries:
      - { text: verre de mer, gender: m, value: 1d2, weight: 10 }
