/* A field that the engine does not know may be an editor's, so it is no error. One that looks meant for the engine is
 * more likely a slip, which would otherwise pass for a default, so it gets a warning. */
#include "front/story/story_compiler.h"

/* The sorts of map in a story. DATA is whatever holds none of them. */
// clang-format off
typedef enum sort {
  DATA, STORY, EXECUTION, CONTENT, NODE, OPTION, ASSIGNMENT, HANDLING, CONTINUATION, TARGET, ENTRY, VARIABLE, TYPE, VALUE,
  EXPRESSION, TEXT_USE, TEXT, MESSAGE, SEGMENT, SEGMENTS, ENTITY, ACTION, INPUT, OUTCOME, SLOT
} sort;
// clang-format on

typedef struct field {
  const char *name;
  sort holds;
  enum { ONE, MANY } count;
  const char *kind; /* the only `kind` of map that reads it, or NULL */
} field;

#define FIELDS(...) ((const field[]){__VA_ARGS__, {0}})
#define PLAIN(name)                                                                                                    \
  { name, DATA, ONE, NULL }
#define ANY_KIND(name, holds, count)                                                                                   \
  { name, holds, count, NULL }
#define NAMED PLAIN("id"), PLAIN("name")

// clang-format off
static const field *const fields_of[] = {
  [STORY] = FIELDS(PLAIN("$schema"), PLAIN("language"), PLAIN("lint"), ANY_KIND("start", TARGET, ONE),
                   ANY_KIND("execution", EXECUTION, ONE), ANY_KIND("content", CONTENT, ONE)),
  [EXECUTION] = FIELDS(PLAIN("maxCallDepth"), ANY_KIND("nodes", NODE, MANY), ANY_KIND("entries", ENTRY, MANY),
                       ANY_KIND("variables", VARIABLE, MANY), ANY_KIND("commands", ACTION, MANY)),
  [CONTENT] = FIELDS(ANY_KIND("texts", TEXT, MANY), ANY_KIND("characters", ENTITY, MANY),
                     ANY_KIND("items", ENTITY, MANY), ANY_KIND("commandDefinitions", ACTION, MANY)),
  [NODE] = FIELDS(PLAIN("id"), PLAIN("kind"), PLAIN("flowRef"),
                  {"speakerRef", DATA, ONE, "dialogue"}, {"text", TEXT_USE, ONE, "dialogue"},
                  {"continuation", CONTINUATION, ONE, "dialogue"},
                  {"options", OPTION, MANY, "choice"}, {"fallback", CONTINUATION, ONE, "choice"},
                  {"condition", EXPRESSION, ONE, "condition"}, {"then", CONTINUATION, ONE, "condition"},
                  {"else", CONTINUATION, ONE, "condition"},
                  {"assignments", ASSIGNMENT, MANY, "set"}, {"continuation", CONTINUATION, ONE, "set"},
                  {"target", TARGET, ONE, "jump"},
                  {"target", TARGET, ONE, "call"}, {"continuation", CONTINUATION, ONE, "call"},
                  {"commandRef", DATA, ONE, "command"}, {"arguments", EXPRESSION, MANY, "command"},
                  {"outcomes", HANDLING, MANY, "command"}),
  [OPTION] = FIELDS(PLAIN("id"), PLAIN("once"), ANY_KIND("text", TEXT_USE, ONE), ANY_KIND("condition", EXPRESSION, ONE),
                    ANY_KIND("continuation", CONTINUATION, ONE)),
  [ASSIGNMENT] = FIELDS(PLAIN("variableRef"), ANY_KIND("value", EXPRESSION, ONE)),
  [HANDLING] = FIELDS(PLAIN("id"), PLAIN("resultBindings"), ANY_KIND("continuation", CONTINUATION, ONE)),
  [CONTINUATION] = FIELDS(PLAIN("kind"), {"nodeRef", DATA, ONE, "node"}),
  [TARGET] = FIELDS(PLAIN("entryRef"), PLAIN("flowRef")),
  [ENTRY] = FIELDS(NAMED, PLAIN("nodeRef"), PLAIN("flowRef")),
  [VARIABLE] = FIELDS(NAMED, ANY_KIND("valueType", TYPE, ONE), ANY_KIND("initialValue", VALUE, ONE)),
  [TYPE] = FIELDS(PLAIN("kind"), PLAIN("entityType")),
  [VALUE] = FIELDS(PLAIN("type"), PLAIN("value"), PLAIN("entityType")),
  [EXPRESSION] = FIELDS(PLAIN("kind"), {"value", VALUE, ONE, "literal"}, {"variableRef", DATA, ONE, "variable"},
                        {"operator", DATA, ONE, "operation"}, {"operands", EXPRESSION, MANY, "operation"},
                        {"name", DATA, ONE, "function"}, {"arguments", EXPRESSION, MANY, "function"}),
  [TEXT_USE] = FIELDS(PLAIN("textRef"), ANY_KIND("bindings", EXPRESSION, MANY)),
  [TEXT] = FIELDS(PLAIN("id"), ANY_KIND("placeholders", SLOT, MANY), ANY_KIND("messages", MESSAGE, MANY)),
  [MESSAGE] = FIELDS(ANY_KIND("segments", SEGMENT, MANY)),
  [SEGMENT] = FIELDS(PLAIN("kind"), {"text", DATA, ONE, "text"}, {"placeholderRef", DATA, ONE, "placeholder"},
                     {"placeholderRef", DATA, ONE, "plural"}, {"forms", SEGMENTS, MANY, "plural"}),
  [ENTITY] = FIELDS(NAMED, PLAIN("key")),
  [ACTION] = FIELDS(NAMED, PLAIN("key"), ANY_KIND("inputs", INPUT, MANY), ANY_KIND("outcomes", OUTCOME, MANY)),
  [INPUT] = FIELDS(NAMED, ANY_KIND("valueType", TYPE, ONE), ANY_KIND("defaultValue", VALUE, ONE)),
  [OUTCOME] = FIELDS(NAMED, ANY_KIND("results", SLOT, MANY)),
  [SLOT] = FIELDS(NAMED, ANY_KIND("valueType", TYPE, ONE)),
};

/* Words that people write for a field, though they are not spelt like it. */
static const struct { const char *written, *meant; } other_words[] = {
  {"if", "condition"}, {"when", "condition"}, {"else", "fallback"}, {"args", "arguments"}, {"lang", "language"},
  {"locale", "language"}, {"speaker", "speakerRef"}, {"character", "speakerRef"}, {"characterRef", "speakerRef"},
  {"value", "initialValue"}, {"initial", "initialValue"}, {"default", "initialValue"}, {"defaultValue", "initialValue"},
  {"default", "defaultValue"}, {"type", "valueType"}, {"bindings", "resultBindings"}, {"results", "resultBindings"},
};
// clang-format on

static bool is_read_in(const tw_node *map, const field *known) {
  const tw_node *kind = tw_child(map, "kind");
  return !known->kind || (kind && tw_is_word(kind->value, known->kind));
}

/* The field of this name that `map` reads, or NULL. */
static const field *find_field(const field *fields, const tw_node *map, tw_text name) {
  for (const field *known = fields; known->name; known++)
    if (tw_text_is(name, known->name) && is_read_in(map, known)) return known;
  return NULL;
}

/* Only a field that the map lacks can have been meant. */
static const char *advice_on(tw_story *story, const field *fields, const tw_node *map, tw_text name) {
  for (size_t index = 0; index < TW_COUNT(other_words); index++) {
    const char *meant = other_words[index].meant;
    if (tw_text_is(name, other_words[index].written) && find_field(fields, map, tw_text_of(meant)) &&
        !tw_child(map, meant))
      return tw_arena_print(story->scratch, "; did you mean \"%s\"?", meant).bytes;
  }
  tw_suggestion nearest = tw_suggestion_for(name);
  for (const field *known = fields; known->name; known++) {
    bool has_id_as_key = map->key.length && strcmp(known->name, "id") == 0;
    if (is_read_in(map, known) && !tw_child(map, known->name) && !has_id_as_key)
      tw_suggestion_offer(&nearest, tw_text_of(known->name));
  }
  return nearest.advice[0] ? tw_arena_copy(story->scratch, tw_text_of(nearest.advice)).bytes : NULL;
}

static bool belongs_to(const field *fields, tw_text name) {
  for (const field *known = fields; known->name; known++)
    if (tw_text_is(name, known->name)) return true;
  return false;
}

/* A node is also warned of what only another kind of node, or an option, reads: a `condition` on a line, say. */
static void warn_if_slip(tw_story *story, sort of, const tw_node *map, const tw_node *stray) {
  const tw_node *kind = tw_child(map, "kind");
  const char *advice = advice_on(story, fields_of[of], map, stray->key);
  bool is_misplaced = (of == NODE || of == CONTINUATION) && belongs_to(fields_of[of], stray->key);
  is_misplaced |= of == NODE && belongs_to(fields_of[OPTION], stray->key);
  if (advice)
    tw_warn(story->program, tw_key_position(stray), "\"%.*s\" is ignored%s", TW_SHOW(stray->key), advice);
  else if (is_misplaced && tw_node_is(kind, TW_STRING))
    tw_warn(story->program, tw_key_position(stray), "\"%.*s\" is ignored where the kind is \"%.*s\"",
            TW_SHOW(stray->key), TW_SHOW(kind->written));
}

static void check_map(tw_story *story, sort of, const tw_node *map) {
  TW_EACH_CHILD(segment, of == SEGMENTS ? map : NULL) check_map(story, SEGMENT, segment);
  if (!fields_of[of] || !tw_node_is(map, TW_MAP)) return;
  TW_EACH_CHILD(child, map) {
    const field *known = find_field(fields_of[of], map, child->key);
    if (!known && child->value.type != TW_NULL) warn_if_slip(story, of, map, child);
    if (!known) continue;
    if (known->count == ONE) check_map(story, known->holds, child);
    TW_EACH_CHILD(member, known->count == MANY ? child : NULL) check_map(story, known->holds, member);
  }
}

void tw_warn_of_story_slips(tw_story *story) { check_map(story, STORY, story->root); }
