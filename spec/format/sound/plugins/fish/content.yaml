items: { rod: { name: rod, look: Thin. } }
characters: { pike: { name: Pike } }
rules: { on: [{ id: cast, verb: use, a: rod, do: [Splash.] }], kinds: [{ id: wet, verb: use, kind: fish, say: Wet. }] }
events: [{ id: bite, on: dawn, do: [{ gain: rod }] }]
scripts: [{ id: swim, do: [{ wait: 5 }] }]
rooms:
  - { id: yard, hotspots: { pond: { name: pond } }, look: { pond: Deep. }, talk: { cat: [{ id: f, topic: Fish?, do: [Yes.] }] } }
