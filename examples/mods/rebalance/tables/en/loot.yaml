lists:
  table.loot.gem:
    extend: true
    entries:
      - { text: glass bead, value: 1d2, weight: 10 }
