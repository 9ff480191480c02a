#include "world/journal.h"

enum { PIECE = 16, PLACES_REMEMBERED = 4096, PROBES = 8 };

typedef struct tw_change {
  enum { WRITTEN, SHIFTED, ALLOCATED, RELEASED } kind;
  uint32_t size;
  void *place;
  union {
    char before[PIECE];
    ptrdiff_t shift;
  };
} tw_change;

typedef struct tw_allocation {
  struct tw_allocation *newer, *older;
  size_t size;
} tw_allocation;

static void reserve_change(tw_journal *journal) {
  if (journal->count < journal->capacity) return;
  size_t capacity = journal->capacity ? journal->capacity * 2 : 256;
  tw_change *changes = tw_allocate(journal->context, capacity * sizeof *changes);
  if (journal->count) memcpy(changes, journal->changes, journal->count * sizeof *changes);
  tw_release(journal->context, journal->changes, journal->capacity * sizeof *changes);
  journal->changes = changes;
  journal->capacity = capacity;
}

static void free_allocation(tw_journal *journal, tw_allocation *allocation) {
  if (allocation->older) allocation->older->newer = allocation->newer;
  if (allocation->newer) allocation->newer->older = allocation->older;
  if (journal->owned == allocation) journal->owned = allocation->older;
  tw_release(journal->context, allocation, allocation->size);
}

void tw_journal_rollback(tw_journal *journal, tw_mark mark) {
  while (tw_journal_mark(journal) > mark) {
    const tw_change *change = &journal->changes[--journal->count];
    if (change->kind == WRITTEN) memcpy(change->place, change->before, change->size);
    if (change->kind == SHIFTED) memmove(change->place, (char *)change->place + change->shift, change->size);
    if (change->kind == ALLOCATED) free_allocation(journal, change->place);
  }
}

void tw_journal_forget(tw_journal *journal, tw_mark mark) {
  size_t count = (size_t)(mark - journal->forgotten);
  if (count == 0) return;
  for (size_t index = 0; index < count; index++)
    if (journal->changes[index].kind == RELEASED) free_allocation(journal, journal->changes[index].place);
  journal->count -= count;
  journal->forgotten = mark;
  memmove(journal->changes, journal->changes + count, journal->count * sizeof(tw_change));
}

/* Remembers what fits. A repeat that it misses is merely kept. */
static bool is_repeat(uint32_t *seen, const tw_change *kept, uint32_t kept_count, uint32_t barrier) {
  const tw_change *change = &kept[kept_count];
  uint64_t hash = (uint64_t)(uintptr_t)change->place * UINT64_C(0x9E3779B97F4A7C15) >> 40;
  for (uint64_t probe = 0; probe < PROBES; probe++) {
    uint32_t *slot = &seen[(hash + probe) % PLACES_REMEMBERED];
    if (*slot <= barrier) {
      *slot = kept_count + 1;
      return false;
    }
    if (kept[*slot - 1].place == change->place && kept[*slot - 1].size >= change->size) return true;
  }
  return false;
}

void tw_journal_compact(tw_journal *journal, tw_mark mark) {
  uint32_t seen[PLACES_REMEMBERED] = {0}, kept_count = 0, barrier = 0;
  size_t first = (size_t)(mark - journal->forgotten);
  tw_change *kept = journal->changes + first;
  for (size_t index = first; index < journal->count; index++) {
    kept[kept_count] = journal->changes[index];
    /* Going back over a shift moves what was written after it. */
    if (kept[kept_count].kind == SHIFTED) barrier = kept_count;
    if (kept[kept_count].kind != WRITTEN || !is_repeat(seen, kept, kept_count, barrier)) kept_count++;
  }
  journal->count = first + kept_count;
}

void tw_journal_close(tw_journal *journal) {
  while (journal->owned) free_allocation(journal, journal->owned);
  tw_release(journal->context, journal->changes, journal->capacity * sizeof(tw_change));
}

void tw_journal_touch(tw_journal *journal, void *place, size_t size) {
  for (size_t offset = 0; offset < size; offset += PIECE) {
    reserve_change(journal);
    tw_change *change = &journal->changes[journal->count++];
    change->kind = WRITTEN;
    change->size = (uint32_t)(size - offset < PIECE ? size - offset : PIECE);
    change->place = (char *)place + offset;
    memcpy(change->before, change->place, change->size);
  }
}

void tw_journal_shift(tw_journal *journal, void *first, size_t size, ptrdiff_t by) {
  char *overwritten = by > 0 ? (char *)first + size : (char *)first + by;
  tw_journal_touch(journal, overwritten, (size_t)(by > 0 ? by : -by));
  reserve_change(journal);
  journal->changes[journal->count++] =
      (tw_change){.kind = SHIFTED, .size = (uint32_t)size, .place = first, .shift = by};
  memmove((char *)first + by, first, size);
}

void *tw_journal_allocate(tw_journal *journal, size_t size) {
  reserve_change(journal);
  tw_allocation *allocation = tw_allocate(journal->context, sizeof *allocation + size);
  *allocation = (tw_allocation){NULL, journal->owned, sizeof *allocation + size};
  if (journal->owned) journal->owned->newer = allocation;
  journal->owned = allocation;
  journal->changes[journal->count++] = (tw_change){.kind = ALLOCATED, .place = allocation};
  return memset(allocation + 1, 0, size);
}

void tw_journal_release(tw_journal *journal, void *block) {
  if (!block) return;
  reserve_change(journal);
  journal->changes[journal->count++] = (tw_change){.kind = RELEASED, .place = (tw_allocation *)block - 1};
}

void tw_journal_extend(tw_journal *journal, void *items, uint32_t count, uint32_t *capacity, size_t item_size) {
  if (count < *capacity) return;
  void *old;
  memcpy(&old, items, sizeof old);
  uint32_t larger = count ? count * 2 : 4;
  void *moved = tw_journal_allocate(journal, larger * item_size);
  if (count) memcpy(moved, old, count * item_size);
  tw_journal_release(journal, old);
  tw_journal_touch(journal, items, sizeof moved);
  memcpy(items, &moved, sizeof moved);
  TW_SET(journal, *capacity, larger);
}

void tw_journal_assign(tw_journal *journal, tw_value *place, tw_value value) {
  if (value.length || value.type == TW_STRING)
    value = tw_value_pack(value, value.length ? tw_journal_allocate(journal, tw_value_size(value)) : NULL);
  if (place->length) tw_journal_release(journal, (void *)place->as.internal);
  TW_SET(journal, *place, value);
}
