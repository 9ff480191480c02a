#include "base/log.h"

#include <inttypes.h>

static tw_value log_event(tw_arena *arena, const char *plugin, tw_position position, tw_text text) {
  tw_pairs fields = {0};
  tw_put(arena, &fields, "kind", tw_word("log"));
  tw_put(arena, &fields, "text", tw_value_copy(arena, tw_string(text)));
  if (plugin) tw_put(arena, &fields, "plugin", tw_value_copy(arena, tw_word(plugin)));
  if (position.source) tw_put(arena, &fields, "file", tw_value_copy(arena, tw_word(position.source->path)));
  if (position.line) tw_put(arena, &fields, "line", tw_integer(position.line));
  return tw_pairs_value(fields);
}

void tw_add_to_log(tw_print_log *log, const char *plugin, tw_position position, tw_text text) {
  if (tw_log_is_full(log))
    log->dropped++;
  else
    TW_APPEND(&log->arena, log->entries, tw_value, log_event(&log->arena, plugin, position, text));
}

tw_value tw_take_from_log(tw_print_log *log, tw_arena *arena) {
  if (log->dropped && log->taken + 1 == log->entries.count) {
    tw_text notice = tw_arena_print(arena, "%" PRIu64 " more were printed before the log was read", log->dropped);
    TW_APPEND(&log->arena, log->entries, tw_value, log_event(&log->arena, NULL, TW_NOWHERE, notice));
    log->dropped = 0;
  }
  tw_value entry = tw_value_copy(arena, log->entries.items[log->taken]);
  if (++log->taken < log->entries.count) return entry;
  tw_arena_reset(&log->arena);
  *log = (tw_print_log){.arena = log->arena};
  return entry;
}
