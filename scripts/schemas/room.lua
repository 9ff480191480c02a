-- The definitions of a room, and of the things, rules and scripts in it.
local forms = require "scripts.schemas.forms"

local boolean, list, map, record, ref, text = forms.boolean, forms.list, forms.map, forms.record, forms.ref, forms.text

local ID = text "Its stable id, by which saves and translations know it. Schema 3 demands one."
local THING = {
  name = text "What the player sees it called.",
  visible = ref("condition", "It is there only while this holds, unless show or hide says otherwise."),
  defaultVerb = text "The verb that a plain click means.",
}
local KIND = { kind = forms.one_or_many(text(), "What kind rules know it as.") }
local SIDE = { "left", "right" }

local ANIMATION = record {
  ["frames!"] = list(forms.anything "An image.", "Its images, in order.", 1),
  fps = forms.number("Frames a second; default 8.", 0.001, 1000),
  loop = boolean "Whether it plays until it is stopped.",
  at = ref "frameLists",
}
local PROP = record(forms.joined(THING, KIND, {
  img = forms.anything "Its image.",
  states = forms.any_map "The image of each state.",
  initial = text "The state that it begins in; default: the first.",
  anims = map(ANIMATION, "Its animations, by name."),
}))
local ACTOR = record(forms.joined(THING, {
  ["char!"] = text "The character that it shows.",
  interactive = boolean "Whether the player can act on it; default true.",
  pose = text "The pose that it begins in.",
  facing = text "The side that it begins facing: left or right.",
}))
local EXIT = record(forms.joined(THING, KIND, {
  ["to!"] = text "The room that it leads to.",
  entry = forms.either({ text(), ref "point" }, "Where the player arrives: an entry of its layout, or a point."),
  ["if"] = ref("condition", "It is open only while this holds."),
  locked = ref("words", "What the player says while it is shut."),
  verbs = forms.one_or_many(text(), "The verbs that go through it."),
  sfx = text "A sound for going through.",
  oneWay = boolean "Tells talewick check that there is meant to be no way back.",
}))
local TOPIC = record {
  id = ID,
  ["topic!"] = ref("words", "What is offered, and what the player says on taking it."),
  ["if"] = ref("condition", "It is offered only while this holds."),
  ["do!"] = ref("commands", "What follows."),
}
local HINT = record {
  id = text "Its id, for translations.",
  ["until!"] = ref("condition", "The first hint for which this is false is given."),
  ["lines!"] = ref("lines", "One is given each time, in turn."),
}
local STEP = record {
  ["id!"] = text "The step's stable id.",
  walk = forms.either({ text(), ref "point" }, "Walks to one of the layout's points, or to [x, y]."),
  wait = forms.number("Stands for this many milliseconds.", 0),
  exit = text "Goes through this exit, once it is open.",
  face = forms.one_of(SIDE, "The side to face during a wait."),
  pose = text "The pose to hold during a wait.",
  ["do"] = ref("commands", "Runs on arrival."),
}
local SCRIPT = record {
  ["id!"] = text "Its id, unique in the game.",
  ["do"] = list(ref "command", "Its steps.", 1),
  stepIds = list(text(), "A stable id for each step. Schema 3 demands them."),
  loop = boolean "Whether it begins again at its end.",
  manual = boolean "Whether it waits for startScript, instead of starting by itself.",
  ["while"] = ref("condition", "It runs only while this holds."),
  route = record({
    ["who!"] = text "A character that has a room.",
    ["from!"] = text "The room where it begins, and where a loop ends.",
    ["steps!"] = list(forms.needing(STEP, "oneOf", { "walk", "wait", "exit" }), "Each walks, waits or leaves.", 1),
  }, "Walks one character about, in place of do."),
}

return {
  hotspots = map(record(forms.joined(THING, KIND)), "Parts of the scenery that can be acted on, by id."),
  props = map(PROP, "Things with an image or states, by id."),
  actors = map(ACTOR, "Characters as they appear here, by id."),
  exits = map(EXIT, "Ways to other rooms, by id."),
  looks = map(ref "lines", "What the player says on looking at each thing."),
  topics = map(list(TOPIC), "The topics of each actor."),
  scripts = list(forms.needing(SCRIPT, "anyOf", { "do", "route" }), "What runs in the background."),
  rules = list(
    record {
      id = ID,
      ["verb!"] = forms.one_or_many(text(), "The verbs that it answers."),
      ["a!"] = forms.one_or_many(text(), "The first thing named."),
      b = forms.one_or_many(text(), "The second thing, as in: use A with B."),
      ["if"] = ref("condition", "It answers only while this holds."),
      ["do!"] = ref("commands", "What it does."),
    },
    "Answers to the player's actions. The first that matches runs."
  ),
  listeners = list(
    record {
      id = ID,
      ["on!"] = text "The event.",
      ["if"] = ref("condition", "It runs only if this holds."),
      once = boolean "Whether it runs only the first time.",
      ["do!"] = ref("commands", "What it does."),
    },
    "What runs when an event is emitted."
  ),
  room = record {
    ["id!"] = text "Its id, unique in the game.",
    name = text "What the player sees it called.",
    decor = forms.anything "Its backdrop, for the host.",
    music = forms.anything "The track that starts on entering.",
    hero = forms.anything "With false, the player is not drawn here.",
    hotspots = ref "hotspots",
    props = ref "props",
    actors = ref "actors",
    exits = ref "exits",
    look = ref "looks",
    on = ref "rules",
    talk = ref "topics",
    hints = list(HINT, "What the hint item says here."),
    onEnter = ref("commands", "Runs at each goto or journey here."),
    events = ref "listeners",
    scripts = ref "scripts",
  },
}
