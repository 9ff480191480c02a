#include "saves/patch.h"

#include "base/names.h"
#include "base/number.h"

/* Finds the keys of one map. They mostly come in its own order, so it first tries the one after the last found. */
typedef struct finder {
  tw_arena *arena;
  tw_value map;
  uint32_t next;
  tw_names index; /* made for a large map, when a key is first out of order */
} finder;

enum { LARGE_MAP = 24 };

/* The index of the pair, or TW_NONE. */
static uint32_t find(finder *in, tw_text key) {
  uint32_t count = in->map.length;
  if (!count) return TW_NONE;
  if (in->next < count && tw_text_equal(tw_key_at(in->map, in->next), key)) return in->next++;
  if (count >= LARGE_MAP && !in->index.count) {
    in->index = tw_names_with_room(in->arena, count);
    for (uint32_t index = 0; index < count; index++)
      tw_names_put(in->arena, &in->index, tw_key_at(in->map, index), (void *)&in->map.as.pairs[index].value);
  }
  const tw_value *found = count >= LARGE_MAP ? tw_names_get(&in->index, key) : tw_map_find(in->map, key);
  if (!found) return TW_NONE;
  in->next = (uint32_t)(found - &in->map.as.pairs->value) / 2 + 1;
  return in->next - 1;
}

static tw_value replacement(tw_arena *arena, tw_value value) {
  return tw_sequence(memcpy(tw_arena_take(arena, sizeof value), &value, sizeof value), 1);
}

static tw_value difference(tw_arena *arena, tw_value from, tw_value to);

static void add_part(tw_arena *arena, tw_pairs *parts, tw_text key, tw_value patch) {
  if (patch.type != TW_NULL) tw_pairs_add(arena, parts, key, patch);
}

static tw_pairs diff_maps(tw_arena *arena, tw_value from, tw_value to) {
  tw_pairs parts = {0};
  finder in_from = {arena, from, .next = 0}, in_to = {arena, to, .next = 0};
  uint32_t shared = 0;
  for (uint32_t index = 0; index < to.length; index++) {
    tw_value value = to.as.pairs[index].value;
    uint32_t old = find(&in_from, tw_key_at(to, index));
    shared += old != TW_NONE;
    add_part(arena, &parts, tw_key_at(to, index),
             old == TW_NONE ? replacement(arena, value) : difference(arena, from.as.pairs[old].value, value));
  }
  for (uint32_t index = 0; shared < from.length && index < from.length; index++)
    if (find(&in_to, tw_key_at(from, index)) == TW_NONE)
      add_part(arena, &parts, tw_key_at(from, index), tw_sequence(NULL, 0));
  if (parts.count > 1) tw_pairs_sort(&parts);
  return parts;
}

static tw_pairs diff_sequences(tw_arena *arena, tw_value from, tw_value to) {
  tw_pairs parts = {0};
  for (uint32_t index = 0; index < from.length || index < to.length; index++) {
    tw_value patch = index >= to.length     ? tw_sequence(NULL, 0)
                     : index >= from.length ? replacement(arena, to.as.items[index])
                                            : difference(arena, from.as.items[index], to.as.items[index]);
    if (patch.type == TW_NULL) continue;
    tw_digits digits = tw_format_integer(index);
    tw_pairs_add(arena, &parts, tw_arena_copy(arena, tw_digits_text(&digits)), patch);
  }
  return parts;
}

/* Null if there is none. */
static tw_value difference(tw_arena *arena, tw_value from, tw_value to) {
  /* A patched value shares the parts that its patch left alone. */
  if (tw_is_collection(to) && from.type == to.type && from.length == to.length &&
      (!to.length || from.as.items == to.as.items))
    return tw_null();
  if (from.type != to.type || !tw_is_collection(to))
    return tw_value_identical(from, to) ? tw_null() : replacement(arena, to);
  tw_pairs parts = to.type == TW_MAP ? diff_maps(arena, from, to) : diff_sequences(arena, from, to);
  if (!parts.count) return tw_null();
  bool is_mostly_new =
      to.type == TW_SEQUENCE && to.length && !tw_is_collection(to.as.items[0]) && parts.count * 2 > to.length;
  return is_mostly_new ? replacement(arena, to) : tw_pairs_value(parts);
}

tw_value tw_diff(tw_arena *arena, tw_value from, tw_value to) { return tw_pairs_value(diff_maps(arena, from, to)); }

static bool removes(tw_value patch) { return patch.type == TW_SEQUENCE && !patch.length; }

static tw_value patch_map(tw_arena *arena, tw_value map, tw_value patch) {
  tw_pairs pairs = {0};
  TW_RESERVE(arena, pairs, map.length + patch.length);
  finder in_patch = {arena, patch, .next = 0};
  bool *is_used = TW_NEW_ARRAY(arena, bool, patch.length);
  for (uint32_t index = 0; index < map.length; index++) {
    uint32_t found = find(&in_patch, tw_key_at(map, index));
    tw_value part = found == TW_NONE ? tw_null() : patch.as.pairs[found].value;
    if (found != TW_NONE) is_used[found] = true;
    if (!removes(part))
      tw_pairs_add(arena, &pairs, tw_key_at(map, index), tw_patch(arena, map.as.pairs[index].value, part));
  }
  for (uint32_t index = 0; index < patch.length; index++) {
    tw_value part = patch.as.pairs[index].value;
    if (!is_used[index] && !removes(part))
      tw_pairs_add(arena, &pairs, tw_key_at(patch, index), tw_patch(arena, tw_null(), part));
  }
  return tw_pairs_value(pairs);
}

static tw_value patch_sequence(tw_arena *arena, tw_value sequence, tw_value patch) {
  tw_items items = {0};
  finder in_patch = {arena, patch, .next = 0};
  for (uint32_t index = 0;; index++) {
    tw_digits digits = tw_format_integer(index);
    uint32_t found = find(&in_patch, tw_digits_text(&digits));
    tw_value part = found == TW_NONE ? tw_null() : patch.as.pairs[found].value;
    if (removes(part) || (found == TW_NONE && index >= sequence.length)) return tw_items_value(items);
    tw_items_add(arena, &items, tw_patch(arena, tw_item_at(sequence, index), part));
  }
}

tw_value tw_patch(tw_arena *arena, tw_value value, tw_value patch) {
  if (patch.type != TW_MAP) return patch.type == TW_SEQUENCE && patch.length ? patch.as.items[0] : value;
  if (value.type == TW_SEQUENCE) return patch_sequence(arena, value, patch);
  return patch_map(arena, value.type == TW_MAP ? value : tw_map(NULL, 0), patch);
}

tw_value tw_without_fields(tw_arena *arena, tw_value map, const char *const *keys) {
  tw_pairs pairs = {0};
  for (uint32_t index = 0; map.type == TW_MAP && index < map.length; index++)
    if (tw_text_among(tw_key_at(map, index), keys) < 0) *TW_PUSH(arena, pairs) = map.as.pairs[index];
  return tw_pairs_value(pairs);
}

tw_value tw_replace_field(tw_arena *arena, tw_value map, const char *key, tw_value value) {
  tw_pair part = {tw_word(key), value.type == TW_NULL ? tw_sequence(NULL, 0) : tw_sequence(&value, 1)};
  return patch_map(arena, map.type == TW_MAP ? map : tw_map(NULL, 0), tw_map(&part, 1));
}
