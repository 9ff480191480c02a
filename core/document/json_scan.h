/* Validates JSON strictly and records where each key and value begins. cJSON does neither. */
#ifndef TW_DOCUMENT_JSON_SCAN_H
#define TW_DOCUMENT_JSON_SCAN_H

#include "base/context.h"

typedef struct tw_json_token {
  uint32_t offset, length; /* `length` is set for numbers and words only */
  uint32_t line, column;
  bool may_compose; /* a string with an escape that may be an accent */
} tw_json_token;

/* One token for each key and each value, in the order written. */
const tw_json_token *tw_scan_json(const tw_source *source, tw_arena *scratch);

#endif
