/* Copies of generators that make only what a reader needs, and so make fewer decisions. */
#ifndef TW_TABLES_PRUNING_H
#define TW_TABLES_PRUNING_H

#include "tables/catalog.h"
#include "tables/result_parts.h"

typedef struct tw_pruned {
  const tw_generator *generator; /* the original, if all of it is needed */
  bool has_partial_lists;        /* so a loose walk differs from an exact one */
} tw_pruned;

/* In the copy, whatever is not read, and feeds nothing that is, gives empty text. A memory is always kept. The copy is
 * in the arena of `result`, and is only for a walk, since it uses a stream differently from the original. */
tw_pruned tw_prune_generator(const tw_generator *generator, tw_result_part *result);

#endif
