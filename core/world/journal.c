#include "world/journal.h"

#include <assert.h>
#include <stdlib.h>

/* Compacting cannot ask for memory, so the slots of its hash table lie after the room for changes. */
enum { SLOTS_PER_CHANGE = 2, BYTES_PER_CHANGE = sizeof(tw_change) + SLOTS_PER_CHANGE * sizeof(uint32_t) };

/* What compacting notes on a block. */
enum { OLD, NEW, NEW_AND_GONE };

static size_t count_in(const tw_volume *volume) { return (size_t)(volume->next - volume->changes); }

static void release_volume(tw_context *context, const tw_volume *volume) {
  tw_release(context, volume->changes, (size_t)(volume->end - volume->changes) * BYTES_PER_CHANGE);
}

void tw_journal_grow(tw_journal *journal) {
  tw_volume *open = &journal->open;
  size_t count = count_in(open), capacity = open->changes ? 2 * (size_t)(open->end - open->changes) : 256;
  tw_change *changes = tw_allocate(journal->context, capacity * BYTES_PER_CHANGE);
  if (open->changes) memcpy(changes, open->changes, count * sizeof *changes);
  release_volume(journal->context, open);
  *open = (tw_volume){changes, changes + count, changes + capacity};
}

static void reserve_change(tw_journal *journal) {
  if (journal->open.next == journal->open.end) tw_journal_grow(journal);
}

static void note_block(tw_journal *journal, int kind, void *block) {
  tw_change *change = journal->open.next++;
  change->kind = kind;
  change->place = block;
}

/* A write may outlast its block, which compacting has given back. The block is spare again by now, so no harm is done.
 */
static void take_back(tw_journal *journal, const tw_change *change) {
  switch (change->kind) {
  case TW_WRITTEN:
    TW_ALLOW_BYTES(change->place, change->size);
    memcpy(change->place, change->before, change->size);
    break;
  case TW_SHIFTED:
    TW_ALLOW_BYTES(change->place, change->size);
    TW_ALLOW_BYTES((char *)change->place + change->shift, change->size);
    memmove(change->place, (char *)change->place + change->shift, change->size);
    break;
  case TW_ALLOCATED: tw_heap_give_back(&journal->heap, change->place); break;
  case TW_RELEASED: break;
  }
}

static void swap_volumes(tw_journal *journal) {
  tw_volume open = journal->open;
  journal->open = journal->older;
  journal->older = open;
}

void tw_journal_rollback(tw_journal *journal, tw_mark mark) {
  if (TW_RARELY(mark < journal->earlier)) {
    tw_journal_rollback(journal, journal->earlier);
    swap_volumes(journal);
    journal->earlier -= count_in(&journal->open);
  }
  while (tw_journal_mark(journal) > mark) take_back(journal, --journal->open.next);
}

TW_INLINE void exchange(char *one, char *other, size_t size) {
  char held[TW_PIECE];
  memcpy(held, one, size);
  memcpy(one, other, size);
  memcpy(other, held, size);
}

/* Moves the bytes by one item, and puts the item that they cover in the room that they leave. */
static void rotate(char *first, size_t size, ptrdiff_t by) {
  char covered[TW_LARGEST_SHIFT];
  size_t item_size = (size_t)(by > 0 ? by : -by);
  TW_ALLOW_BYTES(by > 0 ? first : first + by, size + item_size);
  memcpy(covered, by > 0 ? first + size : first + by, item_size);
  memmove(first + by, first, size);
  memcpy(by > 0 ? first : first + size + by, covered, item_size);
}

/* No byte is lost either way, which matters where a change has outlasted its block and another now uses that. */
TW_INLINE void cross(tw_change *change, bool is_backward) {
  char *place = change->place;
  if (change->kind == TW_WRITTEN) {
    TW_ALLOW_BYTES(place, change->size);
    /* With a constant size, the copies are a few moves. */
    switch (change->size) {
    case TW_PIECE: exchange(place, change->before, TW_PIECE); break;
    case 8: exchange(place, change->before, 8); break;
    case 4: exchange(place, change->before, 4); break;
    default: exchange(place, change->before, change->size); break;
    }
  } else if (change->kind == TW_SHIFTED) {
    rotate(is_backward ? place + change->shift : place, change->size, is_backward ? -change->shift : change->shift);
  }
}

void tw_journal_visit(tw_journal *journal, tw_mark from, tw_mark to) {
  while (from > to) cross(tw_journal_change(journal, --from), true);
  while (from < to) cross(tw_journal_change(journal, from++), false);
}

static void empty_volume(tw_journal *journal, tw_volume *volume, tw_mark start) {
  const tw_change *end = journal->releases_end > start ? volume->next : volume->changes;
  for (const tw_change *change = volume->changes; change != end; change++)
    if (TW_RARELY(change->kind == TW_RELEASED)) tw_heap_give_back(&journal->heap, change->place);
  volume->next = volume->changes;
}

/* What lies before the mark in its own volume stays until that whole volume can go. */
void tw_journal_forget(tw_journal *journal, tw_mark mark) {
  tw_mark now = tw_journal_mark(journal);
  if (mark < journal->earlier) return;
  empty_volume(journal, &journal->older, journal->earlier - count_in(&journal->older));
  if (mark == now)
    empty_volume(journal, &journal->open, journal->earlier);
  else
    swap_volumes(journal);
  journal->earlier = now;
}

/* A slot holds the number, from 1, of a change that is kept. Those up to `barrier` count as free. */
typedef struct places {
  uint32_t *slots;
  size_t mask;
  uint32_t barrier;
} places;

static places no_places(const tw_journal *journal, size_t changes) {
  size_t count = 1;
  while (count < changes * SLOTS_PER_CHANGE) count *= 2;
  return (places){memset(journal->open.end, 0, count * sizeof(uint32_t)), count - 1, 0};
}

static bool is_repeat(places *seen, const tw_change *kept, uint32_t kept_count) {
  const tw_change *change = &kept[kept_count];
  for (uint64_t at = (uint64_t)(uintptr_t)change->place * UINT64_C(0x9E3779B97F4A7C15) >> 32;; at++) {
    uint32_t *slot = &seen->slots[at & seen->mask];
    if (*slot <= seen->barrier) {
      *slot = kept_count + 1;
      return false;
    }
    if (kept[*slot - 1].place == change->place && kept[*slot - 1].size >= change->size) return true;
  }
}

static bool is_of_block(const tw_change *change) { return change->kind == TW_ALLOCATED || change->kind == TW_RELEASED; }

static void note_new_blocks(tw_journal *journal, size_t first) {
  for (size_t index = first; index < count_in(&journal->open); index++) {
    const tw_change *change = &journal->open.changes[index];
    if (!is_of_block(change)) continue;
    uint32_t *note = &tw_heap_header_of(change->place)->note;
    *note = change->kind == TW_ALLOCATED ? NEW : *note == NEW ? NEW_AND_GONE : OLD;
  }
}

static int compare_addresses(const void *left, const void *right) {
  uintptr_t first = *(const uintptr_t *)left, second = *(const uintptr_t *)right;
  return (first > second) - (first < second);
}

/* For bsearch: 0 if the place is inside the large block. */
static int compare_place_with_block(const void *place, const void *entry) {
  const void *block = *(void *const *)entry;
  if ((uintptr_t)place < (uintptr_t)block) return -1;
  return (uintptr_t)place - (uintptr_t)block >= tw_size_of_large_block(block);
}

/* A small block's bytes can still be written once it is given back, but a large one is freed. So the writes to large
 * blocks that are about to go are dropped first. The list of those borrows the room of the hash table. */
static void drop_writes_to_gone_blocks(tw_volume *volume, size_t first) {
  void **gone = (void **)volume->end;
  size_t count = 0;
  for (const tw_change *change = volume->changes + first; change != volume->next; change++)
    if (change->kind == TW_RELEASED && !tw_is_small_block(change->place) &&
        tw_heap_header_of(change->place)->note == NEW_AND_GONE)
      gone[count++] = change->place;
  if (!count) return;
  qsort((void *)gone, count, sizeof *gone, compare_addresses);
  tw_change *kept = volume->changes + first;
  for (const tw_change *change = kept; change != volume->next; change++)
    if (is_of_block(change) || !bsearch(change->place, (void *)gone, count, sizeof *gone, compare_place_with_block))
      *kept++ = *change;
  volume->next = kept;
}

/* Whether this is the coming or the going of a block that no mark knows of. Its going gives it back. */
static bool drops_block(tw_journal *journal, const tw_change *change) {
  uint32_t *note = &tw_heap_header_of(change->place)->note;
  bool is_gone = *note == NEW_AND_GONE;
  if (!is_gone || change->kind == TW_RELEASED) *note = OLD;
  if (is_gone && change->kind == TW_RELEASED) tw_heap_give_back(&journal->heap, change->place);
  return is_gone;
}

void tw_journal_compact(tw_journal *journal, tw_mark mark) {
  size_t first = mark > journal->earlier ? (size_t)(mark - journal->earlier) : 0;
  if (first == count_in(&journal->open)) return;
  note_new_blocks(journal, first);
  drop_writes_to_gone_blocks(&journal->open, first);
  places seen = no_places(journal, count_in(&journal->open) - first);
  uint32_t kept_count = 0;
  tw_change *kept = journal->open.changes + first;
  for (size_t index = first; index < count_in(&journal->open); index++) {
    const tw_change *change = &kept[kept_count];
    kept[kept_count] = journal->open.changes[index];
    /* Going back over a shift moves what was written after it. */
    if (change->kind == TW_SHIFTED) seen.barrier = kept_count;
    if (change->kind == TW_WRITTEN && is_repeat(&seen, kept, kept_count)) continue;
    if (!is_of_block(change) || !drops_block(journal, change)) kept_count++;
  }
  journal->open.next = kept + kept_count;
}

void tw_journal_close(tw_journal *journal) {
  tw_heap_close(&journal->heap);
  release_volume(journal->context, &journal->open);
  release_volume(journal->context, &journal->older);
}

void tw_journal_shift(tw_journal *journal, void *first, size_t size, ptrdiff_t by) {
  assert(by >= -TW_LARGEST_SHIFT && by <= TW_LARGEST_SHIFT);
  char *overwritten = by > 0 ? (char *)first + size : (char *)first + by;
  tw_journal_touch(journal, overwritten, (size_t)(by > 0 ? by : -by));
  reserve_change(journal);
  *journal->open.next++ = (tw_change){.kind = TW_SHIFTED, .size = (uint32_t)size, .place = first, .shift = by};
  memmove((char *)first + by, first, size);
}

static void *take_block(tw_journal *journal, size_t size) {
  reserve_change(journal);
  void *block = tw_heap_take(&journal->heap, size);
  note_block(journal, TW_ALLOCATED, block);
  return block;
}

void *tw_journal_allocate(tw_journal *journal, size_t size) { return memset(take_block(journal, size), 0, size); }

/* The holder of a block may have only a const pointer to it, as a tw_value does, but the memory is the journal's. */
void tw_journal_release(tw_journal *journal, const void *block) {
  if (!block) return;
  union {
    const void *lent;
    void *owned;
  } address = {block};
  reserve_change(journal);
  note_block(journal, TW_RELEASED, address.owned);
  journal->releases_end = tw_journal_mark(journal);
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

void tw_journal_assign_block(tw_journal *journal, tw_value *place, tw_value value) {
  if (value.length || value.type == TW_STRING)
    value = tw_value_pack(value, value.length ? take_block(journal, tw_value_size(value)) : NULL);
  if (place->length) tw_journal_release(journal, place->as.internal);
  TW_SET(journal, *place, value);
}
