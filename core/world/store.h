/* A plugin's `storage`: nested tables of plain data, written through the journal. Keys are integers and strings. */
#ifndef TW_WORLD_STORE_H
#define TW_WORLD_STORE_H

#include "world/journal.h"

typedef struct tw_store_slot {
  tw_value key, value; /* `value` is null when the slot holds a table */
  struct tw_store *table;
} tw_store_slot;

/* Empty when zeroed. */
typedef struct tw_store {
  tw_store_slot *slots; /* sorted: integers, then strings */
  struct tw_store *parent;
  int64_t size; /* of its entries, and of all that they hold */
  uint32_t count, capacity;
  uint32_t depth;
  bool removed; /* taken out of its parent; it can still be read until the journal forgets that */
} tw_store;

/* NULL when there is none. With a null key, tw_store_after gives the first slot. */
const tw_store_slot *tw_store_find(const tw_store *store, tw_value key);
const tw_store_slot *tw_store_after(const tw_store *store, tw_value key);

/* How many of the keys 1, 2, 3... are there without a gap. */
uint32_t tw_store_length(const tw_store *store);

/* Copies `value` in, collections as nested tables; null removes the key. Raises if it is not plain data. */
void tw_store_set(tw_journal *journal, tw_store *store, tw_value key, tw_value value);

/* The size of the whole storage that a table is part of, and what a write would add to it. Both depend only on what is
 * stored, so they are the same after an undo and after a load. */
int64_t tw_store_total(const tw_store *store);
int64_t tw_store_growth(const tw_store *store, tw_value key, tw_value value);

/* The form in a save, and back. JSON has no integer keys, so a table that is neither a list nor keyed by strings is
 * {"$pairs": [[key, value], ...]}. */
tw_value tw_store_save(tw_arena *arena, const tw_store *store);
void tw_store_load(tw_journal *journal, tw_store *store, tw_value saved);

#endif
