rooms:
  - id: yard
    on:
      # The rule keeps its verbs, its target and its `if`. Only `do` is replaced.
      - id: yard.take-sock
        override: true
        do:
          - prop: [washing, bare]
          - set: sock_taken
          - gain: sock
          - { id: rebalance.sock, say: [hero, "The wind has blown it low. One sock, coming down."] }
