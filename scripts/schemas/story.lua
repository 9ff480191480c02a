-- A graph story. Its maps are open, since an editor's export has fields of its own.
local forms = require "scripts.schemas.forms"

local list, map, record, ref, text = forms.list, forms.map, forms.record, forms.ref, forms.text

local TYPES = { "boolean", "integer", "number", "string", "reference" }
local OPERATORS = { "+", "-", "*", "/", "//", "%", "==", "!=", "<", "<=", ">", ">=", "and", "or", "not" }
local ENTITY_TYPE = text 'What a reference names, such as "item".'

---@param name string of the members' definition
---@param description string
---@return table
local function collection(name, description)
  local listed = { allOf = { ref(name), record { ["id!"] = text "Its id, unique in its collection." } } }
  return forms.either({ map(ref(name)), list(listed) }, description .. " A map by id, or a list of maps with ids.")
end

---A map whose other fields depend on its `kind`.
---@param description string
---@param kinds { [1]: string, [2]: table<string, table>? }[]
---@return table
local function by_kind(description, kinds)
  local names, cases = {}, {}
  for index, kind in ipairs(kinds) do
    local test = { properties = { kind = { const = kind[1] } }, required = { "kind" } }
    names[index], cases[#cases + 1] = kind[1], kind[2] and { ["if"] = test, ["then"] = record(kind[2]) }
  end
  return forms.joined(record({ ["kind!"] = forms.one_of(names, "What it is.") }, description), { allOf = cases })
end

local ONWARD, VARIABLE = ref "continuation", text "The id of a variable."
local ASSIGNMENT = record { ["variableRef!"] = VARIABLE, ["value!"] = ref "expression" }
local HANDLING = record {
  ["continuation!"] = ONWARD,
  resultBindings = map(VARIABLE, "The variable that takes each result, by the result's id."),
}
local NODE = by_kind("One step of a story.", {
  { "dialogue", { speakerRef = text "The id of who speaks.", ["text!"] = ref "textUse", ["continuation!"] = ONWARD } },
  {
    "choice",
    {
      ["options!"] = collection("option", "What is offered."),
      fallback = ref("continuation", "Taken when nothing can be offered."),
    },
  },
  {
    "condition",
    {
      ["condition!"] = ref "expression",
      ["then!"] = ref("continuation", "Taken if it holds."),
      ["else!"] = ref("continuation", "Taken if it does not."),
    },
  },
  { "set", { ["assignments!"] = list(ASSIGNMENT, "Made in order."), ["continuation!"] = ONWARD } },
  { "jump", { ["target!"] = ref "target" } },
  { "call", { ["target!"] = ref "target", ["continuation!"] = ref("continuation", "Taken after the return.") } },
  { "return" },
  { "end" },
  {
    "command",
    {
      ["commandRef!"] = text "The id of a game action.",
      arguments = map(ref "expression", "A value for each input, by its id."),
      ["outcomes!"] = map(HANDLING, "What follows each outcome, by its id."),
    },
  },
})
local EXPRESSION = by_kind("What is worked out when it is reached.", {
  { "literal", { ["value!"] = ref "value" } },
  { "variable", { ["variableRef!"] = VARIABLE } },
  {
    "operation",
    {
      ["operator!"] = forms.one_of(OPERATORS, "/ gives a number, // rounds down, and + also joins strings."),
      ["operands!"] = list(ref "expression", "What it works on.", 1),
    },
  },
  {
    "function",
    {
      ["name!"] = text "has, flag, roll, draw, or a plugin's function.",
      arguments = list(ref "expression", "What it is given."),
    },
  },
})
local PLACEHOLDER = text "The id of one of the text's placeholders."
local PLURALS = forms.joined(map(ref "segments", "The wording for each plural category."), { required = { "other" } })
local SEGMENT = by_kind("A piece of a message.", {
  { "text", { ["text!"] = text "The words." } },
  { "placeholder", { ["placeholderRef!"] = PLACEHOLDER } },
  { "plural", { ["placeholderRef!"] = PLACEHOLDER, ["forms!"] = PLURALS } },
})
local NAME = text "What plugins and hosts know it as; default: its id."

local story = record({
  start = ref("target", "Where a project with no game begins."),
  language = text "The language that other languages fall back on; default en.",
  ["execution!"] = record({
    ["nodes!"] = collection("node", "The steps."),
    entries = collection("entry", "Where the story can be entered."),
    variables = collection("variable", "What it remembers."),
    commands = collection("action", "Its game actions."),
    maxCallDepth = forms.integer("How deep calls can go; default 32.", 0),
  }, "The story's logic."),
  content = record({
    texts = collection("text", "What is said."),
    characters = collection("entity", "Who speaks."),
    items = collection("entity", "Its items, which join the game's."),
    commandDefinitions = collection("action", "Its game actions, as execution.commands has them."),
  }, "The story's words and things."),
  lint = require "scripts.schemas.lint",
}, "A story as a graph of nodes.")

story.title = "Talewick story"
story.definitions = {
  node = NODE,
  expression = EXPRESSION,
  segments = list(SEGMENT, "The pieces of a message, in order."),
  continuation = by_kind("What comes next.", { { "node", { ["nodeRef!"] = text "The id of a node." } }, { "end" } }),
  target = record({ ["entryRef!"] = text "The id of an entry." }, "Where to go."),
  entry = record { ["nodeRef!"] = text "The id of its first node.", name = NAME },
  type = record({ ["kind!"] = forms.one_of(TYPES, "The type."), entityType = ENTITY_TYPE }, "The type of a value."),
  value = record(
    { ["type!"] = forms.one_of(TYPES, "Its type."), ["value!"] = forms.scalar "The value.", entityType = ENTITY_TYPE },
    "A value, with its type."
  ),
  variable = record {
    name = text "Stories that declare the same name share the variable; default: its id.",
    ["valueType!"] = ref "type",
    initialValue = ref "value",
  },
  option = record {
    ["text!"] = ref "textUse",
    condition = ref("expression", "It is offered only while this holds."),
    once = forms.boolean "Whether it goes once it has been taken.",
    ["continuation!"] = ONWARD,
  },
  textUse = record(
    { ["textRef!"] = text "The id of a text.", bindings = map(ref "expression", "A value for each placeholder.") },
    "The text to show."
  ),
  text = record {
    placeholders = collection("slot", "The values that it shows."),
    ["messages!"] = map(record { ["segments!"] = ref "segments" }, "Its wording in each language."),
  },
  entity = record { key = NAME, name = text "What the player sees it called." },
  slot = record { name = NAME, valueType = ref "type" },
  input = record { name = NAME, valueType = ref "type", defaultValue = ref("value", "For a node that gives none.") },
  outcome = record { name = NAME, results = collection("slot", "The values that come with it.") },
  action = record {
    key = text "The name of the handler that answers it.",
    inputs = collection("input", "What it is given."),
    outcomes = collection("outcome", "How it can end."),
  },
}

return story
