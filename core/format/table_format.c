/* The fields of a file of random tables. */
#include "format/notation.h"

// clang-format off
#define NAME_PATTERN "^[A-Za-z0-9_-]+(\\.[A-Za-z0-9_-]+)*$"
/* YAML reads a name such as 20 as a number. */
#define NAME(thing) LENIENT(TYPE(TW_TYPE_TEXT, .names = (thing), .pattern = NAME_PATTERN), EITHER(TEXT, ANY_INTEGER))
#define ANY_INTEGER INTEGER(-INFINITY, INFINITY)
#define SCALAR(...) TYPE(TW_TYPE_SCALAR, .noun = __VA_ARGS__)
#define WEIGHT OPTIONAL("weight", INTEGER(1, INFINITY), "How likely it is beside the others; default 1.")
#define BOUND INTEGER(-0x1p53, 0x1p53)
#define CREDITS \
  OPTIONAL("source", TEXT, "Where it comes from."), \
  OPTIONAL("licence", TEXT, "Its licence."), \
  OPTIONAL("attribution", TEXT, "The credit that a draw reports when it is used.")

#define OVERRIDE OPTIONAL("override", BOOLEAN, "Replaces these fields of the definition that has this name.")

/* Lists. */

static const tw_type_spec entry = {TW_TYPE_MAP, "entry",
  "Something that can be picked. Its other keys are fields, which templates can read.", FIELDS(
  REQUIRED("text", SCALAR("\"text\""), "What is printed. It is never run as a template."),
  WEIGHT,
  OPTIONAL("tags", MAP_OF(ONE_OR_MANY(SCALAR("a tag's value"))), "Values for the where of a pick to ask for."),
  CREDITS),
  .item = EITHER(SCALAR("a field", .fault = TW_FAULT("value-missing",
    "field \"{key:%s}\" has no value; inside { }, put text that holds a comma in quotes",
    "inside { }, put text that holds a comma in quotes")), LIST_OF(SCALAR("an item of a field"))),
  .lone_key_fault = TW_FAULT("entry-without-text",
    "this entry is a map with no \"text\"; put text that holds \": \" in quotes", "put text that holds \": \" in quotes")};

static const tw_type_spec entries = {TW_TYPE_LIST, .item = EITHER(SCALAR("an entry"), &entry), .least = 1,
  .fault = TW_FAULT("list-too-short", "this list has no entries", "add an entry, or remove the list")};

static const tw_type_spec markov = {TW_TYPE_MAP, "markov", "How words are invented.", .openness = TW_CLOSED, FIELDS(
  OPTIONAL("order", INTEGER(1, 6), "How many letters decide the next; default 2."),
  OPTIONAL("min_length", INTEGER(1, 64), "The shortest word; default 3."),
  OPTIONAL("max_length", INTEGER(1, 64), "The longest word; default 16."),
  OPTIONAL("allow_entries", BOOLEAN, "Whether a word may be one of the entries."))};

static const tw_type_spec deck = {TW_TYPE_MAP, "deck", "How a deck is dealt.", .openness = TW_CLOSED, FIELDS(
  OPTIONAL("refill", BOOLEAN, "Puts the cards back when a pick finds none left."))};

#define MARKOV_FAULT TW_FAULT("type-wrong", "\"markov\" must be true or a map; leave it out for an ordinary list", \
                              "leave it out for an ordinary list")

static const tw_type_spec list = {TW_TYPE_MAP, "list", "A list with settings.", .openness = TW_CLOSED, FIELDS(
  REQUIRED("entries", &entries, "What can be picked."),
  OPTIONAL("extend", BOOLEAN, "Adds the entries to the list of this name, wherever that is defined."),
  OVERRIDE,
  OPTIONAL("markov", TYPE(TW_TYPE_EITHER, CHOICES(TYPE(TW_TYPE_TRUE, .fault = MARKOV_FAULT), &markov), .fault = MARKOV_FAULT),
           "Invents words from the letters of the entries."),
  OPTIONAL("deck", EITHER(BOOLEAN, &deck), "Deals each entry only as many times as its weight, until it is reshuffled."),
  CREDITS)};

const tw_type_spec tw_list_type = {TW_TYPE_EITHER, CHOICES(&entries, &list)};

/* Generators. */

static const tw_type_spec template = {TW_TYPE_TEXT, "template", .about = "A template, such as: A {{ pick('animal') }}."};

#define WITH_VALUES OPTIONAL("with", MAP_OF(&template), "Values to pass to it.")

static const tw_type_spec filling = {TW_TYPE_MAP, "filling", "The result of another generator, or a value with a type.",
  .openness = TW_CLOSED_IN_SCHEMA, CASES(
  CASE("generate", NAME("generator"), "The generator whose result this is.", WITH(
    OPTIONAL("count", INTEGER(1, INT32_MAX), "Gives a list of up to this many distinct results."),
    WITH_VALUES)),
  CASE("template", &template, "What gives the value.", .is_closed_if_bare = true, WITH(
    REQUIRED("type", ONE_OF("type", "text", "number", "boolean"), "What the template's text is read as.")))),
  .otherwise = RECORD(REQUIRED("generate", NAME("generator"), "The generator whose result this is."))};

static const tw_type_spec grid = {TW_TYPE_MAP, FIELDS(
  REQUIRED("width", INTEGER(1, INT32_MAX), "Its columns."),
  REQUIRED("height", INTEGER(1, INT32_MAX), "Its rows."))};

static const tw_type_spec map = {TW_TYPE_MAP, "map", "A map of cells.", .openness = TW_CLOSED_IN_SCHEMA,
  FIELDS(REQUIRED("cell", EITHER(&template, &filling), "What each cell holds.")), .tag = "layout", .noun = "layout", CASES(
  CASE("square", NULL, .with = &grid),
  CASE("hex", NULL, .with = &grid),
  CASE("graph", NULL, WITH(
    REQUIRED("nodes", EITHER(INTEGER(1, INFINITY), TEXT), "How many nodes it has: a number, or dice."),
    OPTIONAL("extra_edges", INTEGER(0, INFINITY), "Edges beyond those that connect it."))))};

static const tw_type_spec relation = {TW_TYPE_MAP, "relation", "A field in which a member names another.",
  .openness = TW_CLOSED, FIELDS(
  OPTIONAL("if", &template, "Whether this member has the relation at all."),
  OPTIONAL("where", &template, "Whether this member may name that other."),
  OPTIONAL("mutual", BOOLEAN, "The two name each other."))};

static const tw_type_spec cast = {TW_TYPE_MAP, "cast", "Members with different names, which can name one another.",
  .openness = TW_CLOSED, FIELDS(
  REQUIRED("generate", NAME("generator"), "The generator or list that gives each member."),
  REQUIRED("count", EITHER(INTEGER(1, INT32_MAX), &template), "How many members it has."),
  WITH_VALUES,
  OPTIONAL("unique_by", TEXT, "The field that names a member; by default, the first."),
  OPTIONAL("relations", MAP_OF(&relation), "Fields that name other members, in order."),
  OPTIONAL("fields", MAP_OF(EITHER(&template, &filling)), "Further fields, which can read the relations."))};

static const tw_type_spec alternative = {TW_TYPE_MAP, "alternative", "A template with a weight.",
  .openness = TW_CLOSED_IN_SCHEMA, FIELDS(REQUIRED("template", &template, "What it gives."), WEIGHT)};

static const tw_type_spec state_value = {TW_TYPE_MAP, "state", "A value that the caller hands in and gets back.",
  .openness = TW_CLOSED, FIELDS(
  REQUIRED("start", &template, "Its value when the incoming state lacks it."),
  OPTIONAL("next", &template, "Its value when the incoming state has it."),
  OPTIONAL("values", LIST_OF(EITHER(TEXT, ANY_INTEGER), .least = 1), "All that it may be. Letter case does not count.",
           .excludes = WORDS("min", "max")),
  OPTIONAL("min", BOUND, "It must be a whole number, and at least this."),
  OPTIONAL("max", BOUND, "It must be a whole number, and at most this.")),
  .fault = TW_FAULT("fields-wrong", "a state value has either \"values\" or \"min\" and \"max\", not both",
                    "keep only one of the two")};

const tw_type_spec tw_generator_type = {TW_TYPE_MAP, "generator", "What builds results from lists.",
  .openness = TW_CLOSED, FIELDS(
  OPTIONAL("templates", EITHER(&template, &alternative, LIST_OF(EITHER(&template, &alternative), .least = 1)),
           "The result is the text of one of these."),
  OPTIONAL("filters", LIST_OF(NAME_OF("filter")), "Filters to run on that text."),
  OPTIONAL("fields", MAP_OF(EITHER(&template, &filling)),
           "The result is a map of these, in order. Each can read those before it."),
  OPTIONAL("map", &map, "The result is a map of cells."),
  OPTIONAL("cast", &cast, "The result is a list of members."),
  OPTIONAL("vars", MAP_OF(&template), "Rendered in order, before the rest."),
  OPTIONAL("state", MAP_OF(EITHER(&template, &state_value)), "Values that the caller hands in and gets back."),
  OPTIONAL("lines", BOOLEAN, "Keeps the line breaks and runs of spaces in its text."),
  OVERRIDE,
  OPTIONAL("locale", TEXT, "The language of its grammar, such as en or fr."),
  CREDITS),
  .needs = WORDS("templates", "fields", "map", "cast"), .needs_only_one = true,
  .fault = TW_FAULT("fields-wrong", "a generator needs exactly one of \"templates\", \"fields\", \"map\" and \"cast\"",
                    "give it exactly one of those")};

/* A definition under "lists" or "generators" is never read if an earlier folder has its name, so the loader validates
 * each one that it keeps. */
#define BY_NAME(type) MAP_OF(DEFERRED(type), .pattern = NAME_PATTERN)

const tw_type_spec tw_table_file_type = {TW_TYPE_MAP, .about = "Lists and generators, or one of either.",
  .openness = TW_CLOSED, FIELDS(SCHEMA_FIELD), CASES(
  CASE("list", NAME(NULL), "The name of the one list that this file is.", .with = &list),
  CASE("generator", NAME(NULL), "The name of the one generator that this file is.", .with = &tw_generator_type)),
  .otherwise = RECORD(FOREIGN("list"), FOREIGN("generator"), /* either may be left empty here */
    OPTIONAL("lists", BY_NAME(&tw_list_type), "What to pick from, by name."),
    OPTIONAL("generators", BY_NAME(&tw_generator_type), "What builds results from lists, by name.")),
  .fault = TW_FAULT("type-wrong", "a table file must be a map with \"lists\" or \"generators\"",
                    "begin it with \"lists:\" or \"generators:\"")};
// clang-format on
