generators:
  waves:
    templates: "{{ waves(roll('1d1000 * 100 + 1d100')) }} {{ (roll('1d1000') / 7) ** 1.3 }}"
  edges: { templates: "{{ edges() }}" }
  recurse: { templates: "{{ recurse() }}" }
  nest: { templates: "{{ nest() }}" }
