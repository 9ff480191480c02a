-- game.json or game.yaml. Most of its maps are open, since a host may keep fields of its own in them.
local forms = require "scripts.schemas.forms"

local boolean, list, map, record, ref, text = forms.boolean, forms.list, forms.map, forms.record, forms.ref, forms.text

local KINDS = forms.one_or_many(text(), "What kind rules know it as.")
local CHARACTER = record {
  name = text "What the player sees it called.",
  kind = KINDS,
  room = text "Where it starts. A character with a room is in one room at a time, and can be moved.",
  offscreen = boolean "Whether it is only a voice.",
  refuse = ref("words", "What it says on being given something that no rule answers."),
  hug = text "Its answer to a hug.",
  fps = forms.number("Frames a second of its poses; default 8.", 0.001, 1000),
  variants = list(
    record { ["if!"] = ref("condition", "When it applies."), name = text "The character's name meanwhile." },
    "Other appearances. The first that holds applies."
  ),
}
local ITEM = record {
  name = text "What the player sees it called.",
  icon = text "Its image, for the host.",
  look = ref("lines", "What the player says on looking at it."),
  kind = KINDS,
}
local KIND_RULE = record {
  id = text "Its line's id.",
  ["verb!"] = forms.one_or_many(text(), "The verbs that it answers."),
  target = text "The thing that it answers for.",
  kind = text "The kind of thing that it answers for.",
  item = forms.one_or_many(text(), "The items that must be the first of two things."),
  ["say!"] = ref("words", "The player's line; it can hold {item}, {target} and {name}."),
}
local PLACE = record {
  name = text "What the player sees it called.",
  ["room!"] = text "The room that travelling there enters.",
  region = text "The part of the map that it is on.",
  news = ref("condition", "It is marked while this holds."),
}
local VERB = record {
  ["id!"] = text "What rules call it.",
  label = text "What the player sees it called.",
  join = text 'The word before a second thing, such as "with".',
}
local SIGNAL = record { ["id!"] = text "Its event.", once = boolean "Whether it counts only once; default true." }
local LINE = forms.either {
  ref "words",
  record { id = text "The line's id, for translations and voices.", ["text!"] = ref "words" },
}

local game = record(forms.joined(require "scripts.schemas.progress", {
  id = text "The game's id. A save loads only in the game that made it.",
  title = forms.anything "The game's title, for the host.",
  schemaVersion = forms.one_of({ 2, 3 }, "3 demands stable ids on rules, topics, listeners, options and steps."),
  lang = text "The language that it is written in; default en.",
  hero = text "The character who is controlled first.",
  characters = ref "characters",
  items = ref "items",
  verbs = list(VERB, "Default: give, open, close, take, look, talk, use, push and pull."),
  ["rooms!"] = list(ref "room", "Every room.", 1),
  rules = record({
    on = ref "rules",
    kinds = ref "kindRules",
    fallbacks = map(ref "lines", "Lines for each verb when nothing else answers; use2 is use with two things."),
  }, "What answers an action in any room."),
  events = ref "listeners",
  scripts = ref "scripts",
  hintItem = text "The item that gives a hint when it is talked to.",
  hintVoice = text "The character who says hints.",
  globalTalk = record({
    hug = text "The option to hug.",
    bye = text "The option that leaves.",
    byeLine = text "What the player says on leaving.",
  }, "What every menu of topics has."),
  map = record({
    places = map(PLACE, "Where the player can travel, by id."),
    regions = forms.any_map "The parts of the map, by id.",
    start = text "The region that is shown first.",
  }, "The map."),
  ending = forms.anything "What the ending command hands to the host.",
  reality = record({ signals = list(SIGNAL, "Each signal.") }, "Events that the host brings in with game:signal."),
  audio = forms.any_map "The host's sounds. talewick check holds sfx and music to those that it lists.",
  actorGap = forms.number "How far from a character the player stands; default 44.",
  lint = require "scripts.schemas.lint",
}))

game.title = "Talewick game"
game.description = "An adventure: rooms, items, and rules that answer the player's actions."
game.definitions = forms.joined(require "scripts.schemas.room", {
  command = require "scripts.schemas.command",
  commands = list(ref "command", "Commands, which run in order."),
  condition = require "scripts.schemas.condition",
  frameLists = {
    type = "object",
    propertyNames = { pattern = "^[0-9]+$" },
    additionalProperties = ref "commands",
    description = "Commands by frame number, from 0.",
  },
  words = { type = "string", minLength = 1, description = "A text that the player is shown." },
  lines = forms.either({ LINE, list(LINE, nil, 1) }, "A line, or a list of them."),
  point = forms.tuple({ forms.number(), forms.number() }, "[x, y], with y pointing down."),
  characters = map(CHARACTER, "Everyone who speaks or appears, by id."),
  items = map(ITEM, "Everything that can be in a bag, by id."),
  kindRules = list(
    forms.needing(KIND_RULE, "anyOf", { "kind", "target" }),
    "One-line answers for a thing or a kind of thing, when no rule answers."
  ),
})

return game
