/* A hash table keyed by address. It holds what a proof knows of the parts of a program, which it may not write to, and
 * of the places of a state. It is looked up at each read of the state, so it is leaner than tw_names. */
#ifndef TW_PROVE_ADDRESS_MAP_H
#define TW_PROVE_ADDRESS_MAP_H

#include "base/arena.h"
#include "base/random.h"

typedef struct tw_address_entry {
  const void *address;
  void *item;
} tw_address_entry;

/* Empty when zeroed. */
typedef struct tw_address_map {
  tw_address_entry *entries;
  uint32_t count, capacity;
} tw_address_map;

/* The entry that has `address`, or the free one where it belongs. */
static inline tw_address_entry *tw_address_probe(const tw_address_map *map, const void *address) {
  uint32_t mask = map->capacity - 1, at = (uint32_t)((uintptr_t)address * TW_RANDOM_STRIDE >> 32) & mask;
  while (map->entries[at].address && map->entries[at].address != address) at = (at + 1) & mask;
  return &map->entries[at];
}

static inline bool tw_address_has(const tw_address_map *map, const void *address) {
  return map->count && tw_address_probe(map, address)->address;
}

/* The item under `address`, or NULL. */
static inline void *tw_address_get(const tw_address_map *map, const void *address) {
  return map->count ? tw_address_probe(map, address)->item : NULL;
}

/* The entry of `address`, added with a NULL item if it is new. It stays in place until the next call. */
static inline tw_address_entry *tw_address_add(tw_arena *arena, tw_address_map *map, const void *address) {
  if (map->count * 2 >= map->capacity) {
    tw_address_map wider = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 64};
    wider.entries = TW_NEW_ARRAY(arena, tw_address_entry, wider.capacity);
    for (uint32_t at = 0; at < map->capacity; at++)
      if (map->entries[at].address) *tw_address_probe(&wider, map->entries[at].address) = map->entries[at];
    *map = wider;
  }
  tw_address_entry *entry = tw_address_probe(map, address);
  if (!entry->address) map->count++;
  entry->address = address;
  return entry;
}

#endif
