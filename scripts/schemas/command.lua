-- One command of a list, from the core's table. That leaves the inside of lists, pairs and free values to each
-- command's compiler, so those are spelt out here.
local forms = require "scripts.schemas.forms"
local tw = require "talewick"

local ref, text, tuple = forms.ref, forms.text, forms.tuple

local DURATION, TRUE = { type = "number", exclusiveMinimum = 0 }, { const = true }
local SHAPES = {
  any = {},
  text = text(),
  number = forms.number(),
  time = forms.number(nil, 0),
  duration = DURATION,
  boolean = forms.boolean(),
  ["true"] = TRUE,
  pair = tuple { text(), text() },
  list = ref "commands",
  map = forms.any_map(),
  point = ref "point",
  spot = forms.either { text(), ref "point" },
}

local NAMES, LISTS = forms.one_or_many(text()), forms.list(ref "commands", nil, 1)
local OPTION = forms.record {
  id = text "Its stable id.",
  ["text!"] = ref("words", "What is offered, and what the player says on taking it."),
  ["if"] = ref("condition", "It is offered only while this holds."),
  once = forms.boolean "Whether it goes once it has been taken.",
  img = text "An image for the host to show with it.",
  ["do!"] = ref("commands", "What taking it does."),
}
local MUSIC = forms.record {
  push = text "A track to play over the present one.",
  pop = forms.boolean "Goes back to the track before the last push.",
  stop = forms.boolean "Stops the music.",
  once = text "A track to play once.",
  stinger = text "A short piece that leaves the track as it is.",
}
local PAN = forms.closed {
  pan = forms.number "The left edge to pan to.",
  to = text "The thing to bring to the middle.",
  ms = forms.number("How long it takes, in milliseconds.", 0),
}

-- By command, or by "command.field".
local DETAILS = {
  say = tuple { text "Who speaks.", ref "words" },
  set = forms.either { text(), tuple { text "The flag.", forms.scalar "Its value." } },
  gain = NAMES,
  lose = NAMES,
  used = NAMES,
  phone = NAMES,
  toast = ref "words",
  waitUntil = ref "condition",
  ["if"] = ref "condition",
  nth = LISTS,
  cycle = LISTS,
  random = LISTS,
  parallel = LISTS,
  choice = forms.list(OPTION, nil, 1),
  music = forms.either { text(), MUSIC },
  camera = forms.either { forms.one_of { "follow", "reset" }, forms.needing(PAN, "oneOf", { "pan", "to" }) },
  place = tuple { text "Who is placed.", SHAPES.spot },
  ["anim.at"] = ref "frameLists",
  ["spring.axis"] = forms.one_of { "x", "y", "rot" },
  ["spring.damping"] = forms.number(nil, 0, 1),
  ["path.points"] = forms.list(ref "point", nil, 2),
}

---@param form tw.CommandForm
---@param inner boolean
---@return table<string, table> fields inside its value, or beside it
local function fields_of(form, inner)
  local fields = {}
  for _, part in ipairs(form.parts) do
    local schema = DETAILS[form.key .. "." .. part.name] or SHAPES[part.shape]
    if part.inner == inner then
      fields[part.name .. (part.optional and "" or "!")] = forms.described(schema, form.form .. ": " .. form.summary)
    end
  end
  return fields
end

local command = {
  description = "A line of the player's, or a command.",
  type = { "string", "object" },
  minLength = 1,
  properties = {},
  dependencies = {},
}
local engine <close> = assert(tw.new())
local keys = {}
for index, form in ipairs(assert(engine:commands())) do
  local inside, beside = fields_of(form, true), fields_of(form, false)
  local value = next(inside) and forms.record(inside) or DETAILS[form.key] or SHAPES[form.shape]
  keys[index], command.properties[form.key] = form.key, forms.described(value, form.form .. ": " .. form.summary)
  command.dependencies[form.key] = next(beside) and forms.record(beside)
end

return forms.needing(command, "anyOf", keys)
