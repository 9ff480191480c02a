-- A file of random tables.
local forms = require "scripts.schemas.forms"

local closed, either, integer, list, map = forms.closed, forms.either, forms.integer, forms.list, forms.map
local ref, scalar, text = forms.ref, forms.scalar, forms.text

local NAME = { type = "string", pattern = "^[A-Za-z0-9_-]+(\\.[A-Za-z0-9_-]+)*$" }
local CREDITS = {
  source = scalar "Where it comes from.",
  licence = scalar "Its licence.",
  attribution = scalar "The credit that a draw reports when it is used.",
}
local WEIGHT = integer("How likely it is beside the others; default 1.", 1)

local ENTRY = forms.record(forms.joined(CREDITS, {
  ["text!"] = scalar "What is printed. It is never run as a template.",
  weight = WEIGHT,
  tags = map(forms.one_or_many(scalar()), "Values for the where of a pick to ask for."),
}))
ENTRY.additionalProperties = forms.one_or_many(scalar(), "A field, which templates can read.")

local MARKOV = closed {
  order = integer("How many letters decide the next; default 2.", 1, 6),
  min_length = integer("The shortest word; default 3.", 1, 64),
  max_length = integer("The longest word; default 16.", 1, 64),
  allow_entries = forms.boolean "Whether a word may be one of the entries.",
}
local LIST = forms.joined(CREDITS, {
  entries = ref "entries",
  markov = either({ forms.boolean(), MARKOV }, "Invents words from the letters of the entries."),
})

local CALL = closed {
  ["generate!"] = forms.described(NAME, "The generator whose result this is."),
  count = integer("Gives a list of up to this many distinct results.", 1),
  with = map(ref "template", "Values to pass to it."),
}
local MAP = closed({
  ["layout!"] = forms.one_of({ "square", "hex", "graph" }, "How the cells are joined."),
  ["cell!"] = ref("filling", "What each cell holds."),
  width = integer("The columns of a square or hex map.", 1),
  height = integer("Its rows.", 1),
  nodes = either({ integer(nil, 1), text() }, "How many nodes a graph has: a number, or dice."),
  extra_edges = integer("Edges beyond those that connect a graph.", 0),
}, "The result is a map of cells.")
MAP["if"] = { properties = { layout = { const = "graph" } } }
MAP["then"], MAP["else"] = { required = { "nodes" } }, { required = { "width", "height" } }

local ALTERNATIVE = either { ref "template", closed { ["template!"] = ref "template", weight = WEIGHT } }
local STEPS = closed {
  ["start!"] = ref("template", "Its value when the incoming state lacks it."),
  next = ref("template", "Its value when the incoming state has it."),
  values = list(either { text(), integer() }, "All that it may be. Letter case does not count.", 1),
  min = integer "It must be a whole number, and at least this.",
  max = integer "It must be a whole number, and at most this.",
}
STEPS["not"] = { required = { "values" }, anyOf = { { required = { "min" } }, { required = { "max" } } } }
local GENERATOR = forms.joined(CREDITS, {
  templates = either({ ref "template", list(ALTERNATIVE, nil, 1) }, "The result is the text of one of these."),
  filters = list(text(), "Filters to run on that text."),
  fields = map(ref "filling", "The result is a map of these, in order. Each can read those before it."),
  map = MAP,
  vars = map(ref "template", "Rendered in order, before the rest."),
  state = map(either { ref "template", STEPS }, "Values that the caller hands in and gets back."),
  locale = text "The language of its grammar, such as en or fr.",
})
local RESULTS = { "templates", "fields", "map" }

---@param value table
---@param description string
---@return table
local function by_name(value, description)
  local schema = map(value, description)
  schema.propertyNames = NAME
  return schema
end

---@param fields table<string, table>
---@return table schema that allows only those, which the root describes
local function only(fields)
  local names = { "$schema" }
  for name in pairs(fields) do
    names[#names + 1] = name
  end
  table.sort(names)
  return { propertyNames = { enum = names } }
end

local MANY = {
  lists = by_name(either { ref "entries", forms.needing(closed(LIST), "anyOf", { "entries" }) }, "What to pick from."),
  generators = by_name(forms.needing(closed(GENERATOR), "oneOf", RESULTS), "What builds results from lists."),
}
local ONE_LIST = forms.joined(LIST, { list = forms.described(NAME, "The name of the one list that this file is.") })
local ONE_GENERATOR =
  forms.joined(GENERATOR, { generator = forms.described(NAME, "The name of the one generator that this file is.") })

local file = closed(forms.joined(MANY, ONE_LIST, ONE_GENERATOR), "Lists and generators, or one of either.")
file.title = "Talewick tables"
file.anyOf = {
  only(MANY),
  forms.joined(only(ONE_LIST), { required = { "list", "entries" } }),
  forms.needing(forms.joined(only(ONE_GENERATOR), { required = { "generator" } }), "oneOf", RESULTS),
}
file.definitions = {
  entries = list(either { scalar(), ENTRY }, "What can be picked.", 1),
  template = text "A template, such as: A {{ pick('animal') }}.",
  filling = either { ref "template", CALL },
}

return file
