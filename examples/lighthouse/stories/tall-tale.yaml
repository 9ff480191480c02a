# Fenn's price for the oil, played by { story: tall-tale }. His eel grows each time that it is doubted.
language: en
execution:
  entries:
    tall-tale: { nodeRef: price, name: tall-tale }
  variables:
    eel: { name: eel, valueType: { kind: integer }, initialValue: { type: integer, value: 3 } }
  commands:
    give:
      key: give_item
      inputs: [{ id: item, name: Item, valueType: { kind: reference, entityType: item } }]
      outcomes:
        - { id: received, name: Received, results: [] }
        - { id: declined, name: Declined, results: [] }
  nodes:
    price:
      kind: dialogue
      speakerRef: fenn
      text: { textRef: price }
      continuation: { kind: node, nodeRef: boast }
    boast:
      kind: dialogue
      speakerRef: fenn
      text: { textRef: boast, bindings: { length: &eel { kind: variable, variableRef: eel } } }
      continuation: { kind: node, nodeRef: verdict }
    verdict:
      kind: choice
      options:
        - id: doubt
          text: { textRef: doubt }
          condition:
            kind: operation
            operator: "<"
            operands: [*eel, { kind: literal, value: { type: integer, value: 20 } }]
          continuation: { kind: node, nodeRef: grow }
        - id: believe
          text: { textRef: believe }
          continuation: { kind: node, nodeRef: pay }
    grow:
      kind: set
      assignments:
        - variableRef: eel
          value:
            kind: operation
            operator: "*"
            operands: [*eel, { kind: literal, value: { type: integer, value: 3 } }]
      continuation: { kind: node, nodeRef: insist }
    insist:
      kind: dialogue
      speakerRef: fenn
      text: { textRef: insist }
      continuation: { kind: node, nodeRef: boast }
    pay:
      kind: command
      commandRef: give
      arguments:
        item: { kind: literal, value: { type: reference, entityType: item, value: oil } }
      outcomes:
        received: { continuation: { kind: node, nodeRef: thanks } }
        declined: { continuation: { kind: end } }
    thanks:
      kind: dialogue
      speakerRef: fenn
      text: { textRef: thanks }
      continuation: { kind: end }
content:
  characters:
    fenn: { name: Fenn }
  texts:
    price:
      messages:
        en: { segments: [{ kind: text, text: "I could. But first you must hear about the eel that got away." }] }
        fr: { segments: [{ kind: text, text: "Si. Mais d'abord, il faut que je te parle du congre qui m'a échappé." }] }
    boast:
      placeholders: [{ id: length, valueType: { kind: integer } }]
      messages:
        en:
          segments:
            - { kind: text, text: "It was " }
            - { kind: placeholder, placeholderRef: length }
            - { kind: text, text: " yards long, and it winked at me." }
        fr:
          segments:
            - { kind: text, text: "Il faisait " }
            - { kind: placeholder, placeholderRef: length }
            - { kind: text, text: " mètres de long, et il m'a fait un clin d'œil." }
    doubt:
      messages:
        en: { segments: [{ kind: text, text: "Are you sure about the length?" }] }
        fr: { segments: [{ kind: text, text: "Tu es sûr de la longueur ?" }] }
    believe:
      messages:
        en: { segments: [{ kind: text, text: "I believe every word." }] }
        fr: { segments: [{ kind: text, text: "Je te crois sur parole." }] }
    insist:
      messages:
        en: { segments: [{ kind: text, text: "You're right. That was only the part above water." }] }
        fr: { segments: [{ kind: text, text: "Tu as raison. Ça, c'était juste ce qui dépassait de l'eau." }] }
    thanks:
      messages:
        en: { segments: [{ kind: text, text: "You're the first who ever has. Here, take the whole can." }] }
        fr: { segments: [{ kind: text, text: "C'est bien la première fois. Tiens, prends toute la burette." }] }
