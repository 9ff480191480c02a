lists:
  beachcomber.price: ["2", "3", "4", "5", "40"]
  beachcomber.find:
    - { text: "A pebble with a hole in it", tags: { price: "2" } }
    - { text: "Green sea glass", tags: { price: "3" } }
    - { text: "A shell with the sea still in it", tags: { price: "4" } }
    - { text: "A bottle, message not included", tags: { price: "5" } }
    - { text: "One tooth of the great eel", tags: { price: "40" } }
generators:
  beachcomber.stall:
    fields:
      sign: Fenn's Flotsam
      stock: { generate: beachcomber.ware, count: 5 }
  beachcomber.ware:
    fields:
      price: "{{ pick('beachcomber.price') }}"
      name: "{{ pick('beachcomber.find', where: {price: price}) }}"
