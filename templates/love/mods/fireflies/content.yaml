# The game has this room, so what follows goes into it.
rooms:
  - id: garden
    props:
      fireflies: { name: fireflies, img: fireflies }
    on:
      - { id: fireflies.count, verb: look, a: fireflies, do: [{ custom: count_fireflies }] }
