/* What the compilers note about content for the tools that check, draw and edit it: where each name is defined, where
 * it is used, and how stories flow. They note it as they go, so content with errors has an index too.
 *
 * Only an inspection makes one. Otherwise `context->index` is NULL, and these functions do nothing and give NULL.
 * docs/index.md has the kinds of entry and their fields. */
#ifndef TW_INDEX_INDEX_H
#define TW_INDEX_INDEX_H

#include "document/document.h"

typedef struct tw_index_entry {
  tw_arena *arena;
  uint32_t number; /* its place in its list, from 1: other entries refer to it by this */
  tw_pairs fields;
} tw_index_entry;

typedef TW_VECTOR(tw_index_entry *) tw_index_entries;

typedef struct tw_index {
  tw_arena *arena;
  bool has_documents; /* the inspection also gives what files say in full, as trees */
  tw_index_entries definitions, uses, steps;
} tw_index;

tw_index_entry *tw_index_definition(tw_context *context, const char *kind, tw_text name, tw_position position);

/* `role` is what the use does to the thing, such as "reads" or "sets". `name` is empty if it is computed during play.
 */
tw_index_entry *tw_index_use(tw_context *context, const char *kind, tw_text name, const char *role,
                             tw_position position);

/* A step in the flow of a story. Its `onward` field holds the numbers of the steps that can follow it. */
tw_index_entry *tw_index_step(tw_context *context, tw_position position);

/* Each adds a field to an entry, which may be NULL. The value is copied. Null and empty text add nothing. */
void tw_entry_set(tw_index_entry *entry, const char *key, tw_value value);
void tw_entry_mark(tw_index_entry *entry, const char *key, bool holds);
void tw_entry_set_text(tw_index_entry *entry, const char *key, tw_text text);
void tw_entry_link(tw_index_entry *entry, const char *key, const tw_index_entry *other);

/* Defines an `ignore` for each entry of the `lint.ignore` of a game, a story or a manifest. */
void tw_index_ignored(tw_context *context, const tw_node *root, const tw_index_entry *within);

/* Adds the sequences `definitions`, `uses` and `steps`. */
void tw_put_index(const tw_index *index, tw_pairs *fields);

#endif
