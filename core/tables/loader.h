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

/* `node` is the sequence of entries, or the map that holds them. */
void tw_load_list(tw_loader *loader, tw_list *list, const tw_node *node, bool is_root);

/* Runs once every list is loaded and every generator is named. */
void tw_load_generator(tw_loader *loader, tw_generator *generator, const tw_node *node, bool is_root);

/* The map of credit keys that `node` has, or NULL. */
const tw_value *tw_load_credit(tw_loader *loader, const tw_node *node);

/* 1 when `node` has none. The format refuses even 2.0. */
uint64_t tw_load_weight(tw_context *context, const tw_node *node);

/* Notes that a template may call it. It accepts NULL. */
void tw_link_extension(tw_loader *loader, const tw_extension *extension);

#endif
