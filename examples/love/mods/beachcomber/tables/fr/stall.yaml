lists:
  beachcomber.price: ["2", "3", "4", "5", "40"]
  beachcomber.find:
    - { text: "Un galet percé", tags: { price: "2" } }
    - { text: "Du verre de mer", tags: { price: "3" } }
    - { text: "Un coquillage, avec la mer dedans", tags: { price: "4" } }
    - { text: "Une bouteille, sans le message", tags: { price: "5" } }
    - { text: "Une dent du grand congre", tags: { price: "40" } }
generators:
  beachcomber.stall:
    fields:
      sign: Les épaves de Fenn
      stock: { generate: beachcomber.ware, count: 5 }
  beachcomber.ware:
    fields:
      price: "{{ pick('beachcomber.price') }}"
      name: "{{ pick('beachcomber.find', where: {price: price}) }}"
