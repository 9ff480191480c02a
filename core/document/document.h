/* JSON and YAML as one tree that knows file, line and column. */
#ifndef TW_DOCUMENT_DOCUMENT_H
#define TW_DOCUMENT_DOCUMENT_H

#include "base/context.h"
#include "base/names.h"
#include "base/value.h"

typedef struct tw_node {
  tw_value value;  /* a scalar, or the type and length of a collection */
  tw_text written; /* a scalar as it was typed: 1.50 keeps its zero */
  tw_position position;
  tw_text key; /* within a map */
  uint32_t key_line, key_column;
  const struct tw_node *children;
} tw_node;

/* Visits nothing when `parent` is NULL or a scalar. */
#define TW_EACH_CHILD(child, parent)                                                                                   \
  for (const tw_node *child##_parent = (parent), *child = tw_node_next(child##_parent, NULL); child;                   \
       child = tw_node_next(child##_parent, child))

static inline uint32_t tw_node_count(const tw_node *node) {
  return node && tw_is_collection(node->value) ? node->value.length : 0;
}

static inline const tw_node *tw_node_next(const tw_node *parent, const tw_node *child) {
  if (!tw_node_count(parent)) return NULL;
  child = child ? child + 1 : parent->children;
  return child < parent->children + parent->value.length ? child : NULL;
}

static inline bool tw_node_is(const tw_node *node, tw_type type) { return node && node->value.type == type; }

static inline tw_position tw_key_position(const tw_node *node) {
  return node->key_line ? tw_place_at(node->position.source, node->key_line, node->key_column) : node->position;
}

/* Texts go to `keep`, since compiled content points at them. The nodes go to `scratch`. */
typedef struct tw_document_memory {
  tw_arena *keep, *scratch;
} tw_document_memory;

const tw_node *tw_parse_json(const tw_source *source, tw_document_memory memory);
const tw_node *tw_parse_yaml(const tw_source *source, tw_document_memory memory);

/* JSON if the path ends in .json, else YAML. */
const tw_node *tw_parse_document(const tw_source *source, tw_document_memory memory);

/* Raises if two children of `map` have one key. */
void tw_refuse_duplicate_keys(tw_arena *scratch, const tw_node *map);

/* A tree over plain data, all of it at `position`, and the way back. Both share the texts. */
const tw_node *tw_node_of_value(tw_arena *arena, tw_value value, tw_position position);
tw_value tw_node_to_value(tw_arena *arena, const tw_node *node);

/* Where byte `offset` of a string scalar was typed, quotes, escapes and folded lines allowed for. For errors only. */
tw_position tw_position_within(tw_position scalar, tw_text text, size_t offset);

#endif
