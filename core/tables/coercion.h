/* How templates turn one type into another, and compare them. The rules are those of Twig on PHP 8, for which files of
 * this format are written. A value that will not convert raises a GenerationFailed. */
#ifndef TW_TABLES_COERCION_H
#define TW_TABLES_COERCION_H

#include "tables/catalog.h"

/* Raises a GenerationFailed with no place; the draw adds that of the term it was at. */
_Noreturn void tw_generation_failed(tw_arena *arena, const char *format, ...) TW_PRINTF(2, 3);

static inline tw_value tw_entry_value(const tw_entry *entry) {
  return (tw_value){.type = TW_ENTRY, .as.internal = entry};
}

static inline const tw_entry *tw_as_entry(tw_value value) { return value.as.internal; }

/* Left out, or null. */
static inline bool tw_is_absent(tw_value value) { return value.type == TW_UNDEFINED || value.type == TW_NULL; }

tw_text tw_to_text(tw_arena *arena, tw_value value);

/* Like tw_to_text, but null fails too. `user` names what wanted the text. */
tw_text tw_require_text(tw_arena *arena, tw_value value, const char *user);

tw_value tw_to_number(tw_arena *arena, tw_value value);
int64_t tw_to_integer(tw_arena *arena, tw_value value);

/* Whether a key is an integer as plainly written, and which. */
bool tw_key_is_integer(tw_value key, int64_t *integer);

/* A map being made. Empty when zeroed. */
typedef struct tw_hash {
  tw_pairs pairs;
  tw_names keys; /* in the same order, once there are too many to search */
} tw_hash;

/* Adds a pair, or replaces the value under its key. */
void tw_hash_set(tw_arena *arena, tw_hash *hash, tw_value key, tw_value value);

enum { TW_LONG_WALK = 4096 };

/* A short template can double a value and then search it in a loop. To bound that, a long walk counts against the
 * arena's memory limit: one byte for every eight items or bytes walked. */
void tw_charge_walk(tw_arena *arena, size_t length);

bool tw_is_truthy(tw_value value);
bool tw_is_empty(tw_value value);

/* Below, at or above 0. Values that cannot be ordered give 1. */
int tw_compare_loosely(tw_arena *arena, tw_value left, tw_value right);

/* What is under `key` in a collection or an entry, else undefined. Only a dot reaches an entry's weight. */
tw_value tw_look_up(tw_arena *arena, tw_value subject, tw_value key, bool dotted);

/* For plugins, which see only plain data: entries become their text. */
tw_value tw_to_plain(tw_arena *arena, tw_value value);

/* A grammar attribute such as `gender`: the entry's field, else the first value of its tag. Null if it has neither, or
 * is no entry. */
tw_value tw_attribute(tw_value subject, const char *name);

#endif
