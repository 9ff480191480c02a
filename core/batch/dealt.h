/* The results that a chain of unique draws has dealt. A draw reports them as one text, so that the draw which resumes
 * it can leave them out, even if the table or the state has changed in between. */
#ifndef TW_TABLES_DEALT_H
#define TW_TABLES_DEALT_H

#include "base/names.h"
#include "base/value.h"

/* Empty when zeroed. */
typedef struct tw_dealt {
  tw_names fingerprints; /* each in hexadecimal */
} tw_dealt;

/* A hash that a result keeps on its way through JSON and Lua. Files hold these, so it can never change. */
uint64_t tw_result_fingerprint(tw_arena *scratch, tw_value result);

/* False if it was there already. */
bool tw_dealt_add(tw_arena *arena, tw_dealt *dealt, uint64_t fingerprint);

/* The `dealt` of a draw's summary, and the way back, which raises if `text` is no such thing. */
tw_value tw_dealt_text(tw_arena *arena, const tw_dealt *dealt);
tw_dealt tw_read_dealt(tw_arena *arena, tw_value text);

#endif
