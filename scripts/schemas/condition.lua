-- A condition of an adventure.
local forms = require "scripts.schemas.forms"

local ref, text = forms.ref, forms.text

local TESTS = {
  flag = text "The flag to compare, by eq, gte or lt.",
  has = text "The controlled player holds this item.",
  room = text "The controlled player is in this room.",
  player = text "This player is the controlled one.",
  visited = text "This room has been entered.",
  unlocked = text "This place is on the map.",
  prop = forms.tuple({ text(), text() }, "[prop, state]: the prop is in that state. room.prop reaches another room."),
  actorIn = forms.tuple({ text(), text() }, "[character, room]: the character is there."),
  seen = text "A topic (topic.ID), or an option (choice.ID) or a listener (event.ID) with once, has run.",
  custom = text "A plugin's condition holds.",
  ["not"] = ref("condition", "This does not hold."),
  all = forms.list(ref "condition", "Each of these holds."),
  any = forms.list(ref "condition", "At least one of these holds."),
}
local OPERANDS = {
  eq = forms.scalar "The flag has this type and value.",
  gte = forms.number "The flag is a number, and at least this.",
  lt = forms.number "The flag is anything but a number that is at least this.",
  args = forms.anything "The arguments of a plugin's condition.",
}

local names = {}
for name in pairs(TESTS) do
  names[#names + 1] = name
end
table.sort(names)

return forms.needing({
  description = 'A test, or a flag: "lit" holds if it is set to anything but false, 0 and "", and "!lit" if it is not.',
  type = { "string", "object" },
  minLength = 1,
  properties = forms.joined(TESTS, OPERANDS),
}, "anyOf", names)
