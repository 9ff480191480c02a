# Any mod can add to this. An item that is not here weighs nothing.
weights:
  crank: { kilos: 5 }
  oil: { kilos: 2 }
