/* What plugins print. It is no part of any game's state, so nothing rolls it back and no save holds it. */
#ifndef TW_BASE_LOG_H
#define TW_BASE_LOG_H

#include "diagnostics/diagnostic.h"

/* Once this many are waiting for the host, further ones are only counted. */
enum { TW_MOST_LOG_ENTRIES = 10000 };

typedef struct tw_print_log {
  tw_arena arena;
  tw_items entries; /* `log` events */
  uint32_t taken;   /* how many of those the host has had */
  uint64_t dropped;
} tw_print_log;

static inline bool tw_log_is_full(const tw_print_log *log) { return log->entries.count >= TW_MOST_LOG_ENTRIES; }

void tw_add_to_log(tw_print_log *log, const char *plugin, tw_position position, tw_text text);

/* The oldest entry, copied to `arena`. The log must have one. */
tw_value tw_take_from_log(tw_print_log *log, tw_arena *arena);

#endif
