/* What the parts of loading a catalog share. */
#ifndef TW_TABLES_LOADER_H
#define TW_TABLES_LOADER_H

#include "document/shape.h"
#include "tables/catalog.h"

typedef struct tw_table_index tw_table_index;

typedef struct tw_loader {
  tw_context *context;
  const tw_catalog_setting *setting;
  tw_catalog *catalog;
  tw_arena *arena; /* the catalog's */
  tw_arena scratch;
  tw_arena trees;   /* one template's syntax tree at a time */
  bool missed_file; /* its names are unknown, so saying that a name is unknown would mislead */
  /* For an inspection; otherwise NULL. See table_index.h. */
  tw_table_index *index;
  struct tw_index_entry *noted_generator; /* the one being compiled, if its uses are to be noted */
  bool skipped_template;                  /* a template of that generator did not parse */
  bool mentions_tags;                     /* one of them may read an entry's tags */
} tw_loader;

/* The text of a name, which YAML reads as an integer if it is all digits. */
static inline tw_text tw_table_name(const tw_node *node) {
  return tw_node_is(node, TW_INTEGER) ? node->written : tw_string_text(node->value);
}

/* If so, a rule that joins several children cannot be checked. */
static inline bool tw_has_faulty_child(const tw_node *node) {
  TW_EACH_CHILD(child, node) {
    if (tw_is_faulty(child)) return true;
  }
  return false;
}

#endif
