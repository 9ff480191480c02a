items:
  keepsake: { name: keepsake, icon: items/keepsake, look: "It's wrapped in yesterday's tide table, and it's all mine." }

rooms:
  - id: jetty
    talk:
      fenn:
        - id: beachcomber.browse
          topic: Has the tide left you anything to sell?
          if: "!keepsake_bought"
          do:
            - { id: pitch, say: [fenn, "Everything but fish. One to a customer, and no questions about the smell."] }
            - { custom: open_shop, args: { purse: 6, generator: beachcomber.stall }, into: stall }
            - if: { flag: stall, eq: purchased }
              then:
                - set: keepsake_bought
                - gain: keepsake
                - { custom: show_off, args: { flag: stall.name } }
                - { id: thanks, say: [fenn, "It does that when it finds a good home."] }
