/* JSON and YAML as one tree, in which each value and each key knows its span in the file. */
#ifndef TW_DOCUMENT_DOCUMENT_H
#define TW_DOCUMENT_DOCUMENT_H

#include "base/context.h"
#include "base/names.h"
#include "base/value.h"

typedef struct tw_node {
  tw_value value;       /* a scalar, or the type and length of a collection */
  tw_text written;      /* a scalar as it was typed: 1.50 keeps its zero */
  tw_position position; /* with its quotes or brackets */
  tw_text key;          /* within a map */
  uint32_t key_line, key_column, key_end_line, key_end_column;
  const struct tw_node *children;
  /* 0, or its number from 1 in its list before a plugin changed that. Texts and counts that have no id go by it. */
  uint32_t member;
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

/* From 0. */
static inline uint32_t tw_member_number(const tw_node *parent, const tw_node *child) {
  return child->member ? child->member - 1 : (uint32_t)(child - parent->children);
}

static inline bool tw_node_is(const tw_node *node, tw_type type) { return node && node->value.type == type; }

static inline tw_position tw_key_position(const tw_node *node) {
  if (!node->key_line) return node->position;
  return (tw_position){node->position.source, node->key_line, node->key_column, node->key_end_line,
                       node->key_end_column};
}

static inline void tw_set_key(tw_node *node, tw_text key, tw_position position) {
  node->key = key;
  node->key_line = position.line;
  node->key_column = position.column;
  node->key_end_line = position.end_line;
  node->key_end_column = position.end_column;
}

/* Texts go to `keep`, since compiled content points at them. The nodes go to `scratch`. */
typedef struct tw_document_memory {
  tw_arena *keep, *scratch;
} tw_document_memory;

const tw_node *tw_parse_json(const tw_source *source, tw_document_memory memory);
const tw_node *tw_parse_yaml(const tw_source *source, tw_document_memory memory);

/* JSON if the path ends in .json, else YAML. */
const tw_node *tw_parse_document(const tw_source *source, tw_document_memory memory);

/* What the two readers say alike. */
#define TW_FILE_EMPTY TW_FAULT("file-empty", "the file is empty", "fill it in, or remove it")
#define TW_TOO_DEEP TW_FAULT("nesting-too-deep", "the document nests more than {most:%d} deep", "flatten it")
#define TW_MEND_SYNTAX "mend the syntax here or just before; the rest of this file is checked once it parses"

/* Raises if two children of `map` have one key. */
void tw_refuse_duplicate_keys(tw_arena *scratch, const tw_node *map);

/* A tree over plain data, all of it at `position`, and the way back. Both share the texts. */
const tw_node *tw_node_of_value(tw_arena *arena, tw_value value, tw_position position);
tw_value tw_node_to_value(tw_arena *arena, const tw_node *node);

/* A hash of what a tree says, whatever the order of its keys; 0 for NULL. Saves hold these, so it can never change. */
uint64_t tw_hash_node(const tw_node *node);

/* The same as a trait. */
uint32_t tw_trait_of_node(const tw_node *node);

/* How far a search of one scalar has come, so that the next can go on from there. It begins zeroed. */
typedef struct tw_span_search {
  size_t at, cursor; /* in its text, and in its source */
  tw_position place;
} tw_span_search;

/* Where bytes `from` to `to` of a string scalar's `text` were typed, allowing for quotes, escapes and folded lines. It
 * searches the file for the scalar's line, so it is only for diagnostics and the index. */
tw_position tw_span_within(tw_position scalar, tw_text text, size_t from, size_t to, tw_span_search *search);

#endif
