-- The fields of a game that say where it begins, how far it has come, and how old saves are brought up to date.
local forms = require "scripts.schemas.forms"

local list, map, record, ref, text = forms.list, forms.map, forms.record, forms.ref, forms.text

local BAG = {
  inventory = list(text(), "The items in the bag."),
  used = list(text(), "Those of them that are marked as used."),
}
local OPENING = forms.joined(BAG, {
  ["room!"] = text "The room to begin in.",
  flags = map(forms.scalar(), "The flags that are set, with their values."),
  unlocked = list(text(), "The places that are on the map."),
})
local OTHERS = map(
  record(forms.joined(BAG, { room = text "The room that this player is in." })),
  "Where each other player begins, and with what."
)
local CHECKPOINT = record(forms.joined(OPENING, {
  props = map(text(), "The state of each room.prop."),
  where = map(text(), "The room of each character that moves."),
  seen = map(forms.scalar(), "The topics, options and listeners that count as seen."),
  active = text "The controlled player, whose room and bag these are.",
  players = OTHERS,
  goals = list(ref "condition", "What ends the chapter that begins here, for talewick prove."),
}))
local OBJECTIVE = record {
  ["title!"] = ref("words", "What the player is shown."),
  ["done!"] = ref("condition", "It is complete for good when this first holds."),
  optional = forms.boolean "Whether the game can be finished without it.",
  parent = text "The objective that it is a part of.",
}

local migration = {
  ["from!"] = forms.integer("The saveVersion that it brings up by one.", 0),
  renameScriptStep = map(map(text()), "{script: {old: new}}, by the script's new id."),
}
for kind in ("Flag Item Room Place Character Player Script Counter Seen Prop Actor"):gmatch "%S+" do
  local keys = (kind == "Prop" or kind == "Actor") and ", as whole room.id keys." or "."
  migration["rename" .. kind] = map(text(), "{old: new}" .. keys)
end
for kind in ("Flag Item Script Counter Seen"):gmatch "%S+" do
  migration["drop" .. kind] = list(text(), "Names that a save loses without a warning.")
end

return {
  ["start!"] = record(
    forms.joined(OPENING, { intro = ref("commands", "Runs first, before the room's onEnter.") }),
    "How a new game begins."
  ),
  players = record({
    ids = list(text(), "Every character that can be controlled, the hero among them."),
    start = OTHERS,
    sharedInventory = forms.boolean "Whether they all have one bag.",
    give = ref("words", "Said on handing something over; it can hold {item} and {target}."),
  }, "For a game with several players."),
  checkpoints = map(CHECKPOINT, "Other places to begin, by name."),
  objectives = map(OBJECTIVE, "What the player has to do, by id."),
  invariants = list(ref "condition", "What must never be true. talewick prove looks for a way to make each hold."),
  saveVersion = forms.integer("The version of its saves; default 1.", 0),
  migrations = list(forms.closed(migration), "What brings older saves up to date."),
}
