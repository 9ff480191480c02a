lists:
  gem: [ruby, { text: opal, weight: 2, tags: { hue: [white, blue] }, price: 3, source: A book }]
  word: { entries: [alpha, gamma], markov: { order: 2, min_length: 3, max_length: 9, allow_entries: true }, licence: CC0 }
generators:
  find: { templates: [A gem., { template: "{{ pick('gem') }}", weight: 2 }], filters: [upper], locale: en, attribution: Us }
  hoard:
    vars: { size: big }
    state: { day: { start: "1", next: "2", min: 0, max: 7 }, cut: { start: rough, values: [rough, fine] }, mood: calm }
    fields: { name: Hoard, gems: { generate: find, count: 2, with: { shade: dark } } }
  cave: { map: { layout: hex, width: 2, height: 2, cell: { generate: find } } }
  mine: { map: { layout: graph, nodes: 3, extra_edges: 1, cell: Rock. } }
