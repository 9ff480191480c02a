/* Checks on the shape of a document. Each raises an InvalidDefinition at the node to blame. */
#ifndef TW_DOCUMENT_SHAPE_H
#define TW_DOCUMENT_SHAPE_H

#include "document/document.h"

_Noreturn void tw_reject(tw_context *context, const tw_node *node, const char *format, ...) TW_PRINTF(3, 4);

/* Raises an UnknownName for the `what` called `name`, with the nearest of `known`. */
_Noreturn void tw_reject_unknown(tw_context *context, tw_position position, const char *what, tw_text name,
                                 const tw_names *known);

/* The child under `key`, or NULL when it is absent or null, or `map` is NULL or no map. */
const tw_node *tw_child(const tw_node *map, const char *key);
const tw_node *tw_required(tw_context *context, const tw_node *map, const char *key);

/* Returns `node`, which may be NULL, once it is known to be of `type`. An empty sequence passes for a map, since Lua
 * cannot tell them apart. */
const tw_node *tw_expect(tw_context *context, const tw_node *node, tw_type type);

static inline const tw_node *tw_child_of_type(tw_context *context, const tw_node *map, const char *key, tw_type type) {
  return tw_expect(context, tw_child(map, key), type);
}

/* The same, but one of another type is complained of and taken for absent, so that it hides no other fault. */
const tw_node *tw_try_child(tw_context *context, const tw_node *map, const char *key, tw_type type);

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
