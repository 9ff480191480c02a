/* Results as text, JSON, JSON Lines or CSV, sent to a sink as they are drawn. */
#ifndef TW_BATCH_WRITER_H
#define TW_BATCH_WRITER_H

#include "base/buffer.h"
#include "base/number.h"
#include "batch/worker_pool.h"

/* A draw's summary: every field but `results`, which goes after the first when it is given. */
tw_value tw_summarise_draw(tw_arena *arena, const tw_batch *batch, tw_text seed, const tw_batch_outcome *outcome,
                           tw_value results);

typedef struct tw_write_request {
  tw_batch batch;
  tw_text seed;
  tw_output output;
  tw_batch_options options; /* `jobs` is at least 1 */
  tw_plugin_copier copier;
} tw_write_request;

/* Draws, writes, and returns the summary. */
tw_value tw_write_batch(tw_drawer *drawer, tw_arena *arena, const tw_write_request *request);

/* A number or a boolean as JSON spells it, in `digits`. A string is itself, and anything else is empty. */
tw_text tw_scalar_text(tw_value value, tw_digits *digits);

static inline bool tw_takes_several_lines(tw_value value) {
  if (value.type != TW_STRING) return tw_is_collection(value);
  return value.hints & TW_HINT_SPACED && memchr(value.as.bytes, '\n', value.length);
}

/* text_writer.c: one result for a person to read, ending in a newline. It may reset `scratch`. */
void tw_write_readably(tw_buffer *out, tw_arena *scratch, tw_value result);

/* The columns of CSV are a tree, in which every place that any result fills has a leaf. */
typedef struct tw_columns {
  tw_names children;
} tw_columns;

/* rows.c. The second is for such a generator's latest result, and gives a sequence that lasts until the next call.
 * With `numbers_rows`, each row begins with the result's position. */
bool tw_has_several_rows(const tw_generator *generator);
tw_value tw_rows_of(tw_drawer *drawer, tw_value result, bool numbers_rows);

/* csv_writer.c. The first gives the columns of the whole batch. */
tw_columns tw_find_columns(tw_drawer *drawer, tw_arena *arena, const tw_batch *batch, bool numbers_rows);
bool tw_shape_varies(tw_arena *arena, const tw_generator *generator);

/* Adds the columns of the drawer's latest result, which `generator` gave. */
void tw_columns_include(tw_arena *arena, tw_columns *columns, tw_drawer *drawer, const tw_generator *generator,
                        tw_value result, bool numbers_rows);

void tw_write_csv_header(tw_buffer *out, tw_arena *scratch, const tw_columns *columns, char delimiter);
void tw_write_csv_row(tw_buffer *out, const tw_columns *columns, tw_value result, char delimiter);

#endif
