/* Finds a key for each thing that a draw can come to, so that a proof can try them all. */
#ifndef TW_BATCH_ENUMERATION_H
#define TW_BATCH_ENUMERATION_H

#include "batch/batch.h"
#include "tables/result_parts.h"

typedef struct tw_draw_keys {
  TW_VECTOR(uint64_t) keys; /* values for a batch's `key`, in rising order from 0; there is at least one */
  bool is_complete;         /* if not, they are a sample */
  uint64_t work;            /* what finding them took, of which one unit is about a pick */
} tw_draw_keys;

/* One key for each outcome of a batch of one result. Outcomes differ if the reader can tell their results apart, if
 * they leave the generator's memory in different states, or if they fail with different errors.
 *
 * What is not read cannot tell outcomes apart, but it can fail. Such failures are looked for by trying each
 * alternative of each decision once, and in a sample, so one that takes a rare combination may be missed.
 *
 * The keys are in `arena`. It raises only for lack of memory. */
tw_draw_keys tw_enumerate_draw(tw_arena *arena, const tw_limits *limits, const tw_batch *batch,
                               const tw_result_reader *reader);

#endif
