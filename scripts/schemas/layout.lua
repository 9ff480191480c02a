-- layout/ROOM.json. Walk areas and other fields are the host's.
local forms = require "scripts.schemas.forms"

local map, number, of_game, record = forms.map, forms.number, forms.of_game, forms.record

local PLACING = {
  x = number "How far it is from the left.",
  y = number "How far it is from the top.",
  approach = of_game("point", "Where the player stands to act on it."),
  rect = forms.tuple({ number(), number(), number(), number() }, "[x, y, width, height]"),
  poly = forms.list(of_game "point", "Its outline.", 1),
}
local STATES = { states = map(record(PLACING), "What differs in each of its states.") }

local layout = record({
  entries = map(of_game "point", "Where goto and exits arrive, by name; default is for when none is named."),
  points = map(of_game "point", "Where routes walk, by name."),
  hotspots = map(record(PLACING), "The shape of each hotspot and exit."),
  props = map(record(forms.joined(PLACING, STATES)), "Where each prop stands."),
  actors = map(record(PLACING), "Where each actor stands."),
  width = number("The room's width; default 640.", 0),
  floor = number "The lowest that anyone stands; default 395.",
}, "Where the things of one room stand, on a screen of 640 by 400.")
layout.title = "Talewick layout"

return layout
