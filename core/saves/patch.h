/* The difference between two plain values. A patch is [value] to put that in place, [] to remove what is there, or a
 * map of patches for the parts of a collection, by key or by index. */
#ifndef TW_SAVES_PATCH_H
#define TW_SAVES_PATCH_H

#include "base/value.h"

static inline tw_text tw_key_at(tw_value map, uint32_t index) { return tw_string_text(map.as.pairs[index].key); }

/* The patch that makes `to` of `from`, which are maps. The order of keys does not count. It borrows from `to`. */
tw_value tw_diff(tw_arena *arena, tw_value from, tw_value to);

/* A null patch changes nothing. One that does not fit its value gives some value all the same. */
tw_value tw_patch(tw_arena *arena, tw_value value, tw_value patch);

/* A copy of a map in which `key` has this value, or is absent if that is null. */
tw_value tw_replace_field(tw_arena *arena, tw_value map, const char *key, tw_value value);

/* A copy of a map without the keys of a list that ends with NULL. */
tw_value tw_without_fields(tw_arena *arena, tw_value map, const char *const *keys);

#endif
