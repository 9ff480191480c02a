/* Reading the fields of a document. A file format is validated first (format/format.h), and then read plainly. The
 * checks here are for what has no table of fields, such as a save: each raises an InvalidDefinition at the node. */
#ifndef TW_DOCUMENT_SHAPE_H
#define TW_DOCUMENT_SHAPE_H

#include "document/document.h"
#include <inttypes.h>

/* The faults that these checks share with the validator, each with its arguments. A message begins with the node's key
 * in quotes, or with "this" if it has none. */
// clang-format off
#define TW_SUBJECT "%s{key:%.*s}%s"
#define TW_SUBJECT_OF(node) (node)->key.length ? "\"" : "this", TW_SHOW((node)->key), (node)->key.length ? "\"" : ""
#define TW_TYPE_FAULT(node, wanted) \
  (wanted) == TW_STRING && !tw_is_collection((node)->value) && (node)->value.type != TW_NULL \
    ? TW_FAULT("type-wrong", TW_SUBJECT " must be {expected:%s}, not {found:%s}; put it in quotes", "put it in quotes") \
    : TW_FAULT("type-wrong", TW_SUBJECT " must be {expected:%s}, not {found:%s}", "make it {expected}"), \
  TW_SUBJECT_OF(node), tw_type_name(wanted), tw_type_name((node)->value.type)
#define TW_MISSING_FAULT(key) TW_FAULT("key-missing", "\"{key:%s}\" is missing", "add \"{key}\""), key
#define TW_MISSPELT_FAULT(wanted, node) \
  TW_FAULT("key-missing", "\"{key:%s}\" is missing, but there is \"{found:%.*s}\"{meant:%s}", ""), \
  wanted, TW_SHOW((node)->key), wanted
#define TW_KEY_FAULT(key, meant) \
  TW_FAULT("key-unknown", "unknown key \"{key:%.*s}\"{meant:%s}", "remove \"{key}\""), TW_SHOW(key), meant
#define TW_WORD_FAULT(kind, word, meant) TW_FAULT("word-unknown", "unknown {kind:%s} \"{word:%.*s}\"{meant:%s}", \
  "use one that docs/reference lists"), kind, TW_SHOW(word), meant
#define TW_SMALL_FAULT(node, least, found) TW_FAULT("number-too-small", \
  TW_SUBJECT " must be at least {least:%" PRId64 "}, not {found:%" PRId64 "}", "make it at least {least}"), \
  TW_SUBJECT_OF(node), least, found
#define TW_LARGE_FAULT(node, most, found) TW_FAULT("number-too-large", \
  TW_SUBJECT " must be at most {most:%" PRId64 "}, not {found:%" PRId64 "}", "make it at most {most}"), \
  TW_SUBJECT_OF(node), most, found
#define TW_FINITE_FAULT(node) \
  TW_FAULT("number-not-finite", TW_SUBJECT " must be a finite number", "write an ordinary number"), TW_SUBJECT_OF(node)
// clang-format on

/* The marks that the validator leaves in the `hints` of a node's value. format/format.h explains them. */
enum { TW_NODE_REPORTED = 64, TW_NODE_KEEPS_PLACE = 128 };

/* Whether it is faulty, or the remains of a faulty map. */
static inline bool tw_is_reported(const tw_node *node) {
  return (node->value.type == TW_NULL || node->value.type == TW_MAP) && node->value.hints & TW_NODE_REPORTED;
}

static inline bool tw_is_faulty(const tw_node *node) { return tw_node_is(node, TW_NULL) && tw_is_reported(node); }

static inline bool tw_is_present(const tw_node *node) {
  return node->value.type != TW_NULL || node->value.hints & TW_NODE_KEEPS_PLACE;
}

/* `node` itself unless it is faulty. Then it is what is sound of it, or NULL if it was no map. */
static inline const tw_node *tw_remains(const tw_node *node) { return tw_is_faulty(node) ? node->children : node; }

#define TW_EACH_SOUND(child, parent)                                                                                   \
  TW_EACH_CHILD(child, parent)                                                                                         \
    if (!tw_is_faulty(child))

_Noreturn void tw_reject(tw_context *context, const tw_node *node, const char *format, ...) TW_PRINTF(3, 4);

/* Raises an UnknownName for the `what` called `name`, with the nearest of `known`. */
_Noreturn void tw_reject_unknown(tw_context *context, tw_position position, const char *what, tw_text name,
                                 const tw_names *known);

/* The child under `key`, or NULL when it is absent or null, or `map` is NULL or no map. */
const tw_node *tw_child(const tw_node *map, const char *key);

/* The child under `key` even if it is null or faulty. */
const tw_node *tw_any_child(const tw_node *map, const char *key);

/* A child whose key is nearly `key`, or NULL. */
const tw_node *tw_misspelt_child(const tw_node *map, const char *key);

/* These read a field that has been validated, and check nothing. When it is absent they give null, empty text, false or
 * `fallback`. A whole number comes as an integer. */
tw_value tw_get_value(const tw_node *map, const char *key);
tw_text tw_get_text(const tw_node *map, const char *key);
bool tw_get_boolean(const tw_node *map, const char *key);
int64_t tw_get_integer(const tw_node *map, const char *key, int64_t fallback);
double tw_get_number(const tw_node *map, const char *key, double fallback);
int64_t tw_integer_of(const tw_node *node);

const tw_node *tw_required(tw_context *context, const tw_node *map, const char *key);

/* Returns `node`, which may be NULL, once it is known to be of `type`. An empty sequence passes for a map, since Lua
 * cannot tell them apart. */
const tw_node *tw_expect(tw_context *context, const tw_node *node, tw_type type);

static inline const tw_node *tw_child_of_type(tw_context *context, const tw_node *map, const char *key, tw_type type) {
  return tw_expect(context, tw_child(map, key), type);
}

/* `known` ends with NULL. */
void tw_allow_keys(tw_context *context, const tw_node *map, const char *const *known);

tw_text tw_expect_text(tw_context *context, const tw_node *node);
tw_text tw_required_text(tw_context *context, const tw_node *map, const char *key);

/* A string, or null when absent. */
tw_value tw_optional_text(tw_context *context, const tw_node *map, const char *key);

/* The index of the node's text among `words`. */
int tw_expect_word(tw_context *context, const tw_node *node, const char *what, const char *const *words);

int64_t tw_expect_integer(tw_context *context, const tw_node *node, int64_t least, int64_t most);
int64_t tw_optional_integer(tw_context *context, const tw_node *map, const char *key, int64_t least, int64_t most,
                            int64_t fallback);

/* A finite integer or number, in its simplest form. */
tw_value tw_expect_numeric(tw_context *context, const tw_node *node);

/* False when absent. */
bool tw_optional_boolean(tw_context *context, const tw_node *map, const char *key);

/* For a field that holds one thing or a sequence of them: always a sequence. NULL gives an empty one. */
tw_node tw_one_or_many(const tw_node *node);

/* The item of `known` that the node's text names. */
void *tw_expect_name(tw_context *context, const tw_node *node, const char *what, const tw_names *known);

/* Runs `work` on `node`, or on each of its children, and goes on after a fault so that one load reports them all. */
typedef void (*tw_node_work)(void *user, const tw_node *node);
bool tw_check_node(tw_context *context, const tw_node *node, tw_node_work work, void *user);
void tw_check_children(tw_context *context, const tw_node *parent, tw_node_work work, void *user);

#endif
