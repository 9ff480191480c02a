/* The fields of a graph story. Its maps are open, since an editor's export has fields of its own. */
#include "format/notation.h"

// clang-format off
/* Members go by their keys in a map, or by their ids in a list. */
#define COLLECTION(member) EITHER(MAP_OF(member), LIST_OF(member, .id_fault = ""))
#define ID FOREIGN("id")
#define NAME OPTIONAL("name", TEXT, "What plugins and hosts know it as; default: its id.")
#define ONWARD REQUIRED("continuation", &continuation, "What comes next.")
#define TYPED OPTIONAL("valueType", &value_type, "Its type.", .mistaken_as = "type ")
#define EXPRESSIONS(thing, type) MAP_OF(type, .names = (thing), .skips_null = true)
#define TYPE_CASES .noun = "type", CASES( \
  CASE("boolean", NULL), CASE("integer", NULL), CASE("number", NULL), CASE("string", NULL), \
  CASE("reference", NULL, WITH(REQUIRED("entityType", TEXT, "What it names, such as \"item\"."))))

static const tw_type_spec value_type = {TW_TYPE_MAP, "type", "The type of a value.", .tag = "kind", TYPE_CASES,
  FIELDS(FOREIGN("entityType"))};

const tw_type_spec tw_story_value_type = {TW_TYPE_MAP, "value", "A value, with its type.", .tag = "type", TYPE_CASES,
  /* The compiler holds the value to its type. */
  FIELDS(REQUIRED("value", ADVISED(TYPE(TW_TYPE_SCALAR)), "The value."), FOREIGN("entityType"))};

const tw_type_spec tw_story_expression_type = {TW_TYPE_MAP, "expression", "What is worked out when it is reached.",
  .keeps_place = true, .tag = "kind", .noun = "expression kind", CASES(
  CASE("literal", NULL, WITH(REQUIRED("value", &tw_story_value_type, "Its value."))),
  CASE("variable", NULL, WITH(REQUIRED("variableRef", NAME_OF("variable"), "The variable to read."))),
  CASE("operation", NULL, WITH(
    REQUIRED("operator", ONE_OF("operator", "not", "and", "or", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "//", "%"),
             "/ gives a number, // rounds down, and + also joins strings."),
    REQUIRED("operands", LENIENT(LIST_OF(&tw_story_expression_type, .least = 1), LIST_OF(&tw_story_expression_type)), "What it works on."))),
  CASE("function", NULL, WITH(
    REQUIRED("name", NAME_OF("function"), "has, flag, roll, draw, or a plugin's function."),
    OPTIONAL("arguments", LIST_OF(&tw_story_expression_type), "What it is given.", .mistaken_as = "args "))))};

/* Texts. */

static const tw_type_spec segments;

#define PLACEHOLDER REQUIRED("placeholderRef", NAME_OF("placeholder"), "The id of one of the text's placeholders.")
#define PLURAL(category) OPTIONAL(category, &segments, "The wording for this plural category.")

static const tw_type_spec segment = {TW_TYPE_MAP, "segment", "A piece of a message.",
  .tag = "kind", .noun = "segment kind", CASES(
  CASE("text", NULL, WITH(REQUIRED("text", TEXT, "The words."))),
  CASE("placeholder", NULL, WITH(PLACEHOLDER)),
  CASE("plural", NULL, WITH(PLACEHOLDER, REQUIRED("forms", TYPE(TW_TYPE_MAP, .openness = TW_CLOSED, FIELDS(
    PLURAL("zero"), PLURAL("one"), PLURAL("two"), PLURAL("few"), PLURAL("many"),
    REQUIRED("other", &segments, "The wording for any other number."))), "The wording for each plural category."))))};

static const tw_type_spec segments = {TW_TYPE_LIST, .item = &segment};

static const tw_type_spec placeholder = {TW_TYPE_MAP, "placeholder", "A value that a text shows.",
  FIELDS(ID, OPTIONAL("name", ADVISED(TEXT), "What translations know it as; default: its id."), TYPED)};

const tw_type_spec tw_story_text_type = {TW_TYPE_MAP, "text", "Something that is said.", FIELDS(ID,
  OPTIONAL("placeholders", COLLECTION(&placeholder), "The values that it shows."),
  REQUIRED("messages", MAP_OF(RECORD(REQUIRED("segments", &segments, "The pieces of the message, in order."))),
           "Its wording in each language."))};

static const tw_type_spec text_use = {TW_TYPE_MAP, "textUse", "A text, with values for it.", .keeps_place = true, FIELDS(
  REQUIRED("textRef", NAME_OF("text"), "The id of a text."),
  OPTIONAL("bindings", EXPRESSIONS("placeholder", DEFERRED(&tw_story_expression_type)), "A value for each placeholder."))};

/* Game actions. */

static const tw_type_spec input = {TW_TYPE_MAP, "input", "What a game action is given.", FIELDS(ID, NAME, TYPED,
  OPTIONAL("defaultValue", DEFERRED(&tw_story_value_type), "For a node that gives none.", .mistaken_as = "default "))};

static const tw_type_spec result = {TW_TYPE_MAP, "result", "A value that comes with an outcome.", FIELDS(ID, NAME, TYPED)};

static const tw_type_spec outcome = {TW_TYPE_MAP, "outcome", "One way in which a game action can end.",
  FIELDS(ID, NAME, OPTIONAL("results", COLLECTION(&result), "The values that come with it."))};

const tw_type_spec tw_story_action_type = {TW_TYPE_MAP, "action", "Something that a story asks the game to do.",
  FIELDS(ID, FOREIGN("name"),
  OPTIONAL("key", NAME_OF("action"), "The name of the handler that answers it."),
  OPTIONAL("inputs", COLLECTION(&input), "What it is given."),
  OPTIONAL("outcomes", COLLECTION(&outcome), "How it can end."))};

/* Nodes. */

static const tw_type_spec continuation = {TW_TYPE_MAP, "continuation", "Where a story goes on.",
  .keeps_place = true, .tag = "kind", .noun = "continuation kind", .misplaced = WORDS("nodeRef"), CASES(
  CASE("end", NULL),
  CASE("node", NULL, WITH(REQUIRED("nodeRef", NAME_OF("node"), "The id of a node."))))};

const tw_type_spec tw_story_target_type = {TW_TYPE_MAP, "target", "An entry to go to.",
  FIELDS(REQUIRED("entryRef", NAME_OF("entry"), "The id of an entry."), FOREIGN("flowRef"))};

static const tw_type_spec option = {TW_TYPE_MAP, "option", "One option of a choice.", FIELDS(ID,
  REQUIRED("text", &text_use, "What is offered."),
  OPTIONAL("condition", &tw_story_expression_type, "It is offered only while this holds.", .mistaken_as = "if when "),
  OPTIONAL("once", BOOLEAN, "Whether it goes once it has been taken."),
  ONWARD)};

static const tw_type_spec assignment = {TW_TYPE_MAP, "assignment", "A new value for a variable.", FIELDS(
  REQUIRED("variableRef", NAME_OF("variable"), "The id of the variable."),
  REQUIRED("value", &tw_story_expression_type, "Its new value."))};

static const tw_type_spec handling = {TW_TYPE_MAP, "handling", "What follows one outcome of a game action.", FIELDS(ID,
  OPTIONAL("resultBindings", MAP_OF(NAME_OF("variable"), .names = "result", .skips_null = true),
           "The variable that takes each result, by the result's id.", .mistaken_as = "bindings results "),
  ONWARD)};

static const tw_type_spec node = {TW_TYPE_MAP, "node", "One step of a story.", .tag = "kind", .noun = "node kind",
  FIELDS(ID, FOREIGN("flowRef")), CASES(
  CASE("dialogue", NULL, WITH(
    OPTIONAL("speakerRef", NAME_OF("character"), "The id of who speaks.", .mistaken_as = "speaker character characterRef "),
    REQUIRED("text", &text_use, "What is said."), ONWARD)),
  CASE("jump", NULL, WITH(REQUIRED("target", &tw_story_target_type, "Where to go."))),
  CASE("call", NULL, WITH(
    REQUIRED("target", &tw_story_target_type, "Where to go."),
    REQUIRED("continuation", &continuation, "Taken after the return."))),
  CASE("return", NULL),
  CASE("end", NULL),
  CASE("command", NULL, WITH(
    REQUIRED("commandRef", NAME_OF("action"), "The id of a game action."),
    OPTIONAL("arguments", EXPRESSIONS("input", &tw_story_expression_type), "A value for each input, by its id.", .mistaken_as = "args "),
    REQUIRED("outcomes", COLLECTION(&handling), "What follows each outcome, by its id."))),
  CASE("choice", NULL, WITH(
    REQUIRED("options", COLLECTION(&option), "What is offered."),
    OPTIONAL("fallback", &continuation, "Taken when nothing can be offered.", .mistaken_as = "else "))),
  CASE("condition", NULL, WITH(
    REQUIRED("condition", &tw_story_expression_type, "What is tested.", .mistaken_as = "if when "),
    REQUIRED("then", &continuation, "Taken if it holds."),
    REQUIRED("else", &continuation, "Taken if it does not."))),
  CASE("set", NULL, WITH(REQUIRED("assignments", LIST_OF(&assignment), "Made in order."), ONWARD))),
  .misplaced = WORDS("speakerRef", "text", "continuation", "target", "commandRef", "arguments", "outcomes", "options",
                     "fallback", "condition", "then", "else", "assignments", "once")};

/* What a story declares. */

static const tw_type_spec entry = {TW_TYPE_MAP, "entry", "Where a story can be entered.",
  FIELDS(ID, REQUIRED("nodeRef", NAME_OF("node"), "The id of its first node."), NAME, FOREIGN("flowRef"))};

static const tw_type_spec variable = {TW_TYPE_MAP, "variable", "Something that a story remembers.", FIELDS(ID,
  OPTIONAL("name", TEXT, "Stories that declare the same name share the variable; default: its id."),
  REQUIRED("valueType", &value_type, "Its type.", .mistaken_as = "type "),
  OPTIONAL("initialValue", &tw_story_value_type, "Its first value; default: false, 0 or \"\". A reference needs one.",
           .mistaken_as = "value initial default defaultValue "))};

static const tw_type_spec entity = {TW_TYPE_MAP, "entity", "A character, an item, or whatever else a reference names.",
  FIELDS(ID,
  OPTIONAL("key", TEXT, "What plugins and hosts know it as; default: its id."),
  OPTIONAL("name", TEXT, "What the player sees it called."))};

/* Also for `content.places` and the like, which the compiler reads once a reference has that entity type. */
const tw_type_spec tw_story_entities_type = {TW_TYPE_EITHER, CHOICES(MAP_OF(&entity), LIST_OF(&entity, .id_fault = ""))};

/* Texts and actions are DEFERRED, except that each must be a map: an export may hold unfinished ones that no node uses. */
#define ACTIONS COLLECTION(LENIENT(&tw_story_action_type, ANY_MAP))

const tw_type_spec tw_story_type = {TW_TYPE_MAP,
  .about = "A story as a graph of nodes. Each collection is a map by id, or a list of maps that have ids.", FIELDS(
  OPTIONAL("start", DEFERRED(&tw_story_target_type), "Where a project with no game begins."),
  OPTIONAL("language", TEXT, "The language that other languages fall back on; default en.", .mistaken_as = "lang locale "),
  REQUIRED("execution", RECORD(
    REQUIRED("nodes", COLLECTION(&node), "The steps."),
    OPTIONAL("entries", COLLECTION(&entry), "Where the story can be entered."),
    OPTIONAL("variables", COLLECTION(&variable), "What it remembers."),
    OPTIONAL("commands", ACTIONS, "Its game actions."),
    OPTIONAL("maxCallDepth", INTEGER(0, 1000), "How deep calls can go; default 32.")), "The story's logic."),
  OPTIONAL("content", RECORD(
    OPTIONAL("texts", COLLECTION(LENIENT(&tw_story_text_type, ANY_MAP)), "What is said."),
    OPTIONAL("characters", &tw_story_entities_type, "Who speaks."),
    OPTIONAL("items", &tw_story_entities_type, "Its items, which join the game's."),
    OPTIONAL("commandDefinitions", ACTIONS, "Its game actions, as execution.commands has them.")),
    "The story's words and things."),
  OPTIONAL("lint", &tw_lint_type, "Settings for talewick check."),
  SCHEMA_FIELD)};
// clang-format on
