/* The set of the lines that have been shown. */
#include "machine/machine.h"
#include "world/world_save.h"

enum { FEWEST_SLOTS = 64 };

uint64_t tw_seen_key(uint64_t hash) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  char bytes[sizeof(uint64_t)];
  hash ^= hash >> 48;
  for (size_t at = 0; at < sizeof bytes; at++, hash >>= 6) bytes[at] = digits[hash & 63];
  uint64_t key;
  memcpy(&key, bytes, sizeof key);
  return key;
}

/* The slot that has the key, or else the free one that it belongs in. */
TW_INLINE uint64_t *slot_for(uint64_t *table, uint32_t mask, uint64_t key) {
  uint32_t slot = (uint32_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 32) & mask;
  while (table[slot] != key && table[slot]) slot = (slot + 1) & mask;
  return &table[slot];
}

/* Makes the table anew, with room for `count` keys. */
static void grow_table(tw_journal *journal, tw_seen_lines *seen, uint32_t count) {
  uint32_t slots = FEWEST_SLOTS;
  while (slots / 2 <= count) slots *= 2;
  uint64_t *table = tw_journal_allocate(journal, slots * sizeof *table);
  for (uint32_t index = 0; index < seen->count; index++)
    *slot_for(table, slots - 1, seen->keys[index]) = seen->keys[index];
  tw_journal_release(journal, seen->table);
  TW_SET(journal, seen->table, table);
  TW_SET(journal, seen->mask, slots - 1);
}

TW_NOINLINE static void add_key(tw_journal *journal, tw_seen_lines *seen, uint64_t key) {
  if (seen->count >= seen->mask / 2) grow_table(journal, seen, seen->count + 1);
  tw_journal_extend(journal, &seen->keys, seen->count, &seen->capacity, sizeof key);
  uint64_t *slot = slot_for(seen->table, seen->mask, key);
  TW_SET(journal, *slot, key);
  TW_SET(journal, seen->keys[seen->count], key);
  TW_SET(journal, seen->count, seen->count + 1);
}

void tw_note_seen(tw_machine *machine, tw_fiber *fiber, const tw_line *line) {
  tw_seen_lines *seen = &machine->backlog.seen;
  bool was_seen = seen->count && *slot_for(seen->table, seen->mask, line->seen_key);
  if (TW_RARELY(!was_seen) && line->seen_key) add_key(tw_journal_of(machine), seen, line->seen_key);
  if (TW_RARELY(fiber->was_seen != was_seen)) TW_SET(tw_journal_of(machine), fiber->was_seen, was_seen);
}

tw_value tw_save_seen_lines(const tw_machine *machine) {
  const tw_seen_lines *seen = &machine->backlog.seen;
  return seen->count ? tw_string((tw_text){(const char *)seen->keys, seen->count * sizeof *seen->keys}) : tw_null();
}

void tw_restore_seen_lines(tw_machine *machine, const tw_node *saved) {
  if (!saved || !tw_expect_text(machine->context, saved).length) return;
  tw_text text = tw_string_text(saved->value);
  bool is_whole = text.length % sizeof(uint64_t) == 0;
  for (size_t at = 0; at < text.length; at++) is_whole &= (signed char)text.bytes[at] > 0;
  if (!is_whole) tw_reject(machine->context, saved, TW_SAVE_DAMAGED, "the lines that were seen cannot be read");
  tw_seen_lines *seen = &machine->backlog.seen;
  seen->keys = memcpy(tw_journal_allocate(tw_journal_of(machine), text.length), text.bytes, text.length);
  seen->count = seen->capacity = (uint32_t)(text.length / sizeof(uint64_t));
  grow_table(tw_journal_of(machine), seen, seen->count);
}
