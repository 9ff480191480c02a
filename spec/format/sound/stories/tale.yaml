language: en
execution:
  maxCallDepth: 8
  entries: [{ id: main, name: main, nodeRef: greet }, { id: aside, nodeRef: back }]
  variables: { coins: { name: coins, valueType: { kind: integer }, initialValue: { type: integer, value: 2 } } }
  commands:
    pay:
      key: pay
      inputs:
        sum: { name: sum, valueType: { kind: integer } }
        tip: { valueType: { kind: integer }, defaultValue: { type: integer, value: 1 } }
      outcomes: { paid: { name: Paid, results: { change: { valueType: { kind: integer } } } } }
  nodes:
    greet:
      kind: dialogue
      speakerRef: host
      text: { textRef: purse, bindings: { n: { kind: variable, variableRef: coins } } }
      continuation: { kind: node, nodeRef: ask }
    ask:
      kind: choice
      options:
        - id: buy
          text: { textRef: buy }
          once: true
          condition: { kind: function, name: has, arguments: [{ kind: literal, value: { type: reference, entityType: item, value: gem } }] }
          continuation: { kind: node, nodeRef: pay }
      fallback: { kind: end }
    pay:
      kind: command
      commandRef: pay
      arguments: { sum: { kind: variable, variableRef: coins } }
      outcomes: { paid: { resultBindings: { change: coins }, continuation: { kind: node, nodeRef: test } } }
    test:
      kind: condition
      condition: { kind: operation, operator: not, operands: [{ kind: literal, value: { type: boolean, value: true } }] }
      then: { kind: node, nodeRef: give }
      else: { kind: node, nodeRef: visit }
    give: { kind: set, assignments: [{ variableRef: coins, value: { kind: variable, variableRef: coins } }], continuation: { kind: end } }
    visit: { kind: call, target: { entryRef: aside }, continuation: { kind: node, nodeRef: again } }
    again: { kind: jump, target: { entryRef: main } }
    back: { kind: return }
content:
  characters: { host: { key: host, name: Host } }
  items: [{ id: gem, name: gem }]
  texts:
    buy: { messages: { en: { segments: [{ kind: text, text: Buy. }] } } }
    purse:
      placeholders: { n: { valueType: { kind: integer } } }
      messages:
        en:
          segments:
            - { kind: plural, placeholderRef: n, forms: { one: [{ kind: text, text: One }], other: [{ kind: placeholder, placeholderRef: n }] } }
