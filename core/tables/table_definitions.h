/* The first step of loading tables: finding each list and generator in the files, and which one a name stands for. */
#ifndef TW_TABLES_TABLE_DEFINITIONS_H
#define TW_TABLES_TABLE_DEFINITIONS_H

#include "format/format.h"
#include "tables/table_index.h"

typedef struct tw_table_definition {
  tw_list *list; /* one of these two */
  tw_generator *generator;
  const tw_node *node;
  const tw_type_spec *type; /* which `node` has yet to be validated against */
  bool is_hidden;           /* by another of its name, so it is loaded only for the index */
  tw_index_entry *noted;
} tw_table_definition;

typedef struct tw_amendment {
  tw_text name;
  tw_position position;
  const tw_node *node;
  bool is_list;
} tw_amendment;

typedef struct tw_table_loading {
  tw_loader loader;
  TW_VECTOR(tw_table_definition) definitions;
  TW_VECTOR(tw_amendment) amendments;
  bool changes_older;
  uint32_t outranking_lists, outranking_generators; /* how many names came from earlier ranks */
} tw_table_loading;

/* Fills `load->definitions`, with their amendments applied, and gives their names to the catalog. */
void tw_declare_tables(tw_table_loading *load, const tw_paths *ranks, size_t rank_count);

const tw_node *tw_validate_table(tw_loader *loader, const tw_node *node, const tw_type_spec *type);

#endif
