/* The methods that tw_invoke calls, and the checking of what they are given. */
#ifndef TW_ENGINE_METHODS_H
#define TW_ENGINE_METHODS_H

#include "engine/engine.h"

/* What a parameter or an option accepts: a bit for each tw_type, and then some that narrow those. */
enum {
  OPTIONAL = 1 << TW_NULL,
  BOOLEAN = 1 << TW_BOOLEAN,
  INTEGER = 1 << TW_INTEGER,
  NUMBER = INTEGER | 1 << TW_NUMBER,
  STRING = 1 << TW_STRING,
  TABLE = 1 << TW_SEQUENCE | 1 << TW_MAP,
  BYTES = STRING | 1 << (TW_MAP + 1),  /* a string that may hold a NUL */
  WHOLE = NUMBER | 1 << (TW_MAP + 2),  /* a whole number, however large */
  STRINGS = TABLE | 1 << (TW_MAP + 3), /* a list of strings */
};

/* NULL if the value is accepted; else what it must be, such as "a string". */
const char *tw_expectation_unmet(tw_value given, int accepts);

/* NULL for a value that is not a string. */
static inline const char *tw_text_or_null(tw_value value) { return value.type == TW_STRING ? value.as.bytes : NULL; }

/* option_methods.c: those that take a map of options. */
tw_status tw_invoke_new(tw_host_call *call);
tw_status tw_invoke_load_tables(tw_host_call *call);
tw_status tw_invoke_draw(tw_host_call *call);
tw_status tw_invoke_write(tw_host_call *call);
tw_status tw_invoke_prove(tw_host_call *call);
tw_status tw_invoke_play(tw_host_call *call);
tw_status tw_invoke_load_save(tw_host_call *call);
tw_status tw_invoke_start(tw_host_call *call);
tw_status tw_invoke_game_draw(tw_host_call *call);

/* module_methods.c: those that need no engine but for their memory. Each may raise. `language` may be NULL. */
tw_value tw_recognise_save(tw_arena *arena, tw_text bytes);
tw_value tw_split_characters(tw_arena *arena, tw_text text);
tw_value tw_recognise_dice(tw_arena *arena, const char *formula);
tw_value tw_describe_odds(tw_arena *arena, const char *formula, tw_value ceiling);
tw_value tw_describe_shipped_tables(tw_arena *arena);
const char *tw_shipped_tables_folder(tw_arena *arena, const char *language);
const char *tw_shipped_table_path(tw_arena *arena, const char *name, const char *language);

#endif
