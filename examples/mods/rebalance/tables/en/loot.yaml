lists:
  table.loot.gem:
    extend: true
    entries:
      - { text: sea glass, value: 1d2, weight: 10 }
