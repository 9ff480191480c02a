-- What the story may ask of the map, and do to it.
local world = require "world"

local gate = {}

function gate.define(engine)
  assert(engine:func("gate_is_open", function() return world.is_gate_open end))
end

function gate.event(_, event)
  if event.kind == "present" and event.name == "open_gate" then world.is_gate_open = true end
end

return gate
