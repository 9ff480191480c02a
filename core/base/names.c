#include "base/names.h"

#include "base/random.h"
#include <stdio.h>

enum { LONGEST_SUGGESTION = 64 };

/* Nothing outside this file sees the buckets, so unlike tw_hash_text this may change, and differ between machines. */
static uint32_t hash_of(tw_text text) {
  uint64_t hash = text.length;
  for (; text.length > 8; text = tw_text_from(text, 8)) {
    hash = (hash ^ tw_short_bytes((tw_text){text.bytes, 8})) * TW_RANDOM_STRIDE;
    hash ^= hash >> 32;
  }
  return (uint32_t)tw_scramble(hash * TW_RANDOM_STRIDE + (text.length ? tw_short_bytes(text) : 0));
}

/* A bucket is 0 if it is free. Otherwise its low bits hold an index plus one, and the others hold those of the name's
 * hash, so that most wrong names are passed without being fetched. */
static uint32_t index_in(const tw_names *names, uint32_t bucket) { return (bucket & (names->bucket_count - 1)) - 1; }

static uint32_t bucket_for(const tw_names *names, uint32_t hash, uint32_t index) {
  return (hash & ~(names->bucket_count - 1)) | (index + 1);
}

/* The bucket that holds `text`, or the free one where it belongs. */
static uint32_t *find_bucket(const tw_names *names, tw_text text, uint32_t hash) {
  uint32_t mask = names->bucket_count - 1;
  for (uint32_t at = hash & mask;; at = (at + 1) & mask) {
    uint32_t bucket = names->buckets[at];
    if (!bucket || ((bucket ^ hash) <= mask && tw_text_equal(names->items[index_in(names, bucket)].text, text)))
      return &names->buckets[at];
  }
}

static void widen(tw_arena *arena, tw_names *names, uint32_t count) {
  uint32_t wider = 8;
  while (wider <= count * 2) wider *= 2;
  names->buckets = TW_NEW_ARRAY(arena, uint32_t, wider);
  names->bucket_count = wider;
  for (uint32_t index = 0; index < names->count; index++) {
    uint32_t hash = hash_of(names->items[index].text);
    *find_bucket(names, names->items[index].text, hash) = bucket_for(names, hash, index);
  }
}

tw_names tw_names_with_room(tw_arena *arena, uint32_t count) {
  tw_names names = {tw_arena_take(arena, count * sizeof(tw_name)), .capacity = count};
  widen(arena, &names, count);
  return names;
}

uint32_t tw_names_find(const tw_names *names, tw_text text) {
  return names->count ? index_in(names, *find_bucket(names, text, hash_of(text))) : TW_NONE;
}

uint32_t tw_names_intern(tw_arena *arena, tw_names *names, tw_text text) {
  if (names->count * 2 >= names->bucket_count) widen(arena, names, names->count);
  uint32_t hash = hash_of(text), *bucket = find_bucket(names, text, hash);
  if (!*bucket) {
    tw_text kept = tw_arena_copy(arena, text);
    TW_PUSH(arena, *names)->text = kept;
    *bucket = bucket_for(names, hash, names->count - 1);
  }
  return index_in(names, *bucket);
}

void *tw_names_get(const tw_names *names, tw_text text) {
  uint32_t index = tw_names_find(names, text);
  return index == TW_NONE ? NULL : names->items[index].item;
}

void tw_names_put(tw_arena *arena, tw_names *names, tw_text text, void *item) {
  uint32_t index = tw_names_intern(arena, names, text);
  names->items[index].item = item;
}

void *tw_names_item(tw_arena *arena, tw_names *names, tw_text text, size_t size) {
  uint32_t index = tw_names_intern(arena, names, text);
  if (!names->items[index].item) names->items[index].item = tw_arena_zeroed(arena, size);
  return names->items[index].item;
}

static size_t least(size_t left, size_t right) { return left < right ? left : right; }

static bool same_letter(char left, char right) { return tw_ascii_lower(left) == tw_ascii_lower(right); }

/* Edits between two words, case aside; swapping two neighbours counts as one. */
static size_t edit_distance(tw_text left, tw_text right) {
  size_t rows[3][LONGEST_SUGGESTION + 1] = {{0}};
  for (size_t column = 0; column <= right.length; column++) rows[0][column] = column;
  for (size_t row = 1; row <= left.length; row++) {
    size_t *now = rows[row % 3], *above = rows[(row + 2) % 3], *two_above = rows[(row + 1) % 3];
    now[0] = row;
    for (size_t column = 1; column <= right.length; column++) {
      size_t changed = above[column - 1] + !same_letter(left.bytes[row - 1], right.bytes[column - 1]);
      now[column] = least(changed, least(above[column], now[column - 1]) + 1);
      if (row > 1 && column > 1 && same_letter(left.bytes[row - 1], right.bytes[column - 2]) &&
          same_letter(left.bytes[row - 2], right.bytes[column - 1]))
        now[column] = least(now[column], two_above[column - 2] + 1);
    }
  }
  return rows[left.length % 3][right.length];
}

tw_suggestion tw_suggestion_for(tw_text word) {
  return (tw_suggestion){.word = word, .distance = least((word.length + 1) / 3, 4) + 1};
}

void tw_suggestion_offer(tw_suggestion *suggestion, tw_text candidate) {
  if (candidate.length > LONGEST_SUGGESTION || suggestion->word.length > LONGEST_SUGGESTION) return;
  size_t longer = candidate.length > suggestion->word.length ? candidate.length : suggestion->word.length;
  if (longer - least(candidate.length, suggestion->word.length) >= suggestion->distance) return;
  size_t distance = edit_distance(suggestion->word, candidate);
  if (distance >= suggestion->distance || tw_text_equal(suggestion->word, candidate)) return;
  suggestion->distance = distance;
  (void)snprintf(suggestion->name, sizeof suggestion->name, "%.*s", TW_SHOW(candidate));
}

void tw_suggestion_offer_names(tw_suggestion *suggestion, const tw_names *names) {
  TW_EACH(const tw_name, name, *names) tw_suggestion_offer(suggestion, name->text);
}

tw_suggestion tw_nearest_name(tw_text word, const tw_names *names) {
  tw_suggestion suggestion = tw_suggestion_for(word);
  tw_suggestion_offer_names(&suggestion, names);
  return suggestion;
}

tw_suggestion tw_nearest_word(tw_text word, const char *const *words) {
  tw_suggestion suggestion = tw_suggestion_for(word);
  for (; *words; words++) tw_suggestion_offer(&suggestion, tw_text_of(*words));
  return suggestion;
}
